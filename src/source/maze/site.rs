//! Chooses the cells of a puzzle, before any wall is placed: those of its region, its shape or its
//! rings, without those of its room.

use std::sync::Arc;

use super::border::{self, Border, Outline};
use super::plane::{Cell, CellMap, Lattice};
use super::room::Room;
use super::shape::bridge;
use super::{Maze, MazeShape, MazeTiling};
use crate::model::{Error, Job, Place, Region, Result, Rings, Tile, Tiling, Window, words};
use crate::settings::{PASSAGE, REGION, RIM, RINGS};

pub const MOST_RINGS: u32 = 1000;
/// The radius of the middle of some rings, if it is not a room with text.
const PLAIN_HOLE: u32 = 2;
const LEAST_ROOM: u32 = 3;

/// The cells that a maze uses. It is the same for all the candidates for one puzzle.
#[derive(Clone)]
pub struct Site {
    /// What a picture of it shows. Rings aside, its units are the lattice's cells.
    pub region: Region,
    pub lattice: Lattice,
    /// Which of the lattice's cells are used, or `None` if all are.
    pub inside: Option<Arc<CellMap<bool>>>,
    pub room: Option<Room>,
    /// The cells that meet a rim or a room.
    pub border: Arc<Border>,
}

impl Maze {
    /// `count` rings round this maze's room, which grows with them.
    fn rings_of(&self, count: u32) -> Rings {
        let hole = match self.room {
            Some(_) => (count / 2).max(LEAST_ROOM),
            None => PLAIN_HOLE,
        };
        Rings { count, hole }
    }

    /// The rings that were asked for, or else the most that fit a square of this `side`.
    pub(crate) fn rings_within(&self, side: u128) -> Result<Rings> {
        let fits = |&count: &u32| 2 * u128::from(self.rings_of(count).radius()) <= side;
        let count = self.rings.or((1..=MOST_RINGS + 1).rfind(fits));
        match count {
            Some(count @ 1..=MOST_RINGS) => Ok(self.rings_of(count)),
            Some(_) => Err(Error::parameter(words!(
                "{} must be from 1 to {MOST_RINGS}",
                RINGS
            ))),
            None => Err(Error::parameter("not one ring fits")
                .remedy(words!("narrow the {}", PASSAGE))
                .remedy(words!("give the number of {}", RINGS))),
        }
    }
}

impl Site {
    /// All the cells of `region`.
    pub fn whole(tiling: Tiling, region: Region) -> Self {
        let window = Window::of(region);
        Self {
            region,
            lattice: Lattice { tiling, window },
            inside: None,
            room: None,
            border: Arc::default(),
        }
    }

    pub fn of_rings(rings: Rings) -> Self {
        let window = Window {
            x: 0,
            y: 0,
            width: rings.cells_in(0) as usize,
            height: rings.count as usize,
        };
        let tiling = Tiling::Rings(rings);
        let lattice = Lattice { tiling, window };
        let is_inside = |[x, y]: Tile| x < rings.cells_in(y);
        let values = lattice.tiles().map(is_inside).collect();
        let side = 2 * i128::from(rings.radius());
        Self {
            region: Region::between(0, 0, side, side),
            lattice,
            inside: Some(Arc::new(CellMap { window, values })),
            room: Some(Room {
                middle: [rings.radius().into(); 2],
                radii: [rings.hole.into(); 2],
            }),
            border: Arc::default(),
        }
    }

    /// The cells of `region` that the maze's shape, rim and room leave, in one piece.
    pub fn of_region(maze: &Maze, region: Region, job: &Job) -> Result<Self> {
        let mut site = Self::whole(maze.endless_tiling(), region);
        let lattice = site.lattice;
        if maze.tiling == MazeTiling::Triangle && region.width() < 2 {
            let cause = "one column of triangles is not in one piece";
            return Err(Error::parameter(cause).remedy(words!("choose a wider {}", REGION)));
        }
        let is_smooth = maze.has_rim() || maze.room.is_some();
        let mut inside = match &maze.shape {
            Some(shape) => shape.cells(lattice, job)?,
            None if is_smooth => CellMap {
                window: lattice.window,
                values: vec![true; lattice.window.area()],
            },
            None => return Ok(site),
        };
        if is_smooth {
            let outline = site.clear_room_and_rim(maze, &mut inside, job)?;
            bridge(lattice, &mut inside, job)?;
            site.border = Arc::new(Border::new(&outline, lattice, &inside));
        } else {
            bridge(lattice, &mut inside, job)?;
        }
        site.inside = Some(Arc::new(inside));
        Ok(site)
    }

    /// Takes the cells that are in the way of the room and the rim out of `inside`, and gives the
    /// outline of those two.
    fn clear_room_and_rim(
        &mut self,
        maze: &Maze,
        inside: &mut CellMap<bool>,
        job: &Job,
    ) -> Result<Outline> {
        let size = self.lattice.size();
        let mut polygons: Vec<Vec<Place>> = match &maze.shape {
            Some(shape) => shape.polygons(size),
            None => MazeShape::rectangle(size).polygons(size),
        };
        if maze.room.is_some() {
            self.room = Some(Room::within(&polygons, self.lattice, inside)?);
        }
        if !maze.has_rim() {
            polygons.clear();
        }
        if let Some(room) = self.room {
            room.clear(self.lattice, inside);
            polygons.push(room.polygon());
        }
        let outline = Outline::new(&polygons);
        border::make_way(&outline, self.lattice, inside, job)?;
        if inside.values.iter().filter(|&&it| it).count() < 2 {
            let cause = words!(
                "the shape is too fine for any cells to fit inside its {}",
                RIM
            );
            return Err(Error::parameter(cause)
                .remedy(words!("choose a larger {}", REGION))
                .remedy(words!("narrow the {}", PASSAGE)));
        }
        Ok(outline)
    }

    pub fn holds(&self, tile: Tile) -> bool {
        self.lattice.holds(self.inside.as_deref(), tile)
    }

    /// Every tile that it uses, row after row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.lattice.tiles().filter(|&tile| self.holds(tile))
    }

    /// The cell that is nearest to the middle of the region.
    pub fn middle(&self) -> Cell {
        let middle = self.region.center();
        if self.inside.is_none() {
            return middle;
        }
        let cells = self.tiles().map(|tile| self.lattice.cell(tile));
        let nearest =
            cells.min_by_key(|cell| (cell.0 - middle.0).pow(2) + (cell.1 - middle.1).pow(2));
        nearest.unwrap_or(middle)
    }
}
