//! The smooth outline of a shape or a room, and the searches that tie cells to it.
//!
//! It is cut into short straight pieces, which are filed by where they lie. So a search looks at
//! only a few, however long the outline is.

use rustc_hash::FxHashMap;

use crate::model::stretch::{cross, distance, moved};
use crate::model::{Place, Stretch};

const LONGEST_PIECE: f64 = 0.25;
/// The searches find whatever lies this near.
pub const REACH: f64 = 1.7;

/// Closed loops, which have the maze on their right.
pub struct Outline {
    /// The first point of each is not repeated at its end.
    loops: Vec<Vec<Place>>,
    /// The pieces that start in each square of a coarse grid.
    pieces: FxHashMap<[i64; 2], Vec<Piece>>,
}

/// The piece that starts at one point of one loop.
#[derive(Clone, Copy)]
struct Piece {
    which_loop: usize,
    point: usize,
}

/// A place on the outline.
#[derive(Debug, Clone, Copy)]
pub struct Foot {
    pub at: Place,
    pub which_loop: usize,
    /// How many pieces along its loop it lies, with a fraction.
    pub along: f64,
}

/// The place on the outline that is nearest to some other.
pub struct Nearest {
    pub foot: Foot,
    /// The distance, which is negative if the other place is not on the maze's side.
    pub depth: f64,
}

fn square_of(place: Place) -> [i64; 2] {
    place.map(|at| (at / (REACH + LONGEST_PIECE)).floor() as i64)
}

impl Outline {
    pub fn new(polygons: &[Vec<Place>]) -> Self {
        let loops: Vec<Vec<Place>> = polygons.iter().map(|it| in_short_pieces(it)).collect();
        let mut pieces: FxHashMap<_, Vec<Piece>> = FxHashMap::default();
        for (which_loop, points) in loops.iter().enumerate() {
            for (point, &place) in points.iter().enumerate() {
                let piece = Piece { which_loop, point };
                pieces.entry(square_of(place)).or_default().push(piece);
            }
        }
        Self { loops, pieces }
    }

    fn line(&self, piece: Piece) -> Stretch {
        let points = &self.loops[piece.which_loop];
        let next = (piece.point + 1) % points.len();
        Stretch::straight(points[piece.point], points[next])
    }

    fn foot(&self, piece: Piece, share: f64) -> Foot {
        Foot {
            at: self.line(piece).at(share),
            which_loop: piece.which_loop,
            along: piece.point as f64 + share,
        }
    }

    fn pieces_near(&self, place: Place) -> impl Iterator<Item = Piece> {
        let [x, y] = square_of(place);
        let squares = (0..9).map(move |index| [x + index % 3 - 1, y + index / 3 - 1]);
        let filed = squares.filter_map(|square| self.pieces.get(&square));
        filed.flatten().copied()
    }

    /// `None` if the outline is out of [`REACH`].
    pub fn nearest(&self, place: Place) -> Option<Nearest> {
        /// Two pieces are equally near to what lies off their corner. The one that faces it more
        /// squarely tells the side, and this much makes that one win.
        const FACING: f64 = 1e-6;
        let measure = |piece: Piece| {
            let line = self.line(piece);
            let offset = moved(place, line.from, -1.0);
            let foot = self.foot(piece, line.nearest_share(place));
            let aside = cross(line.direction_at(0.0), offset);
            let gap = distance(foot.at, place);
            let depth = gap.copysign(aside);
            (gap - FACING * aside.abs(), Nearest { foot, depth })
        };
        let measured = self.pieces_near(place).map(measure);
        let (_, nearest) = measured.min_by(|one, other| one.0.total_cmp(&other.0))?;
        (nearest.depth.abs() <= REACH).then_some(nearest)
    }

    /// Where the straight `line`, run on or cut short, leaves the maze's side nearest to its end.
    pub fn meeting(&self, line: Stretch) -> Option<Foot> {
        let direction = line.direction_at(0.0);
        let meet = |piece: Piece| {
            let other = self.line(piece);
            let slant = cross(direction, other.step());
            let share = cross(moved(other.from, line.to, -1.0), direction) / slant;
            let is_met = slant > 0.0 && (-1e-9..=1.0 + 1e-9).contains(&share);
            is_met.then(|| self.foot(piece, share.clamp(0.0, 1.0)))
        };
        let gap = |foot: &Foot| distance(foot.at, line.to);
        let feet = self.pieces_near(line.to).filter_map(meet);
        feet.min_by(|one, other| gap(one).total_cmp(&gap(other)))
    }

    /// How many pieces lie between two feet on one loop, going forward.
    pub fn pieces_between(&self, from: Foot, to: Foot) -> f64 {
        let count = self.loops[from.which_loop].len() as f64;
        (to.along - from.along).rem_euclid(count)
    }

    /// The points from one foot forward to another on the same loop, with both of them.
    pub fn between(&self, from: Foot, to: Foot) -> Vec<Place> {
        let points = &self.loops[from.which_loop];
        let end = from.along + self.pieces_between(from, to);
        let passed = from.along.floor() as usize + 1..end.ceil() as usize;
        let mut path = vec![from.at];
        path.extend(passed.map(|point| points[point % points.len()]));
        path.push(to.at);
        path
    }
}

fn in_short_pieces(corners: &[Place]) -> Vec<Place> {
    let mut points = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        let side = Stretch::straight(corner, corners[(index + 1) % corners.len()]);
        // A side of no length gives no pieces.
        let count = (side.chord() / LONGEST_PIECE - 1e-6).ceil();
        points.extend((0..count as usize).map(|piece| side.at(piece as f64 / count)));
    }
    points
}
