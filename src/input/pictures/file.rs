//! Where a picture's bytes come from: a file or a pipe. Decoders go back and forth, so a pipe is
//! copied to a spool as far as they read.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::input::access;
use crate::input::spool::{Cursor, Spool};
use crate::model::{Error, Job, ReadSeek, Result, locked};

/// A file of one picture or several.
pub enum PictureFile {
    Path(PathBuf),
    Pipe {
        name: String,
        pipe: Arc<Mutex<SpooledPipe>>,
    },
}

impl PictureFile {
    /// With `is_read_now`, all of the pipe is copied at once, which lets its writer go on to
    /// another.
    pub fn of_pipe(
        name: String,
        pipe: Box<dyn Read + Send>,
        is_read_now: bool,
        job: &Job,
    ) -> Result<Self> {
        let mut pipe = SpooledPipe {
            source: pipe,
            copy: Spool::new(job),
            fault: None,
        };
        let place = if is_read_now { u64::MAX } else { 0 };
        pipe.copy_past(place).map_err(|error| error.at(&name))?;
        Ok(Self::Pipe {
            name,
            pipe: Arc::new(Mutex::new(pipe)),
        })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Pipe { name, .. } => name.clone(),
        }
    }

    /// The number of bytes that have come out of a pipe.
    pub(super) fn copied(&self) -> u64 {
        match self {
            Self::Path(_) => 0,
            Self::Pipe { pipe, .. } => locked(pipe).copy.len(),
        }
    }

    /// Why a pipe could not be copied. It says more than the error of the decoder that met it.
    pub(super) fn take_fault(&self) -> Option<Error> {
        match self {
            Self::Path(_) => None,
            Self::Pipe { pipe, .. } => locked(pipe).fault.take(),
        }
    }

    pub(super) fn open(&self, job: &Job) -> Result<Box<dyn ReadSeek>> {
        Ok(match self {
            Self::Path(path) => access::open(path, job)?,
            Self::Pipe { pipe, .. } => Box::new(PipeReader {
                pipe: Arc::clone(pipe),
                place: 0,
            }),
        })
    }
}

/// A pipe, and a copy of what has come out of it.
pub struct SpooledPipe {
    source: Box<dyn Read + Send>,
    copy: Spool,
    /// What went wrong in a read by a decoder, which can be given only an [`io::Error`].
    fault: Option<Error>,
}

impl SpooledPipe {
    /// Copies until byte `place` has come, or the pipe has ended.
    fn copy_past(&mut self, place: u64) -> Result<()> {
        while self.copy.len() <= place {
            let mut buffer = [0; 1 << 15];
            let count = match self.source.read(&mut buffer) {
                Ok(0) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            self.copy.append(&buffer[..count])?;
        }
        Ok(())
    }
}

/// One decoder's place in a pipe.
struct PipeReader {
    pipe: Arc<Mutex<SpooledPipe>>,
    place: u64,
}

impl Read for PipeReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut pipe = locked(&self.pipe);
        if let Err(fault) = pipe.copy_past(self.place) {
            let error = io::Error::other(fault.to_string());
            pipe.fault = Some(fault);
            return Err(error);
        }
        let count = Cursor::at(&pipe.copy, self.place).read(buffer)?;
        self.place += count as u64;
        Ok(count)
    }
}

impl Seek for PipeReader {
    /// The end is that of what has been copied so far.
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.place = Cursor::at(&locked(&self.pipe).copy, self.place).seek(to)?;
        Ok(self.place)
    }
}
