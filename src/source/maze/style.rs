//! The choices that make one maze differ from another, and their names.

use crate::model::names;

/// How the cells of a [`Maze`](crate::Maze) are joined.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeKind {
    /// Exactly one path between any two cells.
    #[default]
    Perfect,
    /// Many paths, with loops of every size.
    Loops,
    /// A single line through every cell, with no forks and no dead ends.
    Labyrinth,
}

/// The shape of the hierarchy that keeps a [`Maze`](crate::Maze) in one piece.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeLayout {
    /// Borders that wander, and leave no seams.
    #[default]
    Organic,
    /// The nested squares of the fractal coordinates, which show as long straight walls.
    Squares,
}

/// The texture of an organic [`Maze`](crate::Maze).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeCorridors {
    /// Long corridors and few dead ends.
    #[default]
    Winding,
    /// Many short dead ends.
    Bushy,
}

/// What the colour of a passage shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeShading {
    /// The steps from the middle of the region, or from a puzzle's entrance, as if the region were sealed.
    Distance,
    /// The parts of the hierarchy that the cell lies in. Neighbouring pictures match.
    Level,
}

names!(MazeKind, "a kind of maze", Perfect = "perfect", Loops = "loops", Labyrinth = "labyrinth");
names!(MazeLayout, "a layout", Organic = "organic", Squares = "squares");
names!(MazeCorridors, "a kind of corridor", Winding = "winding", Bushy = "bushy");
names!(MazeShading, "a shading", Distance = "distance", Level = "level");
