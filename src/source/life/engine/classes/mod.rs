//! Many dimensions from a flat start: one plane for each class of planes that symmetry makes equal.
//!
//! Negating or permuting the coordinates after x and y changes nothing, so a plane is known by how
//! many of them have each magnitude. The idea is Justin Le's and Michal Marsalek's. Entry j of a
//! class's key is the number of coordinates whose magnitude is at least j, and *bin* j is those
//! whose magnitude is exactly j:
//!
//! ```text
//! coordinates (0, -2, 1, 0, 1)    key 5 3 1 0 0    bins 2 2 1 0
//! ```
//!
//! A coordinate moves by at most 1, so classes S and T hold neighbouring planes, or *touch*,
//! exactly when `T[j+1] <= S[j] <= T[j-1]` for every j from 1.

mod keys;
mod prune;
mod push;
mod tree;
mod weight;

use self::keys::Keys;
use super::sums::{Distinct, Sums};
use super::tally::NeighborTotals;
use super::{Meter, Method, Stepper};
use crate::model::Result;
use crate::source::life::plane::Plane;
use crate::source::life::rule::Rule;
use crate::source::life::snapshot::Snapshot;

/// The engine for Life in many dimensions, which steps one x,y plane for each class of symmetric
/// planes.
pub struct Classes {
    rule: Rule,
    axes: usize,
    method: Method,
    planes: Vec<Plane>,
    live: Live,
}

/// The classes that hold live cells, and the plane of each.
struct Live {
    /// Before a step they end in at least two zeros, which leaves room to grow.
    keys: Keys,
    planes: Vec<u32>,
    /// The most entries of any key that are not zero.
    depth: usize,
}

impl Live {
    /// Builds it from keys of one width, which lie end to end in `entries`.
    fn new(entries: &[u8], width: usize, planes: Vec<u32>) -> Self {
        let depth = entries
            .chunks_exact(width)
            .map(|key| key.partition_point(|&entry| entry > 0))
            .max()
            .unwrap_or(1);
        let mut keys = Keys::new(depth + 2);
        let mut padded = vec![0; keys.width()];
        for key in entries.chunks_exact(width) {
            padded[..depth].copy_from_slice(&key[..depth]);
            keys.insert(&padded);
        }
        Self {
            keys,
            planes,
            depth,
        }
    }

    fn len(&self) -> usize {
        self.planes.len()
    }

    fn iter(&self) -> impl Iterator<Item = (&[u8], u32)> {
        self.keys.iter().zip(self.planes.iter().copied())
    }

    fn plane_of(&self, key: &[u8]) -> Option<u32> {
        self.keys.find(key).map(|class| self.planes[class])
    }
}

/// One step under way: what both methods read, and the classes that they have found to be alive
/// next.
struct Step<'a> {
    live: &'a Live,
    tally: NeighborTotals<'a>,
    distinct: Distinct,
    next_keys: Vec<u8>,
    next_planes: Vec<u32>,
}

impl Step<'_> {
    fn keep(&mut self, key: &[u8], cells: &[u64]) {
        if let Some(plane) = self.distinct.id(cells) {
            self.next_keys.extend_from_slice(key);
            self.next_planes.push(plane);
        }
    }

    fn bytes(&self) -> usize {
        /// A live class's share of the lists, and of a snapshot.
        const CLASS_BYTES: usize = 128;
        let sums = self.tally.sums;
        let classes = self.live.len() + self.next_planes.len();
        sums.bytes() + self.distinct.bytes(sums) + classes * (self.live.keys.width() + CLASS_BYTES)
    }
}

impl Classes {
    pub fn new(start: &Plane, rule: &Rule, axes: usize, method: Method) -> Self {
        let planes = if start.is_empty() {
            Vec::new()
        } else {
            vec![start.clone()]
        };
        let live = Live::new(&vec![axes as u8; planes.len()], 1, vec![0; planes.len()]);
        Self {
            rule: rule.clone(),
            axes,
            method,
            planes,
            live,
        }
    }

    /// Whether to step by pruning. That pays when most neighbours are past the cap, which takes
    /// many coordinates in few bins.
    fn prunes(&self) -> bool {
        match self.method {
            Method::Quickest => self.axes > 5 && self.live.depth <= self.axes + 2,
            method => method == Method::Prune,
        }
    }
}

impl Stepper for Classes {
    fn step(&mut self, meter: &mut Meter) -> Result<()> {
        let sums = Sums::new(&self.planes, meter)?;
        let tally = NeighborTotals::new(&sums, &self.rule);
        let distinct = Distinct::default();
        let mut step = Step {
            live: &self.live,
            tally,
            distinct,
            next_keys: Vec::new(),
            next_planes: Vec::new(),
        };
        if self.prunes() {
            prune::run(&mut step, meter)
        } else {
            push::run(&mut step, meter)
        }?;
        self.planes = step.distinct.into_planes(&sums);
        self.live = Live::new(&step.next_keys, self.live.keys.width(), step.next_planes);
        Ok(())
    }

    fn snapshot(&self) -> Snapshot {
        let class = |key: &[u8]| {
            let bins = (1..key.len() - 1)
                .rev()
                .map(|bin| [bin as i32, i32::from(key[bin] - key[bin + 1])]);
            bins.filter(|&[_, size]| size > 0).flatten().collect()
        };
        let places = self
            .live
            .iter()
            .map(|(key, plane)| (class(key), plane))
            .collect();
        Snapshot::new(self.axes, true, self.planes.clone(), places)
    }

    fn is_settled(&self) -> bool {
        self.planes.is_empty()
    }
}
