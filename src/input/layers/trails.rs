//! Works out where each dot came from, so that it can leave a trail.
//!
//! Dots have no names. Two are the same if they have the same place in the list. Where some were
//! born or died, or the list was shuffled, two are the same if each is the other's nearest. A leap
//! over half the picture is taken for a wrap around its edge, and leaves no trail.

use rustc_hash::FxHashMap;

use super::Layers;
use super::record::{FrameLayers, GivenLayer};
use crate::input::reel::Recorded;
use crate::input::spool::Records;
use crate::model::{Job, Layer, Place, Result, is_placed};

/// A move is little up to this share of the picture's longer side, or this many cells.
const LITTLE_SHARE: f64 = 0.1;
const LITTLE_CELLS: f64 = 1.5;
/// A move that is not little, and is this many times the usual one, is that of a dot which was
/// replaced. A list has been shuffled if it makes the usual move so much longer than nearness does.
const FAR_LONGER: f64 = 3.0;
/// The most dots of one bucket that are searched. More than this lie on top of each other.
const MOST_IN_A_BUCKET: usize = 32;

/// From one place to another.
type Move = [Place; 2];

/// The moves of every frame's dots.
pub struct Trails {
    /// For each frame, the ends of its moves in place of its dots.
    moves: Records,
    /// The frames whose moves are shown.
    length: usize,
}

impl Trails {
    pub fn new(layers: &Layers, reel: &Recorded, length: usize, job: &Job) -> Result<Self> {
        let canvas = reel.plan.canvas;
        let size = [canvas.width() as f64, canvas.height() as f64];
        let placed = |index| layers.placed(index, &reel.stored.placement(index, canvas)?);
        let moves_into = |index| {
            let now = placed(index)?;
            let mut record = FrameLayers {
                previous: now.previous,
                layers: Vec::new(),
            };
            let before = now.previous.map(placed).transpose()?;
            for (color, places) in now.dots() {
                let mut earlier = before.iter().flat_map(|before| before.dots());
                if let Some((_, earlier)) = earlier.find(|(other, _)| *other == color) {
                    let ends = moves(earlier, places, size).into_flattened();
                    record.layers.push(GivenLayer::Dots(color, ends));
                }
            }
            Ok(record.to_bytes())
        };
        let mut moves = Records::new(job);
        job.map_ordered(reel.plan.frames, moves_into, |record| moves.push(&record))?;
        Ok(Self { moves, length })
    }

    /// The trails behind the dots of frame `index`, with the oldest moves first.
    pub fn of_frame(&self, index: usize, crowd: usize) -> Result<Vec<Layer>> {
        let mut trails = Vec::new();
        let mut frame = Some(index);
        for age in 0..self.length {
            let Some(index) = frame else { break };
            let record = FrameLayers::from_bytes(&self.moves.get(index)?);
            frame = record.previous;
            for layer in record.layers.into_iter().rev() {
                if let GivenLayer::Dots(color, ends) = layer {
                    trails.push(Layer::Trails {
                        color,
                        moves: ends.as_chunks().0.to_vec(),
                        age,
                        length: self.length,
                        crowd,
                    });
                }
            }
        }
        trails.reverse();
        Ok(trails)
    }
}

/// The moves from the dots `before` to those `after`, in a picture of this `size`.
fn moves(before: &[Place], after: &[Place], size: [f64; 2]) -> Vec<Move> {
    let mut moves = matched(before, after, size);
    let wraps = |[from, to]: &Move, axis: usize| {
        let step = (to[axis] - from[axis]).abs();
        step > LITTLE_CELLS && step > size[axis] / 2.0
    };
    moves.retain(|ends| ends[0] != ends[1] && !wraps(ends, 0) && !wraps(ends, 1));
    moves
}

fn matched(before: &[Place], after: &[Place], size: [f64; 2]) -> Vec<Move> {
    if before.len() != after.len() {
        return by_nearness(before, after, size);
    }
    let pairs = before.iter().zip(after).map(|(&from, &to)| [from, to]);
    let mut in_order: Vec<Move> = pairs.filter(|ends| ends.iter().all(is_placed)).collect();
    let usual = median_length(&in_order);
    let little = (LITTLE_SHARE * size[0].max(size[1])).max(LITTLE_CELLS);
    if usual > little {
        let near = by_nearness(before, after, size);
        let has_most = 2 * near.len() > in_order.len();
        if has_most && FAR_LONGER * median_length(&near) < usual {
            return near;
        }
    }
    let longest = little.max(FAR_LONGER * usual);
    in_order.retain(|&[from, to]| squared_distance(from, to) <= longest * longest);
    in_order
}

