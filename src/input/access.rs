//! Opens one of the user's files, or says what is at a name. The job's resolver answers, and that
//! is the disk unless the job was given another.

use std::ffi::OsString;
use std::fs::{self, File, FileType};
use std::io;
use std::path::Path;

use crate::model::{FileKind, Job, ReadSeek, Resolver};

pub fn resolver(job: &Job) -> &dyn Resolver {
    job.resolver.as_deref().unwrap_or(&Disk)
}

/// The bytes of a file as they are, without gunzipping.
pub fn open(path: &Path, job: &Job) -> io::Result<Box<dyn ReadSeek>> {
    resolver(job).open(path)
}

/// Whether anything is there, even a folder or a named pipe.
pub fn exists(path: &Path, job: &Job) -> bool {
    resolver(job).kind(path).is_ok()
}

/// Whether it is an ordinary file, which can be read more than once.
pub fn is_file(path: &Path, job: &Job) -> bool {
    matches!(resolver(job).kind(path), Ok(FileKind::File))
}

pub fn is_folder(path: &Path, job: &Job) -> bool {
    matches!(resolver(job).kind(path), Ok(FileKind::Folder))
}

pub struct Disk;

impl Resolver for Disk {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        Ok(kind_of(fs::metadata(path)?.file_type()))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(File::open(path)?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, FileKind)>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let file_type = entry.file_type()?;
            // A link counts as what it leads to, and a broken one must not spoil the whole list.
            let kind = if file_type.is_symlink() {
                self.kind(&entry.path()).unwrap_or(FileKind::Other)
            } else {
                kind_of(file_type)
            };
            entries.push((entry.file_name(), kind));
        }
        Ok(entries)
    }
}

fn kind_of(file_type: FileType) -> FileKind {
    if file_type.is_file() {
        FileKind::File
    } else if file_type.is_dir() {
        FileKind::Folder
    } else {
        FileKind::Other
    }
}
