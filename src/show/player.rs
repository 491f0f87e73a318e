//! Playing on the terminal's alternate screen, which leaves the scrollback as it was.

use std::io::{self, Write, stdout};
use std::time::{Duration, Instant};

use super::{ColorMode, Staging, TerminalSize};
use crate::export::cleanup::{self, Listed};
use crate::model::{Job, Result};

/// The alternate screen, a hidden cursor, and no wrapping.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &str = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
const HOME: &str = "\x1b[H";
const CLEAR: &str = "\x1b[2J";
/// How soon a cancelled job is noticed.
const LONGEST_NAP: Duration = Duration::from_millis(100);

/// Gives the staging as it ended, since `refit` makes another whenever its `window` is resized.
pub fn play(
    mut staging: Staging,
    mut window: TerminalSize,
    color_mode: ColorMode,
    job: &Job,
    refit: impl Fn(TerminalSize) -> Result<Staging>,
) -> Result<Staging> {
    let timeline = staging.timeline().clone();
    let screen = Screen::enter()?;
    let (mut due, mut clears) = (Instant::now(), true);
    for _ in (0u64..).take_while(|&play| timeline.plays == 0 || play < timeline.plays.into()) {
        for (index, beat) in timeline.beats.iter().enumerate() {
            due += Duration::from_millis(10) * beat.ticks.max(1);
            // A slow terminal loses frames rather than time.
            if index > 0 && Instant::now() > due {
                continue;
            }
            if std::mem::replace(&mut window, TerminalSize::now()) != window {
                // A window that is too small shows what it can of the old staging.
                (staging, clears) = (refit(window).unwrap_or(staging), true);
            }
            let mut lines = staging.lines(beat.frame, color_mode)?;
            lines.truncate(window.rows);
            let clear = if std::mem::take(&mut clears) {
                CLEAR
            } else {
                ""
            };
            screen.draw(&format!("{clear}{HOME}{}", lines.join("\r\n")))?;
            job.check()?;
            while let Some(left) = due.checked_duration_since(Instant::now()) {
                std::thread::sleep(left.min(LONGEST_NAP));
                job.check()?;
            }
        }
    }
    Ok(staging)
}

/// Restores the terminal when it is dropped, and when the program is told to stop.
struct Screen {
    _listed: Listed,
}

impl Screen {
    fn enter() -> io::Result<Self> {
        let ((), _listed) = cleanup::track(|| send(ENTER).map(|()| ((), leave)))?;
        Ok(Self { _listed })
    }

    /// A stop waits for this, so no frame is cut short or follows the restoring.
    fn draw(&self, text: &str) -> io::Result<()> {
        cleanup::track(|| send(text).map(|()| ((), || ()))).map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        leave();
    }
}

fn leave() {
    // A terminal that is gone needs no restoring.
    let _ = send(LEAVE);
}

fn send(text: &str) -> io::Result<()> {
    let mut out = stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush())
}
