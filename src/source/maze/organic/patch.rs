//! Carves a rectangle of whole [districts](super) of an organic maze. Each site is labelled with
//! its district, and the doors between districts are still shut.

use super::carve::{Board, add_loops};
use super::{Organic, level_of, zoom};
use crate::model::Window;
use crate::source::maze::hash::Decision;
use crate::source::maze::plane::{Cell, CellMap};

/// The passages of a block of neighbouring districts in one tier, with a map of which district each
/// site belongs to.
pub struct DistrictPatch {
    pub tier: u32,
    /// The owners of the districts that are carved.
    pub owners: Window,
    /// Those owners and one more all round, whose districts show in part. A label is an index into
    /// this window.
    pub ring: Window,
    /// The label of each site's owner.
    pub labels: CellMap<u8>,
    pub links: CellMap<u8>,
}

impl DistrictPatch {
    pub fn carve(maze: &Organic, tier: u32, owners: Window) -> Self {
        let ring = Window {
            x: owners.x - 1,
            y: owners.y - 1,
            width: owners.width + 2,
            height: owners.height + 2,
        };
        debug_assert!(ring.area() < usize::from(u8::MAX));
        let levels = level_of(tier)..level_of(tier + 1);
        let spacing = 1 << levels.len();
        let labels = CellMap {
            window: ring,
            values: (0..ring.area() as u8).collect(),
        };
        let labels = levels.rev().fold(labels, |labels, level| {
            zoom::spread(maze.seed, level, &labels)
        });
        let mut links = CellMap::blank(labels.window);
        let hash = maze.seed.to(Decision::Carve, tier);
        for (column, row) in
            (1..=owners.height).flat_map(|row| (1..=owners.width).map(move |column| (column, row)))
        {
            let owner: Cell = (ring.x + column as i128, ring.y + row as i128);
            let centre = (row * labels.window.width + column) * spacing;
            let random = hash.at(owner).stream();
            let mut board = Board::new(&labels, centre, spacing);
            match tier {
                0 if maze.bushy => board.carve_uniform(random),
                0 => board.carve_winding(random),
                // With the origin a dead end in every tier, the tree has one way out to infinity,
                // not two, and so the labyrinth that runs round it is one line.
                _ if owner == (0, 0) => board.carve_uniform_with_dead_end(random),
                _ => board.carve_uniform(random),
            }
            board.copy_to(&mut links);
            if maze.loops && tier == 0 {
                add_loops(
                    &labels,
                    &mut links.values,
                    centre,
                    spacing,
                    maze.seed.to(Decision::Loop, tier).at(owner).stream(),
                );
            }
        }
        Self {
            tier,
            owners,
            ring,
            labels,
            links,
        }
    }

    /// How many sites apart the owners are.
    pub fn spacing(&self) -> usize {
        1 << (level_of(self.tier + 1) - level_of(self.tier))
    }
}
