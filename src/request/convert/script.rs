//! ImageMagick's job as typed values: groups of files, each followed by the operators that run after it.

use std::path::PathBuf;

use super::geometry::{Geometry, Resizer};
use crate::export::Format;
use crate::model::Color;

#[derive(Debug)]
pub struct Script {
    pub groups: Vec<Group>,
    pub output: PathBuf,
    pub format: Format,
    pub plays: Option<u32>,
    /// Whether frames may share a file.
    pub adjoins: bool,
    /// The number of the first numbered file.
    pub scene: u64,
}

/// What becomes of a frame when the next is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dispose {
    Keep,
    Clear,
    Restore,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Operator {
    /// `None` is a resize before any file, which takes the filter that is set when they come.
    Resize(Option<Resizer>, Geometry),
    Negate,
    /// Transparency is laid onto this background.
    Flatten(Color),
    Reverse,
    Coalesce,
    SetDelay(u32),
    SetDispose(Dispose),
}

#[derive(Debug, Default)]
pub struct Group {
    pub inputs: Vec<PathBuf>,
    /// In hundredths of a second.
    pub delay: Option<u32>,
    pub dispose: Option<Dispose>,
    /// What is then done to these files and to all before them.
    pub operators: Vec<Operator>,
}
