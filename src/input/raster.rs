//! One frame as it was read. A cell holds a 32-bit value: a colour, or the number of a text symbol.
//!
//! Nearly every frame has few values, so it lists them once and spends a byte a cell. A frame needs
//! no knowledge of the others for that, so frames are built in parallel.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::model::Color;

/// A block of values, row after row. Neither side is 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub cells: Cells,
}

/// A raster's values, stored as a byte a cell that indexes a list, or else in full.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cells {
    /// At most 256 `values`, all of them in use until marks are painted. One may be listed twice.
    Indexed {
        values: Vec<u32>,
        indices: Vec<u8>,
    },
    /// Values that are all small, as the shades of numbers are.
    Short(Vec<u16>),
    Direct(Vec<u32>),
}

/// The value of every wholly transparent pixel.
pub const CLEAR: u32 = 0;

pub fn value_of(color: Color) -> u32 {
    if color.alpha() == 0 {
        CLEAR
    } else {
        u32::from_le_bytes(color.to_rgba())
    }
}

pub fn color_of(value: u32) -> Color {
    Color::from_rgba(value.to_le_bytes())
}

impl Raster {
    pub fn from_values(width: usize, height: usize, values: impl Iterator<Item = u32>) -> Self {
        let mut builder = RasterBuilder::default();
        builder.extend(values);
        builder.finish(width, height)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The value at `offset` cells from the top left.
    pub fn at(&self, offset: usize) -> u32 {
        match &self.cells {
            Cells::Indexed { values, indices } => values[usize::from(indices[offset])],
            Cells::Short(values) => values[offset].into(),
            Cells::Direct(values) => values[offset],
        }
    }

    /// Fills `out` with what `convert` gives for the values from `offset` on.
    #[inline]
    pub fn convert<T>(&self, offset: usize, out: &mut [T], convert: impl Fn(u32) -> T) {
        match &self.cells {
            Cells::Indexed { values, indices } => {
                for (item, &index) in out.iter_mut().zip(&indices[offset..]) {
                    *item = convert(values[usize::from(index)]);
                }
            }
            Cells::Short(values) => {
                for (item, &value) in out.iter_mut().zip(&values[offset..]) {
                    *item = convert(value.into());
                }
            }
            Cells::Direct(values) => {
                for (item, &value) in out.iter_mut().zip(&values[offset..]) {
                    *item = convert(value);
                }
            }
        }
    }

    pub fn values(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.width * self.height).map(|offset| self.at(offset))
    }

    /// Makes sure that cells can be given `value`, and gives its index if they are indexed.
    pub fn make_room_for(&mut self, value: u32) -> u8 {
        let Cells::Indexed { values, .. } = &mut self.cells else {
            return 0;
        };
        let index = values.iter().position(|&known| known == value);
        match u8::try_from(index.unwrap_or(values.len())) {
            Ok(place) => {
                values.extend(index.is_none().then_some(value));
                place
            }
            Err(_) => {
                self.cells = Cells::Direct(self.values().collect());
                0
            }
        }
    }

    /// Each value at least once.
    pub fn listed_values(&self) -> Cow<'_, [u32]> {
        match &self.cells {
            Cells::Indexed { values, .. } | Cells::Direct(values) => values.into(),
            Cells::Short(_) => self.values().collect(),
        }
    }
}

/// Replaces each of `indices` with its entry in `table`.
pub fn renumbered(mut indices: Vec<u8>, table: &[u8]) -> Vec<u8> {
    /// A choice among so few is made for many cells at a time, which a look-up is not.
    const FEW: usize = 6;
    let mut entries = [0; 256];
    entries[..table.len()].copy_from_slice(table);
    if table.len() <= FEW {
        for index in &mut indices {
            let entry_if_chosen = |at: usize| if *index == at as u8 { entries[at] } else { 0 };
            *index = (0..FEW).fold(0, |entry, at| entry | entry_if_chosen(at));
        }
    } else {
        for index in &mut indices {
            *index = entries[usize::from(*index)];
        }
    }
    indices
}

const CACHE_BITS: u32 = 10;

/// Turns values into indices as they come, until there are too many.
pub struct RasterBuilder {
    cells: Cells,
    index_of: FxHashMap<u32, u8>,
    /// Each slot is a value above its index. A hit costs one well-predicted branch, however noisy
    /// the picture.
    cache: Box<[u64; 1 << CACHE_BITS]>,
}

impl Default for RasterBuilder {
    fn default() -> Self {
        let cells = Cells::Indexed {
            values: Vec::new(),
            indices: Vec::new(),
        };
        Self {
            cells,
            index_of: FxHashMap::default(),
            cache: Box::new([u64::MAX; 1 << CACHE_BITS]),
        }
    }
}

impl RasterBuilder {
    pub fn extend(&mut self, mut more: impl Iterator<Item = u32>) {
        if let Cells::Indexed { values, indices } = &mut self.cells {
            indices.reserve(more.size_hint().0);
            let one_too_many = more.find(|&value| {
                let slot = &mut self.cache
                    [(value.wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS)) as usize];
                if *slot >> 8 != u64::from(value) {
                    let Some(index) = look_up(value, values, &mut self.index_of) else {
                        return true;
                    };
                    *slot = u64::from(value) << 8 | u64::from(index);
                }
                indices.push(*slot as u8);
                false
            });
            let Some(value) = one_too_many else { return };
            self.cells = Cells::Direct(
                indices
                    .iter()
                    .map(|&index| values[usize::from(index)])
                    .chain([value])
                    .collect(),
            );
        }
        if let Cells::Direct(values) = &mut self.cells {
            values.extend(more);
        }
    }

    pub fn finish(self, width: usize, height: usize) -> Raster {
        Raster {
            width,
            height,
            cells: self.cells,
        }
    }
}

#[cold]
fn look_up(value: u32, values: &mut Vec<u32>, index_of: &mut FxHashMap<u32, u8>) -> Option<u8> {
    if let Some(&index) = index_of.get(&value) {
        return Some(index);
    }
    let index = u8::try_from(values.len()).ok()?;
    values.push(value);
    index_of.insert(value, index);
    Some(index)
}
