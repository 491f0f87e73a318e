//! Shrinks the palette of pixels that are already drawn to just the colours that they use, so that
//! they pack into fewer bits.

use rustc_hash::FxHashMap;

use super::{Band, ColorTable};
use crate::model::Color;

impl ColorTable {
    pub fn is_two_colors(&self) -> bool {
        self.palette
            .as_ref()
            .is_some_and(|palette| palette.len() <= 2)
    }

    /// The table for `band` alone, whose pixels are renumbered to suit it.
    pub fn for_only(&self, band: &mut Band) -> Self {
        let palette = match &self.palette {
            _ if self.is_two_colors() => return self.clone(),
            Some(palette) => Some(drop_unused(palette, band)),
            None => index(band),
        };
        let mut table = self.clone();
        table.palette = palette;
        table
    }
}

/// Gives the different colours of `palette` that `band` uses, and renumbers its pixels.
fn drop_unused(palette: &[Color], band: &mut Band) -> Vec<Color> {
    let mut is_used = [false; 256];
    for &entry in band.data.iter() {
        is_used[usize::from(entry)] = true;
    }
    let mut used = Vec::new();
    let mut numbers = [0; 256];
    for entry in (0..palette.len()).filter(|&entry| is_used[entry]) {
        numbers[entry] = used
            .iter()
            .position(|&color| color == palette[entry])
            .unwrap_or_else(|| {
                used.push(palette[entry]);
                used.len() - 1
            }) as u8;
    }
    for entry in band.data.iter_mut() {
        *entry = numbers[usize::from(*entry)];
    }
    used
}

/// Turns RGBA into indices and gives their palette, unless there are over 256 colours.
fn index(band: &mut Band) -> Option<Vec<Color>> {
    let mut palette = Vec::new();
    let mut numbers = FxHashMap::default();
    let mut indices = Vec::with_capacity(band.data.len() / 4);
    for run in band.data.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
        let number = *numbers
            .entry(u32::from_ne_bytes(run[0]))
            .or_insert_with(|| {
                palette.push(Color::from_rgba(run[0]));
                palette.len() - 1
            });
        indices.resize(indices.len() + run.len(), u8::try_from(number).ok()?);
    }
    (band.depth, band.data) = (1, indices);
    Some(palette)
}
