//! Counts the numbers of a run: each one while they are few, and otherwise their extremes and a
//! sample.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::codebook::Coded;
use super::stored::{BAND, Stored};
use crate::input::coloring::{Census, number_key};
use crate::model::Result;

/// The most different numbers that are counted one by one.
const FEW: usize = 256;
/// About how many cells of a run are sampled.
const SAMPLED: usize = 1 << 14;

/// The counts, extremes and sample of the numbers in one or more frames. Each part is tallied
/// separately, and the tallies are then added together.
pub struct Tally {
    /// The count of each number, keyed by its bits. `None` once there are too many.
    counts: Option<FxHashMap<u64, u64>>,
    /// Whether there is any of each of [`OFF_SCALE`].
    has: [bool; 4],
    /// The least, the least above zero and the greatest of the finite numbers.
    extremes: [f64; 3],
    sample: Vec<f64>,
}

/// The numbers that may need a colour apart from the scale.
const OFF_SCALE: [f64; 4] = [0.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

/// One of `count` equal parts of one of a run's `frames`.
#[derive(Clone, Copy)]
pub struct Part {
    pub frame: usize,
    pub frames: usize,
    pub index: usize,
    pub count: usize,
}

impl Part {
    /// Its cells, in a frame that has so many.
    fn cells(self, cells: usize) -> Range<usize> {
        let length = cells.div_ceil(self.count);
        let start_of = |index: usize| cells.min(index * length);
        start_of(self.index)..start_of(self.index + 1)
    }

    /// Those of its cells that go into the run's sample. They are picked in steps of the
    /// golden ratio, so that they line up with no pattern of rows or frames.
    fn sampled_cells(self, cells: usize) -> Vec<usize> {
        let draws = SAMPLED * self.frame / self.frames..SAMPLED * (self.frame + 1) / self.frames;
        let cell_of = |draw: usize| {
            // Signed integers become floats, and back, in one instruction.
            let turns = f64::from(draw as i32) * 0.618_033_988_75;
            let fraction = turns - f64::from(turns as i32);
            (fraction * cells as f64) as i64 as usize
        };
        let own = self.cells(cells);
        draws
            .map(cell_of)
            .filter(|cell| own.contains(cell))
            .collect()
    }
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            counts: Some(FxHashMap::default()),
            has: [false; 4],
            extremes: [f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY],
            sample: Vec::new(),
        }
    }
}

impl Tally {
    pub fn of(frame: &Stored, part: Part) -> Result<Self> {
        let cells = part.cells(frame.cell_count());
        let sampled = part.sampled_cells(frame.cell_count());
        let mut tally = Self::default();
        if let Some(coded) = Coded::of(frame, cells.clone())? {
            tally.count(&coded);
            let number_at =
                |cell: usize| coded.numbers[usize::from(coded.codes[cell - cells.start])];
            tally.sample.extend(sampled.into_iter().map(number_at));
        } else {
            tally.counts = None;
            let stretches: Vec<_> = Stored::stretches(cells.clone()).collect();
            let mut offsets_by_stretch = vec![Vec::new(); stretches.len()];
            for offset in sampled.into_iter().map(|cell| cell - cells.start) {
                offsets_by_stretch[offset / BAND].push(offset % BAND);
            }
            for (stretch, offsets) in stretches.into_iter().zip(offsets_by_stretch) {
                frame.with_numbers(stretch, |numbers| {
                    tally.reach(numbers);
                    tally
                        .sample
                        .extend(offsets.iter().map(|&offset| numbers[offset]));
                })?;
            }
        }
        tally.sample.retain(|number| number.is_finite());
        Ok(tally)
    }

    fn count(&mut self, coded: &Coded) {
        let mut counts = FxHashMap::default();
        for (&number, count) in coded.numbers.iter().zip(coded.counts()) {
            if count > 0 {
                *counts.entry(number_key(number)).or_default() += count;
                self.reach(&[number]);
            }
        }
        self.counts = Some(counts);
    }

    /// Widens the extremes to take in `numbers`.
    fn reach(&mut self, numbers: &[f64]) {
        /// With no branch, the compiler tests so many numbers at a time.
        const BLOCK: usize = 32;
        for block in numbers.chunks(BLOCK) {
            let [least, positive, greatest] = self.extremes;
            let [has_zero, .., has_nan] = self.has;
            let is_known = |number: f64| {
                let is_inside = (least <= number) & (number <= greatest);
                let is_clear_of_zero = (number < 0.0) | (positive <= number);
                is_inside & is_clear_of_zero
                    | has_zero & (number == 0.0)
                    | has_nan & number.is_nan()
            };
            if !block
                .iter()
                .fold(true, |all, &number| all & is_known(number))
            {
                for &number in block {
                    self.reach_one(number);
                }
            }
        }
    }

    fn reach_one(&mut self, number: f64) {
        let [least, positive, greatest] = &mut self.extremes;
        if number.is_finite() {
            *least = least.min(number);
            *greatest = greatest.max(number);
            if number > 0.0 {
                *positive = positive.min(number);
            }
        }
        for (has, special) in self.has.iter_mut().zip(OFF_SCALE) {
            *has |= number_key(number) == number_key(special);
        }
    }

    pub fn add(&mut self, other: Self) {
        self.counts = self
            .counts
            .take()
            .zip(other.counts)
            .and_then(|(mut counts, more)| {
                more.into_iter()
                    .for_each(|(bits, count)| *counts.entry(bits).or_default() += count);
                (counts.len() <= FEW).then_some(counts)
            });
        self.has = std::array::from_fn(|at| self.has[at] || other.has[at]);
        let [least, positive, greatest] = self.extremes;
        let more = other.extremes;
        self.extremes = [
            least.min(more[0]),
            positive.min(more[1]),
            greatest.max(more[2]),
        ];
        self.sample.extend(other.sample);
    }

    /// Gives the counts and the census that [`of_numbers`](crate::input::coloring::of_numbers)
    /// takes.
    pub fn finish(self) -> (Vec<(f64, u64)>, Option<Census>) {
        let Some(counts) = self.counts else {
            let [least, positive, greatest] = self.extremes;
            let present = OFF_SCALE
                .into_iter()
                .zip(self.has)
                .filter_map(|(number, is_there)| is_there.then_some((number, 1)));
            return (
                present.collect(),
                Some(Census::of_sample(&self.sample, least, positive, greatest)),
            );
        };
        (
            counts
                .into_iter()
                .map(|(bits, count)| (f64::from_bits(bits), count))
                .collect(),
            None,
        )
    }
}
