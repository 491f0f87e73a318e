//! Writes polygons, such as patches of hexagons, as SVG paths.

use std::fmt::Write;

use super::syntax::{matrix, paint, painted, rounded};
use crate::render::Polygons;

/// Elements in order. `id` tells this clip from any other in the file.
pub fn elements(polygons: &Polygons, id: usize) -> Vec<String> {
    let clip = polygons.clip;
    let corner = format!(r#"x="{}" y="{}""#, clip.x, clip.y);
    let size = format!(r#"width="{}" height="{}""#, clip.width, clip.height);
    let matrix = matrix(polygons.placement);
    let mut elements = vec![
        format!(r#"<clipPath id="p{id}"><rect {corner} {size}/></clipPath>"#),
        format!("<g clip-path=\"url(#p{id})\"><g transform=\"{matrix}\">\n"),
    ];
    for path in &polygons.paths {
        let look = match path.line {
            Some(width) => {
                let stroke = painted("stroke", path.color);
                format!(
                    r#"fill="none" {stroke} stroke-width="{}""#,
                    rounded(width, 3)
                )
            }
            None => paint(path.color),
        };
        elements.push(format!("<path {look} d=\"{}\"/>\n", data(&path.outlines)));
    }
    elements.push("</g></g>\n".into());
    elements
}

/// Each corner is a step from the one before. After a move, further steps are lines.
fn data(outlines: &[Vec<[i64; 2]>]) -> String {
    let mut data = String::new();
    let mut start = [0, 0];
    for corners in outlines {
        data.push('m');
        let mut pen = start;
        for &[x, y] in corners {
            for step in [x - pen[0], y - pen[1]] {
                // A minus sign parts two numbers as well as a space does.
                let needs_space = step >= 0 && !data.ends_with('m');
                _ = write!(data, "{}{step}", if needs_space { " " } else { "" });
            }
            pen = [x, y];
        }
        data.push('z');
        start = corners[0];
    }
    data
}
