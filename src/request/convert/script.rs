//! ImageMagick's job as typed values: steps that build a list of pictures and work on it.

use std::path::PathBuf;

use super::area::Area;
use super::geometry::{Geometry, Resizer};
use super::recolor::Recolor;
use crate::export::Format;
use crate::model::Color;

#[derive(Debug)]
pub struct Script {
    /// Each `Open` has its `Close`.
    pub steps: Vec<Step>,
    pub output: PathBuf,
    pub format: Format,
    pub plays: Option<u32>,
    /// Whether frames may share a file.
    pub adjoins: bool,
    /// The number of the first numbered file.
    pub scene: u64,
}

impl Script {
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.steps.iter().filter_map(|step| {
            if let Step::Read(group) = step {
                Some(group)
            } else {
                None
            }
        })
    }
}

#[derive(Debug)]
pub enum Step {
    Read(Group),
    /// Starts a list of its own, which `Close` adds to the one that was set aside.
    Open,
    Close,
    /// Adds copies from the list that was last set aside, or else from this one.
    Copy(Vec<Places>),
    Delete(Vec<Places>),
    /// Exchanges the last two.
    Swap,
    Reverse,
    Coalesce,
    SetDelay(u32),
    SetDispose(Dispose),
    Edit(Edit),
}

/// The first and the last of some places in a list, in either order. Those below 0 count from the
/// end.
pub type Places = (i32, i32);

/// What is done to each picture by itself.
///
/// A `None` is a setting that had not been made, for an edit before any file. It takes what is set
/// when they come.
#[derive(Debug, Clone, Copy)]
pub enum Edit {
    Resize(Option<Resizer>, Geometry),
    Recolor(Recolor),
    Crop(Area),
    /// Lays the picture on an area of this background.
    Extend(Area, Option<Color>),
}

/// What becomes of a frame when the next is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dispose {
    Keep,
    Clear,
    Restore,
}

/// A run of files.
#[derive(Debug, Default)]
pub struct Group {
    pub inputs: Vec<PathBuf>,
    /// In hundredths of a second.
    pub delay: Option<u32>,
    pub dispose: Option<Dispose>,
}
