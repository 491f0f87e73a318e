//! Frames that have been read, and wait in the spool until the canvas and the colours are known.

use super::packed::{Packed, unpack};
use super::raster::Raster;
use super::spool::Records;
use crate::model::Result;

#[derive(Default)]
pub struct Recording {
    frames: Records,
    captions: Records,
    /// The greatest width and the greatest height.
    largest: (usize, usize),
    sizes_differ: bool,
    /// Whether a program printed them, and so chose where things lie in each.
    pub is_printed: bool,
}

impl Recording {
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    pub fn largest(&self) -> (usize, usize) {
        self.largest
    }

    pub fn sizes_differ(&self) -> bool {
        self.sizes_differ
    }

    /// Adds a frame. An empty caption means that it has none.
    pub fn push(&mut self, frame: &Packed, caption: &str) -> Result<()> {
        self.sizes_differ |= self.len() > 0 && frame.size != self.largest;
        self.largest = (self.largest.0.max(frame.size.0), self.largest.1.max(frame.size.1));
        self.captions.push(caption.as_bytes())?;
        self.frames.push(&frame.bytes)
    }

    pub fn raster(&self, index: usize) -> Result<Raster> {
        unpack(&self.frames.get(index)?)
    }

    pub fn caption(&self, index: usize) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.captions.get(index)?).into_owned())
    }
}
