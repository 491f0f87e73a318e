//! A maze's settings for posters and puzzles.

use image::DynamicImage;

use super::{Difficulty, Maze, MazeGates, MazePhotoMode, MazeShape, MazeStyle, Photo};
use crate::model::{Color, Result};

impl Maze {
    /// Keeps only the cells inside `shape`, in one piece. Its islands are bridged, and its gates
    /// are open even in [`Maze::picture`], which leaves them unmarked.
    #[must_use]
    pub fn shape(self, shape: MazeShape) -> Self {
        Self {
            shape: Some(shape.into()),
            ..self
        }
    }

    /// Shows the middle of `image` over the whole region, without changing the maze.
    ///
    /// # Errors
    /// If it has no pixels.
    pub fn photo(self, image: impl Into<DynamicImage>, mode: MazePhotoMode) -> Result<Self> {
        Ok(Self {
            photo: Some(Photo::new(image.into(), mode)?),
            ..self
        })
    }

    /// Sets how the maze is drawn.
    #[must_use]
    pub fn style(self, style: MazeStyle) -> Self {
        Self {
            style: Some(style),
            ..self
        }
    }

    /// Sets where a puzzle or a shape starts and ends. The endless maze has no gates.
    #[must_use]
    pub fn gates(self, gates: MazeGates) -> Self {
        Self {
            gates: Some(gates),
            ..self
        }
    }

    /// One colour for both ends of a puzzle or a route, in place of green and red.
    /// [`Color::TRANSPARENT`] leaves them plain.
    #[must_use]
    pub fn gate_color(self, color: Color) -> Self {
        Self {
            gate_color: Some(color),
            ..self
        }
    }

    /// The colour of a solution or a route.
    #[must_use]
    pub fn solution_color(self, color: Color) -> Self {
        Self {
            solution_color: Some(color),
            ..self
        }
    }

    /// Makes a puzzle or a shape the easiest of those that the seed gives, at level 1, or the
    /// hardest, at level 5. It leaves the endless maze as it is. [`Maze::puzzle`] refuses any other
    /// level.
    ///
    /// ```
    /// let length = |level| gridreel::Maze::new(7).difficulty(level).puzzle("20x26".parse()?).map(|it| it.solution().len());
    /// assert!(length(1)? < length(5)?);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    #[must_use]
    pub fn difficulty(self, level: u8) -> Self {
        Self {
            difficulty: Some(Difficulty {
                first: level,
                last: level,
            }),
            ..self
        }
    }
}
