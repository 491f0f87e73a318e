//! Where a trail that draws itself differs between two frames, so that only that part is drawn.
//!
//! Each cell draws its own piece of the trail, from its middle to the middles of its sides. So all
//! that changes lies in the box of those places, for the cells that the trail has newly reached.

use super::MazeScene;
use crate::model::{Place, Region, Window};
use crate::source::maze::plane::{Cell, Lattice, spanning};

impl MazeScene {
    /// The units that hold the middle of the trail in `cells`, however it runs through them. Its
    /// width may reach beyond them. `None` if there are no cells.
    pub(super) fn units_of_trail_in(&self, cells: &[Cell]) -> Option<Region> {
        let first = *cells.first()?;
        let site = self.sealed.as_ref().map(|sealed| &sealed.site);
        let around_first = Lattice {
            tiling: self.tiling,
            window: Window::of(spanning(first, first, 0)),
        };
        let lattice = site.map_or(around_first, |site| site.lattice);

        let mut places: Vec<Place> = Vec::new();
        for &cell in cells {
            let tile = lattice.tile_of(cell);
            places.push(lattice.center(tile));
            places.extend(lattice.edges(tile).iter().map(|edge| edge.line.at(0.5)));
            // At a border, a gate may be anywhere on the cell's outline.
            let border_cell = site.and_then(|site| site.border.cells.get(&tile));
            places.extend(border_cell.iter().flat_map(|cell| cell.bounds));
        }
        if self.ends.is_some_and(|[_, goal]| cells.contains(&goal)) {
            places.extend(self.middle_of_bare_room());
        }

        let unit = lattice.tiling.unit();
        let along = |axis: usize| places.iter().map(move |place| place[axis] / unit[axis]);
        let least = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min).floor() as i64);
        let most = [0, 1].map(|axis| along(axis).fold(f64::MIN, f64::max).ceil() as i64);
        let (left, top) = lattice.cell(least);
        let (right, bottom) = lattice.cell(most);
        Some(Region::between(left, top, right, bottom))
    }
}
