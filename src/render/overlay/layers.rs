//! Turns a panel's layers into shapes on the page.
//!
//! Dots and lines are in proportion to the cells, within limits that keep them visible on a fine
//! grid and modest on a coarse one. Arrows are thinned to a spacing that follows the lettering.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Overlay, Shape};
use crate::model::{Arrow, CellRun, Color, Layer, Place, Tiling, is_placed};
use crate::render::figure::Point;
use crate::render::projection::Projection;

/// From one arrow to the next, in ems.
const ARROW_SPACING: f64 = 1.5;
/// Arrows lie in a casing of black or white, so that they show on any colour.
const CASING_OPACITY: f64 = 0.75;
/// The opacity of the newest part of a trail, and of a line that crosses the cells' numbers.
const TRAIL_OPACITY: f64 = 0.85;
const OPACITY_OVER_NUMBERS: f64 = 0.35;
/// This many points or boxes keep one shape within what readers of SVG take.
const MOST_IN_A_SHAPE: usize = 100_000;

/// What the sizes of a panel's layers follow from.
#[derive(Clone, Copy)]
pub struct LayerSizes {
    /// Where whole cells lie.
    pub cells: Projection,
    /// Where places lie, which is in the middle of what a grid's lines leave of a cell.
    pub projection: Projection,
    /// The size of the page's letters.
    pub em: f64,
    /// The colour of those letters, and of arrows.
    pub pen: Color,
    /// Whether the cells have numbers at their tops, which must stay readable.
    pub spares_numbers: bool,
    /// Whether the cells are hexagons. Each is then a run of its own.
    pub are_hexagons: bool,
}

impl LayerSizes {
    pub fn overlay(self, layers: &[Arc<Layer>]) -> Overlay {
        let mut overlay = Overlay::new(self.projection.slot);
        for layer in layers {
            match &**layer {
                Layer::Tint { color, runs } => self.add_tint(*color, runs, &mut overlay),
                Layer::Line { color, places } => self.add_line(*color, places, &mut overlay),
                Layer::Arrows { arrows, full } => self.add_arrows(arrows, *full, &mut overlay),
                Layer::Dots {
                    color,
                    places,
                    crowd,
                } => self.add_dots(*color, places, *crowd, &mut overlay),
                Layer::Trails {
                    color,
                    moves,
                    age,
                    length,
                    crowd,
                } => {
                    let freshness = 1.0 - *age as f64 / *length as f64;
                    let color = faded(*color, TRAIL_OPACITY * freshness);
                    self.add_trails(color, moves, *crowd, &mut overlay);
                }
            }
        }
        overlay
    }

    /// The side of a square as large as the panel.
    fn side(self) -> f64 {
        (self.projection.slot.area() as f64).sqrt()
    }

    fn dot_radius(self, crowd: usize) -> f64 {
        let cell = self.projection.cell_size();
        let side = self.side();
        let share = if self.spares_numbers { 0.15 } else { 0.38 };
        let usual = (share * cell).clamp(side / 140.0, side / 30.0);
        let uncrowded = 0.17 * side / (crowd as f64).sqrt();
        usual.min(uncrowded).max(1.0)
    }

    fn add_dots(self, color: Color, places: &[Place], crowd: usize, overlay: &mut Overlay) {
        let radius = self.dot_radius(crowd);
        for &place in places {
            let center = self.projection.point(place);
            if self.projection.is_near(center, radius) {
                for (shape, color) in dot(center, radius, color) {
                    overlay.add(shape, color);
                }
            }
        }
    }

    fn add_trails(self, color: Color, moves: &[[Place; 2]], crowd: usize, overlay: &mut Overlay) {
        let width = (0.5 * self.dot_radius(crowd)).max(1.0);
        for &places in moves {
            if let Some(ends) = self.projection.segment(places, width) {
                overlay.add(Shape::Dash { ends, width }, color);
            }
        }
    }

    fn add_line(self, mut color: Color, places: &[Place], overlay: &mut Overlay) {
        let side = self.side();
        let usual = 0.28 * self.projection.cell_size();
        let width = usual.clamp(side / 280.0, side / 80.0).max(1.0);
        if self.spares_numbers && color.is_opaque() {
            color = faded(color, OPACITY_OVER_NUMBERS);
        }
        for first in (0..places.len()).step_by(MOST_IN_A_SHAPE) {
            let part = &places[first..places.len().min(first + MOST_IN_A_SHAPE + 1)];
            let mut paths: Vec<Vec<Point>> = Vec::new();
            for pair in part.windows(2).filter(|pair| pair.iter().all(is_placed)) {
                let Some([from, to]) = self.projection.segment([pair[0], pair[1]], width) else {
                    continue;
                };
                match paths.last_mut() {
                    Some(path) if path.last() == Some(&from) => path.push(to),
                    _ => paths.push(vec![from, to]),
                }
            }
            overlay.add(Shape::Lines { paths, width }, color);
        }
    }

    fn add_tint(self, color: Color, runs: &[CellRun], overlay: &mut Overlay) {
        let corners = |run: &CellRun| {
            let [x, y] = run.first;
            let top_left = [x - 0.5, y - 0.5];
            let bottom_right = [x - 0.5 + run.cells as f64, y + 0.5];
            [top_left, bottom_right].map(|place| self.cells.point(place))
        };
        for part in runs.chunks(MOST_IN_A_SHAPE) {
            let shape = match self.are_hexagons {
                true => Shape::Hexagons(part.iter().map(|run| self.hexagon(run.first)).collect()),
                false => Shape::Boxes(part.iter().map(corners).collect()),
            };
            overlay.add(shape, color);
        }
    }

