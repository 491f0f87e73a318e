//! Writes a maze as JSON, for games: a puzzle with its gates, solution and measures of difficulty, or
//! an unsealed chunk of the endless maze.
//!
//! Cells are counted from the region's top left. That place itself may be too far out for JSON's
//! numbers, so it is written as strings.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use serde_json::{Value, json};

use super::MazeTiling;
use super::gates::Gate;
use super::plane::{Carver, Passages, Side, opposite, spanning};
use super::seal::Sealed;
use super::site::Site;
use super::solved::Solved;
use crate::model::{Data, Error, Job, Region, Result, Tile, Tiling, Window, grouped, words};
use crate::settings::REGION;

const VERSION: u8 = 1;
/// In the order of their bits.
const SIDES: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];
/// A chunk is carved all at once.
const MOST_CHUNK_CELLS: u128 = 100_000_000;
/// A tunnel at the edge of a chunk comes out this many cells beyond it.
const TUNNEL_LENGTH: i128 = 2;

/// A region of the endless maze, whose passages lead out of it.
pub struct Chunk {
    pub seed: String,
    pub plane: Arc<dyn Carver>,
    pub is_woven: bool,
    pub region: Region,
}

impl fmt::Debug for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chunk").finish_non_exhaustive()
    }
}

/// What a puzzle and a chunk both have.
struct Description<'a> {
    seed: &'a str,
    is_woven: bool,
    site: &'a Site,
    /// They may reach further than the site.
    passages: &'a Passages,
    gates: &'a [Gate],
}

fn name_of(side: Side, tiling: Tiling) -> &'static str {
    match (side, tiling) {
        (Side::North, Tiling::Rings(_)) => "outward",
        (Side::South, Tiling::Rings(_)) => "inward",
        (Side::North, _) => "north",
        (Side::East, _) => "east",
        (Side::South, _) => "south",
        (Side::West, _) => "west",
    }
}

impl Description<'_> {
    /// A tile of the site as one of the passages, and back again.
    fn in_passages(&self, tile: Tile) -> Tile {
        self.passages
            .lattice()
            .tile_of(self.site.lattice.cell(tile))
    }

    fn in_site(&self, tile: Tile) -> Tile {
        self.site
            .lattice
            .tile_of(self.passages.lattice().cell(tile))
    }

    /// Opens the object, and writes the keys that say which maze it is.
    fn write_head(&self, out: &mut dyn Write) -> Result<()> {
        let region = self.site.region;
        let tiling = match self.site.lattice.tiling {
            Tiling::Squares => MazeTiling::Square,
            Tiling::Hexagons => MazeTiling::Hex,
            Tiling::Triangles => MazeTiling::Triangle,
            Tiling::Rings(_) => MazeTiling::Polar,
        };
        let region = json!({
            "x": region.x().to_string(),
            "y": region.y().to_string(),
            "width": region.width() as u64,
            "height": region.height() as u64,
        });
        writeln!(out, "{{")?;
        write_key(out, "version", json!(VERSION))?;
        write_key(out, "seed", json!(self.seed))?;
        write_key(out, "tiling", json!(tiling.to_string()))?;
        write_key(out, "region", region)?;
        if let Tiling::Rings(rings) = self.site.lattice.tiling {
            let cells = (0..rings.count).map(|row| rings.cells_in(row.into()));
            write_key(out, "rings", cells.collect())?;
        }
        Ok(())
    }

    /// A bit for each side of a square that is shut, or `None` outside the shape.
    fn walls_of(&self, tile: Tile) -> Option<u8> {
        let cell = self.site.lattice.cell(tile);
        let mut walls = 0;
        for (bit, side) in SIDES.into_iter().enumerate() {
            let is_gate = self.gates.contains(&Gate {
                cell,
                side: Some(side),
            });
            let is_shut = !is_gate && !self.passages.links.is_open(cell, side);
            walls |= u8::from(is_shut) << bit;
        }
        self.site.holds(tile).then_some(walls)
    }

    /// Writes the cells and closes the object, a row or a cell at a time, since the whole may be large.
    fn write_cells(&self, out: &mut dyn Write) -> Result<()> {
        let Window { width, height, .. } = self.site.lattice.window;
        // Walls alone would have a weave's crossings join their two passages.
        if self.site.lattice.tiling == Tiling::Squares && !self.is_woven {
            write!(out, "  \"walls\": [")?;
            for y in 0..height as i64 {
                let walls: Value = (0..width as i64).map(|x| self.walls_of([x, y])).collect();
                write!(out, "{}\n    {walls}", if y == 0 { "" } else { "," })?;
            }
            writeln!(out, "\n  ],")?;
        }
        write!(out, "  \"cells\": [")?;
        for (index, tile) in self.site.tiles().enumerate() {
            write!(out, "{}\n    ", if index == 0 { "" } else { "," })?;
            self.write_cell(tile, out)?;
        }
        Ok(writeln!(out, "\n  ]\n}}")?)
    }

    fn write_cell(&self, tile: Tile, out: &mut dyn Write) -> Result<()> {
        let [x, y] = self
            .site
            .lattice
            .center(tile)
            .map(|at| (at * 1e4).round() / 1e4);
        write!(
            out,
            "{{\"cell\":[{},{}],\"center\":[{x},{y}],\"links\":",
            tile[0], tile[1]
        )?;
        let own = self.in_passages(tile);
        let steps = self.passages.steps_from(own).into_iter();
        write_tiles(out, steps.map(|next| self.in_site(next)))?;
        let mut neighbours = self.passages.lattice().neighbours(own).into_iter();
        if let Some(mouth) = neighbours.find(|&next| self.passages.is_tunnel(own, next)) {
            write!(out, ",\"tunnel\":")?;
            write_tiles(
                out,
                [opposite(mouth, own), mouth].map(|it| self.in_site(it)),
            )?;
        }
        Ok(write!(out, "}}")?)
    }
}

