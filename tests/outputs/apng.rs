use std::io::Cursor;
use std::time::Duration;

use gridreel::{ErrorKind, Format, Fractal, Output};
use image::AnimationDecoder;
use image::codecs::png::PngDecoder;

use crate::common::{Gif, Sandbox};

pub fn decode(bytes: &[u8]) -> Gif {
    let shown = PngDecoder::new(Cursor::new(bytes))
        .unwrap()
        .apng()
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    let control = png::Decoder::new(Cursor::new(bytes))
        .read_info()
        .unwrap()
        .info()
        .animation_control
        .unwrap();
    assert_eq!(control.num_frames as usize, shown.len());
    Gif {
        delays: shown
            .iter()
            .map(|frame| (Duration::from(frame.delay()).as_secs_f64() * 100.0).round() as u16)
            .collect(),
        frames: shown.into_iter().map(image::Frame::into_buffer).collect(),
        plays: control.num_plays,
    }
}

#[test]
fn an_apng_plays_as_the_gif_does() {
    let sandbox = Sandbox::new();
    for command in [
        "fractal -n 6 --size 61",
        "fractal -n 0 --scale 1",
        "fractal -n 7 --size 50 --fps 30 --bounce --loop 3 --hold 1s",
        "fractal -n 5 --size 41 --fg teal --bg transparent --loop 1",
        "fractal -n 9 --size 37 --filter area --duration 0.5s",
        "fractal -n 4 --size 120 --title Zoë --caption",
        "life glider -n 12 --scale 3",
        "maze --region 7x5 --solve",
    ] {
        sandbox.ok(&format!("{command} -o a.apng -o a.gif"));
        let (apng, gif) = (decode(&sandbox.read("a.apng")), sandbox.gif("a.gif"));
        assert_eq!(
            (&apng.delays, apng.plays),
            (&gif.delays, gif.plays),
            "{command}"
        );
        assert!(apng.frames == gif.frames, "{command}");
    }
}

/// Such frames are drawn only where the reel says that they differ.
#[test]
fn frames_that_change_in_a_small_part_equal_the_stills() {
    let sandbox = Sandbox::new();
    for look in [
        "--scale 3",
        "--size 97",
        "--size 53 --filter area",
        "--scale 2 --trails --bounce",
        "--scale 6 --grid --cells round",
        "--scale 3 --caption --title T",
        "--scale 1 --bg transparent --every 3",
        "--scale 2 --region 30x30+9+9",
    ] {
        sandbox.ok(&format!(
            "life glider -n 120 {look} -o a.apng -o a.gif -o %d.png"
        ));
        let (apng, gif) = (
            decode(&sandbox.read("a.apng")).frames,
            sandbox.gif("a.gif").frames,
        );
        let every = if look.contains("--every") { 3 } else { 1 };
        for (index, step) in (0..=120).step_by(every).enumerate() {
            let still = sandbox.png(&format!("{step}.png"));
            let same = |frame: &image::RgbaImage| {
                frame
                    .pixels()
                    .zip(still.pixels())
                    .all(|(one, other)| one == other || one[3] | other[3] == 0)
            };
            assert!(
                same(&apng[index]) && same(&gif[index]),
                "{look}, step {step}"
            );
        }
    }
}

#[test]
fn it_keeps_what_a_gif_cannot() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("maze --region 9x9 --solve --size 47 --filter area --bg #ff000080 -o a.apng -o %d.png");
    let frames = decode(&sandbox.read("a.apng")).frames;
    assert!(frames.len() > 5);
    for (step, frame) in frames.iter().enumerate() {
        assert!(*frame == sandbox.png(&format!("{step}.png")), "step {step}");
    }
}

#[test]
fn a_delay_past_sixteen_bits_is_shared_among_copies() {
    let sandbox = Sandbox::new();
    sandbox.ok("fractal -n 1 --size 12 --hold 2000s -o a.apng");
    let apng = decode(&sandbox.read("a.apng"));
    assert_eq!(apng.delays, [10, 50_000, 50_000, 50_000, 50_000]);
    assert_eq!(apng.frames[1], apng.frames[4]);
}

#[test]
fn a_writer_that_fills_up_gives_an_error() {
    let (animation, mut whole) = (
        Fractal::builtin("carpet").unwrap().animation(2).unwrap(),
        Vec::new(),
    );
    Output::new()
        .write(&animation, Format::Apng, &mut whole)
        .unwrap();
    let error = Output::new()
        .write(&animation, Format::Apng, &mut whole.clone()[1..])
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
}
