//! From the inputs on a command line to files: folders, globs, lists and pipes.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;

use crate::cli::inputs::{self, Input};
use crate::cli::run::Run;
use crate::input::pictures::{PictureFile, PictureFormat, SIGNATURE_BYTES};
use crate::model::{Error, ErrorKind, Job, Result, grouped, text};

const MOST_LIST_BYTES: u64 = 256 << 20;
const STILLS: [&str; 10] = ["png", "apng", "jpg", "jpeg", "bmp", "pbm", "pgm", "ppm", "pnm", "pam"];

/// The files that `inputs` name, of which there is at least one. Those of a folder or a glob go through `sort`.
pub fn expand(inputs: &[PathBuf], sort: fn(&mut [PathBuf]), job: &Job) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for input in inputs {
        let names = match list_named_by(input) {
            Some(list) => listed(list)?,
            None => vec![input.clone()],
        };
        for name in names {
            let mut found = found_at(&name, job).map_err(|error| error.at(name.display()))?;
            sort(&mut found);
            paths.append(&mut found);
        }
    }
    if paths.iter().filter(|path| is_stdin(path)).count() > 1 {
        return Err(Error::parameter("standard input can be read only once; give - once"));
    }
    Ok(paths)
}

/// Makes sure that no output replaces one of the files, or a list of them.
pub fn protect(run: &mut Run, inputs: &[PathBuf], paths: &[PathBuf]) -> Result<()> {
    let lists = inputs.iter().filter_map(|input| list_named_by(input));
    lists.chain(paths.iter().map(PathBuf::as_path)).filter(|path| !is_stdin(path)).for_each(|path| run.protect(path));
    // The outputs were checked before the inputs were known.
    let outputs = std::mem::take(&mut run.destinations);
    outputs.iter().try_for_each(|output| run.destination(&output.path).map(drop))?;
    run.destinations = outputs;
    Ok(())
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The file behind `@list`.
pub fn list_named_by(input: &Path) -> Option<&Path> {
    input.to_str()?.strip_prefix('@').filter(|_| !input.exists()).map(Path::new)
}

/// A name on each line, perhaps in quotes. One that is not found from here is looked for beside the list.
fn listed(list: &Path) -> Result<Vec<PathBuf>> {
    let Input::Bytes { name, bytes } = inputs::read(list, &[], MOST_LIST_BYTES)? else { return Ok(Vec::new()) };
    let locate = |name: &str| {
        let name = name.trim_matches(['"', '\'']);
        let beside = list.with_file_name(name);
        if !Path::new(name).exists() && beside.exists() { beside } else { name.into() }
    };
    let mut paths = Vec::new();
    for line in text::decode(&bytes).lines().map(str::trim).filter(|line| !line.is_empty()) {
        match locate(line) {
            path if path.exists() => paths.push(path),
            _ if line.starts_with('#') => {}
            _ if line.split_whitespace().all(|name| locate(name).exists()) => {
                paths.extend(line.split_whitespace().map(locate));
            }
            path => paths.push(path),
        }
    }
    if paths.is_empty() {
        Err(Error::input("the list is empty; put a file's name on each line").at(name))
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
            let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
            let matches = glob::glob_with(pattern, options).map_err(|error| Error::parameter(error.msg))?;
            let mut paths = matches.collect::<Result<Vec<_>, _>>().map_err(io::Error::from)?;
            paths.retain(|path| !path.is_dir());
            if paths.is_empty() {
                Err(missing("no file matches this; check the pattern and the folder"))
            } else {
                Ok(paths)
            }
        }
        (Err(error), None) if error.kind() == io::ErrorKind::NotFound && name.to_string_lossy().contains('%') => {
            Err(missing("there is no such file; for numbered files, quote a glob such as 'frame-*.png'"))
        }
        (Err(error), None) => Err(error.into()),
    }
}

fn missing(message: &str) -> Error {
    Error::new(ErrorKind::Io, message)
}

/// A folder's still pictures, its GIFs or its text files, whichever there are most of.
fn in_folder(folder: &Path, job: &Job) -> Result<Vec<PathBuf>> {
    let [mut others, mut texts, mut gifs, mut stills]: [Vec<PathBuf>; 4] = Default::default();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type()?);
        if entry.file_name().as_encoded_bytes().starts_with(b".") || !(kind.is_file() || path.is_file()) {
            continue;
        }
        match &path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()[..] {
            "gif" => gifs.push(path),
            "txt" | "csv" | "tsv" | "dat" | "out" | "" => texts.push(path),
            extension if STILLS.contains(&extension) => stills.push(path),
            _ => others.push(path),
        }
    }
    let mut kinds = [texts, gifs, stills];
    kinds.sort_by_key(Vec::len);
    let [few, more, frames] = kinds;
    others.extend(few.into_iter().chain(more));
    match others.iter().min() {
        _ if frames.is_empty() => return Err(missing("the folder holds no pictures or .txt files; name the files")),
        Some(first) if others.len() == 1 => job.note(format!("left out {}, which is of another kind", first.display())),
        Some(first) => {
            job.note(format!("left out {} files of other kinds, such as {}", grouped(others.len()), first.display()));
        }
        None => {}
    }
    Ok(frames)
}

/// A file or a pipe whose first bytes have been seen.
pub struct Opened {
    pub name: String,
    pub is_picture: bool,
    /// From the start, and gunzipped.
    pub bytes: Box<dyn Read + Send>,
    /// Where it can be opened again.
    path: Option<PathBuf>,
}

impl Opened {
    pub fn new(path: &Path) -> Result<Self> {
        let name = if is_stdin(path) { "standard input".into() } else { path.display().to_string() };
        let opened = match is_stdin(path) {
            true => Self::peek(&name, Box::new(io::stdin()), None),
            false => File::open(path)
                .map_err(Error::from)
                .and_then(|file| Self::peek(&name, Box::new(file), path.is_file().then_some(path))),
        };
        opened.map_err(|error| error.at(name))
    }

    fn peek(name: &str, mut bytes: Box<dyn Read + Send>, path: Option<&Path>) -> Result<Self> {
        let mut start = Vec::new();
        bytes.by_ref().take(SIGNATURE_BYTES as u64).read_to_end(&mut start)?;
        // A file that is named as a picture and is none should get a picture's error.
        let extension = path.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let is_picture = PictureFormat::of(&start)?.is_some() || extension == "gif" || STILLS.contains(&&extension[..]);
        let is_zipped = start.starts_with(&[0x1f, 0x8b]) && !is_picture;
        let whole = Cursor::new(start).chain(bytes);
        let bytes: Box<dyn Read + Send> =
            if is_zipped { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) };
        Ok(Self { name: name.into(), is_picture, bytes, path: path.map(Into::into) })
    }

    /// A pipe that `is_alone` is read only as far as is needed, so it may be endless.
    pub fn into_picture(self, is_alone: bool) -> Result<PictureFile> {
        match self.path {
            Some(path) => Ok(PictureFile::Path(path)),
            None => PictureFile::of_pipe(self.name, self.bytes, !is_alone),
        }
    }
}

/// `path` as a picture file. Only a pipe is read now.
pub fn picture(path: &Path) -> Result<PictureFile> {
    if !is_stdin(path) && path.is_file() {
        Ok(PictureFile::Path(path.into()))
    } else {
        Opened::new(path)?.into_picture(false)
    }
}
