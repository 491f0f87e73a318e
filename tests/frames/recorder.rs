use std::time::Duration;

use gridreel::{
    Animation, Color, ErrorKind, Format, Frame, Input, Output, Picture, Recorder, Region,
};
use image::{Rgba, RgbaImage};

use crate::GLIDER;
use crate::common::decode_png;
use crate::pictures::drawn;

fn frames_of(animation: &Animation) -> Vec<String> {
    (0..animation.frame_count())
        .map(|index| animation.frame(index).unwrap().to_text().unwrap())
        .collect()
}

fn rows(text: &str) -> Vec<Vec<bool>> {
    text.lines()
        .map(|row| row.chars().map(|cell| cell == '#').collect())
        .collect()
}

#[test]
fn rows_pictures_and_images_mix() {
    let mut recorder = Recorder::new();
    recorder.record(rows(GLIDER[0])).unwrap();
    recorder
        .record_picture(&Picture::from_text(GLIDER[1]).unwrap())
        .unwrap();
    recorder.record_image(drawn(GLIDER[2])).unwrap();
    assert_eq!(frames_of(&recorder.finish().unwrap()), GLIDER);
}

#[test]
fn each_text_is_one_frame_and_the_alphabet_spans_them_all() {
    let mut recorder = Recorder::new();
    for text in ["Step 0\n---\n---\n---", "Step 1\n-O-\n\n-@#"] {
        recorder.record_text(text).unwrap();
    }
    assert_eq!(
        frames_of(&recorder.finish().unwrap()),
        ["---\n---\n---\n", "-O-\n---\n-@#\n"]
    );
}

#[test]
fn a_recorded_picture_keeps_its_symbols_and_lit_cells_stay_lit() {
    for text in ["#O@\n.O.\n", "###\n###\n", "...\n"] {
        let mut recorder = Recorder::new();
        recorder
            .record_picture(&Picture::from_text(text).unwrap())
            .unwrap();
        assert_eq!(frames_of(&recorder.finish().unwrap()), [text]);
    }
}

#[test]
fn frames_come_back_from_the_disk() {
    let frame = |step: i128| {
        Picture::from_fn(Region::new(0, 0, 701, 700).unwrap(), move |x, y| {
            (x * y) as i32 % 97 < step as i32
        })
    };
    let mut recorder = Recorder::new();
    (0..80).for_each(|step| recorder.record_picture(&frame(step)).unwrap());
    let animation = recorder.finish().unwrap();
    for step in [0, 41, 79] {
        assert!(
            animation.frame(step).unwrap().to_text().unwrap()
                == frame(step as i128).to_text().unwrap()
        );
    }
}

#[test]
fn an_image_in_full_colour_stays_exact() {
    let image = RgbaImage::from_fn(40, 30, |x, y| Rgba([x as u8, y as u8, 9, 100 + x as u8]));
    let mut recorder = Recorder::new();
    recorder
        .record_picture(&Picture::from_image(image.clone()).unwrap())
        .unwrap();
    let mut png = Vec::new();
    Output::new()
        .scale(1)
        .write(recorder.finish().unwrap(), Format::Png, &mut png)
        .unwrap();
    assert!(decode_png(&png) == image);
}

#[test]
fn misuse_is_an_error() {
    assert_eq!(
        Recorder::new().finish().unwrap_err().kind(),
        ErrorKind::Input
    );
    assert_eq!(
        Picture::from_image(RgbaImage::new(0, 3))
            .unwrap_err()
            .kind(),
        ErrorKind::Input
    );
    assert_eq!(
        Picture::from_text("just some words").unwrap_err().kind(),
        ErrorKind::Input
    );
    let mut recorder = Recorder::new();
    recorder.record_text(GLIDER[0]).unwrap();
    assert_eq!(
        recorder.record(rows(GLIDER[1])).unwrap_err().kind(),
        ErrorKind::Parameter
    );
    recorder.record_text("a caption, and no grid").unwrap();
    assert!(
        recorder
            .finish()
            .unwrap_err()
            .to_string()
            .contains("2 texts")
    );
}

