//! Reads the pixels of a grey picture as numbers, for a colour scale. It also finds runs of deep
//! greys that 8 bits would not tell apart.

use super::samples::{Sample, Samples};

/// Row after row, as the file stores them. A wholly transparent pixel is NaN.
pub type Greys = Vec<f64>;

/// Watches pixels for as long as they are grey.
pub struct GreyReader {
    samples: Samples,
    /// `None` if only their span is wanted.
    values: Option<Vec<f64>>,
    least: f64,
    greatest: f64,
}

impl GreyReader {
    /// `None` if there is nothing to watch for.
    pub fn new(samples: Samples, keeps_values: bool) -> Option<Self> {
        let values = keeps_values.then(Vec::new);
        (keeps_values || samples.bits > 8).then_some(Self {
            samples,
            values,
            least: f64::MAX,
            greatest: f64::MIN,
        })
    }

    /// `None` once a visible pixel has a hue.
    pub fn add<'a, S: Sample + 'a>(
        mut self,
        pixels: impl Iterator<Item = &'a [S]>,
    ) -> Option<Self> {
        for pixel in pixels {
            let grey = match *pixel {
                [_, alpha] | [_, _, _, alpha] if alpha.into() == 0.0 => f64::NAN,
                [red, green, blue, ..]
                    if red.into() != green.into() || red.into() != blue.into() =>
                {
                    return None;
                }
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
    pub fn finish(self) -> (Option<Greys>, Option<(f64, f64)>) {
        let Self {
            samples: Samples { bits, white, .. },
            values,
            least,
            greatest,
        } = self;
        let white = f64::from(white);
        let span = (bits > 8 && least <= greatest).then_some((least / white, greatest / white));
        (values, span)
    }
}

/// The least and the greatest grey of a run of frames, where 0 is black and 1 is white.
#[derive(Default)]
pub struct RunSpan {
    ends: Option<(f64, f64)>,
    /// Whether any frame is in colour, or has only 8 bits.
    has_other_frames: bool,
}

impl RunSpan {
    /// Takes the span of one frame's deep greys, if it has them.
    pub fn see(&mut self, frame: Option<(f64, f64)>) {
        let Some((least, greatest)) = frame else {
            self.has_other_frames = true;
            return;
        };
        let (least_before, greatest_before) = self.ends.unwrap_or((least, greatest));
        self.ends = Some((least.min(least_before), greatest.max(greatest_before)));
    }

    /// Whether these are measurements, which as a picture would be clipped or all look alike.
    pub fn is_lost_at_8_bits(&self) -> bool {
        /// The share of the way from black to white within which greys look alike.
        const FLAT: f64 = 0.1;
        let Some((least, greatest)) = self.ends.filter(|_| !self.has_other_frames) else {
            return false;
        };
        let is_clipped = least < 0.0 || greatest > 1.0;
        // A faint picture of 8 bits that was only saved with more loses nothing.
        let level = |grey: f64| grey * 255.0;
        let is_on_a_level = |grey: f64| (level(grey) - level(grey).round()).abs() < 1e-4;
        let is_widened =
            is_on_a_level(least) && is_on_a_level(greatest) && level(greatest - least) > 0.5;
        let is_flat = greatest - least < FLAT && !is_widened;
        least < greatest && (is_clipped || is_flat)
    }
}
