//! Places a source's strokes, its [`Linework`], on the page. SVG and PDF get them as paths, and
//! other formats as smooth pixels.

mod coverage;
mod patches;
mod paths;
mod pixels;

use std::sync::Arc;

use super::figure::Point;
use super::layout::Layout;
use super::{ColorTable, Placement};
use crate::model::{
    Cap, Color, Drawing, INK, Linework, Place, Rect, Region, Span, Stretch, StrokeHints, Strokes,
    View, Window,
};

const HAIRLINE_MM: f64 = 0.2;
/// Vector formats get whole numbers of this many steps to a pitch.
const STEPS: f64 = 1000.0;
/// A patch is also stroked this wide, in steps, so that a viewer shows no seam between two.
const PATCH_OVERLAP: f64 = 36.0;
/// This many keep one path within what readers of SVG take.
const MOST_PATCHES: usize = 10_000;

/// A source's strokes, with the scale, origin and clipping that put them in one panel of a page.
pub struct PlacedLinework {
    work: Arc<dyn Linework>,
    /// The units in view.
    units: Region,
    /// Where on the page the lines cross at the top left of those, and the size of a pitch.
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
    pub cap: Cap,
    /// Whether the paths are filled too. They then have no stroke if the width is 0.
    pub is_filled: bool,
    /// Each stretch starts where the last ends. A path that ends where it began is closed.
    pub paths: Vec<Vec<Stretch>>,
}

impl Pen {
    /// The stretches of `path` that must be written, and whether a straight line then closes it.
    pub fn opened(path: &[Stretch]) -> (&[Stretch], bool) {
        match path {
            [first, .., last] if last.to == first.from => {
                let needed = path.len() - usize::from(last.radius == 0.0);
                (&path[..needed], true)
            }
            _ => (path, false),
        }
    }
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
        let spacing = work.spacing();
        let place = |axis: usize, span: Span, start: usize, pixels: usize| {
            let pitch = pixels as f64 / (spacing.length(axis, span.length.to_f64()) + line);
            let before = line / 2.0 + spacing.border[axis] - span.start.part() * spacing.unit[axis];
            (start as f64 + before * pitch, pitch)
        };
        let (left, pitch_across) = place(0, view.x, slot.x, slot.width);
        let (top, pitch_down) = place(1, view.y, slot.y, slot.height);
        let origin = (left, top);
        let pitch = (pitch_across, pitch_down);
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

    /// The width of its thinnest stroke in pixels, if that is less than the ruling's lines have.
    pub fn thinner_stroke(&self) -> Option<f64> {
        let thinnest = self.work.thinnest(self.line);
        (thinnest < self.line).then_some(thinnest * self.pitch.0)
    }

    /// Whether its lines and spaces have too few pixels to be told apart.
    pub fn is_blurred(&self) -> bool {
        self.pitch.0 < 2.0
    }

    /// The most pixels by which a stroke along a passage reaches beyond its middle line.
    pub fn half_of_widest_stroke(&self) -> f64 {
        self.pitch.0.max(self.pitch.1) / 2.0
    }

    pub fn unit_count(&self) -> u128 {
        self.units.area()
    }

    /// What shows in `rect`, and where its origin lies on the page.
    fn drawing(&self, rect: Rect, table: &ColorTable) -> (Drawing, Point) {
        let [unit_width, unit_height] = self.work.spacing().unit;
        let unit = (self.pitch.0 * unit_width, self.pitch.1 * unit_height);
        let reach = |start: usize, end: usize, origin: f64, unit: f64| {
            let units = |pixel: usize| (pixel as f64 - origin) / unit;
            (units(start).floor() as i128, units(end).ceil() as i128)
        };
        let (left, right) = reach(rect.x, rect.right(), self.origin.0, unit.0);
        let (top, bottom) = reach(rect.y, rect.bottom(), self.origin.1, unit.1);
        let (x, y) = (self.units.x(), self.units.y());
        let window = Window::of(Region::between(x + left, y + top, x + right, y + bottom));
        let is_light = table.colors[usize::from(INK)].lightness()
            > table.background().over(Color::WHITE).lightness();
        let hints = StrokeHints {
            line: self.line,
            hairline: self.hairline / self.pitch.0.min(self.pitch.1),
            is_light,
            in_view: self.units,
        };
        let origin = (
            self.origin.0 + left as f64 * unit.0,
            self.origin.1 + top as f64 * unit.1,
        );
        (self.work.drawing(window, hints), origin)
    }

    /// All that shows in `rect`.
    pub fn stroked(&self, rect: Rect, table: &ColorTable) -> Stroked {
        let (mut drawing, origin) = self.drawing(rect, table);
        let is_traced = self.is_traced();
        let mut pens = Vec::new();
        // Patches of one colour make one path. The first may lie under others, and so stays first.
        if let [_, others @ ..] = &mut drawing.patches[..] {
            others.sort_by_key(|patch| patch.swatch);
        }
        let colors = drawing
            .patches
            .chunk_by(|one, next| one.swatch == next.swatch);
        for alike in colors.flat_map(|all| all.chunks(MOST_PATCHES)) {
            pens.push(Pen {
                color: table.colors[usize::from(alike[0].swatch)],
                width: if is_traced { 0.0 } else { PATCH_OVERLAP },
                cap: Cap::Round,
                is_filled: true,
                paths: alike.iter().map(|patch| in_steps(&patch.outline)).collect(),
            });
        }
        let pen = |strokes: &Strokes| {
            let paths = paths::joined(&strokes.lines, is_traced);
            Pen {
                color: table.colors[usize::from(strokes.swatch)],
                width: (strokes.width * STEPS).round().max(1.0),
                cap: strokes.cap,
                is_filled: false,
                paths: paths.iter().map(|path| in_steps(path)).collect(),
            }
        };
        pens.extend(drawing.layers.iter().flatten().map(pen));
        pens.retain(|pen| pen.color.alpha() > 0 && !pen.paths.is_empty());
        Stroked {
            placement: Placement {
                origin,
                step: (self.pitch.0 / STEPS, self.pitch.1 / STEPS),
            },
            clip: (!is_traced).then_some(self.clip),
            pens,
        }
    }
}

fn in_steps(path: &[Stretch]) -> Vec<Stretch> {
    let whole = |length: f64| (length * STEPS).round();
    let place = |place: Place| place.map(whole);
    let stretch = |it: &Stretch| Stretch::arc(place(it.from), place(it.to), whole(it.radius));
    path.iter().map(stretch).collect()
}
