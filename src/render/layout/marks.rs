//! A reel's marks on the page, which take whatever room there is and never move a cell.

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
    /// All of `marks` at one size; or none, if some mark has no room.
    pub(super) fn all(marks: &[Mark], region: Region, layout: &Layout) -> Vec<Self> {
        let (slot, line) = (layout.slots[0], layout.line_share.unwrap_or(0.0));
        let pitch = slot.width as f64 / (region.width() as f64 + line);
        let pitch_down = slot.height as f64 / (region.height() as f64 + line);
        // The pixels between a mark's unit and the slot's edge on its side.
        let depth = |&Mark {
                         unit: (x, y),
                         outward,
                         ..
                     }: &Mark| match outward {
            (-1, _) => (x - region.x()) as f64 * pitch,
            (1, _) => (region.right() - 1 - x) as f64 * pitch,
            (_, -1) => (y - region.y()) as f64 * pitch_down,
            _ => (region.bottom() - 1 - y) as f64 * pitch_down,
        };
        let beside = || marks.iter().filter(|mark| mark.outward != (0, 0));
        // Among the cells, a larger mark would cover some.
        let share = if beside().all(|mark| depth(mark) == 0.0) {
            0.025
        } else {
            0.0
        };
        let wanted = (1.5 * pitch)
            .max(share * slot.width.min(slot.height) as f64)
            .max(2.0 * SHORTEST);
        // Neighbours must not touch.
        let neighbors = marks
            .windows(2)
            .filter(|pair| pair[0].outward == pair[1].outward);
        let gap = |one: (i128, i128), other: (i128, i128)| {
            one.0.abs_diff(other.0).max(one.1.abs_diff(other.1))
        };
        let apart = neighbors.map(|pair| gap(pair[0].unit, pair[1].unit) as f64 * pitch * 1.4);
        let room = beside()
            .map(|mark| depth(mark) + margin(layout, mark.outward))
            .chain(apart)
            .fold(wanted, f64::min);
        let place = |mark: &Mark| {
            let middle = |unit: i128, first: i128, pitch: f64| {
                ((2 * (unit - first) + 1) as f64 + line) / 2.0 * pitch
            };
            let x = slot.x as f64 + middle(mark.unit.0, region.x(), pitch);
            let y = slot.y as f64 + middle(mark.unit.1, region.y(), pitch_down);
            let out = |edge: usize, way: f64| {
                [CLEARANCE, CLEARANCE + LENGTH]
                    .map(|share| edge as f64 - way * depth(mark) + way * share * room)
            };
            let ([near, far], is_upright) = match mark.outward {
                (0, 0) => (
                    [-0.45, 0.45].map(|share| y + share * (1.0 - line) * pitch),
                    true,
                ),
                (-1, _) => (out(slot.x, -1.0), false),
                (1, _) => (out(slot.right(), 1.0), false),
                (_, -1) => (out(slot.y, -1.0), true),
                _ => (out(slot.bottom(), 1.0), true),
            };
            let corner = |&(across, away): &Point| {
                let (across, along) = (
                    across * (far - near).abs(),
                    near * (1.0 - away) + far * away,
                );
                if is_upright {
                    (x + across, along)
                } else {
                    (along, y + across)
                }
            };
            Self(mark.corners.iter().map(corner).collect())
        };
        marks
            .iter()
            .filter(|mark| LENGTH * room >= SHORTEST || mark.outward == (0, 0))
            .map(place)
            .collect()
    }

    /// Moves it to a page that is `by` times as large.
    pub fn scale(&mut self, by: f64) {
        self.0
            .iter_mut()
            .for_each(|corner| *corner = (corner.0 * by, corner.1 * by));
    }

    pub fn figure(&self) -> Figure {
        let along = |axis: fn(&Point) -> f64| {
            let start = self.0.iter().map(axis).fold(f64::MAX, f64::min) as usize;
            (
                start,
                self.0.iter().map(axis).fold(0.0, f64::max).ceil() as usize - start,
            )
        };
        let ((x, width), (y, height)) = (along(|corner| corner.0), along(|corner| corner.1));
        Figure::new(
            Rect {
                x,
                y,
                width,
                height,
            },
            vec![Outline::polygon(&self.0)],
        )
    }
}

/// The free pixels on one side of the slot.
fn margin(layout: &Layout, outward: (i8, i8)) -> f64 {
    let (slot, unprintable) = (layout.slots[0], layout.paper.map_or(0.0, |_| UNPRINTABLE));
    let to_the_edge = |pixels: usize| {
        let trimmed = pixels as f64 - layout.bleed_mm() / layout.pixel_mm();
        trimmed - (unprintable / layout.pixel_mm()).min(trimmed / 2.0)
    };
    let key = layout.key.tiles.iter().map(|(tile, _)| tile.x).min();
    match (outward, layout.headings.last(), layout.caption, key) {
        ((-1, _), ..) => to_the_edge(slot.x),
        ((1, _), .., Some(key)) => key.saturating_sub(slot.right()) as f64,
        ((1, _), ..) => to_the_edge(layout.width - slot.right()),
        ((_, -1), Some((title, _)), ..) => slot.y.saturating_sub(title.frame.bottom()) as f64,
        ((_, -1), ..) => to_the_edge(slot.y),
        (_, _, Some(caption), _) => caption.frame.y.saturating_sub(slot.bottom()) as f64,
        _ => to_the_edge(layout.height - slot.bottom()),
    }
}
