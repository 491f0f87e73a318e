//! The public methods that set a maze's options, and that draw a region of it.

use std::fmt::Display;
use std::sync::Arc;

use super::carve::Texture;
use super::hash::{Decision, Hash};
use super::organic::{self, Organic};
use super::plane::Carver;
use super::squares::{self, Quarters};
use super::{
    Maze, MazeCorridors, MazeKind, MazeLayout, MazeScene, MazeShading, MazeTiling, Puzzle,
};
use crate::model::hash::plain_seed;
use crate::model::options::Group;
use crate::model::{
    Animation, Error, Given, Job, Palette, Picture, Plane, Region, Result, Tiling, words,
};
use crate::settings::{
    CORRIDORS, DISTANCE_SHADE, ICONS, LEVEL_SHADE, ORGANIC_LAYOUT, SQUARES_LAYOUT, TILING,
};

impl Maze {
    /// The perfect, organic, winding maze of `seed`, which is a number or any text. `7`, `"7"` and
    /// `"007"` are the same.
    pub fn new(seed: impl Display) -> Self {
        Self {
            seed: plain_seed(seed),
            ..Self::default()
        }
    }

    /// Sets how the cells are joined.
    #[must_use]
    pub fn kind(self, kind: MazeKind) -> Self {
        Self { kind, ..self }
    }

    /// Sets whether the hierarchy shows.
    #[must_use]
    pub fn layout(self, layout: MazeLayout) -> Self {
        Self { layout, ..self }
    }

    /// Sets the shape of the cells.
    ///
    /// ```
    /// use gridreel::{Maze, MazeTiling};
    ///
    /// let puzzle = Maze::new(7).tiling(MazeTiling::Hex).puzzle("12x10+0+0".parse()?)?;
    /// assert_eq!(puzzle.exit(), (11, 9));
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    #[must_use]
    pub fn tiling(self, tiling: MazeTiling) -> Self {
        Self { tiling, ..self }
    }

    /// Lets the passages of a square maze cross over and under each other.
    #[must_use]
    pub fn weave(self, is_woven: bool) -> Self {
        Self { is_woven, ..self }
    }

    /// Sets the size of a [polar](MazeTiling::Polar) maze. Without it, the rings fill the shorter
    /// side of the puzzle's region.
    #[must_use]
    pub fn rings(self, count: u32) -> Self {
        Self {
            rings: Some(count),
            ..self
        }
    }

    /// Sets the texture, which only the organic layout has.
    #[must_use]
    pub fn corridors(self, corridors: MazeCorridors) -> Self {
        Self {
            corridors: Some(corridors),
            ..self
        }
    }

    /// Colours the passages.
    #[must_use]
    pub fn shading(self, shading: MazeShading) -> Self {
        Self {
            shading: Some(shading),
            ..self
        }
    }

    /// Sets the colours of shading, and of the map that is drawn when cells are smaller than
    /// pixels.
    #[must_use]
    pub fn palette(self, palette: Palette) -> Self {
        Self {
            palette: Some(palette),
            ..self
        }
    }

    /// Draws the way between two cells, however far apart. In a perfect maze or a labyrinth there
    /// is only one; among loops it need not be the shortest. An organic labyrinth finds only ways
    /// that stay near their ends.
    #[must_use]
    pub fn route(self, from: (i128, i128), to: (i128, i128)) -> Self {
        Self {
            route: Some([from, to]),
            ..self
        }
    }

    /// Sets the job that finds routes, measures distances and seals puzzles.
    #[must_use]
    pub fn job(self, job: Job) -> Self {
        Self { job, ..self }
    }

    /// `region` as it is in the endless maze, with passages that lead out of the picture.
    ///
    /// # Errors
    /// If settings clash, a place is beyond 10^30, or shading by distance is past the memory limit.
    pub fn picture(&self, region: Region) -> Result<Picture> {
        self.scene_for(region, &self.job)?
            .animation(region)
            .map(Picture::new)
    }

