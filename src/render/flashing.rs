//! Detects an animation that flashes more than three times a second, which can harm some viewers.
//!
//! Each frame's lightness is estimated from a few hundred pixels. A flash is a large swing in that
//! lightness, and a swing back.

use super::{Band, ColorTable, Timeline};

/// The least change in lightness, from 0 to 1, that counts as a swing.
const SWING: f32 = 0.25;
const SWINGS_IN_THREE_FLASHES: usize = 6;
const TICKS_PER_SECOND: u64 = 100;
const MOST_FRAMES_PER_SECOND: usize = 50;

/// From 0 to 1.
pub fn mean_lightness(band: &Band, table: &ColorTable) -> f32 {
    const ROWS: usize = 64;
    const SAMPLES_PER_ROW: usize = 8;
    // Steps of the golden ratio spread the samples evenly, and fall in with no pattern's period.
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let mut total = 0.0;
    let mut samples = 0.0;
    for row in band.rows().step_by(band.height().div_ceil(ROWS)) {
        for _ in 0..SAMPLES_PER_ROW {
            let x = ((samples * GOLDEN).fract() * band.width as f64) as usize;
            total += table.color_of(&row[x * band.depth..]).lightness();
            samples += 1.0;
        }
    }
    (total / samples) as f32
}

/// Whether some second has more than three flashes. `lightness` has a value for each beat.
pub fn flashes(timeline: &Timeline, lightness: &[f32]) -> bool {
    swing_times(timeline, lightness)
        .windows(SWINGS_IN_THREE_FLASHES + 1)
        .any(|times| times[SWINGS_IN_THREE_FLASHES] - times[0] < TICKS_PER_SECOND)
}

/// The times, in ticks, at which the lightness swings the other way.
fn swing_times(timeline: &Timeline, lightness: &[f32]) -> Vec<u64> {
    let beats_played = match timeline.plays {
        0 => usize::MAX,
        plays => lightness.len().saturating_mul(plays as usize),
    };
    // One play and a second of the next are enough to see every flash.
    let beats_watched = beats_played.min(lightness.len() + MOST_FRAMES_PER_SECOND);
    let beats = timeline.beats.iter().zip(lightness).cycle();

    let mut times = Vec::new();
    let mut clock = 0;
    // The direction of the latest swing, and the farthest that it has gone.
    let mut was_rising = None;
    let mut extreme = lightness[0];
    for (beat, &now) in beats.take(beats_watched) {
        let is_rising = now > extreme;
        if was_rising == Some(is_rising) {
            extreme = now;
        } else if (now - extreme).abs() >= SWING {
            was_rising = Some(is_rising);
            extreme = now;
            times.push(clock);
        }
        // Browsers play a delay of under 2 ticks as 10.
        clock += u64::from(if beat.ticks < 2 { 10 } else { beat.ticks });
    }
    times
}
