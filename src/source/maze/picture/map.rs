//! The maze from afar: the parts of its hierarchy in colour, with any trail as a line on top.
//!
//! Between the last scale that shows plain walls and the first that shows only the map, the walls fade as the colours
//! come up. Every share is rounded to a few steps, so that a frame keeps few colours.

use super::super::plane::{Cell, Lens, ease};
use super::shading::{self, Shades};
use super::{FIRST_SHADE, MazeScene, TRAIL};
use crate::model::{Axis, BACKGROUND, Color, Filter, INK, Painter, Region, Tint, shade_by_filling};

/// Half the width of a trail, and the radii of the dot at each of its ends and of the ring around that, in pixels.
const TRAIL_RADIUS: f64 = 1.25;
const DOT_RADIUS: f64 = 4.0;
const RING_RADIUS: f64 = 5.5;
/// A trail is refined until its strides are at most this many pixels long.
const LONGEST_STRIDE: f64 = 2.0;

/// The cells in one pixel at which walls begin to fade, and at which they are gone.
#[derive(Clone, Copy)]
pub struct Handover(pub f64, pub f64);

impl Handover {
    /// A single picture keeps true walls as long as a cell has a pixel.
    pub const STILL: Self = Self(1.0, 1.25);
    /// Moving walls flicker long before that.
    pub const FLIGHT: Self = Self(1.0 / 12.0, 1.0 / 2.5);

    fn share_of_map(self, cells_per_pixel: f64) -> f64 {
        ease((cells_per_pixel / self.0).ln() / (self.1 / self.0).ln())
    }
}

impl Painter for MazeScene {
    fn paint(&self, x: &Axis, y: &Axis, _filter: Filter, colors: &[Color], out: &mut [Color]) {
        let scale = x.units_per_pixel().max(y.units_per_pixel());
        let share = self.handover.share_of_map(scale);
        let [columns, rows] = [x, y].map(|axis| axis.centers().map(|centre| centre.cell).collect::<Vec<_>>());
        let ground = match &self.shades {
            Some(shades @ Shades::Distance(_)) => shades.at(&*self.plane, &columns, &rows),
            _ => shading::of_relief(&*self.plane, &columns, &rows, Lens { cells_per_pixel: scale, grain: scale }),
        };
        if share < 1.0 {
            let near = self.shades.as_ref().map(|shades| shades.at(&*self.plane, &columns, &rows));
            let floors: Vec<Color> =
                self.colors.iter().map(|&far| colors[usize::from(BACKGROUND)].mix(far, share)).collect();
            let floor = |pixel: usize| match (&near, ground[pixel]) {
                (None, far) => floors[usize::from(far)],
                (Some(near), far) => {
                    self.colors[(f64::from(near[pixel]) * (1.0 - share) + f64::from(far) * share).round() as usize]
                }
            };
            out.iter_mut().enumerate().for_each(|(pixel, color)| *color = floor(pixel));
            self.paint_fading_walls(x, y, 1.0 - share, colors, out);
        } else {
            out.iter_mut().zip(ground).for_each(|(color, shade)| *color = self.colors[usize::from(shade)]);
        }
        self.paint_trail(Pen::new(x, y), scale, share, colors, out);
    }
}

impl MazeScene {
    fn paint_fading_walls(&self, x: &Axis, y: &Axis, strength: f64, colors: &[Color], out: &mut [Color]) {
        let mut tints = vec![Tint::default(); colors.len()];
        tints[usize::from(INK)].0[0] = 1.0;
        tints.iter_mut().take(FIRST_SHADE.into()).skip(TRAIL.into()).for_each(|tint| tint.0[1] = 1.0);
        let mut covered = vec![Tint::default(); out.len()];
        shade_by_filling(&Self { shades: None, ..self.clone() }, x, y, &tints, &mut covered);
        for (color, Tint([walls, trail, ..])) in out.iter_mut().zip(covered) {
            if trail >= 0.5 {
                *color = color.mix(colors[usize::from(TRAIL)], strength.sqrt());
            } else if walls > 0.0 {
                *color = color.mix(colors[usize::from(INK)], strength * (walls * 3.0).round() / 3.0);
            }
        }
    }

