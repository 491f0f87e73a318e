//! Endless mazes. A [`plane::Carver`] carves any window from the seed alone; [`picture`] turns that
//! into cells and maps.

mod book;
mod border;
mod builder;
mod carve;
mod clashes;
mod doorway;
mod flood;
mod gates;
mod grade;
mod hash;
mod icon;
mod json;
pub(crate) mod options;
mod organic;
mod photo;
mod picture;
mod place;
mod plane;
mod posters;
mod puzzle;
mod room;
mod seal;
mod shape;
mod sharpen;
mod site;
mod solved;
mod squares;
mod style;
mod union_find;

pub use book::Book;
pub(crate) use grade::ends_of_range;
pub use icon::MazeIcon;
pub use options::Maze;
pub(crate) use photo::Photo;
pub(crate) use picture::{MazeScene, WALLS};
pub use puzzle::Puzzle;
pub use shape::MazeShape;
pub use style::{
    MazeCorridors, MazeGates, MazeKind, MazeLayout, MazePhotoMode, MazeShading, MazeStyle,
    MazeTiling,
};