/// It is 0 if there are no moves.
fn median_length(moves: &[Move]) -> f64 {
    let squared = moves.iter().map(|&[from, to]| squared_distance(from, to));
    let mut squared: Vec<f64> = squared.collect();
    if squared.is_empty() {
        return 0.0;
    }
    let (_, median, _) = squared.select_nth_unstable_by(moves.len() / 2, f64::total_cmp);
    median.sqrt()
}

fn by_nearness(before: &[Place], after: &[Place], size: [f64; 2]) -> Vec<Move> {
    // A bucket holds about one dot, if they are spread over the picture.
    let side = (size[0] * size[1] / before.len().max(1) as f64).sqrt();
    let earlier = Buckets::new(before, side);
    let later = Buckets::new(after, side);
    let move_to = |&to: &Place| {
        let from = earlier.nearest(to)?;
        (later.nearest(from)? == to).then_some([from, to])
    };
    after.iter().filter_map(move_to).collect()
}

fn squared_distance(one: Place, other: Place) -> f64 {
    (one[0] - other[0]).powi(2) + (one[1] - other[1]).powi(2)
}

/// Places sorted into squares, so that those near any place are found at once.
struct Buckets {
    side: f64,
    places: FxHashMap<[i64; 2], Vec<Place>>,
}

impl Buckets {
    fn new(places: &[Place], side: f64) -> Self {
        let mut buckets = Self {
            side,
            places: FxHashMap::default(),
        };
        for &place in places.iter().filter(|place| is_placed(place)) {
            let square = buckets.square_of(place);
            let bucket = buckets.places.entry(square).or_default();
            if bucket.len() < MOST_IN_A_BUCKET {
                bucket.push(place);
            }
        }
        buckets
    }

    fn square_of(&self, place: Place) -> [i64; 2] {
        place.map(|at| (at / self.side).floor() as i64)
    }

    /// The nearest place in the square of `place` and the eight around it.
    fn nearest(&self, place: Place) -> Option<Place> {
        let [x, y] = self.square_of(place);
        let around = |at: i64| at.saturating_sub(1)..=at.saturating_add(1);
        let squares = around(y).flat_map(|y| around(x).map(move |x| [x, y]));
        let near = squares
            .filter_map(|square| self.places.get(&square))
            .flatten();
        let distance = |other: &Place| squared_distance(*other, place);
        near.copied()
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_keep_their_trails_when_others_die_or_the_list_is_shuffled() {
        let before: Vec<Place> = (0..25)
            .map(|it| [it % 5 * 8, it / 5 * 8].map(f64::from))
            .collect();
        let stepped: Vec<Place> = before.iter().map(|&[x, y]| [x + 1.0, y]).collect();
        let mut shuffled = stepped.clone();
        fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
        for after in [&stepped[..], &stepped[3..], &shuffled] {
            let found = moves(&before, after, [40.0; 2]);
            assert_eq!(found.len(), after.len());
            assert!(found.iter().all(|&[[x, y], to]| to == [x + 1.0, y]));
        }
    }

    #[test]
    fn dots_that_pass_each_other_are_told_apart_by_their_order() {
        let found = moves(
            &[[4.0, 0.0], [5.0, 0.1]],
            &[[5.0, 0.0], [4.0, 0.1]],
            [40.0; 2],
        );
        assert_eq!(found, [[[4.0, 0.0], [5.0, 0.0]], [[5.0, 0.1], [4.0, 0.1]]]);
    }

    #[test]
    fn fast_dots_keep_their_order() {
        let before = [[0.0, 0.0], [12.0, 1.0]];
        let after = [[6.0, 0.0], [5.0, 1.0]];
        let found = moves(&before, &after, [40.0; 2]);
        assert_eq!(found, [[before[0], after[0]], [before[1], after[1]]]);
    }

    #[test]
    fn a_wrap_leaves_no_trail() {
        assert!(moves(&[[39.0, 5.0]], &[[0.0, 5.0]], [40.0; 2]).is_empty());
    }
}
