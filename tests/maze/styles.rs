use gridreel::image::{GrayImage, Luma, Rgb, RgbImage, RgbaImage};
use gridreel::{
    Color, Length, Maze, MazeKind, MazePhotoMode, MazeShading, MazeShape, MazeStyle, Output,
    Picture, Region,
};

use crate::common::{BLACK, WHITE};
use crate::crop::{Crop, FAR, FEW_PLACES, around};

const STYLES: [MazeStyle; 4] = [
    MazeStyle::Round,
    MazeStyle::Pipes,
    MazeStyle::Lines,
    MazeStyle::Outline,
];
const RED: Color = Color::rgb(255, 0, 0);

/// Walls of 6 pixels and passages of 14, so that the middle of spot `n` is at pixel `10 n + 3`.
fn drawn(picture: &Picture) -> RgbaImage {
    Output::new()
        .wall(Length::Pixels(6))
        .passage(Length::Pixels(14))
        .to_image(picture)
        .unwrap()
}

fn gaps(crop: &Crop) -> impl Iterator<Item = (u32, u32, u8)> {
    let spots = (0..)
        .zip(&crop.rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &spot)| (x, y, spot)));
    spots.filter(|(x, y, _)| (x + y) % 2 == 1)
}

#[test]
fn every_style_draws_the_walls_and_the_solution_of_the_text() {
    let plain = Maze::new(5)
        .solution_color(RED)
        .gate_color(Color::TRANSPARENT);
    for (style, place) in STYLES
        .into_iter()
        .flat_map(|style| FEW_PLACES.map(|place| (style, place)))
    {
        let (maze, region) = (plain.clone().style(style), around(place, 23, 17));
        let shaped = maze
            .clone()
            .shape(MazeShape::star())
            .puzzle(region)
            .unwrap()
            .solved();
        for picture in [
            maze.clone().kind(MazeKind::Loops).picture(region).unwrap(),
            shaped,
        ] {
            let (image, crop) = (drawn(&picture), Crop::read(&picture));
            let mut gates = 0;
            for (x, y, spot) in gaps(&crop) {
                let (middle, is_across) = (image[(10 * x + 3, 10 * y + 3)].0, x % 2 == 1);
                let edge = image[if is_across {
                    (10 * x + 3, 10 * y)
                } else {
                    (10 * x, 10 * y + 3)
                }]
                .0;
                match (style, spot) {
                    (_, b'.') if middle == RED.to_rgba() => gates += 1,
                    (_, b'o') => assert_eq!(middle, RED.to_rgba()),
                    (MazeStyle::Outline, _) => {
                        assert_eq!((middle, edge != WHITE), (WHITE, spot == b'#'))
                    }
                    (MazeStyle::Pipes, _) => {
                        assert_eq!(middle, if spot == b'.' { BLACK } else { WHITE })
                    }
                    _ => assert_eq!(
                        middle,
                        if spot == b'#' { BLACK } else { WHITE },
                        "{style} at {x}, {y}"
                    ),
                }
            }
            assert_eq!(gates, if crop.marks() > 0 { 2 } else { 0 });
        }
    }
}

#[test]
fn a_window_of_a_style_is_that_part_of_a_larger_one() {
    for (style, (x, y)) in [MazeStyle::Round, MazeStyle::Pipes]
        .into_iter()
        .flat_map(|it| [(0, 0), (FAR, FAR)].map(|at| (it, at)))
    {
        let maze = Maze::new(8)
            .style(style)
            .shading(MazeShading::Level)
            .route((x - 40, y - 30), (x - 50, y - 20));
        let part = |x, y, width, height| {
            drawn(
                &maze
                    .picture(Region::new(x, y, width, height).unwrap())
                    .unwrap(),
            )
        };
        let (whole, small) = (part(x - 300, y - 45, 299, 44), part(x - 55, y - 38, 30, 25));
        assert!(
            small
                .enumerate_pixels()
                .all(|(x, y, pixel)| whole[(x + 20 * 245, y + 20 * 7)] == *pixel),
            "{style}"
        );
    }
}

