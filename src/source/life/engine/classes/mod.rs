//! Many dimensions from a flat start: one plane for each class of planes that symmetry makes equal.
//!
//! Negating or permuting the coordinates after x and y changes nothing, so a plane is known by how many of them have
//! each magnitude. The idea is Justin Le's and Michal Marsalek's. Entry j of a class's key is the number of
//! coordinates whose magnitude is at least j, and *bin* j is those whose magnitude is exactly j:
//!
//! ```text
//! coordinates (0, -2, 1, 0, 1)    key 5 3 1 0 0    bins 2 2 1 0
//! ```
//!
//! A coordinate moves by at most 1, so classes S and T hold neighbouring planes, or *touch*, exactly when
//! `T[j+1] <= S[j] <= T[j-1]` for every j from 1.

mod prune;
mod push;
mod tree;
mod weight;

use rustc_hash::FxHashMap;

use super::sums::{Distinct, Sums};
use super::tally::Tally;
use super::{Engine, Meter, Method};
use crate::model::Result;
use crate::source::life::plane::Plane;
use crate::source::life::rule::Rule;
use crate::source::life::snapshot::Snapshot;

pub struct Classes {
    rule: Rule,
    axes: usize,
    method: Method,
    planes: Vec<Plane>,
    live: Live,
}

/// The classes that hold live cells, and the plane of each.
struct Live {
    /// The length of every key. Before a step they end in two zeros, which leaves room to grow.
    width: usize,
    keys: Vec<u8>,
    planes: Vec<u32>,
}

impl Live {
    fn new(width: usize) -> Self {
        Self { width, keys: Vec::new(), planes: Vec::new() }
    }

    fn len(&self) -> usize {
        self.planes.len()
    }

    fn key(&self, class: usize) -> &[u8] {
        &self.keys[class * self.width..][..self.width]
    }

    fn iter(&self) -> impl Iterator<Item = (&[u8], u32)> {
        self.keys.chunks_exact(self.width).zip(self.planes.iter().copied())
    }

    fn push(&mut self, key: &[u8], plane: u32) {
        self.keys.extend(key.iter().chain(std::iter::repeat(&0)).take(self.width));
        self.planes.push(plane);
    }

    /// The same classes, with keys that are just wide enough for a step.
    fn padded(&self) -> Self {
        let used = self.iter().map(|(key, _)| key.partition_point(|&entry| entry > 0)).max().unwrap_or(1);
        let mut padded = Self::new(used + 2);
        self.iter().for_each(|(key, plane)| padded.push(key, plane));
        padded
    }
}

/// One step under way: what both methods read, and the classes that they have found to be alive next.
struct Step<'a> {
    live: &'a Live,
    plane_of: FxHashMap<&'a [u8], u32>,
    tally: Tally<'a>,
    distinct: Distinct,
    next: Live,
}

impl Step<'_> {
    fn keep(&mut self, key: &[u8], cells: &[u64]) {
        if let Some(plane) = self.distinct.id(cells) {
            self.next.push(key, plane);
        }
    }

    /// What one key takes in a hash table, with the table's slack.
    fn entry_bytes(&self) -> usize {
        self.live.width + 80
    }

    fn bytes(&self) -> usize {
        let sums = self.tally.sums;
        sums.bytes() + self.distinct.bytes(sums) + (self.live.len() + self.next.len()) * self.entry_bytes()
    }
}

impl Classes {
    pub fn new(start: &Plane, rule: &Rule, axes: usize, method: Method) -> Self {
        let (mut live, mut planes) = (Live::new(3), Vec::new());
        if !start.is_empty() {
            live.push(&[axes as u8], 0);
            planes.push(start.clone());
        }
        Self { rule: rule.clone(), axes, method, planes, live }
    }

    /// Pruning pays when most neighbours are past the cap, which takes many coordinates in few bins.
    fn prunes(&self) -> bool {
        match self.method {
            Method::Quickest => self.axes > 6 && self.live.width <= self.axes + 4,
            method => method == Method::Prune,
        }
    }
}

impl Engine for Classes {
    fn step(&mut self, meter: &mut Meter) -> Result<()> {
        let sums = Sums::new(&self.planes, meter)?;
        let mut step = Step {
            live: &self.live,
            plane_of: self.live.iter().collect(),
            tally: Tally::new(&sums, &self.rule),
            distinct: Distinct::default(),
            next: Live::new(self.live.width),
        };
        if self.prunes() { prune::run(&mut step, meter) } else { push::run(&mut step, meter) }?;
        (self.planes, self.live) = (step.distinct.into_planes(&sums), step.next.padded());
        Ok(())
    }

    fn snapshot(&self) -> Snapshot {
        let class = |key: &[u8]| {
            let bins = (1..key.len() - 1).rev().map(|bin| [bin as i32, i32::from(key[bin] - key[bin + 1])]);
            bins.filter(|&[_, size]| size > 0).flatten().collect()
        };
        let places = self.live.iter().map(|(key, plane)| (class(key), plane)).collect();
        Snapshot::new(self.axes, true, self.planes.clone(), places)
    }

    fn is_settled(&self) -> bool {
        self.planes.is_empty()
    }
}
