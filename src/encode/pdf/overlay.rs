//! An overlay's shapes as PDF's painting operators.

use pdf_writer::Content;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};

use super::paint;
use crate::model::Rect;
use crate::render::{Overlay, Shape, Step};

/// Paints the shapes that may show in `rect`.
pub fn paint(overlay: &Overlay, rect: Rect, content: &mut Content) {
    paint::clip(content.save_state(), overlay.clip);
    for (painted, _) in overlay.shapes_in(rect) {
        let is_stroke = matches!(painted.shape, Shape::Dash { .. } | Shape::Lines { .. });
        paint::set_paint(content.save_state(), painted.color, is_stroke);
        paint_shape(&painted.shape, content);
        content.restore_state();
    }
    content.restore_state();
}

fn paint_shape(shape: &Shape, content: &mut Content) {
    match shape {
        Shape::Disc { center, radius } => paint::curves(content, &circle(*center, *radius)),
        Shape::Dash { ends, width } => {
            content.set_line_width(*width as f32);
            trace(ends, content);
            content.stroke();
        }
        Shape::Lines { paths, width } => {
            content.set_line_width(*width as f32);
            content.set_line_cap(LineCapStyle::RoundCap);
            content.set_line_join(LineJoinStyle::RoundJoin);
            for points in paths {
                trace(points, content);
            }
            content.stroke();
        }
        Shape::Triangle(corners) => {
            trace(corners, content);
            content.fill_nonzero();
        }
        Shape::Hexagons(hexagons) => {
            for corners in hexagons {
                trace(corners, content);
            }
            content.fill_nonzero();
        }
        Shape::Boxes(boxes) => {
            for [one, other] in boxes {
                let [x, y, width, height] = [one.0, one.1, other.0 - one.0, other.1 - one.1];
                content.rect(x as f32, y as f32, width as f32, height as f32);
            }
            content.fill_nonzero();
        }
    }
}

fn trace(points: &[(f64, f64)], content: &mut Content) {
    for (index, &(x, y)) in points.iter().enumerate() {
        match index {
            0 => content.move_to(x as f32, y as f32),
            _ => content.line_to(x as f32, y as f32),
        };
    }
}

fn circle((x, y): (f64, f64), radius: f64) -> [Step; 5] {
    let [left, right, top, bottom] = [x - radius, x + radius, y - radius, y + radius];
    [
        Step::Move((right, y)),
        Step::quarter_circle((right, y), (right, bottom), (x, bottom)),
        Step::quarter_circle((x, bottom), (left, bottom), (left, y)),
        Step::quarter_circle((left, y), (left, top), (x, top)),
        Step::quarter_circle((x, top), (right, top), (right, y)),
    ]
}
