//! Places a reel's marks, such as the arrows at a puzzle's entrance and exit, on the page.
//!
//! A mark is a polygon in a cell, or beside the cells on one side. It shrinks to whatever room the
//! margin has, so that it never moves a cell.

use super::Layout;
use crate::model::{Mark, Rect, Region};
use crate::render::figure::{Figure, Outline, Point};

/// A shorter mark, in pixels, is only a blot.
const SHORTEST: f64 = 5.0;
/// A mark's length and its distance from the cells, as shares of the room beside them.
const LENGTH: f64 = 0.76;
const CLEARANCE: f64 = 0.12;
/// Printers leave this many millimetres blank at the edge of the paper.
const UNPRINTABLE: f64 = 4.0;

/// A polygon, in pixels.
#[derive(Debug, Clone)]
pub struct PlacedMark(Vec<Point>);

impl PlacedMark {
    /// All of `marks`. Those beside the cells have one size, and are left out if it is too small.
    pub(super) fn all(marks: &[Mark], region: Region, layout: &Layout) -> Vec<Self> {
        let grid = UnitGrid::new(region, layout);
        let room = shared_room(marks, &grid, layout);
        marks
            .iter()
            .filter(|mark| !is_beside(mark) || LENGTH * room >= SHORTEST)
            .map(|mark| grid.place(mark, room))
            .collect()
    }

    /// Moves it to a page that is `by` times as large.
    pub fn scale(&mut self, by: f64) {
        for (x, y) in &mut self.0 {
            *x *= by;
            *y *= by;
        }
    }

    pub fn figure(&self) -> Figure {
        let xs = || self.0.iter().map(|&(x, _)| x);
        let ys = || self.0.iter().map(|&(_, y)| y);
        let left = xs().fold(f64::MAX, f64::min) as usize;
        let top = ys().fold(f64::MAX, f64::min) as usize;
        let right = xs().fold(0.0, f64::max).ceil() as usize;
        let bottom = ys().fold(0.0, f64::max).ceil() as usize;
        let frame = Rect::sized(right - left, bottom - top).moved((left, top));
        Figure::new(frame, vec![Outline::polygon(&self.0)])
    }
}

/// Whether `mark` lies beside its unit, and not in it.
fn is_beside(mark: &Mark) -> bool {
    mark.outward != (0, 0)
}

/// The room in pixels that every mark beside the cells can have.
fn shared_room(marks: &[Mark], grid: &UnitGrid, layout: &Layout) -> f64 {
    let beside = || marks.iter().filter(|mark| is_beside(mark));
    let mut room = (1.5 * grid.pitch_across).max(2.0 * SHORTEST);
    // Marks in the margin grow with the picture. Among the cells, a larger one would cover some.
    if beside().all(|mark| grid.depth(mark) == 0.0) {
        room = room.max(0.025 * grid.slot.width.min(grid.slot.height) as f64);
    }
    for mark in beside() {
        room = room.min(grid.depth(mark) + margin(layout, mark.outward));
    }
    // Neighbours on one side must not touch.
    for (one, next) in marks.iter().zip(marks.iter().skip(1)) {
        if one.outward == next.outward {
            let across = one.unit.0.abs_diff(next.unit.0);
            let down = one.unit.1.abs_diff(next.unit.1);
            room = room.min(across.max(down) as f64 * grid.pitch_across * 1.4);
        }
    }
    room
}

/// Where the units of a region lie on the page.
struct UnitGrid {
    region: Region,
    slot: Rect,
    /// A ruling's line, as a share of a unit.
    line: f64,
    /// The pixels from one unit to the next.
    pitch_across: f64,
    pitch_down: f64,
}

impl UnitGrid {
    fn new(region: Region, layout: &Layout) -> Self {
        let slot = layout.slots[0];
        let line = layout.line_share.unwrap_or(0.0);
        Self {
            region,
            slot,
            line,
            pitch_across: slot.width as f64 / (region.width() as f64 + line),
            pitch_down: slot.height as f64 / (region.height() as f64 + line),
        }
    }

    /// The pixels between a mark's unit and the slot's edge on its side.
    fn depth(&self, mark: &Mark) -> f64 {
        let (x, y) = mark.unit;
        match mark.outward {
            (-1, _) => (x - self.region.x()) as f64 * self.pitch_across,
            (1, _) => (self.region.right() - 1 - x) as f64 * self.pitch_across,
            (_, -1) => (y - self.region.y()) as f64 * self.pitch_down,
            _ => (self.region.bottom() - 1 - y) as f64 * self.pitch_down,
        }
    }

    fn middle_of(&self, (x, y): (i128, i128)) -> Point {
        let in_units = |index: i128| ((2 * index + 1) as f64 + self.line) / 2.0;
        (
            self.slot.x as f64 + in_units(x - self.region.x()) * self.pitch_across,
            self.slot.y as f64 + in_units(y - self.region.y()) * self.pitch_down,
        )
    }

    fn place(&self, mark: &Mark, room: f64) -> PlacedMark {
        let (x, y) = self.middle_of(mark.unit);
        // The two ends of a mark that points out through this edge of the slot.
        let ends_toward = |edge: usize, sign: f64| {
            let unit_edge = edge as f64 - sign * self.depth(mark);
            [CLEARANCE, CLEARANCE + LENGTH].map(|share| unit_edge + sign * share * room)
        };
        let [near, far] = match mark.outward {
            (0, 0) => [-0.45, 0.45].map(|share| y + share * (1.0 - self.line) * self.pitch_across),
            (-1, _) => ends_toward(self.slot.x, -1.0),
            (1, _) => ends_toward(self.slot.right(), 1.0),
            (_, -1) => ends_toward(self.slot.y, -1.0),
            _ => ends_toward(self.slot.bottom(), 1.0),
        };
        let is_upright = mark.outward.0 == 0;
        let place_corner = |&(sideways, outward): &Point| {
            let across = sideways * (far - near).abs();
            let along = near * (1.0 - outward) + far * outward;
            if is_upright {
                (x + across, along)
            } else {
                (along, y + across)
            }
        };
        PlacedMark(mark.corners.iter().map(place_corner).collect())
    }
}

/// The free pixels on one side of the slot.
fn margin(layout: &Layout, outward: (i8, i8)) -> f64 {
    let slot = layout.slots[0];
    let unprintable = layout.paper.map_or(0.0, |_| UNPRINTABLE);
    let to_the_edge = |pixels: usize| {
        let trimmed = pixels as f64 - layout.bleed_mm() / layout.pixel_mm();
        trimmed - (unprintable / layout.pixel_mm()).min(trimmed / 2.0)
    };
    let key_left = layout.key.tiles.iter().map(|(tile, _)| tile.x).min();
    match outward {
        (-1, _) => to_the_edge(slot.x),
        (1, _) => match key_left {
            Some(left) => left.saturating_sub(slot.right()) as f64,
            None => to_the_edge(layout.width - slot.right()),
        },
        (_, -1) => match layout.headings.last() {
            Some((heading, _)) => slot.y.saturating_sub(heading.frame.bottom()) as f64,
            None => to_the_edge(slot.y),
        },
        _ => match layout.caption {
            Some(caption) => caption.frame.y.saturating_sub(slot.bottom()) as f64,
            None => to_the_edge(layout.height - slot.bottom()),
        },
    }
}
