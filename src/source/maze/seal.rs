//! Turns a region, or a shape in it, into a maze of its own.
//!
//! Paths leave the frame of a crop and come back elsewhere, so walling the frame breaks it into
//! pieces. As in Kruskal's algorithm, walls between different pieces are then opened in hash order
//! until one piece is left. That keeps every passage, and adds no loop.

use std::sync::Arc;

use super::carve::carve;
use super::gates::Gate;
use super::hash::{Decision, Hash};
use super::organic::{blocks_under, trace_round};
use super::plane::{Carver, Cell, CellMap, EAST, LINKS, Lattice, Passages, Side};
use super::site::Site;
use super::squares::Labyrinth;
use super::union_find::UnionFind;
use super::{Maze, MazeKind, MazeLayout, MazeTiling};
use crate::model::{Error, Job, Region, Result, Tile, Tiling, Window, grouped, words};
use crate::settings::{DIFFICULTY, GATES, KIND, ORGANIC_LAYOUT, REGION, SQUARE};

/// Cells are numbered in 32 bits.
const MOST_CELLS: u128 = 2_000_000_000;

/// A site whose cells are in one piece, with no link through its outline.
pub struct Sealed {
    pub site: Site,
    pub passages: Passages,
    /// The entrance and the exit.
    pub gates: [Gate; 2],
}

impl Site {
    /// Chooses a puzzle's cells. It refuses a labyrinth that would not be one unbroken path.
    pub fn of_puzzle(maze: &Maze, region: Region, job: &Job) -> Result<Self> {
        if maze.tiling == MazeTiling::Polar {
            let rings = maze.rings_within(region.width().min(region.height()))?;
            return Ok(Self::of_rings(rings));
        }
        let is_labyrinth = maze.kind == MazeKind::Labyrinth;
        if is_labyrinth {
            check_labyrinth(maze, region)?;
        }
        // A labyrinth's solution lists every cell, and the corridors that join a shape's islands
        // are found by a search from every cell.
        let lists_every_cell = is_labyrinth || maze.is_shaped();
        let bytes_per_cell = if lists_every_cell { 36 } else { 10 };
        afford(region, bytes_per_cell, "a puzzle", job)?;
        if is_labyrinth && maze.layout == MazeLayout::Organic {
            let blocks = blocks_under(Window::of(region)).region();
            return Ok(Self::of_region(maze, blocks, job)?.doubled(region));
        }
        Self::of_region(maze, region, job)
    }

    /// The cells of `region`, of which this site has the blocks of 2x2.
    fn doubled(self, region: Region) -> Self {
        let mut site = Self::whole(Tiling::Squares, region);
        let window = site.lattice.window;
        let values = || {
            site.lattice
                .tiles()
                .map(|[x, y]| self.holds([x / 2, y / 2]))
        };
        let inside = |_| CellMap {
            window,
            values: values().collect(),
        };
        site.inside = self.inside.as_ref().map(inside).map(Arc::new);
        site
    }

    pub fn seal(&self, maze: &Maze, job: &Job) -> Result<Sealed> {
        if (maze.kind, maze.layout) == (MazeKind::Labyrinth, MazeLayout::Organic) {
            return self.seal_labyrinth(maze, job);
        }
        let Lattice { tiling, window } = self.lattice;
        let passages = if let Tiling::Rings(_) = tiling {
            let links = CellMap::blank(window);
            let mut passages = Passages { tiling, links };
            let tiles: Vec<Tile> = self.tiles().collect();
            let random = maze.hash().to(Decision::Carve, 0).stream();
            carve(&mut passages, &tiles, maze.texture(), random);
            passages
        } else {
            let carved = Passages::carve(&*maze.plane()?, window, job)?;
            join(carved, self.inside.as_deref(), maze.hash(), job)?
        };
        let gates = match square_gates(maze, self.region) {
            Some(gates) => gates,
            None => self.gates(maze.gates, &passages, job)?,
        };
        Ok(Sealed {
            site: self.clone(),
            passages,
            gates,
        })
    }

    /// Traces a loop round a sealed maze of the blocks, and cuts it once, which leaves the entrance
    /// beside the exit.
    fn seal_labyrinth(&self, maze: &Maze, job: &Job) -> Result<Sealed> {
        let Lattice { tiling, window } = self.lattice;
        let carved = Passages::carve(&maze.organic(), blocks_under(window), job)?;
        let blocks = carved.lattice();
        let is_inside = |[x, y]: Tile| self.holds([2 * x, 2 * y]);
        let blocks_inside = self.inside.as_ref().map(|_| CellMap {
            window: blocks.window,
            values: blocks.tiles().map(is_inside).collect(),
        });
        let tree = join(carved, blocks_inside.as_ref(), maze.hash(), job)?;
        let links = trace_round(&tree.links, window);
        let mut passages = Passages { tiling, links };
        passages.wall_in(self.inside.as_deref());
        let first = self.lattice.tiles().position(|tile| self.holds(tile));
        let first = first.unwrap_or(0);
        passages.links.values[first] &= !EAST;
        let gates = [first, first + 1].map(|at| Gate {
            cell: passages.links.cell(at),
            side: Some(Side::North),
        });
        Ok(Sealed {
            site: self.clone(),
            passages,
            gates,
        })
    }
}

