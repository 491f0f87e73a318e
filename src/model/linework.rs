//! [`Linework`], by which a source with lines between its cells is drawn as strokes, such as round
//! walls or tubes, in place of square cells.

use std::sync::Arc;

use super::stretch::moved;
use super::{Place, Region, Source, Spacing, Stretch, Window};

/// Strokes over a flat ground. Lengths are in pitches, each of which is one line and one space of a
/// [ruling](super::Ruling).
pub trait Linework: Send + Sync {
    fn spacing(&self) -> Spacing;

    /// One cell for each unit, which reaches to the middle of the lines around it.
    fn ground(&self) -> Arc<dyn Source>;

    /// All that shows in `units`, measured from their top left. It may hold more.
    fn drawing(&self, units: Window, hints: StrokeHints) -> Drawing;

    /// How far strokes reach beyond the lines that close `units`, and should show. Where more units
    /// lie beyond, that is 0.
    fn overhang(&self, units: Region, line: f64) -> f64;

    /// The width of its thinnest stroke, where the ruling's `line` is so wide.
    fn thinnest(&self, line: f64) -> f64;

    /// Whether a pen or a blade will follow the strokes. Those know no clipping and no background.
    fn is_traced(&self) -> bool;

    /// Whether the source's own cells show the same, and so may stand in where strokes are too small.
    fn has_cells(&self) -> bool;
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
    /// All the units of the picture.
    pub in_view: Region,
}

#[derive(Debug, Default)]
pub struct Drawing {
    /// They lie over the ground, and each over those before it.
    pub patches: Vec<Patch>,
    /// From the bottom up.
    pub layers: Vec<Vec<Strokes>>,
}

impl Drawing {
    /// Moves all of it, so that `origin` comes to lie at 0, 0.
    pub fn count_from(&mut self, origin: Place) {
        let outlines = self.patches.iter_mut().map(|patch| &mut patch.outline);
        let strokes = self.layers.iter_mut().flatten().map(|it| &mut it.lines);
        for line in outlines.chain(strokes).flatten() {
            line.from = moved(line.from, origin, -1.0);
            line.to = moved(line.to, origin, -1.0);
        }
    }
}

/// An area of one colour, whose edges are not smoothed.
#[derive(Debug, Clone)]
pub struct Patch {
    pub swatch: u8,
    /// Each starts where the last ends, and the first where they all do.
    pub outline: Vec<Stretch>,
}

/// Lines of one colour and width, in any order. One of no length is a dot.
#[derive(Debug, Clone)]
pub struct Strokes {
    pub swatch: u8,
    pub width: f64,
    pub cap: Cap,
    /// Whether another line goes on from both ends of every arc, which then need not be drawn round.
    pub do_arcs_go_on: bool,
    pub lines: Vec<Stretch>,
}

/// How a stroke ends. Only lines along rows and columns, and quarter circles between those, can have
/// ends that are not round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cap {
    Round,
    /// Half its width beyond the end of its line. Its corners are square too.
    Square,
    /// At the end of its line.
    Flat,
}
