//! Chooses the entrance and the exit of a puzzle. A gate has nothing of the maze in front of it, so
//! it is never in a hole of the shape.

use super::MazeGates;
use super::flood::Flood;
use super::plane::{Cell, CellMap, Side};
use crate::model::{Job, Result, Window};

/// One end of a puzzle's solution: a cell, and the opening in the outer wall beside it if there is
/// one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gate {
    pub cell: Cell,
    /// The side on which the outline is open. A goal in the middle has none.
    pub side: Option<Side>,
}

/// The cells of a region that a maze uses: all of them, or those `inside` a shape.
#[derive(Clone, Copy)]
pub struct Footprint<'a> {
    pub window: Window,
    pub inside: Option<&'a CellMap<bool>>,
}

impl Footprint<'_> {
    /// The cell that is nearest to the middle of the region.
    pub fn middle(self) -> Cell {
        let (x, y) = self.window.region().center();
        let cells = self.inside.into_iter().flat_map(|map| {
            (0..map.values.len())
                .filter(|&at| map.values[at])
                .map(|at| map.cell(at))
        });
        cells
            .min_by_key(|cell| (cell.0 - x).pow(2) + (cell.1 - y).pow(2))
            .unwrap_or((x, y))
    }

    /// The first cell of each row or column, as seen from `side`.
    fn facing(self, side: Side) -> impl Iterator<Item = Gate> {
        let region = self.window.region();
        let last_x = region.right() - 1;
        let last_y = region.bottom() - 1;
        let (first, along, lanes, depth) = match side {
            Side::North => (
                (region.x(), region.y()),
                Side::East,
                region.width(),
                region.height(),
            ),
            Side::South => (
                (region.x(), last_y),
                Side::East,
                region.width(),
                region.height(),
            ),
            Side::West => (
                (region.x(), region.y()),
                Side::South,
                region.height(),
                region.width(),
            ),
            Side::East => (
                (last_x, region.y()),
                Side::South,
                region.height(),
                region.width(),
            ),
        };
        (0..lanes as i128).filter_map(move |lane| {
            let mut cells =
                (0..depth as i128).map(|steps| side.step(along.step(first, lane), -steps));
            Some(Gate {
                cell: cells.find(|&cell| self.inside.is_none_or(|map| map.get(cell)))?,
                side: Some(side),
            })
        })
    }

    /// The entrance and the exit of the maze that `links` make of these cells.
    pub fn gates(self, choice: MazeGates, links: &CellMap<u8>, job: &Job) -> Result<[Gate; 2]> {
        let Window { y: top, height, .. } = self.window;
        let least = |side: Side, cost: &dyn Fn(Cell) -> i128| {
            self.facing(side)
                .min_by_key(|gate| cost(gate.cell))
                .expect("a maze has a cell")
        };
        let off_level = |y: i128| (2 * (y - top) + 1 - height as i128).abs();
        let farthest = |from: Gate| -> Result<Gate> {
            let distances = CellMap {
                window: self.window,
                values: Flood::from(links, from.cell, job)?.distances,
            };
            let others = Side::ALL
                .into_iter()
                .flat_map(|side| self.facing(side))
                .filter(|&gate| gate != from);
            Ok(others
                .max_by_key(|gate| distances.get(gate.cell))
                .expect("a cell has four sides"))
        };
        // Height counts double, so that a pointed shape starts and ends at its points.
        let first = least(Side::North, &|(x, y)| x + 2 * y);
        Ok(match choice {
            MazeGates::Corners => [first, least(Side::South, &|(x, y)| -x - 2 * y)],
            MazeGates::Sides => [
                least(Side::West, &|(x, y)| off_level(y) + 4 * x),
                least(Side::East, &|(x, y)| off_level(y) - 4 * x),
            ],
            // In a tree, whatever is farthest from anywhere is one end of the longest way.
            MazeGates::Farthest => {
                let one = farthest(first)?;
                let mut ends = [one, farthest(one)?];
                ends.sort_by_key(|gate| (gate.cell.1, gate.cell.0));
                ends
            }
            MazeGates::Center => {
                let goal = Gate {
                    cell: self.middle(),
                    side: None,
                };
                [farthest(goal)?, goal]
            }
        })
    }
}
