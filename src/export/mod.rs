//! From bytes to places: output names, atomic writes, tile pyramids and child processes.

mod atomic;
mod capacity;
pub mod cleanup;
mod destination;
mod format;
mod order;
mod output;
mod pyramid;
pub mod recipe;
mod video;

pub use atomic::Guard;
pub use destination::Destination;
pub use format::Format;
pub use order::{Order, Report};
pub use output::Output;
pub use pyramid::Shard;
