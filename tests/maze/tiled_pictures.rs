//! Pictures of hexagons, triangles, rings and the weave, with rims, rooms and icons, against their
//! graphs.

use gridreel::image::{DynamicImage, Rgba, RgbaImage};
use gridreel::{
    Color, Job, Length, Maze, MazeShading, MazeShape, MazeStyle, MazeTiling, Output, Picture,
};

use crate::common::Sandbox;
use crate::crop::{Cell, FEW_PLACES, PLACES, around};
use crate::graph::{Graph, endless_mazes};

const PITCH: f64 = 20.0;
const RED: Color = Color::rgb(255, 0, 0);

fn output(wall: u32) -> Output {
    let passage = PITCH as u32 - wall;
    Output::new()
        .wall(Length::Pixels(wall))
        .passage(Length::Pixels(passage))
}

/// A picture, with the graph that says what it should show.
struct Drawn {
    image: RgbaImage,
    graph: Graph,
}

impl Drawn {
    fn new(picture: &Picture, wall: u32) -> Self {
        Self {
            image: output(wall).to_image(picture).unwrap(),
            graph: Graph::of(picture),
        }
    }

    /// The pixel at this share of the way from the middle of one cell to that of another. The region
    /// lies in the middle of the picture.
    fn pixel(&self, from: Cell, to: Cell, share: f64) -> (u32, u32) {
        let unit = match self.graph.json["tiling"].as_str().unwrap() {
            "hex" => [1.0, 0.75f64.sqrt()],
            "triangle" => [1.0 / 3f64.sqrt(), 1.0],
            _ => [1.0, 1.0],
        };
        let along = |axis: usize, name: &str, pixels: u32| {
            let [from, to] = [from, to].map(|cell| self.graph.centers[&cell][axis]);
            let length = self.graph.json["region"][name].as_f64().unwrap() * unit[axis];
            (f64::from(pixels) / 2.0 + (from + share * (to - from) - length / 2.0) * PITCH) as u32
        };
        (
            along(0, "width", self.image.width()),
            along(1, "height", self.image.height()),
        )
    }

    fn color(&self, from: Cell, to: Cell, share: f64) -> [u8; 4] {
        self.image[self.pixel(from, to, share)].0
    }

    /// For each pixel that passes the `test`, the number of the area of such pixels that it is in.
    fn areas(&self, test: impl Fn(&Rgba<u8>) -> bool) -> (Vec<Option<usize>>, usize) {
        let width = self.image.width() as usize;
        let passes: Vec<bool> = self.image.pixels().map(test).collect();
        let mut areas = vec![None; passes.len()];
        let mut count = 0;
        for start in 0..passes.len() {
            let mut stack = vec![start];
            let is_new = passes[start] && areas[start].is_none();
            while let Some(at) = stack.pop() {
                if passes.get(at) == Some(&true) && areas[at].is_none() {
                    areas[at] = Some(count);
                    stack.extend([at.wrapping_sub(width), at + width]);
                    stack.extend((at % width > 0).then(|| at - 1));
                    stack.extend((at % width < width - 1).then_some(at + 1));
                }
            }
            count += usize::from(is_new);
        }
        (areas, count)
    }

    /// The pairs of cells that are as near as neighbours are.
    fn neighbours(&self) -> Vec<[Cell; 2]> {
        let stride = if self.graph.json["tiling"] == "triangle" {
            2.0 / 3.0
        } else {
            1.0
        };
        let mut pairs = Vec::new();
        for &(x, y) in self.graph.centers.keys() {
            for next in [(x + 1, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1)] {
                if self.graph.centers.contains_key(&next)
                    && self.graph.gap((x, y), next) < stride + 0.01
                {
                    pairs.push([(x, y), next]);
                }
            }
        }
        pairs
    }
}

fn is_dark(pixel: &Rgba<u8>) -> bool {
    pixel[0] < 128
}

#[test]
fn walls_stand_and_tubes_run_just_where_the_graph_says() {
    for (maze, place) in endless_mazes(1)[..2].iter().zip([PLACES[6], PLACES[3]]) {
        for style in [
            MazeStyle::Blocks,
            MazeStyle::Round,
            MazeStyle::Lines,
            MazeStyle::Pipes,
        ] {
            let picture = maze
                .clone()
                .style(style)
                .picture(around(place, 31, 23))
                .unwrap();
            let drawn = Drawn::new(&picture, 6);
            for [one, other] in drawn.neighbours() {
                let is_linked = drawn.graph.links[&one].contains(&other);
                let is_inked = drawn.color(one, other, 0.5)[0] < 128;
                assert_eq!(
                    is_inked,
                    is_linked == (style == MazeStyle::Pipes),
                    "{style} {one:?}"
                );
            }
        }
    }
}

