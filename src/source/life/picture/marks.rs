//! A source made of scattered blocks of coloured cells. Drawing it costs only the pixels and the
//! blocks in their rows, however wide the view is.

use std::ops::RangeInclusive;

use crate::model::{Axis, BACKGROUND, Shader, Source, Tint, Window};
use crate::source::life::plane::{BitBlock, ones};

/// Blocks in reading order, each with the swatch of its cells. Several may share a place, but no
/// cell.
pub struct Marks {
    blocks: Vec<(BitBlock, u8)>,
    /// The place of block (0, 0), in blocks.
    origin: [i128; 2],
}

impl FromIterator<(BitBlock, u8)> for Marks {
    fn from_iter<I: IntoIterator<Item = (BitBlock, u8)>>(marks: I) -> Self {
        let mut marks: Vec<(BitBlock, u8)> = marks.into_iter().collect();
        marks.sort_by_key(|(block, _)| block.place());
        Self {
            blocks: marks,
            origin: [0, 0],
        }
    }
}

impl Marks {
    /// The same blocks, counted from the cell `origin`, which starts a block.
    pub fn counted_from(self, origin: [i128; 2]) -> Self {
        Self {
            origin: origin.map(|at| at >> 3),
            ..self
        }
    }

    /// Visits each block that overlaps these cells, with the place of its top-left cell.
    fn each(
        &self,
        x: RangeInclusive<i128>,
        y: RangeInclusive<i128>,
        mut visit: impl FnMut(i128, i128, u64, u8),
    ) {
        let place = |block: &BitBlock| {
            (
                self.origin[1] + i128::from(block.y),
                self.origin[0] + i128::from(block.x),
            )
        };
        let from = |marks: &[(BitBlock, u8)], first| {
            marks.partition_point(|(block, _)| place(block) < first)
        };
        let (left, right) = (x.start() >> 3, x.end() >> 3);
        let mut rest = &self.blocks[from(&self.blocks, (y.start() >> 3, left))..];
        while let Some((block, swatch)) = rest
            .first()
            .filter(|(block, _)| place(block).0 <= y.end() >> 3)
        {
            let (row, column) = place(block);
            let skipped = match column {
                _ if column < left => from(rest, (row, left)),
                _ if column > right => from(rest, (row + 1, left)),
                _ => {
                    visit(8 * column, 8 * row, block.bits, *swatch);
                    1
                }
            };
            rest = &rest[skipped..];
        }
    }
}

/// Draws the block whose top-left cell is (`x`, `y`), which overlaps `window` or lies near it.
pub fn stamp(window: Window, [x, y]: [i128; 2], bits: u64, swatch: u8, out: &mut [u8]) {
    let (left, top) = ((x - window.x) as isize, (y - window.y) as isize);
    let fits = |start: isize, length: usize| start >= 0 && start as usize + 8 <= length;
    if fits(left, window.width) && fits(top, window.height) {
        let corner = top as usize * window.width + left as usize;
        return stamp_rows(bits, swatch, &mut out[corner..], window.width);
    }
    for bit in ones(bits) {
        let column = (bit & 7).wrapping_add_signed(left);
        let row = (bit >> 3).wrapping_add_signed(top);
        if column < window.width && row < window.height {
            out[row * window.width + column] = swatch;
        }
    }
}

/// Draws a whole block at the start of `out`, eight cells at a time and with no branch on them.
fn stamp_rows(bits: u64, swatch: u8, out: &mut [u8], width: usize) {
    /// For each row of a block, a byte of ones for each live cell.
    const MASKS: [u64; 256] = {
        let mut masks = [0; 256];
        let mut row = 1;
        while row < 256 {
            masks[row] = masks[row / 2] << 8 | (0xff * (row as u64 & 1));
            row += 1;
        }
        masks
    };
    let paint = u64::from_le_bytes([swatch; 8]);
    for (y, row) in bits.to_le_bytes().into_iter().enumerate() {
        let cells: &mut [u8; 8] = out[y * width..].first_chunk_mut().expect("the block fits");
        let mask = MASKS[usize::from(row)];
        *cells = (u64::from_le_bytes(*cells) & !mask | paint & mask).to_le_bytes();
    }
}

impl Source for Marks {
    fn fill(&self, window: Window, out: &mut [u8]) {
        out.fill(BACKGROUND);
        let region = window.region();
        self.each(
            window.x..=region.right() - 1,
            window.y..=region.bottom() - 1,
            |x, y, bits, swatch| {
                stamp(window, [x, y], bits, swatch, out);
            },
        );
    }

    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        out.fill(BACKGROUND);
        let columns: Vec<i128> = x.cells().collect();
        for (y, pixels) in y.cells().zip(out.chunks_exact_mut(columns.len())) {
            let mut first = 0;
            self.each(
                columns[0]..=columns[columns.len() - 1],
                y..=y,
                |left, top, bits, swatch| {
                    let row = (bits >> (8 * (y - top))) as u8;
                    if row != 0 {
                        first += columns[first..].partition_point(|&column| column < left);
                        let over = columns[first..]
                            .iter()
                            .take_while(|&&column| column < left + 8);
                        let lit = over
                            .zip(&mut pixels[first..])
                            .filter(|(column, _)| row >> (*column - left) & 1 == 1);
                        for (_, pixel) in lit {
                            *pixel = swatch;
                        }
                    }
                },
            );
        }
    }

    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        let mut shader = Shader::new(x, y, tints, out);
        let cells = shader.region();
        self.each(
            cells.x()..=cells.right() - 1,
            cells.y()..=cells.bottom() - 1,
            |left, top, bits, swatch| shader.add(left, top, bits, swatch),
        );
        shader.finish();
    }

    fn summarizes(&self) -> bool {
        true
    }
}
