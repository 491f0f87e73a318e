//! Colours: shading, the marks of a puzzle, and the map.

use std::collections::HashSet;

use gridreel::{
    Color, Filter, Format, Maze, MazeKind, MazeLayout, MazeShading, Output, Palette, Picture,
    Region,
};
use image::RgbaImage;

use crate::common::{BLACK, Sandbox, WHITE, decode_png};
use crate::crop::{Cell, Crop, FAR, PLACES, all_mazes, around, mazes};

const BLUE: [u8; 4] = [0x0a, 0x78, 0xff, 255];
const GREEN: [u8; 4] = [0x1f, 0xaa, 0x4b, 255];
const RED: [u8; 4] = [0xe5, 0x23, 0x2e, 255];

fn draw(picture: &Picture, output: Output) -> RgbaImage {
    let mut bytes = Vec::new();
    output.write(picture, Format::Png, &mut bytes).unwrap();
    decode_png(&bytes)
}

fn spots(picture: &Picture) -> RgbaImage {
    draw(picture, Output::new().scale(1))
}

fn color_of(image: &RgbaImage, region: Region, (x, y): Cell) -> [u8; 4] {
    image
        .get_pixel(
            2 * (x - region.x()) as u32 + 1,
            2 * (y - region.y()) as u32 + 1,
        )
        .0
}

fn colors(image: &RgbaImage) -> HashSet<[u8; 4]> {
    image.pixels().map(|pixel| pixel.0).collect()
}

fn mean_difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    a.iter()
        .zip(b.iter())
        .map(|(a, b)| f64::from(a.abs_diff(*b)))
        .sum::<f64>()
        / (a.len() * 3 / 4) as f64
}

#[test]
fn distance_is_measured_in_the_sealed_region() {
    let palette: Palette = "gold,navy".parse().unwrap();
    let region = Region::new(FAR - 50, -10, 50, 30).unwrap();
    for maze in [MazeKind::Perfect, MazeKind::Loops]
        .into_iter()
        .flat_map(|kind| mazes(kind, 9))
    {
        let maze = maze.shading(MazeShading::Distance).palette(palette.clone());
        let puzzle = maze.puzzle(region).unwrap();
        let sealed = Crop::read(&puzzle.picture());
        for (picture, start) in [
            (maze.picture(region).unwrap(), (FAR - 25, 5)),
            (puzzle.picture(), puzzle.entrance()),
        ] {
            let (image, found) = (spots(&picture), sealed.search(start));
            let farthest = found.values().map(|&(distance, _)| distance).max().unwrap();
            for cell in sealed
                .cells()
                .filter(|cell| ![puzzle.entrance(), puzzle.exit()].contains(cell))
            {
                let expected = palette.at((found[&cell].0 * 224 / farthest) as f64 / 224.0);
                assert_eq!(color_of(&image, region, cell), expected.to_rgba());
            }
        }
    }
}

#[test]
fn shading_colours_every_passage_and_moves_no_wall() {
    let region = around((3, 3), 145, 63);
    for maze in all_mazes(10) {
        let plain = spots(&maze.picture(region).unwrap());
        for shading in [MazeShading::Distance, MazeShading::Level] {
            let shaded = spots(&maze.clone().shading(shading).picture(region).unwrap());
            assert!(
                plain
                    .pixels()
                    .zip(shaded.pixels())
                    .all(|(plain, shaded)| (plain.0 == BLACK) == (shaded.0 == BLACK))
            );
            assert!(
                colors(&shaded).len() > 2 && !colors(&shaded).contains(&WHITE),
                "{maze:?}"
            );
        }
    }
}

#[test]
fn pictures_shaded_by_level_join() {
    for (maze, (x, y)) in all_mazes(11).zip(PLACES.into_iter().cycle()) {
        let maze = maze.shading(MazeShading::Level);
        let [whole, part] = [(140, 100), (60, 42)]
            .map(|(w, h)| spots(&maze.picture(around((x, y), w, h)).unwrap()));
        assert_eq!(
            image::imageops::crop_imm(&whole, 80, 58, 121, 85).to_image(),
            part,
            "{maze:?}"
        );
    }
}

