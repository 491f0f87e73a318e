//! Every random choice in a maze is a hash of the seed, the kind of decision and the place.
//! Changing anything here changes every maze.

use super::plane::Cell;
pub use crate::model::hash::{Hash, Random};

/// What a hash decides, so that no two decisions share one.
#[derive(Clone, Copy)]
pub enum Decision {
    Zoom = 1,
    Carve = 2,
    Door = 3,
    Loop = 4,
    Quarters = 5,
    Crossing = 6,
    Vertex = 7,
    Heading = 8,
    Tour = 9,
    Seal = 10,
    Colour = 11,
    Candidate = 12,
}

impl Hash {
    pub fn to(self, purpose: Decision, level: u32) -> Self {
        self.and((purpose as u64) << 32 | u64::from(level))
    }

    pub fn along(self, coordinate: i128) -> Self {
        self.and((coordinate >> 64) as u64).and(coordinate as u64)
    }

    pub fn at(self, (x, y): Cell) -> Self {
        self.along(y).along(x)
    }
}
