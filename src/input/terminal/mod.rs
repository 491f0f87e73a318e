//! From what a program printed to the lines that a terminal would show.
//!
//! Plain text is only cut into lines. Control codes go through `avt`'s parser, and while they only colour the text,
//! lines still flow straight through ([`flow`]). The first code that moves the cursor or clears the screen starts the
//! emulator ([`screen`]), which hands on each screen once it is finished ([`pass`]).

mod cast;
mod chunks;
mod delays;
mod flow;
mod limit;
mod pass;
mod pen;
mod screen;
mod stand_ins;

use avt::Parser;

pub use self::cast::{CUT_OFF, cast_event, cast_header};
use self::cast::{Cast, Event};
use self::chunks::Chunks;
pub use self::delays::delays;
use self::flow::Flow;
use self::limit::LineLimit;
use self::screen::Screen;
use super::line::Line;
use crate::model::text::{Pieces, tidy};
use crate::model::{Color, Error, Job, Result};

/// Columns and rows.
pub type ScreenSize = (usize, usize);

/// The most columns or rows of a screen whose size is stated.
pub const LONGEST_SCREEN: usize = 4096;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// What the codes showed of a whole input.
#[derive(Debug, Clone, Copy, Default)]
pub struct Traits {
    /// The screens that were handed on.
    pub screens: u64,
    /// Whether anything was drawn after a jump of the cursor, so that rows do not begin where the picture does.
    pub is_addressed: bool,
    /// Whether lines have times.
    pub is_timed: bool,
    /// Whether it ends in the middle of a frame.
    pub is_cut_off: bool,
    /// The colour that the screen was cleared to, if that is not the terminal's own.
    pub ground: Option<Color>,
}

/// The lines that are ready, and what has been learnt on the way.
pub struct Shown {
    pub lines: Vec<Line>,
    pub traits: Traits,
    /// The file, and the line of it that is being read.
    pub place: (u32, u64),
    /// Milliseconds since the start, where that is known.
    time: u32,
}

/// One file or pipe.
pub struct Terminal<'a> {
    chunks: Chunks<'a>,
    limit: LineLimit,
    cast: Option<Cast>,
    is_script: bool,
    /// `None` until a control code has come.
    parser: Option<Box<Parser>>,
    size: Option<ScreenSize>,
    flow: Flow,
    screen: Option<Box<Screen>>,
    pub shown: Shown,
    is_empty: bool,
}

impl<'a> Terminal<'a> {
    pub fn new(text: Pieces<'a>, file: u32, traits: Traits, job: &Job) -> Self {
        let shown = Shown { lines: Vec::new(), traits, place: (file, 1), time: 0 };
        let limit = LineLimit::of(job);
        Self {
            chunks: Chunks::new(text, limit),
            limit,
            cast: None,
            is_script: false,
            parser: None,
            size: None,
            flow: Flow::default(),
            screen: None,
            shown,
            is_empty: true,
        }
    }

    /// Adds some more lines to [`Terminal::shown`], and tells whether the input goes on.
    pub fn read(&mut self, job: &Job) -> Result<bool> {
        let Some(chunk) = self.chunks.next(self.shown.place.1, self.cast.is_none())? else {
            if self.is_empty {
                return Err(Error::input("this is empty; it should hold a grid"));
            }
            match &mut self.screen {
                Some(screen) => screen.finish(&mut self.shown),
                None => self.flow.finish(&mut self.shown),
            }
            return Ok(false);
        };
        let mut text = if std::mem::take(&mut self.is_empty) { self.after_header(&chunk)? } else { &chunk };
        if self.cast.is_some() {
            return text
                .replace("\r\n", "\n")
                .split_inclusive(LINE_ENDS)
                .try_for_each(|line| self.play(line, job))
                .map(|()| true);
        }
        if self.is_script {
            text = text.rsplit_once("Script done on ").map_or(text, |(session, _)| session);
        }
        self.feed(text, job).map(|()| true)
    }

