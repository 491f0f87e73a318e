//! A puzzle: a region of a maze that is walled all round and connected, with an entrance, an exit
//! and a solution.

use std::fmt;
use std::sync::Arc;

use super::flood::Flood;
use super::grade::{CANDIDATES, Difficulty, Measures};
use super::seal::Sealed;
use super::site::Site;
use super::solved::Solved;
use super::{Maze, MazeScene};
use crate::model::{Animation, Error, Job, Picture, Region, Result, words};
use crate::settings::{ROUTE, SOLVE};

/// A region of a [`Maze`] with a wall all round, in one piece, with a green entrance and a red
/// exit.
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
    solved: Arc<Solved>,
    scene: MazeScene,
}

/// What all the puzzles of one maze and region share.
pub(super) struct Maker<'a> {
    maze: &'a Maze,
    site: Site,
}

impl<'a> Maker<'a> {
    pub fn new(maze: &'a Maze, region: Region, job: &Job) -> Result<Self> {
        Maze::check_region(region)?;
        maze.check()?;
        if maze.route.is_some() {
            return Err(Error::parameter(words!(
                "{} runs through the endless maze, which a puzzle or a shape shuts out",
                ROUTE
            ))
            .remedy(words!(
                "drop it to draw a puzzle, whose own way {} shows",
                SOLVE
            )));
        }
        maze.difficulty.map(Difficulty::check).transpose()?;
        Ok(Self {
            maze,
            site: Site::of_puzzle(maze, region, job)?,
        })
    }

    /// With each cell's distance from the entrance, and the way to the exit.
    fn solve(&self, maze: &Maze, job: &Job) -> Result<(Sealed, Vec<u32>, Vec<u32>)> {
        let sealed = self.site.seal(maze, job)?;
        let flood = Flood::from(&sealed.passages, sealed.gates[0].cell, job)?;
        let way = flood
            .way_to(sealed.gates[1].cell)
            .expect("a sealed region is one piece");
        let distances = flood.distances;
        Ok((sealed, distances, way))
    }

    /// Puzzle `number` of the seed: the first of its candidates, or the one of this `rank` in
    /// difficulty.
    pub fn puzzle(&self, number: u64, rank: Option<usize>, job: &Job) -> Result<Puzzle> {
        let candidate = |index: usize| Maze {
            variant: (number, index as u32),
            ..self.maze.clone()
        };
        let mut ranking = Vec::new();
        for index in (0..CANDIDATES).filter(|_| rank.is_some()) {
            let (sealed, _, way) = self.solve(&candidate(index), job)?;
            ranking.push((Measures::of(&sealed.passages, &way).score, index));
        }
        ranking.sort_unstable();
        let maze = candidate(rank.map_or(0, |rank| ranking[rank].1));
        let (sealed, distances, way) = self.solve(&maze, job)?;
        let solved = Arc::new(Solved {
            seed: maze.seed.clone(),
            sealed: sealed.into(),
            way,
            kind: maze.kind,
            is_woven: maze.is_woven,
        });
        let scene = MazeScene::endless(&maze, job)?.sealed(&maze, &solved, &distances, job)?;
        Ok(Puzzle { solved, scene })
    }
}

impl Puzzle {
    pub(crate) fn new(maze: &Maze, region: Region, job: &Job) -> Result<Self> {
        Maker::new(maze, region, job)?.puzzle(
            0,
            maze.difficulty.map(|difficulty| difficulty.rank(0, 1)),
            job,
        )
    }

    /// The cell just inside the entrance. It is the top-left one, unless the maze has other
    /// [gates](Maze::gates) or a shape, or is a labyrinth of squares.
    pub fn entrance(&self) -> (i128, i128) {
        self.solved.sealed.gates[0].cell
    }

    /// The cell just inside the exit, or the goal. It is the bottom-right one, unless the maze has
    /// other gates or a shape, or is a labyrinth.
    pub fn exit(&self) -> (i128, i128) {
        self.solved.sealed.gates[1].cell
    }

    /// The cells of a shortest way from the entrance to the exit.
    pub fn solution(&self) -> impl ExactSizeIterator<Item = (i128, i128)> {
        self.solved
            .way
            .iter()
            .map(|&index| self.solved.sealed.passages.links.cell(index as usize))
    }

    /// The puzzle, to be solved.
    pub fn picture(&self) -> Picture {
        Picture::new(self.scene.without_trail().reel(self.region(), 1))
    }

    /// The puzzle with its solution drawn in.
    pub fn solved(&self) -> Picture {
        Picture::new(self.scene.reel(self.region(), 1))
    }

    /// The solution drawing itself, from [`Puzzle::picture`] to [`Puzzle::solved`].
    pub fn animation(&self) -> Animation {
        self.scene.reel(self.region(), self.solved.way.len() + 1)
    }

    fn region(&self) -> Region {
        self.solved.sealed.site.region
    }

    pub(super) fn links(&self) -> &[u8] {
        &self.solved.sealed.passages.links.values
    }

    pub(super) fn measures(&self) -> Measures {
        self.solved.measures()
    }

    pub(super) fn unsolved(self) -> MazeScene {
        self.scene.without_trail()
    }

    /// The scene with nothing to say that it is a puzzle.
    pub(super) fn unmarked(self, maze: &Maze, job: &Job) -> Result<MazeScene> {
        self.scene.unmarked(maze, job)
    }

    /// A copy whose drawing leaves nothing behind in this one.
    pub(super) fn uncached(&self) -> Self {
        Self {
            scene: self.scene.uncached(),
            ..self.clone()
        }
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.solved.way.len() - 1;
        f.debug_struct("Puzzle")
            .field("region", &self.region())
            .field("steps", &steps)
            .finish()
    }
}
