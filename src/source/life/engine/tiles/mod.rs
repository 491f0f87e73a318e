//! Two dimensions: only occupied tiles exist, and only those near a change are stepped.
//!
//! Each tile has a copy for even steps and one for odd steps. A step overwrites the older copy, so
//! it sees for free whether the tile differs from two steps ago. If neither it nor the edges around
//! it do, its next state is already in place and it sleeps. That covers still lifes and blinkers,
//! which is nearly all that a pattern leaves behind.

mod repeats;
mod seams;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

pub use self::repeats::Landmark;
use self::seams::Seam;
use super::kernel::{Logic, Neighbourhood, reach};
use super::rows::{Rows, SIDE};
use super::{Meter, Stepper};
use crate::model::Result;
use crate::source::life::plane::{BitBlock, Plane, ones};
use crate::source::life::rule::{BoundedGrid, Rule, Seams};
use crate::source::life::snapshot::Snapshot;

const EMPTY: Rows = [0; SIDE];
/// The tile that stands for every missing one. It stays empty.
const VOID: u32 = 0;
/// The bit of a tile itself, among those of the 3x3 tiles around it.
const ITSELF: u16 = 1 << 4;
/// The bytes of a tile: both copies, the links, and a share of the index and the lists.
pub const TILE_BYTES: usize = 2 * size_of::<Rows>() + size_of::<LiveTile>() + 64;
/// About the nanoseconds that a tile takes to step.
pub const TILE_COST: f64 = 60.0;

#[derive(Clone, Copy, Default)]
struct LiveTile {
    place: [i64; 2],
    /// The 3x3 tiles around this one, in reading order.
    around: [u32; 9],
    /// A bit for each of those that lies outside a bounded grid.
    outside: u16,
    /// Its last column and row.
    last: [u8; 2],
    /// The last column of the tiles to its left, and the last row of those above it.
    last_before: [u8; 2],
}

impl LiveTile {
    /// Whether it lies outside the grid itself, and only holds the copies that [`seams`] make.
    fn is_ghost(&self) -> bool {
        self.outside & ITSELF != 0
    }
}

/// The engine that runs a two-state rule one step at a time, on a sparse map of tiles of 32x32
/// cells.
pub struct TileEngine {
    logic: Logic,
    grid: BoundedGrid,
    /// The cell at the top left of tile (0, 0).
    origin: [i64; 2],
    tiles: Vec<LiveTile>,
    /// The cells now, and one step ago.
    cells: [Vec<Rows>; 2],
    index: FxHashMap<[i64; 2], u32>,
    unused: Vec<u32>,
    /// Where the cells of each tile at a twisted edge are copied to.
    seams: FxHashMap<u32, Vec<Seam>>,
    /// A bit for each tile that the next step must visit.
    awake: Vec<u64>,
    /// The tiles that this step changed, each with a bit for every tile around it that the change
    /// reaches.
    changes: Vec<(u32, u16)>,
    is_start: bool,
    /// The number of tiles at which the empty ones are next cleared away.
    sweep_at: usize,
    /// The work, in rough nanoseconds, since this was last reset.
    pub cost: f64,
}

