//! The engines that run Life, and the choice of one for a pattern.
//!
//! | World | Engine |
//! |---|---|
//! | two dimensions | `tiles` and `hashlife`, between which `switch` chooses |
//! | a few more, or a start that is not flat | `lattice` |
//! | a flat start in many dimensions | `classes` |

mod circuit;
mod classes;
mod hashlife;
mod kernel;
mod lattice;
mod meter;
mod rows;
mod sums;
mod switch;
mod tally;
#[cfg(test)]
mod tests;
mod tiles;

pub use meter::Meter;
pub use switch::Switch;

use super::pattern::Start;
use super::rule::Rule;
use super::snapshot::Snapshot;
use super::world::World;
use crate::model::{Error, Result, words};
use crate::settings::DIMS;

/// After an error, an engine is of no more use.
pub trait Engine: Send {
    /// Goes on by up to `most` steps, and tells `meter` of them.
    fn go_on(&mut self, most: u128, meter: &mut Meter) -> Result<()>;

    fn world(&mut self) -> World;

    /// Frees most of any memory that is not the world's own, before the engine is put aside.
    fn forget_futures(&mut self) {}

    fn advance(&mut self, step: u128, meter: &mut Meter) -> Result<()> {
        while meter.done() < step {
            self.go_on(step - meter.done(), meter)?;
        }
        Ok(())
    }
}

/// An engine that takes one step at a time.
trait Stepper: Send {
    fn step(&mut self, meter: &mut Meter) -> Result<()>;

    fn snapshot(&self) -> Snapshot;

    /// Whether it is known that the world now repeats every two steps.
    fn is_settled(&self) -> bool;
}

impl<T: Stepper> Engine for T {
    fn go_on(&mut self, most: u128, meter: &mut Meter) -> Result<()> {
        if most > 1 && self.is_settled() {
            return meter.finish_steps(most & !1);
        }
        self.step(meter)?;
        meter.finish_steps(1)
    }

    fn world(&mut self) -> World {
        World::Planes(self.snapshot())
    }
}

/// A way to step, where there is a choice. The result is the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Quickest,
    /// In two dimensions.
    Tiles,
    HashLife,
    /// For a flat start in more.
    Push,
    Prune,
}

/// The engine that suits `start`.
pub fn engine(
    start: &Start,
    rule: &Rule,
    dims: usize,
    method: Method,
    meter: &Meter,
) -> Result<Box<dyn Engine>> {
    let axes = dims - 2;
    match start.flat() {
        Some(world) if axes == 0 => Ok(Box::new(Switch::new(
            &world,
            rule,
            start.grid_corner(rule),
            method,
            meter,
        )?)),
        Some(world) => {
            let plane = world.flat(meter.room()).ok_or_else(|| {
                Error::limit(format!(
                    "in {dims} dimensions a pattern must fit in memory, within 2·10^18 of the \
                     origin"
                ))
                .remedy(words!("give {} 2", DIMS))
            })?;
            Ok(
                if axes > 3 || matches!(method, Method::Push | Method::Prune) {
                    Box::new(classes::Classes::new(&plane, rule, axes, method))
                } else {
                    let planes = Some((Vec::new(), plane.into_owned()))
                        .filter(|(_, plane)| !plane.is_empty());
                    Box::new(lattice::LatticeEngine::new(
                        &Start {
                            planes: planes.into_iter().collect(),
                            ..Start::default()
                        },
                        rule,
                        axes,
                    ))
                },
            )
        }
        None if axes == 0 || axes < start.axes() => Err(Error::parameter(format!(
            "the start has planes in {} dimensions, so it cannot run in {dims}",
            start.axes() + 2
        ))
        .remedy(words!("raise {}", DIMS))),
        None if axes > lattice::MOST_AXES => Err(Error::limit(format!(
            "a start that is not flat runs in at most {} dimensions, not {dims}",
            lattice::MOST_AXES + 2
        ))
        .remedy(words!("lower {}", DIMS))
        .remedy("give one plane")),
        None => Ok(Box::new(lattice::LatticeEngine::new(start, rule, axes))),
    }
}
