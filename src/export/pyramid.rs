//! Deep Zoom pyramids.

use std::path::Path;
use std::str::FromStr;

use super::{Guard, Output};
use crate::model::{Error, Job, Result};
use crate::render::Pages;

/// One share of a pyramid's tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard;

impl FromStr for Shard {
    type Err = Error;

    fn from_str(_text: &str) -> Result<Self> {
        Ok(Self)
    }
}

pub fn check(_pages: &Pages, _job: &Job) -> Result<()> {
    Ok(())
}

/// Gives the number of files written, and their bytes.
pub fn save(_pages: &Pages, _output: &Output, _path: &Path, _guard: &Guard, _job: &Job) -> Result<(usize, u64)> {
    Err(Error::parameter("Deep Zoom is not built yet"))
}
