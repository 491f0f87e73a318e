//! Shows the latest frame while a run goes on.
//!
//! Watching only looks on. It draws from copies, under jobs of its own, and drops any error, so it
//! can neither fail a run nor change a byte of it.

mod dividers;
mod excerpt;
mod pace;
pub mod pipe;
mod tail;
mod viewer;

use std::fmt;
use std::sync::{Arc, Mutex};

use self::pace::Pace;
use self::viewer::{Place, Viewer};
use crate::model::options::{Declaration, Role, forms, options};
use crate::model::{Animation, locked};
use crate::render::{Appearance, Purpose, Timing};
use crate::request::{Composition, Supply};
use crate::show::Pane;
use crate::{Job, Outcome, Output, Progress, Recorder, Request, Result};

options! {
    #[derive(Debug, Clone)]
    pub struct Watching {
        /// Show the latest frame in the terminal while it runs;
        /// the files are the same
        is_on: bool = WATCH {
            name: "watch",
            form: forms::SWITCH,
            heading: Some("Outputs"),
            role: Role::Target,
            ..Declaration::USUAL
        }
    }
}

/// Shows the latest frame of a [`Request`] while it runs. The outputs are the same as without it.
/// Clones show in the same place. It needs the feature `cli`.
///
/// ```
/// use gridreel::{Request, Watch};
///
/// let request = Request::life().set("output", "-")?;
/// let watch = Watch::as_pictures();
/// assert_eq!(watch.run(&request, None)?.stream, request.run()?.stream);
/// assert!(watch.take_picture().unwrap().starts_with(b"\x89PNG"));
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Clone)]
pub struct Watch {
    viewer: Arc<Mutex<Viewer>>,
}

impl Watch {
    /// Draws at the foot of the terminal, and leaves the rows above to whatever is printed. It is
    /// `None` if neither standard error nor standard output is a terminal.
    pub fn in_terminal() -> Option<Self> {
        Pane::open().map(|pane| Self::new(Place::Terminal(pane)))
    }

    /// Keeps the latest frame for [`Watch::take_picture`].
    pub fn as_pictures() -> Self {
        Self::new(Place::Picture(None))
    }

    fn new(place: Place) -> Self {
        Self {
            viewer: Arc::new(Mutex::new(Viewer::new(place))),
        }
    }

    /// The latest frame as a PNG, if there has been a new one since the last call.
    pub fn take_picture(&self) -> Option<Vec<u8>> {
        locked(&self.viewer).take_picture()
    }

    /// Shows the last frame in `recorder` as `request` would draw it, and writes nothing.
    ///
    /// # Errors
    /// If the frames cannot be read or drawn.
    pub fn glimpse(&self, request: &Request, recorder: Recorder) -> Result<()> {
        let job = request.output.limited_job();
        let supply = Supply::Recorded(Box::new(recorder));
        let made = compose_sample(request, supply, &job)?;
        match &made.frames {
            Some(frames) => self.show_last(frames, &made.output),
            None => Ok(()),
        }
    }

    /// As [`Request::run`], or with a `recorder` as [`Request::run_with`]. It shows the frames as
    /// they are written, unless there have been glimpses of them, and ends on the last.
    ///
    /// # Errors
    /// As for those two. Watching adds none.
    pub fn run(&self, request: &Request, recorder: Option<Recorder>) -> Result<Outcome> {
        request.run_by(recorder, |made, outcome, job| {
            self.deliver(made, job, |made, job| made.deliver(outcome, job))
        })
    }

    /// Gives the terminal back, with the latest frame left on it. Dropping the last clone does the
    /// same.
    pub fn close(&self) {
        locked(&self.viewer).close();
    }

    /// Watches while `deliver` carries a composition out.
    pub(super) fn deliver(
        &self,
        made: Composition,
        job: &Job,
        deliver: impl FnOnce(Composition, &Job) -> Result<()>,
    ) -> Result<()> {
        let Some(frames) = made.frames.clone().filter(|_| !made.is_shown) else {
            // Either there is nothing to see, or it is about to be played.
            locked(&self.viewer).erase();
            return deliver(made, job);
        };
        let mut output = made.output.clone();
        // A caption tells how far the run has come.
        output.appearance.caption |= frames.frame_count() > 1;
        let show_the_end = || {
            let _ = self.show_last(&frames, &output);
            self.close();
        };
        if locked(&self.viewer).has_drawn {
            show_the_end();
            return deliver(made, job);
        }
        let follower = self.follower(frames.clone(), output.clone());
        deliver(made, &job.clone().also_on_progress(follower))?;
        show_the_end();
        Ok(())
    }

    /// What hears of a job's progress, and now and then shows the frame that is being written.
    fn follower(&self, frames: Animation, output: Output) -> impl Fn(Progress) + use<> {
        let viewer = Arc::clone(&self.viewer);
        let pace = Mutex::new(Pace::new());
        let staged = Mutex::new(None);
        move |progress| {
            let ("frames", Some(total)) = (progress.stage, progress.total) else {
                return;
            };
            locked(&pace).run_if_due(|| {
                let mut viewer = locked(&viewer);
                let mut staged = locked(&staged);
                let Output {
                    appearance, timing, ..
                } = &output;
                let stage = || viewer.stage(&frames, appearance, timing, Purpose::Motion);
                if let Ok(staged) = staged.get_or_insert_with(stage) {
                    let _ = viewer.draw(staged, progress.done as f64 / total as f64);
                }
            });
        }
    }

    fn show_last(&self, frames: &Animation, output: &Output) -> Result<()> {
        self.show(frames, frames.frame_count() - 1, &output.appearance)
    }

    fn show(&self, frames: &Animation, index: usize, appearance: &Appearance) -> Result<()> {
        let frame = frames.frame(index)?.into();
        let mut viewer = locked(&self.viewer);
        let staged = viewer.stage(&frame, appearance, &Timing::default(), Purpose::Still)?;
        viewer.draw(&staged, 0.0)
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watch")
    }
}

/// What `request` makes of a few frames out of a run. Its choice of steps and its flight are about
/// the whole run, and so are left out.
fn compose_sample<'a>(request: &Request, sample: Supply, job: &'a Job) -> Result<Composition<'a>> {
    let mut request = request.clone();
    request.scope.from = None;
    request.scope.every = None;
    let mut made = request.compose(Some(sample), job)?;
    made.output.appearance.destination = None;
    Ok(made)
}
