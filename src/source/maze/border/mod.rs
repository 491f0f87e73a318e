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
//! outline is like, and stairs that have no outline near them simply stay.

mod outline;

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use rustc_hash::{FxHashMap, FxHashSet};

use self::outline::Foot;
pub use self::outline::Outline;
use super::plane::{CellMap, Lattice};
use crate::model::stretch::{PlaceKey, distance, dot, key_of};
use crate::model::{Edge, Job, Place, Result, Stretch, Tile};

/// The least distance from the outline to the middle of a cell, and to the middle of a side between
/// two cells, in strides. With less, a passage would be choked.
const CLEARANCE: f64 = 0.44;
const SIDE_CLEARANCE: f64 = 0.3;
/// A corner that lies nearer than this moves onto the outline, and needs no spoke.
const SHORTEST_SPOKE: f64 = 0.15;
/// A side runs straight on to the outline, unless that is this many times the shortest way.
const LONGEST_DETOUR: f64 = 1.6;
/// The feet of two spokes lie at least this share as far apart as their corners.
const LEAST_SPREAD: f64 = 0.45;
/// A rim may lead past the feet of other spokes, if it is no more than this many pieces long.
const SHORT_RIM: f64 = 24.0;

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

/// A corner of the staircase at which sides between cells end.
#[derive(Default)]
struct Anchor {
    /// Those sides, each running toward the corner.
    sides: Vec<Stretch>,
    pairs: Vec<[Tile; 2]>,
    landing: Option<Landing>,
}

#[derive(Clone, Copy)]
struct Landing {
    foot: Foot,
    /// The corner itself, which may have moved to the foot.
    corner: Place,
}

impl Rim {
    pub fn pieces(&self) -> impl Iterator<Item = Stretch> {
        let pieces = self
            .points
            .windows(2)
            .map(|ends| Stretch::straight(ends[0], ends[1]));
        pieces.filter(|piece| piece.chord() > 1e-6)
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
    /// Those of the cells `inside` that are not `clear` of the outline are bridges.
    pub fn new(
        outline: &Outline,
        lattice: Lattice,
        inside: &CellMap<bool>,
        clear: &CellMap<bool>,
    ) -> Self {
        let mut fitting = Fitting {
            outline,
            lattice,
            inside,
            anchors: FxHashMap::default(),
            feet: FxHashMap::default(),
        };
        let tiles = fitting.find_anchors();
        // A bridge keeps its own walls, since the outline would shut it.
        let is_clear = |&tile: &Tile| lattice.holds(Some(clear), tile);
        fitting
            .anchors
            .retain(|_, it| it.pairs.as_flattened().iter().all(is_clear));
        fitting.land_anchors(&FxHashSet::default());
        fitting.land_anchors(&fitting.crowded_anchors(&tiles));
        let mut cells: BTreeMap<Tile, BorderCell> = tiles
            .into_iter()
            .map(|tile| (tile, fitting.reshaped(tile)))
            .collect();
        for cell in cells.values_mut() {
            let feet = cell.spokes.iter().map(|spoke| &spoke.line.to);
            cell.bounds = bounds_of(cell.floor.iter().chain(feet).copied());
        }
        Self { cells }
    }

    /// The rim that stands for the side of `tile` toward `beyond`, if there is one.
    pub fn rim(&self, tile: Tile, beyond: Tile) -> Option<&Rim> {
        let mut rims = self.cells.get(&tile)?.rims.iter();
        rims.find(|rim| rim.beyond.contains(&beyond))
    }
}

fn bounds_of(places: impl Iterator<Item = Place>) -> [Place; 2] {
    let widen = |[least, most]: [Place; 2], [x, y]: Place| {
        [
            [least[0].min(x), least[1].min(y)],
            [most[0].max(x), most[1].max(y)],
        ]
    };
    places.fold([[f64::MAX; 2], [f64::MIN; 2]], widen)
}

/// A border while it is worked out.
struct Fitting<'a> {
    outline: &'a Outline,
    lattice: Lattice,
    inside: &'a CellMap<bool>,
    anchors: FxHashMap<PlaceKey, Anchor>,
    /// The feet on each loop of the outline, in their order along it.
    feet: FxHashMap<usize, Vec<Foot>>,
}

