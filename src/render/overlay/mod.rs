//! Shapes that are blended over a page: its layers, the lines of its plot, and their samples in the
//! key.
//!
//! One list of shapes serves every format. SVG and PDF write them as they are, and [`pixels`]
//! paints them into the rows of the others. [`layers`] makes them from a panel's layers.

mod layers;
mod pixels;

use std::ops::Range;

pub use self::layers::{LayerSizes, arrow, dot};
use super::figure::Point;
use crate::model::{Color, Rect};

/// In pixels from the top left of the page.
#[derive(Debug, Clone)]
pub enum Shape {
    Disc {
        center: Point,
        radius: f64,
    },
    /// A straight stroke that stops square at its ends, so that it does not overlap the next.
    Dash {
        ends: [Point; 2],
        width: f64,
    },
    /// Strokes with round ends and corners, which are no darker where they cross.
    Lines {
        paths: Vec<Vec<Point>>,
        width: f64,
    },
    Triangle([Point; 3]),
    /// Rectangles with sharp edges, each as two opposite corners. They do not overlap.
    Boxes(Vec<[Point; 2]>),
    /// Hexagons, each as its corners in turn. They do not overlap, and show no seams.
    Hexagons(Vec<[Point; 6]>),
}

impl Shape {
    /// The least and the greatest y that it covers.
    fn top_and_bottom(&self) -> [f64; 2] {
        fn around<'a>(points: impl IntoIterator<Item = &'a Point>, reach: f64) -> [f64; 2] {
            let widen = |[top, bottom]: [f64; 2], &(_, y): &Point| [top.min(y), bottom.max(y)];
            let [top, bottom] = points.into_iter().fold([f64::MAX, f64::MIN], widen);
            [top - reach, bottom + reach]
        }
        match self {
            Self::Disc { center, radius } => around([center], *radius),
            Self::Dash { ends, width } => around(ends, width / 2.0),
            Self::Lines { paths, width } => around(paths.iter().flatten(), width / 2.0),
            Self::Triangle(corners) => around(corners, 0.0),
            Self::Boxes(boxes) => around(boxes.as_flattened(), 0.0),
            Self::Hexagons(hexagons) => around(hexagons.as_flattened(), 0.0),
        }
    }
}

/// A shape in its colour.
#[derive(Debug, Clone)]
pub struct Painted {
    pub shape: Shape,
    pub color: Color,
    /// The rows of pixels that it may touch.
    rows: Range<usize>,
}

/// Shapes from the bottom up.
#[derive(Debug, Clone)]
pub struct Overlay {
    /// Nothing shows outside this.
    pub clip: Rect,
    pub shapes: Vec<Painted>,
}

impl Overlay {
    pub fn new(clip: Rect) -> Self {
        let shapes = Vec::new();
        Self { clip, shapes }
    }

    pub fn add(&mut self, shape: Shape, color: Color) {
        let [top, bottom] = shape.top_and_bottom();
        let first = ((top - 0.5) as usize).max(self.clip.y);
        let end = ((bottom + 1.5) as usize).min(self.clip.bottom());
        if first < end && color.alpha() > 0 {
            let rows = first..end;
            self.shapes.push(Painted { shape, color, rows });
        }
    }

    /// The shapes that may touch `rect`, each with the part of `rect` that it may touch.
    pub fn shapes_in(&self, rect: Rect) -> impl Iterator<Item = (&Painted, Rect)> {
        let shown = self.clip.intersection(rect);
        let shapes = shown.map_or(&[][..], |_| &self.shapes);
        let shown = shown.unwrap_or(rect);
        shapes.iter().filter_map(move |painted| {
            let y = painted.rows.start.max(shown.y);
            let bottom = painted.rows.end.min(shown.bottom());
            let height = bottom.checked_sub(y).filter(|&height| height > 0)?;
            Some((painted, Rect { y, height, ..shown }))
        })
    }
}
