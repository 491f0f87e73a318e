//! A maze as a source. Its cells are called *spots* here: maze cell (x, y) is spot (2x+1, 2y+1),
//! the gaps between cells are walls or passages, and a post stands wherever four cells meet.

mod brush;
mod changes;
mod kept;
mod line;
mod map;
mod marks;
mod reel;
mod shading;
mod spots;
mod strokes;
mod tiles;
mod touching;
mod trail;

use std::sync::{Arc, OnceLock};

pub use self::kept::KeptTiles;
use self::map::Fade;
use self::shading::{SHADES, Shades};
use self::tiles::TileCache;
use self::trail::Trail;
use super::flood::Flood;
use super::icon::Icons;
use super::photo::Tones;
use super::plane::{Carver, Cell, spanning};
use super::seal::Sealed;
use super::solved::Solved;
use super::{Maze, MazePhotoMode, MazeShading, MazeStyle};
use crate::model::{
    BACKGROUND, Color, Error, Given, Job, Message, Palette, Place, Region, Result, Ruling, Spacing,
    Swatch, Tiling, Width, words,
};
use crate::settings::{COLOR_PHOTO, PASSAGE, PHOTO, SHADE, STYLE, WALL};

pub const WALLS: Ruling = Ruling {
    line: Width {
        name: "walls",
        setting: WALL,
        pixels: 2,
        millimeters_on_paper: 1.0,
    },
    space: Width {
        name: "passages",
        setting: PASSAGE,
        pixels: 8,
        millimeters_on_paper: 4.0,
    },
};

/// Tubes need more room between them, and a pen is finer than a wall. Their cells are as large.
const PIPES: Ruling = Ruling {
    line: Width {
        pixels: 4,
        millimeters_on_paper: 2.0,
        ..WALLS.line
    },
    space: Width {
        pixels: 6,
        millimeters_on_paper: 3.0,
        ..WALLS.space
    },
};

const LINES: Ruling = Ruling {
    line: Width {
        pixels: 1,
        millimeters_on_paper: 0.5,
        ..WALLS.line
    },
    space: Width {
        pixels: 9,
        millimeters_on_paper: 4.5,
        ..WALLS.space
    },
};

/// On a screen, a weave's cells are larger, so that the gaps at its crossings show.
const WOVEN_PIPES: Ruling = Ruling {
    line: Width {
        pixels: 7,
        ..PIPES.line
    },
    space: Width {
        pixels: 9,
        ..PIPES.space
    },
};

const WOVEN_WALLS: Ruling = Ruling {
    line: Width {
        pixels: 4,
        ..WALLS.line
    },
    space: Width {
        pixels: 12,
        ..WALLS.space
    },
};

impl MazeStyle {
    pub(crate) fn ruling(self, is_woven: bool) -> &'static Ruling {
        match self {
            Self::Pipes if is_woven => &WOVEN_PIPES,
            Self::Pipes => &PIPES,
            Self::Lines => &LINES,
            _ if is_woven => &WOVEN_WALLS,
            _ => &WALLS,
        }
    }
}

const TRAIL: u8 = 2;
/// The start and the finish, and the same two once the trail covers them.
const ENDS: [u8; 2] = [3, 4];
const ENDS_ON_TRAIL: [u8; 2] = [5, 6];
const FIRST_SHADE: u8 = 7;

/// A trail takes whichever of these stands out more from the palette.
const TRAIL_COLORS: [Color; 2] = [Color::hex(0x0a78ff), Color::hex(0xf0148c)];
const END_COLORS: [Color; 2] = [Color::hex(0x1faa4b), Color::hex(0xe5232e)];

/// A maze and everything drawn on it. Clones are cheap, and share a bounded cache that any thread
/// may use.
#[derive(Clone)]
pub(crate) struct MazeScene {
    seed: Arc<str>,
    /// `None` if no settings give its shape or its photograph.
    settings: Option<Arc<Given>>,
    plane: Arc<dyn Carver>,
    /// A puzzle's walls, which stand in for the plane's.
    sealed: Option<Arc<Sealed>>,
    /// `None` unless it is shown as a puzzle.
    puzzle: Option<Arc<Solved>>,
    tiling: Tiling,
    is_woven: bool,
    has_rim: bool,
    spacing: Spacing,
    room_text: Option<Arc<str>>,
    icons: Option<Icons>,
    lacks_text: Option<Message>,
    /// The spots of the walls, and the links of the endless maze.
    tiles: Arc<TileCache>,
    link_tiles: Arc<TileCache>,
    /// The region that was sealed or measured, if any.
    bounds: Option<Region>,
    shades: Option<Shades>,
    palette: Palette,
    /// The colour of each shade. Blending those takes longer than drawing a small plain maze, so it
    /// waits until they are needed.
    colors: Arc<OnceLock<Vec<Color>>>,
    has_exact_palette: bool,
    trail: Option<Trail>,
    /// The start and the finish of a route or a puzzle.
    ends: Option<[Cell; 2]>,
    /// How a moving camera goes over to the map.
    fade: Option<Fade>,
    map_scale: Option<f64>,
    style: MazeStyle,
    tones: Option<Arc<Tones>>,
    gate_color: Option<Color>,
    has_colored_ends: bool,
    solution_color: Option<Color>,
    /// The value of the spots where there is no maze.
    blank: u8,
}

