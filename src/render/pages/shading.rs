//! Which filters an output uses, and when its cells cannot be shaded at all.
//!
//! Taking one cell for each pixel can miss every lit cell. So unless a filter is asked for, cells
//! that are smaller than pixels are shaded, with as much exposure as they need in order to show.
//! Cells that are larger than pixels stay crisp.

use crate::model::{Content, Error, Filter, Plan, Result, grouped, words};
use crate::render::Appearance;
use crate::render::exposure::Brightening;
use crate::render::panel::PlacedPanel;
use crate::settings::REGION;

/// The most times longer than wide that a pixel's part of the picture may be. Past it, floats lose
/// the short side.
const THINNEST_PIXEL: u64 = 1_000_000_000;
/// The most cells that shading visits one by one in a frame.
const MOST_CELLS: u64 = 10u64.pow(10);
/// The same where it was not asked for. A formula over a vaster region is sampled, which takes no
/// time.
const MOST_CELLS_UNASKED: u64 = 1 << 30;

/// How an output turns cells into pixels, for small cells and for large ones, and whether it
/// brightens sparse frames.
#[derive(Debug, Clone, Copy)]
pub struct Filters {
    /// For cells that are smaller than pixels.
    pub shrinking: Filter,
    /// For larger cells, and for maps.
    pub enlarging: Filter,
    pub brightening: Option<Brightening>,
}

impl Filters {
    /// Chooses the filters. `farthest` is the most crowded panel of any frame. `is_fixed` is
    /// whether its cells keep their size throughout.
    pub fn choose(
        farthest: &PlacedPanel,
        is_fixed: bool,
        plan: &Plan,
        appearance: &Appearance,
    ) -> Result<Self> {
        if appearance.filter.is_none() && is_shaded_unasked(farthest) {
            // A picture in full colour has no unlit cells, and a pale one must stay pale.
            let has_unlit_cells = matches!(farthest.content, Content::Cells(_));
            let brightening = has_unlit_cells.then_some(Brightening::AsNeeded);
            return Ok(Self {
                shrinking: Filter::Area,
                enlarging: Filter::Nearest,
                brightening,
            });
        }
        // Where every filter gives the same pixels, the nearest needs the fewest colours.
        let is_whole_cells = !plan.sizing.glides && farthest.cuts_no_cells();
        let are_all_alike = is_fixed && (farthest.linework.is_some() || is_whole_cells);
        let filter = if are_all_alike {
            Filter::Nearest
        } else {
            appearance.filter()
        };
        if filter == Filter::Area {
            check_shading(farthest)?;
        }
        let brightening = (appearance.filter == Some(Filter::Density)).then_some(Brightening::Full);
        Ok(Self {
            shrinking: filter,
            enlarging: filter,
            brightening,
        })
    }

    /// The filter that a flight is planned for. Under `Nearest` its ends are exactly the stills of
    /// their regions. That suits a ruling, but would make the far end of any other flight jump, so
    /// those are planned as if they were shaded.
    pub fn for_flight(plan: &Plan, appearance: &Appearance) -> Filter {
        if appearance.filter.is_none() && plan.ruling.is_none() {
            Filter::Area
        } else {
            appearance.filter()
        }
    }
}

/// Whether `panel` needs shading, and can be shaded quickly enough to do so without being asked.
fn is_shaded_unasked(panel: &PlacedPanel) -> bool {
    panel.drops_cells()
        && cells_to_visit(panel) <= MOST_CELLS_UNASKED as f64
        && !has_too_thin_pixels(panel)
}

/// Refuses shading that would take too long or come out wrong.
fn check_shading(panel: &PlacedPanel) -> Result<()> {
    if panel.painter().is_some() || !panel.drops_cells() {
        return Ok(());
    }
    if cells_to_visit(panel) > MOST_CELLS as f64 {
        return Err(Error::limit(format!(
            "shading would visit more than the limit of {} cells a frame",
            grouped(MOST_CELLS)
        ))
        .remedy(words!("choose a smaller {}", REGION)));
    }
    if has_too_thin_pixels(panel) {
        return Err(Error::limit(format!(
            "shading is limited to pixels that cover {} times more one way than the other",
            grouped(THINNEST_PIXEL)
        ))
        .remedy(words!("choose a less thin {}", REGION)));
    }
    Ok(())
}

/// How many cells shading would visit one by one.
fn cells_to_visit(panel: &PlacedPanel) -> f64 {
    match &panel.content {
        Content::Cells(source) if source.summarizes() => 0.0,
        _ => panel.x.units_per_pixel() * panel.y.units_per_pixel() * panel.slot.area() as f64,
    }
}

fn has_too_thin_pixels(panel: &PlacedPanel) -> bool {
    let stretch = panel.x.units_per_pixel() / panel.y.units_per_pixel();
    stretch.max(1.0 / stretch) > THINNEST_PIXEL as f64
}
