//! Whether a plot stands beside the cells or under them, and how the two share a page.

use super::Extent;

/// Cells that are more than this many times as wide as high have their plot under them.
const WIDE: f64 = 1.45;
/// The share of the page that a plot takes, beside the cells and under them.
pub const SHARE_BESIDE: f64 = 0.5;
pub const SHARE_UNDER: f64 = 0.4;

/// Whether the plot goes under panels of this shape, and not beside them. An upright `page` has
/// more room there for all but narrow panels.
pub fn lies_under(grid: Extent, page: Option<Extent>) -> bool {
    let is_upright = page.is_some_and(|page| page.height > 1.2 * page.width);
    let least_aspect = if is_upright { 1.0 / WIDE } else { WIDE };
    grid.width > least_aspect * grid.height
}

/// What a plot leaves of `page` for the cells.
pub fn room_for_cells(page: Extent, is_under: bool) -> Extent {
    match is_under {
        true => Extent::new(page.width, page.height * (1.0 - SHARE_UNDER)),
        false => Extent::new(page.width * (1.0 - SHARE_BESIDE), page.height),
    }
}
