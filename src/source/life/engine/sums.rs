//! What a step in three or more dimensions needs to know about each distinct plane, worked out
//! once.
//!
//! All planes are laid out over one list of blocks: those within a cell of a live one in any plane.
//! A plane is then a short array of words, and planes combine word by word however far apart their
//! cells lie.

use rustc_hash::FxHashMap;

use super::Meter;
use super::kernel::add;
use crate::model::Result;
use crate::source::life::plane::{BitBlock, LEFT, Plane, RIGHT};

/// The cells of each distinct plane, with the number alive in the 3x3 square around each cell and a
/// mask of where that is not zero (the halo).
pub struct Sums {
    /// The y and x of each block, in reading order.
    places: Vec<(i64, i64)>,
    cells: Vec<u64>,
    /// The binary digits of each cell's 3x3 sum.
    digits: Vec<[u64; 4]>,
    halos: Vec<u64>,
}

impl Sums {
    pub fn new(planes: &[Plane], meter: &Meter) -> Result<Self> {
        let places = surroundings(planes);
        let words = places.len();
        meter.afford(planes.len().saturating_mul(words * Self::WORD_BYTES))?;
        // A missing block is an extra, empty one at the end.
        let find = |place| places.binary_search(&place).unwrap_or(words);
        let beside: Vec<[usize; 4]> = places
            .iter()
            .map(|&(y, x)| [(y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)].map(find))
            .collect();
        let mut cells = Vec::new();
        let mut digits = Vec::new();
        let mut own = vec![0; words + 1];
        let mut across = vec![(0, 0); words + 1];
        for plane in planes {
            own.fill(0);
            plane
                .blocks()
                .iter()
                .for_each(|block| own[find(block.place())] = block.bits);
            for (at, &[west, east, ..]) in beside.iter().enumerate() {
                let from_west = (own[at] & !RIGHT) << 1 | (own[west] & RIGHT) >> 7;
                let from_east = (own[at] & !LEFT) >> 1 | (own[east] & LEFT) << 7;
                across[at] = add(from_west, own[at], from_east);
            }
            digits.extend(beside.iter().enumerate().map(|(at, &[.., north, south])| {
                let down = |above: u64, middle: u64, below: u64| {
                    add(middle << 8 | above >> 56, middle, middle >> 8 | below << 56)
                };
                let (one, two) = down(across[north].0, across[at].0, across[south].0);
                let (other_two, four) = down(across[north].1, across[at].1, across[south].1);
                [
                    one,
                    two ^ other_two,
                    four ^ (two & other_two),
                    four & two & other_two,
                ]
            }));
            cells.extend_from_slice(&own[..words]);
        }
        let halos = digits
            .iter()
            .map(|[one, two, four, eight]| one | two | four | eight)
            .collect();
        Ok(Self {
            places,
            cells,
            digits,
            halos,
        })
    }

    /// What one word of one plane takes: the cells, four digits and the halo.
    const WORD_BYTES: usize = 48;

    /// The number of words in a plane.
    pub fn words(&self) -> usize {
        self.places.len()
    }

    pub fn bytes(&self) -> usize {
        self.cells.len() * Self::WORD_BYTES
    }

    pub fn cells(&self, plane: u32) -> &[u64] {
        self.of(&self.cells, plane)
    }

    pub fn digits(&self, plane: u32) -> &[[u64; 4]] {
        self.of(&self.digits, plane)
    }

    /// The cells whose sum is not zero.
    pub fn halo(&self, plane: u32) -> &[u64] {
        self.of(&self.halos, plane)
    }

    fn of<'a, T>(&self, all: &'a [T], plane: u32) -> &'a [T] {
        &all[plane as usize * self.words()..][..self.words()]
    }
}

/// The places of the blocks that hold a live cell or touch one.
fn surroundings(planes: &[Plane]) -> Vec<(i64, i64)> {
    let mut shadow: FxHashMap<(i64, i64), u64> = FxHashMap::default();
    planes
        .iter()
        .flat_map(Plane::blocks)
        .for_each(|block| *shadow.entry(block.place()).or_default() |= block.bits);
    let mut places = Vec::new();
    for ((y, x), bits) in shadow {
        for (dy, rows) in [(-1, 0xff), (0, u64::MAX), (1, 0xff << 56)] {
            let sides = [(-1, LEFT), (0, u64::MAX), (1, RIGHT)].into_iter();
            places.extend(
                sides
                    .filter(|(_, columns)| bits & rows & columns != 0)
                    .map(|(dx, _)| (y + dy, x + dx)),
            );
        }
    }
    places.sort_unstable();
    places.dedup();
    places
}

/// The planes of the next step, each kept once.
#[derive(Default)]
pub struct Distinct {
    ids: FxHashMap<Box<[u64]>, u32>,
}

impl Distinct {
    /// The plane's number, unless it is empty.
    pub fn id(&mut self, cells: &[u64]) -> Option<u32> {
        if cells.iter().all(|&word| word == 0) {
            return None;
        }
        let next = self.ids.len() as u32;
        Some(
            self.ids
                .get(cells)
                .copied()
                .unwrap_or_else(|| *self.ids.entry(cells.into()).or_insert(next)),
        )
    }

    /// What the planes take here, and at most as blocks.
    pub fn bytes(&self, sums: &Sums) -> usize {
        self.ids.len() * (sums.words() * (8 + size_of::<BitBlock>()) + 64)
    }

    pub fn into_planes(self, sums: &Sums) -> Vec<Plane> {
        let mut planes = vec![Plane::default(); self.ids.len()];
        for (cells, id) in self.ids {
            planes[id as usize] = sums
                .places
                .iter()
                .zip(cells)
                .map(|(&(y, x), bits)| BitBlock { y, x, bits })
                .collect();
        }
        planes
    }
}
