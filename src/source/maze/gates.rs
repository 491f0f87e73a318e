//! Chooses the entrance and the exit of a puzzle. A gate has nothing of the maze in front of it, so
//! it is never in a hole of the shape. The exit of a puzzle with a room is the room's door.

use std::cmp::Reverse;

use super::MazeGates;
use super::flood::Flood;
use super::plane::{Cell, CellMap, Passages, Side};
use super::room::Room;
use super::site::Site;
use crate::model::stretch::distance;
use crate::model::{Edge, Job, Result, Rings, Tile, Tiling, Window};

/// A room's door moves up to this many pitches to find a better place.
const DETOUR_FOR_A_DOOR: f64 = 2.0;

/// One end of a puzzle's solution: a cell, and the opening in the outer wall beside it if there is
/// one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gate {
    pub cell: Cell,
    /// The side on which the outline is open. A goal in the middle has none.
    pub side: Option<Side>,
}

impl Site {
    /// The side of its cell that `gate` opens.
    pub fn opening(&self, gate: Gate) -> Option<Edge> {
        let tile = self.lattice.tile_of(gate.cell);
        self.lattice.edge_toward(tile, gate.side?)
    }

    /// A gate on the first of these `sides` of `tile` that leads out of the maze.
    fn gate(&self, tile: Tile, sides: &[Side]) -> Option<Gate> {
        let cell = self.lattice.cell(tile);
        let mut gates = sides.iter().map(|&side| Gate {
            cell,
            side: Some(side),
        });
        gates.find(|&gate| self.opening(gate).is_some_and(|it| !self.holds(it.beyond)))
    }

    /// A gate in the first cell of each row or column, as seen from `side`.
    fn facing(&self, side: Side) -> impl Iterator<Item = Gate> {
        let Window { width, height, .. } = self.lattice.window;
        let [columns, rows] = [width as i64, height as i64];
        let (lanes, depth) = match side {
            Side::North | Side::South => (columns, rows),
            Side::West | Side::East => (rows, columns),
        };
        let tile = move |lane: i64, steps: i64| match side {
            Side::North => [lane, steps],
            Side::South => [lane, rows - 1 - steps],
            Side::West => [steps, lane],
            Side::East => [columns - 1 - steps, lane],
        };
        (0..lanes).filter_map(move |lane| {
            let mut tiles = (0..depth).map(|steps| tile(lane, steps));
            // A triangle that points this way has only slanted sides to offer.
            let sides = [side, Side::West, Side::East];
            self.gate(tiles.find(|&tile| self.holds(tile))?, &sides)
        })
    }

    /// The gate on one `side` whose cell has the least `cost`.
    fn least(&self, side: Side, cost: impl Fn(Cell) -> i128) -> Gate {
        let rank = |gate: &Gate| {
            (
                self.awkwardness(*gate),
                gate.side != Some(side),
                cost(gate.cell),
            )
        };
        let gate = self.facing(side).min_by_key(rank);
        gate.expect("a maze has a cell")
    }

    /// The gate in the outer wall that has the longest way to `other`.
    fn farthest(&self, other: Gate, passages: &Passages, job: &Job) -> Result<Gate> {
        let distances = CellMap {
            window: self.lattice.window,
            values: Flood::from(passages, other.cell, job)?.distances,
        };
        let sides = match self.lattice.tiling {
            Tiling::Rings(_) => &[Side::North][..],
            _ => &Side::ALL,
        };
        let gates = sides.iter().flat_map(|&side| self.facing(side));
        let rank = |gate: &Gate| (Reverse(self.awkwardness(*gate)), distances.get(gate.cell));
        let farthest = gates.filter(|&gate| gate != other).max_by_key(rank);
        Ok(farthest.expect("a cell has several sides"))
    }

    /// The gate in a row of `rings` that lies this share of a turn clockwise from the top.
    fn on_ring(rings: Rings, row: u32, turn: f64, side: Side) -> Gate {
        let column = rings.column_at(row.into(), turn) as i128;
        Gate {
            cell: (column, row.into()),
            side: Some(side),
        }
    }

    fn door(&self, room: Room) -> Gate {
        if let Tiling::Rings(rings) = self.lattice.tiling {
            return Self::on_ring(rings, rings.count - 1, 0.5, Side::South);
        }
        let is_near =
            |&tile: &Tile| distance(self.lattice.center(tile), room.bottom()) < room.radii[0];
        let sides = [Side::North, Side::West, Side::East];
        let gates = self
            .tiles()
            .filter(is_near)
            .filter_map(|tile| self.gate(tile, &sides));
        let cost = |gate: &Gate| {
            let middle = self.lattice.center(self.lattice.tile_of(gate.cell));
            let detour = DETOUR_FOR_A_DOOR * f64::from(self.awkwardness(*gate));
            distance(middle, room.bottom()) + detour
        };
        let door = gates.min_by(|one, other| cost(one).total_cmp(&cost(other)));
        door.expect("the maze goes round its room")
    }

    /// The entrance and the exit of the maze that `passages` make of these cells.
    pub fn gates(
        &self,
        choice: Option<MazeGates>,
        passages: &Passages,
        job: &Job,
    ) -> Result<[Gate; 2]> {
        let Window { y: top, height, .. } = self.lattice.window;
        let off_level = |y: i128| (2 * (y - top) + 1 - height as i128).abs();
        // Height counts double, so that a pointed shape starts and ends at its points.
        let first = || self.least(Side::North, |(x, y)| x + 2 * y);
        let last = || self.least(Side::South, |(x, y)| -x - 2 * y);
        let left = || self.least(Side::West, |(x, y)| off_level(y) + 4 * x);
        let right = || self.least(Side::East, |(x, y)| off_level(y) - 4 * x);

        if let Some(room) = self.room {
            let door = self.door(room);
            let entrance = match (choice, self.lattice.tiling) {
                (None | Some(MazeGates::Corners), Tiling::Rings(rings)) => {
                    Self::on_ring(rings, 0, 0.0, Side::North)
                }
                (Some(MazeGates::Sides), Tiling::Rings(rings)) => {
                    Self::on_ring(rings, 0, 0.75, Side::North)
                }
                (Some(MazeGates::Corners), _) => first(),
                (Some(MazeGates::Sides), _) => left(),
                _ => self.farthest(door, passages, job)?,
            };
            return Ok([entrance, door]);
        }
        Ok(match choice.unwrap_or_default() {
            MazeGates::Corners => [first(), last()],
            MazeGates::Sides => [left(), right()],
            // In a tree, whatever is farthest from anywhere is one end of the longest way.
            MazeGates::Farthest => {
                let one = self.farthest(first(), passages, job)?;
                let mut ends = [one, self.farthest(one, passages, job)?];
                ends.sort_by_key(|gate| (gate.cell.1, gate.cell.0));
                ends
            }
            MazeGates::Center => {
                let goal = Gate {
                    cell: self.middle(),
                    side: None,
                };
                [self.farthest(goal, passages, job)?, goal]
            }
        })
    }
}
