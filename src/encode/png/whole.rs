//! A picture that is held whole, compressed with whichever filters suit it.
//!
//! No one choice is always best. Sparse cells do best unfiltered, since a row then copies the one
//! above in long stretches. Dense, scaled cells do best with their repeated rows as zeros, and
//! photographs with differences.

use std::ops::Range;

use super::scanlines::{NO_FILTER, SUB, Storage, UP};
use crate::encode::effort::{Effort, zlib};
use crate::model::{Job, Result};

/// Filters are tried on about this many bytes from the middle.
const SAMPLE_BYTES: usize = 96 << 10;
/// At the best effort, a second choice that comes this close is compressed too.
const CLOSE: f64 = 1.05;
/// The levels below this stop at the first long copy, which loses much where nearly all copies are
/// long.
const THOROUGH: u8 = 9;
/// A picture that shrinks so many times is made of long copies.
const REPETITIVE: usize = 16;

/// PNG's filters for a row that is new, and for one that repeats the row above.
#[derive(Clone, Copy)]
struct Filters {
    new: u8,
    repeated: u8,
}

/// Some rows, compressed with one choice of filters.
struct Trial {
    filters: Filters,
    stream: Vec<u8>,
}

/// Packed rows, each stored once with the number of times that it is shown.
pub struct Whole {
    storage: Storage,
    row_bytes: usize,
    data: Vec<u8>,
    repeats: Vec<usize>,
}

impl Whole {
    pub fn new(storage: Storage, width: usize) -> Self {
        Self {
            storage,
            row_bytes: storage.line_bytes(width) - 1,
            data: Vec::new(),
            repeats: Vec::new(),
        }
    }

    pub fn extend<'a>(&mut self, rows: impl Iterator<Item = (&'a [u8], usize)>) {
        for (row, repeats) in rows {
            let start = self.data.len();
            self.data.resize(start + self.row_bytes, 0);
            let (earlier, packed) = self.data.split_at_mut(start);
            self.storage.pack(row, packed, false);
            if earlier.ends_with(packed)
                && let Some(last) = self.repeats.last_mut()
            {
                *last += repeats;
                self.data.truncate(start);
            } else {
                self.repeats.push(repeats);
            }
        }
    }

    /// As a zlib stream of scanlines.
    pub fn compress(&self, effort: Effort, job: &Job) -> Result<Vec<u8>> {
        let distinct = self.repeats.len();
        let bytes = self.row_bytes * self.height();
        let is_best = effort == Effort::Best;
        let choices = self.filter_choices(is_best);
        let trial_level = self.trial_level(is_best);

        // Each choice is tried on one part in `share` of the rows, from the middle.
        let share = if is_best || choices.len() == 1 {
            1
        } else {
            (bytes / SAMPLE_BYTES).max(1)
        };
        let sampled = distinct.div_ceil(share).max(4).min(distinct);
        let sample = (distinct - sampled) / 2..(distinct + sampled) / 2;
        let mut trials = self.try_each(&choices, sample, trial_level, job)?;
        trials.sort_by_key(|trial| trial.stream.len());
        let least = trials[0].stream.len();

        // The winners are then run on every row, unless the trial did all that this would.
        let mut finalists = Vec::new();
        let mut level = trial_level;
        if is_best {
            let is_close = |trial: &&Trial| trial.stream.len() as f64 <= CLOSE * least as f64;
            let winners = trials.iter().take(2).take_while(is_close);
            finalists.extend(winners.map(|trial| trial.filters));
            level = if self.is_scaled() { 12 } else { 11 };
        } else {
            if least * share * REPETITIVE < bytes {
                level = THOROUGH;
            }
            if sampled < distinct || level > trial_level {
                finalists.push(trials[0].filters);
            }
        }
        let mut results = self.try_each(&finalists, 0..distinct, level, job)?;
        if sampled == distinct {
            results.push(trials.swap_remove(0));
        }
        let streams = results.into_iter().map(|trial| trial.stream);
        Ok(streams.min_by_key(Vec::len).unwrap_or_default())
    }

    fn height(&self) -> usize {
        self.repeats.iter().sum()
    }

    /// Whether over a third of the rows repeat the row above.
    fn is_scaled(&self) -> bool {
        3 * self.repeats.len() < 2 * self.height()
    }

    fn trial_level(&self, is_best: bool) -> u8 {
        if is_best || self.is_scaled() {
            return THOROUGH;
        }
        match self.storage {
            // Bits match a little everywhere, so a longer search gains least on them.
            Storage::Bilevel | Storage::Indexed { bits: 1 } => 3,
            _ => 7,
        }
    }

    /// The filters that are worth a trial.
    fn filter_choices(&self, is_best: bool) -> Vec<Filters> {
        let filters = |new, repeated| Filters { new, repeated };
        let mut choices = vec![filters(NO_FILTER, UP)];
        let has_repeats = self.repeats.len() < self.height();
        if self.is_scaled() || (is_best && has_repeats) {
            choices.push(filters(NO_FILTER, NO_FILTER));
        }
        if self.storage.has_whole_colors() || is_best {
            choices.extend([filters(SUB, UP), filters(UP, UP)]);
        }
        choices
    }

    /// Compresses these of the distinct `rows` with each of `choices`, in parallel.
    fn try_each(
        &self,
        choices: &[Filters],
        rows: Range<usize>,
        level: u8,
        job: &Job,
    ) -> Result<Vec<Trial>> {
        job.collect_ordered(choices.len(), |index| {
            let filters = choices[index];
            let stream = zlib(&self.scanlines(rows.clone(), filters), level);
            Ok(Trial { filters, stream })
        })
    }

    fn scanlines(&self, rows: Range<usize>, filters: Filters) -> Vec<u8> {
        let repeats = &self.repeats[rows.clone()];
        let height: usize = repeats.iter().sum();
        let pixel_bytes = self.storage.line_bytes(1) - 1;
        let zeros = vec![0; self.row_bytes];
        let mut lines = Vec::with_capacity(height * (1 + self.row_bytes));
        let mut above = &zeros[..];
        for (row, &repeats) in self
            .data
            .chunks(self.row_bytes)
            .skip(rows.start)
            .zip(repeats)
        {
            lines.push(filters.new);
            // The first bytes stay as they are, and the rest become differences.
            let (unchanged, predictions) = match filters.new {
                SUB => (pixel_bytes, row),
                UP => (0, above),
                _ => (row.len(), row),
            };
            lines.extend_from_slice(&row[..unchanged]);
            let pairs = row[unchanged..].iter().zip(predictions);
            lines.extend(pairs.map(|(byte, predicted)| byte.wrapping_sub(*predicted)));
            for _ in 1..repeats {
                lines.push(filters.repeated);
                lines.extend_from_slice(if filters.repeated == UP { &zeros } else { row });
            }
            above = row;
        }
        lines
    }
}
