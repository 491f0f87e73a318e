//! A short palette for one frame that uses few of the file's many colours.
//!
//! Its codes then start narrower, and it has an entry to spare for the pixels that did not change,
//! which a file of 256 colours has not. A shaded fractal's GIF is a fifth smaller for that.

use crate::encode::change::RowPair;
use crate::model::quantize::Rgb;

/// The most colours in a short palette, with the spare one.
pub const MOST_COLORS: usize = 32;
/// In a frame of fewer pixels, a palette would cost more bytes than it saves.
pub const FEWEST_PIXELS: usize = 1 << 15;

pub struct ShortPalette {
    /// The last is the spare one.
    pub colors: Vec<Rgb>,
    /// Its entry for each of the file's. Those that the frame does not use get the spare one.
    pub entry_of: [u8; 256],
}

impl ShortPalette {
    /// For `rows` of entries of `global`. `None` if they use too many.
    pub fn new(rows: &[RowPair], global: &[Rgb]) -> Option<Self> {
        let mut is_used = [false; 256];
        for (index, row) in rows.iter().enumerate() {
            for &entry in row.now {
                is_used[usize::from(entry)] = true;
            }
            // Most frames that use too many show that in their first rows.
            if index.is_power_of_two() && is_used.iter().filter(|&&it| it).count() >= MOST_COLORS {
                return None;
            }
        }
        let used: Vec<usize> = (0..global.len()).filter(|&entry| is_used[entry]).collect();
        if used.len() >= MOST_COLORS {
            return None;
        }
        let mut entry_of = [used.len() as u8; 256];
        for (&entry, own) in used.iter().zip(0..) {
            entry_of[entry] = own;
        }
        let colors = used.iter().map(|&entry| global[entry]);
        Some(Self {
            colors: colors.chain([Rgb::default()]).collect(),
            entry_of,
        })
    }

    pub fn spare_entry(&self) -> u8 {
        self.colors.len() as u8 - 1
    }

    pub fn indices(&self, row: &[u8]) -> Vec<u8> {
        row.iter()
            .map(|&entry| self.entry_of[usize::from(entry)])
            .collect()
    }
}
