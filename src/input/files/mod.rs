//! From the inputs that a user names to files: folders, globs, lists and pipes.

mod magnitude;
mod notation;
pub mod numbering;
mod opened;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use self::notation::Notation;
use self::opened::STILLS;
pub use self::opened::{Holds, Opened, is_stdin, picture, read_or_list, read_whole};
use crate::model::{Encoding, Error, ErrorKind, Job, Result, grouped, text};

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
        let names = match list_named_by(input) {
            Some(list) => listed(list, encoding)?,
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
pub fn all_read<'a>(inputs: &'a [PathBuf], paths: &'a [PathBuf]) -> impl Iterator<Item = &'a Path> {
    inputs
        .iter()
        .filter_map(|input| list_named_by(input))
        .chain(paths.iter().map(PathBuf::as_path))
}

/// The file behind `@list`.
pub fn list_named_by(input: &Path) -> Option<&Path> {
    input
        .to_str()?
        .strip_prefix('@')
        .filter(|_| !input.exists())
        .map(Path::new)
}

/// A name on each line, perhaps in quotes. One that is not found from here is looked for beside the
/// list.
fn listed(list: &Path, encoding: Encoding) -> Result<Vec<PathBuf>> {
    let (name, bytes) = read_whole(list, MOST_LIST_BYTES)?;
    let locate = |name: &str| {
        let name = name.trim_matches(['"', '\'']);
        let beside = list.with_file_name(name);
        if !Path::new(name).exists() && beside.exists() {
            beside
        } else {
            name.into()
        }
    };
    let mut paths = Vec::new();
    for (number, line) in (1..).zip(encoding.decode(&bytes).lines().map(str::trim)) {
        match locate(line) {
            _ if line.is_empty() => {}
            path if path.exists() => paths.push(path),
            _ if line.starts_with('#') => {}
            _ if line.split_whitespace().all(|name| locate(name).exists()) => {
                paths.extend(line.split_whitespace().map(locate));
            }
            path => {
                text::check_decoded(line)
                    .map_err(|error| error.at(format!("{name}: line {number}")))?;
                paths.push(path);
            }
        }
    }
    if paths.is_empty() {
        Err(Error::input("the list is empty")
            .remedy("put a file's name on each line")
            .at(name))
    } else {
        Ok(paths)
    }
}

fn found_at(name: &Path, job: &Job) -> Result<Vec<PathBuf>> {
    let pattern = name.to_str().filter(|name| name.contains(['*', '?', '[']));
    match (fs::metadata(name), pattern) {
        _ if is_stdin(name) => Ok(vec![name.into()]),
        (Ok(found), _) if found.is_dir() => in_folder(name, job),
        (Ok(_), _) => Ok(vec![name.into()]),
        (Err(_), Some(pattern)) => {
            let options = glob::MatchOptions {
                case_sensitive: !cfg!(windows),
                require_literal_leading_dot: true,
                ..glob::MatchOptions::new()
            };
            let matches =
                glob::glob_with(pattern, options).map_err(|error| Error::parameter(error.msg))?;
            let mut paths = matches
                .collect::<Result<Vec<_>, _>>()
                .map_err(io::Error::from)?;
            paths.retain(|path| !path.is_dir());
            if paths.is_empty() {
                Err(missing("no file matches this").remedy("check the pattern and the folder"))
            } else {
                Ok(paths)
            }
        }
        (Err(error), None)
            if error.kind() == io::ErrorKind::NotFound && name.to_string_lossy().contains('%') =>
        {
            Err(missing("there is no such file")
                .remedy("for numbered files, quote a glob such as 'frame-*.png'"))
        }
        (Err(error), None) => Err(error.into()),
    }
}

fn missing(message: &str) -> Error {
    Error::new(ErrorKind::Io, message)
}

/// A folder's still pictures, its GIFs, its text files or its arrays, whichever there are most of.
fn in_folder(folder: &Path, job: &Job) -> Result<Vec<PathBuf>> {
    let [
        mut others,
        mut rarer,
        mut arrays,
        mut texts,
        mut gifs,
        mut stills,
    ]: [Vec<PathBuf>; 6] = Default::default();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type()?);
        if entry.file_name().as_encoded_bytes().starts_with(b".")
            || !(kind.is_file() || path.is_file())
        {
            continue;
        }
        match &path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_ascii_lowercase()[..]
        {
            "gif" => gifs.push(path),
            // Beside PNGs, these are more often what was made of the frames than frames.
            "tif" | "tiff" | "tga" | "webp" | "qoi" => rarer.push(path),
            "npy" | "npz" => arrays.push(path),
            "txt" | "csv" | "tsv" | "dat" | "asc" | "out" | "cast" | "" => texts.push(path),
            extension if STILLS.contains(&extension) => stills.push(path),
            _ => others.push(path),
        }
    }
    let mut kinds = [arrays, rarer, texts, gifs, stills];
    kinds.sort_by_key(Vec::len);
    let [fewer @ .., frames] = kinds;
    others.extend(fewer.into_iter().flatten());
    match others.iter().min() {
        _ if frames.is_empty() => {
            return Err(
                missing("the folder holds no pictures, arrays or .txt files")
                    .remedy("name the files"),
            );
        }
        Some(first) if others.len() == 1 => job.note(format!(
            "left out {}, which is of another kind",
            first.display()
        )),
        Some(first) => {
            job.note(format!(
                "left out {} files of other kinds, such as {}",
                grouped(others.len()),
                first.display()
            ));
        }
        None => {}
    }
    Ok(frames)
}
