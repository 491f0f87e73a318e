//! Playing the pages in time: each beat's pixels beside those of the beat before, drawn once and in parallel.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::{Band, ColorTable, Pages};
use crate::model::setting::{DELAY, DURATION, EVERY, SCALE, SIZE};
use crate::model::{Job, Result};

/// Copies of a frame that a thread may hold: its own, the one before, and what it makes of them.
const COPIES: u128 = 3;

impl Pages {
    /// Fails if one whole frame is past the memory limit.
    pub fn afford_frame(&self, job: &Job) -> Result<()> {
        job.afford(self.frame_bytes(), "one frame", format!("lower {SIZE} or {SCALE}"))
    }

    fn frame_bytes(&self) -> u128 {
        self.layout.width as u128 * self.layout.height as u128 * self.table.depth() as u128
    }

    /// Runs `work` on each beat's index, its pixels and those of the beat before, both as `prepare` left them. Hands
    /// the results to `consume` in order, with the index.
    pub fn play<T: Send>(
        &self,
        job: &Job,
        prepare: impl Fn(Band) -> Band + Sync,
        work: impl Fn(usize, &Band, Option<&Band>) -> Result<T> + Sync,
        mut consume: impl FnMut(usize, T) -> Result<()>,
    ) -> Result<()> {
        self.afford_frame(job)?;
        let beats = &self.timeline.beats;
        let affordable = (u128::from(job.max_memory) / (COPIES * self.frame_bytes())).clamp(1, job.threads as u128);
        let stage = job.stage("frames", Some(beats.len() as u64));
        let relay = Relay::default();
        let mut brightness = Vec::with_capacity(beats.len());
        let draw = |index: usize| {
            let mut baton = Baton { relay: &relay, index, pixels: None };
            let page = self.page(beats[index].frame)?;
            let pixels = page.pixels(page.rect());
            let (lightness, pixels) = (mean_lightness(&pixels, &self.table), Arc::new(prepare(pixels)));
            baton.pixels = Some(Arc::clone(&pixels));
            drop(baton);
            let before = index.checked_sub(1).and_then(|index| relay.take(index));
            Ok((index, work(index, &pixels, before.as_deref())?, lightness))
        };
        job.part(affordable as usize).map_ordered(beats.len(), draw, |(index, result, lightness)| {
            brightness.push(lightness);
            consume(index, result)?;
            stage.advance(1)
        })?;
        if self.flashes(&brightness) {
            let remedy =
                if self.flies() { format!("a longer {DURATION}") } else { format!("{EVERY} 2, or a longer {DELAY}") };
            job.note(format!(
                "the animation flashes more than three times a second, which can harm some viewers; try {remedy}"
            ));
        }
        Ok(())
    }

    /// Whether brightness swings back and forth more than three times in some second.
    fn flashes(&self, brightness: &[f32]) -> bool {
        const SWING: f32 = 0.25;
        const SWINGS_IN_THREE_FLASHES: usize = 6;
        let rounds = if self.timeline.plays == 0 { usize::MAX } else { self.timeline.plays as usize };
        let shown = self.timeline.beats.iter().zip(brightness).cycle();
        let (mut clock, mut extreme, mut rising) = (0, brightness[0], None);
        let mut turns: Vec<u64> = Vec::new();
        // One play and a second's worth of the next are enough to see every flash.
        for (beat, &now) in shown.take(brightness.len().saturating_mul(rounds).min(brightness.len() + 50)) {
            if rising == Some(now > extreme) {
                extreme = now;
            } else if (now - extreme).abs() >= SWING {
                (rising, extreme) = (Some(now > extreme), now);
                turns.push(clock);
            }
            clock += if beat.ticks < 2 { 10 } else { u64::from(beat.ticks) };
        }
        turns.windows(SWINGS_IN_THREE_FLASHES + 1).any(|run| run[SWINGS_IN_THREE_FLASHES] - run[0] < 100)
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
    /// `None` if that beat failed, in which case its error ends the run.
    fn take(&self, index: usize) -> Option<Arc<Band>> {
        let waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let arrival = self.arrived.wait_while(waiting, |waiting| !waiting.contains_key(&index));
        arrival.unwrap_or_else(PoisonError::into_inner).remove(&index).flatten()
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
        self.relay.waiting.lock().unwrap_or_else(PoisonError::into_inner).insert(self.index, self.pixels.take());
        self.relay.arrived.notify_all();
    }
}
