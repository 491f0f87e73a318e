//! Two dimensions: only occupied tiles exist, and only those near a change are stepped.
//!
//! Each tile has a copy for even steps and one for odd steps. A step overwrites the older copy, so
//! it sees for free whether the tile differs from two steps ago. If neither it nor the edges around
//! it do, its next state is already in place and it sleeps. That covers still lifes and blinkers,
//! which is nearly all that a pattern leaves behind.

use rustc_hash::FxHashMap;

use super::kernel::{Logic, Neighbourhood, Rows, SIDE, reach};
use super::{Meter, Stepper};
use crate::model::Result;
use crate::source::life::plane::{BitBlock, Plane, ones};
use crate::source::life::rule::{BoundedGrid, Rule, Seams};
use crate::source::life::snapshot::Snapshot;

const EMPTY: Rows = [0; SIDE];
/// The tile that stands for every missing one. It stays empty.
const VOID: u32 = 0;
/// The bytes of a tile: both copies, the links, and a share of the index and the lists.
pub const TILE_BYTES: usize = 2 * size_of::<Rows>() + size_of::<LiveTile>() + 64;
/// About the nanoseconds that a tile takes to step.
pub const TILE_COST: f64 = 60.0;

#[derive(Clone, Copy, Default)]
struct LiveTile {
    place: [i64; 2],
    /// The 3x3 tiles around this one, in reading order.
    around: [u32; 9],
    last: [u8; 2],
    last_before: [u8; 2],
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
            awake: vec![0],
            changes: Vec::new(),
            is_start: true,
            sweep_at: 0,
            cost: 0.0,
        };
        for block in start.blocks() {
            let place = [block.x >> 2, block.y >> 2];
            let tile = world
                .index
                .get(&place)
                .copied()
                .map_or_else(|| world.create(place, meter), Ok)?;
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
            world.wake(tile as u32, reach(columns, right.into()), meter)?;
        }
        Ok(world)
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The place `offset` tiles along `axis` from `at`, unless the grid ends first.
    fn along(&self, axis: usize, at: i64, offset: i64) -> Option<i64> {
        match (self.grid.sides[axis] as u64).div_ceil(SIDE as u64) as i64 {
            0 => Some(at + offset),
            tiles if self.grid.seams != Seams::None => Some((at + offset).rem_euclid(tiles)),
            tiles => Some(at + offset).filter(|at| (0..tiles).contains(at)),
        }
    }

    fn beside(&self, [x, y]: [i64; 2], direction: usize) -> Option<[i64; 2]> {
        Some([
            self.along(0, x, direction as i64 % 3 - 1)?,
            self.along(1, y, direction as i64 / 3 - 1)?,
        ])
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
        let last = |axis: usize, offset| match (
            self.grid.sides[axis],
            self.along(axis, place[axis], offset),
        ) {
            (0, _) | (_, None) => SIDE as u8 - 1,
            (side, Some(at)) => (side - at * SIDE as i64).min(SIDE as i64) as u8 - 1,
        };
        let (last, last_before) = ([last(0, 0), last(1, 0)], [last(0, -1), last(1, -1)]);
        let find = |direction| self.index.get(&self.beside(place, direction)?).copied();
        let around = std::array::from_fn(|direction| find(direction).unwrap_or(VOID));
        self.tiles[id as usize] = LiveTile {
            place,
            around,
            last,
            last_before,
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
            if let Some(place) = self
                .beside(place, direction)
                .filter(|_| around[direction] == VOID)
            {
                let other = self.create(place, meter)?;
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
            if around[4] != VOID && is_asleep && self.cells.iter().all(|cells| cells[id] == EMPTY) {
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
                    self.logic.step(&around, &mut older[id]) | u16::from(self.is_start) << 4;
                if directions != 0 {
                    changes.push((id as u32, directions));
                }
            }
        }
        self.cells.swap(0, 1);
        self.is_start = false;
        changes
            .drain(..)
            .try_for_each(|(id, directions)| self.wake(id, directions, meter))?;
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
            .map(|tile| tile.place)
            .zip(&self.cells[0])
            .filter(|(_, rows)| **rows != EMPTY)
            .collect();
        tiles.sort_unstable_by_key(|&([x, y], _)| (y, x));
        let mut blocks = Vec::new();
        for line in tiles.chunk_by(|one, other| one.0[1] == other.0[1]) {
            for down in 0..4 {
                for &([x, y], rows) in line {
                    let rows = &rows[8 * down..][..8];
                    let occupied = rows.iter().fold(0, |all, row| all | row).to_le_bytes();
                    blocks.extend(
                        (0..4)
                            .filter(|&across| occupied[across] != 0)
                            .map(|across| BitBlock {
                                y: 4 * y + down as i64,
                                x: 4 * x + across as i64,
                                bits: u64::from_le_bytes(std::array::from_fn(|row| {
                                    (rows[row] >> (8 * across)) as u8
                                })),
                            }),
                    );
                }
            }
        }
        let plane = Plane::from_iter(blocks);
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
