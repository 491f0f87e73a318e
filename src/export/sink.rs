//! Where finished files go: to the disk, or to a function of the caller's.

use std::fmt;
use std::io::{self, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::Arc;

use super::atomic::{Guard, cannot_write};
use crate::model::{Job, Result};

#[derive(Debug, Clone)]
pub enum Sink {
    Disk(Guard),
    Caller(Receiver),
}

/// Takes each file's name and bytes. Several threads may call it at once.
#[derive(Clone)]
pub struct Receiver(pub Arc<Receive>);

type Receive = dyn Fn(&Path, Vec<u8>) -> io::Result<()> + Send + Sync;

// A panic in the caller's function leaves nothing of ours half changed.
impl UnwindSafe for Receiver {}
impl RefUnwindSafe for Receiver {}

impl fmt::Debug for Receiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Receiver")
    }
}

impl Default for Sink {
    fn default() -> Self {
        Self::Disk(Guard::default())
    }
}

impl Sink {
    /// Fails if the file at `path` may not be replaced.
    pub fn check(&self, path: &Path) -> Result<()> {
        match self {
            Self::Disk(guard) => guard.check(path),
            Self::Caller(_) => Ok(()),
        }
    }

    /// Fails if no file could be made at `path`.
    pub fn check_folder(&self, path: &Path) -> Result<()> {
        match self {
            Self::Disk(_) => Guard::check_folder(path),
            Self::Caller(_) => Ok(()),
        }
    }

    /// Makes sure that no output replaces this input, where `-` is standard input.
    pub fn protect(&mut self, input: &Path) {
        match self {
            Self::Disk(guard) if input == Path::new("-") => guard.protect_stdin(),
            Self::Disk(guard) => guard.protect(input),
            Self::Caller(_) => {}
        }
    }

    /// Makes the file `path` from what `content` writes, and gives its size in bytes.
    pub fn save(
        &self,
        path: &Path,
        job: &Job,
        content: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<u64> {
        let receiver = match self {
            Self::Disk(guard) => return guard.save(path, job, content),
            Self::Caller(receiver) => receiver,
        };
        let mut bytes = Vec::new();
        content(&mut bytes)?;
        job.check()?;
        let size = bytes.len() as u64;
        (receiver.0)(path, bytes).map_err(|error| cannot_write(error.into(), path))?;
        Ok(size)
    }
}
