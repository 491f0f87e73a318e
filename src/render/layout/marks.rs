//! Places a reel's marks, such as the arrows at a puzzle's entrance and exit, on the page.
//!
//! A mark that lies beside the cells shrinks to whatever room the margin has, so that it never moves
//! a cell.

use super::Layout;
use crate::model::{Emblem, Mark, Placing, Rect, Region, Spacing};
use crate::render::figure::Point;

/// A shorter mark, in pixels, is only a blot.
const SHORTEST: f64 = 5.0;
/// A mark's length and its distance from the cells, as shares of the room beside them.
const LENGTH: f64 = 0.76;
const CLEARANCE: f64 = 0.12;
/// Printers leave this many millimetres blank at the edge of the paper.
const UNPRINTABLE: f64 = 4.0;

#[derive(Debug, Clone)]
pub struct PlacedMark {
    /// In pixels: the corners of a polygon, or else two opposite ones of the emblem's box.
    pub points: Vec<Point>,
    pub emblem: Emblem,
    pub swatch: Option<u8>,
}

impl PlacedMark {
    /// All of `marks`. Those beside the cells have one size, and are left out if it is too small.
    pub(super) fn all(marks: &[Mark], region: Region, layout: &Layout) -> Vec<Self> {
        let grid = UnitGrid::new(region, layout);
        let room = shared_room(marks, &grid, layout);
        marks
            .iter()
            .filter(|mark| outward_of(mark).is_none() || LENGTH * room >= SHORTEST)
            .map(|mark| grid.place(mark, room))
            .collect()
    }

    /// Moves it to a page that is `by` times as large.
    pub fn scale(&mut self, by: f64) {
        for (x, y) in &mut self.points {
            *x *= by;
            *y *= by;
        }
    }

    /// The pixels that it may touch.
    pub fn frame(&self) -> Rect {
        let xs = || self.points.iter().map(|&(x, _)| x);
        let ys = || self.points.iter().map(|&(_, y)| y);
        let left = xs().fold(f64::MAX, f64::min) as usize;
        let top = ys().fold(f64::MAX, f64::min) as usize;
        let right = xs().fold(0.0, f64::max).ceil() as usize;
        let bottom = ys().fold(0.0, f64::max).ceil() as usize;
        Rect::sized(right - left, bottom - top).moved((left, top))
    }
}

/// The side of the cells on which `mark` lies, unless it lies among them.
fn outward_of(mark: &Mark) -> Option<[i8; 2]> {
    match mark.placing {
        Placing::Beside(outward) => Some(outward),
        _ => None,
    }
}

/// The room in pixels that every mark beside the cells can have.
fn shared_room(marks: &[Mark], grid: &UnitGrid, layout: &Layout) -> f64 {
    let beside = || {
        marks
            .iter()
            .filter_map(|mark| Some((mark, outward_of(mark)?)))
    };
    let pitch = grid.pitch[0];
    let mut room = (1.5 * pitch).max(2.0 * SHORTEST);
    // Marks in the margin grow with the picture. Among the cells, a larger one would cover some.
    if beside().all(|(mark, outward)| grid.depth(mark, outward) < 0.9 * pitch) {
        room = room.max(0.025 * grid.slot.width.min(grid.slot.height) as f64);
    }
    for (mark, outward) in beside() {
        room = room.min(grid.depth(mark, outward) + margin(layout, outward));
    }
    // Neighbours on one side must not touch.
    for ((one, side), (next, next_side)) in beside().zip(beside().skip(1)) {
        if side == next_side {
            let [across, down] = [0, 1].map(|axis| (one.at[axis] - next.at[axis]).abs());
            room = room.min(across.max(down) * pitch * 1.4);
        }
    }
    room
}

/// Where the units of a region lie on the page.
struct UnitGrid {
    slot: Rect,
    spacing: Spacing,
    /// The length of the units with their border, across and down, in pitches.
    size: [f64; 2],
    /// A ruling's line, as a share of a pitch.
    line: f64,
    /// In pixels, across and down.
    pitch: [f64; 2],
}

impl UnitGrid {
    fn new(region: Region, layout: &Layout) -> Self {
        let slot = layout.slots[0];
        let line = layout.line_share.unwrap_or(0.0);
        let spacing = layout.spacing;
        let width = spacing.length(0, region.width() as f64);
        let height = spacing.length(1, region.height() as f64);
        Self {
            slot,
            spacing,
            size: [width, height],
            line,
            pitch: [
                slot.width as f64 / (width + line),
                slot.height as f64 / (height + line),
            ],
        }
    }