#[test]
fn a_text_that_fails_leaves_no_trace() {
    let mut recorder = Recorder::new();
    recorder.record_text("").unwrap_err();
    recorder.record(rows(GLIDER[0])).unwrap();
    assert_eq!(frames_of(&recorder.finish().unwrap()), GLIDER[..1]);
    let mut recorder = Recorder::new();
    for frame in GLIDER {
        recorder.record_text("##\n##\n[[0 1]\n").unwrap_err();
        recorder.record_text(frame).unwrap();
    }
    assert_eq!(frames_of(&recorder.finish().unwrap()), GLIDER);
}

#[test]
fn recorded_text_has_no_labels() {
    assert_eq!(
        Picture::from_text("1 . #\n2 # .\n3 . .")
            .unwrap()
            .to_text()
            .unwrap(),
        "1.#\n2#.\n3..\n"
    );
}

#[test]
fn what_a_text_lost_is_in_the_report() {
    let picture = gridreel::Picture::from_text(".#.\nAfter one step:\n##.\n").unwrap();
    let report = gridreel::Output::new()
        .write(&picture, gridreel::Format::Text, Vec::new())
        .unwrap();
    assert!(
        report.notes[0].contains("After one step"),
        "{:?}",
        report.notes
    );
}

fn added<'a>(input: Input, frames: impl IntoIterator<Item = Frame<'a>>) -> Animation {
    let mut recorder = Recorder::with_input(input);
    for frame in frames {
        recorder.add(frame).unwrap();
    }
    recorder.finish().unwrap()
}

fn pixels_of(animation: &Animation) -> RgbaImage {
    let mut png = Vec::new();
    let first = animation.frame(0).unwrap();
    Output::new()
        .scale(1)
        .write(first, Format::Png, &mut png)
        .unwrap();
    decode_png(&png)
}

fn magma() -> Input {
    Input::new()
        .palette("magma".parse().unwrap())
        .range(Some(0.0), Some(10.0))
}

#[test]
fn numbers_get_the_colours_of_the_same_table_in_a_file() {
    let table = magma().read("0.5 1 2.5\n4 8.5 10\n".as_bytes()).unwrap();
    let rows = [[0.5, 1.0, 2.5], [4.0, 8.5, 10.0]];
    let narrow = rows.map(|row| row.map(|number| number as f32));
    let bytes: Vec<u8> = rows
        .as_flattened()
        .iter()
        .flat_map(|it: &f64| it.to_be_bytes())
        .collect();
    for frame in [
        Frame::from_rows(rows),
        Frame::from_slice(3, narrow.as_flattened()),
        Frame::from_bytes(">f8", &[2, 3], &bytes),
    ] {
        assert_eq!(pixels_of(&added(magma(), [frame])), pixels_of(&table));
    }
}

#[test]
fn a_scale_may_be_set_after_the_frames() {
    let frame = || Frame::from_rows([[1, 2, 3, 9]]);
    let mut recorder = Recorder::new();
    recorder.add(frame()).unwrap();
    recorder.set_input(magma()).unwrap();
    recorder
        .set_input(Input::new().range(Some(2.0), Some(1.0)))
        .unwrap_err();
    assert_eq!(
        pixels_of(&recorder.finish().unwrap()),
        pixels_of(&added(magma(), [frame()]))
    );
}

#[cfg(feature = "ndarray")]
#[test]
fn an_ndarray_is_drawn_by_its_axes_in_any_layout() {
    let array = ndarray::array![[1, 2, 3], [7, 8, 9]];
    let pixels = |frame| pixels_of(&added(magma(), [frame]));
    let turned = array.t();
    assert_eq!(
        pixels(Frame::from_array(&array)),
        pixels(Frame::from_rows([[1, 2, 3], [7, 8, 9]]))
    );
    assert_eq!(
        pixels(Frame::from_array(&turned)),
        pixels(Frame::from_rows([[1, 7], [2, 8], [3, 9]]))
    );
}

#[test]
fn truths_text_and_places_give_the_same_cells() {
    for frame in [
        Frame::from_rows([[true, false, false], [false, true, true]]),
        Frame::from_lines(["#..", ".##"]),
        Frame::from_words([["#", ".", "."], [".", "#", "#"]]),
        Frame::from_places([(-1, 5), (0, 6), (1, 6)]),
    ] {
        assert_eq!(frames_of(&added(Input::new(), [frame])), ["#..\n.##\n"]);
    }
}

