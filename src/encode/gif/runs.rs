//! Cuts the rows of a GIF frame into runs of one colour, ready for LZW. Pixels that have not
//! changed since the frame before may become runs of transparency.

use std::iter::repeat_n;

use super::lzw::{Chains, PixelRun};
use crate::model::for_each_run;

/// How pixels that did not change are left as they were.
#[derive(Clone, Copy)]
pub struct Keeping {
    pub transparent: u8,
    /// Whether a stretch of one colour is left too. Written out, it may join the runs beside it.
    pub plain_stretches: bool,
}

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
        for_each_run(colors, |color, run| {
            self.runs.push(PixelRun {
                color,
                length: run.len() as u32,
            })
        });
        self.end_row(repeats);
    }

    /// Adds a row that may keep the pixels that are the same in `before`.
    pub fn add_row_over(&mut self, colors: &[u8], before: &[u8], keeping: Keeping, repeats: usize) {
        let mut at = 0;
        while at < colors.len() {
            let (color, length) = match common_prefix(&colors[at..], &before[at..]) {
                0 => {
                    let is_new = |&(&now, &before): &(&u8, &u8)| now == colors[at] && now != before;
                    (
                        colors[at],
                        colors[at..]
                            .iter()
                            .zip(&before[at..])
                            .take_while(is_new)
                            .count(),
                    )
                }
                same if keeping.plain_stretches
                    || colors[at..at + same - 1] != colors[at + 1..at + same] =>
                {
                    (keeping.transparent, same)
                }
                same => (colors[at], same),
            };
            self.runs.push(PixelRun {
                color,
                length: length as u32,
            });
            at += length;
        }
        self.end_row(repeats);
    }

    fn end_row(&mut self, repeats: usize) {
        self.total += (self.runs.len() - self.rows.last().map_or(0, |&(end, _)| end)) * repeats;
        self.rows.push((self.runs.len(), repeats));
    }

    /// The pixels of this colour in all rows, counting repeats.
    pub fn pixels_of(&self, color: u8) -> usize {
        self.shown_rows()
            .flatten()
            .filter(|run| run.color == color)
            .map(|run| run.length as usize)
            .sum()
    }

    fn shown_rows(&self) -> impl Iterator<Item = &[PixelRun]> {
        let starts = [0].into_iter().chain(self.rows.iter().map(|&(end, _)| end));
        starts
            .zip(&self.rows)
            .flat_map(|(start, &(end, repeats))| repeat_n(&self.runs[start..end], repeats))
    }

    pub fn compress(&self) -> Vec<u8> {
        // Codes start narrower where only the first few colours are used.
        let mut compressor =
            Chains::new(1 + usize::from(self.runs.iter().map(|run| run.color).max().unwrap_or(0)));
        self.shown_rows().for_each(|row| compressor.extend(row));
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
    length
        + a[length..]
            .iter()
            .zip(&b[length..])
            .take_while(|(a, b)| a == b)
            .count()
}
