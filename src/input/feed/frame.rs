//! One frame as it is handed over.

use std::time::Duration;

use crate::model::Color;

/// The cells of one frame.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Cells<'a> {
    /// Numbers or colours, in C's order. `dtype` is spelt as in NumPy's array interface, such as `<f8`.
    Array { dtype: &'a str, shape: &'a [u64], bytes: &'a [u8] },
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
#[derive(Debug, Clone)]
#[must_use]
pub struct Frame<'a> {
    pub(super) cells: Cells<'a>,
    pub(super) marks: Vec<(Color, Vec<[f64; 2]>)>,
    pub(super) caption: &'a str,
    pub(crate) hold: Option<Duration>,
}

impl<'a> Frame<'a> {
    /// A frame of just these cells.
    pub fn new(cells: Cells<'a>) -> Self {
        Self { cells, marks: Vec::new(), caption: "", hold: None }
    }

    /// Paints the cells at these places, over any earlier marks.
    pub fn mark(mut self, color: Color, places: Vec<[f64; 2]>) -> Self {
        self.marks.push((color, places));
        self
    }

    /// A line under this frame.
    pub fn caption(self, caption: &'a str) -> Self {
        Self { caption, ..self }
    }

    /// This frame's own time.
    pub fn hold(self, hold: Duration) -> Self {
        Self { hold: Some(hold), ..self }
    }
}
