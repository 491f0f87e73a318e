//! A picture that stays at the foot of the terminal while work goes on.
//!
//! The terminal is told to scroll only the rows above it, and the cursor is kept among those. So
//! whatever we or a simulation print meanwhile is neither lost nor drawn over.

use std::io::{self, IsTerminal, Write, stderr, stdout};

use super::{ColorMode, Staging, TerminalSize, can_obey_codes};
use crate::export::cleanup::{self, Listed};
use crate::model::{Animation, Job, Result};
use crate::render::{Appearance, Purpose, Timing};

/// The rows that are left for text, however large the picture is.
const TEXT_ROWS: usize = 4;

const SAVE_CURSOR: &str = "\x1b7";
const RESTORE_CURSOR: &str = "\x1b8";
/// Unlike a line feed, this keeps the cursor's column.
const DOWN_OR_SCROLL: &str = "\x1bD";
const STOP_WRAPPING: &str = "\x1b[?7l";
const WRAP: &str = "\x1b[?7h";
const ERASE_REST_OF_LINE: &str = "\x1b[K";
/// Lets the whole screen scroll again, and erases all that follows the cursor.
const RELEASE: &str = "\x1b7\x1b[r\x1b8\x1b[J";

pub struct Pane {
    terminal: Terminal,
    /// `None` while no picture is shown.
    reserved: Option<Reserved>,
    lines: Vec<String>,
}

/// The rows that are kept for the picture.
struct Reserved {
    height: usize,
    window: TerminalSize,
    /// Releases them if the program is told to stop.
    _listed: Listed,
}

impl Pane {
    /// `None` if there is no terminal to draw on. Nothing is printed until the first picture.
    pub fn open() -> Option<Self> {
        let terminal = if stderr().is_terminal() {
            Terminal::Stderr
        } else if stdout().is_terminal() {
            Terminal::Stdout
        } else {
            return None;
        };
        can_obey_codes().then_some(Self {
            terminal,
            reserved: None,
            lines: Vec::new(),
        })
    }

    /// Fits an animation to the room that a pane may have now.
    pub fn stage(
        &self,
        animation: &Animation,
        appearance: &Appearance,
        timing: &Timing,
        purpose: Purpose,
        job: &Job,
    ) -> Result<Staging> {
        let window = self.terminal.size();
        let room = TerminalSize {
            // Erasing the rest of a full line would take its last character too.
            columns: window.columns.max(2) - 1,
            rows: most_rows(window),
        };
        Staging::new(animation, appearance, timing, purpose, room, job)
    }

    /// Shows `frame` in place of the picture before.
    pub fn draw(&mut self, staging: &Staging, frame: usize) -> Result<()> {
        let color_mode = ColorMode::choose(true, staging.table(), staging.is_inverted());
        let window = self.terminal.size();
        let mut lines = staging.lines(frame, color_mode)?;
        lines.truncate(most_rows(window));
        let height = self.reserve(lines.len(), window)?;

        // A terminal counts from 1, and has a row more than its size admits to.
        let last_text_row = window.rows + 1 - height;
        let mut codes = format!("{SAVE_CURSOR}\x1b[1;{last_text_row}r{STOP_WRAPPING}");
        for index in 0..height {
            let row = last_text_row + 1 + index;
            let line = lines.get(index).map_or("", String::as_str);
            codes += &format!("\x1b[{row};1H{line}{ERASE_REST_OF_LINE}");
        }
        codes += WRAP;
        codes += RESTORE_CURSOR;
        self.lines = lines;
        // A stop waits for this, so no picture follows the release.
        cleanup::track(|| self.terminal.send(&codes).map(|()| ((), || ()))).map(drop)?;
        Ok(())
    }

    /// Makes room for at least `height` rows below the cursor, and gives how many there are.
    fn reserve(&mut self, height: usize, window: TerminalSize) -> io::Result<usize> {
        if let Some(reserved) = &self.reserved
            && reserved.window == window
            && reserved.height >= height
        {
            return Ok(reserved.height);
        }
        self.erase();
        let terminal = self.terminal;
        let make_room = format!("{}\x1b[{height}A", DOWN_OR_SCROLL.repeat(height));
        let release = move || drop(terminal.send(RELEASE));
        let ((), _listed) = cleanup::track(|| terminal.send(&make_room).map(|()| ((), release)))?;
        self.reserved = Some(Reserved {
            height,
            window,
            _listed,
        });
        Ok(height)
    }

    /// Gives the terminal back, with no picture on it.
    pub fn erase(&mut self) {
        if let Some(_reserved) = self.reserved.take() {
            // A terminal that is gone needs no restoring.
            let _ = self.terminal.send(RELEASE);
        }
    }

    /// Gives the terminal back, with the latest picture as ordinary lines that scroll.
    pub fn close(&mut self) {
        if self.reserved.is_some() {
            self.erase();
            let _ = self.terminal.send(&format!("{}\n", self.lines.join("\n")));
        }
    }
}

impl Drop for Pane {
    fn drop(&mut self) {
        self.close();
    }
}

fn most_rows(window: TerminalSize) -> usize {
    (window.rows + 1).saturating_sub(TEXT_ROWS).max(1)
}

/// The stream that leads to the terminal. Standard output may be taken by a file.
#[derive(Clone, Copy)]
enum Terminal {
    Stderr,
    Stdout,
}

impl Terminal {
    fn size(self) -> TerminalSize {
        TerminalSize::of(match self {
            Self::Stderr => terminal_size::terminal_size_of(stderr()),
            Self::Stdout => terminal_size::terminal_size_of(stdout()),
        })
    }

    /// This is one write, so that no other program's text lands in the middle of a picture.
    fn send(self, text: &str) -> io::Result<()> {
        let mut out: Box<dyn Write> = match self {
            Self::Stderr => Box::new(stderr().lock()),
            Self::Stdout => Box::new(stdout().lock()),
        };
        out.write_all(text.as_bytes())?;
        out.flush()
    }
}
