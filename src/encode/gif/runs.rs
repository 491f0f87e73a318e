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

impl Keeping {
    pub fn all(transparent: u8) -> Self {
        Self {
            transparent,
            plain_stretches: true,
        }
    }
}

/// Rows of runs, each row stored once.
#[derive(Default)]
pub struct Runs {
    runs: Vec<PixelRun>,
    /// Where each row's runs end, and how many times it is shown.
    rows: Vec<(usize, usize)>,
    /// The runs of all rows, counting repeats.
    pub total: usize,
    /// Room for one row with its kept pixels made transparent.
    written: Vec<u8>,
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
        let mut written = std::mem::take(&mut self.written);
        written.clear();
        let keep = |(&now, &before): (&u8, &u8)| {
            if now == before {
                keeping.transparent
            } else {
                now
            }
        };
        written.extend(colors.iter().zip(before).map(keep));
        if !keeping.plain_stretches {
            let mut plain = Vec::new();
            for_each_run(&written, |color, run| {
                let stretch = &colors[run.clone()];
                if color == keeping.transparent && stretch[1..] == stretch[..run.len() - 1] {
                    plain.push(run);
                }
            });
            for run in plain {
                written[run.clone()].copy_from_slice(&colors[run]);
            }
        }
        self.add_row(&written, repeats);
        self.written = written;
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
