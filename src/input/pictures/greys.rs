//! A grey picture's samples as numbers.

use super::samples::{Sample, Samples};

/// Row after row, as the file stores them. A wholly transparent pixel is NaN.
pub type Greys = Vec<f32>;

/// Watches pixels for as long as they are grey.
pub struct GreyReader {
    samples: Samples,
    /// `None` if only their span is wanted.
    values: Option<Vec<f32>>,
    least: f32,
    greatest: f32,
}

impl GreyReader {
    /// `None` if there is nothing to watch for.
    pub fn new(samples: Samples, keeps_values: bool) -> Option<Self> {
        let values = keeps_values.then(Vec::new);
        (keeps_values || samples.bits > 8).then_some(Self { samples, values, least: f32::MAX, greatest: f32::MIN })
    }

    /// `None` once a visible pixel has a hue.
    pub fn add<'a, S: Sample + 'a>(mut self, pixels: impl Iterator<Item = &'a [S]>) -> Option<Self> {
        for pixel in pixels {
            let grey = match *pixel {
                [_, alpha] | [_, _, _, alpha] if alpha.into() == 0.0 => f32::NAN,
                [red, green, blue, ..] if red.into() != green.into() || red.into() != blue.into() => return None,
                _ => pixel[0].into(),
            };
            (self.least, self.greatest) = (self.least.min(grey), self.greatest.max(grey));
            if let Some(values) = &mut self.values {
                values.push(self.samples.stored(grey));
            }
        }
        Some(self)
    }

    /// The values, and the span of deep ones.
    pub fn finish(self) -> (Option<Greys>, Option<(f32, f32)>) {
        let Self { samples: Samples { bits, white, .. }, values, least, greatest } = self;
        let span = (bits > 8 && least <= greatest).then_some((least / white, greatest / white));
        (values, span)
    }
}
