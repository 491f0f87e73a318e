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

/// The filter of each new row, and of each repeated one.
type Filters = [u8; 2];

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
            if let Some(last) = self
                .repeats
                .last_mut()
                .filter(|_| earlier.ends_with(packed))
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
        let (distinct, height) = (self.repeats.len(), self.repeats.iter().sum::<usize>());
        let (is_scaled, is_best, bytes) = (
            3 * distinct < 2 * height,
            effort == Effort::Best,
            self.row_bytes * height,
        );
        let level = match self.storage {
            _ if is_scaled || is_best => THOROUGH,
            // Bits match a little everywhere, so a longer search gains least on them.
            Storage::Bilevel | Storage::Indexed { bits: 1 } => 3,
            _ => 7,
        };
        let mut choices = vec![[NO_FILTER, UP]];
        choices.extend((is_scaled || is_best && distinct < height).then_some([NO_FILTER; 2]));
        if self.storage.has_whole_colors() || is_best {
            choices.extend([[SUB, UP], [UP; 2]]);
        }
        let squeezed = |rows: Range<usize>, filters: Filters, level: u8| {
            zlib(&self.scanlines(rows, filters), level)
        };

        let share = if is_best || choices.len() == 1 {
            1
        } else {
            (bytes / SAMPLE_BYTES).max(1)
        };
        let count = distinct.div_ceil(share).max(4).min(distinct);
        let sample = (distinct - count) / 2..(distinct + count) / 2;
        let trials = job.collect_ordered(choices.len(), |index| {
            Ok(squeezed(sample.clone(), choices[index], level))
        })?;
        let mut ranked: Vec<(Vec<u8>, Filters)> = trials.into_iter().zip(choices).collect();
        ranked.sort_by_key(|(stream, _)| stream.len());
        let least = ranked[0].0.len();

        let is_close = |(stream, _): &&(Vec<u8>, _)| stream.len() as f64 <= CLOSE * least as f64;
        let last_level = if least * share * REPETITIVE < bytes {
            THOROUGH
        } else {
            level
        };
        let (finalists, last_level) = match is_best {
            true => (
                ranked.iter().take(2).take_while(is_close).count(),
                11 + u8::from(is_scaled),
            ),
            false => (
                usize::from(count < distinct || last_level > level),
                last_level,
            ),
        };
        let finals = job.collect_ordered(finalists, |index| {
            Ok(squeezed(0..distinct, ranked[index].1, last_level))
        })?;
        let whole_trial = (count == distinct).then(|| ranked.swap_remove(0).0);
        Ok(finals
            .into_iter()
            .chain(whole_trial)
            .min_by_key(Vec::len)
            .unwrap_or_default())
    }

    fn scanlines(&self, rows: Range<usize>, [new, repeated]: Filters) -> Vec<u8> {
        let height: usize = self.repeats[rows.clone()].iter().sum();
        let (mut lines, zeros) = (
            Vec::with_capacity(height * (1 + self.row_bytes)),
            vec![0; self.row_bytes],
        );
        let (pixel, mut above) = (self.storage.line_bytes(1) - 1, &zeros[..]);
        for (row, &repeats) in self
            .data
            .chunks(self.row_bytes)
            .zip(&self.repeats)
            .skip(rows.start)
            .take(rows.len())
        {
            lines.push(new);
            let (plain, less) = match new {
                SUB => (pixel, row),
                UP => (0, above),
                _ => (row.len(), row),
            };
            lines.extend_from_slice(&row[..plain]);
            lines.extend(
                row[plain..]
                    .iter()
                    .zip(less)
                    .map(|(byte, less)| byte.wrapping_sub(*less)),
            );
            for _ in 1..repeats {
                lines.push(repeated);
                lines.extend_from_slice(if repeated == UP { &zeros } else { row });
            }
            above = row;
        }
        lines
    }
}
