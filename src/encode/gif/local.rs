//! The palette of one GIF frame, where the pixels are in full colour and the file has no palette.

use rustc_hash::FxHashMap;

use super::bins::{BinEntries, Bins};
use crate::encode::change::RowPair;
use crate::model::quantize::{Quantized, Rgb, quantize};

/// Colours that fill fewer bins than this are fitted one by one, since bins would be too coarse.
const FEWEST_BINS: usize = 2048;

/// Whether a pixel is written as transparent. GIF has no half-transparent colours.
pub fn is_hole(alpha: u8) -> bool {
    alpha < 128
}

/// What pixels in full colour gave up to fit a palette.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub colors: bool,
    pub partial_transparency: bool,
}

/// At most 256 colours fitted to one frame, the entry for each of its pixels' colours, and what was
/// lost in fitting them.
pub struct LocalPalette {
    pub colors: Vec<Rgb>,
    /// The entry that stands for transparency, if there is room for one.
    pub transparent: Option<u8>,
    pub losses: Losses,
    entries: Entries,
}

/// The way from a colour to its entry.
enum Entries {
    ByColor(FxHashMap<Rgb, u8>),
    ByBin(BinEntries),
}

impl LocalPalette {
    /// The best palette for `rows`, whose pixels are RGBA.
    pub fn new(rows: &[RowPair]) -> Self {
        let mut bins = Bins::new();
        let mut has_holes = false;
        let mut partial_transparency = false;
        for row in rows {
            for &pixel in row.now.as_chunks::<4>().0 {
                let alpha = pixel[3];
                if alpha < u8::MAX {
                    partial_transparency |= alpha > 0;
                    has_holes |= is_hole(alpha);
                }
                if !is_hole(alpha) {
                    bins.add(pixel);
                }
            }
        }
        let mut losses = Losses {
            colors: true,
            partial_transparency,
        };
        let (mut colors, entries) = if bins.filled_count() >= FEWEST_BINS {
            let binned = bins.palette(255);
            (binned.colors, Entries::ByBin(binned.entries))
        } else {
            let histogram = histogram_of(rows);
            // One entry is kept for transparency, unless that alone would cost a colour.
            let needs_every_entry = histogram.len() == 256 && !has_holes;
            let most = if needs_every_entry { 256 } else { 255 };
            losses.colors = histogram.len() > most;
            let Quantized { palette, index_of } = quantize(histogram, most);
            (palette, Entries::ByColor(index_of))
        };
        let transparent = add_spare_entry(&mut colors);
        Self {
            colors,
            transparent,
            losses,
            entries,
        }
    }

    /// The palette's index for each RGBA pixel of `row`.
    pub fn indices(&self, row: &[u8]) -> Vec<u8> {
        let hole = self.transparent.unwrap_or(0);
        match &self.entries {
            Entries::ByBin(entries) => {
                let index = |&pixel: &[u8; 4]| {
                    if is_hole(pixel[3]) {
                        hole
                    } else {
                        entries.of(pixel)
                    }
                };
                row.as_chunks().0.iter().map(index).collect()
            }
            Entries::ByColor(index_of) => {
                let mut indices = Vec::with_capacity(row.len() / 4);
                for run in runs_of_pixels(row) {
                    let [red, green, blue, alpha] = run[0];
                    let index = if is_hole(alpha) {
                        hole
                    } else {
                        index_of[&[red, green, blue]]
                    };
                    indices.resize(indices.len() + run.len(), index);
                }
                indices
            }
        }
    }
}

/// How many pixels have each colour, apart from the holes.
fn histogram_of(rows: &[RowPair]) -> FxHashMap<Rgb, u64> {
    let mut histogram = FxHashMap::default();
    for row in rows {
        for run in runs_of_pixels(row.now) {
            let [red, green, blue, alpha] = run[0];
            if !is_hole(alpha) {
                *histogram.entry([red, green, blue]).or_default() +=
                    (run.len() * row.repeats) as u64;
            }
        }
    }
    histogram
}

/// Adds an entry for transparency to `palette` and returns its index, unless the palette is full.
pub fn add_spare_entry(palette: &mut Vec<Rgb>) -> Option<u8> {
    let index = u8::try_from(palette.len()).ok()?;
    palette.push(Rgb::default());
    Some(index)
}

fn runs_of_pixels(row: &[u8]) -> impl Iterator<Item = &[[u8; 4]]> {
    let (pixels, _) = row.as_chunks::<4>();
    pixels.chunk_by(|one, next| one == next)
}
