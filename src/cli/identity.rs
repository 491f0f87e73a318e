//! A number that tells one run's pixels from another's, so that a resumed pyramid never mixes them.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};
use std::path::Path;

use clap::CommandFactory;

use super::commands::Cli;

/// The options that cannot change a pixel.
const IRRELEVANT: [&str; 8] = ["paths", "format", "shard", "no_clobber", "quiet", "threads", "max_memory", "count"];

/// From the program's version, its command line, the `recipe` and the content of the `inputs`.
///
/// `None` if an input cannot be read again, as a pipe cannot.
pub fn of_run<'a>(recipe: Option<&str>, inputs: impl Iterator<Item = &'a Path>) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    let program = Cli::command();
    let matches = program.clone().try_get_matches().ok()?;
    let (name, options) = matches.subcommand()?;
    (env!("CARGO_PKG_VERSION"), name, recipe).hash(&mut hasher);
    for id in program.find_subcommand(name)?.get_arguments().map(|argument| argument.get_id().as_str()) {
        let values: Vec<_> = options.try_get_raw(id).ok().flatten().into_iter().flatten().collect();
        if values.iter().any(|value| *value == "-") && !matches!(id, "paths" | "title") {
            return None;
        }
        if !IRRELEVANT.contains(&id) {
            (id, values).hash(&mut hasher);
        }
    }
    let mut inputs: Vec<&Path> = inputs.collect();
    if name == "frames" && inputs.is_empty() {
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
