//! How long each frame of a recording lasts.

use std::time::Duration;

use super::Traits;
use crate::model::Job;
use crate::model::setting::DELAY;

/// Each frame lasts until the next, and the last as long as most do.
pub fn delays(times: &[u32], traits: &Traits, job: &Job) -> Option<Vec<Duration>> {
    if !traits.is_timed {
        return None;
    }
    let mut delays: Vec<u32> = times.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect();
    let middle = delays.len().checked_sub(1)? / 2;
    let usual = *delays.clone().select_nth_unstable(middle).1;
    if usual < 4 {
        job.note(format!("the program hardly paused between frames, so all get the same time; {DELAY} sets it"));
        return None;
    }
    delays.push(usual);
    Some(delays.into_iter().map(|delay| Duration::from_millis(delay.into())).collect())
}
