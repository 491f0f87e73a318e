//! Finds which ends of some lines meet.

use rustc_hash::FxHashMap;

use super::Stretch;
use super::stretch::key_of;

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

impl<'a> Junctions<'a> {
    pub fn of(lines: &'a [Stretch]) -> Self {
        let mut next: Vec<End> = (0..2 * lines.len()).map(End).collect();
        let mut first_at = FxHashMap::with_capacity_and_hasher(next.len(), Default::default());
        let places = lines.iter().flat_map(|line| [line.from, line.to]);
        for (end, place) in places.enumerate() {
            let first = *first_at.entry(key_of(place)).or_insert(end);
            next.swap(first, end);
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
