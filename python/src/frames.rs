//! Frames as the package hands them over.

use std::sync::Arc;
use std::time::Duration;

use gridreel::{Color, Frame};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::memory::ArrayMemory;
use crate::values::Typed;

/// The forms of `Packed` in `_frames.py`.
#[derive(FromPyObject)]
pub enum Packed {
    /// NumPy's name for the type, the shape, and the bytes.
    Array(String, Vec<u64>, PyBackedBytes),
    /// The same for an array that will not change, and so need not be copied.
    LastingArray(
        String,
        Vec<u64>,
        #[pyo3(from_py_with = shared)] Arc<ArrayMemory>,
    ),
    Characters(Characters),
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

fn shared(array: &Bound<PyAny>) -> PyResult<Arc<ArrayMemory>> {
    array.extract().map(Arc::new)
}

/// The class of this name in `_letters.py`.
#[derive(FromPyObject)]
pub struct Characters {
    width: usize,
    codes: PyBackedBytes,
}

impl Characters {
    fn characters(&self) -> impl Iterator<Item = char> {
        let character =
            |&code| char::from_u32(u32::from_ne_bytes(code)).unwrap_or(char::REPLACEMENT_CHARACTER);
        self.codes.as_chunks().0.iter().map(character)
    }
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
            Self::LastingArray(dtype, shape, memory) => {
                Frame::from_shared_bytes(dtype, shape, memory.clone())
            }
            Self::Characters(grid) => Frame::from_chars(grid.width, grid.characters()),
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

/// What goes with a frame's cells: `PackedExtras` in `_extras.py`.
#[derive(FromPyObject)]
pub struct Extras {
    /// Each has its colour, a mask's width or else 0, and the mask or the places.
    marks: Vec<(Typed, usize, PyBackedBytes)>,
    dots: Vec<(Typed, PyBackedBytes)>,
    lines: Vec<(Typed, PyBackedBytes)>,
    /// A field's width and its vectors, or 0 and each arrow's place and vector.
    arrows: Option<(usize, PyBackedBytes)>,
    plot: Vec<(String, f64)>,
    caption: String,
    /// In seconds.
    hold: Option<f64>,
    panel: Option<String>,
    /// An animated file's own delay in seconds, and its total plays.
    playback: Option<(f64, u32)>,
}

/// A colour that is none, and the keyword that it was given for.
pub struct BadColor {
    pub keyword: &'static str,
    pub error: gridreel::Error,
}

impl Extras {
    pub fn add_to(self, frame: Frame<'_>) -> Result<Frame<'_>, BadColor> {
        let color = |keyword, Typed(value)| {
            Color::try_from(value).map_err(|error| BadColor { keyword, error })
        };
        let mut frame = frame.caption(self.caption);
        for (paint, width, cells) in self.marks {
            frame = match width {
                0 => frame.mark(color("marks", paint)?, places(&cells)),
                _ => frame.mask(color("marks", paint)?, width, &cells),
            };
        }
        // Dots lie on top, since they are the easiest to hide.
        frame = match &self.arrows {
            None => frame,
            Some((0, rows)) => {
                let vectors = places(rows).skip(1).step_by(2);
                frame.arrows_at(places(rows).step_by(2).zip(vectors))
            }
            Some((width, vectors)) => frame.arrows(*width, places(vectors)),
        };
        for (paint, at) in self.lines {
            frame = frame.line(color("lines", paint)?, places(&at));
        }
        for (paint, at) in self.dots {
            frame = frame.dots(color("dots", paint)?, places(&at));
        }
        for (name, number) in self.plot {
            frame = frame.plot(name, number);
        }
        if let Some(label) = self.panel {
            frame = frame.panel(label);
        }
        if let Some(seconds) = self.hold {
            frame = frame.hold(duration(seconds));
        }
        if let Some((seconds, plays)) = self.playback {
            frame = frame.playback(duration(seconds), plays);
        }
        Ok(frame)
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
