//! Builds the squares of Life's quadtrees. Each different square is stored only once, so equal
//! squares have equal ids.

use rustc_hash::FxHashMap;

use super::Tree;
use super::arena::{Arena, EMPTY, Id, Node, Patch, Root, corner_of, square};
use super::index::{ENTRY_BYTES, Index, mix};
use super::leaf::{Bits, LEAF_LEVEL, MOST_PLANES};
use crate::model::Region;

/// An `Arena` with hash tables of its nodes and leaves, so that adding a square that exists gives
/// its old id.
pub struct Store {
    pub arena: Arena,
    nodes: Index,
    leaves: Index,
}

#[inline(always)]
fn hash_of([a, b, c, d]: [Id; 4]) -> u64 {
    mix(
        0,
        [
            u64::from(a) | u64::from(b) << 32,
            u64::from(c) | u64::from(d) << 32,
        ],
    )
}

impl Store {
    pub fn new(planes: usize) -> Self {
        Self {
            arena: Arena::new(planes),
            nodes: Index::default(),
            leaves: Index::default(),
        }
    }

    #[inline(always)]
    pub fn bytes(&self) -> usize {
        self.arena.bytes() + (self.arena.nodes.len() + self.arena.leaves.len()) * ENTRY_BYTES
    }

    #[inline(always)]
    pub fn leaf(&mut self, planes: &[Bits]) -> Id {
        if planes.iter().all(Bits::is_empty) {
            return EMPTY;
        }
        let hash = planes.iter().fold(0, |hash, Bits(rows)| {
            let word = |at: usize| {
                (0..4).fold(0, |word, row| {
                    word | u64::from(rows[4 * at + row]) << (16 * row)
                })
            };
            mix(mix(hash, [word(0), word(1)]), [word(2), word(3)])
        });
        let arena = &self.arena;
        let new = self.arena.next_leaf();
        let id = self.leaves.find_or_add(hash, new, |id| {
            arena.leaf(id).iter().zip(planes).all(|(a, b)| a == b)
        });
        if id == new {
            self.arena.leaves.extend_from_slice(planes);
        }
        id
    }

    /// A leaf from a function of each plane's number.
    pub fn leaf_of(&mut self, plane: impl Fn(&Arena, usize) -> Bits) -> Id {
        let mut planes = [Bits::default(); MOST_PLANES];
        let planes = &mut planes[..self.arena.planes];
        for (digit, bits) in planes.iter_mut().enumerate() {
            *bits = plane(&self.arena, digit);
        }
        self.leaf(planes)
    }

    pub fn node(&mut self, quarters: [Id; 4]) -> Id {
        self.hashed_node(quarters, hash_of(quarters))
    }

