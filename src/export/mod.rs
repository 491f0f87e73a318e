//! From bytes to places: output names, atomic writes, tile pyramids and child processes.

mod atomic;
mod book;
mod capacity;
pub mod cleanup;
mod destination;
mod format;
mod leftovers;
mod output;
mod pyramid;
mod settings;
mod styling;
mod video;
mod write;

pub use crate::encode::Effort;
pub use atomic::Guard;
pub use destination::Destination;
pub use format::Format;
pub use output::Output;
pub use pyramid::Shard;
pub use write::{Export, Report};
