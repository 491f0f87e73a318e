//! Volumes as cubes.
//!
//! A cube shows only its faces towards greater x, y and z. One that has a neighbour on all three of
//! those sides is wholly hidden, and is left out. So a solid volume costs only its surface.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::hues::Hues;
use super::stack::{EMPTY, Stack};
use crate::input::options::ReadOptions;
use crate::input::reel::{Recorded, Stored};
use crate::model::voxels::{self, Outline, Voxel, Voxels};
use crate::model::{
    Color, Error, Frame, Job, Message, Plan, Region, Result, Swatch, Window, grouped, words,
};
use crate::settings::{REGION, VOLUME_SLICES};

/// The most cubes of a volume that are not hidden by their neighbours.
const MOST_CUBES: usize = 4_000_000;

pub fn reel(stack: Stack, options: &ReadOptions, job: &Job) -> Result<Recorded> {
    let region = region_of(stack.layers_plan(), options)?;
    let cut = Cut { stack, region };
    let survey = cut.survey(job)?;
    if survey.colors.is_empty() {
        job.note("there is no cube to draw, since every cell is empty, zero or NaN");
    }
    let hues = Hues::choose(&cut.stack, survey.colors, options);

    let flat = cut.stack.plan();
    let mut plan = Plan::new(flat.frames, survey.outline.canvas());
    plan.swatches[0] = Swatch {
        symbol: ".".into(),
        ..flat.swatches[0].clone()
    };
    plan.swatches.extend(voxels::swatches(hues.colors.clone()));
    plan.is_drawing = true;
    plan.key = hues.key(&cut.stack).map(Arc::new);
    plan.usual_style.is_dark = flat.usual_style.is_dark;
    plan.sizing.even_cells = true;
    plan.is_captioned = flat.is_captioned;
    plan.pace = flat.pace;
    Ok(Recorded::of(plan, Cubes { cut, hues }))
}

/// The x and y of the cells that are drawn. A region cuts the volume open, where a crop of the
/// picture would only frame it.
fn region_of(layers: &Plan, options: &ReadOptions) -> Result<Region> {
    let canvas = layers.canvas;
    let Some(view) = options.view else {
        return Ok(canvas);
    };
    let region = view.placed(canvas.center())?;
    canvas.intersection(region).ok_or_else(|| {
        Error::parameter(words!(
            "{} {region} lies outside the volume, whose x and y are {canvas}",
            REGION
        ))
    })
}

/// The part of each volume that lies over `region`.
struct Cut {
    stack: Stack,
    region: Region,
}

/// What must be known of all the cubes before the first is drawn.
#[derive(Default)]
struct Survey {
    outline: Outline,
    colors: FxHashSet<Color>,
}

impl Cut {
    /// Gives `visit` the cell and the colour of each cube of volume `index` that may be seen.
    fn each_cube(
        &self,
        index: usize,
        mut visit: impl FnMut([i128; 3], Color) -> Result<()>,
    ) -> Result<()> {
        let window = Window::of(self.region);
        let mut above = Vec::new();
        let mut z_above = None;
        for &z in self.stack.volumes[index].heights.iter().rev() {
            let layer = self.stack.layer_colors(index, z, self.region)?;
            let is_covered = z_above == z.checked_add(1) && z_above.is_some();
            for (at, &color) in layer.iter().enumerate() {
                if color == EMPTY {
                    continue;
                }
                let column = at % window.width;
                let row = at / window.width;
                let is_hidden = is_covered
                    && column + 1 < window.width
                    && row + 1 < window.height
                    && ![above[at], layer[at + 1], layer[at + window.width]].contains(&EMPTY);
                if !is_hidden {
                    let x = window.x + column as i128;
                    let y = window.y + row as i128;
                    visit([x, y, z.into()], color)?;
                }
            }
            above = layer;
            z_above = Some(z);
        }
        Ok(())
    }

    fn survey(&self, job: &Job) -> Result<Survey> {
        let count = self.stack.volumes.len();
        let stage = job.stage("measuring volumes", Some(count as u64));
        let mut all = Survey::default();
        let survey_one = |index| self.survey_volume(index, job);
        job.map_ordered(count, survey_one, |one| {
            all.outline.join(one.outline);
            all.colors.extend(one.colors);
            stage.advance(1)
        })?;
        Ok(all)
    }

    fn survey_volume(&self, index: usize, job: &Job) -> Result<Survey> {
        let remedies = || {
            [
                words!("set the cells that do not matter to 0"),
                words!("keep to a smaller {}", REGION),
                words!("use {}", VOLUME_SLICES),
            ]
        };
        let mut survey = Survey::default();
        let mut cubes = 0;
        self.each_cube(index, |cell, color| {
            survey.outline.include(cell);
            survey.colors.insert(color);
            cubes += 1;
            if cubes > MOST_CUBES {
                let cause = words!(
                    "volume {index} is past the limit of {} cubes with an open face",
                    grouped(MOST_CUBES)
                );
                return Err(Error::limit(Message::from(cause).remedies(remedies())));
            }
            Ok(())
        })?;
        let bytes = (cubes * Voxels::CUBE_BYTES) as u128;
        job.afford(bytes, "a frame of voxels", remedies())?;
        Ok(survey)
    }
}

struct Cubes {
    cut: Cut,
    hues: Hues,
}

impl Stored for Cubes {
    fn frame(&self, index: usize, canvas: Region) -> Result<Frame> {
        let mut voxels = Vec::new();
        self.cut.each_cube(index, |cell, color| {
            let [_, _, z] = cell;
            let hue = self.hues.of(z as i32, color);
            voxels.push(Voxel { cell, hue });
            Ok(())
        })?;
        Ok(Frame::of(Arc::new(Voxels::new(voxels)), canvas))
    }

    fn lit_count(&self, index: usize) -> Result<usize> {
        self.cut.stack.filled_count(index)
    }

    fn caption(&self, index: usize) -> Result<String> {
        Ok(self.cut.stack.volumes[index].caption.clone())
    }
}