fn spot_of((x, y): Cell) -> Cell {
    (2 * x + 1, 2 * y + 1)
}

fn measured(maze: &Maze, sealed: &Sealed, job: &Job) -> Result<Shades> {
    Ok(Shades::of_distances(
        sealed,
        &Flood::from(&sealed.passages, sealed.shading_start(maze.kind), job)?.distances,
    ))
}

impl MazeScene {
    /// Everything but what needs a region: a shape, a photograph and shading by distance.
    pub(super) fn endless(maze: &Maze, job: &Job) -> Result<Self> {
        let plane = maze.plane()?;
        let style = maze.drawn_style();
        // A pen or a blade would follow a coloured dot too, and icons or a room need none.
        let has_plain_gates = style.is_traced() || maze.icons.is_some() || maze.room.is_some();
        let carved = maze.carved();
        Ok(Self {
            seed: maze.seed.as_str().into(),
            settings: maze.recipe().map(Arc::new),
            sealed: None,
            puzzle: None,
            tiling: plane.tiling(),
            is_woven: maze.is_woven,
            has_rim: maze.has_rim(),
            spacing: maze.spacing(false),
            room_text: maze.room.as_deref().map(Arc::from),
            icons: maze.icons.clone(),
            lacks_text: maze.unusual_cells().map(|cells| {
                words!("text and counts are of plain squares, and not of {}", cells)
                    .remedy("write a picture")
                    .remedy("for its cells and their links, write a .json")
            }),
            tiles: carved.walls,
            link_tiles: carved.links,
            bounds: None,
            shades: (maze.shading == Some(MazeShading::Level)).then_some(Shades::Level),
            palette: maze.drawn_palette(),
            colors: Arc::default(),
            has_exact_palette: maze.has_exact_palette(),
            trail: maze
                .route
                .map(|ends| Trail::between(maze, &*plane, ends, job))
                .transpose()?,
            ends: maze.route,
            fade: None,
            map_scale: maze.map_scale.map(|cells| cells.get() as f64),
            style,
            tones: None,
            gate_color: maze.gate_color,
            has_colored_ends: match maze.gate_color {
                Some(color) => color.alpha() > 0 && maze.icons.is_none(),
                None => !has_plain_gates,
            },
            solution_color: maze.solution_color,
            blank: BACKGROUND,
            plane,
        })
    }

    /// With any photograph laid over `region`.
    pub(super) fn over_photo(self, maze: &Maze, region: Region, job: &Job) -> Result<Self> {
        let Some(photo) = &maze.photo else {
            return Ok(self);
        };
        let [unit_width, unit_height] = self.spacing.unit;
        let cell_height = unit_height / unit_width;
        match photo.mode {
            MazePhotoMode::Thickness if self.style.is_traced() => Err(Error::parameter(words!(
                "{} {} has strokes of one width, which cannot show a {}",
                STYLE,
                self.style,
                PHOTO
            ))
            .remedy("choose another")
            .remedy(words!("add {}", COLOR_PHOTO))),
            MazePhotoMode::Thickness => Ok(Self {
                tones: Some(Arc::new(photo.tones(region, cell_height))),
                ..self
            }),
            MazePhotoMode::Color if maze.shading.is_some() => Err(Error::parameter(words!(
                "{} and {} both colour the passages",
                SHADE,
                COLOR_PHOTO
            ))
            .remedy("give one")),
            MazePhotoMode::Color => {
                let (colors, sheet) = photo.tints(region, cell_height, SHADES, job)?;
                Ok(Self {
                    shades: Some(Shades::Tints(Arc::new(sheet))),
                    colors: Arc::new(colors.into()),
                    ..self
                })
            }
        }
    }

    pub(super) fn shaded_from_middle(self, maze: &Maze, region: Region, job: &Job) -> Result<Self> {
        let sealed = Sealed::for_distances(maze, &*self.plane, region, job)?;
        Ok(Self {
            shades: Some(measured(maze, &sealed, job)?),
            bounds: Some(region),
            ..self
        })
    }

    /// The scene of a puzzle, given each cell's distance from the entrance.
    pub(super) fn sealed(
        self,
        maze: &Maze,
        puzzle: &Arc<Solved>,
        distances: &[u32],
        job: &Job,
    ) -> Result<Self> {
        let sealed = &puzzle.sealed;
        let site = &sealed.site;
        let scene = self.over_photo(maze, site.region, job)?;
        let measured = (maze.shading == Some(MazeShading::Distance))
            .then(|| Shades::of_distances(sealed, distances));
        Ok(Self {
            tiling: site.lattice.tiling,
            spacing: maze.spacing(true),
            bounds: Some(site.region),
            shades: measured.or(scene.shades),
            trail: Some(Trail::along(site.lattice, &puzzle.way)),
            ends: Some(sealed.gates.map(|gate| gate.cell)),
            // Its walls are not those of the endless maze.
            tiles: Arc::default(),
            sealed: Some(Arc::clone(sealed)),
            puzzle: Some(Arc::clone(puzzle)),
            ..scene
        })
    }

