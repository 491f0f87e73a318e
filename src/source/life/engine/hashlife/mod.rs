//! Two dimensions, any rule and any step: HashLife, in leaps that grow for as long as they fit in
//! memory.
//!
//! Garbage is collected between leaps, by copying the world to a new store. A leap that fills the
//! store is given up and tried again in a new one, and if that was new already, it is shortened.

mod base;
mod border;
mod leap;
mod sheet;
#[cfg(test)]
mod tests;

use self::base::Base;
pub use self::border::Border;
use self::leap::{Spans, leap};
use super::Meter;
use crate::model::Result;
use crate::source::life::rule::Rule;
use crate::source::life::tree::leaf::planes_for;
use crate::source::life::tree::{Root, Store, Tree};

/// About the nanoseconds that a square takes to work out, and to copy.
const SQUARE_COST: f64 = 900.0;
const COPY_COST: f64 = 70.0;
/// A store is collected once it is this many times what any one leap added, so that many frames
/// take no more memory than a few. Below the floor it is left alone.
const SLACK: usize = 32;
const FLOOR_BYTES: usize = 4 << 20;
/// An engine that is put aside keeps no more than this, beside its world.
const MOST_IDLE_BYTES: usize = 32 << 20;
/// After a leap of fewer squares, the next is eight times as long and not twice.
const CHEAP_LEAP: u64 = 4096;
/// The most bytes in a store. With more, the squares would outnumber the ids.
const MOST_BYTES: u64 = 64 << 30;

/// Whether the memory limit lets HashLife go on, or is too small for even one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Room {
    Enough,
    NoneForOneStep,
}

/// The engine that holds a world as a quadtree and memoises each square's future, so that it can
/// pass many steps at once.
pub struct HashLife {
    store: Store,
    base: Base,
    spans: Spans,
    root: Root,
    /// The distinct squares of the world, when it was last copied.
    size: usize,
    border: Option<Border>,
    /// On a bounded grid, an earlier step and its world, which move on whenever the step has
    /// doubled.
    landmark: Option<(u128, Root)>,
    /// The longest leap to try, a power of two.
    stride: u128,
    /// The most bytes that a leap has added to this store, if there has been one.
    largest_growth: Option<usize>,
    /// The work, in rough nanoseconds, since this was last reset.
    pub cost: f64,
}

impl HashLife {
    pub fn new(start: &Tree, rule: &Rule, border: Option<Border>) -> Self {
        let planes = planes_for(rule.states.highest());
        let mut store = Store::new(planes);
        let root = store.add_tree(start);
        let root = store.narrowed(root);
        let base = Base::new(rule, planes);
        let spans = Spans::default();
        Self {
            store,
            base,
            spans,
            root,
            border,
            size: start.arena.len(),
            landmark: None,
            stride: 64,
            largest_growth: None,
            cost: 0.0,
        }
    }

    pub fn tree(&mut self) -> Tree {
        let tree = Tree::copied(&self.store.arena, self.root, self.size);
        self.size = tree.arena.len();
        self.cost += COPY_COST * tree.arena.len() as f64;
        tree
    }

    /// Goes on by up to `most` steps, or by none if that would cost more than `patience` for them
    /// allows.
    pub fn leap(
        &mut self,
        most: u128,
        patience: impl Fn(u128) -> f64,
        meter: &mut Meter,
    ) -> Result<Room> {
        // Collecting needs the rest.
        let room = (meter.room().min(MOST_BYTES) / 4 * 3) as usize;
        if self
            .largest_growth
            .is_some_and(|growth| self.store.bytes() > FLOOR_BYTES.max(SLACK * growth))
        {
            self.collect();
        }
        // Leaps that end on round steps meet the same squares again, in a pattern whose period is
        // round.
        let steps = match self.border {
            Some(_) => 1,
            None if most <= self.stride => most,
            None => self.stride - meter.done() % self.stride,
        };
        let before = self.store.bytes();
        let most_squares = (patience(steps) / SQUARE_COST) as u64;
        let mut squares = 0;
        let mut heard = Ok(());
        let may_go_on = |bytes| {
            squares += 1;
            if squares % 4096 == 0 {
                heard = meter.report(0.0);
            }
            bytes <= room && squares <= most_squares && heard.is_ok()
        };
        let root = self
            .border
            .map_or(self.root, |border| border.add(&mut self.store, self.root));
        let landed = leap(
            (&mut self.store, &mut self.base, &mut self.spans),
            root,
            steps,
            may_go_on,
        );
        heard?;
        self.cost += SQUARE_COST * squares as f64;
        let growth = self.store.bytes() - before;
        let was_new = self.largest_growth.is_none();
        self.largest_growth = Some(self.largest_growth.unwrap_or(before).max(growth));
        if let Some(root) = landed {
            self.root = self
                .border
                .map_or(root, |border| border.cut(&mut self.store, root));
            if steps < most && growth < room / 4 {
                self.stride <<= if squares < CHEAP_LEAP && growth < room / 64 {
                    3
                } else {
                    1
                };
            }
            meter.finish_steps(steps)?;
            if self.border.is_some() {
                self.skip_repeats(most - steps, meter)?;
            }
        } else if squares <= most_squares {
            self.collect();
            if was_new {
                self.stride = (steps.next_power_of_two() / 4).max(1);
                return Ok(if steps > 1 {
                    Room::Enough
                } else {
                    Room::NoneForOneStep
                });
            }
        }
        Ok(Room::Enough)
    }

    /// Equal worlds are one square, so a cycle is seen at a glance.
    fn skip_repeats(&mut self, most: u128, meter: &mut Meter) -> Result<()> {
        self.root = self.store.narrowed(self.root);
        match self.landmark {
            Some((step, root)) if root == self.root => {
                meter.finish_steps(most - most % (meter.done() - step))?
            }
            Some((step, _)) if meter.done() < 2 * step => return Ok(()),
            _ => {}
        }
        self.landmark = Some((meter.done(), self.root));
        Ok(())
    }

    pub fn collect_if_large(&mut self) {
        if self.store.bytes() > MOST_IDLE_BYTES {
            self.collect();
        }
    }

    fn collect(&mut self) {
        self.landmark = None;
        let tree = self.tree();
        self.store = Store::new(tree.arena.planes);
        (self.root, self.spans, self.largest_growth) =
            (self.store.add_tree(&tree), Spans::default(), None);
    }
}
