//! Cell edges as small whole numbers, which keep a file short and its walls exactly even.
//!
//! With 1 mm walls and 2 mm passages, a step is a third of a cell, and the edges lie at 0, 1, 3, 4, 6 and so on.

use crate::model::Axis;

/// How far an edge may move, in pixels.
const TOLERANCE: f64 = 0.02;
/// The most steps to a cell that are tried.
const MOST_STEPS: u32 = 1000;

pub struct Ruler {
    /// Where edge 0 is, in pixels from the start of the axis.
    pub origin: f64,
    /// In pixels.
    pub step: f64,
    pub edges: Vec<i64>,
}

impl Ruler {
    /// For `count` cells from `first`, cut off at the ends of `axis`. If `halved`, each cell's middle is on a step too.
    pub fn new(axis: &Axis, first: i128, count: usize, halved: bool) -> Self {
        let edge = |cell: i128| axis.pixel_of(cell).clamp(0.0, axis.len() as f64);
        let origin = edge(first);
        let pixels: Vec<f64> = (first..=first + count as i128).map(|cell| edge(cell) - origin).collect();
        let suits = |step: &f64| pixels.iter().all(|edge| ((edge / step).round() * step - edge).abs() <= TOLERANCE);
        let mut steps = (1..=MOST_STEPS).map(|steps| 1.0 / (axis.units_per_pixel() * f64::from(steps)));
        let (step, parts) = (steps.find(suits).unwrap_or(2.0 * TOLERANCE), 1 + i64::from(halved));
        let edges = pixels.iter().map(|edge| (edge / step).round() as i64 * parts).collect();
        Self { origin, step: step / parts as f64, edges }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Position, Span};

    #[test]
    fn simple_proportions_give_small_numbers() {
        let span = Span { start: Position::whole(-7), length: Position::from_f64(2.0 + 1.0 / 3.0) };
        assert_eq!(Ruler::new(&Axis::walled(span, 83, 1.0 / 3.0), -14, 5, false).edges, [0, 1, 3, 4, 6, 7]);
    }

    #[test]
    fn cut_cells_end_at_the_edge_of_the_panel() {
        let axis = Axis::new(Span { start: Position::from_f64(0.123_456), length: Position::from_f64(1.7) }, 90_000);
        let Ruler { origin, step, edges } = Ruler::new(&axis, 0, 2, true);
        for (&edge, pixel) in edges.iter().zip([0.0, axis.pixel_of(1), 90_000.0]) {
            assert!((origin + edge as f64 * step - pixel).abs() <= TOLERANCE + 1e-9);
        }
    }
}