    fn paint_trail(&self, mut pen: Pen, scale: f64, share: f64, colors: &[Color], out: &mut [Color]) {
        if let Some(trail) = &self.trail {
            let grain = (LONGEST_STRIDE * scale).max(1.0) as i128;
            trail.strides(pen.reach, grain, &mut |from, to| pen.stroke(from, to, TRAIL_RADIUS));
            pen.ink(colors[usize::from(TRAIL)], share.sqrt(), out);
        }
        for (end, swatch) in self.ends() {
            for (radius, swatch) in [(RING_RADIUS, BACKGROUND), (DOT_RADIUS, swatch)] {
                pen.stroke(end, end, radius);
                pen.ink(colors[usize::from(swatch)], share.sqrt(), out);
            }
        }
    }
}

/// Draws round-ended lines between cells, in the pixels of the whole picture so that its strips agree.
struct Pen<'a> {
    axes: [&'a Axis; 2],
    /// The first pixel of each slice.
    starts: [f64; 2],
    /// The cells whose marks can touch these pixels.
    reach: Region,
    /// How far each pixel lies inside a line, up to 1.
    depths: Vec<f32>,
    touched: Vec<usize>,
}

impl<'a> Pen<'a> {
    fn new(x: &'a Axis, y: &'a Axis) -> Self {
        let [(start_x, left, right), (start_y, top, bottom)] = [x, y].map(|axis| {
            let edges: Vec<_> = axis.edges().collect();
            let start = axis.pixel_of(2 * edges[0].cell) + edges[0].part() / axis.units_per_pixel();
            let margin = ((RING_RADIUS + 1.0) * axis.units_per_pixel()) as i128 + 1;
            (start.round(), edges[0].cell - margin, edges[axis.len()].ceil() + margin)
        });
        let (reach, depths) = (Region::between(left, top, right, bottom), vec![0.0; x.len() * y.len()]);
        Self { axes: [x, y], starts: [start_x, start_y], reach, depths, touched: Vec::new() }
    }

    fn stroke(&mut self, from: Cell, to: Cell, radius: f64) {
        let middle = |axis: &Axis, cell: i128| axis.pixel_of(2 * cell + 1).midpoint(axis.pixel_of(2 * cell + 2));
        let [from, to] = [from, to].map(|(x, y)| [middle(self.axes[0], x), middle(self.axes[1], y)]);
        let [columns, rows] = [0, 1].map(|axis| {
            let pixel = |place: f64| (place - self.starts[axis]).clamp(0.0, self.axes[axis].len() as f64) as usize;
            pixel(from[axis].min(to[axis]) - radius - 1.0)..pixel(from[axis].max(to[axis]) + radius + 2.0)
        });
        let (run, rise) = (to[0] - from[0], to[1] - from[1]);
        let inverse_square = 1.0 / (run * run + rise * rise).max(1e-12);
        for row in rows {
            for column in columns.clone() {
                let x = (self.starts[0] + column as f64 + 0.5) - from[0];
                let y = (self.starts[1] + row as f64 + 0.5) - from[1];
                let along = ((x * run + y * rise) * inverse_square).clamp(0.0, 1.0);
                let depth = radius + 0.5 - ((x - along * run).powi(2) + (y - along * rise).powi(2)).sqrt();
                let pixel = row * self.axes[0].len() + column;
                if depth > 0.25 {
                    self.touched.extend((self.depths[pixel] == 0.0).then_some(pixel));
                    self.depths[pixel] = self.depths[pixel].max(depth.min(1.0) as f32);
                }
            }
        }
    }

    /// Colours what has been drawn since the last time.
    fn ink(&mut self, color: Color, strength: f64, out: &mut [Color]) {
        for pixel in self.touched.drain(..) {
            let cover = (f64::from(std::mem::take(&mut self.depths[pixel])) * 2.0).round() / 2.0;
            out[pixel] = out[pixel].mix(color, cover * strength);
        }
    }
}
