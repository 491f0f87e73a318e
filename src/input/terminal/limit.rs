//! How long a line may grow, so that a program that never ends one cannot fill the memory.

use crate::model::{Error, Job, Result, byte_size, words};
use crate::settings::MAX_MEMORY;

/// The memory that a byte of a line may come to take, with its colours, in all the copies that are
/// held at once.
const MEMORY_A_BYTE: u64 = 64;
/// Even the smallest memory limit leaves room for ordinary lines.
const LEAST: u64 = 64 << 10;
/// No memory limit allows more than this.
const MOST: u64 = 64 << 20;

/// The most bytes on one line.
#[derive(Clone, Copy)]
pub struct LineLimit(u64);

impl LineLimit {
    pub fn of(job: &Job) -> Self {
        Self((job.max_memory / MEMORY_A_BYTE).clamp(LEAST, MOST))
    }

    pub fn check(self, bytes: usize) -> Result<()> {
        if bytes as u64 <= self.0 {
            return Ok(());
        }
        let limit = byte_size(self.0.into());
        let raise_memory = (self.0 < MOST).then(|| words!("raise {}", MAX_MEMORY));
        let message = words!("a line is past the limit of {limit}")
            .remedy("print each row on its own line")
            .remedies(raise_memory);
        Err(Error::limit(message))
    }
}
