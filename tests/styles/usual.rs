//! What keeps a printed grid readable when no style is asked for.

use std::collections::HashSet;

use image::RgbaImage;

use crate::common::{BLACK, WHITE};
use crate::{BLUE, RED, drawn, part, sandbox_with};

const ASCII_WALLS: &str = "+--+--+--+\n|@    |  |\n+--+  +  +\n|        |\n+--+--+--+\n";
const BOX_WALLS: &str = "┌───┬───┐\n│ ╷ ╵ ╷ │\n│ └───┤ │\n│ ╶─┐ ╵ │\n└───┴───┘\n";
const BOARD: &str = "+---+---+---+\n| 1 | . | 3 |\n+---+---+---+\n| . | 3 | 1 |\n+---+---+---+\n| \
                     3 | 1 | . |\n+---+---+---+\n";
const ARROWS: &str =
    "\x1b[47m      \x1b[0m\n\x1b[31;47m \x1b[40m > \x1b[47m >\x1b[0m\n\x1b[47m      \x1b[0m\n";
const TERMINAL_RED: [u8; 4] = [0xcd, 0x31, 0x31, 255];

fn colors(image: &RgbaImage) -> HashSet<[u8; 4]> {
    image.pixels().map(|pixel| pixel.0).collect()
}

/// The colours of the cells of `text` that are one of `characters`.
fn colors_of(characters: &str, text: &str, options: &str) -> HashSet<[u8; 4]> {
    let image = drawn(text, &format!("--literal --scale 1 {options}"));
    let cell = |x: u32, y: u32| {
        text.lines()
            .nth(y as usize)
            .unwrap()
            .chars()
            .nth(x as usize)
            .unwrap()
    };
    image
        .enumerate_pixels()
        .filter(|&(x, y, _)| characters.contains(cell(x, y)))
        .map(|(.., pixel)| pixel.0)
        .collect()
}

#[test]
fn walls_share_one_colour() {
    for (walls, text) in [
        ("+-|", ASCII_WALLS),
        ("|_", " _ _ _ \n|  _| |\n|_ _ _|\n"),
        ("┌─┬┐│╷╵└┤╶┴┘", BOX_WALLS),
    ] {
        assert_eq!(colors_of(walls, text, ""), [BLACK].into(), "{text}");
        assert_eq!(colors_of(walls, text, "--fg red"), [RED].into(), "{text}");
        assert_eq!(
            colors_of(walls, text, "--bg black"),
            [WHITE].into(),
            "{text}"
        );
        assert_eq!(colors_of(walls, text, "--theme dark").len(), 1, "{text}");
    }
    assert_eq!(
        colors_of("+-|", ASCII_WALLS, "--color +=red"),
        [BLACK, RED].into()
    );
    let room = "-----\n|.#.|\n|...|\n-----\n";
    assert_eq!(
        (
            colors_of("-|", room, "").len(),
            colors_of("-|#", room, "").len()
        ),
        (1, 2)
    );
}

#[test]
fn trees_mirrors_and_spins_are_no_walls() {
    assert_eq!(colors_of(".|#", ".||#.\n|||#|\n.#||.\n", "").len(), 3);
    assert_eq!(
        colors_of("|-", ".|...-.\n....|..\n-.....|\n...-...\n", "").len(),
        2
    );
    assert_eq!(colors_of("+-", "++--+\n+---+\n--+++\n", "").len(), 2);
    assert_eq!(
        colors_of(
            "|-+",
            &crate::random_rows(&["|", "-", "+"], "", (20, 20), 1),
            ""
        )
        .len(),
        3
    );
}

#[test]
fn box_drawing_is_joined_lines_until_a_shape_is_asked_for() {
    let lines = drawn(BOX_WALLS, "--scale 20");
    assert!(lines == drawn(BOX_WALLS, "--scale 20 --glyphs"));
    assert_eq!(colors(&part(&lines, [10, 10, 160, 1])), [BLACK].into());
    assert_eq!(colors(&part(&lines, [0, 0, 180, 5])), [WHITE].into());
    assert_eq!(
        colors(&part(
            &drawn(BOX_WALLS, "--scale 20 --cells square"),
            [0, 0, 180, 20]
        )),
        [BLACK].into()
    );
    let slopes = drawn("╱╲╲╱\n╲╱╱╲\n", "--literal --scale 20");
    assert!(
        [0, 20]
            .iter()
            .all(|&x| colors(&part(&slopes, [x, 0, 20, 20])).is_superset(&[BLACK, WHITE].into()))
    );
}

