//! Draws an animation's frames in parallel, and gives each to an encoder beside the frame before
//! it.
//!
//! An encoder needs both, in order to store only what changed. So that no frame is drawn twice,
//! each thread hands its pixels over to the thread that has the next frame. Where the reel knows
//! that few cells changed, a thread instead draws just that part of both frames.
//!
//! A *beat* is one frame's turn in the timeline.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::flashing::{flashes, mean_lightness};
use super::{Band, Page, Pages};
use crate::model::{Job, Message, Rect, Result, any_of, locked, words};
use crate::settings::{DELAY, DURATION, EVERY, SCALE, SIZE};

/// Copies of a frame that a thread may hold: its own, the one before, and what it makes of them.
const COPIES: u128 = 3;

/// Which parts of a frame an encoder can take in place of the whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    Never,
    /// Only those that reach the left edge.
    FromTheLeft,
    Any,
}

/// The part of a beat that may differ from the beat before, or else all of it.
pub struct Shown<'a> {
    /// Its left and top on the page, which are even.
    pub corner: (usize, usize),
    pub now: &'a Band,
    pub before: Option<&'a Band>,
}

impl Pages {
    /// Fails if one whole frame is past the memory limit.
    pub fn afford_frame(&self, job: &Job) -> Result<()> {
        job.afford(
            self.frame_bytes(),
            "one frame",
            [words!("lower {}", any_of([SIZE, SCALE]))],
        )
    }

    fn frame_bytes(&self) -> u128 {
        self.layout.width as u128 * self.layout.height as u128 * self.table.depth() as u128
    }

    /// Runs `work` on each beat's pixels and those of the beat before, both as `prepare` left them.
    /// Hands the results to `consume` in order, with the beat's index.
    pub fn play<T: Send>(
        &self,
        job: &Job,
        parts: Parts,
        prepare: impl Fn(Band) -> Band + Sync,
        work: impl Fn(Shown) -> Result<T> + Sync,
        mut consume: impl FnMut(usize, T) -> Result<()>,
    ) -> Result<()> {
        self.afford_frame(job)?;
        let affordable = u128::from(job.max_memory) / (COPIES * self.frame_bytes());
        let threads = affordable.clamp(1, job.threads as u128) as usize;
        let count = self.timeline.beats.len();
        let stage = job.stage("frames", Some(count as u64));
        let player = Player {
            pages: self,
            parts,
            prepare: &prepare,
            mailbox: Mailbox::default(),
        };

        let mut lightness: Vec<f32> = Vec::with_capacity(count);
        let produce = |index: usize| player.play_beat(index, &work);
        job.part(threads).map_ordered(count, produce, |played| {
            lightness.push(played.lightness.of_page(lightness.last().copied()));
            consume(played.index, played.result)?;
            stage.advance(1)
        })?;
        if flashes(&self.timeline, &lightness) {
            job.note(self.warning_of_flashes());
        }
        Ok(())
    }

    fn warning_of_flashes(&self) -> Message {
        let cause = "the animation flashes more than three times a second, which can harm some \
                     viewers";
        let warning = Message::from(cause);
        if self.flies() {
            warning.remedy(words!("try a longer {}", DURATION))
        } else {
            warning
                .remedy(words!("try {} 2", EVERY))
                .remedy(words!("give a longer {}", DELAY))
        }
    }
}

/// What the threads of one [`Pages::play`] share.
struct Player<'a> {
    pages: &'a Pages,
    parts: Parts,
    prepare: &'a (dyn Fn(Band) -> Band + Sync),
    mailbox: Mailbox,
}

/// A rectangle of one page.
struct Drawn {
    pixels: Arc<Band>,
    /// What the rectangle adds to the mean lightness of the page.
    lightness: f32,
}

/// What a thread made of one beat.
struct Played<T> {
    index: usize,
    result: T,
    lightness: Lightness,
}

/// The lightness of what was drawn for a beat.
struct Lightness {
    now: f32,
    /// If only a part was drawn, the lightness that this part had in the beat before.
    replaced: Option<f32>,
}

impl Lightness {
    /// The lightness of the whole page, given that of the page `before`.
    fn of_page(&self, before: Option<f32>) -> f32 {
        match (before, self.replaced) {
            (Some(before), Some(replaced)) => self.now + (before - replaced),
            _ => self.now,
        }
    }
}

