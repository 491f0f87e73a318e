//! Polygons, such as patches of hexagons, as PDF's painting operators.

use pdf_writer::Content;

use super::file::Deflated;
use super::paint;
use crate::render::{PolygonPath, Polygons};

pub fn stream(polygons: &Polygons) -> Deflated {
    paint::stream(|content| {
        paint::clip(content.save_state(), polygons.clip);
        let placement = polygons.placement;
        paint::transform(content, placement.step, placement.origin);
        for path in &polygons.paths {
            paint_path(path, content);
        }
        content.restore_state();
    })
}

fn paint_path(path: &PolygonPath, content: &mut Content) {
    if path.outlines.is_empty() {
        return;
    }
    paint::set_paint(content.save_state(), path.color, path.line.is_some());
    if let Some(width) = path.line {
        content.set_line_width(width as f32);
    }
    for corners in &path.outlines {
        for (index, &[x, y]) in corners.iter().enumerate() {
            match index {
                0 => content.move_to(x as f32, y as f32),
                _ => content.line_to(x as f32, y as f32),
            };
        }
        content.close_path();
    }
    match path.line {
        Some(_) => content.stroke(),
        None => content.fill_nonzero(),
    };
    content.restore_state();
}
