//! Breadth-first search in a part of a maze that is held in memory. It gives each cell's distance,
//! and shortest ways.

use std::collections::VecDeque;

use super::plane::{Cell, CellMap, EAST, SOUTH};
use crate::model::{Job, Result};

/// The distance of a cell that cannot be reached.
pub const UNREACHED: u32 = u32::MAX;

/// The steps from one cell to every other, by ways that stay inside the sheet.
pub struct Flood<'a> {
    links: &'a CellMap<u8>,
    pub distances: Vec<u32>,
}

impl<'a> Flood<'a> {
    /// No link may lead out of the sheet, and `start` must lie in it.
    pub fn from(links: &'a CellMap<u8>, start: Cell, job: &Job) -> Result<Self> {
        let flood = Self::unless(links, start, || job.check().is_err());
        job.check().map(|()| flood)
    }

    /// The same for a sheet that is too small to be worth calling off.
    pub fn across_small(links: &'a CellMap<u8>, start: Cell) -> Self {
        Self::unless(links, start, || false)
    }

    fn unless(links: &'a CellMap<u8>, start: Cell, is_cancelled: impl Fn() -> bool) -> Self {
        let mut distances = vec![UNREACHED; links.values.len()];
        let start = links.window.offset(start.0, start.1);
        distances[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(at) = queue.pop_front().filter(|_| !is_cancelled()) {
            for next in neighbours(links, at).into_iter().flatten() {
                if distances[next] == UNREACHED {
                    distances[next] = distances[at] + 1;
                    queue.push_back(next);
                }
            }
        }
        Self { links, distances }
    }

    /// The indices of a shortest way from the start to `goal`, if there is one.
    pub fn way_to(&self, goal: Cell) -> Option<Vec<u32>> {
        let goal = self
            .links
            .index(goal)
            .filter(|&goal| self.distances[goal] != UNREACHED)?;
        let back = |&at: &usize| {
            neighbours(self.links, at)
                .into_iter()
                .flatten()
                .find(|&next| self.distances[next] < self.distances[at])
        };
        let mut way: Vec<u32> = std::iter::successors(Some(goal), back)
            .map(|index| index as u32)
            .collect();
        way.reverse();
        Some(way)
    }
}

pub fn neighbours(links: &CellMap<u8>, at: usize) -> [Option<usize>; 4] {
    let width = links.window.width;
    let links = &links.values;
    [
        (links[at] & EAST != 0).then_some(at + 1),
        (links[at] & SOUTH != 0).then_some(at + width),
        at.checked_sub(1).filter(|&west| links[west] & EAST != 0),
        at.checked_sub(width)
            .filter(|&north| links[north] & SOUTH != 0),
    ]
}

/// Shuts every link that leads out of the sheet.
pub fn wall_frame(links: &mut CellMap<u8>) {
    let width = links.window.width;
    for row in links.values.chunks_exact_mut(width) {
        row[width - 1] &= !EAST;
    }
    links
        .values
        .iter_mut()
        .rev()
        .take(width)
        .for_each(|cell| *cell &= !SOUTH);
}
