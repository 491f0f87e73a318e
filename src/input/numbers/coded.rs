//! A fast path for frames of numbers that take one byte a cell. There are at most 256 different
//! numbers, so each is decoded once, and the cells are only counted and looked up.

use super::Element;
use crate::input::coloring::Numbering;
use crate::input::raster::{Cells, Raster};

/// A frame whose cells are one undecoded byte each, with the number and the count of each byte that
/// occurs.
pub struct Coded {
    pub element: Element,
    pub codes: Vec<u8>,
    /// The codes that occur, and for each its number and its count.
    present: Vec<u8>,
    pub numbers: Vec<f64>,
    pub counts: Vec<usize>,
}

impl Coded {
    pub fn new(element: Element, codes: Vec<u8>) -> Self {
        let counted = (0..=u8::MAX).zip(histogram(&codes));
        let (present, counts): (Vec<u8>, _) = counted.filter(|&(_, count)| count > 0).unzip();
        Self {
            element,
            codes,
            numbers: element.decode(&present),
            present,
            counts,
        }
    }

    /// Converts the frame to a raster. `numbering` must be `Numbering::Listed`.
    pub fn raster(mut self, (width, height): (usize, usize), numbering: &Numbering) -> Raster {
        let few = numbering.raster(self.numbers.len(), 1, &self.numbers);
        let Cells::Indexed { values, indices } = few.cells else {
            unreachable!("so few listed numbers are indexed")
        };
        let mut table = [0; 256];
        self.present
            .iter()
            .zip(indices)
            .for_each(|(&code, index)| table[usize::from(code)] = index);
        self.codes
            .iter_mut()
            .for_each(|code| *code = table[usize::from(*code)]);
        Raster {
            width,
            height,
            cells: Cells::Indexed {
                values,
                indices: self.codes,
            },
        }
    }
}

fn histogram(codes: &[u8]) -> [usize; 256] {
    let mut counts = [0; 256];
    for block in codes.chunks(128) {
        // Truth values can be summed many at a time.
        if block.iter().fold(0, |all, code| all | code) <= 1 {
            let ones = usize::from(block.iter().sum::<u8>());
            (counts[0], counts[1]) = (counts[0] + block.len() - ones, counts[1] + ones);
        } else {
            block
                .iter()
                .for_each(|&code| counts[usize::from(code)] += 1);
        }
    }
    counts
}
