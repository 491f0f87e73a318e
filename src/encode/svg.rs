//! SVG.

use std::io::Write;

use super::Metadata;
use crate::model::{Error, Job, Result};
use crate::render::{Page, Pages};

pub fn check(_pages: &Pages, _job: &Job) -> Result<()> {
    Ok(())
}

pub fn write(_page: &Page, _metadata: Metadata, _out: &mut dyn Write, _job: &Job) -> Result<()> {
    Err(Error::parameter("SVG is not built yet"))
}
