//! What the values in rasters look like, once the whole input is known.

use rustc_hash::FxHashMap;

use super::raster::{CLEAR, Cells, Raster, color_of, value_of};
use crate::model::{BACKGROUND, Color, Swatch};

pub struct Legend {
    pub swatches: Vec<Swatch>,
    /// The swatch around frames that are smaller than the canvas.
    pub padding: u8,
    pub lookup: Lookup,
}

pub enum Lookup {
    /// The swatch of each value.
    Swatches(FxHashMap<u32, u8>),
    /// Values are colours, too many for swatches.
    OwnColors,
    /// Values are places in this list, too many for swatches.
    Colors(Vec<Color>),
}

impl Legend {
    pub fn is_background(&self, value: u32) -> bool {
        match &self.lookup {
            Lookup::Swatches(swatches) => swatches.get(&value) == Some(&BACKGROUND),
            _ => self.color(value) == self.swatches[usize::from(BACKGROUND)].color,
        }
    }

    pub fn color(&self, value: u32) -> Color {
        match &self.lookup {
            Lookup::Swatches(swatches) => self.swatches[usize::from(swatches[&value])].color,
            Lookup::OwnColors => color_of(value),
            Lookup::Colors(colors) => colors[value as usize],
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
        let Cells::Indexed { values, indices } = &raster.cells else {
            let clear = raster.listed_values().contains(&CLEAR).then_some((CLEAR, 1));
            return Self { counts: clear.into_iter().collect(), full_color: true, known: Vec::new() };
        };
        // An odd stride does not fall in step with a chequered picture.
        let stride = (indices.len() / SAMPLES) | 1;
        let mut counts = [0; 256];
        indices.iter().step_by(stride).for_each(|&index| counts[usize::from(index)] += stride as u64);
        Self { counts: values.iter().copied().zip(counts).collect(), ..Self::default() }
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

    /// Adopts the background, the ink and the symbols of `swatches`, unless earlier ones settled them.
    pub fn adopt(&mut self, swatches: &[Swatch]) {
        for (index, swatch) in swatches.iter().enumerate() {
            let value = value_of(swatch.color);
            let wanted = self.known.len() < 2 && index < 2 || self.counts.contains_key(&value);
            if wanted && self.known.len() < 256 && self.known.iter().all(|known| value_of(known.color) != value) {
                self.known.push(swatch.clone());
                self.add(Self { counts: [(value, 0)].into_iter().collect(), ..Self::default() });
            }
        }
    }

    /// The background is transparency if there is any, the lighter of two colours, and otherwise the commonest.
    pub fn legend(&self) -> Legend {
        if self.full_color {
            let background = if self.counts.contains_key(&CLEAR) { Color::TRANSPARENT } else { Color::WHITE };
            let swatches = vec![Swatch::new(background, "."), Swatch::new(Color::BLACK, "#")];
            return Legend { swatches, padding: BACKGROUND, lookup: Lookup::OwnColors };
        }
        let known = |value: u32| self.known.iter().position(|swatch| value_of(swatch.color) == value);
        let mut values: Vec<u32> = self.counts.keys().copied().collect();
        values.sort_by_key(|&value| (known(value).unwrap_or(256), value != CLEAR, !self.counts[&value], !value));
        let commonest = values[0];
        if values.len() == 1 {
            values.push(value_of(if commonest == value_of(Color::BLACK) { Color::WHITE } else { Color::BLACK }));
        }
        let lightness = |value: u32| value.to_le_bytes().iter().zip([3, 6, 1]).map(|(&c, w)| w * u32::from(c)).sum();
        let is_lighter = |one: u32, other: u32| u32::gt(&lightness(one), &lightness(other));
        if values.len() == 2 && self.known.is_empty() && commonest != CLEAR && is_lighter(values[1], commonest) {
            values.swap(0, 1);
        }
        let mut spare = Swatch::symbols();
        let mut swatch = |value: u32| {
            let unused = |symbol: &String| self.known.iter().all(|swatch| swatch.symbol != *symbol);
            let symbol = known(value).map(|at| self.known[at].symbol.clone()).or_else(|| spare.find(unused));
            Swatch::new(color_of(value), symbol.unwrap_or_default())
        };
        let lookup: FxHashMap<u32, u8> = values.iter().copied().zip(0..=255).collect();
        let swatches = values.iter().map(|&value| swatch(value)).collect();
        Legend { swatches, padding: lookup[&commonest], lookup: Lookup::Swatches(lookup) }
    }
}
