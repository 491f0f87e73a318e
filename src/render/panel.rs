//! One panel of a frame, scaled into its slot on the page. It gives any rectangle of its pixels.
//!
//! An [`Axis`] for each direction says which cell lies under each pixel. Large cells are then
//! repeated, and small ones are sampled or averaged. A panel in full colour is painted instead, and
//! one with linework is stroked.
//!
//! A *unit* is what a view is measured in. It is one cell, or with a ruling, one line and one
//! space.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::dither::dither_opacity;
use super::enlarge::{CellSizes, enlarge};
use super::even_lines::even_lines;
use super::gain::Gain;
use super::hexagons::PlacedHexagons;
use super::layout::Layout;
use super::linework::PlacedLinework;
use super::strips::Strips;
use super::{Band, ColorTable};
use crate::model::{
    Axis, Color, Content, Filter, Painter, Panel, Parts, Position, Rect, Region, Source, Spacing,
    Span, Tint, Window,
};

/// A panel's cells, its rectangle on the page, and the two axes that map that rectangle's pixels to
/// cells.
pub struct PlacedPanel {
    pub content: Content,
    pub slot: Rect,
    pub x: Axis,
    pub y: Axis,
    filter: Filter,
    /// With a ruling, the line's share of a unit.
    pub line_share: Option<f64>,
    /// Strokes drawn over `content`, which is then only the background.
    pub linework: Option<PlacedLinework>,
    /// What is drawn in place of `content`, if the cells are hexagons of a pixel or more.
    pub hexagons: Option<PlacedHexagons>,
    /// How far faint pixels are lifted, if they are shaded.
    pub gain: Option<Gain>,
    /// The widths of all columns. They are kept, since every strip of a picture has the same.
    whole_width: OnceLock<CellSizes>,
}

impl PlacedPanel {
    /// The panel with whichever filter of `table` suits the size of its cells.
    pub fn for_table(panel: Panel, slot: Rect, layout: &Layout, table: &ColorTable) -> Self {
        let enlarged = Self::new(panel.clone(), slot, layout, table.enlarging_filter);
        if table.filter != enlarged.filter && enlarged.drops_cells() && !enlarged.is_map() {
            return Self::new(panel, slot, layout, table.filter);
        }
        enlarged
    }

    pub fn new(panel: Panel, slot: Rect, layout: &Layout, filter: Filter) -> Self {
        if let Some(stroked) = Self::stroked(&panel, slot, layout, filter) {
            return stroked;
        }
        let line = layout.line_share;
        let strips = strips_of(&panel, slot, line);
        let axis = |mut span: Span, pixels: usize| {
            let mut line = line;
            if let Some(share) = &mut line
                && filter == Filter::Nearest
            {
                (span, *share) = even_lines(span, pixels, *share, layout.paper.is_some());
            }
            // One more line closes the last unit.
            span.length = span.length + Position::from_f64(line.unwrap_or(0.0));
            let parts = match &strips {
                Some(strips) => strips.parts(line),
                None => Parts::cut_at(line),
            };
            Axis::new(span, pixels).with_parts(parts)
        };
        let x = axis(panel.view.x, slot.width);
        let y = axis(panel.view.y, slot.height);
        let content = match strips {
            Some(strips) => Content::Cells(Arc::new(strips)),
            None => panel.content,
        };
        Self {
            content,
            slot,
            x,
            y,
            filter,
            line_share: line,
            linework: None,
            hexagons: None,
            gain: None,
            whole_width: OnceLock::new(),
        }
    }

