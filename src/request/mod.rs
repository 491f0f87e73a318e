//! The one road into the library: what to draw and how, as typed options.
//!
//! The program, Python and the explorer each fill a [`Request`] in. It is checked as a `Draft`,
//! its subject adds the frames to make a `Composition`, and that is delivered.

mod assets;
mod composition;
pub mod convert;
mod delivery;
mod draft;
mod figure;
mod fractal;
mod frames;
mod groups;
mod identity;
mod life;
mod maze;
pub mod options;
mod relevance;
mod running;
mod seed;
mod tally;
mod volumes;

use std::io;
use std::path::Path;

pub use self::composition::Composition;
pub use self::delivery::Audience;
use self::draft::Draft;
pub use self::frames::Supply;
pub use self::maze::pick_seed;
pub use self::options::{Artwork, FractalRequest, FramesRequest, LifeRequest, MazeRequest};
use self::options::{Scope, Shorthands, Showing, Targets};
pub use self::running::Outcome;
use crate::export::Output;
use crate::model::options::{Setting, Value};
use crate::model::{Error, ErrorKind, Job, Result, excerpt};

/// One run of any of the program's drawing commands, with its options set by name.
///
/// It has every option, default and check that the program has. The other builders are simpler
/// where they suffice. This one suits options that come from elsewhere, such as another language,
/// a form or a file.
///
/// ```
/// use gridreel::Request;
///
/// let request = Request::life().set("pattern", "acorn")?.set("steps", 100)?;
/// let outcome = request.set("count", true)?.run()?;
/// assert_eq!(outcome.tallies[0].lit.to_u64(), Some(76));
///
/// let request = Request::maze().set("region", (30, 10))?.set("output", "-")?;
/// assert!(request.run()?.stream.starts_with(b"#"));
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Request {
    pub(crate) subject: Subject,
    pub(crate) scope: Scope,
    pub(crate) showing: Showing,
    pub(crate) output: Output,
    pub(crate) shorthands: Shorthands,
    pub(crate) targets: Targets,
}

/// What is drawn, with the options that only it has.
#[derive(Debug, Clone)]
pub(crate) enum Subject {
    Fractal(Box<FractalRequest>),
    Life(Box<LifeRequest>),
    Maze(Box<MazeRequest>),
    Frames(Box<FramesRequest>),
}

impl Request {
    /// As `gridreel fractal`. The option `rules` names its rulebook.
    pub fn fractal() -> Self {
        Self::of(Subject::Fractal(Box::default()))
    }

    /// As `gridreel life`. The option `pattern` names its start.
    pub fn life() -> Self {
        Self::of(Subject::Life(Box::default()))
    }

    /// As `gridreel maze`.
    pub fn maze() -> Self {
        Self::of(Subject::Maze(Box::default()))
    }

    /// As `gridreel frames`. The option `inputs` names its files.
    pub fn frames() -> Self {
        Self::of(Subject::Frames(Box::default()))
    }

    fn of(subject: Subject) -> Self {
        Self {
            subject,
            scope: Scope::default(),
            showing: Showing::default(),
            output: Output::new(),
            shorthands: Shorthands::default(),
            targets: Targets::default(),
        }
    }

    /// Gives the option of this `name` a [`Value`], in place of any that it had. The name is the
    /// program's long flag without its dashes, with either `-` or `_` between words.
    ///
    /// # Errors
    /// If there is no such option, or it does not take the value. Options that clash are only
    /// refused by [`Request::check`] and [`Request::run`].
    pub fn set(mut self, name: &str, value: impl Into<Value>) -> Result<Self> {
        let Some(setting) = self.setting_named(name) else {
            let fault = format!("{} is not an option of {}", excerpt(name), self.command());
            return Err(Error::new(ErrorKind::Mismatch, fault));
        };
        self.assign(setting, &value.into())
            .map_err(Error::for_request)?;
        Ok(self)
    }

    /// All the options that it has.
    pub fn settings(&self) -> Vec<Setting> {
        let all = self.groups().into_iter().flat_map(|group| group.declared());
        all.copied().filter(|&setting| self.has(setting)).collect()
    }

    /// The command that does the same, for a POSIX shell.
    pub fn command_line(&self) -> String {
        self.given().command_line()
    }

    /// The job that does the work. It also says where files are read from.
    pub fn job(mut self, job: Job) -> Self {
        self.output = self.output.job(job);
        self
    }

    /// Gives each finished file to `receive`, and leaves the disk alone. See [`Output::sink`].
    pub fn sink(
        mut self,
        receive: impl Fn(&Path, Vec<u8>) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.output = self.output.sink(receive);
        self
    }
}
