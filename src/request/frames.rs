//! Users' own frames, from the options that say how to read them.

use super::{Draft, FramesRequest};
use crate::input::files::{self, Opened};
use crate::input::{Input, Recorder};
use crate::model::{Animation, BACKGROUND, Error, Following, Result, words};
use crate::settings::{FOLLOW_CELLS, REGION};

/// Frames that come in place of standard input.
pub enum Supply {
    Stream(Opened),
    Recorded(Box<Recorder>),
}

impl FramesRequest {
    pub(super) fn compose(&self, supply: Option<Supply>, draft: &mut Draft) -> Result<()> {
        let inputs = if self.inputs.is_empty() {
            &["-".into()][..]
        } else {
            &self.inputs
        };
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
        let paths = input.find(inputs, draft.job)?;
        draft
            .made
            .protect(files::all_read(inputs, &paths, draft.job))?;
        let all = Animation::new(match supply {
            Some(Supply::Stream(stream)) => input.read_all(stream, &[], draft.job)?,
            Some(Supply::Recorded(recorder)) => recorder.into_reel(&input, draft.job)?,
            None => input.read_files(&paths, draft.job)?,
        });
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

    /// The input, told what will be drawn of its frames.
    fn input_for(&self, draft: &Draft) -> Input {
        let mut input = self.input.clone();
        if let Some(step) = self.last_step {
            input = input.last_step(step.try_into().unwrap_or(u64::MAX));
        }
        let appearance = draft.appearance();
        let options = &mut input.options;
        options.has_plain_ground = appearance.legend || appearance.theme.is_some();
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
