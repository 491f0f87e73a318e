//! Writes an overlay's shapes as SVG's circles and paths.

use std::io::Write;

use super::syntax::{paint, painted, rounded};
use crate::model::{Color, Rect, Result};
use crate::render::{Overlay, Shape};

/// libxml2 gives up once it holds 10 MB, and lets go of what it has read at a long run of blanks.
const BLANKS_AFTER: usize = 900_000;
const BLANKS: usize = 5000;

/// The shapes that may show in `rect`. `id` tells this clip from any other in the file.
pub fn write(overlay: &Overlay, id: usize, rect: Rect, out: &mut Vec<u8>) -> Result<()> {
    let clip = overlay.clip;
    let corner = format!(r#"x="{}" y="{}""#, clip.x, clip.y);
    let size = format!(r#"width="{}" height="{}""#, clip.width, clip.height);
    writeln!(
        out,
        r#"<clipPath id="o{id}"><rect {corner} {size}/></clipPath>"#
    )?;
    writeln!(out, r#"<g clip-path="url(#o{id})">"#)?;
    let mut blanks_at = out.len();
    for (painted, _) in overlay.shapes_in(rect) {
        writeln!(out, "{}", element(&painted.shape, painted.color))?;
        if out.len() - blanks_at > BLANKS_AFTER {
            writeln!(out, "{:BLANKS$}", "")?;
            blanks_at = out.len();
        }
    }
    Ok(writeln!(out, "</g>")?)
}

fn element(shape: &Shape, color: Color) -> String {
    let filled = |data: String| format!(r#"<path {} d="{data}"/>"#, paint(color));
    let stroked = |data: String, width: f64, ends: &str| {
        let stroke = painted("stroke", color);
        let width = rounded(width, 2);
        format!(r#"<path fill="none" {stroke} stroke-width="{width}"{ends} d="{data}"/>"#)
    };
    match shape {
        Shape::Disc { center, radius } => {
            let [x, y, radius] = [center.0, center.1, *radius].map(|it| rounded(it, 2));
            format!(
                r#"<circle cx="{x}" cy="{y}" r="{radius}" {}/>"#,
                paint(color)
            )
        }
        Shape::Dash { ends, width } => stroked(path(ends), *width, ""),
        Shape::Lines { paths, width } => {
            let data = paths.iter().map(|points| path(points)).collect();
            stroked(
                data,
                *width,
                r#" stroke-linecap="round" stroke-linejoin="round""#,
            )
        }
        Shape::Triangle(corners) => filled(path(corners) + "Z"),
        Shape::Hexagons(hexagons) => filled(hexagons.iter().map(|it| path(it) + "Z").collect()),
        Shape::Boxes(boxes) => {
            let outline = |&[one, other]: &[(f64, f64); 2]| {
                path(&[one, (other.0, one.1), other, (one.0, other.1)]) + "Z"
            };
            filled(boxes.iter().map(outline).collect())
        }
    }
}

/// After a move, further points are lines.
fn path(points: &[(f64, f64)]) -> String {
    let spelt = |&(x, y): &(f64, f64)| format!("{} {}", rounded(x, 2), rounded(y, 2));
    let points: Vec<String> = points.iter().map(spelt).collect();
    format!("M{}", points.join(" "))
}
