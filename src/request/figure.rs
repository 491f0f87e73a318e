//! What any subject's frames may become: a figure with a plot, or a montage.

use std::path::Path;

use super::options::PlotSource;
use super::{Draft, Subject};
use crate::input::PlotFile;
use crate::model::{Animation, Error, Montage, Result, Steps, words};
use crate::settings::{MONTAGE, PLOT, PUZZLES, TO_REGION};

impl Draft<'_, '_> {
    /// The last step that a world runs to, where a montage may go further than the `usual`.
    pub fn last_step_of_world(&self, usual: u128) -> u128 {
        let listed = match &self.request.showing.montage {
            Some(Montage::Listed(steps)) => steps.iter().max().copied(),
            _ => None,
        };
        self.request.last_step().or(listed).unwrap_or(usual)
    }

    /// Those of a world's `steps` that must be made, where a montage shows only a few.
    pub fn steps_to_draw(&self, steps: Steps) -> Steps {
        let showing = &self.request.showing;
        match &showing.montage {
            Some(montage) if showing.plot.is_none() => montage.among(steps),
            _ => steps,
        }
    }

    /// Gives the frames any plot, and then makes any montage of them.
    pub(super) fn make_figure(&mut self) -> Result<()> {
        let showing = &self.request.showing;
        let Some(mut frames) = self
            .made
            .frames
            .clone()
            .filter(|_| showing.needs_every_step())
        else {
            return Ok(());
        };
        if frames.reel().leaf(0).is_some() {
            let fault = words!(
                "the pages of {} are no steps for {} or {}",
                PUZZLES,
                MONTAGE,
                PLOT
            );
            return Err(Error::parameter(fault));
        }
        frames = match &showing.plot {
            None => frames,
            Some(PlotSource::Counts) => {
                let style = &self.made.output.appearance.figure;
                frames.with_counts(|kind| style.name_of_cell(kind).is_some(), self.job)?
            }
            Some(PlotSource::File(path)) => {
                self.made.protect([path.as_path()])?;
                self.with_series(&frames, path)
                    .map_err(|error| error.at(PLOT))?
            }
        };
        if let Some(montage) = &showing.montage {
            frames = self.montage_of(&frames, montage)?;
        }
        self.made.frames = Some(frames);
        Ok(())
    }

    fn with_series(&self, frames: &Animation, path: &Path) -> Result<Animation> {
        let input = match &self.request.subject {
            Subject::Frames(frames) => Some(&frames.input),
            _ => None,
        };
        let encoding = input.and_then(|input| input.options.encoding);
        let file = PlotFile {
            path,
            encoding: encoding.unwrap_or_default(),
            is_cut_short: input.is_none() || self.request.last_step().is_some(),
            knows_steps: input.is_none(),
        };
        Ok(frames.with_plan(file.plan_for(frames, self.job)?))
    }

    fn montage_of(&mut self, frames: &Animation, montage: &Montage) -> Result<Animation> {
        if self.request.scope.to_region.is_some() {
            let fault = words!("{} shows steps, and {} flies over one", MONTAGE, TO_REGION);
            return Err(Error::parameter(fault).remedy("give one"));
        }
        let steps = frames.frame_count();
        if matches!(*montage, Montage::Spread(count) if count > steps) {
            self.job.note(words!(
                "{} shows all that there are, which is {steps}",
                MONTAGE
            ));
        }
        let appearance = &mut self.made.output.appearance;
        let sheet = frames.montage_of(montage, |index| appearance.caption_of(frames, index));
        // The captions have become the labels.
        appearance.caption = false;
        appearance.caption_text = None;
        sheet.map_err(|error| error.at(MONTAGE))
    }
}
