//! When cells are shaded though no filter was asked for, and when they cannot be shaded at all.
//!
//! Taking one cell for each pixel can miss every lit cell, so cells that are smaller than pixels are shaded. A sparse
//! picture would then be nearly blank, so it is shaded by density. Cells that are larger than pixels stay crisp.

use crate::model::setting::{AREA_FILTER, REGION};
use crate::model::{Content, Error, Filter, Result, grouped};
use crate::render::ColorTable;
use crate::render::exposure::lit_share;
use crate::render::panel::PlacedPanel;

/// The most times longer than wide that a pixel's part of the picture may be. Past it, floats lose the short side.
const THINNEST_PIXEL: u64 = 1_000_000_000;
/// The most cells that shading visits one by one in a frame.
const MOST_CELLS: u64 = 10u64.pow(10);
/// The same where it was not asked for. No stored frame has more, so only a formula over a vast region goes unshaded.
const MOST_CELLS_UNASKED: u64 = 1 << 30;
/// A picture is sparse if less than this share of its cells is lit.
const SPARSE_SHARE: f64 = 0.05;

/// Refuses shading that would take too long or come out wrong, on a page whose most crowded panel is `panel`.
pub fn check_shading(panel: &PlacedPanel, filter: Filter) -> Result<()> {
    if filter == Filter::Nearest || panel.painter().is_some() || !panel.drops_cells() {
        return Ok(());
    }
    if panel.cells_to_shade() > MOST_CELLS as f64 {
        return Err(Error::limit(format!(
            "{AREA_FILTER} would visit more than the limit of {} cells a frame; choose a smaller {REGION}",
            grouped(MOST_CELLS)
        )));
    }
    if panel.has_too_thin_pixels() {
        return Err(Error::limit(format!(
            "{AREA_FILTER} is limited to pixels that cover {} times more one way than the other; choose a less thin {REGION}",
            grouped(THINNEST_PIXEL)
        )));
    }
    Ok(())
}

impl PlacedPanel {
    /// How many cells the area filter would visit one by one.
    fn cells_to_shade(&self) -> f64 {
        match &self.content {
            Content::Cells(source) if source.summarizes() => 0.0,
            _ => self.x.units_per_pixel() * self.y.units_per_pixel() * self.slot.area() as f64,
        }
    }

    fn has_too_thin_pixels(&self) -> bool {
        let stretch = self.x.units_per_pixel() / self.y.units_per_pixel();
        stretch.max(1.0 / stretch) > THINNEST_PIXEL as f64
    }

    /// Whether it needs shading, and can be shaded in a time that nobody need be asked about.
    pub(super) fn is_shaded_unasked(&self) -> bool {
        self.drops_cells() && self.cells_to_shade() <= MOST_CELLS_UNASKED as f64 && !self.has_too_thin_pixels()
    }

    /// Whether shading by area alone would leave it faint.
    pub(super) fn is_sparse(&self, table: &ColorTable) -> bool {
        // A picture in full colour has no unlit cells, and a pale one must stay pale.
        matches!(self.content, Content::Cells(_)) && lit_share(self, table) < SPARSE_SHARE
    }
}
