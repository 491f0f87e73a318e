//! From what a program printed to the lines that a terminal would show.
//!
//! Plain text is only cut into lines. Other output is cut into text and [`codes`], and while those
//! only colour the text, lines still flow straight through ([`flow`]). In a recording, [`pauses`]
//! between them end frames.
//!
//! The first code that moves the cursor or clears the screen starts the emulator ([`screen`],
//! [`canvas`]). The [`camera`] shoots it wherever the order of drawing ([`pass`]) or a gap in time
//! says that a frame may have ended, and the [`film`] keeps the shots that were frames.

mod camera;
mod canvas;
mod cast;
mod chunks;
mod codes;
mod conceal;
mod delays;
mod film;
mod flow;
mod inks;
mod limit;
mod pace;
mod pass;
mod pauses;
mod pen;
mod sampler;
mod screen;
mod shot;
mod shown;
mod stand_ins;
mod view;

use avt::ansi::Function;

pub use self::cast::{CUT_OFF, cast_event, cast_header};
use self::cast::{Cast, Event};
use self::chunks::Chunks;
use self::codes::{Codes, Token, without_odd_characters};
use self::conceal::Concealer;
pub use self::delays::delays;
use self::flow::Flow;
use self::limit::LineLimit;
pub use self::pace::LONG_PAUSE;
pub use self::pace::PAUSE;
use self::screen::Screen;
pub use self::shown::{Shown, Traits};
use crate::model::text::{Pieces, is_tidy, tidy};
use crate::model::{Error, Job, Result};

/// Columns and rows.
pub type ScreenSize = (usize, usize);

/// The most columns or rows of a screen whose size is stated.
pub const LONGEST_SCREEN: usize = 4096;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A cast of version 1 shows what it is within so many bytes.
const VERSION_1_HEADER: usize = 256;
/// The memory that a byte of JSON may come to take, as text, as a tree and as a cast of a later
/// version.
const MEMORY_A_JSON_BYTE: u128 = 16;

/// One file or pipe.
pub struct Terminal<'a> {
    chunks: Chunks<'a>,
    limit: LineLimit,
    cast: Option<Cast>,
    /// In milliseconds. A cast follows on from those that were read before it.
    starts_at: u32,
    is_script: bool,
    /// `None` until a control code has come.
    codes: Option<Box<Codes>>,
    concealer: Concealer,
    size: Option<ScreenSize>,
    flow: Flow,
    screen: Option<Box<Screen>>,
    pub shown: Shown,
    is_empty: bool,
}

impl<'a> Terminal<'a> {
    pub fn new(text: Pieces<'a>, file: u32, traits: Traits, job: &Job) -> Self {
        let limit = LineLimit::of(job);
        Self {
            chunks: Chunks::new(text, limit),
            limit,
            cast: None,
            starts_at: if traits.is_timed {
                traits.ended_at.saturating_add(LONG_PAUSE)
            } else {
                0
            },
            is_script: false,
            codes: None,
            concealer: Concealer::default(),
            size: None,
            flow: Flow::default(),
            screen: None,
            shown: Shown::new((file, 1), traits),
            is_empty: true,
        }
    }

    /// Adds some more lines to [`Terminal::shown`], and tells whether the input goes on.
    pub fn read(&mut self, job: &Job) -> Result<bool> {
        let Some(mut chunk) = self.chunks.next(self.shown.place.1, self.cast.is_none())? else {
            return self.finish().map(|()| false);
        };
        let is_first = std::mem::take(&mut self.is_empty);
        if is_first && chunk.starts_with('{') && Cast::of_header(first_line(&chunk).0).is_none() {
            chunk = self.read_version_1(chunk, job)?;
        }
        let mut text = if is_first {
            self.after_header(&chunk)
        } else {
            &chunk
        };
        if self.cast.is_some() {
            while !text.is_empty() {
                let (line, rest) = first_line(text);
                self.play(line, line.len() < text.len(), job)?;
                text = rest;
            }
            return Ok(true);
        }
        if self.is_script {
            // `script` puts a line feed of its own before its last line.
            if let Some((session, _)) = text.rsplit_once("Script done on ") {
                text = session.strip_suffix('\n').unwrap_or(session);
            }
        }
        self.feed(text, job).map(|()| true)
    }

    fn finish(&mut self) -> Result<()> {
        if self.is_empty {
            return Err(Error::input("this is empty").remedy("it should hold a grid"));
        }
        match &mut self.screen {
            Some(screen) => screen.finish(&mut self.shown),
            None => self.flow.finish(&mut self.shown),
        }
        self.shown.finish_scrolling();
        self.shown.traits.ended_at = self.shown.now();
        Ok(())
    }

    /// More of the input from `text` on. A cast of version 1 comes whole, as one of a later
    /// version.
    fn read_version_1(&mut self, mut text: String, job: &Job) -> Result<String> {
        while text.len() < VERSION_1_HEADER {
            let Some(chunk) = self.chunks.next(1, false)? else {
                break;
            };
            text += &chunk;
        }
        if !Cast::may_be_version_1(&text) {
            return Ok(text);
        }
        self.chunks.allow_any_line();
        while let Some(chunk) = self.chunks.next(1, false)? {
            text += &chunk;
            let remedy = "`asciinema convert` makes it version 3";
            job.afford(
                MEMORY_A_JSON_BYTE * text.len() as u128,
                "this cast of version 1",
                [remedy],
            )?;
        }
        Ok(Cast::from_version_1(&text).unwrap_or(text))
    }

