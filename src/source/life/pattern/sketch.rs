//! Collects the cells of a Life pattern as its file is read, and refuses one that passes the limits
//! on memory or distance.
//!
//! A reader gives runs of cells along rows. They are gathered into patches, which are bitmaps of
//! 8x8 cells. Those become a [`Plane`] for each 2D slice of the pattern, or else a [`Tree`], which
//! can also hold distant cells and cells of several states.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Placement, Start};
use crate::model::{Error, Job, Result, grouped, words};
use crate::source::life::plane::{BitBlock, NEAR, Plane};
use crate::source::life::snapshot::PlaneKey;
use crate::source::life::tree::{Patch, Tree};

/// The largest x or y that a cell may have. It is twice 10^30, so that a simulation which starts at
/// 10^30 can be saved and read again.
const FARTHEST: i128 = 2 * 10i128.pow(30);
/// The most live cells in one run.
const LONGEST_RUN: i128 = 10_000_000;
/// Longer runs are cut into patches only at the end.
const SHORT_RUN: i128 = 64;
/// About what a patch takes: its entry and spare room in the table, and its copy in the plane.
const PATCH_BYTES: u128 = 160;

/// A pattern that is still being read.
pub struct Sketch<'a> {
    job: &'a Job,
    /// The slices that are finished.
    start: Start,
    /// The coordinates of the present slice after x and y, without trailing zeros.
    key: PlaneKey,
    /// The bitmap of each patch, by its top-left cell and its state.
    patches: FxHashMap<([i128; 2], u8), u64>,
    /// The patch that is being filled, which is not yet in `patches`.
    open: Patch,
    /// These are drawn last, so that a small file that asks for too much fails at once.
    long_runs: Vec<Run>,
    /// The number of patches in those runs and in the finished slices.
    reserved_patches: usize,
    highest_state: u8,
    /// Whether some cell is too distant for a plane.
    is_far: bool,
}

/// Cells of one state, from (`x`, `y`) to the right.
#[derive(Clone, Copy)]
struct Run {
    x: i128,
    y: i128,
    length: i128,
    state: u8,
}

impl<'a> Sketch<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self {
            job,
            start: Start::default(),
            key: PlaneKey::new(),
            patches: FxHashMap::default(),
            open: Patch::default(),
            long_runs: Vec::new(),
            reserved_patches: 0,
            highest_state: 0,
            is_far: false,
        }
    }

    /// Puts `length` cells in a `state` above 0, from (`x`, `y`) to the right.
    #[inline]
    pub fn run(&mut self, x: i128, y: i128, length: i128, state: u8) -> Result<()> {
        let column = x & 7;
        let corner = [x & !7, y & !7];
        if length > 8 - column || corner != self.open.corner || state != self.open.state {
            return self.run_elsewhere(x, y, length, state);
        }
        self.open.bits |= ((1 << length) - 1) << (column + 8 * (y & 7));
        Ok(())
    }

    /// The same for a run that does not lie within the open patch.
    fn run_elsewhere(&mut self, x: i128, y: i128, length: i128, state: u8) -> Result<()> {
        if length > LONGEST_RUN {
            let limit = grouped(LONGEST_RUN);
            return Err(Error::limit(format!(
                "a run of live cells is longer than the limit of {limit}"
            )));
        }
        self.admit(x, y, length, state)?;

        let run = Run {
            x,
            y,
            length,
            state,
        };
        if length > SHORT_RUN {
            self.long_runs.push(run);
            self.reserved_patches += length as usize / 8 + 2;
            return self.check_memory();
        }
        for patch in patches_of_run(run) {
            if patch.corner == self.open.corner && state == self.open.state {
                self.open.bits |= patch.bits;
            } else {
                self.open_patch(patch);
                self.check_memory()?;
            }
        }
        Ok(())
    }

    /// Puts live cells from (`x`, `y`) to the right, one for each of `bits`.
    pub fn cells(&mut self, x: i128, y: i128, bits: u64) -> Result<()> {
        if bits == 0 {
            return Ok(());
        }
        let x = x.saturating_add(bits.trailing_zeros().into());
        let bits = bits >> bits.trailing_zeros();
        self.admit(x, y, i128::from(bits.ilog2()) + 1, 1)?;
        let mut rest = u128::from(bits) << (x & 7);
        let mut corner = [x & !7, y & !7];
        while rest != 0 {
            let row = u64::from(rest as u8);
            if row != 0 {
                *self.patches.entry((corner, 1)).or_default() |= row << (8 * (y & 7));
            }
            rest >>= 8;
            corner[0] += 8;
        }
        self.check_memory()
    }

    /// Notes how far a stretch of a row lies, and its state. It fails if that is too far.
    fn admit(&mut self, x: i128, y: i128, length: i128, state: u8) -> Result<()> {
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
        self.highest_state = self.highest_state.max(state);
        self.is_far |= reach >= NEAR;
        Ok(())
    }

    /// Puts the open patch away, and opens `next`.
    fn open_patch(&mut self, next: Patch) {
        let last = std::mem::replace(&mut self.open, next);
        *self.patches.entry((last.corner, last.state)).or_default() |= last.bits;
    }

    fn check_memory(&self) -> Result<()> {
        let bytes = (self.reserved_patches + self.patches.len()) as u128 * PATCH_BYTES;
        self.job.afford_growth(bytes, |limit| {
            words!("the pattern would pass {limit}").remedy("use a smaller one")
        })
    }

    pub fn note(&self, note: String) {
        self.job.note(note);
    }

    /// For a file that gives no position. A bounded grid then centres the pattern by this size.
    pub fn place_by_size(&mut self, width: i128, height: i128) {
        self.place(Placement::Sized(
            [width, height].map(|side| side.min(FARTHEST)),
        ));
    }

    pub fn place(&mut self, placement: Placement) {
        self.start.placement = placement;
    }

    /// Finishes the present slice, and starts the one at `key`, which has no trailing zeros.
    pub fn start_plane(&mut self, key: PlaneKey) {
        self.open_patch(Patch::default());
        self.reserved_patches += self.patches.len();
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
        let block = |patch: Patch| BitBlock {
            x: (patch.corner[0] >> 3) as i64,
            y: (patch.corner[1] >> 3) as i64,
            bits: patch.bits,
        };
        let plane: Plane = patches.map(block).collect();
        if !plane.is_empty() {
            self.start.planes.insert(key, plane);
        }
    }

    pub fn finish(mut self) -> Start {
        self.start_plane(PlaneKey::new());
        self.start
    }
}

fn patches_of_run(run: Run) -> impl Iterator<Item = Patch> {
    let Run {
        x,
        y,
        length,
        state,
    } = run;
    // These count columns from the left edge of the first patch.
    let first = (x & 7) as i64;
    let last = ((x & 7) + length - 1) as i64;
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
