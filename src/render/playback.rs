//! Playing the pages in time: each beat's pixels beside those of the beat before, drawn once and in
//! parallel.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::{Band, ColorTable, Page, Pages};
use crate::model::setting::{DELAY, DURATION, EVERY, SCALE, SIZE};
use crate::model::{Job, Rect, Result, any_of, locked, words};

/// Copies of a frame that a thread may hold: its own, the one before, and what it makes of them.
const COPIES: u128 = 3;

/// What an encoder can do with less than a whole frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    Never,
    /// Those that reach the left edge.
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

    /// The pixels in which beat `index`, whose page this is, may differ from the one before; if
    /// they are few.
    fn changed(&self, index: usize, page: &Page, parts: Parts) -> Option<Rect> {
        let beats = &self.timeline.beats;
        let before = beats[index.checked_sub(1).filter(|_| parts != Parts::Never)?].frame;
        let cells = self
            .animation()
            .reel()
            .changed(before, beats[index].frame)?;
        let changed = page.pixels_of(cells);
        let (x, y) = (
            if parts == Parts::FromTheLeft {
                0
            } else {
                changed.x & !1
            },
            changed.y & !1,
        );
        // Both beats' pixels are then drawn here, which pays only for a small part.
        Some(Rect {
            x,
            y,
            width: changed.right() - x,
            height: changed.bottom() - y,
        })
        .filter(|it| 4 * it.area() < page.rect().area())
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
        let beats = &self.timeline.beats;
        let affordable = (u128::from(job.max_memory) / (COPIES * self.frame_bytes()))
            .clamp(1, job.threads as u128);
        let stage = job.stage("frames", Some(beats.len() as u64));
        let relay = Relay::default();
        let mut brightness: Vec<f32> = Vec::with_capacity(beats.len());
        let drawn = |page: &Page, rect: Rect| {
            let pixels = page.pixels(rect);
            (
                mean_lightness(&pixels, &self.table) * rect.area() as f32
                    / page.rect().area() as f32,
                prepare(pixels),
            )
        };
        let draw = |index: usize| {
            let mut baton = Baton {
                relay: &relay,
                index,
                pixels: None,
            };
            let page = self.page(beats[index].frame)?;
            let earlier = |rect: Rect| {
                self.page(beats[index - 1].frame)
                    .map(|page| drawn(&page, rect))
            };
            let (rect, is_part) = self
                .changed(index, &page, parts)
                .map_or((page.rect(), false), |rect| (rect, true));
            let (lightness, now) = drawn(&page, rect);
            let now = Arc::new(now);
            baton.pixels = (!is_part).then(|| Arc::clone(&now));
            drop(baton);
            let (lost, before) = match index.checked_sub(1).map(|index| relay.take(index)) {
                None => (None, None),
                Some(Some(whole)) if !is_part => (None, Some(whole)),
                Some(_) => earlier(rect).map(|(lightness, band)| {
                    (is_part.then_some(lightness), Some(Arc::new(band)))
                })?,
            };
            Ok((
                index,
                work(Shown {
                    corner: (rect.x, rect.y),
                    now: &now,
                    before: before.as_deref(),
                })?,
                lightness,
                lost,
            ))
        };
        job.part(affordable as usize).map_ordered(
            beats.len(),
            draw,
            |(index, result, lightness, lost)| {
                brightness.push(
                    lightness
                        + lost
                            .zip(brightness.last())
                            .map_or(0.0, |(lost, last)| last - lost),
                );
                consume(index, result)?;
                stage.advance(1)
            },
        )?;
        if self.flashes(&brightness) {
            let warning = words!(
                "the animation flashes more than three times a second, which can harm some viewers"
            );
            job.note(if self.flies() {
                warning.remedy(words!("try a longer {}", DURATION))
            } else {
                warning
                    .remedy(words!("try {} 2", EVERY))
                    .remedy(words!("try a longer {}", DELAY))
            });
        }
        Ok(())
    }

    /// Whether brightness swings back and forth more than three times in some second.
    fn flashes(&self, brightness: &[f32]) -> bool {
        const SWING: f32 = 0.25;
        const SWINGS_IN_THREE_FLASHES: usize = 6;
        let rounds = if self.timeline.plays == 0 {
            usize::MAX
        } else {
            self.timeline.plays as usize
        };
        let shown = self.timeline.beats.iter().zip(brightness).cycle();
        let (mut clock, mut extreme, mut rising) = (0, brightness[0], None);
        let mut turns: Vec<u64> = Vec::new();
        // One play and a second's worth of the next are enough to see every flash.
        for (beat, &now) in shown.take(
            brightness
                .len()
                .saturating_mul(rounds)
                .min(brightness.len() + 50),
        ) {
            if rising == Some(now > extreme) {
                extreme = now;
            } else if (now - extreme).abs() >= SWING {
                (rising, extreme) = (Some(now > extreme), now);
                turns.push(clock);
            }
            clock += if beat.ticks < 2 {
                10
            } else {
                u64::from(beat.ticks)
            };
        }
        turns
            .windows(SWINGS_IN_THREE_FLASHES + 1)
            .any(|run| run[SWINGS_IN_THREE_FLASHES] - run[0] < 100)
    }
}

/// From a few hundred scattered pixels.
fn mean_lightness(band: &Band, table: &ColorTable) -> f32 {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let (mut total, mut samples) = (0.0, 0.0);
    for row in band.rows().step_by(band.height().div_ceil(64)) {
        for _ in 0..8 {
            let x = ((samples * GOLDEN).fract() * band.width as f64) as usize;
            total += table.color_of(&row[x * band.depth..]).lightness();
            samples += 1.0;
        }
    }
    (total / samples) as f32
}

/// Passes each beat's pixels on to whichever thread has the next beat.
#[derive(Default)]
struct Relay {
    waiting: Mutex<HashMap<usize, Option<Arc<Band>>>>,
    arrived: Condvar,
}

impl Relay {
    /// `None` if that beat was drawn only in part, or failed.
    fn take(&self, index: usize) -> Option<Arc<Band>> {
        let waiting = locked(&self.waiting);
        let arrival = self
            .arrived
            .wait_while(waiting, |waiting| !waiting.contains_key(&index));
        arrival
            .unwrap_or_else(PoisonError::into_inner)
            .remove(&index)
            .flatten()
    }
}

/// Is passed on when dropped, so that a beat that fails leaves nobody waiting.
struct Baton<'a> {
    relay: &'a Relay,
    index: usize,
    pixels: Option<Arc<Band>>,
}

impl Drop for Baton<'_> {
    fn drop(&mut self) {
        locked(&self.relay.waiting).insert(self.index, self.pixels.take());
        self.relay.arrived.notify_all();
    }
}
