//! One palette for a whole animation whose cell art has more shades than a palette holds.
//!
//! It is fitted to a few frames and to the colours that any frame may have. A colour then has the same entry for good,
//! so a cell that does not change cannot flicker.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::color_table::nearest;
use super::{Band, Pages};
use crate::model::quantize::{Rgb, quantize};
use crate::model::{Color, Job, Result};

const SAMPLED_FRAMES: usize = 6;
/// A colour that is known beforehand weighs as much as one pixel in so many.
const KNOWN_WEIGHT: usize = 4000;

pub struct SharedPalette {
    /// The last is transparent.
    pub colors: Vec<Color>,
    /// Whether some colours had to be merged.
    pub is_lossy: bool,
    /// For each opaque colour, one more than its entry; or 0 until that is needed.
    entries: Vec<AtomicU8>,
}

/// `None` for a pixel that a palette's transparent entry stands for.
fn opaque([red, green, blue, alpha]: [u8; 4]) -> Option<Rgb> {
    (alpha >= 128).then_some([red, green, blue])
}

impl Pages {
    /// `None` if the pixels have a palette already, or there is no art.
    pub fn shared_palette(&self, job: &Job) -> Result<Option<SharedPalette>> {
        let Some(art) = self.art.as_ref().filter(|_| self.table.palette.is_none()) else { return Ok(None) };
        let (mut histogram, beats) = (FxHashMap::<Rgb, u64>::default(), &self.timeline.beats);
        let mut count = |pixel: [u8; 4], times: usize| {
            opaque(pixel).into_iter().for_each(|color| *histogram.entry(color).or_default() += times as u64);
        };
        let samples = SAMPLED_FRAMES.min(beats.len());
        for sample in 0..samples {
            let page = self.page(beats[sample * (beats.len() - 1) / (samples - 1).max(1)].frame)?;
            for band in page.bands(page.rect()) {
                for (row, repeats) in band.runs() {
                    row.as_chunks().0.chunk_by(|a, b| a == b).for_each(|run| count(run[0], run.len() * repeats));
                }
                job.check()?;
            }
        }
        let (shades, pixels) = (art.shades(&self.table), samples * self.layout.width * self.layout.height);
        self.table.colors.iter().for_each(|color| count(color.to_rgba(), pixels / KNOWN_WEIGHT + 1));
        shades.exact.iter().copied().chain(shades.between(1)).for_each(|color| count(color.to_rgba(), 1));
        let is_lossy = histogram.len() > 255;
        let colors =
            quantize(histogram, 255).palette.into_iter().map(|[red, green, blue]| Color::rgb(red, green, blue));
        let entries = std::iter::repeat_with(AtomicU8::default).take(1 << 24).collect();
        Ok(Some(SharedPalette { colors: colors.chain([Color::TRANSPARENT]).collect(), is_lossy, entries }))
    }
}

impl SharedPalette {
    /// `band`, which is in full colour, as entries.
    pub fn index(&self, band: &Band) -> Band {
        let solid = &self.colors[..self.colors.len() - 1];
        let entry = |&pixel: &[u8; 4]| {
            let Some([red, green, blue]) = opaque(pixel) else { return solid.len() as u8 };
            let known = &self.entries[u32::from_le_bytes([red, green, blue, 0]) as usize];
            known.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
                let entry = nearest(solid, Color::rgb(red, green, blue));
                known.store(entry + 1, Relaxed);
                entry
            })
        };
        let data = band.data.as_chunks().0.iter().map(entry).collect();
        Band { width: band.width, depth: 1, data, repeats: band.repeats.clone() }
    }
}
