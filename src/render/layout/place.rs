//! Adds up the sizes of what is on a page, and gives each thing its place.
//!
//! The panels stand in a *grid*, each under its label. The grid with its axes, the key and the
//! plot are the *body*. The headings go over the body and the caption under it, and the whole is centred.
//! In a book they keep to the top and the bottom margin, so that they are level on every page.

use super::annotations::{Annotations, Annotator};
use super::axes::Gutters;
use super::fit::FittedCopy;
use super::key::Legend;
use super::plot::PlacedPlot;
use super::surround::{HEADING_PITCH, Surround};
use super::type_scale::LARGEST_EM;
use super::{Extent, TextBox, spine_room};
use crate::model::Rect;
use crate::render::Appearance;
use crate::render::figure::Point;
use crate::render::lettering::{Fonts, LINE};

/// The size of a page's number beside that of a caption.
const PAGE_NUMBER_SIZE: f64 = 1.4;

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
    /// Where the headings start, and where the caption ends.
    top: f64,
    bottom: f64,
    /// Any number that is printed on the page.
    page_number: Option<u128>,
    is_left_page: bool,
}

impl<'a> Places<'a> {
    pub fn new(content: Content<'a>, page: Extent, appearance: &Appearance) -> Self {
        let is_left_page = appearance.is_left_page();
        let spine_room = spine_room(appearance);
        let usable_left = if is_left_page { 0.0 } else { spine_room };
        let usable_width = page.width - spine_room;
        let mut top = ((page.height - content.height()) / 2.0).floor().max(0.0);
        let mut bottom = top + content.height();
        let mut body_top = top + content.title_height;
        if appearance.is_title_page() {
            // The title stands high, well clear of the cells.
            body_top += (0.1 * top).floor();
            top = (0.7 * top).floor();
        } else if appearance.page_number().is_some() && appearance.paper.is_some() {
            top = top.min(content.surround.margin.floor());
            bottom = bottom.max(page.height - content.surround.margin.ceil());
        }
        Self {
            usable_left,
            usable_width,
            body_left: (usable_left + (usable_width - content.body.width) / 2.0).floor(),
            body_top,
            top,
            bottom,
            page_number: appearance
                .page_number()
                .filter(|_| appearance.numbers_pages),
            is_left_page,
            content,
        }
    }

    /// One for each panel, row after row. Any `copies` have sizes of their own, and hang from
    /// their labels.
    pub fn slots(&self, copies: &[FittedCopy]) -> Vec<Rect> {
        let label_height = self.content.surround.label_height();
        let slot = |(index, (x, y)): (usize, Point)| {
            let size = copies
                .get(index)
                .map_or(self.content.slot, |copy| copy.size);
            let indent = ((self.content.column_width() - size.width) / 2.0).floor();
            rect((x + indent, y + label_height), size)
        };
        self.panel_corners().enumerate().map(slot).collect()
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
        let mut y = self.top;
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
        let mut line = self.line_across(self.bottom - (LINE * em).ceil(), em);
        if let Some(number) = self.page_number {
            // No digit is wider than an em. Both ends give way, so that the caption stays centred.
            let number_width = number.to_string().len() as f64 * PAGE_NUMBER_SIZE * em;
            let inset = (number_width as usize).min(line.frame.width / 3);
            line.frame.x += inset;
            line.frame.width -= 2 * inset;
        }
        Some(line)
    }

    /// At the outer end of the caption's line.
    pub fn page_number(&self, fonts: &Fonts) -> Option<(TextBox, String)> {
        let text = self.page_number?.to_string();
        let em = PAGE_NUMBER_SIZE * self.content.surround.caption_em?;
        let mut line = self.line_across((self.bottom - (LINE * em).ceil()).max(0.0), em);
        let width = ((fonts.width_of(&text) * em).ceil() as usize).min(line.frame.width);
        if !self.is_left_page {
            line.frame.x = line.frame.right() - width;
        }
        line.frame.width = width;
        Some((line, text))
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
