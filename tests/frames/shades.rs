//! Fields of many numbers, whose pixels must be the same whichever quick way draws them.

use std::io::Cursor;
use std::sync::Arc;

use gridreel::{Animation, Color, Effort, Format, Frame, Input, Output, Palette, Recorder};
use image::{AnimationDecoder, Rgba, RgbaImage, codecs::png::PngDecoder, imageops};

use crate::common::{Sandbox, decode_png};
use crate::numbers::array;

const RED: Color = Color::rgb(255, 0, 0);

/// Numbers from 1 to 2, with both ends among them.
fn waves(width: usize, height: usize) -> Vec<f64> {
    let wave = |at: usize| {
        let (x, y) = ((at % width) as f64, (at / width) as f64);
        1.5 + 0.49 * (x / 23.0).sin() * (y / 31.0).cos()
    };
    let mut numbers: Vec<f64> = (0..width * height).map(wave).collect();
    numbers[..2].copy_from_slice(&[1.0, 2.0]);
    numbers
}

/// The picture by matplotlib's rule, for a scale from `low` to 2. A gap is white.
fn naive(width: usize, numbers: &[f64], low: f64) -> RgbaImage {
    let shade = |step: usize| Palette::default().at(step as f64 / 255.0);
    let shades: Vec<Color> = (0..256).map(shade).collect();
    RgbaImage::from_fn(width as u32, (numbers.len() / width) as u32, |x, y| {
        let number = numbers[y as usize * width + x as usize];
        let step = ((number - low) / (2.0 - low) * 256.0).min(255.0) as usize;
        Rgba(
            if number.is_nan() {
                Color::WHITE
            } else {
                shades[step]
            }
            .to_rgba(),
        )
    })
}

fn recorded<'a>(frames: impl IntoIterator<Item = Frame<'a>>) -> Animation {
    let mut recorder = Recorder::with_input(Input::new());
    for frame in frames {
        recorder.add(frame).unwrap();
    }
    recorder.finish().unwrap()
}

fn encoded(frames: &Animation, output: &Output, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    output.write(frames, format, &mut bytes).unwrap();
    bytes
}

fn is_indexed(png: &[u8]) -> bool {
    let reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    reader.info().color_type == png::ColorType::Indexed
}

#[test]
fn a_field_has_256_shades_and_is_indexed_at_any_size_and_effort() {
    for (width, height, scale) in [(40, 30, 3), (701, 500, 1)] {
        let numbers = waves(width, height);
        let frames = recorded([Frame::from_slice(width, &numbers)]);
        let cells = naive(width, &numbers, 1.0);
        let (across, down) = (scale * cells.width(), scale * cells.height());
        let expected = imageops::resize(&cells, across, down, imageops::Nearest);
        for effort in [Effort::Fast, Effort::Normal, Effort::Best] {
            let output = Output::new().scale(scale).effort(effort);
            let png = encoded(&frames, &output, Format::Png);
            assert!(
                decode_png(&png) == expected && is_indexed(&png),
                "{width} {effort:?}"
            );
            assert!(png == encoded(&frames, &output.threads(1), Format::Png));
        }
    }
}

#[test]
fn gaps_zeros_marks_and_margins_keep_their_colours() {
    let output = Output::new().scale(1);
    let drawn = |frame: Frame, output: &Output| {
        decode_png(&encoded(&recorded([frame]), output, Format::Png))
    };
    for (odd_one, low) in [(f64::NAN, 1.0), (0.0, 0.0)] {
        let mut numbers = waves(90, 70);
        numbers[500] = odd_one;
        assert!(
            drawn(Frame::from_slice(90, &numbers), &output) == naive(90, &numbers, low),
            "{odd_one}"
        );
    }

    let numbers = waves(90, 70);
    let mut marked = naive(90, &numbers, 1.0);
    marked.put_pixel(7, 9, Rgba(RED.to_rgba()));
    assert!(drawn(Frame::from_slice(90, &numbers).mark(RED, [(7, 9)]), &output) == marked);

    let mut framed = RgbaImage::from_pixel(100, 70, Rgba(Color::WHITE.to_rgba()));
    imageops::replace(&mut framed, &naive(90, &numbers, 1.0), 5, 0);
    assert!(
        drawn(
            Frame::from_slice(90, &numbers),
            &Output::new().canvas(100, 70)
        ) == framed
    );
}

#[test]
fn a_smaller_frame_of_an_apng_is_padded_with_the_background() {
    let (small, large) = (waves(60, 70), waves(90, 70));
    let mut recorder = Recorder::with_input(Input::new().align(gridreel::Align::TopLeft));
    recorder.add(Frame::from_slice(60, &small)).unwrap();
    recorder.add(Frame::from_slice(90, &large)).unwrap();
    let file = encoded(
        &recorder.finish().unwrap(),
        &Output::new().scale(1),
        Format::Apng,
    );
    let decoder = PngDecoder::new(Cursor::new(file)).unwrap().apng().unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    let mut padded = RgbaImage::from_pixel(90, 70, Rgba(Color::WHITE.to_rgba()));
    imageops::replace(&mut padded, &naive(60, &small, 1.0), 0, 0);
    assert!(*frames[0].buffer() == padded && *frames[1].buffer() == naive(90, &large, 1.0));
}

