//! Users' own frames: printed text, fields of numbers, picture files, and a program's loop.
//!
//! Each is read once into a [`recording::Recording`], which spools. The canvas and the colours are
//! settled when all the frames are in, and the result is a reel.

mod access;
pub(crate) mod align;
mod arrays;
pub(crate) mod builder;
mod caption;
pub(crate) mod capture;
mod coloring;
mod compare;
mod field;
mod fields;
pub(crate) mod files;
mod full_color;
mod layers;
mod legend;
mod line;
mod marks;
mod notation;
mod numbers;
mod open;
pub(crate) mod options;
mod overlap;
mod packed;
pub(crate) mod pictures;
mod plain;
pub(crate) mod raster;
mod recorder;
mod recording;
pub(crate) mod reel;
mod runs;
mod screens;
mod spool;
mod stagger;
mod still;
mod symbol;
pub(crate) mod terminal;
pub(crate) mod text;
mod text_colors;
mod tiled;
mod timing;
mod volume;
mod volumes;

pub use align::Align;
pub use builder::Input;
pub use files::MemoryFiles;
pub(crate) use layers::files::LayerFiles;
pub(crate) use layers::{PlotFile, note_idle_trails};
pub use options::{ReadAs, Split, VolumeView};
pub use recorder::{Frame, Number, Place, Recorder};
