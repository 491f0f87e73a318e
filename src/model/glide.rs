//! The path of a camera that follows something, along one axis.
//!
//! All frames are known, so the camera can set off early and need never lag. Its path is a string
//! through the target's places that is smoothed again and again, and pushed back wherever the
//! target would come near the edge of the view. Around a leap of the target nothing pushes, so the
//! camera glides across.

/// Each spreads a step by a variance of half a frame.
const PASSES: usize = 72;
/// The last few leave the margin aside, to round off the corners that pushing made.
const FREE_PASSES: usize = 6;
/// The frames on each side of a leap in which the target may be out of view.
const CROSSING: usize = 12;
/// Shares of the view: what is kept clear at its edges, and the least that counts as a leap.
const MARGIN: f64 = 0.2;
const LEAP: f64 = 0.5;

/// Where the target is in one frame, in cells from the start of the picture.
#[derive(Debug, Clone, Copy)]
pub struct Sighting {
    pub start: f64,
    pub end: f64,
    /// The mean place of its cells.
    pub middle: f64,
}

impl Sighting {
    pub fn lies_in(self, start: f64, view: f64) -> bool {
        start - 1e-6 <= self.start && self.end <= start + view + 1e-6
    }
}

/// Where a view of this length starts in each frame of a picture of that length. The first and the
/// last are whole numbers. There must be a sighting.
pub fn path(sightings: &[Option<Sighting>], view: f64, picture: f64) -> Vec<f64> {
    if view >= picture {
        return vec![((picture - view) / 2.0).floor(); sightings.len()];
    }
    let centred = |seen: &Sighting| {
        let middle = if seen.end - seen.start <= view {
            f64::midpoint(seen.start, seen.end)
        } else {
            seen.middle
        };
        (middle - view / 2.0).round().clamp(0.0, picture - view)
    };
    let mut last = sightings.iter().flatten().next().map_or(0.0, centred);
    let place = |seen: &Option<Sighting>| {
        last = seen.as_ref().map_or(last, centred);
        last
    };
    let mut path: Vec<f64> = sightings.iter().map(place).collect();

    let mut binding: Vec<Option<Sighting>> = sightings
        .iter()
        .map(|seen| seen.filter(|seen| seen.end - seen.start <= view))
        .collect();
    for leap in (1..path.len()).filter(|&index| (path[index] - path[index - 1]).abs() > LEAP * view)
    {
        binding[leap.saturating_sub(CROSSING)..(leap + CROSSING).min(path.len())].fill(None);
    }
    for left in (0..PASSES).rev() {
        let margin = if left < FREE_PASSES {
            0.0
        } else {
            MARGIN * view
        };
        let mut before = path[0];
        for index in 1..path.len().saturating_sub(1) {
            let mut start = (before + 2.0 * path[index] + path[index + 1]) / 4.0;
            if let Some(seen) = binding[index] {
                let margin = margin.min((view - (seen.end - seen.start)) / 2.0);
                start = start.max(seen.end + margin - view).min(seen.start - margin);
            }
            before = std::mem::replace(&mut path[index], start.clamp(0.0, picture - view));
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(at: f64) -> Option<Sighting> {
        Some(Sighting {
            start: at,
            end: at + 1.0,
            middle: at + 0.5,
        })
    }

    fn steps(path: &[f64]) -> Vec<f64> {
        path.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    #[test]
    fn a_wanderer_stays_in_view_and_the_speed_changes_gently() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..100 {
            let (view, mut at, mut pace) = (f64::from(random.u8(8..60)), 100.0, 0.0);
            let wander = |_| {
                pace = if random.u8(..10) == 0 {
                    f64::from(random.i8(-1..=1))
                } else {
                    pace
                };
                at = f64::clamp(at + pace, 0.0, 199.0);
                cell(at)
            };
            let sightings: Vec<_> = (0..300).map(wander).collect();
            let path = path(&sightings, view, 200.0);
            assert!(
                sightings
                    .iter()
                    .flatten()
                    .zip(&path)
                    .all(|(seen, &start)| seen.lies_in(start, view))
            );
            assert!(
                path.iter()
                    .all(|start| (0.0..=200.0 - view).contains(start))
            );
            assert!(
                steps(&steps(&path)).iter().all(|change| change.abs() < 0.5),
                "{view}"
            );
        }
    }

    #[test]
    fn a_leap_is_crossed_in_many_frames_and_a_gap_is_waited_out() {
        let sightings = [
            vec![None; 5],
            vec![cell(50.0); 60],
            vec![None; 5],
            vec![cell(150.0); 60],
        ]
        .concat();
        let path = path(&sightings, 21.0, 200.0);
        assert_eq!((path[0], path[129]), (40.0, 140.0));
        assert!(
            steps(&path).iter().all(|step| (-1e-9..10.0).contains(step)),
            "{path:?}"
        );
    }
}
