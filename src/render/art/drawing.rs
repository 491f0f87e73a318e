//! Turns the look of one cell into layers of shapes, which every output format draws alike.
//!
//! Corners are numbered from the top left, clockwise.

use std::sync::Arc;

use super::look::{Look, Manner, Sign};
use super::strokes::stroke;
use super::style::{CellShape, Sprite};
use super::survey::{CORNERS, Corner};
use crate::model::Color;
use crate::render::figure::{Point, Step};
use crate::render::lettering::{Fonts, Lettering};

/// A disc's radius, as a share of the cell.
const DOT: f64 = 0.44;

/// All that decides a cell's drawing at a given size.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Motif {
    pub look: Look,
    pub corners: [Corner; 4],
    /// Whether its body goes on under the cells to the right, below, and below right. A viewer that
    /// smooths edges would show a hairline where shapes only meet.
    pub tucks: [bool; 3],
}

/// Lengths in pixels that all the cells of a panel share. Each is 0 where it is too small to draw.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Metrics {
    /// The radius of round corners.
    pub radius: f64,
    pub em: f64,
    /// A grid line, which takes the left and the top of each cell.
    pub line: f64,
    /// The share of the cell, from its top, that a glyph is centred in.
    pub glyph_share: f64,
}

/// One thing that is painted in a cell: a filled outline, a glyph or a sprite.
pub enum Layer {
    Shape(Color, Vec<Step>),
    /// A shape that recurs in other colours.
    Glyph(Color, Vec<Step>),
    /// A sprite by its place in the style, with its top left corner and its size.
    Sprite(usize, Arc<Sprite>, Point, Point),
}

/// All that is painted in one cell, measured in pixels from its top left.
#[derive(Default)]
pub struct Drawing {
    pub size: Point,
    /// The layers, from the bottom up.
    pub layers: Vec<Layer>,
    /// What its glyphs say.
    pub text: Option<Lettering>,
    /// Whether it lies over the grid, as lines must that join.
    pub is_over_grid: bool,
    /// How far to the left of the cell its glyph begins, where it is the right half of a wide one.
    pub overhang: f64,
}

impl Drawing {
    pub fn new(
        motif: &Motif,
        size: Point,
        metrics: Metrics,
        sprites: &[(String, Arc<Sprite>)],
        fonts: &Fonts,
    ) -> Self {
        let mut drawing = Self {
            size,
            ..Self::default()
        };
        let radius = metrics.radius.min(size.0.min(size.1) / 2.0);
        let sprite_layer = |index: usize| fitted_sprite(index, &sprites[index].1, size);
        let [floor, own_sprite] = motif.look.sprites;

        drawing.layers.extend(floor.map(sprite_layer));
        if let Some((shape, color)) = motif.look.body {
            let outline = match shape {
                CellShape::Dots => disc(size, metrics.line),
                _ => square(size, radius, &motif.corners, motif.tucks),
            };
            drawing.layers.push(Layer::Shape(color, outline));
        }
        for (index, corner) in motif.corners.into_iter().enumerate() {
            if let Corner::Filled(color) = corner {
                let outline = fillet(size, radius, index, color.is_opaque());
                drawing.layers.push(Layer::Shape(color, outline));
            }
        }
        drawing.layers.extend(own_sprite.map(sprite_layer));
        if let Some(sign) = &motif.look.sign {
            drawing.add_sign(sign, metrics, fonts);
        }
        drawing
    }

    fn add_sign(&mut self, sign: &Sign, metrics: Metrics, fonts: &Fonts) {
        let is_stroke = match sign.manner {
            Manner::Stroke => true,
            Manner::Centered if metrics.em > 0.0 => false,
            // It is too small to read, or is a screen's and so is drawn by the typewriter.
            Manner::Centered | Manner::Printed(_) => return,
        };
        let (width, height) = self.size;
        let edges = [
            metrics.line,
            width,
            metrics.line,
            height * metrics.glyph_share,
        ];
        let text = Lettering::in_cell(&sign.text, edges, metrics.em.max(1.0), fonts);
        let steps = if is_stroke {
            stroke(&sign.text, self.size)
        } else {
            let outlines = text.figure.outlines.iter();
            outlines.flat_map(|outline| outline.steps.clone()).collect()
        };
        self.layers.push(Layer::Glyph(sign.ink, steps));
        self.text = Some(text);
        self.is_over_grid = is_stroke;
    }
}

