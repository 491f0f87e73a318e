//! What an output came to, once it is written.

use std::fmt::{self, Display};

use crate::model::grouped;

/// What was written. It prints as a short summary.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Report {
    /// In pixels, or for text in characters. Where numbered files differ in size, the largest. A
    /// pattern file has 0.
    pub width: u64,
    /// In pixels, or for text in lines of a panel.
    pub height: u64,
    /// The frames of an animation, the number of numbered files, or 1. A video repeats frames to
    /// keep its rate, and the repeats count.
    pub frames: u64,
    /// The files written, which is more than 1 for numbered files and pyramids.
    pub files: u64,
    /// Of all files together.
    pub bytes: u64,
    /// Anything that the program would tell its user, such as that frames were dropped.
    pub notes: Vec<String>,
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, noun) = if self.files > 1 {
            (self.files, "file")
        } else {
            (self.frames, "frame")
        };
        let plural = if count == 1 { "" } else { "s" };
        let size = if self.width > 0 {
            format!("{}x{}, ", self.width, self.height)
        } else {
            String::new()
        };
        write!(
            f,
            "{size}{} {noun}{plural}, {} bytes",
            grouped(count),
            grouped(self.bytes)
        )
    }
}
