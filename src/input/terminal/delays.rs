//! How long each frame of a recording lasts.

use std::time::Duration;

use super::Traits;
use super::pace::{INSTANT, LONG_PAUSE, PAUSE, SHORTEST_FRAME};
use crate::model::{Job, words};
use crate::settings::DELAY;

/// Each frame lasts from its time in `times` until the next. The last stays until the program ends,
/// or as long as most do if it ends at once. `None` leaves the timing to the output.
pub fn delays(times: &[u32], traits: &Traits, job: &Job) -> Option<Vec<Duration>> {
    let (&[first, .., last], true) = (times, traits.is_timed) else {
        return None;
    };
    let mut delays: Vec<u32> = evened(times)
        .windows(2)
        .map(|pair| pair[1].saturating_sub(pair[0]))
        .collect();
    let middle = (delays.len() - 1) / 2;
    let usual = *delays.clone().select_nth_unstable(middle).1;
    let hardly_paused = times
        .windows(2)
        .filter(|pair| pair[1].saturating_sub(pair[0]) < PAUSE / 2)
        .count()
        > middle;
    if hardly_paused && last.saturating_sub(first) <= INSTANT {
        job.note(
            words!("the program hardly paused between frames, so all get the same time")
                .remedy(words!("{} sets it", DELAY)),
        );
        return None;
    }
    // If later frames were left out, this one did not stay until the end.
    let until_the_end = if last >= traits.drawn_at {
        traits.ended_at.saturating_sub(last)
    } else {
        0
    };
    delays.push(if until_the_end >= LONG_PAUSE {
        until_the_end
    } else {
        usual.max(until_the_end)
    });
    Some(
        delays
            .into_iter()
            .map(|delay| Duration::from_millis(delay.into()))
            .collect(),
    )
}

/// Each frame waits for its turn, so that frames which were sampled from a faster program play
/// evenly. If any would wait for more than one turn, they were not sampled, and the times stay as
/// they are.
fn evened(times: &[u32]) -> Vec<u32> {
    let mut evened: Vec<u32> = Vec::with_capacity(times.len());
    for &time in times {
        let turn = evened
            .last()
            .map_or(time, |last| last.saturating_add(SHORTEST_FRAME));
        if turn > time.saturating_add(SHORTEST_FRAME) {
            return times.to_vec();
        }
        evened.push(turn.max(time));
    }
    evened
}
