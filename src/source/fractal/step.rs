//! One step of the fractal as a [`Source`]. It gives cells and shades them
//! from afar. A moving camera is shown an earlier step where this one's cells are too small.

use std::sync::Arc;

use super::area;
use super::cells::TiledStep;
use super::dive::Dive;
use super::growth::{Growth, Moment};
use crate::model::{Axis, Grid, Result, Source, Tint, Window, shade_by_filling};

/// Step `step` as a source, and its side. The side must fit 128 bits.
pub fn source(growth: &Arc<Growth>, step: u64) -> Result<(Arc<dyn Source>, u128)> {
    let moment = growth.moment(step.into())?;
    let side = moment.side().unwrap_or(u128::MAX);
    Ok(match moment {
        Moment::Prelude(picture) => (
            Arc::new(Grid::new(picture.side, picture.side, picture.cells.clone())),
            side,
        ),
        Moment::Tiled {
            tiling,
            generation,
            phase,
        } => (
            Arc::new(TiledStep::new(
                growth,
                step,
                tiling,
                generation as u32,
                phase,
                side,
            )),
            side,
        ),
    })
}

/// The step that a camera mostly shows for `step`, at this scale.
pub fn legible(growth: &Arc<Growth>, step: u64, cells_per_pixel: f64) -> Result<u64> {
    let moment = growth.moment(step.into())?;
    let side = moment.side().unwrap_or(u128::MAX);
    let Moment::Tiled {
        tiling,
        generation,
        phase,
    } = moment
    else {
        return Ok(step);
    };
    let dive = TiledStep::new(growth, step, tiling, generation as u32, phase, side).dive();
    Ok(step
        - dive.map_or(0, |dive| {
            dive.clearest(cells_per_pixel) * tiling.faces.len()
        }) as u64)
}

impl TiledStep {
    fn dive(&self) -> Option<Dive> {
        let generations = (0..=self.step).rev().step_by(self.tiling().faces.len());
        let steps = generations
            .map(|step| source(&self.growth, step).ok())
            .collect::<Option<_>>()?;
        Some(Dive {
            steps,
            contrasts: area::contrasts(self),
        })
    }
}

impl Source for TiledStep {
    fn fill(&self, window: Window, out: &mut [u8]) {
        self.copy_tiles(window, out);
    }

    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        self.pick_from_tiles(x, y, out);
    }

    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        /// Up to this many cells in a pixel, adding them up is the quicker way.
        const FEW: f64 = 16.0;
        if x.units_per_pixel().max(1.0) * y.units_per_pixel().max(1.0) <= FEW {
            return shade_by_filling(self, x, y, tints, out);
        }
        let changes: Vec<Tint> = tints[..self.growth.symbols]
            .iter()
            .map(|&tint| tint + tints[0] * -1.0)
            .collect();
        let of_channel = |channel: usize| {
            let full = Tint(std::array::from_fn(|other| {
                if other == channel { 255.0 } else { 0.0 }
            }));
            (
                full,
                changes
                    .iter()
                    .map(|change| change.0[channel] / 255.0)
                    .collect(),
            )
        };
        let passes: Vec<(Tint, Vec<f64>)> = match changes[..] {
            [_, ink] => vec![(ink, vec![0.0, 1.0])],
            _ => (0..4).map(of_channel).collect(),
        };
        out.fill(tints[0]);
        for (full, degrees) in passes
            .into_iter()
            .filter(|(_, degrees)| degrees.iter().any(|&degree| degree != 0.0))
        {
            for (pixel, lit) in out.iter_mut().zip(area::lit_shares(self, &degrees, x, y)) {
                *pixel += full * lit;
            }
        }
    }

    fn summarizes(&self) -> bool {
        true
    }

    fn stand_in(&self, _stills: &[f64]) -> Option<Arc<dyn Source>> {
        Some(Arc::new(self.dive()?))
    }
}
