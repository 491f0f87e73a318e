//! Maps the values in the cells of a [raster](super::raster) to colours. A legend is made once the
//! whole input is known, and serves all of its frames.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::raster::{CLEAR, Cells, Raster, color_of, value_of};
use crate::model::symbol::Alphabet;
use crate::model::{BACKGROUND, Color, Error, Key, Result, Swatch, UsualStyle};

/// The swatches of an input and the way from a cell's value to its colour, with the key and the
/// symbols' texts if there are any.
pub struct Legend {
    pub swatches: Vec<Swatch>,
    /// The swatch around frames that are smaller than the canvas.
    pub padding: u8,
    pub lookup: Lookup,
    pub key: Option<Arc<Key>>,
    /// The text of each value, unless values are colours or places along a palette.
    pub alphabet: Option<Arc<Alphabet>>,
    pub usual_style: UsualStyle,
}

/// How a legend gets from the value in a cell to a colour.
pub enum Lookup {
    /// The swatch of each value.
    Swatches(FxHashMap<u32, u8>),
    /// Values are colours, too many for swatches.
    OwnColors,
    /// Values are places in this list, too many for swatches.
    Colors(Vec<Color>),
    Shades(Shades),
}

/// The colours of many different numbers. A value is a swatch, or from [`Shades::START`] on, a step
/// of a palette.
pub struct Shades {
    pub steps: Vec<Color>,
    /// The swatches that stand in for the steps, where an output has few colours. There are none if
    /// no step is like its neighbours. Any later swatches are those of marks.
    pub stand_ins: Range<usize>,
    /// The swatches that numbers or gaps take in place of a step.
    pub apart: Vec<u8>,
}

impl Shades {
    pub const START: u16 = 256;
    pub const MOST_STEPS: usize = (u16::MAX - Self::START) as usize;

    /// The swatch that is nearest to each value.
    pub fn swatch_of_each_value(&self) -> Vec<u8> {
        let last = (self.stand_ins.len() - 1) as f64;
        let stand_in = |step: usize| {
            let middle = (step as f64 + 0.5) / self.steps.len() as f64;
            (self.stand_ins.start + (middle * last + 0.5) as usize) as u8
        };
        let of_steps = (0..self.steps.len()).map(stand_in);
        (0..=u8::MAX).chain(of_steps).collect()
    }

    /// The colour of `value`. `swatches` gives the colour of a swatch by its index.
    pub fn color(&self, value: u32, swatches: impl Fn(usize) -> Color) -> Color {
        match value.checked_sub(Self::START.into()) {
            Some(step) => self.steps[step as usize],
            None => swatches(value as usize),
        }
    }

    pub fn is_mark(&self, value: u32) -> bool {
        (self.stand_ins.end..Self::START.into()).contains(&(value as usize))
    }
}

impl Legend {
    fn of_colors(swatches: Vec<Swatch>, padding: u8, lookup: Lookup) -> Self {
        Self {
            swatches,
            padding,
            lookup,
            key: None,
            alphabet: None,
            usual_style: UsualStyle::default(),
        }
    }

    /// Makes a kind of cell of this colour, and gives its value. Where swatches run out, cells
    /// become colours.
    pub fn add(&mut self, color: Color) -> Result<u32> {
        // Symbols are numbered from 0, and a picture's values are its colours.
        let is_full = self.swatches.len() == 256;
        let has_symbols = self.alphabet.is_some();
        let unused = |symbol: &String| {
            self.swatches
                .iter()
                .all(|swatch| swatch.symbol.trim() != symbol)
        };
        let symbol = Swatch::symbols().skip(2).find(unused).unwrap_or_default();
        let symbol = format!("{symbol:>0$}", self.swatches[0].symbol.chars().count());
        let index = self.swatches.len() as u8;
        let swatch = Swatch {
            text: String::new(),
            ..Swatch::new(color, symbol)
        };
        match &mut self.lookup {
            Lookup::OwnColors => Ok(value_of(color)),
            Lookup::Colors(colors) => {
                colors.push(color);
                Ok(colors.len() as u32 - 1)
            }
            Lookup::Shades(shades) if is_full => Err(Error::limit(format!(
                "beside a scale of so many numbers, marks are limited to {} colours",
                256 - shades.stand_ins.end
            ))),
            Lookup::Swatches(swatches) if is_full => {
                let color = |value: u32| self.swatches[usize::from(swatches[&value])].color;
                let values = 0..swatches.len() as u32;
                self.lookup = if has_symbols {
                    Lookup::Colors(values.map(color).collect())
                } else {
                    Lookup::OwnColors
                };
                self.swatches.truncate(2);
                self.add(swatch.color)
            }
            Lookup::Shades(_) => {
                self.swatches.push(swatch);
                Ok(index.into())
            }
            Lookup::Swatches(swatches) => {
                let value = if has_symbols {
                    swatches.len() as u32
                } else {
                    value_of(color)
                };
                swatches.entry(value).or_insert_with(|| {
                    self.swatches.push(swatch);
                    index
                });
                Ok(value)
            }
        }
    }

    pub fn is_background(&self, value: u32) -> bool {
        match &self.lookup {
            Lookup::Swatches(swatches) => swatches.get(&value) == Some(&BACKGROUND),
            Lookup::Shades(_) => value == u32::from(BACKGROUND),
            _ => self.color(value) == self.swatches[usize::from(BACKGROUND)].color,
        }
    }

