//! The one parallel map. Results come out in order, and only a few are ever held, so memory stays
//! level.
//!
//! The calling thread is one of the workers: it consumes what is ready, and otherwise takes the
//! next item itself.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Job, Result, locked};

/// How far each thread may run ahead of the consumer.
const LEAD: usize = 3;

type Work<'a> = dyn Fn(usize) + Sync + 'a;

impl Job {
    /// Runs `work` for each index below `count` on the job's threads, and hands each result to
    /// `consume` in order, on this thread. Indices start in order too, so `work` may wait for an
    /// earlier one. The earliest error ends it.
    pub(crate) fn map_ordered<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let results = Mutex::new(Vec::new());
        let keep = |index| {
            let result = work(index);
            locked(&results).push((index, result));
        };
        self.run_ordered(count, &keep, &mut |index| {
            let mut results = locked(&results);
            let place = results
                .iter()
                .position(|(done, _)| *done == index)
                .expect("its work is done");
            let (_, result) = results.swap_remove(place);
            drop(results);
            consume(result?)
        })
    }

    /// The same with indices for results, so that the threads and the queue are compiled once, and
    /// not for each caller.
    fn run_ordered(
        &self,
        count: usize,
        work: &Work,
        consume: &mut dyn FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let threads = self.threads.min(count);
        if threads <= 1 {
            return (0..count).try_for_each(|index| {
                self.check()?;
                work(index);
                consume(index)
            });
        }
        let state = State {
            started: 0,
            consumed: 0,
            ready: BTreeSet::new(),
            stopped: false,
        };
        let queue = Queue {
            state: Mutex::new(state),
            changed: Condvar::new(),
            count,
            lead: threads * LEAD,
        };
        std::thread::scope(|scope| {
            let _stop = StopOnDrop(&queue);
            for _ in 1..threads {
                // If the system has no thread to give, those that it gave do the work.
                if std::thread::Builder::new()
                    .spawn_scoped(scope, || queue.serve(work))
                    .is_err()
                {
                    break;
                }
            }
            while let Some(index) = queue.next_ready(work) {
                self.check()?;
                consume(index)?;
            }
            Ok(())
        })
    }

    /// The most indices of [`Job::map_ordered`] that are started and not yet consumed.
    pub(crate) fn most_under_way(&self) -> usize {
        if self.threads == 1 {
            1
        } else {
            self.threads * LEAD
        }
    }

    /// [`Job::map_ordered`] into a vector.
    pub(crate) fn collect_ordered<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut results = Vec::with_capacity(count);
        self.map_ordered(count, work, |result| {
            results.push(result);
            Ok(())
        })?;
        Ok(results)
    }
}

struct State {
    started: usize,
    consumed: usize,
    ready: BTreeSet<usize>,
    stopped: bool,
}

struct Queue {
    state: Mutex<State>,
    changed: Condvar,
    count: usize,
    lead: usize,
}

impl Queue {
    /// Does the next item if one may start, and otherwise waits for a change.
    fn work_or_wait<'a>(
        &'a self,
        mut state: MutexGuard<'a, State>,
        work: &Work,
    ) -> MutexGuard<'a, State> {
        let index = state.started;
        if index >= self.count.min(state.consumed + self.lead) {
            return self
                .changed
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
        }
        state.started += 1;
        drop(state);
        work(index);
        let mut state = locked(&self.state);
        state.ready.insert(index);
        self.changed.notify_all();
        state
    }

    fn serve(&self, work: &Work) {
        // A panic must wake the consumer, which would otherwise wait for ever.
        let on_panic = StopOnDrop(self);
        let mut state = locked(&self.state);
        while !state.stopped && state.started < self.count {
            state = self.work_or_wait(state, work);
        }
        std::mem::forget(on_panic);
    }

    fn next_ready(&self, work: &Work) -> Option<usize> {
        let mut state = locked(&self.state);
        while !state.stopped && state.consumed < self.count {
            let wanted = state.consumed;
            if state.ready.remove(&wanted) {
                state.consumed += 1;
                self.changed.notify_all();
                return Some(wanted);
            }
            state = self.work_or_wait(state, work);
        }
        None
    }
}

struct StopOnDrop<'a>(&'a Queue);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        locked(&self.0.state).stopped = true;
        self.0.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::model::Error;

    #[test]
    fn results_come_in_order_and_work_stays_close_behind() {
        let started = AtomicUsize::new(0);
        let mut next = 0;
        let work = |index| {
            started.fetch_add(1, Ordering::SeqCst);
            Ok(index)
        };
        let consume = |index| {
            assert_eq!(index, next);
            next += 1;
            assert!(started.load(Ordering::SeqCst) <= next + 4 * LEAD);
            Ok(())
        };
        Job::default()
            .part(4)
            .map_ordered(2000, work, consume)
            .unwrap();
        assert_eq!(next, 2000);
    }

    #[test]
    fn the_earliest_error_wins_and_cancelling_stops_the_work() {
        let job = Job::default().part(3);
        let failing = |index| {
            if index >= 7 {
                Err(Error::input(format!("{index}")))
            } else {
                Ok(())
            }
        };
        assert_eq!(
            job.collect_ordered(100, failing).unwrap_err().to_string(),
            "7"
        );
        job.cancel();
        assert_eq!(
            job.collect_ordered(100, Ok).unwrap_err().kind(),
            crate::ErrorKind::Cancelled
        );
    }

    #[test]
    #[should_panic]
    fn a_panic_reaches_the_caller() {
        let _ = Job::default()
            .part(3)
            .collect_ordered(100, |index| if index == 50 { panic!() } else { Ok(()) });
    }
}
