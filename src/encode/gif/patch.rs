//! Makes one GIF frame: the rectangle that changed, compressed in the smallest of a few ways.
//!
//! A pixel that has not changed may be written in its colour, or be *kept* by writing it as
//! transparent. Keeping makes long runs where little moves, but breaks runs up where much does. So
//! a sample of rows settles the clear cases, and the others are compressed each way.

use std::borrow::Cow;

use gif::{DisposalMethod, Frame};

use super::local::{LocalPalette, Losses, add_spare_entry, is_hole};
use super::lzw::{Choosing, Tree};
use super::runs::{Keeping, Runs};
use crate::encode::Effort;
use crate::encode::change::{RowPair, changed_rect, row_pairs};
use crate::model::quantize::Rgb;
use crate::model::{Color, Rect};
use crate::render::Band;

const SAMPLED_ROWS: usize = 16;
/// Where runs are shorter than this on average, it is quicker to compress single pixels.
const SHORT_RUN: usize = 5;
/// A frame with more runs than this is tried each way on only an eighth of its rows. With fewer,
/// an eighth tells too little.
const MANY_RUNS: usize = 8000;

/// A compressed GIF frame that is ready to write, and what its colours lost to fit a palette.
pub struct Patch {
    pub frame: Frame<'static>,
    pub losses: Losses,
}

/// The colours of a whole file.
pub struct Colors {
    /// Empty where pixels are RGBA, and each frame has a palette of its own.
    pub global: Vec<Rgb>,
    /// The entry that stands for transparency, if there is room for one.
    transparent: Option<u8>,
    /// The entry to write for each index, if some colours are transparent and so share one.
    merged: Option<Vec<u8>>,
    effort: Effort,
}

impl Colors {
    pub fn new(palette: Option<&[Color]>, effort: Effort) -> Self {
        let Some(palette) = palette else {
            // With a palette for each frame, a pixel that is kept may differ from one that is
            // written again. So the choice between the two must not depend on the effort.
            return Self {
                global: Vec::new(),
                transparent: None,
                merged: None,
                effort: Effort::Normal,
            };
        };
        let mut global = Vec::new();
        let mut entries = Vec::new();
        let mut first_hole = None;
        for (color, index) in palette.iter().zip(0..=u8::MAX) {
            let [red, green, blue, alpha] = color.to_rgba();
            global.push([red, green, blue]);
            if is_hole(alpha) {
                entries.push(*first_hole.get_or_insert(index));
            } else {
                entries.push(index);
            }
        }
        let transparent = first_hole.or_else(|| add_spare_entry(&mut global));
        Self {
            global,
            transparent,
            merged: first_hole.map(|_| entries),
            effort,
        }
    }

    /// Whether any pixel is transparent.
    pub fn has_holes(&self, band: &Band) -> bool {
        let Some(merged) = &self.merged else {
            return band.depth == 4 && band.data.chunks_exact(4).any(|pixel| is_hole(pixel[3]));
        };
        let is_transparent = |&index: &u8| Some(merged[usize::from(index)]) == self.transparent;
        band.data.iter().any(is_transparent)
    }

    /// A frame of all of `band`, to be drawn on an empty canvas. With `erased`, it leaves the
    /// canvas empty again.
    pub fn whole(&self, band: &Band, erased: bool) -> Patch {
        let rect = Rect::sized(band.width, band.height());
        let rows = row_pairs(band, band, rect);
        let compressor = Compressor::new(self, rect, &rows);
        let transparent = compressor.transparent_index();
        let compressed = compressor.without_keeping();
        let mut patch = compressor.into_patch(compressed);
        if erased {
            patch.frame.transparent = transparent;
            patch.frame.dispose = DisposalMethod::Background;
        }
        patch
    }

