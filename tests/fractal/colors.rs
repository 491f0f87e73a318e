//! Single-cell books with any characters.

use fastrand::Rng;
use gridreel::{Color, ErrorKind, Filter, Fractal, Output, Region};

use crate::naive::{Book, random_grid_of, random_single_cell_book, spell};
use crate::pictures::drawn;

/// With a background and without, and as many as a book may have.
const ALPHABETS: [(&str, usize); 5] = [
    ("A.B", 2),
    ("ABC", 3),
    ("#.O@~", 5),
    ("12345678", 4),
    (
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz123456789@$.",
        3,
    ),
];

fn rgb(symbol: u8) -> [u8; 3] {
    [
        symbol.wrapping_mul(37),
        symbol.wrapping_mul(101),
        255 - symbol,
    ]
}

fn each_book(seed: u64, mut test: impl FnMut(&Fractal, &Book, &str, &mut Rng)) {
    let random = &mut Rng::with_seed(seed);
    for (symbols, factor) in ALPHABETS {
        let (book, start) = (
            random_single_cell_book(symbols, factor, random),
            random_grid_of(symbols, 2, random),
        );
        let colored = |fractal: Fractal, symbol: u8| {
            let [red, green, blue] = rgb(symbol);
            fractal.color(char::from(symbol), Color::rgb(red, green, blue))
        };
        let fractal = symbols
            .bytes()
            .fold(book.parse::<Fractal>().unwrap(), colored)
            .start(&start)
            .unwrap();
        test(&fractal, &Book::new(&book), &start, random);
    }
}

#[test]
fn every_cell_colour_and_count_equals_the_reference() {
    each_book(1, |fractal, naive, start, _| {
        for (step, grid) in (0..).zip(naive.steps(start, 300)) {
            let picture = fractal.picture(step).unwrap();
            assert_eq!(picture.to_text().unwrap(), spell(&grid, "\n"));
            let pixels = drawn(&picture, Output::new().scale(1));
            assert!(
                pixels
                    .pixels()
                    .zip(grid.concat())
                    .all(|(pixel, cell)| pixel.0[..3] == rgb(cell))
            );
            let lit = grid.concat().iter().filter(|&&cell| cell != b'.').count();
            assert_eq!(fractal.count(step).unwrap().to_u64(), Some(lit as u64));
        }
    });
}

#[test]
fn far_windows_equal_the_reference() {
    each_book(2, |fractal, naive, start, random| {
        let sides = naive.sides(2, 40);
        let (x, y) = (random.u128(..sides[40] - 50), random.u128(..sides[40] - 30));
        let window = fractal
            .picture(40)
            .unwrap()
            .crop(Region::new(x as i128, y as i128, 50, 30).unwrap())
            .unwrap();
        assert_eq!(
            window.to_text().unwrap(),
            spell(&naive.window(start, &sides, x, y, 50, 30), "\n")
        );
    });
}

#[test]
fn area_shading_is_each_channel_s_mean() {
    const PIXELS: usize = 7;
    each_book(3, |fractal, naive, start, _| {
        let steps = naive.steps(start, 300);
        let (picture, grid) = (
            fractal.picture(steps.len() as u64 - 1).unwrap(),
            &steps[steps.len() - 1],
        );
        let shaded = drawn(
            &picture,
            Output::new()
                .size(PIXELS as u32, PIXELS as u32)
                .filter(Filter::Area),
        );
        // With each cell cut in `PIXELS` each way, a pixel is a whole number of parts.
        let parts = |pixel: u32| {
            (0..grid.len()).map(move |part| (pixel as usize * grid.len() + part) / PIXELS)
        };
        for (x, y, pixel) in shaded.enumerate_pixels() {
            for channel in 0..3 {
                let levels = parts(y)
                    .flat_map(|row| parts(x).map(move |column| rgb(grid[row][column])[channel]));
                let mean = levels.map(f64::from).sum::<f64>() / grid.len().pow(2) as f64;
                assert!(
                    (f64::from(pixel[channel]) - mean).abs() <= 1.0,
                    "{} for {mean}",
                    pixel[channel]
                );
            }
        }
    });
}

#[test]
fn a_book_starts_from_the_first_character_that_grows() {
    let fractal: Fractal = "x => xx/xx\nA => AB/xA\nB => BB/AA".parse().unwrap();
    assert_eq!(fractal.picture(1).unwrap().to_text().unwrap(), "AB\nxA\n");
    let two: Fractal = "A => AB/BB\nB => BB/BB".parse().unwrap();
    assert_eq!(
        two.count(9).unwrap().to_u64(),
        Some(1),
        "of two characters, the other is the background"
    );
}

#[test]
fn a_spaced_hash_among_letters_is_a_cell_and_before_words_a_comment() {
    let spaced: Fractal = "# my book\n# => # O / O #\nO => O # / # # # the rest"
        .parse()
        .unwrap();
    assert_eq!(spaced.rules(), "# => #O/O#\nO => O#/##\n");
    for start in ["# O/O #", "# a start\n# O\nO #\n"] {
        assert_eq!(
            spaced
                .clone()
                .start(start)
                .unwrap()
                .picture(0)
                .unwrap()
                .to_text()
                .unwrap(),
            "#O\nO#\n"
        );
    }
}

#[test]
fn faults_in_a_book_of_colours_are_named() {
    let too_many: String = ('\u{4e00}'..)
        .take(65)
        .map(|it| format!("{it} => {it}{it}/{it}{it}\n"))
        .collect();
    for (book, kind, words) in [
        (
            "A => AB/CA\nB => BB/BB",
            ErrorKind::Input,
            "the book needs a rule for it",
        ),
        (
            "A => AB/BA\nB => BBB/BBB/BBB",
            ErrorKind::Input,
            "make both the same size",
        ),
        (
            "A => AA/AA\nAA/AA => AAA/AAA/AAA",
            ErrorKind::Input,
            "never blocks",
        ),
        (
            "../.# => ##./#../...\nA => AA/AA",
            ErrorKind::Input,
            "line 2",
        ),
        (&too_many, ErrorKind::Limit, "64 different characters"),
    ] {
        let error = book.parse::<Fractal>().unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn characters_have_the_colours_that_they_have_in_frames() {
    let sandbox = crate::common::Sandbox::new();
    for look in ["", "--color O=teal", "--theme dark"] {
        sandbox.ok(&format!(
            "fractal pascal -n 2 --scale 2 {look} -o book.png -o book.txt"
        ));
        sandbox.ok(&format!("frames book.txt --scale 2 {look} -o frames.png"));
        assert!(
            sandbox.png("book.png") == sandbox.png("frames.png"),
            "{look}"
        );
    }
    assert!(
        sandbox
            .ok("fractal pascal -n 1 --color Q=red -o a.png")
            .stderr
            .contains("no such cell")
    );
}
