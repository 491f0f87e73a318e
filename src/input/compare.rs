//! Reads runs from several files, to be played side by side.
//!
//! Each is read by itself, so the files need not be of one format. Their plain cells then go into
//! one recorder, which colours them together.

use std::path::PathBuf;

use super::reel::Recorded;
use super::{Frame, Input, Recorder};
use crate::model::{Error, Job, Result, excerpt, words};
use crate::settings::GRID_TILING;

impl Input {
    /// Each of `runs` is a label and the files that hold its frames.
    pub(crate) fn compare(&self, runs: &[(&str, Vec<PathBuf>)], job: &Job) -> Result<Recorded> {
        let mut reader = self.clone();
        reader.options.is_plain = true;
        // The recorder is given places as such, and must not take grids for them.
        let mut painter = self.clone().points(false).job(job.clone());
        painter.options.using = None;
        painter.options.read_as = None;
        let mut recorder = Recorder::with_input(painter.clone());
        let mut steps = None;
        let mut longest = 0;
        let mut staggers = Vec::new();
        for (number, (label, paths)) in runs.iter().enumerate() {
            if runs[..number].iter().any(|(other, _)| other == label) {
                let fault = format!("two runs have the label {}", excerpt(label));
                return Err(Error::parameter(fault));
            }
            let run = reader.read_files(paths, job)?;
            staggers.push(run.plan.hexagons.as_ref().map(|it| it.stagger.clone()));
            if run.plan.frames > longest {
                longest = run.plan.frames;
                steps.clone_from(&run.plan.steps);
            }
            for index in 0..run.plan.frames {
                let cells = run.stored.plain_cells(index);
                let cells = cells.map_err(|error| error.at(excerpt(label)))?;
                let mut frame = Frame::of_plain(cells).panel(*label);
                frame = frame.caption(run.stored.caption(index)?);
                if let Some(delays) = &run.plan.pace.delays {
                    frame = frame.playback(delays[index], run.plan.pace.plays.unwrap_or(0));
                }
                recorder.add(frame)?;
            }
        }
        let mut reel = recorder.into_reel(&painter, job)?;
        staggers.dedup();
        match &staggers[..] {
            [shared] => reel.see_stagger(shared.clone()),
            _ if self.options.asks_for_hexagons() => {
                let fault = words!(
                    "the runs are staggered in different ways, and {} takes one",
                    GRID_TILING
                );
                return Err(Error::input(fault));
            }
            _ => job.note("the runs are not all staggered alike, so they are drawn as squares"),
        }
        let mut reel = reel.tiled(&self.options, job)?;
        // Captions that were found in files are drawn only when they are asked for.
        reel.plan.is_captioned = false;
        reel.plan.steps = steps;
        Ok(reel)
    }
}
