//! The public face of a maze.

use std::fmt::Display;
use std::sync::Arc;

use super::hash::Hash;
use super::organic::{self, Organic};
use super::plane::{Carver, Cell};
use super::squares::{self, Quarters};
use super::{MazeCorridors, MazeKind, MazeLayout, MazeScene, MazeShading, Puzzle};
use crate::model::{Animation, Error, Job, Palette, Picture, Region, Result};

/// A maze that covers the whole plane. Any region can be drawn, at a cost that follows its size and not its place,
/// and pictures of neighbouring regions join exactly. The same settings give the same maze in every release.
///
/// Regions are in maze cells. As text, a region of W by H cells is 2W+1 by 2H+1 characters, with its walls.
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
    pub(super) seed: String,
    pub(super) kind: MazeKind,
    pub(super) layout: MazeLayout,
    corridors: Option<MazeCorridors>,
    pub(super) shading: Option<MazeShading>,
    pub(super) palette: Palette,
    pub(super) route: Option<[Cell; 2]>,
}

impl Default for Maze {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Maze {
    /// The perfect, organic, winding maze of `seed`, which is a number or any text. `7`, `"7"` and `"007"` are the same.
    pub fn new(seed: impl Display) -> Self {
        let seed = seed.to_string().trim().to_owned();
        Self {
            seed: seed.parse::<i128>().map_or(seed, |number| number.to_string()),
            kind: MazeKind::default(),
            layout: MazeLayout::default(),
            corridors: None,
            shading: None,
            palette: Palette::default(),
            route: None,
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
        Self { corridors: Some(corridors), ..self }
    }

    /// Colours the passages.
    #[must_use]
    pub fn shading(self, shading: MazeShading) -> Self {
        Self { shading: Some(shading), ..self }
    }

    /// Sets the colours of shading, and of the map that is drawn when cells are smaller than pixels.
    #[must_use]
    pub fn palette(self, palette: Palette) -> Self {
        Self { palette, ..self }
    }

    /// Draws the way between two cells, however far apart. In a perfect maze or a labyrinth there is only one; among
    /// loops it need not be the shortest. An organic labyrinth finds only ways that stay near their ends.
    #[must_use]
    pub fn route(self, from: (i128, i128), to: (i128, i128)) -> Self {
        Self { route: Some([from, to]), ..self }
    }

    /// `region` as it is in the endless maze, with passages that lead out of the picture.
    ///
    /// # Errors
    /// If settings clash, a place is beyond 10^30, or shading by distance needs more than 4 GiB.
    pub fn picture(&self, region: Region) -> Result<Picture> {
        self.scene_for(region, &Job::default())?.animation(region).map(Picture::new)
    }

    /// The part of the route that lies in `region`, drawing itself. Without a route, or in a region of more than
    /// 2048x2048 cells, there is one frame.
    ///
    /// # Errors
    /// As for [`Maze::picture`].
    pub fn animation(&self, region: Region) -> Result<Animation> {
        self.scene_for(region, &Job::default())?.drawing(region)
    }

    /// `region` sealed into one piece, with an entrance and an exit.
    ///
    /// # Errors
    /// As for [`Maze::picture`]; if there is a route; or if a labyrinth cannot be closed around `region`. An organic one
    /// needs an even place and size, and one of squares needs the region of a single square, from
    /// [`Maze::region_of`].
    pub fn puzzle(&self, region: Region) -> Result<Puzzle> {
        Puzzle::new(self, region, &Job::default())
    }

    /// The arguments of `gridreel maze` that choose this maze and what is drawn on it. Defaults are left out.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let usual = Self::default();
        let options = [
            ("--seed", Some(self.seed.clone())),
            ("--kind", (self.kind != usual.kind).then(|| self.kind.to_string())),
            ("--layout", (self.layout != usual.layout).then(|| self.layout.to_string())),
            ("--corridors", self.corridors.map(|corridors| corridors.to_string())),
            ("--shade", self.shading.map(|shading| shading.to_string())),
            ("--palette", (self.palette != usual.palette).then(|| self.palette.to_string())),
            ("--route", self.route.map(|[from, to]| format!("{},{}:{},{}", from.0, from.1, to.0, to.1))),
        ];
        let words = |(name, value): (&str, Option<String>)| match value {
            // Joined, so that the value cannot be taken for an option.
            Some(value) if value.starts_with('-') => vec![format!("{name}={value}")],
            Some(value) => vec![name.into(), value],
            None => Vec::new(),
        };
        options.into_iter().flat_map(words).collect()
    }

    /// The endless scene, to keep and draw any region of. It cannot be shaded by distance.
    pub(crate) fn scene(&self, job: &Job) -> Result<MazeScene> {
        if self.shading == Some(MazeShading::Distance) {
            return Err(Error::parameter("--shade distance needs a fixed region to measure in; use --shade level"));
        }
        MazeScene::endless(self, job)
    }

    /// The scene for `region`. Unless it is shaded by distance, it can show any other region too.
    pub(crate) fn scene_for(&self, region: Region, job: &Job) -> Result<MazeScene> {
        Self::check_region(region)?;
        let scene = MazeScene::endless(self, job)?;
        if self.shading == Some(MazeShading::Distance) {
            scene.shaded_from_middle(self, region, job)
        } else {
            Ok(scene)
        }
    }

    pub(super) fn hash(&self) -> Hash {
        Hash::of_text(&self.seed)
    }

    pub(super) fn organic(&self) -> Organic {
        let bushy = self.corridors == Some(MazeCorridors::Bushy);
        Organic { seed: self.hash(), bushy, loops: self.kind == MazeKind::Loops }
    }

    pub(super) fn plane(&self) -> Result<Arc<dyn Carver>> {
        if self.layout == MazeLayout::Squares && self.corridors.is_some() {
            return Err(Error::parameter("--corridors shapes only --layout organic; drop it or --layout squares"));
        }
        let seed = self.hash();
        Ok(match (self.layout, self.kind) {
            (MazeLayout::Organic, MazeKind::Labyrinth) => Arc::new(organic::Labyrinth { tree: self.organic() }),
            (MazeLayout::Organic, _) => Arc::new(self.organic()),
            (MazeLayout::Squares, MazeKind::Labyrinth) => Arc::new(squares::Labyrinth { seed }),
            (MazeLayout::Squares, kind) => Arc::new(Quarters { seed, loops: kind == MazeKind::Loops }),
        })
    }
}
