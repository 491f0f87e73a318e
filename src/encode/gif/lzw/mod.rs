//! LZW, the compression in a GIF.
//!
//! LZW writes the code of the longest string of pixels that is in its dictionary, and adds that
//! string with one more pixel. This file writes the codes, and decides when to clear a full
//! dictionary. There are four ways to find the strings. [`Chains`] is quick on long runs and
//! [`Tree`] on short ones, and they give the same codes. [`lanes`] is twice as quick on large frames
//! of many colours, for a few more bytes. [`Choosing`] is slow, but may write a pixel as transparent
//! to make a string longer.

mod chains;
mod choosing;
pub mod lanes;
mod tree;

pub use self::chains::{Chains, PixelRun};
pub use self::choosing::Choosing;
pub use self::tree::{MOST_LISTED, Tree};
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
    /// For pixels below `colors`. The stream starts with the size of a code, and a clearing.
    fn new(colors: usize) -> Self {
        let mut codes = Self::after_a_clear(colors);
        codes.output.push(codes.depth.into(), 8);
        codes.clear();
        codes
    }

    /// The same for a later part of a stream.
    fn after_a_clear(colors: usize) -> Self {
        let depth = colors.next_power_of_two().ilog2().max(2);
        Self {
            depth,
            next: (1 << depth) + 2,
            width: depth + 1,
            payoff: Payoff::default(),
            output: Bits::default(),
        }
    }

    /// How many codes can follow before one widens the codes, or fills or judges the dictionary.
    fn quiet_count(&self) -> usize {
        if self.next == CODES {
            (TRIAL - 1 - self.payoff.trial_codes) as usize
        } else {
            (1 << self.width).min(CODES - 1) - self.next
        }
    }

    /// Writes up to that many `codes`, four at a time.
    fn write_quietly(&mut self, codes: &[u16]) {
        let (fours, rest) = codes.as_chunks::<4>();
        for four in fours {
            let bits = four
                .iter()
                .rfold(0, |bits, &code| bits << self.width | u64::from(code));
            self.output.push(bits, 4 * self.width);
        }
        for &code in rest {
            self.push(code.into());
        }
        if self.next == CODES {
            self.payoff.trial_codes += codes.len() as u32;
        } else {
            self.next += codes.len();
        }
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

    fn finish(mut self, last: usize) -> Vec<u8> {
        self.end(last, true);
        self.output.finish()
    }

    /// Writes the `last` code of a part, and then ends the stream or clears the dictionary.
    fn end(&mut self, last: usize, ends_stream: bool) {
        self.push(last);
        self.widen();
        self.push((1 << self.depth) + usize::from(ends_stream));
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
    fn another_decoder_gets_back_what_went_through_the_lanes() {
        let mut random = fastrand::Rng::with_seed(2);
        let lengths = (3..9)
            .chain(760..775)
            .chain((0..30).map(|turn| 11_400 + 7 * turn));
        for length in lengths.chain([60_000, 60_001, 60_002]) {
            let colors = [17, 100, 256][length % 3];
            // A walk with small steps is like a smooth field, and one with large steps like noise.
            let reach = [2, 5, 256][random.usize(..3)];
            let mut color = 0;
            let mut step = |_| {
                color = (color + random.usize(..reach)) % colors;
                color as u8
            };
            let pixels: Vec<u8> = (0..length).map(&mut step).collect();
            let frame = gif::Frame {
                width: length as u16,
                height: 1,
                buffer: lanes::compress_in_lanes(&pixels, colors).into(),
                ..gif::Frame::default()
            };
            let mut encoder = gif::Encoder::new(Vec::new(), frame.width, 1, &[0; 768]).unwrap();
            encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
            let file = encoder.into_inner().unwrap();
            let mut options = gif::DecodeOptions::new();
            options.check_lzw_end_code(true);
            let mut decoder = options.read_info(&file[..]).unwrap();
            assert!(
                decoder.read_next_frame().unwrap().unwrap().buffer == pixels,
                "{length}"
            );
        }
    }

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
            runs.chunk_by(|one, next| one.color != next.color)
                .for_each(|row| chains.extend(row));
            runs.iter()
                .for_each(|run| tree.extend(&vec![run.color; run.length as usize]));
            assert!(chains.finish() == tree.finish(), "{colors}");
        }
    }
}
