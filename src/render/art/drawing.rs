//! One cell as shapes, which every format draws alike.

use std::sync::Arc;

use super::look::{Look, Manner};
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
pub struct Gauge {
    /// Of round corners.
    pub radius: f64,
    pub em: f64,
    /// A grid line, which takes the left and the top of each cell.
    pub line: f64,
}

pub enum Layer {
    Shape(Color, Vec<Step>),
    /// A shape that recurs in other colours.
    Glyph(Color, Vec<Step>),
    /// A sprite by its place in the style, with its top left corner and its size.
    Sprite(usize, Arc<Sprite>, Point, Point),
}

/// In pixels from the top left of the cell.
#[derive(Default)]
pub struct Drawing {
    pub size: Point,
    /// From the bottom up.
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
        gauge: Gauge,
        sprites: &[(String, Arc<Sprite>)],
        fonts: &Fonts,
    ) -> Self {
        let (
            Motif {
                look,
                corners,
                tucks,
            },
            (width, height),
        ) = (motif, size);
        let (mut drawing, radius) = (
            Self {
                size,
                ..Self::default()
            },
            gauge.radius.min(width.min(height) / 2.0),
        );
        let [floor, own] = look
            .sprites
            .map(|sprite| sprite.map(|index| fitted(index, &sprites[index].1, size)));
        let body = look.body.map(|(shape, color)| match shape {
            CellShape::Dots => Layer::Shape(color, disc(size, gauge.line)),
            _ => Layer::Shape(color, square(size, radius, corners, *tucks)),
        });
        let fillets = corners
            .iter()
            .enumerate()
            .filter_map(|(index, corner)| match *corner {
                Corner::Filled(color) => Some(Layer::Shape(
                    color,
                    fillet(size, radius, index, color.is_opaque()),
                )),
                _ => None,
            });
        drawing
            .layers
            .extend(floor.into_iter().chain(body).chain(fillets).chain(own));
        let is_drawn = |manner: Manner| {
            manner == Manner::Stroke || manner == Manner::Centered && gauge.em > 0.0
        };
        if let Some(sign) = look.sign.as_ref().filter(|sign| is_drawn(sign.manner)) {
            let is_stroke = sign.manner == Manner::Stroke;
            let text = Lettering::in_cell(
                &sign.text,
                [gauge.line, width, gauge.line, height],
                gauge.em.max(1.0),
                fonts,
            );
            let letters = || {
                text.figure
                    .outlines
                    .iter()
                    .flat_map(|outline| outline.steps.clone())
                    .collect()
            };
            let steps = if is_stroke {
                stroke(&sign.text, size)
            } else {
                letters()
            };
            drawing.layers.push(Layer::Glyph(sign.ink, steps));
            (drawing.text, drawing.is_over_grid) = (Some(text), is_stroke);
        }
        drawing
    }
}

/// As large as fits, keeping its shape.
fn fitted(index: usize, sprite: &Arc<Sprite>, (width, height): Point) -> Layer {
    let (across, down) = (sprite.width as f64, sprite.height as f64);
    let size = (
        width * (across / down).min(1.0),
        height * (down / across).min(1.0),
    );
    Layer::Sprite(
        index,
        sprite.clone(),
        ((width - size.0) / 2.0, (height - size.1) / 2.0),
        size,
    )
}

/// Where the arc of corner `index` starts, the corner itself, and where the arc ends, going
/// clockwise.
fn corner((width, height): Point, radius: f64, index: usize) -> [Point; 3] {
    let (across, down) = (CORNERS[index].0 as f64, CORNERS[index].1 as f64);
    let tip = (width * (1.0 + across) / 2.0, height * (1.0 + down) / 2.0);
    let (beside, below) = (
        (tip.0 - across * radius, tip.1),
        (tip.0, tip.1 - down * radius),
    );
    if across == down {
        [below, tip, beside]
    } else {
        [beside, tip, below]
    }
}

fn closed(mut steps: Vec<Step>) -> Vec<Step> {
    steps[0] = Step::Move(steps[0].end());
    steps
}

/// A tuck tapers, since an edge that two shapes share would come out darker.
fn square(
    size: Point,
    radius: f64,
    corners: &[Corner; 4],
    [right, below, between]: [bool; 3],
) -> Vec<Step> {
    let ((width, height), (far_x, far_y)) = (size, (size.0 + radius, size.1 + radius));
    let outer = [
        vec![Some((0.0, 0.0))],
        vec![Some((width, 0.0)), right.then_some((far_x, radius))],
        match between {
            true => vec![Some((far_x, far_y))],
            false => {
                vec![
                    right.then_some((far_x, height - radius)),
                    Some(size),
                    below.then_some((width - radius, far_y)),
                ]
            }
        },
        vec![below.then_some((radius, far_y)), Some((0.0, height))],
    ];
    let steps = |index: usize| match (corners[index], corner(size, radius, index)) {
        (Corner::Kept, _) => outer[index]
            .iter()
            .flatten()
            .copied()
            .map(Step::Line)
            .collect(),
        (_, [from, tip, to]) => vec![Step::Line(from), Step::quarter_circle(from, tip, to)],
    };
    closed((0..4).flat_map(steps).collect())
}

/// What lies outside a round corner. If it `overlaps`, it goes on into the three cells around that
/// corner.
fn fillet(size: Point, radius: f64, index: usize, overlaps: bool) -> Vec<Step> {
    let [from, tip, to] = corner(size, radius, index);
    let reach = if overlaps { -0.5 } else { 0.0 };
    let out = |point: Point, away_from: Point| {
        (
            point.0 + (away_from.0 - tip.0) * reach,
            point.1 + (away_from.1 - tip.1) * reach,
        )
    };
    let around = [out(to, from), out(out(tip, from), to), out(from, to)].map(Step::Line);
    [Step::Move(from), Step::quarter_circle(from, tip, to)]
        .into_iter()
        .chain(around)
        .collect()
}

pub fn disc((width, height): Point, line: f64) -> Vec<Step> {
    let (middle, radius) = (
        ((width + line) / 2.0, (height + line) / 2.0),
        DOT * (width.min(height) - line),
    );
    let place = |(x, y): Point| (middle.0 - radius + x, middle.1 - radius + y);
    let round = square(
        (2.0 * radius, 2.0 * radius),
        radius,
        &[Corner::Cut; 4],
        [false; 3],
    );
    round.into_iter().map(|step| step.map(place)).collect()
}