    /// The panel drawn as strokes, or as a far view if its cells cannot stand in for those. `None`
    /// if it is drawn from its cells.
    fn stroked(panel: &Panel, slot: Rect, layout: &Layout, filter: Filter) -> Option<Self> {
        let Content::Cells(cells) = &panel.content else {
            return None;
        };
        let work = cells.linework()?;
        let line = layout.line_share?;
        let Spacing { unit, border } = work.spacing();
        // The background's cells reach to the middle of the lines around them.
        let axis = |axis: usize, span: Span, pixels: usize| {
            let more = (line + 2.0 * border[axis]) / unit[axis];
            let with_lines = Span {
                start: span.start - Position::from_f64(more / 2.0),
                length: span.length + Position::from_f64(more),
            };
            Axis::new(with_lines, pixels)
        };
        let mut placed = Self {
            content: Content::Cells(work.ground()),
            slot,
            x: axis(0, panel.view.x, slot.width),
            y: axis(1, panel.view.y, slot.height),
            filter,
            line_share: None,
            linework: None,
            hexagons: None,
            gain: None,
            whole_width: OnceLock::new(),
        };
        let is_far = cells.far_view(placed.units_per_pixel()).is_some();
        if work.has_cells() && (is_far || placed.units_per_pixel() > 0.5) {
            return None;
        }
        if is_far {
            placed.content = panel.content.clone();
            placed.x = placed.x.with_parts(Parts::cut_at([line]));
            placed.y = placed.y.with_parts(Parts::cut_at([line]));
            placed.line_share = Some(line);
        } else {
            placed.linework = Some(PlacedLinework::new(work, panel.view, slot, line, layout));
        }
        Some(placed)
    }

    /// The pixels that it may touch.
    pub fn reach(&self) -> Rect {
        self.linework
            .as_ref()
            .map_or(self.slot, |linework| linework.clip)
    }

    /// Pixels of its reach that hold all that `units` may touch. `None` for a map, on which what is
    /// drawn has widths of its own.
    pub fn pixels_of(&self, units: Region) -> Option<Rect> {
        if self.is_map() {
            return None;
        }
        // A stroke has a width, and a cell's art depends on its neighbours.
        let (more_cells, more_pixels) = match &self.linework {
            Some(linework) => (0, 1.0 + linework.half_of_widest_stroke()),
            None => (1, 1.0),
        };
        let along = |axis: &Axis, units: Range<i128>, start: usize, reach: Range<usize>| {
            let cells = axis.cells_per_unit() as i128;
            let pixel = |cell: i128, more: f64| {
                let on_page = start as f64 + axis.pixel_of(cell) + more;
                (on_page as usize).clamp(reach.start, reach.end - 1)
            };
            let first = pixel(units.start * cells - more_cells, -more_pixels);
            let last = pixel(units.end * cells + more_cells, more_pixels);
            first..last + 1
        };
        let reach = self.reach();
        let columns = along(
            &self.x,
            units.x()..units.right(),
            self.slot.x,
            reach.x..reach.right(),
        );
        let rows = along(
            &self.y,
            units.y()..units.bottom(),
            self.slot.y,
            reach.y..reach.bottom(),
        );
        Some(Rect::sized(columns.len(), rows.len()).moved((columns.start, rows.start)))
    }

    /// The view's units in a pixel, along the more crowded axis.
    pub fn units_per_pixel(&self) -> f64 {
        self.x.units_per_pixel().max(self.y.units_per_pixel())
    }

    /// Whether some cells get no pixel of their own.
    pub fn drops_cells(&self) -> bool {
        // A ruled unit needs a pixel for its line, and another for its space.
        let most_units = if self.line_share.is_some() { 0.5 } else { 1.0 };
        self.linework.is_none() && self.units_per_pixel() > most_units
    }

    /// Whether every pixel lies within one cell, so that both filters give the same picture.
    pub fn cuts_no_cells(&self) -> bool {
        !self.drops_cells() && has_whole_edges(&self.x) && has_whole_edges(&self.y)
    }

    /// About how many rows of pixels show each row that has to be drawn.
    pub fn rows_alike(&self) -> usize {
        let repeats_rows = self.filter != Filter::Area
            && !self.drops_cells()
            && !self.is_map()
            && self.linework.is_none();
        if !repeats_rows {
            return 1;
        }
        let cells_per_pixel = self.y.units_per_pixel() * self.y.cells_per_unit() as f64;
        (1.0 / cells_per_pixel) as usize
    }

