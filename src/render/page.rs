//! One frame laid out for one output. It draws any rectangle of its pixels on request.
//!
//! The panels are drawn first. Over them go their outlines, the flat parts of the legend and the
//! axes, the overlays, and then text and marks, which are all in the colour of the *pen*.

use std::sync::Arc;

use super::art::Art;
use super::canvas::Canvas;
use super::layout::{Layout, Paint};
use super::lettering::Lettering;
use super::overlay::Overlay;
use super::panel::PlacedPanel;
use super::{Band, ColorTable, Figure};
use crate::model::{Color, Job, Rect, Region, Result};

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
    /// Flat rectangles, from the bottom up.
    pub tiles: Vec<(Rect, Paint)>,
    pub overlays: Vec<Overlay>,
    pub lettering: Vec<Arc<Lettering>>,
    pub marks: Vec<Figure>,
    /// Those marks that are pictures, in RGBA. They lie over the panels.
    pub pictures: Vec<(Rect, Band)>,
}

impl Page {
    /// The whole page.
    pub fn rect(&self) -> Rect {
        Rect::sized(self.layout.width, self.layout.height)
    }

    /// A rectangle that holds all that `units` of the first panel may touch, and any caption.
    pub fn pixels_of(&self, units: Region) -> Rect {
        let Some(part) = self.panels[0].pixels_of(units) else {
            return self.rect();
        };
        let top = part.y;
        let mut bottom = part.bottom();
        let mut left = part.x;
        let mut right = part.right();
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

    /// The flat rectangles in their colours.
    pub fn tiles(&self) -> impl Iterator<Item = (Rect, Color)> {
        let colored = |&(tile, paint): &(Rect, Paint)| (tile, self.table.color_for(paint));
        self.tiles.iter().map(colored)
    }

    /// The pixels of `rect` as bands from the top, each small enough to be worked on in the cache.
    pub fn bands(&self, rect: Rect) -> impl Iterator<Item = Band> {
        self.bands_under(rect, &self.overlays)
    }

    fn bands_under(&self, rect: Rect, overlays: &[Overlay]) -> impl Iterator<Item = Band> {
        self.strips(rect, overlays)
            .map(move |strip| self.strip(strip, overlays))
    }

    fn strips(&self, rect: Rect, overlays: &[Overlay]) -> impl Iterator<Item = Rect> + use<> {
        // Repeated rows are stored once, so a scaled picture's bands may be taller.
        let rows_alike = match (self.panels.first(), &self.art) {
            _ if !overlays.is_empty() => 1,
            (Some(panel), Some(art)) if art.redraws(panel) => 1,
            (Some(panel), _) => panel.rows_alike().clamp(1, 16),
            (None, _) => 1,
        };
        let height = (STRIP_PIXELS / rect.width).max(4) * rows_alike;
        rect.strips(height)
    }

    /// The pixels of `rect`, which lies on the page.
    pub fn pixels(&self, rect: Rect) -> Band {
        joined(self.bands(rect))
    }

    /// The same, drawn on all the threads of `job`.
    pub fn pixels_in_parallel(&self, rect: Rect, job: &Job) -> Result<Band> {
        let strips: Vec<Rect> = self.strips(rect, &self.overlays).collect();
        let mut whole = Band::empty(rect.width, self.table.depth());
        let draw = |index: usize| Ok(self.strip(strips[index], &self.overlays));
        job.map_ordered(strips.len(), draw, |band| {
            whole.append(&band);
            Ok(())
        })?;
        Ok(whole)
    }

    /// The same without the overlays, for a format that has those as shapes.
    pub fn bare_pixels(&self, rect: Rect) -> Band {
        joined(self.bands_under(rect, &[]))
    }

    fn strip(&self, rect: Rect, overlays: &[Overlay]) -> Band {
        let panel_in_rect = |panel| self.panel_pixels(panel, rect);
        let mut panels: Vec<_> = self.panels.iter().filter_map(panel_in_rect).collect();
        let inked = |figure: &Figure| Inked::of(figure, rect);
        let figures: Vec<_> = self.figures().filter_map(inked).collect();
        let shows = |(place, _): &&(Rect, Band)| place.intersection(rect).is_some();
        let pictures: Vec<_> = self.pictures.iter().filter(shows).collect();
        // Most strips are all one panel, and need nothing more.
        if figures.is_empty()
            && overlays.is_empty()
            && pictures.is_empty()
            && let Some((_, band)) = panels.pop_if(|(part, _)| *part == rect)
        {
            return band;
        }
        let outlines = self.outlines().filter_map(|side| side.intersection(rect));
        let tile_in_rect = |(tile, color): (Rect, Color)| Some((tile.intersection(rect)?, color));
        let strip = Strip {
            panels,
            outlines: outlines.collect(),
            tiles: self.tiles().filter_map(tile_in_rect).collect(),
            overlays,
            pictures,
            figures,
        };
        strip.composite(rect, &self.table)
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

fn joined(mut bands: impl Iterator<Item = Band>) -> Band {
    let mut whole = bands.next().expect("a rectangle has rows");
    for band in bands {
        whole.append(&band);
    }
    whole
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
struct Strip<'a> {
    panels: Vec<(Rect, Band)>,
    outlines: Vec<Rect>,
    tiles: Vec<(Rect, Color)>,
    overlays: &'a [Overlay],
    pictures: Vec<&'a (Rect, Band)>,
    figures: Vec<Inked>,
}

/// The part of a figure that lies in a strip.
struct Inked {
    part: Rect,
    /// How much of each of its pixels is inked.
    ink: Vec<u8>,
    color: Option<Color>,
}

impl Inked {
    fn of(figure: &Figure, rect: Rect) -> Option<Self> {
        let (part, ink) = figure.ink(rect)?;
        let color = figure.color;
        Some(Self { part, ink, color })
    }
}

impl Strip<'_> {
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
        for overlay in self.overlays {
            for (painted, part) in overlay.shapes_in(rect) {
                painted.paint(part, &mut canvas);
            }
        }
        for (place, picture) in &self.pictures {
            let part = place.intersection(rect).unwrap_or(*place);
            for (y, row) in (part.y..part.bottom()).zip(picture.rows().skip(part.y - place.y)) {
                let colors = &row.as_chunks().0[part.x - place.x..];
                for (pixel, &color) in canvas.row_mut(part, y).chunks_exact_mut(depth).zip(colors) {
                    table.blend(pixel, Color::from_rgba(color));
                }
            }
        }
        for Inked { part, ink, color } in &self.figures {
            for (y, strengths) in (part.y..).zip(ink.chunks_exact(part.width)) {
                let pixels = canvas.row_mut(*part, y).chunks_exact_mut(depth);
                for (pixel, &strength) in pixels.zip(strengths) {
                    match (strength, color) {
                        (0, _) => {}
                        (_, None) => table.write(pixel, strength),
                        (_, Some(color)) => {
                            let share = f64::from(strength) / 255.0;
                            table.blend(pixel, Color::TRANSPARENT.mix(*color, share));
                        }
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
        let pictures = self.pictures.iter().flat_map(|it| it.0.intersection(rect));
        for part in self.figures.iter().map(|it| it.part).chain(pictures) {
            for y in part.y..=part.bottom() {
                mark(y);
            }
        }
        for overlay in self.overlays {
            for (_, part) in overlay.shapes_in(rect) {
                is_new[part.y - rect.y..=part.bottom() - rect.y].fill(true);
            }
        }
        is_new.pop();
        is_new
    }
}
