//! Watches frames as they come down a pipe. While the run reads it, another thread now and then
//! gives an excerpt of it to a request like the run's own, and shows the last frame of that.

use std::io::Cursor;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread;

use super::excerpt::{Excerpt, excerpts};
use super::pace::Pace;
use super::tail::{MOST_BYTES, Tail, Tee};
use super::{Watch, compose_sample};
use crate::input::files::{Holds, Opened, is_stdin};
use crate::model::panics::decoding;
use crate::model::{Fact, locked};
use crate::request::{Composition, Subject, Supply};
use crate::{Job, Request, Result};

/// The bytes that are taken from each end at first. It grows until they hold a few frames.
const FIRST_LENGTH: usize = 64 << 10;
/// A rough excerpt may have only a part of its first frame, and of its last.
const LEAST_ROUGH_FRAMES: usize = 3;

/// The request's input, if that is standard input or a named pipe, and there is no other.
pub fn of(request: &Request) -> Option<&Path> {
    let Subject::Frames(frames) = &request.subject else {
        return None;
    };
    let is_pipe = |path: &Path| path.exists() && !path.is_file() && !path.is_dir();
    match &frames.inputs[..] {
        [] => Some(Path::new("-")),
        [path] if is_stdin(path) || is_pipe(path) => Some(path),
        _ => None,
    }
}

/// As `Request::compose`, for a request that reads the pipe at `path`, which is watched meanwhile.
pub fn compose<'a>(
    path: &Path,
    request: &Request,
    watch: &Watch,
    job: &'a Job,
) -> Result<Composition<'a>> {
    // Opening a pipe waits for its first bytes, and a fault in the options must not wait for those.
    if request.check().is_err() {
        return request.compose(None, job);
    }
    let mut opened = Opened::new(path, job)?;
    let tail = Arc::default();
    opened.bytes = Box::new(Tee {
        pipe: opened.bytes,
        tail: Arc::clone(&tail),
    });
    let own_job = Job::new().threads(1).max_memory(job.max_memory);
    let onlooker = Onlooker {
        request,
        watch,
        tail,
        holds: opened.holds,
        job: own_job.clone(),
        length: FIRST_LENGTH,
    };
    thread::scope(|scope| {
        let (is_reading, reading) = channel();
        // If no thread can be had, the run goes on unwatched.
        let _ = thread::Builder::new().spawn_scoped(scope, move || onlooker.look_on(reading));
        let made = request.compose(Some(Supply::Stream(opened)), job);
        own_job.cancel();
        drop(is_reading);
        made
    })
}

struct Onlooker<'a> {
    request: &'a Request,
    watch: &'a Watch,
    tail: Arc<Mutex<Tail>>,
    holds: Holds,
    job: Job,
    /// The bytes that are taken from each end of the tail.
    length: usize,
}

impl Onlooker<'_> {
    /// Goes on until the sender of `reading` is dropped.
    fn look_on(mut self, reading: Receiver<()>) {
        let mut pace = Pace::new();
        let mut bytes_seen = 0;
        while reading.recv_timeout(pace.time_left()) == Err(RecvTimeoutError::Timeout) {
            pace.run_if_due(|| {
                let byte_count = locked(&self.tail).byte_count;
                if byte_count > bytes_seen {
                    bytes_seen = byte_count;
                    self.show_latest();
                }
            });
        }
    }

    fn show_latest(&mut self) {
        let rows = self.request.input().options.rows;
        while self.job.check().is_ok() {
            let ends = locked(&self.tail).ends(self.length);
            let can_grow = !ends.is_all && self.length < MOST_BYTES;
            // An excerpt is no input that anybody wrote, so not even a panic over it ends the run.
            let is_shown = |excerpt| decoding(|| self.show(excerpt, can_grow)).unwrap_or(false);
            if excerpts(&ends, self.holds, rows).into_iter().any(is_shown) || !can_grow {
                return;
            }
            self.length = MOST_BYTES.min(4 * self.length);
        }
    }

    /// Whether the excerpt had a frame to show.
    fn show(&self, excerpt: Excerpt, can_grow: bool) -> Result<bool> {
        let sample = Supply::Stream(Opened {
            name: String::new(),
            holds: self.holds,
            bytes: Box::new(Cursor::new(excerpt.bytes)),
            path: None,
        });
        let made = compose_sample(self.request, sample, &self.job)?;
        let Some(frames) = made.frames else {
            // The steps are only counted, and a longer excerpt would not change that.
            self.job.cancel();
            return Ok(false);
        };
        let mut index = frames.frame_count() - 1;
        if excerpt.is_rough {
            if can_grow && frames.frame_count() < LEAST_ROUGH_FRAMES {
                return Ok(false);
            }
            index = index.saturating_sub(1);
        }
        // A step's number would be that in the excerpt, so only a printed caption is shown.
        let reel = frames.reel();
        let usual_caption = Fact::Caption.of_step(reel.step(index));
        let mut appearance = made.output.appearance;
        appearance.caption = reel.fact(index, Fact::Caption)? != usual_caption;
        appearance.caption_text = None;
        self.watch.show(&frames, index, &appearance)?;
        Ok(true)
    }
}
