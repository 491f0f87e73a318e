//! The cells that a frame comes to. A region that a puzzle or a shape can fill is its own answer,
//! so links keep it.

use crate::model::{Job, Position, Region, Result, Tiling};
use crate::source::maze::{Maze, MazeKind, MazeLayout, MazeShape};

/// A shape that is not clear in so many cells stops growing.
const MOST_GROWN: u128 = 500 * 500;
/// How many cells rounding may put a side off a shape's proportions.
const SLACK: f64 = 3.0;

/// The cells of the square `after` that are nearest to the part that `frame` has in the square
/// `before`.
pub fn rescaled(frame: Region, before: Region, after: Region) -> Region {
    let [from, to] = [before, after].map(|square| Position::whole(square.right()));
    let edges = |edges: [i128; 2]| {
        let [near, far] = edges
            .map(|edge| (Position::whole(edge).scaled(to, from) + Position::from_f64(0.5)).cell);
        let near = near.min(after.right() - 1);
        (near, far.max(near + 1))
    };
    let ((left, right), (top, bottom)) = (
        edges([frame.x(), frame.right()]),
        edges([frame.y(), frame.bottom()]),
    );
    Region::between(left, top, right, bottom)
}

/// The region near `frame` around which `maze` can be closed.
pub fn closable(maze: &Maze, frame: Region) -> Result<Region> {
    if maze.kind != MazeKind::Labyrinth {
        return Ok(frame);
    }
    if maze.layout == MazeLayout::Organic {
        return Region::new(
            frame.x() & !1,
            frame.y() & !1,
            frame.width().next_multiple_of(2),
            frame.height().next_multiple_of(2),
        );
    }
    let (system, (x, y)) = (maze.system(), frame.center());
    let level = (frame.width().max(frame.height()) as f64)
        .log(system.scale().into())
        .round()
        .max(1.0);
    maze.region_of(system.at(level as i32, x, y)?)
}

/// The part of `frame` that has the proportions of `shape`, grown until that is clear.
pub fn around_shape(maze: &Maze, shape: &MazeShape, frame: Region, job: &Job) -> Result<Region> {
    if (maze.kind, maze.layout) == (MazeKind::Labyrinth, MazeLayout::Squares) {
        // The request says why this has no shapes.
        return Ok(frame);
    }
    let ((across, down), (x, y)) = (shape.size, frame.center());
    // A labyrinth's shape is made of 2x2 blocks.
    let doublings = usize::from(maze.kind == MazeKind::Labyrinth);
    let mut scale = (frame.width() as f64 / across).min(frame.height() as f64 / down);
    let mut region = closable(maze, frame)?;
    loop {
        let (width, height) = (region.width() as usize, region.height() as usize);
        let is_in_proportion =
            (width as f64 * down - height as f64 * across).abs() <= SLACK * across.max(down);
        if is_in_proportion
            && (region.area() >= MOST_GROWN
                || shape.is_clear_in(
                    Tiling::Squares,
                    width >> doublings,
                    height >> doublings,
                    job,
                )?)
        {
            return Ok(region);
        }
        let [width, height] = [across, down].map(|side| (side * scale).round().max(1.0) as u128);
        region = closable(maze, Region::around(x, y, width, height)?)?;
        scale *= 1.1;
    }
}