    /// What draws this panel in full colour, if it is not drawn from cells.
    pub fn painter(&self) -> Option<&dyn Painter> {
        match &self.content {
            Content::Cells(source) => source.far_view(self.units_per_pixel()),
            Content::Colors(painter) => Some(&**painter),
        }
    }

    /// Whether a far view takes the place of its cells.
    pub fn is_map(&self) -> bool {
        matches!(self.content, Content::Cells(_)) && self.painter().is_some()
    }

    /// The pixels of `rect`, which lies within its [reach](Self::reach).
    pub(super) fn pixels(&self, rect: Rect, table: &ColorTable) -> Band {
        if let Some(hexagons) = &self.hexagons {
            return hexagons.pixels(rect, table);
        }
        let source = match &self.content {
            Content::Cells(source) => &**source,
            Content::Colors(painter) => {
                return match &table.entries {
                    Some(entries) => self.crisp(
                        &Entries {
                            painter: &**painter,
                            entries,
                        },
                        rect,
                    ),
                    None => self.painted_cells(&**painter, rect, table),
                };
            }
        };
        if let Some(linework) = &self.linework {
            return linework.over(self.under_strokes(source, rect), rect, table);
        }
        if table.palette.is_none()
            && let Some(map) = self.painter()
        {
            return self.painted(map, self.axes_of(rect), table);
        }
        if self.filter == Filter::Area {
            return self.averaged(source, rect, table);
        }
        let swatches = self.crisp(source, rect);
        match table.palette {
            Some(_) => swatches,
            None => in_full_color(swatches, table),
        }
    }

    /// The value of the cell under each pixel's centre.
    fn crisp(&self, source: &dyn Source, rect: Rect) -> Band {
        if self.drops_cells() {
            self.sampled(source, rect)
        } else {
            self.enlarged(source, rect)
        }
    }

    /// The parts of the two axes that `rect` covers.
    fn axes_of(&self, rect: Rect) -> [Axis; 2] {
        let left = rect.x - self.slot.x;
        let top = rect.y - self.slot.y;
        [
            self.x.slice(left..left + rect.width),
            self.y.slice(top..top + rect.height),
        ]
    }

    /// Cells in full colour. A row of crisp cells is painted once, however tall it is.
    fn painted_cells(&self, painter: &dyn Painter, rect: Rect, table: &ColorTable) -> Band {
        let [x, y] = self.axes_of(rect);
        if self.filter != Filter::Nearest || self.drops_cells() || self.gain.is_some() {
            return self.painted(painter, [x, y], table);
        }
        let rows = CellSizes::of(&y);
        Band {
            repeats: rows.sizes().to_vec(),
            ..self.painted(painter, [x, rows.unscaled_axis()], table)
        }
    }

    fn painted(&self, painter: &dyn Painter, [x, y]: [Axis; 2], table: &ColorTable) -> Band {
        let mut colors = vec![Color::TRANSPARENT; x.len() * y.len()];
        painter.paint(&x, &y, self.filter, &table.colors, &mut colors);
        if self.gain.is_some() && matches!(self.content, Content::Colors(_)) {
            let mut means: Vec<Tint> = colors.iter().map(|&color| color.into()).collect();
            self.expose(&mut means, table.background().into(), [&x, &y], table);
            colors = means.into_iter().map(Color::from).collect();
        }
        let pixels: Vec<[u8; 4]> = colors.into_iter().map(Color::to_rgba).collect();
        Band::dense(x.len(), 4, pixels.into_flattened())
    }

    /// Each pixel is the mean of the cells under it.
    fn averaged(&self, source: &dyn Source, rect: Rect, table: &ColorTable) -> Band {
        let [x, y] = self.axes_of(rect);
        let tints = table.tints();
        let mut means = vec![Tint::default(); rect.area()];
        source.shade(&x, &y, &tints, &mut means);
        self.expose(&mut means, tints[0], [&x, &y], table);
        if table.is_dithered && self.drops_cells() {
            dither_opacity(&mut means, rect);
        }
        Band::dense(rect.width, table.depth(), table.pixels_from(&means))
    }

