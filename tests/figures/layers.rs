//! Dots, lines, arrows and translucent marks lie where their cells are, and blend with them.

use gridreel::{Animation, Color, Frame, Input, Job, Origin, Output, Recorder};
use image::RgbaImage;

use crate::common::{Sandbox, decode_gif};
use crate::{BLUE, RED, middle_of};

fn recorded<'a>(input: Input, frames: impl IntoIterator<Item = Frame<'a>>) -> Animation {
    let mut recorder = Recorder::with_input(input);
    for frame in frames {
        recorder.add(frame).unwrap();
    }
    recorder.finish().unwrap()
}

trait LastImage {
    fn last_image(&self, frames: &Animation) -> gridreel::Result<RgbaImage>;
}

impl LastImage for Output {
    fn last_image(&self, frames: &Animation) -> gridreel::Result<RgbaImage> {
        self.to_image(&frames.frame(frames.frame_count() - 1)?)
    }
}

fn blank() -> Frame<'static> {
    Frame::from_rows([[false; 12]; 8])
}

#[test]
fn a_dot_is_at_the_middle_of_its_cell_in_every_view() {
    let sandbox = Sandbox::new();
    let frame = |x: usize| {
        format!(
            "{}{}@{}\n{}\n",
            ".#..........\n".repeat(2),
            ".".repeat(x),
            ".".repeat(11 - x),
            "............\n".repeat(5)
        )
    };
    sandbox.write("in.txt", frame(6) + &frame(7));
    sandbox.write("dots.csv", "step,x,y\n0,6,2\n1,7,2\n");
    let views = [
        "",
        "--region 6x5+4+1",
        "--size 500x170!",
        "--paper 85x60mm",
        "--to-region 4x4+5+0 --live --duration 0.3s --filter nearest",
        "--follow @ --region 5x5",
        "--cells round",
        "--grid",
    ];
    for view in views {
        for labels in [
            "",
            "--origin lower",
            "--origin lower --extent -1,5,2,3",
            "--ylabel y",
        ] {
            let options = format!("--color @=blue --dots red=dots.csv {view} {labels}");
            sandbox.ok(&format!("frames in.txt {options} -o a.gif -o a.png"));
            let mut images = sandbox.gif("a.gif").frames;
            images.push(sandbox.png("a.png"));
            for image in images {
                let dot = middle_of(&image, RED).unwrap();
                let cell = middle_of(&image, BLUE).unwrap();
                let off = (dot[0] - cell[0]).hypot(dot[1] - cell[1]);
                assert!(off < 1.2, "{options}: {dot:?} and {cell:?}");
            }
        }
    }
}

#[test]
fn dots_lie_on_places_and_on_frames_that_were_moved() {
    let output = Output::new().scale(20);
    let cells = [(-3.0, 10.0), (-1.5, 10.5), (0.0, 12.0)];
    let on_places = Frame::from_places(cells)
        .mark(BLUE, [cells[1]])
        .dots(RED, [cells[1]]);
    let small = Frame::from_rows([[false; 4]; 2])
        .mark(BLUE, [(3, 1)])
        .dots(RED, [(3, 1)]);
    let centered = Input::new().align(gridreel::Align::Center);
    for frames in [
        recorded(Input::new(), [on_places]),
        recorded(centered, [blank(), small]),
    ] {
        let image = output.last_image(&frames).unwrap();
        assert_eq!(middle_of(&image, RED), middle_of(&image, BLUE));
    }
}

#[test]
fn origin_lower_turns_the_cells_over_at_any_size() {
    let mut random = fastrand::Rng::with_seed(5);
    for shades in [3, 1000] {
        let numbers: Vec<u32> = (0..60 * 30).map(|_| random.u32(..shades)).collect();
        let frames = recorded(Input::new(), [Frame::from_slice(60, &numbers)]);
        for output in [Output::new().scale(3), Output::new().size(20, 10)] {
            let upper = output.last_image(&frames).unwrap();
            let lower = output.origin(Origin::Lower).last_image(&frames).unwrap();
            assert_eq!(lower, image::imageops::flip_vertical(&upper));
        }
    }
}

