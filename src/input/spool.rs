//! Where everything that has been read waits until it is drawn.
//!
//! A [`Spool`] is bytes that only grow. They start in memory, and past a small budget go to an
//! unnamed temporary file, unless the job keeps them in memory. `tempfile::SpooledTempFile` does
//! not serve, since it would need a lock for every read and a system call for every small write.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Mutex;

use crate::model::{Error, Job, ReadSeek, Result, byte_size, locked, words};
use crate::settings::{LAST_STEP, MAX_MEMORY};

/// The most bytes that a spool keeps in memory, if it may use a temporary file.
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
fn check_room(bytes: usize) -> io::Result<()> {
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
pub struct Spool {
    /// The first `head_length` bytes. The lock is held only to copy, so readers decode in parallel.
    head: Option<Head>,
    head_length: u64,
    /// The bytes after those, which are in memory.
    tail: Vec<u8>,
    /// If there must be no temporary file, the most bytes that the spool may hold.
    memory_limit: Option<u64>,
}

/// The file in which a spool's bytes start.
enum Head {
    Temporary(Mutex<File>),
    /// One of the user's files, which is never written to.
    Given(Mutex<Box<dyn ReadSeek>>),
}

impl Spool {
    pub fn new(job: &Job) -> Self {
        Self {
            head: None,
            head_length: 0,
            tail: Vec::new(),
            memory_limit: job.spools_in_memory.then_some(job.max_memory),
        }
    }

    /// The bytes of a file, which are not copied. Nothing may be appended to them.
    pub fn over(file: Box<dyn ReadSeek>, length: u64) -> Self {
        Self {
            head: Some(Head::Given(Mutex::new(file))),
            head_length: length,
            tail: Vec::new(),
            memory_limit: Some(0),
        }
    }

    pub fn len(&self) -> u64 {
        self.head_length + self.tail.len() as u64
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        let in_memory = self.tail.len() + bytes.len();
        match self.memory_limit {
            Some(limit) if in_memory as u64 > limit => Err(out_of_memory(limit)),
            None if in_memory > BUDGET => self.spill(bytes).map_err(explained),
            _ => {
                self.tail.extend_from_slice(bytes);
                Ok(())
            }
        }
    }

    /// Moves the tail, and then `bytes`, to the temporary file.
    fn spill(&mut self, bytes: &[u8]) -> io::Result<()> {
        check_room(self.tail.len() + bytes.len())?;
        if self.head.is_none() {
            self.head = Some(Head::Temporary(Mutex::new(tempfile::tempfile()?)));
        }
        let Some(Head::Temporary(file)) = &self.head else {
            unreachable!("a spool over a user's file has a memory limit, and so never spills");
        };
        let mut file = locked(file);
        file.seek(SeekFrom::Start(self.head_length))?;
        file.write_all(&self.tail)?;
        file.write_all(bytes)?;
        self.head_length += (self.tail.len() + bytes.len()) as u64;
        self.tail.clear();
        Ok(())
    }

    /// Fills `out` from `offset` on. Those bytes must have been appended.
    pub fn read_at(&self, offset: u64, out: &mut [u8]) -> io::Result<()> {
        let in_head = self
            .head_length
            .saturating_sub(offset)
            .min(out.len() as u64);
        let (from_head, from_tail) = out.split_at_mut(in_head as usize);
        if let Some(head) = &self.head
            && in_head > 0
        {
            match head {
                Head::Temporary(file) => read_exact_at(&mut *locked(file), offset, from_head)?,
                Head::Given(file) => read_exact_at(&mut *locked(file), offset, from_head)?,
            }
        }
        let start = offset.saturating_sub(self.head_length) as usize;
        from_tail.copy_from_slice(&self.tail[start..][..from_tail.len()]);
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
        BufReader::with_capacity(1 << 16, Cursor::at(self, 0))
    }
}

fn read_exact_at(file: &mut impl ReadSeek, offset: u64, out: &mut [u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(out)
}

fn out_of_memory(limit: u64) -> Error {
    let limit = byte_size(limit.into());
    Error::limit(format!(
        "the frames are kept in memory, and are past the memory limit of {limit}"
    ))
    .remedy(words!("if the input never ends, give {}", LAST_STEP))
    .remedy(words!("raise {}", MAX_MEMORY))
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

/// Reads a spool, or a reference to one, as a file.
pub struct Cursor<S> {
    spool: S,
    offset: u64,
}

impl<S> Cursor<S> {
    pub fn at(spool: S, offset: u64) -> Self {
        Self { spool, offset }
    }
}

impl<S: Borrow<Spool>> Read for Cursor<S> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let spool = self.spool.borrow();
        let length = spool
            .len()
            .saturating_sub(self.offset)
            .min(out.len() as u64) as usize;
        if length > 0 {
            spool.read_at(self.offset, &mut out[..length])?;
        }
        self.offset += length as u64;
        Ok(length)
    }
}

impl<S: Borrow<Spool>> Seek for Cursor<S> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => self.offset.checked_add_signed(step),
            SeekFrom::End(step) => self.spool.borrow().len().checked_add_signed(step),
        };
        self.offset = offset.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.offset)
    }
}

/// A list of byte strings. Its index is spooled too, so memory does not grow with their number.
pub struct Records {
    bytes: Spool,
    /// Where each record starts and ends.
    edges: Spool,
}

impl Records {
    pub fn new(job: &Job) -> Self {
        Self {
            bytes: Spool::new(job),
            edges: Spool::new(job),
        }
    }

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
        let start = self.edges.number(2 * index)?;
        let end = self.edges.number(2 * index + 1)?;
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
    fn a_spool_in_memory_makes_no_file_and_obeys_the_memory_limit() {
        let job = Job::new().spool_in_memory().max_memory(3 * BUDGET as u64);
        let mut spool = Spool::new(&job);
        spool.append(&vec![7; 3 * BUDGET]).unwrap();
        assert!(spool.head.is_none());
        assert!(
            spool
                .append(&[7])
                .unwrap_err()
                .to_string()
                .contains("limit of 12 MiB")
        );
    }

    #[test]
    fn records_come_back_from_memory_and_from_disk() {
        let mut random = fastrand::Rng::with_seed(1);
        let written: Vec<Vec<u8>> = (0..60)
            .map(|_| vec![random.u8(..); random.usize(..BUDGET / 8)])
            .collect();
        let mut records = Records::new(&Job::new());
        for (index, record) in written.iter().enumerate() {
            records.push(record).unwrap();
            assert_eq!(records.get(index / 2).unwrap(), written[index / 2]);
            assert!(records.bytes.tail.len() <= BUDGET);
        }
        assert!(records.bytes.head_length > 0);
        let mut all = Vec::new();
        records.bytes.reader().read_to_end(&mut all).unwrap();
        assert!(all == written.concat());
    }
}
