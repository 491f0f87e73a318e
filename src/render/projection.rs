//! Where on the page a place in the cells' coordinates lies. Layers and axes both go by it, so they
//! agree with each other and with the cells.

use super::figure::Point;
use crate::model::{Place, Rect, Span, View};

/// One panel's view in its slot.
#[derive(Debug, Clone, Copy)]
pub struct Projection {
    pub slot: Rect,
    pub view: View,
    /// Whether y grows upward.
    pub is_upward: bool,
    /// The place at the slot's edges where x and y are least.
    least: Place,
    /// The pixels from one cell to the next, across and down.
    pitch: [f64; 2],
}

impl Projection {
    /// `line_share` is that of any ruling, whose last line lies beyond the view.
    pub fn new(view: View, slot: Rect, line_share: Option<f64>, is_upward: bool) -> Self {
        let line = line_share.unwrap_or(0.0);
        let pitch = |span: Span, pixels: usize| pixels as f64 / (span.length.to_f64() + line);
        Self {
            slot,
            view,
            is_upward,
            least: [view.x, view.y].map(|span| span.start.to_f64() - 0.5 - line / 2.0),
            pitch: [pitch(view.x, slot.width), pitch(view.y, slot.height)],
        }
    }

    /// The same, with every place so many pixels further right and down on the page.
    pub fn nudged(mut self, pixels: f64) -> Self {
        let down = if self.is_upward { -pixels } else { pixels };
        self.least[0] -= pixels / self.pitch[0];
        self.least[1] -= down / self.pitch[1];
        self
    }

    /// The shorter side of a cell, in pixels.
    pub fn cell_size(&self) -> f64 {
        self.pitch[0].min(self.pitch[1])
    }

    #[inline]
    pub fn point(&self, [x, y]: Place) -> Point {
        let across = (x - self.least[0]) * self.pitch[0];
        let along_y = (y - self.least[1]) * self.pitch[1];
        let y = if self.is_upward {
            self.slot.bottom() as f64 - along_y
        } else {
            self.slot.y as f64 + along_y
        };
        (self.slot.x as f64 + across, y)
    }

    /// The way that `vector` points on the page, at a length of 1.
    pub fn direction(&self, vector: [f64; 2]) -> Point {
        let x = vector[0] * self.pitch[0];
        let y = vector[1] * self.pitch[1] * if self.is_upward { -1.0 } else { 1.0 };
        let length = x.hypot(y);
        (x / length, y / length)
    }

    /// The left and the right, and the top and the bottom, of the slot with `reach` around it.
    #[inline]
    fn bounds(&self, reach: f64) -> [[f64; 2]; 2] {
        let slot = self.slot;
        [
            [slot.x as f64 - reach, slot.right() as f64 + reach],
            [slot.y as f64 - reach, slot.bottom() as f64 + reach],
        ]
    }

    /// Whether `point` lies within `reach` of the slot. NaN does not.
    #[inline]
    pub fn is_near(&self, (x, y): Point, reach: f64) -> bool {
        let [[left, right], [top, bottom]] = self.bounds(reach);
        (left..=right).contains(&x) && (top..=bottom).contains(&y)
    }

    /// The part of the line between two places that lies within `reach` of the slot, by Liang and
    /// Barsky's method. A viewer would lose a line whose ends lie far off the page.
    #[inline]
    pub fn segment(&self, places: [Place; 2], reach: f64) -> Option<[Point; 2]> {
        let [from, to] = places.map(|place| self.point(place));
        if self.is_near(from, reach) && self.is_near(to, reach) {
            return Some([from, to]);
        }
        let start = [from.0, from.1];
        let step = [to.0 - from.0, to.1 - from.1];
        let mut enters: f64 = 0.0;
        let mut leaves: f64 = 1.0;
        for (axis, edges) in self.bounds(reach).into_iter().enumerate() {
            let [one, other] = edges.map(|edge| (edge - start[axis]) / step[axis]);
            enters = enters.max(one.min(other));
            leaves = leaves.min(one.max(other));
        }
        let at = |share: f64| (from.0 + share * step[0], from.1 + share * step[1]);
        let ends = [at(enters), at(leaves)];
        let is_shown = enters < leaves && ends.iter().all(|&end| self.is_near(end, reach + 1.0));
        is_shown.then_some(ends)
    }
}
