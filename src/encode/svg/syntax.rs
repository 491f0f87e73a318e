//! Small helpers that write colours, curves, images and text in SVG's syntax.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::encode::png;
use crate::model::{Color, Result};
use crate::render::{Band, ColorTable, Placement, Step};

pub fn curves(steps: &[Step]) -> String {
    let point = |(x, y): (f64, f64)| format!("{} {}", rounded(x, 2), rounded(y, 2));
    let command = |(index, &step): (usize, &Step)| match step {
        Step::Move(to) => format!("{}M{}", if index > 0 { "Z" } else { "" }, point(to)),
        Step::Line(to) => format!("L{}", point(to)),
        Step::Curve(control, to) => format!("Q{} {}", point(control), point(to)),
        Step::Cubic(first, second, to) => {
            format!("C{} {} {}", point(first), point(second), point(to))
        }
    };
    steps
        .iter()
        .enumerate()
        .map(command)
        .chain(steps.first().map(|_| "Z".into()))
        .collect()
}

/// The attribute that holds an image's pixels.
pub fn pixel_data(pixels: &Band, table: &ColorTable) -> Result<String> {
    Ok(format!(
        r#"xlink:href="data:image/png;base64,{}""#,
        BASE64_STANDARD.encode(png::of_band(pixels, table)?)
    ))
}

/// Outlines look the same without the font. This lies over them, to be selected, searched for and
/// read aloud. `measures` are its left, its baseline, its em and its width.
pub fn unseen_text(text: &str, measures: [f64; 4]) -> String {
    let [x, y, em, width] = measures.map(|number| rounded(number, 2));
    let font =
        format!(r#"font-family="DejaVu Sans, sans-serif" font-size="{em}" fill-opacity="0""#);
    let place = format!(r#"x="{x}" y="{y}" textLength="{width}" xml:space="preserve""#);
    format!("<text {place} {font}>{}</text>\n", escaped(text))
}

pub fn paint(color: Color) -> String {
    painted("fill", color)
}

/// `part` is `fill` or `stroke`.
pub fn painted(part: &str, color: Color) -> String {
    let [red, green, blue, alpha] = color.to_rgba();
    let solid = format!(r#"{part}="{}""#, Color::rgb(red, green, blue));
    if color.is_opaque() {
        solid
    } else {
        format!(
            r#"{solid} {part}-opacity="{:.4}""#,
            f64::from(alpha) / 255.0
        )
    }
}

pub fn matrix(Placement { origin, step }: Placement) -> String {
    let [a, d, e, f] = [step.0, step.1, origin.0, origin.1].map(|number| rounded(number, 9));
    format!("matrix({a} 0 0 {d} {e} {f})")
}

pub fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (number * scale).round() / scale
}

/// `text` as an element's content. What XML cannot hold at all becomes a space.
pub fn escaped(text: &str) -> String {
    let is_illegal =
        |c: char| (c < ' ' && !matches!(c, '\t' | '\n')) || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_illegal, " ")
}
