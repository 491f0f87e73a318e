//! What every layer shares: geometry, colour, the contracts ([`Source`], [`Reel`], [`CellArt`] and
//! [`Linework`]), the job, the error and the names of settings.

mod animation;
mod art;
mod axis;
mod color;
mod color_maps;
mod count;
pub mod emoji;
mod error;
mod follow;
mod glide;
mod gradient;
mod grid;
pub mod hash;
pub mod hues;
mod job;
mod key;
mod layer;
mod linework;
mod lock;
mod message;
mod montage;
mod names;
pub mod options;
pub mod panics;
mod parallel;
mod picture;
mod plot;
pub mod quantize;
mod rect;
mod reel;
mod region;
mod resolver;
mod runs;
mod screen;

mod source;
mod steps;
pub mod symbol;
pub mod text;
mod unit;
mod view;
mod wording;
mod words;

pub use animation::Animation;
pub use art::CellArt;
pub use axis::{Axis, Cover};
pub use color::{Color, Tint};
pub use count::{Count, Tally};
pub use error::{Error, ErrorKind, Result};
pub use follow::Following;
pub use gradient::Palette;
pub use grid::Grid;
pub use job::{Job, Notes, Progress, Stage};
pub use key::{Bar, Key, Kind};
pub use layer::{Arrow, Layer, Place, Run, Sample, is_placed};
pub use linework::{Knot, Linework, StrokeHints, Strokes};
pub use lock::locked;
pub use message::Message;
pub use montage::{Montage, check_panels};
pub(crate) use names::names;
pub use options::Given;
pub use picture::Picture;
pub use plot::{Plot, Series};
pub use rect::{Rect, Window};
pub use reel::{
    BACKGROUND, Content, Data, Fact, Frame, INK, Leaf, Letter, Mark, Notation, Pace, Panel, Plan,
    Reel, Sizing, Swatch, UsualStyle,
};
pub use region::{Region, RegionSpec, check_coordinate, parse_cell, parse_coordinate, parse_route};
pub use resolver::{FileKind, ReadSeek, Resolver};
pub use runs::for_each_run;
pub use screen::{CELL_HEIGHT, Character, Portion, Repertoire, Screen, Tone};

pub use source::{Filter, Painter, Source, sample_by_filling, shade_by_filling};
pub use steps::{Steps, evenly};
pub use text::Encoding;
pub use unit::{Parts, Ruling, Width};
pub use view::{Position, Span, View, ease};
pub use wording::{byte_size, either, excerpt, grouped, printable, rounded};
pub(crate) use words::words;
pub use words::{Words, WordsWriter, any_of};
