//! From bytes to places: output names, atomic writes, tile pyramids and child processes.

mod atomic;
mod book;
mod capacity;
pub mod cleanup;
mod destination;
mod figures;
mod format;
mod leftovers;
pub mod options;
mod output;
mod prepared;
mod pyramid;
mod report;
mod settings;
mod sink;
mod styling;
mod video;
mod write;

pub use crate::encode::Effort;

pub use destination::Destination;
pub use format::Format;
pub use output::Output;
pub use pyramid::Shard;
pub use report::Report;
pub use sink::Sink;
pub use write::Export;
