//! The middle lines of a maze's walls and of its rim, and the floors between them.
//!
//! A weave has no room for a tunnel between walls that two passages share. So each of its passages
//! has walls of its own, which stand a little way in from the sides of its cells.

use super::scope::Scope;
use crate::model::stretch::{dot, moved};
use crate::model::{Edge, Patch, Place, Stretch, Tile, Tiling};

/// How far a weave's walls stand in from the sides of their cell.
const INSET: f64 = 0.16;
/// The length of the floor that reaches out through a gate.
const DOORSTEP: f64 = 0.42;

impl Scope<'_> {
    /// Each wall once, apart from the rim of rings if `has_rim`.
    pub fn walls(&self, has_rim: bool) -> Vec<Stretch> {
        let is_rings = matches!(self.lattice.tiling, Tiling::Rings(_));
        let mut walls = Vec::new();
        for &tile in &self.tiles {
            for Edge { beyond, line } in self.edges(tile) {
                let is_outer = !self.holds(beyond);
                let is_later = (beyond[1], beyond[0]) > (tile[1], tile[0]);
                let is_own = if is_outer {
                    !(is_rings && has_rim)
                } else {
                    is_later
                };
                if is_own && !self.is_open(tile, beyond) {
                    walls.push(line);
                }
            }
            for spoke in self.border_cell(tile).iter().flat_map(|cell| &cell.spokes) {
                let is_shut = |&[one, other]: &[Tile; 2]| !self.passages.is_open(one, other);
                if spoke.pairs.iter().any(is_shut) {
                    walls.push(spoke.line);
                }
            }
            walls.extend(self.lone_post(tile));
        }
        walls
    }

    /// The same for a maze of plain squares, with each straight wall as one line. That halves the
    /// work of all that follows.
    pub fn long_walls(&self) -> Vec<Stretch> {
        let mut walls: Vec<Stretch> = Vec::new();
        let left = self.lattice.tile_of((self.cells.x, self.cells.y))[0];
        // The last wall along the top and the bottom of this row, and down each line between columns.
        let mut last_across = [usize::MAX; 2];
        let mut last_down = vec![usize::MAX; self.cells.width + 1];
        for &tile in &self.tiles {
            let [x, y] = tile;
            let mut add = |beyond: Tile, corners: [Tile; 2], last: &mut usize| {
                if !self.is_open(tile, beyond) {
                    let [from, to] = corners.map(|corner| corner.map(|at| at as f64));
                    match walls.get_mut(*last).filter(|wall| wall.to == from) {
                        Some(wall) => wall.to = to,
                        None => {
                            *last = walls.len();
                            walls.push(Stretch::straight(from, to));
                        }
                    }
                }
            };
            let column = (x - left) as usize;
            if !self.holds([x, y - 1]) {
                add([x, y - 1], [[x, y], [x + 1, y]], &mut last_across[0]);
            }
            if !self.holds([x - 1, y]) {
                add([x - 1, y], [[x, y], [x, y + 1]], &mut last_down[column]);
            }
            add(
                [x, y + 1],
                [[x, y + 1], [x + 1, y + 1]],
                &mut last_across[1],
            );
            add(
                [x + 1, y],
                [[x + 1, y], [x + 1, y + 1]],
                &mut last_down[column + 1],
            );
            walls.extend(self.lone_post(tile));
        }
        walls
    }

    /// A dot at the lower right corner of a square, if no wall ends there.
    fn lone_post(&self, [x, y]: Tile) -> Option<Stretch> {
        let round = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]];
        let is_open = |pair: &[Tile]| self.passages.is_open(pair[0], pair[1]);
        let is_lone = self.lattice.tiling == Tiling::Squares && round.windows(2).all(is_open);
        let corner = [(x + 1) as f64, (y + 1) as f64];
        is_lone.then_some(Stretch::straight(corner, corner))
    }

    /// The smooth outlines of the shape and of the room, with gaps at their gates.
    pub fn rim(&self, has_rim: bool) -> Vec<Stretch> {
        let is_rings = matches!(self.lattice.tiling, Tiling::Rings(_));
        let mut lines = Vec::new();
        for &tile in &self.tiles {
            for rim in self.border_cell(tile).iter().flat_map(|cell| &cell.rims) {
                match rim.beyond.iter().find_map(|&it| self.doorway(tile, it)) {
                    Some(doorway) => lines.extend(&doorway.jambs),
                    None => lines.extend(rim.pieces()),
                }
            }
            if is_rings && has_rim {
                let is_rim =
                    |edge: &Edge| !self.holds(edge.beyond) && !self.is_open(tile, edge.beyond);
                lines.extend(
                    self.edges(tile)
                        .into_iter()
                        .filter(is_rim)
                        .map(|it| it.line),
                );
            }
        }
        lines
    }

    /// A patch for each cell that has a shade.
    pub fn floors(&self) -> impl Iterator<Item = Patch> {
        self.tiles.iter().filter_map(|&tile| {
            let swatch = self.shade(tile)?;
            Some(match self.border_cell(tile) {
                Some(cell) => polygon(swatch, &cell.floor),
                None => Patch {
                    swatch,
                    outline: self.lattice.edges(tile).iter().map(|it| it.line).collect(),
                },
            })
        })
    }

    /// A patch of its cell's shade outside each gate. It shows the gate where walls have the colour of
    /// the page.
    pub fn doorsteps(&self) -> impl Iterator<Item = Patch> {
        let near = self
            .doorways
            .iter()
            .filter(|it| self.tiles.contains(&it.tile));
        near.filter_map(|doorway| {
            // The walls beside the gap cover its ends.
            let Stretch { from, to, .. } = doorway.gap.part(0.15, 0.85);
            let out = |place: Place| moved(place, doorway.outward, DOORSTEP);
            // It starts inside, since the floor may end on a curve.
            let [from, to] = [from, to].map(|place| moved(place, doorway.outward, -DOORSTEP / 3.0));
            Some(polygon(
                self.shade(doorway.tile)?,
                &[from, out(from), out(to), to],
            ))
        })
    }

    /// The corners of the short way from the middle of a woven cell out through one `edge`: the
    /// inner and the outer one on its left, and the outer and the inner one on its right.
    fn porch(&self, tile: Tile, edge: Edge) -> [Place; 4] {
        let along = edge.line.direction_at(0.0);
        let outward = [along[1], -along[0]];
        let length = match self.doorway(tile, edge.beyond) {
            Some(doorway) => {
                let to_gap = Stretch::straight(edge.line.from, doorway.middle).step();
                dot(to_gap, outward).max(0.0)
            }
            None => 0.0,
        };
        let left = moved(edge.line.from, along, INSET);
        let right = moved(edge.line.to, along, -INSET);
        [
            moved(left, outward, -INSET),
            moved(left, outward, length),
            moved(right, outward, length),
            moved(right, outward, -INSET),
        ]
    }

    pub fn woven_walls(&self) -> Vec<Stretch> {
        let mut walls = Vec::new();
        for &tile in &self.tiles {
            for edge in self.lattice.edges(tile) {
                let [inner_left, left, right, inner_right] = self.porch(tile, edge);
                let is_open = self.is_open(tile, edge.beyond);
                if is_open {
                    walls.push(Stretch::straight(inner_left, left));
                    walls.push(Stretch::straight(inner_right, right));
                }
                if !is_open || self.passages.is_tunnel(tile, edge.beyond) {
                    walls.push(Stretch::straight(inner_left, inner_right));
                }
            }
        }
        walls
    }

    pub fn woven_floors(&self) -> Vec<Patch> {
        let mut patches = Vec::new();
        for &tile in &self.tiles {
            let Some(swatch) = self.shade(tile) else {
                break;
            };
            let mut corners = Vec::new();
            for edge in self.lattice.edges(tile) {
                let porch = self.porch(tile, edge);
                if self.passages.is_tunnel(tile, edge.beyond) {
                    patches.push(polygon(self.shade(edge.beyond).unwrap_or(swatch), &porch));
                    corners.push(porch[0]);
                } else if self.is_open(tile, edge.beyond) {
                    corners.extend(&porch[..3]);
                } else {
                    corners.push(porch[0]);
                }
            }
            patches.push(polygon(swatch, &corners));
        }
        patches
    }
}

pub fn polygon(swatch: u8, corners: &[Place]) -> Patch {
    let outline = Stretch::polygon(corners);
    Patch { swatch, outline }
}
