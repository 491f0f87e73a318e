//! Turns a region into a maze of its own.
//!
//! Paths leave the frame of a crop and come back elsewhere, so walling the frame breaks it into pieces. As in
//! Kruskal's algorithm, walls between different pieces are then opened in hash order until one piece is left. That
//! keeps every passage, and adds no loop.

use super::flood::wall_frame;
use super::hash::{Decision, Hash};
use super::organic::{blocks_under, trace_round};
use super::plane::{Carver, Cell, CellMap, EAST, SOUTH, Side};
use super::squares::Labyrinth;
use super::{Maze, MazeKind, MazeLayout};
use crate::model::setting::{ORGANIC_LAYOUT, REGION, SQUARE};
use crate::model::{Error, Job, Region, Result, Window, grouped};

/// Cells are numbered in 32 bits, and so are the walls between them.
const MOST_CELLS: u128 = 2_000_000_000;

/// A region in one piece, with no link through its frame.
pub struct Sealed {
    pub links: CellMap<u8>,
    /// The entrance and the exit: a cell, and the side on which the frame is open.
    pub gates: [(Cell, Side); 2],
}

impl Sealed {
    /// A puzzle, which for a labyrinth must be a single line.
    pub fn puzzle(maze: &Maze, plane: &dyn Carver, region: Region, job: &Job) -> Result<Self> {
        let refusal = match (maze.kind, maze.layout) {
            (MazeKind::Labyrinth, MazeLayout::Organic) if to_even(region) != region => Some(format!(
                "an organic labyrinth is made of 2x2 blocks, so a puzzle needs an even place and size; \
                 use {REGION} {}",
                to_even(region)
            )),
            (MazeKind::Labyrinth, MazeLayout::Squares) if square_gates(maze, region).is_none() => Some(format!(
                "a labyrinth of squares leaves and enters the region {region} many times, so it cannot be a puzzle; \
                 give {SQUARE} one whole square, such as 2/0,0, or use {ORGANIC_LAYOUT}"
            )),
            _ => None,
        };
        if let Some(message) = refusal {
            return Err(Error::parameter(message));
        }
        // A labyrinth's solution lists every cell.
        afford(region, if maze.kind == MazeKind::Labyrinth { 36 } else { 10 }, "a puzzle", job)?;
        Self::new(maze, plane, region, job)
    }

    /// The same, to measure distances in. It never refuses a shape, and may be a cell larger on each side.
    pub fn for_distances(maze: &Maze, plane: &dyn Carver, region: Region, job: &Job) -> Result<Self> {
        afford(region, 8, "shading by distance", job)?;
        Self::new(maze, plane, region, job)
    }

    fn new(maze: &Maze, plane: &dyn Carver, region: Region, job: &Job) -> Result<Self> {
        if (maze.kind, maze.layout) == (MazeKind::Labyrinth, MazeLayout::Organic) {
            // The line round a sealed tree is a loop, and cutting it leaves two ends side by side.
            let window = Window::of(to_even(region));
            let tree = join(CellMap::carve(&maze.organic(), blocks_under(window), job)?, maze.hash(), job)?;
            let mut links = trace_round(&tree, window);
            links.values[0] &= !EAST;
            return Ok(Self { links, gates: [0, 1].map(|column| ((window.x + column, window.y), Side::North)) });
        }
        let corners =
            [((region.x(), region.y()), Side::North), ((region.right() - 1, region.bottom() - 1), Side::South)];
        let links = join(CellMap::carve(plane, Window::of(region), job)?, maze.hash(), job)?;
        Ok(Self { links, gates: square_gates(maze, region).unwrap_or(corners) })
    }
}

fn square_gates(maze: &Maze, region: Region) -> Option<[(Cell, Side); 2]> {
    let is_square_labyrinth = (maze.kind, maze.layout) == (MazeKind::Labyrinth, MazeLayout::Squares);
    is_square_labyrinth.then(|| Labyrinth { seed: maze.hash() }.ends_of(region))?
}

/// The smallest region around this one whose place and size are even.
fn to_even(region: Region) -> Region {
    Region::between(region.x() & !1, region.y() & !1, (region.right() + 1) & !1, (region.bottom() + 1) & !1)
}

fn afford(region: Region, bytes_per_cell: u128, what: &str, job: &Job) -> Result<()> {
    let what = format!("{what} of {}x{} cells", region.width(), region.height());
    if region.area() > MOST_CELLS {
        return Err(Error::limit(format!(
            "{what} is too large to hold in memory, past the limit of {} cells; choose a smaller region",
            grouped(MOST_CELLS)
        )));
    }
    job.afford(region.area() * bytes_per_cell, &what, "choose a smaller region")
}

fn join(mut links: CellMap<u8>, seed: Hash, job: &Job) -> Result<CellMap<u8>> {
    wall_frame(&mut links);
    let (count, width) = (links.values.len(), links.window.width);
    let mut pieces = Pieces((0..count as u32).collect());
    let stage = job.stage("sealing", Some(2 * links.window.height as u64));
    for row in (0..count).step_by(width) {
        for at in row..row + width {
            for (link, stride) in [(EAST, 1), (SOUTH, width)] {
                if links.values[at] & link != 0 {
                    pieces.merge(at, at + stride);
                }
            }
        }
        stage.advance(1)?;
    }
    // Each wall between two pieces: its rank, then its cell, then whether it is the south one.
    let mut walls: Vec<u64> = Vec::new();
    let hash = seed.to(Decision::Seal, 0);
    for row in (0..count).step_by(width) {
        for at in row..row + width {
            for (south, next, end) in [(0, at + 1, row + width), (1, at + width, count)] {
                if next < end && pieces.find(at) != pieces.find(next) {
                    walls.push(hash.at(links.cell(at)).and(south).0 << 32 | (at as u64) << 1 | south);
                }
            }
        }
        stage.advance(1)?;
    }
    walls.sort_unstable();
    for wall in walls {
        let (at, (link, stride)) = (wall as u32 as usize / 2, [(EAST, 1), (SOUTH, width)][wall as usize & 1]);
        if pieces.merge(at, at + stride) {
            links.values[at] |= link;
        }
    }
    Ok(links)
}

/// Disjoint sets of cells. Each cell points to an earlier one of its set, or to itself.
struct Pieces(Vec<u32>);

impl Pieces {
    fn find(&mut self, mut cell: usize) -> usize {
        while self.0[cell] as usize != cell {
            self.0[cell] = self.0[self.0[cell] as usize];
            cell = self.0[cell] as usize;
        }
        cell
    }

    /// Whether they were apart.
    fn merge(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
