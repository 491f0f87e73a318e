//! One step of a world of any dimension: its distinct x,y planes, and where each lies.

use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use num_bigint::BigUint;

use super::MOST_DIMS;
use super::plane::Plane;
use crate::model::{Count, Region};

/// The coordinates of a plane after x and y. In a symmetric world it is a class of them: see
/// [`class_of`].
pub type PlaneKey = Vec<i32>;

/// `BINOMIALS[n][r]` is n choose r, for as many coordinates as a world can have.
pub static BINOMIALS: LazyLock<Vec<Vec<u128>>> = LazyLock::new(|| {
    let next = |row: &Vec<u128>| {
        Some(
            [0].iter()
                .chain(row)
                .zip(row.iter().chain(&[0]))
                .map(|(a, b)| a + b)
                .collect(),
        )
    };
    std::iter::successors(Some(vec![1]), next)
        .take(MOST_DIMS)
        .collect()
});

/// The key of the class of `coordinates`: each magnitude above 0, from the largest, followed by how
/// many coordinates have it.
pub fn class_of(coordinates: &[i32]) -> PlaneKey {
    let mut magnitudes: Vec<i32> = coordinates
        .iter()
        .map(|at| at.saturating_abs())
        .filter(|&at| at > 0)
        .collect();
    magnitudes.sort_unstable_by(|a, b| b.cmp(a));
    magnitudes
        .chunk_by(i32::eq)
        .flat_map(|equal| [equal[0], equal.len() as i32])
        .collect()
}

/// The live cells at one step, as a list of x,y planes and a map to those from the other
/// coordinates.
#[derive(Debug, Clone)]
pub struct Snapshot {
    /// The number of coordinates after x and y.
    axes: usize,
    /// Whether negating or permuting those coordinates changes nothing.
    symmetric: bool,
    /// The distinct planes, of which none is empty.
    planes: Vec<Plane>,
    /// Indices into `planes`, sorted by key.
    places: Vec<(PlaneKey, u32)>,
    /// These are kept, since each frame of trails asks many steps for them.
    bounds: OnceLock<Option<Region>>,
}

impl Snapshot {
    pub fn new(
        axes: usize,
        symmetric: bool,
        planes: Vec<Plane>,
        mut places: Vec<(PlaneKey, u32)>,
    ) -> Self {
        places.sort_unstable();
        Self {
            axes,
            symmetric,
            planes,
            places,
            bounds: OnceLock::new(),
        }
    }

    /// A world of two dimensions.
    pub fn flat(plane: Plane) -> Self {
        let planes: Vec<Plane> = Some(plane)
            .into_iter()
            .filter(|plane| !plane.is_empty())
            .collect();
        let places = planes.iter().map(|_| (PlaneKey::new(), 0)).collect();
        Self::new(0, false, planes, places)
    }

    pub fn plane(&self, coordinates: &[i32]) -> &Plane {
        let key = if self.symmetric {
            class_of(coordinates)
        } else {
            coordinates.to_vec()
        };
        let index = self.places.binary_search_by(|(other, _)| other.cmp(&key));
        index.map_or(Plane::empty(), |index| {
            &self.planes[self.places[index].1 as usize]
        })
    }

    /// The z of each plane in a world of three dimensions.
    pub fn levels(&self) -> impl Iterator<Item = i32> {
        self.places.iter().flat_map(|(key, _)| {
            let z = key.first().copied().unwrap_or(0);
            [Some(z), (self.symmetric && z != 0).then_some(-z)]
                .into_iter()
                .flatten()
        })
    }

    /// Each distinct plane, and how many times it occurs.
    pub fn copies(&self) -> impl Iterator<Item = (&Plane, BigUint)> {
        let mut copies = vec![BigUint::ZERO; self.planes.len()];
        for (key, plane) in &self.places {
            let mut ways = BigUint::from(1u8);
            let mut left = self.axes;
            if self.symmetric {
                for pair in key.chunks_exact(2) {
                    ways *= BINOMIALS[left][pair[1] as usize];
                    left -= pair[1] as usize;
                }
            }
            copies[*plane as usize] += ways << (self.axes - left);
        }
        self.planes.iter().zip(copies)
    }

    pub fn count(&self) -> Count {
        Count(
            self.copies()
                .map(|(plane, copies)| copies * plane.count())
                .sum(),
        )
    }

    /// The smallest region of x and y that holds every live cell.
    pub fn bounds(&self) -> Option<Region> {
        *self.bounds.get_or_init(|| {
            let each = self.planes.iter().filter_map(Plane::bounds);
            each.reduce(|all, one| all.union(one))
        })
    }

    /// The values that live cells have on one of the axes after x and y.
    pub fn reach(&self, axis: usize) -> Option<RangeInclusive<i32>> {
        if self.symmetric {
            let farthest = self.places.last()?.0.first().copied().unwrap_or(0);
            return Some(-farthest..=farthest);
        }
        let values = || self.places.iter().map(|(key, _)| key[axis]);
        Some(values().min()?..=values().max()?)
    }

    pub fn bytes(&self) -> usize {
        let places = self
            .places
            .iter()
            .map(|(key, _)| size_of::<(PlaneKey, u32)>() + 16 + size_of_val(&key[..]));
        size_of::<Self>()
            + self
                .planes
                .iter()
                .map(Plane::bytes)
                .chain(places)
                .sum::<usize>()
    }
}
