//! The numbers of a colour array as colours.

use super::axes::Axes;
use crate::input::numbers::Element;
use crate::input::options::ReadOptions;
use crate::input::raster::{Raster, value_of};
use crate::model::setting::RANGE;
use crate::model::{Color, rounded};

#[derive(Default)]
pub struct ColorLevels {
    /// For the first number that was clipped.
    pub note: Option<String>,
}

impl ColorLevels {
    pub fn raster(&mut self, element: Element, axes: &Axes, bytes: &[u8], options: &ReadOptions) -> Raster {
        let (black, white) = (options.range.0.unwrap_or(0.0), options.range.1.unwrap_or(element.white()));
        let numbers = element.decode(bytes);
        let beyond = numbers.iter().find(|&&number| number < black - 0.002 * white || number > 1.002 * white);
        if let Some(&number) = beyond.filter(|_| options.range_text().is_none()) {
            let number = rounded(number, 4);
            self.note.get_or_insert_with(|| {
                format!("colours run from 0 to {white}, so {number} is clipped; {RANGE} LO:HI sets black and white")
            });
        }
        let level = |number: f64| ((number - black) / (white - black) * 255.0 + 0.5) as u8;
        let pixel = |pixel: &[f64]| {
            value_of(Color::from_rgba(std::array::from_fn(|channel| pixel.get(channel).map_or(255, |&it| level(it)))))
        };
        Raster::from_values(axes.size.0, axes.size.1, numbers.chunks_exact(axes.channels).map(pixel))
    }
}
