//! `--show`: drawing and playing in the terminal.

use crate::export::Output;
use crate::model::{Animation, Error, Job, Result};

pub fn show(_animation: &Animation, _output: &Output, _job: &Job) -> Result<()> {
    Err(Error::parameter("--show is not built yet"))
}
