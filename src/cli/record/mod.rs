//! A running program as a stream: what it draws on a pseudo-terminal, written as a cast while it
//! happens. So a recording is read by the same code as a cast from a file.

mod child;
mod mirror;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use avt::ansi::Function;
use portable_pty::ExitStatus;

use self::child::Child;
use self::mirror::Mirror;
pub use self::mirror::own_screen;
use super::console::Console;
use super::signals::Diversion;
use crate::input::terminal::{CUT_OFF, PAUSE, ScreenSize, cast_event, cast_header};
use crate::model::excerpt;
use crate::{Encoding, Error, Result};

/// A program that has written nothing for this long has finished its frame.
const QUIET: Duration = Duration::from_millis(PAUSE as u64);
/// How long a program that is to be stopped may take to get there.
const LAST_FRAME: Duration = Duration::from_millis(150);
/// How long a program may take to end, and its output to arrive after that.
const GRACE: Duration = Duration::from_millis(500);

pub struct Plan {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    pub screen: ScreenSize,
    pub time: Option<Duration>,
    /// Of what the program prints.
    pub encoding: Encoding,
}

enum Event {
    Output(Instant, String),
    /// Nothing holds the terminal open any more.
    Closed,
    Exited(Instant),
    Interrupted,
}

/// The program starts at the first read, which comes after the outputs were checked. It ends when
/// this is dropped.
pub struct Session {
    plan: Plan,
    console: Console,
    running: Option<Running>,
    unread: VecDeque<u8>,
    has_ended: bool,
    /// What went wrong with the program, for whoever keeps a copy.
    pub failure: Arc<OnceLock<Error>>,
}

/// The fields are dropped in this order: the program goes before the terminal is restored.
struct Running {
    events: Receiver<Event>,
    child: Child,
    mirror: Option<Mirror>,
    _diversion: Diversion,
    began: Instant,
    stops_at: Option<Instant>,
    has_exited: bool,
    is_closed: bool,
    /// The end of the output, for a message.
    latest: String,
}

impl Session {
    pub fn new(plan: Plan, console: Console) -> Self {
        Self {
            plan,
            console,
            running: None,
            unread: VecDeque::new(),
            has_ended: false,
            failure: Arc::default(),
        }
    }

    fn start(&self) -> Result<Running> {
        // A program that outruns the reader must wait, or memory would fill.
        let (sender, events) = sync_channel(4096);
        let (on_signal, began) = (sender.clone(), Instant::now());
        let _diversion = Diversion::new(move || drop(on_signal.send(Event::Interrupted)));
        let mirror = Mirror::open(&self.console)?;
        let child = Child::start(
            &self.plan,
            mirror.as_ref().is_some_and(Mirror::has_keys),
            sender,
        )?;
        let stops_at = self.plan.time.and_then(|time| began.checked_add(time));
        Ok(Running {
            events,
            child,
            mirror,
            _diversion,
            began,
            stops_at,
            has_exited: false,
            is_closed: false,
            latest: String::new(),
        })
    }

    fn next_line(&mut self) -> Result<String> {
        let Some(running) = &mut self.running else {
            self.running = Some(self.start()?);
            // The byte order mark tells the reader that the cast is UTF-8, whatever the program's
            // encoding is.
            return Ok(format!("\u{feff}{}", cast_header(self.plan.screen)));
        };
        let (line, goes_on) = running.next_line();
        if !goes_on {
            let status = running.has_exited.then(|| running.child.status()).flatten();
            if let Some(status) = status.filter(|status| !status.success()) {
                _ = self
                    .failure
                    .set(failure(&self.plan, &status, &running.latest));
            }
            (self.has_ended, self.running) = (true, None);
        }
        Ok(line)
    }
}

impl Read for Session {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() && !self.has_ended {
            match self.next_line() {
                Ok(line) => self.unread.extend(line.bytes()),
                Err(error) => self.has_ended = self.failure.set(error).is_ok(),
            }
        }
        self.unread.read(out)
    }
}

impl Running {
    /// A line of the cast, which may be empty, and whether more follow.
    fn next_line(&mut self) -> (String, bool) {
        let (began, now) = (self.began, Instant::now());
        let line =
            |time: Instant, code, data: &str| cast_event((time - began).as_secs_f64(), code, data);
        // After an exit, output may still be on its way, and what the program started may hold the
        // terminal open.
        let quiet = if self.has_exited { GRACE } else { QUIET };
        let overtime = if self.has_exited { GRACE } else { LAST_FRAME };
        let patience = self.stops_at.map_or(Duration::MAX, |end| {
            end.saturating_duration_since(now).max(quiet)
        });
        match self.events.recv_timeout(patience) {
            Ok(Event::Output(time, _))
                if self
                    .stops_at
                    .is_some_and(|end| time.saturating_duration_since(end) > overtime) =>
            {
                return (line(time, "m", CUT_OFF), false);
            }
            Ok(Event::Output(time, text)) => {
                self.hear(&text);
                return (line(time, "o", &text), true);
            }
            Ok(Event::Interrupted) => self.stops_at = Some(now),
            Ok(Event::Exited(time)) => {
                self.has_exited = true;
                self.stops_at = Some(time);
            }
            Ok(Event::Closed) => self.is_closed = true,
            Err(_) => return (self.last_line(), false),
        }
        if self.has_exited && self.is_closed {
            (self.last_line(), false)
        } else {
            (String::new(), true)
        }
    }

    /// A marker at the time when the recording ended, so that the last frame lasts until then.
    fn last_line(&self) -> String {
        let ended = self.stops_at.unwrap_or_else(Instant::now);
        cast_event((ended - self.began).as_secs_f64(), "m", "end")
    }

    fn hear(&mut self, text: &str) {
        self.mirror.iter_mut().for_each(|mirror| mirror.show(text));
        if self.latest.len() > 1 << 14 {
            self.latest = self.latest.split_off(
                self.latest
                    .rfind('\n')
                    .map_or(self.latest.len(), |last| last + 1),
            );
        }
        self.latest += text;
    }
}

/// A failing program's last line usually gives the reason.
fn failure(plan: &Plan, status: &ExitStatus, output: &str) -> Error {
    let mut text = String::new();
    for function in avt::Parser::new().feed(output) {
        match function {
            Function::Print(words) => text += &words,
            Function::Lf | Function::Cr | Function::Cup(..) => text.push('\n'),
            _ => {}
        }
    }
    let how = status.signal().map_or(
        format!("failed with status {}", status.exit_code()),
        |signal| format!("was ended by a signal ({signal})"),
    );
    let last = text
        .lines()
        .map(str::trim)
        .rfind(|line| line.contains(char::is_alphabetic));
    let last = last
        .map(|line| format!(": {}", line.chars().take(200).collect::<String>()))
        .unwrap_or_default();
    Error::input(format!(
        "{} {how}{last}",
        excerpt(&plan.command[0].to_string_lossy())
    ))
}
