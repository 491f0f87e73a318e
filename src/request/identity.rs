//! A hash that tells one picture from another, so that a resumed pyramid never mixes the tiles of
//! two.
//!
//! It is taken over parsed values and the files' contents. So it does not depend on how an option
//! was typed, on where a shard's copy of an input lies, or on the machine.

use std::fs::File;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::{Composition, FractalRequest, Request, Subject, seed};
use crate::export::Format;
use crate::input::files::is_stdin;
use crate::model::Given;
use crate::model::setting::{
    BOUNCE, COUNT, DELAY, DURATION, EFFORT, FONT, FORMAT, FPS, HOLD, NO_CLOBBER, OPERAND, OUTPUT,
    PHOTO, PLAYS, RULE, SAVE_RULES, SEED, SHAPE, SHARD, SHEETS, SHOW, START, STATS, Setting,
};
use crate::source::life::Life;

/// The settings that cannot change a pixel of a pyramid.
const NOT_DRAWN: [Setting; 10] = [
    OUTPUT, FORMAT, SHARD, SHEETS, NO_CLOBBER, EFFORT, SAVE_RULES, COUNT, STATS, SHOW,
];
/// These can only where the camera moves, since they then set the number of frames.
const TIMING: [Setting; 6] = [DELAY, FPS, DURATION, HOLD, PLAYS, BOUNCE];

/// `None` if another run of `request` may draw another picture, as it may from a pipe or a random
/// seed.
pub fn of(request: &Request, made: &Composition) -> Option<String> {
    let settings = drawn_settings(request, made);
    let is_random = |(setting, value): &(Setting, Option<String>)| {
        *setting == SEED && value.as_deref().is_some_and(seed::is_random)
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
        add_file(&mut hash, path)?;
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
    request
        .sprites
        .iter_mut()
        .for_each(|(_, path)| path.clear());
    let mut settings = request.settings();
    settings
        .0
        .retain(|(setting, _)| !NOT_DRAWN.contains(setting));
    if !request.moves_its_camera() {
        settings.0.retain(|(setting, _)| !TIMING.contains(setting));
    }
    for (setting, value) in &mut settings.0 {
        *value = value
            .as_deref()
            .map(|value| in_one_spelling(*setting, value, made));
    }
    settings
}

/// Most values were parsed, and so have one spelling already. These are the ones that a request
/// keeps as they were typed.
fn in_one_spelling(setting: Setting, value: &str, made: &Composition) -> String {
    let is_input = made.inputs.iter().any(|input| input == Path::new(value));
    let builtin_names = || Life::builtin_names().chain(FractalRequest::builtin_names());
    match setting {
        OPERAND | START | FONT | SHAPE | PHOTO if is_input => "(file)".into(),
        OPERAND => builtin_names()
            .find(|name| name.eq_ignore_ascii_case(value))
            .unwrap_or(value)
            .into(),
        RULE => Life::rule_in_one_spelling(value).unwrap_or(value.into()),
        _ => value.into(),
    }
}

/// `None` if the file cannot be read again.
fn add_file(hash: &mut Sha256, path: &Path) -> Option<()> {
    if is_stdin(path) || !path.is_file() {
        return None;
    }
    let mut content = Sha256::new();
    io::copy(&mut File::open(path).ok()?, &mut content).ok()?;
    add(hash, content.finalize());
    Some(())
}

/// Each part goes in with its length, so that no two lists of parts give the same bytes.
fn add(hash: &mut Sha256, part: impl AsRef<[u8]>) {
    hash.update((part.as_ref().len() as u64).to_le_bytes());
    hash.update(part);
}
