//! Perfect and looping mazes over the alternating squares.
//!
//! A square's four quarters meet along four inner borders, each with one door. Shutting one border
//! leaves a tree of quarters, and leaving all open makes a loop of that size. Every wall belongs to
//! the smallest square around it.
//!
//! ```text
//! 0 | 1     quarters, clockwise; border n lies between quarter n and the next
//! --+--
//! 3 | 2
//! ```

use super::PlacedSquare;
use crate::coords::System;
use crate::model::{Region, Window};
use crate::source::maze::hash::{Decision, Hash};
use crate::source::maze::plane::{Carver, Cell, CellMap, Lens, Route, Side, is_near, spanning};

const SYSTEM: System = System::ALTERNATING;

/// The `Carver` of an endless maze that is made by cutting squares into four, again and again.
/// Without `loops`, there is just one way between any two cells.
#[derive(Clone, Copy)]
pub struct Quarters {
    pub seed: Hash,
    pub loops: bool,
}

impl Quarters {
    /// For each border that is not shut, the cell from which its door leads clockwise, through
    /// `Side::ALL[border]`.
    fn doors(&self, block: PlacedSquare) -> [Option<Cell>; 4] {
        let mut random = block.hash(self.seed, Decision::Quarters).stream();
        // Small squares are mostly trees, and from level 6 up each is a loop.
        let is_tree =
            (random.draw().below(100) as i32) < 123 - 23 * block.square.level || !self.loops;
        let shut = Some(random.draw().below(4)).filter(|_| is_tree);
        let half = block.side / 2;
        std::array::from_fn(|border| {
            let along =
                (i128::from(random.draw().0) << 64 | i128::from(random.draw().0)) & (half - 1);
            let (x, y) = [
                (half - 1, along),
                (half + along, half - 1),
                (half, half + along),
                (along, half),
            ][border];
            (shut != Some(border)).then_some((block.corner.0 + x, block.corner.1 + y))
        })
    }

    fn carve(&self, block: PlacedSquare, area: Region, links: &mut CellMap<u8>) {
        for (door, side) in self.doors(block).into_iter().zip(Side::ALL) {
            if let Some(cell) = door {
                links.open(cell, side);
            }
        }
        if block.square.level > 1 {
            let inside = quarters(block)
                .into_iter()
                .filter(|quarter| is_near(area, quarter.corner, quarter.side, 0));
            for quarter in inside {
                self.carve(quarter, area, links);
            }
        }
    }

    fn cross(
        &self,
        block: PlacedSquare,
        [from, to]: [Cell; 2],
        area: Region,
        grain: i128,
        visit: &mut dyn FnMut(Cell, Cell),
    ) {
        if from == to || !is_near(area, block.corner, block.side, 0) {
            return;
        }
        if block.side <= grain {
            return visit(from, to);
        }
        let quarters = quarters(block);
        let doors = self.doors(block);
        let [first, last] = [from, to].map(|cell| {
            quarters
                .iter()
                .take_while(|quarter| !quarter.holds(cell))
                .count()
        });
        let turns = |from: usize, to: usize| (to + 4 - from) % 4;
        let is_clear = |from: usize, to: usize| {
            (0..turns(from, to)).all(|turn| doors[(from + turn) % 4].is_some())
        };
        let clockwise =
            is_clear(first, last) && (turns(first, last) <= 2 || !is_clear(last, first));
        let mut at = from;
        let mut quarter = first;
        while quarter != last {
            let next = (quarter + if clockwise { 1 } else { 3 }) % 4;
            let border = if clockwise { quarter } else { next };
            let door = doors[border].expect("at most one border is shut");
            let beyond = Side::ALL[border].step(door, 1);
            let (near, far) = if clockwise {
                (door, beyond)
            } else {
                (beyond, door)
            };
            self.cross(quarters[quarter], [at, near], area, grain, visit);
            visit(near, far);
            (at, quarter) = (far, next);
        }
        self.cross(quarters[last], [at, to], area, grain, visit);
    }
}

fn quarters(block: PlacedSquare) -> [PlacedSquare; 4] {
    let child = block.children(SYSTEM);
    [child(0, 0), child(1, 0), child(1, 1), child(0, 1)]
}

fn around(region: Region) -> PlacedSquare {
    PlacedSquare::of(
        SYSTEM,
        SYSTEM
            .containing(region)
            .expect("the alternating system contains every region"),
    )
}

impl Carver for Quarters {
    fn links(&self, window: Window) -> CellMap<u8> {
        let mut links = CellMap::blank(window);
        let reach = Window {
            width: window.width + 1,
            height: window.height + 1,
            ..window
        };
        self.carve(around(reach.region()), window.region(), &mut links);
        links
    }

    fn route(&self, ends: [Cell; 2]) -> Option<Box<dyn Route>> {
        Some(Box::new(Lazy { maze: *self, ends }))
    }

    fn relief(&self, columns: &[i128], rows: &[i128], lens: Lens, out: &mut [f32]) {
        super::relief(self.seed, SYSTEM, columns, rows, lens, out);
    }
}

struct Lazy {
    maze: Quarters,
    ends: [Cell; 2],
}

impl Route for Lazy {
    fn walk(&self, area: Region, grain: i128, visit: &mut dyn FnMut(Cell, Cell)) {
        self.maze.cross(
            around(spanning(self.ends[0], self.ends[1], 0)),
            self.ends,
            area,
            grain,
            visit,
        );
    }
}
