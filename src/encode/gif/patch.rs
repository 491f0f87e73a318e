//! One GIF frame: a rectangle of pixels, its colours, and the smallest of a few ways to compress
//! it.

use std::borrow::Cow;

use gif::{DisposalMethod, Frame};
use rustc_hash::FxHashMap;

use super::lzw::{Choosing, Tree};
use super::runs::{Keeping, Runs};
use crate::encode::Effort;
use crate::encode::change::{RowPair, changed_rect, row_pairs};
use crate::model::quantize::{Quantized, Rgb, quantize};
use crate::model::{Color, Rect};
use crate::render::Band;

const SAMPLED_ROWS: usize = 16;
/// Where runs are shorter than this on average, it is quicker to follow single pixels.
const SHORT_RUN: usize = 5;
/// With fewer runs in a frame, an eighth of it tells too little.
const WORTH_A_TRIAL: usize = 8000;

/// GIF has no half-transparent colours.
fn is_hole(alpha: u8) -> bool {
    alpha < 128
}

pub struct Patch {
    pub frame: Frame<'static>,
    pub losses: Losses,
}

/// What pixels in full colour gave up to fit a palette.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub colors: bool,
    pub partial_transparency: bool,
}

/// The colours of a whole file.
pub struct Colors {
    /// Empty where pixels are RGBA, and each frame has a palette of its own.
    pub global: Vec<Rgb>,
    /// The entry that stands for transparency, if there is room for one.
    transparent: Option<u8>,
    /// Each index's entry, if some are transparent and so share one.
    merged: Option<Vec<u8>>,
    effort: Effort,
}

impl Colors {
    pub fn new(palette: Option<&[Color]>, effort: Effort) -> Self {
        let channels: Vec<[u8; 4]> = palette
            .unwrap_or_default()
            .iter()
            .map(|color| color.to_rgba())
            .collect();
        let mut global: Vec<Rgb> = channels
            .iter()
            .map(|&[red, green, blue, _]| [red, green, blue])
            .collect();
        let hole = channels
            .iter()
            .position(|color| is_hole(color[3]))
            .map(|index| index as u8);
        let entry = |hole: u8, index: usize| {
            if is_hole(channels[index][3]) {
                hole
            } else {
                index as u8
            }
        };
        let merged = hole.map(|hole| {
            (0..channels.len())
                .map(|index| entry(hole, index))
                .collect()
        });
        let spare = u8::try_from(global.len())
            .ok()
            .filter(|_| palette.is_some() && hole.is_none());
        global.extend(spare.map(|_| Rgb::default()));
        // Where each frame has its own palette, a pixel that is kept may differ from one that is
        // written again. So the choice between the two must not depend on the effort.
        let effort = if palette.is_some() {
            effort
        } else {
            Effort::Normal
        };
        Self {
            global,
            transparent: hole.or(spare),
            merged,
            effort,
        }
    }

