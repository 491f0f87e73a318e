//! Turns grids of cells into pictures and animations.

#![allow(dead_code, unused_imports)]

pub mod coords;
mod input;
mod model;
mod source;

pub use input::*;
pub use model::{Animation, Color, Count, Error, ErrorKind, Filter, Palette, Picture, Region, Result};
pub use source::fractal::*;
pub use source::life::*;
pub use source::maze::*;
