//! LZW, the compression in a GIF.
//!
//! LZW writes the code of the longest string of pixels that is in its dictionary, and adds that
//! string with one more pixel. This file writes the codes, and decides when to clear a full
//! dictionary. There are three ways to find the strings. [`Chains`] is quick on long runs and
//! [`Tree`] on short ones, and they give the same codes. [`Choosing`] is slow, but may write a
//! pixel as transparent to make a string longer.

mod chains;
mod choosing;
mod tree;

pub use self::chains::{Chains, PixelRun};
pub use self::choosing::Choosing;
pub use self::tree::Tree;
use crate::encode::bits::Bits;

const CODES: usize = 4096;
/// A full dictionary is judged after this many codes.
const TRIAL: u32 = 192;

/// The stream of codes, which also decides what becomes of the dictionary.
struct Codes {
    /// Bits a pixel; at least 2.
    depth: u32,
    next: usize,
    /// Bits a code.
    width: u32,
    payoff: Payoff,
    output: Bits,
}

/// What to do with the string that has just failed to match.
enum Lesson {
    /// Give it this code.
    Learn(u16),
    Ignore,
    /// Forget every string.
    Clear,
}

/// How well the dictionary does, to tell when a full one has stopped paying.
#[derive(Default)]
struct Payoff {
    /// The pixels that had been written when it was last cleared, filled or judged.
    since: u64,
    /// Pixels a code while the dictionary was being built, which is what clearing it would give
    /// again.
    building_rate: f64,
    /// The running mean of pixels a code since then.
    recent_rate: f64,
    trial_codes: u32,
}

impl Codes {
    /// For pixels below `colors`.
    fn new(colors: usize) -> Self {
        let depth = colors.next_power_of_two().ilog2().max(2);
        let mut codes = Self {
            depth,
            next: 0,
            width: depth + 1,
            payoff: Payoff::default(),
            output: Bits::default(),
        };
        codes.output.push(depth.into(), 8);
        codes.clear();
        codes
    }

    /// Writes `code`, with which `pixels` have been written in all.
    #[inline(always)]
    fn write(&mut self, code: usize, pixels: u64) -> Lesson {
        self.push(code);
        if self.next == CODES {
            return self.judge(pixels);
        }
        self.widen();
        self.next += 1;
        if self.next == CODES {
            // Early codes are narrower: they average about 11.25 bits to a full dictionary's 12.
            let rate = (pixels - self.payoff.since) as f64 / (CODES - (1 << self.depth)) as f64
                * (12.0 / 11.25);
            self.payoff = Payoff {
                since: pixels,
                building_rate: rate,
                recent_rate: rate * 1.25,
                trial_codes: 0,
            };
        }
        Lesson::Learn(self.next as u16 - 1)
    }

    /// The code size, then the codes.
    fn finish(mut self, last: usize) -> Vec<u8> {
        self.push(last);
        self.widen();
        self.push((1 << self.depth) + 1);
        self.output.finish()
    }

    #[inline]
    fn push(&mut self, code: usize) {
        self.output.push(code as u64, self.width);
    }

    fn widen(&mut self) {
        if self.next == 1 << self.width && self.next < CODES {
            self.width += 1;
        }
    }

    /// Keeps a full dictionary for as long as it does better than a new one would.
    #[inline]
    fn judge(&mut self, pixels: u64) -> Lesson {
        let payoff = &mut self.payoff;
        payoff.trial_codes += 1;
        if payoff.trial_codes < TRIAL {
            return Lesson::Ignore;
        }
        let rate = (pixels - payoff.since) as f64 / f64::from(TRIAL);
        payoff.recent_rate = (payoff.recent_rate.min(2.0 * payoff.building_rate) + rate) / 2.0;
        (payoff.since, payoff.trial_codes) = (pixels, 0);
        if payoff.recent_rate >= payoff.building_rate {
            return Lesson::Ignore;
        }
        self.clear();
        Lesson::Clear
    }

    fn clear(&mut self) {
        self.push(1 << self.depth);
        (self.width, self.next) = (self.depth + 1, (1 << self.depth) + 2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_dictionaries_give_the_same_bytes() {
        let mut random = fastrand::Rng::with_seed(1);
        for (colors, count) in [(2, 1), (3, 2), (3, 90_000), (5, 40_000), (256, 30_000)] {
            let run = |at: usize| PixelRun {
                color: random.usize(..colors) as u8,
                length: random.u32(1..2 + at as u32 / 9000 % 3 * 9),
            };
            let runs: Vec<PixelRun> = (0..count).map(run).collect();
            let (mut chains, mut tree) = (Chains::new(colors), Tree::new(colors));
            chains.extend(&runs);
            runs.iter()
                .for_each(|run| tree.extend(&vec![run.color; run.length as usize]));
            assert!(chains.finish() == tree.finish(), "{colors}");
        }
    }
}
