//! Finds which of a file's layers lies on each frame.
//!
//! Where the frames and the file both came with steps, equal steps belong together. Otherwise a
//! file has a layer for each frame, or one for them all. A table may also leave out the frames at
//! which it has nothing, as when the last wolf has died.

use crate::model::{Error, OwnSteps, Plan, Result, excerpt, grouped, words};
use crate::settings::LAST_FRAME;

/// For each frame, the index of its layer in a file, if it has one.
pub type Matches = Vec<Option<usize>>;

/// What a file of layers holds.
pub struct FileContents<'a> {
    pub layers: usize,
    pub steps: Option<&'a OwnSteps>,
}

impl FileContents<'_> {
    /// `is_cut_short` is whether the run may have had more frames than `plan` has.
    pub fn matches(&self, plan: &Plan, is_cut_short: bool) -> Result<Matches> {
        let frames = plan.frames;
        if let (Some(of_frames), Some(of_file)) = (plan.steps.as_deref(), self.steps)
            && of_frames.is_measured_like(of_file)
        {
            return by_equal_steps(&of_frames.numbers, of_file);
        }
        let frame_numbers: Vec<f64> = (0..frames).map(|frame| frame as f64).collect();
        let in_order = (0..frames).map(Some).collect();
        if is_cut_short && self.layers >= frames {
            let counted = self.steps.filter(|steps| !steps.is_time());
            if counted.is_some_and(|steps| !steps.numbers.starts_with(&frame_numbers)) {
                let cause = words!(
                    "its steps are not 0, 1, 2 and so on, so only all the frames can show which \
                     are theirs"
                );
                return Err(Error::input(
                    cause.remedy(words!("leave out {}", LAST_FRAME)),
                ));
            }
            return Ok(in_order);
        }
        if self.layers == frames {
            return Ok(in_order);
        }
        let is_frame = |step: &f64| step.fract() == 0.0 && *step >= 0.0;
        let is_read = |step: &f64| is_cut_short || *step < frames as f64;
        let names_frames =
            |steps: &&OwnSteps| steps.numbers.iter().all(|it| is_frame(it) && is_read(it));
        if let Some(steps) = self.steps.filter(names_frames) {
            return by_equal_steps(&frame_numbers, steps);
        }
        if self.layers == 1 {
            return Ok(vec![Some(0); frames]);
        }
        Err(self.wrong_count(frames))
    }

    fn wrong_count(&self, frames: usize) -> Error {
        let fault = match self.layers < frames {
            true => format!("it has nothing for frame {}", grouped(self.layers)),
            false => format!("it goes on past frame {}", grouped(frames - 1)),
        };
        let remedy = format!(
            "give one layer for all the frames or one for each of the {}, and not {}",
            grouped(frames),
            grouped(self.layers)
        );
        Error::input(fault).remedy(remedy)
    }
}

/// A file's steps are in rising order.
fn by_equal_steps(of_frames: &[f64], of_file: &OwnSteps) -> Result<Matches> {
    let layer_at = |step: &f64| {
        let index = of_file.numbers.partition_point(|it| it < step);
        (of_file.numbers.get(index) == Some(step)).then_some(index)
    };
    let matches: Matches = of_frames.iter().map(layer_at).collect();
    if matches.iter().all(Option::is_none) {
        return Err(Error::input(format!(
            "it has no {} that any frame has",
            excerpt(&of_file.name)
        )));
    }
    Ok(matches)
}
