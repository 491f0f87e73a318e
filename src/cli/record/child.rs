//! The recorded program, on a pseudo-terminal of its own.

use std::io::{self, IsTerminal, Read, Write, stdin};
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, channel};
use std::thread;
use std::time::Instant;

use portable_pty::{
    ChildKiller, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system,
};

use super::{Event, GRACE, Plan};
use crate::export::cleanup::{self, Listed};
use crate::model::excerpt;
use crate::model::text::Pieces;
use crate::{Encoding, Error, Result};

const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;

/// Dropping it ends the program, and all that the program started.
pub struct Child {
    family: Family,
    status: Receiver<ExitStatus>,
    _terminal: Box<dyn MasterPty + Send>,
    _listed: Listed,
}

impl Child {
    /// With `has_keys`, the user's typing is passed on. A file or a pipe on standard input always
    /// is.
    pub fn start(plan: &Plan, has_keys: bool, events: SyncSender<Event>) -> Result<Self> {
        let name = excerpt(&plan.command[0].to_string_lossy());
        let fault = |cause: String| Error::input(format!("{name} could not be started: {cause}"));
        let size = PtySize {
            cols: plan.screen.0 as u16,
            rows: plan.screen.1 as u16,
            ..PtySize::default()
        };
        let pair = native_pty_system()
            .openpty(size)
            .map_err(|error| fault(error.to_string()))?;
        let output = pair
            .master
            .try_clone_reader()
            .map_err(|error| fault(error.to_string()))?;
        let is_fed = !stdin().is_terminal();
        if is_fed {
            silence_echo(&*pair.master)?;
        }

        let mut command = CommandBuilder::from_argv(plan.command.clone());
        // The crate would look for `folder/program` along the search path.
        if Path::new(&plan.command[0]).components().count() > 1 {
            command.get_argv_mut()[0] = Path::new(".").join(&plan.command[0]).into();
        }
        command.cwd(std::env::current_dir()?);
        // The emulator speaks xterm's language, and the size that counts is the pseudo-terminal's.
        command.env("TERM", "xterm-256color");
        ["COLUMNS", "LINES"]
            .into_iter()
            .for_each(|name| command.env_remove(name));
        let (mut child, _listed) = cleanup::track(|| {
            let child = pair
                .slave
                .spawn_command(command)
                .map_err(|error| fault(cause_of(&error.to_string())))?;
            let mut family = Family::of(&*child);
            Ok::<_, Error>((child, move || family.signal(true)))
        })?;
        let (family, (exited, status)) = (Family::of(&*child), channel());

        let (for_output, for_keys) = (events.clone(), events.clone());
        let encoding = plan.encoding;
        thread::spawn(move || listen(output, encoding, &for_output));
        if let Some(input) = (has_keys || is_fed)
            .then(|| pair.master.take_writer().ok())
            .flatten()
        {
            thread::spawn(move || pass_input(input, has_keys, &for_keys));
        }
        thread::spawn(move || {
            _ = child.wait().map(|status| exited.send(status));
            _ = events.send(Event::Exited(Instant::now()));
        });
        Ok(Self {
            family,
            status,
            _terminal: pair.master,
            _listed,
        })
    }

    /// `None` if the program runs on.
    pub fn status(&self) -> Option<ExitStatus> {
        self.status.recv_timeout(GRACE).ok()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        for is_forced in [false, true] {
            self.family.signal(is_forced);
            self.status();
        }
    }
}

/// The crate's message for a missing program lists the whole search path.
fn cause_of(message: &str) -> String {
    match message.contains("found in PATH") || message.contains("exist") {
        true => "there is no such program; give it and each of its arguments as a word of its own"
            .into(),
        false => message.split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

fn listen(output: impl Read, encoding: Encoding, events: &SyncSender<Event>) {
    // The decoder waits for enough bytes to hold a byte order mark, which would hide a short prompt
    // such as `$ `. Zeros end the wait, and mean nothing to a terminal.
    let mut pieces = Pieces::new([0; 4].as_slice().chain(output), encoding);
    while let Ok(Some(piece)) = pieces.next() {
        let text = piece.trim_start_matches('\0');
        if !text.is_empty()
            && events
                .send(Event::Output(Instant::now(), text.into()))
                .is_err()
        {
            return;
        }
    }
    _ = events.send(Event::Closed);
}

fn pass_input(mut input: Box<dyn Write + Send>, has_keys: bool, events: &SyncSender<Event>) {
    let (mut buffer, mut last) = ([0; 1024], None);
    while let Ok(length @ 1..) = stdin().read(&mut buffer) {
        if has_keys && buffer[..length].contains(&CTRL_C) {
            _ = events.send(Event::Interrupted);
            break;
        }
        last = Some(buffer[length - 1]);
        _ = input.write_all(&buffer[..length]);
    }
    // Ctrl-D ends an open line, and then the input. A program that was given nothing must not take
    // it for a key.
    _ = input.write_all(
        &[CTRL_D; 2][..last
            .filter(|_| !has_keys)
            .map_or(0, |last| 2 - usize::from(last == b'\n'))],
    );
    // Dropping the writer would type a line feed.
    std::mem::forget(input);
}

/// Input from a file must not show among the frames.
#[cfg(unix)]
fn silence_echo(terminal: &dyn MasterPty) -> io::Result<()> {
    use rustix::fs::{Mode, OFlags, open};
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};
    let device = open(
        terminal.tty_name().unwrap_or_default(),
        OFlags::RDWR | OFlags::NOCTTY,
        Mode::empty(),
    )?;
    let mut modes = tcgetattr(&device)?;
    modes.local_modes.remove(LocalModes::ECHO);
    Ok(tcsetattr(&device, OptionalActions::Now, &modes)?)
}

#[cfg(not(unix))]
fn silence_echo(_: &dyn MasterPty) -> io::Result<()> {
    Ok(())
}

/// The program leads a process group and a session, which hold what it starts.
struct Family {
    #[cfg_attr(not(unix), expect(dead_code))]
    leader: Option<u32>,
    killer: Box<dyn ChildKiller + Send + Sync>,
}

impl Family {
    fn of(child: &dyn portable_pty::Child) -> Self {
        Self {
            leader: child.process_id(),
            killer: child.clone_killer(),
        }
    }

    #[cfg_attr(not(unix), expect(unused_variables))]
    fn signal(&mut self, is_forced: bool) {
        #[cfg(unix)]
        if let Some(leader) = self
            .leader
            .and_then(|leader| rustix::process::Pid::from_raw(leader as i32))
        {
            use rustix::process::{Pid, Signal, kill_process, kill_process_group};
            let signal = if is_forced { Signal::KILL } else { Signal::HUP };
            _ = kill_process_group(leader, signal);
            // Only Linux lists a session's other groups.
            let in_session = |process: std::fs::DirEntry| {
                let status = std::fs::read_to_string(process.path().join("stat")).ok()?;
                let session = status
                    .rsplit_once(')')?
                    .1
                    .split_whitespace()
                    .nth(3)?
                    .parse()
                    .ok();
                Pid::from_raw(process.file_name().to_str()?.parse().ok()?)
                    .filter(|_| session == self.leader)
            };
            let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
            return processes
                .filter_map(in_session)
                .for_each(|process| _ = kill_process(process, signal));
        }
        _ = self.killer.kill();
    }
}
