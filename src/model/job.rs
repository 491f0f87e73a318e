//! What every long piece of work carries: threads, a memory limit, where its files come from,
//! progress, notes and cancellation.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use super::{Error, ErrorKind, Message, Resolver, Result, Words, byte_size, locked, words};
use crate::settings::MAX_MEMORY;

/// The threads and memory that work may take, who hears of its progress, and the means to cancel
/// it.
///
/// Hand a clone to an [`Input`](crate::Input), a [`Life`](crate::Life), a [`Maze`](crate::Maze) or
/// an [`Output`](crate::Output). Clones are cancelled together.
///
/// ```
/// use gridreel::{Job, Life};
///
/// let job = Job::new().on_progress(|progress| eprintln!("{}: {}", progress.stage, progress.done));
/// let life = Life::builtin("acorn")?.job(job.clone());
/// job.cancel();
/// assert_eq!(life.count(5000).unwrap_err().kind(), gridreel::ErrorKind::Cancelled);
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Clone)]
pub struct Job {
    /// At least 1.
    pub(crate) threads: usize,
    pub(crate) max_memory: u64,
    /// With none, files come from the disk.
    pub(crate) resolver: Option<Arc<dyn Resolver>>,
    pub(crate) spools_in_memory: bool,
    on_progress: Option<Arc<Reporter>>,
    on_note: Option<Arc<dyn Fn(Message) + Send + Sync>>,
    hears_remarks: bool,
    cancelled: Arc<AtomicBool>,
}

type Reporter = dyn Fn(Progress) + Send + Sync;

// The types that hold a job were unwind safe before they did, and a panic leaves nothing of ours
// half changed.
impl UnwindSafe for Job {}
impl RefUnwindSafe for Job {}

/// How far one stage of a [`Job`] has come. Stages follow each other, and each is reported first
/// with nothing done.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Progress {
    /// A word or two for people, such as `reading pictures`. It may change between releases.
    pub stage: &'static str,
    /// The units done.
    pub done: u64,
    /// The units in all, if that is known.
    pub total: Option<u64>,
    /// Whether this is the stage's last report, however it ended.
    pub has_ended: bool,
}

impl Default for Job {
    fn default() -> Self {
        Self::new()
    }
}

impl Job {
    /// A job with a thread for each core, and 4 GiB.
    pub fn new() -> Self {
        Self {
            threads: cores(),
            max_memory: 4 << 30,
            resolver: None,
            spools_in_memory: false,
            on_progress: None,
            on_note: None,
            hears_remarks: true,
            cancelled: Arc::default(),
        }
    }

