//! Where a gate lies in a puzzle's outer wall or in its rim.

use std::ops::Range;

use super::border::Rim;
use super::gates::Gate;
use super::site::Site;
use crate::model::stretch::moved;
use crate::model::{Place, Stretch, Tile, Tiling};

/// A stretch of rim that is no longer than the first is all left out. A longer one gets a gap as wide
/// as the second.
const WIDEST_GAP: f64 = 1.4;
const USUAL_GAP: f64 = 1.05;
/// A shorter stretch of rim makes a gate that looks shut.
const NARROWEST_GATE: f64 = 0.85;
/// An arrow and an icon stand about so far outside their gate, and need so far free of cells.
const ARROW_DISTANCE: f64 = 1.5;
const ARROW_ROOM: f64 = 1.5;
const ICON_DISTANCE: f64 = 2.4;
const ICON_ROOM: f64 = 2.2;

/// In pitches from the top left of the puzzle.
#[derive(Debug, Clone)]
pub struct Doorway {
    pub tile: Tile,
    /// The tile outside.
    pub beyond: Tile,
    /// The line across the gap, clockwise round the cell, and its middle.
    pub gap: Stretch,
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
        if let Some(rim) = rim.filter(|rim| rim.length() > 0.0) {
            let opening = opening_in(rim, edge.line.at(0.5));
            gap = Stretch::straight(rim.place_at(opening.start), rim.place_at(opening.end));
            jambs.extend(rim.part(0.0..opening.start));
            jambs.extend(rim.part(opening.end..rim.length()));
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
            gap,
            middle: gap.at(0.5),
            outward,
            jambs,
        })
    }

    /// How ill a gate suits a puzzle that has a rim or a room. It counts one for a gate that is not in
    /// a wide enough stretch of rim, and one for a gate in a notch that has no room for its mark.
    pub fn awkwardness(&self, gate: Gate) -> u8 {
        let is_smooth = !self.border.cells.is_empty();
        let Some(doorway) = is_smooth.then(|| self.doorway(gate)).flatten() else {
            return 0;
        };
        let rim = self.border.rim(doorway.tile, doorway.beyond);
        let is_narrow = rim.is_none_or(|rim| rim.length() < NARROWEST_GATE);
        let arrow = moved(
            doorway.middle,
            doorway.side().map(f64::from),
            ARROW_DISTANCE,
        );
        let near_arrow = self.lattice.tiles_near(arrow, ARROW_ROOM);
        let near_icon = self
            .lattice
            .tiles_near(doorway.outside(ICON_DISTANCE), ICON_ROOM);
        let is_cramped = near_arrow.chain(near_icon).any(|tile| self.holds(tile));
        u8::from(is_narrow) + u8::from(is_cramped)
    }
}

impl Doorway {
    /// The step along a row or a column that is most like the way out.
    pub fn side(&self) -> [i8; 2] {
        let [across, down] = self.outward;
        match across.abs() > down.abs() {
            true => [across.signum() as i8, 0],
            false => [0, down.signum() as i8],
        }
    }

    /// The place that lies this far out from the gap.
    pub fn outside(&self, length: f64) -> Place {
        moved(self.middle, self.outward, length)
    }
}

/// Where along `rim` a gap lies, as near to `aim` as it can.
fn opening_in(rim: &Rim, aim: Place) -> Range<f64> {
    let length = rim.length();
    let width = if length <= WIDEST_GAP {
        length
    } else {
        USUAL_GAP
    };
    let off_aim = |(_, piece): &(f64, Stretch)| piece.distance_to(aim);
    let nearest = rim
        .measured()
        .min_by(|one, other| off_aim(one).total_cmp(&off_aim(other)));
    let middle = nearest.map_or(0.0, |(along, piece)| {
        along + piece.nearest_share(aim) * piece.chord()
    });
    let start = (middle - width / 2.0).clamp(0.0, length - width);
    start..start + width
}
