//! Collects the cells of a Life pattern as its file is read, and refuses one that passes the limits
//! on memory or distance.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Placement, Start};
use crate::model::{Error, Job, Result, grouped};
use crate::source::life::plane::{BitBlock, NEAR, Plane};
use crate::source::life::snapshot::PlaneKey;
use crate::source::life::tree::{Patch, Tree};

/// How far from the origin a cell may start, in x and y. A run from 10^30 out may end twice as far,
/// and be saved.
const FARTHEST: i128 = 2 * 10i128.pow(30);
/// The most live cells in one run.
const LONGEST_RUN: i128 = 10_000_000;
const SHORT_RUN: i128 = 64;
/// A patch in the table, with its slack, and again in the finished plane.
const PATCH_BYTES: u128 = 160;

pub struct Sketch<'a> {
    job: &'a Job,
    start: Start,
    key: PlaneKey,
    patches: FxHashMap<([i128; 2], u8), u64>,
    /// The cells drawn since the pen entered its patch.
    open: Patch,
    /// The x, y, length and state of runs that are drawn last, so that a small file that asks for
    /// too much fails at once.
    long_runs: Vec<(i128, i128, i128, u8)>,
    /// The number of patches in those runs and in the finished planes.
    promised: usize,
    highest_state: u8,
    is_far: bool,
}

impl<'a> Sketch<'a> {
    pub fn new(job: &'a Job) -> Self {
        let (start, key, patches, open, long_runs, promised, highest_state, is_far) =
            Default::default();
        Self {
            job,
            start,
            key,
            patches,
            open,
            long_runs,
            promised,
            highest_state,
            is_far,
        }
    }

    /// Puts `length` cells in a `state` above 0, from (`x`, `y`) to the right.
    #[inline]
    pub fn run(&mut self, x: i128, y: i128, length: i128, state: u8) -> Result<()> {
        let column = x & 7;
        if length > 8 - column || ([x & !7, y & !7], state) != (self.open.corner, self.open.state) {
            return self.run_elsewhere(x, y, length, state);
        }
        self.open.bits |= ((1 << length) - 1) << (column + 8 * (y & 7));
        Ok(())
    }

    fn run_elsewhere(&mut self, x: i128, y: i128, length: i128, state: u8) -> Result<()> {
        if length > LONGEST_RUN {
            let limit = grouped(LONGEST_RUN);
            return Err(Error::limit(format!(
                "a run of live cells is longer than the limit of {limit}"
            )));
        }
        let reach = x
            .saturating_abs()
            .max(x.saturating_add(length - 1))
            .max(y.saturating_abs());
        if reach > FARTHEST {
            return Err(
                Error::limit("a cell lies past the limit of 2·10^30 from the origin")
                    .remedy("move the pattern nearer"),
            );
        }
        (self.highest_state, self.is_far) =
            (self.highest_state.max(state), self.is_far || reach >= NEAR);
        if length > SHORT_RUN {
            self.long_runs.push((x, y, length, state));
            self.promised += length as usize / 8 + 2;
            return self.afford();
        }
        for patch in patches_of_run((x, y, length, state)) {
            if (patch.corner, state) == (self.open.corner, self.open.state) {
                self.open.bits |= patch.bits;
            } else {
                self.close(patch);
                self.afford()?;
            }
        }
        Ok(())
    }

    fn close(&mut self, next: Patch) {
        let Patch {
            corner,
            state,
            bits,
        } = std::mem::replace(&mut self.open, next);
        *self.patches.entry((corner, state)).or_default() |= bits;
    }

    fn afford(&self) -> Result<()> {
        let bytes = (self.promised + self.patches.len()) as u128 * PATCH_BYTES;
        self.job.afford_growth(bytes, |limit| {
            format!("the pattern would pass {limit}; use a smaller one")
        })
    }

    pub fn note(&self, note: String) {
        self.job.note(note);
    }

    /// Says that the pattern has no place of its own, and has this size.
    pub fn unplaced(&mut self, width: i128, height: i128) {
        self.place(Placement::Sized(
            [width, height].map(|side| side.min(FARTHEST)),
        ));
    }

    pub fn place(&mut self, placement: Placement) {
        self.start.placement = placement;
    }

    /// Goes on to another plane, whose key does not end in 0.
    pub fn turn_to(&mut self, key: PlaneKey) {
        self.close(Patch::default());
        self.promised += self.patches.len();
        let short_runs = self.patches.drain().map(|((corner, state), bits)| Patch {
            corner,
            state,
            bits,
        });
        let patches = short_runs.chain(self.long_runs.drain(..).flat_map(patches_of_run));
        let key = std::mem::replace(&mut self.key, key);
        if self.highest_state > 1 || self.is_far {
            self.start.tree = Some(Arc::new(Tree::of_patches(patches, self.highest_state)));
            return;
        }
        let block = |Patch {
                         corner: [x, y],
                         bits,
                         ..
                     }| BitBlock {
            y: (y >> 3) as i64,
            x: (x >> 3) as i64,
            bits,
        };
        let plane: Plane = patches.map(block).collect();
        if !plane.is_empty() {
            self.start.planes.insert(key, plane);
        }
    }

    pub fn finish(mut self) -> Start {
        self.turn_to(PlaneKey::new());
        self.start
    }
}

fn patches_of_run((x, y, length, state): (i128, i128, i128, u8)) -> impl Iterator<Item = Patch> {
    let (first, last) = ((x & 7) as i64, ((x & 7) + length - 1) as i64);
    (0..(last >> 3) + 1).map(move |column| {
        let from = (first - 8 * column).max(0);
        let to = (last - 8 * column).min(7);
        let corner = [(x & !7) + i128::from(8 * column), y & !7];
        Patch {
            corner,
            state,
            bits: ((2 << to) - (1 << from)) << (8 * (y & 7)),
        }
    })
}
