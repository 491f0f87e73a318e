//! Makes one GIF frame: the rectangle that changed, compressed in the smallest of a few ways.
//!
//! A pixel that has not changed may be written in its colour, or be *kept* by writing it as
//! transparent. Keeping makes long runs where little moves, but breaks runs up where much does. So
//! a sample of rows settles the clear cases, and the others are compressed each way.

use std::borrow::Cow;

use gif::{DisposalMethod, Frame};

use super::local::{LocalPalette, Losses, add_spare_entry, is_hole};
use super::lzw::{Choosing, MOST_LISTED, Tree, lanes};
use super::narrow::{self, ShortPalette};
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
/// A frame with more runs than this to a compressed byte is very regular.
const REGULAR: usize = 3;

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
            // A hole lacks the top bit of opacity. This finds that for many pixels at a time.
            let common_bits = |all: u32, &pixel: &[u8; 4]| all & u32::from_le_bytes(pixel);
            let all = || band.data.as_chunks().0.iter().fold(u32::MAX, common_bits);
            return band.depth == 4 && is_hole(all().to_le_bytes()[3]);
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

impl Sample {
    fn runs_of_frame(&self) -> usize {
        self.runs * self.stride
    }

    fn has_many_runs(&self) -> bool {
        self.runs_of_frame() > MANY_RUNS
    }
}

/// What keeping every unchanged pixel would do to the rows of a [`Sample`].
#[derive(Clone, Copy)]
struct Prospect {
    /// Below 1, keeping makes fewer runs.
    run_ratio: f64,
    kept_share: f64,
}

/// Which palette a frame's indices refer to.
enum FramePalette {
    Global,
    Short(Box<ShortPalette>),
    /// It is fitted to pixels in full colour.
    Local(LocalPalette),
}

impl FramePalette {
    fn new(colors: &Colors, rect: Rect, rows: &[RowPair]) -> Self {
        if colors.global.is_empty() {
            return Self::Local(LocalPalette::new(rows));
        }
        let may_shorten = colors.global.len() > 2 * narrow::MOST_COLORS
            && colors.merged.is_none()
            && rect.area() >= narrow::FEWEST_PIXELS;
        let short = may_shorten.then(|| ShortPalette::new(rows, &colors.global));
        short
            .flatten()
            .map_or(Self::Global, |short| Self::Short(short.into()))
    }

    /// `None` for the file's own.
    fn colors(&self) -> Option<&[Rgb]> {
        match self {
            Self::Global => None,
            Self::Short(short) => Some(&short.colors),
            Self::Local(local) => Some(&local.colors),
        }
    }
}

/// Compresses one rectangle. Wherever it takes an `Option<Keeping>`, `None` writes every pixel in
/// its colour.
struct Compressor<'a> {
    colors: &'a Colors,
    palette: FramePalette,
    rect: Rect,
    rows: &'a [RowPair<'a>],
}

