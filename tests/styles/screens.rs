//! Text drawn as a terminal shows it.

use std::collections::HashSet;

use image::RgbaImage;

use crate::common::{BLACK, Sandbox, WHITE};
use crate::{BLUE, RED, drawn, part, sandbox_with};

const GROUND: [u8; 4] = [0x12, 0x14, 0x19, 255];
const TEXT: [u8; 4] = [0xdc, 0xdf, 0xe4, 255];
const CLEAR: &str = "\x1b[H\x1b[2J";

/// With cells of 10x20 and no margin.
fn screen(text: &str, options: &str) -> RgbaImage {
    drawn(
        text,
        &format!("--read-as screen --scale 10 --margin 0 {options}"),
    )
}

fn cell(image: &RgbaImage, column: u32, row: u32) -> RgbaImage {
    part(image, [10 * column, 20 * row, 10, 20])
}

fn colors(image: &RgbaImage) -> HashSet<[u8; 4]> {
    image.pixels().map(|pixel| pixel.0).collect()
}

fn inked(image: &RgbaImage) -> usize {
    image.pixels().filter(|pixel| pixel.0 != GROUND).count()
}

/// The greatest difference in lightness, from 0 to 255.
fn contrast(image: &RgbaImage) -> u8 {
    let greys = image::imageops::grayscale(image);
    greys.iter().max().unwrap() - greys.iter().min().unwrap()
}

#[test]
fn cells_are_twice_as_tall_as_wide_within_a_margin() {
    let text = format!("{}\n", "word ".repeat(16)).repeat(24);
    for (options, size) in [
        ("", (82 * 12, 25 * 24)),
        ("--scale 7", (82 * 7, 25 * 14)),
        ("--size 400 --margin 0", (400, 240)),
        ("--size 300x300! ", (300, 300)),
        ("--scale 10 --region 20x5+3+1", (220, 120)),
    ] {
        assert_eq!(
            drawn(&text, &format!("--read-as screen {options}")).dimensions(),
            size,
            "{options}"
        );
    }
    let wide = format!("{}\n", "word ".repeat(60));
    assert_eq!(
        drawn(&wide, "--read-as screen --margin 0").dimensions(),
        (2400, 16)
    );
}

#[test]
fn every_letter_has_a_picture_of_its_own_in_its_own_column() {
    let letters: String = ('!'..='~').collect();
    let image = screen(&format!("a {letters}\n\tb\n迷b\n🌲b\ne\u{301}b\n"), "");
    let pictures: HashSet<Vec<u8>> = (1..96)
        .map(|column| cell(&image, column, 0).into_raw())
        .collect();
    assert_eq!(pictures.len(), 95);
    let letter_b = cell(&image, 2 + u32::from(b'b' - b'!'), 0);
    for (column, row) in [(8, 1), (2, 2), (2, 3), (1, 4)] {
        assert!(cell(&image, column, row) == letter_b, "row {row}");
    }
}

#[test]
fn lines_and_blocks_join_at_every_scale() {
    for scale in 4..20 {
        let image = drawn(
            "┌──┐██▀▀\n│  │██\n└──┘\n",
            &format!("--read-as screen --scale {scale} --margin 0"),
        );
        assert_eq!(colors(&image), [GROUND, TEXT].into(), "{scale}");
        let is_full = |area: [u32; 4]| colors(&part(&image, area)) == [TEXT].into();
        let (left, top) = (scale / 2 + 1, scale + 1);
        assert!(
            (0..2 * scale).any(|y| is_full([left, y, 3 * scale - 2, 1])),
            "{scale}"
        );
        assert!(
            (0..scale).any(|x| is_full([x, top, 1, 4 * scale - 2])),
            "{scale}"
        );
        assert!(
            is_full([4 * scale, 0, 2 * scale, 4 * scale])
                && is_full([6 * scale, 0, 2 * scale, scale]),
            "{scale}"
        );
        assert_eq!(
            inked(&part(&image, [6 * scale, scale, 2 * scale, scale])),
            0,
            "{scale}"
        );
    }
}

#[test]
fn braille_and_sextants_have_each_part_in_its_place() {
    let image = screen("⠁⠂⠄⡀⠈⠐⠠⢀\n🬀🬁🬃🬇🬏🬞\n", "");
    for dot in 0..8 {
        let own = cell(&image, dot, 0);
        assert!(
            inked(&own) > 0 && inked(&own) == inked(&part(&own, [dot / 4 * 5, dot % 4 * 5, 5, 5])),
            "{dot}"
        );
    }
    for sixth in 0..6 {
        let own = cell(&image, sixth, 1);
        assert!(
            own[(sixth % 2 * 5 + 2, sixth / 2 * 7 + 3)].0 == TEXT && inked(&own) <= 35,
            "{sixth}"
        );
    }
}

#[test]
fn emoji_have_their_colours_and_shapes() {
    let sandbox = sandbox_with("🟥🔴🌲🦀\n");
    let outcome = sandbox.ok("frames in.txt --read-as screen --scale 10 --margin 0 -o a.png");
    assert!(!outcome.stderr.contains("note"), "{}", outcome.stderr);
    let image = sandbox.png("a.png");
    let [square, disc, tree, crab] =
        [0, 1, 2, 3].map(|place| part(&image, [20 * place, 0, 20, 20]));
    for red in [&square, &disc, &crab] {
        assert!(red[(9, 10)].0 == [0xe0, 0x2f, 0x3c, 255] && red[(9, 10)] == red[(10, 10)]);
    }
    let [red, green, blue, _] = tree[(10, 12)].0;
    assert!(green > red + 40 && green > blue + 20);
    assert!(inked(&square) > inked(&disc) && inked(&disc) > inked(&tree));
}

