//! A request for users' own frames.

use std::path::PathBuf;

use super::Draft;
use crate::input::files::{self, Opened};
use crate::input::{Input, Recorder};
use crate::model::setting::{FOLLOW_CELLS, OPERAND, REGION};
use crate::model::{Animation, BACKGROUND, Error, Following, Given, Result};

/// Frames that are not named.
pub enum Supply {
    Stream(Opened),
    Fed(Box<Recorder>),
}

#[derive(Debug, Clone, Default)]
pub struct FramesRequest {
    /// With none, standard input is read.
    pub inputs: Vec<PathBuf>,
    pub input: Input,
    /// The characters that the view follows.
    pub follow: Option<String>,
}

impl FramesRequest {
    pub(super) fn settings(&self) -> Given {
        Given::default()
            .with(OPERAND, self.inputs.iter().map(|path| path.display()))
            .and(self.input.settings())
            .with(FOLLOW_CELLS, &self.follow)
    }

    pub(super) fn compose(&self, supply: Option<Supply>, draft: &mut Draft) -> Result<()> {
        let inputs = if self.inputs.is_empty() {
            &["-".into()][..]
        } else {
            &self.inputs
        };
        let last_step = draft
            .request
            .last_step
            .map(|step| step.try_into().unwrap_or(u64::MAX));
        let mut input = last_step
            .into_iter()
            .fold(self.input.clone(), Input::last_step);
        let appearance = &draft.made.output.appearance;
        input.options.has_plain_ground = appearance.legend || appearance.theme.is_some();
        input.options.shows_captions = appearance.shows_usual_caption();
        input.options.usual_palette = draft.usual_palette().unwrap_or_default();
        let is_view_fixed = self.follow.is_none() && draft.request.to_region.is_none();
        let counts_every_cell = appearance
            .caption_text
            .as_ref()
            .is_some_and(|text| text.contains("{count}"));
        input.options.view = draft
            .request
            .region
            .filter(|_| is_view_fixed && !counts_every_cell);
        let view = draft
            .request
            .region
            .filter(|region| region.corner.is_none());
        if self.follow.is_some() && view.is_none() {
            return Err(Error::parameter(format!(
                "{FOLLOW_CELLS} needs the size of its view and no place, as in {REGION} 80x45"
            )));
        }
        let paths = input.find(inputs, draft.job)?;
        draft
            .made
            .protect(files::all_read(inputs, &paths, draft.job))?;
        let all = Animation::new(match supply {
            Some(Supply::Stream(stream)) => input.read_all(stream, &[], draft.job)?,
            Some(Supply::Fed(recorder)) => {
                draft.made.output.appearance.caption |= recorder.has_captions();
                recorder.into_reel(&input, draft.job)?
            }
            None => input.read_files(&paths, draft.job)?,
        });
        let chosen = all.stride(draft.steps(all.frame_count() as u128 - 1)?)?;
        let shown = match self.follow.as_deref().zip(view) {
            Some((characters, view)) => Animation::new(Following::new(
                &chosen,
                characters,
                view.placed((0, 0))?,
                draft.job,
            )?),
            None => draft.cropped(chosen)?,
        };
        draft.keep_frames(shown, |cell| cell != BACKGROUND)
    }
}
