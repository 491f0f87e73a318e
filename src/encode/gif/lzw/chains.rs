//! LZW a run of pixels at a time.
//!
//! The strings `S+c`, `S+cc`, `S+ccc`, ... enter the dictionary in that order, so their codes can
//! be kept side by side as a *chain*. Following a run of `n` pixels is then one look-up rather than
//! `n`, which is what scaled pictures need.

use std::hint::select_unpredictable;

use super::{CODES, Codes, Lesson};

/// The empty string, as a dictionary entry.
const EMPTY: usize = CODES;
const STRINGS: usize = CODES + 1;
/// Most chains never outgrow so many codes.
const FIRST_ROOM: usize = 8;

/// Pixels of one colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PixelRun {
    pub color: u8,
    pub length: u32,
}

/// Where a chain's codes lie in the arena. Its room doubles whenever it is full.
#[derive(Clone, Copy, Default)]
struct Chain {
    start: u16,
    length: u16,
}

/// The most room is taken where each code starts a chain.
const ARENA: usize = FIRST_ROOM * CODES;

/// An LZW compressor for GIF that takes runs of one colour, and so is quick on enlarged pictures.
pub struct Chains {
    /// The chain for each colour and string. In that order, no sum stands between one look-up and
    /// the next. A colour has none until it is met, since a small frame meets few.
    chains: Vec<Vec<Chain>>,
    /// The colour and the string of each chain that has been started since the last clearing.
    used: Vec<(u8, u16)>,
    arena: Box<[u16; ARENA]>,
    arena_length: usize,
    /// The string matched so far.
    matched: usize,
    /// The last run, which the next may continue.
    pending: PixelRun,
    /// The pixels before that run.
    pixels: u64,
    codes: Codes,
}

impl Chains {
    /// Makes a compressor for pixels whose indices are below `colors`.
    pub fn new(colors: usize) -> Self {
        let mut dictionary = Self {
            chains: vec![Vec::new(); colors],
            used: Vec::new(),
            arena: bytemuck::zeroed_box(),
            arena_length: 0,
            matched: EMPTY,
            pending: PixelRun {
                color: 0,
                length: 0,
            },
            pixels: 0,
            codes: Codes::new(colors),
        };
        dictionary.clear();
        dictionary
    }

    /// Takes in a row. Each of its runs differs in colour from the one before.
    pub fn extend(&mut self, row: &[PixelRun]) {
        let [first, others @ ..] = row else { return };
        if first.color == self.pending.color {
            self.pending.length += first.length;
        } else {
            self.follow(&[self.pending]);
            self.pending = *first;
        }
        if let [middle @ .., last] = others {
            self.follow(&[self.pending]);
            self.follow(middle);
            self.pending = *last;
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.follow(&[self.pending]);
        self.codes.finish(self.matched)
    }

    /// Takes in whole runs: the pixels before and after each are of other colours.
    fn follow(&mut self, runs: &[PixelRun]) {
        let mut matched = self.matched;
        let mut pixels = self.pixels;
        for &PixelRun { color, length } in runs {
            let mut length = length as usize;
            pixels += length as u64;
            while length > 0 {
                let Some(&chain) = self.chains[usize::from(color)].get(matched) else {
                    self.meet(color);
                    continue;
                };
                let start = usize::from(chain.start);
                let known = usize::from(chain.length);
                if known >= length {
                    matched = self.arena[(start + length - 1) % ARENA].into();
                    break;
                }
                let last_known = self.arena[(start + known).wrapping_sub(1) % ARENA];
                let longest = select_unpredictable(known == 0, matched, last_known.into());
                length -= known;
                match self.codes.write(longest, pixels - length as u64) {
                    Lesson::Learn(code) => self.lengthen(color, matched, code),
                    Lesson::Ignore => {}
                    Lesson::Clear => self.clear(),
                }
                matched = EMPTY;
            }
        }
        self.matched = matched;
        self.pixels = pixels;
    }

    #[inline]
    fn lengthen(&mut self, color: u8, string: usize, code: u16) {
        let chain = &mut self.chains[usize::from(color)][string];
        let length = usize::from(chain.length);
        if length == 0 {
            self.used.push((color, string as u16));
            chain.start = self.arena_length as u16;
            self.arena_length += FIRST_ROOM;
        } else if length >= FIRST_ROOM && length.is_power_of_two() {
            let start = usize::from(chain.start);
            self.arena
                .copy_within(start..start + length, self.arena_length);
            chain.start = self.arena_length as u16;
            self.arena_length += 2 * length;
        }
        self.arena[(usize::from(chain.start) + length) % ARENA] = code;
        chain.length += 1;
    }

    #[cold]
    fn clear(&mut self) {
        for (color, string) in self.used.drain(..) {
            self.chains[usize::from(color)][usize::from(string)] = Chain::default();
        }
        self.arena_length = FIRST_ROOM * self.chains.len();
        for color in 0..self.chains.len() {
            self.start_from_empty(color);
        }
    }

    #[cold]
    fn meet(&mut self, color: u8) {
        self.chains[usize::from(color)] = vec![Chain::default(); STRINGS];
        self.start_from_empty(color.into());
    }

    /// Gives the empty string its chain of one pixel of `color`, if that has been met.
    fn start_from_empty(&mut self, color: usize) {
        if let Some(chain) = self.chains[color].get_mut(EMPTY) {
            let start = FIRST_ROOM * color;
            self.arena[start] = color as u16;
            *chain = Chain {
                start: start as u16,
                length: 1,
            };
        }
    }
}
