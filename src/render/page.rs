//! A frame laid out for one output, and any rectangle of its pixels.

use std::sync::Arc;

use super::art::Art;
use super::layout::Layout;
use super::lettering::Lettering;
use super::panel::PlacedPanel;
use super::{Band, ColorTable, Figure};
use crate::model::{Axis, Color, Frame, Rect, Region};

/// How strongly the pen draws the line around a panel, in 255ths.
const OUTLINE_STRENGTH: u8 = 56;
/// Strips of about this many pixels stay in the processor's cache.
const STRIP_PIXELS: usize = 1 << 17;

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
        let labels = frame
            .panels
            .iter()
            .zip(&layout.labels)
            .map(|(panel, &place)| (panel.label.as_deref(), Some(place)));
        let lettering = (layout
            .headings
            .iter()
            .map(|(place, text)| (Some(&text[..]), Some(*place))))
        .chain([(caption, layout.caption)])
        .chain(labels)
        .chain(
            layout
                .key
                .texts
                .iter()
                .map(|(place, text)| (Some(&text[..]), Some(*place))),
        )
        .filter_map(|(text, place)| {
            Some(Lettering::centered(
                text?,
                place?.frame,
                place?.em,
                &layout.fonts,
            ))
        })
        .collect();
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
        let (panel, caption) = (
            &self.panels[0],
            self.layout.caption.map(|caption| caption.frame),
        );
        // A cell's art depends on its neighbours.
        let along = |axis: &Axis, first: i128, end: i128, start: usize| {
            let pixel = |cell: i128, more: f64| {
                start + ((axis.pixel_of(cell) + more) as usize).min(axis.len() - 1)
            };
            [pixel(first - 1, -1.0), pixel(end + 1, 1.0) + 1]
        };
        let [left, right] = along(&panel.x, cells.x(), cells.right(), panel.slot.x);
        let [top, bottom] = along(&panel.y, cells.y(), cells.bottom(), panel.slot.y);
        let (left, right) =
            caption.map_or((left, right), |it| (left.min(it.x), right.max(it.right())));
        let rect = Rect {
            x: left,
            y: top,
            width: right - left,
            height: caption.map_or(bottom, |it| it.bottom()) - top,
        };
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
            .flat_map(move |panel| {
                let Rect {
                    x,
                    y,
                    width,
                    height,
                } = panel.slot;
                let across = |y| Rect {
                    x: x - line,
                    y,
                    width: width + 2 * line,
                    height: line,
                };
                let down = |x| Rect {
                    x,
                    y,
                    width: line,
                    height,
                };
                [
                    across(y - line),
                    across(y + height),
                    down(x - line),
                    down(x + width),
                ]
            })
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
        let flat = self
            .panels
            .first()
            .filter(|panel| !self.art.as_ref().is_some_and(|art| art.redraws(panel)));
        let alike = flat.map_or(1, PlacedPanel::rows_alike).clamp(1, 16);
        rect.strips((STRIP_PIXELS / rect.width).max(4) * alike)
            .map(|strip| self.strip(strip))
    }

    /// The pixels of `rect`, which lies on the page.
    pub fn pixels(&self, rect: Rect) -> Band {
        let joined = self.bands(rect).reduce(|mut whole, band| {
            whole.append(&band);
            whole
        });
        joined.expect("a rectangle has rows")
    }

    fn strip(&self, rect: Rect) -> Band {
        let shown = |panel: &PlacedPanel| {
            let part = panel.reach().intersection(rect)?;
            let drawn = self
                .art
                .as_ref()
                .and_then(|art| art.pixels(panel, part, &self.table));
            Some((
                part,
                drawn.unwrap_or_else(|| panel.pixels(part, &self.table)),
            ))
        };
        let mut parts: Vec<(Rect, Band)> = self.panels.iter().filter_map(shown).collect();
        let figures: Vec<(Rect, Vec<u8>)> = self
            .figures()
            .filter_map(|figure| figure.ink(rect))
            .collect();
        if let Some((_, band)) = parts.pop_if(|(part, _)| *part == rect && figures.is_empty()) {
            return band;
        }
        let outlines: Vec<Rect> = self
            .outlines()
            .filter_map(|side| side.intersection(rect))
            .collect();
        let tiles: Vec<(Rect, Color)> = self
            .tiles()
            .filter_map(|(tile, color)| Some((tile.intersection(rect)?, color)))
            .collect();

        let mut canvas = Canvas::new(rect);
        for (part, band) in &parts {
            band.repeats
                .iter()
                .fold(part.y, |y, &repeats| canvas.split_at(y) + repeats as usize);
            canvas.split_at(part.bottom());
        }
        for y in outlines
            .iter()
            .chain(tiles.iter().map(|(tile, _)| tile))
            .flat_map(|side| [side.y, side.bottom()])
            .chain(figures.iter().flat_map(|(part, ..)| part.y..=part.bottom()))
        {
            canvas.split_at(y);
        }
        let mut band = canvas.blank(&self.table);
        let depth = band.depth;
        for (part, pixels) in &parts {
            for (y, row) in (part.y..).zip(pixels.rows()) {
                canvas
                    .stretch(&mut band, *part, y)
                    .into_iter()
                    .for_each(|target| target.copy_from_slice(row));
            }
        }
        for (side, y) in outlines
            .iter()
            .flat_map(|&side| (side.y..side.bottom()).map(move |y| (side, y)))
        {
            let pixels = canvas
                .stretch(&mut band, side, y)
                .into_iter()
                .flat_map(|target| target.chunks_exact_mut(depth));
            pixels.for_each(|pixel| self.table.write(pixel, OUTLINE_STRENGTH));
        }
        for &(tile, color) in &tiles {
            let row = self.table.pixel_of(color).repeat(tile.width);
            for y in tile.y..tile.bottom() {
                canvas
                    .stretch(&mut band, tile, y)
                    .into_iter()
                    .for_each(|target| target.copy_from_slice(&row));
            }
        }
        for (part, ink) in &figures {
            for (y, ink) in (part.y..).zip(ink.chunks_exact(part.width)) {
                let pixels = canvas
                    .stretch(&mut band, *part, y)
                    .into_iter()
                    .flat_map(|target| target.chunks_exact_mut(depth));
                pixels
                    .zip(ink)
                    .filter(|(_, ink)| **ink > 0)
                    .for_each(|(pixel, &ink)| self.table.write(pixel, ink));
            }
        }
        band
    }
}

