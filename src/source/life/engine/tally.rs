//! Adds up the neighbours of every cell of a plane, and applies the rule.
//!
//! A cell counts among its own neighbours, and totals past the rule's cap are all alike. So a total
//! is a few binary digits and a flag for "too many", each held as a plane of bits.

use super::kernel::add;
use super::sums::Sums;
use crate::source::life::plane::ones;
use crate::source::life::rule::{Counts, Rule};

/// Bitwise arithmetic on neighbour counts for one rule. The caller holds the totals, and adds each
/// neighbouring plane to them.
pub struct NeighborTotals<'a> {
    pub sums: &'a Sums,
    pub cap: u64,
    rule: &'a Rule,
    digits: usize,
}

impl<'a> NeighborTotals<'a> {
    pub fn new(sums: &'a Sums, rule: &'a Rule) -> Self {
        Self {
            sums,
            cap: rule.cap().into(),
            rule,
            digits: (rule.cap() | 1).ilog2() as usize + 1,
        }
    }

    /// The number of words in one plane's totals: the flags, and then each block's digits.
    pub fn words(&self) -> usize {
        self.sums.words() * (1 + self.digits)
    }

    /// Adds `weight` copies of a neighbouring `plane`.
    #[inline]
    pub fn add(&self, totals: &mut [u64], plane: u32, weight: u64) {
        let (crowded, digits) = totals.split_at_mut(self.sums.words());
        let halo = self.sums.halo(plane);
        if weight > self.cap {
            return crowded
                .iter_mut()
                .zip(halo)
                .for_each(|(crowded, halo)| *crowded |= halo);
        }
        let sums = self.sums.digits(plane);
        // With constant lengths, the loops over digits unroll. These cases are all of B3/S23.
        for shift in ones(weight) {
            match (self.digits, shift) {
                (3, 0) => add_shifted(crowded, digits, 3, sums, 0),
                (3, 1) => add_shifted(crowded, digits, 3, sums, 1),
                (3, 2) => add_shifted(crowded, digits, 3, sums, 2),
                (places, _) => add_shifted(crowded, digits, places, sums, shift),
            }
        }
    }

    /// Writes the cells that live on or are born, in a place that now holds `plane`.
    pub fn decide(&self, totals: &[u64], plane: Option<u32>, next: &mut [u64]) {
        let (crowded, digits) = totals.split_at(self.sums.words());
        let cells = plane.map(|plane| self.sums.cells(plane));
        for (at, digits) in digits.chunks_exact(self.digits).enumerate() {
            next[at] = 0;
            if digits.iter().fold(0, |any, digit| any | digit) & !crowded[at] != 0 {
                let alive = cells.map_or(0, |cells| cells[at]);
                let survive = if alive == 0 {
                    0
                } else {
                    among(digits, &self.rule.survival, 1) & alive
                };
                next[at] = (among(digits, &self.rule.birth, 0) & !alive | survive) & !crowded[at];
            }
        }
    }
}

/// Adds `sums` times 2^`shift` to totals that have this many `places`.
#[inline(always)]
fn add_shifted(
    crowded: &mut [u64],
    digits: &mut [u64],
    places: usize,
    sums: &[[u64; 4]],
    shift: usize,
) {
    for ((crowded, digits), sum) in crowded
        .iter_mut()
        .zip(digits.chunks_exact_mut(places))
        .zip(sums)
    {
        let mut addends = sum.iter().copied();
        let mut carry = 0;
        for digit in &mut digits[shift..] {
            (*digit, carry) = add(*digit, addends.next().unwrap_or(0), carry);
        }
        *crowded |= addends.fold(carry, |over, addend| over | addend);
    }
}

/// The cells whose total is `own` more than one of the `counts`.
fn among(digits: &[u64], counts: &Counts, own: u32) -> u64 {
    let at_least = |least: u32| {
        let compare = |so_far, (place, digit): (usize, &u64)| match least >> place & 1 {
            1 => digit & so_far,
            _ => digit | so_far,
        };
        if least >> digits.len() == 0 {
            digits.iter().enumerate().fold(u64::MAX, compare)
        } else {
            0
        }
    };
    counts.iter().fold(0, |any, range| {
        any | at_least(range.start() + own) & !at_least(range.end() + own + 1)
    })
}
