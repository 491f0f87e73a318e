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

/// The shape of a [`Maze`](crate::Maze)'s cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeTiling {
    /// Squares.
    #[default]
    Square,
    /// Hexagons that stand on a corner. Odd rows lie half a cell further right.
    Hex,
    /// Triangles. A cell points up if its x and y add up to an even number.
    Triangle,
    /// A finite puzzle of rings, which is solved from its rim to its middle.
    Polar,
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
    /// The steps from the middle of the region, or from a puzzle's entrance, as if the region were
    /// sealed.
    Distance,
    /// The parts of the hierarchy that the cell lies in. Neighbouring pictures match.
    Level,
}

/// How a [`Maze`](crate::Maze) is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeStyle {
    /// Square walls.
    #[default]
    Blocks,
    /// Walls with round ends and corners.
    Round,
    /// The passages as tubes, which take the ink or the shading. By default they are 6 pixels or 3
    /// mm wide.
    Pipes,
    /// The walls' centre lines in as few strokes as can be, for a pen plotter. By default they are
    /// 1 pixel or 0.5 mm wide.
    Lines,
    /// The closed outlines of the walls, for a cutter.
    Outline,
}

impl MazeStyle {
    pub(crate) fn is_traced(self) -> bool {
        matches!(self, Self::Lines | Self::Outline)
    }
}

/// Where a [`Puzzle`](crate::Puzzle) starts and ends.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeGates {
    /// From the top left to the bottom right.
    #[default]
    Corners,
    /// From the middle of the left side to the middle of the right.
    Sides,
    /// Between the two places on the outline that have the longest way between them.
    Farthest,
    /// From the outline to a goal in the middle.
    Center,
}

/// How a [`Maze`](crate::Maze) shows a photograph.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazePhotoMode {
    /// Its tones set the thickness of the walls or tubes, from 8% to 80% of a cell.
    #[default]
    Thickness,
    /// Its colours tint the passages.
    Color,
}

names!(
    MazeKind,
    "a kind of maze",
    Perfect = "perfect",
    Loops = "loops",
    Labyrinth = "labyrinth"
);
names!(
    MazeLayout,
    "a layout",
    Organic = "organic",
    Squares = "squares"
);
names!(
    MazeTiling,
    "a tiling",
    Square = "square",
    Hex = "hex",
    Triangle = "triangle",
    Polar = "polar"
);
names!(
    MazeCorridors,
    "a kind of corridor",
    Winding = "winding",
    Bushy = "bushy"
);
names!(
    MazeShading,
    "a shading",
    Distance = "distance",
    Level = "level"
);
names!(
    MazeStyle,
    "a style",
    Blocks = "blocks",
    Round = "round",
    Pipes = "pipes",
    Lines = "lines",
    Outline = "outline"
);
names!(
    MazeGates,
    "a place for gates",
    Corners = "corners",
    Sides = "sides",
    Farthest = "farthest",
    Center = "center"
);
names!(
    MazePhotoMode,
    "a way to show a photograph",
    Thickness = "thickness",
    Color = "color"
);
