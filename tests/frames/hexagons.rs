//! Cells as hexagons, against the rule that a pixel belongs to the hexagon whose middle is nearest.

use std::fmt::Write;

use gridreel::{Color, Filter, GridTiling, Input, Life, Output, Recorder};
use image::RgbaImage;

use crate::common::{BLACK, Sandbox, WHITE, decode_png};

const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const COLORS: &str = "--color #=black --color r=red --color b=blue";
const SNOWFLAKE: &str = "life o! --rule B1/S123456H";

/// Rows of characters, and how many half cells to the right each lies.
struct Board {
    rows: Vec<Vec<char>>,
    shifts: Vec<i32>,
}

impl Board {
    fn random(width: usize, height: i32, shift: impl Fn(i32) -> i32) -> Self {
        let mut random = fastrand::Rng::with_seed(width as u64);
        let mut cell = || ['.', '#', 'r', 'b'][random.usize(..4)];
        let mut row = |_| (0..width).map(|_| cell()).collect();
        Self {
            rows: (0..height).map(&mut row).collect(),
            shifts: (0..height).map(shift).collect(),
        }
    }

    fn packed(&self) -> String {
        let line = |row: &Vec<char>| String::from_iter(row) + "\n";
        self.rows.iter().map(line).collect()
    }

    /// As a program prints hexagons.
    fn staggered(&self) -> String {
        let mut text = String::new();
        for (row, &shift) in self.rows.iter().zip(&self.shifts) {
            let cells: Vec<String> = row.iter().map(char::to_string).collect();
            writeln!(text, "{}{}", " ".repeat(shift as usize), cells.join(" ")).unwrap();
        }
        text
    }

    fn color_at(&self, x: i32, y: i32) -> [u8; 4] {
        let row = self.rows.get(y as usize);
        match row.and_then(|row| row.get(x as usize)) {
            Some('#') => BLACK,
            Some('r') => RED,
            Some('b') => BLUE,
            _ => WHITE,
        }
    }

    /// The colour of the hexagon nearest to a place, and how far inside it that is, in its widths.
    fn nearest(&self, [across, down]: [f64; 2]) -> ([u8; 4], f64) {
        let mut found = Vec::new();
        let row = (down / ROW_HEIGHT) as i32;
        for y in row - 2..=row + 2 {
            let own = y.clamp(0, self.rows.len() as i32 - 1);
            let shift = f64::from(self.shifts[own as usize] + y - own) / 2.0;
            let column = (across - shift) as i32;
            for x in column - 2..=column + 2 {
                let middle = [
                    f64::from(x) + 0.5 + shift,
                    (f64::from(y) + 2.0 / 3.0) * ROW_HEIGHT,
                ];
                let squared = (middle[0] - across).powi(2) + (middle[1] - down).powi(2);
                found.push((squared, self.color_at(x, y)));
            }
        }
        found.sort_by(|one, other| one.0.total_cmp(&other.0));
        (found[0].1, (found[1].0 - found[0].0) / 2.0)
    }

    /// Every pixel that lies `margin` pixels inside a hexagon must have its colour.
    #[track_caller]
    fn assert_drawn(&self, picture: &RgbaImage, margin: f64) {
        let end = |(row, shift): (&Vec<char>, &i32)| 2 * row.len() as i32 + shift;
        let width = f64::from(self.rows.iter().zip(&self.shifts).map(end).max().unwrap()) / 2.0;
        let height = (self.rows.len() as f64 + 1.0 / 3.0) * ROW_HEIGHT;
        let scale = [
            f64::from(picture.width()) / width,
            f64::from(picture.height()) / height,
        ];
        assert!(
            (scale[0] - scale[1]).abs() * height.min(width) <= 1.0,
            "{scale:?}"
        );
        let mut compared = 0;
        for (x, y, pixel) in picture.enumerate_pixels() {
            let place = [
                (f64::from(x) + 0.5) / scale[0],
                (f64::from(y) + 0.5) / scale[1],
            ];
            let (color, inside) = self.nearest(place);
            if inside * scale[0] > margin {
                assert_eq!(pixel.0, color, "at {x}, {y}");
                compared += 1;
            }
        }
        assert!(2 * compared > picture.width() * picture.height());
    }
}

