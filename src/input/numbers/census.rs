//! Counts the numbers of a run: each one while they are few, and otherwise their extremes and a
//! sample.

use rustc_hash::FxHashMap;

use super::coded::Coded;
use crate::input::coloring::{Census, number_key};

/// The most different numbers that are counted one by one.
const FEW: usize = 256;
/// About how many cells of a run are sampled.
const SAMPLED: usize = 1 << 14;

/// The counts, extremes and sample of the numbers in one or more frames. Each frame is tallied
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

impl Default for Tally {
    fn default() -> Self {
        Self::of(&[], 0, 1)
    }
}

impl Tally {
    /// Tallies the numbers of frame `index`, in a run of `frames` frames.
    pub fn of(numbers: &[f64], index: usize, frames: usize) -> Self {
        let (extremes, has) = extremes(numbers);
        let sample = drawn(numbers, index, frames)
            .filter(|number| number.is_finite())
            .collect();
        Self {
            counts: counts(runs(numbers)),
            has,
            extremes,
            sample,
        }
    }

    pub fn of_codes(coded: &Coded, index: usize, frames: usize) -> Self {
        let (extremes, has) = extremes(&coded.numbers);
        let sample = coded
            .element
            .decode(&drawn(&coded.codes, index, frames).collect::<Vec<u8>>());
        Self {
            counts: counts(
                coded
                    .numbers
                    .iter()
                    .copied()
                    .zip(coded.counts.iter().copied()),
            ),
            has,
            extremes,
            sample,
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

/// The cells that frame `index` adds to the run's sample. They are picked in steps of the golden
/// ratio, so that they line up with no pattern of rows or frames.
fn drawn<T: Copy>(cells: &[T], index: usize, frames: usize) -> impl Iterator<Item = T> {
    let draws = SAMPLED * index / frames..SAMPLED * (index + 1) / frames;
    draws
        .filter_map(|draw| {
            cells.get(((draw as f64 * 0.618_033_988_75).fract() * cells.len() as f64) as usize)
        })
        .copied()
}

fn runs(numbers: &[f64]) -> impl Iterator<Item = (f64, usize)> {
    numbers
        .chunk_by(|one, other| one.to_bits() == other.to_bits())
        .map(|run| (run[0], run.len()))
}

fn counts(runs: impl Iterator<Item = (f64, usize)>) -> Option<FxHashMap<u64, u64>> {
    let mut counts = FxHashMap::default();
    for (number, length) in runs {
        *counts.entry(number_key(number)).or_default() += length as u64;
        (counts.len() <= FEW).then_some(())?;
    }
    Some(counts)
}

fn extremes(numbers: &[f64]) -> ([f64; 3], [bool; 4]) {
    let [mut least, mut positive, mut greatest] = [f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY];
    let mut has = [false; 4];
    for &number in numbers {
        // Most numbers are ordinary and within those before them, so one branch is taken nearly
        // always.
        if (number >= positive) & (number <= greatest)
            | (number < 0.0) & (number >= least) & (number <= greatest)
        {
            continue;
        }
        if number.is_finite() {
            (least, greatest) = (least.min(number), greatest.max(number));
            positive = if number > 0.0 {
                positive.min(number)
            } else {
                positive
            };
        }
        has = std::array::from_fn(|at| {
            has[at] | (number == OFF_SCALE[at]) | (at == 3 && number.is_nan())
        });
    }
    ([least, positive, greatest], has)
}
