//! The `gridreel` program. It alone prints or exits.

mod command_line;
mod commands;
mod console;
mod deliver;
mod flags;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod record;
#[cfg(feature = "explore")]
mod server;

mod signals;
#[cfg(test)]
mod tests;
mod tips;
mod watch;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

pub use self::watch::Watch;
use crate::model::{ErrorKind, printable};

/// Runs the `gridreel` program, and gives its exit code. The first of the `arguments` is the
/// program's name. It takes over Ctrl-C and may end the process, so call it once, and last.
pub fn run_program(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // Freeing one large block teaches glibc to keep freed memory. Otherwise each band is given back
    // to the system and faulted in again, which is a third of a short run.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
    command_line::remember(arguments.into_iter().collect());
    let matches = commands::program()
        .try_get_matches_from(command_line::words())
        .unwrap_or_else(|error| exit_with(&tips::with_tip(error)));
    signals::listen(|| {
        complain("interrupted");
        std::process::exit(1);
    });
    // Only a Rust program flushes by itself as it ends.
    match commands::run(&matches).and_then(|()| Ok(std::io::stdout().flush()?)) {
        Ok(()) => 0,
        Err(error) if error.is_closed_pipe() => 0,
        Err(error) => {
            let message = error.message().for_program();
            let is_missing =
                |word: &str| message.starts_with(&format!("{word}: ")) && !Path::new(word).exists();
            complain(
                &tips::for_stray_word(is_missing)
                    .map_or(message.clone(), |tip| format!("{message}; {tip}")),
            );
            if matches!(error.kind(), ErrorKind::Parameter | ErrorKind::Mismatch) {
                2
            } else {
                1
            }
        }
    }
}

/// Prints the parser's complaint, or the help that was asked for.
fn exit_with(error: &clap::Error) -> ! {
    let has_control_codes = |word: &OsString| word.to_string_lossy().contains(char::is_control);
    // The parser quotes words as they are, and its own colours cannot be told from their codes.
    if error.use_stderr() && command_line::words().iter().any(has_control_codes) {
        let _ = write!(std::io::stderr(), "{}", printable(&error.to_string()));
        std::process::exit(error.exit_code());
    }
    error.exit()
}

fn complain(message: &str) {
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "error: {message}");
}
