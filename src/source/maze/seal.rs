//! Turns a region, or a shape in it, into a maze of its own.
//!
//! Paths leave the frame of a crop and come back elsewhere, so walling the frame breaks it into
//! pieces. As in Kruskal's algorithm, walls between different pieces are then opened in hash order
//! until one piece is left. That keeps every passage, and adds no loop.

use std::sync::Arc;

use super::flood::wall_frame;
use super::gates::{Footprint, Gate};
use super::hash::{Decision, Hash};
use super::organic::{blocks_under, trace_round};
use super::plane::{Carver, Cell, CellMap, EAST, SOUTH, Side};
use super::squares::Labyrinth;
use super::union_find::UnionFind;
use super::{Maze, MazeKind, MazeLayout};
use crate::model::{Error, Job, Region, Result, Window, grouped, words};
use crate::settings::{DIFFICULTY, GATES, KIND, ORGANIC_LAYOUT, REGION, SQUARE};

/// Cells are numbered in 32 bits, and so are the walls between them.
const MOST_CELLS: u128 = 2_000_000_000;

/// A region, or a shape in it, in one piece and with no link through its outline.
pub struct Sealed {
    pub links: CellMap<u8>,
    /// Which cells are in the shape, or `None` if all are.
    pub inside: Option<Arc<CellMap<bool>>>,
    /// The entrance and the exit.
    pub gates: [Gate; 2],
}

/// The cells that are to be sealed.
pub struct Site {
    region: Region,
    /// For an organic labyrinth, these are its blocks.
    inside: Option<Arc<CellMap<bool>>>,
}

impl Site {
    /// Chooses a puzzle's cells. It refuses a labyrinth that would not be one unbroken path.
    pub fn of_puzzle(maze: &Maze, region: Region, job: &Job) -> Result<Self> {
        let is_labyrinth = maze.kind == MazeKind::Labyrinth;
        if is_labyrinth {
            check_labyrinth(maze, region)?;
        }
        // A labyrinth's solution lists every cell, and the corridors that join a shape's islands
        // are found by a search from every cell.
        let lists_every_cell = is_labyrinth || maze.shape.is_some();
        let bytes_per_cell = if lists_every_cell { 36 } else { 10 };
        afford(region, bytes_per_cell, "a puzzle", job)?;

        let mut inside = None;
        if let Some(shape) = &maze.shape {
            let mut window = Window::of(region);
            if is_labyrinth {
                window = blocks_under(window);
            }
            inside = Some(Arc::new(shape.cells(window, job)?));
        }
        Ok(Self { region, inside })
    }

