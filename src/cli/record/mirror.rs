//! The user's own terminal, while it shows the recorded program.

use std::io::{IsTerminal, Write, stderr, stdin, stdout};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use crate::Result;
use crate::cli::console::{Console, Hush};
use crate::export::cleanup::{self, Listed};
use crate::input::terminal::ScreenSize;

const OTHER_SCREEN: [&str; 2] = ["\x1b[?1049h", "\x1b[?1049l"];
/// Undoes what a program may have left on: colours, line drawing, a hidden cursor, special keys,
/// the mouse, margins.
const RESET: &str = "\x1b[0m\x1b(B\x1b[?25h\x1b[?7h\x1b[?1l\x1b>\x1b[?1000l\x1b[?1002l\x1b[?1003l\
                     \x1b[?1006l\x1b[?2004l\x1b7\x1b[r\x1b8";

pub struct Mirror {
    is_on_other_screen: bool,
    has_open_line: bool,
    _listed: Listed,
    _hush: Hush,
}

pub fn own_screen() -> Option<ScreenSize> {
    let size = terminal_size::terminal_size().filter(|_| is_possible());
    size.map(|(columns, rows)| (columns.0.into(), rows.0.into()))
}

fn is_possible() -> bool {
    stdout().is_terminal() || stderr().is_terminal()
}

/// Standard output may be taking the picture.
fn write(text: &str) {
    let mut out: Box<dyn Write> = if stdout().is_terminal() {
        Box::new(stdout())
    } else {
        Box::new(stderr())
    };
    _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

fn restore(is_on_other_screen: bool) {
    write(if is_on_other_screen {
        OTHER_SCREEN[1]
    } else {
        ""
    });
    write(RESET);
    _ = disable_raw_mode();
}

impl Mirror {
    /// `None` outside a terminal.
    pub fn open(console: &Console) -> Result<Option<Self>> {
        if !is_possible() {
            return Ok(None);
        }
        let take_keys = || {
            if stdin().is_terminal() {
                enable_raw_mode()
            } else {
                Ok(())
            }
        };
        let ((), _listed) = cleanup::track(|| take_keys().map(|()| ((), || restore(true))))?;
        Ok(Some(Self {
            is_on_other_screen: false,
            has_open_line: false,
            _listed,
            _hush: console.hush(),
        }))
    }

    pub fn has_keys(&self) -> bool {
        stdin().is_terminal()
    }

    pub fn show(&mut self, text: &str) {
        let [enters, leaves] = OTHER_SCREEN.map(|code| text.rfind(code));
        self.is_on_other_screen = enters > leaves || self.is_on_other_screen && leaves.is_none();
        self.has_open_line = !text.ends_with('\n');
        write(text);
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        write(if self.has_open_line { "\r\n" } else { "" });
        restore(self.is_on_other_screen);
    }
}