    /// The frame that turns `before` into `band`. Neither may have transparent pixels.
    pub fn change(&self, band: &Band, before: &Band) -> Patch {
        let rect = changed_rect(band, before);
        let rows = row_pairs(band, before, rect);
        let compressor = Compressor::new(self, rect, &rows);
        let compressed = match compressor.transparent_index() {
            Some(transparent) => compressor.smallest(transparent),
            None => compressor.without_keeping(),
        };
        compressor.into_patch(compressed)
    }
}

/// A frame's pixels after LZW.
struct Compressed {
    bytes: Vec<u8>,
    /// The index that the frame must declare as transparent.
    transparent: Option<u8>,
}

/// Rows that are spread evenly over a frame, counted without keeping any pixels.
struct Sample {
    /// From one sampled row to the next.
    stride: usize,
    pixels: usize,
    runs: usize,
}

/// Compresses one rectangle. Wherever it takes an `Option<Keeping>`, `None` writes every pixel in
/// its colour.
struct Compressor<'a> {
    colors: &'a Colors,
    local: Option<LocalPalette>,
    rect: Rect,
    rows: &'a [RowPair<'a>],
}

impl<'a> Compressor<'a> {
    fn new(colors: &'a Colors, rect: Rect, rows: &'a [RowPair<'a>]) -> Self {
        Self {
            colors,
            local: colors.global.is_empty().then(|| LocalPalette::new(rows)),
            rect,
            rows,
        }
    }

    fn into_patch(self, compressed: Compressed) -> Patch {
        let frame = Frame {
            left: self.rect.x as u16,
            top: self.rect.y as u16,
            width: self.rect.width as u16,
            height: self.rect.height as u16,
            dispose: DisposalMethod::Keep,
            palette: self.local.as_ref().map(|local| local.colors.concat()),
            transparent: compressed.transparent,
            buffer: compressed.bytes.into(),
            ..Frame::default()
        };
        let losses = self.local.map(|local| local.losses).unwrap_or_default();
        Patch { frame, losses }
    }

    fn without_keeping(&self) -> Compressed {
        self.compress(self.rows, None, &self.sample())
    }

    /// The smallest result of the ways that the effort allows.
    fn smallest(&self, transparent: u8) -> Compressed {
        let sample = self.sample();
        let mut ways = self.promising_ways(transparent, &sample);
        let is_large = sample.runs * sample.stride > MANY_RUNS;
        if ways.len() > 1 && is_large && self.colors.effort == Effort::Normal {
            let count = self.rows.len();
            let middle = &self.rows[count * 7 / 16..=count * 9 / 16];
            let size = |way: &Option<Keeping>| self.compress(middle, *way, &sample).bytes.len();
            ways = Vec::from_iter(ways.into_iter().min_by_key(size));
        }
        let mut results: Vec<Compressed> = ways
            .into_iter()
            .map(|way| self.compress(self.rows, way, &sample))
            .collect();
        if self.colors.effort == Effort::Best {
            results.push(self.compress_choosing_each_pixel(transparent));
        }
        let smallest = results.into_iter().min_by_key(|result| result.bytes.len());
        smallest.expect("there is always a way")
    }

    /// The ways that the sample does not rule out.
    fn promising_ways(&self, transparent: u8, sample: &Sample) -> Vec<Option<Keeping>> {
        let keep_all = Some(Keeping {
            transparent,
            plain_stretches: true,
        });
        let keep_patterned = Some(Keeping {
            transparent,
            plain_stretches: false,
        });
        let kept = self.runs(self.rows, sample.stride, keep_all);
        // Below 1, keeping makes fewer runs.
        let run_ratio = kept.total as f64 / sample.runs as f64;
        let is_little_kept = 4 * kept.pixels_of(transparent) < sample.pixels;
        match self.colors.effort {
            Effort::Fast if run_ratio <= 0.75 => vec![keep_all],
            Effort::Fast => vec![None],
            Effort::Normal if run_ratio <= 0.5 => vec![keep_all],
            Effort::Normal if run_ratio >= 1.3 || is_little_kept => vec![None],
            // With two colours and transparency, nearly every stretch is of one colour.
            Effort::Normal if self.color_count() <= 3 => vec![None, keep_all],
            Effort::Normal | Effort::Best => vec![None, keep_all, keep_patterned],
        }
    }

    fn sample(&self) -> Sample {
        // An odd stride does not fall in with rows that alternate.
        let stride = (self.rows.len() / SAMPLED_ROWS) | 1;
        let height: usize = self
            .rows
            .iter()
            .step_by(stride)
            .map(|row| row.repeats)
            .sum();
        Sample {
            stride,
            pixels: self.rect.width * height,
            runs: self.runs(self.rows, stride, None).total,
        }
    }

    fn compress(&self, rows: &[RowPair], way: Option<Keeping>, sample: &Sample) -> Compressed {
        let has_short_runs = SHORT_RUN * sample.runs > sample.pixels;
        let bytes = if way.is_none() && has_short_runs {
            self.compress_single_pixels(rows)
        } else {
            self.runs(rows, 1, way).compress()
        };
        Compressed {
            bytes,
            transparent: way.map(|keeping| keeping.transparent),
        }
    }

    fn compress_single_pixels(&self, rows: &[RowPair]) -> Vec<u8> {
        let mut lzw = Tree::new(self.color_count());
        for row in rows {
            let indices = self.indices(row.now);
            for _ in 0..row.repeats {
                lzw.extend(&indices);
            }
        }
        lzw.finish()
    }

    /// Keeps or writes each unchanged pixel, whichever gives LZW the longer string.
    fn compress_choosing_each_pixel(&self, transparent: u8) -> Compressed {
        let mut lzw = Choosing::new(self.color_count(), transparent);
        for row in self.rows {
            let indices = self.indices(row.now);
            let before = self.indices_before(row, &indices);
            for _ in 0..row.repeats {
                lzw.extend(&indices, &before);
            }
        }
        Compressed {
            bytes: lzw.finish(),
            transparent: Some(transparent),
        }
    }

    /// The runs of one in every `stride` of `rows`.
    fn runs(&self, rows: &[RowPair], stride: usize, way: Option<Keeping>) -> Runs {
        let mut runs = Runs::default();
        for row in rows.iter().step_by(stride) {
            let indices = self.indices(row.now);
            if let Some(keeping) = way {
                let before = self.indices_before(row, &indices);
                runs.add_row_over(&indices, &before, keeping, row.repeats);
            } else {
                runs.add_row(&indices, row.repeats);
            }
        }
        runs
    }

    fn color_count(&self) -> usize {
        match &self.local {
            Some(local) => local.colors.len(),
            None => self.colors.global.len(),
        }
    }

    fn transparent_index(&self) -> Option<u8> {
        match &self.local {
            Some(local) => local.transparent,
            None => self.colors.transparent,
        }
    }

    /// The palette's entry for each pixel of `row`.
    fn indices<'r>(&self, row: &'r [u8]) -> Cow<'r, [u8]> {
        if let Some(local) = &self.local {
            local.indices(row).into()
        } else if let Some(merged) = &self.colors.merged {
            row.iter()
                .map(|&index| merged[usize::from(index)])
                .collect()
        } else {
            row.into()
        }
    }

    /// A row that equals `indices` just where the colour has not changed.
    fn indices_before<'r>(&self, row: &RowPair<'r>, indices: &[u8]) -> Cow<'r, [u8]> {
        if self.local.is_none() {
            return row.before.into();
        }
        // The frame before had another palette, so any different index marks a changed pixel.
        let (now, _) = row.now.as_chunks::<4>();
        let (before, _) = row.before.as_chunks::<4>();
        let changes = now.iter().zip(before).map(|(now, before)| now != before);
        let marked = |(index, is_changed): (&u8, bool)| index ^ u8::from(is_changed);
        indices.iter().zip(changes).map(marked).collect()
    }
}
