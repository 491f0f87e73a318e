//! A route or a solution, ready to be drawn in any window.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::tiles::{Bitmap, TileCache};
use super::{TRAIL, spot_of};
use crate::model::{Error, Job, Region, Result, Ruling, Tile, Window, grouped, words};
use crate::settings::{ROUTE, SQUARES_LAYOUT};
use crate::source::maze::flood::Flood;
use crate::source::maze::plane::{
    Carver, Cell, CellMap, EAST, Lattice, Passages, Route, SLANT, SOUTH, spanning,
};
use crate::source::maze::{Maze, MazeKind};

/// How far from its ends a search for a route looks, in turn.
const SEARCH_MARGINS: [i128; 3] = [64, 256, 1024];
/// The most cells that such a search may hold.
const SEARCH_CELLS: u128 = 1 << 24;

/// A way through a maze: either a `Route` that is worked out for each tile as it is drawn, or a
/// list of all its spots.
#[derive(Clone)]
pub enum Trail {
    Endless {
        route: Arc<dyn Route>,
        tiles: Arc<TileCache>,
    },
    /// The first `shown` spots of a trace.
    Listed { trace: Arc<Trace>, shown: u32 },
}

/// The spots of a way that fits in memory.
pub struct Trace {
    /// The spot that rows and columns count from.
    origin: Cell,
    /// Each spot's row, its column, and its place along the way; sorted.
    spots: Vec<[u32; 3]>,
}

impl Trail {
    pub fn between(maze: &Maze, plane: &dyn Carver, ends: [Cell; 2], job: &Job) -> Result<Self> {
        ends.into_iter().try_for_each(Maze::check_cell)?;
        let route = plane.route(ends);
        // The hierarchy knows nothing of short cuts, so among loops it would send near neighbours
        // far round.
        let margins = match (&route, maze.kind) {
            (None, _) => &SEARCH_MARGINS[..],
            (_, MazeKind::Loops)
                if spanning(ends[0], ends[1], SEARCH_MARGINS[0]).area() < 1 << 20 =>
            {
                &SEARCH_MARGINS[..1]
            }
            _ => &[],
        };
        let areas = margins
            .iter()
            .map(|&margin| spanning(ends[0], ends[1], margin));
        for area in areas.filter(|area| area.area() <= SEARCH_CELLS) {
            let mut passages = Passages::carve(plane, Window::of(area), &job.part(job.threads))?;
            passages.wall_in(None);
            if let Some(way) = Flood::from(&passages, ends[0], job)?.way_to(ends[1]) {
                return Ok(Self::along(passages.lattice(), &way));
            }
        }
        let route = route.ok_or_else(|| {
            Error::limit(words!(
                "an organic labyrinth can only follow a {} that stays within {} cells of its ends, \
                 in a box of at most {} cells",
                ROUTE,
                grouped(SEARCH_MARGINS[2]),
                grouped(SEARCH_CELLS)
            ))
            .remedy("choose other ends")
            .remedy(words!("use {}", SQUARES_LAYOUT))
        })?;
        Ok(Self::Endless {
            route: route.into(),
            tiles: Arc::default(),
        })
    }

    /// A way through `lattice`, by the indices of its cells.
    pub fn along(lattice: Lattice, way: &[u32]) -> Self {
        let origin = spot_of(lattice.cell([0, 0]));
        let spot = |half: usize| {
            let [from, to] = [half / 2, half.div_ceil(2)].map(|it| lattice.tile(way[it] as usize));
            let (x, y) = match from == to {
                true => spot_of(lattice.cell(from)),
                false => spot_of_link(lattice, from, to),
            };
            [(y - origin.1) as u32, (x - origin.0) as u32, half as u32]
        };
        Self::listed(origin, (0..2 * way.len() - 1).map(spot).collect())
    }

    fn listed(origin: Cell, mut spots: Vec<[u32; 3]>) -> Self {
        spots.sort_unstable();
        Self::Listed {
            shown: spots.len() as u32,
            trace: Arc::new(Trace { origin, spots }),
        }
    }

    /// The part that shows in `region`, listed so that it can be drawn little by little.
    pub fn listed_in(&self, region: Region) -> Self {
        let area = Ruling::cells(region);
        let mut spots: Vec<[u32; 3]> = Vec::new();
        let mut note = |(x, y): Cell, place: u32| {
            spots.push([(y - area.y()) as u32, (x - area.x()) as u32, place])
        };
        match self {
            Self::Listed { trace, .. } => trace
                .within(area)
                .for_each(|(spot, place)| note(spot, place)),
            Self::Endless { route, .. } => {
                let mut last = None;
                let mut places = 0..;
                route.walk(region, 1, &mut |from, to| {
                    for spot in spots_of_step(from, to) {
                        if last.replace(spot) != Some(spot) && area.contains(spot.0, spot.1) {
                            note(spot, places.next().unwrap_or(u32::MAX));
                        }
                    }
                });
            }
        }
        spots.sort_unstable_by_key(|&[.., place]| place);
        for (spot, place) in spots.iter_mut().zip(0..) {
            spot[2] = place;
        }
        Self::listed((area.x(), area.y()), spots)
    }

    /// The spots of a listed trail. An endless one is drawn all at once, so it counts as none.
    pub fn len(&self) -> usize {
        if let Self::Listed { trace, .. } = self {
            trace.spots.len()
        } else {
            0
        }
    }

