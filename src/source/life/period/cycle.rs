//! The result of a search for a period, and its description in words.

use std::fmt::{self, Display};

use num_integer::Integer;

use crate::model::grouped;

/// How a pattern repeats, from [`Life::period`](crate::Life::period).
///
/// A spaceship has a `shift`, a gun has `growth`, and an oscillator has neither. A still life is
/// an oscillator of length 1. It prints as a phrase, such as “an oscillator of period 3”.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// A step by which the pattern has begun to repeat. It need not be the earliest.
    pub start: u128,
    /// The number of steps in one period.
    pub length: u128,
    /// How many cells the pattern moves right and down in each period.
    pub shift: [i128; 2],
    /// How many live cells the pattern gains in each period.
    pub growth: u64,
}

impl Period {
    /// Such as `1 right and 2 up`.
    fn movement(&self) -> String {
        let [right, down] = self.shift;
        let mut parts = Vec::new();
        for (cells, backward, forward) in [(right, "left", "right"), (down, "up", "down")] {
            if cells != 0 {
                let direction = if cells > 0 { forward } else { backward };
                parts.push(format!("{} {direction}", cells.abs()));
            }
        }
        parts.join(" and ")
    }

    /// Such as `2c/5`, where c is one cell a step.
    fn speed(&self) -> String {
        let [across, down] = self.shift.map(i128::unsigned_abs);
        let cells = across.max(down);
        let divisor = cells.gcd(&self.length);
        match (cells / divisor, self.length / divisor) {
            (1, 1) => "c".into(),
            (1, steps) => format!("c/{steps}"),
            (cells, 1) => format!("{cells}c"),
            (cells, steps) => format!("{cells}c/{steps}"),
        }
    }
}

impl Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = grouped(self.length);
        if self.growth > 0 {
            let growth = grouped(self.growth);
            let cells = if self.growth == 1 { "cell" } else { "cells" };
            write!(f, "a gun of period {length}, ")?;
            write!(f, "which adds {growth} {cells} each time")?;
        } else if self.shift != [0, 0] {
            let movement = self.movement();
            write!(f, "a spaceship of period {length}, ")?;
            write!(f, "which moves {movement} each time, at {}", self.speed())?;
        } else if self.length == 1 {
            f.write_str("a still life")?;
        } else {
            write!(f, "an oscillator of period {length}")?;
        }
        if self.start > 0 {
            write!(f, ", by step {}", grouped(self.start))?;
        }
        Ok(())
    }
}
