//! Works out where the corners of a staircase of cells meet an outline, and what each cell becomes.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Foot, Outline};
use super::{BorderCell, Rim, Spoke};
use crate::model::stretch::{PlaceKey, distance, dot, key_of};
use crate::model::{Edge, Place, Stretch, Tile};
use crate::source::maze::plane::{CellMap, Lattice};

/// A corner that lies further outside the outline belongs to a bridge, and stays where it is.
const FARTHEST_OUTSIDE: f64 = 0.4;
/// A corner that lies nearer than this moves onto the outline, and needs no spoke.
const SHORTEST_SPOKE: f64 = 0.15;
/// A side runs straight on to the outline, unless that is this many times the shortest way.
const LONGEST_DETOUR: f64 = 1.6;
/// The feet of two spokes lie at least this share as far apart as their corners.
const LEAST_SPREAD: f64 = 0.45;
/// A rim may lead past the feet of other spokes, if it is no more than this many pieces long.
const SHORT_RIM: f64 = 24.0;
/// A line blocks a passage if it comes this near to its middle, in strides. It is tried at places that
/// lie no further apart than that.
const BLOCKING: f64 = 0.24;

/// A corner of the staircase at which sides between cells end.
#[derive(Default)]
struct Anchor {
    /// Those sides, each running toward the corner.
    sides: Vec<Stretch>,
    pairs: Vec<[Tile; 2]>,
    landing: Option<Landing>,
}

/// Outer sides of one cell that follow each other.
struct Stairs {
    /// The cell, and the tile beyond the first side.
    pair: [Tile; 2],
    /// Where they start and end.
    corners: [Place; 2],
    landings: [Option<Landing>; 2],
}

#[derive(Clone, Copy)]
struct Landing {
    foot: Foot,
    /// The corner itself, which may have moved to the foot.
    corner: Place,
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
pub struct Fitting<'a> {
    outline: &'a Outline,
    lattice: Lattice,
    inside: &'a CellMap<bool>,
    /// The tiles that have an anchor.
    tiles: Vec<Tile>,
    anchors: FxHashMap<PlaceKey, Anchor>,
    /// The feet on each loop of the outline, in their order along it.
    feet: FxHashMap<usize, Vec<Foot>>,
}

impl<'a> Fitting<'a> {
    pub fn new(outline: &'a Outline, lattice: Lattice, inside: &'a CellMap<bool>) -> Self {
        let mut fitting = Self {
            outline,
            lattice,
            inside,
            tiles: Vec::new(),
            anchors: FxHashMap::default(),
            feet: FxHashMap::default(),
        };
        fitting.tiles = fitting.find_anchors();
        fitting.land_anchors(&FxHashSet::default());
        let crowded = fitting.crowded_anchors();
        fitting.land_anchors(&crowded);
        // Without some feet, the rims between the others may take other ways.
        loop {
            let blocking = fitting.blocking_anchors();
            if blocking.is_empty() {
                break;
            }
            fitting.anchors.retain(|key, _| !blocking.contains(key));
            fitting.land_anchors(&crowded);
        }
        fitting.tie_stairs();
        fitting
    }

    pub fn cells(&self) -> BTreeMap<Tile, BorderCell> {
        let cell = |&tile: &Tile| (tile, self.reshaped(tile));
        self.tiles.iter().map(cell).collect()
    }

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

    /// The stairs of every cell.
    fn stairs(&self) -> Vec<Stairs> {
        let mut stairs = Vec::new();
        for &tile in &self.tiles {
            for run in self
                .runs(tile)
                .iter()
                .filter(|run| !self.holds(run[0].beyond))
            {
                let corners = [run[0].line.from, run[run.len() - 1].line.to];
                stairs.push(Stairs {
                    pair: [tile, run[0].beyond],
                    corners,
                    landings: corners.map(|corner| self.landing_at(corner)),
                });
            }
        }
        stairs
    }

    /// The anchors whose spokes, as they are, would cross the next one or come close to it.
    fn crowded_anchors(&self) -> FxHashSet<PlaceKey> {
        let mut crowded = FxHashSet::default();
        for Stairs {
            corners, landings, ..
        } in self.stairs()
        {
            if let [Some(start), Some(end)] = landings {
                let between_feet = Stretch::straight(start.foot.at, end.foot.at).step();
                let between_corners = Stretch::straight(corners[0], corners[1]).step();
                let spread =
                    dot(between_feet, between_corners) / dot(between_corners, between_corners);
                if spread < LEAST_SPREAD {
                    crowded.extend(corners.map(key_of));
                }
            }
        }
        crowded
    }

    /// The anchors whose spokes, or the rims between them, would block a passage.
    fn blocking_anchors(&self) -> FxHashSet<PlaceKey> {
        let mut blocking = FxHashSet::default();
        for (&key, anchor) in &self.anchors {
            let corner = anchor.sides[0].to;
            if anchor
                .landing
                .is_some_and(|it| self.blocks(&[corner, it.foot.at]))
            {
                blocking.insert(key);
            }
        }
        // A spoke that goes astray leads its two rims astray too, and their other ends are sound.
        if !blocking.is_empty() {
            return blocking;
        }
        for Stairs {
            corners, landings, ..
        } in self.stairs()
        {
            if let [Some(start), Some(end)] = landings
                && self.blocks(&self.path(start.foot, end.foot))
            {
                blocking.extend(corners.map(key_of));
            }
        }
        blocking
    }

    /// Whether the line through `points` comes near the way between any two cells.
    fn blocks(&self, points: &[Place]) -> bool {
        let reach = BLOCKING * self.lattice.tiling.stride();
        let is_in_the_way = |place: Place| {
            let mut tiles = self
                .lattice
                .tiles_near(place, 1.0)
                .filter(|&it| self.holds(it));
            tiles.any(|tile| {
                let center = self.lattice.center(tile);
                let mut inner = self
                    .lattice
                    .edges(tile)
                    .into_iter()
                    .filter(|it| self.holds(it.beyond));
                inner.any(|edge| {
                    Stretch::straight(center, edge.line.at(0.5)).distance_to(place) < reach
                })
            })
        };
        points.windows(2).any(|ends| {
            let line = Stretch::straight(ends[0], ends[1]);
            let steps = (line.chord() / reach).ceil().max(1.0);
            (0..=steps as usize).any(|step| is_in_the_way(line.at(step as f64 / steps)))
        })
    }

    /// Makes a wall of each spoke at the end of stairs that stay, which ties them to the rim.
    fn tie_stairs(&mut self) {
        for Stairs {
            pair,
            corners,
            landings,
        } in self.stairs()
        {
            for corner in corners
                .into_iter()
                .filter(|_| landings.iter().any(Option::is_none))
            {
                if let Some(anchor) = self.anchors.get_mut(&key_of(corner)) {
                    anchor.pairs.push(pair);
                }
            }
        }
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
                (false, ..) => self.keep(run, &mut cell),
            }
        }
        let feet = cell.spokes.iter().map(|spoke| &spoke.line.to);
        cell.bounds = bounds_of(cell.floor.iter().chain(feet).copied());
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
    let nearest = outline
        .nearest(corner)
        .filter(|it| it.depth > -FARTHEST_OUTSIDE)?;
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
