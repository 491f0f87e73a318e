//! Ctrl-C and its like. They undo what is half done and end the run, unless a command has a use for
//! the next one.

use std::io;
use std::sync::Mutex;

use crate::export::cleanup;
use crate::model::locked;

type Reaction = Box<dyn FnOnce() + Send>;

static DIVERTED: Mutex<Option<Reaction>> = Mutex::new(None);

fn swap(reaction: Option<Reaction>) -> Option<Reaction> {
    std::mem::replace(&mut locked(&DIVERTED), reaction)
}

pub fn listen(exit: fn()) {
    // If the handler cannot be set, a signal still ends the run, and old files are still whole.
    let _ = on_stop(move || swap(None).map_or_else(|| cleanup::undo_all(exit), |react| react()));
}

#[cfg(unix)]
fn on_stop(react: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXCPU, SIGXFSZ};
    use signal_hook::iterator::Signals;
    // What the caller ignores stays ignored. Only Linux tells which; elsewhere, a run with no
    // terminal is `nohup`'s.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded = |&signal: &i32| match mask {
        Some(ignored) => ignored >> (signal - 1) & 1 == 0,
        None => signal != SIGHUP || io::IsTerminal::is_terminal(&io::stderr()),
    };
    let heeded = [SIGHUP, SIGINT, SIGTERM, SIGXCPU, SIGXFSZ]
        .into_iter()
        .filter(is_heeded);
    // Once it is caught, a file past `ulimit -f` is a failed write like any other.
    let listen = move |mut signals: Signals| {
        signals
            .forever()
            .filter(|&signal| signal != SIGXFSZ)
            .for_each(|_| react())
    };
    // The thread comes first, since signals that are caught with nobody listening are lost.
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::Builder::new().spawn(move || receiver.recv().map(listen))?;
    sender
        .send(Signals::new(heeded)?)
        .map_err(|_| io::ErrorKind::BrokenPipe.into())
}

#[cfg(not(unix))]
fn on_stop(react: impl Fn() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(react).map_err(io::Error::other)
}

/// While this lives, the next signal only calls its reaction.
pub struct Diversion;

impl Diversion {
    pub fn new(reaction: impl FnOnce() + Send + 'static) -> Self {
        swap(Some(Box::new(reaction)));
        Self
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        swap(None);
    }
}
