//! Numbered files from an earlier run, which would pass for part of a new series.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Destination;
use super::atomic::Guard;
use crate::model::{Job, grouped};

/// A note names no more files than this, and gives the first and the last of a longer list.
const MOST_NAMED: usize = 24;

/// Deals with the files that `destination` could name, but for the `written` ones. In gridreel's
/// own folder they are removed. Any others may be the user's, so they are only reported.
pub fn settle(destination: &Destination, written: &HashSet<PathBuf>, guard: &Guard, job: &Job) {
    let mut leftovers = destination.paths_in_folder();
    leftovers.retain(|path| !written.contains(path) && path.is_file());
    if destination.is_our_own {
        leftovers.retain(|path| !remove(path, guard));
    }
    let names: Vec<String> = leftovers
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    match &names[..] {
        [] => {}
        [only] => job.note(format!(
            "{only} is from an earlier run, and stays among the new files"
        )),
        [first, .., last] => {
            let list = match names.len() {
                ..=MOST_NAMED => names.join(", "),
                _ => format!("all from {first} to {last} that this run did not write"),
            };
            let count = grouped(names.len());
            job.note(format!(
                "{count} files are from an earlier run, and stay among the new ones: {list}"
            ));
        }
    }
}

/// Whether the file is gone. One that could not be replaced, such as an input, is not removed
/// either.
fn remove(path: &Path, guard: &Guard) -> bool {
    guard.check(path).is_ok() && fs::remove_file(path).is_ok()
}
