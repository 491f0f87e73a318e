//! Collects the cells of a pattern as it is read, within the limits.

use rustc_hash::FxHashMap;

use super::Start;
use crate::model::{Error, Job, Result, grouped};
use crate::source::life::plane::{BitBlock, Plane};
use crate::source::life::snapshot::PlaneKey;

/// How far from the origin a cell may start, in x and y.
const FARTHEST: i64 = 10i64.pow(18);
/// The most live cells in one run.
const LONGEST_RUN: i64 = 10_000_000;
const SHORT_RUN: i64 = 64;
/// A block in the table, with its slack, and again in the finished plane.
const BLOCK_BYTES: u128 = 80;

pub struct Sketch<'a> {
    job: &'a Job,
    start: Start,
    key: PlaneKey,
    blocks: FxHashMap<(i64, i64), u64>,
    /// The cells drawn since the pen entered its block.
    open: BitBlock,
    /// The x, y and length of runs that are drawn last, so that a small file that asks for too much fails at once.
    long_runs: Vec<(i64, i64, i64)>,
    /// The number of blocks in those runs and in the finished planes.
    promised: usize,
}

impl<'a> Sketch<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self {
            job,
            start: Start::default(),
            key: PlaneKey::new(),
            blocks: FxHashMap::default(),
            open: BitBlock::default(),
            long_runs: Vec::new(),
            promised: 0,
        }
    }

    /// Brings to life `length` cells, from (`x`, `y`) to the right.
    pub fn run(&mut self, x: i64, y: i64, length: i64) -> Result<()> {
        if length > LONGEST_RUN {
            let limit = grouped(LONGEST_RUN);
            return Err(Error::limit(format!("a run of live cells is longer than the limit of {limit}")));
        }
        let end = x.saturating_add(length);
        if [x, end - 1, y].iter().any(|at| !(-FARTHEST..=FARTHEST).contains(at)) {
            return Err(Error::limit("a cell lies past the limit of 10^18 from the origin; move the pattern nearer"));
        }
        if length > SHORT_RUN {
            self.long_runs.push((x, y, length));
            self.promised += length as usize / 8 + 2;
            return self.afford();
        }
        for block in blocks_of_run(x, y, length) {
            if block.place() == self.open.place() {
                self.open.bits |= block.bits;
            } else {
                self.close(block);
                self.afford()?;
            }
        }
        Ok(())
    }

    fn close(&mut self, next: BitBlock) {
        let block = std::mem::replace(&mut self.open, next);
        *self.blocks.entry(block.place()).or_default() |= block.bits;
    }

    fn afford(&self) -> Result<()> {
        let bytes = (self.promised + self.blocks.len()) as u128 * BLOCK_BYTES;
        self.job.afford_growth(bytes, |limit| format!("the pattern would pass {limit}; use a smaller one"))
    }

    pub fn note(&self, note: String) {
        self.job.note(note);
    }

    /// Says that the pattern has no place of its own, and has this size.
    pub fn unplaced(&mut self, width: i64, height: i64) {
        self.start.center = [width, height].map(|side| side.min(FARTHEST) / 2);
    }

    /// Goes on to another plane, whose key does not end in 0.
    pub fn turn_to(&mut self, key: PlaneKey) {
        self.close(BitBlock::default());
        self.promised += self.blocks.len();
        let long_runs = self.long_runs.drain(..).flat_map(|(x, y, length)| blocks_of_run(x, y, length));
        let plane: Plane = self.blocks.drain().map(|((y, x), bits)| BitBlock { y, x, bits }).chain(long_runs).collect();
        let key = std::mem::replace(&mut self.key, key);
        if !plane.is_empty() {
            self.start.planes.insert(key, plane);
        }
    }

    pub fn finish(mut self) -> Start {
        self.turn_to(PlaneKey::new());
        self.start
    }
}

fn blocks_of_run(x: i64, y: i64, length: i64) -> impl Iterator<Item = BitBlock> {
    let last = x + length - 1;
    (x >> 3..(last >> 3) + 1).map(move |column| {
        let (from, to) = ((x - 8 * column).max(0), (last - 8 * column).min(7));
        BitBlock { y: y >> 3, x: column, bits: ((2 << to) - (1 << from)) << (8 * (y & 7)) }
    })
}
