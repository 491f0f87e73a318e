//! The public face of a maze.

use std::fmt::Display;
use std::num::NonZeroU128;
use std::sync::Arc;

use super::hash::{Decision, Hash};
use super::organic::{self, Organic};
use super::plane::{Carver, Cell};
use super::squares::{self, Quarters};
use super::{
    Difficulty, MazeCorridors, MazeGates, MazeKind, MazeLayout, MazeScene, MazeShading, MazeShape,
    MazeStyle, Photo, Puzzle,
};
use crate::model::hash::plain_seed;
use crate::model::setting::{
    CORRIDORS, DIFFICULTY, DISTANCE_SHADE, GATE_COLOR, GATES, KIND, LAYOUT, LEVEL_SHADE, MAP_SCALE,
    ORGANIC_LAYOUT, PALETTE, ROUTE, SEED, SHADE, SOLUTION_COLOR, SQUARES_LAYOUT, STYLE,
};
use crate::model::{Animation, Color, Error, Given, Job, Palette, Picture, Region, Result};

/// A maze that covers the whole plane. Any region can be drawn, at a cost that follows its size and
/// not its place, and pictures of neighbouring regions join exactly. The same settings give the
/// same maze in every release.
///
/// Regions are in maze cells. As text, a region of W by H cells is 2W+1 by 2H+1 characters, with
/// its walls.
///
/// ```
/// use gridreel::{Maze, MazeKind};
///
/// let maze = Maze::new("minotaur").kind(MazeKind::Loops);
/// let text = maze.picture("30x10+1e24-5".parse()?)?.to_text()?;
/// assert_eq!(text.lines().count(), 21);
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Maze {
    pub(crate) seed: String,
    pub(crate) kind: MazeKind,
    pub(crate) layout: MazeLayout,
    pub(crate) corridors: Option<MazeCorridors>,
    pub(crate) shading: Option<MazeShading>,
    pub(crate) palette: Option<Palette>,
    pub(crate) route: Option<[Cell; 2]>,
    /// Makes it a map at any size, which looks as it does at so many cells to a pixel.
    pub(crate) map_scale: Option<NonZeroU128>,
    pub(crate) shape: Option<Arc<MazeShape>>,
    pub(crate) photo: Option<Photo>,
    pub(crate) style: Option<MazeStyle>,
    pub(crate) gates: Option<MazeGates>,
    pub(crate) gate_color: Option<Color>,
    pub(crate) solution_color: Option<Color>,
    pub(crate) difficulty: Option<Difficulty>,
    /// Which of the seed's puzzles this is, and which of that one's candidates. The first of the
    /// first is the seed's own.
    pub(crate) variant: (u64, u32),
    pub(crate) job: Job,
}

impl Default for Maze {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Maze {
    /// The perfect, organic, winding maze of `seed`, which is a number or any text. `7`, `"7"` and
    /// `"007"` are the same.
    pub fn new(seed: impl Display) -> Self {
        Self {
            seed: plain_seed(seed),
            kind: MazeKind::default(),
            layout: MazeLayout::default(),
            corridors: None,
            shading: None,
            palette: None,
            route: None,
            map_scale: None,
            shape: None,
            photo: None,
            style: None,
            gates: None,
            gate_color: None,
            solution_color: None,
            difficulty: None,
            variant: (0, 0),
            job: Job::new(),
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

    /// The settings that choose this maze and what is drawn on it.
    pub(crate) fn settings(&self) -> Given {
        Given::default()
            .with(SEED, [&self.seed])
            .with(
                KIND,
                Some(self.kind).filter(|&kind| kind != MazeKind::default()),
            )
            .with(
                LAYOUT,
                Some(self.layout).filter(|&layout| layout != MazeLayout::default()),
            )
            .with(CORRIDORS, self.corridors)
            .with(SHADE, self.shading)
            .with(PALETTE, &self.palette)
            .with(
                ROUTE,
                self.route
                    .map(|[from, to]| format!("{},{}:{},{}", from.0, from.1, to.0, to.1)),
            )
            .with(STYLE, self.style)
            .with(MAP_SCALE, self.map_scale)
            .with(GATES, self.gates)
            .with(GATE_COLOR, self.gate_color)
            .with(SOLUTION_COLOR, self.solution_color)
            .with(DIFFICULTY, self.difficulty)
    }

    /// The settings that draw this maze again, if its shape and its photograph have any.
    pub(super) fn recipe(&self) -> Option<Given> {
        let plain = Self {
            palette: self.palette.clone().filter(|it| *it != Palette::default()),
            ..self.clone()
        };
        let given = self
            .shape
            .iter()
            .map(|shape| &shape.given)
            .chain(self.photo.iter().map(|photo| &photo.given));
        given
            .cloned()
            .try_fold(plain.settings(), |all, more| Some(all.and(more?)))
    }

    /// The endless scene, to keep and draw any region of. It cannot be shaded by distance.
    pub(crate) fn scene(&self, job: &Job) -> Result<MazeScene> {
        if self.shading == Some(MazeShading::Distance) {
            return Err(Error::parameter(format!(
                "{DISTANCE_SHADE} needs a fixed region to measure in; use {LEVEL_SHADE}"
            )));
        }
        MazeScene::endless(self, job)
    }

    /// The scene for `region`. Unless it has a shape or is shaded by distance, it can show any
    /// other region too.
    pub(crate) fn scene_for(&self, region: Region, job: &Job) -> Result<MazeScene> {
        Self::check_region(region)?;
        if self.shape.is_some() {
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
        let bushy = self.corridors == Some(MazeCorridors::Bushy);
        Organic {
            seed: self.hash(),
            bushy,
            loops: self.kind == MazeKind::Loops,
        }
    }

    pub(super) fn plane(&self) -> Result<Arc<dyn Carver>> {
        if self.layout == MazeLayout::Squares && self.corridors.is_some() {
            return Err(Error::parameter(format!(
                "{CORRIDORS} shapes only {ORGANIC_LAYOUT}; drop it or {SQUARES_LAYOUT}"
            )));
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
