//! Chooses, by their times, which snapshots (or shots) of a recorded screen are frames.
//!
//! A pause ends a frame, and a program that does not pause is sampled. But a gap may also be a
//! hitch in the drawing of one frame, which shows only afterwards. So a doubtful shot is held. It
//! is dropped if the drawing goes on to a far longer pause, or to the end of a picture that is
//! printed whole. It is a frame if it is drawn over, or if the drawing goes on for long.

use super::pace::{CLEARLY_LONGER, LONG_PAUSE, LONGEST_DRAWING, PAUSE, SHORTEST_FRAME};
use super::pass::End;
use super::shot::{Moment, Shot};

/// Holds timed snapshots until later ones show whether they are frames, and limits the frame rate.
#[derive(Default)]
pub struct Sampler {
    held: Vec<Shot>,
    /// The latest state of a picture whose drawing was delayed, and has just been finished.
    held_up: Option<Shot>,
    /// The pause before the drawing that is going on, or `None` if that drawing started from
    /// nothing.
    rest: Option<u32>,
    /// When the latest shot that is not held was taken.
    settled_at: u32,
    /// A shot is a frame only if it is still on the screen at this time.
    due: u32,
    /// When a program that does not pause may next be shot.
    next_sample: u32,
}

impl Sampler {
    /// Settles the held shots that `moment` tells about, and tells whether it should be shot
    /// itself.
    pub fn wants(&mut self, moment: Moment, frames: &mut Vec<Shot>) -> bool {
        self.held_up = None;
        if moment.has_news && moment.is_sweep && (moment.starts_over() || moment.is_final) {
            self.held_up = self
                .held
                .extract_if(.., |held| held.moment.sweeps_on)
                .last();
        }
        if self.outweighs_held(moment) {
            self.held.clear();
        }
        if moment.has_news && moment.starts_over() {
            // This is a better moment than any sample since the last start.
            self.held
                .retain(|held| held.moment.is_pause() || held.moment.starts_over());
            self.next_sample = 0;
        }
        if matches!(moment.end, Some(End::StartsOver | End::Overdraws)) {
            self.release(frames);
        }
        // Drawing that has only just begun will probably pause soon.
        let has_lasted = moment.time.saturating_sub(moment.began) >= SHORTEST_FRAME;
        let is_sample = moment.is_clearing || moment.is_boundary && has_lasted;
        moment.is_final
            || moment.is_pause()
            || is_sample && moment.until() >= self.next_sample.max(self.due)
    }

    /// Whether `moment` is so long a pause that the gaps after the held shots were only brief
    /// delays within one frame.
    fn outweighs_held(&self, moment: Moment) -> bool {
        // A file may end without the pause that each frame before had.
        let pause = if moment.is_final {
            moment.gap.max(self.rest.unwrap_or(0))
        } else {
            moment.gap
        };
        let is_hitch =
            |held: &Shot| held.moment.gap < LONG_PAUSE && held.moment.gap <= pause / CLEARLY_LONGER;
        moment.has_news
            && pause >= PAUSE.max(self.lasted(moment) / 2)
            && self.held.iter().all(is_hitch)
    }

    /// How long the drawing has gone on, with its hitches.
    fn lasted(&self, moment: Moment) -> u32 {
        let began = self
            .held
            .first()
            .map_or(moment.began, |first| first.moment.began);
        moment.time.saturating_sub(began.max(self.settled_at))
    }

    /// Holds `shot` or releases it, and tells whether it was released at once.
    pub fn offer(&mut self, mut shot: Shot, frames: &mut Vec<Shot>) -> bool {
        // A last line with no line end often waits in the program's buffer until the next frame. It
        // makes this no later.
        if let Some(nearly) = self
            .held_up
            .take()
            .filter(|earlier| 8 * earlier.cells >= 7 * shot.cells)
        {
            shot.moment.gap = shot.moment.until().saturating_sub(nearly.moment.time);
            shot.moment.time = nearly.moment.time;
        }
        let moment = shot.moment;
        let stands_out = |rest: u32| rest >= PAUSE && rest / CLEARLY_LONGER >= moment.gap;
        let may_be_hitch = moment.gap < LONG_PAUSE && self.rest.is_none_or(stands_out);
        let may_await_sprites = moment.end == Some(End::Overdraws) && !moment.is_pause();
        let may_be_held_up = moment.sweeps_on && moment.gap < LONGEST_DRAWING;
        let is_whole =
            moment.is_final || moment.starts_over() && (moment.is_sweep || !moment.is_pause());
        let is_settled = is_whole
            || self.lasted(moment) > LONGEST_DRAWING
            || !(may_be_hitch || may_await_sprites || may_be_held_up);
        self.next_sample = moment.time.saturating_add(SHORTEST_FRAME);
        self.held.push(shot);
        if is_settled {
            self.release(frames);
        }
        is_settled
    }

    /// Makes frames of the held shots, as far as the rate allows.
    pub fn release(&mut self, frames: &mut Vec<Shot>) {
        for shot in self.held.drain(..) {
            let moment = shot.moment;
            self.settled_at = moment.time;
            self.rest = if moment.starts_over() && !moment.is_pause() {
                None
            } else {
                Some(moment.gap)
            };
            if moment.is_final || moment.until() >= self.due {
                self.due = self.due.max(moment.time).saturating_add(SHORTEST_FRAME);
                frames.push(shot);
            }
        }
    }
}
