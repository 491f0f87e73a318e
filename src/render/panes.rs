//! A page cut into equal panes that hang side by side. Each has a bleed of its own, which shows its
//! neighbours.

use super::layout::Layout;
use crate::model::Rect;

/// One pane, with its bleed. Lengths are in millimetres from the top left of the whole page.
#[derive(Debug, Clone, Copy)]
pub struct Pane {
    pub corner: [f64; 2],
    pub size: [f64; 2],
    pub rect: Rect,
}

impl Layout {
    /// All the panes as one.
    pub fn whole(&self) -> Pane {
        Pane {
            corner: [0.0; 2],
            size: self.size_mm(),
            rect: Rect::sized(self.width, self.height),
        }
    }

    /// Row after row. Most pages are a single pane.
    pub fn panes(&self) -> impl ExactSizeIterator<Item = Pane> {
        (0..self.pane_counts[0] * self.pane_counts[1]).map(|index| self.pane(index))
    }

    pub fn pane(&self, index: usize) -> Pane {
        let counts = self.pane_counts;
        let whole = self.size_mm();
        let bleeds = 2.0 * self.bleed_mm();
        let place = [index % counts[0], index / counts[0]];
        let stride = [0, 1].map(|axis| (whole[axis] - bleeds) / counts[axis] as f64);
        let corner = [0, 1].map(|axis| place[axis] as f64 * stride[axis]);
        let size = [0, 1].map(|axis| {
            if counts[axis] == 1 {
                whole[axis]
            } else {
                stride[axis] + bleeds
            }
        });
        let pixel = |millimeters: f64| (millimeters / self.pixel_mm() + 1e-6).round() as usize;
        // All have the same pixels across and down, though a sliver of one may then be lost or
        // repeated where they join.
        let page = [self.width, self.height];
        let [width, height] = [0, 1].map(|axis| {
            if counts[axis] == 1 {
                page[axis]
            } else {
                pixel(size[axis]).clamp(1, page[axis])
            }
        });
        let [x, y] = [
            pixel(corner[0]).min(page[0] - width),
            pixel(corner[1]).min(page[1] - height),
        ];
        Pane {
            corner,
            size,
            rect: Rect {
                x,
                y,
                width,
                height,
            },
        }
    }
}