    pub fn seal(&self, maze: &Maze, job: &Job) -> Result<Sealed> {
        let window = Window::of(self.region);
        let inside = self.inside.as_deref();
        if (maze.kind, maze.layout) == (MazeKind::Labyrinth, MazeLayout::Organic) {
            let carved = CellMap::carve(&maze.organic(), blocks_under(window), job)?;
            let tree = join(carved, inside, maze.hash(), job)?;
            return Ok(Sealed::labyrinth_around(&tree, inside, window));
        }
        let carved = CellMap::carve(&*maze.plane()?, window, job)?;
        let links = join(carved, inside, maze.hash(), job)?;
        let footprint = Footprint { window, inside };
        let gates = match square_gates(maze, self.region) {
            Some(gates) => gates,
            None => footprint.gates(maze.gates.unwrap_or_default(), &links, job)?,
        };
        Ok(Sealed {
            links,
            inside: self.inside.clone(),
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
        let carved = CellMap::carve(plane, Window::of(region), job)?;
        let links = join(carved, None, maze.hash(), job)?;
        let corner = Gate {
            cell: (region.x(), region.y()),
            side: None,
        };
        Ok(Self {
            links,
            inside: None,
            gates: square_gates(maze, region).unwrap_or([corner; 2]),
        })
    }

    /// Traces a loop round a sealed maze, and cuts it once, which leaves the entrance beside the
    /// exit.
    fn labyrinth_around(
        tree: &CellMap<u8>,
        blocks: Option<&CellMap<bool>>,
        window: Window,
    ) -> Self {
        let mut links = trace_round(tree, window);
        let inside = blocks.map(|blocks| {
            let is_inside = |(x, y): Cell| blocks.get((x >> 1, y >> 1));
            CellMap {
                window,
                values: (0..window.area())
                    .map(|at| is_inside(links.cell(at)))
                    .collect(),
            }
        });
        let mut first = 0;
        if let Some(inside) = &inside {
            wall_outline(&mut links, inside);
            first = inside.values.iter().position(|&it| it).unwrap_or(0);
        }
        links.values[first] &= !EAST;
        let gates = [first, first + 1].map(|at| Gate {
            cell: links.cell(at),
            side: Some(Side::North),
        });
        Self {
            links,
            inside: inside.map(Arc::new),
            gates,
        }
    }

    pub fn holds(&self, cell: Cell) -> bool {
        self.inside
            .as_ref()
            .map_or(self.links.index(cell).is_some(), |inside| inside.get(cell))
    }

    /// Where shading starts if no entrance is marked. A labyrinth is best followed from one end.
    pub fn shading_start(&self, kind: MazeKind) -> Cell {
        let footprint = Footprint {
            window: self.links.window,
            inside: self.inside.as_deref(),
        };
        if kind == MazeKind::Labyrinth {
            self.gates[0].cell
        } else {
            footprint.middle()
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

/// Shuts every link that has an end outside.
fn wall_outline(links: &mut CellMap<u8>, inside: &CellMap<bool>) {
    let width = links.window.width;
    let inside = &inside.values;
    for (at, links) in links.values.iter_mut().enumerate() {
        let kept = |link: u8, stride: usize| {
            if inside[at] && inside.get(at + stride) == Some(&true) {
                link
            } else {
                0
            }
        };
        *links &= kept(EAST, 1) | kept(SOUTH, width);
    }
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
    mut links: CellMap<u8>,
    inside: Option<&CellMap<bool>>,
    seed: Hash,
    job: &Job,
) -> Result<CellMap<u8>> {
    wall_frame(&mut links);
    if let Some(inside) = inside {
        wall_outline(&mut links, inside);
    }
    let are_inside = |one: usize, other: usize| {
        inside.is_none_or(|inside| inside.values[one] && inside.values[other])
    };
    let count = links.values.len();
    let width = links.window.width;
    let mut pieces = UnionFind::new(count);
    let stage = job.stage("sealing", Some(2 * links.window.height as u64));
    for row in (0..count).step_by(width) {
        for at in row..row + width {
            for (link, stride) in [(EAST, 1), (SOUTH, width)] {
                if links.values[at] & link != 0 {
                    pieces.merge(at, at + stride);
                }
            }
        }
        stage.advance(1)?;
    }
    // Each wall between two pieces is one number, which sorts quickly. Bits 32 to 63 are a random
    // rank, bits 1 to 31 are its cell, and bit 0 is set for a south wall.
    let mut walls: Vec<u64> = Vec::new();
    let hash = seed.to(Decision::Seal, 0);
    for row in (0..count).step_by(width) {
        for at in row..row + width {
            for (south, next, end) in [(0, at + 1, row + width), (1, at + width, count)] {
                if next < end && pieces.find(at) != pieces.find(next) && are_inside(at, next) {
                    let rank = hash.at(links.cell(at)).and(south).0;
                    walls.push(rank << 32 | (at as u64) << 1 | south);
                }
            }
        }
        stage.advance(1)?;
    }
    walls.sort_unstable();
    for wall in walls {
        let at = wall as u32 as usize / 2;
        let (link, stride) = [(EAST, 1), (SOUTH, width)][wall as usize & 1];
        if pieces.merge(at, at + stride) {
            links.values[at] |= link;
        }
    }
    Ok(links)
}