fn drawn(text: &str, options: &str) -> RgbaImage {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", text);
    sandbox.ok(&format!("frames in.txt {options} -o a.png"));
    sandbox.png("a.png")
}

#[test]
fn each_pixel_has_the_colour_of_the_nearest_hexagon() {
    let offset = Board::random(9, 7, |y| y % 2);
    let sheared = Board::random(8, 6, |y| y);
    for (board, tiling) in [(offset, "hex"), (sheared, "hex-axial")] {
        for size in ["--scale 20", "--size 333"] {
            let options = format!("--tiling {tiling} {COLORS} {size}");
            let sharp = drawn(&board.packed(), &format!("{options} --filter nearest"));
            board.assert_drawn(&sharp, 0.3);
            let smooth = drawn(&board.packed(), &options);
            board.assert_drawn(&smooth, 0.9);
            assert_ne!(smooth, sharp);
        }
    }
}

#[test]
fn staggered_rows_lie_as_they_were_printed() {
    let mut flower = Board::random(7, 7, |y| (y - 3).abs());
    for (row, &shift) in flower.rows.iter_mut().zip(&flower.shifts) {
        row.truncate(7 - shift as usize);
    }
    for board in [
        Board::random(6, 5, |y| y % 2),
        Board::random(6, 6, |y| 1 - y % 2),
        Board::random(7, 5, |y| y),
        Board::random(5, 5, |y| 4 - y),
        flower,
    ] {
        let text = format!("Step 1\n{0}\nStep 2\n{0}", board.staggered());
        board.assert_drawn(&drawn(&text, &format!("{COLORS} --scale 20")), 0.9);
        assert_eq!(drawn(&text, ""), drawn(&text, "--tiling hex"));
        let squares = drawn(&text, "--tiling square --scale 1");
        assert_eq!(squares.height() as usize, board.rows.len());
    }
}

#[test]
fn staggered_numbers_and_wide_cells_are_hexagons_too() {
    for (staggered, straight) in [
        (
            "0.1 0.2 0.3\n  0.4 0.5 0.6\n0.7 0.8 0.9\n",
            "0.1 0.2 0.3\n0.4 0.5 0.6\n0.7 0.8 0.9\n",
        ),
        (
            " 12   5 130\n    7  80   9\n100  11  12\n",
            "12 5 130\n7 80 9\n100 11 12\n",
        ),
        (
            "12 5 130\n 7 80 9\n100 11 12\n",
            "12 5 130\n7 80 9\n100 11 12\n",
        ),
        ("🌲🔥🌲\n 🔥🔥🌲\n🌲🌲🔥\n", "🌲🔥🌲\n🔥🔥🌲\n🌲🌲🔥\n"),
    ] {
        assert_eq!(
            drawn(staggered, ""),
            drawn(straight, "--tiling hex"),
            "{staggered}"
        );
    }
    let numbered = drawn("  a b c\n1 . # .\n 2 # # .\n  3 . . #\n", "");
    assert_eq!(numbered, drawn(".#.\n##.\n..#\n", "--tiling hex-axial"));
    let pairs = drawn("<>[]<>\n [][]<>\n<><>[]\n", "--split pairs --scale 10");
    assert_eq!(pairs.dimensions(), (35, 29));
    let all_lit = drawn("# # #\n # # #\n# # #\n", "--tiling hex --scale 10");
    assert_eq!(all_lit.dimensions(), (35, 29));
    let packed = drawn("#..#\n .##.\n##..\n", "--tiling hex");
    assert_eq!(packed, drawn("#..#\n.##.\n##..\n", "--tiling hex"));
}

