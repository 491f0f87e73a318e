//! The part of the plane that a picture shows, exact to a fraction of a cell however far out it
//! lies.
//!
//! A [`Position`] is a whole cell and a binary fraction. A [`Span`] is a start and a length, and a
//! [`View`] is a span each way.

use std::ops::{Add, Sub};

use num_bigint::BigInt;
use num_traits::{Euclid, ToPrimitive};

use super::Region;

const ONE: f64 = (1u128 << 64) as f64;
const SLIVER: Position = Position {
    cell: 0,
    fraction: 1 << 40,
};

/// A fixed-point number of cells: a 128-bit whole part and a separate fraction, in 2^-64ths.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub cell: i128,
    pub fraction: u64,
}

impl Position {
    pub fn whole(cell: i128) -> Self {
        Self { cell, fraction: 0 }
    }

    pub fn from_f64(value: f64) -> Self {
        let cell = value.floor();
        Self {
            cell: cell as i128,
            fraction: ((value - cell) * ONE) as u64,
        }
    }

    /// Loses precision far out, so subtract a nearby position first.
    pub fn to_f64(self) -> f64 {
        self.cell as f64 + self.part()
    }

    /// The fraction, from 0 to 1.
    pub fn part(self) -> f64 {
        self.fraction as f64 / ONE
    }

    pub fn halved(self) -> Self {
        Self {
            cell: self.cell >> 1,
            fraction: ((self.cell & 1) as u64) << 63 | self.fraction >> 1,
        }
    }

    pub fn ceil(self) -> i128 {
        self.cell + i128::from(self.fraction > 0)
    }

    /// This position times `numerator / denominator`, rounded down to the last bit of the fraction.
    pub fn scaled(self, numerator: Position, denominator: Position) -> Self {
        if numerator == denominator {
            return self;
        }
        let wide = |position: Position| (BigInt::from(position.cell) << 64u32) + position.fraction;
        let quotient = (wide(self) * wide(numerator)).div_euclid(&wide(denominator));
        let fraction = (&quotient & BigInt::from(u64::MAX)).to_u64().unwrap_or(0);
        Self {
            cell: (quotient >> 64u32).to_i128().unwrap_or(i128::MAX),
            fraction,
        }
    }
}

impl Add for Position {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (fraction, carry) = self.fraction.overflowing_add(other.fraction);
        Self {
            cell: self.cell + other.cell + i128::from(carry),
            fraction,
        }
    }
}

impl Sub for Position {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let (fraction, borrow) = self.fraction.overflowing_sub(other.fraction);
        Self {
            cell: self.cell - other.cell - i128::from(borrow),
            fraction,
        }
    }
}

/// A stretch of one axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub start: Position,
    pub length: Position,
}

impl Span {
    pub fn whole(start: i128, length: u128) -> Self {
        Self {
            start: Position::whole(start),
            length: Position::whole(length as i128),
        }
    }

    pub fn end(self) -> Position {
        self.start + self.length
    }

    /// The span in which each position `p` of this one is at `sum - p`.
    pub fn mirrored(self, sum: i128) -> Self {
        Self {
            start: Position::whole(sum) - self.end(),
            ..self
        }
    }

    /// What is to this span as `part` is to `whole`.
    pub fn share(self, part: Span, whole: Span) -> Self {
        let span = Span {
            start: part.start - whole.start,
            length: part.length,
        }
        .scaled(self.length, whole.length);
        Span {
            start: self.start + span.start,
            length: span.length,
        }
    }

    /// The same share of a picture that is `numerator / denominator` times as large.
    pub fn scaled(self, numerator: Position, denominator: Position) -> Self {
        let start = self.start.scaled(numerator, denominator);
        let length = self.end().scaled(numerator, denominator) - start;
        if length >= SLIVER {
            return Self { start, length };
        }
        // Too short to hold exactly. At most one border crosses it, so a sliver that is cut alike
        // shows the same.
        let border = Position::whole(start.cell + 1);
        let before_border = (border.scaled(denominator, numerator) - self.start).min(self.length);
        Self {
            start: border - before_border.scaled(SLIVER, self.length),
            length: SLIVER,
        }
    }
}

/// What a panel shows: a region whose edges may cut through cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct View {
    pub x: Span,
    pub y: Span,
}

impl View {
    /// The smallest view that holds both.
    pub fn union(self, other: View) -> View {
        let both = |a: Span, b: Span| {
            let start = a.start.min(b.start);
            Span {
                start,
                length: a.end().max(b.end()) - start,
            }
        };
        View {
            x: both(self.x, other.x),
            y: both(self.y, other.y),
        }
    }

    /// Every cell that shows, even in part.
    pub fn cells(&self) -> Region {
        Region::between(
            self.x.start.cell,
            self.y.start.cell,
            self.x.end().ceil(),
            self.y.end().ceil(),
        )
    }
}

impl From<Region> for View {
    fn from(region: Region) -> Self {
        Self {
            x: Span::whole(region.x(), region.width()),
            y: Span::whole(region.y(), region.height()),
        }
    }
}

/// Rises smoothly from 0 at 0 to 1 at 1, for whatever moves or fades as a view does.
pub fn ease(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_survive_far_out() {
        let far = Position::whole(10i128.pow(30));
        assert_eq!((far + Position::from_f64(-0.25) - far).to_f64(), -0.25);
        assert_eq!(
            (far + Position::whole(1)).scaled(Position::whole(3), Position::whole(2)),
            Position {
                cell: 15 * 10i128.pow(29) + 1,
                fraction: 1 << 63
            }
        );
        assert_eq!(
            Position::whole(-1)
                .scaled(Position::whole(1), Position::whole(4))
                .to_f64(),
            -0.25
        );
    }
}
