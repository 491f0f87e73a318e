//! Rows of a band as PNG scanlines: packed to the fewest bits, and filtered.

use png::{BitDepth, ColorType};

use super::bits::pack_bits;
use crate::model::Color;
use crate::render::{Band, ColorTable};

pub const NO_FILTER: u8 = 0;
pub const SUB: u8 = 1;
pub const UP: u8 = 2;

/// The rows that are looked at to [suit](Storage::suited_to) a storage to a picture.
pub const SAMPLED_ROWS: usize = 8;

/// How the pixels of a colour table are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// Black on white, as one bit of grey, in which 0 is black.
    Bilevel,
    Indexed {
        bits: usize,
    },
    /// A byte a pixel, where neighbouring pixels have neighbouring entries, so that their differences
    /// compress best.
    Gradual,
    Rgb,
    Rgba,
}

impl Storage {
    pub fn of(table: &ColorTable) -> Self {
        match table.palette.as_deref() {
            Some([Color::WHITE, Color::BLACK]) => Self::Bilevel,
            Some(palette) => Self::Indexed {
                bits: (palette.len().next_power_of_two().ilog2() as usize).next_power_of_two(),
            },
            None if table.is_opaque() => Self::Rgb,
            None => Self::Rgba,
        }
    }

    /// This storage, or a better one for pixels that are like the `sample` of their rows.
    pub fn suited_to<Row: AsRef<[u8]>>(
        self,
        table: &ColorTable,
        sample: impl Iterator<Item = Row>,
    ) -> Self {
        /// Entries that are no further apart than this count as neighbours.
        const NEAR: u8 = 16;
        if self != (Self::Indexed { bits: 8 }) || !table.lists_a_painters_colors() {
            return self;
        }
        let mut steps = 0;
        let mut leaps = 0;
        for row in sample {
            for pair in row.as_ref().windows(2) {
                let difference = pair[0].abs_diff(pair[1]);
                steps += usize::from((1..=NEAR).contains(&difference));
                leaps += usize::from(difference > NEAR);
            }
        }
        if steps > leaps { Self::Gradual } else { self }
    }

    pub fn header(self) -> (ColorType, BitDepth) {
        match self {
            Self::Bilevel => (ColorType::Grayscale, BitDepth::One),
            Self::Indexed { bits } => (
                ColorType::Indexed,
                BitDepth::from_u8(bits as u8).unwrap_or(BitDepth::Eight),
            ),
            Self::Gradual => (ColorType::Indexed, BitDepth::Eight),
            Self::Rgb => (ColorType::Rgb, BitDepth::Eight),
            Self::Rgba => (ColorType::Rgba, BitDepth::Eight),
        }
    }

    pub fn has_whole_colors(self) -> bool {
        matches!(self, Self::Rgb | Self::Rgba)
    }

    /// The bytes of a scanline, with the one that names its filter.
    pub fn line_bytes(self, width: usize) -> usize {
        let (color, depth) = self.header();
        1 + (width * color.samples() * depth as usize).div_ceil(8)
    }

    /// Appends the scanlines of `band`. They refer to no row above it.
    pub fn append(self, band: &Band, lines: &mut Vec<u8>) {
        self.append_rows(band.runs(), band.width, lines);
    }

    /// The same for rows of `width` pixels, each with the number of times it is shown.
    pub fn append_rows<'a>(
        self,
        rows: impl Iterator<Item = (&'a [u8], usize)>,
        width: usize,
        lines: &mut Vec<u8>,
    ) {
        self.append_below(None, rows, width, lines);
    }

    /// The same, where the scanline before them holds the row `above`. A repeated row becomes
    /// zeros, and a new one keeps the byte patterns that deflate can match.
    pub fn append_below<'a>(
        self,
        mut above: Option<&'a [u8]>,
        rows: impl Iterator<Item = (&'a [u8], usize)>,
        width: usize,
        lines: &mut Vec<u8>,
    ) {
        let line_bytes = self.line_bytes(width);
        for (row, repeats) in rows {
            let start = lines.len();
            lines.resize(start + line_bytes * repeats, 0);
            let (first, others) = lines[start..].split_at_mut(line_bytes);
            others
                .iter_mut()
                .step_by(line_bytes)
                .for_each(|filter| *filter = UP);
            let (filter, line) = first
                .split_first_mut()
                .expect("a scanline names its filter");
            *filter = if above.replace(row) == Some(row) {
                UP
            } else {
                self.pack(row, line, true)
            };
        }
    }

    /// With `less_left`, whole colours and gradual entries are written as differences. Gives the filter that it used.
    pub fn pack(self, row: &[u8], line: &mut [u8], less_left: bool) -> u8 {
        match self {
            Self::Bilevel => pack_bits(row, line, 0xff),
            Self::Indexed { bits: 1 } => pack_bits(row, line, 0),
            Self::Indexed { bits: 2 } => pack_groups::<4>(row, line),
            Self::Indexed { bits: 4 } => pack_groups::<2>(row, line),
            Self::Gradual if less_left => {
                line[0] = row[0];
                for (byte, (own, left)) in line[1..].iter_mut().zip(row[1..].iter().zip(row)) {
                    *byte = own.wrapping_sub(*left);
                }
                return SUB;
            }
            Self::Rgb if less_left => return subtract_left::<3>(row, line),
            Self::Rgba if less_left => return subtract_left::<4>(row, line),
            Self::Rgb => {
                let pixels = line
                    .as_chunks_mut::<3>()
                    .0
                    .iter_mut()
                    .zip(row.as_chunks::<4>().0);
                pixels.for_each(|(bytes, pixel)| bytes.copy_from_slice(&pixel[..3]));
            }
            Self::Indexed { .. } | Self::Gradual | Self::Rgba => line.copy_from_slice(row),
        }
        NO_FILTER
    }
}

fn pack_groups<const PIXELS: usize>(row: &[u8], line: &mut [u8]) {
    let packed = |group: &[u8]| {
        (1..).zip(group).fold(0, |byte, (place, index)| {
            byte | index << (8 - 8 / PIXELS * place)
        })
    };
    let (whole, rest) = row.as_chunks::<PIXELS>();
    line.iter_mut()
        .zip(whole)
        .for_each(|(byte, group)| *byte = packed(group));
    if let Some(byte) = line.get_mut(whole.len()) {
        *byte = packed(rest);
    }
}

/// Whole pixels are subtracted many at a time, and only then lose any fourth byte.
fn subtract_left<const CHANNELS: usize>(row: &[u8], line: &mut [u8]) -> u8 {
    const AT_ONCE: usize = 64;
    line[..CHANNELS].copy_from_slice(&row[..CHANNELS]);
    let blocks = row[4..].chunks(4 * AT_ONCE).zip(row.chunks(4 * AT_ONCE));
    for ((pixels, lefts), bytes) in blocks.zip(line[CHANNELS..].chunks_mut(CHANNELS * AT_ONCE)) {
        let mut whole = [0; 4 * AT_ONCE];
        let mut packed = [0; 4 * AT_ONCE];
        whole
            .iter_mut()
            .zip(pixels.iter().zip(lefts))
            .for_each(|(it, (own, left))| *it = own.wrapping_sub(*left));
        for (index, pixel) in whole.as_chunks::<4>().0.iter().enumerate() {
            packed[CHANNELS * index..][..4].copy_from_slice(pixel);
        }
        bytes.copy_from_slice(&packed[..bytes.len()]);
    }
    SUB
}
