//! The numbers of colour arrays as colours.
//!
//! Only some types say which number is full strength. Floats run to 1 in some programs and to 255 in others, and a dark
//! frame cannot show which. So such frames wait, as numbers, until the greatest number of the whole run is known.

use super::axes::Axes;
use crate::input::numbers::{Element, Field, Store};
use crate::input::options::ReadOptions;
use crate::input::pictures::{Pictures, Prepared};
use crate::input::raster::{Raster, value_of};
use crate::model::setting::RANGE;
use crate::model::{Color, Job, Result, rounded};

/// On a scale to 255, a picture with no greater number than this would be all but black.
pub const NEARLY_BLACK: f64 = 16.0;
/// Which of a pixel's numbers is its opacity, if it has four.
const ALPHA: usize = 3;

#[derive(Default)]
pub struct ColorFrames {
    pictures: Pictures,
    /// The frames that follow `pictures`, each with a pixel's numbers side by side.
    waiting: Store,
    formats: Vec<PixelFormat>,
    extremes: Extremes,
}

#[derive(Clone, Copy)]
struct PixelFormat {
    element: Element,
    channels: usize,
}

/// Of the finite numbers in the frames whose type has no scale of its own.
#[derive(Default)]
struct Extremes {
    least_color: f64,
    greatest_color: f64,
    greatest_alpha: f64,
}

impl ColorFrames {
    pub fn len(&self) -> usize {
        self.pictures.recording.len() + self.waiting.len()
    }

    /// `bytes` go row after row, with a pixel's numbers together.
    pub fn push(
        &mut self,
        element: Element,
        axes: &Axes,
        bytes: &[u8],
        caption: &str,
        options: &ReadOptions,
    ) -> Result<()> {
        let format = PixelFormat { element, channels: axes.channels };
        let field = Field { width: axes.size.0 * axes.channels, height: axes.size.1, numbers: element.decode(bytes) };
        if element.full_strength().is_none() {
            self.extremes.include(&field, axes.channels);
        } else if self.waiting.len() == 0 {
            return self.pictures.push(self.extremes.picture(&field, format, options)?, caption);
        }
        self.waiting.push(element, (field.width, field.height), bytes, caption)?;
        self.formats.push(format);
        Ok(())
    }

    pub fn finish(self, options: &ReadOptions, job: &Job) -> Result<Pictures> {
        let Self { mut pictures, waiting, formats, extremes } = self;
        let Some(format) = formats.first() else { return Ok(pictures) };
        if options.range_text().is_none() {
            extremes.note_clipping(format.element, job);
        }
        let stage = job.stage("colouring arrays", Some(formats.len() as u64));
        let convert = |index: usize| {
            let picture = extremes.picture(&waiting.field(index)?, formats[index], options)?;
            Ok((picture, waiting.recording().caption(index)?))
        };
        job.map_ordered(formats.len(), convert, |(picture, caption)| {
            pictures.push(picture, &caption)?;
            stage.advance(1)
        })?;
        Ok(pictures)
    }
}

impl Extremes {
    fn include(&mut self, field: &Field, channels: usize) {
        for pixel in field.numbers.chunks_exact(channels) {
            for &number in pixel[..ALPHA].iter().filter(|number| number.is_finite()) {
                self.least_color = self.least_color.min(number);
                self.greatest_color = self.greatest_color.max(number);
            }
            if let Some(&alpha) = pixel.get(ALPHA).filter(|alpha| alpha.is_finite()) {
                self.greatest_alpha = self.greatest_alpha.max(alpha);
            }
        }
    }

    fn picture(&self, field: &Field, format: PixelFormat, options: &ReadOptions) -> Result<Prepared> {
        let black = options.range.0.unwrap_or(0.0);
        let white = options.range.1.unwrap_or(full_strength(format.element, self.greatest_color));
        // A range is for brightness, and says nothing of opacity.
        let opaque = full_strength(format.element, self.greatest_alpha);
        let byte = |share: f64| (share * 255.0 + 0.5) as u8;
        let color = |pixel: &[f64]| {
            let [red, green, blue] = std::array::from_fn(|channel| byte((pixel[channel] - black) / (white - black)));
            let alpha = pixel.get(ALPHA).map_or(u8::MAX, |alpha| byte(alpha / opaque));
            value_of(Color::rgba(red, green, blue, alpha))
        };
        let colors = field.numbers.chunks_exact(format.channels).map(color);
        Prepared::of(&Raster::from_values(field.width / format.channels, field.height, colors))
    }

    fn note_clipping(&self, element: Element, job: &Job) {
        let white = full_strength(element, self.greatest_color);
        // Less than half a level is lost in rounding anyway.
        let kept = -0.002 * white..=1.002 * white;
        if let Some(number) = [self.greatest_color, self.least_color].into_iter().find(|it| !kept.contains(it)) {
            let number = rounded(number, 4);
            job.note(format!(
                "colours run from 0 to {white}, so {number} is clipped; {RANGE} LO:HI sets black and white"
            ));
        }
    }
}

/// The number that is full strength, in a run whose greatest number is `greatest`.
fn full_strength(element: Element, greatest: f64) -> f64 {
    // Sharpening or noise takes a picture somewhat past its scale.
    const OVERSHOOT: f64 = 2.0;
    match element.full_strength() {
        Some(strength) => strength,
        None if element.is_float() && greatest <= NEARLY_BLACK => 1.0,
        None if greatest <= OVERSHOOT * 255.0 => 255.0,
        None => greatest,
    }
}
