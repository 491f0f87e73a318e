//! Encode, decode with another decoder, and compare.

use std::io::{self, Write};

use fastrand::Rng;
use gridreel::{Animation, Effort, ErrorKind, Format, Fractal, Output, Picture, Recorder, Region};
use image::{Rgba, RgbaImage, imageops};

use crate::common::{Sandbox, as_text, decode_gif, decode_png};

fn encoded(frames: impl AsRef<Animation>, output: Output, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    let report = output.write(frames, format, &mut bytes).unwrap();
    assert_eq!(report.bytes, bytes.len() as u64);
    bytes
}

/// Frames in which runs, noise, repeats and holes all occur. Each draws on `colors` of
/// `all_colors`.
fn random_frames(colors: u32, all_colors: u32, holes: bool, random: &mut Rng) -> Vec<RgbaImage> {
    let (width, height) = (random.u32(1..260), random.u32(1..200));
    let mut canvas = RgbaImage::new(width, height);
    let mut frames = Vec::new();
    for index in 0..8 {
        let fresh = index == 0 || all_colors > colors;
        let (first, noise, holes) = (
            random.u32(..=all_colors - colors),
            random.choice([2, 10, 5000]).unwrap(),
            holes && random.bool(),
        );
        let (start, length) = if fresh {
            (0, usize::MAX)
        } else {
            (
                random.usize(..canvas.len() / 4),
                random.usize(..canvas.len() / 4),
            )
        };
        let mut color = None;
        for pixel in canvas.pixels_mut().skip(start).take(length) {
            if color.is_none() || random.u32(..noise) == 0 {
                let [low, high, ..] = (first + random.u32(..colors)).to_le_bytes();
                color = Some(if holes && random.u8(..4) == 0 {
                    [0; 4]
                } else {
                    [low, high, 7, 255]
                });
            }
            *pixel = Rgba(color.unwrap());
        }
        frames.extend(vec![canvas.clone(); random.usize(1..3)]);
    }
    frames
}

fn recorded(frames: &[RgbaImage]) -> Animation {
    let mut recorder = Recorder::new();
    frames
        .iter()
        .for_each(|frame| recorder.record_image(frame.clone()).unwrap());
    recorder.finish().unwrap()
}

fn shown(mut image: RgbaImage) -> RgbaImage {
    image
        .pixels_mut()
        .filter(|pixel| pixel[3] == 0)
        .for_each(|pixel| *pixel = Rgba([0; 4]));
    image
}

#[test]
fn gif_and_png_give_back_every_pixel_at_every_effort() {
    let mut random = Rng::with_seed(1);
    let palettes = [
        (2, 2),
        (3, 3),
        (4, 4),
        (16, 16),
        (17, 17),
        (255, 255),
        (256, 256),
        (200, 900),
    ];
    for ((colors, all_colors), holes) in palettes
        .into_iter()
        .flat_map(|palette| [(palette, false), (palette, palette.0 < 256)])
    {
        let frames = random_frames(colors, all_colors, holes, &mut random);
        let (animation, scale) = (recorded(&frames), random.u32(1..4));
        let scaled = |frame: &RgbaImage| {
            imageops::resize(
                frame,
                frame.width() * scale,
                frame.height() * scale,
                imageops::Nearest,
            )
        };
        let frames: Vec<RgbaImage> = frames.iter().map(scaled).collect();
        for effort in [Effort::Fast, Effort::Normal, Effort::Best] {
            let (output, case) = (
                Output::new().scale(scale).effort(effort),
                (colors, holes, effort),
            );
            let gif = decode_gif(&encoded(&animation, output.clone(), Format::Gif));
            assert!(
                gif.frames.into_iter().map(shown).eq(frames.iter().cloned()),
                "{case:?}"
            );
            let png = decode_png(&encoded(&animation, output, Format::Png));
            assert!(shown(png) == frames[frames.len() - 1], "{case:?}");
        }
    }
}

#[test]
fn more_effort_makes_a_smaller_file() {
    let animation = Fractal::builtin("lace").unwrap().animation(15).unwrap();
    for format in [Format::Gif, Format::Png, Format::Apng] {
        let [fast, normal, best] = [Effort::Fast, Effort::Normal, Effort::Best]
            .map(|effort| encoded(&animation, Output::new().effort(effort), format).len());
        assert!(
            fast >= normal && normal >= best && fast > best,
            "{format}: {fast}, {normal}, {best}"
        );
    }
}

#[test]
fn too_many_colours_are_quantised_closely_and_with_a_note() {
    let photo = RgbaImage::from_fn(256, 256, |x, y| {
        Rgba(if x < 64 {
            [255; 4]
        } else {
            [x as u8, y as u8, 90, 255]
        })
    });
    let (animation, mut bytes) = (recorded(std::slice::from_ref(&photo)), Vec::new());
    let report = Output::new()
        .scale(1)
        .write(&animation, Format::Gif, &mut bytes)
        .unwrap();
    assert!(report.notes.concat().contains("256 colours"));
    let got = &decode_gif(&bytes).frames[0];
    assert_eq!(got[(0, 0)], photo[(0, 0)]);
    // 49,152 colours share 254 entries, so a box of them is 12 to 24 levels wide.
    assert!(
        got.iter()
            .zip(photo.iter())
            .all(|(got, wanted)| got.abs_diff(*wanted) <= 12)
    );
    assert!(decode_png(&encoded(&animation, Output::new().scale(1), Format::Png)) == photo);
}

#[test]
fn threads_never_change_a_byte() {
    let animation = Fractal::builtin("noise").unwrap().animation(18).unwrap();
    for format in [Format::Gif, Format::Png, Format::Text] {
        let [one, five] =
            [1, 5].map(|threads| encoded(&animation, Output::new().threads(threads), format));
        assert!(one == five, "{format}");
    }
}

