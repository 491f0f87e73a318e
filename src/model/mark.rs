//! A figure that a reel puts among its units or beside them, such as an arrow or some text.

use std::sync::Arc;

use image::RgbaImage;

use super::Place;

/// It takes what room there is, and moves no cell.
#[derive(Debug, Clone)]
pub struct Mark {
    /// In pitches from the top left of the canvas.
    pub at: Place,
    pub placing: Placing,
    pub emblem: Emblem,
    /// `None` is the colour of text.
    pub swatch: Option<u8>,
}

impl Mark {
    /// Whether it is a polygon in the colour of text, which needs no colours of its own.
    pub fn is_plain(&self) -> bool {
        self.swatch.is_none() && matches!(self.emblem, Emblem::Polygon(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Placing {
    /// Beyond a line, one step this way, where all is blank up to the canvas's edge.
    Beside([i8; 2]),
    /// In the space between a ruling's lines.
    InSpace,
    /// In a box of this width and height.
    InBox([f64; 2]),
}

#[derive(Debug, Clone)]
pub enum Emblem {
    /// The corners, in its own lengths: across from its middle, and from 0 to 1 outward or down.
    Polygon(&'static [(f64, f64)]),
    /// A character or a word, as large as fits.
    Symbol(Arc<str>),
    /// Lines of text, which fill the ellipse in the box.
    Inscription(Arc<str>),
    Picture(Arc<RgbaImage>),
}
