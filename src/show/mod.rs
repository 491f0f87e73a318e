//! Drawing and playing in the terminal, where each character holds two square pixels.

mod color_mode;
mod grid;
mod pane;
mod player;
mod staging;

use std::env;
use std::io::{IsTerminal, Write, stdout};

use terminal_size::{Height, Width, terminal_size_of};

use self::color_mode::ColorMode;
pub use self::pane::Pane;
pub use self::staging::{Staging, maze_cells};
use crate::export::Output;
use crate::model::{Animation, Job, Result, words};
use crate::render::{Purpose, Timing};
use crate::settings::SHOW;

/// Checks what is to be shown. The result plays it, and leaves the last frame on the screen.
pub fn prepare<'a>(
    animation: &'a Animation,
    output: &'a Output,
    job: &'a Job,
) -> Result<impl FnOnce() -> Result<()> + 'a> {
    let is_screen = stdout().is_terminal() && can_obey_codes();
    let moves = animation.frame_count() > 1 || output.appearance.destination.is_some();
    if moves && !is_screen {
        job.note(words!(
            "standard output is not a terminal that can play, so {} draws the last \
                 frame alone",
            SHOW
        ));
    }
    let purpose = if moves && is_screen {
        Purpose::Motion
    } else {
        Purpose::Still
    };
    // Playing once gives the prompt back.
    let timing = Timing {
        plays: output.timing.plays.or(Some(1)),
        ..output.timing.clone()
    };
    let stage = move |window: TerminalSize, job: &Job| {
        Staging::new(animation, &output.appearance, &timing, purpose, window, job)
    };
    let window = TerminalSize::now();
    let mut staging = stage(window, job)?;
    Ok(move || {
        let color_mode = ColorMode::choose(is_screen, staging.table(), output.appearance.invert);
        if purpose == Purpose::Motion {
            // What there is to note has been noted.
            staging = player::play(staging, window, color_mode, job, |window| {
                stage(window, &Job::default())
            })?;
        }
        let last = staging.timeline().beats.last().map_or(0, |beat| beat.frame);
        let mut out = stdout().lock();
        writeln!(out, "{}", staging.lines(last, color_mode)?.join("\n"))?;
        Ok(out.flush()?)
    })
}

/// Whether the terminal moves its cursor when it is told to.
fn can_obey_codes() -> bool {
    // A Windows console prints escape codes until it is told to obey them.
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The characters that a picture may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct TerminalSize {
    columns: usize,
    /// One fewer than the terminal has, so that the prompt pushes nothing off the top.
    rows: usize,
}

impl TerminalSize {
    fn now() -> Self {
        Self::of(terminal_size_of(stdout()))
    }

    /// From what the system `reported`, or else from the environment.
    fn of(reported: Option<(Width, Height)>) -> Self {
        const LARGEST: usize = 2000;
        let variable = |name: &str| {
            env::var(name)
                .ok()?
                .trim()
                .parse()
                .ok()
                .filter(|&number: &usize| number > 0)
        };
        let (columns, rows) = match reported {
            Some((Width(columns), Height(rows))) => (columns.into(), rows.into()),
            None => (
                variable("COLUMNS").unwrap_or(80),
                variable("LINES").unwrap_or(24),
            ),
        };
        Self {
            columns: columns.min(LARGEST),
            rows: rows.clamp(2, LARGEST) - 1,
        }
    }
}
