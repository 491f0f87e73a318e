//! A straight line or an arc, of which outlines and strokes are made.

use super::Place;

/// Y points down, so a positive angle is clockwise.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stretch {
    pub from: Place,
    pub to: Place,
    /// 0 if it is straight. An arc is at most half a circle, and its radius is positive if it turns
    /// clockwise.
    pub radius: f64,
}

/// A place rounded so far that two ways of working it out give the same key.
pub type PlaceKey = [i64; 2];
pub const KEYS_A_PITCH: i64 = 4096;

pub fn key_of(place: Place) -> PlaceKey {
    // The offset makes every place positive, and keeps round numbers away from the edges between keys.
    const OFFSET: f64 = 1e9 + 0.4321;
    place.map(|at| (at * KEYS_A_PITCH as f64 + OFFSET) as i64)
}

pub fn distance(one: Place, other: Place) -> f64 {
    let across = other[0] - one[0];
    let down = other[1] - one[1];
    (across * across + down * down).sqrt()
}

/// The place that lies `length` times `direction` from `start`.
pub fn moved(start: Place, direction: Place, length: f64) -> Place {
    [0, 1].map(|axis| start[axis] + length * direction[axis])
}

/// The sine of the angle from one direction to the other, times both their lengths.
pub fn cross(one: Place, other: Place) -> f64 {
    one[0] * other[1] - one[1] * other[0]
}

/// The cosine of that angle, times both their lengths.
pub fn dot(one: Place, other: Place) -> f64 {
    one[0] * other[0] + one[1] * other[1]
}

fn turned([x, y]: Place, angle: f64) -> Place {
    let (sine, cosine) = angle.sin_cos();
    [x * cosine - y * sine, x * sine + y * cosine]
}

impl Stretch {
    pub fn straight(from: Place, to: Place) -> Self {
        Self::arc(from, to, 0.0)
    }

    pub fn arc(from: Place, to: Place, radius: f64) -> Self {
        Self { from, to, radius }
    }

    /// The sides of the polygon with these `corners`, without any of no length.
    pub fn polygon(corners: &[Place]) -> Vec<Self> {
        let next = corners.iter().cycle().skip(1);
        let sides = corners.iter().zip(next).filter(|(from, to)| from != to);
        sides.map(|(&from, &to)| Self::straight(from, to)).collect()
    }

    pub fn reversed(self) -> Self {
        Self::arc(self.to, self.from, -self.radius)
    }

    /// From its start to its end.
    pub fn step(self) -> Place {
        moved(self.to, self.from, -1.0)
    }

    /// The length of that step.
    pub fn chord(self) -> f64 {
        distance(self.from, self.to)
    }

    /// The angle through which it turns.
    pub fn sweep(self) -> f64 {
        if self.radius == 0.0 {
            return 0.0;
        }
        2.0 * (self.chord() / (2.0 * self.radius)).clamp(-1.0, 1.0).asin()
    }

    /// The way that it runs at this `share` of its length, as a step of 1.
    pub fn direction_at(self, share: f64) -> Place {
        let along_chord = moved([0.0; 2], self.step(), 1.0 / self.chord());
        if self.radius == 0.0 {
            return along_chord;
        }
        turned(along_chord, (share - 0.5) * self.sweep())
    }

    /// The place at this `share` of its length.
    pub fn at(self, share: f64) -> Place {
        if share == 1.0 {
            return self.to;
        }
        if self.radius == 0.0 {
            return moved(self.from, self.step(), share);
        }
        let chord = 2.0 * self.radius * (share * self.sweep() / 2.0).sin();
        moved(self.from, self.direction_at(share / 2.0), chord)
    }

    /// The share of a straight stretch at which it comes nearest to `place`.
    pub fn nearest_share(self, place: Place) -> f64 {
        let step = self.step();
        (dot(moved(place, self.from, -1.0), step) / dot(step, step)).clamp(0.0, 1.0)
    }

    /// How far `place` lies from a straight stretch.
    pub fn distance_to(self, place: Place) -> f64 {
        distance(self.at(self.nearest_share(place)), place)
    }

    /// The part between two shares of its length.
    pub fn part(self, start: f64, end: f64) -> Self {
        Self::arc(self.at(start), self.at(end), self.radius)
    }

    /// Equal parts that each turn through no more than `angle`.
    pub fn parts(self, angle: f64) -> impl Iterator<Item = Self> {
        let count = (self.sweep().abs() / angle).ceil().max(1.0);
        let share = move |part: usize| part as f64 / count;
        (0..count as usize).map(move |part| self.part(share(part), share(part + 1)))
    }

    /// The shares of a straight stretch at which it enters and leaves the box between two corners,
    /// by Liang and Barsky's method. `None` if it misses the box.
    pub fn shares_within(self, [least, most]: [Place; 2]) -> Option<[f64; 2]> {
        let step = self.step();
        let mut enters: f64 = 0.0;
        let mut leaves: f64 = 1.0;
        for axis in 0..2 {
            let share_at = |edge: f64| (edge - self.from[axis]) / step[axis];
            let one = share_at(least[axis]);
            let other = share_at(most[axis]);
            enters = enters.max(one.min(other));
            leaves = leaves.min(one.max(other));
        }
        (enters < leaves).then_some([enters, leaves])
    }
}
