//! Finds which ends of some lines meet.
//!
//! Ends are filed in buckets by where they lie. Places side by side get buckets side by side, so lines
//! that come row after row stay in the processor's cache, as they would not in a hash map.

use super::Stretch;
use super::stretch::{KEYS_A_PITCH, PlaceKey, key_of};

/// One end of one line: twice the line's index, and 1 more where it stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct End(usize);

impl End {
    pub fn line(self) -> usize {
        self.0 / 2
    }

    /// The other end of the same line.
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Its place in a list of all ends.
    pub fn index(self) -> usize {
        self.0
    }
}

pub struct Junctions<'a> {
    lines: &'a [Stretch],
    /// The ends that meet at one place form a ring, in which each names the next.
    next: Vec<End>,
}

const NONE: u32 = u32::MAX;

fn bucket_of(key: PlaceKey) -> usize {
    /// From one row of buckets to the next. It is prime, so that rows spread over a table of any size.
    const ROW: i64 = 4099;
    let [column, row] = key.map(|at| at / (KEYS_A_PITCH / 2));
    row.wrapping_mul(ROW).wrapping_add(column) as usize
}

impl<'a> Junctions<'a> {
    pub fn of(lines: &'a [Stretch]) -> Self {
        let mut next: Vec<End> = (0..2 * lines.len()).map(End).collect();
        let key_at = |end: usize| key_of([lines[end / 2].from, lines[end / 2].to][end % 2]);
        // A bucket is a list that holds the first end at each of its places.
        let mut heads = vec![NONE; next.len().next_power_of_two()];
        let mut tails = vec![NONE; next.len()];
        for end in 0..next.len() {
            let key = key_at(end);
            let bucket = bucket_of(key) & (heads.len() - 1);
            let mut first = heads[bucket];
            while first != NONE && key_at(first as usize) != key {
                first = tails[first as usize];
            }
            if first == NONE {
                tails[end] = std::mem::replace(&mut heads[bucket], end as u32);
            } else {
                next.swap(first as usize, end);
            }
        }
        Self { lines, next }
    }

    pub fn ends(&self) -> impl Iterator<Item = End> + use<> {
        (0..self.next.len()).map(End)
    }

    /// The other ends that lie where `end` does.
    pub fn others_at(&self, end: End) -> impl Iterator<Item = End> {
        let ring = std::iter::successors(Some(end), |end| Some(self.next[end.0]));
        ring.skip(1).take_while(move |&other| other != end)
    }

    /// The line of `end`, turned so that it starts there.
    pub fn leaving(&self, end: End) -> Stretch {
        let line = self.lines[end.line()];
        if end.0.is_multiple_of(2) {
            line
        } else {
            line.reversed()
        }
    }
}
