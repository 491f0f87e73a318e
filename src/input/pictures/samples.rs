//! Describes the samples of a decoded picture, by their channels and their depth, and converts them
//! to 8 bits.

use image::DynamicImage;
use palette::encoding::{FromLinear, Srgb};

/// A number type in which a decoder gives one channel of a pixel: `u8`, `u16` or `f64`.
pub trait Sample: Copy + Into<f64> {
    /// The sample as an `f32`, which is close enough to choose a byte by, and quicker to work with.
    fn rough(self) -> f32 {
        self.into() as f32
    }

    fn as_bytes(_row: &[Self]) -> Option<&[u8]> {
        None
    }
}

impl Sample for u8 {
    fn as_bytes(row: &[u8]) -> Option<&[u8]> {
        Some(row)
    }
}

impl Sample for u16 {}
impl Sample for f64 {}

/// A picture's pixel format: how many channels it has, and what their numbers mean.
#[derive(Debug, Clone, Copy)]
pub struct Samples {
    /// Grey, grey and alpha, RGB or RGBA: 1 to 4.
    pub channels: usize,
    /// The sample that is white, or opaque.
    pub white: f32,
    /// The sample that is white in the file, before a decoder stretches it. `bits` is the file's
    /// depth.
    pub stored_white: f32,
    pub bits: u8,
    /// Whether samples are proportional to light, rather than encoded as sRGB. Only whole numbers
    /// may be.
    pub is_linear: bool,
}

impl Samples {
    /// Whole numbers that fill `bits`.
    pub fn new(channels: usize, bits: u8) -> Self {
        let white = 2f32.powi(bits.into()) - 1.0;
        Self {
            channels,
            white,
            stored_white: white,
            bits,
            is_linear: false,
        }
    }

    pub fn of(image: &DynamicImage) -> Self {
        let color = image.color();
        Self::new(
            color.channel_count().into(),
            8 * (color.bytes_per_pixel() / color.channel_count()),
        )
    }

    /// These samples, where the file's own end at `white`.
    pub fn stretched_from(self, white: u32) -> Self {
        Self {
            stored_white: white as f32,
            bits: (u32::BITS - white.leading_zeros()) as u8,
            ..self
        }
    }

    pub fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    /// A sample as it was in the file.
    pub fn stored(&self, sample: f64) -> f64 {
        if self.white == self.stored_white {
            return sample;
        }
        (sample * f64::from(self.stored_white) / f64::from(self.white)).round()
    }

    /// The sRGB byte for each linear sample, or nothing if they are not linear.
    pub fn tones(&self) -> Vec<u8> {
        let tone = |sample| {
            <Srgb as FromLinear<f64, f64>>::from_linear(f64::from(sample) / f64::from(self.white))
        };
        let count = if self.is_linear {
            self.white as u32 + 1
        } else {
            0
        };
        (0..count)
            .map(|sample| (255.0 * tone(sample)).round() as u8)
            .collect()
    }

    /// `row` at 8 bits, in `spare` unless it is so already.
    pub fn bytes<'a, S: Sample>(
        &self,
        row: &'a [S],
        tones: &[u8],
        spare: &'a mut Vec<u8>,
    ) -> &'a [u8] {
        if let Some(bytes) = S::as_bytes(row).filter(|_| !self.is_linear) {
            return bytes;
        }
        let scale = 255.0 / self.white;
        spare.clear();
        spare.extend(
            row.iter()
                .map(|&sample| (sample.rough() * scale + 0.5) as u8),
        );
        if self.is_linear {
            let colors = self.channels - usize::from(self.has_alpha());
            for (bytes, pixel) in spare
                .chunks_exact_mut(self.channels)
                .zip(row.chunks_exact(self.channels))
            {
                (0..colors)
                    .for_each(|channel| bytes[channel] = tones[pixel[channel].into() as usize]);
            }
        }
        spare
    }

    /// A note on what showing these samples as colours does to them. `span` is that of any deep
    /// greys.
    pub fn caveat(&self, span: Option<(f64, f64)>) -> Option<String> {
        if self.is_linear {
            return Some(
                "its gamma marks it as linear light, so as in ImageMagick it is brightened to sRGB"
                    .into(),
            );
        }
        let is_clipped = span.is_some_and(|(least, greatest)| least < 0.0 || greatest > 1.0);
        is_clipped.then(|| "some numbers lie beyond black or white, and are drawn as those".into())
    }
}
