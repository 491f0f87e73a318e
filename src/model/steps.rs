//! Which steps of a simulation are written.

use super::setting::{EVERY, FROM};
use super::{Error, Result};

/// Steps `from`, `from + every`, and so on, and always `last`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Steps {
    from: u64,
    every: u64,
    last: u64,
}

impl Steps {
    pub fn new(from: u64, every: u64, last: u64) -> Result<Self> {
        if every == 0 {
            return Err(Error::parameter(format!("{EVERY} must be at least 1")));
        }
        if from > last {
            return Err(Error::parameter(format!("step {from} is after the last step, {last}; lower {FROM}")));
        }
        Ok(Self { from, every, last })
    }

    pub fn only(step: u64) -> Self {
        Self { from: step, every: 1, last: step }
    }

    pub fn last(&self) -> u64 {
        self.last
    }

    /// How many steps are chosen.
    pub fn count(&self) -> u64 {
        (self.last - self.from).div_ceil(self.every).saturating_add(1)
    }

    /// The chosen step with this index.
    pub fn nth(&self, index: u64) -> u64 {
        self.from.saturating_add(index.saturating_mul(self.every)).min(self.last)
    }

    pub fn iter(self) -> impl Iterator<Item = u64> {
        (0..self.count()).map(move |index| self.nth(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_step_is_always_chosen_once() {
        for (steps, expected) in
            [((1, 4, 10), vec![1, 5, 9, 10]), ((0, 5, 10), vec![0, 5, 10]), ((3, u64::MAX, 4), vec![3, 4])]
        {
            let steps = Steps::new(steps.0, steps.1, steps.2).unwrap();
            assert_eq!(steps.iter().collect::<Vec<_>>(), expected);
        }
    }
}