#[test]
fn a_puzzle_marks_its_entrance_and_exit() {
    let puzzle = Maze::new(12).puzzle("9x7+0+0".parse().unwrap()).unwrap();
    for (picture, count) in [(puzzle.picture(), 4), (puzzle.solved(), 5)] {
        let image = spots(&picture);
        assert_eq!(
            [(1, 0), (1, 1), (17, 13), (17, 14)].map(|(x, y)| image.get_pixel(x, y).0),
            [GREEN, GREEN, RED, RED]
        );
        assert_eq!(colors(&image).len(), count);
    }
}

#[test]
fn the_area_filter_is_the_true_mean_while_cells_have_a_pixel() {
    let picture = Maze::new(13).picture("100x100".parse().unwrap()).unwrap();
    let fine = draw(&picture, Output::new());
    // 1002 pixels at the default wall and passage, so each of 167 is the mean of 6x6.
    let coarse = draw(&picture, Output::new().size(167, 167).filter(Filter::Area));
    for (x, y, pixel) in coarse.enumerate_pixels() {
        let sum: u32 = (0..36)
            .map(|place| u32::from(fine.get_pixel(6 * x + place % 6, 6 * y + place / 6)[0]))
            .sum();
        assert!((f64::from(pixel[0]) - f64::from(sum) / 36.0).abs() <= 1.0);
    }
}

#[test]
fn a_map_is_in_palette_colours_at_any_scale_whatever_the_threads() {
    let palette = Palette::new([Color::rgb(0, 40, 0), Color::rgb(0, 255, 0)]).unwrap();
    let sides = [400, 10u128.pow(6), 10u128.pow(18), 2 * 10u128.pow(30)];
    for (maze, side) in all_mazes(14).zip(sides.into_iter().cycle()) {
        let picture = maze
            .clone()
            .palette(palette.clone())
            .picture(around((0, 0), side, side))
            .unwrap();
        let map = draw(&picture, Output::new().size(300, 300).threads(1));
        assert!(
            colors(&map).len() > 8
                && colors(&map)
                    .iter()
                    .all(|color| color[0] < 2 && color[2] < 2),
            "{maze:?}"
        );
        assert!(map == draw(&picture, Output::new().size(300, 300).threads(3)));
        assert!(
            mean_difference(
                &map,
                &draw(&picture, Output::new().size(300, 300).filter(Filter::Area))
            ) < 1.0
        );
    }
}

#[test]
fn tiers_blend_and_do_not_pop() {
    for layout in [MazeLayout::Organic, MazeLayout::Squares] {
        // Through a whole tier in steps of 1%, which move little, so a step that changes much is a
        // pop.
        let maps: Vec<RgbaImage> = (0..210)
            .map(|step| (1e9 * 1.01f64.powi(step)) as u128)
            .map(|side| {
                Maze::new(15)
                    .layout(layout)
                    .picture(around((0, 0), side, side))
                    .unwrap()
            })
            .map(|picture| draw(&picture, Output::new().size(96, 96)))
            .collect();
        let largest = maps
            .windows(2)
            .map(|pair| mean_difference(&pair[0], &pair[1]))
            .fold(0.0, f64::max);
        assert!(
            largest < mean_difference(&maps[0], &maps[209]) / 4.0,
            "{layout}: {largest}"
        );
    }
}

