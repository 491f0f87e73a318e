//! The project as a whole: its layers, its docs, and what it has promised to keep.

mod circles;
#[path = "../common/mod.rs"]
mod common;
mod docs;
mod keywords;
mod layers;

use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(path))
        .unwrap()
        .replace("\r\n", "\n")
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let files: Vec<_> = common::files_under(&root().join(folder))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect();
    assert!(!files.is_empty(), "{folder}");
    files
}
