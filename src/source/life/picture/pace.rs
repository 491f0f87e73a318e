//! Chooses the step of Life that each frame of a flight shows. Time passes at a step a frame where
//! the view is closest, and faster as it widens.
//!
//! The speed is a power of the view's width, the one that ends the flight on its last step.

/// For views of these `widths`, the frame that each shows, from 0 to `last`. `None` if an even pace
/// is as good.
pub fn quickening(widths: &[f64], last: usize) -> Option<Vec<usize>> {
    let closest = widths.iter().copied().fold(f64::MAX, f64::min);
    let zooms: Vec<f64> = widths
        .windows(2)
        .map(|pair| pair[0].min(pair[1]) / closest)
        .collect();
    if last <= zooms.len() || zooms.iter().all(|&zoom| zoom < 2.0) {
        return None;
    }
    let (mut low, mut high) = (0.0, 64.0);
    for _ in 0..64 {
        let power = (low + high) / 2.0;
        let is_short = zooms.iter().map(|zoom| zoom.powf(power)).sum::<f64>() < last as f64;
        *if is_short { &mut low } else { &mut high } = power;
    }
    let mut frames = vec![0];
    let mut time = 0.0;
    for speed in zooms.iter().map(|zoom| zoom.powf(low)) {
        time += speed;
        // Round steps let HashLife meet the same squares again.
        let grain = 1 << (speed as usize / 8).max(1).ilog2();
        frames.push((time as usize / grain * grain).clamp(frames[frames.len() - 1], last));
    }
    frames[zooms.len()] = last;
    Some(frames)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_follows_the_zoom_either_way() {
        let out: Vec<f64> = (0..150).map(|view| 50.0 * 1.04f64.powi(view)).collect();
        let gaps = |widths: &[f64]| -> Vec<usize> {
            quickening(widths, 1_000_000)
                .unwrap()
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .collect()
        };
        let (outward, inward) = (
            gaps(&out),
            gaps(&out.iter().rev().copied().collect::<Vec<_>>()),
        );
        assert!(outward[0] == 1 && outward[148] > 30_000 && inward[0] > 30_000 && inward[148] <= 2);
        assert!(outward.iter().chain(&inward).all(|&gap| gap > 0));
        assert_eq!(
            (quickening(&out, 100), quickening(&[5.0; 150], 1000)),
            (None, None)
        );
    }
}