    /// The swatch under each pixel's centre, for cells that are smaller than pixels.
    fn sampled(&self, source: &dyn Source, rect: Rect) -> Band {
        let [x, y] = self.axes_of(rect);
        let mut cells = vec![0; rect.area()];
        source.sample(&x, &y, &mut cells);
        Band::dense(rect.width, 1, cells)
    }

    /// The swatch under each pixel's centre, for cells that are at least as large as pixels.
    fn enlarged(&self, source: &dyn Source, rect: Rect) -> Band {
        let [x, y] = self.axes_of(rect);
        let rows = CellSizes::of(&y);
        if rect.width == self.slot.width {
            let columns = self.whole_width.get_or_init(|| CellSizes::of(&x));
            enlarge(source, columns, &rows)
        } else {
            enlarge(source, &CellSizes::of(&x), &rows)
        }
    }

    /// The swatch at each pixel of `rect`. Strokes may reach outside the slot, where all is blank.
    fn under_strokes(&self, source: &dyn Source, rect: Rect) -> Band {
        let blank = |rows: usize| Band {
            width: rect.width,
            depth: 1,
            data: vec![0; rect.width],
            repeats: vec![rows as u32],
        };
        let Some(inside) = rect.intersection(self.slot) else {
            return blank(rect.height);
        };
        let cells = self.enlarged(source, inside);
        if inside == rect {
            return cells;
        }
        let mut band = blank(inside.y - rect.y);
        for (row, repeats) in cells.runs() {
            let mut wider = blank(repeats);
            wider.data[inside.x - rect.x..][..inside.width].copy_from_slice(row);
            band.append(&wider);
        }
        band.append(&blank(rect.bottom() - inside.bottom()));
        band
    }
}

/// A painter's cells as entries of a palette.
struct Entries<'a> {
    painter: &'a dyn Painter,
    /// For each of the painter's values.
    entries: &'a [u8],
}

impl Source for Entries<'_> {
    fn fill(&self, window: Window, out: &mut [u8]) {
        self.painter.fill_entries(window, self.entries, out);
    }
}

/// The source's own drawings in its cells, if it has any and they have room in `slot`.
fn strips_of(panel: &Panel, slot: Rect, line_share: Option<f64>) -> Option<Strips> {
    let Content::Cells(cells) = &panel.content else {
        return None;
    };
    let art = cells.art()?;
    let line = line_share.unwrap_or(0.0);
    let space_pixels =
        |span: Span, pixels: usize| (1.0 - line) * pixels as f64 / (span.length.to_f64() + line);
    let space_width = space_pixels(panel.view.x, slot.width);
    let space_height = space_pixels(panel.view.y, slot.height);
    // A space that is no wider than its lines has no room for a drawing.
    let has_room = line < 0.5 && space_width.min(space_height) > art.least_pixels();
    has_room.then(|| Strips {
        cells: cells.clone(),
        art,
        is_ruled: line_share.is_some(),
    })
}

/// Whether the edges of the cells fall on those of pixels. Units repeat, so the first tells.
fn has_whole_edges(axis: &Axis) -> bool {
    let first = axis.cells().next().unwrap_or(0);
    let last = first + axis.cells_per_unit().max(2) as i128;
    (first..=last).all(|cell| {
        let edge = axis.pixel_of(cell);
        // An error in the first unit grows along the axis.
        (edge - edge.round()).abs() * (axis.len() as f64) < 1e-4
    })
}

fn in_full_color(swatches: Band, table: &ColorTable) -> Band {
    let rgba = |&swatch: &u8| table.colors[usize::from(swatch)].to_rgba();
    let pixels: Vec<[u8; 4]> = swatches.data.iter().map(rgba).collect();
    Band {
        depth: 4,
        data: pixels.into_flattened(),
        ..swatches
    }
}
