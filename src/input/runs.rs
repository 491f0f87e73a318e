//! Several runs side by side, each in a panel under its label.
//!
//! The frames of all the runs go into one store, and so get one canvas, one scale and one key.
//! [`Runs`] remembers whose each frame is, and then plays them together.

use std::collections::BTreeMap;

use super::reel::{Placement, Recorded, Stored};
use crate::model::{Error, Frame, Region, Result, check_panels, excerpt, words};
use crate::settings::TOP_LEFT_ALIGN;

/// The runs so far. There are none while frames have no labels.
#[derive(Default)]
pub struct Runs(Vec<Run>);

struct Run {
    label: String,
    /// The index in the store of each of its frames.
    frames: Vec<usize>,
}

impl Run {
    /// A run that has ended holds its last frame.
    fn frame_at(&self, step: usize) -> usize {
        self.frames[step.min(self.frames.len() - 1)]
    }
}

/// Where a new frame stands in its run.
pub struct Turn {
    pub step: usize,
    /// The index in the store of the frame before it.
    pub previous: Option<usize>,
}

impl Runs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The turn that frame `index` of the store would have, under this `label`.
    pub fn turn(&self, label: Option<&str>, index: usize) -> Result<Turn> {
        let Some(label) = label else {
            if !self.is_empty() {
                let fault = "it has no panel, and the frames before it have";
                return Err(Error::input(fault).remedy("label every frame, or none"));
            }
            return Ok(Turn {
                step: index,
                previous: index.checked_sub(1),
            });
        };
        if index > 0 && self.is_empty() {
            let fault = format!(
                "it has the panel {}, and no frame before it has one",
                excerpt(label)
            );
            return Err(Error::input(fault).remedy("label every frame, or none"));
        }
        let run = self.0.iter().find(|run| run.label == label);
        check_panels(self.0.len() + usize::from(run.is_none()))?;
        let frames = run.map_or(&[][..], |run| &run.frames);
        Ok(Turn {
            step: frames.len(),
            previous: frames.last().copied(),
        })
    }

    /// Gives frame `index` of the store to the run of this `label`.
    pub fn push(&mut self, label: &str, index: usize) {
        match self.0.iter_mut().find(|run| run.label == label) {
            Some(run) => run.frames.push(index),
            None => self.0.push(Run {
                label: label.into(),
                frames: vec![index],
            }),
        }
    }

    /// The frames of `all`, played side by side.
    pub fn side_by_side(self, all: Recorded) -> Recorded {
        let Some(longest) = self.0.iter().max_by_key(|run| run.frames.len()) else {
            return all;
        };
        let mut plan = all.plan.clone();
        plan.frames = longest.frames.len();
        plan.panels = (self.0.len(), 1);
        plan.compares = true;
        let pace = &all.plan.pace;
        let own_delays = |delays: &[_]| longest.frames.iter().map(|&index| delays[index]).collect();
        plan.pace.delays = pace.delays.as_deref().map(own_delays);
        plan.pace.pauses = BTreeMap::new();
        for (step, index) in self.0.iter().flat_map(|run| run.frames.iter().enumerate()) {
            if let Some(&pause) = pace.pauses.get(index) {
                plan.pace.pauses.insert(step, pause);
            }
        }
        let all = all.stored;
        Recorded::of(plan, SideBySide { all, runs: self.0 })
    }
}

struct SideBySide {
    all: Box<dyn Stored>,
    runs: Vec<Run>,
}

impl Stored for SideBySide {
    fn frame(&self, step: usize, canvas: Region) -> Result<Frame> {
        let mut panels = Vec::new();
        for run in &self.runs {
            let mut panel = self.all.frame(run.frame_at(step), canvas)?.panels.remove(0);
            panel.label = Some(run.label.clone());
            panels.push(panel);
        }
        Ok(Frame { panels })
    }

    fn lit_count(&self, step: usize) -> Result<usize> {
        let count = |run: &Run| self.all.lit_count(run.frame_at(step));
        self.runs.iter().map(count).sum()
    }

    /// That of the first run that is still going and has one.
    fn caption(&self, step: usize) -> Result<String> {
        for &index in self.runs.iter().filter_map(|run| run.frames.get(step)) {
            let caption = self.all.caption(index)?;
            if !caption.is_empty() {
                return Ok(caption);
            }
        }
        Ok(String::new())
    }

    /// A layer that lies on all the panels must have the same place in each.
    fn placement(&self, step: usize, canvas: Region) -> Result<Placement> {
        let of_run = |run: &Run| self.all.placement(run.frame_at(step), canvas);
        let first = of_run(&self.runs[0])?;
        for run in &self.runs[1..] {
            if of_run(run)?.of_cell([0.0; 2]) != first.of_cell([0.0; 2]) {
                let fault = "the runs differ in size, so a place is not the same cell in each";
                return Err(Error::input(fault).remedy(words!("give {}", TOP_LEFT_ALIGN)));
            }
        }
        Ok(first)
    }
}
