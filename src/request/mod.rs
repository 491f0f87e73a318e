//! What to draw and how, as typed values. The program and the explorer each fill one in.
//!
//! The defaults live here, and the rules about which settings go together. Each subject has a file,
//! with a struct of its own settings, their list for [`Request::settings`], and the way to make its
//! frames.

mod assets;
mod composition;
pub mod convert;
mod draft;
mod fractal;
mod frames;
mod identity;
mod life;
mod maze;
mod relevance;
mod seed;
mod tally;

use std::path::PathBuf;

pub use self::composition::Composition;
use self::draft::Draft;
pub use self::fractal::FractalRequest;
pub use self::frames::{FramesRequest, Supply};
pub use self::life::LifeRequest;
pub use self::maze::{Artwork, MazeRequest, pick_seed};
use crate::export::{Format, Output};
use crate::model::setting::{
    COUNT, EVERY, FORMAT, FPS, FROM, LANDSCAPE, LAST_STEP, OPERAND, OUTPUT, REGION, SHOW, SPRITE,
    STATS, TO_REGION,
};
use crate::model::{Given, Job, RegionSpec, Result};

/// `None` and `false` leave a setting at its default.
#[derive(Debug, Clone)]
pub struct Request {
    pub subject: Subject,
    /// Without a place, it is centred on the picture.
    pub region: Option<RegionSpec>,
    /// Where a flight ends. Without a place, it is centred on where the flight starts.
    pub to_region: Option<RegionSpec>,
    pub last_step: Option<u128>,
    pub from: Option<u128>,
    pub every: Option<u128>,
    pub output: Output,
    /// Characters, and the file of their picture.
    pub sprites: Vec<(String, PathBuf)>,
    /// Turns the output's paper.
    pub landscape: bool,
    /// In place of the output's delay.
    pub fps: Option<f64>,
    pub targets: Targets,
}

#[derive(Debug, Clone)]
pub enum Subject {
    Fractal(FractalRequest),
    Life(LifeRequest),
    Maze(MazeRequest),
    Frames(FramesRequest),
}

/// What is asked for. If nothing is, the subject's usual files are written.
#[derive(Debug, Clone, Default)]
pub struct Targets {
    /// `-` is a stream, which the face provides.
    pub paths: Vec<PathBuf>,
    pub format: Option<Format>,
    pub counts: Option<Counting>,
    /// Whether the face will show the frames itself.
    pub show: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    LastStep,
    EachStep,
}

impl Request {
    pub fn new(subject: Subject) -> Self {
        let (region, to_region, last_step, from, every, output, sprites, landscape, fps, targets) =
            Default::default();
        Self {
            subject,
            region,
            to_region,
            last_step,
            from,
            every,
            output,
            sprites,
            landscape,
            fps,
            targets,
        }
    }

    /// Checks the settings, reads the inputs and makes the frames. It writes nothing.
    pub fn compose<'a>(&self, job: &'a Job) -> Result<Composition<'a>> {
        self.compose_from(None, job)
    }

    fn moves_its_camera(&self) -> bool {
        self.to_region.is_some()
            || matches!(&self.subject, Subject::Fractal(fractal) if fractal.zoom_loop)
    }

    /// The checks that need no input.
    pub fn check(&self, job: &Job) -> Result<()> {
        Draft::new(self, job).map(drop)
    }

    /// Any `supply` holds the frames, in place of standard input. It is first read once the
    /// settings have passed.
    pub fn compose_from<'a>(
        &self,
        supply: Option<Supply>,
        job: &'a Job,
    ) -> Result<Composition<'a>> {
        let mut draft = Draft::new(self, job)?;
        match &self.subject {
            Subject::Fractal(fractal) => fractal.compose(&mut draft),
            Subject::Life(life) => life.compose(&mut draft),
            Subject::Maze(maze) => maze.compose(&mut draft),
            Subject::Frames(frames) => frames.compose(supply, &mut draft),
        }?;
        draft.finish()
    }

    /// All that was given. As the program's arguments, it parses to this request again.
    pub fn settings(&self) -> Given {
        let (command, own) = match &self.subject {
            Subject::Fractal(fractal) => ("fractal", fractal.settings()),
            Subject::Life(life) => ("life", life.settings()),
            Subject::Maze(maze) => ("maze", maze.settings()),
            Subject::Frames(frames) => ("frames", frames.settings()),
        };
        let Targets {
            paths,
            format,
            counts,
            show,
        } = &self.targets;
        Given::default()
            .with(OPERAND, [command])
            .and(own)
            .with(LAST_STEP, self.last_step)
            .with(FROM, self.from)
            .with(EVERY, self.every)
            .with(REGION, self.region)
            .with(TO_REGION, self.to_region)
            .and(self.output.settings())
            .with(
                SPRITE,
                self.sprites
                    .iter()
                    .map(|(characters, path)| format!("{characters}={}", path.display())),
            )
            .switch(LANDSCAPE, self.landscape)
            .with(FPS, self.fps)
            .switch(COUNT, *counts == Some(Counting::LastStep))
            .switch(STATS, *counts == Some(Counting::EachStep))
            .switch(SHOW, *show)
            .with(FORMAT, format)
            .with(OUTPUT, paths.iter().map(|path| path.display()))
    }
}