    /// The pixels between the line that a mark lies beyond, and the slot's edge on that side.
    fn depth(&self, mark: &Mark, outward: [i8; 2]) -> f64 {
        let axis = usize::from(outward[0] == 0);
        let from_start = self.spacing.border[axis] + mark.at[axis];
        let pitches = match outward[axis] {
            -1 => from_start,
            _ => self.size[axis] - from_start,
        };
        pitches * self.pitch[axis]
    }

    fn point_of(&self, mark: &Mark) -> Point {
        let pixels = |axis: usize| {
            (self.spacing.border[axis] + mark.at[axis] + self.line / 2.0) * self.pitch[axis]
        };
        (
            self.slot.x as f64 + pixels(0),
            self.slot.y as f64 + pixels(1),
        )
    }

    fn place(&self, mark: &Mark, room: f64) -> PlacedMark {
        let (x, y) = self.point_of(mark);
        // The two ends of a mark that points out through this edge of the slot.
        let ends_toward = |edge: usize, outward: [i8; 2]| {
            let sign = f64::from(outward[0] + outward[1]);
            let line_edge = edge as f64 - sign * self.depth(mark, outward);
            [CLEARANCE, CLEARANCE + LENGTH].map(|share| line_edge + sign * share * room)
        };
        let ends_around = |height: f64| [-0.5, 0.5].map(|half| y + half * height * self.pitch[0]);
        let [near, far] = match mark.placing {
            Placing::InSpace => ends_around(0.9 * (1.0 - self.line)),
            Placing::InBox([_, height]) => ends_around(height),
            Placing::Beside(outward @ [-1, _]) => ends_toward(self.slot.x, outward),
            Placing::Beside(outward @ [1, _]) => ends_toward(self.slot.right(), outward),
            Placing::Beside(outward @ [_, -1]) => ends_toward(self.slot.y, outward),
            Placing::Beside(outward) => ends_toward(self.slot.bottom(), outward),
        };
        let is_upright = outward_of(mark).is_none_or(|outward| outward[0] == 0);
        let place_corner = |&(sideways, outward): &Point| {
            let across = sideways * (far - near).abs();
            let along = near * (1.0 - outward) + far * outward;
            if is_upright {
                (x + across, along)
            } else {
                (along, y + across)
            }
        };
        let half_width = match mark.placing {
            Placing::InBox([width, height]) => width / height / 2.0,
            _ => 0.5,
        };
        let corners = match mark.emblem {
            Emblem::Polygon(corners) => corners,
            _ => &[(-half_width, 0.0), (half_width, 1.0)],
        };
        PlacedMark {
            points: corners.iter().map(place_corner).collect(),
            emblem: mark.emblem.clone(),
            swatch: mark.swatch,
        }
    }
}

/// The free pixels on one side of the slot.
fn margin(layout: &Layout, outward: [i8; 2]) -> f64 {
    let slot = layout.slots[0];
    let unprintable = layout.paper.map_or(0.0, |_| UNPRINTABLE);
    let [[left_bleed, right_bleed], [top_bleed, bottom_bleed]] = layout.bleeds;
    let to_the_edge = |pixels: usize, bleed: f64| {
        let trimmed = pixels as f64 - bleed / layout.pixel_mm();
        trimmed - (unprintable / layout.pixel_mm()).min(trimmed / 2.0)
    };
    let key_left = layout.key.tiles.iter().map(|(tile, _)| tile.x).min();
    // A page's number stands on the caption's line, and is taller.
    let page_number = layout.page_number.as_ref().map(|(place, _)| *place);
    match outward {
        [-1, _] => to_the_edge(slot.x, left_bleed),
        [1, _] => match key_left {
            Some(left) => left.saturating_sub(slot.right()) as f64,
            None => to_the_edge(layout.width - slot.right(), right_bleed),
        },
        [_, -1] => match layout.headings.last() {
            Some((heading, _)) => slot.y.saturating_sub(heading.frame.bottom()) as f64,
            None => to_the_edge(slot.y, top_bleed),
        },
        _ => match page_number.or(layout.caption) {
            Some(foot) => foot.frame.y.saturating_sub(slot.bottom()) as f64,
            None => to_the_edge(layout.height - slot.bottom(), bottom_bleed),
        },
    }
}
