//! One palette for a whole animation whose cell art, layers or plot have more shades than a palette holds.
//!
//! It is fitted to a few frames and to the colours that any frame may have. A colour then has the
//! same entry for good, so a cell that does not change cannot flicker.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rustc_hash::{FxHashMap, FxHashSet};

use super::color_table::LIKENESS;
use super::{Band, Pages};
use crate::model::quantize::{Rgb, quantize};
use crate::model::{Color, Job, Result, Sample};

const SAMPLED_FRAMES: usize = 6;
/// A colour that is known beforehand weighs as much as one pixel in so many.
const KNOWN_WEIGHT: usize = 4000;
/// Blending makes millions of colours. Without these bits of each channel, their entries fit the
/// processor's cache.
const BLURRED_BITS: u32 = 2;
/// The most entries that are kept for a figure's own colours.
const MOST_EXACT: usize = 128;

/// Up to 255 opaque colours and a transparent one, with a cache of the nearest entry to each colour
/// that has been met.
pub struct SharedPalette {
    /// The palette's colours, of which the last is transparent.
    pub colors: Vec<Color>,
    /// Whether some colours had to be merged.
    pub is_lossy: bool,
    /// For each opaque colour, one more than its entry; or 0 until that is needed.
    entries: Vec<AtomicU8>,
    /// The low bits of each channel that `entries` does not tell apart.
    ignored_bits: u32,
    /// The opaque colours with their entries, from the least green to the most.
    by_green: Vec<(Color, u8)>,
}

/// `None` for a pixel that a palette's transparent entry stands for.
fn opaque([red, green, blue, alpha]: [u8; 4]) -> Option<Rgb> {
    (alpha >= 128).then_some([red, green, blue])
}

impl Pages {
    /// Fits one palette to all the frames. `None` if the pixels have a palette already, or the
    /// page is plain cells.
    pub fn shared_palette(&self, job: &Job) -> Result<Option<SharedPalette>> {
        let plan = self.animation().plan();
        let has_overlays = plan.has_layers || plan.plot.is_some();
        let has_smooth_shapes = has_overlays || self.honeycomb.is_some();
        if self.table.palette.is_some() || (self.art.is_none() && !has_smooth_shapes) {
            return Ok(None);
        }
        let mut histogram = Histogram::default();
        let beats = &self.timeline.beats;
        let samples = SAMPLED_FRAMES.min(beats.len());
        for sample in 0..samples {
            let beat = beats[sample * (beats.len() - 1) / (samples - 1).max(1)];
            let page = self.page(beat.frame)?;
            for band in page.bands(page.rect()) {
                histogram.add_band(&band);
                job.check()?;
            }
        }

        let pixels = samples * self.layout.width * self.layout.height;
        for color in &self.table.colors {
            histogram.add(color.to_rgba(), pixels / KNOWN_WEIGHT + 1);
        }
        if let Some(art) = &self.art {
            let shades = art.shades(&self.table);
            for color in shades.exact.iter().copied().chain(shades.between(1)) {
                histogram.add(color.to_rgba(), 1);
            }
        }
        let mut solid = if has_smooth_shapes {
            self.exact_colors()
        } else {
            Vec::new()
        };
        for color in &solid {
            histogram.0.remove(color);
        }
        // It is no loss to speak of, if only the smooth edges of shapes are merged.
        let is_lossy = histogram.0.len() > 255 && (plan.true_color || !has_smooth_shapes);
        if !histogram.0.is_empty() {
            solid.extend(quantize(histogram.0, 255 - solid.len()).palette);
        }
        let ignored_bits = if has_overlays { BLURRED_BITS } else { 0 };
        Ok(Some(SharedPalette::new(&solid, is_lossy, ignored_bits)))
    }

    /// The colours that a figure keeps as they are: those of its page, its layers, and its cells if
    /// they are few. A layer may be in none of the frames that are sampled.
    fn exact_colors(&self) -> Vec<Rgb> {
        let table = &self.table;
        let mut colors = vec![table.background(), table.pen, Color::BLACK, Color::WHITE];
        let samples = self
            .animation()
            .plan()
            .key
            .iter()
            .flat_map(|key| &key.layers);
        for sample in samples {
            if let Sample::Dots(color) | Sample::Line(color) = *sample {
                colors.push(color);
            }
        }
        if table.colors.len() <= MOST_EXACT / 2 {
            colors.extend(&table.colors);
        }
        let mut seen = FxHashSet::default();
        let solid = colors.iter().filter_map(|color| opaque(color.to_rgba()));
        solid
            .filter(|&color| seen.insert(color))
            .take(MOST_EXACT)
            .collect()
    }
}

