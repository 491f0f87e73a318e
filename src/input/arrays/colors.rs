//! Turns NumPy arrays that have an axis of colours into pictures.
//!
//! Only some types say which number is full strength. Floats run to 1 in some programs and to 255
//! in others, and a dark frame cannot show which. So such frames wait, as numbers, until it is
//! known how bright the whole run gets.

use super::axes::{Axes, NEARLY_BLACK};
use crate::input::numbers::{Element, Field, Store};
use crate::input::options::ReadOptions;
use crate::input::pictures::{Pictures, Prepared};
use crate::input::raster::{Raster, value_of};
use crate::model::{Color, Job, Result, rounded, words};
use crate::settings::RANGE;

/// Which of a pixel's numbers is its opacity, if it has four.
const ALPHA: usize = 3;

/// Collects the frames of colour arrays as pictures. A frame whose type does not say which number
/// is full strength is kept as numbers until `finish`, as are all frames after it.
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

/// The ranges of colour and of opacity in the frames whose type has no scale of its own.
#[derive(Default)]
struct Extremes {
    color: Spread,
    alpha: Spread,
}

/// How far some finite numbers reach.
#[derive(Default)]
struct Spread {
    least: f64,
    greatest: f64,
    /// The greatest but for a few highlights, in the brightest frame.
    bright: f64,
}

impl ColorFrames {
    pub fn new(job: &Job) -> Self {
        Self {
            pictures: Pictures::new(job),
            waiting: Store::new(job),
            formats: Vec::new(),
            extremes: Extremes::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.pictures.recording.len() + self.waiting.len()
    }

    /// Adds a frame, whose `bytes` go row after row, with a pixel's numbers together.
    pub fn push(
        &mut self,
        element: Element,
        axes: &Axes,
        bytes: &[u8],
        caption: &str,
        options: &ReadOptions,
    ) -> Result<()> {
        let format = PixelFormat {
            element,
            channels: axes.channels,
        };
        let (width, height) = (axes.size.0 * axes.channels, axes.size.1);
        let field = || Field {
            width,
            height,
            numbers: element.decode(bytes),
        };
        if element.full_strength().is_none() {
            self.extremes.include(&field(), axes.channels);
        } else if self.waiting.len() == 0 {
            // Such bytes are the levels of their colours already.
            let picture = if element == Element::U8 && options.range_text().is_none() {
                Prepared::of(&raster_of_bytes(bytes, axes.size, axes.channels))?
            } else {
                self.extremes.picture(&field(), format, options)?
            };
            return self.pictures.push(picture, caption);
        }
        self.waiting
            .push(element, (width, height), bytes, caption)?;
        self.formats.push(format);
        Ok(())
    }

    pub fn finish(self, options: &ReadOptions, job: &Job) -> Result<Pictures> {
        let Self {
            mut pictures,
            waiting,
            formats,
            extremes,
        } = self;
        let Some(format) = formats.first() else {
            return Ok(pictures);
        };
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

fn raster_of_bytes(bytes: &[u8], (width, height): (usize, usize), channels: usize) -> Raster {
    if channels == 4 {
        let (pixels, _) = bytes.as_chunks();
        let value = |&pixel: &[u8; 4]| value_of(Color::from_rgba(pixel));
        return Raster::from_values(width, height, pixels.iter().map(value));
    }
    let (pixels, _) = bytes.as_chunks();
    let value = |&[red, green, blue]: &[u8; 3]| value_of(Color::rgb(red, green, blue));
    Raster::from_values(width, height, pixels.iter().map(value))
}

impl Extremes {
    fn include(&mut self, field: &Field, channels: usize) {
        let pixels = || field.numbers.chunks_exact(channels);
        self.color
            .include(pixels().flat_map(|pixel| &pixel[..ALPHA]));
        self.alpha
            .include(pixels().filter_map(|pixel| pixel.get(ALPHA)));
    }

    fn picture(
        &self,
        field: &Field,
        format: PixelFormat,
        options: &ReadOptions,
    ) -> Result<Prepared> {
        let black = options.ends().0.unwrap_or(0.0);
        let white = options
            .ends()
            .1
            .unwrap_or(self.color.full_strength(format.element));
        // A range is for brightness, and says nothing of opacity.
        let opaque = self.alpha.full_strength(format.element);
        let byte = |share: f64| (share * 255.0 + 0.5) as u8;
        let color = |pixel: &[f64]| {
            let [red, green, blue] =
                std::array::from_fn(|channel| byte((pixel[channel] - black) / (white - black)));
            let alpha = pixel
                .get(ALPHA)
                .map_or(u8::MAX, |alpha| byte(alpha / opaque));
            value_of(Color::rgba(red, green, blue, alpha))
        };
        let colors = field.numbers.chunks_exact(format.channels).map(color);
        Prepared::of(&Raster::from_values(
            field.width / format.channels,
            field.height,
            colors,
        ))
    }

    fn note_clipping(&self, element: Element, job: &Job) {
        let white = self.color.full_strength(element);
        // Less than half a level is lost in rounding anyway.
        let kept = -0.002 * white..=1.002 * white;
        if let Some(number) = [self.color.greatest, self.color.least]
            .into_iter()
            .find(|it| !kept.contains(it))
        {
            let number = rounded(number, 4);
            job.note(
                words!("colours run from 0 to {white}, so {number} is clipped")
                    .remedy(words!("{} LO:HI sets black and white", RANGE)),
            );
        }
    }
}

impl Spread {
    /// Takes in the numbers of one frame.
    fn include<'a>(&mut self, numbers: impl Iterator<Item = &'a f64> + Clone) {
        /// Of the numbers above zero, this share may be highlights.
        const HIGHLIGHTS: f64 = 0.05;
        let finite = numbers.copied().filter(|number| number.is_finite());
        let mut greatest: f64 = 0.0;
        for number in finite.clone() {
            self.least = self.least.min(number);
            greatest = greatest.max(number);
        }
        self.greatest = self.greatest.max(greatest);
        // Lesser numbers all give one scale, and need no sorting.
        if greatest > NEARLY_BLACK.max(self.bright) {
            let mut lit: Vec<f64> = finite.filter(|&number| number > 0.0).collect();
            let rank = (lit.len() as f64 * (1.0 - HIGHLIGHTS)) as usize;
            self.bright = self
                .bright
                .max(*lit.select_nth_unstable_by(rank, f64::total_cmp).1);
        }
    }

    fn full_strength(&self, element: Element) -> f64 {
        // Sharpening or noise takes a picture somewhat past its scale.
        const OVERSHOOT: f64 = 2.0;
        match element.full_strength() {
            Some(strength) => strength,
            None if element.is_float() && self.bright <= NEARLY_BLACK => 1.0,
            None if self.bright <= OVERSHOOT * 255.0 => 255.0,
            None => self.greatest,
        }
    }
}
