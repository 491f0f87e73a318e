//! Text that only goes on and down. It needs no screen, so rows may be of any width and number.

use std::collections::VecDeque;

use avt::ansi::Function;

use super::Shown;
use super::pen::Pen;
use crate::input::line::{Colors, Line};
use crate::model::text::tidy;

/// How much of the latest text is kept for a cursor that goes back up into it, in bytes.
const REMEMBERED: usize = 1 << 20;

#[derive(Default)]
pub struct Flow {
    pen: Pen,
    line: Line,
    pub has_begun: bool,
    /// Whether the last line was ended by a carriage return, which a line feed may still follow.
    has_returned: bool,
    /// What came last, each with its bytes. A `Print` may hold whole lines.
    pub recent: VecDeque<(Function<'static>, usize)>,
    recent_bytes: usize,
}

impl Flow {
    /// The length so far of the line that has not yet ended.
    pub fn open_bytes(&self) -> usize {
        self.line.text.len()
    }

    /// For tidy text with no codes.
    pub fn print_plain(&mut self, text: &str, shown: &mut Shown) {
        for line in text.split_inclusive('\n') {
            self.line.push(line.trim_end_matches('\n'), Colors::NONE);
            if line.ends_with('\n') {
                self.end_line(shown);
                shown.place.1 += 1;
            }
        }
        self.remember(&Function::Print(text.into()));
    }

    /// Tells whether `function` could be obeyed without a screen.
    pub fn obey(&mut self, function: &Function, shown: &mut Shown) -> bool {
        use Function::*;
        match function {
            Print(text) if text.is_ascii() => self.print(text, shown),
            Print(text) => self.print(&tidy(text), shown),
            Ht => self.print("\t", shown),
            Cuf(columns) => self.line.push(&" ".repeat(usize::from(*columns).max(1)), Colors::NONE),
            Bs => self.line.pop(),
            Sgr(changes) => self.pen.change(changes.as_slice()),
            // A line that is drawn over stays, as the lines of an old Mac's file must.
            Cr | Cha(0 | 1) if self.line.text.is_empty() && (self.has_returned || !self.has_begun) => {}
            Cr | Cha(0 | 1) => {
                self.end_line(shown);
                self.has_returned = true;
            }
            Lf if self.has_returned && self.line.text.is_empty() => self.has_returned = false,
            Lf | Nel | Cnl(_) => self.end_line(shown),
            Cup(..) | Cuu(_) | Cud(_) | Cub(_) | Cpl(_) | Cha(_) | Vpa(_) | Vpr(_) | Ri | Decrc | Scorc => {
                return false;
            }
            Ed(_) | Ris | Rep(_) | Decstbm(..) | Gzd4(avt::Charset::Drawing) => return false,
            Decset(modes) if super::screen::switches_screens(modes) => return false,
            _ => {}
        }
        self.remember(function);
        true
    }

    fn print(&mut self, text: &str, shown: &Shown) {
        // In a recording, a line that is drawn over was seen for a while, and so was a frame.
        self.has_begun &= !(self.has_returned && self.line.text.is_empty() && shown.traits.is_timed);
        self.line.push(text, self.pen.colors());
        self.line.time = shown.time;
    }

    fn end_line(&mut self, shown: &mut Shown) {
        let (line, after_break) = (std::mem::take(&mut self.line), !self.has_begun);
        shown.push(Line { place: shown.place, after_break, ..line });
        (self.has_begun, self.has_returned) = (true, false);
    }

    pub fn finish(&mut self, shown: &mut Shown) {
        if !self.line.text.is_empty() {
            self.end_line(shown);
        }
    }

    fn remember(&mut self, function: &Function) {
        let bytes = if let Function::Print(text) = function { text.len() } else { 4 };
        self.recent.push_back((function.clone().into_owned(), bytes));
        self.recent_bytes += bytes;
        while let Some((_, bytes)) = self.recent.front().filter(|(_, bytes)| self.recent_bytes - bytes > REMEMBERED) {
            self.recent_bytes -= bytes;
            self.recent.pop_front();
        }
    }
}
