//! Which frame shows when.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use crate::model::setting::{DELAY, DURATION, FPS, HOLD, PLAYS};
use crate::model::{Error, Job, Plan, Result, any_of, grouped, words};

const USUAL_DELAY: f64 = 0.1;
const FLIGHT_DELAY: f64 = 0.04;
const FLIGHT_DURATION: f64 = 6.0;
/// In hundredths. Browsers play anything shorter as 10.
const SHORTEST_DELAY: u64 = 2;
const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);
const MOST_FLIGHT_FRAMES: usize = 1_000_000;
/// A GIF stores the plays after the first in 16 bits.
const MOST_PLAYS: u32 = 65_536;

/// `None` leaves a setting to the reel, or at its default.
#[derive(Debug, Clone, Default)]
pub struct Timing {
    pub delay: Option<Duration>,
    pub duration: Option<Duration>,
    pub hold: Option<Duration>,
    /// Total plays, where 0 is forever.
    pub plays: Option<u32>,
    pub bounce: bool,
    /// Keep every frame, however brief. Video has no shortest delay.
    pub exact: bool,
}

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
        if self
            .hold
            .zip(self.duration)
            .is_some_and(|(hold, duration)| hold >= duration)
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
        Some(
            (self.duration?.as_secs_f64()
                / self.delay.map_or(USUAL_DELAY, |delay| delay.as_secs_f64()))
            .round() as u128,
        )
    }

    /// How many views a flight has, and the timing that shows each once.
    pub fn for_flight(&self) -> Result<(usize, Timing)> {
        let delay = self.delay.unwrap_or(Duration::from_secs_f64(FLIGHT_DELAY));
        let hold = self
            .hold
            .filter(|_| self.duration.is_some())
            .map_or(0.0, |hold| hold.as_secs_f64() - delay.as_secs_f64());
        let beats = ((self
            .duration
            .map_or(FLIGHT_DURATION, |time| time.as_secs_f64())
            - hold)
            / delay.as_secs_f64())
        .round() as usize;
        if beats > MOST_FLIGHT_FRAMES {
            let limit = grouped(MOST_FLIGHT_FRAMES);
            return Err(
                Error::limit(format!("the flight is past the limit of {limit} frames"))
                    .remedy(words!("lower {}", any_of([DURATION, FPS]))),
            );
        }
        let views = if self.bounce && self.duration.is_some() {
            beats / 2 + 1
        } else {
            beats
        };
        Ok((
            views.max(2),
            Timing {
                delay: Some(delay),
                ..self.clone()
            },
        ))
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
    /// Its ticks, shared among as many copies of the frame as it takes for none to have over
    /// `most`.
    pub fn shares(self, most: u32) -> impl ExactSizeIterator<Item = u32> {
        let copies = self.ticks.div_ceil(most).max(1);
        (0..copies).map(move |copy| (self.ticks + copy) / copies)
    }
}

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
        timing
            .duration
            .iter()
            .for_each(|duration| schedule.fit_pauses(duration.as_secs_f64(), job));
        let (frames, stretch) = match timing.duration {
            Some(duration) => schedule.fitted_to(duration.as_secs_f64()),
            None => (schedule.in_order((0..plan.frames).collect()), 1.0),
        };
        let timed = frames.into_iter().map(|frame| {
            (
                frame,
                schedule
                    .held(frame)
                    .unwrap_or_else(|| schedule.delay(frame) * stretch),
            )
        });
        let beats = if plan.pace.verbatim || timing.exact {
            timed
                .map(|(frame, seconds)| Beat {
                    frame,
                    seconds,
                    ticks: (seconds * 100.0).round() as u32,
                })
                .collect()
        } else {
            round_running_time(timed, schedule.last, job)
        };
        let timeline = Self { beats, plays };
        if timeline.seconds() > 60.0 && timing.duration.is_none() && !plan.pace.verbatim {
            job.note(
                words!("the animation lasts {:.0} seconds", timeline.seconds())
                    .remedy(words!("{} sets its length", DURATION)),
            );
        }
        timeline
    }

    /// A picture that does not move.
    pub fn single() -> Self {
        Self {
            beats: vec![Beat {
                frame: 0,
                ticks: 0,
                seconds: 0.0,
            }],
            plays: 1,
        }
    }

    /// The length of one play.
    pub fn seconds(&self) -> f64 {
        self.beats
            .iter()
            .map(|beat| f64::from(beat.ticks))
            .sum::<f64>()
            / 100.0
    }
}

/// The order and the seconds of the frames, before any rounding.
struct Schedule<'a> {
    last: usize,
    usual: f64,
    own_delays: Option<&'a [Duration]>,
    hold: Option<f64>,
    pauses: &'a BTreeMap<usize, Duration>,
    /// The factor on those.
    patience: f64,
    bounce: bool,
    plays_once: bool,
}

