//! What the Python package needs: the program's commands, called by keyword. It is no part of the
//! public API, and changes with that package.
//!
//! A [`Call`] has every option, default and check that the program has, so the package holds none
//! of its own.
//!
//! ```
//! use gridreel::{Frame, binding::Call};
//!
//! let keywords = [("output", Some("-".into())), ("region", Some("2x1+1+0".into()))];
//! let mut call = Call::new("frames", None, &keywords, gridreel::Job::new())?;
//! call.add(Frame::from_lines(["#.#"]))?;
//! assert_eq!(call.run()?, b".#\n");
//! # Ok::<(), gridreel::Error>(())
//! ```

mod keywords;

use std::ffi::{OsStr, OsString};

use super::deliver::print_tallies;
use super::show;
use crate::input::{Frame, Input, Recorder};
use crate::model::setting::{DIMS, SLICE};
use crate::model::{Content, Error, Face, Grid, Job, Notes, Panel, Result, Window};
use crate::request::{Request, Subject, Supply};

/// Runs the whole program as if with these arguments, which follow its name, and gives its exit
/// code. It takes over Ctrl-C and may end the process, so call it once, and last.
pub fn run_program(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    super::run(
        std::iter::once("gridreel".into())
            .chain(arguments)
            .collect(),
    )
}

/// One run of `fractal`, `life`, `maze` or `frames`. Its errors and notes name options as keywords,
/// in backquotes.
pub struct Call {
    request: Request,
    feed: Option<Recorder>,
    job: Job,
    notes: Notes,
}

impl Call {
    /// `operand` is a rulebook or a pattern. A keyword is an option's long name, with `_` for `-`,
    /// and has a value as it would be typed, unless it is a switch.
    ///
    /// # Errors
    /// If the program would refuse these settings before it read anything.
    pub fn new(
        command: &str,
        operand: Option<&OsStr>,
        keywords: &[(&str, Option<OsString>)],
        job: Job,
    ) -> Result<Self> {
        let arguments = keywords::arguments(command, operand, keywords);
        let (request, running) = keywords::parse(&arguments)?;
        let notes = Notes::default();
        let mut job = running.limit(job).without_remarks();
        if !running.quiet {
            let kept = notes.clone();
            job = job.on_note(move |message| _ = kept.add(&message));
        }
        request.check(&job).map_err(spelt)?;
        let feed = match &request.subject {
            Subject::Frames(frames) => {
                let mut recorder = Recorder::with_input(Input::new().job(job.clone()));
                recorder.set_input(frames.input.clone()).map_err(spelt)?;
                Some(recorder)
            }
            _ => None,
        };
        Ok(Self {
            request,
            feed,
            job,
            notes,
        })
    }

    /// Gives a call of `frames` these keywords in place of its own. It keeps its frames and its
    /// job.
    ///
    /// # Errors
    /// As [`Call::new`], which changes nothing; or if this call takes no frames.
    pub fn revise(&mut self, keywords: &[(&str, Option<OsString>)]) -> Result<()> {
        let arguments = keywords::arguments("frames", None, keywords);
        let (request, _) = keywords::parse(&arguments)?;
        request.check(&self.job).map_err(spelt)?;
        let (Some(feed), Subject::Frames(frames)) = (&mut self.feed, &request.subject) else {
            return Err(takes_no_frames());
        };
        feed.set_input(frames.input.clone()).map_err(spelt)?;
        self.request = request;
        Ok(())
    }

    /// Whether an array of this shape is a stack of frames, and not one picture. If it could be
    /// either, a note says so. Its `bytes` may be left out unless its last axis is 3 or 4 long.
    ///
    /// # Errors
    /// If it is neither, or this call takes no frames.
    pub fn is_stack(&self, dtype: &str, shape: [u64; 3], bytes: &[u8]) -> Result<bool> {
        self.feed
            .as_ref()
            .ok_or_else(takes_no_frames)?
            .is_stack(dtype, shape, bytes)
            .map_err(spelt)
    }

    /// Copies a frame. Every frame that is added counts, so a caller that takes `steps` stops
    /// adding there, and the options that find frames in files and text do not apply.
    ///
    /// # Errors
    /// If the frame is malformed or unlike those before it, which leaves it out; or this call takes
    /// no frames.
    pub fn add(&mut self, frame: Frame<'_>) -> Result<()> {
        let feed = self.feed.as_mut().ok_or_else(takes_no_frames)?;
        feed.add(frame).map_err(spelt)
    }

    /// Writes the files, and gives the counts, or the output named `-`, that the program would
    /// print. It uses the frames up.
    ///
    /// # Errors
    /// As the program fails.
    pub fn run(&mut self) -> Result<Vec<u8>> {
        self.deliver().map_err(spelt)
    }

    fn deliver(&mut self) -> Result<Vec<u8>> {
        let (supply, mut printed) = (self.supply()?, Vec::new());
        let made = self.request.compose_from(supply, &self.job)?;
        let show = show::prepare(&made, self.request.targets.show, &self.job)?;
        let exports = made.exports(&self.job)?;
        made.write_listing(&mut printed, &self.job)?;
        for export in exports {
            match export.destination().is_stream() {
                true => export.stream(&mut printed, &self.job),
                false => export.save(&self.job),
            }?;
        }
        show()?;
        print_tallies(made, &self.request, &mut printed, &self.job)?;
        Ok(printed)
    }

    /// In place of running: the width of the last frame that the outputs would get, and its cells
    /// row after row, where 0 is unlit. Nothing is written.
    ///
    /// # Errors
    /// As [`Call::run`], or if the frame is not one plane of cells that fits in memory.
    pub fn plane(&mut self) -> Result<(usize, Vec<u8>)> {
        self.last_plane().map_err(spelt)
    }

    fn last_plane(&mut self) -> Result<(usize, Vec<u8>)> {
        let supply = self.supply()?;
        let frames = self.request.compose_from(supply, &self.job)?.frames;
        let frames = frames.ok_or_else(|| Error::parameter("this call draws nothing"))?;
        let (plan, frame) = (
            frames.plan(),
            frames.reel().frame(frames.frame_count() - 1)?,
        );
        let [
            Panel {
                content: Content::Cells(source),
                view,
                ..
            },
        ] = &frame.panels[..]
        else {
            return Err(Error::parameter(format!(
                "the cells do not lie in one plane; choose one with {SLICE}, or keep to {DIMS} 2"
            )));
        };
        let region = plan.cells(plan.units(*view));
        let what = format_args!("an array of {}x{} cells", region.width(), region.height());
        self.job
            .afford(region.area(), what, ["choose a smaller window"])?;
        let grid = Grid::capture_in_blocks(&**source, Window::of(region), &self.job)?;
        Ok((grid.window.width, grid.cells))
    }

    /// What the program would have noted since this was last asked.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes
            .take()
            .iter()
            .map(|note| Face::Keywords.word(note))
            .collect()
    }

    fn supply(&mut self) -> Result<Option<Supply>> {
        match self.request.subject {
            Subject::Frames(_) => Ok(Some(Supply::Fed(Box::new(
                self.feed.take().ok_or_else(takes_no_frames)?,
            )))),
            _ => Ok(None),
        }
    }
}

fn takes_no_frames() -> Error {
    Error::parameter("this call takes no frames, or has used them up")
}

fn spelt(error: Error) -> Error {
    error.settled_for(Face::Keywords)
}
