//! What stands in for drawing in the terminal, in a build without the feature `cli`.

use crate::export::Output;
use crate::model::{Animation, Error, Job, Result, words};
use crate::render::Appearance;
use crate::settings::SHOW;

pub fn prepare(_: &Animation, _: &Output, _: &Job) -> Result<fn() -> Result<()>> {
    Err(Error::parameter(words!("{} needs the feature `cli`", SHOW)))
}

/// Any size will do, since the maze is then refused.
pub fn maze_cells(_: &Appearance) -> (u128, u128) {
    (2, 2)
}
