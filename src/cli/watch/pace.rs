//! Spaces the drawings out, so that they take little of a run's time however slow each is.

use std::time::{Duration, Instant};

const LEAST_WAIT: Duration = Duration::from_millis(80);
/// The wait after a drawing is so many times as long as the drawing took.
const WAIT_PER_WORK: u32 = 19;

pub struct Pace {
    due: Instant,
}

impl Pace {
    /// It starts with a wait, so that a short run pays nothing.
    pub fn new() -> Self {
        Self {
            due: Instant::now() + LEAST_WAIT,
        }
    }

    pub fn time_left(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    pub fn run_if_due(&mut self, draw: impl FnOnce()) {
        let start = Instant::now();
        if start >= self.due {
            draw();
            self.due = Instant::now() + LEAST_WAIT.max(WAIT_PER_WORK * start.elapsed());
        }
    }
}
