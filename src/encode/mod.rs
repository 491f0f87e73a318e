//! The encoders, which turn pages into the bytes of a file. Each format has a file or a folder
//! here.

pub mod apng;
mod bits;
mod change;
mod deflate;
mod effort;
pub mod gif;
pub mod html;
mod key_frames;
pub mod pdf;
pub mod png;
pub mod svg;
pub mod text;
pub mod webp;

pub use effort::Effort;

/// What a file says about itself, in the formats that have a place for it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Metadata<'a> {
    pub title: Option<&'a str>,
    /// The command that makes the picture again.
    pub recipe: Option<&'a str>,
}
