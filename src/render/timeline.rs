//! Decides which frame of an animation shows when, and for how long.
//!
//! A [`Schedule`] first puts the frames in order and gives each its seconds. To fit a duration, it
//! drops frames or stretches their delays, but not those of frames that are *held* for a time of
//! their own. The seconds are then rounded to *ticks*, the hundredths of a second that a GIF counts
//! in.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::timing::Timing;
use crate::model::{Error, Job, Plan, Result, any_of, grouped, words};
use crate::settings::{DELAY, DURATION, FPS, HOLD, PLAYS};

/// These three are in seconds.
const USUAL_DELAY: f64 = 0.1;
const FLIGHT_DELAY: f64 = 0.04;
const FLIGHT_DURATION: f64 = 6.0;
/// In ticks. Browsers play anything shorter as 10.
const SHORTEST_DELAY: u64 = 2;
const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);
const MOST_FLIGHT_FRAMES: usize = 1_000_000;
/// A GIF stores the plays after the first in 16 bits.
const MOST_PLAYS: u32 = 65_536;

impl Timing {
    pub fn check(&self) -> Result<()> {
        for (setting, time) in [
            (DELAY, self.delay),
            (DURATION, self.duration),
            (HOLD, self.hold),
        ] {
            match time {
                Some(Duration::ZERO) => {
                    return Err(Error::parameter(words!("{} must be more than 0", setting)));
                }
                Some(time) if time > LONGEST => {
                    return Err(Error::limit(words!(
                        "{} is past the limit of 24 hours",
                        setting
                    )));
                }
                _ => {}
            }
        }
        if let (Some(hold), Some(duration)) = (self.hold, self.duration)
            && hold >= duration
        {
            return Err(Error::parameter(words!(
                "{} takes up all of {}, which includes it",
                HOLD,
                DURATION
            ))
            .remedy(words!("raise {}", DURATION)));
        }
        if self.plays.is_some_and(|plays| plays > MOST_PLAYS) {
            return Err(Error::limit(words!(
                "{} is past the limit of {} plays",
                PLAYS,
                grouped(MOST_PLAYS)
            ))
            .remedy("0 is forever"));
        }
        Ok(())
    }

    /// How many frames of an animation fill the duration, if there is one.
    pub fn frames_in_duration(&self) -> Option<u128> {
        let duration = self.duration?.as_secs_f64();
        Some((duration / self.delay_seconds()).round() as u128)
    }

    fn delay_seconds(&self) -> f64 {
        self.delay.map_or(USUAL_DELAY, |delay| delay.as_secs_f64())
    }

    /// How many views a flight has, and the timing that shows each once.
    pub fn for_flight(&self) -> Result<(usize, Timing)> {
        let delay = self.delay.unwrap_or(Duration::from_secs_f64(FLIGHT_DELAY));
        let mut seconds = FLIGHT_DURATION;
        if let Some(duration) = self.duration {
            seconds = duration.as_secs_f64();
            // A duration includes the hold, which takes the place of the last view's delay.
            if let Some(hold) = self.hold {
                seconds -= hold.as_secs_f64() - delay.as_secs_f64();
            }
        }
        let beats = (seconds / delay.as_secs_f64()).round() as usize;
        if beats > MOST_FLIGHT_FRAMES {
            let limit = grouped(MOST_FLIGHT_FRAMES);
            let cause = format!("the flight is past the limit of {limit} frames");
            return Err(Error::limit(cause).remedy(words!("lower {}", any_of([DURATION, FPS]))));
        }
        // A duration includes the way back too.
        let views = if self.bounce && self.duration.is_some() {
            beats / 2 + 1
        } else {
            beats
        };
        let timing = Timing {
            delay: Some(delay),
            ..self.clone()
        };
        Ok((views.max(2), timing))
    }
}

/// One frame's turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Beat {
    pub frame: usize,
    /// Hundredths of a second.
    pub ticks: u32,
    /// The same time, unrounded where the timing is exact.
    pub seconds: f64,
}

impl Beat {
    fn new(frame: usize, seconds: f64) -> Self {
        Self {
            frame,
            ticks: (seconds * 100.0).round() as u32,
            seconds,
        }
    }

    /// Its ticks, shared among as many copies of the frame as it takes for none to have over
    /// `most`.
    pub fn shares(self, most: u32) -> impl ExactSizeIterator<Item = u32> {
        let copies = self.ticks.div_ceil(most).max(1);
        (0..copies).map(move |copy| (self.ticks + copy) / copies)
    }
}

