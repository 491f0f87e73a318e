//! Notes on a maze's options that probably do not do what was meant.

use crate::model::options::Need;
use crate::model::{Region, any_of, words};
use crate::request::{Draft, MazeRequest};
use crate::settings::{
    ANSWERS, GATE_COLOR, PUZZLE, PUZZLES, REGION, ROUTE, SEED, SIZE, SOLUTION, SOLUTION_COLOR,
    SOLVE,
};
use crate::source::maze::{Maze, ends_of_range};

/// A region of more cells a side than this needs a size in pixels, or paper.
const LONGEST_UNSIZED: u128 = 1000;

impl MazeRequest {
    pub(super) fn note_idle_options(&self, draft: &Draft) {
        let maze = &self.maze;
        let job = draft.job;
        let appearance = draft.appearance();
        if appearance.has_widths() && appearance.paper.is_none() && !draft.has(Need::Pixels) {
            job.note("text has one character for each wall and passage, whatever their sizes");
        }
        if self.is_puzzle(draft) && !self.asks_for_puzzle() && draft.has(Need::Pages) {
            job.note(words!(
                "a .json describes a puzzle, so the other outputs show one too, as with {}",
                PUZZLE
            ));
        }
        // A seed with a dash is more likely a date than a range.
        let is_range = !maze.seed.contains(['-', '–']) && ends_of_range(&maze.seed).is_some();
        if is_range && self.puzzles.is_none() {
            let cause = words!("{} {} is one word, and gives one maze", SEED, maze.seed);
            job.note(cause.remedy(words!("{} makes many", PUZZLES)));
        }

        let has_gates = maze.route.is_some() || self.is_puzzle(draft);
        if maze.gate_color.is_some() && !has_gates {
            job.note(words!(
                "{} changes nothing without {}",
                GATE_COLOR,
                any_of([PUZZLE, ROUTE])
            ));
        }
        let is_solved = self.solve || self.solution.is_some() || self.answers.is_some();
        if maze.solution_color.is_some() && maze.route.is_none() && !is_solved {
            let ways = any_of([SOLVE, SOLUTION, ANSWERS, ROUTE]);
            job.note(words!(
                "{} changes nothing without {}",
                SOLUTION_COLOR,
                ways
            ));
        }
    }
}

/// Says which region shows all of a route, if the cells that are `seen` do not hold its bounds.
pub fn note_route_out_of_view(route: Region, seen: Region, draft: &Draft) {
    if seen.encloses(route) || Maze::check_region(route).is_err() {
        return;
    }
    let aim = match seen.intersection(route) {
        Some(_) => "to see all of the route",
        None => "the route is out of view; to see it",
    };
    let is_small = route.width().max(route.height()) <= LONGEST_UNSIZED;
    draft
        .job
        .note(match is_small || draft.appearance().paper.is_some() {
            true => words!("{aim}, use {} {route}", REGION),
            false => words!("{aim}, use {} {route} {} 1024", REGION, SIZE),
        });
}
