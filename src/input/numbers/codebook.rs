//! Gives each of up to 256 different numbers a code of one byte, so that a frame of few kinds of
//! cell can be counted and coloured as bytes.
//!
//! Numbers of one byte are their own codes. Wider ones go through a small cache, in which a hit
//! costs one well-predicted branch, however noisy the frame is.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Element;
use super::stored::Stored;
use crate::input::coloring::number_key;
use crate::model::Result;

const CACHE_BITS: u32 = 9;

/// Some cells as codes.
pub struct Coded {
    pub codes: Vec<u8>,
    /// The number for each code. Some may not occur, and some may be equal.
    pub numbers: Vec<f64>,
}

impl Coded {
    /// These `cells` of a frame, or `None` if they have too many different numbers.
    pub fn of(stored: &Stored, cells: Range<usize>) -> Result<Option<Self>> {
        if stored.element.size() == 1 {
            let all_codes: Vec<u8> = (0..=u8::MAX).collect();
            return Ok(Some(Self {
                codes: stored.bytes_of(cells)?.into_owned(),
                numbers: stored.element.decode(&all_codes),
            }));
        }
        let mut codebook = Codebook::default();
        let mut codes = Vec::new();
        for stretch in Stored::stretches(cells) {
            let start = codes.len();
            codes.resize(start + stretch.len(), 0);
            let encode = |numbers: &[f64]| codebook.encode(numbers, &mut codes[start..]);
            if stored.with_numbers(stretch, encode)?.is_none() {
                return Ok(None);
            }
        }
        let numbers = codebook.numbers;
        Ok(Some(Self { codes, numbers }))
    }

    /// The same for whole numbers.
    pub fn of_wholes(cells: &[u32]) -> Result<Option<Self>> {
        let (element, bytes) = Element::narrowest(cells);
        let stored = Stored::in_memory(element, &bytes, (cells.len(), 1));
        Self::of(&stored, 0..cells.len())
    }

    /// The cells that have each code.
    pub fn counts(&self) -> [u64; 256] {
        // Each count would wait for the one before, if neighbouring cells shared a table.
        let mut tables = [[0; 256]; 4];
        for block in self.codes.chunks(128) {
            // Two codes can be summed many at a time.
            if block.iter().fold(0, |all, code| all | code) <= 1 {
                let ones = u64::from(block.iter().sum::<u8>());
                tables[0][0] += block.len() as u64 - ones;
                tables[0][1] += ones;
                continue;
            }
            let (fours, rest) = block.as_chunks::<4>();
            for codes in fours {
                for (table, &code) in tables.iter_mut().zip(codes) {
                    table[usize::from(code)] += 1;
                }
            }
            for &code in rest {
                tables[0][usize::from(code)] += 1;
            }
        }
        std::array::from_fn(|code| tables.iter().map(|table| table[code]).sum())
    }
}

struct Codebook {
    numbers: Vec<f64>,
    /// By the [`number_key`] of each number.
    code_of: FxHashMap<u64, u8>,
    /// The bits and the code of the latest number to have each slot.
    cache: [(u64, u8); 1 << CACHE_BITS],
}

fn slot_of(bits: u64) -> usize {
    // Most floats differ only in their high bits, which a product alone would hardly mix.
    ((bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize
}

impl Default for Codebook {
    fn default() -> Self {
        // No slot starts with bits that belong in it, so each number misses at first.
        let mut cache = [(0, 0); 1 << CACHE_BITS];
        cache[slot_of(0)].0 = 1;
        Self {
            numbers: Vec::new(),
            code_of: FxHashMap::default(),
            cache,
        }
    }
}

impl Codebook {
    /// Fills `codes`, unless the numbers are too many.
    fn encode(&mut self, numbers: &[f64], codes: &mut [u8]) -> Option<()> {
        for (code, &number) in codes.iter_mut().zip(numbers) {
            let slot = slot_of(number.to_bits());
            if self.cache[slot].0 != number.to_bits() {
                self.cache[slot] = (number.to_bits(), self.look_up(number)?);
            }
            *code = self.cache[slot].1;
        }
        Some(())
    }

    #[cold]
    fn look_up(&mut self, number: f64) -> Option<u8> {
        let key = number_key(number);
        if let Some(&code) = self.code_of.get(&key) {
            return Some(code);
        }
        let code = u8::try_from(self.numbers.len()).ok()?;
        self.numbers.push(number);
        self.code_of.insert(key, code);
        Some(code)
    }
}