/// The frames of an animation in the order that they show, each with its time.
#[derive(Debug, Clone)]
pub struct Timeline {
    pub beats: Vec<Beat>,
    /// Total plays, where 0 is forever.
    pub plays: u32,
}

impl Timeline {
    pub fn new(plan: &Plan, timing: &Timing, job: &Job) -> Self {
        let plays = timing.plays.or(plan.pace.plays).unwrap_or(0);
        let mut schedule = Schedule::new(plan, timing, plays);
        let mut beats = match timing.duration {
            Some(duration) => schedule.beats_in(duration.as_secs_f64(), job),
            None => schedule.beats(&schedule.all_frames(), 1.0),
        };
        if !plan.pace.verbatim && !timing.exact {
            beats = round_for_players(&beats, schedule.last, job);
        }
        let timeline = Self { beats, plays };
        if timeline.seconds() > 60.0 && timing.duration.is_none() && !plan.pace.verbatim {
            let cause = words!("the animation lasts {:.0} seconds", timeline.seconds());
            job.note(cause.remedy(words!("{} sets its length", DURATION)));
        }
        timeline
    }

    /// A picture that does not move.
    pub fn single() -> Self {
        Self {
            beats: vec![Beat::new(0, 0.0)],
            plays: 1,
        }
    }

    /// The length of one play.
    pub fn seconds(&self) -> f64 {
        let ticks: f64 = self.beats.iter().map(|beat| f64::from(beat.ticks)).sum();
        ticks / 100.0
    }
}

/// The order of the frames and their times in seconds, before any rounding.
struct Schedule<'a> {
    /// The index of the last frame.
    last: usize,
    /// Every frame's delay, unless there are `own_delays`.
    shared_delay: f64,
    own_delays: Option<&'a [Duration]>,
    /// How long the last frame is held.
    hold: Option<f64>,
    /// How long other frames are held.
    pauses: &'a BTreeMap<usize, Duration>,
    /// What the pauses are multiplied by, so that they fit a duration.
    pause_scale: f64,
    bounce: bool,
    plays_once: bool,
}

impl<'a> Schedule<'a> {
    fn new(plan: &'a Plan, timing: &Timing, plays: u32) -> Self {
        let hold = match timing.duration {
            // A lone frame has the whole duration, held or not.
            Some(_) if plan.frames == 1 => None,
            Some(duration) => {
                let own = plan.pace.hold.map(|hold| hold.min(duration / 3));
                timing.hold.or(own)
            }
            None => timing.hold.or(plan.pace.hold),
        };
        let own_delays = match timing.delay {
            Some(_) => None,
            None => plan.pace.delays.as_deref(),
        };
        Self {
            last: plan.frames - 1,
            shared_delay: timing.delay_seconds(),
            own_delays,
            hold: hold.map(|hold| hold.as_secs_f64()),
            pauses: &plan.pace.pauses,
            pause_scale: 1.0,
            bounce: timing.bounce,
            plays_once: plays == 1,
        }
    }

    /// A beat for each of `frames`. The delays of those that are not held are times `stretch`.
    fn beats(&self, frames: &[usize], stretch: f64) -> Vec<Beat> {
        let beat = |&frame: &usize| match self.held(frame) {
            Some(seconds) => Beat::new(frame, seconds),
            None => Beat::new(frame, self.delay(frame) * stretch),
        };
        frames.iter().map(beat).collect()
    }

    /// Beats that last exactly `duration`.
    fn beats_in(&mut self, duration: f64, job: &Job) -> Vec<Beat> {
        self.fit_pauses(duration, job);
        let available = duration - self.held_time();
        let mut frames = self.all_frames();
        // Frames with delays of their own keep their rhythm. Equal ones are thinned, so that none
        // is rushed.
        let is_too_long = self.moving_time(&frames) > available + self.shared_delay / 2.0;
        if is_too_long && self.last > 0 && self.own_delays.is_none() {
            frames = self.frames_that_fit(available);
        }
        let stretch = available / self.moving_time(&frames).max(f64::MIN_POSITIVE);
        self.beats(&frames, stretch)
    }

    fn delay(&self, frame: usize) -> f64 {
        match self.own_delays {
            Some(delays) => delays[frame].as_secs_f64(),
            None => self.shared_delay,
        }
    }

