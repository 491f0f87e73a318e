//! A number that tells one run's pixels from another's, so that a resumed pyramid never mixes them.

use std::ffi::OsString;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};
use std::path::Path;

use clap::parser::ValueSource;

use crate::Format;
use crate::request::Composition;

/// The options that cannot change a pixel.
const IRRELEVANT: [&str; 19] = [
    "paths",
    "format",
    "shard",
    "sheets",
    "no_clobber",
    "effort",
    "save_rules",
    "quiet",
    "threads",
    "max_memory",
    "count",
    "stats",
    "show",
    "delay",
    "fps",
    "duration",
    "hold",
    "plays",
    "bounce",
];

/// Options that count only when given, so that pyramids from before they existed are still resumed.
const LATER: &str = "literal legend range log points array read_as live canvas subtitle caption_text font text_color \
    theme grid cells glyphs sprites follow_cells \
    panels shape text photo photo_mode style gates gate_color solution_color difficulty puzzles answers gutter \
    book_seed book_colors zoom_loop period map_scale";

/// Only a pyramid needs one.
pub fn give(made: &mut Composition, program: fn() -> clap::Command, arguments: &[OsString]) {
    if made.outputs().any(|(_, to)| to.format == Format::DeepZoom) {
        made.output.identity = of_run(program(), arguments, made.guard.inputs());
    }
}

/// From the `program`'s version, its `arguments` and the content of the `inputs`. Options count in the order in which
/// they are declared, so released ones must keep theirs.
///
/// `None` if an input cannot be read again, as a pipe cannot.
fn of_run<'a>(
    mut program: clap::Command,
    arguments: &[OsString],
    inputs: impl Iterator<Item = &'a Path>,
) -> Option<u64> {
    let (mut hasher, mut inputs) = (DefaultHasher::new(), inputs.collect::<Vec<&Path>>());
    // Parsing in place gives the chosen command its options, which it lacks until then.
    let matches = program.try_get_matches_from_mut(arguments).ok()?;
    let (name, options) = matches.subcommand()?;
    (env!("CARGO_PKG_VERSION"), name).hash(&mut hasher);
    for id in program.find_subcommand(name)?.get_arguments().map(|argument| argument.get_id().as_str()) {
        let values: Vec<_> = options.try_get_raw(id).ok().flatten().into_iter().flatten().collect();
        if values.iter().any(|value| *value == "-")
            && !matches!(id, "paths" | "title" | "text" | "subtitle" | "caption_text" | "glyphs" | "follow_cells")
        {
            return None;
        }
        let is_unused =
            LATER.split(' ').any(|later| later == id) && options.value_source(id) != Some(ValueSource::CommandLine);
        if !IRRELEVANT.contains(&id) && !is_unused {
            // An input is the same however its path is spelt, or wherever a shard's copy lies.
            let spelling = |value| Path::new(value).canonicalize().ok().filter(|path| inputs.contains(&path.as_path()));
            let values = values.iter().map(|&value| {
                spelling(value).and_then(|path| path.file_name().map(Into::into)).unwrap_or(value.to_owned())
            });
            (id, values.collect::<Vec<_>>()).hash(&mut hasher);
        }
    }
    if matches!(name, "frames" | "record") && inputs.is_empty() {
        return None;
    }
    inputs.sort();
    for path in inputs {
        let mut file = BufReader::new(File::open(Some(path).filter(|path| path.is_file())?).ok()?);
        (path.file_name(), file.get_ref().metadata().ok()?.len()).hash(&mut hasher);
        while let block @ [_, ..] = file.fill_buf().ok()? {
            hasher.write(block);
            let length = block.len();
            file.consume(length);
        }
    }
    Some(hasher.finish())
}
