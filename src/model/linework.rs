//! [`Linework`], by which a source with lines between its cells is drawn as strokes, such as round
//! walls or tubes, in place of square cells.

use std::sync::Arc;

use super::{Region, Source, Window};

/// Strokes over a flat ground. Lengths are in units, and whole places are where a
/// [ruling's](super::Ruling) lines cross.
pub trait Linework: Send + Sync {
    /// One cell for each unit, which reaches to the middle of the lines around it.
    fn ground(&self) -> Arc<dyn Source>;

    /// The layers from the bottom up, measured from the top left of `units`. Strokes are cut off at
    /// the lines that close `units`, which changes nothing more than one unit further in.
    fn layers(&self, units: Window, hints: StrokeHints) -> Vec<Vec<Strokes>>;

    /// How far strokes reach beyond the lines that close `units`, and should show. Where more units
    /// lie beyond, that is 0.
    fn overhang(&self, units: Region, line: f64) -> f64;

    /// Whether a pen or a blade will follow the strokes. Those know no clipping and no background.
    fn is_traced(&self) -> bool;
}

/// What a [`Linework`] needs to know about the output, in order to choose its strokes.
#[derive(Debug, Clone, Copy)]
pub struct StrokeHints {
    /// The width of the ruling's lines.
    pub line: f64,
    /// The thinnest stroke that shows well.
    pub hairline: f64,
    /// Whether more ink makes the picture lighter.
    pub is_light: bool,
}

/// Paths of one colour and width, which run along rows and columns. One that ends where it began is
/// closed.
#[derive(Debug, Clone)]
pub struct Strokes {
    pub swatch: u8,
    pub width: f64,
    /// Whether ends and sharp corners are square, and not round.
    pub is_square: bool,
    pub paths: Vec<Vec<Knot>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Knot {
    pub at: (f64, f64),
    /// The radius with which the path turns here. The stretches on both sides have room for it.
    pub bend: f64,
}