    /// The same trail, drawn `part` of `whole` of the way.
    pub fn drawn(&self, part: usize, whole: usize) -> Self {
        match self {
            // An odd count ends on a cell, not in a gap.
            Self::Listed { trace, .. } if part < whole => {
                let shown =
                    (self.len() as u64 * part as u64 / whole as u64) as u32 | u32::from(part > 0);
                Self::Listed {
                    trace: Arc::clone(trace),
                    shown,
                }
            }
            _ => self.clone(),
        }
    }

    /// The cells in which it differs from `other`, which is the same trail drawn to another point.
    pub fn cells_unlike(&self, other: &Self) -> Vec<Cell> {
        let (Self::Listed { trace, shown }, Self::Listed { shown: other, .. }) = (self, other)
        else {
            return Vec::new();
        };
        // The cell at which the shorter one ends changes too, since the trail now goes on from it.
        let places = shown.min(other).saturating_sub(2)..*shown.max(other);
        let (left, top) = trace.origin;
        let cell_of = |&[row, column, _]: &[u32; 3]| {
            let x = left + i128::from(column);
            let y = top + i128::from(row);
            // A link's spot comes after that of the cell that keeps it.
            ((x - 1) >> 1, (y - 1) >> 1)
        };
        let spots = trace.spots.iter();
        spots
            .filter(|[.., place]| places.contains(place))
            .map(cell_of)
            .collect()
    }

    pub fn fill(&self, spots: Window, out: &mut [u8]) {
        match self {
            Self::Listed { trace, shown } => {
                let drawn = trace
                    .within(spots.region())
                    .filter(|(_, place)| place < shown);
                for ((x, y), _) in drawn {
                    out[spots.offset(x, y)] = TRAIL;
                }
            }
            Self::Endless { route, tiles } => {
                let make = |cells: Window| {
                    let mut bitmap = None;
                    let corner = spot_of((cells.x, cells.y));
                    route.walk(cells.region(), 1, &mut |from, to| {
                        let bitmap = bitmap.get_or_insert_with(Bitmap::blank);
                        for (x, y) in spots_of_step(from, to) {
                            bitmap.set(x - corner.0, y - corner.1);
                        }
                    });
                    bitmap
                };
                tiles.read(spots, out, make, |out, bits| {
                    for (spot, &bit) in out.iter_mut().zip(bits) {
                        *spot = if bit == 0 { *spot } else { TRAIL };
                    }
                });
            }
        }
    }

    /// The spots that it has reached among those of `cells`.
    pub fn spots_in(&self, cells: Window) -> FxHashSet<Cell> {
        let area = Ruling::cells(cells.region());
        if let Self::Listed { trace, shown } = self {
            let drawn = trace.within(area).filter(|(_, place)| place < shown);
            return drawn.map(|(spot, _)| spot).collect();
        }
        let mut spots = CellMap::blank(Window::of(area));
        self.fill(spots.window, &mut spots.values);
        let drawn = (0..spots.values.len()).filter(|&index| spots.values[index] == TRAIL);
        drawn.map(|index| spots.cell(index)).collect()
    }

    /// As [`Route::walk`], but in no order, and a stride may have no length.
    pub fn strides(&self, area: Region, grain: i128, visit: &mut dyn FnMut(Cell, Cell)) {
        match self {
            Self::Endless { route, .. } => route.walk(area, grain, visit),
            Self::Listed { trace, shown } => {
                for ((x, y), place) in trace.within(Ruling::cells(area)) {
                    if place < *shown && x & y & 1 == 1 {
                        visit((x >> 1, y >> 1), (x >> 1, y >> 1));
                    }
                }
            }
        }
    }
}

impl Trace {
    fn within(&self, area: Region) -> impl Iterator<Item = (Cell, u32)> {
        let (left, top) = self.origin;
        let first_from = |y: i128| {
            self.spots
                .partition_point(|spot| top + i128::from(spot[0]) < y)
        };
        let rows = self.spots[first_from(area.y())..first_from(area.bottom())]
            .chunk_by(|a, b| a[0] == b[0]);
        let spots = rows.flat_map(move |row| {
            let first_from = |x: i128| row.partition_point(|spot| left + i128::from(spot[1]) < x);
            &row[first_from(area.x())..first_from(area.right())]
        });
        spots.map(move |&[row, column, place]| {
            ((left + i128::from(column), top + i128::from(row)), place)
        })
    }
}

/// The spot that stands for a `link` of the cell `keeper`: the gap after it or under it, or for a
/// hexagon's slanted link the post between those.
fn spot_beside(keeper: Cell, link: u8) -> Cell {
    let (x, y) = spot_of(keeper);
    (x + i128::from(link != SOUTH), y + i128::from(link != EAST))
}

/// The spot that stands for the link between two neighbours.
pub fn spot_of_link(lattice: Lattice, one: Tile, other: Tile) -> Cell {
    let joint = lattice.joint(one, other);
    spot_beside(lattice.cell(joint.keeper), joint.link)
}

/// Two neighbouring cells of the endless maze, and the link between them.
fn spots_of_step(from: Cell, to: Cell) -> [Cell; 3] {
    let keeper = if (from.1, from.0) < (to.1, to.0) {
        from
    } else {
        to
    };
    let link = match (from.0 == to.0, from.1 == to.1) {
        (_, true) => EAST,
        (true, _) => SOUTH,
        _ => SLANT,
    };
    [spot_of(from), spot_beside(keeper, link), spot_of(to)]
}
