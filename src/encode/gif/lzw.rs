//! GIF's LZW, a run of pixels at a time.
//!
//! The strings `S+c`, `S+cc`, `S+ccc`, ... enter the dictionary in that order, so their codes can be kept side by side
//! as a *chain*. Following a run of `n` pixels is then one look-up rather than `n`, which is what scaled pictures need.

/// Pixels of one colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Run {
    pub color: u8,
    pub length: u32,
}

const CODES: usize = 4096;
/// The empty string, as a dictionary entry.
const EMPTY: usize = CODES;
/// A full dictionary is judged after this many codes.
const TRIAL: u32 = 192;

/// Where a chain's codes lie in the arena. Its room is its length rounded up to a power of two.
#[derive(Clone, Copy, Default)]
struct Chain {
    start: u16,
    length: u16,
}

pub struct Compressor {
    /// Bits a pixel; at least 2.
    depth: u32,
    /// By string and colour.
    chains: Vec<Chain>,
    used_chains: Vec<u32>,
    arena: Vec<u16>,
    next_code: usize,
    /// The string matched so far.
    matched: usize,
    /// The last run, which the next may continue.
    pending: (u8, usize),
    progress: Progress,
    output: Bits,
}

/// Pixels written, to tell when a full dictionary has stopped paying.
#[derive(Default)]
struct Progress {
    pixels: u64,
    /// Pixels a code while the dictionary was being built, which is what clearing it would give again.
    building_rate: f64,
    /// The running mean of pixels a code since then.
    recent_rate: f64,
    trial_codes: u32,
}

impl Compressor {
    /// For pixels below `colors`.
    pub fn new(colors: usize) -> Self {
        let depth = colors.next_power_of_two().ilog2().max(2);
        let mut compressor = Self {
            depth,
            chains: vec![Chain::default(); (CODES + 1) << depth],
            used_chains: Vec::new(),
            arena: Vec::new(),
            next_code: 0,
            matched: EMPTY,
            pending: (0, 0),
            progress: Progress::default(),
            output: Bits { bytes: vec![depth as u8], held: 0, count: 0, width: depth + 1 },
        };
        compressor.clear();
        compressor
    }

    pub fn extend(&mut self, runs: &[Run]) {
        for run in runs {
            if run.color == self.pending.0 {
                self.pending.1 += run.length as usize;
            } else {
                let (color, length) = std::mem::replace(&mut self.pending, (run.color, run.length as usize));
                self.follow(color, length);
            }
        }
    }

    /// The code size, then the codes.
    pub fn finish(mut self) -> Vec<u8> {
        self.follow(self.pending.0, self.pending.1);
        self.output.push(self.matched);
        self.widen_for(self.next_code);
        self.output.push((1 << self.depth) + 1);
        self.output.finish()
    }

    /// Takes in a whole run: the pixels before and after it are of other colours.
    #[inline]
    fn follow(&mut self, color: u8, mut length: usize) {
        self.progress.pixels += length as u64;
        while length > 0 {
            let slot = self.matched << self.depth | usize::from(color);
            let chain = self.chains[slot];
            let (start, known) = (usize::from(chain.start), usize::from(chain.length));
            if known >= length {
                self.matched = self.arena[start + length - 1].into();
                return;
            }
            self.output.push(if known == 0 { self.matched } else { self.arena[start + known - 1].into() });
            (length, self.matched) = (length - known, EMPTY);
            self.learn(slot, length);
        }
    }

    /// Adds the string that has just failed to match, at the end of the chain in `slot`.
    #[inline]
    fn learn(&mut self, slot: usize, pixels_left: usize) {
        if self.next_code == CODES {
            return self.judge(pixels_left as u64);
        }
        let Chain { mut start, length } = self.chains[slot];
        if length == 0 {
            self.used_chains.push(slot as u32);
            start = self.arena.len() as u16;
            self.arena.push(0);
        } else if length.is_power_of_two() {
            let old = usize::from(start)..usize::from(start + length);
            start = self.arena.len() as u16;
            self.arena.extend_from_within(old);
            self.arena.resize(usize::from(start + 2 * length), 0);
        }
        self.arena[usize::from(start + length)] = self.next_code as u16;
        self.chains[slot] = Chain { start, length: length + 1 };
        self.widen_for(self.next_code);
        self.next_code += 1;
        if self.next_code == CODES {
            // Early codes are narrower: they average about 11.25 bits to a full dictionary's 12.
            let rate = (self.progress.pixels - pixels_left as u64) as f64 / (CODES - (1 << self.depth)) as f64
                * (12.0 / 11.25);
            self.progress =
                Progress { pixels: pixels_left as u64, building_rate: rate, recent_rate: rate * 1.25, trial_codes: 0 };
        }
    }

    fn widen_for(&mut self, code: usize) {
        if code == 1 << self.output.width && code < CODES {
            self.output.width += 1;
        }
    }

    /// Keeps a full dictionary for as long as it does better than a new one would.
    fn judge(&mut self, pixels_left: u64) {
        let progress = &mut self.progress;
        progress.trial_codes += 1;
        if progress.trial_codes < TRIAL {
            return;
        }
        let rate = (progress.pixels - pixels_left) as f64 / f64::from(TRIAL);
        progress.recent_rate = (progress.recent_rate.min(2.0 * progress.building_rate) + rate) / 2.0;
        (progress.pixels, progress.trial_codes) = (pixels_left, 0);
        if progress.recent_rate < progress.building_rate {
            self.clear();
        }
    }

    fn clear(&mut self) {
        let colors = 1 << self.depth;
        self.output.push(colors);
        self.output.width = self.depth + 1;
        self.next_code = colors + 2;
        self.used_chains.drain(..).for_each(|slot| self.chains[slot as usize] = Chain::default());
        self.arena.clear();
        self.arena.extend(0..colors as u16);
        for (start, chain) in (0..).zip(&mut self.chains[EMPTY << self.depth..]) {
            *chain = Chain { start, length: 1 };
        }
    }
}

/// Codes, packed from the least significant bit.
struct Bits {
    bytes: Vec<u8>,
    held: u64,
    count: u32,
    width: u32,
}

impl Bits {
    #[inline]
    fn push(&mut self, code: usize) {
        self.held |= (code as u64) << self.count;
        self.count += self.width;
        if self.count >= 32 {
            self.bytes.extend_from_slice(&(self.held as u32).to_le_bytes());
            (self.held, self.count) = (self.held >> 32, self.count - 32);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend_from_slice(&self.held.to_le_bytes()[..self.count.div_ceil(8) as usize]);
        self.bytes
    }
}
