//! Users' own frames, from the options that say how to read them.

use std::path::{Path, PathBuf};

use super::{Draft, FramesRequest};
use crate::input::files::{self, Opened};
use crate::input::reel::Recorded;
use crate::input::{Input, LayerFiles, Recorder, note_idle_trails};
use crate::model::options::Need;
use crate::model::{Animation, BACKGROUND, Error, Following, Job, Result, words};
use crate::settings::{COMPARE, FOLLOW_CELLS, REGION};

/// Frames that come in place of standard input.
pub enum Supply {
    Stream(Opened),
    Recorded(Box<Recorder>),
}

impl FramesRequest {
    pub(super) fn compose(&self, supply: Option<Supply>, draft: &mut Draft) -> Result<()> {
        let view = draft
            .request
            .scope
            .region
            .filter(|region| region.corner.is_none());
        if self.follow.is_some() && view.is_none() {
            return Err(Error::parameter(words!(
                "{} needs the size of its view and no place, as in {} 80x45",
                FOLLOW_CELLS,
                REGION
            )));
        }
        let input = self.for_volumes(self.input_for(draft), draft)?;
        let layers = LayerFiles {
            dots: &self.dots,
            lines: &self.lines,
            arrows: self.arrows.as_deref(),
        };
        draft.made.protect(layers.paths())?;
        let reel = match self.compared.is_empty() {
            true => self.read(supply, &input, draft)?,
            false => self.read_runs(supply, &input, draft)?,
        };
        let reel = layers.over(reel, &input, draft.job)?;
        note_idle_trails(&reel, input.options.trails.unwrap_or(0), draft.job);
        let all = Animation::new(reel);
        draft.made.output = draft.made.output.with_captions_of(&all);
        let chosen = all.stride(draft.steps(all.frame_count() as u128 - 1)?)?;
        let shown = match self.follow.as_deref().zip(view) {
            Some((characters, view)) => Animation::new(Following::new(
                &chosen,
                characters,
                view.placed((0, 0))?,
                draft.job,
            )?),
            // Voxels were cut to the region before they were drawn.
            None if input.options.draws_voxels() => chosen,
            None => draft.cropped(chosen)?,
        };
        draft.keep_frames(shown, |cell| cell != BACKGROUND)
    }

    fn read(&self, supply: Option<Supply>, input: &Input, draft: &mut Draft) -> Result<Recorded> {
        let inputs = if self.inputs.is_empty() {
            &["-".into()][..]
        } else {
            &self.inputs
        };
        let paths = find(inputs, input, draft)?;
        match supply {
            Some(Supply::Stream(stream)) => input.read_all(stream, &[], draft.job),
            Some(Supply::Recorded(recorder)) => recorder.into_reel(input, draft.job),
            None => input.read_files(&paths, draft.job),
        }
    }

    fn read_runs(
        &self,
        supply: Option<Supply>,
        input: &Input,
        draft: &mut Draft,
    ) -> Result<Recorded> {
        if !self.inputs.is_empty() || supply.is_some() {
            let fault = words!("{} names the frames, and others are given too", COMPARE);
            return Err(Error::parameter(fault).remedy(words!("give each run its own {}", COMPARE)));
        }
        let mut runs = Vec::new();
        for (label, name) in &self.compared {
            let (label, name) = with_existing_file(label, name, draft.job);
            runs.push((label, find(&[name], input, draft)?));
        }
        input.compare(&runs, draft.job)
    }

    /// The input, told what will be drawn of its frames.
    fn input_for(&self, draft: &Draft) -> Input {
        let mut input = self.input.clone();
        if let Some(step) = self.last_step {
            input = input.last_step(step.try_into().unwrap_or(u64::MAX));
        }
        let appearance = draft.appearance();
        let options = &mut input.options;
        let is_figure = appearance.figure.is_given() || draft.request.showing.needs_every_step();
        options.has_plain_ground =
            is_figure || appearance.has_legend() || appearance.theme.is_some();
        options.has_no_pixels = !draft.has(Need::Pixels);
        options.shows_captions = appearance.shows_usual_caption();
        options.usual_palette = draft.usual_palette().unwrap_or_default();

        let scope = &draft.request.scope;
        let is_view_fixed = self.follow.is_none() && scope.to_region.is_none();
        let caption = appearance.caption_text.as_deref().unwrap_or_default();
        if is_view_fixed && !caption.contains("{count}") {
            options.view = scope.region;
        }
        input
    }
}

/// The files that `names` stand for, which no output may then replace.
fn find(names: &[PathBuf], input: &Input, draft: &mut Draft) -> Result<Vec<PathBuf>> {
    let paths = input.find(names, draft.job)?;
    draft
        .made
        .protect(files::all_read(names, &paths, draft.job))?;
    Ok(paths)
}

/// A run's label and file were split at the last equals sign. If that leaves no file and an earlier
/// one does, as in `cold=T=1.8.npy`, that one is meant.
fn with_existing_file<'a>(label: &'a str, file: &Path, job: &Job) -> (&'a str, PathBuf) {
    let longer = label.match_indices('=').rev().map(|(at, _)| {
        let name = format!("{}={}", &label[at + 1..], file.display());
        (&label[..at], PathBuf::from(name))
    });
    let mut splits = [(label, file.into())].into_iter().chain(longer);
    splits
        .find(|(_, file)| files::exists(file, job))
        .unwrap_or((label, file.into()))
}
