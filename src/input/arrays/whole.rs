//! An array that is held whole as floats, for data that is not frames.

use std::io::Read;

use super::archive::{each_array, is_archive};
use super::header::Header;
use crate::model::panics::decoding;
use crate::model::{Error, Job, Result};

pub struct WholeArray {
    pub shape: Vec<u64>,
    /// The last axis changes fastest.
    pub numbers: Vec<f64>,
}

impl WholeArray {
    /// The array of a `.npy` file.
    pub fn read(mut bytes: impl Read, job: &Job) -> Result<Self> {
        let header = Header::read(&mut bytes)?;
        let length = header.total_bytes() - u128::from(header.header_bytes);
        let count = length / header.element.size() as u128;
        job.afford(
            count.saturating_mul(32),
            "this array",
            ["save fewer frames"],
        )?;
        let mut data = Vec::new();
        if bytes.take(length as u64).read_to_end(&mut data)? as u128 != length {
            return Err(header.cut_off_error());
        }
        let mut numbers = header.element.decode(&data);
        if header.is_by_columns {
            numbers = in_rows(&numbers, &header.shape);
        }
        let shape = header.shape;
        Ok(Self { shape, numbers })
    }

    /// The two arrays of these `names`, or `None` if `bytes` are no archive.
    pub fn pair_in(bytes: &[u8], names: [&str; 2], job: &Job) -> Result<Option<[Self; 2]>> {
        if !is_archive(bytes) {
            return Ok(None);
        }
        let named = |name: &str| {
            let mut arrays = Vec::new();
            let read = decoding(|| {
                each_array(bytes, None, Some(name), job, |_, array, _| {
                    arrays.push(Self::read(array, job)?);
                    Ok(true)
                })
            });
            match (read, <[Self; 1]>::try_from(arrays)) {
                (Ok(()), Ok([array])) => Ok(array),
                _ => Err(
                    Error::input(format!("this archive has no sound array called {name}"))
                        .remedy(format!("save two, called {} and {}", names[0], names[1])),
                ),
            }
        };
        Ok(Some([named(names[0])?, named(names[1])?]))
    }

    /// The part that has this `index` along `axis`, without that axis.
    pub fn slice(&self, axis: usize, index: usize) -> Self {
        let mut shape = self.shape.clone();
        let length = shape.remove(axis) as usize;
        let block: u64 = shape[axis..].iter().product();
        let blocks = self.numbers.chunks(block.max(1) as usize);
        let numbers = blocks
            .skip(index)
            .step_by(length)
            .flatten()
            .copied()
            .collect();
        Self { shape, numbers }
    }
}

/// Reorders `numbers` whose first axis changes fastest.
fn in_rows(numbers: &[f64], shape: &[u64]) -> Vec<f64> {
    let number_at = |mut offset: usize| {
        let mut by_columns = 0;
        for &length in shape.iter().rev() {
            by_columns = by_columns * length as usize + offset % length as usize;
            offset /= length as usize;
        }
        numbers[by_columns]
    };
    (0..numbers.len()).map(number_at).collect()
}
