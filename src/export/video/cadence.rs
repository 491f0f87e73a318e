//! Frames of any lengths at one steady rate, which every player and editor understands.
//!
//! The rate is that of the typical frame, or the least multiple of it at which every frame starts
//! on time. A longer frame is then several copies, which cost almost nothing once compressed.

/// The most frames a second.
pub const FASTEST: f64 = 120.0;
/// How far from its time a frame may start or end, in seconds: half a frame at 30 a second.
const TOLERANCE: f64 = 0.017;
/// The seconds that browsers give a frame with no delay.
const UNTIMED: f64 = 0.1;

#[derive(Debug, PartialEq, Eq)]
pub struct Cadence {
    /// So many frames in so many seconds.
    pub rate: (u32, u32),
    /// How many times each frame is sent.
    pub copies: Vec<usize>,
}

impl Cadence {
    /// `lengths` are in seconds, and there is at least one.
    pub fn new(lengths: &[f64]) -> Self {
        let lengths: Vec<f64> = lengths
            .iter()
            .map(|&length| if length > 0.0 { length } else { UNTIMED })
            .collect();
        let typical = *lengths
            .clone()
            .select_nth_unstable_by((lengths.len() - 1) / 2, f64::total_cmp)
            .1;
        let mut rates = (1..)
            .map(|multiple| f64::from(multiple) / typical)
            .take_while(|&rate| rate <= FASTEST);
        let rate = rates
            .find(|&rate| keeps_time(&lengths, rate))
            .unwrap_or(FASTEST);
        let mut copies: Vec<usize> = ends(&lengths, rate).map(|(copies, _)| copies).collect();
        show_both_ends(&mut copies);
        Self {
            rate: fraction(rate),
            copies,
        }
    }
}

/// For each frame, its copies at `rate`, and how many seconds from its time it ends.
fn ends(lengths: &[f64], rate: f64) -> impl Iterator<Item = (usize, f64)> {
    lengths
        .iter()
        .scan((0.0, 0.0), move |(clock, sent): &mut (f64, f64), length| {
            *clock += length;
            // The nudge rounds every exact half the same way.
            let due = (*clock * rate + 1e-4).round();
            Some((
                (due - std::mem::replace(sent, due)) as usize,
                (due / rate - *clock).abs(),
            ))
        })
}

fn keeps_time(lengths: &[f64], rate: f64) -> bool {
    ends(lengths, rate).all(|(copies, error)| copies > 0 && error <= TOLERANCE)
}

/// The first and last frames always show, in the place of their nearest neighbours.
fn show_both_ends(copies: &mut [usize]) {
    for _ in 0..2 {
        if copies[0] == 0 {
            let last = copies.len() - 1;
            copies[..last]
                .iter_mut()
                .find(|copies| **copies > 0)
                .into_iter()
                .for_each(|copies| *copies -= 1);
            copies[0] = 1;
        }
        copies.reverse();
    }
}

/// The first convergent of the continued fraction that is as close as a delay in nanoseconds can
/// tell.
fn fraction(rate: f64) -> (u32, u32) {
    let mut earlier = (0.0, 1.0);
    let mut latest = (1.0, 0.0);
    let mut rest = rate;
    loop {
        let term = rest.floor();
        (earlier, latest) = (
            latest,
            (term * latest.0 + earlier.0, term * latest.1 + earlier.1),
        );
        if (latest.0 / latest.1 - rate).abs() <= rate * 2e-7 {
            return (latest.0 as u32, latest.1 as u32);
        }
        rest = 1.0 / (rest - term);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_frames_are_sent_once_at_their_own_rate() {
        for (length, rate) in [
            (0.1, (10, 1)),
            (0.033_333_333, (30, 1)),
            (0.016_666_667, (60, 1)),
            (0.07, (100, 7)),
            (5.0, (1, 5)),
        ] {
            assert_eq!(
                Cadence::new(&[length; 1000]),
                Cadence {
                    rate,
                    copies: vec![1; 1000]
                }
            );
        }
    }

    #[test]
    fn a_held_frame_is_repeated() {
        assert_eq!(
            Cadence::new(&[0.1, 0.1, 2.0]),
            Cadence {
                rate: (10, 1),
                copies: vec![1, 1, 20]
            }
        );
        assert_eq!(
            Cadence::new(&[1.0, 1.0, 0.25]),
            Cadence {
                rate: (4, 1),
                copies: vec![4, 4, 1]
            }
        );
    }

    #[test]
    fn any_frames_keep_their_length_and_both_ends() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..2000 {
            let longest = [0.002, 0.05, 3.0][random.usize(..3)];
            let lengths: Vec<f64> = (0..random.usize(1..40))
                .map(|_| 1e-4 + random.f64() * longest)
                .collect();
            let Cadence { rate, copies } = Cadence::new(&lengths);
            let seconds =
                copies.iter().sum::<usize>() as f64 * f64::from(rate.1) / f64::from(rate.0);
            assert!(
                (seconds - lengths.iter().sum::<f64>()).abs() <= TOLERANCE + 1e-4,
                "{lengths:?}"
            );
            assert!(copies[0] > 0 && copies[copies.len() - 1] > 0, "{lengths:?}");
        }
    }
}
