//! PNG and APNG. A plain PNG goes row by row and is never held whole.

use std::time::Duration;

use png::{BitDepth, BlendOp, ColorType, DecodingError, DisposeOp, InterlaceInfo};

use crate::input::pictures::canvas::{Canvas, Channel, Disposal, Patch};
use crate::input::pictures::part::Part;
use crate::input::pictures::samples::Samples;
use crate::input::pictures::sink::{Sink, Stop, check_size};

/// ImageMagick takes any greater gamma for linear light, and any other for sRGB.
const MOST_SRGB_GAMMA: u32 = 75_000;

type Png<'a, 'b> = png::Reader<&'a mut Part<'b>>;

impl From<DecodingError> for Stop {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => error.into(),
            _ => Self::damaged(error),
        }
    }
}

pub fn read(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    // The decoder counts a row of every frame against its limit, and never gives one back.
    let mut decoder = png::Decoder::new_with_limits(part, png::Limits { bytes: usize::MAX });
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let size = (header.width as usize, header.height as usize);
    check_size(size, if header.interlaced { 8 } else { 0 }, sink.job)?;
    let mut png = decoder.read_info()?;
    let info = png.info();
    let (color_type, depth) = png.output_color_type();
    let is_linear = info.srgb.is_none()
        && info
            .gama_chunk
            .is_some_and(|it| it.into_scaled() > MOST_SRGB_GAMMA);
    let mut samples = Samples {
        is_linear,
        ..Samples::new(color_type.samples(), depth as u8)
    };
    if info.color_type == ColorType::Grayscale {
        samples = samples.stretched_from((1 << info.bit_depth as u8) - 1);
    }
    let is_deep = depth == BitDepth::Sixteen;
    match info.animation_control {
        Some(_) if is_deep => animation(&mut png, samples, sink, deep),
        Some(_) => animation(&mut png, samples, sink, <[u8]>::to_vec),
        None => sink.frame(size, samples, None, |rows| {
            each_row(&mut png, size, |row| {
                if is_deep {
                    rows.push(&deep(row))
                } else {
                    rows.push(row)
                }
            })?;
            Ok(png.finish()?)
        }),
    }
}

fn deep(row: &[u8]) -> Vec<u16> {
    row.as_chunks()
        .0
        .iter()
        .map(|&sample| u16::from_be_bytes(sample))
        .collect()
}

/// The rows of the present frame, which is of `size`.
fn each_row(png: &mut Png, size: (usize, usize), mut each: impl FnMut(&[u8])) -> Result<(), Stop> {
    let (color_type, depth) = png.output_color_type();
    let bits = color_type.samples() as u8 * depth as u8;
    let row_bytes = size.0 * usize::from(bits / 8);
    let mut whole = vec![
        0;
        if png.info().interlaced {
            row_bytes * size.1
        } else {
            0
        }
    ];
    while let Some(row) = png.next_interlaced_row()? {
        match row.interlace() {
            InterlaceInfo::Adam7(pass) => {
                png::expand_interlaced_row(&mut whole, row_bytes, row.data(), pass, bits)
            }
            InterlaceInfo::Null(_) => each(row.data()),
        }
    }
    whole.chunks_exact(row_bytes).for_each(each);
    Ok(())
}

fn animation<C: Channel>(
    png: &mut Png,
    samples: Samples,
    sink: &mut Sink,
    channels_of: fn(&[u8]) -> Vec<C>,
) -> Result<(), Stop> {
    let info = png.info();
    let (frames, plays) = info
        .animation_control
        .map_or((0, 0), |it| (it.num_frames, it.num_plays));
    let mut canvas = Canvas::new(
        (info.width as usize, info.height as usize),
        samples,
        plays,
        sink,
    )?;
    // A first picture with no timing is only for viewers that cannot animate.
    let mut first = info.frame_control;
    let mut pixels = Vec::new();
    for _ in 0..frames {
        let control = match first.take() {
            Some(control) => control,
            None => *png.next_frame_info()?,
        };
        pixels.clear();
        each_row(
            png,
            (control.width as usize, control.height as usize),
            |row| {
                pixels.extend(
                    channels_of(row)
                        .chunks_exact(samples.channels)
                        .map(|pixel| match *pixel {
                            [grey, alpha] => [grey, grey, grey, alpha],
                            [red, green, blue] => [red, green, blue, C::FULL],
                            [red, green, blue, alpha] => [red, green, blue, alpha],
                            _ => [pixel[0], pixel[0], pixel[0], C::FULL],
                        }),
                );
            },
        )?;
        let rate = if control.delay_den == 0 {
            100
        } else {
            control.delay_den.into()
        };
        let patch = Patch {
            left: control.x_offset as usize,
            top: control.y_offset as usize,
            width: control.width as usize,
            pixels: &pixels,
            blends: control.blend_op == BlendOp::Over,
            disposal: match control.dispose_op {
                DisposeOp::None => Disposal::Keep,
                DisposeOp::Background => Disposal::Clear,
                DisposeOp::Previous => Disposal::Restore,
            },
            delay: Duration::from_secs(control.delay_num.into()) / rate,
        };
        canvas.show(&patch, sink)?;
    }
    if png.finish().is_err() {
        sink.note("the APNG's end is missing or corrupt, though all of its frames are there");
    }
    Ok(())
}
