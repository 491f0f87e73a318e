//! LZW a pixel at a time, for frames whose runs of one colour are short.
//!
//! The end of a run is a branch that the processor cannot predict. Where there are many, it is
//! quicker not to look for runs at all.

use super::{CODES, Codes, Lesson};

/// With more colours, a table for each does not stay in the cache, and hashing is nearly twice as
/// fast.
pub const MOST_LISTED: usize = 16;
pub const SLOTS: usize = 8 * CODES;

/// The strings that have codes. Each is a shorter string and a colour.
pub trait Dictionary {
    /// The code of `string` with `color` after it, or else the place for that.
    fn find(&self, string: usize, color: u8) -> Result<usize, usize>;
    fn learn(&mut self, place: usize, string: usize, color: u8, code: u16);
    fn forget(&mut self);
}

/// By colour and string, the code of the two together, or 0. In that order, no sum stands between
/// one look-up and the next.
type Listed = Vec<[u16; CODES]>;

impl Dictionary for Listed {
    fn find(&self, string: usize, color: u8) -> Result<usize, usize> {
        Some(self[usize::from(color)][string].into())
            .filter(|&code| code != 0)
            .ok_or(0)
    }

    fn learn(&mut self, _: usize, string: usize, color: u8, code: u16) {
        self[usize::from(color)][string] = code;
    }

    fn forget(&mut self) {
        self.as_flattened_mut().fill(0);
    }
}

/// A slot is a colour, a string and their code, in 8, 12 and 12 bits, or 0.
pub type Hashed = Box<[u32; SLOTS]>;

fn key(string: usize, color: u8) -> u32 {
    u32::from(color) << 12 | string as u32
}

impl Dictionary for Hashed {
    fn find(&self, string: usize, color: u8) -> Result<usize, usize> {
        let mut place = (usize::from(color) * 4409) ^ string;
        loop {
            place %= SLOTS;
            match self[place] {
                0 => return Err(place),
                slot if slot >> 12 == key(string, color) => return Ok(slot as usize % CODES),
                _ => place += CODES + 3,
            }
        }
    }

    fn learn(&mut self, place: usize, string: usize, color: u8, code: u16) {
        self[place] = key(string, color) << 12 | u32::from(code);
    }

    fn forget(&mut self) {
        self.fill(0);
    }
}

/// The ordinary LZW compressor for GIF. Its dictionary is a table for up to 16 colours, and a hash
/// table for more.
pub struct Tree {
    listed: Listed,
    hashed: Option<Hashed>,
    walk: Walk,
}

struct Walk {
    /// The string matched so far, once there is a pixel.
    matched: Option<usize>,
    pixels: u64,
    codes: Codes,
}

impl Tree {
    /// Makes a compressor for pixels whose indices are below `colors`.
    pub fn new(colors: usize) -> Self {
        let hashed = (colors > MOST_LISTED).then(|| Box::new([0; SLOTS]));
        let listed = vec![[0; CODES]; if hashed.is_some() { 0 } else { colors }];
        Self {
            listed,
            hashed,
            walk: Walk {
                matched: None,
                pixels: 0,
                codes: Codes::new(colors),
            },
        }
    }

    /// Compresses `row`, which must not be empty.
    pub fn extend(&mut self, row: &[u8]) {
        match &mut self.hashed {
            Some(hashed) => self.walk.follow(row, hashed),
            None => self.walk.follow(row, &mut self.listed),
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.walk.codes.finish(self.walk.matched.unwrap_or(0))
    }
}

impl Walk {
    fn follow(&mut self, row: &[u8], dictionary: &mut impl Dictionary) {
        let (mut matched, first) = self
            .matched
            .map_or((row[0].into(), 1), |matched| (matched, 0));
        for (at, &color) in row.iter().enumerate().skip(first) {
            matched = dictionary.find(matched, color).unwrap_or_else(|place| {
                match self.codes.write(matched, self.pixels + at as u64) {
                    Lesson::Learn(code) => dictionary.learn(place, matched, color, code),
                    Lesson::Ignore => {}
                    Lesson::Clear => dictionary.forget(),
                }
                color.into()
            });
        }
        (self.matched, self.pixels) = (Some(matched), self.pixels + row.len() as u64);
    }
}
