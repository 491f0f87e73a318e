//! The storage of Life's quadtrees, and the ways to read them. Each square of cells is a leaf, or
//! four smaller squares.

use super::leaf::{Bits, LEAF_LEVEL, by_state};
use crate::model::Region;
use crate::source::life::plane::ones;

/// A square. Only its place in a tree tells its size.
pub type Id = u32;
/// The empty square of every size.
pub const EMPTY: Id = 0;
pub const UNKNOWN: Id = Id::MAX;
pub(super) const LEAF: Id = 1 << 31;

/// A square of a quadtree that is larger than a leaf, made of four squares of half its side.
#[derive(Debug, Clone, Copy)]
pub struct Node {
    /// The four smaller squares, in reading order.
    pub quarters: [Id; 4],
    /// HashLife's memo: this square's middle, as far ahead as the square settles it, or else
    /// [`UNKNOWN`].
    pub future: Id,
}

impl Node {
    pub fn new(quarters: [Id; 4]) -> Self {
        Self {
            quarters,
            future: UNKNOWN,
        }
    }
}

/// A square of side 2^`level`, above a leaf. As in Golly's files, its last quarter starts at the
/// cell (0, 1).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Root {
    pub id: Id,
    pub level: u32,
}

impl Root {
    pub fn corner(self) -> [i128; 2] {
        let half = 1 << (self.level - 1);
        [-half, 1 - half]
    }

    pub fn region(self) -> Region {
        square(self.corner(), self.level)
    }
}

pub fn square([x, y]: [i128; 2], level: u32) -> Region {
    Region::between(x, y, x + (1 << level), y + (1 << level))
}

/// The top-left cell of a quarter of a square.
pub fn corner_of([x, y]: [i128; 2], level: u32, quarter: usize) -> [i128; 2] {
    let half = 1 << (level - 1);
    [
        if quarter & 1 == 1 { x + half } else { x },
        if quarter & 2 == 2 { y + half } else { y },
    ]
}

/// Cells of one state among 8x8, whose top-left one may be anywhere. Bit `8 * row + column` is a
/// cell.
#[derive(Debug, Clone, Copy, Default)]
pub struct Patch {
    pub corner: [i128; 2],
    pub state: u8,
    pub bits: u64,
}

impl Patch {
    pub fn cells(self) -> impl Iterator<Item = [i128; 2]> {
        ones(self.bits).map(move |bit| {
            [
                self.corner[0] + (bit & 7) as i128,
                self.corner[1] + (bit >> 3) as i128,
            ]
        })
    }
}

/// The nodes and leaves of quadtrees, indexed by `Id`. A square comes after its quarters. The first
/// node and the first leaf are empty.
#[derive(Debug, Clone)]
pub struct Arena {
    /// The planes of each leaf.
    pub planes: usize,
    pub(super) leaves: Vec<Bits>,
    pub nodes: Vec<Node>,
}

/// A value for each square of an arena.
pub struct Summary<T> {
    leaves: Vec<T>,
    nodes: Vec<T>,
}

impl<T> Summary<T> {
    pub fn of(&self, id: Id) -> &T {
        if id & LEAF == 0 && id != EMPTY {
            &self.nodes[id as usize - 1]
        } else {
            &self.leaves[(id & !LEAF) as usize]
        }
    }
}

impl Arena {
    pub fn new(planes: usize) -> Self {
        Self {
            planes,
            leaves: vec![Bits::default(); planes],
            nodes: vec![Node {
                quarters: [EMPTY; 4],
                future: EMPTY,
            }],
        }
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &[Bits] {
        &self.leaves[(id & !LEAF) as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id) -> [Id; 4] {
        self.nodes[id as usize].quarters
    }

    pub fn len(&self) -> usize {
        self.nodes.len() + self.leaves.len() / self.planes
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.leaves[..])
    }

    pub(super) fn next_leaf(&self) -> Id {
        LEAF | (self.leaves.len() / self.planes) as Id
    }

    /// Works a value out once for each square, from the smallest up.
    pub fn summary<T>(
        &self,
        of_leaf: impl FnMut(&[Bits]) -> T,
        mut join: impl FnMut([&T; 4]) -> T,
    ) -> Summary<T> {
        let mut summary = Summary {
            leaves: self.leaves.chunks(self.planes).map(of_leaf).collect(),
            nodes: Vec::new(),
        };
        for node in &self.nodes[1..] {
            let joined = join(node.quarters.map(|id| summary.of(id)));
            summary.nodes.push(joined);
        }
        summary
    }

    /// Visits each square of side 2^`level` that overlaps `within` and is not empty, with its
    /// top-left cell.
    pub fn squares(
        &self,
        root: Root,
        level: u32,
        within: Region,
        visit: &mut impl FnMut([i128; 2], Id),
    ) {
        if root.id != EMPTY && within.intersection(root.region()).is_some() {
            self.descend(
                root.id,
                root.level,
                root.corner(),
                (level.min(root.level), &within),
                visit,
            );
        }
    }

    fn descend(
        &self,
        id: Id,
        level: u32,
        corner: [i128; 2],
        wanted @ (lowest, within): (u32, &Region),
        visit: &mut impl FnMut([i128; 2], Id),
    ) {
        if level == lowest {
            return visit(corner, id);
        }
        let [x, y] = corner_of(corner, level, 3);
        let across = [within.x() < x, within.right() > x];
        let down = [within.y() < y, within.bottom() > y];
        for (quarter, id) in self.quarters(id).into_iter().enumerate() {
            if id != EMPTY && across[quarter & 1] && down[quarter >> 1] {
                let corner = [[corner[0], x][quarter & 1], [corner[1], y][quarter >> 1]];
                self.descend(id, level - 1, corner, wanted, visit);
            }
        }
    }

    /// Visits the cells that are `within`, and some that are near.
    pub fn patches(&self, root: Root, within: Region, mut visit: impl FnMut(Patch)) {
        self.squares(root, LEAF_LEVEL, within, &mut |corner, id| {
            for (state, cells) in by_state(self.leaf(id)) {
                for quarter in 0..4 {
                    if let bits @ 1.. = cells.block(8 * (quarter & 1), 8 * (quarter >> 1)) {
                        visit(Patch {
                            corner: corner_of(corner, LEAF_LEVEL, quarter),
                            state,
                            bits,
                        });
                    }
                }
            }
        });
    }
}