#[test]
fn squares_with_uneven_indents_stay_squares() {
    for text in [
        " 9 10 11\n10 11 12\n 9 12 10\n11 10 12\n",
        " 9 100 11\n10 110 12\n 9 120 10\n11 100 12\n",
        " 0.5 -0.2  0.1\n-0.5  0.2 -0.1\n 0.5 -0.2  0.1\n-0.5  0.2 -0.1\n",
        "# # # #\n # # # \n# # # #\n # # # \n",
        "##.#\n #.#\n##.#\n #.#\n",
        "    . # .\n  . # . # .\n. # . # . # .\n  . # . # .\n",
        ". # . #\n . # . #\n . # # .\n . . # .\n",
        ". # . #\n . # # .\n",
        "8 . # .\n9 # . .\n10 . . #\n11 # . .\n",
    ] {
        assert_eq!(drawn(text, ""), drawn(text, "--tiling square"), "{text}");
    }
}

#[test]
fn a_region_and_an_upward_picture_keep_each_rows_shift() {
    let board = Board::random(9, 8, |y| y % 2);
    let options = format!("--tiling hex {COLORS} --scale 20");
    let part = Board {
        rows: board.rows[3..7]
            .iter()
            .map(|row| row[2..7].to_vec())
            .collect(),
        shifts: board.shifts[3..7].to_vec(),
    };
    let cropped = drawn(&board.packed(), &format!("{options} --region 5x4+2+3"));
    part.assert_drawn(&cropped, 0.9);
    let upward = drawn(&board.packed(), &format!("{options} --origin lower"));
    board.assert_drawn(&image::imageops::flip_vertical(&upward), 0.9);
}

/// The share of the picture's pixels that differ plainly from those a sixth of a turn further on.
fn asymmetry(picture: &RgbaImage) -> f64 {
    let middle = [picture.width(), picture.height()].map(|side| f64::from(side) / 2.0);
    let mut differing = 0;
    for (x, y, pixel) in picture.enumerate_pixels() {
        let across = f64::from(x) + 0.5 - middle[0];
        let down = f64::from(y) + 0.5 - middle[1];
        let turned_x = middle[0] + across / 2.0 - down * ROW_HEIGHT;
        let turned_y = middle[1] + across * ROW_HEIGHT + down / 2.0;
        let other = picture
            .get_pixel_checked(turned_x as u32, turned_y as u32)
            .filter(|_| turned_x.min(turned_y) >= 0.0);
        let red = other.map_or(255, |other| other.0[0]);
        differing += u32::from(red.abs_diff(pixel.0[0]) > 200);
    }
    f64::from(differing) / f64::from(picture.width() * picture.height())
}

#[test]
fn lifes_snowflake_has_six_arms_near_and_far() {
    let sandbox = Sandbox::new();
    for (options, width) in [
        ("-n 20 --scale 16", 41 * 16),
        ("-n 20 --scale 16 --tiling hex", 41 * 16),
        ("-n 700 --size 400 --filter area", 400),
    ] {
        sandbox.ok(&format!("{SNOWFLAKE} {options} -o a.png"));
        let picture = sandbox.png("a.png");
        assert_eq!(picture.width(), width, "the empty corners are left out");
        assert!(
            asymmetry(&picture) < 0.002,
            "{options}: {}",
            asymmetry(&picture)
        );
    }
    sandbox.ok(&format!(
        "{SNOWFLAKE} -n 20 --scale 16 --tiling square -o a.png"
    ));
    let squares = sandbox.png("a.png");
    assert_eq!(squares.dimensions(), (41 * 16, 41 * 16));
    assert!(asymmetry(&squares) > 0.1);
}

#[test]
fn an_axial_field_has_six_arms_and_loses_its_empty_corners() {
    let mut table = String::new();
    for r in -60..=60i32 {
        let cell = |q: i32| match q.abs().max(r.abs()).max((q + r).abs()) {
            61.. => "nan".into(),
            _ if q.abs().min(r.abs()).min((q + r).abs()) < 6 => "0".into(),
            _ => format!("{}", 1.0 + f64::from(q * q + q * r + r * r) / 1e5),
        };
        writeln!(
            table,
            "{}",
            (-60..=60).map(cell).collect::<Vec<String>>().join(",")
        )
        .unwrap();
    }
    for (size, width) in [("--scale 4", 484), ("--size 90", 90)] {
        let picture = drawn(
            &table,
            &format!("--tiling hex-axial --palette black,white {size}"),
        );
        assert_eq!(picture.width(), width);
        assert!(
            asymmetry(&picture) < 0.01,
            "{size}: {}",
            asymmetry(&picture)
        );
    }
    assert!(asymmetry(&drawn(&table, "--tiling hex --palette black,white")) > 0.1);
}

