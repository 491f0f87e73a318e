//! Colours for fields of numbers. While they are few, each number is a symbol, just as if it had
//! been printed. When they are many, a cell holds its place along the palette, and only those that
//! are not on the scale are symbols.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::key::MOST_COLORS;
use super::{Blanks, Census, Coloring, Scale, scale_of};
use crate::input::legend::{Legend, Lookup, Shades};
use crate::input::options::ReadOptions;
use crate::input::raster::{Cells, Raster};
use crate::input::symbol::{BLANK, NAN, Symbol};
use crate::model::symbol::{Alphabet, number};
use crate::model::{BACKGROUND, Color, Error, Job, Palette, Result, Swatch, words};
use crate::settings::COLOR;

/// The most numbers that may have colours of their own beside a scale.
const MOST_NAMED: usize = 100;
/// The most levels between two steps of a palette, if one is to stand in for the other.
const ALIKE: u32 = 16;

/// Turns numbers into the values of a raster.
pub enum Numbering {
    /// By the number's [`number_key`].
    Listed(FxHashMap<u64, u32>),
    Scaled(Box<Scaled>),
}

/// Converts numbers to raster values by their places on a `Scale`, for a run with too many
/// different numbers to list.
pub struct Scaled {
    scale: Scale,
    /// The value for each of the palette's steps, or none if it is blended.
    steps: Vec<u32>,
    /// The swatch of NaN.
    gap: u8,
    /// The numbers that have swatches apart from the palette. Later ones win.
    apart: Vec<(RangeInclusive<f64>, u8)>,
}

/// A number's bits, which are the same for both zeros and for every NaN.
pub fn number_key(number: f64) -> u64 {
    if number.is_nan() {
        f64::NAN.to_bits()
    } else {
        (number + 0.0).to_bits()
    }
}

impl Numbering {
    pub fn raster(&self, width: usize, height: usize, numbers: &[f64]) -> Raster {
        match self {
            Self::Listed(values) => {
                let value =
                    |&number: &f64| values.get(&number_key(number)).copied().unwrap_or(BLANK);
                Raster::from_values(width, height, numbers.iter().map(value))
            }
            Self::Scaled(scaled) => Raster {
                width,
                height,
                cells: Cells::Direct(scaled.values(numbers)),
            },
        }
    }
}

impl Scaled {
    fn values(&self, numbers: &[f64]) -> Vec<u32> {
        let value = |&number: &f64| match number.is_nan() {
            true => self.gap.into(),
            false if self.steps.is_empty() => Shades::value_at(self.scale.position(number)),
            false => self.steps[self.scale.palette.step_at(self.scale.position(number))],
        };
        let mut values: Vec<u32> = numbers.iter().map(value).collect();
        for (range, swatch) in &self.apart {
            for (value, number) in values.iter_mut().zip(numbers) {
                *value = if range.contains(number) {
                    u32::from(*swatch)
                } else {
                    *value
                };
            }
        }
        values
    }
}

/// Makes the legend for some numbers, and their mapping to raster values. `counts` has every
/// number. If there are too many, `census` describes them, and `counts` need only have any zero,
/// infinity and NaN.
pub fn of_numbers(
    counts: &[(f64, u64)],
    census: Option<Census>,
    options: &ReadOptions,
    job: &Job,
) -> Result<(Legend, Numbering)> {
    // NaN is a gap, unless the palette has a colour for it.
    let has_bad = options
        .palette
        .as_ref()
        .is_some_and(|palette| palette.extremes.bad.is_some());
    let options = &ReadOptions {
        has_plain_ground: options.has_plain_ground || has_bad,
        ..options.clone()
    };
    let (gaps, mut listed): (Vec<_>, Vec<_>) = counts
        .iter()
        .copied()
        .partition(|it| it.0.is_nan() && !has_bad);
    let blanks = if gaps.is_empty() {
        Blanks::Margins
    } else {
        Blanks::Gaps
    };
    let scale = match &census {
        Some(census) => Scale::new(census, options, job)?,
        None => None,
    };
    let Some(scale) = scale else {
        let symbols = symbols_of(&listed, gaps.len());
        let scale = scale_of(&symbols, options, job)?;
        let mut coloring = Coloring::new(&symbols, blanks, None, scale, options);
        coloring.is_field = true;
        let keys = listed.iter().map(|&(number, _)| number_key(number));
        let numbering = Numbering::Listed(keys.zip(1..).collect());
        return Ok((coloring.legend(job), numbering));
    };
    list_named_numbers(&mut listed, options)?;
    let symbols = symbols_of(&listed, gaps.len());
    let mut coloring = Coloring::new(&symbols, blanks, None, Some(scale.clone()), options);
    coloring.is_field = true;
    coloring.has_blanks |= listed.iter().all(|it| it.0 != 0.0);
    let mut legend = coloring.legend(job);
    let listed: Vec<f64> = listed.into_iter().map(|(number, _)| number).collect();
    let examples = census
        .iter()
        .flat_map(Census::examples)
        .chain(listed.iter().copied());
    legend.alphabet = Some(Arc::new(Alphabet {
        texts: examples.map(|it| it.to_string()).collect(),
        is_field: true,
    }));
    let scaled = add_scale(&mut legend, scale, &listed);
    Ok((legend, Numbering::Scaled(Box::new(scaled))))
}