/// Refuses a labyrinth that cannot be one line through all of `region`.
fn check_labyrinth(maze: &Maze, region: Region) -> Result<()> {
    if maze.gates.is_some() || maze.difficulty.is_some() {
        let given = if maze.gates.is_some() {
            GATES
        } else {
            DIFFICULTY
        };
        let cause = "a labyrinth is one line through every cell, with ends of its own";
        return Err(Error::parameter(cause)
            .remedy(words!("leave out {}", given))
            .remedy(words!("choose another {}", KIND)));
    }
    match maze.layout {
        MazeLayout::Organic if to_even(region) != region => {
            let cause = "an organic labyrinth is made of 2x2 blocks, so a puzzle needs an even \
                         place and size";
            Err(Error::parameter(cause).remedy(words!("use {} {}", REGION, to_even(region))))
        }
        MazeLayout::Squares if maze.shape.is_some() => {
            let cause = "a labyrinth of squares fills only squares";
            Err(Error::parameter(cause).remedy(words!("for a shape, use {}", ORGANIC_LAYOUT)))
        }
        MazeLayout::Squares if square_gates(maze, region).is_none() => {
            let cause = format!(
                "a labyrinth of squares leaves and enters the region {region} many times, so it \
                 cannot be a puzzle"
            );
            Err(Error::parameter(cause)
                .remedy(words!("give {} one whole square, such as 2/0,0", SQUARE))
                .remedy(words!("use {}", ORGANIC_LAYOUT)))
        }
        _ => Ok(()),
    }
}

impl Sealed {
    /// Seals `region` for shading by distance. All its passages stay open, so the distances of
    /// linked cells differ by one step at most.
    pub fn for_distances(
        maze: &Maze,
        plane: &dyn Carver,
        region: Region,
        job: &Job,
    ) -> Result<Self> {
        afford(region, 8, "shading by distance", job)?;
        let carved = Passages::carve(plane, Window::of(region), job)?;
        let passages = join(carved, None, maze.hash(), job)?;
        let corner = Gate {
            cell: (region.x(), region.y()),
            side: None,
        };
        Ok(Self {
            site: Site::whole(plane.tiling(), region),
            passages,
            gates: square_gates(maze, region).unwrap_or([corner; 2]),
        })
    }

    pub fn holds(&self, cell: Cell) -> bool {
        let index = self.passages.links.index(cell);
        index.is_some_and(|_| self.site.holds(self.site.lattice.tile_of(cell)))
    }

    /// Where shading starts if no entrance is marked. A labyrinth is best followed from one end.
    pub fn shading_start(&self, kind: MazeKind) -> Cell {
        if kind == MazeKind::Labyrinth {
            self.gates[0].cell
        } else {
            self.site.middle()
        }
    }
}

/// The ends of a labyrinth of squares, if the maze is one and `region` is one of its squares.
fn square_gates(maze: &Maze, region: Region) -> Option<[Gate; 2]> {
    if maze.kind != MazeKind::Labyrinth || maze.layout != MazeLayout::Squares {
        return None;
    }
    let ends = Labyrinth { seed: maze.hash() }.ends_of(region)?;
    Some(ends.map(|(cell, side)| Gate {
        cell,
        side: Some(side),
    }))
}

/// The smallest region around this one whose place and size are even.
fn to_even(region: Region) -> Region {
    Region::between(
        region.x() & !1,
        region.y() & !1,
        (region.right() + 1) & !1,
        (region.bottom() + 1) & !1,
    )
}

fn afford(region: Region, bytes_per_cell: u128, what: &str, job: &Job) -> Result<()> {
    let what = format!("{what} of {}x{} cells", region.width(), region.height());
    if region.area() > MOST_CELLS {
        return Err(Error::limit(format!(
            "{what} is too large to hold in memory, past the limit of {} cells",
            grouped(MOST_CELLS)
        ))
        .remedy("choose a smaller region"));
    }
    job.afford(
        region.area() * bytes_per_cell,
        &what,
        ["choose a smaller region"],
    )
}

/// Walls the outline, and then opens just enough walls to connect all the cells `inside`.
fn join(
    mut passages: Passages,
    inside: Option<&CellMap<bool>>,
    seed: Hash,
    job: &Job,
) -> Result<Passages> {
    passages.wall_in(inside);
    let lattice = passages.lattice();
    let Window { width, height, .. } = lattice.window;
    let mut pieces = UnionFind::new(width * height);
    let stage = job.stage("sealing", Some(2 * height as u64));
    for y in 0..height {
        lattice.for_each_link(
            y,
            #[inline(always)]
            |at, side, next| {
                if let Some(reached) = passages.through(at, LINKS[side], next) {
                    pieces.merge(at, reached);
                }
            },
        );
        stage.advance(1)?;
    }

    let is_inside = |at: usize| inside.is_none_or(|inside| inside.values[at]);
    let hash = seed.to(Decision::Seal, 0);
    let mut walls = Vec::new();
    for y in 0..height {
        lattice.for_each_link(
            y,
            #[inline(always)]
            |at, side, next| {
                // The mouth of a tunnel is open already, and joins nothing to the cell over it.
                if pieces.find(at) != pieces.find(next)
                    && passages.links.values[at] & LINKS[side] == 0
                    && is_inside(at)
                    && is_inside(next)
                {
                    walls.push(Wall {
                        rank: hash.at(passages.links.cell(at)).and(side as u64).0 as u32,
                        at: at as u32,
                        side: side as u8,
                        next: next as u32,
                    });
                }
            },
        );
        stage.advance(1)?;
    }
    walls.sort_unstable_by_key(|wall| (u64::from(wall.rank) << 32 | u64::from(wall.at), wall.side));
    for Wall { at, side, next, .. } in walls {
        if pieces.merge(at as usize, next as usize) {
            passages.links.values[at as usize] |= LINKS[usize::from(side)];
        }
    }
    Ok(passages)
}

/// A wall between two pieces of a maze.
struct Wall {
    rank: u32,
    /// The cell that keeps its link, which of [`LINKS`] that is, and the cell beyond.
    at: u32,
    side: u8,
    next: u32,
}
