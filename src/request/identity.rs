//! A hash that tells one picture from another, so that a resumed pyramid never mixes the tiles of
//! two.
//!
//! It is taken over parsed values and the files' contents. So it does not depend on how an option
//! was typed, on where a shard's copy of an input lies, or on the machine.

use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::{Composition, FractalRequest, Request, Subject, seed};
use crate::export::Format;
use crate::input::files::{is_file, is_stdin, open};
use crate::model::Job;
use crate::model::options::{Changes, Entry, Given, Setting};
use crate::settings::{RULE, SEED};
use crate::source::life::Life;

/// `None` if another run of `request` may draw another picture, as it may from a pipe or a random
/// seed.
pub fn of(request: &Request, made: &Composition, job: &Job) -> Option<String> {
    let settings = drawn_settings(request, made);
    let is_random = |entry: &Entry| {
        entry.setting == SEED && entry.value.as_deref().is_some_and(seed::is_random)
    };
    if settings.0.iter().any(is_random) {
        return None;
    }
    let mut hash = Sha256::new();
    add(&mut hash, env!("CARGO_PKG_VERSION"));
    add(&mut hash, settings.command_line());
    // A JSON output turns the maze in every output into a puzzle.
    let has_json = made.destinations.iter().any(|to| to.format == Format::Json);
    add(&mut hash, [u8::from(has_json)]);
    // A caption may be a file's name, which counts only when it is drawn.
    let frames = made.frames.as_ref()?;
    let caption = made
        .output
        .appearance
        .caption_of(frames, frames.frame_count() - 1)
        .ok()?;
    add(&mut hash, caption.unwrap_or_default());
    for path in &made.inputs {
        add_file(&mut hash, path, job)?;
    }
    Some(format!("{:x}", hash.finalize()))
}

/// The settings that shape the picture, without the names of input files, whose contents stand for
/// them.
fn drawn_settings(request: &Request, made: &Composition) -> Given {
    let mut request = request.clone();
    if let Subject::Frames(frames) = &mut request.subject {
        frames.inputs.clear();
    }
    for (_, path) in &mut request.shorthands.sprites {
        path.clear();
    }
    let mut given = request
        .given()
        .only(|setting| match setting.declared.changes {
            Changes::Picture => true,
            Changes::Flight => request.moves_its_camera(),
            Changes::Nothing => false,
        });
    for Entry { setting, value } in &mut given.0 {
        if let Some(value) = value {
            *value = in_one_spelling(*setting, value, made);
        }
    }
    given
}

/// Most values were parsed, and so have one spelling already. These are the ones that a request
/// keeps as they were typed.
fn in_one_spelling(setting: Setting, value: &str, made: &Composition) -> String {
    let is_input = made.inputs.iter().any(|input| input == Path::new(value));
    let mut builtin_names = Life::builtin_names().chain(FractalRequest::builtin_names());
    if is_input && setting.takes_a_path() {
        "(file)".into()
    } else if setting.declared.is_operand {
        builtin_names
            .find(|name| name.eq_ignore_ascii_case(value))
            .unwrap_or(value)
            .into()
    } else if setting == RULE {
        Life::rule_in_one_spelling(value).unwrap_or(value.into())
    } else {
        value.into()
    }
}

/// `None` if the file cannot be read again.
fn add_file(hash: &mut Sha256, path: &Path, job: &Job) -> Option<()> {
    if is_stdin(path) || !is_file(path, job) {
        return None;
    }
    let mut content = Sha256::new();
    io::copy(&mut open(path, job).ok()?, &mut content).ok()?;
    add(hash, content.finalize());
    Some(())
}

/// Each part goes in with its length, so that no two lists of parts give the same bytes.
fn add(hash: &mut Sha256, part: impl AsRef<[u8]>) {
    hash.update((part.as_ref().len() as u64).to_le_bytes());
    hash.update(part);
}