impl Fitting<'_> {
    fn holds(&self, tile: Tile) -> bool {
        self.lattice.holds(Some(self.inside), tile)
    }

    /// Lists the anchors, and gives the tiles that have one.
    fn find_anchors(&mut self) -> Vec<Tile> {
        let tiles: Vec<Tile> = self.lattice.tiles().filter(|&it| self.holds(it)).collect();
        let mut corners = FxHashSet::default();
        for &tile in &tiles {
            let edges = self.lattice.edges(tile).into_iter();
            let stairs = edges.filter(|edge| !self.holds(edge.beyond));
            corners.extend(stairs.map(|edge| key_of(edge.line.to)));
        }
        let mut touching = Vec::new();
        for tile in tiles {
            for Edge { beyond, line } in self.lattice.edges(tile) {
                if self.holds(beyond) && corners.contains(&key_of(line.to)) {
                    let anchor = self.anchors.entry(key_of(line.to)).or_default();
                    anchor.sides.push(line);
                    anchor.pairs.push([tile, beyond]);
                    touching.extend([tile, beyond]);
                }
            }
        }
        touching.sort_unstable();
        touching.dedup();
        touching
    }

    /// Finds where each anchor meets the outline. Those that are `crowded` take the shortest way.
    fn land_anchors(&mut self, crowded: &FxHashSet<PlaceKey>) {
        self.feet.clear();
        for (key, anchor) in &mut self.anchors {
            anchor.landing = landing(self.outline, &anchor.sides, !crowded.contains(key));
            if let Some(Landing { foot, .. }) = anchor.landing {
                self.feet.entry(foot.which_loop).or_default().push(foot);
            }
        }
        for feet in self.feet.values_mut() {
            feet.sort_by(|one, other| one.along.total_cmp(&other.along));
        }
    }

    /// The anchors whose spokes, as they are, would cross the next one or come close to it.
    fn crowded_anchors(&self, tiles: &[Tile]) -> FxHashSet<PlaceKey> {
        let mut crowded = FxHashSet::default();
        for run in tiles.iter().flat_map(|&tile| self.runs(tile)) {
            let corners = [run[0].line.from, run[run.len() - 1].line.to];
            if let [Some(start), Some(end)] = corners.map(|it| self.landing_at(it))
                && !self.holds(run[0].beyond)
            {
                let step = Stretch::straight(start.foot.at, end.foot.at).step();
                let stairs = Stretch::straight(corners[0], corners[1]).step();
                if dot(step, stairs) < LEAST_SPREAD * dot(stairs, stairs) {
                    crowded.extend(corners.map(key_of));
                }
            }
        }
        crowded
    }

    /// The edges of `tile`, clockwise. Each inner one is a run of its own, and stairs that follow each
    /// other are one.
    fn runs(&self, tile: Tile) -> Vec<Vec<Edge>> {
        let mut edges = self.lattice.edges(tile);
        let first_inner = edges.iter().position(|edge| self.holds(edge.beyond));
        edges.rotate_left(first_inner.unwrap_or(0));
        let are_stairs =
            |one: &Edge, next: &Edge| !self.holds(one.beyond) && !self.holds(next.beyond);
        edges.chunk_by(are_stairs).map(Vec::from).collect()
    }

    fn landing_at(&self, corner: Place) -> Option<Landing> {
        self.anchors.get(&key_of(corner))?.landing
    }

    fn reshaped(&self, tile: Tile) -> BorderCell {
        let mut cell = BorderCell::default();
        for run in &self.runs(tile) {
            let start = self.landing_at(run[0].line.from);
            let end = self.landing_at(run[run.len() - 1].line.to);
            match (self.holds(run[0].beyond), start, end) {
                (false, Some(start), Some(end)) => {
                    let points = self.path(start.foot, end.foot);
                    cell.floor.push(start.corner);
                    cell.floor.extend(&points);
                    let beyond = run.iter().map(|edge| edge.beyond).collect();
                    cell.rims.push(Rim { beyond, points });
                }
                (true, ..) => {
                    self.keep(run, &mut cell);
                    cell.spokes.extend(self.spoke(tile, &run[0]));
                }
                (false, ..) => {
                    self.keep(run, &mut cell);
                    // These stairs stay, so the rim beside them must be tied to them.
                    let ties = start.into_iter().chain(end).filter_map(Landing::spoke);
                    let pairs = vec![[tile, run[0].beyond]];
                    cell.spokes.extend(ties.map(|line| Spoke {
                        line,
                        pairs: pairs.clone(),
                    }));
                }
            }
        }
        cell
    }

    /// Gives `cell` these edges, with their corners where they have moved to.
    fn keep(&self, edges: &[Edge], cell: &mut BorderCell) {
        let corner = |place: Place| self.landing_at(place).map_or(place, |it| it.corner);
        for &Edge { beyond, line } in edges {
            let line = Stretch::straight(corner(line.from), corner(line.to));
            cell.floor.push(line.from);
            cell.edges.push(Edge { beyond, line });
        }
    }

    /// The spoke at the end of `edge`, if that is the first of the sides that end there.
    fn spoke(&self, tile: Tile, edge: &Edge) -> Option<Spoke> {
        let anchor = self.anchors.get(&key_of(edge.line.to))?;
        let line = anchor.landing?.spoke()?;
        let pairs = anchor.pairs.clone();
        (pairs[0] == [tile, edge.beyond]).then_some(Spoke { line, pairs })
    }

    /// The outline from one foot to the next. If it is long and other feet lie on it, it leads round
    /// other cells, and a straight line takes its place.
    fn path(&self, from: Foot, to: Foot) -> Vec<Place> {
        let feet = &self.feet[&from.which_loop];
        let next = feet[feet.partition_point(|foot| foot.along <= from.along) % feet.len()];
        let pieces_to = |foot: Foot| self.outline.pieces_between(from, foot);
        if from.which_loop == to.which_loop && pieces_to(to) <= pieces_to(next).max(SHORT_RIM) {
            self.outline.between(from, to)
        } else {
            vec![from.at, to.at]
        }
    }
}

impl Landing {
    fn spoke(self) -> Option<Stretch> {
        (self.corner != self.foot.at).then(|| Stretch::straight(self.corner, self.foot.at))
    }
}

/// Where the corner at the end of these `sides` meets the outline. A lone side `may_run_on`.
fn landing(outline: &Outline, sides: &[Stretch], may_run_on: bool) -> Option<Landing> {
    let corner = sides[0].to;
    let nearest = outline.nearest(corner)?;
    let longest = LONGEST_DETOUR * nearest.depth.abs() + SHORTEST_SPOKE;
    let straight_on = match sides {
        [side] if may_run_on => outline.meeting(*side),
        _ => None,
    };
    let foot = straight_on
        .filter(|foot| distance(foot.at, corner) <= longest)
        .unwrap_or(nearest.foot);
    let has_room = nearest.depth >= SHORTEST_SPOKE;
    let corner = if has_room { corner } else { foot.at };
    Some(Landing { foot, corner })
}
