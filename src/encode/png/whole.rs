//! A picture that is held whole, compressed with whichever filters suit it.
//!
//! No one choice is always best. Sparse cells do best unfiltered, since a row then copies the one above in long
//! stretches. Dense, scaled cells do best with their repeated rows as zeros, and photographs with differences.

use super::scanlines::{Filters, Storage};
use crate::encode::effort::{Effort, zlib};
use crate::model::{Job, Result};

/// Filters are tried on about this many bytes from the middle.
const SAMPLE_BYTES: usize = 96 << 10;
/// At the best effort, a second choice that comes this close is compressed too.
const CLOSE: f64 = 1.05;

/// Rows of `width` pixels, each with the number of times it is shown, as a zlib stream of scanlines.
pub fn compress(rows: &[(&[u8], usize)], width: usize, storage: Storage, effort: Effort, job: &Job) -> Result<Vec<u8>> {
    let height: usize = rows.iter().map(|(_, repeats)| repeats).sum();
    let distinct = 1 + rows.windows(2).filter(|pair| pair[0].0 != pair[1].0).count();
    // The lower levels stop at the first long copy, which loses much where nearly all copies are long.
    let is_scaled = 3 * distinct < 2 * height;
    let trial_level = if is_scaled { 9 } else { 4 };
    let level = if effort == Effort::Best { 11 + u8::from(is_scaled) } else { trial_level };
    let mut choices = vec![Filters::Repeats];
    choices.extend((is_scaled || effort == Effort::Best && distinct < height).then_some(Filters::None));
    if storage.has_whole_colors() || effort == Effort::Best {
        choices.extend([Filters::Left, Filters::Above]);
    }
    let squeezed = |rows: &[(&[u8], usize)], filters: Filters, level: u8| {
        let mut lines = Vec::new();
        storage.append_below(None, rows.iter().copied(), width, filters, &mut lines);
        zlib(&lines, level)
    };

    let share = if effort == Effort::Best { 1 } else { (storage.line_bytes(width) * height / SAMPLE_BYTES).max(1) };
    let count = rows.len().div_ceil(share).max(4).min(rows.len());
    let sample = if choices.len() == 1 { rows } else { &rows[(rows.len() - count) / 2..][..count] };
    let trials = job.collect_ordered(choices.len(), |index| Ok(squeezed(sample, choices[index], trial_level)))?;
    let mut ranked: Vec<(Vec<u8>, Filters)> = trials.into_iter().zip(choices).collect();
    ranked.sort_by_key(|(bytes, _)| bytes.len());
    if sample.len() == rows.len() && level == trial_level {
        return Ok(ranked.swap_remove(0).0);
    }
    let is_close = |(bytes, _): &&(Vec<u8>, _)| bytes.len() as f64 <= CLOSE * ranked[0].0.len() as f64;
    let count = if effort == Effort::Best { ranked.iter().take(2).take_while(is_close).count() } else { 1 };
    let finals = job.collect_ordered(count, |index| Ok(squeezed(rows, ranked[index].1, level)))?;
    let whole_trial = (sample.len() == rows.len()).then(|| ranked.swap_remove(0).0);
    Ok(finals.into_iter().chain(whole_trial).min_by_key(Vec::len).unwrap_or_default())
}
