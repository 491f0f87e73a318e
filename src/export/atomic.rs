//! Files that appear whole or not at all: each is written beside its target, and renamed into
//! place.

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::cleanup::{self, Listed};
use crate::model::{Error, ErrorKind, Job, Result, words};
use crate::settings::NO_CLOBBER;

/// Which files an output may not replace.
#[derive(Debug, Clone, Default)]
pub struct Guard {
    pub no_clobber: bool,
    inputs: HashSet<PathBuf>,
    is_stdin_an_input: bool,
}

/// What a path leads to.
enum Target {
    /// A regular file that may not exist yet, after following any links.
    File(PathBuf),
    /// A pipe or a device, which is written through.
    Stream,
}

impl Guard {
    pub fn new(no_clobber: bool) -> Self {
        Self {
            no_clobber,
            ..Self::default()
        }
    }

    /// Marks `path` as one of the run's inputs.
    pub fn protect(&mut self, path: &Path) {
        self.inputs.extend(fs::canonicalize(path));
    }

    /// The same for any file that a shell has redirected to standard input.
    pub fn protect_stdin(&mut self) {
        self.is_stdin_an_input = true;
    }

    fn is_input(&self, file: &Path) -> bool {
        let is_stdin = || match (Handle::stdin(), Handle::from_path(file)) {
            (Ok(stdin), Ok(file)) => stdin == file,
            _ => false,
        };
        let is_named = fs::canonicalize(file).is_ok_and(|file| self.inputs.contains(&file));
        is_named || (self.is_stdin_an_input && is_stdin())
    }

    /// Fails if `path` may not, or cannot, be replaced.
    pub fn check(&self, path: &Path) -> Result<()> {
        let refuse = |why: &str| {
            Err(Error::new(
                ErrorKind::Io,
                format!("{}: {why}", path.display()),
            ))
        };
        let Ok(existing) = fs::metadata(path) else {
            return Ok(());
        };
        if existing.is_dir() {
            refuse("this is a folder; name a file")
        } else if existing.is_file() && self.is_input(path) {
            refuse("this is one of the run's inputs; choose another name for the output")
        } else if matches!(target(path), Target::Stream) {
            Ok(())
        } else if self.no_clobber {
            let fault = words!("the file exists, and {} is set", NO_CLOBBER);
            let error = Error::io(io::ErrorKind::AlreadyExists, fault);
            Err(error.remedy("choose another name").at(path.display()))
        } else if existing.permissions().readonly() {
            refuse("the file is read-only; choose another name, or make it writable")
        } else {
            Ok(())
        }
    }

    /// Fails if no file could be made at `path`. Leaves nothing behind.
    pub fn check_folder(path: &Path) -> Result<()> {
        let Target::File(file) = target(path) else {
            return Ok(());
        };
        let existing = folder_of(&file)
            .ancestors()
            .find(|folder| folder.exists())
            .unwrap_or(Path::new("."));
        temporary_in(existing)
            .map(drop)
            .map_err(|error| cannot_write(error.into(), path))
    }

    /// Makes `path`, and any missing folders, from what `content` writes. Gives its size in bytes.
    pub fn save(
        &self,
        path: &Path,
        job: &Job,
        content: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<u64> {
        let saved = match target(path) {
            // Appending keeps what a shell's `>>` has already put there.
            Target::Stream => OpenOptions::new()
                .append(true)
                .open(path)
                .map_err(Error::from)
                .and_then(|file| count(file, content)),
            Target::File(file) => self.replace(&file, job, content),
        };
        saved.map_err(|error| cannot_write(error, path))
    }

    fn replace(
        &self,
        path: &Path,
        job: &Job,
        content: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<u64> {
        let folder = folder_of(path);
        let (temporary, _listed) = temporary_in(folder)
            .or_else(|_| fs::create_dir_all(folder).and_then(|()| temporary_in(folder)))?;
        let bytes = count::<&File>(temporary.as_file(), content)?;
        if let Ok(old) = fs::metadata(path) {
            // Some file systems have no permissions to keep.
            let _ = temporary.as_file().set_permissions(old.permissions());
        }
        // An encoder may finish long after its job was cancelled, and the name may hold a newer
        // file by then.
        job.check()?;
        if self.no_clobber {
            temporary.persist_noclobber(path)
        } else {
            temporary.persist(path)
        }
        .map_err(io::Error::from)?;
        Ok(bytes)
    }
}

pub fn cannot_write(error: Error, path: &Path) -> Error {
    if error.kind() == ErrorKind::Io {
        error.at(format!("cannot write {}", path.display()))
    } else {
        error
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn target(path: &Path) -> Target {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        // These name a file that is already open, such as a redirected standard output.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return Target::Stream;
        }
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_symlink() => {
                path = folder_of(&path).join(fs::read_link(&path).unwrap_or_default())
            }
            Ok(found) if !found.is_file() => return Target::Stream,
            _ => return Target::File(path),
        }
    }
    Target::Stream
}

/// A hidden file in `folder`, which is removed when dropped or when the program is told to stop.
pub fn temporary_in(folder: &Path) -> io::Result<(NamedTempFile, Listed)> {
    cleanup::track(|| {
        // Opened here rather than by `tempfile`, to get the user's usual mode and errors without
        // the random name.
        let create = |path: &Path| {
            OpenOptions::new()
                .read(true)
                .write(true)
                .create_new(true)
                .open(path)
        };
        let file = tempfile::Builder::new()
            .prefix(".gridreel-")
            .suffix(".tmp")
            .make_in(folder, create)?;
        let path = file.path().to_path_buf();
        Ok((file, move || drop(fs::remove_file(path))))
    })
}

/// Runs `content` on a buffer over `out`, and gives the number of bytes that it wrote.
pub fn count<W: Write>(out: W, content: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<u64> {
    let mut buffer = BufWriter::with_capacity(1 << 16, CountingWriter { out, bytes: 0 });
    let written = content(&mut buffer).and_then(|()| Ok(buffer.flush()?));
    // After a failure the buffer is thrown away: encoders put an end marker in it as they are
    // dropped.
    let (counter, _) = buffer.into_parts();
    written.map(|()| counter.bytes)
}

struct CountingWriter<W> {
    out: W,
    bytes: u64,
}

impl<W: Write> Write for CountingWriter<W> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.out
            .write(data)
            .inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
