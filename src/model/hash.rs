//! Hashes and random numbers that follow from a seed.
//!
//! Changing anything here changes every maze and every random rulebook, so none of it comes from a
//! dependency.

use std::fmt::Display;

/// The one spelling of a seed: `7`, `"7"` and `"007"` are the same.
pub fn plain_seed(seed: impl Display) -> String {
    let seed = seed.to_string().trim().to_owned();
    seed.parse::<i128>()
        .map_or(seed, |number| number.to_string())
}

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A 64-bit hash of everything fed to it so far.
#[derive(Debug, Clone, Copy)]
pub struct Hash(pub u64);

impl Hash {
    pub fn of_text(text: &str) -> Self {
        text.bytes()
            .fold(Self(text.len() as u64), |hash, byte| hash.and(byte.into()))
    }

    /// Feeds in a word, through the finaliser of Steele, Lea and Flood's SplitMix64.
    pub fn and(self, word: u64) -> Self {
        let mut mixed = (self.0 ^ word).wrapping_add(GOLDEN);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ (mixed >> 31))
    }

    pub fn below(self, count: usize) -> usize {
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    /// A number from -1 to 1.
    pub fn signed_unit(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    pub fn stream(self) -> Random {
        Random(self.0)
    }
}

/// Random numbers that follow from a hash, in the manner of Wang Yi's wyrand.
pub struct Random(u64);

impl Random {
    pub fn draw(&mut self) -> Hash {
        self.0 = self.0.wrapping_add(GOLDEN);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        Hash((product >> 64) as u64 ^ product as u64)
    }

    /// A cheaper draw: the top of a linear congruential generator, with Knuth's multiplier.
    pub fn byte(&mut self) -> u8 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 56) as u8
    }
}
