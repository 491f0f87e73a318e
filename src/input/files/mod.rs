//! Turns the inputs that a user names into a list of files: folders, globs, lists and pipes.
//!
//! Every read of a user's file, in any layer, goes through this module to the job's resolver.

mod globs;
mod memory;
pub mod numbering;
mod opened;

use std::io;
use std::path::{Path, PathBuf};

pub use self::memory::MemoryFiles;
pub use self::opened::{Holds, Opened, is_stdin, picture, read_or_list, read_whole};
use self::opened::{STILLS, lowercase_extension};
use super::access::resolver;
pub use super::access::{exists, is_file, is_folder, open};
use crate::model::{Encoding, Error, ErrorKind, FileKind, Job, Result, grouped, text};

const MOST_LIST_BYTES: u64 = 256 << 20;

/// The files that `inputs` name, of which there is at least one. Those of a folder or a glob go
/// through `sort`. The `encoding` is that of any list.
pub fn expand(
    inputs: &[PathBuf],
    encoding: Encoding,
    sort: fn(&mut [PathBuf]),
    job: &Job,
) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for input in inputs {
        let names = match list_named_by(input, job) {
            Some(list) => listed(list, encoding, job)?,
            None => vec![input.clone()],
        };
        for name in names {
            let mut found = found_at(&name, job).map_err(|error| error.at(name.display()))?;
            sort(&mut found);
            paths.append(&mut found);
        }
    }
    if paths.iter().filter(|path| is_stdin(path)).count() > 1 {
        return Err(Error::parameter("standard input can be read only once").remedy("give - once"));
    }
    Ok(paths)
}

/// The files that `inputs` led to, with any lists of them: all that no output may replace.
pub fn all_read<'a>(inputs: &'a [PathBuf], paths: &'a [PathBuf], job: &Job) -> Vec<&'a Path> {
    let lists = inputs.iter().filter_map(|input| list_named_by(input, job));
    lists.chain(paths.iter().map(PathBuf::as_path)).collect()
}

/// The file behind `@list`, unless a file's own name starts with that `@`.
pub fn list_named_by<'a>(input: &'a Path, job: &Job) -> Option<&'a Path> {
    let list = input.to_str()?.strip_prefix('@')?;
    (!exists(input, job)).then_some(Path::new(list))
}

/// The files in a list, which has a name on each line, perhaps in quotes. A line that names no
/// file may be a comment, or several names.
fn listed(list: &Path, encoding: Encoding, job: &Job) -> Result<Vec<PathBuf>> {
    let (list_name, bytes) = read_whole(list, MOST_LIST_BYTES, job)?;
    let content = encoding.decode(&bytes);
    let mut paths = Vec::new();
    for (number, line) in (1..).zip(content.lines().map(str::trim)) {
        if line.is_empty() {
            continue;
        }
        let path = locate(line, list, job);
        if exists(&path, job) {
            paths.push(path);
            continue;
        }
        if line.starts_with('#') {
            continue;
        }
        let several = line.split_whitespace().map(|name| locate(name, list, job));
        if several.clone().all(|path| exists(&path, job)) {
            paths.extend(several);
            continue;
        }
        // It may be a glob. If it is not, it is reported as missing later.
        text::check_decoded(line)
            .map_err(|error| error.at(format!("{list_name}: line {number}")))?;
        paths.push(path);
    }
    if paths.is_empty() {
        let error = Error::input("the list is empty").remedy("put a file's name on each line");
        return Err(error.at(list_name));
    }
    Ok(paths)
}

/// A name in a list that is not found from the current folder is looked for beside the list.
fn locate(name: &str, list: &Path, job: &Job) -> PathBuf {
    let name = Path::new(name.trim_matches(['"', '\'']));
    let beside = list.with_file_name(name);
    if !exists(name, job) && exists(&beside, job) {
        beside
    } else {
        name.into()
    }
}

/// The files that one name stands for. It is a glob only if nothing has that very name.
fn found_at(name: &Path, job: &Job) -> Result<Vec<PathBuf>> {
    if is_stdin(name) {
        return Ok(vec![name.into()]);
    }
    let error = match resolver(job).kind(name) {
        Ok(FileKind::Folder) => return in_folder(name, job),
        Ok(_) => return Ok(vec![name.into()]),
        Err(error) => error,
    };
    if let Some(pattern) = name.to_str().filter(|name| globs::has_wildcard(name)) {
        let paths = globs::matching(pattern, resolver(job))?;
        if paths.is_empty() {
            return Err(missing("no file matches this").remedy("check the pattern and the folder"));
        }
        return Ok(paths);
    }
    // Users of ffmpeg write `frame-%03d.png`.
    if error.kind() == io::ErrorKind::NotFound && name.to_string_lossy().contains('%') {
        return Err(missing("there is no such file")
            .remedy("for numbered files, quote a glob such as 'frame-*.png'"));
    }
    Err(error.into())
}

fn missing(message: &str) -> Error {
    Error::new(ErrorKind::Io, message)
}

/// The kinds of file that may be a folder's frames. Of two that are equally common, the later wins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FrameFile {
    Array,
    /// Beside PNGs, these formats are more often what was made of the frames than frames.
    RarerStill,
    Text,
    Gif,
    Still,
}

impl FrameFile {
    const ALL: [Self; 5] = [
        Self::Array,
        Self::RarerStill,
        Self::Text,
        Self::Gif,
        Self::Still,
    ];

    fn of(path: &Path) -> Option<Self> {
        match &lowercase_extension(path)[..] {
            "gif" => Some(Self::Gif),
            "tif" | "tiff" | "tga" | "webp" | "qoi" => Some(Self::RarerStill),
            "npy" | "npz" => Some(Self::Array),
            "txt" | "csv" | "tsv" | "dat" | "asc" | "out" | "cast" | "" => Some(Self::Text),
            extension if STILLS.contains(&extension) => Some(Self::Still),
            _ => None,
        }
    }
}

/// A folder's still pictures, its GIFs, its text files or its arrays, whichever there are most of.
fn in_folder(folder: &Path, job: &Job) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for (name, kind) in resolver(job).list(folder)? {
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        if kind == FileKind::File && !is_hidden {
            paths.push(folder.join(name));
        }
    }
    let kinds: Vec<FrameFile> = paths
        .iter()
        .filter_map(|path| FrameFile::of(path))
        .collect();
    if kinds.is_empty() {
        return Err(
            missing("the folder holds no pictures, arrays or .txt files").remedy("name the files"),
        );
    }
    let count = |kind: &FrameFile| kinds.iter().filter(|&other| other == kind).count();
    let commonest = FrameFile::ALL.into_iter().max_by_key(count);
    let (frames, others): (Vec<_>, Vec<_>) = paths
        .into_iter()
        .partition(|path| FrameFile::of(path) == commonest);
    note_left_out(&others, job);
    Ok(frames)
}

fn note_left_out(paths: &[PathBuf], job: &Job) {
    let Some(first) = paths.iter().min() else {
        return;
    };
    let first = first.display();
    job.note(match paths.len() {
        1 => format!("left out {first}, which is of another kind"),
        count => format!(
            "left out {} files of other kinds, such as {first}",
            grouped(count)
        ),
    });
}
