//! A raster as the spool holds it: as few bits a cell as its values need, and deflated when it is
//! large and plain enough to shrink much.

use std::borrow::Cow;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::raster::{Cells, Raster};
use crate::model::Result;

/// Cells that take more bytes than this may be worth the time to deflate.
const LARGE: usize = 1 << 20;
/// The bytes of the four numbers that a packed raster starts with.
const HEADER: usize = 16;

/// The width, the height, the number of listed values and whether the cells are deflated; those
/// values; then the cells.
pub struct Packed {
    pub size: (usize, usize),
    pub bytes: Vec<u8>,
}

impl Packed {
    pub fn of(raster: &Raster) -> Result<Self> {
        let all_values;
        let (values, cells): (&[u32], Cow<[u8]>) = match &raster.cells {
            Cells::Indexed { values, indices } => match cells_per_byte(values.len()) {
                8 => (values, squeeze::<8>(indices).into()),
                2 => (values, squeeze::<2>(indices).into()),
                _ => (values, indices.into()),
            },
            Cells::Short(_) | Cells::Direct(_) => {
                all_values = raster.listed_values();
                (&[], bytemuck::cast_slice(&all_values).into())
            }
        };
        let is_deflated = cells.len() > LARGE && is_repetitive(&cells);
        let header = [
            raster.width,
            raster.height,
            values.len(),
            is_deflated.into(),
        ];
        let mut bytes = bytemuck::cast_slice(&header.map(|word| word as u32)).to_vec();
        bytes.extend_from_slice(bytemuck::cast_slice(values));
        if is_deflated {
            let mut encoder = DeflateEncoder::new(bytes, Compression::fast());
            encoder.write_all(&cells)?;
            bytes = encoder.finish()?;
        } else {
            bytes.extend_from_slice(&cells);
        }
        Ok(Self {
            size: raster.size(),
            bytes,
        })
    }
}

/// Whether most of a sample of four-byte words equal the next. Noise and photographs shrink little,
/// and take longer to deflate than to draw.
fn is_repetitive(cells: &[u8]) -> bool {
    const SAMPLES: usize = 1000;
    let (words, _) = cells.as_chunks::<4>();
    let pairs = words.windows(2).step_by((words.len() / SAMPLES) | 1);
    2 * pairs.filter(|pair| pair[0] == pair[1]).count() > SAMPLES
}

/// The inverse of [`Packed::of`].
pub fn unpack(bytes: &[u8]) -> Result<Raster> {
    let header: [u32; 4] = bytemuck::pod_read_unaligned(&bytes[..HEADER]);
    let [width, height, listed, is_deflated] = header.map(|word| word as usize);
    let (values, mut stored) = bytes[HEADER..].split_at(4 * listed);
    let count = width * height;
    let mut inflated = Vec::new();
    if is_deflated != 0 {
        let length = match listed {
            0 => 4 * count,
            _ => count.div_ceil(cells_per_byte(listed)),
        };
        inflated.resize(length, 0);
        DeflateDecoder::new(stored).read_exact(&mut inflated)?;
        stored = &inflated;
    }
    let indexed = |indices| Cells::Indexed {
        values: words(values),
        indices,
    };
    let cells = match cells_per_byte(listed) {
        _ if listed == 0 => Cells::Direct(words(stored)),
        8 => indexed(spread::<8>(stored, count)),
        2 => indexed(spread::<2>(stored, count)),
        _ => indexed(stored.to_vec()),
    };
    Ok(Raster {
        width,
        height,
        cells,
    })
}

fn words(bytes: &[u8]) -> Vec<u32> {
    let (words, _) = bytes.as_chunks();
    words.iter().map(|&word| u32::from_ne_bytes(word)).collect()
}

fn cells_per_byte(values: usize) -> usize {
    match values {
        0..=2 => 8,
        3..=16 => 2,
        _ => 1,
    }
}

fn squeeze<const PER_BYTE: usize>(indices: &[u8]) -> Vec<u8> {
    let byte = |cells: &[u8]| {
        cells
            .iter()
            .enumerate()
            .fold(0, |byte, (at, &cell)| byte | cell << (at * 8 / PER_BYTE))
    };
    let (whole, rest) = indices.as_chunks::<PER_BYTE>();
    whole
        .iter()
        .map(|cells| byte(cells))
        .chain((!rest.is_empty()).then(|| byte(rest)))
        .collect()
}

fn spread<const PER_BYTE: usize>(bytes: &[u8], count: usize) -> Vec<u8> {
    let bits = 8 / PER_BYTE;
    let cells = |&byte: &u8| {
        std::array::from_fn::<u8, PER_BYTE, _>(|at| (byte >> (at * bits)) & ((1 << bits) - 1))
    };
    let mut indices = bytes.iter().map(cells).collect::<Vec<_>>().into_flattened();
    indices.truncate(count);
    indices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_frame_is_deflated_only_if_it_is_plain() {
        for (run, is_deflated) in [(1, false), (50, true)] {
            let values = (0..1 << 20).map(|offset| offset / run);
            let raster = Raster::from_values(1 << 10, 1 << 10, values);
            let bytes = Packed::of(&raster).unwrap().bytes;
            assert_eq!(bytes.len() < 4 << 20, is_deflated);
            assert!(unpack(&bytes).unwrap() == raster);
        }
    }

    #[test]
    fn any_number_of_values_survives_packing() {
        let mut random = fastrand::Rng::with_seed(2);
        for (distinct, width) in [
            (1, 3),
            (2, 13),
            (3, 7),
            (16, 33),
            (17, 40),
            (256, 99),
            (257, 99),
            (9000, 9001),
        ] {
            let choices: Vec<u32> = (0..distinct).map(|_| random.u32(..)).collect();
            let values: Vec<u32> = (0..width * 37)
                .map(|_| choices[random.usize(..distinct)])
                .collect();
            let raster = Raster::from_values(width, 37, values.iter().copied());
            assert_eq!(matches!(raster.cells, Cells::Direct(_)), distinct > 256);
            assert!(
                unpack(&Packed::of(&raster).unwrap().bytes)
                    .unwrap()
                    .values()
                    .eq(values),
                "{distinct}"
            );
        }
    }
}
