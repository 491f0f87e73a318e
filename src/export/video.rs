//! MP4 and WebM, through ffmpeg.

use std::io::Write;

use super::Format;
use crate::model::{Error, Job, Result};
use crate::render::Pages;

/// Gives the video's width, height and number of frames.
pub fn check(pages: &Pages, _format: Format, _job: &Job) -> Result<(usize, usize, usize)> {
    Ok((pages.layout.width, pages.layout.height, pages.timeline.beats.len()))
}

pub fn write(_pages: &Pages, _format: Format, _out: &mut dyn Write, _job: &Job) -> Result<()> {
    Err(Error::parameter("video is not built yet"))
}
