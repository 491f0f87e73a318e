//! Finds the runs of equal bytes in a row.
//!
//! It compares 64 bytes at a time with their neighbours, which gives a bit for each end of a run.
//! So a run's length costs no branch.

use std::ops::Range;

/// Gives `visit` the value and the place of each run of `row`, which is not empty.
#[inline]
pub fn for_each_run(row: &[u8], mut visit: impl FnMut(u8, Range<usize>)) {
    let mut start = 0;
    for block in (0..row.len()).step_by(64) {
        let next = &row[block + 1..row.len().min(block + 65)];
        let last = if next.len() < 64 { 1 << next.len() } else { 0 };
        let mut ends = differences(next, &row[block..]) | last;
        while ends != 0 {
            let end = block + ends.trailing_zeros() as usize + 1;
            visit(row[start], start..end);
            (start, ends) = (end, ends & (ends - 1));
        }
    }
}

/// A bit for each of at most 64 bytes of `a`, set where `b` differs.
fn differences(a: &[u8], b: &[u8]) -> u64 {
    let flags: [u8; 64] = match (a.first_chunk::<64>(), b.first_chunk::<64>()) {
        // With a fixed length, this is a few wide comparisons.
        (Some(a), Some(b)) => std::array::from_fn(|at| u8::from(a[at] != b[at])),
        _ => {
            let mut flags = [0; 64];
            for (flag, (a, b)) in flags.iter_mut().zip(a.iter().zip(b)) {
                *flag = u8::from(a != b);
            }
            flags
        }
    };
    // The product gathers the low bit of each byte in the top byte.
    let gathered =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags
        .as_chunks()
        .0
        .iter()
        .enumerate()
        .map(|(index, eight)| gathered(eight) << (8 * index))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_those_of_the_plain_way() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 1..300 {
            let row: Vec<u8> = (0..length)
                .map(|_| u8::from(random.usize(..1 + length % 90) == 0))
                .collect();
            let mut runs = Vec::new();
            for_each_run(&row, |value, run| runs.push(vec![value; run.len()]));
            assert_eq!(runs, row.chunk_by(|a, b| a == b).collect::<Vec<_>>());
        }
    }
}