    /// Whether any pixel is transparent.
    pub fn has_holes(&self, band: &Band) -> bool {
        match &self.merged {
            Some(merged) => band
                .data
                .iter()
                .any(|&index| Some(merged[usize::from(index)]) == self.transparent),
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
        let keeps = transparent
            .filter(|_| over_before)
            .map(|transparent| Keeping {
                transparent,
                plain_stretches: true,
            });
        let runs_of = |rows: &[RowPair], stride: usize, keeps: Option<Keeping>| {
            let mut runs = Runs::default();
            rows.iter()
                .step_by(stride)
                .for_each(|row| self.add_row(row, local.as_ref(), keeps, &mut runs));
            runs
        };
        // A sample of rows settles clear cases. The others are tried each way, on the middle rows
        // if there is much to do.
        let stride = (rows.len() / SAMPLED_ROWS) | 1;
        let sampled_pixels = rect.width
            * rows
                .iter()
                .step_by(stride)
                .map(|row| row.repeats)
                .sum::<usize>();
        let plain_runs = runs_of(rows, stride, None).total;
        let (share, is_little_kept) = keeps.map_or((1.0, true), |keeping| {
            let sample = runs_of(rows, stride, keeps);
            (
                sample.total as f64 / plain_runs as f64,
                4 * sample.pixels_of(keeping.transparent) < sampled_pixels,
            )
        });
        let is_fine = SHORT_RUN * plain_runs > sampled_pixels;
        let compress = |rows: &[RowPair], keeps: Option<Keeping>| {
            if keeps.is_some() || !is_fine {
                return runs_of(rows, 1, keeps).compress();
            }
            let mut tree = Tree::new(colors);
            for row in rows {
                let indices = self.indices(row.now, local.as_ref());
                (0..row.repeats).for_each(|_| tree.extend(&indices));
            }
            tree.finish()
        };
        let sparing = keeps.map(|keeping| Keeping {
            plain_stretches: false,
            ..keeping
        });
        let mut ways = match self.effort {
            _ if keeps.is_none() => vec![None],
            Effort::Fast => vec![keeps.filter(|_| share <= 0.75)],
            Effort::Normal if share <= 0.5 => vec![keeps],
            Effort::Normal if share >= 1.3 || is_little_kept => vec![None],
            // Of two colours and transparency, nearly every stretch is plain.
            Effort::Normal if colors <= 3 => vec![None, keeps],
            Effort::Normal | Effort::Best => vec![None, keeps, sparing],
        };
        if ways.len() > 1 && self.effort == Effort::Normal && plain_runs * stride > WORTH_A_TRIAL {
            let middle = &rows[rows.len() * 7 / 16..=rows.len() * 9 / 16];
            ways = ways
                .into_iter()
                .min_by_key(|&way| compress(middle, way).len())
                .into_iter()
                .collect();
        }
        let compressed = ways.into_iter().map(|way| {
            (
                compress(rows, way),
                transparent.filter(|_| way.is_some() || !over_before),
            )
        });
        let chosen =
            keeps
                .filter(|_| self.effort == Effort::Best)
                .map(|Keeping { transparent, .. }| {
                    let mut choosing = Choosing::new(colors, transparent);
                    for row in rows {
                        let indices = self.indices(row.now, local.as_ref());
                        let before = like_before(row, &indices, local.is_some());
                        (0..row.repeats).for_each(|_| choosing.extend(&indices, &before));
                    }
                    (choosing.finish(), Some(transparent))
                });
        let (bytes, transparent) = compressed
            .chain(chosen)
            .min_by_key(|(bytes, _)| bytes.len())
            .unwrap_or_default();
        (frame.buffer, frame.transparent) = (bytes.into(), transparent);
        frame.palette = local.as_ref().map(|local| local.palette.concat());
        Patch {
            frame,
            losses: local.map(|local| local.losses).unwrap_or_default(),
        }
    }

    fn indices<'a>(&self, row: &'a [u8], local: Option<&Local>) -> Cow<'a, [u8]> {
        match (local, &self.merged) {
            (Some(local), _) => local.indices(row).into(),
            (None, Some(merged)) => row
                .iter()
                .map(|&index| merged[usize::from(index)])
                .collect(),
            (None, None) => row.into(),
        }
    }

    fn add_row(
        &self,
        row: &RowPair,
        local: Option<&Local>,
        keeps: Option<Keeping>,
        runs: &mut Runs,
    ) {
        let indices = self.indices(row.now, local);
        let Some(keeping) = keeps else {
            return runs.add_row(&indices, row.repeats);
        };
        runs.add_row_over(
            &indices,
            &like_before(row, &indices, local.is_some()),
            keeping,
            row.repeats,
        );
    }
}

/// A row that equals `indices` just where the colour is unchanged. With local palettes it has to be
/// made up.
fn like_before<'a>(row: &RowPair<'a>, indices: &[u8], is_local: bool) -> Cow<'a, [u8]> {
    let changed = row
        .now
        .as_chunks::<4>()
        .0
        .iter()
        .zip(row.before.as_chunks().0)
        .map(|(now, before)| now != before);
    if is_local {
        indices
            .iter()
            .zip(changed)
            .map(|(index, it)| index ^ u8::from(it))
            .collect()
    } else {
        row.before.into()
    }
}

/// The palette of one frame in full colour.
struct Local {
    palette: Vec<Rgb>,
    index_of: FxHashMap<Rgb, u8>,
    transparent: Option<u8>,
    losses: Losses,
}

impl Local {
    fn new(rows: &[RowPair]) -> Self {
        let mut histogram: FxHashMap<Rgb, u64> = FxHashMap::default();
        let (mut holes, mut partial_transparency) = (false, false);
        for row in rows {
            for run in row.now.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
                partial_transparency |= (1..255).contains(&run[0][3]);
                match run[0] {
                    [.., alpha] if is_hole(alpha) => holes = true,
                    [red, green, blue, _] => {
                        *histogram.entry([red, green, blue]).or_default() +=
                            (run.len() * row.repeats) as u64
                    }
                }
            }
        }
        let most = if histogram.len() == 256 && !holes {
            256
        } else {
            255
        };
        let losses = Losses {
            colors: histogram.len() > most,
            partial_transparency,
        };
        let Quantized {
            mut palette,
            index_of,
        } = quantize(histogram, most);
        let transparent = u8::try_from(palette.len()).ok();
        palette.extend(transparent.map(|_| Rgb::default()));
        Self {
            palette,
            index_of,
            transparent,
            losses,
        }
    }

    fn indices(&self, row: &[u8]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(row.len() / 4);
        for run in row.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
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
