//! Finds the place for a room in a puzzle, and clears it.
//!
//! A room is an ellipse. It lies where the shape is widest, as near to the middle as that allows, so
//! that the maze goes all the way round it.

use super::MazeShape;
use super::plane::{CellMap, Lattice};
use crate::model::stretch::distance;
use crate::model::{Error, Place, Result, any_of, words};
use crate::settings::{PAPER, PASSAGE, REGION, ROOM};

/// Half of a room's width, at most: as a share of the puzzle's width, and of the distance from the
/// room's middle to the outside.
const SHARE_OF_WIDTH: f64 = 0.23;
const SHARE_OF_DEPTH: f64 = 0.72;
const WIDTH_OVER_HEIGHT: f64 = 1.3;
/// The least maze that is left beside a room, and half of the least room, in pitches.
const LEAST_MAZE: f64 = 2.6;
const LEAST_HALF_WIDTH: f64 = 1.8;
/// So many places are tried for its middle, across and down.
const TRIES: usize = 41;
/// A place that is one pitch further from the puzzle's middle must be this much deeper.
const PULL_TO_MIDDLE: f64 = 0.3;

/// In pitches from the top left of the puzzle.
#[derive(Debug, Clone, Copy)]
pub struct Room {
    pub middle: Place,
    /// Half of its width, and half of its height.
    pub radii: [f64; 2],
}

impl Room {
    /// The room for the cells that are `inside` these `polygons`.
    pub fn within(
        polygons: &[Vec<Place>],
        lattice: Lattice,
        inside: &CellMap<bool>,
    ) -> Result<Self> {
        let size = lattice.size();
        let unit = lattice.tiling.unit();
        let center = size.map(|side| side / 2.0);
        let depth_at = |place: Place| {
            let gaps = polygons
                .iter()
                .flatten()
                .map(|&point| distance(point, place));
            gaps.fold(f64::MAX, f64::min)
        };
        let mut best = (f64::MIN, center);
        for index in 0..TRIES * TRIES {
            let steps = [index % TRIES, index / TRIES];
            let place = [0, 1].map(|axis| size[axis] * (steps[axis] as f64 + 0.5) / TRIES as f64);
            let tile = [0, 1].map(|axis| (place[axis] / unit[axis]) as i64);
            if lattice.holds(Some(inside), tile) {
                let merit = depth_at(place) - PULL_TO_MIDDLE * distance(place, center);
                if merit > best.0 {
                    best = (merit, place);
                }
            }
        }
        let (_, middle) = best;
        let depth = depth_at(middle);
        let half_width = (SHARE_OF_WIDTH * size[0])
            .min(SHARE_OF_DEPTH * depth)
            .min(depth - LEAST_MAZE);
        if half_width < LEAST_HALF_WIDTH {
            let cause = words!("no part of the puzzle is wide enough for a {}", ROOM);
            return Err(Error::parameter(cause)
                .remedy(words!("choose a larger {}", any_of([REGION, PAPER])))
                .remedy(words!("narrow the {}", PASSAGE)));
        }
        let radii = [half_width, half_width / WIDTH_OVER_HEIGHT];
        Ok(Self { middle, radii })
    }

    /// Takes the room's cells out of `inside`.
    pub fn clear(self, lattice: Lattice, inside: &mut CellMap<bool>) {
        for (is_inside, tile) in inside.values.iter_mut().zip(lattice.tiles()) {
            *is_inside &= !self.holds(lattice.center(tile));
        }
    }

    fn holds(self, place: Place) -> bool {
        let [x, y] = [0, 1].map(|axis| (place[axis] - self.middle[axis]) / self.radii[axis]);
        x * x + y * y < 1.0
    }

    /// The middle of its lower side, where its door is.
    pub fn bottom(self) -> Place {
        [self.middle[0], self.middle[1] + self.radii[1]]
    }

    /// Its outline, which has the maze on its right.
    pub fn polygon(self) -> Vec<Place> {
        let side = 2.0 * self.radii[0];
        let squashed = |[x, y]: Place| {
            let down = (y - side / 2.0) * self.radii[1] / self.radii[0];
            [self.middle[0] + x - side / 2.0, self.middle[1] + down]
        };
        let circle = MazeShape::circle().polygons([side; 2]);
        circle.into_iter().flatten().rev().map(squashed).collect()
    }
}