fn write_key(out: &mut dyn Write, name: &str, value: Value) -> Result<()> {
    Ok(writeln!(out, "  \"{name}\": {value},")?)
}

fn write_tiles(out: &mut dyn Write, tiles: impl IntoIterator<Item = Tile>) -> Result<()> {
    write!(out, "[")?;
    for (index, [x, y]) in tiles.into_iter().enumerate() {
        write!(out, "{}[{x},{y}]", if index == 0 { "" } else { "," })?;
    }
    Ok(write!(out, "]")?)
}

impl Data for Solved {
    fn write(&self, out: &mut dyn Write) -> Result<()> {
        let Sealed {
            site,
            passages,
            gates,
        } = &*self.sealed;
        let description = Description {
            seed: &self.seed,
            is_woven: self.is_woven,
            site,
            passages,
            gates,
        };
        let lattice = site.lattice;
        let [entrance, exit] = gates.map(|Gate { cell, side }| {
            let side = side.map(|side| name_of(side, lattice.tiling));
            json!({ "cell": lattice.tile_of(cell), "side": side })
        });
        let measures = self.measures();
        let measures = json!({
            "length": measures.length,
            "decisions": measures.decisions,
            "deepest_decoy": measures.deepest_decoy,
            "score": measures.score,
        });
        description.write_head(out)?;
        write_key(out, "gates", json!({ "entrance": entrance, "exit": exit }))?;
        write_key(out, "measures", measures)?;
        write!(out, "  \"solution\": ")?;
        let way = passages.without_tunnels(&self.way).into_iter();
        write_tiles(out, way.map(|index| lattice.tile(index as usize)))?;
        writeln!(out, ",")?;
        description.write_cells(out)
    }
}

impl Data for Chunk {
    fn write(&self, out: &mut dyn Write) -> Result<()> {
        let region = self.region;
        if region.area() > MOST_CHUNK_CELLS {
            let cause = format!("JSON is limited to {} cells", grouped(MOST_CHUNK_CELLS));
            return Err(Error::limit(cause).remedy(words!("choose a smaller {}", REGION)));
        }
        let last = (region.right() - 1, region.bottom() - 1);
        let around = spanning((region.x(), region.y()), last, TUNNEL_LENGTH);
        let description = Description {
            seed: &self.seed,
            is_woven: self.is_woven,
            site: &Site::whole(self.plane.tiling(), region),
            passages: &Passages::carve(&*self.plane, Window::of(around), &Job::new().part(1))?,
            gates: &[],
        };
        description.write_head(out)?;
        description.write_cells(out)
    }
}
