//! The tilings and the shapes that take turns in a book.

use std::sync::Arc;

use num_integer::Integer;

use crate::model::{Result, words};
use crate::request::{Draft, MazeRequest};
use crate::settings::{PUZZLES, SHAPE, TILING};
use crate::source::maze::{Maze, MazeShape, MazeTiling};

/// One round of turns, after which they repeat. Anything but a book has a single turn.
pub struct Turns(Vec<Turn>);

/// What the puzzles of a book may differ in, apart from their size.
struct Turn {
    tiling: MazeTiling,
    shape: Option<Arc<MazeShape>>,
    is_woven: bool,
    rings: Option<u32>,
}

impl Turn {
    fn applied_to(&self, maze: &Maze) -> Maze {
        Maze {
            tiling: self.tiling,
            shape: self.shape.clone(),
            is_woven: self.is_woven,
            rings: self.rings,
            ..maze.clone()
        }
    }
}

impl Turns {
    pub fn first_of(&self, maze: &Maze) -> Maze {
        self.0[0].applied_to(maze)
    }

    /// `maze` as it is in each turn.
    pub fn all_of(&self, maze: &Maze) -> Vec<Maze> {
        self.0.iter().map(|turn| turn.applied_to(maze)).collect()
    }
}

impl MazeRequest {
    pub(super) fn turns(&self, draft: &Draft) -> Result<Turns> {
        let font = draft.appearance().font.as_ref();
        let shapes = self.artwork.load_shapes(font, draft.job)?;
        let tilings = match &self.tilings[..] {
            [] => &[MazeTiling::default()],
            given => given,
        };
        // An option that suits none of the tilings goes to all of them, which then refuse it.
        let gets = |tiling: MazeTiling, suits: fn(MazeTiling) -> bool| {
            suits(tiling) || !tilings.iter().copied().any(suits)
        };
        let gets_shape = |tiling| gets(tiling, |it| it != MazeTiling::Polar);

        let shaped_tilings = tilings.iter().filter(|&&it| gets_shape(it)).count();
        let round = tilings.len() * shapes.len() / shapes.len().gcd(&shaped_tilings);
        let count = self.puzzles.unwrap_or(1).clamp(1, round);
        let mut turns = Vec::new();
        let mut shapes_taken = 0;
        for &tiling in tilings.iter().cycle().take(count) {
            let mut shape = None;
            if gets_shape(tiling) {
                shape = shapes[shapes_taken % shapes.len()].clone();
                shapes_taken += 1;
            }
            let has_rings = gets(tiling, |it| it == MazeTiling::Polar);
            turns.push(Turn {
                tiling,
                shape,
                is_woven: self.maze.is_woven && gets(tiling, |it| it == MazeTiling::Square),
                rings: self.maze.rings.filter(|_| has_rings),
            });
        }

        for (setting, is_left_out) in [
            (TILING, count < tilings.len()),
            (SHAPE, shapes_taken < self.artwork.shapes.len()),
        ] {
            if is_left_out {
                let cause = words!("the book ends before every {} has had its turn", setting);
                draft.job.note(cause.remedy(words!("raise {}", PUZZLES)));
            }
        }
        Ok(Turns(turns))
    }
}
