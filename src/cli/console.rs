//! Standard error: notes, closing lines, and a progress bar for work that takes a while.

use std::collections::HashSet;
use std::io::{IsTerminal, Write, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::export::cleanup::{self, Listed};
use crate::model::Observer;

/// Work that ends sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct Console {
    quiet: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Several outputs often have the same thing to say.
    noted: HashSet<String>,
    stage: Option<Stage>,
}

struct Stage {
    label: String,
    total: Option<u64>,
    done: u64,
    began: Instant,
    bar: Option<(ProgressBar, Listed)>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, state: Mutex::default() }
    }

    pub fn say(&self, line: &str) {
        let print = || drop(writeln!(stderr(), "{line}"));
        match self.state().stage.as_ref().and_then(|stage| stage.bar.as_ref()) {
            _ if self.quiet => {}
            Some((bar, _)) => bar.suspend(print),
            None => print(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Console {
    fn note(&self, message: String) {
        let line = format!("note: {message}");
        if self.state().noted.insert(message) {
            self.say(&line);
        }
    }

    fn begin(&self, label: &str, total: Option<u64>) {
        self.end();
        if !self.quiet && stderr().is_terminal() {
            self.state().stage = Some(Stage { label: label.into(), total, done: 0, began: Instant::now(), bar: None });
        }
    }

    fn advance(&self, units: u64) {
        let mut state = self.state();
        let Some(stage) = &mut state.stage else { return };
        stage.done += units;
        match &stage.bar {
            Some((bar, _)) => bar.set_position(stage.done),
            None if stage.began.elapsed() > PATIENCE => stage.bar = stage.show_bar(),
            None => {}
        }
    }

    fn end(&self) {
        if let Some((bar, _)) = self.state().stage.take().and_then(|stage| stage.bar) {
            bar.finish_and_clear();
        }
    }
}

impl Stage {
    fn show_bar(&self) -> Option<(ProgressBar, Listed)> {
        let (bar, template) = match self.total {
            Some(total) => (ProgressBar::new(total), "{msg} [{wide_bar}] {percent:>3}%, about {eta} left"),
            None => (ProgressBar::no_length(), "{spinner} {msg}: {human_pos} in {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).ok()?.progress_chars("=> ");
        let bar = bar
            .with_style(style)
            .with_message(self.label.clone())
            .with_position(self.done)
            .with_elapsed(self.began.elapsed());
        // The work done before the bar appeared would otherwise seem to have taken no time.
        bar.reset_eta();
        cleanup::track(|| Ok::<_, ()>((bar.clone(), move || bar.finish_and_clear()))).ok()
    }
}
