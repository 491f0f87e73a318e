//! Colours for fields of numbers. While they are few, each number is a symbol, just as if it had
//! been printed. When they are many, a cell holds a step of the palette, and only those that are not
//! on the scale are symbols.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::key::MOST_COLORS;
use super::{Blanks, Census, Coloring, Scale, scale_of};
use crate::input::legend::{Legend, Lookup, Shades};
use crate::input::options::ReadOptions;
use crate::input::symbol::{BLANK, NAN, Symbol};
use crate::model::symbol::{Alphabet, number};
use crate::model::{BACKGROUND, Color, Error, Job, Palette, Result, Swatch, words};
use crate::settings::COLOR;

/// The most numbers that may have colours of their own beside a scale.
const MOST_NAMED: usize = 100;
/// A blended palette is cut into this many steps, as matplotlib cuts its own.
const BLENDED_STEPS: usize = 256;
/// The most levels between two steps of a palette, if one is to stand in for the other.
const ALIKE: u32 = 16;

/// Turns numbers into the values of a raster.
pub enum Numbering {
    Listed(Listed),
    Scaled(Box<Scaled>),
}

/// The raster value of each of a few numbers, by its [`number_key`].
pub struct Listed(pub FxHashMap<u64, u32>);

/// Converts numbers to raster values by their places on a `Scale`, for a run with too many
/// different numbers to list.
pub struct Scaled {
    /// Its palette is in steps.
    scale: Scale,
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

impl Listed {
    pub fn value(&self, number: f64) -> u32 {
        self.0.get(&number_key(number)).copied().unwrap_or(BLANK)
    }
}

impl Scaled {
    /// Fills `values` with that of each of `numbers`.
    pub fn convert(&self, numbers: &[f64], values: &mut [u16]) {
        self.scale.find_steps(numbers, values);
        for (value, number) in values.iter_mut().zip(numbers) {
            *value = if number.is_nan() {
                self.gap.into()
            } else {
                Shades::START + *value
            };
        }
        for (range, swatch) in &self.apart {
            let least = *range.start();
            let greatest = *range.end();
            for (value, &number) in values.iter_mut().zip(numbers) {
                // With no branch, the compiler takes several numbers at a time.
                let is_apart = (least <= number) & (number <= greatest);
                *value = if is_apart { u16::from(*swatch) } else { *value };
            }
        }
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
        let numbering = Numbering::Listed(Listed(keys.zip(1..).collect()));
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
    let scaled = add_scale(&mut legend, scale, &listed, !gaps.is_empty());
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
fn add_scale(legend: &mut Legend, mut scale: Scale, listed: &[f64], has_gaps: bool) -> Scaled {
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
    let mut swatches_apart: Vec<u8> = apart.iter().map(|&(_, swatch)| swatch).collect();
    if has_gaps || gap != BACKGROUND {
        swatches_apart.push(gap);
    }

    let first_stand_in = legend.swatches.len();
    let stand_ins = stand_ins_for(&scale.palette, room);
    legend.swatches.extend(stand_ins.into_iter().map(shade));
    scale.palette = match scale.palette.steps() {
        None => scale.palette.cut_into(BLENDED_STEPS),
        Some(steps) if steps.len() > Shades::MOST_STEPS => {
            scale.palette.cut_into(Shades::MOST_STEPS)
        }
        Some(_) => scale.palette,
    };
    legend.lookup = Lookup::Shades(Shades {
        steps: scale.palette.steps().unwrap_or_default(),
        stand_ins: first_stand_in..legend.swatches.len(),
        apart: swatches_apart,
    });
    Scaled { scale, gap, apart }
}

/// At most `room` colours that come close to all those of `palette`, or none if so few cannot.
fn stand_ins_for(palette: &Palette, room: usize) -> Vec<Color> {
    let Some(steps) = palette.steps() else {
        return palette.shades(room);
    };
    let is_gradual = steps
        .windows(2)
        .all(|pair| pair[0].gap(pair[1], [1; 4]) <= ALIKE.pow(2));
    if steps.len() > room && !is_gradual {
        return Vec::new();
    }
    palette.in_equal_steps().shades(room.min(steps.len()))
}

fn shade(color: Color) -> Swatch {
    Swatch {
        text: String::new(),
        ..Swatch::new(color, "#")
    }
}