#[test]
fn a_photograph_sets_each_walls_thickness_and_changes_no_wall() {
    let (region, ramp) = (
        "40x12".parse().unwrap(),
        GrayImage::from_fn(810, 250, |x, _| Luma([(x * 256 / 810) as u8])),
    );
    let plain = Maze::new(2).puzzle(region).unwrap().picture();
    let picture = Maze::new(2)
        .photo(ramp, MazePhotoMode::Thickness)
        .unwrap()
        .puzzle(region)
        .unwrap()
        .picture();
    assert_eq!(picture.to_text().unwrap(), plain.to_text().unwrap());
    for invert in [false, true] {
        let output = Output::new()
            .wall(Length::Pixels(20))
            .passage(Length::Pixels(80))
            .invert(invert);
        let image = output.to_image(&picture).unwrap();
        let inner = gaps(&Crop::read(&plain))
            .filter(|(x, y, _)| x % 2 == 1 && (2..24).contains(y))
            .collect::<Vec<_>>();
        for (x, y, spot) in inner.into_iter().filter(|(x, ..)| (3..78).contains(x)) {
            let ink = |row: u32| {
                f64::from(if invert {
                    image[(50 * x + 10, row)][0]
                } else {
                    !image[(50 * x + 10, row)][0]
                })
            };
            let thickness = (50 * y - 35..50 * y + 55).map(ink).sum::<f64>() / 255.0;
            let tone = if invert {
                f64::from(x) / 80.0
            } else {
                1.0 - f64::from(x) / 80.0
            };
            let expected = if spot == b'#' { 8.0 + 72.0 * tone } else { 0.0 };
            assert!(
                (thickness - expected).abs() < 3.0,
                "{thickness} for {expected} at {x}, {y}"
            );
        }
    }
}

#[test]
fn a_photograph_tints_the_passages_in_every_style() {
    let flag = RgbImage::from_fn(200, 100, |x, _| {
        Rgb(if x < 100 {
            [200, 30, 30]
        } else {
            [20, 90, 220]
        })
    });
    for style in STYLES.into_iter().chain([MazeStyle::Blocks]) {
        let maze = Maze::new(2)
            .style(style)
            .photo(flag.clone(), MazePhotoMode::Color)
            .unwrap();
        let image = drawn(&maze.picture("20x10".parse().unwrap()).unwrap());
        assert_eq!(
            [73, 333].map(|x| image[(x, 113)].0),
            [[200, 30, 30, 255], [20, 90, 220, 255]],
            "{style}"
        );
    }
}

#[test]
fn distance_never_jumps_along_a_corridor() {
    let grey = "black,white".parse::<gridreel::Palette>().unwrap();
    for (maze, size) in crate::crop::all_mazes(9)
        .flat_map(|maze| ["40x30", "33x31+5-7"].map(|it| (maze.clone(), it)))
    {
        let picture = maze
            .shading(MazeShading::Distance)
            .palette(grey.clone())
            .picture(size.parse().unwrap())
            .unwrap();
        let (image, crop) = (
            Output::new().scale(1).to_image(&picture).unwrap(),
            Crop::read(&picture),
        );
        let shade = |(x, y): (i128, i128)| {
            image[(
                2 * (x - crop.region.x()) as u32 + 1,
                2 * (y - crop.region.y()) as u32 + 1,
            )][0]
        };
        assert!(crop.cells().all(|cell| {
            crop.neighbours(cell)
                .all(|next| shade(cell).abs_diff(shade(next)) < 12)
        }));
    }
}

#[test]
fn translucent_strokes_lie_evenly_over_the_background() {
    let picture = Maze::new(1)
        .style(MazeStyle::Round)
        .puzzle("8x8".parse().unwrap())
        .unwrap()
        .picture();
    let output = Output::new()
        .scale(10)
        .foreground(Color::rgba(255, 0, 0, 128));
    let image = output.to_image(&picture).unwrap();
    assert!((20..150).all(|y| image[(5, y)].0 == [255, 127, 127, 255]));
}