#[test]
fn a_far_pattern_looks_as_a_near_one() {
    let sandbox = Sandbox::new();
    let far = 10i128.pow(24) + 1;
    sandbox.write(
        "far.rle",
        format!("#CXRLE Pos={far},-{far}\nx = 1, y = 1\no!\n"),
    );
    sandbox.ok(&format!("{SNOWFLAKE} -n 9 --grid -o near.png"));
    sandbox.ok("life far.rle --rule B1/S123456H -n 9 --grid -o far.png");
    assert_eq!(sandbox.png("near.png"), sandbox.png("far.png"));
}

#[test]
fn neither_threads_nor_cuts_change_a_pixel() {
    let sandbox = Sandbox::new();
    for options in ["-n 20 --grid --size 900", "-n 600 --size 900"] {
        let command = format!("{SNOWFLAKE} {options} --canvas 900x900 --effort fast");
        sandbox.ok(&format!("{command} --threads 1 -o whole.png"));
        sandbox.ok(&format!(
            "{command} --threads 3 --panels 3x2 -o part-%d.png"
        ));
        let whole = sandbox.png("whole.png");
        let names = sandbox.files();
        let parts = names.iter().filter(|name| name.starts_with("part"));
        let mut joined = RgbaImage::new(whole.width(), whole.height());
        let [mut x, mut y] = [0, 0];
        for part in parts.map(|name| sandbox.png(name)) {
            image::imageops::replace(&mut joined, &part, x.into(), y.into());
            x = (x + part.width()) % whole.width();
            y += if x == 0 { part.height() } else { 0 };
        }
        assert!(joined == whole, "{options}");
    }
}

#[test]
fn an_animation_and_a_flight_end_on_hexagons() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SNOWFLAKE} -n 12 --scale 12 -o a.gif -o a.png"));
    assert!(sandbox.gif("a.gif").frames.last() == Some(&sandbox.png("a.png")));

    // A lone hexagon is wider than its neighbours' gaps, and so much taller than it is wide.
    sandbox.ok(&format!(
        "{SNOWFLAKE} -n 0 --region 900x300 --to-region 3x3 --duration 0.2s -o b.gif"
    ));
    let last = sandbox.gif("b.gif").frames.pop().unwrap();
    let is_lit = |x, y| last.get_pixel(x, y).0[0] < 128;
    let wide = (0..last.width()).filter(|&x| is_lit(x, last.height() / 2));
    let tall = (0..last.height()).filter(|&y| is_lit(last.width() / 2, y));
    let aspect = wide.count() as f64 / tall.count() as f64;
    assert!((aspect - ROW_HEIGHT).abs() < 0.04, "{aspect}");
}

