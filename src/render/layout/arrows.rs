//! The arrows at a puzzle's gates, which take whatever room there is and never move a cell.

use super::Layout;
use crate::model::{Gate, Rect, Region};
use crate::render::figure::{Figure, Outline};

/// A shorter arrow, in pixels, is only a blot.
const SHORTEST: f64 = 5.0;
/// An arrow's length and its distance from the wall, as shares of the room beside the cells.
const LENGTH: f64 = 0.76;
const CLEARANCE: f64 = 0.12;
/// Printers leave this many millimetres blank at the edge of the paper.
const UNPRINTABLE: f64 = 4.0;

#[derive(Debug, Clone, Copy)]
pub struct Arrow {
    center: f64,
    tail: f64,
    tip: f64,
}

impl Arrow {
    /// The same arrow on a page that is `by` times as large.
    pub fn scaled(self, by: f64) -> Self {
        Self { center: self.center * by, tail: self.tail * by, tip: self.tip * by }
    }

    /// An arrow for each of `gates`, all of one size; or none, if some gate has no room.
    pub(super) fn at_gates(gates: &[Gate], region: Region, layout: &Layout) -> Vec<Self> {
        let (slot, Some(wall)) = (layout.slots[0], layout.wall_share) else { return Vec::new() };
        let pitch = slot.width as f64 / (region.width() as f64 + wall);
        let unprintable = layout.paper.map_or(0.0, |_| UNPRINTABLE);
        let to_the_edge = |pixels: usize| {
            let trimmed = pixels as f64 - layout.bleed_mm() / layout.pixel_mm();
            trimmed - (unprintable / layout.pixel_mm()).min(trimmed / 2.0)
        };
        let room = |gate: &Gate| match (gate.on_top, layout.title, layout.caption) {
            (true, Some(title), _) => slot.y.saturating_sub(title.frame.bottom()) as f64,
            (true, None, _) => to_the_edge(slot.y),
            (false, _, Some(caption)) => caption.frame.y.saturating_sub(slot.bottom()) as f64,
            (false, _, None) => to_the_edge(layout.height - slot.bottom()),
        };
        let wanted = (1.5 * pitch).max(0.025 * slot.width.min(slot.height) as f64).max(2.0 * SHORTEST);
        // Neighbouring gates are a cell apart, and their arrows must not touch.
        let apart = match gates {
            [a, b] if a.on_top == b.on_top => a.column.abs_diff(b.column) as f64 / 2.0 * pitch * 1.4,
            _ => f64::INFINITY,
        };
        let room = gates.iter().map(room).fold(wanted.min(apart), f64::min);
        let arrow = |gate: &Gate| {
            let (edge, outward) = if gate.on_top { (slot.y as f64, -1.0) } else { (slot.bottom() as f64, 1.0) };
            let [near, far] = [CLEARANCE, CLEARANCE + LENGTH].map(|share| edge + outward * share * room);
            let (tail, tip) = if gate.leads_in { (far, near) } else { (near, far) };
            let center = slot.x as f64 + ((gate.column - 2 * region.x()) as f64 + wall) / 2.0 * pitch;
            Self { center, tail, tip }
        };
        gates.iter().filter(|_| LENGTH * room >= SHORTEST).map(arrow).collect()
    }

    pub fn figure(self) -> Figure {
        let Self { center, tail, tip } = self;
        let length = (tip - tail).abs();
        let (shaft, head, neck) = (0.13 * length, 0.4 * length, tip + 0.56 * (tail - tip));
        let corners =
            [(-shaft, tail), (-shaft, neck), (-head, neck), (0.0, tip), (head, neck), (shaft, neck), (shaft, tail)];
        let (x, y) = ((center - head) as usize, tail.min(tip) as usize);
        let frame =
            Rect { x, y, width: (center + head).ceil() as usize - x, height: tail.max(tip).ceil() as usize - y };
        Figure::new(frame, vec![Outline::polygon(&corners.map(|(across, y)| (center + across, y)))])
    }
}