#[test]
fn a_board_keeps_its_lines_and_digits() {
    let flat = drawn(BOARD, "--scale 30 --cells square");
    assert_eq!((flat.dimensions(), colors(&flat).len()), ((90, 90), 3));
    assert!(
        drawn(BOARD, "--scale 30") == drawn(BOARD, "--scale 30 --cells square --grid --glyphs")
    );
    assert!(
        drawn(BOARD, "--scale 30 --grid=none")
            == drawn(BOARD, "--scale 30 --cells square --glyphs")
    );
    assert!(
        drawn(BOARD, "--scale 30 --glyphs=1")
            == drawn(BOARD, "--scale 30 --cells square --grid --glyphs=1")
    );
}

#[test]
fn small_cells_stay_flat_without_a_note() {
    for (text, scale) in [(BOARD, 6), (BOX_WALLS, 3), (ARROWS, 6)] {
        let sandbox = sandbox_with(text);
        let notes = sandbox
            .ok(&format!(
                "frames in.txt --ansi keep --scale {scale} -o a.png"
            ))
            .stderr;
        assert!(!notes.contains("too small"), "{notes}");
        assert!(
            sandbox.png("a.png")
                == drawn(text, &format!("--ansi keep --scale {scale} --cells square"))
        );
    }
}

#[test]
fn a_letter_on_a_colour_stays_visible() {
    let large = drawn(ARROWS, "--ansi keep --scale 30");
    for (column, fill) in [(2, BLACK), (5, [0xc0, 0xc0, 0xc0, 255])] {
        assert!(
            colors(&part(&large, [30 * column, 30, 30, 30]))
                .is_superset(&[TERMINAL_RED, fill].into())
        );
        assert_eq!(
            drawn(ARROWS, "--ansi keep --scale 1")[(column, 1)].0,
            TERMINAL_RED
        );
    }
}

#[test]
fn kinds_that_are_printed_in_one_colour_stay_apart() {
    let snake = "......\n.\x1b[32mooo@\x1b[0m.\n......\n";
    for scale in [1, 30] {
        let image = drawn(snake, &format!("--ansi keep --scale {scale}"));
        let [body, head] = [3, 4].map(|column| part(&image, [scale * column, scale, scale, scale]));
        assert!(body != head && colors(&body).len() == 1, "{scale}");
    }
}

#[test]
fn pale_colours_get_a_dark_ground() {
    let ground = |code: u8, options: &str| {
        let image = drawn(
            &format!(".#..\n.\x1b[{code}m*\x1b[0m..\n"),
            &format!("--ansi keep --scale 1 {options}"),
        );
        assert!(
            image[(0, 0)].0[1].abs_diff(image[(1, 0)].0[1]) > 150,
            "the ink must show: {code} {options}"
        );
        image[(0, 0)].0
    };
    assert!(ground(93, "")[1] < 40 && ground(97, "")[1] < 40);
    assert_eq!([ground(31, ""), ground(93, "--bg white")], [WHITE; 2]);
    assert_eq!(ground(93, "--theme paper"), [0xf7, 0xf1, 0xe3, 255]);
}

#[test]
fn a_background_colours_every_blank_cell() {
    assert_eq!(
        colors_of(". ", "#. #\n. .#\n#..#\n", "--bg blue"),
        [BLUE].into()
    );
    assert_eq!(
        colors_of(" ", "#. #\n. .#\n#..#\n", "--bg blue --color ' =red'"),
        [RED].into()
    );
}

#[test]
fn emoji_and_coloured_blocks_are_as_many_colours_as_kinds() {
    assert_eq!(colors(&drawn("🌲🟩⬜\n🟩🌲⬜\n", "--scale 1")).len(), 3);
    assert_eq!(colors(&drawn("🟥🔴🍎\n🍎🔴🟥\n", "--scale 1")).len(), 3);
    let blocks =
        "\x1b[32m█\x1b[31m█\x1b[34m█\x1b[1m█\x1b[0m\n\x1b[34m█\x1b[32m██\x1b[31m█\x1b[0m\n";
    assert_eq!(colors(&drawn(blocks, "--ansi keep --scale 1")).len(), 3);
}
