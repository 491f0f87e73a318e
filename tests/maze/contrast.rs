//! Walls and tubes stand out from what they touch, with no tuning.

use std::collections::HashSet;

use gridreel::image::Rgba;
use gridreel::{Color, Length, Maze, MazeShading, MazeStyle, Output, Palette, Theme};

use crate::common::Sandbox;

const THEMES: [&str; 7] = [
    "",
    "--theme paper",
    "--theme print",
    "--theme colorblind",
    "--theme dark",
    "--theme blueprint",
    "--theme terminal",
];
const COLUMNS: u32 = 14;
const ROWS: u32 = 10;
const WALL: u32 = 6;
const PITCH: u32 = 30;

fn luminance(color: Rgba<u8>) -> f64 {
    let linear = |channel: usize| match f64::from(color[channel]) / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2)
}

fn contrast(one: Rgba<u8>, other: Rgba<u8>) -> f64 {
    let ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    ratio.max(1.0 / ratio)
}

/// The colours of a picture of `COLUMNS` by `ROWS` cells.
struct Colors {
    /// That of the walls, or of the ground between tubes.
    between: Rgba<u8>,
    cells: HashSet<Rgba<u8>>,
}

impl Colors {
    fn of(image: &gridreel::image::RgbaImage, is_outline: bool) -> Self {
        let middle = |cell: u32| cell * PITCH + (PITCH + WALL) / 2;
        let cells =
            (0..COLUMNS * ROWS).map(|at| image[(middle(at % COLUMNS), middle(at / COLUMNS))]);
        let cells: HashSet<_> = cells.collect();
        // Only the right wall of a puzzle is sure to be there. An outline runs along its edge.
        let inset = if is_outline { 0 } else { WALL / 2 };
        let between = image[(COLUMNS * PITCH + inset, middle(ROWS / 2))];
        Self { between, cells }
    }

    fn drawn(sandbox: &Sandbox, options: &str) -> Self {
        // At this resolution an outline is several pixels wide.
        sandbox.ok(&format!(
            "maze --region {COLUMNS}x{ROWS} --puzzle --wall {WALL} --passage {} --margin 0 \
             --dpi 600 {options} -o a.png",
            PITCH - WALL
        ));
        Self::of(&sandbox.png("a.png"), options.contains("outline"))
    }

    fn least_contrast(&self) -> f64 {
        let contrasts = self.cells.iter().map(|&cell| contrast(cell, self.between));
        contrasts.fold(f64::INFINITY, f64::min)
    }
}

#[test]
fn every_theme_style_and_shading_has_a_contrast_of_3() {
    let sandbox = Sandbox::new();
    for theme in THEMES {
        for style in ["blocks", "round", "pipes", "lines", "outline"] {
            for shading in ["", "--shade distance", "--shade level"] {
                // The gates touch the walls in blocks, and plain ones show the first shade.
                let gates = if style == "blocks" {
                    ""
                } else {
                    "--gate-color none"
                };
                let options = format!("{theme} --style {style} {shading} {gates}");
                let colors = Colors::drawn(&sandbox, &options);
                let least = colors.least_contrast();
                assert!(least >= 3.0, "{options}: {least}");
                let is_graded = colors.cells.len() > 20;
                assert!(is_graded || shading != "--shade distance", "{options}");
            }
        }
    }
}

#[test]
fn named_palettes_suit_any_ink_and_ground() {
    let sandbox = Sandbox::new();
    for palette in ["sunset", "candy", "grey", "rainbow", "magma", "viridis_r"] {
        for more in [
            "",
            "--invert",
            "--fg red",
            "--fg gray",
            "--fg silver",
            "--style pipes",
            "--style pipes --bg teal",
        ] {
            let options = format!("--shade distance --palette {palette} --gate-color none {more}");
            let least = Colors::drawn(&sandbox, &options).least_contrast();
            assert!(least >= 3.0, "{options}: {least}");
        }
    }
}

