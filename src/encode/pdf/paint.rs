//! Shapes as PDF's painting operators, on a page whose units are pixels and whose y points down.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name};

use super::file::Deflated;
use crate::model::stretch::moved;
use crate::model::{Cap, Color, Rect, Stretch};
use crate::render::{Figure, Fill, Pen, Placement, Rectangle, Step, Stroked};

/// In a pen's steps. Past this radius, a quarter of a circle as one curve would stray by over a step.
const LARGE_RADIUS: f64 = 3000.0;

/// The shade of a colour that has no hue.
pub fn gray(color: Color) -> Option<u8> {
    let [red, green, blue, _] = color.to_rgba();
    (red == green && green == blue).then_some(red)
}

/// What a page's resources call an opacity.
pub fn opacity_name(alpha: u8) -> String {
    format!("A{alpha}")
}

/// What they call an image, by its place among all of the file's parts.
pub fn image_name(part: usize) -> String {
    format!("I{part}")
}

pub fn transform(content: &mut Content, scale: (f64, f64), shift: (f64, f64)) {
    content.transform([scale.0, 0.0, 0.0, scale.1, shift.0, shift.1].map(|number| number as f32));
}

/// Greys go to a press as black ink alone, where the same in RGB would be mixed from four inks and
/// blur.
pub fn set_color(content: &mut Content, color: Color) {
    set_paint(content, color, false);
}

pub fn set_paint(content: &mut Content, color: Color, is_stroke: bool) {
    // Readers that round down would otherwise come out one level too dark.
    let [red, green, blue, _] = color
        .to_rgba()
        .map(|channel| (f32::from(channel) / 255.0 * 1e4).ceil() / 1e4);
    match (gray(color), is_stroke) {
        (Some(_), false) => content.set_fill_gray(red),
        (None, false) => content.set_fill_rgb(red, green, blue),
        (Some(_), true) => content.set_stroke_gray(red),
        (None, true) => content.set_stroke_rgb(red, green, blue),
    };
    if !color.is_opaque() {
        content.set_parameters(Name(opacity_name(color.alpha()).as_bytes()));
    }
}

pub fn fills(placement: Placement, fills: &[Fill]) -> Deflated {
    let mut operators = Vec::new();
    for fill in fills {
        operators.extend(written(|content| {
            start_path(content, placement, fill.color)
        }));
        add_tiles(&mut operators, &fill.rectangles);
        operators.extend(written(end_path));
    }
    Deflated::of(&operators)
}

pub fn start_path(content: &mut Content, placement: Placement, color: Color) {
    transform(content.save_state(), placement.step, placement.origin);
    set_color(content, color);
}

/// The rectangles alone, for a path that other streams start and end.
pub fn rectangles(rectangles: &[Rectangle]) -> Deflated {
    let mut operators = Vec::new();
    add_tiles(&mut operators, rectangles);
    Deflated::of(&operators)
}

/// Rectangles are most of a maze's PDF, so each small number is spelt once, and then copied with no
/// branch on its length.
fn add_tiles(operators: &mut Vec<u8>, rectangles: &[Rectangle]) {
    const SMALL: i64 = 100_000;
    let largest = rectangles
        .iter()
        .map(|rectangle| rectangle.x.max(rectangle.y))
        .max()
        .unwrap_or(0);
    let spell = |number: i64| {
        let digits = number.checked_ilog10().unwrap_or(0) + 1;
        let digit = |place: u32| u64::from(b'0') + (number / 10i64.pow(place) % 10) as u64;
        (
            (0..digits).fold(u64::from(b' '), |text, place| text << 8 | digit(place)),
            digits as usize + 1,
        )
    };
    let spelt: Vec<(u64, usize)> = (0..=largest.min(SMALL).min(4 * rectangles.len() as i64))
        .map(spell)
        .collect();
    operators.reserve(20 * rectangles.len());
    for &Rectangle {
        x,
        y,
        width,
        height,
    } in rectangles
    {
        for number in [x, y, width, height] {
            let start = operators.len();
            match spelt.get(number as usize) {
                Some(&(text, length)) => {
                    operators.extend_from_slice(&text.to_le_bytes());
                    operators.truncate(start + length);
                }
                None => operators.extend_from_slice(format!("{number} ").as_bytes()),
            }
        }
        operators.extend_from_slice(b"re\n");
    }
}

pub fn end_path(content: &mut Content) {
    content.fill_nonzero().restore_state();
}

pub fn image(part: usize, rect: Rect) -> Deflated {
    let mut content = Content::new();
    transform(
        content.save_state(),
        (rect.width as f64, -(rect.height as f64)),
        (rect.x as f64, rect.bottom() as f64),
    );
    content
        .x_object(Name(image_name(part).as_bytes()))
        .restore_state();
    finish(content)
}

