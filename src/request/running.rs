//! The ways to run a request, and what they give back.

use std::io::Write;

use super::{Audience, Composition, Draft, Request, Subject, Supply};
use crate::export::{Destination, Report};
use crate::input::{Input, Recorder};
use crate::model::{Content, Error, Grid, Job, Message, Notes, Result, Tally, Window, words};
use crate::settings::{DIMS, SLICE};

/// What a [`Request`] came to.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// One for each output, in their order, but with any that is named `-` last.
    pub reports: Vec<Report>,
    /// The bytes of the output that is named `-`.
    pub stream: Vec<u8>,
    /// The last step's for the option `count`, or each step's for `stats`.
    pub tallies: Vec<Tally>,
    /// What was guessed, was left out, or could be better. The option `quiet` leaves them out.
    pub notes: Vec<Message>,
}

/// The cells of one frame.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plane {
    /// The cells in a row.
    pub width: usize,
    /// Row after row. An unlit cell is 0.
    pub cells: Vec<u8>,
}

impl Audience for Outcome {
    fn stream(&mut self) -> &mut dyn Write {
        &mut self.stream
    }

    fn wrote(&mut self, _: &Destination, report: Report) {
        self.reports.push(report);
    }

    fn counted(&mut self, tally: Tally) -> Result<()> {
        self.tallies.push(tally);
        Ok(())
    }
}

impl Request {
    /// Checks the outputs' names, the colour scale, and the options that all subjects share. The
    /// subject's own options are checked only when it runs.
    ///
    /// # Errors
    /// If those options clash, one would have no effect, or an output could not be written.
    pub fn check(&self) -> Result<()> {
        let job = self.output.limited_job();
        Draft::new(self, &job).map_err(Error::for_request)?;
        self.input().check().map_err(Error::for_request)
    }

    /// Reads the inputs, writes the outputs and counts, as the program would.
    ///
    /// # Errors
    /// As the program fails. An old file is then left whole.
    pub fn run(&self) -> Result<Outcome> {
        self.run_by(None, |made, to, job| made.deliver(to, job))
    }

    /// For [`Request::frames`], runs on the frames of `recorder` in place of any files. The
    /// recorder should be made with [`Request::input`].
    ///
    /// ```
    /// use gridreel::{Frame, Recorder, Request};
    ///
    /// let request = Request::frames().set("region", (1, 0, 2, 1))?.set("output", "-")?;
    /// let mut recorder = Recorder::with_input(request.input());
    /// recorder.add(Frame::from_lines(["#.#"]))?;
    /// assert_eq!(request.run_with(recorder)?.stream, b".#\n");
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Request::run`], or if it is a request for something else, or names files.
    pub fn run_with(&self, recorder: Recorder) -> Result<Outcome> {
        self.run_by(Some(recorder), |made, to, job| made.deliver(to, job))
    }

    /// Its job, and those of its options that say how frames are read and coloured.
    pub fn input(&self) -> Input {
        let input = match &self.subject {
            Subject::Frames(frames) => frames.input.clone(),
            _ => Input::new(),
        };
        input.job(self.output.limited_job().without_remarks())
    }

    /// Runs on the frames of any `recorder`, and has `deliver` carry the result out.
    pub(crate) fn run_by(
        &self,
        recorder: Option<Recorder>,
        deliver: impl FnOnce(Composition, &mut dyn Audience, &Job) -> Result<()>,
    ) -> Result<Outcome> {
        let takes_a_recorder =
            matches!(&self.subject, Subject::Frames(frames) if frames.inputs.is_empty());
        if recorder.is_some() && !takes_a_recorder {
            return Err(Error::parameter(
                "a recorder needs a request for frames that names no files",
            ));
        }
        let supply = recorder.map(|recorder| Supply::Recorded(Box::new(recorder)));
        let (job, notes) = self.noting_job();
        let mut outcome = Outcome::default();
        let made = self.compose(supply, &job).map_err(Error::for_request)?;
        deliver(made, &mut outcome, &job).map_err(Error::for_request)?;
        outcome.notes = notes.take().into_iter().map(Message::for_request).collect();
        Ok(outcome)
    }

    /// The cells of the last frame that the outputs would get. Nothing is written.
    ///
    /// # Errors
    /// As for [`Request::run`], or if the frame is not one plane of cells that fits in memory.
    pub fn plane(&self) -> Result<Plane> {
        self.last_plane().map_err(Error::for_request)
    }

    fn last_plane(&self) -> Result<Plane> {
        let job = self.output.limited_job();
        let Some(frames) = self.compose(None, &job)?.frames else {
            return Err(Error::parameter("this request draws nothing"));
        };
        let frame = frames.reel().frame(frames.frame_count() - 1)?;
        let panel = &frame.panels[0];
        let (Content::Cells(source), 1) = (&panel.content, frame.panels.len()) else {
            return Err(Error::parameter("the cells do not lie in one plane")
                .remedy(words!("choose one with {}", SLICE))
                .remedy(words!("keep to {} 2", DIMS)));
        };
        let plan = frames.plan();
        plan.check_text()?;
        let region = plan.cells(plan.units(panel.view));
        let what = format!("an array of {}x{} cells", region.width(), region.height());
        job.afford(region.area(), what, ["choose a smaller window"])?;
        let grid = Grid::capture_in_blocks(&**source, Window::of(region), &job)?;
        Ok(Plane {
            width: grid.window.width,
            cells: grid.cells,
        })
    }

    /// Checks the options, reads the inputs and makes the frames. It writes nothing.
    ///
    /// Any `supply` holds the frames, in place of standard input. It is first read once the
    /// options have passed.
    pub(crate) fn compose<'a>(
        &self,
        supply: Option<Supply>,
        job: &'a Job,
    ) -> Result<Composition<'a>> {
        let mut draft = Draft::new(self, job)?;
        match &self.subject {
            Subject::Fractal(fractal) => fractal.compose(&mut draft)?,
            Subject::Life(life) => life.compose(&mut draft)?,
            Subject::Maze(maze) => maze.compose(&mut draft)?,
            Subject::Frames(frames) => frames.compose(supply, &mut draft)?,
        }
        draft.finish()
    }

    /// The job, and the notes that it will leave. Remarks that only describe are not among them.
    fn noting_job(&self) -> (Job, Notes) {
        let job = self.output.limited_job().without_remarks();
        match self.output.running.quiet {
            true => (job, Notes::default()),
            false => job.keeping_notes(),
        }
    }
}
