//! `gridreel explore`.

use crate::model::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<()> {
    Err(Error::parameter("explore is not built yet"))
}
