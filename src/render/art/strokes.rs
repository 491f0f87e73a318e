//! Box-drawing characters and blocks, which reach the edges of their cells so that they join.
//!
//! The font draws them for a cell that is twice as tall as it is wide. Lines are scaled alike both
//! ways and cut off at the edges, which keeps them of one thickness. Blocks and diagonals are
//! stretched.

use crate::render::figure::{Outline, Point, Step};
use crate::render::lettering::SANS;

/// The share of a cell by which a line goes on into the next, so that no hairline shows between
/// them.
const OVERLAP: f64 = 0.015;

fn only_character(text: &str) -> Option<char> {
    text.parse().ok()
}

/// Whether `text` is a whole block, of which a cell's colour says all.
pub fn is_shade(text: &str) -> bool {
    matches!(only_character(text), Some('█' | '░' | '▒' | '▓'))
}

pub fn is_stroke(text: &str) -> bool {
    matches!(only_character(text), Some('\u{2500}'..='\u{259f}'))
}

/// The outline of a text that [`is_stroke`], in a cell of this size.
pub fn stroke(text: &str, (width, height): Point) -> Vec<Step> {
    let id = |character: char| SANS.face().glyph_index(character).unwrap_or_default();
    let bounds = |character: char| SANS.bounds(id(character)).unwrap_or_default();
    let character = only_character(text).unwrap_or_default();
    let [left, right, bottom, top] = match character {
        '╱'..='╳' => bounds('╳'),
        '▀'.. => bounds('█'),
        _ => {
            let [left, right, ..] = bounds('│');
            let [.., bottom, top] = bounds('─');
            let x = f64::midpoint(left, right);
            let y = f64::midpoint(bottom, top);
            [0.0, 2.0 * x, y - x, y + x]
        }
    };
    let mut outline = Outline::at((0.0, 0.0), SANS.ems(1));
    SANS.face().outline_glyph(id(character), &mut outline);
    let fitted = |share: f64, side: f64| share.clamp(-OVERLAP, 1.0 + OVERLAP) * side;
    let place = |(x, y): Point| {
        (
            fitted((x - left) / (right - left), width),
            fitted((y + top) / (top - bottom), height),
        )
    };
    outline
        .steps
        .into_iter()
        .map(|step| step.map(place))
        .collect()
}