    /// A cast and a file of `script` each open with a line that gives the screen's size.
    fn after_header<'t>(&mut self, text: &'t str) -> &'t str {
        let (first, rest) = first_line(text);
        self.cast = Cast::of_header(first);
        self.is_script = first.starts_with("Script started on ");
        if let Some(cast) = &self.cast {
            self.size = cast.size;
            self.shown.traits.is_timed = true;
            self.shown.time = Some(self.starts_at);
        } else if self.is_script {
            let stated = |name: &str| {
                first
                    .split_once(name)?
                    .1
                    .split('"')
                    .next()?
                    .parse()
                    .ok()
                    .filter(|&it| it > 0)
            };
            self.size = stated(" COLUMNS=\"").zip(stated(" LINES=\""));
        } else {
            return text;
        }
        self.shown.place.1 += 1;
        rest
    }

    fn play(&mut self, line: &str, has_line_end: bool, job: &Job) -> Result<()> {
        let (number, Some(cast)) = (self.shown.place.1, &mut self.cast) else {
            return Ok(());
        };
        let event = cast.event(line);
        self.shown.time = Some(self.starts_at.saturating_add(cast.milliseconds()));
        match event {
            Some(Event::Output(text)) => self.feed(&text, job)?,
            Some(Event::Resize(size)) => {
                self.size = Some(size);
                if let Some(screen) = &mut self.screen {
                    screen.resize(size, &mut self.shown, job)?;
                }
            }
            Some(Event::CutOff) => self.shown.traits.is_cut_off = true,
            Some(Event::Other) => {}
            None if has_line_end => {
                return Err(Error::input(format!(
                    "line {number} is not an event of a cast"
                )));
            }
            None => job.note("the cast's last event breaks off, so it was left out"),
        }
        self.shown.place.1 = number + 1;
        Ok(())
    }

    fn feed(&mut self, text: &str, job: &Job) -> Result<()> {
        if self.codes.is_none() && self.cast.is_none() && !has_codes(text) {
            let tidied = (!is_tidy(text)).then(|| tidy(text));
            let text = tidied.as_deref().unwrap_or(text);
            self.flow.print_plain(text, &mut self.shown);
            self.flow.remember(text);
            return Ok(());
        }
        let mut codes = self.codes.take().unwrap_or_else(|| Box::new(Codes::new()));
        let text = without_odd_characters(text);
        let text = self.concealer.apply(&text);
        let rest = if self.screen.is_none() {
            self.feed_flow(&text, &mut codes, job)?
        } else {
            &text
        };
        self.feed_screen(rest, &mut codes, job)?;
        self.codes = Some(codes);
        Ok(())
    }

    /// Gives back what follows a code that has started the screen.
    fn feed_flow<'t>(&mut self, text: &'t str, codes: &mut Codes, job: &Job) -> Result<&'t str> {
        let mut rest = text;
        let mut obeyed = 0;
        while let Some(token) = codes.next(&mut rest) {
            match token {
                Token::Text(text) => self.flow.print(text, &self.shown),
                Token::Colors(recoloring) => self.flow.inks.change(recoloring),
                Token::Code(code) if self.flow.obey(code, &mut self.shown) => {
                    self.limit.check(self.flow.open_bytes())?;
                    self.shown.place.1 += u64::from(*code == Function::Lf && self.cast.is_none());
                }
                Token::Code(code) => {
                    self.flow.remember(&text[..obeyed]);
                    let mut screen =
                        Screen::after(&mut self.flow, code, self.size, &mut self.shown, job)?;
                    screen.obey(code, &mut self.shown, job)?;
                    self.screen = Some(Box::new(screen));
                    return Ok(rest);
                }
            }
            obeyed = text.len() - rest.len();
        }
        self.flow.remember(text);
        // Among codes, or in a cast, one line may go on over any number of chunks.
        self.limit.check(self.flow.open_bytes())?;
        Ok(rest)
    }

    fn feed_screen(&mut self, mut text: &str, codes: &mut Codes, job: &Job) -> Result<()> {
        let Some(screen) = &mut self.screen else {
            return Ok(());
        };
        while let Some(token) = codes.next(&mut text) {
            match token {
                Token::Text(text) => screen.print(text, &mut self.shown, job)?,
                Token::Colors(recoloring) => screen.change_colors(recoloring),
                Token::Code(code) => {
                    screen.obey(code, &mut self.shown, job)?;
                    self.shown.place.1 +=
                        u64::from(matches!(code, Function::Lf) && self.cast.is_none());
                }
            }
        }
        screen.camera.is_in_mid_write = codes.has_broken_off();
        Ok(())
    }
}

/// The first line of `text`, and what follows its line end.
fn first_line(text: &str) -> (&str, &str) {
    let (line, rest) =
        text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    (
        line,
        rest.strip_prefix("\r\n")
            .or(rest.strip_prefix(LINE_ENDS))
            .unwrap_or(rest),
    )
}

fn has_codes(text: &str) -> bool {
    // Operators that do not stop early let the compiler test many bytes at once.
    let is_spacing =
        |byte: u8| (byte == b'\t') | (byte == b'\n') | (byte == b'\r') | (byte == 0x1a);
    text.bytes().fold(false, |any, byte| {
        any | (byte < b' ') & !is_spacing(byte) | (byte == 0x7f)
    })
}

#[cfg(test)]
mod tests;
