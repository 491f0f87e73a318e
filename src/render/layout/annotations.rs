//! The things that the key, the axes and the plot are drawn with: flat rectangles, smooth shapes
//! and lines of text. An [`Annotator`] sizes them all from one size of letters.

use super::TextBox;
use crate::model::{Color, Rect};
use crate::render::figure::Point;
use crate::render::lettering::{Fonts, LINE};
use crate::render::overlay::{Shape, arrow, dot};

/// The side of an icon, in ems.
pub const ICON: f64 = 1.15;

/// What something is filled with.
#[derive(Debug, Clone, Copy)]
pub enum Paint {
    Pen,
    Color(Color),
    /// A colour of the key's bar, changed as the cells' shading was.
    Shade(Color),
    /// The output's colour for this swatch, or else the one given.
    Swatch(usize, Color),
    /// The same for any swatch, changed as far as a thin line needs to show on the page.
    Line(Option<usize>, Color),
}

/// The small picture beside a name in a key.
#[derive(Debug, Clone, Copy)]
pub enum Icon {
    None,
    Patch(Paint),
    Dot(Color),
    Line(Paint),
    Arrow,
}

/// Later things lie over earlier ones, and shapes over tiles.
#[derive(Debug, Clone, Default)]
pub struct Annotations {
    pub tiles: Vec<(Rect, Paint)>,
    pub shapes: Vec<(Shape, Paint)>,
    pub texts: Vec<(TextBox, String)>,
}

pub struct Annotator<'a> {
    pub fonts: &'a Fonts,
    pub em: f64,
    pub drawn: Annotations,
}

impl<'a> Annotator<'a> {
    pub fn new(fonts: &'a Fonts, em: f64) -> Self {
        let drawn = Annotations::default();
        Self { fonts, em, drawn }
    }

    /// The thickness of frames and ticks.
    pub fn line(&self) -> usize {
        (self.em / 16.0).round().max(1.0) as usize
    }

    /// The thickness of a plot's lines.
    pub fn stroke(&self) -> f64 {
        (self.em / 7.5).max(1.5)
    }

    /// In whole pixels.
    pub fn width_of(&self, text: &str) -> f64 {
        (self.fonts.width_of(text) * self.em).ceil()
    }

    pub fn line_height(&self) -> f64 {
        (LINE * self.em).ceil()
    }

    /// Draws a line just inside `outside`, and gives what it encloses.
    pub fn frame(&mut self, outside: Rect) -> Rect {
        let line = self.line();
        if outside.width.min(outside.height) <= 2 * line {
            return outside;
        }
        let across = Rect::sized(outside.width, line);
        let down = Rect::sized(line, outside.height);
        let sides = [
            across.moved((outside.x, outside.y)),
            across.moved((outside.x, outside.bottom() - line)),
            down.moved((outside.x, outside.y)),
            down.moved((outside.right() - line, outside.y)),
        ];
        self.drawn
            .tiles
            .extend(sides.map(|side| (side, Paint::Pen)));
        let inside = Rect::sized(outside.width - 2 * line, outside.height - 2 * line);
        inside.moved((outside.x + line, outside.y + line))
    }

    /// Sets `text` from `left`, in at most `room`.
    pub fn text(&mut self, text: String, left: f64, middle: f64, room: f64) {
        let height = self.line_height();
        let width = self.width_of(&text).min(room);
        let frame = rect(left, middle - height / 2.0, width, height);
        self.drawn.texts.push((TextBox::new(frame, self.em), text));
    }

    /// Sets `text` in the middle of `room` pixels from `left`.
    pub fn centered_text(&mut self, text: &str, left: f64, top: f64, room: f64) {
        let frame = rect(left, top, room, self.line_height());
        let place = TextBox::new(frame, self.em);
        self.drawn.texts.push((place, text.into()));
    }

    /// Sets `text` to be read upward, in the middle of `room` pixels from `top`.
    pub fn turned_text(&mut self, text: &str, left: f64, top: f64, room: f64) {
        let place = TextBox {
            is_turned: true,
            ..TextBox::new(rect(left, top, self.line_height(), room), self.em)
        };
        self.drawn.texts.push((place, text.into()));
    }

    pub fn icon(&mut self, icon: Icon, left: f64, middle: f64) {
        let side = (ICON * self.em).round();
        let center = (left + side / 2.0, middle);
        let colored = |(shape, color)| (shape, Paint::Color(color));
        match icon {
            Icon::None => {}
            Icon::Patch(paint) => {
                let inside = self.frame(rect(left, middle - side / 2.0, side, side));
                self.drawn.tiles.push((inside, paint));
            }
            Icon::Dot(color) => {
                let shapes = dot(center, 0.36 * side, color);
                self.drawn.shapes.extend(shapes.map(colored));
            }
            Icon::Line(paint) => {
                let ends = [(left, middle), (left + side, middle)];
                let width = 1.4 * self.stroke();
                self.drawn.shapes.push((Shape::Dash { ends, width }, paint));
            }
            Icon::Arrow => {
                let shapes = arrow(center, (1.0, 0.0), side, 1.3 * self.em, false);
                self.drawn
                    .shapes
                    .extend(shapes.map(|shape| (shape, Paint::Pen)));
            }
        }
    }

    pub fn lines(&mut self, mut paths: Vec<Vec<Point>>, paint: Paint) {
        let width = self.stroke();
        // A point with no neighbour would be a speck, so it becomes a dot.
        for lone in paths.extract_if(.., |path| path.len() == 1) {
            let dot = Shape::Disc {
                center: lone[0],
                radius: 1.5 * width,
            };
            self.drawn.shapes.push((dot, paint));
        }
        self.drawn
            .shapes
            .push((Shape::Lines { paths, width }, paint));
    }
}

/// The nearest rectangle of whole pixels, which is never empty.
pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Rect {
    let [x, y, width, height] =
        [x, y, width.max(1.0), height.max(1.0)].map(|length| length.round() as usize);
    Rect {
        x,
        y,
        width,
        height,
    }
}
