//! The density filter: the area filter, with so long an exposure that a sparse picture shows.
//!
//! A pixel's *cover* is the share of it that is lit. Covers are divided by the *white point*, which 95% of the pixels with
//! anything in them stay under, and then raised to a power that lifts the faint ones. As cells grow to the size of
//! pixels this fades out, so a flight ends on plain cells. An animation measures a few of its frames, and eases from
//! each to the next.

use super::panel::PlacedPanel;
use super::{ColorTable, Page};
use crate::model::{Axis, Color, Content, Filter, Job, Result, Tint, ease};

const PERCENTILE: f64 = 0.95;
const GAMMA: f64 = 0.6;
/// The cells across a pixel at which the exposure is whole.
const FULL_AT: f64 = 4.0;
const MOST_MEASURED_FRAMES: usize = 25;
/// Rows are measured until this many pixels have anything in them, or the second number have been looked at.
const ENOUGH_LIT: usize = 20_000;
const MOST_LOOKED_AT: usize = 1 << 24;

/// The logarithm of the white point at some frames, in their order.
#[derive(Debug, Clone, Default)]
pub struct Exposure(Vec<(usize, f64)>);

impl Exposure {
    /// If the `frames` make a flight, each measure is blended with those beside it.
    pub fn measure(frames: usize, flies: bool, page: impl Fn(usize) -> Result<Page> + Sync, job: &Job) -> Result<Self> {
        let count = frames.min(MOST_MEASURED_FRAMES);
        let (stage, mut keys) = (job.stage("exposing", Some(count as u64)), Vec::new());
        let measure = |key: usize| {
            let index = key * (frames - 1) / (count - 1).max(1);
            let page = page(index)?;
            let points = page.panels.iter().filter_map(|panel| white_point(panel, &page.table));
            Ok(points.reduce(f64::max).map(|point| (index, point.ln())))
        };
        job.map_ordered(count, measure, |key| {
            keys.extend(key);
            stage.advance(1)
        })?;
        let blended = |at: usize| match keys.get(at.wrapping_sub(1)).zip(keys.get(at + 1)).filter(|_| flies) {
            Some(((_, before), (_, after))) => (keys[at].0, (before + 2.0 * keys[at].1 + after) / 4.0),
            None => keys[at],
        };
        Ok(Self((0..keys.len()).map(blended).collect()))
    }

    pub fn white_point(&self, frame: usize) -> f64 {
        let next = self.0.partition_point(|&(index, _)| index < frame);
        match (self.0.get(next.wrapping_sub(1)), self.0.get(next)) {
            (Some(&(from, before)), Some(&(to, after))) => {
                before + (after - before) * (frame - from) as f64 / (to - from) as f64
            }
            (before, after) => before.or(after).map_or(0.0, |&(_, point)| point),
        }
        .exp()
    }
}

/// The share of the panel that is lit, judged from a few rows.
pub fn lit_share(panel: &PlacedPanel, table: &ColorTable) -> f64 {
    const MEASURED_ROWS: usize = 32;
    let covers: Vec<f64> = spread_rows(panel, table).take(MEASURED_ROWS).flatten().collect();
    covers.iter().sum::<f64>() / covers.len() as f64
}

/// The covers in rows of the panel. However many rows are taken, they are spread evenly.
fn spread_rows(panel: &PlacedPanel, table: &ColorTable) -> impl Iterator<Item = Vec<f64>> {
    let rows = panel.y.len();
    // A stride near the golden ratio does not fall in with a pattern's own period.
    let stride = (rows * 618 / 1000..).find(|&stride| num_integer::gcd(stride, rows) == 1).unwrap_or(1);
    (0..rows.min(MOST_LOOKED_AT.div_ceil(panel.x.len()))).map(move |turn| {
        let row = (rows / 2 + turn * stride) % rows;
        covers(panel, &panel.x, &panel.y.slice(row..row + 1), table)
    })
}

/// `None` if no pixel has anything in it.
fn white_point(panel: &PlacedPanel, table: &ColorTable) -> Option<f64> {
    let mut lit = Vec::new();
    for row in spread_rows(panel, table) {
        lit.extend(row.into_iter().filter(|&cover| cover > 0.0));
        if lit.len() >= ENOUGH_LIT {
            break;
        }
    }
    let rank = (lit.len().checked_sub(1)? as f64 * PERCENTILE).round() as usize;
    Some(*lit.select_nth_unstable_by(rank, f64::total_cmp).1)
}

/// For pixels in full colour, the cover is how far one is from the background.
fn covers(panel: &PlacedPanel, x: &Axis, y: &Axis, table: &ColorTable) -> Vec<f64> {
    match &panel.content {
        // A map has no need of it.
        Content::Cells(_) if panel.painter().is_some() => vec![1.0; x.len() * y.len()],
        Content::Cells(source) => {
            let (mut tints, mut means) =
                (vec![Tint([255.0; 4]); table.colors.len()], vec![Tint::default(); x.len() * y.len()]);
            tints[0] = Tint::default();
            source.shade(x, y, &tints, &mut means);
            means.iter().map(|mean| mean.0[0] / 255.0).collect()
        }
        Content::Colors(painter) => {
            let mut colors = vec![Color::TRANSPARENT; x.len() * y.len()];
            painter.paint(x, y, Filter::Area, &table.colors, &mut colors);
            colors.into_iter().map(|color| distance(color.into(), table.background().into())).collect()
        }
    }
}

fn distance(one: Tint, other: Tint) -> f64 {
    (0..4).map(|channel| (one.0[channel] - other.0[channel]).abs()).fold(0.0, f64::max) / 255.0
}

impl PlacedPanel {
    /// Moves each of the `means` of these pixels away from `blank`, as though it had more cover.
    pub(super) fn expose(&self, means: &mut [Tint], blank: Tint, [x, y]: [&Axis; 2], table: &ColorTable) {
        let strength = ease((self.units_per_pixel() * self.x.cells_per_unit() as f64).log(FULL_AT));
        let Some(white) = self.white_point.filter(|_| strength > 0.0) else { return };
        let (white, gamma) = (white.powf(strength), 1.0 + (GAMMA - 1.0) * strength);
        let covers = match table.palette {
            Some(_) => means.iter().map(|&mean| distance(mean, blank)).collect(),
            None => covers(self, x, y, table),
        };
        for (mean, cover) in means.iter_mut().zip(covers).filter(|&(_, cover)| cover > 0.0) {
            let gain = (cover / white).min(1.0).powf(gamma) / cover;
            *mean = *mean * gain + blank * (1.0 - gain);
        }
    }
}