    #[inline(always)]
    fn hashed_node(&mut self, quarters: [Id; 4], hash: u64) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let arena = &self.arena;
        let new = self.arena.nodes.len() as Id;
        let id = self
            .nodes
            .find_or_add(hash, new, |id| arena.quarters(id) == quarters);
        if id == new {
            self.arena.nodes.push(Node::new(quarters));
        }
        id
    }

    /// Finds or adds several nodes at once, so that their waits for memory overlap.
    #[inline(always)]
    pub fn nodes<const N: usize>(&mut self, wanted: [[Id; 4]; N]) -> [Id; N] {
        let mut hashes = [0; N];
        let mut ids = [EMPTY; N];
        let mut is_right = [false; N];
        for at in 0..N {
            hashes[at] = hash_of(wanted[at]);
            ids[at] = self.nodes.guess(hashes[at]);
        }
        for at in 0..N {
            is_right[at] = self.arena.quarters(ids[at]) == wanted[at];
        }
        for at in (0..N).filter(|&at| !is_right[at]) {
            ids[at] = self.hashed_node(wanted[at], hashes[at]);
        }
        ids
    }

    /// Copies `tree`, whose states fit this store's planes.
    pub fn add_tree(&mut self, tree: &Tree) -> Root {
        let store = std::cell::RefCell::new(self);
        let of_leaf = |leaf: &[Bits]| {
            store
                .borrow_mut()
                .leaf_of(|_, digit| leaf.get(digit).copied().unwrap_or_default())
        };
        let ids = tree.arena.summary(of_leaf, |quarters| {
            store.borrow_mut().node(quarters.map(|&id| id))
        });
        Root {
            id: *ids.of(tree.root.id),
            ..tree.root
        }
    }

    pub fn add_patches(&mut self, patches: impl IntoIterator<Item = Patch>) -> Root {
        let (mut places, mut cells) = (FxHashMap::<[i128; 2], usize>::default(), Vec::new());
        for Patch {
            corner: [x, y],
            state,
            bits,
        } in patches
        {
            let (left, top) = ((x & 15) as usize, ((y - 1) & 15) as usize);
            for (across, down) in (0..=(left + 7) / 16)
                .flat_map(|across| (0..=(top + 7) / 16).map(move |down| (across, down)))
            {
                let row = |y: usize| {
                    bits.to_le_bytes()
                        .get((y + 16 * down).wrapping_sub(top))
                        .copied()
                        .unwrap_or(0)
                };
                let piece =
                    Bits::from_rows(|y| (u32::from(row(y)) << left >> (16 * across)) as u16);
                let place = [(x >> 4) + across as i128, ((y - 1) >> 4) + down as i128];
                let first = *places.entry(place).or_insert(cells.len());
                cells.resize(cells.len().max(first + self.arena.planes), Bits::default());
                for digit in (0..self.arena.planes).filter(|digit| state >> digit & 1 == 1) {
                    cells[first + digit] =
                        piece.with(&cells[first + digit], |one, other| one | other);
                }
            }
        }
        let planes = self.arena.planes;
        let leaves = places
            .into_iter()
            .map(|(place, first)| (place, self.leaf(&cells[first..][..planes])));
        let mut leaves: Vec<([i128; 2], Id)> = leaves.collect();
        let reach = leaves
            .iter()
            .flat_map(|(place, _)| place.map(|at| at.max(!at)))
            .max()
            .unwrap_or(0);
        let depth = i128::BITS - reach.leading_zeros() + 1;
        for (place, _) in leaves.iter_mut() {
            *place = place.map(|at| at + (1 << (depth - 1)));
        }
        Root {
            id: self.gather(&mut leaves, depth),
            level: LEAF_LEVEL + depth,
        }
    }

    /// The square that holds `leaves`, whose places differ only in their lowest `depth` bits.
    fn gather(&mut self, mut leaves: &mut [([i128; 2], Id)], depth: u32) -> Id {
        if leaves.is_empty() || depth == 0 {
            return leaves.first().map_or(EMPTY, |&(_, id)| id);
        }
        let quarter_of = |&([x, y], _): &([i128; 2], Id)| {
            (x >> (depth - 1) & 1 | (y >> (depth - 1) & 1) << 1) as usize
        };
        leaves.sort_unstable_by_key(quarter_of);
        let quarters = std::array::from_fn(|quarter| {
            let count = leaves.partition_point(|leaf| quarter_of(leaf) == quarter);
            self.gather(leaves.split_off_mut(..count).unwrap_or_default(), depth - 1)
        });
        self.node(quarters)
    }

    /// The same cells in a square of at least this `level`.
    pub fn widened(&mut self, mut root: Root, level: u32) -> Root {
        while root.level < level {
            let inner = self.arena.quarters(root.id);
            let outer = std::array::from_fn(|at| {
                self.node(std::array::from_fn(|it| {
                    if it == 3 - at { inner[at] } else { EMPTY }
                }))
            });
            root = Root {
                id: self.node(outer),
                level: root.level + 1,
            };
        }
        root
    }

    /// The same cells in the smallest square.
    pub fn narrowed(&mut self, mut root: Root) -> Root {
        while root.level > LEAF_LEVEL + 1 {
            let parts = self
                .arena
                .quarters(root.id)
                .map(|id| self.arena.quarters(id));
            if (0..16).any(|at| at % 4 != 3 - at / 4 && parts[at / 4][at % 4] != EMPTY) {
                break;
            }
            root = Root {
                id: self.node(std::array::from_fn(|at| parts[at][3 - at])),
                level: root.level - 1,
            };
        }
        root
    }

    /// The cells of two squares of one `level`, which share no place.
    pub fn overlaid(&mut self, one: Id, other: Id, level: u32) -> Id {
        if one == EMPTY || other == EMPTY {
            return one | other;
        } else if level == LEAF_LEVEL {
            return self.leaf_of(|arena, digit| {
                arena.leaf(one)[digit].with(&arena.leaf(other)[digit], |a, b| a | b)
            });
        }
        let one = self.arena.quarters(one);
        let other = self.arena.quarters(other);
        let quarters = std::array::from_fn(|at| self.overlaid(one[at], other[at], level - 1));
        self.node(quarters)
    }

    /// Only the cells `within`, of the square at `corner`.
    pub fn clipped(&mut self, id: Id, level: u32, corner: [i128; 2], within: Region) -> Id {
        let Some(kept) = within
            .intersection(square(corner, level))
            .filter(|_| id != EMPTY)
        else {
            return EMPTY;
        };
        if kept == square(corner, level) {
            return id;
        } else if level == LEAF_LEVEL {
            let columns = (((1u32 << kept.width()) - 1) << (kept.x() - corner[0])) as u16;
            let mask = Bits::from_rows(|y| {
                if kept.contains(kept.x(), corner[1] + y as i128) {
                    columns
                } else {
                    0
                }
            });
            return self.leaf_of(|arena, digit| {
                arena.leaf(id)[digit].with(&mask, |cells, mask| cells & mask)
            });
        }
        let whole = self.arena.quarters(id);
        let quarters = std::array::from_fn(|at| {
            self.clipped(whole[at], level - 1, corner_of(corner, level, at), within)
        });
        self.node(quarters)
    }
}
