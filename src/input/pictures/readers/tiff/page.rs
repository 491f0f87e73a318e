//! One page of a TIFF, whose samples may be of any type, in any order, and in several colour
//! models.

use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::{SampleFormat, Tag};

use super::disguise::Disguised;
use super::pixels;
use crate::input::pictures::samples::Samples;
use crate::input::pictures::sink::{Sink, Stop, check_size};
use crate::model::Job;

/// The kind of extra sample by which the colours have already been multiplied.
const ASSOCIATED_ALPHA: u16 = 1;

enum Model {
    /// Grey or RGB.
    Direct,
    /// All the reds, then the greens, then the blues.
    Palette(Vec<u16>),
    Cmyk,
    YCbCr,
}

/// The decoded samples of a TIFF page, with what is needed to turn them into upright grey or RGB
/// pixels.
pub struct Page {
    data: DecodingResult,
    /// The width and height as stored, before `orientation` is applied.
    size: (usize, usize),
    samples: Samples,
    model: Model,
    has_alpha: bool,
    is_premultiplied: bool,
    /// The bits from one sample to that of the next column, row and channel.
    strides: [usize; 3],
    /// As in EXIF, from 1 to 8.
    orientation: u16,
}

impl Page {
    /// Decodes the current page, whose pixels lie `shift` bytes after the place that it gives.
    pub fn read(
        tiff: &mut Decoder<Disguised>,
        palette: Option<Vec<u16>>,
        shift: u64,
        job: &Job,
    ) -> Result<Self, Stop> {
        let (width, height) = tiff.dimensions()?;
        let color = tiff.colortype()?;
        let size = (width as usize, height as usize);
        let bits = color.bit_depth();
        let channels = color.num_samples().into();
        let (model, colors) = match (color, palette) {
            (_, Some(palette)) if bits > 16 || palette.len() != 3 << bits => {
                return Err(Stop::damaged("its palette is of the wrong length"));
            }
            (ColorType::Gray(_) | ColorType::Multiband { num_samples: 2, .. }, palette) => {
                (palette.map_or(Model::Direct, Model::Palette), 1)
            }
            (ColorType::RGB(_) | ColorType::RGBA(_), _) => (Model::Direct, 3),
            (ColorType::CMYK(_) | ColorType::CMYKA(_), _) => (Model::Cmyk, 4),
            (ColorType::YCbCr(8), _) => (Model::YCbCr, 3),
            (ColorType::Multiband { .. }, _) => {
                return Err(Stop::Lacking(format!("{channels} bands")));
            }
            _ => return Err(Stop::Lacking(format!("colours as {color:?}"))),
        };
        let extra = tiff
            .find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?
            .and_then(|kinds| kinds.first().copied());
        if colors == 1 && channels == 2 && extra.unwrap_or(0) == 0 {
            return Err(Stop::Lacking("2 bands".into()));
        }
        if !bits.is_power_of_two() {
            return Err(Stop::Lacking(format!("{bits} bits a sample")));
        }
        check_size(
            size,
            channels as u128 * u128::from(bits.div_ceil(8)) + 4,
            job,
        )?;
        let (mut data, layout) = pixels::read(tiff, shift, job)?;
        let [row, plane] =
            [layout.row_stride, layout.plane_stride].map(|bytes| 8 * bytes.map_or(0, usize::from));
        let depth = usize::from(bits);
        let strides = if layout.planes > 1 {
            [depth, row, plane]
        } else {
            [depth * channels, row, depth]
        };
        let last =
            (size.0 - 1) * strides[0] + (size.1 - 1) * strides[1] + (channels - 1) * strides[2];
        if last + depth > 8 * data.as_buffer(0).byte_len() {
            return Err(Stop::damaged("its samples do not fill it"));
        }
        if matches!(model, Model::Palette(_)) && layout.sample_format != SampleFormat::Uint {
            return Err(Stop::damaged("its palette's indices are not whole numbers"));
        }
        let mut samples = Samples::new(channels, bits);
        samples.white = match layout.sample_format {
            SampleFormat::IEEEFP => 1.0,
            SampleFormat::Int => (samples.white - 1.0) / 2.0,
            _ => samples.white,
        };
        samples.stored_white = samples.white;
        let orientation = tiff
            .find_tag_unsigned(Tag::Orientation)
            .ok()
            .flatten()
            .unwrap_or(1);
        let has_alpha = channels > colors;
        let is_premultiplied = channels > colors && extra == Some(ASSOCIATED_ALPHA);
        Ok(Self {
            data,
            size,
            samples,
            model,
            has_alpha,
            is_premultiplied,
            strides,
            orientation,
        })
    }

