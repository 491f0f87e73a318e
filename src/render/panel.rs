//! A panel in its slot, and its pixels.

use std::sync::{Arc, OnceLock};

use super::dither::dither_opacity;
use super::even_lines::even_lines;
use super::gain::Gain;
use super::layout::Layout;
use super::linework::PlacedLinework;
use super::strips::Strips;
use super::{Band, ColorTable};
use crate::model::{
    Axis, Color, Content, Filter, Painter, Panel, Parts, Position, Rect, Source, Span, Tint, Window,
};

pub struct PlacedPanel {
    pub content: Content,
    pub slot: Rect,
    pub x: Axis,
    pub y: Axis,
    filter: Filter,
    /// With a ruling, the line's share of a unit.
    pub line_share: Option<f64>,
    /// With this, `content` is its ground.
    pub linework: Option<PlacedLinework>,
    /// How far faint pixels are lifted, if they are shaded.
    pub gain: Option<Gain>,
    /// Every strip of a picture has the same columns.
    whole_width: OnceLock<Runs>,
}

impl PlacedPanel {
    /// With the filter of `table` that suits the size of its cells.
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
        let strips = match &panel.content {
            Content::Cells(cells) => cells.art().map(|art| Strips {
                cells: cells.clone(),
                art,
                is_ruled: line.is_some(),
            }),
            Content::Colors(_) => None,
        };
        // A space that is no wider than its lines has no room for art.
        let strips = strips.filter(|Strips { art, .. }| {
            let line = line.unwrap_or(0.0);
            let space = |span: Span, pixels: usize| {
                (1.0 - line) * pixels as f64 / (span.length.to_f64() + line)
            };
            line < 0.5
                && space(panel.view.x, slot.width).min(space(panel.view.y, slot.height))
                    > art.least_pixels()
        });
        let axis = |span: Span, pixels: usize| {
            let (span, line) = match line.filter(|_| filter == Filter::Nearest) {
                Some(share) => {
                    let (span, share) = even_lines(span, pixels, share, layout.paper.is_some());
                    (span, Some(share))
                }
                None => (span, line),
            };
            let closed = Span {
                length: span.length + Position::from_f64(line.unwrap_or(0.0)),
                ..span
            };
            let parts = strips
                .as_ref()
                .map_or(Parts::cut_at(line), |strips| strips.parts(line));
            Axis::new(closed, pixels).with_parts(parts)
        };
        let (x, y) = (
            axis(panel.view.x, slot.width),
            axis(panel.view.y, slot.height),
        );
        let content = strips.map_or(panel.content, |strips| Content::Cells(Arc::new(strips)));
        Self {
            content,
            slot,
            x,
            y,
            filter,
            line_share: line,
            linework: None,
            gain: None,
            whole_width: OnceLock::new(),
        }
    }

    /// `None` if the cells have no linework, or are too small for it.
    fn stroked(panel: &Panel, slot: Rect, layout: &Layout, filter: Filter) -> Option<Self> {
        let Content::Cells(cells) = &panel.content else {
            return None;
        };
        let (work, line) = (cells.linework()?, layout.line_share?);
        let axis = |span: Span, pixels: usize| {
            let [half, whole] = [line / 2.0, line].map(Position::from_f64);
            Axis::new(
                Span {
                    start: span.start - half,
                    length: span.length + whole,
                },
                pixels,
            )
        };
        let (x, y) = (
            axis(panel.view.x, slot.width),
            axis(panel.view.y, slot.height),
        );
        let units_per_pixel = x.units_per_pixel().max(y.units_per_pixel());
        (units_per_pixel <= 0.5 && cells.far_view(units_per_pixel).is_none()).then(|| Self {
            content: Content::Cells(work.ground()),
            slot,
            x,
            y,
            filter,
            line_share: None,
            linework: Some(PlacedLinework::new(work, panel.view, slot, line, layout)),
            gain: None,
            whole_width: OnceLock::new(),
        })
    }

    /// The pixels that it may touch.
    pub fn reach(&self) -> Rect {
        self.linework
            .as_ref()
            .map_or(self.slot, |linework| linework.clip)
    }

    /// The view's units in a pixel, along the more crowded axis.
    pub fn units_per_pixel(&self) -> f64 {
        self.x.units_per_pixel().max(self.y.units_per_pixel())
    }

    /// Whether some cells get no pixel of their own.
    pub fn drops_cells(&self) -> bool {
        self.units_per_pixel() > if self.line_share.is_some() { 0.5 } else { 1.0 }
    }

    /// Whether every pixel lies within one cell, so that both filters give the same picture.
    pub fn cuts_no_cells(&self) -> bool {
        let on_an_edge = |axis: &Axis| {
            let first = axis.cells().next().unwrap_or(0);
            (first..=first + axis.cells_per_unit().max(2) as i128)
                .map(|cell| axis.pixel_of(cell))
                .all(|edge| (edge - edge.round()).abs() * (axis.len() as f64) < 1e-4)
        };
        !self.drops_cells() && on_an_edge(&self.x) && on_an_edge(&self.y)
    }

    /// About how many rows of pixels show each row that has to be drawn.
    pub fn rows_alike(&self) -> usize {
        let cells_per_pixel = self.y.units_per_pixel() * self.y.cells_per_unit() as f64;
        if self.filter == Filter::Area
            || self.drops_cells()
            || self.painter().is_some()
            || self.linework.is_some()
        {
            1
        } else {
            (1.0 / cells_per_pixel) as usize
        }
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

    fn slices(&self, rect: Rect) -> (Axis, Axis) {
        let Rect { x, y, .. } = self.slot;
        (
            self.x.slice(rect.x - x..rect.right() - x),
            self.y.slice(rect.y - y..rect.bottom() - y),
        )
    }

    /// The swatch at each pixel of `rect`, which may reach outside the slot.
    fn ground(&self, source: &dyn Source, rect: Rect) -> Band {
        let blank = |rows: usize| Band {
            width: rect.width,
            depth: 1,
            data: vec![0; rect.width],
            repeats: vec![rows as u32],
        };
        let Some(inside) = rect.intersection(self.slot) else {
            return blank(rect.height);
        };
        let (x, y) = self.slices(inside);
        let cells = self.enlarged(source, &x, &y);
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

    fn enlarged(&self, source: &dyn Source, x: &Axis, y: &Axis) -> Band {
        match x.len() == self.slot.width {
            true => enlarge(
                source,
                self.whole_width.get_or_init(|| Runs::of(x)),
                &Runs::of(y),
            ),
            false => enlarge(source, &Runs::of(x), &Runs::of(y)),
        }
    }

    /// The pixels of `rect`, which lies within its [reach](Self::reach).
    pub(super) fn pixels(&self, rect: Rect, table: &ColorTable) -> Band {
        if let (Some(linework), Content::Cells(ground)) = (&self.linework, &self.content) {
            return linework.over(&self.ground(&**ground, rect), rect, table);
        }
        let (x, y) = self.slices(rect);
        let source = match (
            &self.content,
            self.painter().filter(|_| table.palette.is_none()),
        ) {
            (Content::Cells(source), None) => &**source,
            (_, painter) => {
                let mut colors = vec![Color::TRANSPARENT; rect.area()];
                painter.inspect(|painter| {
                    painter.paint(&x, &y, self.filter, &table.colors, &mut colors)
                });
                if self.gain.is_some() && matches!(self.content, Content::Colors(_)) {
                    let mut means: Vec<Tint> = colors.iter().map(|&color| color.into()).collect();
                    self.expose(&mut means, table.background().into(), [&x, &y], table);
                    colors = means.into_iter().map(Color::from).collect();
                }
                return Band::dense(
                    rect.width,
                    4,
                    colors.into_iter().flat_map(Color::to_rgba).collect(),
                );
            }
        };
        if self.filter == Filter::Area {
            let (mut means, tints) = (vec![Tint::default(); rect.area()], table.tints());
            source.shade(&x, &y, &tints, &mut means);
            self.expose(&mut means, tints[0], [&x, &y], table);
            if table.is_dithered && self.drops_cells() {
                dither_opacity(&mut means, rect);
            }
            return Band::dense(rect.width, table.depth(), table.pixels_from(&means));
        }
        let band = if self.drops_cells() {
            let mut cells = vec![0; rect.area()];
            source.sample(&x, &y, &mut cells);
            Band::dense(rect.width, 1, cells)
        } else {
            self.enlarged(source, &x, &y)
        };
        match table.palette {
            Some(_) => band,
            None => Band {
                depth: 4,
                data: band
                    .data
                    .iter()
                    .flat_map(|&cell| table.colors[usize::from(cell)].to_rgba())
                    .collect(),
                ..band
            },
        }
    }
}

/// How many pixels each of some consecutive cells takes.
struct Runs {
    first: i128,
    lengths: Vec<u32>,
    pixels: usize,
    longest: usize,
    /// Each cell takes one pixel.
    unscaled: bool,
}

impl Runs {
    fn of(axis: &Axis) -> Self {
        let first = axis.cells().next().unwrap_or(0);
        let mut lengths = Vec::new();
        if axis.unscaled_start().is_some() {
            lengths.resize(axis.len(), 1);
        } else {
            for offset in axis.cells().map(|cell| (cell - first) as usize) {
                if offset >= lengths.len() {
                    lengths.resize(offset + 1, 0);
                }
                lengths[offset] += 1;
            }
        }
        let longest = lengths.iter().copied().max().unwrap_or(0) as usize;
        Self {
            first,
            pixels: axis.len(),
            longest,
            unscaled: longest == 1 && lengths.len() == axis.len(),
            lengths,
        }
    }
}

fn repeated<const TIMES: usize>(cells: &[u8]) -> Vec<u8> {
    cells
        .iter()
        .map(|&cell| [cell; TIMES])
        .collect::<Vec<_>>()
        .into_flattened()
}

fn enlarge(source: &dyn Source, columns: &Runs, rows: &Runs) -> Band {
    /// Runs up to this long are written as one fixed-size store, which the next run partly
    /// overwrites.
    const STORE: usize = 16;
    let window = Window {
        x: columns.first,
        y: rows.first,
        width: columns.lengths.len(),
        height: rows.lengths.len(),
    };
    let mut cells = vec![0; window.area()];
    source.fill(window, &mut cells);
    let repeats: Vec<u32> = rows
        .lengths
        .iter()
        .copied()
        .filter(|&length| length > 0)
        .collect();
    if columns.unscaled && repeats.len() == window.height {
        return Band {
            width: columns.pixels,
            depth: 1,
            data: cells,
            repeats,
        };
    }
    // These scales are the commonest, and the compiler makes each a shuffle of many cells at once.
    let is_even =
        columns.longest * window.width == columns.pixels && repeats.len() == window.height;
    match columns.longest {
        2 if is_even => {
            return Band {
                width: columns.pixels,
                depth: 1,
                data: repeated::<2>(&cells),
                repeats,
            };
        }
        4 if is_even => {
            return Band {
                width: columns.pixels,
                depth: 1,
                data: repeated::<4>(&cells),
                repeats,
            };
        }
        _ => {}
    }
    let mut data = vec![0; columns.pixels * repeats.len() + STORE];
    let mut at = 0;
    for (row, _) in cells
        .chunks_exact(window.width)
        .zip(&rows.lengths)
        .filter(|(_, length)| **length > 0)
    {
        for (&cell, &length) in row.iter().zip(&columns.lengths) {
            if columns.longest <= STORE {
                data[at..at + STORE].copy_from_slice(&[cell; STORE]);
            } else {
                data[at..at + length as usize].fill(cell);
            }
            at += length as usize;
        }
    }
    data.truncate(at);
    Band {
        width: columns.pixels,
        depth: 1,
        data,
        repeats,
    }
}
