//! Which steps of a simulation are written.

use super::{Error, Result, words};
use crate::settings::{EVERY, FROM};

/// Steps `from`, `from + every`, and so on, and always `last`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Steps {
    from: u128,
    every: u128,
    last: u128,
}

impl Steps {
    pub fn new(from: u128, every: u128, last: u128) -> Result<Self> {
        if every == 0 {
            return Err(Error::parameter(words!("{} must be at least 1", EVERY)));
        }
        if from > last {
            return Err(
                Error::parameter(format!("step {from} is after the last step, {last}"))
                    .remedy(words!("lower {}", FROM)),
            );
        }
        Ok(Self { from, every, last })
    }

    pub fn only(step: u128) -> Self {
        Self {
            from: step,
            every: 1,
            last: step,
        }
    }

    pub fn last(&self) -> u128 {
        self.last
    }

    /// How many steps are chosen.
    pub fn count(&self) -> u128 {
        (self.last - self.from)
            .div_ceil(self.every)
            .saturating_add(1)
    }

    /// The chosen step with this index.
    pub fn nth(&self, index: u128) -> u128 {
        self.from
            .saturating_add(index.saturating_mul(self.every))
            .min(self.last)
    }

    /// One in so many of these, and always the last.
    pub fn thinned(self, stride: u128) -> Self {
        Self {
            every: self.every.saturating_mul(stride),
            ..self
        }
    }

    pub fn iter(self) -> impl Iterator<Item = u128> {
        (0..self.count()).map(move |index| self.nth(index))
    }
}

/// Which of `count` frames each of a flight's `views` shows, at an even pace from the first to the
/// last.
pub fn evenly(count: usize, views: usize) -> Vec<usize> {
    let frame = |view: usize| {
        (view as u128 * count as u128 / (views as u128 - 1)).min(count as u128 - 1) as usize
    };
    (0..views).map(frame).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_step_is_always_chosen_once() {
        for (steps, expected) in [
            ((1, 4, 10), vec![1, 5, 9, 10]),
            ((0, 5, 10), vec![0, 5, 10]),
            ((3, u128::MAX, 4), vec![3, 4]),
        ] {
            let steps = Steps::new(steps.0, steps.1, steps.2).unwrap();
            assert_eq!(steps.iter().collect::<Vec<_>>(), expected);
        }
    }
}