    /// How long `frame` is held, if it is.
    fn held(&self, frame: usize) -> Option<f64> {
        if frame == self.last && self.hold.is_some() {
            return self.hold;
        }
        let pause = self.pauses.get(&frame)?;
        Some(pause.as_secs_f64() * self.pause_scale)
    }

    /// The time of all held frames in one play.
    fn held_time(&self) -> f64 {
        let frames = self.all_frames();
        frames
            .into_iter()
            .filter_map(|frame| self.held(frame))
            .sum()
    }

    /// The time of those of `frames` that are not held.
    fn moving_time(&self, frames: &[usize]) -> f64 {
        let moving = frames.iter().filter(|&&frame| self.held(frame).is_none());
        moving.map(|&frame| self.delay(frame)).sum()
    }

    /// Scales the pauses to fill `duration` if every frame is held, and otherwise to leave a tenth
    /// of it for the other frames.
    fn fit_pauses(&mut self, duration: f64, job: &Job) {
        let hold = self.hold.unwrap_or(0.0);
        let room = duration - hold;
        let paused = self.held_time() - hold;
        if paused > 0.0 && (0..=self.last).all(|frame| self.held(frame).is_some()) {
            self.pause_scale = room / paused;
        } else if paused > 0.9 * room {
            self.pause_scale = 0.9 * room / paused;
            job.note(words!(
                "the frames' own holds are cut short to fit the {}",
                DURATION
            ));
        }
    }

    /// Every frame, in the order of one play.
    fn all_frames(&self) -> Vec<usize> {
        self.with_bounce((0..=self.last).collect())
    }

    /// As many evenly spaced frames as fit in `seconds`, and all that pause, in the order of one
    /// play.
    fn frames_that_fit(&self, seconds: f64) -> Vec<usize> {
        let moving = (seconds / self.shared_delay + 1e-6) as usize;
        let beats = moving + usize::from(self.hold.is_some());
        let gaps = if self.bounce {
            beats / 2
        } else {
            beats.saturating_sub(1)
        };
        let gaps = gaps.clamp(1, self.last);
        let evenly_spaced = (0..=gaps).map(|index| (index * self.last + gaps / 2) / gaps);
        let mut frames: BTreeSet<usize> = evenly_spaced.collect();
        frames.extend(self.pauses.keys());
        self.with_bounce(frames.into_iter().collect())
    }

    /// `frames`, and then the way back if the animation bounces.
    fn with_bounce(&self, mut frames: Vec<usize>) -> Vec<usize> {
        if self.bounce {
            // A single play goes all the way back. A loop leaves the first frame to its next round.
            let end = if self.plays_once { 0 } else { 1 };
            for index in (end..frames.len() - 1).rev() {
                frames.push(frames[index]);
            }
        }
        frames
    }
}

/// Gives the beats ticks that players will honour.
///
/// It rounds the running time rather than each delay, so that errors never add up. A frame too
/// brief to show borrows a tick if that is enough, and otherwise gives its time to the next. The
/// first frame and frame `last` always show.
fn round_for_players(exact: &[Beat], last: usize, job: &Job) -> Vec<Beat> {
    let mut beats: Vec<Beat> = Vec::new();
    let mut elapsed_seconds = 0.0;
    let mut elapsed_ticks = 0;
    // The ticks that `beats` have so far.
    let mut given = 0;
    for &beat in exact {
        elapsed_seconds += beat.seconds;
        elapsed_ticks = (elapsed_seconds * 100.0 + 1e-4).round() as u64;
        let due = elapsed_ticks.saturating_sub(given);
        if beat.frame == last && due < SHORTEST_DELAY && beats.len() > 1 {
            // The last frame takes the place and the time of the one before.
            given -= beats.pop().map_or(0, |before| u64::from(before.ticks));
        } else if beat.frame != last && due == 0 && !beats.is_empty() {
            continue;
        }
        let ticks = elapsed_ticks.saturating_sub(given).max(SHORTEST_DELAY);
        given += ticks;
        beats.push(Beat {
            ticks: ticks as u32,
            ..beat
        });
    }
    if let Some(beat) = beats.last_mut() {
        beat.ticks += elapsed_ticks.saturating_sub(given) as u32;
    }
    if beats.len() < exact.len() {
        job.note(format!(
            "dropped {} of {} frames, because players show at most 50 a second",
            grouped(exact.len() - beats.len()),
            grouped(exact.len())
        ));
    }
    beats
}
