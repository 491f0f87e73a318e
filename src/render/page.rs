//! One frame laid out for one output. It draws any rectangle of its pixels on request.
//!
//! The panels are drawn first. Over them go their outlines, the legend, and then text and marks,
//! which are all in the colour of the *pen*.

use std::sync::Arc;

use super::art::Art;
use super::layout::{Layout, TextBox};
use super::lettering::Lettering;
use super::panel::PlacedPanel;
use super::{Band, ColorTable, Figure};
use crate::model::{Axis, Color, Frame, Rect, Region};

/// How strongly the pen draws the line around a panel, in 255ths.
const OUTLINE_STRENGTH: u8 = 56;
/// Strips of about this many pixels stay in the processor's cache.
const STRIP_PIXELS: usize = 1 << 17;

/// Everything that is drawn for one frame: its placed panels, text and marks, with the layout and
/// the colours.
pub struct Page {
    pub layout: Arc<Layout>,
    pub table: Arc<ColorTable>,
    pub art: Option<Arc<Art>>,
    pub panels: Vec<PlacedPanel>,
    pub lettering: Vec<Lettering>,
    pub marks: Vec<Figure>,
}

impl Page {
    pub(super) fn new(
        frame: Frame,
        caption: Option<&str>,
        layout: Arc<Layout>,
        table: Arc<ColorTable>,
        art: Option<Arc<Art>>,
    ) -> Self {
        let lettering = letter(&frame, caption, &layout);
        let place = |(panel, &slot)| {
            let (panel, slot) = layout.run_on(panel, slot);
            PlacedPanel::for_table(panel, slot, &layout, &table)
        };
        let panels = frame
            .panels
            .into_iter()
            .zip(&layout.slots)
            .map(place)
            .collect();
        let marks = layout.marks.iter().map(|mark| mark.figure()).collect();
        Self {
            layout,
            table,
            art,
            panels,
            lettering,
            marks,
        }
    }

    /// The whole page.
    pub fn rect(&self) -> Rect {
        Rect::sized(self.layout.width, self.layout.height)
    }

    /// A rectangle that holds all that `cells` of the first panel may touch, and any caption.
    pub fn pixels_of(&self, cells: Region) -> Rect {
        let panel = &self.panels[0];
        // It takes one more cell and pixel each way, since a cell's art depends on its neighbours.
        let along = |axis: &Axis, first: i128, end: i128| {
            let pixel = |edge: f64| (edge as usize).min(axis.len() - 1);
            pixel(axis.pixel_of(first - 1) - 1.0)..pixel(axis.pixel_of(end + 1) + 1.0) + 1
        };
        let columns = along(&panel.x, cells.x(), cells.right());
        let rows = along(&panel.y, cells.y(), cells.bottom());
        let top = panel.slot.y + rows.start;
        let mut bottom = panel.slot.y + rows.end;
        let mut left = panel.slot.x + columns.start;
        let mut right = panel.slot.x + columns.end;
        if let Some(caption) = self.layout.caption {
            left = left.min(caption.frame.x);
            right = right.max(caption.frame.right());
            bottom = caption.frame.bottom();
        }
        let rect = Rect::sized(right - left, bottom - top).moved((left, top));
        rect.intersection(self.rect()).unwrap_or(self.rect())
    }

