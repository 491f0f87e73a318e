//! The ways to run a request, and what they give back.

use std::io::Write;

use super::{Audience, Composition, Draft, Request, Subject, Supply};
use crate::export::{Destination, Report};
use crate::input::{Input, Recorder};
use crate::model::{Error, Job, Message, Notes, Plane, Result, Tally};
use crate::source::life::Life;
use crate::source::maze::Maze;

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
        frames.last_plane(&job)
    }

    /// For [`Request::life`], the pattern that it reads, with its rule and dimensions. Options that
    /// only say what is drawn are left behind.
    ///
    /// # Errors
    /// As for [`Request::check`], or if the pattern cannot be read, or it is a request for
    /// something else.
    pub fn to_life(&self) -> Result<Life> {
        let Subject::Life(life) = &self.subject else {
            return Err(Error::parameter("this is not a request for Life"));
        };
        let job = self.output.limited_job();
        let loaded = Draft::new(self, &job).and_then(|mut draft| life.load(&mut draft));
        let (life, _) = loaded.map_err(Error::for_request)?;
        Ok(life.job(job))
    }

    /// For [`Request::maze`], the maze that it draws, or the first of its book.
    ///
    /// # Errors
    /// As for [`Request::check`], or if a file cannot be read, or it is a request for something
    /// else.
    pub fn to_maze(&self) -> Result<Maze> {
        let Subject::Maze(maze) = &self.subject else {
            return Err(Error::parameter("this is not a request for a maze"));
        };
        let job = self.output.limited_job();
        let loaded = Draft::new(self, &job).and_then(|mut draft| maze.load(&mut draft));
        Ok(loaded.map_err(Error::for_request)?.job(job))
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