#[test]
fn an_arrow_points_toward_greater_y_wherever_that_is() {
    let frames = recorded(
        Input::new(),
        [Frame::from_rows([[false]]).arrows(1, [(0, 1)])],
    );
    for (origin, sign) in [(Origin::Upper, 1.0), (Origin::Lower, -1.0)] {
        let output = Output::new().scale(600).origin(origin);
        let [x, y] = middle_of(&output.last_image(&frames).unwrap(), Color::BLACK).unwrap();
        // Its head is the heavier end.
        assert!(
            (x - 300.0).abs() < 0.5 && sign * (y - 300.0) > 1.0,
            "{x}, {y}"
        );
    }
}

#[test]
fn arrows_are_thinned_so_that_none_touch() {
    let field = Frame::from_rows(vec![[false; 200]; 100]).arrows(200, vec![(1, 0); 200 * 100]);
    let image = Output::new()
        .scale(3)
        .last_image(&recorded(Input::new(), [field]))
        .unwrap();
    let is_inked = |x: u32| (0..300).any(|y| image[(x, y)].0[0] < 128);
    let arrows = (1..600)
        .filter(|&x| is_inked(x) && !is_inked(x - 1))
        .count();
    assert!((20..40).contains(&arrows), "{arrows}");
}

#[test]
fn translucent_marks_and_lines_blend_once_with_what_is_under_them() {
    let tint = Color::rgba(255, 0, 0, 102);
    let frame = Frame::from_rows([[true, false, false, false, false]; 3])
        .mask(tint, 5, &[1u8, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
        .mark(BLUE, [(2, 0)])
        .line(tint, [(0, 2), (4, 2), (2, 2)]);
    let image = Output::new()
        .scale(100)
        .last_image(&recorded(Input::new(), [frame]))
        .unwrap();
    let row = |y: u32| [50, 150, 250, 350].map(|x| image[(x, y)].0);
    let [on_black, on_white] = [[102, 0, 0, 255], [255, 153, 153, 255]];
    assert_eq!(row(50), [on_black, on_white, BLUE.to_rgba(), [255; 4]]);
    assert_eq!(row(250), [on_black, on_white, on_white, on_white]);
}

#[test]
fn a_mask_marks_the_same_cells_as_its_places() {
    let mut random = fastrand::Rng::with_seed(2);
    for shades in [2, 256, 5000] {
        let numbers: Vec<u32> = (0..37 * 29).map(|it| it % shades).collect();
        let mask: Vec<bool> = numbers.iter().map(|_| random.bool()).collect();
        let marked = (0..mask.len())
            .filter(|&it| mask[it])
            .map(|it| (it % 37, it / 37));
        let frame = || Frame::from_slice(37, &numbers);
        let [by_mask, by_places] =
            [frame().mask(RED, 37, &mask), frame().mark(RED, marked)].map(|frame| {
                Output::new()
                    .scale(1)
                    .last_image(&recorded(Input::new(), [frame]))
                    .unwrap()
            });
        assert_eq!(by_mask, by_places);
        assert!(by_mask.pixels().map(|it| it.0 == RED.to_rgba()).eq(mask));
    }
}

#[test]
fn nan_places_are_left_out_and_break_a_line() {
    let nan = (f64::NAN, 3.0);
    let with_gaps = blank().dots(RED, [nan, (2.0, 2.0)]).line(
        BLUE,
        [(0.0, 5.0), (3.0, 5.0), nan, (8.0, 5.0), (1e300, 5.0)],
    );
    let without = blank()
        .dots(RED, [(2, 2)])
        .line(BLUE, [(0, 5), (3, 5)])
        .line(BLUE, [(8, 5), (20, 5)]);
    let [one, other] = [with_gaps, without].map(|it| {
        Output::new()
            .last_image(&recorded(Input::new(), [it]))
            .unwrap()
    });
    assert!(one == other);
}

#[test]
fn a_trail_fades_over_its_frames() {
    let walk = (0..10).map(|x| blank().dots(RED, [(x, 4)]));
    let frames = recorded(Input::new().trails(4), walk);
    let image = Output::new().scale(40).last_image(&frames).unwrap();
    let green: Vec<u8> = (5..10).map(|edge| image[(40 * edge, 180)].0[1]).collect();
    assert_eq!(green[0], 255);
    assert!(green.windows(2).all(|pair| pair[0] > pair[1]), "{green:?}");
}

#[test]
fn cells_that_no_layer_touches_never_flicker_in_a_gif() {
    let mut random = fastrand::Rng::with_seed(9);
    let numbers: Vec<f64> = (0..40 * 40).map(|_| random.f64()).collect();
    let colors: Vec<u8> = (0..40 * 40 * 3).map(|_| random.u8(..)).collect();
    for is_photo in [false, true] {
        let frame = |step: u8| {
            let cells = match is_photo {
                true => Frame::from_bytes("|u1", &[40, 40, 3], &colors),
                false => Frame::from_slice(40, &numbers),
            };
            let places = (0..30).map(|_| (39.0 * random.f64(), 15.0 * random.f64()));
            cells.dots(Color::rgba(20 * step, 255, 0, 200), places)
        };
        let frames = recorded(Input::new().trails(3), (0..12).map(frame));
        let mut gif = Vec::new();
        Output::new()
            .scale(6)
            .write(&frames, gridreel::Format::Gif, &mut gif)
            .unwrap();
        let images = decode_gif(&gif).frames;
        let lower_half = |index: usize| &images[index].as_raw()[240 * 120 * 4..];
        assert!((1..12).all(|index| lower_half(index) == lower_half(0)));
        assert!(images[0] != images[1]);
    }
}

#[test]
fn threads_change_no_byte_of_a_figure() {
    let frame = |step: u32| {
        blank()
            .dots(RED, [(f64::from(step) / 3.0, 2.2)])
            .arrows(12, [(1, 2); 96])
            .plot("n", step)
    };
    let frames = recorded(Input::new().trails(5), (0..9).map(frame));
    let [one, many] = [1, 5].map(|threads| {
        let mut gif = Vec::new();
        let output = Output::new().job(Job::new().threads(threads));
        output
            .write(&frames, gridreel::Format::Gif, &mut gif)
            .unwrap();
        gif
    });
    assert!(one == many);
}

#[test]
fn a_layer_of_the_wrong_shape_is_refused_by_its_frame_and_leaves_no_trace() {
    let mut recorder = Recorder::new();
    recorder.add(blank().panel("a")).unwrap();
    for wrong in [
        blank().arrows(8, [(1, 0); 96]),
        blank().mask(RED, 12, &[true; 12]),
    ] {
        let error = recorder.add(wrong.panel("a")).unwrap_err().to_string();
        assert!(
            error.starts_with("frame 1 of `a`: ") && error.contains("8 rows of 12"),
            "{error}"
        );
    }
    assert!(
        recorder
            .add(blank())
            .unwrap_err()
            .to_string()
            .contains("no panel")
    );
    assert_eq!(recorder.finish().unwrap().frame_count(), 1);
}

#[test]
fn a_lone_arrow_among_still_cells_is_not_thinned_away() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("{}\n", ".".repeat(60)).repeat(60));
    let row = |cell| format!("{},{},{},0\n", cell % 60, cell / 60, u8::from(cell == 1830));
    sandbox.write("arrows.csv", (0..3600).map(row).collect::<String>());
    sandbox.ok("frames in.txt --arrows arrows.csv --scale 4 --text-color red -o out.png");
    let is_reddish = |pixel: &image::Rgba<u8>| pixel[0] > 200 && pixel[1] < 100;
    assert!(sandbox.png("out.png").pixels().any(is_reddish));
}
