//! Where a gate lies in a puzzle's outer wall or in its rim.

use super::border::Rim;
use super::gates::Gate;
use super::site::Site;
use crate::model::stretch::{distance, moved};
use crate::model::{Place, Stretch, Tile, Tiling};

/// A stretch of rim that is no longer than the first is all left out. A longer one gets a gap as wide
/// as the second.
const WIDEST_GAP: f64 = 1.4;
const USUAL_GAP: f64 = 1.05;
/// A shorter stretch of rim makes a gate that looks shut.
const NARROWEST_GATE: f64 = 0.85;
/// An arrow or an icon stands about this far outside its gate, and needs this far free of cells.
const MARK_DISTANCE: f64 = 2.4;
const MARK_ROOM: f64 = 2.2;

/// In pitches from the top left of the puzzle.
#[derive(Debug, Clone)]
pub struct Doorway {
    pub tile: Tile,
    /// The tile outside.
    pub beyond: Tile,
    /// The middle of the gap.
    pub middle: Place,
    /// A step of 1 that leads out through it.
    pub outward: Place,
    /// What is left of the cell's rim beside the gap.
    pub jambs: Vec<Stretch>,
}

impl Site {
    /// `None` for a goal in the middle.
    pub fn doorway(&self, gate: Gate) -> Option<Doorway> {
        let tile = self.lattice.tile_of(gate.cell);
        let edge = self.opening(gate)?;
        let mut gap = edge.line;
        let mut jambs = Vec::new();
        let rim = self.border.rim(tile, edge.beyond);
        if let Some(rim) = rim {
            (gap, jambs) = opened(rim, edge.line.at(0.5));
        }
        let [along_x, along_y] = gap.direction_at(0.5);
        let mut outward = [along_y, -along_x];
        // A zigzag of slanted sides as a whole faces along a row or a column.
        if rim.is_none() && !matches!(self.lattice.tiling, Tiling::Rings(_)) {
            outward = [0, 1].map(|axis| (edge.beyond[axis] - tile[axis]) as f64);
        }
        Some(Doorway {
            tile,
            beyond: edge.beyond,
            middle: gap.at(0.5),
            outward,
            jambs,
        })
    }

    /// Whether a gate of a puzzle with a rim or a room would be too narrow, or lie in a notch that has
    /// no room for its mark.
    pub fn is_cramped(&self, gate: Gate) -> bool {
        let is_smooth = !self.border.cells.is_empty();
        let Some(doorway) = is_smooth.then(|| self.doorway(gate)).flatten() else {
            return false;
        };
        let rim = self.border.rim(doorway.tile, doorway.beyond);
        let mark = doorway.outside(MARK_DISTANCE);
        let [x, y] = doorway.tile;
        let mut near = (y - 6..=y + 6).flat_map(|y| (x - 9..=x + 9).map(move |x| [x, y]));
        let is_in_the_way =
            |tile| self.holds(tile) && distance(self.lattice.center(tile), mark) < MARK_ROOM;
        rim.is_some_and(|rim| rim.length() < NARROWEST_GATE) || near.any(is_in_the_way)
    }
}

impl Doorway {
    /// The place that lies this far out from the gap.
    pub fn outside(&self, length: f64) -> Place {
        moved(self.middle, self.outward, length)
    }
}

/// The line across a gap in `rim`, which lies as near to `aim` as it can, and the rest of the rim.
fn opened(rim: &Rim, aim: Place) -> (Stretch, Vec<Stretch>) {
    let pieces: Vec<Stretch> = rim.pieces().collect();
    let length = rim.length();
    let mut nearest = (f64::MAX, 0.0);
    let mut passed = 0.0;
    for piece in &pieces {
        let gap = distance(piece.at(0.5), aim);
        if gap < nearest.0 {
            nearest = (gap, passed + piece.chord() / 2.0);
        }
        passed += piece.chord();
    }
    let width = if length <= WIDEST_GAP {
        length
    } else {
        USUAL_GAP
    };
    let start = (nearest.1 - width / 2.0).clamp(0.0, length - width);

    let mut gap = Stretch::straight(rim.points[0], rim.points[rim.points.len() - 1]);
    let mut jambs = Vec::new();
    let mut passed = 0.0;
    for piece in pieces {
        let share_at = |along: f64| ((along - passed) / piece.chord()).clamp(0.0, 1.0);
        let opens = share_at(start);
        let shuts = share_at(start + width);
        if opens > 1e-6 {
            jambs.push(piece.part(0.0, opens));
            gap.from = piece.at(opens);
        }
        if shuts < 1.0 - 1e-6 {
            jambs.push(piece.part(shuts, 1.0));
        }
        if shuts > 0.0 {
            gap.to = piece.at(shuts);
        }
        passed += piece.chord();
    }
    if gap.chord() == 0.0 {
        gap.to[0] += 1e-3;
    }
    (gap, jambs)
}
