//! Where a picture's bytes come from. Decoders go back and forth, so a pipe is copied to a file as
//! far as they read.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::input::spool::check_room;
use crate::model::{Error, Result, locked};

/// A file of one picture or several.
pub enum PictureFile {
    Path(PathBuf),
    Pipe {
        name: String,
        tape: Arc<Mutex<Tape>>,
    },
}

/// A pipe, and a copy of what has come out of it.
pub struct Tape {
    pipe: Box<dyn Read + Send>,
    copy: File,
    length: u64,
}

pub trait Bytes: Read + Seek + Send {}

impl<T: Read + Seek + Send> Bytes for T {}

impl PictureFile {
    /// With `is_read_now`, all of the pipe is copied at once, which lets its writer go on to
    /// another.
    pub fn of_pipe(name: String, pipe: Box<dyn Read + Send>, is_read_now: bool) -> Result<Self> {
        let mut tape = Tape {
            pipe,
            copy: tempfile::tempfile()?,
            length: 0,
        };
        tape.copy_past(if is_read_now { u64::MAX } else { 0 })
            .map_err(|error| Error::from(error).at(&name))?;
        Ok(Self::Pipe {
            name,
            tape: Arc::new(Mutex::new(tape)),
        })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Pipe { name, .. } => name.clone(),
        }
    }

    /// The bytes that have come out of a pipe.
    pub(super) fn copied(&self) -> u64 {
        let Self::Pipe { tape, .. } = self else {
            return 0;
        };
        locked(tape).length
    }

    pub(super) fn open(&self) -> Result<Box<dyn Bytes>> {
        Ok(match self {
            Self::Path(path) => Box::new(File::open(path)?),
            Self::Pipe { tape, .. } => Box::new(Player {
                tape: Arc::clone(tape),
                place: 0,
            }),
        })
    }
}

impl Tape {
    /// Copies until byte `place` has come, or the pipe has ended.
    fn copy_past(&mut self, place: u64) -> io::Result<()> {
        while self.length <= place {
            let mut buffer = [0; 1 << 15];
            let count = match self.pipe.read(&mut buffer) {
                Ok(0) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            if (self.length + count as u64) >> 22 > self.length >> 22 {
                check_room(1 << 22)?;
            }
            self.copy.seek(SeekFrom::End(0))?;
            self.copy.write_all(&buffer[..count])?;
            self.length += count as u64;
        }
        Ok(())
    }
}

struct Player {
    tape: Arc<Mutex<Tape>>,
    place: u64,
}

impl Read for Player {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut tape = locked(&self.tape);
        tape.copy_past(self.place)?;
        tape.copy.seek(SeekFrom::Start(self.place))?;
        tape.copy
            .read(buffer)
            .inspect(|&count| self.place += count as u64)
    }
}

impl Seek for Player {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let mut tape = locked(&self.tape);
        tape.copy.seek(SeekFrom::Start(self.place))?;
        tape.copy.seek(to).inspect(|&place| self.place = place)
    }
}
