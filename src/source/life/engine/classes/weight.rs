//! The *weight* of a source class on a target class: how many of its planes lie beside one plane of
//! the target.
//!
//! On the way from the target to the source, each coordinate of a bin moves up a bin, moves down
//! one, or stays. The two keys fix the net flow between bins, and a multinomial counts the ways to
//! pick the movers. On top of that, any number of stayers in adjacent bins may swap places.

use crate::source::life::MOST_DIMS;
use crate::source::life::snapshot::BINOMIALS;

/// How the coordinates in one of the target's bins move, when none swap.
#[derive(Clone, Copy)]
pub struct Moves {
    up: u8,
    down: u8,
    pub stay: u8,
}

impl Moves {
    #[inline]
    pub fn new(source: &[u8], target: &[u8], bin: usize) -> Self {
        let up = source[bin + 1].saturating_sub(target[bin + 1]);
        let down = target[bin].saturating_sub(source[bin]);
        Self {
            up,
            down,
            stay: target[bin] - target[bin + 1] - up - down,
        }
    }
}

/// Arithmetic that stops at one past the cap.
pub struct Weights {
    too_many: u64,
    binomials: Vec<[u32; MOST_DIMS]>,
}

impl Weights {
    pub fn new(cap: u64) -> Self {
        let stopped = |row: &Vec<u128>| {
            std::array::from_fn(|at| {
                row.get(at)
                    .map_or(0, |&ways| ways.min((cap + 1).into()) as u32)
            })
        };
        Self {
            too_many: cap + 1,
            binomials: BINOMIALS.iter().map(stopped).collect(),
        }
    }

    /// `weight` times the ways to make these moves. A coordinate that leaves 0 may take either
    /// sign.
    #[inline(always)]
    pub fn times(&self, weight: u64, bin: usize, Moves { up, down, stay }: Moves) -> u64 {
        let choose =
            |from: u8, some: u8| u64::from(self.binomials[usize::from(from)][usize::from(some)]);
        let others = if bin == 0 {
            1 << up.min(32)
        } else {
            choose(down + stay, down)
        };
        (weight * (choose(up + down + stay, up) * others).min(self.too_many)).min(self.too_many)
    }

    /// The whole weight of a source that touches the target.
    pub fn exact(&self, source: &[u8], target: &[u8]) -> u64 {
        self.with_swaps(source, target, 0, 0, 1)
    }

    /// The weight over the bins from `bin` on, of which `swapped` coordinates swap with the bin
    /// below.
    fn with_swaps(
        &self,
        source: &[u8],
        target: &[u8],
        bin: usize,
        swapped: u8,
        weight: u64,
    ) -> u64 {
        if target[bin] == 0 || weight == self.too_many {
            return weight;
        }
        let Moves { up, down, stay } = Moves::new(source, target, bin);
        let partners = if target[bin + 1] == 0 {
            0
        } else {
            Moves::new(source, target, bin + 1).stay
        };
        let mut total = 0;
        for swaps in 0..=partners.min(stay - swapped) {
            let moves = Moves {
                up: up + swaps,
                down: down + swapped,
                stay: stay - swapped - swaps,
            };
            total += self.with_swaps(
                source,
                target,
                bin + 1,
                swaps,
                self.times(weight, bin, moves),
            );
            if total >= self.too_many {
                return self.too_many;
            }
        }
        total
    }
}