#[test]
fn colours_and_emphasis_are_kept_unless_they_are_ignored() {
    let text =
        "H\x1b[1mH\x1b[0;7m H\x1b[0;38;2;255;0;0;48;2;0;0;255m▀\x1b[0;4mH\x1b[0;2mH\x1b[0m\n";
    let image = screen(text, "");
    let plain = cell(&image, 0, 0);
    assert!(inked(&cell(&image, 1, 0)) > inked(&plain));
    assert_eq!(colors(&cell(&image, 2, 0)), [TEXT].into());
    assert!(cell(&image, 3, 0)[(0, 0)].0 == TEXT && contrast(&cell(&image, 3, 0)) > 150);
    assert_eq!([image[(45, 0)].0, image[(45, 19)].0], [RED, BLUE]);
    assert_eq!(inked(&cell(&image, 5, 0)), inked(&plain) + 10);
    assert!(contrast(&cell(&image, 6, 0)) < contrast(&plain) - 50);
    assert!(screen(text, "--ansi ignore") == screen("HH H▀HH\n", ""));
}

#[test]
fn text_can_be_read_on_any_ground() {
    let text = "H\x1b[30mH\x1b[97mH\x1b[93mH\x1b[0;47mH\x1b[0m \n";
    for options in [
        "",
        "--bg white",
        "--bg gray",
        "--bg navy",
        "--invert",
        "--theme paper",
        "--theme blueprint",
    ] {
        let image = screen(text, options);
        for column in 0..5 {
            assert!(
                contrast(&cell(&image, column, 0)) > 50,
                "{options}: {column}"
            );
        }
        assert_eq!(colors(&cell(&image, 5, 0)).len(), 1, "{options}");
    }
    assert_eq!(colors(&screen("█ \n", "--bg white")), [BLACK, WHITE].into());
    assert_eq!(
        colors(&screen("█ \n", "--bg blue --fg red")),
        [RED, BLUE].into()
    );
    assert_eq!(
        colors(&screen("█ █\n", "--color █=red --color ' =blue'")),
        [RED, BLUE].into()
    );
}

#[test]
fn any_number_of_colours_come_through() {
    // The second has more than an output is told of beforehand.
    for (width, height) in [(30, 20), (200, 170)] {
        let color = |x: u32, y: u32| [x as u8, y as u8, (x * y) as u8, 255];
        let painted = |[red, green, blue, _]: [u8; 4]| format!("\x1b[48;2;{red};{green};{blue}m ");
        let row = |y| (0..width).map(|x| painted(color(x, y))).collect::<String>() + "\x1b[0m\n";
        let image = drawn(
            &(0..height).map(row).collect::<String>(),
            "--read-as screen --scale 2 --margin 0",
        );
        assert!(
            image
                .enumerate_pixels()
                .all(|(x, y, pixel)| pixel.0 == color(x / 2, y / 4))
        );
    }
}

#[test]
fn an_animation_of_small_changes_shows_each_screen_as_its_still_does() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut rows = vec![vec!["  "; 20]; 12];
    let mut text = String::new();
    for step in 0..12 {
        let fresh = ["ab", "🌲", "\x1b[31mg_\x1b[0m", "\x1b[44m  \x1b[0m", "─┤"][step % 5];
        rows[random.usize(1..12)][random.usize(..20)] = fresh;
        let lines: Vec<String> = rows
            .iter()
            .map(|row| row.concat().trim_end().to_owned())
            .collect();
        text += &format!("{CLEAR}A title{}", lines.join("\n"));
    }
    let sandbox = sandbox_with(&text);
    for choice in ["", "--every 3", "--region 30x9+5+2"] {
        sandbox.ok(&format!(
            "frames in.txt --read-as screen --scale 8 {choice} -o a.gif -o {}-%02d.png",
            choice.len()
        ));
        let files = sandbox.files();
        let stills = files
            .iter()
            .filter(|name| name.starts_with(&format!("{}-", choice.len())));
        let mut stills: Vec<RgbaImage> = stills.map(|name| sandbox.png(name)).collect();
        let mut frames = sandbox.gif("a.gif").frames;
        stills.dedup();
        frames.dedup();
        assert!(frames.len() > 3 && frames == stills, "{choice}");
    }
}

#[test]
fn text_counts_the_terminal_and_vectors_have_the_characters() {
    let sandbox = sandbox_with("a🌲 \x1b[41m \x1b[0m\nto be\n");
    let output = |options: &str| {
        sandbox
            .ok(&format!("frames in.txt --read-as screen {options}"))
            .text()
    };
    assert_eq!(output("-o -"), "a🌲  \nto be\n");
    assert_eq!(output("--region 3x2+2+0 -o -"), "   \n be\n");
    assert_eq!(output("--count"), "8\n");
    assert!(output("--show").contains("to be"));
    output("-o a.svg");
    let svg = String::from_utf8(sandbox.read("a.svg")).unwrap();
    assert!(
        svg.contains(">a🌲<") && svg.contains(">to be<") && !svg.contains("<image"),
        "{svg}"
    );
}

#[test]
fn notes_say_what_cannot_be_read() {
    let notes = |text: &str, options: &str| {
        Sandbox::new()
            .pipe(&format!("frames --read-as screen {options} -o a.png"), text)
            .stderr
    };
    assert!(notes("some words\n", "--scale 2").contains("too small to read"));
    assert!(notes("some words\n", "--scale 1").contains("too small to read"));
    assert!(notes("迷路\n", "").contains("the font lacks `路迷`"));
    assert!(notes("some words\n", "--color Z=red").contains("changes nothing"));
    assert!(notes("some words\n", "--legend").contains("note: --legend has nothing to explain"));
    assert!(!notes("▀▄─┐\n", "--scale 2").contains("note"));
}