impl TileEngine {
    /// Makes the engine. Any bounded grid has its top-left cell at `corner`, and must hold `start`.
    pub fn new(start: &Plane, rule: &Rule, corner: [i64; 2], meter: &Meter) -> Result<Self> {
        let grid = rule.grid.unwrap_or(BoundedGrid {
            sides: [0, 0],
            seams: Seams::None,
        });
        let origin = [0, 1].map(|axis| {
            if grid.sides[axis] == 0 {
                0
            } else {
                corner[axis]
            }
        });
        let moved = (origin != [0, 0]).then(|| start.moved(-origin[0], -origin[1]));
        let start = moved.as_ref().unwrap_or(start);
        let mut world = Self {
            logic: Logic::new(rule),
            grid,
            origin,
            tiles: vec![LiveTile::default()],
            cells: [vec![EMPTY], vec![EMPTY]],
            index: FxHashMap::default(),
            unused: Vec::new(),
            seams: FxHashMap::default(),
            awake: vec![0],
            changes: Vec::new(),
            is_start: true,
            sweep_at: 0,
            cost: 0.0,
        };
        for block in start.blocks() {
            let place = [block.x >> 2, block.y >> 2];
            let tile = world.find_or_create(place, meter)?;
            let rows = &mut world.cells[0][tile as usize][8 * (block.y & 3) as usize..];
            for (row, byte) in rows.iter_mut().zip(block.bits.to_le_bytes()) {
                *row |= u32::from(byte) << (8 * (block.x & 3));
            }
        }
        for tile in 1..world.tiles.len() {
            let rows = &world.cells[0][tile];
            let [right, bottom] = world.tiles[tile].last;
            let columns = [
                rows[0],
                rows.iter().fold(0, |all, row| all | row),
                rows[usize::from(bottom)],
            ];
            world.pass_on(tile as u32, reach(columns, right.into()), meter)?;
        }
        Ok(world)
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// How many tiles the grid has along `axis`, or 0 if it is endless.
    fn tiles_along(&self, axis: usize) -> i64 {
        (self.grid.sides[axis] as u64).div_ceil(SIDE as u64) as i64
    }

    fn is_inside(&self, place: [i64; 2]) -> bool {
        (0..2).all(|axis| match self.tiles_along(axis) {
            0 => true,
            tiles => (0..tiles).contains(&place[axis]),
        })
    }

    /// The place `offset` tiles along `axis` from `at`. Only on a plain torus is it sure to be
    /// inside the grid.
    fn along(&self, axis: usize, at: i64, offset: i64) -> i64 {
        match self.tiles_along(axis) {
            tiles @ 1.. if self.grid.seams == Seams::Torus([0, 0]) => {
                (at + offset).rem_euclid(tiles)
            }
            _ => at + offset,
        }
    }

    fn beside(&self, [x, y]: [i64; 2], direction: usize) -> [i64; 2] {
        [
            self.along(0, x, direction as i64 % 3 - 1),
            self.along(1, y, direction as i64 / 3 - 1),
        ]
    }

    /// The last column or row of the tiles `at` this place along `axis`.
    fn last_at(&self, axis: usize, at: i64) -> u8 {
        let side = self.grid.sides[axis];
        let is_at_the_end = side > 0 && at == self.tiles_along(axis) - 1;
        let cells = if is_at_the_end {
            side - at * SIDE as i64
        } else {
            SIDE as i64
        };
        cells as u8 - 1
    }

    fn find_or_create(&mut self, place: [i64; 2], meter: &Meter) -> Result<u32> {
        match self.index.get(&place) {
            Some(&id) => Ok(id),
            None => self.create(place, meter),
        }
    }

    fn create(&mut self, place: [i64; 2], meter: &Meter) -> Result<u32> {
        let id = match self.unused.pop() {
            Some(id) => id,
            None => {
                meter.afford(self.tiles.len() * TILE_BYTES)?;
                self.tiles.push(LiveTile::default());
                self.cells.iter_mut().for_each(|cells| cells.push(EMPTY));
                self.awake.resize(self.tiles.len().div_ceil(64), 0);
                self.tiles.len() as u32 - 1
            }
        };
        self.index.insert(place, id);
        let find = |direction| self.index.get(&self.beside(place, direction)).copied();
        let around = std::array::from_fn(|direction| find(direction).unwrap_or(VOID));
        let is_outside = |&direction: &usize| !self.is_inside(self.beside(place, direction));
        let outside = (0..9)
            .filter(is_outside)
            .map(|direction| 1 << direction)
            .sum();
        self.tiles[id as usize] = LiveTile {
            place,
            around,
            last: [0, 1].map(|axis| self.last_at(axis, place[axis])),
            last_before: [0, 1].map(|axis| self.last_at(axis, self.along(axis, place[axis], -1))),
            outside,
        };
        self.link(around, id);
        Ok(id)
    }

    /// Tells the tiles `around` a place what now lies there.
    fn link(&mut self, around: [u32; 9], id: u32) {
        for (direction, other) in around.into_iter().enumerate() {
            self.tiles[other as usize].around[8 - direction] = id;
        }
    }

    /// Passes on a change in `tile` that reaches the tiles in these `directions`.
    #[inline(always)]
    fn pass_on(&mut self, tile: u32, directions: u16, meter: &Meter) -> Result<()> {
        let outside = self.tiles[tile as usize].outside;
        if directions & outside != 0 && self.grid.seams != Seams::None {
            self.copy_across_seams(tile, meter)?;
        }
        self.wake(tile, directions & !outside, meter)
    }

    #[inline(always)]
    fn wake(&mut self, tile: u32, directions: u16, meter: &Meter) -> Result<()> {
        // Which tiles a change reaches is a coin toss, so visiting all nine is quicker than
        // branching.
        let mut missing = 0;
        for (direction, &other) in self.tiles[tile as usize].around.iter().enumerate() {
            self.awake[other as usize / 64] |=
                u64::from(directions >> direction & 1) << (other % 64);
            missing |= u16::from(other == VOID) << direction;
        }
        if directions & missing == 0 {
            Ok(())
        } else {
            self.spread(tile, directions, meter)
        }
    }

    /// Makes and wakes the tiles that are missing in these directions.
    #[cold]
    fn spread(&mut self, tile: u32, directions: u16, meter: &Meter) -> Result<()> {
        self.awake[0] &= !(1 << VOID);
        for direction in ones(directions.into()) {
            let LiveTile { place, around, .. } = self.tiles[tile as usize];
            if around[direction] == VOID {
                let other = self.create(self.beside(place, direction), meter)?;
                self.awake[other as usize / 64] |= 1 << (other % 64);
            }
        }
        Ok(())
    }

    /// Frees the tiles that gliders have left behind.
    fn sweep(&mut self) {
        for id in 1..self.tiles.len() {
            let LiveTile { place, around, .. } = self.tiles[id];
            let is_asleep = self.awake[id / 64] >> (id % 64) & 1 == 0;
            // A ghost stays, since seams point to it.
            let may_go = around[4] != VOID && is_asleep && !self.tiles[id].is_ghost();
            if may_go && self.cells.iter().all(|cells| cells[id] == EMPTY) {
                self.seams.remove(&(id as u32));
                self.link(around, VOID);
                self.index.remove(&place);
                self.unused.push(id as u32);
            }
        }
        self.sweep_at = 2 * self.index.len() + 64;
    }
}

impl Stepper for TileEngine {
    fn step(&mut self, meter: &mut Meter) -> Result<()> {
        let [now, older] = &mut self.cells;
        let mut changes = std::mem::take(&mut self.changes);
        self.cost +=
            TILE_COST * f64::from(1 + self.awake.iter().map(|word| word.count_ones()).sum::<u32>());
        for (word, awake) in self.awake.iter_mut().enumerate() {
            for id in ones(std::mem::take(awake)).map(|bit| 64 * word + bit) {
                let LiveTile {
                    around,
                    last,
                    last_before,
                    ..
                } = &self.tiles[id];
                let rows = std::array::from_fn(|direction| &now[around[direction] as usize]);
                let around = Neighbourhood {
                    rows,
                    last,
                    last_before,
                };
                // The start has no parent, so its copy must be overwritten whatever happens.
                let directions =
                    self.logic.step(&around, &mut older[id]) | (u16::from(self.is_start) * ITSELF);
                if directions != 0 {
                    changes.push((id as u32, directions));
                }
            }
        }
        self.cells.swap(0, 1);
        self.is_start = false;
        changes
            .drain(..)
            .try_for_each(|(id, directions)| self.pass_on(id, directions, meter))?;
        self.changes = changes;
        if self.index.len() >= self.sweep_at {
            self.sweep();
        }
        Ok(())
    }

