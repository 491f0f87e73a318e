//! A frame's rows as runs of one colour, with or without transparency for the pixels that did not change.

use super::lzw::{Compressor, Run};

/// Rows of runs, each row stored once.
#[derive(Default)]
pub struct Runs {
    runs: Vec<Run>,
    /// Where each row's runs end, and how many times it is shown.
    rows: Vec<(usize, usize)>,
    /// The runs of all rows, counting repeats.
    pub total: usize,
}

impl Runs {
    pub fn add_row(&mut self, colors: &[u8], repeats: usize) {
        let mut start = 0;
        for (block, chunk) in colors[1..].chunks(64).enumerate() {
            let mut changes = differences(chunk, &colors[block * 64..]);
            while changes != 0 {
                let end = block * 64 + changes.trailing_zeros() as usize + 1;
                self.runs.push(Run { color: colors[start], length: (end - start) as u32 });
                (start, changes) = (end, changes & (changes - 1));
            }
        }
        self.runs.push(Run { color: colors[start], length: (colors.len() - start) as u32 });
        self.end_row(repeats);
    }

    /// Adds a row in which a pixel that is the same in `before` may be `transparent` instead. Each run is made as long
    /// as it can be.
    pub fn add_row_over(&mut self, colors: &[u8], before: &[u8], transparent: u8, repeats: usize) {
        let mut at = 0;
        while at < colors.len() {
            let same_color = 1 + common_prefix(&colors[at + 1..], &colors[at..]);
            let unchanged = common_prefix(&colors[at..], &before[at..]);
            let (color, length) =
                if unchanged >= same_color { (transparent, unchanged) } else { (colors[at], same_color) };
            self.runs.push(Run { color, length: length as u32 });
            at += length;
        }
        self.end_row(repeats);
    }

    fn end_row(&mut self, repeats: usize) {
        self.total += (self.runs.len() - self.rows.last().map_or(0, |&(end, _)| end)) * repeats;
        self.rows.push((self.runs.len(), repeats));
    }

    pub fn compress(&self, colors: usize) -> Vec<u8> {
        let mut compressor = Compressor::new(colors);
        let mut start = 0;
        for &(end, repeats) in &self.rows {
            (0..repeats).for_each(|_| compressor.extend(&self.runs[start..end]));
            start = end;
        }
        compressor.finish()
    }
}

/// A bit for each of at most 64 bytes of `a`, set where `b` differs.
fn differences(a: &[u8], b: &[u8]) -> u64 {
    let mut flags = [0u8; 64];
    flags.iter_mut().zip(a.iter().zip(b)).for_each(|(flag, (a, b))| *flag = u8::from(a != b));
    // The product gathers the low bit of each byte in the top byte.
    let gathered = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().enumerate().map(|(index, eight)| gathered(eight) << (8 * index)).sum()
}

/// How many bytes at the start of `a` are the same in `b`, which is at least as long.
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let difference = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        if difference != 0 {
            return length + difference.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length + a[length..].iter().zip(&b[length..]).take_while(|(a, b)| a == b).count()
}
