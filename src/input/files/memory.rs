//! Files that are held in memory, for programs that have no file system.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, Cursor};
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::model::{FileKind, ReadSeek, Resolver};

/// Named files in memory, for [`Job::files`](crate::Job::files). A name such as `run/1.png` also
/// makes its folders. Clones share the bytes.
#[derive(Clone, Default)]
pub struct MemoryFiles {
    /// Paths sort by their components, so the files under a folder follow each other.
    files: BTreeMap<PathBuf, Arc<[u8]>>,
}

impl MemoryFiles {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any of that name.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        self.files
            .insert(simplified(path.as_ref()), bytes.as_ref().into());
    }

    /// [`MemoryFiles::insert`], for a chain of calls.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.insert(path, bytes);
        self
    }

    /// The files at any depth under `folder`, with their paths from there.
    fn under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let later = self
            .files
            .range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        later.map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

impl Resolver for MemoryFiles {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let path = simplified(path);
        if self.files.contains_key(&path) {
            Ok(FileKind::File)
        } else if self.under(&path).next().is_some() {
            Ok(FileKind::Folder)
        } else {
            Err(not_found())
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        let bytes = self.files.get(&simplified(path)).ok_or_else(not_found)?;
        Ok(Box::new(Cursor::new(Arc::clone(bytes))))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, FileKind)>> {
        let folder = simplified(folder);
        let mut entries = Vec::new();
        for path in self.under(&folder) {
            let mut parts = path.iter();
            let name = parts.next().unwrap_or_default().to_owned();
            let kind = match parts.next() {
                Some(_) => FileKind::Folder,
                None => FileKind::File,
            };
            entries.push((name, kind));
        }
        // A folder has been entered once for each file in it.
        entries.dedup();
        if entries.is_empty() {
            return Err(not_found());
        }
        Ok(entries)
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.files.keys()).finish()
    }
}

/// `path` without any `.` or `..`, so that a file has one name however it is reached.
fn simplified(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if simple.file_name().is_some() => _ = simple.pop(),
            _ => simple.push(component),
        }
    }
    simple
}

fn not_found() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "there is no such file or folder")
}