    fn hexagon(self, middle: Place) -> [Point; 6] {
        let tiling = Tiling::Hexagons;
        let unit = tiling.unit();
        let center = tiling.center([0, 0]);
        let edges = tiling.edges([0, 0]);
        std::array::from_fn(|side| {
            let corner = edges[side].line.from;
            let place =
                [0, 1].map(|axis| middle[axis] + (corner[axis] - center[axis]) / unit[axis]);
            self.cells.point(place)
        })
    }

    fn add_arrows(self, arrows: &[Arrow], full: f64, overlay: &mut Overlay) {
        let cell = self.projection.cell_size();
        let stride = (ARROW_SPACING * self.em / cell).round().max(1.0);
        let share = if self.spares_numbers { 0.36 } else { 0.86 };
        let longest = (share * stride * cell).min(3.0 * self.em);
        let casing = faded(self.pen.contrasting(), CASING_OPACITY);
        let length_of = |arrow: &Arrow| longest * arrow.magnitude().min(full) / full;
        // What is shorter than this would be a speck with no direction.
        let is_visible = |arrow: &Arrow| length_of(arrow) >= 1.5;
        for kept in self.thinned(arrows, stride, is_visible) {
            let center = self.projection.point(kept.at);
            let direction = self.projection.direction(kept.vector);
            for (is_casing, color) in [(true, casing), (false, self.pen)] {
                for shape in arrow(center, direction, length_of(kept), longest, is_casing) {
                    overlay.add(shape, color);
                }
            }
        }
    }

    /// The visible arrow nearest to the middle of each square of `stride` cells that is in view. The
    /// squares are fixed to the cells, so that the same arrows stay as the view moves.
    fn thinned(
        self,
        arrows: &[Arrow],
        stride: f64,
        is_visible: impl Fn(&Arrow) -> bool,
    ) -> Vec<&Arrow> {
        let reach = stride * self.projection.cell_size();
        let middle = (stride / 2.0).floor();
        let mut nearest: FxHashMap<[i64; 2], (f64, usize)> = FxHashMap::default();
        for (index, arrow) in arrows.iter().enumerate() {
            if !self
                .projection
                .is_near(self.projection.point(arrow.at), reach)
            {
                continue;
            }
            let square = arrow.at.map(|at| ((at + 0.5) / stride).floor());
            let off = |axis: usize| (arrow.at[axis] - square[axis] * stride - middle).powi(2);
            let candidate = (off(0) + off(1), index);
            let square = square.map(|it| it as i64);
            let is_nearest = nearest.get(&square).is_none_or(|best| candidate.0 < best.0);
            if is_nearest && is_visible(arrow) {
                nearest.insert(square, candidate);
            }
        }
        let mut kept: Vec<usize> = nearest.into_values().map(|(_, index)| index).collect();
        kept.sort_unstable();
        kept.into_iter().map(|index| &arrows[index]).collect()
    }
}

/// `color` with this share of its opacity.
fn faded(color: Color, share: f64) -> Color {
    let [red, green, blue, alpha] = color.to_rgba();
    Color::rgba(red, green, blue, (f64::from(alpha) * share).round() as u8)
}

/// A dot, with a rim that sets it off from cells of its own colour. A translucent dot has none,
/// since that would show through it, and nor has one that is too small.
pub fn dot(center: Point, radius: f64, color: Color) -> impl Iterator<Item = (Shape, Color)> {
    let has_rim = color.is_opaque() && radius >= 2.5;
    let rim_color = if color.lightness() < 0.2 {
        Color::WHITE
    } else {
        Color::BLACK
    };
    let rim_width = if has_rim {
        (0.16 * radius).max(0.8)
    } else {
        0.0
    };
    let disc = |radius| Shape::Disc { center, radius };
    let rim = has_rim.then(|| (disc(radius), rim_color));
    rim.into_iter().chain([(disc(radius - rim_width), color)])
}

/// The shaft and the head of an arrow around `center`, or of its casing. Its `direction` is 1 long,
/// and it is as thick as suits the `longest`.
pub fn arrow(
    center: Point,
    direction: Point,
    length: f64,
    longest: f64,
    is_casing: bool,
) -> [Shape; 2] {
    let width = (longest / 15.0).max(1.0);
    let head = (4.2 * width).min(0.7 * length);
    let point = |along: f64, across: f64| {
        (
            center.0 + along * direction.0 - across * direction.1,
            center.1 + along * direction.1 + across * direction.0,
        )
    };
    let tip = length / 2.0;
    let neck = tip - head;
    let rim = if is_casing { 0.5 * width } else { 0.0 };
    let shaft = Shape::Dash {
        ends: [point(-tip - rim, 0.0), point(neck + 0.2 * head, 0.0)],
        width: width.min(head / 2.0) + 2.0 * rim,
    };
    // The corners of a narrow triangle move further than its sides do.
    let half = 0.42 * head + 1.6 * rim;
    let corners = [
        point(tip + 2.6 * rim, 0.0),
        point(neck - rim, half),
        point(neck - rim, -half),
    ];
    [shaft, Shape::Triangle(corners)]
}