/// The symbols that `listed` numbers would be if they were printed, after the blank one. That is
/// NaN if there are `gaps`.
fn symbols_of(listed: &[(f64, u64)], gaps: usize) -> Vec<(Symbol, u64)> {
    let symbol = |text: String| Symbol {
        text,
        ..Symbol::default()
    };
    let mut symbols = vec![(symbol(NAN.repeat(gaps)), gaps as u64)];
    for &(number, count) in listed {
        let text = if number.is_nan() {
            NAN.into()
        } else {
            number.to_string()
        };
        symbols.push((symbol(text), count));
    }
    symbols
}

/// Takes each number that the user gave a colour off the scale, and makes it a symbol.
fn list_named_numbers(listed: &mut Vec<(f64, u64)>, options: &ReadOptions) -> Result<()> {
    for named in options.colors.iter().filter_map(|(named, _)| number(named)) {
        if listed.iter().all(|&(number, _)| number != named) {
            // Adding zero turns -0 into 0.
            listed.push((named + 0.0, 1));
        }
    }
    if listed.len() > MOST_NAMED {
        return Err(Error::limit(words!(
            "{} may name at most {MOST_NAMED} of so many numbers",
            COLOR
        )));
    }
    Ok(())
}

/// Adds the colours of `scale` to a legend whose symbols are the `listed` numbers.
fn add_scale(legend: &mut Legend, scale: Scale, listed: &[f64]) -> Scaled {
    let room = MOST_COLORS - legend.swatches.len();
    let mut apart = Vec::new();
    let under = (
        scale.palette.extremes.under,
        f64::NEG_INFINITY..=scale.low.next_down(),
    );
    let over = (
        scale.palette.extremes.over,
        scale.high.next_up()..=f64::INFINITY,
    );
    for (color, numbers) in [under, over] {
        if let Some(color) = color {
            apart.push((numbers, legend.swatches.len() as u8));
            legend.swatches.push(shade(color));
        }
    }
    let Lookup::Swatches(swatches) = &legend.lookup else {
        unreachable!("so few symbols fit in swatches")
    };
    let mut gap = BACKGROUND;
    for (&number, value) in listed.iter().zip(1..) {
        if number.is_nan() {
            gap = swatches[&value];
        } else {
            apart.push((number..=number, swatches[&value]));
        }
    }
    let steps = add_palette(legend, &scale.palette, room);
    Scaled {
        scale,
        steps,
        gap,
        apart,
    }
}

/// Adds `palette` in at most `room` swatches, and gives the value for each of its steps.
fn add_palette(legend: &mut Legend, palette: &Palette, room: usize) -> Vec<u32> {
    let Some(steps) = palette.steps() else {
        add_shades(legend, palette.clone(), room);
        return Vec::new();
    };
    let is_gradual = steps
        .windows(2)
        .all(|pair| pair[0].gap(pair[1], [1; 4]) <= ALIKE.pow(2));
    if steps.len() > room && !is_gradual {
        // No step may stand in for its neighbour, so the cells are drawn in full colour.
        let first = legend.swatches.len();
        let colors: Vec<Color> = legend
            .swatches
            .iter()
            .map(|swatch| swatch.color)
            .chain(steps)
            .collect();
        let values = (first as u32..colors.len() as u32).collect();
        legend.lookup = Lookup::Colors(colors);
        return values;
    }
    add_shades(legend, palette.in_equal_steps(), room.min(steps.len()));
    // No rounding can move the middle of a step into the next.
    let middle = |step: usize| (step as f64 + 0.5) / steps.len() as f64;
    (0..steps.len()).map(middle).map(Shades::value_at).collect()
}

fn add_shades(legend: &mut Legend, palette: Palette, count: usize) {
    let first = legend.swatches.len() as u8;
    legend
        .swatches
        .extend(palette.shades(count).into_iter().map(shade));
    legend.lookup = Lookup::Shades(Shades {
        palette,
        first,
        count: count as u8,
    });
}

fn shade(color: Color) -> Swatch {
    Swatch {
        text: String::new(),
        ..Swatch::new(color, "#")
    }
}