#[test]
fn bands_join_at_negative_and_far_origins() {
    for origin in [-700, 10i128.pow(33)] {
        let picture =
            Picture::from_fn(Region::new(origin, -origin, 1501, 1203).unwrap(), |x, y| {
                (x ^ y) % 7 < 3
            });
        assert_eq!(
            as_text(&decode_png(&encoded(
                &picture,
                Output::new().scale(1),
                Format::Png
            ))),
            picture.to_text().unwrap()
        );
    }
}

#[test]
fn two_colours_make_a_one_bit_png() {
    let sandbox = Sandbox::new();
    for look in [
        "",
        "--invert",
        "--fg teal --bg transparent",
        "--filter area",
    ] {
        sandbox.ok(&format!("fractal -n 3 {look} -o a.png"));
        assert_eq!(sandbox.read("a.png")[24], 1, "{look}");
    }
    sandbox.ok("fractal carpet -n 1 --scale 1 --fg teal --bg transparent --invert -o a.png");
    assert_eq!(
        (
            sandbox.png("a.png")[(1, 1)].0,
            sandbox.png("a.png")[(0, 0)][3]
        ),
        ([0, 128, 128, 255], 0)
    );
}

#[test]
fn a_writer_that_fails_at_any_point_gives_an_error() {
    struct Full(usize);
    impl Write for Full {
        fn write(&mut self, data: &[u8]) -> io::Result<usize> {
            self.0 = self
                .0
                .checked_sub(data.len())
                .ok_or(io::ErrorKind::StorageFull)?;
            Ok(data.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let animation = Fractal::builtin("noise").unwrap().animation(15).unwrap();
    for format in [Format::Gif, Format::Png, Format::Text] {
        let length = encoded(&animation, Output::new(), format).len();
        for room in [0, length / 2, length - 1] {
            assert_eq!(
                Output::new()
                    .write(&animation, format, Full(room))
                    .unwrap_err()
                    .kind(),
                ErrorKind::Io,
                "{format}"
            );
        }
    }
}

#[test]
fn effort_changes_no_pixel_of_a_gif_whose_colours_are_merged() {
    let sandbox = crate::common::Sandbox::new();
    let mut random = fastrand::Rng::with_seed(5);
    let mut frame =
        image::RgbImage::from_fn(64, 64, |x, y| image::Rgb([4 * x as u8, 4 * y as u8, 99]));
    for (index, changes) in [0, 200, 1500, 4000, 9000].into_iter().enumerate() {
        for _ in 0..changes {
            frame.put_pixel(
                random.u32(..64),
                random.u32(..64),
                image::Rgb([random.u8(..), random.u8(..), 0]),
            );
        }
        frame.save(sandbox.path(&format!("{index}.png"))).unwrap();
    }
    let frames_at = |effort: &str| {
        sandbox.ok(&format!(
            "frames *.png --scale 1 --effort {effort} -o a.gif"
        ));
        sandbox.gif("a.gif").frames
    };
    assert!(frames_at("best") == frames_at("normal"));
    assert!(frames_at("fast") == frames_at("normal"));
}

#[test]
fn a_photographs_gif_is_close_to_it_and_keeps_a_plain_ground_exact() {
    const GROUND: Rgba<u8> = Rgba([250, 251, 253, 255]);
    let mut random = Rng::with_seed(5);
    let mut photograph = |_| {
        RgbaImage::from_fn(512, 400, |x, y| {
            let grainy = [x / 3, y / 2, (x + y) / 6].map(|level| level as u8 + random.u8(..12));
            if y < 100 {
                GROUND
            } else {
                Rgba([grainy[0], grainy[1], grainy[2], 255])
            }
        })
    };
    let frames = [0, 1].map(&mut photograph);
    let gif = decode_gif(&encoded(
        recorded(&frames),
        Output::new().scale(1),
        Format::Gif,
    ));
    for (given, shown) in frames.iter().zip(&gif.frames) {
        let squared_error = |(one, other): (&u8, &u8)| f64::from(one.abs_diff(*other)).powi(2);
        let mean = given
            .iter()
            .zip(shown.iter())
            .map(squared_error)
            .sum::<f64>()
            / (3.0 * 512.0 * 400.0);
        assert!(mean < 12.0, "{mean}");
        assert_eq!(*shown.get_pixel(9, 9), GROUND);
    }
}

#[test]
fn frames_that_use_few_of_a_gifs_colours_come_back_exactly_in_fewer_bytes() {
    let mut random = Rng::with_seed(6);
    let grey = |level: u8| Rgba([level, level, level, 255]);
    // Each frame has a few greys of its own, and keeps half of the frame before.
    let mut frames = vec![RgbaImage::from_pixel(256, 200, grey(0))];
    for first in (0..=u8::MAX).step_by(4) {
        let before = &frames[frames.len() - 1];
        let fresh_half = u32::from(first / 4 % 2);
        frames.push(RgbaImage::from_fn(256, 200, |x, y| {
            match y / 8 % 2 == fresh_half {
                true => grey(first + (x / 64) as u8),
                false => *before.get_pixel(x, y),
            }
        }));
    }
    let noise = RgbaImage::from_fn(256, 200, |_, _| grey(random.u8(..)));
    for (last, has_own_palette) in [(None, false), (Some(noise), true)] {
        frames.extend(last);
        for effort in [Effort::Normal, Effort::Best] {
            let file = encoded(
                recorded(&frames),
                Output::new().scale(1).effort(effort),
                Format::Gif,
            );
            assert!(decode_gif(&file).frames == frames);
            let decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
            assert_eq!(
                decoder.global_palette().unwrap().len() == 768,
                has_own_palette
            );
        }
    }
}