#[test]
fn a_later_mark_covers_an_earlier_one_and_strays_are_noted() {
    let frame = Frame::from_slice(3, &[1.5; 6])
        .mark(Color::rgb(255, 0, 0), [(2, 0), (0, 1), (7, 0)])
        .mark(Color::rgb(0, 0, 255), [[0_usize, 1]].iter());
    let animation = added(magma(), [frame]);
    let pixels = pixels_of(&animation);
    assert_eq!(pixels[(2, 0)], Rgba([255, 0, 0, 255]));
    assert_eq!(pixels[(0, 1)], Rgba([0, 0, 255, 255]));
    let report = Output::new()
        .write(animation, Format::Png, Vec::new())
        .unwrap();
    assert!(
        report.notes[0].contains("from (7, 0) in frame 0"),
        "{:?}",
        report.notes
    );
}

#[test]
fn a_frame_has_its_own_hold_and_caption() {
    use image::AnimationDecoder;

    let frames = [
        Frame::from_lines(["#.", ".."]).caption("first"),
        Frame::from_lines([".#", ".."]).hold(Duration::from_secs(3)),
        Frame::from_lines(["..", ".#"]),
    ];
    let animation = added(Input::new(), frames);
    let mut gif = Vec::new();
    Output::new()
        .write(&animation, Format::Gif, &mut gif)
        .unwrap();
    let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(gif)).unwrap();
    let second = decoder.into_frames().nth(1).unwrap().unwrap();
    assert_eq!(Duration::from(second.delay()), Duration::from_secs(3));

    let mut svg = Vec::new();
    let first = animation.frame(0).unwrap();
    Output::new()
        .caption(true)
        .write(first, Format::Svg, &mut svg)
        .unwrap();
    assert!(String::from_utf8(svg).unwrap().contains("first"));
}

#[test]
fn a_frames_own_caption_is_drawn_without_asking() {
    let frame = Frame::from_lines(["#.", ".."]).caption("first");
    let picture = added(Input::new(), [frame]).frame(0).unwrap();

    let mut svg = Vec::new();
    Output::new()
        .write(&picture, Format::Svg, &mut svg)
        .unwrap();
    assert!(String::from_utf8(svg).unwrap().contains("first"));

    let asked = Output::new().caption(true).to_image(&picture).unwrap();
    assert_eq!(Output::new().to_image(&picture).unwrap(), asked);
}

#[test]
fn a_refused_frame_leaves_no_trace() {
    let mut recorder = Recorder::new();
    recorder.add(Frame::from_rows([[0, 1]])).unwrap();
    let good = || Frame::from_rows([[1, 0]]);
    for (frame, fault) in [
        (Frame::from_rows([vec![1, 2], vec![3]]), "ragged"),
        (Frame::from_slice(2, &[1, 2, 3]), "rows of 2"),
        (Frame::from_slice(0, &[1]), "rows of 0"),
        (
            Frame::from_bytes("<f8", &[2, 2], &[0; 8]),
            "does not have 8 bytes",
        ),
        (Frame::from_bytes("<c16", &[1, 1], &[0; 16]), "complex"),
        (Frame::from_lines(["#."]), "of one kind"),
        (
            good().mark(Color::rgb(0, 0, 0), [(0.5, 0.0)]),
            "between cells",
        ),
        (good().hold(Duration::ZERO), "more than 0"),
    ] {
        let message = recorder.add(frame).unwrap_err().to_string();
        assert!(
            message.starts_with("frame 1: ") && message.contains(fault),
            "{message}"
        );
    }
    recorder.record([[true, false]]).unwrap_err();
    recorder.record_text("#.").unwrap_err();
    recorder.add(good()).unwrap();
    assert_eq!(recorder.frame_count(), 2);
    assert_eq!(frames_of(&recorder.finish().unwrap()), [".#\n", "#.\n"]);
}

#[test]
fn a_stack_is_told_from_a_colour_picture() {
    let recorder = Recorder::new();
    assert!(recorder.is_stack("|u1", [5, 6, 7], &[]).unwrap());
    assert!(!recorder.is_stack("|u1", [2, 5, 3], &[200; 30]).unwrap());
}