    /// A cast and a file of `script` each open with a line that gives the screen's size.
    fn after_header<'t>(&mut self, text: &'t str) -> Result<&'t str> {
        let (first, rest) = text.split_at(text.find(LINE_ENDS).unwrap_or(text.len()));
        let rest = rest.strip_prefix("\r\n").or(rest.strip_prefix(LINE_ENDS)).unwrap_or(rest);
        (self.cast, self.is_script) = (Cast::of_header(first)?, first.starts_with("Script started on "));
        if self.cast.is_none() && !self.is_script {
            return Ok(text);
        }
        let stated = |name: &str| first.split_once(name)?.1.split('"').next()?.parse().ok().filter(|&side| side > 0);
        self.size = self.cast.as_ref().map(|cast| cast.size).or_else(|| stated(" COLUMNS=\"").zip(stated(" LINES=\"")));
        self.shown.traits.is_timed |= self.cast.is_some();
        self.shown.place.1 += 1;
        Ok(rest)
    }

    fn play(&mut self, line: &str, job: &Job) -> Result<()> {
        let (number, Some(cast)) = (self.shown.place.1, &mut self.cast) else { return Ok(()) };
        match cast.event(line) {
            Some(Event::Output(time, text)) => {
                self.shown.time = time;
                self.feed(&text, job)?;
            }
            Some(Event::Resize(size)) => {
                self.size = Some(size);
                self.screen.iter_mut().try_for_each(|screen| screen.resize(size, job))?;
            }
            Some(Event::CutOff) => self.shown.traits.is_cut_off = true,
            Some(Event::Other) => {}
            None if line.ends_with(LINE_ENDS) => {
                return Err(Error::input(format!("line {number} is not an event of a cast")));
            }
            None => job.note("the cast's last event breaks off, so it was left out"),
        }
        self.shown.place.1 = number + 1;
        Ok(())
    }

    fn feed(&mut self, text: &str, job: &Job) -> Result<()> {
        let is_code = |byte: u8| byte.is_ascii_control() && !b"\t\n\r\x1a".contains(&byte);
        // Folding has no early exit, and so is vectorised.
        if self.parser.is_none() && self.cast.is_none() && !text.bytes().fold(false, |any, byte| any | is_code(byte)) {
            let is_tidy = text.is_ascii() && !text.contains('\r') && !text.contains('\x1a');
            if is_tidy {
                self.flow.print_plain(text, &mut self.shown)
            } else {
                self.flow.print_plain(&tidy(text), &mut self.shown)
            }
            return Ok(());
        }
        let parser = self.parser.get_or_insert_with(|| Box::new(Parser::new()));
        // A terminal would print Unicode's line ends as characters.
        let text = text.replace(['\u{2028}', '\u{2029}'], "\r\n");
        // A terminal takes a form feed for a line feed, but programs mean a new page by it.
        for (page, text) in text.split('\x0c').enumerate() {
            for function in (page > 0).then_some(avt::ansi::Function::Ris).into_iter().chain(parser.feed(text)) {
                let is_line_feed = function == avt::ansi::Function::Lf;
                if self.screen.is_none() && !self.flow.obey(&function, &mut self.shown) {
                    self.screen =
                        Some(Box::new(Screen::after(&mut self.flow, &function, self.size, &mut self.shown, job)?));
                }
                if let Some(screen) = &mut self.screen {
                    screen.obey(function, &mut self.shown, job)?;
                }
                // Among codes, or in a cast, one line may go on over any number of chunks.
                self.limit.check(self.flow.open_bytes())?;
                self.shown.place.1 += u64::from(is_line_feed && self.cast.is_none());
            }
        }
        Ok(())
    }
}

fn has_word(text: &str) -> bool {
    text.as_bytes().windows(4).any(|run| run.iter().all(u8::is_ascii_alphabetic) && run[1] != run[2])
}

impl Shown {
    fn push(&mut self, line: Line) {
        self.lines.push(line);
    }
}