    pub fn give(&self, sink: &mut Sink) -> Result<(), Stop> {
        let (width, height) = self.size;
        let is_turned = matches!(self.orientation, 5..=8);
        let size = if is_turned {
            (height, width)
        } else {
            (width, height)
        };
        let channels = 3 + usize::from(self.has_alpha);
        let samples = match self.model {
            Model::Direct => self.samples,
            Model::Palette(_) => Samples::new(channels, 8),
            Model::Cmyk | Model::YCbCr => Samples {
                channels,
                ..self.samples
            },
        };
        sink.frame(size, samples, None, |rows| {
            let mut row = Vec::new();
            for down in 0..size.1 {
                row.clear();
                for across in 0..size.0 {
                    let (x, y) = if is_turned {
                        (down, across)
                    } else {
                        (across, down)
                    };
                    let x = if matches!(self.orientation, 2 | 3 | 7 | 8) {
                        width - 1 - x
                    } else {
                        x
                    };
                    let y = if matches!(self.orientation, 3 | 4 | 6 | 7) {
                        height - 1 - y
                    } else {
                        y
                    };
                    self.add_pixel(x * self.strides[0] + y * self.strides[1], &mut row);
                }
                rows.push(&row);
            }
            Ok(())
        })
    }

    /// Adds the pixel whose first sample is at bit `start`, as grey or RGB with any alpha.
    fn add_pixel(&self, start: usize, row: &mut Vec<f64>) {
        let channels = self.samples.channels;
        let white = f64::from(self.samples.white);
        let stored = |channel: usize| self.sample(start + channel * self.strides[2]);
        let mut alpha = self.has_alpha.then(|| stored(channels - 1));
        let undo = alpha
            .filter(|&alpha| self.is_premultiplied && alpha > 0.0)
            .map_or(1.0, |alpha| white / alpha);
        let color = |channel: usize| stored(channel) * undo;
        match &self.model {
            Model::Direct => row.extend((0..channels - usize::from(self.has_alpha)).map(color)),
            Model::Palette(palette) => {
                // Writers widen a byte by 256 or by 257, and the high byte undoes both.
                let entries = palette[stored(0) as usize..]
                    .iter()
                    .step_by(palette.len() / 3);
                row.extend(entries.map(|&entry| f64::from(entry >> 8)));
                alpha = alpha.map(|alpha| alpha * 255.0 / white);
            }
            Model::Cmyk => {
                row.extend((0..3).map(|ink| (white - color(ink)) * (1.0 - color(3) / white)))
            }
            Model::YCbCr => {
                let luma = color(0);
                let blue = color(1) - 128.0;
                let red = color(2) - 128.0;
                let rgb = [
                    luma + 1.402 * red,
                    luma - 0.344_136 * blue - 0.714_136 * red,
                    luma + 1.772 * blue,
                ];
                row.extend(rgb);
            }
        }
        row.extend(alpha);
    }

    fn sample(&self, bit: usize) -> f64 {
        let bits = usize::from(self.samples.bits);
        match &self.data {
            DecodingResult::U8(all) => f64::from(all[bit / 8] << (bit % 8) >> (8 - bits)),
            DecodingResult::I8(all) => f64::from(all[bit / 8] << (bit % 8) >> (8 - bits)),
            DecodingResult::U16(all) => all[bit / 16].into(),
            DecodingResult::I16(all) => all[bit / 16].into(),
            DecodingResult::F16(all) => all[bit / 16].into(),
            DecodingResult::U32(all) => all[bit / 32].into(),
            DecodingResult::I32(all) => all[bit / 32].into(),
            DecodingResult::F32(all) => all[bit / 32].into(),
            DecodingResult::U64(all) => all[bit / 64] as f64,
            DecodingResult::I64(all) => all[bit / 64] as f64,
            DecodingResult::F64(all) => all[bit / 64],
        }
    }
}