impl Player<'_> {
    fn play_beat<T>(&self, index: usize, work: impl Fn(Shown) -> Result<T>) -> Result<Played<T>> {
        let mut handover = Handover {
            mailbox: &self.mailbox,
            index,
            pixels: None,
        };
        let page = self.page(index)?;
        let part = self.changed_part(index, &page);
        let rect = part.unwrap_or(page.rect());
        let now = self.draw(&page, rect);
        if part.is_none() {
            handover.pixels = Some(Arc::clone(&now.pixels));
        }
        drop(handover);

        let mut before = None;
        let mut replaced = None;
        if index > 0 {
            // This is taken even where it is of no use, so that its memory is freed.
            before = self.mailbox.take(index - 1).filter(|_| part.is_none());
            if before.is_none() {
                let redrawn = self.draw(&self.page(index - 1)?, rect);
                before = Some(redrawn.pixels);
                replaced = part.map(|_| redrawn.lightness);
            }
        }
        let result = work(Shown {
            corner: (rect.x, rect.y),
            now: &now.pixels,
            before: before.as_deref(),
        })?;
        let lightness = Lightness {
            now: now.lightness,
            replaced,
        };
        Ok(Played {
            index,
            result,
            lightness,
        })
    }

    /// The page of beat `index`.
    fn page(&self, index: usize) -> Result<Page> {
        self.pages.page(self.pages.timeline.beats[index].frame)
    }

    fn draw(&self, page: &Page, rect: Rect) -> Drawn {
        let pixels = page.pixels(rect);
        let mean = mean_lightness(&pixels, &self.pages.table);
        Drawn {
            lightness: mean * rect.area() as f32 / page.rect().area() as f32,
            pixels: Arc::new((self.prepare)(pixels)),
        }
    }

    /// The part of `page`, which is that of beat `index`, that may differ from the beat before.
    /// `None` if the whole page is to be drawn.
    fn changed_part(&self, index: usize, page: &Page) -> Option<Rect> {
        if index == 0 || self.parts == Parts::Never || !self.pages.changes_with_cells() {
            return None;
        }
        let beats = &self.pages.timeline.beats;
        let reel = self.pages.animation().reel();
        let mut units = reel.changed(beats[index - 1].frame, beats[index].frame)?;
        if let Some(honeycomb) = &self.pages.honeycomb {
            units = honeycomb.units_of(units);
        }
        let changed = page.pixels_of(units);
        // WebP can place a part only at even coordinates.
        let x = match self.parts {
            Parts::FromTheLeft => 0,
            _ => changed.x & !1,
        };
        let y = changed.y & !1;
        let part = Rect {
            x,
            y,
            width: changed.right() - x,
            height: changed.bottom() - y,
        };
        // A part is drawn for both beats, which pays only if it is small.
        (4 * part.area() < page.rect().area()).then_some(part)
    }
}

/// Holds each beat's pixels until the thread that has the next beat takes them.
#[derive(Default)]
struct Mailbox {
    /// By the beat's index.
    waiting: Mutex<HashMap<usize, Option<Arc<Band>>>>,
    arrived: Condvar,
}

impl Mailbox {
    /// Waits for beat `index`. `None` if that was drawn only in part, or failed.
    fn take(&self, index: usize) -> Option<Arc<Band>> {
        let is_missing = |waiting: &mut HashMap<_, _>| !waiting.contains_key(&index);
        let mut waiting = self
            .arrived
            .wait_while(locked(&self.waiting), is_missing)
            .unwrap_or_else(PoisonError::into_inner);
        waiting.remove(&index).flatten()
    }
}

/// A guard that puts a beat's pixels in the mailbox when it is dropped. So even a beat that fails
/// leaves no thread waiting for it.
struct Handover<'a> {
    mailbox: &'a Mailbox,
    index: usize,
    pixels: Option<Arc<Band>>,
}

impl Drop for Handover<'_> {
    fn drop(&mut self) {
        locked(&self.mailbox.waiting).insert(self.index, self.pixels.take());
        self.mailbox.arrived.notify_all();
    }
}
