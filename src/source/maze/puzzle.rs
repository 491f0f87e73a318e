//! A region of a maze, made solvable.

use std::fmt;

use super::flood::Flood;
use super::seal::Sealed;
use super::{Maze, MazeScene};
use crate::model::setting::{ROUTE, SOLVE};
use crate::model::{Animation, Error, Job, Picture, Region, Result, Window};

/// A region of a [`Maze`] with a wall all round, in one piece, with a green entrance and a red exit.
///
/// ```
/// let puzzle = gridreel::Maze::new(7).puzzle("20x12+0+0".parse()?)?;
/// assert_eq!((puzzle.entrance(), puzzle.exit()), ((0, 0), (19, 11)));
///
/// // In text, `o` marks the cells of the solution and the gaps between them.
/// let marks = puzzle.solved().to_text()?.matches('o').count();
/// assert_eq!(marks, 2 * puzzle.solution().len() - 1);
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle {
    region: Region,
    /// The cells of the solution, numbered row after row.
    way: Vec<u32>,
    solved: MazeScene,
}

impl Puzzle {
    pub(crate) fn new(maze: &Maze, region: Region, job: &Job) -> Result<Self> {
        Maze::check_region(region)?;
        if maze.route.is_some() {
            return Err(Error::parameter(format!(
                "{ROUTE} runs through the endless maze, which a puzzle shuts out; drop it to draw a puzzle, whose own way {SOLVE} shows"
            )));
        }
        let scene = MazeScene::endless(maze, job)?;
        let sealed = Sealed::puzzle(maze, scene.plane(), region, job)?;
        let flood = Flood::from(&sealed.links, sealed.gates[0].0, job)?;
        let way = flood.way_to(sealed.gates[1].0).expect("a sealed region is one piece");
        let distances = flood.distances;
        Ok(Self { region, solved: scene.sealed(maze, sealed, distances, &way), way })
    }

    /// The cell just inside the entrance. It is the top-left one, except in a labyrinth of squares.
    pub fn entrance(&self) -> (i128, i128) {
        self.cell(self.way[0])
    }

    /// The cell just inside the exit. It is the bottom-right one, except in a labyrinth.
    pub fn exit(&self) -> (i128, i128) {
        self.cell(self.way[self.way.len() - 1])
    }

    /// The cells of a shortest way from the entrance to the exit.
    pub fn solution(&self) -> impl ExactSizeIterator<Item = (i128, i128)> {
        self.way.iter().map(|&index| self.cell(index))
    }

    /// The puzzle, to be solved.
    pub fn picture(&self) -> Picture {
        Picture::new(self.solved.without_trail().reel(self.region, 1))
    }

    /// The puzzle with its solution drawn in.
    pub fn solved(&self) -> Picture {
        Picture::new(self.solved.reel(self.region, 1))
    }

    /// The solution drawing itself, from [`Puzzle::picture`] to [`Puzzle::solved`].
    pub fn animation(&self) -> Animation {
        self.solved.reel(self.region, self.way.len() + 1)
    }

    fn cell(&self, index: u32) -> (i128, i128) {
        let (window, index) = (Window::of(self.region), index as usize);
        (window.x + (index % window.width) as i128, window.y + (index / window.width) as i128)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle").field("region", &self.region).field("steps", &(self.way.len() - 1)).finish()
    }
}
