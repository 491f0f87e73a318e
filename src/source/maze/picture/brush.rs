//! Draws a route on a map as round-ended lines. Each has a border in the background's colour, which
//! sets it off from what is under it.
//!
//! Distances are taken in the pixels of the whole picture, so that its strips agree.

use crate::model::{Axis, Region};
use crate::source::maze::plane::Cell;

/// How far the casing reaches beyond a line, in pixels.
const CASING: f64 = 1.0;

/// Rasterises a route's line segments for one strip of pixels. `stroke` adds a segment, and `lift`
/// gives the pixels that were covered.
pub struct Brush<'a> {
    axes: [&'a Axis; 2],
    /// The first pixel of each slice.
    starts: [f64; 2],
    /// The cells whose marks can touch these pixels.
    pub reach: Region,
    growth: f64,
    /// How far each pixel lies inside a casing.
    depths: Vec<f64>,
    touched: Vec<usize>,
}

impl<'a> Brush<'a> {
    /// Makes a brush for the pixels of `x` and `y`. No stroke may have a larger radius than
    /// `widest`. All are drawn at `growth` of their size.
    pub fn new(x: &'a Axis, y: &'a Axis, widest: f64, growth: f64) -> Self {
        let [(start_x, left, right), (start_y, top, bottom)] = [x, y].map(|axis| {
            let edges: Vec<_> = axis.edges().collect();
            let start = axis.pixel_of(2 * edges[0].cell) + edges[0].part() / axis.units_per_pixel();
            let margin =
                (((widest + CASING) * growth.max(1.0) + 1.0) * axis.units_per_pixel()) as i128 + 1;
            (
                start.round(),
                edges[0].cell - margin,
                edges[axis.len()].ceil() + margin,
            )
        });
        let reach = Region::between(left, top, right, bottom);
        let depths = vec![0.0; x.len() * y.len()];
        Self {
            axes: [x, y],
            starts: [start_x, start_y],
            reach,
            growth,
            depths,
            touched: Vec::new(),
        }
    }

    pub fn stroke(&mut self, from: Cell, to: Cell, radius: f64) {
        let radius = (radius + CASING) * self.growth;
        let middle = |axis: &Axis, cell: i128| {
            axis.pixel_of(2 * cell + 1)
                .midpoint(axis.pixel_of(2 * cell + 2))
        };
        let [from, to] =
            [from, to].map(|(x, y)| [middle(self.axes[0], x), middle(self.axes[1], y)]);
        let [columns, rows] = [0, 1].map(|axis| {
            let pixel = |place: f64| {
                (place - self.starts[axis]).clamp(0.0, self.axes[axis].len() as f64) as usize
            };
            pixel(from[axis].min(to[axis]) - radius)..pixel(from[axis].max(to[axis]) + radius + 1.0)
        });
        let run = to[0] - from[0];
        let rise = to[1] - from[1];
        let inverse_square = 1.0 / (run * run + rise * rise).max(1e-12);
        for row in rows {
            for column in columns.clone() {
                let x = (self.starts[0] + column as f64 + 0.5) - from[0];
                let y = (self.starts[1] + row as f64 + 0.5) - from[1];
                let along = ((x * run + y * rise) * inverse_square).clamp(0.0, 1.0);
                let depth =
                    radius - ((x - along * run).powi(2) + (y - along * rise).powi(2)).sqrt();
                let pixel = row * self.axes[0].len() + column;
                if depth > 0.0 {
                    self.touched
                        .extend((self.depths[pixel] == 0.0).then_some(pixel));
                    self.depths[pixel] = self.depths[pixel].max(depth);
                }
            }
        }
    }

    /// Ends a drawing, and visits each of its pixels with the shares that the casing and the line
    /// take.
    pub fn lift(&mut self, mut visit: impl FnMut(usize, f64, f64)) {
        let in_thirds = |depth: f64| ((depth + 0.5).clamp(0.0, 1.0) * 3.0).round() / 3.0;
        for pixel in self.touched.drain(..) {
            let depth = std::mem::take(&mut self.depths[pixel]);
            visit(
                pixel,
                if depth < 0.3 { 0.5 } else { 1.0 },
                in_thirds(depth - CASING * self.growth * self.growth.min(1.0)),
            );
        }
    }
}