    /// All that the pen draws at full strength.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.lettering
            .iter()
            .map(|line| &line.figure)
            .chain(&self.marks)
    }

    pub fn outline_color(&self) -> Color {
        self.table
            .background()
            .mix(self.table.pen, f64::from(OUTLINE_STRENGTH) / 255.0)
    }

    /// The four sides of the line around each panel.
    pub fn outlines(&self) -> impl Iterator<Item = Rect> {
        let line = self.layout.outline;
        self.panels
            .iter()
            .filter(move |panel| line > 0 && panel.slot.x.min(panel.slot.y) >= line)
            .flat_map(move |panel| sides_around(panel.slot, line))
    }

    /// The legend's rectangles, from the bottom layer up.
    pub fn tiles(&self) -> impl Iterator<Item = (Rect, Color)> {
        self.layout
            .key
            .tiles
            .iter()
            .map(|&(tile, paint)| (tile, self.table.color_for(paint)))
    }

    /// The pixels of `rect` as bands from the top, each small enough to be worked on in the cache.
    pub fn bands(&self, rect: Rect) -> impl Iterator<Item = Band> {
        // Repeated rows are stored once, so a scaled picture's bands may be taller.
        let rows_alike = match (self.panels.first(), &self.art) {
            (Some(panel), Some(art)) if art.redraws(panel) => 1,
            (Some(panel), _) => panel.rows_alike().clamp(1, 16),
            (None, _) => 1,
        };
        let height = (STRIP_PIXELS / rect.width).max(4) * rows_alike;
        rect.strips(height).map(|strip| self.strip(strip))
    }

    /// The pixels of `rect`, which lies on the page.
    pub fn pixels(&self, rect: Rect) -> Band {
        let mut bands = self.bands(rect);
        let mut whole = bands.next().expect("a rectangle has rows");
        for band in bands {
            whole.append(&band);
        }
        whole
    }

    fn strip(&self, rect: Rect) -> Band {
        let panel_in_rect = |panel| self.panel_pixels(panel, rect);
        let mut panels: Vec<_> = self.panels.iter().filter_map(panel_in_rect).collect();
        let figures: Vec<_> = self.figures().filter_map(|it| it.ink(rect)).collect();
        // Most strips are all one panel, and need nothing more.
        if figures.is_empty()
            && let Some((_, band)) = panels.pop_if(|(part, _)| *part == rect)
        {
            return band;
        }
        let outlines = self.outlines().filter_map(|side| side.intersection(rect));
        let tile_in_rect = |(tile, color): (Rect, Color)| Some((tile.intersection(rect)?, color));
        let layers = Layers {
            panels,
            outlines: outlines.collect(),
            tiles: self.tiles().filter_map(tile_in_rect).collect(),
            figures,
        };
        layers.composite(rect, &self.table)
    }

    /// The part of `rect` that `panel` reaches, and its pixels there.
    fn panel_pixels(&self, panel: &PlacedPanel, rect: Rect) -> Option<(Rect, Band)> {
        let part = panel.reach().intersection(rect)?;
        if let Some(art) = &self.art
            && let Some(styled) = art.pixels(panel, part, &self.table)
        {
            return Some((part, styled));
        }
        Some((part, panel.pixels(part, &self.table)))
    }
}

/// Every line of text on the page: the headings, the caption, the panels' labels and the legend.
fn letter(frame: &Frame, caption: Option<&str>, layout: &Layout) -> Vec<Lettering> {
    let mut lines = Vec::new();
    let mut add = |text: &str, place: &TextBox| {
        lines.push(Lettering::centered(
            text,
            place.frame,
            place.em,
            &layout.fonts,
        ));
    };
    for (place, text) in &layout.headings {
        add(text, place);
    }
    if let (Some(text), Some(place)) = (caption, &layout.caption) {
        add(text, place);
    }
    for (panel, place) in frame.panels.iter().zip(&layout.labels) {
        if let Some(text) = &panel.label {
            add(text, place);
        }
    }
    for (place, text) in &layout.key.texts {
        add(text, place);
    }
    lines
}

/// The top, bottom, left and right of a `line` that runs round the outside of `slot`.
fn sides_around(slot: Rect, line: usize) -> [Rect; 4] {
    let across = Rect::sized(slot.width + 2 * line, line);
    let down = Rect::sized(line, slot.height);
    [
        across.moved((slot.x - line, slot.y - line)),
        across.moved((slot.x - line, slot.bottom())),
        down.moved((slot.x - line, slot.y)),
        down.moved((slot.right(), slot.y)),
    ]
}

