//! Animated PNG.

use std::io::Write;

use super::Metadata;
use crate::model::{Error, Job, Result};
use crate::render::Pages;

pub fn write(_pages: &Pages, _metadata: Metadata, _out: &mut dyn Write, _job: &Job) -> Result<()> {
    Err(Error::parameter("APNG is not built yet"))
}