    /// A puzzle's scene as a picture: with no trail, colours or arrows at its gates, and shaded
    /// from its middle.
    pub(super) fn unmarked(self, maze: &Maze, job: &Job) -> Result<Self> {
        let sealed = self
            .sealed
            .as_ref()
            .filter(|_| maze.shading == Some(MazeShading::Distance));
        let shades = sealed
            .map(|sealed| measured(maze, sealed, job))
            .transpose()?
            .or(self.shades);
        Ok(Self {
            shades,
            trail: None,
            ends: None,
            puzzle: None,
            ..self
        })
    }

    pub(super) fn uncached(&self) -> Self {
        Self {
            tiles: Arc::default(),
            ..self.clone()
        }
    }

    pub(super) fn without_trail(&self) -> Self {
        Self {
            trail: None,
            ..self.clone()
        }
    }

    fn colors(&self) -> &[Color] {
        self.colors.get_or_init(|| self.palette.shades(SHADES))
    }

    fn has_shape(&self) -> bool {
        self.sealed
            .as_ref()
            .is_some_and(|sealed| sealed.site.inside.is_some())
    }

    /// Whether the spots show all that the strokes would.
    fn has_cells(&self) -> bool {
        let is_plain = self.tiling == Tiling::Squares && !self.is_woven;
        is_plain && self.spacing == Spacing::PLAIN
    }

    /// The middle of a room that has no text.
    fn middle_of_bare_room(&self) -> Option<Place> {
        let room = self.sealed.as_ref()?.site.room?;
        self.room_text.is_none().then_some(room.middle)
    }

    /// The swatch of the floor of a room with text, unless a pen would have to draw it.
    fn room_swatch(&self) -> Option<u8> {
        let shades = self.shades.as_ref().map_or(0, |_| self.colors().len());
        let has_floor = self.room_text.is_some() && !self.style.is_traced();
        has_floor.then_some(FIRST_SHADE + shades as u8)
    }

    fn holds(&self, (x, y): Cell) -> bool {
        self.bounds.is_none_or(|it| it.contains(x, y))
            && self.sealed.as_ref().is_none_or(|it| it.holds((x, y)))
    }

    /// A goal in the middle that has no colour to show it.
    fn starred_goal(&self) -> Option<Cell> {
        let goal = self.puzzle.as_ref()?.sealed.gates[1];
        (goal.side.is_none() && self.colored_ends().next().is_none()).then_some(goal.cell)
    }

    /// The start and the finish, unless they are left plain.
    fn colored_ends(&self) -> impl Iterator<Item = Cell> {
        self.ends
            .filter(|_| self.has_colored_ends)
            .into_iter()
            .flatten()
    }

    /// A region that holds all of the route, with a little to spare.
    pub(crate) fn route_bounds(&self) -> Option<Region> {
        const STRIDES_ACROSS: u128 = 32;
        let [start, finish] = self.ends?;
        let trail = self.trail.as_ref()?;
        let everywhere = spanning((0, 0), (0, 0), 1 << 120);
        // From coarse to fine, since a route may stray any distance from its ends. A list has no
        // coarse form.
        let mut grain: i128 = if matches!(trail, Trail::Listed { .. }) {
            1
        } else {
            1 << 112
        };
        loop {
            let mut bounds = spanning(start, finish, 0);
            trail.strides(everywhere, grain, &mut |from, to| {
                bounds = bounds.union(spanning(from, to, 0))
            });
            if grain == 1 || bounds.width().max(bounds.height()) / STRIDES_ACROSS >= grain as u128 {
                // The route strays less than a grain from its strides. Round numbers are easier to
                // read.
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
            let is_free = self.shades.is_none() && self.solution_color.is_none();
            swatches.push(Swatch {
                is_free,
                ..Swatch::new(self.solution_color.unwrap_or(self.trail_color()), "o")
            });
            let asked = self.gate_color.filter(|color| color.alpha() > 0);
            let end = |usual: Color, symbol| {
                asked.map_or(Swatch::free(usual, symbol), |color| {
                    Swatch::new(color, symbol)
                })
            };
            swatches.extend(
                [".", "o"]
                    .into_iter()
                    .flat_map(|symbol| END_COLORS.map(|color| end(color, symbol))),
            );
        }
        if self.shades.is_some() {
            swatches.extend(self.colors().iter().map(|&color| Swatch::new(color, ".")));
        }
        if self.room_swatch().is_some() {
            swatches.push(swatches[usize::from(ENDS[1])].clone());
        }
        // Only text has this one.
        swatches.extend(self.has_shape().then(|| Swatch::free(Color::WHITE, " ")));
        swatches
    }

    fn trail_color(&self) -> Color {
        let [blue, pink] = TRAIL_COLORS.map(|color| {
            self.colors()
                .iter()
                .map(|&shade| color.gap(shade, [1; 4]))
                .min()
        });
        TRAIL_COLORS[usize::from(pink > blue)]
    }
}
