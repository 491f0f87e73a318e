//! Writes strokes and filled outlines, such as a maze's walls, as SVG paths that a plotter or a cutter
//! can follow.

use std::fmt::Write;

use super::syntax::{matrix, painted};
use crate::model::{Cap, Rect, Stretch};
use crate::render::{Pen, Stroked};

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
    for pen in pens {
        let look = look_of(pen);
        let paths = &pen.paths;
        let mut steps = 0;
        let is_full = |path: &Vec<Stretch>| {
            steps = path.len() + if steps > MOST_STEPS { 0 } else { steps };
            // A filled path may have holes, which must stay with it.
            steps > MOST_STEPS && !pen.is_filled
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

/// The attributes that say how a pen's paths are painted.
fn look_of(pen: &Pen) -> String {
    let (cap, join) = match pen.cap {
        Cap::Round => ("round", "round"),
        Cap::Square => ("square", "miter"),
        Cap::Flat => ("butt", "round"),
    };
    let stroke = format!(
        r#"{} stroke-width="{}" stroke-linecap="{cap}" stroke-linejoin="{join}""#,
        painted("stroke", pen.color),
        pen.width
    );
    match (pen.is_filled, pen.width > 0.0) {
        (false, _) => stroke,
        (true, false) => painted("fill", pen.color),
        (true, true) => format!("{} {stroke}", painted("fill", pen.color)),
    }
}

fn data(paths: &[Vec<Stretch>]) -> String {
    let mut data = String::new();
    for path in paths {
        let start = path[0].from;
        _ = write!(data, "M{} {}", start[0] as i64, start[1] as i64);
        let (stretches, is_closed) = Pen::opened(path);
        for stretch in stretches {
            let radius = stretch.radius.abs() as i64;
            let is_clockwise = u8::from(stretch.radius > 0.0);
            _ = match stretch.step().map(|length| length as i64) {
                [x, y] if radius > 0 => {
                    write!(data, "a{radius} {radius} 0 0 {is_clockwise} {x} {y}")
                }
                [x, 0] => write!(data, "h{x}"),
                [0, y] => write!(data, "v{y}"),
                [x, y] => write!(data, "l{x} {y}"),
            };
        }
        if is_closed {
            data.push('z');
        }
    }
    data
}
