//! The three worlds. None knows of another, of a codec or of the file system.

pub mod fractal;
pub mod life;
pub mod maze;
