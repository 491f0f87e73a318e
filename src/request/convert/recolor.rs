//! The edits that change a picture's colours, and leave its pixels where they are.

use rustc_hash::FxHashMap;

use super::flags::{FLATTEN, MOST_COLORS};
use crate::input::raster::{CLEAR, Raster, color_of, value_of};
use crate::model::quantize::{Quantized, Rgb, quantize};
use crate::model::{Color, Job, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Recolor {
    Negate,
    Grey,
    /// Transparency is laid onto this background.
    Flatten(Color),
    /// To at most so many colours, from 1 to 256.
    Reduce(usize),
    /// Each pixel is either there or not, as in a GIF.
    Threshold,
}

/// What can show through a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transparency {
    None,
    /// Some pixels are wholly transparent, and the rest opaque.
    Holes,
    Partial,
}

impl Transparency {
    pub fn of(raster: &Raster) -> Self {
        let values = raster.listed_values();
        let mut alphas = values.iter().map(|&value| color_of(value).alpha());
        match alphas.find(|&alpha| alpha != 255) {
            None => Self::None,
            Some(0) if alphas.all(|alpha| matches!(alpha, 0 | 255)) => Self::Holes,
            Some(_) => Self::Partial,
        }
    }
}

impl Recolor {
    pub fn apply(self, raster: Raster, job: &Job) -> Raster {
        match self {
            Self::Negate => changed(&raster, |[red, green, blue, alpha]| {
                Color::rgba(!red, !green, !blue, alpha)
            }),
            Self::Grey => changed(&raster, |[red, green, blue, alpha]| {
                // ImageMagick's weights, which are near those of Rec. 709.
                let luma = 0.212_656 * f64::from(red)
                    + 0.715_158 * f64::from(green)
                    + 0.072_186 * f64::from(blue);
                let grey = (luma + 0.5) as u8;
                Color::rgba(grey, grey, grey, alpha)
            }),
            Self::Flatten(background) => {
                changed(&raster, |channels| match Color::from_rgba(channels) {
                    color if color.is_opaque() => color,
                    color => color.over(background),
                })
            }
            Self::Reduce(most) => reduced(raster, most, job),
            Self::Threshold if Transparency::of(&raster) != Transparency::Partial => raster,
            Self::Threshold => {
                job.note(
                    words!("a GIF pixel is either opaque or transparent").remedy(words!(
                        "{} lays the rest on a colour, and APNG keeps it",
                        FLATTEN
                    )),
                );
                changed(&raster, |channels| match channels {
                    [red, green, blue, 128..=255] => Color::rgb(red, green, blue),
                    _ => Color::TRANSPARENT,
                })
            }
        }
    }
}

fn changed(raster: &Raster, change: impl Fn([u8; 4]) -> Color) -> Raster {
    let values = raster
        .values()
        .map(|value| value_of(change(color_of(value).to_rgba())));
    Raster::from_values(raster.width, raster.height, values)
}

/// Transparency counts as one of the `most` colours.
fn reduced(raster: Raster, most: usize, job: &Job) -> Raster {
    let mut histogram: FxHashMap<Rgb, u64> = FxHashMap::default();
    for [red, green, blue, _] in raster
        .values()
        .filter(|&value| value != CLEAR)
        .map(|it| color_of(it).to_rgba())
    {
        *histogram.entry([red, green, blue]).or_default() += 1;
    }
    let most = (most - usize::from(raster.listed_values().contains(&CLEAR))).max(1);
    if histogram.len() <= most {
        return raster;
    }
    job.note(words!(
        "{} merges close colours without dithering, so they differ from \
                 ImageMagick's",
        MOST_COLORS
    ));
    let Quantized { palette, index_of } = quantize(histogram, most);
    changed(&raster, |[red, green, blue, alpha]| {
        let [red, green, blue] = index_of
            .get(&[red, green, blue])
            .map_or([0; 3], |&index| palette[usize::from(index)]);
        Color::rgba(red, green, blue, alpha)
    })
}
