//! Storage that only grows: in memory at first, and in an unnamed temporary file past a small
//! budget.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::model::setting::LAST_STEP;
use crate::model::{Error, Job, Result, byte_size, locked, words};

/// The most bytes that a spool keeps in memory.
const BUDGET: usize = 4 << 20;

/// What a pipe may fill before there is a note, and before it is stopped.
const LONG_PIPE: u64 = 1 << 30;
const LONGEST_PIPE: u64 = 32 << 30;
/// What is left free on the disk, for the output and for everybody else.
const RESERVE: u64 = 64 << 20;

/// Watches a pipe whose copy has just grown over `bytes`.
pub fn check_pipe(bytes: Range<u64>, job: &Job) -> Result<()> {
    let remedy = || words!("if it never ends, give {}", LAST_STEP);
    if bytes.contains(&LONG_PIPE) {
        let filled = byte_size(LONG_PIPE.into());
        job.note(words!("the pipe has filled {filled} of temporary space").remedy(remedy()));
    }
    if bytes.end > LONGEST_PIPE {
        let limit = byte_size(LONGEST_PIPE.into());
        return Err(
            Error::limit(format!("the pipe is past the limit of {limit}")).remedy(remedy()),
        );
    }
    Ok(())
}

/// Fails unless the temporary folder has room for `bytes` more. A system that cannot tell is given
/// the benefit.
pub fn check_room(bytes: usize) -> io::Result<()> {
    #[cfg(any(unix, windows))]
    let free = fs4::available_space(std::env::temp_dir()).ok();
    #[cfg(not(any(unix, windows)))]
    let free: Option<u64> = None;
    if free.is_some_and(|free| free < RESERVE + bytes as u64) {
        let fault = format!(
            "under {} would be left on its disk",
            byte_size(RESERVE.into())
        );
        return Err(io::Error::new(io::ErrorKind::StorageFull, fault));
    }
    Ok(())
}

/// Bytes that are appended by one thread and read by any.
#[derive(Default)]
pub struct Spool {
    /// The first `spilled` bytes. The lock is held only to copy, so readers decode in parallel.
    file: Option<Mutex<File>>,
    spilled: u64,
    tail: Vec<u8>,
}

impl Spool {
    /// The bytes of a file, which are not copied. Nothing may be appended to them.
    pub fn over(file: File, length: u64) -> Self {
        Self {
            file: Some(Mutex::new(file)),
            spilled: length,
            tail: Vec::new(),
        }
    }

    pub fn len(&self) -> u64 {
        self.spilled + self.tail.len() as u64
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        if self.tail.len() + bytes.len() <= BUDGET {
            self.tail.extend_from_slice(bytes);
            return Ok(());
        }
        self.spill(bytes).map_err(explained)
    }

    fn spill(&mut self, bytes: &[u8]) -> io::Result<()> {
        check_room(self.tail.len() + bytes.len())?;
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(Mutex::new(tempfile::tempfile()?)),
        };
        let file = file.get_mut().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.spilled))?;
        file.write_all(&self.tail)?;
        file.write_all(bytes)?;
        self.spilled += (self.tail.len() + bytes.len()) as u64;
        self.tail.clear();
        Ok(())
    }

    /// Fills `out` from `offset` on. Those bytes must have been appended.
    pub fn read_at(&self, offset: u64, out: &mut [u8]) -> io::Result<()> {
        let in_file = self.spilled.saturating_sub(offset).min(out.len() as u64) as usize;
        let (from_file, from_tail) = out.split_at_mut(in_file);
        if let Some(file) = self.file.as_ref().filter(|_| in_file > 0) {
            let mut file = locked(file);
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(from_file)?;
        }
        from_tail.copy_from_slice(
            &self.tail[offset.saturating_sub(self.spilled) as usize..][..from_tail.len()],
        );
        Ok(())
    }

    /// Number `index` of a spool that holds nothing but little-endian 64-bit numbers.
    pub fn number(&self, index: usize) -> Result<u64> {
        let mut bytes = [0; 8];
        self.read_at(8 * index as u64, &mut bytes)
            .map_err(explained)?;
        Ok(u64::from_le_bytes(bytes))
    }

    /// Everything so far, from the start.
    pub fn reader(&self) -> impl io::BufRead + '_ {
        BufReader::with_capacity(
            1 << 16,
            Reader {
                spool: self,
                offset: 0,
            },
        )
    }
}

fn explained(error: io::Error) -> Error {
    let folder = std::env::temp_dir();
    let is_full = error.kind() == io::ErrorKind::StorageFull;
    let error = Error::from(error).at(format!(
        "cannot keep the frames in {} (set TMPDIR to a folder with room)",
        folder.display()
    ));
    if is_full {
        error.remedy(words!("if the input never ends, give {}", LAST_STEP))
    } else {
        error
    }
}

struct Reader<'a> {
    spool: &'a Spool,
    offset: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = (self.spool.len() - self.offset).min(out.len() as u64) as usize;
        self.spool.read_at(self.offset, &mut out[..length])?;
        self.offset += length as u64;
        Ok(length)
    }
}

/// A list of byte strings. Its index is spooled too, so memory does not grow with their number.
#[derive(Default)]
pub struct Records {
    bytes: Spool,
    /// Where each record starts and ends.
    edges: Spool,
}

impl Records {
    pub fn len(&self) -> usize {
        (self.edges.len() / 16) as usize
    }

    pub fn spooled(&self) -> u64 {
        self.bytes.len()
    }

    pub fn push(&mut self, record: &[u8]) -> Result<()> {
        let start = self.bytes.len();
        self.bytes.append(record)?;
        self.edges
            .append([start.to_le_bytes(), self.bytes.len().to_le_bytes()].as_flattened())
    }

    pub fn get(&self, index: usize) -> Result<Vec<u8>> {
        let (start, end) = (
            self.edges.number(2 * index)?,
            self.edges.number(2 * index + 1)?,
        );
        let mut record = vec![0; (end - start) as usize];
        self.bytes.read_at(start, &mut record).map_err(explained)?;
        Ok(record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_pipe_is_noted_once_and_then_stopped() {
        let (job, notes) = Job::new().keeping_notes();
        let said = |bytes| {
            check_pipe(bytes, &job)
                .map(|()| notes.take().len())
                .map_err(|error| error.to_string())
        };
        assert_eq!(
            [
                0..LONG_PIPE,
                LONG_PIPE..LONG_PIPE + 9,
                LONG_PIPE + 9..LONGEST_PIPE
            ]
            .map(said),
            [Ok(0), Ok(1), Ok(0)]
        );
        assert!(
            said(LONGEST_PIPE..LONGEST_PIPE + 1)
                .unwrap_err()
                .contains("limit of 32 GiB")
        );
        assert!(check_room(1).is_ok() && check_room(usize::MAX >> 1).is_err());
    }

    #[test]
    fn records_come_back_from_memory_and_from_disk() {
        let mut random = fastrand::Rng::with_seed(1);
        let written: Vec<Vec<u8>> = (0..60)
            .map(|_| vec![random.u8(..); random.usize(..BUDGET / 8)])
            .collect();
        let mut records = Records::default();
        for (index, record) in written.iter().enumerate() {
            records.push(record).unwrap();
            assert_eq!(records.get(index / 2).unwrap(), written[index / 2]);
            assert!(records.bytes.tail.len() <= BUDGET);
        }
        assert!(records.bytes.spilled > 0);
        let mut all = Vec::new();
        records.bytes.reader().read_to_end(&mut all).unwrap();
        assert!(all == written.concat());
    }
}
