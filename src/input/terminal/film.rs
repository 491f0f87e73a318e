//! Turns the [camera's](super::camera) snapshots of the screen into frames, and drops the others.
//!
//! Without times, every pass is a frame, unless the next only lays sprites over it. With times, the
//! [sampler](super::sampler) chooses. A program that is over in an instant has no pace worth
//! keeping, so it keeps every picture that it drew.

use super::pace::INSTANT;
use super::pass::End;
use super::sampler::Sampler;
use super::shot::{Moment, Shot};
use super::shown::Shown;
use crate::input::line::{Colors, Line};

/// The most memory for the pictures of a program that may turn out to be over in an instant.
const MOST_INSTANT_BYTES: usize = 16 << 20;

/// Holds snapshots of a screen until it is known which are frames, and then passes those on as
/// lines.
pub struct Film {
    /// Chooses frames by their times. It is `None` if the input has no times.
    sampler: Option<Sampler>,
    /// A picture that may only be waiting for its sprites, where there are no times.
    held: Option<Shot>,
    pub has_sprites: bool,
    /// Every picture so far, while the program may yet be over in an instant. `None` once it has
    /// run for longer, or if there are no times.
    brief_run: Option<BriefRun>,
    /// The shots that were chosen, and are not yet handed on.
    frames: Vec<Shot>,
    /// Whether the next line that is handed on opens a screen.
    pub opens: bool,
}

/// Every picture so far.
#[derive(Default)]
struct BriefRun {
    began: Option<u32>,
    pictures: Vec<Shot>,
    bytes: usize,
}

impl Film {
    pub fn new(is_timed: bool) -> Self {
        Self {
            sampler: is_timed.then(Sampler::default),
            held: None,
            has_sprites: false,
            brief_run: is_timed.then(BriefRun::default),
            frames: Vec::new(),
            opens: true,
        }
    }

    /// Looks at `moment`, and calls `shoot` if the screen may be a frame.
    /// Tells whether a pause has surely ended a frame.
    pub fn see(
        &mut self,
        mut moment: Moment,
        shoot: impl FnOnce() -> Shot,
        shown: &mut Shown,
    ) -> bool {
        let Some(sampler) = &mut self.sampler else {
            if moment.end.is_some() && moment.has_news {
                self.take_untimed(Shot { moment, ..shoot() });
            }
            if moment.end.is_some_and(|end| end != End::Overdraws) {
                self.frames.extend(self.held.take());
            }
            self.hand_on(shown);
            return false;
        };
        // A frame whose top has been handed on needs its bottom.
        moment.is_final |= !self.opens && (moment.end.is_some() || moment.is_pause());
        self.brief_run
            .take_if(|brief_run| moment.has_news && brief_run.is_over(moment));
        let is_picture = moment.is_final || moment.is_clearing || moment.starts_over();
        let brief_run = self.brief_run.as_mut().filter(|_| is_picture);
        let is_wanted = sampler.wants(moment, &mut self.frames);
        let shot = (moment.has_news && (is_wanted || brief_run.is_some()))
            .then(|| Shot { moment, ..shoot() });
        if let Some((brief_run, shot)) = brief_run.zip(shot.as_ref()) {
            brief_run.push(shot.clone());
        }
        let is_settled = shot
            .filter(|_| is_wanted)
            .is_some_and(|shot| sampler.offer(shot, &mut self.frames));
        if self
            .brief_run
            .as_ref()
            .is_some_and(|brief_run| brief_run.bytes > MOST_INSTANT_BYTES)
        {
            self.release(shown);
        } else if self.brief_run.is_none() || !self.opens {
            self.hand_on(shown);
        }
        is_settled && moment.is_pause()
    }

    fn take_untimed(&mut self, shot: Shot) {
        // A small patch between a picture and the next start is that picture's sprites.
        let are_sprites =
            |held: &mut Shot| shot.moment.starts_over() && 2 * shot.cells < held.cells;
        self.has_sprites |= self.held.take_if(are_sprites).is_some();
        self.frames.extend(self.held.replace(shot));
    }

    /// Hands on a row ahead of the rest of its screen. With `is_scrolling`, a pause may end a frame
    /// before it.
    pub fn pass_on(&mut self, line: Line, is_scrolling: bool, shown: &mut Shown) {
        self.release(shown);
        self.brief_run = None;
        let line = self.opening(line, shown);
        if is_scrolling {
            shown.push_scrolling(line)
        } else {
            shown.push_row(line)
        }
    }

    /// Hands on all that is held.
    pub fn release(&mut self, shown: &mut Shown) {
        self.frames.extend(self.held.take());
        if let Some(sampler) = &mut self.sampler {
            sampler.release(&mut self.frames);
        }
        if let Some(brief_run) = &mut self.brief_run {
            let pictures = std::mem::take(&mut brief_run.pictures);
            brief_run.bytes = 0;
            if pictures.len() > self.frames.len() {
                self.frames = pictures;
            }
        }
        self.hand_on(shown);
    }

    fn hand_on(&mut self, shown: &mut Shown) {
        for shot in std::mem::take(&mut self.frames) {
            for line in shot.lines {
                let line = self.opening(
                    Line {
                        time: shot.moment.time,
                        ..line
                    },
                    shown,
                );
                shown.push_row(line);
            }
            self.opens = true;
        }
    }

    fn opening(&mut self, line: Line, shown: &mut Shown) -> Line {
        shown.traits.screens += u64::from(self.opens);
        Line {
            after_break: std::mem::take(&mut self.opens),
            ..line
        }
    }
}

impl BriefRun {
    fn is_over(&mut self, moment: Moment) -> bool {
        let began = *self.began.get_or_insert(moment.time);
        moment.time.saturating_sub(began) > INSTANT || moment.gap >= INSTANT && !moment.is_final
    }

    fn push(&mut self, picture: Shot) {
        let bytes = |line: &Line| {
            size_of::<Line>() + line.text.len() + line.colors.len() * size_of::<Colors>()
        };
        self.bytes += picture.lines.iter().map(bytes).sum::<usize>();
        self.pictures.push(picture);
    }
}
