//! Remembers which entry of a palette is nearest to each colour that a smooth edge has made.
//!
//! A search of the palette costs as much as drawing a hundred pixels, and every strip of every
//! frame meets the same few colours. So each thread keeps its answers for as long as the palette is
//! the same.

use std::cell::Cell;

use super::color_table::nearest;
use crate::model::Color;

const HASH_BITS: u32 = 12;

thread_local! {
    static KEPT: Cell<Answers> = Cell::default();
}

#[derive(Default)]
struct Answers {
    palette: Vec<Color>,
    /// A colour and its entry, by the colour's hash.
    recent: Vec<(Color, u8)>,
}

/// This thread's answers for one palette. They are put back when it is dropped.
pub struct NearestEntries(Answers);

impl NearestEntries {
    pub fn of(palette: &[Color]) -> Self {
        let kept = KEPT.take();
        if kept.palette == palette {
            return Self(kept);
        }
        // Any true answer serves for a slot that is not yet used.
        let first = (palette[0], nearest(palette, palette[0]));
        Self(Answers {
            palette: palette.to_vec(),
            recent: vec![first; 1 << HASH_BITS],
        })
    }

    #[inline]
    pub fn entry(&mut self, color: Color) -> u8 {
        let Answers { palette, recent } = &mut self.0;
        let hash = u32::from_le_bytes(color.to_rgba()).wrapping_mul(0x9e37_79b9);
        let slot = &mut recent[(hash >> (u32::BITS - HASH_BITS)) as usize];
        if slot.0 != color {
            *slot = (color, nearest(palette, color));
        }
        slot.1
    }
}

impl Drop for NearestEntries {
    fn drop(&mut self) {
        KEPT.set(std::mem::take(&mut self.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_for_one_palette_are_not_given_for_another() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut color = || Color::rgb(rng.u8(..), rng.u8(..), rng.u8(..));
        let colors: Vec<Color> = (0..9000).map(|_| color()).collect();
        for palette in [&colors[..20], &colors[..20], &colors[20..40]] {
            let mut entries = NearestEntries::of(palette);
            for &color in &colors {
                assert_eq!(entries.entry(color), nearest(palette, color));
            }
        }
    }
}
