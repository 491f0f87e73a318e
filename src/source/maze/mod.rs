//! Endless mazes. A [`plane::Carver`] carves any window from the seed alone; [`picture`] turns that into cells and maps.

mod builder;
mod flood;
mod hash;
mod organic;
mod picture;
mod place;
mod plane;
mod puzzle;
mod seal;
mod squares;
mod style;

pub use builder::Maze;
pub(crate) use picture::{MazeScene, WALLS};
pub use puzzle::Puzzle;
pub use style::{MazeCorridors, MazeKind, MazeLayout, MazeShading};