/// In a perfect maze the walls are one piece, or two if the solution leads out again. A leak would
/// make more, and a wall across a passage would cut some cells off.
#[test]
fn a_rim_and_a_room_leave_every_passage_open_and_make_no_other() {
    let tilings = [MazeTiling::Square, MazeTiling::Hex, MazeTiling::Triangle];
    let blob = RgbaImage::from_fn(90, 70, |x, y| {
        let is_inside = [(30, 35), (62, 30)]
            .iter()
            .any(|&(a, b)| x.abs_diff(a).pow(2) + y.abs_diff(b).pow(2) < 620);
        Rgba([0, 0, 0, if is_inside { 255 } else { 0 }])
    });
    let shapes = [
        MazeShape::heart(),
        MazeShape::star(),
        MazeShape::circle(),
        MazeShape::text("LU").unwrap(),
        MazeShape::from_image(blob).unwrap(),
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let mut mazes = vec![(Maze::new(0).tiling(MazeTiling::Polar).room("."), 40)];
    for tiling in tilings {
        let columns = if tiling == MazeTiling::Triangle {
            72
        } else {
            44
        };
        mazes.push((Maze::new(0).tiling(tiling).rim(true), columns / 2));
        for (seed, shape) in shapes.iter().enumerate() {
            let maze = Maze::new(seed).tiling(tiling).shape(shape.clone());
            let with_room = seed != 3 && random.bool();
            let maze = if with_room {
                maze.room(" ").rim(seed != 2)
            } else {
                maze.rim(true)
            };
            mazes.push((maze, columns + random.u128(..6)));
        }
    }
    // These have holes and narrow necks.
    for (tiling, text) in tilings.into_iter().zip(["Baby", "8&g", "Q."]) {
        for seed in 0..3 {
            let maze = Maze::new(seed)
                .tiling(tiling)
                .shape(MazeShape::text(text).unwrap());
            mazes.push((maze.rim(true), 54 + 3 * seed));
        }
    }
    for (maze, columns) in mazes {
        let has_room = format!("{maze:?}").contains("room: Some");
        let maze = maze.gate_color(Color::TRANSPARENT);
        let puzzle = maze.puzzle(around(PLACES[6], columns, 42)).unwrap();
        let output = output(3).text_color(Color::WHITE);
        let drawn = Drawn {
            image: output.to_image(&puzzle.picture()).unwrap(),
            graph: Graph::of(&puzzle.picture()),
        };
        let pieces = if has_room { 1 } else { 2 };
        assert_eq!(drawn.areas(is_dark).1, pieces, "{columns} {maze:?}");
        let (areas, _) = drawn.areas(|pixel| !is_dark(pixel));
        let area_of = |cell: Cell| {
            let (x, y) = drawn.pixel(cell, cell, 0.0);
            areas[(y * drawn.image.width() + x) as usize]
        };
        let open = area_of(puzzle.entrance());
        assert!(
            open.is_some() && drawn.graph.links.keys().all(|&it| area_of(it) == open),
            "{maze:?}"
        );
    }
}

#[test]
fn a_route_is_drawn_along_the_only_way() {
    for maze in endless_mazes(3) {
        for (x, y) in FEW_PLACES {
            let start = (x - 20 * x.signum(), y - 20 * y.signum());
            let region = around(start, 40, 36);
            let graph = Graph::of(&maze.picture(region).unwrap());
            let reached: Vec<Cell> = graph.flood(start).into_keys().collect();
            let way = graph.way(start, reached[0]).unwrap();
            let routed = maze
                .clone()
                .route(start, way[way.len() - 1])
                .solution_color(RED);
            let routed = routed
                .gate_color(Color::TRANSPARENT)
                .style(MazeStyle::Lines);
            let drawn = Drawn::new(&routed.picture(region).unwrap(), 2);
            for [one, other] in drawn.neighbours() {
                let is_step = |pair: &[Cell]| pair.contains(&one) && pair.contains(&other);
                let is_at_crossing =
                    graph.tunnels.contains_key(&one) || graph.tunnels.contains_key(&other);
                if !is_at_crossing {
                    let [red, green, ..] = drawn.color(one, other, 0.5);
                    assert_eq!(
                        red > 200 && green < 128,
                        way.windows(2).any(is_step),
                        "{maze:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_far_route_leaves_its_start_and_ends_nowhere_else() {
    for maze in endless_mazes(4) {
        let start = (7, -3);
        let routed = maze.route(start, PLACES[6]).solution_color(RED);
        let routed = routed
            .gate_color(Color::TRANSPARENT)
            .style(MazeStyle::Pipes);
        let drawn = Drawn::new(&routed.picture(around(start, 50, 40)).unwrap(), 8);
        let links = &drawn.graph.links;
        let is_inner = |ends: &[Cell]| ends.iter().all(|end| links.contains_key(end));
        for (&cell, ends) in links.iter().filter(|(_, ends)| is_inner(ends)) {
            // A step through a tunnel shows only before its mouth.
            let share = |end: Cell| 0.5f64.min(0.45 / drawn.graph.gap(cell, end));
            let is_red = |&&end: &&Cell| drawn.color(cell, end, share(end))[0] > 128;
            let steps = ends.iter().filter(is_red).count();
            assert_eq!(steps % 2, usize::from(cell == start), "{cell:?}");
        }
    }
}

#[test]
fn a_weaves_solution_is_drawn_over_or_under_rightly() {
    let mut seen = [0, 0];
    for seed in 0..4 {
        let maze = Maze::new(seed)
            .weave(true)
            .solution_color(RED)
            .difficulty(5);
        let puzzle = maze.puzzle(around(PLACES[4], 30, 30)).unwrap();
        let drawn = Drawn::new(&puzzle.solved(), 8);
        let way = drawn.graph.cells(&drawn.graph.json["solution"]);
        for (&crossing, mouths) in &drawn.graph.tunnels {
            let is_over = way.contains(&crossing);
            let is_under = way
                .windows(2)
                .any(|step| step.iter().all(|it| mouths.contains(it)));
            seen[0] += usize::from(is_over);
            seen[1] += usize::from(is_under && !is_over);
            let upper = if is_over { RED } else { Color::BLACK };
            assert_eq!(drawn.color(crossing, crossing, 0.0), upper.to_rgba());
            for &mouth in mouths {
                assert_eq!(
                    drawn.color(crossing, mouth, 0.27),
                    [0, 0, 0, 255],
                    "the upper tube is whole"
                );
                assert_eq!(
                    drawn.color(crossing, mouth, 0.34),
                    [255; 4],
                    "a gap sets it off"
                );
                assert_eq!(drawn.color(crossing, mouth, 0.55)[0] > 128, is_under);
            }
        }
    }
    assert!(seen[0] > 5 && seen[1] > 5, "{seen:?}");
}

#[test]
fn threads_and_bands_change_no_pixel() {
    let rings = Maze::new(5)
        .tiling(MazeTiling::Polar)
        .room("Ada")
        .icons("♥", "♥");
    let heart = Maze::new(5)
        .shape(MazeShape::heart())
        .rim(true)
        .style(MazeStyle::Round);
    for maze in endless_mazes(5).into_iter().take(3).chain([rings, heart]) {
        let maze = maze.shading(MazeShading::Distance);
        let puzzle = maze.puzzle(around(PLACES[5], 30, 26)).unwrap();
        let whole = output(5)
            .job(Job::new().threads(1))
            .to_image(&puzzle.solved())
            .unwrap();
        // A wider page has bands of other heights.
        let wider = output(5)
            .margin(Length::Pixels(300))
            .to_image(&puzzle.solved())
            .unwrap();
        let differs = |&(x, y, pixel): &(u32, u32, &Rgba<u8>)| *pixel != wider[(x + 300, y + 300)];
        // Arrows and the tips of strokes need a margin, and so are missing without one.
        let is_inner = |&(x, y, _): &(u32, u32, &Rgba<u8>)| {
            (60..whole.width() - 60).contains(&x) && (60..whole.height() - 60).contains(&y)
        };
        let is_text = |&(x, y, _): &(u32, u32, &Rgba<u8>)| {
            x.abs_diff(whole.width() / 2)
                .max(y.abs_diff(whole.height() / 2))
                < 70
        };
        let pixels = whole
            .enumerate_pixels()
            .filter(is_inner)
            .filter(|it| !is_text(it));
        assert_eq!(pixels.filter(differs).count(), 0, "{maze:?}");
    }
}

#[test]
fn neighbouring_pictures_join() {
    let (x, y) = PLACES[6];
    for maze in [&endless_mazes(6)[0], &endless_mazes(6)[2]] {
        let maze = maze
            .clone()
            .shading(MazeShading::Level)
            .style(MazeStyle::Round);
        let image = |left: i128, width: u128| {
            let region = gridreel::Region::new(x + left, y + 1, width, 15).unwrap();
            output(4).to_image(&maze.picture(region).unwrap()).unwrap()
        };
        let [both, right] = [image(0, 20), image(7, 13)];
        let shift = 7 * PITCH as u32;
        assert!(
            right
                .enumerate_pixels()
                .all(|(x, y, pixel)| *pixel == both[(x + shift, y)])
        );
    }
}

#[test]
fn a_rooms_text_is_type_and_rings_are_arcs() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --tiling polar --rings 6 --room 'Anna & <Tom>' --room 14.06.2027 -o a.svg");
    let svg = String::from_utf8(sandbox.read("a.svg")).unwrap();
    assert!(svg.contains(">Anna &amp; &lt;Tom&gt;</text>") && svg.contains(">14.06.2027</text>"));
    // The rim's radius is that of six rings round a room of three, in thousandths.
    assert!(svg.contains("a9000 9000 0 0 "));
    assert!(svg.contains("--rings 6"));
}

#[test]
fn a_picture_stands_at_each_gate() {
    let icon = |color: [u8; 4]| DynamicImage::from(RgbaImage::from_pixel(9, 9, Rgba(color)));
    let [green, blue] = [[0, 200, 0, 255], [0, 0, 200, 255]];
    let maze = Maze::new(7).icons(icon(green), icon(blue));
    let puzzle = maze.puzzle("10x10+0+0".parse().unwrap()).unwrap();
    let drawn = Drawn::new(&puzzle.picture(), 4);
    assert_eq!(drawn.color((0, 0), (0, 1), -2.0), green);
    assert_eq!(drawn.color((9, 9), (9, 8), -2.0), blue);
}

/// On paper a cell is not quite as high as it is wide, so two bends do not meet exactly.
#[test]
fn tubes_have_no_seams_at_any_resolution() {
    let maze = Maze::new(14)
        .style(MazeStyle::Pipes)
        .shape(MazeShape::heart());
    let puzzle = maze
        .gate_color(Color::TRANSPARENT)
        .puzzle("56x52".parse().unwrap())
        .unwrap();
    for dpi in [67, 72, 83] {
        let output = Output::new().paper("300x340mm".parse().unwrap()).dpi(dpi);
        let drawn = Drawn {
            image: output
                .text_color(Color::WHITE)
                .to_image(&puzzle.picture())
                .unwrap(),
            graph: Graph::of(&puzzle.picture()),
        };
        assert_eq!(drawn.areas(is_dark).1, 1, "{dpi} dpi");
    }
}

#[test]
fn the_thickest_tubes_touch_only_where_they_are_joined() {
    let rings = Maze::new(8).tiling(MazeTiling::Polar).rim(false);
    for maze in endless_mazes(8).into_iter().take(2).chain([rings]) {
        let maze = maze.style(MazeStyle::Pipes).gate_color(Color::TRANSPARENT);
        let picture = maze.puzzle("26x26".parse().unwrap()).unwrap().picture();
        let output = Output::new()
            .wall(Length::Pixels(1))
            .passage(Length::Pixels(40));
        let output = output.margin(Length::Pixels(30)).text_color(Color::WHITE);
        let drawn = Drawn {
            image: output.to_image(&picture).unwrap(),
            graph: Graph::of(&picture),
        };
        // A tree encloses nothing but the odd pixel, where two tubes fork sharply.
        let (areas, _) = drawn.areas(|pixel| !is_dark(pixel));
        let enclosed = areas.iter().flatten().filter(|&&area| area > 0).count();
        assert!(enclosed < 20, "{enclosed} {maze:?}");
    }
}

#[test]
fn strokes_too_thin_to_print_get_a_note() {
    let sandbox = Sandbox::new();
    let notes = |wall: &str| {
        let line = format!("maze --paper A6 --weave --style blocks --wall {wall} -o a.pdf");
        sandbox.ok(&line).stderr
    };
    assert!(notes("0.2mm").contains("0.100mm wide"));
    assert!(!notes("0.4mm").contains("may not print"));
}
