//! The fractal as a moving camera sees it.
//!
//! From far off, a deep step is noise under the nearest filter, and often flat grey under the area
//! filter. An earlier step covers the same square with larger cells, so the camera is shown the
//! latest one whose cells it can make out.

use std::sync::Arc;

use crate::model::{Axis, Source, Tint, Window};

/// An earlier step shows once its cells are this many pixels wide; any narrower and they shimmer.
const LEGIBLE: f64 = 2.0;
/// Where blocks of a pixel's size differ by less than the first share, area shading is flat. From
/// the second, it is not.
const FLAT: (f64, f64) = (0.1, 0.25);

/// A `Source` of one step that shows, or blends in, earlier generations when its own cells are too
/// small to see.
pub struct Dive {
    /// The step itself, then each whole generation before it, with their sides.
    pub steps: Vec<(Arc<dyn Source>, u128)>,
    pub contrasts: Vec<(f64, f64)>,
}

impl Dive {
    /// How many cells of the real step make a pixel.
    fn cells_per_pixel(x: &Axis, y: &Axis) -> f64 {
        x.units_per_pixel().max(y.units_per_pixel())
    }

    /// The width in pixels of a cell of `steps[index]`, over the width at which that step takes
    /// over.
    fn readiness(&self, index: usize, cells_per_pixel: f64) -> f64 {
        let pixels = self.steps[0].1 as f64 / self.steps[index].1 as f64 / cells_per_pixel;
        if index == 0 { pixels } else { pixels / LEGIBLE }
    }

    fn fitting(&self, cells_per_pixel: f64) -> usize {
        (0..self.steps.len())
            .find(|&index| self.readiness(index, cells_per_pixel) >= 1.0)
            .unwrap_or(self.steps.len() - 1)
    }

    fn on_step(&self, index: usize, x: &Axis, y: &Axis) -> (&dyn Source, Axis, Axis) {
        let (source, side) = &self.steps[index];
        let whole = self.steps[0].1;
        (&**source, x.scaled(*side, whole), y.scaled(*side, whole))
    }

    /// The steps that are blended under the area filter, each with its weight.
    fn layers(&self, cells_per_pixel: f64) -> [(usize, f64); 3] {
        let fitting = self.fitting(cells_per_pixel);
        let kept = if fitting == 0 {
            1.0
        } else {
            self.liveliness(cells_per_pixel)
        };
        // The next generation fades in over the last third or so of the way to it.
        let next = fitting.saturating_sub(1);
        let faded_in = (3.0 * self.readiness(next, cells_per_pixel) - 2.0).clamp(0.0, 1.0);
        [
            (0, kept),
            (fitting, (1.0 - kept) * (1.0 - faded_in)),
            (next, (1.0 - kept) * faded_in),
        ]
    }

    /// How many generations back the one that shows most lies.
    pub fn clearest(&self, cells_per_pixel: f64) -> usize {
        self.layers(cells_per_pixel)
            .into_iter()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |(index, _)| index)
    }

    /// How much of the true shading to keep, from 0 where it would be a flat colour, up to 1.
    fn liveliness(&self, cells_per_pixel: f64) -> f64 {
        let larger = self
            .contrasts
            .partition_point(|&(side, _)| side <= cells_per_pixel)
            .clamp(1, self.contrasts.len() - 1);
        let (small, fine) = self.contrasts[larger - 1];
        let (large, coarse) = self.contrasts[larger];
        let between = if large > small {
            ((cells_per_pixel / small).ln() / (large / small).ln()).clamp(0.0, 1.0)
        } else {
            0.0
        };
        ((fine + (coarse - fine) * between - FLAT.0) / (FLAT.1 - FLAT.0)).clamp(0.0, 1.0)
    }
}

impl Source for Dive {
    fn fill(&self, window: Window, out: &mut [u8]) {
        self.steps[0].0.fill(window, out);
    }

    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        let (source, x, y) = self.on_step(self.fitting(Self::cells_per_pixel(x, y)), x, y);
        source.sample(&x, &y, out);
    }

    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        let layers = self.layers(Self::cells_per_pixel(x, y));
        out.fill(Tint::default());
        let mut layer = out.to_vec();
        for (index, weight) in layers.into_iter().filter(|&(_, weight)| weight > 0.0) {
            let (source, x, y) = self.on_step(index, x, y);
            source.shade(&x, &y, tints, &mut layer);
            for (pixel, &tint) in out.iter_mut().zip(&layer) {
                *pixel += tint * weight;
            }
        }
    }

    fn summarizes(&self) -> bool {
        true
    }
}