    /// Whether `value` is the number 0, among a few kinds of cell.
    pub fn is_zero(&self, value: u32) -> bool {
        let Lookup::Swatches(swatches) = &self.lookup else {
            return false;
        };
        swatches
            .get(&value)
            .is_some_and(|&swatch| self.swatches[usize::from(swatch)].text == "0")
    }

    pub fn color(&self, value: u32) -> Color {
        match &self.lookup {
            Lookup::Swatches(swatches) => self.swatches[usize::from(swatches[&value])].color,
            Lookup::OwnColors => color_of(value),
            Lookup::Colors(colors) => colors[value as usize],
            Lookup::Shades(shades) => shades.color(value, |swatch| self.swatches[swatch].color),
        }
    }
}

/// The colours of some pictures, and roughly how common each is.
#[derive(Default)]
pub struct ColorCounts {
    /// It stops growing once there are too many for swatches.
    counts: FxHashMap<u32, u64>,
    full_color: bool,
    /// Swatches that the pictures came with, which keep their order and their symbols.
    known: Vec<Swatch>,
}

impl ColorCounts {
    pub fn of(raster: &Raster) -> Self {
        const SAMPLES: usize = 4096;
        // What shows through any pixel is the background, even if no pixel is wholly that.
        let common_bits = raster
            .listed_values()
            .iter()
            .fold(u32::MAX, |all, value| all & value);
        let clear = (!color_of(common_bits).is_opaque()).then_some((CLEAR, 0));
        let Cells::Indexed { values, indices } = &raster.cells else {
            return Self {
                counts: clear.into_iter().collect(),
                full_color: true,
                known: Vec::new(),
            };
        };
        // An odd stride does not fall in step with a chequered picture.
        let stride = (indices.len() / SAMPLES) | 1;
        let mut counts = [0; 256];
        indices
            .iter()
            .step_by(stride)
            .for_each(|&index| counts[usize::from(index)] += stride as u64);
        Self {
            counts: clear
                .into_iter()
                .chain(values.iter().copied().zip(counts))
                .collect(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, other: ColorCounts) {
        self.full_color |= other.full_color;
        for (value, count) in other.counts {
            if !self.full_color || value == CLEAR {
                *self.counts.entry(value).or_default() += count;
            }
        }
        self.full_color |= self.counts.len() > 256;
    }

    /// Adopts the background, the ink and the symbols of `swatches`, unless earlier ones settled
    /// them.
    pub fn adopt(&mut self, swatches: &[Swatch]) {
        for (index, swatch) in swatches.iter().enumerate() {
            let value = value_of(swatch.color);
            let wanted = self.known.len() < 2 && index < 2 || self.counts.contains_key(&value);
            if wanted
                && self.known.len() < 256
                && self
                    .known
                    .iter()
                    .all(|known| value_of(known.color) != value)
            {
                self.known.push(swatch.clone());
                self.add(Self {
                    counts: [(value, 0)].into_iter().collect(),
                    ..Self::default()
                });
            }
        }
    }

    /// The background is transparency if there is any, the lighter of two colours, and otherwise
    /// the commonest.
    pub fn legend(&self) -> Legend {
        if self.full_color {
            let background = if self.counts.contains_key(&CLEAR) {
                Color::TRANSPARENT
            } else {
                Color::WHITE
            };
            let unlit = Swatch {
                is_free: background == Color::TRANSPARENT,
                ..Swatch::new(background, ".")
            };
            let swatches = vec![unlit, Swatch::new(Color::BLACK, "#")];
            return Legend::of_colors(swatches, BACKGROUND, Lookup::OwnColors);
        }
        let known = |value: u32| {
            self.known
                .iter()
                .position(|swatch| value_of(swatch.color) == value)
        };
        let mut values: Vec<u32> = self.counts.keys().copied().collect();
        values.sort_by_key(|&value| {
            (
                known(value).unwrap_or(256),
                value != CLEAR,
                !self.counts[&value],
                !value,
            )
        });
        let commonest = values[0];
        if values.len() == 1 {
            values.push(value_of(if commonest == value_of(Color::BLACK) {
                Color::WHITE
            } else {
                Color::BLACK
            }));
        }
        let lightness = |value: u32| {
            value
                .to_le_bytes()
                .iter()
                .zip([3, 6, 1])
                .map(|(&c, w)| w * u32::from(c))
                .sum()
        };
        let is_lighter = |one: u32, other: u32| u32::gt(&lightness(one), &lightness(other));
        if values.len() == 2
            && self.known.is_empty()
            && commonest != CLEAR
            && is_lighter(values[1], commonest)
        {
            values.swap(0, 1);
        }
        let mut spare = Swatch::symbols();
        let mut swatch = |value: u32| {
            let unused = |symbol: &String| self.known.iter().all(|swatch| swatch.symbol != *symbol);
            let symbol = known(value)
                .map(|at| self.known[at].symbol.clone())
                .or_else(|| spare.find(unused));
            // Plain black and white are what programs write when they have no colours in mind.
            let is_free = value == CLEAR
                || values.len() == 2 && [Color::WHITE, Color::BLACK].contains(&color_of(value));
            Swatch {
                is_free,
                ..Swatch::new(color_of(value), symbol.unwrap_or_default())
            }
        };
        let lookup: FxHashMap<u32, u8> = values.iter().copied().zip(0..=255).collect();
        let swatches = values.iter().map(|&value| swatch(value)).collect();
        Legend::of_colors(swatches, lookup[&commonest], Lookup::Swatches(lookup))
    }
}
