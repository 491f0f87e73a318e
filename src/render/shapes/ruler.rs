//! Cell edges as small whole numbers, which keep a file short and its lines exactly even.
//!
//! With 1 mm lines and 2 mm spaces, a step is a third of a cell, and the edges lie at 0, 1, 3, 4, 6
//! and so on.

use std::ops::RangeInclusive;

use crate::model::Axis;

/// How far an edge may move, in pixels.
const TOLERANCE: f64 = 0.02;
/// The most steps to a cell that are tried.
const MOST_STEPS: u32 = 1000;

/// Converts the edges of cells along one axis to whole numbers of a step, for a vector format.
pub struct Ruler<'a> {
    axis: &'a Axis,
    /// Where step 0 is, in pixels from the start of the axis.
    pub origin: f64,
    /// The length of a step, in pixels.
    pub step: f64,
    /// Every edge is a multiple of this.
    grain: i64,
}

impl<'a> Ruler<'a> {
    /// Chooses a step for `count` cells from `first`, cut off at the ends of `axis`. If `halved`,
    /// each cell's middle is on a step too.
    pub fn new(axis: &'a Axis, first: i128, count: usize, halved: bool) -> Self {
        let origin = edge(axis, first);
        let end = first + count as i128;
        // Only the ends can be cut, and the edges between them repeat with every unit.
        let inner =
            (1..=axis.cells_per_unit().max(2) as i128).map(|cells| (first + cells).min(end));
        let telling: Vec<f64> = inner
            .chain([end])
            .map(|cell| edge(axis, cell) - origin)
            .collect();
        let suits = |step: &f64| {
            telling
                .iter()
                .all(|edge| ((edge / step).round() * step - edge).abs() <= TOLERANCE)
        };
        let mut steps =
            (1..=MOST_STEPS).map(|steps| 1.0 / (axis.units_per_pixel() * f64::from(steps)));
        let step = steps.find(suits).unwrap_or(2.0 * TOLERANCE);
        let grain = 1 + i64::from(halved);
        Self {
            axis,
            origin,
            step: step / grain as f64,
            grain,
        }
    }

    /// The step at which each of `cells` begins.
    pub fn edges(&self, cells: RangeInclusive<i128>) -> Vec<i64> {
        let steps = |cell| (edge(self.axis, cell) - self.origin) / self.step;
        cells
            .map(|cell| (steps(cell) / self.grain as f64).round() as i64 * self.grain)
            .collect()
    }
}

fn edge(axis: &Axis, cell: i128) -> f64 {
    axis.pixel_of(cell).clamp(0.0, axis.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Parts, Position, Span};

    #[test]
    fn simple_proportions_give_small_numbers() {
        let span = Span {
            start: Position::whole(-7),
            length: Position::from_f64(2.0 + 1.0 / 3.0),
        };
        let axis = Axis::new(span, 83).with_parts(Parts::cut_at([1.0 / 3.0]));
        assert_eq!(
            Ruler::new(&axis, -14, 5, false).edges(-14..=-9),
            [0, 1, 3, 4, 6, 7]
        );
    }

    #[test]
    fn no_edge_moves_far_however_the_view_cuts_the_cells() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let [start, length] =
                [random.f64(), 0.01 + 30.0 * random.f64()].map(Position::from_f64);
            let axis = Axis::new(Span { start, length }, random.usize(100..90_000))
                .with_parts(Parts::cut_at([0.1 + 0.8 * random.f64()]));
            let covers = axis.covers();
            let (first, end) = (covers[0].first, covers[covers.len() - 1].last + 1);
            let ruler = Ruler::new(&axis, first, (end - first) as usize, random.bool());
            for (cell, steps) in (first..).zip(ruler.edges(first..=end)) {
                assert!(
                    (ruler.origin + steps as f64 * ruler.step - edge(&axis, cell)).abs()
                        <= TOLERANCE + 1e-6
                );
            }
        }
    }
}