/// `sprite` in the middle of a cell, as large as fits with its own proportions.
fn fitted_sprite(index: usize, sprite: &Arc<Sprite>, (cell_width, cell_height): Point) -> Layer {
    let across = sprite.width as f64;
    let down = sprite.height as f64;
    let width = cell_width * (across / down).min(1.0);
    let height = cell_height * (down / across).min(1.0);
    let corner = ((cell_width - width) / 2.0, (cell_height - height) / 2.0);
    Layer::Sprite(index, sprite.clone(), corner, (width, height))
}

/// Where the arc of corner `index` starts, the corner itself, and where the arc ends, going
/// clockwise.
fn arc_of_corner((width, height): Point, radius: f64, index: usize) -> [Point; 3] {
    let across = CORNERS[index].0 as f64;
    let down = CORNERS[index].1 as f64;
    let tip = (width * (1.0 + across) / 2.0, height * (1.0 + down) / 2.0);
    let on_top_or_bottom = (tip.0 - across * radius, tip.1);
    let on_side = (tip.0, tip.1 - down * radius);
    if across == down {
        [on_side, tip, on_top_or_bottom]
    } else {
        [on_top_or_bottom, tip, on_side]
    }
}

/// The outline of a cell, with any of its `corners` rounded.
fn square(size: Point, radius: f64, corners: &[Corner; 4], tucks: [bool; 3]) -> Vec<Step> {
    let mut steps = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        if corner == Corner::Kept {
            let points = sharp_corner(size, radius, index, tucks);
            steps.extend(points.into_iter().map(Step::Line));
        } else {
            let [from, tip, to] = arc_of_corner(size, radius, index);
            steps.push(Step::Line(from));
            steps.push(Step::quarter_circle(from, tip, to));
        }
    }
    steps[0] = Step::Move(steps[0].end());
    steps
}

/// The points of corner `index`, with the tucks that reach `depth` under the next cells. A tuck
/// tapers, since an edge that two shapes share would come out darker.
fn sharp_corner((width, height): Point, depth: f64, index: usize, tucks: [bool; 3]) -> Vec<Point> {
    let [right, below, below_right] = tucks;
    let far_x = width + depth;
    let far_y = height + depth;
    let mut points = Vec::new();
    match index {
        0 => points.push((0.0, 0.0)),
        1 => {
            points.push((width, 0.0));
            points.extend(right.then_some((far_x, depth)));
        }
        2 if below_right => points.push((far_x, far_y)),
        2 => {
            points.extend(right.then_some((far_x, height - depth)));
            points.push((width, height));
            points.extend(below.then_some((width - depth, far_y)));
        }
        _ => {
            points.extend(below.then_some((depth, far_y)));
            points.push((0.0, height));
        }
    }
    points
}

/// What lies outside a round corner. If it `overlaps`, it goes on into the three cells around that
/// corner.
fn fillet(size: Point, radius: f64, index: usize, overlaps: bool) -> Vec<Step> {
    let [from, tip, to] = arc_of_corner(size, radius, index);
    let reach = if overlaps { -0.5 } else { 0.0 };
    let pushed_out = |(x, y): Point, away_from: Point| {
        (
            x + (away_from.0 - tip.0) * reach,
            y + (away_from.1 - tip.1) * reach,
        )
    };
    vec![
        Step::Move(from),
        Step::quarter_circle(from, tip, to),
        Step::Line(pushed_out(to, from)),
        Step::Line(pushed_out(pushed_out(tip, from), to)),
        Step::Line(pushed_out(from, to)),
    ]
}

/// A disc in the middle of what a grid `line` leaves of the cell.
pub fn disc((width, height): Point, line: f64) -> Vec<Step> {
    let radius = DOT * (width.min(height) - line);
    let left = (width + line) / 2.0 - radius;
    let top = (height + line) / 2.0 - radius;
    let size = (2.0 * radius, 2.0 * radius);
    let circle = square(size, radius, &[Corner::Cut; 4], [false; 3]);
    let place = |(x, y): Point| (left + x, top + y);
    circle.into_iter().map(|step| step.map(place)).collect()
}
