//! Keeps the start of a pipe and its latest bytes, as they go by to their reader.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use crate::model::locked;

/// The start may hold a table's heading, and has the first frame unless that is large.
const START_BYTES: usize = 1 << 20;
/// This holds a few frames of HD video.
pub const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Tail {
    start: Vec<u8>,
    latest: VecDeque<u8>,
    pub byte_count: u64,
    line_count: u64,
}

/// A copy of the two ends of all that has come so far.
pub struct Ends {
    pub start: Vec<u8>,
    pub end: Vec<u8>,
    /// Whether `end` is all of it.
    pub is_all: bool,
    /// The line feeds in all of it.
    pub line_count: u64,
}

impl Tail {
    pub fn push(&mut self, bytes: &[u8]) {
        let room = START_BYTES - self.start.len();
        self.start.extend(&bytes[..room.min(bytes.len())]);
        let excess = (self.latest.len() + bytes.len()).saturating_sub(MOST_BYTES);
        self.latest.drain(..excess.min(self.latest.len()));
        self.latest.extend(bytes);
        self.byte_count += bytes.len() as u64;
        self.line_count += line_count(bytes) as u64;
    }

    /// Each end has at most `length` bytes.
    pub fn ends(&self, length: usize) -> Ends {
        let skipped = self.latest.len().saturating_sub(length);
        Ends {
            start: self.start[..length.min(self.start.len())].to_vec(),
            end: self.latest.range(skipped..).copied().collect(),
            is_all: self.byte_count <= length as u64,
            line_count: self.line_count,
        }
    }
}

pub fn line_count(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

/// Reads a pipe, and copies what it reads to a tail.
pub struct Tee {
    pub pipe: Box<dyn Read + Send>,
    pub tail: Arc<Mutex<Tail>>,
}

impl Read for Tee {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        locked(&self.tail).push(&buffer[..length]);
        Ok(length)
    }
}