#[test]
fn the_route_on_a_map_follows_the_true_one() {
    for maze in mazes(MazeKind::Perfect, 16) {
        let maze = maze.route((-200, -100), (250, 150));
        let picture = maze.picture(around((0, 0), 1200, 1200)).unwrap();
        let map = draw(&picture, Output::new().size(200, 200));
        let pixel = |(x, y): Cell| ((x + 600) / 6, (y + 600) / 6);
        let route: HashSet<Cell> = Crop::read(&picture)
            .marked()
            .into_iter()
            .map(pixel)
            .collect();
        let near = |(x, y): Cell| (0..49).map(move |place| (x + place % 7 - 3, y + place / 7 - 3));
        let drawn = map
            .enumerate_pixels()
            .filter(|(.., color)| [BLUE, GREEN, RED].contains(&color.0));
        let drawn: HashSet<Cell> = drawn.map(|(x, y, _)| (x.into(), y.into())).collect();
        let is_inner = |&&(x, y): &&Cell| (3..197).contains(&x) && (3..197).contains(&y);
        assert!(
            route
                .iter()
                .filter(is_inner)
                .all(|&cell| near(cell).any(|cell| drawn.contains(&cell)))
        );
        assert!(
            drawn
                .iter()
                .filter(is_inner)
                .all(|&cell| near(cell).any(|cell| route.contains(&cell)))
        );
        assert_eq!(
            [(66, 83), (141, 125)].map(|(x, y)| map.get_pixel(x, y).0),
            [GREEN, RED]
        );
    }
}

#[test]
fn a_flight_fades_from_walls_to_the_map_and_ends_on_its_stills() {
    let sandbox = Sandbox::new();
    let maze = "maze --route 0,0:1e12,0 --size 120";
    let outcome = sandbox.ok(&format!(
        "{maze} --region 20x20 --to-region 400x400 --duration 4s -o flight.gif"
    ));
    assert!(!outcome.stderr.contains("merged"), "{}", outcome.stderr);
    let frames = sandbox.gif("flight.gif").frames;
    for (frame, region) in [
        (&frames[0], "20x20"),
        (&frames[frames.len() - 1], "400x400"),
    ] {
        sandbox.ok(&format!("{maze} --region {region} -o still.png"));
        assert_eq!(*frame, sandbox.png("still.png"));
    }
    // How much redder than green the frame is: about nothing for walls, and much for the default
    // palette.
    let warmth = |frame: &RgbaImage| {
        frame
            .pixels()
            .map(|pixel| f64::from(pixel[0].saturating_sub(pixel[1])))
            .sum::<f64>()
            / 14400.0
    };
    let warmths: Vec<f64> = frames.iter().map(warmth).collect();
    let warmest = warmths.iter().copied().fold(0.0, f64::max);
    assert!(
        warmths[0] < 1.0
            && warmest > 30.0
            && warmths
                .windows(2)
                .all(|pair| (pair[1] - pair[0]).abs() < warmest / 8.0),
        "{warmths:?}"
    );
}

#[test]
fn in_wide_passages_a_trail_is_a_line_down_the_middle() {
    let region: Region = "12x9-5-4".parse().unwrap();
    let puzzle = Maze::default()
        .shading(MazeShading::Level)
        .puzzle(region)
        .unwrap();
    let output = Output::new()
        .wall("1".parse().unwrap())
        .passage("7".parse().unwrap());
    let mut expected = draw(&puzzle.picture(), output.clone());
    let middle = |(x, y): Cell| {
        (
            8 * (x - region.x()) as u32 + 4,
            8 * (y - region.y()) as u32 + 4,
        )
    };
    let way: Vec<(u32, u32)> = puzzle.solution().map(middle).collect();
    for step in way.windows(2) {
        let ((left, top), (right, bottom)) = (step[0].min(step[1]), step[0].max(step[1]));
        for (x, y) in
            (left - 1..=right + 1).flat_map(|x| (top - 1..=bottom + 1).map(move |y| (x, y)))
        {
            if ![GREEN, RED].contains(&expected.get_pixel(x, y).0) {
                expected.get_pixel_mut(x, y).0 = BLUE;
            }
        }
    }
    assert!(draw(&puzzle.solved(), output) == expected);
}
