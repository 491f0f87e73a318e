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
use crate::model::setting::{DIFFICULTY, GATES, KIND, ORGANIC_LAYOUT, REGION, SQUARE};
use crate::model::{Error, Job, Region, Result, Window, grouped, words};

/// Cells are numbered in 32 bits, and so are the walls between them.
const MOST_CELLS: u128 = 2_000_000_000;

/// A region, or a shape in it, in one piece and with no link through its outline.
pub struct Sealed {
    pub links: CellMap<u8>,
    /// `None` if every cell is.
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
    /// For a puzzle, which for a labyrinth must be a single line.
    pub fn of_puzzle(maze: &Maze, region: Region, job: &Job) -> Result<Self> {
        let refusal = match (maze.kind, maze.layout) {
            (MazeKind::Labyrinth, _) if maze.gates.is_some() || maze.difficulty.is_some() => Some(
                words!("a labyrinth is one line through every cell, with ends of its own")
                    .remedy(words!("leave out {} and {}", GATES, DIFFICULTY))
                    .remedy(words!("choose another {}", KIND)),
            ),
            (MazeKind::Labyrinth, MazeLayout::Organic) if to_even(region) != region => Some(
                words!(
                    "an organic labyrinth is made of 2x2 blocks, so a puzzle needs an even place \
                     and size"
                )
                .remedy(words!("use {} {}", REGION, to_even(region))),
            ),
            (MazeKind::Labyrinth, MazeLayout::Squares) if maze.shape.is_some() => Some(
                words!("a labyrinth of squares fills only squares")
                    .remedy(words!("for a shape, use {}", ORGANIC_LAYOUT)),
            ),
            (MazeKind::Labyrinth, MazeLayout::Squares) if square_gates(maze, region).is_none() => {
                Some(
                    words!(
                        "a labyrinth of squares leaves and enters the region {region} many times, \
                         so it cannot be a puzzle"
                    )
                    .remedy(words!("give {} one whole square, such as 2/0,0", SQUARE))
                    .remedy(words!("use {}", ORGANIC_LAYOUT)),
                )
            }
            _ => None,
        };
        if let Some(message) = refusal {
            return Err(Error::parameter(message));
        }
        // A labyrinth's solution lists every cell, and bridges are found by a search from every
        // cell.
        let (is_labyrinth, window) = (maze.kind == MazeKind::Labyrinth, || Window::of(region));
        afford(
            region,
            if is_labyrinth || maze.shape.is_some() {
                36
            } else {
                10
            },
            "a puzzle",
            job,
        )?;
        let cells = maze.shape.as_ref().map(|it| {
            it.cells(
                if is_labyrinth {
                    blocks_under(window())
                } else {
                    window()
                },
                job,
            )
        });
        Ok(Self {
            region,
            inside: cells.transpose()?.map(Arc::new),
        })
    }

    pub fn seal(&self, maze: &Maze, job: &Job) -> Result<Sealed> {
        let (window, inside) = (Window::of(self.region), self.inside.as_deref());
        if (maze.kind, maze.layout) == (MazeKind::Labyrinth, MazeLayout::Organic) {
            let tree = join(
                CellMap::carve(&maze.organic(), blocks_under(window), job)?,
                inside,
                maze.hash(),
                job,
            )?;
            return Ok(Sealed::round(&tree, inside, window));
        }
        let links = join(
            CellMap::carve(&*maze.plane()?, window, job)?,
            inside,
            maze.hash(),
            job,
        )?;
        let own =
            || Footprint { window, inside }.gates(maze.gates.unwrap_or_default(), &links, job);
        let gates = square_gates(maze, self.region).map_or_else(own, Ok)?;
        Ok(Sealed {
            links,
            inside: self.inside.clone(),
            gates,
        })
    }
}

impl Sealed {
    /// To measure distances in. It keeps every passage of `region`, so they never jump along one.
    pub fn for_distances(
        maze: &Maze,
        plane: &dyn Carver,
        region: Region,
        job: &Job,
    ) -> Result<Self> {
        afford(region, 8, "shading by distance", job)?;
        let links = join(
            CellMap::carve(plane, Window::of(region), job)?,
            None,
            maze.hash(),
            job,
        )?;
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

    /// The line round a sealed tree is a loop, and cutting it leaves two ends side by side.
    fn round(tree: &CellMap<u8>, blocks: Option<&CellMap<bool>>, window: Window) -> Self {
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
        inside
            .iter()
            .for_each(|inside| wall_outline(&mut links, inside));
        let first = inside
            .as_ref()
            .and_then(|inside| inside.values.iter().position(|&it| it))
            .unwrap_or(0);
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

fn square_gates(maze: &Maze, region: Region) -> Option<[Gate; 2]> {
    let is_square_labyrinth =
        (maze.kind, maze.layout) == (MazeKind::Labyrinth, MazeLayout::Squares);
    let ends = is_square_labyrinth.then(|| Labyrinth { seed: maze.hash() }.ends_of(region))??;
    Some(ends.map(|(cell, side)| Gate {
        cell,
        side: Some(side),
    }))
}

/// Shuts every link that has an end outside.
fn wall_outline(links: &mut CellMap<u8>, inside: &CellMap<bool>) {
    let (width, inside) = (links.window.width, &inside.values);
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

fn join(
    mut links: CellMap<u8>,
    inside: Option<&CellMap<bool>>,
    seed: Hash,
    job: &Job,
) -> Result<CellMap<u8>> {
    wall_frame(&mut links);
    inside
        .iter()
        .for_each(|inside| wall_outline(&mut links, inside));
    let are_inside = |one: usize, other: usize| {
        inside.is_none_or(|inside| inside.values[one] && inside.values[other])
    };
    let (count, width) = (links.values.len(), links.window.width);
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
    // Each wall between two pieces: its rank, then its cell, then whether it is the south one.
    let mut walls: Vec<u64> = Vec::new();
    let hash = seed.to(Decision::Seal, 0);
    for row in (0..count).step_by(width) {
        for at in row..row + width {
            for (south, next, end) in [(0, at + 1, row + width), (1, at + width, count)] {
                if next < end && pieces.find(at) != pieces.find(next) && are_inside(at, next) {
                    walls.push(
                        hash.at(links.cell(at)).and(south).0 << 32 | (at as u64) << 1 | south,
                    );
                }
            }
        }
        stage.advance(1)?;
    }
    walls.sort_unstable();
    for wall in walls {
        let (at, (link, stride)) = (
            wall as u32 as usize / 2,
            [(EAST, 1), (SOUTH, width)][wall as usize & 1],
        );
        if pieces.merge(at, at + stride) {
            links.values[at] |= link;
        }
    }
    Ok(links)
}
