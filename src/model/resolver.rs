//! Where the files that a user names come from. It need not be a disk.

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::Path;

/// Finds files and folders by their names. A [`Job`](crate::Job) reads from the disk, unless
/// [`Job::files`](crate::Job::files) gives it one of these, such as
/// [`MemoryFiles`](crate::MemoryFiles).
///
/// The methods may be called from any thread, and a file may be opened more than once. For a name
/// that is not there, each gives an error of kind [`io::ErrorKind::NotFound`].
pub trait Resolver: Send + Sync {
    /// What is at `path`.
    ///
    /// # Errors
    /// If nothing is.
    fn kind(&self, path: &Path) -> io::Result<FileKind>;

    /// The bytes of a file, from its start.
    ///
    /// # Errors
    /// If it is missing, or cannot be read.
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>>;

    /// The name and the kind of each thing that lies directly in a folder, in any order. The
    /// current folder is called `.`.
    ///
    /// # Errors
    /// If it is missing, or cannot be read.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, FileKind)>>;
}

/// What a [`Resolver`] finds at a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// Bytes that can be read many times, and in any order.
    File,
    /// A folder, which can be listed.
    Folder,
    /// Anything else, such as a named pipe. It is read just once, from its start.
    Other,
}

/// An open file. Everything that can be read, sought in and sent to another thread is one.
pub trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}
