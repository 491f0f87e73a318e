//! Frames as the package hands them over.

use std::time::Duration;

use gridreel::{Color, Frame};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

/// The forms of `Packed` in `_frames.py`.
#[derive(FromPyObject)]
pub enum Packed {
    /// NumPy's name for the type, the shape, and the bytes.
    Array(String, Vec<u64>, PyBackedBytes),
    // Triples are bytes too, so they must be tried before pairs.
    Voxels(Triples),
    VoxelNumbers(Triples, Vec<f64>),
    VoxelWords(Triples, Vec<String>),
    Places(PyBackedBytes),
    PlacedNumbers(PyBackedBytes, Vec<f64>),
    PlacedWords(PyBackedBytes, Vec<String>),
    Text(Vec<String>),
    Words(Vec<Vec<String>>),
}

/// The class of this name in `_volumes.py`.
#[derive(FromPyObject)]
pub struct Triples {
    xyz: PyBackedBytes,
}

impl Triples {
    fn places(&self) -> impl Iterator<Item = [f64; 3]> {
        let (floats, _) = self.xyz.as_chunks::<8>();
        let (triples, _) = floats.as_chunks::<3>();
        triples.iter().map(|triple| triple.map(f64::from_ne_bytes))
    }
}

impl Packed {
    pub fn borrowed(&self) -> Frame<'_> {
        match self {
            Self::Array(dtype, shape, bytes) => Frame::from_bytes(dtype, shape, bytes),
            Self::Voxels(at) => Frame::from_voxels(at.places()),
            Self::VoxelNumbers(at, numbers) => {
                Frame::from_voxel_numbers(at.places().zip(numbers.iter().copied()))
            }
            Self::VoxelWords(at, words) => Frame::from_voxel_words(at.places().zip(words)),
            Self::Places(at) => Frame::from_places(places(at)),
            Self::PlacedNumbers(at, numbers) => {
                Frame::from_placed_numbers(places(at).zip(numbers.iter().copied()))
            }
            Self::PlacedWords(at, words) => Frame::from_placed_words(places(at).zip(words)),
            Self::Text(rows) => Frame::from_lines(rows),
            Self::Words(rows) => Frame::from_words(rows),
        }
    }
}

/// What goes with a frame's cells.
pub struct Extras {
    pub marks: Vec<(Color, PyBackedBytes)>,
    pub caption: String,
    /// In seconds.
    pub hold: Option<f64>,
    /// An animated file's own delay in seconds, and its total plays.
    pub playback: Option<(f64, u32)>,
}

impl Extras {
    pub fn add_to(self, frame: Frame<'_>) -> Frame<'_> {
        let mut frame = frame.caption(self.caption);
        for (color, at) in self.marks {
            frame = frame.mark(color, places(&at));
        }
        if let Some(seconds) = self.hold {
            frame = frame.hold(duration(seconds));
        }
        if let Some((seconds, plays)) = self.playback {
            frame = frame.playback(duration(seconds), plays);
        }
        frame
    }
}

/// Packed pairs of floats, which cross far faster than tuples do.
fn places(bytes: &[u8]) -> impl Iterator<Item = [f64; 2]> {
    let (floats, _) = bytes.as_chunks::<8>();
    let (pairs, _) = floats.as_chunks::<2>();
    pairs.iter().map(|pair| pair.map(f64::from_ne_bytes))
}

/// A time that is out of range becomes one that the library refuses.
fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}
