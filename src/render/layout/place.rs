//! Adds up the sizes of what is on a page, and gives each thing its place.
//!
//! The panels stand in a *grid*, each under its label. The grid with its axes, the key and the
//! plot are the *body*. The headings go over the body and the caption under it, and the whole is centred.

use super::annotations::{Annotations, Annotator};
use super::axes::Gutters;
use super::key::Legend;
use super::plot::PlacedPlot;
use super::surround::{HEADING_PITCH, Surround};
use super::type_scale::LARGEST_EM;
use super::{Extent, TextBox, gutter};
use crate::model::Rect;
use crate::render::Appearance;
use crate::render::figure::Point;
use crate::render::lettering::{Fonts, LINE};

/// The sizes of all that lies inside the margins.
pub struct Content<'a> {
    surround: &'a Surround<'a>,
    columns: usize,
    rows: usize,
    slot: Extent,
    /// From one panel to the next, across and down.
    pitch: Extent,
    grid: Extent,
    gutters: Gutters,
    /// The body without the plot.
    cells: Extent,
    body: Extent,
    title_height: f64,
    caption_height: f64,
}

impl<'a> Content<'a> {
    pub fn new(surround: &'a Surround, slot: Extent, (columns, rows): (usize, usize)) -> Self {
        let pitch = Extent {
            width: slot.width.max(surround.label_width) + surround.gap,
            height: slot.height + surround.label_height() + surround.gap,
        };
        let grid = Extent {
            width: pitch.width * columns as f64 - surround.gap,
            height: pitch.height * rows as f64 - surround.gap,
        };
        let gutters = surround.gutters();
        let cells = Extent {
            width: gutters.left + grid.width + gutters.right + surround.key.width,
            height: (gutters.top + grid.height + gutters.bottom).max(surround.least_height()),
        };
        let plot = surround.plot_room();
        let body = Extent::new(cells.width + plot.width, cells.height + plot.height);
        Self {
            surround,
            columns,
            rows,
            slot,
            pitch,
            grid,
            gutters,
            cells,
            body,
            title_height: surround.title_height().floor(),
            caption_height: surround.caption_height().floor(),
        }
    }

    /// The smallest page that holds this content.
    pub fn with_margins(&self) -> Extent {
        let width = self.body.width.max(self.surround.least_width);
        let margins = 2.0 * self.surround.margin.round();
        Extent::new(width + margins, self.height() + margins)
    }

    fn height(&self) -> f64 {
        self.title_height + self.body.height + self.caption_height
    }

    /// The width of a panel with its label, which may be wider than the slot.
    fn column_width(&self) -> f64 {
        self.pitch.width - self.surround.gap
    }
}

/// Content that has been centred on a page.
pub struct Places<'a> {
    content: Content<'a>,
    /// The part of the page's width that a book's gutter leaves.
    usable_left: f64,
    usable_width: f64,
    body_left: f64,
    body_top: f64,
}

impl<'a> Places<'a> {
    pub fn new(content: Content<'a>, page: Extent, appearance: &Appearance) -> Self {
        // The gutter is at the spine, which is on the right of a book's even pages.
        let is_even_page = matches!(appearance.page_numbers, Some([page, _]) if page % 2 == 0);
        let gutter = gutter(appearance);
        let usable_left = if is_even_page { 0.0 } else { gutter };
        let usable_width = page.width - gutter;
        let top = ((page.height - content.height()) / 2.0).floor().max(0.0);
        Self {
            usable_left,
            usable_width,
            body_left: (usable_left + (usable_width - content.body.width) / 2.0).floor(),
            body_top: top + content.title_height,
            content,
        }
    }

    /// One for each panel, row after row.
    pub fn slots(&self) -> Vec<Rect> {
        let slot = self.content.slot;
        let indent = ((self.content.column_width() - slot.width) / 2.0).floor();
        let label_height = self.content.surround.label_height();
        self.panel_corners()
            .map(|(x, y)| rect((x + indent, y + label_height), slot))
            .collect()
    }

