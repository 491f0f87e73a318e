//! A maze as a source. Its cells are called *spots* here: maze cell (x, y) is spot (2x+1, 2y+1), the gaps between
//! cells are walls or passages, and a post stands wherever four cells meet.

mod brush;
mod line;
mod map;
mod reel;
mod shading;
mod tiles;
mod trail;

use std::sync::Arc;

use self::line::TrailLine;
use self::map::Fade;
use self::shading::{SHADES, Shades};
use self::tiles::{Bitmap, TileCache};
use self::trail::Trail;
use super::flood::Flood;
use super::plane::{Carver, Cell, spanning};
use super::seal::Sealed;
use super::{Maze, MazeKind, MazeShading};
use crate::model::setting::{PASSAGE, WALL};
use crate::model::{
    BACKGROUND, CellArt, Color, Given, Job, Painter, Palette, Region, Result, Ruling, Source, Swatch, Width, Window,
};

pub const WALLS: Ruling = Ruling {
    line: Width { name: "walls", setting: WALL, pixels: 2, millimeters_on_paper: 1.0 },
    space: Width { name: "passages", setting: PASSAGE, pixels: 8, millimeters_on_paper: 4.0 },
};

const TRAIL: u8 = 2;
/// The start and the finish, and the same two once the trail covers them.
const ENDS: [u8; 2] = [3, 4];
const ENDS_ON_TRAIL: [u8; 2] = [5, 6];
const FIRST_SHADE: u8 = 7;

/// A trail takes whichever of these stands out more from the palette.
const TRAIL_COLORS: [Color; 2] = [Color::hex(0x0a78ff), Color::hex(0xf0148c)];
const END_COLORS: [Color; 2] = [Color::hex(0x1faa4b), Color::hex(0xe5232e)];

/// A maze and everything drawn on it. Clones are cheap, and share a bounded cache that any thread may use.
#[derive(Clone)]
pub(crate) struct MazeScene {
    seed: Arc<str>,
    settings: Arc<Given>,
    plane: Arc<dyn Carver>,
    /// A puzzle's walls, which stand in for the plane's.
    sealed: Option<Arc<Sealed>>,
    tiles: Arc<TileCache>,
    /// The region that was sealed or measured, if any.
    bounds: Option<Region>,
    shades: Option<Shades>,
    /// The palette at each shade.
    colors: Arc<[Color]>,
    trail: Option<Trail>,
    /// The start and the finish of a route or a puzzle.
    ends: Option<[Cell; 2]>,
    /// How a moving camera goes over to the map.
    fade: Option<Fade>,
}

fn spot_of((x, y): Cell) -> Cell {
    (2 * x + 1, 2 * y + 1)
}

impl MazeScene {
    /// Everything but shading by distance, which needs a region.
    pub(super) fn endless(maze: &Maze, job: &Job) -> Result<Self> {
        let plane = maze.plane()?;
        Ok(Self {
            seed: maze.seed.as_str().into(),
            settings: Maze {
                palette: maze.palette.clone().filter(|palette| *palette != Palette::default()),
                ..maze.clone()
            }
            .settings()
            .into(),
            sealed: None,
            tiles: Arc::default(),
            bounds: None,
            shades: (maze.shading == Some(MazeShading::Level)).then_some(Shades::Level),
            colors: maze.palette.clone().unwrap_or_default().shades(SHADES).into(),
            trail: maze.route.map(|ends| Trail::between(maze, &*plane, ends, job)).transpose()?,
            ends: maze.route,
            fade: None,
            plane,
        })
    }

    pub(super) fn shaded_from_middle(self, maze: &Maze, region: Region, job: &Job) -> Result<Self> {
        let sealed = Sealed::for_distances(maze, &*self.plane, region, job)?;
        // A labyrinth is best followed from one end.
        let start = if maze.kind == MazeKind::Labyrinth { sealed.gates[0].0 } else { region.center() };
        let shades = Shades::of_distances(sealed.links.window, &Flood::from(&sealed.links, start, job)?.distances);
        Ok(Self { shades: Some(shades), bounds: Some(region), ..self })
    }

    /// The scene of a puzzle, given each cell's distance from the entrance and the way to the exit.
    pub(super) fn sealed(self, maze: &Maze, sealed: Sealed, distances: Vec<u32>, way: &[u32]) -> Self {
        let window = sealed.links.window;
        let measured =
            (maze.shading == Some(MazeShading::Distance)).then(move || Shades::of_distances(window, &distances));
        Self {
            bounds: Some(window.region()),
            shades: measured.or(self.shades),
            trail: Some(Trail::along(window, way)),
            ends: Some(sealed.gates.map(|(cell, _)| cell)),
            sealed: Some(Arc::new(sealed)),
            ..self
        }
    }

    pub(super) fn without_trail(&self) -> Self {
        Self { trail: None, ..self.clone() }
    }