impl<'a> Compressor<'a> {
    fn new(colors: &'a Colors, rect: Rect, rows: &'a [RowPair<'a>]) -> Self {
        Self {
            colors,
            palette: FramePalette::new(colors, rect, rows),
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
            palette: self.palette.colors().map(<[Rgb]>::concat),
            transparent: compressed.transparent,
            buffer: compressed.bytes.into(),
            ..Frame::default()
        };
        let losses = match self.palette {
            FramePalette::Local(local) => local.losses,
            _ => Losses::default(),
        };
        Patch { frame, losses }
    }

    fn without_keeping(&self) -> Compressed {
        self.compress(self.rows, None, &self.sample())
    }

    /// The smallest result of the ways that the effort allows.
    fn smallest(&self, transparent: u8) -> Compressed {
        let sample = self.sample();
        let prospect = self.prospect(transparent, &sample);
        let mut ways = self.promising_ways(transparent, &sample, prospect);
        if ways.len() > 1 && sample.has_many_runs() && self.colors.effort == Effort::Normal {
            let count = self.rows.len();
            let middle = &self.rows[count * 7 / 16..=count * 9 / 16];
            let size = |way: &Option<Keeping>| self.compress(middle, *way, &sample).bytes.len();
            ways = Vec::from_iter(ways.into_iter().min_by_key(size));
        }
        let mut results: Vec<Compressed> = ways
            .into_iter()
            .map(|way| self.compress(self.rows, way, &sample))
            .collect();
        // Of a picture so regular, a few rows say little, so a close case is tried in full.
        if let [only] = &results[..]
            && self.colors.effort == Effort::Normal
            && only.transparent.is_none()
            && prospect.run_ratio < 1.15
            && only.bytes.len() * REGULAR < sample.runs_of_frame()
        {
            results.push(self.compress(self.rows, Some(Keeping::all(transparent)), &sample));
        }
        if self.colors.effort == Effort::Best {
            results.push(self.compress_choosing_each_pixel(transparent));
        }
        let smallest = results.into_iter().min_by_key(|result| result.bytes.len());
        smallest.expect("there is always a way")
    }

    fn prospect(&self, transparent: u8, sample: &Sample) -> Prospect {
        let kept = self.runs(self.rows, sample.stride, Some(Keeping::all(transparent)));
        Prospect {
            run_ratio: kept.total as f64 / sample.runs as f64,
            kept_share: kept.pixels_of(transparent) as f64 / sample.pixels as f64,
        }
    }

    /// The ways that the sample does not rule out.
    fn promising_ways(
        &self,
        transparent: u8,
        sample: &Sample,
        prospect: Prospect,
    ) -> Vec<Option<Keeping>> {
        let keep_all = Some(Keeping::all(transparent));
        let keep_patterned = Some(Keeping {
            transparent,
            plain_stretches: false,
        });
        let Prospect {
            run_ratio,
            kept_share,
        } = prospect;
        let is_little_kept = kept_share < 0.25;
        // A sample may miss most of what changes in such a frame, and a trial is cheap.
        let is_sparse = kept_share > 0.9 && !sample.has_many_runs();
        match self.colors.effort {
            Effort::Fast if run_ratio <= 0.75 => vec![keep_all],
            Effort::Fast => vec![None],
            Effort::Normal if run_ratio <= 0.5 => vec![keep_all],
            Effort::Normal if (run_ratio >= 1.3 && !is_sparse) || is_little_kept => vec![None],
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
        let mut pixels = Vec::with_capacity(self.rect.area());
        for row in rows {
            let indices = self.indices(row.now);
            for _ in 0..row.repeats {
                pixels.extend_from_slice(&indices);
            }
        }
        let suits_lanes = self.color_count() > MOST_LISTED && pixels.len() >= lanes::FEWEST_PIXELS;
        if suits_lanes && self.colors.effort != Effort::Best {
            return lanes::compress_in_lanes(&pixels, self.color_count());
        }
        let mut lzw = Tree::new(self.color_count());
        lzw.extend(&pixels);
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
        self.palette.colors().unwrap_or(&self.colors.global).len()
    }

    fn transparent_index(&self) -> Option<u8> {
        match &self.palette {
            FramePalette::Global => self.colors.transparent,
            FramePalette::Short(short) => Some(short.spare_entry()),
            FramePalette::Local(local) => local.transparent,
        }
    }

    /// The palette's entry for each pixel of `row`.
    fn indices<'r>(&self, row: &'r [u8]) -> Cow<'r, [u8]> {
        match (&self.palette, &self.colors.merged) {
            (FramePalette::Local(local), _) => local.indices(row).into(),
            (FramePalette::Short(short), _) => short.indices(row).into(),
            (FramePalette::Global, Some(merged)) => row
                .iter()
                .map(|&index| merged[usize::from(index)])
                .collect(),
            (FramePalette::Global, None) => row.into(),
        }
    }

    /// A row that equals `indices` just where the colour has not changed.
    fn indices_before<'r>(&self, row: &RowPair<'r>, indices: &[u8]) -> Cow<'r, [u8]> {
        match &self.palette {
            FramePalette::Global => return row.before.into(),
            FramePalette::Short(short) => return short.indices(row.before).into(),
            FramePalette::Local(_) => {}
        }
        // The frame before had another palette, so any different index marks a changed pixel.
        let (now, _) = row.now.as_chunks::<4>();
        let (before, _) = row.before.as_chunks::<4>();
        let changes = now.iter().zip(before).map(|(now, before)| now != before);
        let marked = |(index, is_changed): (&u8, bool)| index ^ u8::from(is_changed);
        indices.iter().zip(changes).map(marked).collect()
    }
}