#[test]
fn dots_and_marks_land_on_their_hexagons() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", ".....\n.....\n.....\n...#.\n");
    sandbox.write("dots.csv", "3,3\n");
    for options in ["hex", "hex-axial", "hex-axial --origin lower"] {
        let command = format!("frames in.txt --scale 40 --tiling {options}");
        sandbox.ok(&format!("{command} --dots red=dots.csv -o a.png"));
        let picture = sandbox.png("a.png");
        let middle_of = |color: [u8; 4]| {
            let pixels = picture.enumerate_pixels().filter(|it| it.2.0 == color);
            let (xs, ys): (Vec<u32>, Vec<u32>) = pixels.map(|(x, y, _)| (x, y)).unzip();
            [xs, ys].map(|all| f64::from(all.iter().sum::<u32>()) / all.len() as f64)
        };
        let [dot, cell] = [RED, BLACK].map(middle_of);
        assert!(
            (dot[0] - cell[0]).hypot(dot[1] - cell[1]) < 1.0,
            "{options}"
        );
    }

    let mut recorder = Recorder::with_input(Input::new().tiling(GridTiling::Hex));
    let frame = gridreel::Frame::from_rows([[false; 4]; 3]);
    let nearly_red = Color::rgba(255, 0, 0, 254);
    recorder
        .add(frame.mark(nearly_red, [(1, 1), (2, 1), (2, 2)]))
        .unwrap();
    let output = Output::new().scale(30).margin(gridreel::Length::Pixels(0));
    output
        .save(recorder.finish().unwrap(), sandbox.path("b.png"))
        .unwrap();
    let mut marked = sandbox.png("b.png");
    for channel in marked.iter_mut() {
        *channel = if *channel < 4 { 0 } else { *channel };
    }
    let board = Board {
        rows: ["....", ".rr.", "..r."]
            .map(|row| row.chars().collect())
            .into(),
        shifts: vec![0, 1, 0],
    };
    board.assert_drawn(&marked, 0.9);
}

#[test]
fn rust_draws_what_the_program_does() {
    let sandbox = Sandbox::new();
    let life = Life::builtin("glider").unwrap().tiling(GridTiling::Hex);
    let output = Output::new().scale(9).filter(Filter::Nearest);
    output
        .save(life.picture(2).unwrap(), sandbox.path("a.png"))
        .unwrap();
    let written =
        sandbox.ok("life glider -n 2 --tiling hex --scale 9 --filter nearest --format png -o -");
    assert_eq!(decode_png(&written.stdout), sandbox.png("a.png"));
    assert_eq!(sandbox.png("a.png").height(), 26);
}

#[test]
fn what_needs_squares_is_refused_or_brings_them_back() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", ". # .\n # # .\n. . #\n");
    for option in [
        "--glyphs",
        "--cells dots",
        "--read-as screen",
        "--view voxels",
    ] {
        let name = option.split(' ').next().unwrap();
        let line = format!("frames in.txt --tiling hex {option} -o a.png");
        sandbox.fails(&line, 2, &[name, "--tiling"]);
    }
    sandbox.fails(
        "life cubes --view voxels --tiling hex -o a.png",
        2,
        &["--tiling"],
    );
    sandbox.fails(
        "life glider --tiling hex-axial --xlabel x -o a.png",
        2,
        &["--xlabel"],
    );

    for command in ["frames in.txt", &format!("{SNOWFLAKE} -n 3")] {
        let said = sandbox
            .ok(&format!("{command} --cells round -o a.png"))
            .stderr;
        assert!(said.contains("--cells is for square cells"), "{said}");
        sandbox.ok(&format!("{command} --cells round --tiling square -o b.png"));
        assert_eq!(sandbox.png("a.png"), sandbox.png("b.png"));
    }
}

#[test]
fn text_and_counts_are_those_of_squares() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "0 1 2\n 3 0 0\n0 2 0\n");
    assert_eq!(sandbox.ok("frames in.txt -o -").text(), "012\n300\n020\n");
    assert_eq!(sandbox.ok("frames in.txt --count").text(), "4\n");
    sandbox.fails("frames in.txt --tiling hex -o a.txt", 2, &["--tiling"]);
}

#[test]
fn a_terminal_shows_the_snowflake_upright() {
    let shown = Sandbox::new().ok(&format!("{SNOWFLAKE} -n 6 --scale 2 --show"));
    assert!(!shown.stderr.contains("square"), "{}", shown.stderr);
    for line in shown.text().lines() {
        assert_eq!(line.chars().rev().collect::<String>(), line);
    }
}

#[test]
fn frames_of_offset_rows_never_slide_to_an_odd_row() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "#.\n.#\n\n....\n.#..\n..#.\n....\n");
    sandbox.ok("frames in.txt --tiling hex -o a.gif");
    let line = "frames in.txt --tiling hex --align center -o b.gif";
    sandbox.fails(line, 1, &["--align top-left"]);
}
