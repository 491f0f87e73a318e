//! Extends an endless picture to the edges of a page that has no margin, so that trimming the print
//! leaves no blank strip.

use super::Layout;
use crate::model::{Content, Panel, Position, Rect, Region, Span};
use crate::render::{Appearance, Length};

impl Layout {
    /// Whether the cells come within one of the trimmed page's left and right, and of its top and
    /// bottom.
    pub(super) fn edges_reached(&self, region: Region, appearance: &Appearance) -> [[bool; 2]; 2] {
        let has_no_margin =
            appearance.paper.is_some() && appearance.margin.map(Length::millimeters) == Some(0.0);
        let is_cut = self.bleed_mm() > 0.0 || self.pane_counts != [1, 1];
        let (true, [slot]) = (has_no_margin && is_cut, &self.slots[..]) else {
            return Default::default();
        };
        let near =
            self.bleed_mm() / self.pixel_mm() + slot.width as f64 / region.width() as f64 + 1.0;
        [
            [slot.x, self.width - slot.right()],
            [slot.y, self.height - slot.bottom()],
        ]
        .map(|gaps| gaps.map(|gap| gap as f64 <= near))
    }

    /// `panel` and its slot, widened to those edges if its cells go on. No cell moves.
    pub fn run_on(&self, mut panel: Panel, slot: Rect) -> (Panel, Rect) {
        let further = match &panel.content {
            Content::Cells(cells) if self.reached.as_flattened().contains(&true) => {
                cells.running_on()
            }
            _ => None,
        };
        let Some(further) = further else {
            return (panel, slot);
        };
        let widen = |span: &mut Span,
                     [before, after]: [bool; 2],
                     start: usize,
                     length: usize,
                     page: usize| {
            let first = if before { 0 } else { start };
            let end = if after { page } else { start + length };
            let pixel = (span.length.to_f64() + self.line_share.unwrap_or(0.0)) / length as f64;
            let units = |pixels: usize| Position::from_f64(pixels as f64 * pixel);
            *span = Span {
                start: span.start - units(start - first),
                length: span.length + units(end - first - length),
            };
            (first, end - first)
        };
        let (x, width) = widen(
            &mut panel.view.x,
            self.reached[0],
            slot.x,
            slot.width,
            self.width,
        );
        let (y, height) = widen(
            &mut panel.view.y,
            self.reached[1],
            slot.y,
            slot.height,
            self.height,
        );
        (
            Panel {
                content: Content::Cells(further),
                ..panel
            },
            Rect {
                x,
                y,
                width,
                height,
            },
        )
    }
}
