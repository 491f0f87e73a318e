//! Steps that are small enough to build whole.

use fastrand::Rng;
use gridreel::{Filter, Format, Fractal, Output, Picture, Region};

use crate::common::{as_text, decode_png, resized};
use crate::naive::{Book, Grid, random_book, samples, spell};

fn each_step(seed: u64, mut test: impl FnMut(&Fractal, u64, &Grid)) {
    for (book, start) in samples(seed) {
        let fractal = book.parse::<Fractal>().unwrap().start(&start).unwrap();
        (0..)
            .zip(Book::new(&book).steps(&start, 500))
            .for_each(|(step, grid)| test(&fractal, step, &grid));
    }
}

pub fn drawn(picture: &Picture, output: Output) -> image::RgbaImage {
    let mut bytes = Vec::new();
    output.write(picture, Format::Png, &mut bytes).unwrap();
    decode_png(&bytes)
}

#[test]
fn every_cell_and_count_equals_the_reference() {
    each_step(1, |fractal, step, grid| {
        let expected = spell(grid, "\n");
        assert_eq!(
            fractal.picture(step).unwrap().to_text().unwrap(),
            expected,
            "step {step}"
        );
        assert_eq!(
            fractal.count(step).unwrap().to_u64(),
            Some(expected.matches('#').count() as u64)
        );
    });
}

#[test]
fn any_window_at_any_size_equals_the_reference() {
    let mut random = Rng::with_seed(2);
    each_step(2, |fractal, step, grid| {
        let (x, y) = (random.usize(..grid.len()), random.usize(..grid.len()));
        let (width, height) = (
            random.usize(1..=grid.len() - x),
            random.usize(1..=grid.len() - y),
        );
        let region = Region::new(x as i128, y as i128, width as u128, height as u128).unwrap();
        let window = fractal.picture(step).unwrap().crop(region).unwrap();
        let expected = spell(
            &grid[y..y + height]
                .iter()
                .map(|row| row[x..x + width].to_vec())
                .collect(),
            "\n",
        );
        assert_eq!(window.to_text().unwrap(), expected);
        let (across, down) = (random.u32(1..200), random.u32(1..200));
        assert_eq!(
            as_text(&drawn(
                &window,
                Output::new()
                    .stretch(across, down)
                    .filter(gridreel::Filter::Nearest)
            )),
            resized(&expected, across as usize, down as usize)
        );
    });
}

#[test]
fn area_shading_is_the_weighted_mean_to_within_one_shade() {
    let mut random = Rng::with_seed(3);
    each_step(3, |fractal, step, grid| {
        let side = grid.len();
        // In units of which a cell has `pixels`, and a pixel has `side`.
        let parts = |pixel: usize, pixels: usize| {
            let (from, to) = (pixel * side, (pixel + 1) * side);
            (from / pixels..to.div_ceil(pixels))
                .map(move |cell| (cell, to.min((cell + 1) * pixels) - from.max(cell * pixels)))
        };
        for most in [4, 40, 150] {
            let (across, down) = (random.usize(1..most), random.usize(1..most));
            let output = Output::new()
                .stretch(across as u32, down as u32)
                .filter(Filter::Area);
            for (x, y, pixel) in drawn(&fractal.picture(step).unwrap(), output).enumerate_pixels() {
                let lit_in = |row: &[u8]| {
                    parts(x as usize, across)
                        .filter(|&(cell, _)| row[cell] == b'#')
                        .map(|(_, part)| part)
                        .sum::<usize>()
                };
                let lit: usize = parts(y as usize, down)
                    .map(|(cell, part)| lit_in(&grid[cell]) * part)
                    .sum();
                let expected = 255.0 * (1.0 - lit as f64 / (side * side) as f64);
                assert!(
                    (f64::from(pixel[0]) - expected).abs() <= 1.0,
                    "step {step} at {across}x{down}: {} for {expected}",
                    pixel[0]
                );
            }
        }
    });
}

#[test]
fn a_partial_book_works_until_the_first_block_without_a_rule() {
    let mut random = Rng::with_seed(4);
    let mut stuck = 0;
    for _ in 0..40 {
        let book: String = random_book(&mut random)
            .lines()
            .filter(|_| random.u8(..8) > 0)
            .flat_map(|line| [line, "\n"])
            .collect();
        let steps = Book::new(&book).steps(".#./..#/###", 250);
        let (fractal, last) = (book.parse::<Fractal>().unwrap(), steps.len() as u64 - 1);
        assert_eq!(
            fractal.picture(last).unwrap().to_text().unwrap(),
            spell(&steps[last as usize], "\n")
        );
        if last < 12 {
            stuck += 1;
            assert!(
                fractal
                    .count(last + 9)
                    .unwrap_err()
                    .to_string()
                    .contains(&format!("which step {last} holds"))
            );
            assert!(fractal.picture(last + 1).is_err());
        }
    }
    assert!(stuck > 10);
}
