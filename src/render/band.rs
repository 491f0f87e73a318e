//! Rows of pixels, where a repeated row is stored once.

/// A rectangle of pixels: palette indices of one byte each, or RGBA in four.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Band {
    pub width: usize,
    /// Bytes a pixel.
    pub depth: usize,
    /// The distinct rows, one after another.
    pub data: Vec<u8>,
    /// How many times each is shown.
    pub repeats: Vec<u32>,
}

impl Band {
    /// A band with no rows yet.
    pub fn empty(width: usize, depth: usize) -> Self {
        Self {
            width,
            depth,
            data: Vec::new(),
            repeats: Vec::new(),
        }
    }

    /// A band in which no row is repeated.
    pub fn dense(width: usize, depth: usize, data: Vec<u8>) -> Self {
        Self {
            width,
            depth,
            repeats: vec![1; data.len() / (width * depth)],
            data,
        }
    }

    pub fn height(&self) -> usize {
        self.repeats.iter().map(|&repeats| repeats as usize).sum()
    }

    /// Each distinct row, and how many times it is shown.
    pub fn runs(&self) -> impl Iterator<Item = (&[u8], usize)> + Clone {
        self.data
            .chunks_exact(self.width * self.depth)
            .zip(self.repeats.iter().map(|&repeats| repeats as usize))
    }

    /// Every row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.runs()
            .flat_map(|(row, repeats)| std::iter::repeat_n(row, repeats))
    }

    /// Puts `below` under this band.
    pub fn append(&mut self, below: &Band) {
        self.data.extend_from_slice(&below.data);
        self.repeats.extend_from_slice(&below.repeats);
    }
}
