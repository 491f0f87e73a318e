//! Breadth-first search in a part of a maze that is held in memory. It gives each cell's distance,
//! and shortest ways.

use std::collections::VecDeque;

use super::plane::{Cell, Passages};
use crate::model::{Job, Result};

/// The distance of a cell that cannot be reached.
pub const UNREACHED: u32 = u32::MAX;

/// The steps from one cell to every other, by ways that stay inside the sheet.
pub struct Flood<'a> {
    passages: &'a Passages,
    pub distances: Vec<u32>,
}

impl<'a> Flood<'a> {
    /// No link may lead out of the sheet, and `start` must lie in it.
    pub fn from(passages: &'a Passages, start: Cell, job: &Job) -> Result<Self> {
        let flood = Self::unless(passages, start, || job.check().is_err());
        job.check().map(|()| flood)
    }

    /// The same for a sheet that is too small to be worth calling off.
    pub fn across_small(passages: &'a Passages, start: Cell) -> Self {
        Self::unless(passages, start, || false)
    }

    fn unless(passages: &'a Passages, start: Cell, is_cancelled: impl Fn() -> bool) -> Self {
        let links = &passages.links;
        let mut distances = vec![UNREACHED; links.values.len()];
        let start = links.window.offset(start.0, start.1);
        distances[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(at) = queue.pop_front().filter(|_| !is_cancelled()) {
            passages.for_each_step(at, |next| {
                if distances[next] == UNREACHED {
                    distances[next] = distances[at] + 1;
                    queue.push_back(next);
                }
            });
        }
        Self {
            passages,
            distances,
        }
    }

    /// The indices of a shortest way from the start to `goal`, if there is one.
    pub fn way_to(&self, goal: Cell) -> Option<Vec<u32>> {
        let goal = self.passages.links.index(goal);
        let goal = goal.filter(|&goal| self.distances[goal] != UNREACHED)?;
        let back = |&at: &usize| {
            let mut nearer = None;
            self.passages.for_each_step(at, |next| {
                if self.distances[next] < self.distances[at] {
                    nearer.get_or_insert(next);
                }
            });
            nearer
        };
        let mut way: Vec<u32> = std::iter::successors(Some(goal), back)
            .map(|index| index as u32)
            .collect();
        way.reverse();
        Some(self.passages.with_tunnels(way))
    }
}