/// Which rows of a rectangle differ from the row above, so that only those are drawn.
struct Canvas {
    rect: Rect,
    /// For each row that starts a run, its index among the distinct rows.
    starts: Vec<Option<usize>>,
}

impl Canvas {
    fn new(rect: Rect) -> Self {
        let mut canvas = Self {
            rect,
            starts: vec![None; rect.height],
        };
        canvas.split_at(rect.y);
        canvas
    }

    /// Says that row `y` may differ from the one above, and gives `y` back.
    fn split_at(&mut self, y: usize) -> usize {
        if let Some(start) = self.starts.get_mut(y - self.rect.y) {
            *start = Some(0);
        }
        y
    }

    /// A band of background with the rows split so far.
    fn blank(&mut self, table: &ColorTable) -> Band {
        let mut repeats: Vec<u32> = Vec::new();
        for start in &mut self.starts {
            if let Some(index) = start {
                *index = repeats.len();
                repeats.push(0);
            }
            repeats.last_mut().into_iter().for_each(|count| *count += 1);
        }
        Band {
            width: self.rect.width,
            depth: table.depth(),
            data: table.blank_row(self.rect.width).repeat(repeats.len()),
            repeats,
        }
    }

    /// The bytes of `band` that hold row `y` of `part`, unless that row repeats the one above.
    fn stretch<'a>(&self, band: &'a mut Band, part: Rect, y: usize) -> Option<&'a mut [u8]> {
        let first = self.starts[y - self.rect.y]? * self.rect.width + part.x - self.rect.x;
        Some(&mut band.data[first * band.depth..][..part.width * band.depth])
    }
}
