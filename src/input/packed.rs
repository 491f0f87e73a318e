//! A raster as the spool holds it: as few bits a cell as its values need, and deflated when it is
//! large.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::raster::{Cells, Raster};
use crate::model::Result;

/// Cells that take more bytes than this are worth the time to deflate.
const LARGE: usize = 1 << 20;

/// The width, the height and the number of listed values; those values; then the cells.
pub struct Packed {
    pub size: (usize, usize),
    pub bytes: Vec<u8>,
}

impl Packed {
    pub fn of(raster: &Raster) -> Result<Self> {
        let (values, cells): (&[u32], Vec<u8>) = match &raster.cells {
            Cells::Direct(values) => (
                &[],
                values
                    .iter()
                    .flat_map(|value| value.to_le_bytes())
                    .collect(),
            ),
            Cells::Indexed { values, indices } => match cells_per_byte(values.len()) {
                8 => (values, squeeze::<8>(indices)),
                2 => (values, squeeze::<2>(indices)),
                _ => (values, indices.clone()),
            },
        };
        let header = [
            raster.width as u32,
            raster.height as u32,
            values.len() as u32,
        ];
        let mut bytes: Vec<u8> = header
            .iter()
            .chain(values)
            .flat_map(|word| word.to_le_bytes())
            .collect();
        if cells.len() > LARGE {
            let mut encoder = DeflateEncoder::new(bytes, Compression::fast());
            encoder.write_all(&cells)?;
            bytes = encoder.finish()?;
        } else {
            bytes.extend(cells);
        }
        Ok(Self {
            size: raster.size(),
            bytes,
        })
    }
}

/// The inverse of [`Packed::of`].
pub fn unpack(bytes: &[u8]) -> Result<Raster> {
    let [width, height, listed] =
        [0, 1, 2].map(|index| words(&bytes[4 * index..][..4])[0] as usize);
    let (values, mut stored) = bytes[12..].split_at(4 * listed);
    let count = width * height;
    let length = if listed == 0 {
        4 * count
    } else {
        count.div_ceil(cells_per_byte(listed))
    };
    let mut inflated = Vec::new();
    if length > LARGE {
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
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| u32::from_le_bytes(word))
        .collect()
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
