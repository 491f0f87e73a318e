//! A bounded number of jobs at a time, each of which ends when nobody is waiting for it.
//!
//! When a browser gives up a request, its future is dropped. Work that is still queued then never
//! starts, and work that is under way is cancelled.

use std::io;
use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::model::{Job, Result};

pub struct Workers {
    turns: Arc<Semaphore>,
    threads_each: usize,
}

struct CancelOnDrop(Job);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Workers {
    pub fn new(count: usize, threads_each: usize) -> Self {
        Self {
            turns: Arc::new(Semaphore::new(count)),
            threads_each,
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = Arc::clone(&self.turns)
            .acquire_owned()
            .await
            .map_err(io::Error::other)?;
        let job = Job::default().part(self.threads_each);
        let _waiting = CancelOnDrop(job.clone());
        let done = tokio::task::spawn_blocking(move || {
            // The turn is over when the work is, which may be after the request.
            let _turn = turn;
            job.check().and_then(|()| work(&job))
        });
        done.await.map_err(io::Error::other)?
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn abandoned_work_stops_or_never_starts() {
        static STARTED: AtomicBool = AtomicBool::new(false);
        tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .build()
            .unwrap()
            .block_on(async {
                let (workers, began) = (Workers::new(1, 1), Instant::now());
                let mut running = Box::pin(workers.run(move |job| {
                    while began.elapsed() < Duration::from_secs(20) {
                        job.check()?;
                        std::thread::sleep(Duration::from_millis(1));
                    }
                    Ok(())
                }));
                let moment = Duration::from_millis(50);
                assert!(tokio::time::timeout(moment, &mut running).await.is_err());
                let queued = workers.run(|_| Ok(STARTED.swap(true, Ordering::SeqCst)));
                assert!(tokio::time::timeout(moment, queued).await.is_err());
                drop(running);

                assert_eq!(workers.run(|_| Ok(7)).await.unwrap(), 7);
                assert!(began.elapsed() < Duration::from_secs(20));
                assert!(!STARTED.load(Ordering::SeqCst));
            });
    }
}
