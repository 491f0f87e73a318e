//! One bit for each of 32x32 cells, with logic on all of them at once.
//!
//! Row y is lane y / 4 of vector y % 4. So the rows above and below a vector are mostly other
//! vectors as they stand, and a whole sheet stays in registers. What comes in at the edges is junk,
//! which spreads by one cell a step.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::source::life::engine::circuit::Circuit;
use crate::source::life::tree::leaf::Bits;

const LANES: usize = 8;

/// A bitmap of 32x32 cells, with a `u32` for each row and the rows interleaved for SIMD.
#[derive(Clone, Copy, Default)]
pub struct Sheet([u32; 4 * LANES]);

impl Sheet {
    #[inline(always)]
    fn of(row: impl Fn(usize) -> u32) -> Self {
        let mut rows = [0; 4 * LANES];
        rows.iter_mut()
            .enumerate()
            .for_each(|(at, slot)| *slot = row(at));
        Self(rows)
    }

    /// Joins four leaves, given in reading order.
    #[inline(always)]
    pub fn joining(quarters: [&Bits; 4]) -> Self {
        Self::of(|at| {
            let half = at % LANES / 4;
            let entry = at / LANES * 4 + at % 4;
            u32::from(quarters[2 * half].0[entry])
                | u32::from(quarters[2 * half + 1].0[entry]) << 16
        })
    }

    /// The 16x16 cells in the middle.
    #[inline(always)]
    pub fn middle(self) -> Bits {
        let mut bits = Bits::default();
        for (entry, row) in bits.0.iter_mut().enumerate() {
            *row = (self.0[entry / 4 * LANES + 2 + entry % 4] >> 8) as u16;
        }
        bits
    }

    /// The cells to the left of each, itself, and those to the right.
    #[inline(always)]
    pub fn across(self) -> [Self; 3] {
        [
            Self::of(|at| self.0[at] << 1),
            self,
            Self::of(|at| self.0[at] >> 1),
        ]
    }

    /// The cells above each, itself, and those below.
    #[inline(always)]
    pub fn down(self) -> [Self; 3] {
        let above = |at: usize| {
            if at < LANES {
                3 * LANES + (at + LANES - 1) % LANES
            } else {
                at - LANES
            }
        };
        let below = |at: usize| {
            if at < 3 * LANES {
                at + LANES
            } else {
                (at + 1) % LANES
            }
        };
        [
            Self::of(|at| self.0[above(at)]),
            self,
            Self::of(|at| self.0[below(at)]),
        ]
    }

    /// The 3x3 cells around each, in reading order.
    #[inline(always)]
    pub fn around(self) -> [Self; 9] {
        let [above, level, below] = self.down();
        let [a, b, c] = above.across();
        let [d, e, f] = level.across();
        let [g, h, i] = below.across();
        [a, b, c, d, e, f, g, h, i]
    }

    /// The cells that `circuit` leaves alive, if these are alive now.
    #[inline(always)]
    pub fn through(self, circuit: &mut Circuit) -> Self {
        let around = self.around();
        Self(*circuit.apply(around.each_ref().map(|sheet| &sheet.0)))
    }
}

macro_rules! operator {
    ($trait:ident $method:ident) => {
        impl $trait for Sheet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::of(|at| self.0[at].$method(other.0[at]))
            }
        }
    };
}

operator!(BitAnd bitand);
operator!(BitOr bitor);
operator!(BitXor bitxor);

impl Not for Sheet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::of(|at| !self.0[at])
    }
}
