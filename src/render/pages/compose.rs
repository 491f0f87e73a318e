//! Puts one frame on its page: its panels in their slots, their layers over them, and the text,
//! axes, legend and plot around them.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::Pages;
use crate::model::{Frame, Rect, locked};
use crate::render::Page;
use crate::render::layout::label_lines;
use crate::render::layout::{Annotations, Layout, Paint, TextBox};
use crate::render::lettering::LINE;
use crate::render::lettering::Lettering;
use crate::render::overlay::{LayerSizes, Overlay};
use crate::render::panel::PlacedPanel;
use crate::render::projection::Projection;
use crate::render::upward::upside_down;

/// What one page has that the others may not.
pub struct Moment<'a> {
    pub frame: Frame,
    pub caption: Option<&'a str>,
    /// Where the plot's cursor stands.
    pub step: f64,
}

impl Pages {
    pub(super) fn compose(&self, moment: Moment, layout: Arc<Layout>) -> Page {
        let mut page = Page {
            table: Arc::clone(&self.table),
            art: self.art.clone(),
            panels: Vec::new(),
            tiles: Vec::new(),
            overlays: Vec::new(),
            lettering: Vec::new(),
            marks: Vec::new(),
            pictures: Vec::new(),
            layout: Arc::clone(&layout),
        };
        for mark in &layout.marks {
            page.add_mark(mark, &self.appearance);
        }
        for (place, text) in layout.headings.iter().chain(&layout.page_number) {
            self.add_text(text, *place, &mut page);
        }
        if let (Some(text), Some(place)) = (moment.caption, layout.caption) {
            page.lettering.push(Arc::new(layout.letter(text, place)));
        }
        for (panel, &place) in moment.frame.panels.iter().zip(&layout.labels) {
            let mut place = place;
            for line in panel.label.iter().flat_map(|label| label_lines(label)) {
                self.add_text(line, place, &mut page);
                place.frame.y += (LINE * place.em) as usize;
            }
        }
        let projections = self.add_panels(moment.frame, &mut page);
        self.annotate(&layout.axes_of(&projections), &mut page);
        self.annotate(&layout.key, &mut page);
        if let Some(plot) = &layout.plot {
            let cursors = layout.cursors_at(moment.step).into_iter();
            page.tiles
                .extend(cursors.map(|cursor| (cursor, Paint::Pen)));
            self.annotate(&plot.drawn, &mut page);
        }
        page
    }

    /// Adds the panels and their layers, and gives where the cells of each lie.
    fn add_panels(&self, frame: Frame, page: &mut Page) -> Vec<Projection> {
        let is_upward = self.appearance.figure.is_upward();
        let mut projections = Vec::new();
        let slotted = frame.panels.into_iter().zip(&page.layout.slots);
        for (index, (mut panel, &slot)) in slotted.enumerate() {
            let layout = &*page.layout.for_panel(index);
            let honeycomb = self.honeycomb.as_ref();
            let hexagons = honeycomb.map(|honeycomb| honeycomb.place(&mut panel, slot));
            let projection = Projection::new(panel.view, slot, layout.line_share, is_upward);
            projections.push(projection);
            let layers = std::mem::take(&mut panel.layers);
            if is_upward {
                panel = upside_down(panel, self.animation.plan().whole());
            }
            let (panel, slot) = layout.run_on(panel, slot);
            let mut placed = PlacedPanel::for_table(panel, slot, layout, &self.table);
            placed.hexagons = hexagons.filter(|_| !placed.drops_cells());
            if !layers.is_empty() {
                let art = self.art.as_deref();
                let grid_line = art.map_or(0.0, |art| art.line_in(&placed));
                let sizes = LayerSizes {
                    cells: projection,
                    projection: projection.nudged(grid_line / 2.0),
                    em: layout.em,
                    pen: self.table.pen,
                    spares_numbers: art.is_some_and(|art| art.raises_glyphs),
                    are_hexagons: honeycomb.is_some(),
                };
                page.overlays.push(sizes.overlay(&layers));
            }
            page.panels.push(placed);
        }
        projections
    }

    fn annotate(&self, annotations: &Annotations, page: &mut Page) {
        page.tiles.extend(&annotations.tiles);
        for (place, text) in &annotations.texts {
            self.add_text(text, *place, page);
        }
        if !annotations.shapes.is_empty() {
            let mut overlay = Overlay::new(page.rect());
            for (shape, paint) in &annotations.shapes {
                overlay.add(shape.clone(), self.table.color_for(*paint));
            }
            page.overlays.push(overlay);
        }
    }

    fn add_text(&self, text: &str, place: TextBox, page: &mut Page) {
        let line = self.set_lines.get(text, place, &page.layout);
        page.lettering.push(line);
    }
}

impl Layout {
    /// Sets one line of text in its place.
    pub(super) fn letter(&self, text: &str, place: TextBox) -> Lettering {
        let set = |frame| Lettering::no_smaller(text, frame, place.em, self.least_em, &self.fonts);
        let frame = place.frame;
        if place.is_turned {
            set(Rect::sized(frame.height, frame.width)).turned_into(frame)
        } else {
            set(frame)
        }
    }
}

/// The lines of text that have been set. Most recur on every page, and setting them again would
/// take longer than drawing the cells.
#[derive(Default)]
pub struct SetLines(Mutex<FxHashMap<LineKey, Arc<Lettering>>>);

#[derive(PartialEq, Eq, Hash)]
struct LineKey {
    text: String,
    frame: Rect,
    em_bits: u64,
}

impl SetLines {
    /// Lines that move, as a flight's ticks do, are forgotten once there are so many.
    const MOST: usize = 1024;

    fn get(&self, text: &str, place: TextBox, layout: &Layout) -> Arc<Lettering> {
        let key = LineKey {
            text: text.into(),
            frame: place.frame,
            em_bits: place.em.to_bits(),
        };
        let mut lines = locked(&self.0);
        if lines.len() >= Self::MOST {
            lines.clear();
        }
        let set = || Arc::new(layout.letter(text, place));
        Arc::clone(lines.entry(key).or_insert_with(set))
    }
}
