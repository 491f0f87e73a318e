//! Carves a single [district](super) of an organic maze, and finds its four doors and the ways
//! through it.

use super::patch::DistrictPatch;
use super::{Organic, doors};
use crate::model::Window;
use crate::source::maze::flood::Flood;
use crate::source::maze::plane::{Cell, Passages, Side};

/// One irregular area of an organic maze, with its passages and the door to each of its four
/// neighbours.
pub struct District {
    /// The links inside the district, and no others.
    pub passages: Passages,
    doors: [(Cell, Side); 4],
}

impl District {
    pub fn carve(maze: &Organic, tier: u32, owner: Cell) -> Self {
        let patch = DistrictPatch::carve(
            maze,
            tier,
            Window {
                x: owner.0,
                y: owner.1,
                width: 1,
                height: 1,
            },
        );
        let mut doors = [(owner, Side::East); 4];
        for door in doors::find(maze.seed, &patch, |first, toward| {
            first == owner || toward.step(first, 1) == owner
        }) {
            if door.owner == owner {
                doors[door.toward as usize] = (door.site, door.side);
            } else {
                doors[door.toward.opposite() as usize] =
                    (door.side.step(door.site, 1), door.side.opposite());
            }
        }
        let doors = doors.map(|(site, side)| (maze.cell_facing(tier, site, side), side));
        Self {
            passages: patch.passages,
            doors,
        }
    }

    /// The site or the cell, and its side, by which one leaves for the district whose owner lies `toward` this
    /// one's.
    pub fn door(&self, toward: Side) -> (Cell, Side) {
        self.doors[toward as usize]
    }

    /// The shortest way between two of its sites, with both of them.
    pub fn way(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let way = Flood::across_small(&self.passages, from)
            .way_to(to)
            .expect("a district is connected");
        way.into_iter()
            .map(|index| self.passages.links.cell(index as usize))
            .collect()
    }
}
