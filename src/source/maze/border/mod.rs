//! Makes the cells at the edge of a maze meet a smooth outline.
//!
//! The cells all lie within the outline, so their own edge is a staircase. Wherever a side between
//! two cells ends on the staircase, a *spoke* runs on to the outline. The stairs between two spokes
//! then give way to the stretch of outline between their feet.
//!
//! ```text
//!       ┌───┐              ___.───.
//!   ┌───┤   │     →      /   │    │
//!   │   │   │           │    │    │
//! ```
//!
//! Each stair is replaced by a path between the same two ends. So the maze stays shut, whatever the
//! outline is like. Stairs stay as they are where no outline is near, and where a spoke or the outline
//! would lie across a passage, as in a narrow neck or on a bridge. So every passage stays open too.

mod fitting;
mod outline;

use std::collections::BTreeMap;
use std::ops::Range;

use arrayvec::ArrayVec;

use self::fitting::Fitting;
pub use self::outline::Outline;
use super::plane::{CellMap, Lattice};
use crate::model::{Edge, Job, Place, Result, Stretch, Tile};

/// The least distance from the outline to the middle of a cell, and to the middle of a side between
/// two cells, in strides. With less, a passage would be choked.
const CLEARANCE: f64 = 0.44;
const SIDE_CLEARANCE: f64 = 0.3;

/// The cells that have changed their shapes.
#[derive(Default)]
pub struct Border {
    pub cells: BTreeMap<Tile, BorderCell>,
}

#[derive(Default)]
pub struct BorderCell {
    /// The sides that it keeps, whose corners may have moved.
    pub edges: ArrayVec<Edge, 6>,
    pub rims: Vec<Rim>,
    pub spokes: Vec<Spoke>,
    /// The corners of its floor, clockwise.
    pub floor: Vec<Place>,
    /// The least and the greatest corner of a box that holds all of those.
    pub bounds: [Place; 2],
}

/// The stretch of outline that takes the place of some of a cell's sides.
pub struct Rim {
    /// The tiles that lay beyond those sides.
    pub beyond: ArrayVec<Tile, 6>,
    pub points: Vec<Place>,
}

pub struct Spoke {
    pub line: Stretch,
    /// The pairs of tiles whose sides end at it. It is a wall if any of those is shut.
    pub pairs: Vec<[Tile; 2]>,
}

impl Rim {
    pub fn pieces(&self) -> impl Iterator<Item = Stretch> {
        let pieces = self
            .points
            .windows(2)
            .map(|ends| Stretch::straight(ends[0], ends[1]));
        pieces.filter(|piece| piece.chord() > 1e-6)
    }

    /// Each piece, after the length of those before it.
    pub fn measured(&self) -> impl Iterator<Item = (f64, Stretch)> {
        self.pieces().scan(0.0, |passed, piece| {
            let before = *passed;
            *passed += piece.chord();
            Some((before, piece))
        })
    }

    /// The pieces that lie within these lengths from its start.
    pub fn part(&self, lengths: Range<f64>) -> impl Iterator<Item = Stretch> {
        self.measured().filter_map(move |(before, piece)| {
            let share = |along: f64| ((along - before) / piece.chord()).clamp(0.0, 1.0);
            let part = piece.part(share(lengths.start), share(lengths.end));
            (part.chord() > 1e-6).then_some(part)
        })
    }

    /// The place that lies this far along it.
    pub fn place_at(&self, length: f64) -> Place {
        let last = self.part(0.0..length).last();
        last.map_or(self.points[0], |piece| piece.to)
    }

    pub fn length(&self) -> f64 {
        self.pieces().map(Stretch::chord).sum()
    }
}

/// Takes out of `inside` the cells that the outline would crowd.
pub fn make_way(
    outline: &Outline,
    lattice: Lattice,
    inside: &mut CellMap<bool>,
    job: &Job,
) -> Result<()> {
    let stride = lattice.tiling.stride();
    let is_within = |place: Place, reach: f64| {
        let nearest = outline.nearest(place);
        nearest.is_some_and(|nearest| nearest.depth < reach * stride)
    };
    for (index, tile) in lattice.tiles().enumerate() {
        inside.values[index] &= !is_within(lattice.center(tile), CLEARANCE);
        job.check()?;
    }
    for (index, tile) in lattice.tiles().enumerate() {
        let is_choked = |edge: &Edge| {
            lattice.holds(Some(inside), edge.beyond) && is_within(edge.line.at(0.5), SIDE_CLEARANCE)
        };
        let is_near = inside.values[index] && outline.nearest(lattice.center(tile)).is_some();
        if is_near && lattice.edges(tile).iter().any(is_choked) {
            inside.values[index] = false;
        }
        job.check()?;
    }
    Ok(())
}

impl Border {
    pub fn new(outline: &Outline, lattice: Lattice, inside: &CellMap<bool>) -> Self {
        let cells = Fitting::new(outline, lattice, inside).cells();
        Self { cells }
    }

    /// The rim that stands for the side of `tile` toward `beyond`, if there is one.
    pub fn rim(&self, tile: Tile, beyond: Tile) -> Option<&Rim> {
        let mut rims = self.cells.get(&tile)?.rims.iter();
        rims.find(|rim| rim.beyond.contains(&beyond))
    }
}