impl<'a> Schedule<'a> {
    fn new(plan: &'a Plan, timing: &Timing, plays: u32) -> Self {
        let hold = match timing.duration {
            // A lone frame has the whole duration, held or not.
            Some(_) if plan.frames == 1 => None,
            Some(duration) => timing
                .hold
                .or(plan.pace.hold.map(|hold| hold.min(duration / 3))),
            None => timing.hold.or(plan.pace.hold),
        };
        Self {
            last: plan.frames - 1,
            usual: timing
                .delay
                .map_or(USUAL_DELAY, |delay| delay.as_secs_f64()),
            own_delays: plan
                .pace
                .delays
                .as_deref()
                .filter(|_| timing.delay.is_none()),
            hold: hold.map(|hold| hold.as_secs_f64()),
            pauses: &plan.pace.pauses,
            patience: 1.0,
            bounce: timing.bounce,
            plays_once: plays == 1,
        }
    }

    fn delay(&self, frame: usize) -> f64 {
        self.own_delays
            .map_or(self.usual, |delays| delays[frame].as_secs_f64())
    }

    fn held(&self, frame: usize) -> Option<f64> {
        let pause = || {
            self.pauses
                .get(&frame)
                .map(|pause| pause.as_secs_f64() * self.patience)
        };
        self.hold.filter(|_| frame == self.last).or_else(pause)
    }

    /// The time that is held in one play.
    fn held_time(&self) -> f64 {
        self.in_order((0..=self.last).collect())
            .into_iter()
            .filter_map(|frame| self.held(frame))
            .sum()
    }

    /// Pauses fill a duration if nothing else can, and otherwise leave a tenth of it.
    fn fit_pauses(&mut self, duration: f64, job: &Job) {
        let hold = self.hold.unwrap_or(0.0);
        let (room, paused) = (duration - hold, self.held_time() - hold);
        if paused > 0.0 && (0..=self.last).all(|frame| self.held(frame).is_some()) {
            self.patience = room / paused;
        } else if paused > 0.9 * room {
            self.patience = 0.9 * room / paused;
            job.note(words!(
                "the frames' own holds are cut short to fit the {}",
                DURATION
            ));
        }
    }

    /// A single play bounces all the way back. A loop leaves the first frame to its next round.
    fn in_order(&self, mut frames: Vec<usize>) -> Vec<usize> {
        if self.bounce {
            let back: Vec<usize> = frames[..frames.len() - 1]
                .iter()
                .skip(usize::from(!self.plays_once))
                .rev()
                .copied()
                .collect();
            frames.extend(back);
        }
        frames
    }

    /// The frames to show in `duration`, and the factor on their delays that fills it exactly.
    fn fitted_to(&self, duration: f64) -> (Vec<usize>, f64) {
        let wanted = duration - self.held_time();
        let moving_time = |frames: &[usize]| {
            frames
                .iter()
                .filter(|&&frame| self.held(frame).is_none())
                .map(|&frame| self.delay(frame))
                .sum::<f64>()
        };
        let mut frames = self.in_order((0..=self.last).collect());
        // Frames with delays of their own keep their rhythm; equal ones are thinned so that none is
        // rushed.
        if self.last > 0
            && self.own_delays.is_none()
            && moving_time(&frames) > wanted + self.usual / 2.0
        {
            let beats = (wanted / self.usual + 1e-6) as usize + usize::from(self.hold.is_some());
            let gaps = if self.bounce {
                beats / 2
            } else {
                beats.saturating_sub(1)
            }
            .clamp(1, self.last);
            let even = (0..=gaps).map(|index| (index * self.last + gaps / 2) / gaps);
            frames = self.in_order(
                even.chain(self.pauses.keys().copied())
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect(),
            );
        }
        let stretch = wanted / moving_time(&frames).max(f64::MIN_POSITIVE);
        (frames, stretch)
    }
}

/// Rounds the running time rather than each delay, so that errors never add up. A frame too brief
/// to show borrows a tick if that is enough, and otherwise gives its time to the next. The first
/// frame and frame `last` always show.
fn round_running_time(
    timed: impl Iterator<Item = (usize, f64)>,
    last: usize,
    job: &Job,
) -> Vec<Beat> {
    let mut beats: Vec<Beat> = Vec::new();
    let (mut clock, mut written, mut offered) = (0.0, 0, 0);
    for (frame, seconds) in timed {
        clock += seconds;
        offered += 1;
        let due = |written: u64| ((clock * 100.0 + 1e-4).round() as u64).saturating_sub(written);
        if frame == last && due(written) < SHORTEST_DELAY && beats.len() > 1 {
            written -= beats.pop().map_or(0, |beat| u64::from(beat.ticks));
        } else if due(written) == 0 && frame != last && !beats.is_empty() {
            continue;
        }
        let ticks = due(written).max(SHORTEST_DELAY);
        written += ticks;
        beats.push(Beat {
            frame,
            ticks: ticks as u32,
            seconds,
        });
    }
    let leftover = ((clock * 100.0 + 1e-4).round() as u64).saturating_sub(written) as u32;
    beats
        .last_mut()
        .into_iter()
        .for_each(|beat| beat.ticks += leftover);
    if beats.len() < offered {
        let dropped = grouped(offered - beats.len());
        job.note(format!(
            "dropped {dropped} of {} frames, because players show at most 50 a second",
            grouped(offered)
        ));
    }
    beats
}
