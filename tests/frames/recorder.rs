use gridreel::{Animation, ErrorKind, Format, Output, Picture, Recorder, Region};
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
