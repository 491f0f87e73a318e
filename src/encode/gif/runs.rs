//! A frame's rows as runs of one colour, with or without transparency for the pixels that did not change.

use super::lzw::{Chains, PixelRun};
use crate::model::for_each_run;

/// Rows of runs, each row stored once.
#[derive(Default)]
pub struct Runs {
    runs: Vec<PixelRun>,
    /// Where each row's runs end, and how many times it is shown.
    rows: Vec<(usize, usize)>,
    /// The runs of all rows, counting repeats.
    pub total: usize,
}

impl Runs {
    pub fn add_row(&mut self, colors: &[u8], repeats: usize) {
        for_each_run(colors, |color, run| self.runs.push(PixelRun { color, length: run.len() as u32 }));
        self.end_row(repeats);
    }

    /// Adds a row in which each pixel that is the same in `before` is `transparent`.
    pub fn add_row_over(&mut self, colors: &[u8], before: &[u8], transparent: u8, repeats: usize) {
        let mut at = 0;
        while at < colors.len() {
            let (color, length) = match common_prefix(&colors[at..], &before[at..]) {
                0 => {
                    let is_new = |&(&now, &before): &(&u8, &u8)| now == colors[at] && now != before;
                    (colors[at], colors[at..].iter().zip(&before[at..]).take_while(is_new).count())
                }
                unchanged => (transparent, unchanged),
            };
            self.runs.push(PixelRun { color, length: length as u32 });
            at += length;
        }
        self.end_row(repeats);
    }

    fn end_row(&mut self, repeats: usize) {
        self.total += (self.runs.len() - self.rows.last().map_or(0, |&(end, _)| end)) * repeats;
        self.rows.push((self.runs.len(), repeats));
    }

    pub fn compress(&self, colors: usize) -> Vec<u8> {
        let mut compressor = Chains::new(colors);
        let mut start = 0;
        for &(end, repeats) in &self.rows {
            (0..repeats).for_each(|_| compressor.extend(&self.runs[start..end]));
            start = end;
        }
        compressor.finish()
    }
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
