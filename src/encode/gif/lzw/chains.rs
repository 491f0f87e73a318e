//! LZW a run of pixels at a time.
//!
//! The strings `S+c`, `S+cc`, `S+ccc`, ... enter the dictionary in that order, so their codes can
//! be kept side by side as a *chain*. Following a run of `n` pixels is then one look-up rather than
//! `n`, which is what scaled pictures need.

use super::{CODES, Codes, Lesson};

/// The empty string, as a dictionary entry.
const EMPTY: usize = CODES;

/// Pixels of one colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PixelRun {
    pub color: u8,
    pub length: u32,
}

/// Where a chain's codes lie in the arena. Its room is its length rounded up to a power of two.
#[derive(Clone, Copy, Default)]
struct Chain {
    start: u16,
    length: u16,
}

/// An LZW compressor for GIF that takes runs of one colour, and so is quick on enlarged pictures.
pub struct Chains {
    /// The chain for each string and colour.
    chains: Vec<Chain>,
    used: Vec<u32>,
    arena: Vec<u16>,
    /// The string matched so far.
    matched: usize,
    /// The last run, which the next may continue, and the pixels before it.
    pending: (u8, usize),
    pixels: u64,
    codes: Codes,
}

impl Chains {
    /// Makes a compressor for pixels whose indices are below `colors`.
    pub fn new(colors: usize) -> Self {
        let codes = Codes::new(colors);
        let chains = vec![Chain::default(); (CODES + 1) << codes.depth];
        let used = Vec::new();
        let arena = Vec::new();
        let mut dictionary = Self {
            chains,
            used,
            arena,
            matched: EMPTY,
            pending: (0, 0),
            pixels: 0,
            codes,
        };
        dictionary.clear();
        dictionary
    }

    pub fn extend(&mut self, runs: &[PixelRun]) {
        for run in runs {
            if run.color == self.pending.0 {
                self.pending.1 += run.length as usize;
            } else {
                let (color, length) =
                    std::mem::replace(&mut self.pending, (run.color, run.length as usize));
                self.follow(color, length);
            }
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.follow(self.pending.0, self.pending.1);
        self.codes.finish(self.matched)
    }

    /// Takes in a whole run: the pixels before and after it are of other colours.
    #[inline]
    fn follow(&mut self, color: u8, mut length: usize) {
        self.pixels += length as u64;
        while length > 0 {
            let slot = self.matched << self.codes.depth | usize::from(color);
            let chain = self.chains[slot];
            let start = usize::from(chain.start);
            let known = usize::from(chain.length);
            if known >= length {
                self.matched = self.arena[start + length - 1].into();
                return;
            }
            let longest = if known == 0 {
                self.matched
            } else {
                self.arena[start + known - 1].into()
            };
            (length, self.matched) = (length - known, EMPTY);
            match self.codes.write(longest, self.pixels - length as u64) {
                Lesson::Learn(code) => self.lengthen(slot, code),
                Lesson::Ignore => {}
                Lesson::Clear => self.clear(),
            }
        }
    }

    #[inline]
    fn lengthen(&mut self, slot: usize, code: u16) {
        let Chain { mut start, length } = self.chains[slot];
        if length == 0 {
            self.used.push(slot as u32);
            start = self.arena.len() as u16;
            self.arena.push(0);
        } else if length.is_power_of_two() {
            let old = usize::from(start)..usize::from(start + length);
            start = self.arena.len() as u16;
            self.arena.extend_from_within(old);
            self.arena.resize(usize::from(start + 2 * length), 0);
        }
        self.arena[usize::from(start + length)] = code;
        self.chains[slot] = Chain {
            start,
            length: length + 1,
        };
    }

    fn clear(&mut self) {
        self.used
            .drain(..)
            .for_each(|slot| self.chains[slot as usize] = Chain::default());
        self.arena.clear();
        self.arena.extend(0..1 << self.codes.depth);
        for (start, chain) in (0..).zip(&mut self.chains[EMPTY << self.codes.depth..]) {
            *chain = Chain { start, length: 1 };
        }
    }
}
