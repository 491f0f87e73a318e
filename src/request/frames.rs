//! A request for users' own frames.

use std::path::PathBuf;

use super::Draft;
use crate::input::Input;
use crate::input::files::{self, Opened};
use crate::model::setting::OPERAND;
use crate::model::{Animation, BACKGROUND, Given, Result};

#[derive(Debug, Clone, Default)]
pub struct FramesRequest {
    /// With none, standard input is read.
    pub inputs: Vec<PathBuf>,
    pub input: Input,
}

impl FramesRequest {
    pub(super) fn settings(&self) -> Given {
        Given::default().with(OPERAND, self.inputs.iter().map(|path| path.display())).and(self.input.settings())
    }

    pub(super) fn compose(&self, stream: Option<Opened>, draft: &mut Draft) -> Result<()> {
        let inputs = if self.inputs.is_empty() { &["-".into()][..] } else { &self.inputs };
        let mut input = draft.request.last_step.into_iter().fold(self.input.clone(), Input::last_step);
        input.options.has_plain_ground = draft.request.output.appearance.legend;
        let paths = input.find(inputs, draft.job)?;
        draft.made.protect(files::all_read(inputs, &paths))?;
        let all = Animation::new(match stream {
            Some(stream) => input.read_all(stream, &[], draft.job)?,
            None => input.read_files(&paths, draft.job)?,
        });
        let chosen = draft.cropped(all.stride(draft.steps(all.frame_count() as u64 - 1)?)?)?;
        draft.keep_frames(chosen, |cell| cell != BACKGROUND)
    }
}
