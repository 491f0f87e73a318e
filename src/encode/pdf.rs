//! PDF.

use std::io::Write;

use super::Metadata;
use crate::model::{Error, Job, Result};
use crate::render::{Page, Pages, Paper};

pub fn check(_pages: &Pages, _sheets: Option<Paper>, _job: &Job) -> Result<()> {
    Ok(())
}

pub fn write(
    _page: &Page,
    _sheets: Option<Paper>,
    _metadata: Metadata,
    _out: &mut dyn Write,
    _job: &Job,
) -> Result<()> {
    Err(Error::parameter("PDF is not built yet"))
}
