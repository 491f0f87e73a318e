//! Where and when each frame lies.

use std::time::Duration;

use super::findings::Findings;
use super::survey::Dialect;
use super::transcript::Walk;
use crate::model::Job;
use crate::model::setting::DELAY;

/// Whether frames stay where they were printed. Only bounding boxes are laid over each other, and rows that were cut
/// short say nothing of a frame's size.
pub fn is_pinned(walk: Walk, dialect: &Dialect, findings: &Findings) -> bool {
    let ([left, top], options) = (findings.margins, walk.options);
    let has_margin = left.most().max(top.most()) > 0;
    options.is_literal
        || walk.transcript.traits.is_addressed
        || left.varies()
        || top.varies()
        || dialect.is_ragged && (has_margin || !findings.heights.varies() && !dialect.is_stripped)
        || options.rows.is_some() && dialect.is_stripped
}

/// Each frame lasts until the next, and the last as long as most do.
pub fn delays(times: &[u32], job: &Job) -> Option<Vec<Duration>> {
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
