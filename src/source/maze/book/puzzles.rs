//! Makes the puzzles of a book: all different, and in the order of their difficulty.

use std::collections::{HashMap, HashSet};

use crate::model::{Error, Job, Region, Result, words};
use crate::settings::{PUZZLES, REGION};
use crate::source::maze::puzzle::Maker;
use crate::source::maze::{Maze, Puzzle};

/// How often a puzzle is made before it is accepted that every one repeats another.
const MOST_ATTEMPTS: u64 = 64;
/// About how much memory a finished puzzle keeps.
const BYTES_PER_CELL: u128 = 32;

/// Which puzzles a book is to have.
pub struct Order<'a> {
    /// These take turns.
    pub mazes: &'a [Maze],
    /// One for each puzzle.
    pub regions: &'a [Region],
    /// The number of the first puzzle.
    pub first: usize,
}

/// The puzzles that have one maze and one region, and so can be compared.
struct Series<'a> {
    maker: Maker<'a>,
    /// Their places in the book.
    indices: Vec<usize>,
}

impl<'a> Order<'a> {
    pub fn maze_of(&self, index: usize) -> &'a Maze {
        &self.mazes[index % self.mazes.len()]
    }

    pub fn make(&self, job: &Job) -> Result<Vec<Puzzle>> {
        self.afford(job)?;
        let all_series = self.series(job)?;
        let mut puzzles = self.different_puzzles(&all_series, job)?;
        // A higher rank among its own candidates does not always make a puzzle harder than the one
        // before, so each series is sorted too.
        for Series { indices, .. } in &all_series {
            let difficulty = self.maze_of(indices[0]).difficulty;
            if difficulty.is_some_and(|it| it.first < it.last) {
                sort_by_score(&mut puzzles, indices);
            }
        }
        Ok(puzzles)
    }

    fn afford(&self, job: &Job) -> Result<()> {
        let mut cells: u128 = 0;
        for &region in self.regions {
            Maze::check_region(region)?;
            cells = cells.saturating_add(region.area());
        }
        let remedies = [
            words!("lower {}", PUZZLES),
            words!("choose a smaller {}", REGION),
        ];
        job.afford(cells.saturating_mul(BYTES_PER_CELL), "the book", remedies)
    }

    fn series(&self, job: &Job) -> Result<Vec<Series<'a>>> {
        let mut all: Vec<Series> = Vec::new();
        let mut places = HashMap::new();
        for (index, &region) in self.regions.iter().enumerate() {
            let turn = index % self.mazes.len();
            let place = *places.entry((turn, region)).or_insert(all.len());
            if place == all.len() {
                all.push(Series {
                    maker: Maker::new(self.maze_of(index), region, job)?,
                    indices: Vec::new(),
                });
            }
            all[place].indices.push(index);
        }
        Ok(all)
    }

    /// Makes the puzzles in parallel. One that repeats an earlier one is made again, in order, so
    /// that the number of threads changes nothing.
    fn different_puzzles(&self, all_series: &[Series], job: &Job) -> Result<Vec<Puzzle>> {
        let count = self.regions.len();
        let mut makers = vec![&all_series[0].maker; count];
        for series in all_series {
            for &index in &series.indices {
                makers[index] = &series.maker;
            }
        }
        let one_thread = job.part(1);
        let make = |index: usize, attempt: u64| {
            let difficulty = self.maze_of(index).difficulty;
            let rank = difficulty.map(|it| it.rank(index, count));
            // A chapter goes on where the one before it stopped, and so repeats none of its puzzles.
            let place_in_seed = (self.first - 1 + index) as u64;
            makers[index].puzzle(attempt << 32 | place_in_seed, rank, &one_thread)
        };
        let mut puzzles = Vec::new();
        let mut seen = HashSet::new();
        let stage = job.stage("puzzles", Some(count as u64));
        let keep = |mut puzzle: Puzzle| {
            let index = puzzles.len();
            let mut attempts = 1;
            while !seen.insert(puzzle.links().to_vec()) {
                if attempts == MOST_ATTEMPTS {
                    return Err(repeat_error(self.first + index));
                }
                puzzle = make(index, attempts)?;
                attempts += 1;
            }
            puzzles.push(puzzle);
            stage.advance(1)
        };
        job.map_ordered(count, |index| make(index, 0), keep)?;
        Ok(puzzles)
    }
}

/// Sorts the puzzles at `indices` among themselves.
fn sort_by_score(puzzles: &mut [Puzzle], indices: &[usize]) {
    let mut sorted: Vec<Puzzle> = indices.iter().map(|&at| puzzles[at].clone()).collect();
    sorted.sort_by_cached_key(|puzzle| puzzle.measures().score);
    for (&index, puzzle) in indices.iter().zip(sorted) {
        puzzles[index] = puzzle;
    }
}

fn repeat_error(number: usize) -> Error {
    Error::parameter(format!("puzzle {number} would repeat another at this size"))
        .remedy(words!("lower {}", PUZZLES))
        .remedy(words!("choose a larger {}", REGION))
}