    pub(super) fn plane(&self) -> &dyn Carver {
        &*self.plane
    }

    /// A region that holds all of the route, with a little to spare.
    pub(crate) fn route_bounds(&self) -> Option<Region> {
        const STRIDES_ACROSS: u128 = 32;
        let ([start, finish], trail) = (self.ends?, self.trail.as_ref()?);
        let everywhere = spanning((0, 0), (0, 0), 1 << 120);
        // From coarse to fine, since a route may stray any distance from its ends. A list has no coarse form.
        let mut grain: i128 = if matches!(trail, Trail::Listed { .. }) { 1 } else { 1 << 112 };
        loop {
            let mut bounds = spanning(start, finish, 0);
            trail.strides(everywhere, grain, &mut |from, to| bounds = bounds.union(spanning(from, to, 0)));
            if grain == 1 || bounds.width().max(bounds.height()) / STRIDES_ACROSS >= grain as u128 {
                // The route strays less than a grain from its strides. Round numbers are easier to read.
                let unit = 10i128.pow(grain.ilog10());
                let out = |edge: i128| (edge + grain - 1 + unit - 1).div_euclid(unit) * unit;
                return Some(Region::between(
                    -out(-bounds.x()),
                    -out(-bounds.y()),
                    out(bounds.right()),
                    out(bounds.bottom()),
                ));
            }
            grain >>= 2;
        }
    }

    fn swatches(&self) -> Vec<Swatch> {
        let mut swatches = Swatch::unlit_and_lit();
        if self.ends.is_some() || self.shades.is_some() {
            // Over shading, it was picked to stand out.
            swatches.push(Swatch { is_free: self.shades.is_none(), ..Swatch::new(self.trail_color(), "o") });
            swatches
                .extend([".", "o"].into_iter().flat_map(|symbol| END_COLORS.map(|color| Swatch::free(color, symbol))));
        }
        if self.shades.is_some() {
            swatches.extend(self.colors.iter().map(|&color| Swatch::new(color, ".")));
        }
        swatches
    }

    fn trail_color(&self) -> Color {
        let gap = |a: Color, b: Color| {
            a.to_rgba().into_iter().zip(b.to_rgba()).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        let [blue, pink] = TRAIL_COLORS.map(|color| self.colors.iter().map(|&shade| gap(color, shade)).min());
        TRAIL_COLORS[usize::from(pink > blue)]
    }
}

impl Source for MazeScene {
    fn fill(&self, spots: Window, out: &mut [u8]) {
        let carve = |cells: Window| {
            let links = self.sealed.as_ref().map_or_else(|| self.plane.links(cells), |sealed| sealed.links.part(cells));
            Some(Bitmap::of_walls(&links))
        };
        self.tiles.read(spots, out, carve, <[u8]>::copy_from_slice);
        if let Some(shades) = &self.shades {
            shades.fill(&*self.plane, spots, out);
        }
        if let Some(trail) = &self.trail {
            trail.fill(spots, out);
        }
        let index = |(x, y): Cell| spots.region().contains(x, y).then(|| spots.offset(x, y));
        for (end, cell) in self.ends.into_iter().flatten().enumerate() {
            if let Some(spot) = index(spot_of(cell)).map(|index| &mut out[index]) {
                // A route from a cell to itself has no step to show that it is there.
                let is_covered = *spot == TRAIL || (self.sealed.is_none() && self.ends == Some([cell; 2]));
                *spot = if is_covered || *spot == ENDS_ON_TRAIL[0] { ENDS_ON_TRAIL[end] } else { ENDS[end] };
            }
        }
        for (&(cell, side), swatch) in self.sealed.iter().flat_map(|sealed| &sealed.gates).zip(ENDS) {
            index(side.step(spot_of(cell), 1)).into_iter().for_each(|index| out[index] = swatch);
        }
        // A camera may look past the edge of a puzzle.
        if let Some(inside) = self.bounds.map(Ruling::cells).filter(|it| !it.encloses(spots.region())) {
            for (y, row) in (spots.y..).zip(out.chunks_exact_mut(spots.width)) {
                (spots.x..).zip(row).filter(|&(x, _)| !inside.contains(x, y)).for_each(|(_, spot)| *spot = BACKGROUND);
            }
        }
    }

    /// The map takes over before the cells in view are many.
    fn summarizes(&self) -> bool {
        true
    }

    fn far_view(&self, cells_per_pixel: f64) -> Option<&dyn Painter> {
        (self.share_of_map(cells_per_pixel) > 0.0).then_some(self)
    }

    fn art(&self) -> Option<Arc<dyn CellArt>> {
        self.trail.as_ref().map(|_| Arc::new(TrailLine(Arc::new(self.without_trail()))) as _)
    }

    fn stand_in(&self, stills: &[f64]) -> Option<Arc<dyn Source>> {
        Some(Arc::new(Self { fade: Some(Fade::between(stills)), ..self.clone() }))
    }
}
