//! The density filter: the area filter, with so long an exposure that a sparse picture shows.
//!
//! A pixel's *cover* is the share of it that is lit. Covers are divided by the *white point*, which
//! 95% of the pixels with anything in them stay under, and then raised to a power that lifts the
//! faint ones. As cells grow to the size of pixels this fades out, so a flight ends on plain cells.
//! An animation measures a few of its frames, and eases from each to the next.
//!
//! An output that asks for no filter gets only as much of this as each frame needs. A frame that is
//! mostly empty gets all of it. One that is lit throughout keeps its true shades, unless those
//! would be too faint to see.

use super::gain::Gain;
use super::panel::PlacedPanel;
use super::{ColorTable, Page};
use crate::model::{Axis, Color, Content, Filter, Job, Result, Tint, ease};

const PERCENTILE: f64 = 0.95;
const GAMMA: f64 = 0.6;
/// The cells across a pixel at which the exposure is whole.
const FULL_AT: f64 = 4.0;
const MOST_MEASURED_FRAMES: usize = 25;
/// Rows are measured until this many pixels have anything in them, or the second number have been
/// looked at.
const ENOUGH_LIT: usize = 20_000;
const MOST_LOOKED_AT: usize = 1 << 24;
/// The most pixels that are shaded at once in order to be measured.
const MOST_AT_ONCE: usize = 1 << 20;

/// The faintest that a frame's white point may be left.
const FAINTEST: f64 = 0.15;
/// A frame with this share of its pixels empty needs the whole exposure.
const MOSTLY_EMPTY: f64 = 0.9;

/// How much sparse frames are brightened: fully, as the density filter asks, or only as much as
/// each needs in order to show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Brightening {
    Full,
    AsNeeded,
}

#[derive(Debug, Clone, Copy)]
struct MeasuredFrame {
    index: usize,
    gain: Gain,
}

/// The gain at some frames, in their order.
#[derive(Debug, Clone, Default)]
pub struct Exposure(Vec<MeasuredFrame>);

impl Exposure {
    /// If the `frames` make a flight, each measure is blended with those beside it.
    pub fn measure(
        frames: usize,
        flies: bool,
        brightening: Brightening,
        page: impl Fn(usize) -> Result<Page> + Sync,
        job: &Job,
    ) -> Result<Self> {
        let count = frames.min(MOST_MEASURED_FRAMES);
        let stage = job.stage("exposing", Some(count as u64));
        let measure = |turn: usize| {
            let index = turn * (frames - 1) / (count - 1).max(1);
            let page = page(index)?;
            let gains = page
                .panels
                .iter()
                .filter_map(|panel| gain_of(panel, &page.table, brightening));
            let gain =
                gains.max_by(|one, other| one.log_white_point.total_cmp(&other.log_white_point));
            Ok(gain.map(|gain| MeasuredFrame { index, gain }))
        };
        let mut measured = Vec::new();
        job.map_ordered(count, measure, |frame| {
            measured.extend(frame);
            stage.advance(1)
        })?;
        let mut blended = measured.clone();
        if flies {
            for (frame, neighbours) in blended.iter_mut().skip(1).zip(measured.windows(3)) {
                frame.gain = frame
                    .gain
                    .mix(neighbours[0].gain.mix(neighbours[2].gain, 0.5), 0.5);
            }
        }
        Ok(Self(blended))
    }

    pub fn gain(&self, frame: usize) -> Gain {
        let next = self.0.partition_point(|measured| measured.index < frame);
        match (self.0[..next].last(), self.0.get(next)) {
            (Some(before), Some(after)) => before.gain.mix(
                after.gain,
                (frame - before.index) as f64 / (after.index - before.index) as f64,
            ),
            (before, after) => before
                .or(after)
                .map_or(Gain::NONE, |measured| measured.gain),
        }
    }
}

