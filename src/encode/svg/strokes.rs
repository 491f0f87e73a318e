//! Writes strokes, such as a maze's walls, as SVG paths that a plotter or a cutter can follow.

use std::fmt::Write;

use super::syntax::{matrix, painted};
use crate::model::Rect;
use crate::render::{Pen, Step, Stroked};

/// This keeps a path far below the length that XML parsers allow an attribute.
const MOST_STEPS: usize = 50_000;

/// Elements in order. `id` tells this clip from any other in the file.
pub fn elements(
    Stroked {
        placement,
        clip,
        pens,
    }: &Stroked,
    id: usize,
) -> Vec<String> {
    let clipped = clip.map_or(
        "<g>".into(),
        |Rect {
             x,
             y,
             width,
             height,
         }| {
            let rect = format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
            format!(r#"<clipPath id="l{id}">{rect}</clipPath><g clip-path="url(#l{id})">"#)
        },
    );
    let mut elements = vec![format!(
        "{clipped}<g fill=\"none\" transform=\"{}\">\n",
        matrix(*placement)
    )];
    for Pen {
        color,
        width,
        is_square,
        paths,
    } in pens
    {
        let (cap, join) = if *is_square {
            ("square", "miter")
        } else {
            ("round", "round")
        };
        let look = format!(
            r#"{} stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="{join}""#,
            painted("stroke", *color)
        );
        let mut steps = 0;
        let is_full = |(path, _): &(Vec<Step>, bool)| {
            steps = path.len() + if steps > MOST_STEPS { 0 } else { steps };
            steps > MOST_STEPS
        };
        elements.extend(
            paths
                .split_inclusive(is_full)
                .map(|paths| format!("<path {look} d=\"{}\"/>\n", data(paths))),
        );
    }
    elements.push("</g></g>\n".into());
    elements
}

fn data(paths: &[(Vec<Step>, bool)]) -> String {
    let mut data = String::new();
    let mut pen = (0.0, 0.0);
    for (steps, is_closed) in paths {
        for &step in steps {
            let by = |(x, y): (f64, f64)| ((x - pen.0) as i64, (y - pen.1) as i64);
            _ = match (step, by(step.end())) {
                (Step::Move((x, y)), _) => write!(data, "M{} {}", x as i64, y as i64),
                (Step::Cubic(first, second, _), (x, y)) => {
                    let (x1, y1) = by(first);
                    let (x2, y2) = by(second);
                    write!(data, "c{x1} {y1} {x2} {y2} {x} {y}")
                }
                (_, (x, 0)) => write!(data, "h{x}"),
                (_, (_, y)) => write!(data, "v{y}"),
            };
            pen = step.end();
        }
        data.extend(is_closed.then_some('z'));
    }
    data
}