    fn snapshot(&self) -> Snapshot {
        let mut tiles: Vec<([i64; 2], &Rows)> = self
            .tiles
            .iter()
            .zip(&self.cells[0])
            .filter(|(tile, rows)| !tile.is_ghost() && **rows != EMPTY)
            .map(|(tile, rows)| (tile.place, rows))
            .collect();
        tiles.sort_unstable_by_key(|&([x, y], _)| (y, x));
        let mut blocks = vec![BitBlock::default(); 16 * tiles.len()];
        let mut count = 0;
        for line in tiles.chunk_by(|one, other| one.0[1] == other.0[1]) {
            for down in 0..4 {
                for &([x, y], rows) in line {
                    let y = 4 * y + down as i64;
                    for (x, bits) in (4 * x..).zip(blocks_of(&rows.as_chunks().0[down])) {
                        // The next block overwrites an empty one, which is quicker than a branch.
                        blocks[count] = BitBlock { y, x, bits };
                        count += usize::from(bits != 0);
                    }
                }
            }
        }
        blocks.truncate(count);
        let plane = Plane::of_sorted(blocks);
        Snapshot::flat(if self.origin == [0, 0] {
            plane
        } else {
            plane.moved(self.origin[0], self.origin[1])
        })
    }

    fn is_settled(&self) -> bool {
        self.awake.iter().all(|&word| word == 0)
    }
}

/// Eight rows of a tile as four blocks, from the left. It transposes their bytes, by swapping single
/// ones and then pairs.
fn blocks_of(rows: &[u32; 8]) -> [u64; 4] {
    let swapped = |one: u64, other: u64, shift: u32, kept: u64| {
        let differences = (one >> shift ^ other) & kept;
        [one ^ differences << shift, other ^ differences]
    };
    let [a, b, c, d] = [0, 1, 2, 3].map(|y| u64::from(rows[y]) | u64::from(rows[y + 4]) << 32);
    let [a, b] = swapped(a, b, 8, 0x00ff_00ff_00ff_00ff);
    let [c, d] = swapped(c, d, 8, 0x00ff_00ff_00ff_00ff);
    let [a, c] = swapped(a, c, 16, 0x0000_ffff_0000_ffff);
    let [b, d] = swapped(b, d, 16, 0x0000_ffff_0000_ffff);
    [a, b, c, d]
}
