//! One line through every cell, over the squares of scale 5.
//!
//! The line enters a square by one side, tours its 25 children and leaves by another, and each
//! child is toured in the same way. Where it crosses a side follows from a hash of that side, so
//! neighbours agree without asking. The squares at the origin have no ancestor to start from: each
//! is crossed straight through, and picks a tour that takes the one below it the way that it has
//! chosen for itself.

use super::PlacedSquare;
use super::tours::{self, Tour};
use crate::coords::System;
use crate::model::{Region, Window};
use crate::source::maze::hash::{Decision, Hash};
use crate::source::maze::plane::{Carver, Cell, CellMap, Lens, Route, Side, is_near, spanning};

/// The middle of a side.
const MIDDLE: u8 = 2;
/// The middle place of a tour.
const CENTRE: u8 = 12;

/// The `Carver` of an endless path with no branches, which tours nested squares of 5x5 in an order
/// that the seed picks.
#[derive(Clone, Copy)]
pub struct Labyrinth {
    pub seed: Hash,
}

/// A square, and the sides by which the line enters and leaves it.
#[derive(Clone, Copy)]
struct Pass {
    block: PlacedSquare,
    sides: [Side; 2],
}

impl Labyrinth {
    pub const SYSTEM: System = System::centred(5);

    /// The cells and sides where the line enters and leaves `region`, if that is exactly one
    /// square.
    pub fn ends_of(&self, region: Region) -> Option<[(Cell, Side); 2]> {
        let mut pass = self.around(region);
        let corner = (region.x(), region.y());
        while pass.block.side > region.width() as i128 {
            pass = self
                .children(pass)
                .into_iter()
                .find(|child| child.block.holds(corner))?;
        }
        let is_exact = pass.block.corner == corner
            && [region.width(), region.height()] == [pass.block.side as u128; 2];
        let end = |end: usize, place: usize| {
            let cell =
                (0..pass.block.square.level).fold(pass, |pass, _| self.children(pass)[place]);
            (cell.block.corner, pass.sides[end])
        };
        is_exact.then(|| [end(0, 0), end(1, 24)])
    }

    /// The smallest square at the origin that holds `region`.
    fn around(&self, region: Region) -> Pass {
        let square = Self::SYSTEM.containing(region.union(Region::between(0, 0, 1, 1)));
        let square = square.expect("a centred system contains every region");
        Pass {
            block: PlacedSquare::of(Self::SYSTEM, square),
            sides: self.heading(square.level),
        }
    }

    /// How the line passes the square at the origin.
    fn heading(&self, level: i32) -> [Side; 2] {
        let entry = Side::ALL[self.seed.to(Decision::Heading, level as u32).below(4)];
        [entry, entry.opposite()]
    }

    /// The place at which the line crosses `side` of `block`.
    fn crossing(&self, block: PlacedSquare, side: Side) -> u8 {
        let here = (block.square.x, block.square.y);
        let level = block.square.level as u32;
        if here == (0, 0) || side.step(here, 1) == (0, 0) {
            return tours::place_on(side, MIDDLE);
        }
        // Each vertex is given to its upright or its level sides, so the way in and the way out
        // never share a corner.
        let keeper = side.keeper(here);
        let is_upright = matches!(side, Side::East | Side::West);
        let may_use =
            |vertex| (self.seed.to(Decision::Vertex, level).at(vertex).below(2) == 0) == is_upright;
        let first_vertex = if is_upright { Side::North } else { Side::West }.step(keeper, 1);
        let places = [
            (0, may_use(first_vertex)),
            (MIDDLE, true),
            (4, may_use(keeper)),
        ];
        let mut allowed = places
            .into_iter()
            .filter_map(|(along, is_allowed)| is_allowed.then_some(along));
        let hash = self
            .seed
            .to(Decision::Crossing, level)
            .at(keeper)
            .and(is_upright.into());
        tours::place_on(
            side,
            allowed
                .nth(hash.below(allowed.clone().count()))
                .unwrap_or(MIDDLE),
        )
    }

    /// The children of a square, in the order of the line.
    fn children(
        &self,
        Pass {
            block,
            sides: [entry, exit],
        }: Pass,
    ) -> [Pass; 25] {
        let sides = |tour: &Tour, step: usize| {
            let facing = |other: usize| {
                tour.get(other)
                    .map(|&other| tours::facing(tour[step], other))
            };
            [
                facing(step.wrapping_sub(1)).unwrap_or(entry),
                facing(step + 1).unwrap_or(exit),
            ]
        };
        let all = tours::between(self.crossing(block, entry), self.crossing(block, exit));
        let hash = block.hash(self.seed, Decision::Tour);
        let tour = if (block.square.x, block.square.y) == (0, 0) {
            let below = self.heading(block.square.level - 1);
            let fits = |tour: &&Tour| {
                (0..25).any(|step| tour[step] == CENTRE && sides(tour, step) == below)
            };
            let fitting: Vec<&Tour> = all.iter().filter(fits).collect();
            fitting[hash.below(fitting.len())]
        } else {
            &all[hash.below(all.len())]
        };
        let child = block.children(Self::SYSTEM);
        std::array::from_fn(|step| Pass {
            block: child((tour[step] % 5).into(), (tour[step] / 5).into()),
            sides: sides(tour, step),
        })
    }

    fn carve(&self, pass: Pass, area: Region, links: &mut CellMap<u8>) {
        if pass.block.side == 1 {
            for side in pass.sides {
                links.open(pass.block.corner, side);
            }
        } else if is_near(area, pass.block.corner, pass.block.side, 0) {
            for child in self.children(pass) {
                self.carve(child, area, links);
            }
        }
    }
}

impl Carver for Labyrinth {
    fn links(&self, window: Window) -> CellMap<u8> {
        let mut links = CellMap::blank(window);
        self.carve(self.around(window.region()), window.region(), &mut links);
        links
    }

    fn route(&self, ends: [Cell; 2]) -> Option<Box<dyn Route>> {
        Some(Box::new(Stretch { maze: *self, ends }))
    }

    fn relief(&self, columns: &[i128], rows: &[i128], lens: Lens, out: &mut [f32]) {
        super::relief(self.seed, Self::SYSTEM, columns, rows, lens, out);
    }
}

/// The part of the line between two cells.
struct Stretch {
    maze: Labyrinth,
    ends: [Cell; 2],
}

impl Route for Stretch {
    fn walk(&self, area: Region, grain: i128, visit: &mut dyn FnMut(Cell, Cell)) {
        let [start, finish] = self.ends;
        let mut pending = vec![self.maze.around(spanning(start, finish, 0))];
        // Settled in the square where the two ends part, before any stride.
        let mut is_backward = false;
        while let Some(pass @ Pass { block, sides }) = pending.pop() {
            if !is_near(area, block.corner, block.side, grain) {
                continue;
            }
            if block.side <= grain {
                let centre = (
                    block.corner.0 + block.side / 2,
                    block.corner.1 + block.side / 2,
                );
                if !block.holds(finish) {
                    visit(
                        centre,
                        sides[usize::from(!is_backward)].step(centre, block.side),
                    );
                }
                continue;
            }
            let mut children = self.maze.children(pass);
            let step_of =
                |children: &[Pass], cell| children.iter().position(|child| child.block.holds(cell));
            if let (Some(first), Some(last)) =
                (step_of(&children, start), step_of(&children, finish))
            {
                is_backward = first > last;
            }
            if is_backward {
                children.reverse();
            }
            let steps =
                step_of(&children, start).unwrap_or(0)..=step_of(&children, finish).unwrap_or(24);
            pending.extend(children[steps].iter().rev());
        }
    }
}
