//! Standard error: notes, closing lines, and a progress bar for work that takes a while.

use std::io::{IsTerminal, Write, stderr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::export::cleanup::{self, Listed};
use crate::model::{Notes, locked, printable};
use crate::{Job, Progress};

/// Work that ends sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct Console {
    quiet: bool,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// When the stage that is under way began.
    began: Option<Instant>,
    bar: Option<(ProgressBar, Listed)>,
    /// The lines that wait while the terminal is another program's.
    held: Option<Vec<String>>,
}

/// While this lives, nothing is printed.
pub struct Hush(Console);

impl Drop for Hush {
    fn drop(&mut self) {
        let held = self.0.state().held.take();
        held.iter().flatten().for_each(|line| self.0.say(line));
    }
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            state: Arc::default(),
        }
    }

    /// A job that reports here.
    pub fn job(&self) -> Job {
        if self.quiet {
            return Job::new();
        }
        let (noted, for_notes, for_progress) = (Notes::default(), self.clone(), self.clone());
        let job = Job::new().on_note(move |message| {
            if noted.add(&message) {
                for_notes.say(&format!("note: {}", message.for_program()));
            }
        });
        if stderr().is_terminal() {
            job.on_progress(move |progress| for_progress.follow(progress))
        } else {
            job
        }
    }

    pub fn say(&self, line: &str) {
        let line = printable(line);
        let print = || drop(writeln!(stderr(), "{line}"));
        match &mut *self.state() {
            _ if self.quiet => {}
            State {
                held: Some(held), ..
            } => held.push(line),
            State {
                bar: Some((bar, _)),
                ..
            } => bar.suspend(print),
            _ => print(),
        }
    }

    pub fn hush(&self) -> Hush {
        self.state().held = Some(Vec::new());
        Hush(self.clone())
    }

    fn follow(&self, progress: Progress) {
        let mut state = self.state();
        let elapsed = state.began.get_or_insert_with(Instant::now).elapsed();
        match &state.bar {
            _ if progress.has_ended => {
                state.began = None;
                state
                    .bar
                    .take()
                    .iter()
                    .for_each(|(bar, _)| bar.finish_and_clear());
            }
            Some((bar, _)) => bar.set_position(progress.done),
            None if elapsed > PATIENCE && state.held.is_none() => {
                state.bar = show_bar(progress, elapsed)
            }
            None => {}
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }
}

fn show_bar(progress: Progress, elapsed: Duration) -> Option<(ProgressBar, Listed)> {
    let (bar, template) = match progress.total {
        Some(total) => (
            ProgressBar::new(total),
            "{msg} [{wide_bar}] {percent:>3}%, about {eta} left",
        ),
        None => (
            ProgressBar::no_length(),
            "{spinner} {msg}: {human_pos} in {elapsed}",
        ),
    };
    let style = ProgressStyle::with_template(template)
        .ok()?
        .progress_chars("=> ");
    let bar = bar
        .with_style(style)
        .with_message(progress.stage.to_owned())
        .with_position(progress.done)
        .with_elapsed(elapsed);
    // The work done before the bar appeared would otherwise seem to have taken no time.
    bar.reset_eta();
    cleanup::track(|| Ok::<_, ()>((bar.clone(), move || bar.finish_and_clear()))).ok()
}
