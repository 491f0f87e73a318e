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
        let unprintable = layout.paper.map_or(0.0, |_| UNPRINTABLE);
        let to_the_edge = |pixels: usize| {
            let trimmed = pixels as f64 - layout.bleed_mm() / layout.pixel_mm();
            trimmed - (unprintable / layout.pixel_mm()).min(trimmed / 2.0)
        };
        let room = |mark: &Mark| match (mark.on_top, layout.headings.last(), layout.caption) {
            (true, Some((title, _)), _) => slot.y.saturating_sub(title.frame.bottom()) as f64,
            (true, None, _) => to_the_edge(slot.y),
            (false, _, Some(caption)) => caption.frame.y.saturating_sub(slot.bottom()) as f64,
            (false, _, None) => to_the_edge(layout.height - slot.bottom()),
        };
        let wanted = (1.5 * pitch).max(0.025 * slot.width.min(slot.height) as f64).max(2.0 * SHORTEST);
        // Neighbours must not touch.
        let neighbors = marks.windows(2).filter(|pair| pair[0].on_top == pair[1].on_top);
        let apart = neighbors.map(|pair| pair[0].column.abs_diff(pair[1].column) as f64 * pitch * 1.4);
        let room = marks.iter().map(room).chain(apart).fold(wanted, f64::min);
        let place = |mark: &Mark| {
            let (edge, outward) = if mark.on_top { (slot.y as f64, -1.0) } else { (slot.bottom() as f64, 1.0) };
            let [near, far] = [CLEARANCE, CLEARANCE + LENGTH].map(|share| edge + outward * share * room);
            let center = slot.x as f64 + ((2 * (mark.column - region.x()) + 1) as f64 + line) / 2.0 * pitch;
            let corner =
                |&(across, away): &Point| (center + across * (far - near).abs(), near * (1.0 - away) + far * away);
            Self(mark.corners.iter().map(corner).collect())
        };
        marks.iter().filter(|_| LENGTH * room >= SHORTEST).map(place).collect()
    }

    /// Moves it to a page that is `by` times as large.
    pub fn scale(&mut self, by: f64) {
        self.0.iter_mut().for_each(|corner| *corner = (corner.0 * by, corner.1 * by));
    }

    pub fn figure(&self) -> Figure {
        let along = |axis: fn(&Point) -> f64| {
            let start = self.0.iter().map(axis).fold(f64::MAX, f64::min) as usize;
            (start, self.0.iter().map(axis).fold(0.0, f64::max).ceil() as usize - start)
        };
        let ((x, width), (y, height)) = (along(|corner| corner.0), along(|corner| corner.1));
        Figure::new(Rect { x, y, width, height }, vec![Outline::polygon(&self.0)])
    }
}