pub fn figure(content: &mut Content, figure: &Figure) {
    curves(
        content,
        figure.outlines.iter().flat_map(|outline| &outline.steps),
    );
}

pub fn clip(
    content: &mut Content,
    Rect {
        x,
        y,
        width,
        height,
    }: Rect,
) {
    content
        .rect(x as f32, y as f32, width as f32, height as f32)
        .clip_nonzero()
        .end_path();
}

pub fn strokes(
    Stroked {
        placement,
        clip: bounds,
        pens,
    }: &Stroked,
) -> Deflated {
    let mut content = Content::new();
    content.save_state();
    for &bounds in bounds.iter() {
        clip(&mut content, bounds);
    }
    transform(&mut content, placement.step, placement.origin);
    for pen in pens.iter().filter(|pen| !pen.paths.is_empty()) {
        set_paint(content.save_state(), pen.color, true);
        if pen.is_filled {
            set_color(&mut content, pen.color);
        }
        let (cap, join) = match pen.cap {
            Cap::Round => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
            Cap::Square => (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin),
            Cap::Flat => (LineCapStyle::ButtCap, LineJoinStyle::RoundJoin),
        };
        content.set_line_cap(cap).set_line_join(join);
        content.set_line_width(pen.width as f32);
        for path in &pen.paths {
            follow(&mut content, path);
        }
        match (pen.is_filled, pen.width > 0.0) {
            (false, _) => content.stroke(),
            (true, false) => content.fill_nonzero(),
            (true, true) => content.fill_nonzero_and_stroke(),
        };
        content.restore_state();
    }
    content.restore_state();
    finish(content)
}

/// Adds a pen's `path`. PDF has no arcs, but a cubic curve follows a quarter of a circle to within
/// 0.03% of its radius, and an eighth far more closely.
fn follow(content: &mut Content, path: &[Stretch]) {
    let start = path[0].from;
    content.move_to(start[0] as f32, start[1] as f32);
    let (stretches, is_closed) = Pen::opened(path);
    for &stretch in stretches {
        if stretch.radius == 0.0 || stretch.from == stretch.to {
            content.line_to(stretch.to[0] as f32, stretch.to[1] as f32);
            continue;
        }
        let is_large = stretch.radius.abs() > LARGE_RADIUS;
        for arc in stretch.parts(if is_large {
            FRAC_PI_4
        } else {
            1.01 * FRAC_PI_2
        }) {
            let handle = 4.0 / 3.0 * (arc.sweep() / 4.0).tan() * arc.radius;
            let first = moved(arc.from, arc.direction_at(0.0), handle);
            let second = moved(arc.to, arc.direction_at(1.0), -handle);
            let [[x1, y1], [x2, y2], [x, y]] =
                [first, second, arc.to].map(|place| place.map(|at| at.round() as f32));
            content.cubic_to(x1, y1, x2, y2, x, y);
        }
    }
    if is_closed {
        content.close_path();
    }
}

/// Fills what `steps` enclose.
pub fn curves<'a>(content: &mut Content, steps: impl IntoIterator<Item = &'a Step>) {
    if trace(content, steps) {
        content.fill_nonzero();
    }
}

/// Adds `steps` to the path, and says whether there were any. PDF has only cubic curves.
fn trace<'a>(content: &mut Content, steps: impl IntoIterator<Item = &'a Step>) -> bool {
    let mut pen = None;
    for &step in steps {
        let from = pen.replace(step.end()).unwrap_or_default();
        let to = step.end();
        let [first, second] = step.controls(from);
        let [x1, y1, x2, y2, x, y] =
            [first.0, first.1, second.0, second.1, to.0, to.1].map(|number| number as f32);
        match step {
            Step::Move(_) => content.move_to(x, y),
            Step::Line(_) => content.line_to(x, y),
            Step::Curve(..) | Step::Cubic(..) => content.cubic_to(x1, y1, x2, y2, x, y),
        };
    }
    pen.is_some()
}

pub fn stream(operators: impl FnOnce(&mut Content)) -> Deflated {
    Deflated::of(&written(operators))
}

pub fn finish(content: Content) -> Deflated {
    Deflated::of(&ended(content))
}

fn written(operators: impl FnOnce(&mut Content)) -> Vec<u8> {
    let mut content = Content::new();
    operators(&mut content);
    ended(content)
}

/// A page's operators are read as one stream, so each piece ends with a break.
fn ended(content: Content) -> Vec<u8> {
    let mut operators = content.finish().into_vec();
    operators.push(b'\n');
    operators
}
