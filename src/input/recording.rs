//! Frames that have been read, and wait in the spool until the canvas and the colours are known.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::packed::{Packed, unpack};
use super::raster::Raster;
use super::spool::Records;
use crate::model::{Color, Job, Place, Result};

/// Reads frames of numbers, from the records that were pushed for them.
pub trait Unpacker: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn raster(&self, record: &[u8]) -> Result<Raster>;

    /// The number in each cell, which a raster of shades only comes close to.
    fn numbers(&self, record: &[u8]) -> Result<Vec<f64>>;
}

/// Turns a listed place into a column and a row, which need not be whole.
pub type Locator = dyn Fn(Place) -> Place + Send + Sync + UnwindSafe + RefUnwindSafe;

/// Something that is painted over frames as they are drawn.
pub trait Overlay: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Paints over frame `index`. What the cells must show through is left to the caller.
    fn paint(&self, index: usize, raster: &mut Raster) -> Result<Vec<Tint>>;
}

/// A translucent colour, and whether it lies on each cell of a raster.
pub struct Tint {
    pub color: Color,
    pub cells: Vec<bool>,
}

/// A frame with its marks.
pub struct MarkedFrame {
    pub raster: Raster,
    pub tints: Vec<Tint>,
}

/// An input's frames and captions, packed in spools and read back by index. The cells hold values
/// that a `Legend` turns into colours.
pub struct Recording {
    frames: Records,
    /// It is there if the frames were pushed as numbers, and not as packed rasters.
    pub unpacker: Option<Box<dyn Unpacker>>,
    pub overlay: Option<Box<dyn Overlay>>,
    /// It is there if the frames are lists of places.
    pub locate: Option<Arc<Locator>>,
    captions: Records,
    /// The greatest width and the greatest height.
    largest: (usize, usize),
    sizes_differ: bool,
    /// Whether a program printed them, and so chose where things lie in each.
    pub is_printed: bool,
    /// The top-left cell, if the frames lie on an endless plane.
    pub origin: Option<[i128; 2]>,
}

impl Recording {
    pub fn new(job: &Job) -> Self {
        Self {
            frames: Records::new(job),
            unpacker: None,
            overlay: None,
            locate: None,
            captions: Records::new(job),
            largest: (0, 0),
            sizes_differ: false,
            is_printed: false,
            origin: None,
        }
    }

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
        self.largest = (
            self.largest.0.max(frame.size.0),
            self.largest.1.max(frame.size.1),
        );
        self.captions.push(caption.as_bytes())?;
        self.frames.push(&frame.bytes)
    }

    /// Gives every frame the size that the unpacker will give it.
    pub fn resize(&mut self, size: (usize, usize)) {
        self.largest = size;
        self.sizes_differ = false;
    }

    /// The bytes that were pushed for a frame.
    pub fn record(&self, index: usize) -> Result<Vec<u8>> {
        self.frames.get(index)
    }

    pub fn spooled(&self) -> u64 {
        self.frames.spooled()
    }

    pub fn raster(&self, index: usize) -> Result<Raster> {
        let record = self.record(index)?;
        match &self.unpacker {
            Some(unpacker) => unpacker.raster(&record),
            None => unpack(&record),
        }
    }

    /// The number in each cell of a frame, or none if it did not come as numbers.
    pub fn numbers(&self, index: usize) -> Result<Vec<f64>> {
        match &self.unpacker {
            Some(unpacker) => unpacker.numbers(&self.record(index)?),
            None => Ok(Vec::new()),
        }
    }

    pub fn marked(&self, index: usize) -> Result<MarkedFrame> {
        let mut raster = self.raster(index)?;
        let tints = match &self.overlay {
            Some(overlay) => overlay.paint(index, &mut raster)?,
            None => Vec::new(),
        };
        Ok(MarkedFrame { raster, tints })
    }

    pub fn caption(&self, index: usize) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.captions.get(index)?).into_owned())
    }
}
