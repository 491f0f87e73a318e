//! Collects the cells of a pattern as it is read, within the limits.

use rustc_hash::FxHashMap;

use super::Start;
use crate::model::{Error, Job, Result, grouped};
use crate::source::life::plane::{Block, Plane};
use crate::source::life::snapshot::Key;

/// How far from the origin a cell may start, in x and y.
const FARTHEST: i64 = 10i64.pow(18);
/// The most live cells in one run.
const LONGEST_RUN: i64 = 10_000_000;
/// A block in the table, with its slack, and again in the finished plane.
const BLOCK_BYTES: u128 = 80;

pub struct Sketch<'a> {
    job: &'a Job,
    start: Start,
    key: Key,
    blocks: FxHashMap<(i64, i64), u64>,
    /// The cells drawn since the pen entered its block.
    open: Block,
    /// The number of blocks in the finished planes.
    finished: usize,
}

impl<'a> Sketch<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self {
            job,
            start: Start::default(),
            key: Key::new(),
            blocks: FxHashMap::default(),
            open: Block::default(),
            finished: 0,
        }
    }

    /// Brings to life `length` cells, from (`x`, `y`) to the right.
    pub fn run(&mut self, mut x: i64, y: i64, length: i64) -> Result<()> {
        if length > LONGEST_RUN {
            let limit = grouped(LONGEST_RUN);
            return Err(Error::limit(format!("a run of live cells is longer than the limit of {limit}")));
        }
        let end = x.saturating_add(length);
        if [x, end - 1, y].iter().any(|at| !(-FARTHEST..=FARTHEST).contains(at)) {
            return Err(Error::limit("a cell lies past the limit of 10^18 from the origin; move the pattern nearer"));
        }
        while x < end {
            let (first, length) = (Block::of_cell(x, y), (end - x).min(8 - (x & 7)));
            if first.place() != self.open.place() {
                self.close(Block { bits: 0, ..first });
                self.afford()?;
            }
            self.open.bits |= first.bits * ((1 << length) - 1);
            x += length;
        }
        Ok(())
    }

    fn close(&mut self, next: Block) {
        let block = std::mem::replace(&mut self.open, next);
        *self.blocks.entry(block.place()).or_default() |= block.bits;
    }

    fn afford(&self) -> Result<()> {
        self.job.afford((self.finished + self.blocks.len()) as u128 * BLOCK_BYTES, "the pattern", "use a smaller one")
    }

    /// Says that the pattern has no place of its own, and has this size.
    pub fn unplaced(&mut self, width: i64, height: i64) {
        self.start.center = [width, height].map(|side| side.min(FARTHEST) / 2);
    }

    /// Goes on to another plane, whose key does not end in 0.
    pub fn turn_to(&mut self, key: Key) {
        self.close(Block::default());
        let plane: Plane = self.blocks.drain().map(|((y, x), bits)| Block { y, x, bits }).collect();
        let key = std::mem::replace(&mut self.key, key);
        if !plane.is_empty() {
            self.finished += plane.blocks().len();
            self.start.planes.insert(key, plane);
        }
    }

    pub fn finish(mut self) -> Start {
        self.turn_to(Key::new());
        self.start
    }
}
