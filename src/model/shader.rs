//! Area shading that visits only the lit cells, and gives whatever is left of each pixel to the
//! background.

use super::{Axis, BACKGROUND, Cover, Region, Tint};

/// The first column of a block of 8x8 bits.
const LEFT: u64 = u64::from_le_bytes([1; 8]);

/// The least share that a lit cell takes of its pixel, so that it is not lost in the noise of
/// floats.
const FAINTEST: f64 = 1e-7;

/// Accumulates the mean colour of each pixel from the lit cells under it. `finish` adds the
/// background.
pub struct Shader<'a> {
    columns: Vec<Cover>,
    rows: Vec<Cover>,
    tints: &'a [Tint],
    out: &'a mut [Tint],
    /// The share of each pixel that is lit.
    lit: Vec<f64>,
}

impl<'a> Shader<'a> {
    pub fn new(x: &Axis, y: &Axis, tints: &'a [Tint], out: &'a mut [Tint]) -> Self {
        out.fill(Tint::default());
        Self {
            columns: x.covers(),
            rows: y.covers(),
            tints,
            lit: vec![0.0; out.len()],
            out,
        }
    }

    /// The cells in view.
    pub fn region(&self) -> Region {
        let end = |covers: &[Cover]| covers[covers.len() - 1].last + 1;
        Region::between(
            self.columns[0].first,
            self.rows[0].first,
            end(&self.columns),
            end(&self.rows),
        )
    }

    /// Adds cells that take this `share` of one pixel, and their part of its mean.
    pub fn add_to(&mut self, x: usize, y: usize, tint: Tint, share: f64) {
        self.out[y * self.columns.len() + x] += tint;
        self.lit[y * self.columns.len() + x] += share;
    }

    /// Adds the lit cells of the block of 8x8 whose top-left cell is (`left`, `top`).
    pub fn add(&mut self, left: i128, top: i128, bits: u64, swatch: u8) {
        let columns = over(&self.columns, left);
        let tint = self.tints[usize::from(swatch)];
        for (y, row) in over(&self.rows, top) {
            let down =
                parts(row, top).map(|(from, to, height)| (bits & span(8 * from, 8 * to), height));
            for (x, column) in columns.clone() {
                let mut share = 0.0;
                for (from, to, width) in parts(column, left) {
                    let strip = LEFT * span(from, to);
                    for (cells, height) in down.into_iter().filter(|(cells, _)| cells & strip != 0)
                    {
                        share += f64::from((cells & strip).count_ones()) * width * height;
                    }
                }
                self.out[y * self.columns.len() + x] += tint * share;
                self.lit[y * self.columns.len() + x] += share;
            }
        }
    }

    pub fn finish(self) {
        let background = self.tints[usize::from(BACKGROUND)];
        for (pixel, lit) in self.out.iter_mut().zip(self.lit) {
            *pixel = match lit {
                0.0 => background,
                ..FAINTEST => *pixel * (FAINTEST / lit) + background * (1.0 - FAINTEST),
                _ => *pixel + background * (1.0 - lit).max(0.0),
            };
        }
    }
}

/// The pixels that lie over the 8 cells from `start`.
fn over(covers: &[Cover], start: i128) -> impl Iterator<Item = (usize, &Cover)> + Clone {
    let first = covers.partition_point(|cover| cover.last < start);
    (first..)
        .zip(&covers[first..])
        .take_while(move |(_, cover)| cover.first < start + 8)
}

/// A pixel's first cell, its whole cells and its last, as ranges within the 8 cells from `start`,
/// each with the share of the pixel that one of its cells takes.
fn parts(cover: &Cover, start: i128) -> [(u32, u32, f64); 3] {
    let edges = [
        cover.first,
        cover.first + 1,
        cover.last.max(cover.first + 1),
        cover.last + 1,
    ];
    let [first, second, last, end] = edges.map(|edge| (edge - start).clamp(0, 8) as u32);
    [
        (first, second, cover.head),
        (second, last, cover.body[0]),
        (last, end, cover.tail),
    ]
}

/// The bits from `from` up to `to`.
fn span(from: u32, to: u32) -> u64 {
    ((1u128 << to) - (1u128 << from)) as u64
}
