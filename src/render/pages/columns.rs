//! Chooses how many columns a page's panels stand in.

use crate::model::{Plan, Region};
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
    let best_for = |aspect: f64| best_columns(count, region, aspect, plan.compares);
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

/// The number of columns in which `count` panels of `region` have the largest cells, on a page of
/// this `aspect`. With `prefers_full_rows`, each empty place counts against a choice.
fn best_columns(count: usize, region: Region, aspect: f64, prefers_full_rows: bool) -> usize {
    let merit = |columns: usize| {
        let rows = count.div_ceil(columns);
        let cells_across = columns as f64 * region.width() as f64;
        let cells_down = rows as f64 * region.height() as f64;
        let cell_size = (aspect / cells_across).min(1.0 / cells_down);
        let filled = count as f64 / (columns * rows) as f64;
        cell_size * if prefers_full_rows { filled } else { 1.0 }
    };
    (1..=count)
        .max_by(|&one, &other| merit(one).total_cmp(&merit(other)))
        .unwrap_or(count)
}
