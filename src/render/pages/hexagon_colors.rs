//! Settles the colours that hexagons add to an output: those of a grid, and of smooth edges.

use crate::model::{Filter, Job, Plan, any_of, words};
use crate::render::art::grid_color;
use crate::render::hexagons::{Honeycomb, line_width};
use crate::render::panel::PlacedPanel;
use crate::render::{Appearance, ColorTable};
use crate::settings::{GRID, SCALE, SIZE};

impl Honeycomb {
    /// `farthest` has the smallest cells, and `is_fixed` is whether they keep their size.
    pub(super) fn choose_colors(
        &mut self,
        farthest: &PlacedPanel,
        is_fixed: bool,
        plan: &Plan,
        appearance: &Appearance,
        table: &mut ColorTable,
        job: &Job,
    ) {
        self.grid = grid_color(&appearance.cells, plan, appearance.theme, table);
        let lacks_room = line_width(1.0 / farthest.x.units_per_pixel()) == 0.0;
        if lacks_room && self.grid.is_some() && appearance.cells.grid.is_some() {
            let cause = words!("{} is left out where the cells are too small for it", GRID);
            job.note(cause.remedy(words!("a larger {} makes room", any_of([SCALE, SIZE]))));
        }
        if lacks_room && is_fixed {
            self.grid = None;
        }
        // A palette for shading has every mix of its two colours already.
        let has_all_mixes = table.filter != Filter::Nearest && self.grid.is_none();
        let has_no_edges = is_fixed && farthest.drops_cells();
        if !has_all_mixes && !has_no_edges {
            table.add(&self.shades(&table.colors));
        }
    }
}