    /// One for each panel, or none.
    pub fn labels(&self) -> Vec<TextBox> {
        let em = self.content.surround.label_em;
        if em > 0.0 {
            let label = |corner| text_box(corner, self.content.column_width(), em);
            self.panel_corners().map(label).collect()
        } else {
            Vec::new()
        }
    }

    /// Each line of the title and the subtitle.
    pub fn headings(&self) -> Vec<(TextBox, String)> {
        let mut headings = Vec::new();
        let mut y = self.body_top - self.content.title_height;
        for heading in &self.content.surround.headings {
            if !headings.is_empty() {
                y += (HEADING_PITCH - LINE) * heading.em;
            }
            headings.push((self.line_across(y, heading.em), heading.text.clone()));
            y += LINE * heading.em;
        }
        headings
    }

    pub fn caption(&self) -> Option<TextBox> {
        let em = self.content.surround.caption_em?;
        let bottom = self.body_top + self.content.body.height + self.content.caption_height;
        Some(self.line_across(bottom - (LINE * em).ceil(), em))
    }

    pub fn key(&self, legend: &Legend, fonts: &Fonts) -> Annotations {
        let content = &self.content;
        let size = &content.surround.key;
        let left = self.body_left + content.cells.width - size.width;
        // A figure's key lines up with the cells, if they are high enough.
        let label_height = content.surround.label_height();
        let cells_height = content.grid.height - label_height;
        if content.surround.is_figure && cells_height >= size.least_height {
            let top = self.grid_corner().1 + label_height;
            return size.place(legend, left, top, cells_height, fonts);
        }
        size.place(legend, left, self.body_top, content.cells.height, fonts)
    }

    pub fn plot(&self, fonts: &Fonts) -> Option<PlacedPlot> {
        let content = &self.content;
        let plot = content.surround.plot.as_ref()?;
        let room = if plot.is_under {
            let width = content.gutters.left + content.grid.width + plot.gutters.right;
            let corner = (self.body_left, self.body_top + content.cells.height);
            rect(corner, Extent::new(width, plot.length))
        } else {
            let corner = (self.body_left + content.cells.width, self.body_top);
            rect(corner, Extent::new(plot.length, content.cells.height))
        };
        Some(plot.place(room, Annotator::new(fonts, content.surround.em)))
    }

    /// The top left of the first panel with its label.
    fn grid_corner(&self) -> Point {
        let content = &self.content;
        let gutters = content.gutters;
        let spare = content.cells.height - gutters.top - content.grid.height - gutters.bottom;
        let top = self.body_top + gutters.top + (spare / 2.0).floor();
        (self.body_left + gutters.left, top)
    }

    /// The top left of each panel with its label, row after row.
    fn panel_corners(&self) -> impl Iterator<Item = Point> {
        let content = &self.content;
        let (grid_left, grid_top) = self.grid_corner();
        (0..content.columns * content.rows).map(move |index| {
            let x = grid_left + (index % content.columns) as f64 * content.pitch.width;
            let y = grid_top + (index / content.columns) as f64 * content.pitch.height;
            (x, y)
        })
    }

    /// A line of text that reaches from the left margin to the right one.
    fn line_across(&self, y: f64, em: f64) -> TextBox {
        let margin = self.content.surround.margin;
        let width = (self.usable_width - 2.0 * margin).max(1.0);
        text_box((self.usable_left + margin, y), width, em)
    }
}

fn text_box(corner: Point, width: f64, em: f64) -> TextBox {
    let frame = rect(corner, Extent::new(width, (LINE * em).ceil()));
    TextBox::new(frame, em.min(LARGEST_EM))
}

fn rect((x, y): Point, size: Extent) -> Rect {
    Rect {
        x: x as usize,
        y: y as usize,
        width: size.width as usize,
        height: size.height as usize,
    }
}
