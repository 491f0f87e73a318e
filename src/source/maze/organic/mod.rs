//! An endless maze with no seams: a tree of trees, over districts whose borders wander at every
//! scale.
//!
//! Tier 0 is the cells. Each *site* of a tier is owned by a site of the next, and all those with
//! one owner form a *district*, which is carved as a spanning tree of its own. Districts whose
//! owners are neighbours have one door, and it is open if the owners are linked in their own tier.
//! Putting a tree for each node of a tree, and a door for each edge, leaves a tree; and since every
//! tier shrinks coordinates, any two cells meet in some district.
//!
//! Other tilings change only how a district of tier 0 is carved. A hexagon touches the same four
//! cells that a square does, and two more. So does a pair of triangles, which is therefore one site.
//! A weave's tunnels stay inside their district.

mod carve;
mod district;
mod doors;
mod labyrinth;
mod patch;
mod route;
mod zoom;

use rustc_hash::FxHashMap;

use self::district::District;
pub use self::labyrinth::{Labyrinth, blocks_under, trace_round};
use self::patch::DistrictPatch;
use super::carve::Texture;
use super::hash::{Decision, Hash};
use super::plane::{Carver, Cell, CellMap, Lens, Route, Side, spanning};
use crate::model::{Tiling, Window};

/// The `Carver` of the endless maze of irregular districts.
#[derive(Clone, Copy)]
pub struct Organic {
    pub seed: Hash,
    pub tiling: Tiling,
    pub texture: Texture,
}

impl Organic {
    /// How many cells of a row are one site of `tier`.
    fn cells_in_site(&self, tier: u32) -> usize {
        if tier == 0 && self.tiling == Tiling::Triangles {
            2
        } else {
            1
        }
    }

    /// The site of tier 0 that holds `cell`.
    fn site_of(&self, (x, y): Cell) -> Cell {
        (x >> self.cells_in_site(0).ilog2(), y)
    }

    /// The cell of a `site` of `tier` that touches the next site on this `side`.
    fn cell_facing(&self, tier: u32, (x, y): Cell, side: Side) -> Cell {
        if self.cells_in_site(tier) == 1 {
            return (x, y);
        }
        // In an even row the first of the two triangles points up, and so has a side below it.
        let second = match side {
            Side::West => 0,
            Side::East => 1,
            Side::South => y & 1,
            Side::North => 1 - (y & 1),
        };
        (2 * x + second, y)
    }
}

/// The zoom steps from the cells up to `tier`. Its sites are 2 to this power apart.
fn level_of(tier: u32) -> u32 {
    if tier == 0 { 0 } else { 2 + 3 * tier }
}

impl Carver for Organic {
    fn tiling(&self) -> Tiling {
        self.tiling
    }

    fn links(&self, window: Window) -> CellMap<u8> {
        // A link needs the cell beyond it too.
        let region = window.region();
        let first = self.site_of((region.x(), region.y()));
        let last = self.site_of((region.right(), region.bottom()));
        let reach = Window::of(spanning(first, last, 0));
        let mut patch = DistrictPatch::carve(self, 0, zoom::ancestors(reach, level_of(1)));
        let mut upper = UpperTiers {
            maze: self,
            districts: FxHashMap::default(),
        };
        let owners = patch.owners.region();
        let is_open = |owner: Cell, side: Side| {
            let next = side.step(owner, 1);
            owners.contains(owner.0, owner.1)
                && owners.contains(next.0, next.1)
                && upper.is_linked(1, owner, side)
        };
        for door in doors::find(self.seed, &patch, is_open) {
            let cell = self.cell_facing(0, door.site, door.side);
            patch.passages.links.open(cell, door.side);
        }
        patch.passages.links.part(window)
    }

    fn route(&self, ends: [Cell; 2]) -> Option<Box<dyn Route>> {
        Some(Box::new(route::Lazy::new(*self, ends)))
    }

    fn relief(&self, columns: &[i128], rows: &[i128], lens: Lens, out: &mut [f32]) {
        let site_column = |&x: &i128| self.site_of((x, 0)).0;
        let columns: Vec<i128> = columns.iter().map(site_column).collect();
        let weights = lens.weights((1..).map(|tier| f64::from(level_of(tier)).exp2()));
        let finest = lens.grain.log2().round().max(0.0) as u32;
        let site = |cell: i128| (cell + (1 << finest >> 1)) >> finest;
        let last = (site(columns[columns.len() - 1]), site(rows[rows.len() - 1]));
        let sites = Window::of(spanning((site(columns[0]), site(rows[0])), last, 0));
        let top = level_of(weights.len() as u32).max(finest);
        let mut heights = CellMap::<f32>::blank(zoom::ancestors(sites, top - finest));
        for level in (finest..=top).rev() {
            if let Some((_, weight)) = (1..)
                .zip(&weights)
                .find(|&(tier, &weight)| level_of(tier) == level && weight > 0.0)
            {
                let hash = self.seed.to(Decision::Colour, level);
                for index in 0..heights.values.len() {
                    heights.values[index] += weight * hash.at(heights.cell(index)).signed_unit();
                }
            }
            if level > finest {
                heights = zoom::spread(self.seed, level - 1, &heights)
                    .part(zoom::ancestors(sites, level - 1 - finest));
            }
        }
        let offsets: Vec<usize> = columns
            .iter()
            .map(|&x| (site(x) - sites.x) as usize)
            .collect();
        for (&y, out) in rows.iter().zip(out.chunks_exact_mut(columns.len())) {
            let row = &heights.values[sites.offset(sites.x, site(y))..];
            out.iter_mut()
                .zip(&offsets)
                .for_each(|(height, &offset)| *height = row[offset]);
        }
    }
}

/// The tiers above the cells, carved a district at a time as questions reach them.
struct UpperTiers<'a> {
    maze: &'a Organic,
    districts: FxHashMap<(u32, Cell), District>,
}

impl UpperTiers<'_> {
    fn is_linked(&mut self, tier: u32, site: Cell, side: Side) -> bool {
        let Organic { seed, texture, .. } = *self.maze;
        // Loops are common inside districts, so rare ones between them would show their borders.
        let percent = if tier == 1 { 50 } else { 15 };
        if texture.has_loops
            && seed
                .to(Decision::Loop, tier)
                .at(side.keeper(site))
                .and(side.link().into())
                .below(100)
                < percent
        {
            return true;
        }
        let owner = zoom::owner(seed, tier, site);
        let district = self
            .districts
            .entry((tier, owner))
            .or_insert_with(|| District::carve(self.maze, tier, owner));
        match Side::ALL
            .into_iter()
            .find(|&toward| district.door(toward) == (site, side))
        {
            Some(toward) => self.is_linked(tier + 1, owner, toward),
            None => district.passages.links.is_open(site, side),
        }
    }
}

#[cfg(test)]
mod tests;
