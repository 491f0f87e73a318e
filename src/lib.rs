//! Turns grids of cells into pictures and animations.

#![allow(dead_code, unused_imports)]

#[cfg(feature = "cli")]
mod cli;
pub mod coords;
mod encode;
mod export;
mod input;
mod model;
mod render;
mod source;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_program;
pub use export::{Format, Output, Report};
pub use input::*;
pub use model::{Animation, Color, Count, Error, ErrorKind, Filter, Palette, Picture, Region, Result};
pub use render::{Length, Paper};
pub use source::fractal::*;
pub use source::life::*;
pub use source::maze::*;