/// How many pixels have each opaque colour.
#[derive(Default)]
struct Histogram(FxHashMap<Rgb, u64>);

impl Histogram {
    fn add(&mut self, pixel: [u8; 4], times: usize) {
        if let Some(color) = opaque(pixel) {
            *self.0.entry(color).or_default() += times as u64;
        }
    }

    fn add_band(&mut self, band: &Band) {
        for (row, repeats) in band.runs() {
            let (pixels, _) = row.as_chunks();
            for run in pixels.chunk_by(|one, next| one == next) {
                self.add(run[0], run.len() * repeats);
            }
        }
    }
}

fn green(color: Color) -> u8 {
    color.to_rgba()[1]
}

impl SharedPalette {
    fn new(solid: &[Rgb], is_lossy: bool, ignored_bits: u32) -> Self {
        let mut colors: Vec<Color> = solid
            .iter()
            .map(|&[red, green, blue]| Color::rgb(red, green, blue))
            .collect();
        let mut by_green: Vec<(Color, u8)> = colors.iter().copied().zip(0..=u8::MAX).collect();
        by_green.sort_by_key(|&(color, _)| green(color));
        colors.push(Color::TRANSPARENT);
        let count = 1 << (3 * (8 - ignored_bits));
        let entries = std::iter::repeat_with(AtomicU8::default).take(count);
        let palette = Self {
            colors,
            is_lossy,
            entries: entries.collect(),
            ignored_bits,
            by_green,
        };
        // The palette's own colours stay as they are, and of two that are so close, the first.
        for (entry, &color) in solid.iter().enumerate().rev() {
            palette.cached(color).store(entry as u8 + 1, Relaxed);
        }
        palette
    }

    #[inline]
    fn cached(&self, color: Rgb) -> &AtomicU8 {
        let bits = 8 - self.ignored_bits;
        let [red, green, blue] = color.map(|channel| usize::from(channel >> self.ignored_bits));
        &self.entries[(blue << bits | green) << bits | red]
    }

    /// The entry for all the colours that are cached as `color` is, whichever is met first.
    #[cold]
    fn look_up(&self, color: Rgb) -> u8 {
        let ignored = (1 << self.ignored_bits) - 1;
        let [red, green, blue] = color.map(|channel| (channel & !ignored) | (ignored / 2));
        let entry = self.nearest(Color::rgb(red, green, blue));
        self.cached(color).store(entry + 1, Relaxed);
        entry
    }

    /// The entry that looks most like `color`. The search goes both ways from its green, until
    /// green alone is too far.
    fn nearest(&self, color: Color) -> u8 {
        let (less, more) = self.by_green.split_at(
            self.by_green
                .partition_point(|it| green(it.0) < green(color)),
        );
        let mut best = (u32::MAX, 0);
        let mut is_worth_going_on = |&(other, entry): &(Color, u8)| {
            best = best.min((other.gap(color, LIKENESS), entry));
            LIKENESS[1] * u32::from(green(other).abs_diff(green(color))).pow(2) <= best.0
        };
        let mut less = less.iter().rev();
        let mut more = more.iter();
        let mut goes_on = [true; 2];
        while goes_on != [false; 2] {
            goes_on[0] = goes_on[0] && less.next().is_some_and(&mut is_worth_going_on);
            goes_on[1] = goes_on[1] && more.next().is_some_and(&mut is_worth_going_on);
        }
        best.1
    }

    /// `band`, which is in full colour, as entries.
    pub fn index(&self, band: &Band) -> Band {
        let entry = |&pixel: &[u8; 4]| {
            let Some(color) = opaque(pixel) else {
                return self.by_green.len() as u8;
            };
            let known = self.cached(color).load(Relaxed).checked_sub(1);
            known.unwrap_or_else(|| self.look_up(color))
        };
        let data = band.data.as_chunks().0.iter().map(entry).collect();
        Band {
            width: band.width,
            depth: 1,
            data,
            repeats: band.repeats.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::color_table::nearest;

    #[test]
    fn the_short_search_finds_what_a_whole_one_does() {
        let mut random = fastrand::Rng::with_seed(8);
        let solid: Vec<Rgb> = (0..255)
            .map(|_| [0; 3].map(|_| 15 * random.u8(..18)))
            .collect();
        let palette = SharedPalette::new(&solid, true, 0);
        for _ in 0..5000 {
            let color = Color::rgb(random.u8(..), random.u8(..), random.u8(..));
            assert_eq!(
                palette.nearest(color),
                nearest(&palette.colors[..255], color)
            );
        }
    }
}