    /// The same as an array. W by H cells have 2H+1 rows of 2W+1 values, of which a wall is 1, and
    /// a passage with nothing drawn on it is 0.
    ///
    /// ```
    /// use gridreel::Maze;
    ///
    /// let plane = Maze::new(7).cells("16x10+0+0".parse()?)?;
    /// assert_eq!((plane.width, plane.cells.len()), (33, 33 * 21));
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Maze::picture`], or if the cells are not plain squares or do not fit in memory.
    pub fn cells(&self, region: Region) -> Result<Plane> {
        Animation::from(self.picture(region)?).last_plane(&self.job)
    }

    /// The part of the route that lies in `region`, drawing itself. Without a route, or in a region
    /// of more than 2048x2048 cells, there is one frame.
    ///
    /// # Errors
    /// As for [`Maze::picture`].
    pub fn animation(&self, region: Region) -> Result<Animation> {
        self.scene_for(region, &self.job)?.drawing(region, region)
    }

    /// `region` sealed into one piece, with an entrance and an exit.
    ///
    /// # Errors
    /// As for [`Maze::picture`]; if there is a route; or if a labyrinth cannot be closed around
    /// `region`. An organic one needs an even place and size, and one of squares needs the region
    /// of a single square, from [`Maze::region_of`].
    pub fn puzzle(&self, region: Region) -> Result<Puzzle> {
        Puzzle::new(self, region, &self.job)
    }

    /// The options that draw this maze again, unless its shape or its photograph was given as
    /// pixels, and so has no name.
    pub(super) fn recipe(&self) -> Option<Given> {
        let mut plain = self.clone();
        let usual = self.theme_palette.clone().unwrap_or_default();
        plain
            .palette
            .take_if(|palette| *palette == usual && palette.name().is_some());
        let tiling = Some(self.tiling).filter(|&tiling| tiling != MazeTiling::Square);
        let mut recipe = plain.given().with(TILING, tiling);
        if let Some(shape) = &self.shape {
            recipe = recipe.and(shape.given.clone()?);
        }
        if let Some(photo) = &self.photo {
            recipe = recipe.and(photo.given.clone()?);
        }
        if let Some(icons) = &self.icons {
            recipe = recipe.with(ICONS, [icons.name()?]);
        }
        Some(recipe)
    }

    /// The endless scene, to keep and draw any region of. It cannot be shaded by distance.
    pub(crate) fn scene(&self, job: &Job) -> Result<MazeScene> {
        if self.shading == Some(MazeShading::Distance) {
            return Err(Error::parameter(
                words!("{} needs a fixed region to measure in", DISTANCE_SHADE)
                    .remedy(words!("use {}", LEVEL_SHADE)),
            ));
        }
        self.check()?;
        MazeScene::endless(self, job)
    }

    /// The scene for `region`. Unless it has a shape or is shaded by distance, it can show any
    /// other region too.
    pub(crate) fn scene_for(&self, region: Region, job: &Job) -> Result<MazeScene> {
        Self::check_region(region)?;
        self.check()?;
        if self.needs_gates() {
            return Ok(Puzzle::new(self, region, job)?.unsolved());
        }
        if self.is_shaped() {
            return Puzzle::new(self, region, job)?.unmarked(self, job);
        }
        let scene = MazeScene::endless(self, job)?.over_photo(self, region, job)?;
        if self.shading == Some(MazeShading::Distance) {
            scene.shaded_from_middle(self, region, job)
        } else {
            Ok(scene)
        }
    }

    pub(super) fn hash(&self) -> Hash {
        match self.variant {
            (0, 0) => Hash::of_text(&self.seed),
            (number, candidate) => Hash::of_text(&self.seed)
                .to(Decision::Candidate, candidate)
                .and(number),
        }
    }

    pub(super) fn organic(&self) -> Organic {
        Organic {
            seed: self.hash(),
            tiling: self.endless_tiling(),
            texture: self.texture(),
        }
    }

    pub(super) fn texture(&self) -> Texture {
        Texture {
            is_bushy: self.corridors == Some(MazeCorridors::Bushy),
            has_loops: self.kind == MazeKind::Loops,
            is_woven: self.is_woven,
        }
    }

    /// The tiling of its units. Those of rings are squares, which their own cells lie over.
    pub(crate) fn endless_tiling(&self) -> Tiling {
        match self.tiling {
            MazeTiling::Square | MazeTiling::Polar => Tiling::Squares,
            MazeTiling::Hex => Tiling::Hexagons,
            MazeTiling::Triangle => Tiling::Triangles,
        }
    }

    pub(super) fn plane(&self) -> Result<Arc<dyn Carver>> {
        if self.layout == MazeLayout::Squares && self.corridors.is_some() {
            return Err(Error::parameter(
                words!("{} shapes only {}", CORRIDORS, ORGANIC_LAYOUT)
                    .remedy(words!("drop it or {}", SQUARES_LAYOUT)),
            ));
        }
        let seed = self.hash();
        Ok(match (self.layout, self.kind) {
            (MazeLayout::Organic, MazeKind::Labyrinth) => Arc::new(organic::Labyrinth {
                tree: self.organic(),
            }),
            (MazeLayout::Organic, _) => Arc::new(self.organic()),
            (MazeLayout::Squares, MazeKind::Labyrinth) => Arc::new(squares::Labyrinth { seed }),
            (MazeLayout::Squares, kind) => Arc::new(Quarters {
                seed,
                loops: kind == MazeKind::Loops,
            }),
        })
    }
}