    /// How many threads work, where 0 is one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: if threads == 0 { cores() } else { threads },
            ..self
        }
    }

    /// The most bytes that a simulation or a frame may take.
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self {
            max_memory: bytes,
            ..self
        }
    }

    /// Where the files that are named to this job come from, in place of the disk.
    ///
    /// ```
    /// use gridreel::{Input, Job, MemoryFiles};
    ///
    /// let files = MemoryFiles::new().with("run/1.txt", "#.\n..\n").with("run/2.txt", "..\n.#\n");
    /// let job = Job::new().files(files).spool_in_memory();
    /// assert_eq!(Input::new().job(job).open("run")?.frame_count(), 2);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    #[must_use]
    pub fn files(self, resolver: impl Resolver + 'static) -> Self {
        Self {
            resolver: Some(Arc::new(resolver)),
            ..self
        }
    }

    /// Keeps all the frames that are read or recorded in memory, as far as [`Job::max_memory`]
    /// allows. Otherwise all but a few megabytes of them go to a temporary file.
    #[must_use]
    pub fn spool_in_memory(self) -> Self {
        Self {
            spools_in_memory: true,
            ..self
        }
    }

    /// Calls `report` as the work goes on. It may be called very often, so it should be quick.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self {
            on_progress: Some(Arc::new(report)),
            ..self
        }
    }

    /// Stops the work, from any thread and for good. It then fails with [`ErrorKind::Cancelled`],
    /// and leaves no partial file.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Calls `report` as well as whatever already hears of the progress.
    pub(crate) fn also_on_progress(
        self,
        report: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Self {
        let earlier = self.on_progress.clone();
        self.on_progress(move |progress| {
            if let Some(earlier) = &earlier {
                earlier(progress);
            }
            report(progress);
        })
    }

    /// Calls `hear` with each note.
    pub(crate) fn on_note(self, hear: impl Fn(Message) + Send + Sync + 'static) -> Self {
        Self {
            on_note: Some(Arc::new(hear)),
            ..self
        }
    }

    /// For a face that takes every note for a warning.
    pub(crate) fn without_remarks(self) -> Self {
        Self {
            hears_remarks: false,
            ..self
        }
    }

    /// This job with its notes kept, for a caller that has nowhere to print them.
    pub(crate) fn keeping_notes(&self) -> (Job, Notes) {
        let notes = Notes::default();
        let kept = notes.clone();
        (
            self.clone().on_note(move |message| _ = kept.add(&message)),
            notes,
        )
    }

    /// As [`Job::keeping_notes`], but whoever hears this job's notes goes on hearing them.
    pub(crate) fn copying_notes(&self) -> (Job, Notes) {
        let notes = Notes::default();
        let kept = notes.clone();
        let original = self.clone();
        let hear = move |message| {
            kept.add(&message);
            original.note(message);
        };
        (self.clone().on_note(hear), notes)
    }

    /// This job for one part of a stage, with `threads` of its own and no progress of its own.
    pub(crate) fn part(&self, threads: usize) -> Job {
        Job {
            threads,
            on_progress: None,
            ..self.clone()
        }
    }

    /// Whether it is worth working a note out.
    pub(crate) fn is_heard(&self) -> bool {
        self.on_note.is_some()
    }

    /// Tells of something that the user should know, though the work goes on.
    pub(crate) fn note(&self, message: impl Into<Message>) {
        if let Some(hear) = &self.on_note {
            hear(message.into());
        }
    }

    /// A note that only describes the picture: nothing was lost, or could have been meant
    /// otherwise.
    pub(crate) fn remark(&self, message: impl Into<Message>) {
        if self.hears_remarks {
            self.note(message);
        }
    }

    /// Starts a stage, which ends when the result is dropped. Stages do not nest.
    pub(crate) fn stage(&self, label: &'static str, total: Option<u64>) -> Stage<'_> {
        let stage = Stage {
            job: self,
            label,
            total,
            done: AtomicU64::new(0),
        };
        stage.report(0, false);
        stage
    }

    /// Fails once the job is cancelled.
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "the job was cancelled"));
        }
        Ok(())
    }

    /// Fails if `what` needs more than the memory limit. The `remedies` say how to need less.
    pub(crate) fn afford(
        &self,
        bytes: u128,
        what: impl fmt::Display,
        remedies: impl IntoIterator<Item: Into<Words>>,
    ) -> Result<()> {
        self.afford_growth(bytes, |limit| {
            let cause = format!("{what} needs {}, past {limit}", byte_size(bytes));
            Message::from(cause).remedies(remedies.into_iter().map(Into::into))
        })
    }

    /// The same for work that grows until it meets the limit, and so never learns its whole need.
    /// `complaint` words the fault and its remedies around the limit's name.
    #[inline]
    pub(crate) fn afford_growth(
        &self,
        bytes: u128,
        complaint: impl FnOnce(String) -> Message,
    ) -> Result<()> {
        if bytes <= u128::from(self.max_memory) {
            return Ok(());
        }
        let limit = format!("the memory limit of {}", byte_size(self.max_memory.into()));
        Err(Error::limit(complaint(limit)).remedy(words!("raise {}", MAX_MEMORY)))
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job")
            .field("threads", &self.threads)
            .field("max_memory", &self.max_memory)
            .finish()
    }
}

fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Notes, each once: several outputs often have the same thing to say. Clones share them.
#[derive(Clone, Default)]
pub struct Notes(Arc<Mutex<Vec<Message>>>);

impl Notes {
    /// Whether `message` is new.
    pub fn add(&self, message: &Message) -> bool {
        let mut notes = locked(&self.0);
        let is_new = notes.iter().all(|known| known != message);
        notes.extend(is_new.then(|| message.clone()));
        is_new
    }

    pub fn take(&self) -> Vec<Message> {
        std::mem::take(&mut locked(&self.0))
    }
}

/// A stage of a job that is under way.
pub struct Stage<'a> {
    job: &'a Job,
    label: &'static str,
    total: Option<u64>,
    done: AtomicU64,
}

impl Stage<'_> {
    /// Reports more units done, and fails once the job is cancelled.
    pub fn advance(&self, units: u64) -> Result<()> {
        self.report(units, false);
        self.job.check()
    }

    fn report(&self, units: u64, has_ended: bool) {
        if let Some(report) = &self.job.on_progress {
            let done = self.done.fetch_add(units, Ordering::Relaxed) + units;
            report(Progress {
                stage: self.label,
                done,
                total: self.total,
                has_ended,
            });
        }
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        self.report(0, true);
    }
}
