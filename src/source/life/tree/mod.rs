//! A plane of cells as a quadtree in which equal squares are one. A regular pattern takes little
//! room at any size, and whatever is asked of it is worked out once for each distinct square.

mod arena;
mod index;
pub mod leaf;
mod store;

use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::arena::{Arena, EMPTY, Id, Patch, Root, Summary, UNKNOWN, corner_of};
use self::arena::{LEAF, Node};
use self::leaf::{Bits, LEAF_LEVEL, by_state, occupied, planes_for};
pub use self::store::Store;
use crate::model::{Count, Region};

/// One step of a world. Its arena holds nothing else.
#[derive(Debug, Clone)]
pub struct Tree {
    pub arena: Arena,
    pub root: Root,
    /// The smallest region that holds every cell that is not 0.
    pub bounds: Option<Region>,
}

impl Tree {
    /// Copies all that lies under `root`, which is about `size` squares.
    pub fn copied(from: &Arena, root: Root, size: usize) -> Self {
        let mut tree = Self {
            arena: Arena::new(from.planes),
            root,
            bounds: None,
        };
        tree.arena.nodes.reserve(size);
        tree.root.id = tree.copy(
            from,
            root.id,
            &mut FxHashMap::with_capacity_and_hasher(size, FxBuildHasher),
        );
        tree.arena.nodes.shrink_to_fit();
        tree.arena.leaves.shrink_to_fit();
        let [x, y] = root.corner();
        let side = 1 << root.level;
        let bounds = || {
            let [left, top, right, bottom] =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(axis, end)| tree.margin(axis, end));
            Region::between(x + left, y + top, x + side - right, y + side - bottom)
        };
        Self {
            bounds: (root.id != EMPTY).then(bounds),
            ..tree
        }
    }

    pub fn of_patches(patches: impl IntoIterator<Item = Patch>, highest_state: u8) -> Self {
        let mut store = Store::new(planes_for(highest_state));
        let root = store.add_patches(patches);
        Self::copied(&store.arena, root, store.arena.len())
    }

    fn copy(&mut self, from: &Arena, id: Id, copies: &mut FxHashMap<Id, Id>) -> Id {
        if let Some(&copy) = if id == EMPTY {
            Some(&EMPTY)
        } else {
            copies.get(&id)
        } {
            return copy;
        }
        let copy = if id & LEAF != 0 {
            let copy = self.arena.next_leaf();
            self.arena.leaves.extend_from_slice(from.leaf(id));
            copy
        } else {
            let quarters = from.quarters(id).map(|id| self.copy(from, id, copies));
            self.arena.nodes.push(Node::new(quarters));
            self.arena.nodes.len() as Id - 1
        };
        copies.insert(id, copy);
        copy
    }

    /// The empty columns or rows at one `end` of the root. Only the distinct squares nearest to
    /// that end are followed.
    fn margin(&self, axis: usize, end: usize) -> i128 {
        let mut nearest = vec![self.root.id];
        let mut next = Vec::new();
        let mut margin = 0;
        for level in (LEAF_LEVEL..self.root.level).rev() {
            for half in [end, 1 - end] {
                let quarters = nearest
                    .iter()
                    .flat_map(|&id| self.arena.quarters(id).into_iter().enumerate());
                next.extend(
                    quarters
                        .filter(|&(at, id)| at >> axis & 1 == half && id != EMPTY)
                        .map(|(_, id)| id),
                );
                if !next.is_empty() {
                    break;
                }
                margin += 1 << level;
            }
            next.sort_unstable();
            next.dedup();
            std::mem::swap(&mut nearest, &mut next);
            next.clear();
        }
        let cells = occupied(
            &nearest
                .iter()
                .map(|&id| occupied(self.arena.leaf(id)))
                .collect::<Vec<Bits>>(),
        );
        let line = |y: usize| {
            if axis == 0 {
                cells.row(y)
            } else {
                u16::from(cells.row(y) != 0) << y
            }
        };
        let lines = (0..16).fold(0, |all, y| all | line(y));
        margin
            + i128::from(if end == 0 {
                lines.trailing_zeros()
            } else {
                lines.leading_zeros()
            })
    }

    /// The cells in any state but 0.
    pub fn count(&self) -> Count {
        let of_leaf = |leaf: &[Bits]| BigUint::from(occupied(leaf).count());
        Count(
            self.arena
                .summary(of_leaf, |quarters| quarters.into_iter().sum())
                .of(self.root.id)
                .clone(),
        )
    }

    /// The sum over the leaves, each as often as it occurs.
    pub fn total(&self, of_leaf: impl Fn(&[Bits]) -> f64) -> f64 {
        *self
            .arena
            .summary(of_leaf, |quarters| quarters.into_iter().sum())
            .of(self.root.id)
    }

    /// At least the leaves `within` that are not empty.
    pub fn leaves_within(&self, within: Region) -> f64 {
        let span = |length: u128| (length / 16 + 2) as f64;
        self.total(|leaf| f64::from(!occupied(leaf).is_empty()))
            .min(span(within.width()) * span(within.height()))
    }

    /// A live cell that is about the nearest to `target`, found by closing in on the nearest square
    /// of each size.
    pub fn cell_near(&self, target: [i128; 2]) -> Option<[i128; 2]> {
        let mut within = self.root.region();
        let mut nearest = None;
        let distance = |&[x, y]: &[i128; 2]| ((x - target[0]) as f64).hypot((y - target[1]) as f64);
        let nearest_of = |cells: Vec<[i128; 2]>| {
            cells
                .into_iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        for level in (LEAF_LEVEL..self.root.level).rev() {
            let mut middles = Vec::new();
            self.arena
                .squares(self.root, level, within, &mut |corner, _| {
                    middles.push(corner_of(corner, level, 3))
                });
            let [x, y] = nearest_of(middles)?;
            let reach = 3 << (level - 1);
            within = Region::between(x - reach, y - reach, x + reach, y + reach);
        }
        self.arena.patches(self.root, within, |patch| {
            nearest = nearest_of(patch.cells().chain(nearest).collect())
        });
        nearest
    }

    pub fn highest_state(&self) -> u8 {
        self.arena
            .leaves
            .chunks(self.arena.planes)
            .flat_map(by_state)
            .map(|(state, _)| state)
            .max()
            .unwrap_or(0)
    }
}
