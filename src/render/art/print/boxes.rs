//! Box drawing that joins, with sharp lines in a cell of any size.
//!
//! In the font, every edge of a light, heavy or double line lies a whole number of half lines from
//! the middle of the cell. So the middle is scaled to make a line a whole number of pixels, and the
//! rest is stretched to the cell's edges.

use super::through;
use crate::model::symbol::is_box_drawing;
use crate::render::figure::{Outline, Point, Step};
use crate::render::lettering::PLAIN_MONO;

/// A light line, as a share of the cell's width.
const THICKNESS: f64 = 0.13;

/// Whether it is box drawing with no curve or slope.
pub fn is_straight(character: char) -> bool {
    is_box_drawing(character) && !('╭'..='╳').contains(&character)
}

/// `None` unless `character` is box drawing.
pub fn outline(character: char, (width, height): Point) -> Option<Vec<Step>> {
    let id = |character: char| PLAIN_MONO.face().glyph_index(character);
    let bounds = |character: char| PLAIN_MONO.bounds(id(character)?);
    let mut outline = Outline::at((0.0, 0.0), PLAIN_MONO.ems(1));
    PLAIN_MONO.face().outline_glyph(
        id(character).filter(|_| is_box_drawing(character))?,
        &mut outline,
    );
    // An outline's y points down, and that of the bounds up.
    let [line_left, line_right, bottom, top] = bounds('│')?;
    let [left, right, line_bottom, line_top] = bounds('─')?;
    let line = (THICKNESS * width.min(height)).round().max(1.0);
    let mut across = stops([left, line_left, line_right, right], width, line);
    let mut down = stops([-top, -line_top, -line_bottom, -bottom], height, line);
    // Slopes and dashes must be stretched evenly.
    if "╱╲╳┄┅┈┉╌╍".contains(character) {
        across.drain(1..across.len() - 1);
    }
    if "╱╲╳┆┇┊┋╎╏".contains(character) {
        down.drain(1..down.len() - 1);
    }
    let place = |stops: &[(f64, f64)], at: f64, side: f64| match through(stops, at) {
        // The nudge sends both edges of a heavy line the same way.
        pixels if is_straight(character) => (pixels + 0.2).round().clamp(0.0, side),
        pixels => pixels,
    };
    let placed = |(x, y): Point| (place(&across, x, width), place(&down, y, height));
    Some(
        outline
            .steps
            .into_iter()
            .map(|step| step.map(placed))
            .collect(),
    )
}

/// Places in the font, each with its place in a cell of `side` pixels: the cell's edges, and those
/// of a double line.
fn stops([start, line_start, line_end, end]: [f64; 4], side: f64, line: f64) -> Vec<(f64, f64)> {
    let own_line = line_end - line_start;
    let before = ((side - line) / 2.0).floor();
    vec![
        (start, 0.0),
        (line_start - own_line, before - line),
        (line_end + own_line, before + 2.0 * line),
        (end, side),
    ]
}
