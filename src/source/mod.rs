//! The built-in worlds: the fractal, Life and mazes. None of them uses another, a codec or the file
//! system.

pub mod fractal;
pub mod life;
pub mod maze;
