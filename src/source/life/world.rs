//! The cells at one step of Life, held as flat planes or as a quadtree, whichever the engine made.
//! It answers the same questions for both.

use std::borrow::Cow;
use std::sync::Arc;

use super::plane::{BitBlock, NEAR, Plane};
use super::snapshot::Snapshot;
use super::tree::{Patch, Tree};
use crate::model::{Count, Region};

/// A leaf as blocks, which straddle its rows, while they are gathered and sorted.
const FLAT_LEAF_BYTES: f64 = 400.0;

/// The state of a run of Life at one step, which is what engines give and pictures are drawn from.
#[derive(Debug, Clone)]
pub enum World {
    Planes(Snapshot),
    /// A quadtree, which is always of two dimensions.
    Tree(Arc<Tree>),
}

impl World {
    /// How many cells are in any state but 0.
    pub fn count(&self) -> Count {
        match self {
            Self::Planes(planes) => planes.count(),
            Self::Tree(tree) => tree.count(),
        }
    }

    /// The smallest region of x and y that holds every cell that is not in state 0.
    pub fn bounds(&self) -> Option<Region> {
        match self {
            Self::Planes(planes) => planes.bounds(),
            Self::Tree(tree) => tree.bounds,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Planes(planes) => planes.bytes(),
            Self::Tree(tree) => size_of::<Tree>() + tree.arena.bytes(),
        }
    }

    pub fn planes(&self) -> Option<&Snapshot> {
        if let Self::Planes(planes) = self {
            Some(planes)
        } else {
            None
        }
    }
}

/// These methods are for a world of two dimensions.
impl World {
    /// Visits the cells that are `within`, and some that are near.
    pub fn patches(&self, within: Region, visit: impl FnMut(Patch)) {
        match self {
            Self::Planes(planes) => {
                let blocks = planes.plane(&[]).blocks_in(within);
                blocks.map(patch_of).for_each(visit);
            }
            Self::Tree(tree) => tree.arena.patches(tree.root, within, visit),
        }
    }

    pub fn tree(&self) -> Arc<Tree> {
        match self {
            Self::Planes(planes) => {
                let patches = planes.plane(&[]).blocks().iter().map(patch_of);
                Arc::new(Tree::of_patches(patches, 1))
            }
            Self::Tree(tree) => tree.clone(),
        }
    }

    /// The cells `within` and some near, as a plane for each state from 1, whose origin is the cell
    /// `origin`. `None` if they lie too far from that, or would take more than `room` bytes.
    pub fn layers(&self, within: Region, origin: [i128; 2], room: u64) -> Option<Vec<Plane>> {
        let Some(within) = self.bounds().and_then(|bounds| bounds.intersection(within)) else {
            return Some(vec![Plane::default()]);
        };
        let near = Region::between(
            origin[0] - NEAR,
            origin[1] - NEAR,
            origin[0] + NEAR,
            origin[1] + NEAR,
        );
        if !near.encloses(within) {
            return None;
        }
        if let Self::Tree(tree) = self
            && tree.leaves_within(within) * FLAT_LEAF_BYTES > room as f64
        {
            return None;
        }
        let mut layers = vec![Vec::new()];
        self.patches(
            within,
            |Patch {
                 corner: [x, y],
                 state,
                 bits,
             }| {
                layers.resize(layers.len().max(state.into()), Vec::new());
                let pieces = BitBlock { y: 0, x: 0, bits }
                    .moved((x - origin[0]) as i64, (y - origin[1]) as i64);
                layers[usize::from(state) - 1]
                    .extend(pieces.into_iter().filter(|piece| piece.bits != 0));
            },
        );
        Some(layers.into_iter().map(Plane::from_iter).collect())
    }

    /// The cells in state 1, on the terms of [`World::layers`].
    pub fn flat(&self, room: u64) -> Option<Cow<'_, Plane>> {
        match self {
            Self::Planes(planes) => Some(Cow::Borrowed(planes.plane(&[]))),
            Self::Tree(tree) => Some(Cow::Owned(
                self.layers(tree.root.region(), [0, 0], room)?
                    .swap_remove(0),
            )),
        }
    }
}

fn patch_of(&BitBlock { y, x, bits }: &BitBlock) -> Patch {
    Patch {
        corner: [x, y].map(|at| 8 * i128::from(at)),
        state: 1,
        bits,
    }
}
