//! Draws a watched frame in its place, which is the terminal or a picture for the caller to show.

use crate::encode::png;
use crate::model::Animation;
use crate::render::{Appearance, Pages, Purpose, Size, Timing};
use crate::show::{Pane, Staging};
use crate::{Job, Result};

/// A picture with a longer side is slow to make and to send, so it is fitted to the shorter one.
const LONGEST_SIDE: usize = 1600;
const FITTED_SIDE: u32 = 800;

pub enum Place {
    Terminal(Pane),
    /// The latest PNG, until it is taken.
    Picture(Option<Vec<u8>>),
}

/// An animation that has been laid out for a place.
pub enum Staged {
    Characters(Box<Staging>),
    Pixels(Box<Pages>),
}

pub struct Viewer {
    place: Place,
    pub has_drawn: bool,
}

impl Viewer {
    pub fn new(place: Place) -> Self {
        Self {
            place,
            has_drawn: false,
        }
    }

    pub fn stage(
        &self,
        frames: &Animation,
        appearance: &Appearance,
        timing: &Timing,
        purpose: Purpose,
    ) -> Result<Staged> {
        // Nobody hears this job's notes.
        let job = Job::new().threads(1);
        if let Place::Terminal(pane) = &self.place {
            let staging = pane.stage(frames, appearance, timing, purpose, &job)?;
            return Ok(Staged::Characters(Box::new(staging)));
        }
        let mut pages = Pages::new(frames, appearance, timing, purpose, &job)?;
        if pages.layout.width.max(pages.layout.height) > LONGEST_SIDE {
            let mut smaller = appearance.sized(Size::Fit(FITTED_SIDE, FITTED_SIDE));
            smaller.paper = None;
            smaller.canvas = None;
            pages = Pages::new(frames, &smaller, timing, purpose, &job)?;
        }
        Ok(Staged::Pixels(Box::new(pages)))
    }

    /// Draws the frame that comes after this `share` of the animation, from 0 to 1.
    pub fn draw(&mut self, staged: &Staged, share: f64) -> Result<()> {
        let beats = match staged {
            Staged::Characters(staging) => &staging.timeline().beats,
            Staged::Pixels(pages) => &pages.timeline.beats,
        };
        let frame = beats[(share.min(1.0) * (beats.len() - 1) as f64) as usize].frame;
        match (&mut self.place, staged) {
            (Place::Terminal(pane), Staged::Characters(staging)) => pane.draw(staging, frame)?,
            (Place::Picture(latest), Staged::Pixels(pages)) => {
                let page = pages.page(frame)?;
                *latest = Some(png::of_band(&page.pixels(page.rect()), &page.table)?);
            }
            _ => unreachable!("a viewer draws only what it has staged"),
        }
        self.has_drawn = true;
        Ok(())
    }

    pub fn take_picture(&mut self) -> Option<Vec<u8>> {
        match &mut self.place {
            Place::Terminal(_) => None,
            Place::Picture(latest) => latest.take(),
        }
    }

    pub fn erase(&mut self) {
        if let Place::Terminal(pane) = &mut self.place {
            pane.erase();
        }
    }

    pub fn close(&mut self) {
        if let Place::Terminal(pane) = &mut self.place {
            pane.close();
        }
    }
}
