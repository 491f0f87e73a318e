//! Themes.

use std::collections::HashSet;

use crate::common::Sandbox;
use crate::{BLUE, RED, drawn, sandbox_with};

const THEMES: [&str; 6] = [
    "paper",
    "print",
    "colorblind",
    "dark",
    "blueprint",
    "terminal",
];
const KINDS: &str = ".#O@~*+SEXo^v<>q";

#[test]
fn every_theme_keeps_kinds_apart() {
    let sandbox = sandbox_with(&format!("{KINDS}\n{KINDS}\n"));
    let themes = THEMES.map(|theme| format!("--theme {theme}"));
    for options in themes.iter().map(String::as_str).chain([
        "--fg teal --bg ivory",
        "--invert",
        "--sprite @=s.png",
    ]) {
        let notes = sandbox
            .ok(&format!(
                "frames in.txt --literal --scale 1 {options} -o a.png"
            ))
            .stderr;
        assert!(!notes.contains("legend"), "{options}: {notes}");
        let image = sandbox.png("a.png");
        assert_eq!(
            image.pixels().collect::<HashSet<_>>().len(),
            KINDS.len(),
            "{options}"
        );
    }
}

#[test]
fn single_options_override_a_theme() {
    let plain = "--scale 8 --bg red --fg blue --color O=lime --palette gold,navy --grid=none";
    for theme in THEMES {
        assert!(
            drawn(".#O\n259\n", &format!("--theme {theme} {plain}")) == drawn(".#O\n259\n", plain),
            "{theme}"
        );
    }
    let image = drawn(
        ".#\n#.\n",
        "--theme blueprint --grid=red --text-color blue --title I --scale 400",
    );
    assert!(
        [RED, BLUE]
            .iter()
            .all(|color| image.pixels().any(|pixel| pixel.0 == *color))
    );
}

#[test]
fn a_theme_gives_every_world_its_palette() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "1 2 3\n4 5 9\n");
    for world in [
        "frames in.txt",
        "life glider -n 4 --trails",
        "maze --region 5x5 --shade distance",
    ] {
        sandbox.ok(&format!("{world} --theme colorblind -o a.png"));
        sandbox.ok(&format!("{world} --palette cividis_r -o b.png"));
        assert!(sandbox.png("a.png") == sandbox.png("b.png"), "{world}");
    }
}

#[test]
fn a_mazes_gates_and_way_take_the_themes_colours() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --region 5x5 --solve --theme colorblind -o a.png");
    let colors: HashSet<u32> = sandbox
        .png("a.png")
        .pixels()
        .map(|pixel| u32::from_be_bytes(pixel.0) >> 8)
        .collect();
    assert_eq!(
        colors,
        [0xffffff, 0x000000, 0x009e73, 0xd55e00, 0x0072b2].into()
    );
}

#[test]
fn a_picture_keeps_its_colours_and_the_grid_is_not_lettering() {
    let sandbox = sandbox_with("#.\n.#\n");
    let is_noted = |input: &str| {
        sandbox
            .ok(&format!("{input} --theme dark -o a.png"))
            .stderr
            .contains("own colours")
    };
    assert_eq!(
        ["frames s.png", "frames in.txt", "life --view density"].map(is_noted),
        [true, false, false]
    );
    assert!(
        drawn("#.\n.#\n", "--grid --glyphs --text-color red")
            == drawn("#.\n.#\n", "--grid --glyphs")
    );
}
