//! The methods of [`Maze`] that make posters: shapes, photographs, styles, gates and maps.

use std::num::NonZeroU128;

use image::DynamicImage;

use super::icon::Icons;
use super::{Maze, MazeGates, MazeIcon, MazePhotoMode, MazeShape, MazeStyle, MazeTiling, Photo};
use crate::model::{Color, Error, Picture, Region, Result, words};
use crate::settings::{MAP_SCALE, PHOTO};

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

    /// Clears a room in the middle of a puzzle, and makes it the goal. `text` is set in it, and may
    /// have several lines.
    ///
    /// ```
    /// use gridreel::{Maze, MazeTiling, Output};
    ///
    /// let maze = Maze::new(7).tiling(MazeTiling::Polar).rings(12).room("Anna & Tom\n14.06.2027");
    /// let puzzle = maze.icons("♥", "♥").puzzle("1x1".parse()?)?;
    /// assert_eq!(puzzle.exit().1, 11);
    /// # Output::new().to_image(&puzzle.picture())?;
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    #[must_use]
    pub fn room(self, text: impl Into<String>) -> Self {
        Self {
            room: Some(text.into()),
            ..self
        }
    }

    /// Sets whether the smooth outline of the shape or the region is drawn, heavier than the walls,
    /// which run out to meet it. Only the cells that fit inside it are kept. Rings have it by
    /// default.
    #[must_use]
    pub fn rim(self, has_rim: bool) -> Self {
        Self {
            rim: Some(has_rim),
            ..self
        }
    }

    /// Puts a character or a picture at each gate of a puzzle, in place of its arrow.
    #[must_use]
    pub fn icons(self, start: impl Into<MazeIcon>, goal: impl Into<MazeIcon>) -> Self {
        Self {
            icons: Some(Icons([start.into(), goal.into()])),
            ..self
        }
    }

    pub(crate) fn has_rim(&self) -> bool {
        self.rim.unwrap_or(self.tiling == MazeTiling::Polar)
    }

    /// Whether it has something that only a puzzle has a place for.
    pub(crate) fn needs_gates(&self) -> bool {
        self.tiling == MazeTiling::Polar || self.room.is_some() || self.icons.is_some()
    }

    /// Whether it ends at an outline of its own.
    pub(crate) fn is_shaped(&self) -> bool {
        self.shape.is_some() || self.room.is_some() || self.has_rim()
    }

    /// The style that was asked for, or else the one that shows this maze best.
    pub(crate) fn drawn_style(&self) -> MazeStyle {
        let for_weave = self.is_woven.then_some(MazeStyle::Pipes);
        self.style.or(for_weave).unwrap_or_default()
    }

    /// Sets how the maze is drawn. A weave has tubes by default.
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
    /// let length = |level| {
    ///     let maze = gridreel::Maze::new(7).difficulty(level);
    ///     maze.puzzle("20x26".parse()?).map(|puzzle| puzzle.solution().len())
    /// };
    /// assert!(length(1)? < length(5)?);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    #[must_use]
    pub fn difficulty(self, level: u8) -> Self {
        self.difficulty_range(level..=level)
    }

    /// A map of `region`, which shows the maze's larger parts in the colours of its
    /// [palette](Maze::palette), with any route on top.
    ///
    /// By default it has `cells_per_pixel` cells across each pixel. At any other
    /// [size](crate::Output::size) it keeps the colours that it has at that scale.
    ///
    /// ```
    /// let map = gridreel::Maze::new(7).map("102400x51200".parse()?, 1024)?;
    /// assert_eq!(gridreel::Output::new().to_image(&map)?.dimensions(), (100, 50));
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Maze::picture`]; if `cells_per_pixel` is 0; or if there is a photograph.
    pub fn map(&self, region: Region, cells_per_pixel: u128) -> Result<Picture> {
        let Some(scale) = NonZeroU128::new(cells_per_pixel) else {
            return Err(Error::parameter(words!("{} must be at least 1", MAP_SCALE)));
        };
        if self.photo.is_some() {
            let cause = words!("a map has no walls, which draw a {}", PHOTO);
            return Err(Error::parameter(cause));
        }
        let maze = Self {
            map_scale: Some(scale),
            ..self.clone()
        };
        maze.picture(region)
    }
}
