//! What lies over a panel's cells: dots, lines, arrows and translucent marks.
//!
//! Places are in the cells' coordinates, where whole numbers are the middles of cells. A layer has
//! no sizes of its own, since those follow from the page that it is drawn on.

use super::Color;

/// An x and a y.
pub type Place = [f64; 2];

/// Things of one kind and colour. Later layers lie over earlier ones.
#[derive(Debug, Clone)]
pub enum Layer {
    /// Whole cells, which show through the colour.
    Tint { color: Color, runs: Vec<CellRun> },
    Dots {
        color: Color,
        places: Vec<Place>,
        /// The most dots in any frame. It sets their size, which so stays the same throughout.
        crowd: usize,
    },
    /// The moves that dots made `age` frames ago, from 0, out of the `length` that are shown.
    Trails {
        color: Color,
        moves: Vec<[Place; 2]>,
        age: usize,
        length: usize,
        /// As for the dots.
        crowd: usize,
    },
    /// A place that is not finite breaks the line.
    Line { color: Color, places: Vec<Place> },
    Arrows {
        arrows: Vec<Arrow>,
        /// The magnitude that is drawn at full length. Greater ones are no longer.
        full: f64,
    },
}

/// Cells side by side in one row.
#[derive(Debug, Clone, Copy)]
pub struct CellRun {
    pub first: Place,
    pub cells: usize,
}

/// A vector at a place.
#[derive(Debug, Clone, Copy)]
pub struct Arrow {
    pub at: Place,
    /// Toward greater x, and toward greater y.
    pub vector: [f64; 2],
}

impl Arrow {
    pub fn magnitude(&self) -> f64 {
        let [across, down] = self.vector;
        (across * across + down * down).sqrt()
    }
}

/// Whether `place` can be drawn. Others, such as NaN, are left out.
pub fn is_placed(place: &Place) -> bool {
    place[0].is_finite() && place[1].is_finite()
}

/// A layer as the key lists it.
#[derive(Debug, Clone, PartialEq)]
pub enum Sample {
    Dots(Color),
    Line(Color),
    /// With words for the magnitude of the longest.
    Arrows(String),
}
