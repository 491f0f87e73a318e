//! The three ways to step a world, behind one face.
//!
//! | World | Engine |
//! |---|---|
//! | two dimensions | `tiles` |
//! | a few more, or a start that is not flat | `lattice` |
//! | a flat start in many dimensions | `classes` |

mod classes;
mod kernel;
mod lattice;
mod meter;
mod sums;
mod tally;
#[cfg(test)]
mod tests;
mod tiles;

pub use meter::Meter;

use super::pattern::Start;
use super::rule::Rule;
use super::snapshot::Snapshot;
use crate::model::setting::DIMS;
use crate::model::{Error, Result};

pub trait Engine {
    fn step(&mut self, meter: &mut Meter) -> Result<()>;

    fn snapshot(&self) -> Snapshot;

    /// Whether it is known that the world now repeats every two steps.
    fn is_settled(&self) -> bool;
}

/// How to step a flat start in more than two dimensions. The result is the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Quickest,
    Push,
    Prune,
}

/// The engine that suits `start`.
pub fn engine(start: &Start, rule: &Rule, dims: usize, method: Method, meter: &Meter) -> Result<Box<dyn Engine>> {
    let axes = dims - 2;
    match start.flat() {
        Some(plane) if axes == 0 => Ok(Box::new(tiles::TileEngine::new(plane, rule, start.center, meter)?)),
        Some(plane) if axes > 3 || method != Method::Quickest => {
            Ok(Box::new(classes::Classes::new(plane, rule, axes, method)))
        }
        None if axes == 0 || axes < start.axes() => Err(Error::parameter(format!(
            "the start has planes in {} dimensions, so it cannot run in {dims}; raise {DIMS}",
            start.axes() + 2
        ))),
        None if axes > lattice::MOST_AXES => Err(Error::limit(format!(
            "a start that is not flat runs in at most {} dimensions, not {dims}; lower {DIMS}, or give one plane",
            lattice::MOST_AXES + 2
        ))),
        _ => Ok(Box::new(lattice::LatticeEngine::new(start, rule, axes))),
    }
}
