//! A few dimensions: each plane is kept under its coordinates, and adds up the 3, 9, 27 or 81
//! planes around it.
//!
//! From a flat start, only the planes whose coordinates are sorted and not negative are kept, and
//! the others are looked up through those. Unlike the keys of `classes`, these do not grow as a
//! pattern travels.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sums::{Distinct, Sums};
use super::tally::NeighborTotals;
use super::{Meter, Stepper};
use crate::model::Result;
use crate::source::life::pattern::Start;
use crate::source::life::plane::Plane;
use crate::source::life::rule::Rule;
use crate::source::life::snapshot::{Snapshot, class_of};

pub const MOST_AXES: usize = 4;

type Place = [i32; MOST_AXES];

/// The engine for Life with up to four axes after x and y, which keeps a map from those coordinates
/// to planes.
pub struct LatticeEngine {
    rule: Rule,
    axes: usize,
    symmetric: bool,
    offsets: Vec<Place>,
    planes: Vec<Plane>,
    live: FxHashMap<Place, u32>,
}

impl LatticeEngine {
    pub fn new(start: &Start, rule: &Rule, axes: usize) -> Self {
        let offset = |number: i32| {
            std::array::from_fn(|axis| {
                if axis < axes {
                    number / 3i32.pow(axis as u32) % 3 - 1
                } else {
                    0
                }
            })
        };
        let place =
            |key: &Vec<i32>| std::array::from_fn(|axis| key.get(axis).copied().unwrap_or(0));
        Self {
            rule: rule.clone(),
            axes,
            symmetric: start.axes() == 0,
            offsets: (0..3i32.pow(axes as u32)).map(offset).collect(),
            planes: start.planes.values().cloned().collect(),
            live: start.planes.keys().map(place).zip(0..).collect(),
        }
    }

    fn around(&self, place: Place) -> impl Iterator<Item = Place> {
        self.offsets.iter().map(move |offset| {
            let mut other: Place = std::array::from_fn(|axis| place[axis] + offset[axis]);
            if self.symmetric {
                other = other.map(i32::abs);
                other.sort_unstable_by(|a, b| b.cmp(a));
            }
            other
        })
    }
}

impl Stepper for LatticeEngine {
    fn step(&mut self, meter: &mut Meter) -> Result<()> {
        let sums = Sums::new(&self.planes, meter)?;
        let tally = NeighborTotals::new(&sums, &self.rule);
        let targets: FxHashSet<Place> = self
            .live
            .keys()
            .flat_map(|&place| self.around(place))
            .collect();
        let fixed =
            sums.bytes() + self.planes.iter().map(Plane::bytes).sum::<usize>() + targets.len() * 96;
        let mut distinct = Distinct::default();
        let mut live = FxHashMap::default();
        let mut totals = vec![0; tally.words()];
        let mut next = vec![0; sums.words()];
        let mut sources = Vec::new();
        for (done, &target) in targets.iter().enumerate() {
            sources.clear();
            sources.extend(
                self.around(target)
                    .filter_map(|place| self.live.get(&place).copied()),
            );
            sources.sort_unstable();
            totals.fill(0);
            sources
                .chunk_by(u32::eq)
                .for_each(|equal| tally.add(&mut totals, equal[0], equal.len() as u64));
            tally.decide(&totals, self.live.get(&target).copied(), &mut next);
            live.extend(distinct.id(&next).map(|plane| (target, plane)));
            meter.afford(fixed + distinct.bytes(&sums))?;
            if done % 64 == 63 {
                meter.report(done as f64 / targets.len() as f64)?;
            }
        }
        (self.planes, self.live) = (distinct.into_planes(&sums), live);
        Ok(())
    }

    fn snapshot(&self) -> Snapshot {
        let key = |place: &Place| {
            if self.symmetric {
                class_of(place)
            } else {
                place[..self.axes].to_vec()
            }
        };
        let places = self
            .live
            .iter()
            .map(|(place, &plane)| (key(place), plane))
            .collect();
        Snapshot::new(self.axes, self.symmetric, self.planes.clone(), places)
    }

    fn is_settled(&self) -> bool {
        self.live.is_empty()
    }
}
