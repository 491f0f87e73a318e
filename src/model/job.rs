//! What every long piece of work carries: threads, a memory limit, progress, notes and cancellation.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::{Error, Result, byte_size};

/// Hears what a job has to say. Only the program prints it.
pub trait Observer: Send + Sync {
    /// Something that the user should know, though the work goes on.
    fn note(&self, _message: String) {}

    /// A stage begins, of `total` units if that is known. Stages do not nest.
    fn begin(&self, _label: &str, _total: Option<u64>) {}

    fn advance(&self, _units: u64) {}

    fn end(&self) {}
}

/// Keeps the notes, for a caller that has nowhere to print them.
#[derive(Default)]
pub struct Notes(Mutex<Vec<String>>);

impl Notes {
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Observer for Notes {
    fn note(&self, message: String) {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !notes.contains(&message) {
            notes.push(message);
        }
    }
}

struct Silent;

impl Observer for Silent {}

/// The resources and the audience of a piece of work. Clones share their observer and are cancelled together.
#[derive(Clone)]
pub struct Job {
    /// At least 1.
    pub threads: usize,
    /// The most bytes that a simulation, a puzzle or a frame may take.
    pub max_memory: u64,
    pub observer: Arc<dyn Observer>,
    /// Whether stages are reported. Work that is part of a larger stage turns this off.
    shows_progress: bool,
    cancelled: Arc<AtomicBool>,
}

impl Default for Job {
    fn default() -> Self {
        Self::new(None, None, Arc::new(Silent))
    }
}

impl Job {
    /// By default there is a thread for each core, and 4 GiB.
    pub fn new(threads: Option<usize>, max_memory: Option<u64>, observer: Arc<dyn Observer>) -> Self {
        static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        Self {
            threads: threads.unwrap_or_else(|| *CORES),
            max_memory: max_memory.unwrap_or(4 << 30),
            observer,
            shows_progress: true,
            cancelled: Arc::default(),
        }
    }

    /// This job for one part of a stage, with `threads` of its own and no progress of its own.
    pub fn part(&self, threads: usize) -> Job {
        Job { threads, shows_progress: false, ..self.clone() }
    }

    pub fn note(&self, message: impl Into<String>) {
        self.observer.note(message.into());
    }

    /// Starts a stage, which ends when the result is dropped.
    pub fn stage(&self, label: &str, total: Option<u64>) -> Stage<'_> {
        if self.shows_progress {
            self.observer.begin(label, total);
        }
        Stage { job: self }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the job is cancelled.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(std::io::Error::from(std::io::ErrorKind::Interrupted).into())
        } else {
            Ok(())
        }
    }

    /// Fails if `what` needs more than the memory limit. `remedy` says how to need less.
    pub fn afford(&self, bytes: u128, what: &str, remedy: &str) -> Result<()> {
        if bytes <= u128::from(self.max_memory) {
            return Ok(());
        }
        let (needed, limit) = (byte_size(bytes), byte_size(self.max_memory.into()));
        Err(Error::limit(format!(
            "{what} needs {needed}, past the memory limit of {limit}; {remedy}, or raise --max-memory"
        )))
    }
}

/// A stage of a job that is under way.
pub struct Stage<'a> {
    job: &'a Job,
}

impl Stage<'_> {
    /// Reports more units done, and fails once the job is cancelled.
    pub fn advance(&self, units: u64) -> Result<()> {
        if self.job.shows_progress {
            self.job.observer.advance(units);
        }
        self.job.check()
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        if self.job.shows_progress {
            self.job.observer.end();
        }
    }
}
