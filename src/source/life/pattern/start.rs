//! The cells of a Life pattern at step 0, and where they are placed on a bounded grid.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::Region;
use crate::source::life::plane::Plane;
use crate::source::life::rule::Rule;
use crate::source::life::snapshot::{PlaneKey, Snapshot};
use crate::source::life::tree::Tree;
use crate::source::life::world::World;

/// A Life pattern as it was read, in any number of dimensions, held as planes or as a quadtree.
#[derive(Debug, Clone, Default)]
pub struct Start {
    /// The x,y planes by their other coordinates. No plane is empty, and no key ends in 0.
    pub planes: BTreeMap<PlaneKey, Plane>,
    /// Is used instead of `planes` for one plane that came as a tree, has more than two states, or
    /// lies far out.
    pub tree: Option<Arc<Tree>>,
    pub placement: Placement,
}

/// Where a pattern goes on a bounded grid.
#[derive(Debug, Clone, Copy, Default)]
pub enum Placement {
    /// The file places its cells, and the grid lies around the origin.
    #[default]
    Own,
    /// The pattern has this size, and goes in the middle.
    Sized([i128; 2]),
    /// As in Golly: in the middle if a header's size can be right, and otherwise at the top left.
    Stated([i128; 2]),
}

impl Start {
    /// The only plane, if all cells lie where the other coordinates are 0.
    pub fn flat(&self) -> Option<World> {
        let plane = || {
            World::Planes(Snapshot::flat(
                self.planes.values().next().cloned().unwrap_or_default(),
            ))
        };
        (self.axes() == 0).then(|| self.tree.clone().map_or_else(plane, World::Tree))
    }

    /// The number of coordinates after x and y that the cells need.
    pub fn axes(&self) -> usize {
        self.planes.keys().map(Vec::len).max().unwrap_or(0)
    }

    pub fn bounds(&self) -> Option<Region> {
        let of_tree = self.tree.iter().filter_map(|tree| tree.bounds);
        self.planes
            .values()
            .filter_map(Plane::bounds)
            .chain(of_tree)
            .reduce(|all, one| all.union(one))
    }

    /// The top-left cell of the rule's bounded grid, if it has one.
    pub fn grid_corner(&self, rule: &Rule) -> [i128; 2] {
        let Some(sides) = rule.grid.map(|grid| grid.sides.map(i128::from)) else {
            return [0, 0];
        };
        let fits = |size: [i128; 2]| {
            (0..2).all(|axis| size[axis] > 0 && (size[axis] <= sides[axis] || sides[axis] == 0))
        };
        let size = match self.placement {
            Placement::Own => [0, 0],
            Placement::Stated(size) if !fits(size) => return [0, 0],
            Placement::Sized(size) | Placement::Stated(size) => size,
        };
        [0, 1].map(|axis| {
            if sides[axis] == 0 {
                0
            } else {
                size[axis] / 2 - sides[axis] / 2
            }
        })
    }
}