#[test]
fn a_file_that_is_read_in_place_may_be_drawn_upside_down_or_in_part() {
    let sandbox = Sandbox::new();
    let numbers = waves(600, 450);
    let whole = naive(600, &numbers, 1.0);
    sandbox.write("a.npy", array("450, 600", numbers));
    sandbox.ok("frames a.npy --scale 1 --origin lower -o up.png");
    assert!(sandbox.png("up.png") == imageops::flip_vertical(&whole));
    sandbox.ok("frames a.npy --scale 1 --region 50x40+500+400 -o part.png");
    assert!(sandbox.png("part.png") == imageops::crop_imm(&whole, 500, 400, 50, 40).to_image());
}

#[test]
fn shared_bytes_draw_what_copied_ones_do() {
    let floats = waves(90, 70);
    let few: Vec<u8> = floats
        .iter()
        .flat_map(|it| ((it * 9.0) as i64 - 12).to_be_bytes())
        .collect();
    let many: Vec<u8> = floats.iter().flat_map(|it| it.to_le_bytes()).collect();
    for (dtype, bytes) in [(">i8", few), ("<f8", many)] {
        let copied = || Frame::from_bytes(dtype, &[70, 90], &bytes);
        let shared = || Frame::from_shared_bytes(dtype, &[70, 90], Arc::new(bytes.clone()));
        let [one, other] = [
            [copied(), shared(), copied()],
            [shared(), copied(), shared()],
        ]
        .map(|frames| encoded(&recorded(frames), &Output::new(), Format::Apng));
        assert!(one == other, "{dtype}");
    }
    let short = Frame::from_shared_bytes("<f8", &[2, 2], Arc::new([0; 31]));
    assert!(
        Recorder::new()
            .add(short)
            .unwrap_err()
            .to_string()
            .contains("31 bytes")
    );
}

#[test]
fn characters_draw_what_words_do_however_many_kinds_there_are() {
    let mut random = fastrand::Rng::with_seed(3);
    for kinds in [2, 7, 200, 300] {
        let alphabet: Vec<char> = "#. █🌲".chars().chain('一'..).take(kinds).collect();
        let mut frame =
            || -> Vec<char> { (0..900).map(|_| alphabet[random.usize(..kinds)]).collect() };
        let frames = [frame(), frame(), frame()];
        let as_words = |cells: &Vec<char>| {
            Frame::from_words(cells.chunks(30).map(|row| row.iter().map(char::to_string)))
        };
        let as_lines =
            |cells: &Vec<char>| Frame::from_lines(cells.chunks(30).map(String::from_iter));
        let as_chars = |cells: &Vec<char>| Frame::from_chars(30, cells.iter().copied());
        let [words, lines, chars] =
            [as_words, as_lines, as_chars].map(|make: fn(&Vec<char>) -> Frame<'static>| {
                encoded(
                    &recorded(frames.iter().map(make)),
                    &Output::new().scale(1),
                    Format::Apng,
                )
            });
        assert!(words == lines && words == chars, "{kinds}");
    }
    for (frame, fault) in [
        (Frame::from_chars(2, "#.#".chars()), "rows of 2"),
        (Frame::from_chars(2, "#\t".chars()), "control"),
    ] {
        assert!(
            Recorder::new()
                .add(frame)
                .unwrap_err()
                .to_string()
                .contains(fault)
        );
    }
}

#[test]
fn a_field_that_grows_stays_where_its_numbers_match() {
    // The hill rises at each step, so no number matches and the frames are centred. The slope
    // stays, and grows only to the right and downwards.
    let hill = |x: f64, y: f64, side: f64| {
        let middle = (side - 1.0) / 2.0;
        (-((x - middle).powi(2) + (y - middle).powi(2)) / side).exp() * side
    };
    let slope = |x: f64, y: f64, _: f64| 1.0 + (x / 23.0).sin() + y / 1000.0;
    type Field = fn(f64, f64, f64) -> f64;
    let fields: [(Field, u32); 2] = [(hill, 6), (slope, 0)];
    for (field, margin) in fields {
        let sandbox = Sandbox::new();
        for side in [41, 45, 49, 53] {
            let row = |y: u32| {
                let number = |x: u32| field(x.into(), y.into(), side.into()).to_string();
                (0..side).map(number).collect::<Vec<_>>().join(",") + "\n"
            };
            sandbox.write(
                &format!("{side}.csv"),
                (0..side).map(row).collect::<String>(),
            );
        }
        sandbox.ok("frames 41.csv 45.csv 49.csv 53.csv --scale 1 --bg transparent -o %d.png");
        let first = decode_png(&sandbox.read("0.png"));
        assert_eq!(first.dimensions(), (53, 53));
        let corner = first.enumerate_pixels().find(|(.., pixel)| pixel[3] > 0);
        assert_eq!(corner.map(|(x, y, _)| (x, y)), Some((margin, margin)));
    }
}
