//! Turns a program's output into lines for as long as its cursor only moves right and down. That
//! needs no emulated screen, so rows may be of any width and number.

use avt::ansi::{DecMode, DecModes, Function};

use super::inks::Inks;
use super::shown::Shown;
use crate::input::line::{Colors, Line};

/// How much of the latest output is kept for a cursor that goes back up into it, in bytes.
const REMEMBERED: usize = 1 << 20;

/// Builds lines from output without an emulated screen, and keeps the latest output for a `Screen`
/// to replay if one has to take over.
#[derive(Default)]
pub struct Flow {
    pub inks: Inks,
    /// The line that has not yet ended. Its buffers are reused for every line.
    line: Line,
    pub has_begun: bool,
    /// How many lines have been handed on.
    lines: u64,
    /// Whether the last line was ended by a carriage return, which a line feed may still follow.
    has_returned: bool,
    /// The latest output as it came, in two halves. The older is dropped when the newer is full.
    older: String,
    newer: String,
}

pub fn switches_screens(modes: &DecModes) -> bool {
    modes.as_slice().iter().any(|mode| {
        matches!(
            mode,
            DecMode::AltScreenBuffer | DecMode::SaveCursorAltScreenBuffer
        )
    })
}

impl Flow {
    /// The length so far of the line that has not yet ended.
    pub fn open_bytes(&self) -> usize {
        self.line.text.len()
    }

    /// How many lines have been handed on from above the cursor's row.
    pub fn lines_above(&self) -> u64 {
        self.lines - u64::from(self.has_returned)
    }

    /// A fast path that prints tidy text with no control codes.
    pub fn print_plain(&mut self, text: &str, shown: &mut Shown) {
        let mut start = 0;
        if let Some(end) = text.rfind('\n').filter(|_| shown.joins_lines) {
            let inner_ends = memchr::memchr_iter(b'\n', &text.as_bytes()[..end]).count() as u64;
            self.line.push(&text[..end], Colors::NONE);
            self.end_line(shown);
            self.lines += inner_ends;
            shown.place.1 += inner_ends + 1;
            return self.line.push(&text[end + 1..], Colors::NONE);
        }
        for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
            self.line.push(&text[start..end], Colors::NONE);
            self.end_line(shown);
            shown.place.1 += 1;
            start = end + 1;
        }
        self.line.push(&text[start..], Colors::NONE);
    }

    #[inline(always)]
    pub fn print(&mut self, text: &str, shown: &Shown) {
        // In a recording, a line that is drawn over was seen for a while, and so was a frame.
        if self.has_returned && self.line.text.is_empty() && shown.time.is_some() {
            self.has_begun = false;
        }
        self.line.push(text, self.inks.colors);
        self.line.time = shown.now();
    }

    /// Tells whether `function` could be obeyed without a screen.
    pub fn obey(&mut self, function: &Function, shown: &mut Shown) -> bool {
        use Function::*;
        match function {
            Ht => self.print("\t", shown),
            Cuf(columns) => self
                .line
                .push(&" ".repeat(usize::from(*columns).max(1)), Colors::NONE),
            Bs => self.line.pop(),
            // A line that is drawn over stays, as the lines of an old Mac's file must.
            Cr | Cha(0 | 1)
                if self.line.text.is_empty() && (self.has_returned || !self.has_begun) => {}
            Cr | Cha(0 | 1) => {
                self.end_line(shown);
                self.has_returned = true;
            }
            Lf if self.has_returned && self.line.text.is_empty() => self.has_returned = false,
            Lf | Nel | Cnl(_) => self.end_line(shown),
            Cup(..) | Cuu(_) | Cud(_) | Cub(_) | Cpl(_) | Cha(_) | Vpa(_) | Vpr(_) | Ri | Decrc
            | Scorc => {
                return false;
            }
            Ed(_) | Ris | Rep(_) | Decstbm(..) | Gzd4(avt::Charset::Drawing) | So => return false,
            Decset(modes) if switches_screens(modes) => return false,
            _ => {}
        }
        true
    }

    fn end_line(&mut self, shown: &mut Shown) {
        let time = if self.line.text.is_empty() {
            shown.now()
        } else {
            self.line.time
        };
        shown.push_scrolling(Line {
            place: shown.place,
            time,
            after_break: !self.has_begun,
            ..self.line.clone()
        });
        self.line.text.clear();
        self.line.colors.clear();
        self.lines += 1;
        self.has_begun = true;
        self.has_returned = false;
    }

    pub fn finish(&mut self, shown: &mut Shown) {
        if !self.line.text.is_empty() {
            self.end_line(shown);
        }
    }

    /// Keeps `output`, which has been obeyed, for a screen that may take over.
    pub fn remember(&mut self, output: &str) {
        if self.newer.len() > REMEMBERED {
            std::mem::swap(&mut self.older, &mut self.newer);
            self.newer.clear();
        }
        self.newer.push_str(output);
    }

    pub fn take_remembered(&mut self) -> String {
        std::mem::take(&mut self.older) + &std::mem::take(&mut self.newer)
    }
}
