//! The palette of one GIF frame, where the pixels are in full colour and the file has no palette.

use rustc_hash::FxHashMap;

use crate::encode::change::RowPair;
use crate::model::quantize::{Quantized, Rgb, quantize};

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
    index_of: FxHashMap<Rgb, u8>,
}

impl LocalPalette {
    /// The best palette for `rows`, whose pixels are RGBA.
    pub fn new(rows: &[RowPair]) -> Self {
        let mut histogram: FxHashMap<Rgb, u64> = FxHashMap::default();
        let mut has_holes = false;
        let mut partial_transparency = false;
        for row in rows {
            for run in runs_of_pixels(row.now) {
                let [red, green, blue, alpha] = run[0];
                partial_transparency |= (1..255).contains(&alpha);
                if is_hole(alpha) {
                    has_holes = true;
                } else {
                    let count = histogram.entry([red, green, blue]).or_default();
                    *count += (run.len() * row.repeats) as u64;
                }
            }
        }
        // One entry is kept for transparency, unless that alone would cost a colour.
        let needs_every_entry = histogram.len() == 256 && !has_holes;
        let most = if needs_every_entry { 256 } else { 255 };
        let losses = Losses {
            colors: histogram.len() > most,
            partial_transparency,
        };
        let Quantized { palette, index_of } = quantize(histogram, most);
        let mut colors = palette;
        let transparent = add_spare_entry(&mut colors);
        Self {
            colors,
            transparent,
            losses,
            index_of,
        }
    }

    /// The palette's index for each RGBA pixel of `row`.
    pub fn indices(&self, row: &[u8]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(row.len() / 4);
        for run in runs_of_pixels(row) {
            let [red, green, blue, alpha] = run[0];
            let index = if is_hole(alpha) {
                self.transparent.unwrap_or(0)
            } else {
                self.index_of[&[red, green, blue]]
            };
            indices.resize(indices.len() + run.len(), index);
        }
        indices
    }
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
