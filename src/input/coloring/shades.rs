//! Colours for fields of numbers. While they are few, each number is a symbol, just as if it had been printed. When
//! they are many, a cell holds its place along the palette, and only those that are not on the scale are symbols.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::key::MOST_COLORS;
use super::{Blanks, Census, Coloring, Scale, scale_of};
use crate::input::legend::{Legend, Lookup, Shades};
use crate::input::options::ReadOptions;
use crate::input::raster::{Cells, Raster};
use crate::input::symbol::{BLANK, NAN, Symbol};
use crate::model::setting::COLOR;
use crate::model::symbol::{Alphabet, number};
use crate::model::{BACKGROUND, Error, Job, Result, Swatch};

/// The most numbers that may have colours of their own beside a scale.
const MOST_NAMED: usize = 100;

/// Turns numbers into the values of a raster.
pub enum Numbering {
    /// By the number's bits.
    Listed(FxHashMap<u64, u32>),
    Scaled {
        scale: Scale,
        swatches: Vec<(f64, u8)>,
    },
}

impl Numbering {
    pub fn raster(&self, width: usize, height: usize, numbers: &[f64]) -> Raster {
        match self {
            Self::Listed(values) => {
                let value = |number: &f64| values.get(&(number + 0.0).to_bits()).copied().unwrap_or(BLANK);
                Raster::from_values(width, height, numbers.iter().map(value))
            }
            Self::Scaled { scale, swatches } => {
                let value = |&number: &f64| match number.is_nan() {
                    true => BACKGROUND.into(),
                    false => Shades::value_at(scale.position(number)),
                };
                let mut values: Vec<u32> = numbers.iter().map(value).collect();
                for &(own, swatch) in swatches {
                    let cells = values.iter_mut().zip(numbers);
                    cells.for_each(|(value, &number)| *value = if number == own { swatch.into() } else { *value });
                }
                Raster { width, height, cells: Cells::Direct(values) }
            }
        }
    }
}

/// `counts` has every number, or with a `census` of too many, at least any zero, infinity and NaN.
pub fn of_numbers(
    counts: &[(f64, u64)],
    census: Option<Census>,
    options: &ReadOptions,
    job: &Job,
) -> Result<(Legend, Numbering)> {
    let (gaps, mut listed): (Vec<_>, Vec<_>) = counts.iter().copied().partition(|(number, _)| number.is_nan());
    let blanks = if gaps.is_empty() { Blanks::Margins } else { Blanks::Gaps };
    let symbols = |listed: &[(f64, u64)]| -> Vec<(Symbol, u64)> {
        let symbol = |&(number, count): &(f64, u64)| (Symbol { text: number.to_string(), ..Symbol::default() }, count);
        [(Symbol { text: NAN.repeat(gaps.len()), ..Symbol::default() }, gaps.len() as u64)]
            .into_iter()
            .chain(listed.iter().map(symbol))
            .collect()
    };
    let Some(scale) = census.as_ref().map(|census| Scale::new(census, options, job)).transpose()?.flatten() else {
        let values = listed.iter().zip(1..).map(|((number, _), value)| (number.to_bits(), value));
        let symbols = symbols(&listed);
        let coloring = Coloring::new(&symbols, blanks, None, scale_of(&symbols, options, job)?, options);
        return Ok((Coloring { is_field: true, ..coloring }.legend(job), Numbering::Listed(values.collect())));
    };
    for named in options.colors.iter().filter_map(|(named, _)| number(named)) {
        listed.extend(listed.iter().all(|it| it.0 != named).then_some((named + 0.0, 1)));
    }
    if listed.len() > MOST_NAMED {
        return Err(Error::limit(format!("{COLOR} may name at most {MOST_NAMED} of so many numbers")));
    }
    let symbols = symbols(&listed);
    let mut coloring = Coloring::new(&symbols, blanks, None, Some(scale.clone()), options);
    coloring.is_field = true;
    coloring.has_blanks |= listed.iter().all(|it| it.0 != 0.0);
    let mut legend = coloring.legend(job);
    let Lookup::Swatches(own) = &legend.lookup else { unreachable!("so few symbols fit in swatches") };
    let swatches = listed.iter().zip(1..).map(|((number, _), value)| (*number, own[&value])).collect();
    let (first, count) = (legend.swatches.len(), MOST_COLORS - legend.swatches.len());
    legend.swatches.extend(
        scale.palette.shades(count).into_iter().map(|color| Swatch { text: String::new(), ..Swatch::new(color, "#") }),
    );
    let examples = census.iter().flat_map(Census::examples).chain(listed.iter().map(|it| it.0));
    legend.alphabet = Some(Arc::new(Alphabet { texts: examples.map(|it| it.to_string()).collect(), is_field: true }));
    legend.lookup = Lookup::Shades(Shades { palette: scale.palette.clone(), first: first as u8, count: count as u8 });
    Ok((legend, Numbering::Scaled { scale, swatches }))
}
