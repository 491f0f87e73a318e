//! One GIF frame: a rectangle of pixels, its colours, and the smaller of two ways to compress it.

use gif::{DisposalMethod, Frame};
use rustc_hash::FxHashMap;

use super::quantize::{Quantized, Rgb, quantize};
use super::runs::Runs;
use crate::encode::change::{RowPair, changed_rect, row_pairs};
use crate::model::{Color, Rect};
use crate::render::Band;

/// GIF has no half-transparent colours.
fn is_hole(alpha: u8) -> bool {
    alpha < 128
}

pub struct Patch {
    pub frame: Frame<'static>,
    /// Whether colours had to be merged to fit a palette.
    pub quantized: bool,
}

/// The colours of a whole file.
pub struct Colors {
    /// Empty where pixels are RGBA, and each frame has a palette of its own.
    pub global: Vec<Rgb>,
    /// The entry that stands for transparency, if there is room for one.
    transparent: Option<u8>,
    /// Each index's entry, if some are transparent and so share one.
    merged: Option<Vec<u8>>,
}

impl Colors {
    pub fn new(palette: Option<&[Color]>) -> Self {
        let channels: Vec<[u8; 4]> = palette.unwrap_or_default().iter().map(|color| color.to_rgba()).collect();
        let mut global: Vec<Rgb> = channels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let hole = channels.iter().position(|color| is_hole(color[3])).map(|index| index as u8);
        let entry = |hole: u8, index: usize| if is_hole(channels[index][3]) { hole } else { index as u8 };
        let merged = hole.map(|hole| (0..channels.len()).map(|index| entry(hole, index)).collect());
        let spare = u8::try_from(global.len()).ok().filter(|_| palette.is_some() && hole.is_none());
        global.extend(spare.map(|_| Rgb::default()));
        Self { global, transparent: hole.or(spare), merged }
    }

    /// Whether any pixel is transparent.
    pub fn has_holes(&self, band: &Band) -> bool {
        match &self.merged {
            Some(merged) => band.data.iter().any(|&index| Some(merged[usize::from(index)]) == self.transparent),
            None => band.depth == 4 && band.data.chunks_exact(4).any(|pixel| is_hole(pixel[3])),
        }
    }

    /// All of `band`, for an empty canvas. With `erased`, it leaves the canvas empty again.
    pub fn whole(&self, band: &Band, erased: bool) -> Patch {
        let rect = Rect::sized(band.width, band.height());
        let mut patch = self.patch(rect, &row_pairs(band, band, rect), false);
        if erased {
            patch.frame.dispose = DisposalMethod::Background;
        } else {
            patch.frame.transparent = None;
        }
        patch
    }

    /// What turns `before` into `band`. Neither has holes.
    pub fn change(&self, band: &Band, before: &Band) -> Patch {
        let rect = changed_rect(band, before);
        self.patch(rect, &row_pairs(band, before, rect), true)
    }

    fn patch(&self, rect: Rect, rows: &[RowPair], over_before: bool) -> Patch {
        let mut frame = Frame {
            left: rect.x as u16,
            top: rect.y as u16,
            width: rect.width as u16,
            height: rect.height as u16,
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        };
        let local = self.global.is_empty().then(|| Local::new(rows));
        let (colors, transparent) = match &local {
            Some(local) => (local.palette.len(), local.transparent),
            None => (self.global.len(), self.transparent),
        };
        let keeps = transparent.filter(|_| over_before);
        let (mut opaque, mut see_through) = (Runs::default(), Runs::default());
        for row in rows {
            let indexed = local.as_ref().map(|local| local.indices(row));
            let merged: Option<Vec<u8>> =
                self.merged.as_ref().map(|merged| row.now.iter().map(|&index| merged[usize::from(index)]).collect());
            let (now, before) = match &indexed {
                Some((now, before)) => (&now[..], &before[..]),
                None => (merged.as_deref().unwrap_or(row.now), row.before),
            };
            opaque.add_row(now, row.repeats);
            keeps.inspect(|&transparent| see_through.add_row_over(now, before, transparent, row.repeats));
        }

        // The number of runs settles clear cases. Close ones are compressed both ways.
        let share = if keeps.is_some() { see_through.total as f64 / opaque.total as f64 } else { 1.0 };
        let candidates =
            [(&opaque, transparent.filter(|_| !over_before), share > 0.5), (&see_through, keeps, share < 0.7)];
        let tried = candidates.into_iter().filter(|&(.., promising)| promising);
        let compressed = tried.map(|(runs, transparent, _)| (runs.compress(colors), transparent));
        let (bytes, transparent) = compressed.min_by_key(|(bytes, _)| bytes.len()).unwrap_or_default();
        (frame.buffer, frame.transparent) = (bytes.into(), transparent);
        frame.palette = local.as_ref().map(|local| local.palette.concat());
        Patch { frame, quantized: local.is_some_and(|local| local.quantized) }
    }
}

/// The palette of one frame in full colour.
struct Local {
    palette: Vec<Rgb>,
    index_of: FxHashMap<Rgb, u8>,
    transparent: Option<u8>,
    quantized: bool,
}

impl Local {
    fn new(rows: &[RowPair]) -> Self {
        let mut histogram: FxHashMap<Rgb, u64> = FxHashMap::default();
        let mut holes = false;
        for row in rows {
            for run in row.now.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
                match run[0] {
                    [.., alpha] if is_hole(alpha) => holes = true,
                    [red, green, blue, _] => {
                        *histogram.entry([red, green, blue]).or_default() += (run.len() * row.repeats) as u64
                    }
                }
            }
        }
        let most = if histogram.len() == 256 && !holes { 256 } else { 255 };
        let quantized = histogram.len() > most;
        let Quantized { mut palette, index_of } = quantize(histogram, most);
        let transparent = u8::try_from(palette.len()).ok();
        palette.extend(transparent.map(|_| Rgb::default()));
        Self { palette, index_of, transparent, quantized }
    }

    /// The row as indices, and a row that equals it just where the pixel did not change.
    fn indices(&self, row: &RowPair) -> (Vec<u8>, Vec<u8>) {
        let (pixels, before) = (row.now.as_chunks::<4>().0, row.before.as_chunks::<4>().0);
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(|a, b| a == b) {
            let [red, green, blue, alpha] = run[0];
            let index = if is_hole(alpha) { self.transparent.unwrap_or(0) } else { self.index_of[&[red, green, blue]] };
            indices.resize(indices.len() + run.len(), index);
        }
        let marked = indices
            .iter()
            .zip(pixels.iter().zip(before))
            .map(|(index, (now, before))| index ^ u8::from(now != before))
            .collect();
        (indices, marked)
    }
}
