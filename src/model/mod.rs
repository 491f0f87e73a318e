//! What every layer shares: geometry, colour, the two contracts ([`Source`] and [`Reel`]), the job and the error.

mod animation;
mod axis;
mod color;
mod count;
mod error;
mod gradient;
mod grid;
mod job;
mod parallel;
mod picture;
mod rect;
mod reel;
mod region;
mod runs;
mod source;
mod steps;
pub mod text;
mod view;
mod wording;

pub use animation::Animation;
pub use axis::{Axis, Cover};
pub use color::{Color, Tint};
pub use count::Count;
pub use error::{Error, ErrorKind, Result};
pub use gradient::Palette;
pub use grid::Grid;
pub use job::{Job, Notes, Observer, Stage};
pub use picture::Picture;
pub use rect::{Rect, Window};
pub use reel::{BACKGROUND, Content, Frame, Gate, INK, Lattice, Pace, Panel, Plan, Reel, Sizing, Swatch};
pub use region::{Region, RegionSpec, parse_coordinate};
pub use runs::for_each_run;
pub use source::{Filter, Painter, Source, sample_by_filling, shade_by_filling};
pub use steps::Steps;
pub use view::{Position, Span, View, ease};
pub use wording::{byte_size, excerpt, grouped};