/// Measures the gain from rows that are spread evenly over `panel`. `None` if no pixel has anything
/// in it.
fn gain_of(panel: &PlacedPanel, table: &ColorTable, brightening: Brightening) -> Option<Gain> {
    let width = panel.x.len();
    let rows = panel.y.len();
    // A stride near the golden ratio spreads any number of rows evenly, and does not fall in with a
    // pattern's own period.
    let stride = (rows * 618 / 1000..).find(|&stride| num_integer::gcd(stride, rows) == 1)?;
    let mut lit = Vec::new();
    let mut looked_at = 0;
    let mut whole = None;
    for turn in 0..rows {
        if lit.len() >= ENOUGH_LIT || looked_at >= MOST_LOOKED_AT {
            break;
        }
        let row = (rows / 2 + turn * stride) % rows;
        // A row alone costs several times its share of the panel, since the columns are worked out
        // again for it. So the panel is shaded whole if many more rows seem to be needed.
        let rows_needed = (ENOUGH_LIT - lit.len()) * turn / lit.len().max(1);
        if whole.is_none() && rows_needed > rows / 8 && width * rows <= MOST_AT_ONCE {
            whole = Some(covers(panel, &panel.x, &panel.y, table));
        }
        let covers = match &whole {
            Some(whole) => whole[row * width..][..width].to_vec(),
            None => covers(panel, &panel.x, &panel.y.slice(row..row + 1), table),
        };
        looked_at += covers.len();
        lit.extend(covers.into_iter().filter(|&cover| cover > 0.0));
    }
    let rank = (lit.len().checked_sub(1)? as f64 * PERCENTILE).round() as usize;
    let white_point = *lit.select_nth_unstable_by(rank, f64::total_cmp).1;
    let strength = match brightening {
        Brightening::Full => 1.0,
        Brightening::AsNeeded => {
            strength_needed(white_point, 1.0 - lit.len() as f64 / looked_at as f64)
        }
    };
    Some(Gain {
        log_white_point: white_point.ln(),
        strength,
    })
}

/// The strength that lifts `white_point` to a cover that shows. The emptier the frame, the higher
/// that is.
fn strength_needed(white_point: f64, empty_share: f64) -> f64 {
    let wanted = (empty_share / MOSTLY_EMPTY).powi(2).clamp(FAINTEST, 1.0);
    if white_point >= wanted {
        0.0
    } else {
        1.0 - wanted.ln() / white_point.ln()
    }
}

/// The cover of each pixel. For pixels in full colour, that is how far one is from the background.
fn covers(panel: &PlacedPanel, x: &Axis, y: &Axis, table: &ColorTable) -> Vec<f64> {
    match &panel.content {
        // A map needs no brightening.
        Content::Cells(_) if panel.painter().is_some() => vec![1.0; x.len() * y.len()],
        Content::Cells(source) => {
            let mut tints = vec![Tint([255.0; 4]); table.colors.len()];
            let mut means = vec![Tint::default(); x.len() * y.len()];
            tints[0] = Tint::default();
            source.shade(x, y, &tints, &mut means);
            means.iter().map(|mean| mean.0[0] / 255.0).collect()
        }
        Content::Colors(painter) => {
            let mut colors = vec![Color::TRANSPARENT; x.len() * y.len()];
            painter.paint(x, y, Filter::Area, &table.colors, &mut colors);
            colors
                .into_iter()
                .map(|color| distance(color.into(), table.background().into()))
                .collect()
        }
    }
}

fn distance(one: Tint, other: Tint) -> f64 {
    (0..4)
        .map(|channel| (one.0[channel] - other.0[channel]).abs())
        .fold(0.0, f64::max)
        / 255.0
}

impl PlacedPanel {
    /// Moves each of the `means` of these pixels away from `blank`, as though it had more cover.
    pub(super) fn expose(
        &self,
        means: &mut [Tint],
        blank: Tint,
        [x, y]: [&Axis; 2],
        table: &ColorTable,
    ) {
        let Some(gain) = self.gain else { return };
        let strength = gain.strength
            * ease((self.units_per_pixel() * self.x.cells_per_unit() as f64).log(FULL_AT));
        if strength <= 0.0 {
            return;
        }
        let white = gain.log_white_point.exp().powf(strength);
        let gamma = 1.0 + (GAMMA - 1.0) * strength;
        let covers = match table.palette {
            Some(_) => means.iter().map(|&mean| distance(mean, blank)).collect(),
            None => covers(self, x, y, table),
        };
        for (mean, cover) in means
            .iter_mut()
            .zip(covers)
            .filter(|&(_, cover)| cover > 0.0)
        {
            let factor = (cover / white).min(1.0).powf(gamma) / cover;
            *mean = *mean * factor + blank * (1.0 - factor);
        }
    }
}
