//! The shapes of letters and marks. SVG and PDF take their outlines, and for pixels they are
//! rasterized here.

use std::sync::OnceLock;

use ab_glyph_rasterizer::{Rasterizer, point};
use ttf_parser::OutlineBuilder;

use crate::model::{Color, Rect};

/// In pixels from the top left of the page.
pub type Point = (f64, f64);

/// One command of a path, as in SVG: a move, a line or a Bézier curve to a point.
#[derive(Debug, Clone, Copy)]
pub enum Step {
    Move(Point),
    Line(Point),
    /// A quadratic curve: its control point, and its end.
    Curve(Point, Point),
    Cubic(Point, Point, Point),
}

impl Step {
    /// A quarter of a circle whose tangents meet at `tip`.
    pub fn quarter_circle(from: Point, tip: Point, to: Point) -> Self {
        /// How far along the tangents the control points lie.
        const SHARE: f64 = 0.552_284_75;
        let control = |end: Point| {
            (
                end.0 + (tip.0 - end.0) * SHARE,
                end.1 + (tip.1 - end.1) * SHARE,
            )
        };
        Self::Cubic(control(from), control(to), to)
    }

    /// The control points of the cubic curve that draws the same, starting at `from`.
    pub fn controls(self, from: Point) -> [Point; 2] {
        let raised = |end: Point, control: Point| {
            (
                (end.0 + 2.0 * control.0) / 3.0,
                (end.1 + 2.0 * control.1) / 3.0,
            )
        };
        match self {
            Self::Curve(control, to) => [raised(from, control), raised(to, control)],
            Self::Cubic(first, second, _) => [first, second],
            Self::Move(to) | Self::Line(to) => [from, to],
        }
    }

    pub fn end(self) -> Point {
        let (Self::Move(to) | Self::Line(to) | Self::Curve(_, to) | Self::Cubic(.., to)) = self;
        to
    }

    pub fn map(self, moved: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(to) => Self::Move(moved(to)),
            Self::Line(to) => Self::Line(moved(to)),
            Self::Curve(control, to) => Self::Curve(moved(control), moved(to)),
            Self::Cubic(first, second, to) => Self::Cubic(moved(first), moved(second), moved(to)),
        }
    }
}

/// Contours that each end where they began.
#[derive(Debug)]
pub struct Outline {
    pub steps: Vec<Step>,
    origin: Point,
    scale: f64,
}

impl Outline {
    /// An empty outline for a font to trace a glyph into, at `scale` pixels to each of its units.
    pub fn at(origin: Point, scale: f64) -> Self {
        Self {
            steps: Vec::new(),
            origin,
            scale,
        }
    }

    pub fn polygon(corners: &[Point]) -> Self {
        let sides = corners[1..]
            .iter()
            .chain(&corners[..1])
            .copied()
            .map(Step::Line);
        Self {
            steps: [Step::Move(corners[0])].into_iter().chain(sides).collect(),
            ..Self::at((0.0, 0.0), 1.0)
        }
    }

    /// Points whose bounds hold the outline.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.steps.iter().flat_map(|&step| match step {
            Step::Move(to) | Step::Line(to) => [to, to, to],
            Step::Curve(control, to) => [control, to, to],
            Step::Cubic(first, second, to) => [first, second, to],
        })
    }

    /// Converts a point of the font, whose y points up, to the page.
    fn place(&self, x: f32, y: f32) -> Point {
        (
            self.origin.0 + f64::from(x) * self.scale,
            self.origin.1 - f64::from(y) * self.scale,
        )
    }

    /// The part of `frame` that the outline touches, and how much of each of its pixels is inked.
    fn rasterize(&self, frame: Rect) -> Option<(Rect, Vec<u8>)> {
        let (left, top) = self.points().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        let (right, bottom) = self.points().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?;
        let (left, top) = (left.floor() - 1.0, top.floor() - 1.0);
        let mut raster = Rasterizer::new((right - left) as usize + 2, (bottom - top) as usize + 2);
        let local = |(x, y): Point| point((x - left) as f32, (y - top) as f32);
        self.steps.iter().fold(point(0.0, 0.0), |from, &step| {
            match step {
                Step::Move(_) => {}
                Step::Line(to) => raster.draw_line(from, local(to)),
                Step::Curve(control, to) => raster.draw_quad(from, local(control), local(to)),
                Step::Cubic(first, second, to) => {
                    raster.draw_cubic(from, local(first), local(second), local(to))
                }
            }
            local(step.end())
        });
        let (x, y) = (left as usize, top as usize);
        let touched = Rect {
            x,
            y,
            width: right.ceil() as usize - x,
            height: bottom.ceil() as usize - y,
        };
        let rect = touched.intersection(frame)?;
        let first_x = (rect.x as f64 - left) as u32;
        let first_y = (rect.y as f64 - top) as u32;
        let columns = first_x..first_x + rect.width as u32;
        let rows = first_y..first_y + rect.height as u32;
        let mut coverage = Vec::with_capacity(rect.area());
        raster.for_each_pixel_2d(|x, y, inked| {
            if columns.contains(&x) && rows.contains(&y) {
                coverage.push((inked * 255.0 + 0.5) as u8);
            }
        });
        Some((rect, coverage))
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.steps.push(Step::Move(self.place(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.steps.push(Step::Line(self.place(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.steps
            .push(Step::Curve(self.place(x1, y1), self.place(x, y)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.steps.push(Step::Cubic(
            self.place(x1, y1),
            self.place(x2, y2),
            self.place(x, y),
        ));
    }

    /// Adds a line back to the contour's start if one is needed. Only TrueType fonts return there
    /// themselves.
    fn close(&mut self) {
        let start = self
            .steps
            .iter()
            .rfind(|step| matches!(step, Step::Move(_)))
            .map(|step| step.end());
        let gap = start.filter(|&start| self.steps.last().is_some_and(|last| last.end() != start));
        self.steps.extend(gap.map(Step::Line));
    }
}

/// Outlines that belong together, such as a line of text.
#[derive(Debug)]
pub struct Figure {
    /// No pixel is drawn outside this.
    pub frame: Rect,
    pub outlines: Vec<Outline>,
    /// Without one it has the pen's colour, and must lie on the background.
    pub color: Option<Color>,
    coverage: OnceLock<Vec<(Rect, Vec<u8>)>>,
}

impl Figure {
    pub fn new(frame: Rect, outlines: Vec<Outline>) -> Self {
        Self {
            frame,
            outlines,
            color: None,
            coverage: OnceLock::new(),
        }
    }

    /// The part of `rect` that lies in the frame, and how much of each of its pixels is inked.
    pub fn ink(&self, rect: Rect) -> Option<(Rect, Vec<u8>)> {
        let rect = self.frame.intersection(rect)?;
        let rasterize = || {
            self.outlines
                .iter()
                .filter_map(|outline| outline.rasterize(self.frame))
                .collect()
        };
        let mut ink = vec![0u8; rect.area()];
        for (bounds, coverage) in self.coverage.get_or_init(rasterize) {
            let Some(part) = bounds.intersection(rect) else {
                continue;
            };
            for y in part.y..part.bottom() {
                let own =
                    &coverage[(y - bounds.y) * bounds.width + part.x - bounds.x..][..part.width];
                // Summed, since joined letters share the pixels where they meet.
                let all = &mut ink[(y - rect.y) * rect.width + part.x - rect.x..];
                for (all, &own) in all.iter_mut().zip(own) {
                    *all = all.saturating_add(own);
                }
            }
        }
        Some((rect, ink))
    }
}
