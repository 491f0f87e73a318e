//! One frame as it is handed over.

#![allow(missing_docs, reason = "only the hidden `binding` exports these")]

use std::time::Duration;

use crate::model::Color;

/// The cells of one frame.
#[derive(Debug, Clone, Copy)]
pub enum Cells<'a> {
    /// Numbers or colours, in C's order. `dtype` is spelt as in NumPy's array interface, such as
    /// `<f8`.
    Array {
        dtype: &'a str,
        shape: &'a [u64],
        bytes: &'a [u8],
    },
    /// Rows in which each character is a cell.
    Text(&'a [String]),
    /// Rows of cells, each as it would be printed.
    Words(&'a [Vec<String>]),
    /// The x and y of each lit cell.
    Places(&'a [[f64; 2]]),
    /// Cells with their numbers.
    PlacedNumbers(&'a [([f64; 2], f64)]),
    /// Cells, each as it would be printed.
    PlacedWords(&'a [([f64; 2], String)]),
}

/// Cells, with what goes with them.
pub struct Frame<'a> {
    pub cells: Cells<'a>,
    /// Places to paint, each over those before it.
    pub marks: Vec<(Color, Vec<[f64; 2]>)>,
    /// A line under this frame.
    pub caption: &'a str,
    /// This frame's own time.
    pub hold: Option<Duration>,
    /// For a frame that comes from an animated file.
    pub playback: Option<Playback>,
}

/// How an animated file plays one of its frames. An output's own timing wins.
#[derive(Debug, Clone, Copy)]
pub struct Playback {
    pub delay: Duration,
    /// The file's total plays, where 0 is forever.
    pub plays: u32,
}
