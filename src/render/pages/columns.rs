//! Chooses how many columns a page's panels stand in.

use crate::model::{Plan, Region, SmallCopy};
use crate::render::Appearance;

/// With no size asked for, panels to compare are wrapped for a page this many times as wide as it
/// is high. So three square panels stay in one row, and four take two.
const USUAL_ASPECT: f64 = 1.7;

/// The panels across and down, if they are not to stand as the `plan` has them.
pub fn wrapped_panels(
    plan: &Plan,
    region: Region,
    appearance: &Appearance,
) -> Option<(usize, usize)> {
    let (across, down) = plan.panels;
    let count = across * down;
    let shapes = shapes_of(plan, region);
    let best_for = |aspect: f64| best_columns(count, &shapes, aspect, plan.compares);
    let columns = match (appearance.figure.columns, appearance.paper) {
        (Some(columns), _) => columns.min(count),
        // Panels in several rows were arranged with a meaning.
        _ if down > 1 || count < 2 => return None,
        (None, Some(paper)) => best_for(paper.width_mm / paper.height_mm),
        (None, None) if plan.compares => best_for(USUAL_ASPECT),
        (None, None) => return None,
    };
    Some((columns, count.div_ceil(columns)))
}

/// The width and the height of each kind of panel. Small copies all get the same area, so that each
/// counts alike.
fn shapes_of(plan: &Plan, region: Region) -> Vec<[f64; 2]> {
    if plan.copies.is_empty() {
        return vec![[region.width() as f64, region.height() as f64]];
    }
    let shape = |copy: &SmallCopy| {
        let width = copy.spacing.length(0, copy.region.width() as f64);
        let height = copy.spacing.length(1, copy.region.height() as f64);
        let side = (width * height).sqrt();
        [width / side, height / side]
    };
    plan.copies.iter().map(shape).collect()
}

/// The number of columns in which `count` panels of these `shapes` are the largest, on a page of
/// this `aspect`. With `prefers_full_rows`, each empty place counts against a choice.
fn best_columns(count: usize, shapes: &[[f64; 2]], aspect: f64, prefers_full_rows: bool) -> usize {
    let merit = |columns: usize| {
        let rows = count.div_ceil(columns);
        let scale_of = |&[width, height]: &[f64; 2]| {
            (aspect / (columns as f64 * width)).min(1.0 / (rows as f64 * height))
        };
        let scales: f64 = shapes.iter().map(scale_of).sum();
        let filled = count as f64 / (columns * rows) as f64;
        scales * if prefers_full_rows { filled } else { 1.0 }
    };
    (1..=count)
        .max_by(|&one, &other| merit(one).total_cmp(&merit(other)))
        .unwrap_or(count)
}
