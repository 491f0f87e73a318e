//! Places a source's strokes, its [`Linework`], on the page. SVG and PDF get them as paths, and
//! other formats as smooth pixels.

mod coverage;
mod pixels;

use std::sync::Arc;

use super::figure::{Point, Step};
use super::layout::Layout;
use super::{ColorTable, Placement};
use crate::model::{Color, INK, Knot, Linework, Rect, Region, StrokeHints, Strokes, View, Window};

const HAIRLINE_MM: f64 = 0.2;
/// Vector formats get whole numbers of this many steps to a unit.
const STEPS: f64 = 1000.0;

/// A source's strokes, with the scale, origin and clipping that put them in one panel of a page.
pub struct PlacedLinework {
    work: Arc<dyn Linework>,
    /// The units in view.
    units: Region,
    /// Where on the page the lines cross at the top left of those, and the size of a unit.
    origin: Point,
    pitch: Point,
    line: f64,
    /// The width of the thinnest stroke, in pixels.
    hairline: f64,
    /// The pixels that it may touch.
    pub clip: Rect,
}

/// Strokes for a vector format, from the bottom up.
pub struct Stroked {
    pub placement: Placement,
    /// Nothing may show outside this.
    pub clip: Option<Rect>,
    pub pens: Vec<Pen>,
}

/// Paths of one colour and width, in whole steps.
pub struct Pen {
    pub color: Color,
    pub width: f64,
    pub is_square: bool,
    /// The paths, each with whether it is closed.
    pub paths: Vec<(Vec<Step>, bool)>,
}

impl PlacedLinework {
    /// `line` is the ruling's share of a unit.
    pub fn new(
        work: Arc<dyn Linework>,
        view: View,
        slot: Rect,
        line: f64,
        layout: &Layout,
    ) -> Self {
        let pitch = (
            slot.width as f64 / (view.x.length.to_f64() + line),
            slot.height as f64 / (view.y.length.to_f64() + line),
        );
        let origin = (
            slot.x as f64 + (line / 2.0 - view.x.start.part()) * pitch.0,
            slot.y as f64 + (line / 2.0 - view.y.start.part()) * pitch.1,
        );
        let hairline = layout
            .dpi
            .map_or(1.0, |_| (HAIRLINE_MM / layout.pixel_mm()).max(1.0));
        // Half of a traced stroke along the very edge lies outside. Other panels may lie too near
        // for any more.
        let rim = match (work.is_traced(), layout.slots.len()) {
            (true, _) => hairline / 2.0,
            (false, 1) => work.overhang(view.cells(), line) * pitch.0,
            _ => 0.0,
        };
        let rim = rim.ceil() as usize;
        let (x, y) = (slot.x.saturating_sub(rim), slot.y.saturating_sub(rim));
        let clip = Rect {
            x,
            y,
            width: slot.right() + rim - x,
            height: slot.bottom() + rim - y,
        };
        Self {
            work,
            units: view.cells(),
            origin,
            pitch,
            line,
            hairline,
            clip,
        }
    }

    pub fn is_traced(&self) -> bool {
        self.work.is_traced()
    }

    pub fn unit_count(&self) -> u128 {
        self.units.area()
    }

    /// The layers that show in `rect`, and where their origin lies on the page.
    fn layers(&self, rect: Rect, table: &ColorTable) -> (Vec<Vec<Strokes>>, Point) {
        let reach = |start: usize, end: usize, origin: f64, pitch: f64| {
            let unit = |pixel: usize| (pixel as f64 - origin) / pitch;
            (
                unit(start).floor() as i128 - 1,
                unit(end).ceil() as i128 + 1,
            )
        };
        let (left, right) = reach(rect.x, rect.right(), self.origin.0, self.pitch.0);
        let (top, bottom) = reach(rect.y, rect.bottom(), self.origin.1, self.pitch.1);
        let (x, y) = (self.units.x(), self.units.y());
        let near = Region::between(x + left, y + top, x + right, y + bottom);
        let window = Window::of(
            near.intersection(self.units)
                .filter(|_| self.is_traced())
                .unwrap_or(near),
        );
        let is_light = table.colors[usize::from(INK)].lightness()
            > table.background().over(Color::WHITE).lightness();
        let hints = StrokeHints {
            line: self.line,
            hairline: self.hairline / self.pitch.0.min(self.pitch.1),
            is_light,
        };
        let origin = (
            self.origin.0 + (window.x - x) as f64 * self.pitch.0,
            self.origin.1 + (window.y - y) as f64 * self.pitch.1,
        );
        (self.work.layers(window, hints), origin)
    }

    /// All that shows in `rect`.
    pub fn stroked(&self, rect: Rect, table: &ColorTable) -> Stroked {
        let (layers, origin) = self.layers(rect, table);
        let pen = |strokes: Strokes| Pen {
            color: table.colors[usize::from(strokes.swatch)],
            width: (strokes.width * STEPS).round().max(1.0),
            is_square: strokes.is_square,
            paths: strokes.paths.iter().map(|path| steps_of(path)).collect(),
        };
        Stroked {
            placement: Placement {
                origin,
                step: (self.pitch.0 / STEPS, self.pitch.1 / STEPS),
            },
            clip: (!self.is_traced()).then_some(self.clip),
            pens: layers
                .into_iter()
                .flatten()
                .map(pen)
                .filter(|pen| pen.color.alpha() > 0)
                .collect(),
        }
    }
}

/// A stretch of a path. A bend is a quarter of a circle, whose tangents meet at its middle point.
#[derive(Clone, Copy)]
enum Segment {
    Straight(Point, Point),
    Bend(Point, Point, Point),
}

/// A straight segment lies on each side of a bend, even if it has no length. A path of one knot is
/// a dot.
fn segments(path: &[Knot]) -> impl Iterator<Item = Segment> {
    let beside = |knot: Knot, other: Knot| {
        let (across, down) = (other.at.0 - knot.at.0, other.at.1 - knot.at.1);
        let share = if knot.bend > 0.0 {
            knot.bend / (across.abs() + down.abs())
        } else {
            0.0
        };
        (knot.at.0 + across * share, knot.at.1 + down * share)
    };
    let dot = (path.len() == 1).then(|| Segment::Straight(path[0].at, path[0].at));
    let stretch = move |index: usize| {
        let before = path[index - 1];
        let knot = path[index];
        let (start, end) = (beside(before, knot), beside(knot, before));
        let bend =
            (knot.bend > 0.0).then(|| Segment::Bend(end, knot.at, beside(knot, path[index + 1])));
        [Segment::Straight(start, end)].into_iter().chain(bend)
    };
    (1..path.len()).flat_map(stretch).chain(dot)
}

fn steps_of(path: &[Knot]) -> (Vec<Step>, bool) {
    let step = |segment| match segment {
        Segment::Straight(from, to) => (from != to || path.len() == 1).then_some(Step::Line(to)),
        Segment::Bend(from, tip, to) => Some(Step::quarter_circle(from, tip, to)),
    };
    let steps = [Step::Move(path[0].at)]
        .into_iter()
        .chain(segments(path).filter_map(step));
    let whole = |(x, y): Point| ((x * STEPS).round(), (y * STEPS).round());
    (
        steps.map(|step| step.map(whole)).collect(),
        path.len() > 1 && path[0].at == path[path.len() - 1].at,
    )
}