#[test]
fn tubes_and_walls_that_share_a_page_of_answers_both_stand_out() {
    let solution = Rgba([0, 255, 0, 255]);
    for theme in THEMES {
        for turns in ["square --tiling hex", "hex --tiling square"] {
            let sandbox = Sandbox::new();
            let options = format!("--tiling {turns} {theme}");
            sandbox.ok(&format!(
                "maze --puzzles 2 --answers 2 --weave --region 8x8 --shade distance {options} \
                 --gate-color none --solution-color #00ff00 --paper A5 --dpi 120 -o %d.png"
            ));
            let image = sandbox.png("3.png");
            let page = image[(0, 0)];
            // Edges and letters are too thin to fill a square of 4 pixels, and walls are not.
            let is_flat =
                |x: u32, y: u32| (0..16).all(|at| image[(x + at % 4, y + at / 4)] == image[(x, y)]);
            let mut shades = HashSet::new();
            for y in 0..image.height() - 3 {
                let flat = (0..image.width() - 3).filter(|&x| is_flat(x, y));
                shades.extend(flat.map(|x| image[(x, y)]));
            }
            shades.retain(|&color| color != page && color != solution);
            assert!(shades.len() > 20, "{options}");
            // The walls have the page's colour, so that is all that a shade touches.
            assert!(!shades.contains(&Rgba([0, 0, 0, 255])), "{options}");
            for shade in shades {
                assert!(contrast(shade, page) >= 3.0, "{options}: {shade:?}");
            }
        }
    }
}

#[test]
fn chosen_colours_stay() {
    let sandbox = Sandbox::new();
    let shaded = "--shade distance --gate-color none --theme dark";
    let pale = Colors::drawn(&sandbox, &format!("{shaded} --palette ivory,gold"));
    assert!(pale.cells.contains(&Rgba([255, 255, 240, 255])));
    assert_eq!(pale.between, Rgba([0x11, 0x16, 0x2a, 255]));
    let deep = Colors::drawn(&sandbox, &format!("{shaded} --palette navy,purple"));
    assert!(deep.cells.contains(&Rgba([0, 0, 128, 255])));
    assert_eq!(deep.between, Rgba([0xdf, 0xe5, 0xf5, 255]));
    let inked = Colors::drawn(&sandbox, &format!("{shaded} --fg white"));
    assert_eq!(inked.between, Rgba([255; 4]));
}

#[test]
fn the_library_has_the_same_contrast() {
    for style in [MazeStyle::Blocks, MazeStyle::Pipes] {
        let maze = Maze::new(0)
            .style(style)
            .shading(MazeShading::Distance)
            .palette("magma".parse::<Palette>().unwrap())
            .gate_color(Color::TRANSPARENT);
        let region = format!("{COLUMNS}x{ROWS}").parse().unwrap();
        let output = Output::new()
            .theme(Theme::Dark)
            .wall(Length::Pixels(WALL))
            .passage(Length::Pixels(PITCH - WALL));
        let image = output.to_image(&maze.puzzle(region).unwrap().picture());
        assert!(Colors::of(&image.unwrap(), false).least_contrast() >= 3.0);
    }
}

#[test]
fn the_colour_bar_follows_the_shading() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --region 30x30 --shade distance --theme dark --legend -o a.png");
    let colors: HashSet<_> = sandbox.png("a.png").pixels().copied().collect();
    let [red, green, blue, _] = Theme::Dark.palette().at(0.0).to_rgba();
    assert!(!colors.contains(&Rgba([red, green, blue, 255])));
}

#[test]
fn a_solution_stands_out_from_shading_that_was_made_lighter() {
    let sandbox = Sandbox::new();
    let shaded = "--shade distance --gate-color none --theme dark";
    let shades = Colors::drawn(&sandbox, shaded).cells;
    let solved = Colors::drawn(&sandbox, &format!("{shaded} --solve")).cells;
    let solution = solved.difference(&shades).next().unwrap();
    for shade in &shades {
        let gap = (0..3).map(|channel| solution[channel].abs_diff(shade[channel]));
        assert!(gap.max().unwrap() > 100, "{solution:?} {shade:?}");
    }
}