/// What shows in one strip of the page, from the bottom layer up.
struct Layers {
    panels: Vec<(Rect, Band)>,
    outlines: Vec<Rect>,
    tiles: Vec<(Rect, Color)>,
    /// Each with how much of each of its pixels is inked.
    figures: Vec<(Rect, Vec<u8>)>,
}

impl Layers {
    fn composite(&self, rect: Rect, table: &ColorTable) -> Band {
        let mut canvas = Canvas::new(rect, &self.new_rows(rect), table);
        let depth = table.depth();
        for (part, band) in &self.panels {
            for (y, row) in (part.y..).zip(band.rows()) {
                canvas.copy_row(*part, y, row);
            }
        }
        for &side in &self.outlines {
            for y in side.y..side.bottom() {
                for pixel in canvas.row_mut(side, y).chunks_exact_mut(depth) {
                    table.write(pixel, OUTLINE_STRENGTH);
                }
            }
        }
        for &(tile, color) in &self.tiles {
            let row = table.pixel_of(color).repeat(tile.width);
            for y in tile.y..tile.bottom() {
                canvas.copy_row(tile, y, &row);
            }
        }
        for (part, ink) in &self.figures {
            for (y, strengths) in (part.y..).zip(ink.chunks_exact(part.width)) {
                let pixels = canvas.row_mut(*part, y).chunks_exact_mut(depth);
                for (pixel, &strength) in pixels.zip(strengths) {
                    if strength > 0 {
                        table.write(pixel, strength);
                    }
                }
            }
        }
        canvas.band
    }

    /// For each row of `rect`, whether it may differ from the row above.
    fn new_rows(&self, rect: Rect) -> Vec<bool> {
        // The spare entry is for things that end at the bottom of `rect`.
        let mut is_new = vec![false; rect.height + 1];
        let mut mark = |y: usize| is_new[y - rect.y] = true;
        mark(rect.y);
        for (part, band) in &self.panels {
            let mut y = part.y;
            for &repeats in &band.repeats {
                mark(y);
                y += repeats as usize;
            }
            mark(part.bottom());
        }
        let tiles = self.tiles.iter().map(|(tile, _)| tile);
        for flat in self.outlines.iter().chain(tiles) {
            mark(flat.y);
            mark(flat.bottom());
        }
        for (part, _) in &self.figures {
            for y in part.y..=part.bottom() {
                mark(y);
            }
        }
        is_new.pop();
        is_new
    }
}

/// A band to draw on in the page's coordinates. Rows that repeat the one above are not stored, and
/// drawing on them does nothing.
struct Canvas {
    rect: Rect,
    band: Band,
    /// For each row of `rect` that is stored, its index among those in `band`.
    stored_rows: Vec<Option<usize>>,
}

impl Canvas {
    /// A canvas of background. `is_new` says which rows to store.
    fn new(rect: Rect, is_new: &[bool], table: &ColorTable) -> Self {
        let mut band = Band::empty(rect.width, table.depth());
        let mut stored_rows = Vec::with_capacity(rect.height);
        for &is_new in is_new {
            stored_rows.push(is_new.then_some(band.repeats.len()));
            match band.repeats.last_mut() {
                Some(repeats) if !is_new => *repeats += 1,
                _ => band.repeats.push(1),
            }
        }
        band.data = table.blank_row(rect.width).repeat(band.repeats.len());
        Self {
            rect,
            band,
            stored_rows,
        }
    }

    /// The bytes of row `y` of `part`. They are empty if that row is not stored.
    fn row_mut(&mut self, part: Rect, y: usize) -> &mut [u8] {
        let Some(row) = self.stored_rows[y - self.rect.y] else {
            return &mut [];
        };
        let first = row * self.rect.width + part.x - self.rect.x;
        let depth = self.band.depth;
        &mut self.band.data[first * depth..][..part.width * depth]
    }

    fn copy_row(&mut self, part: Rect, y: usize, pixels: &[u8]) {
        let target = self.row_mut(part, y);
        if !target.is_empty() {
            target.copy_from_slice(pixels);
        }
    }
}
