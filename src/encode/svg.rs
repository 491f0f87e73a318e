//! SVG, of plain paths with plain attributes. Its units are the page's pixels.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Metadata;
use super::png::deflate::{Deflater, Stream};
use super::png::scanlines::Storage;
use super::png::{encoder, failure};
use crate::model::{Color, Job, Rect, Result};
use crate::render::{Band, Fill, Lettering, Page, Pages, Scheme, Shapes, Stamp, Step, Tile};

const NAMESPACES: &str = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

pub fn check(pages: &Pages, job: &Job) -> Result<()> {
    pages.check_shapes(job)
}

/// The bytes do not depend on the number of threads.
pub fn write(page: &Page, metadata: Metadata, out: &mut dyn Write, job: &Job) -> Result<()> {
    let layout = &page.layout;
    let [width, height] = layout.size_mm().map(|side| rounded(side / layout.pixel_mm(), 4));
    let [outer_width, outer_height] = match layout.dpi {
        Some(_) => layout.size_mm().map(|side| format!("{}mm", rounded(side, 4))),
        None => [width, height].map(|side| side.to_string()),
    };
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<svg {NAMESPACES} width="{outer_width}" height="{outer_height}" viewBox="0 0 {width} {height}">"#
    )?;
    for (element, text) in [("title", metadata.title), ("desc", metadata.recipe)] {
        text.map_or(Ok(()), |text| writeln!(out, "<{element}>{}</{element}>", escaped(text)))?;
    }

    let parts = page.parts(page.rect());
    let stage = job.stage("shapes", Some(parts.len() as u64));
    let encode = |index: usize| match page.shapes(parts[index]) {
        Shapes::Fills { origin, step, fills } => paths(origin, step, &fills),
        Shapes::Image { rect, pixels } => image(rect, &pixels, &page.scheme),
    };
    job.map_ordered(parts.len(), encode, |elements| {
        out.write_all(&elements)?;
        stage.advance(1)
    })?;

    let mut rest = Vec::new();
    page.stamps().try_for_each(|stamp| outlines(stamp, page.scheme.pen, &mut rest))?;
    page.lettering.iter().try_for_each(|line| unseen_text(line, &mut rest))?;
    out.write_all(&rest)?;
    Ok(writeln!(out, "</svg>")?)
}

fn paths(origin: (f64, f64), step: (f64, f64), fills: &[Fill]) -> Result<Vec<u8>> {
    let [a, d, e, f] = [step.0, step.1, origin.0, origin.1].map(|number| rounded(number, 9));
    let (mut out, is_placed) = (Vec::new(), [a, d, e, f] != [1.0, 1.0, 0.0, 0.0]);
    if is_placed {
        writeln!(out, r#"<g transform="matrix({a} 0 0 {d} {e} {f})">"#)?;
    }
    for fill in fills {
        write!(out, r#"<path {} d=""#, paint(fill.color))?;
        let mut pen = (0, 0);
        for &Tile { x, y, width, height } in &fill.tiles {
            write!(out, "m{} {}h{width}v{height}h{}z", x - pen.0, y - pen.1, -width)?;
            pen = (x, y);
        }
        writeln!(out, r#""/>"#)?;
    }
    if is_placed {
        writeln!(out, "</g>")?;
    }
    Ok(out)
}

fn image(rect: Rect, pixels: &Band, scheme: &Scheme) -> Result<Vec<u8>> {
    let (mut lines, mut deflater, mut file) = (Vec::new(), Deflater::new(), Vec::new());
    Storage::of(scheme).append(pixels, &mut lines);
    deflater.write(&lines)?;
    let mut writer = encoder(&mut file, rect, scheme, None, Metadata::default())?.write_header().map_err(failure)?;
    writer.write_chunk(png::chunk::IDAT, &Stream::default().join(deflater.finish(true)?)).map_err(failure)?;
    writer.finish().map_err(failure)?;
    let (Rect { x, y, width, height }, data) = (rect, BASE64_STANDARD.encode(file));
    let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    Ok(format!("<image {place} xlink:href=\"data:image/png;base64,{data}\"/>\n").into())
}

fn outlines(stamp: &Stamp, pen: Color, out: &mut Vec<u8>) -> Result<()> {
    let point = |(x, y): (f64, f64)| format!("{} {}", rounded(x, 2), rounded(y, 2));
    write!(out, r#"<path {} d=""#, paint(pen))?;
    for outline in &stamp.outlines {
        for (index, &step) in outline.steps.iter().enumerate() {
            match step {
                Step::Move(to) => write!(out, "{}M{}", if index > 0 { "Z" } else { "" }, point(to))?,
                Step::Line(to) => write!(out, "L{}", point(to))?,
                Step::Curve(control, to) => write!(out, "Q{} {}", point(control), point(to))?,
            }
        }
        write!(out, "Z")?;
    }
    Ok(writeln!(out, r#""/>"#)?)
}

/// Outlines look the same without the font. This lies over them, to be selected, searched for and read aloud.
fn unseen_text(line: &Lettering, out: &mut Vec<u8>) -> Result<()> {
    let [x, y, em, width] = [line.left, line.baseline, line.em, line.width].map(|number| rounded(number, 2));
    let font = format!(r#"font-family="DejaVu Sans, sans-serif" font-size="{em}" fill-opacity="0""#);
    let place = format!(r#"x="{x}" y="{y}" textLength="{width}" xml:space="preserve""#);
    Ok(writeln!(out, "<text {place} {font}>{}</text>", escaped(&line.text))?)
}

fn paint(color: Color) -> String {
    let [red, green, blue, alpha] = color.to_rgba();
    let fill = format!(r#"fill="{}""#, Color::rgb(red, green, blue));
    if color.is_opaque() { fill } else { format!(r#"{fill} fill-opacity="{:.4}""#, f64::from(alpha) / 255.0) }
}

fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (number * scale).round() / scale
}

/// `text` as an element's content. What XML cannot hold at all becomes a space.
fn escaped(text: &str) -> String {
    let is_illegal = |c: char| (c < ' ' && !matches!(c, '\t' | '\n')) || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_illegal, " ")
}
