//! Measures how hard a puzzle is, and turns a level of difficulty into the choice of a puzzle.
//!
//! A seed gives many candidates for each puzzle. They are ranked by their scores, and a level of
//! difficulty is a rank.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::plane::Passages;
use crate::model::{Error, Result, excerpt};

pub const CANDIDATES: usize = 32;
pub const HARDEST: u8 = 5;
/// A *decoy* is a branch that leaves the solution. One longer than this is no more misleading.
const MISLEADING_DEPTH: u32 = 16;

/// The figures by which a puzzle's difficulty is scored, from its solution and the wrong turns off
/// it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Measures {
    /// How many cells the solution has.
    pub length: usize,
    /// How many of the solution's cells have a decoy leaving them.
    pub decisions: usize,
    pub deepest_decoy: u32,
    pub score: u64,
}

/// A cell of a decoy, and its distance from the solution.
struct Visit {
    cell: usize,
    decoy: usize,
    depth: u32,
}

impl Measures {
    /// Measures a maze. `way` holds the indices of the solution's cells.
    pub fn of(passages: &Passages, way: &[u32]) -> Self {
        let length = way.len();
        let way = &passages.without_tunnels(way);
        let mut is_seen = vec![false; passages.links.values.len()];
        for &cell in way {
            is_seen[cell as usize] = true;
        }
        // All decoys are searched breadth first at once, from where they leave the solution.
        let mut queue = VecDeque::new();
        let mut decisions = 0;
        for &fork in way {
            let known = queue.len();
            passages.for_each_step(fork as usize, |cell| {
                if !is_seen[cell] {
                    is_seen[cell] = true;
                    let decoy = queue.len();
                    queue.push_back(Visit {
                        cell,
                        decoy,
                        depth: 1,
                    });
                }
            });
            decisions += usize::from(queue.len() > known);
        }
        let mut depths = vec![0; queue.len()];
        while let Some(Visit { cell, decoy, depth }) = queue.pop_front() {
            depths[decoy] = depth;
            passages.for_each_step(cell, |cell| {
                if !is_seen[cell] {
                    is_seen[cell] = true;
                    let depth = depth + 1;
                    queue.push_back(Visit { cell, decoy, depth });
                }
            });
        }
        let misled: u64 = depths
            .iter()
            .map(|&depth| u64::from(depth.min(MISLEADING_DEPTH)))
            .sum();
        let score = 4 * (length + decisions) as u64 + misled;
        Self {
            length,
            decisions,
            deepest_decoy: depths.into_iter().max().unwrap_or(0),
            score,
        }
    }
}

/// One level, or a range of them for a book.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Difficulty {
    pub first: u8,
    pub last: u8,
}

impl Difficulty {
    pub fn check(self) -> Result<Self> {
        match 1 <= self.first && self.first <= self.last && self.last <= HARDEST {
            true => Ok(self),
            false => Err(unknown(&self.to_string())),
        }
    }

    /// The rank among its candidates of puzzle `index` of `count`.
    pub(super) fn rank(self, index: usize, count: usize) -> usize {
        let steps = count.max(2) - 1;
        let levels = usize::from(HARDEST - 1);
        let climbed =
            usize::from(self.first - 1) * steps + usize::from(self.last - self.first) * index;
        (2 * climbed * (CANDIDATES - 1) + levels * steps) / (2 * levels * steps)
    }

    /// The level that is printed on puzzle `index` of `count`. Each level has an equal share of a
    /// book.
    pub(super) fn level(self, index: usize, count: usize) -> u8 {
        let spread = usize::from(self.last - self.first);
        self.first + (index * (spread + 1) / (count.max(2) - 1)).min(spread) as u8
    }
}

fn unknown(text: &str) -> Error {
    Error::parameter(format!("{} is not a difficulty", excerpt(text))).remedy(format!(
        "give 1 to {HARDEST}, or a rising range such as 1..5"
    ))
}

/// The two ends of `1..5`, `1-5` and the like.
pub fn ends_of_range(text: &str) -> Option<(u64, u64)> {
    let (first, last) = ["..=", "...", "..", "…", "-", "–"]
        .iter()
        .find_map(|sign| text.split_once(sign))?;
    first.trim().parse().ok().zip(last.trim().parse().ok())
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let ends = ends_of_range(text).or(text.trim().parse().ok().map(|level| (level, level)));
        let levels = ends.and_then(|(first, last)| first.try_into().ok().zip(last.try_into().ok()));
        levels.map_or(Err(unknown(text)), |(first, last)| {
            Self { first, last }.check()
        })
    }
}

impl Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            write!(f, "{}", self.first)
        } else {
            write!(f, "{}..{}", self.first, self.last)
        }
    }
}
