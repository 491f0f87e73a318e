//! Turns grids of cells into pictures and animations.
//!
//! Get a [`Picture`] or an [`Animation`], then save it. An [`Output`] chooses the size, colours,
//! timing and paper.
//!
//! | To draw | Start from |
//! |---|---|
//! | your own simulation | [`Recorder`] |
//! | files, folders and pipes of text or pictures | [`Input`] |
//! | one grid, a formula or an image | [`Picture`] |
//! | the substitution fractal | [`Fractal`] |
//! | Life in any number of dimensions | [`Life`] |
//! | any region of an infinite maze | [`Maze`], and [`coords`] for its nested squares |
//! | whatever the program does, by the names of its options | [`Request`] |
//!
//! ```
//! use gridreel::{Maze, Output, Recorder};
//!
//! # let temporary = tempfile::tempdir()?;
//! # let folder = temporary.path();
//! let mut recorder = Recorder::new();
//! for step in 0..8 {
//!     recorder.record((0..8).map(|y| (0..8).map(|x| x + y == step).collect::<Vec<bool>>()))?;
//! }
//! recorder.finish()?.save(folder.join("diagonal.gif"))?;
//!
//! let puzzle = Maze::new("minotaur").puzzle("20x28+1e24+0".parse()?)?;
//! let poster = Output::new().paper("A4".parse()?).title("Far from home");
//! poster.save(puzzle.picture(), folder.join("maze.pdf"))?;
//! # Ok::<(), gridreel::Error>(())
//! ```
//!
//! Pictures are drawn only as an output asks for their parts, so one may be far too large to exist.
//! A [`Job`] reports progress, and cancels.
//!
//! The methods that take or give a buffer of the `image` crate are for its version 0.25, and will
//! stay so. It is exported as [`image`].
//!
//! # Features
//!
//! `cli` builds the `gridreel` program, and `explore` its explorer. `libdeflate` makes PNGs
//! smaller, and `webp` adds that format; each needs a C compiler. All are on by default, and
//! without them the library is pure Rust. `ndarray`, which is off by default, makes a [`Frame`]
//! from an array of that crate.

// Some crate-private items serve the program alone. The full build still reports any that are truly
// dead.
#![cfg_attr(not(feature = "explore"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
pub mod coords;
mod encode;
#[cfg(feature = "explore")]
mod explore;
mod export;
mod input;
mod model;
mod render;
mod request;
mod settings;
#[cfg_attr(not(feature = "cli"), path = "show/absent.rs")]
mod show;
mod source;

#[cfg(fuzzing)]
#[doc(hidden)]
pub use cli::fuzz;
#[cfg(feature = "cli")]
pub use cli::{Watch, run_program};
pub use encode::Effort;
pub use export::{Format, Output, Report};
pub use image;
pub use input::{
    Align, Frame, Input, MemoryFiles, Number, Place, ReadAs, Recorder, Split, VolumeView,
};
pub use model::options::{Role, Setting, Value};
pub use model::{
    Animation, Color, Count, Encoding, Error, ErrorKind, FileKind, Filter, GridTiling, Job,
    Message, Palette, Picture, Plane, Progress, ReadSeek, Region, Resolver, Result, Tally,
};
pub use render::{CellShape, Length, Origin, Paper, Theme};
pub use request::{Outcome, Request};
pub use source::fractal::Fractal;
pub use source::life::{Life, LifeView, Period};
pub use source::maze::{
    Book, Maze, MazeCorridors, MazeGates, MazeIcon, MazeKind, MazeLayout, MazePhotoMode,
    MazeShading, MazeShape, MazeStyle, MazeTiling, Puzzle,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct GuideExamples;
