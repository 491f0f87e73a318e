//! Writes a page as SVG. It uses plain paths with plain attributes, and its units are the page's
//! pixels.

mod overlay;
mod stamps;
mod strokes;
mod syntax;

use std::io::Write;

use self::syntax::{curves, escaped, matrix, paint, pixel_data, rounded, unseen_text};
use super::Metadata;
use crate::model::{Color, Job, Rect, Result};
use crate::render::{
    Band, ColorTable, Figure, Fill, Page, Pages, Pane, Placement, Rectangle, Shapes,
};

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
const PATH_END: &str = "\"/>\n";

pub fn check(pages: &Pages, job: &Job) -> Result<()> {
    pages.check_shapes(job)
}

/// The bytes do not depend on the number of threads.
pub fn write(
    page: &Page,
    pane: Pane,
    metadata: Metadata,
    out: &mut dyn Write,
    job: &Job,
) -> Result<()> {
    let layout = &page.layout;
    let [[left, top], [width, height]] = [pane.corner, pane.size]
        .map(|pair| pair.map(|length| rounded(length / layout.pixel_mm(), 4)));
    let [outer_width, outer_height] = match layout.dpi {
        Some(_) => pane.size.map(|side| format!("{}mm", rounded(side, 4))),
        None => [width, height].map(|side| side.to_string()),
    };
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let size = format!(r#"width="{outer_width}" height="{outer_height}""#);
    let view_box = format!("{left} {top} {width} {height}");
    writeln!(out, r#"<svg {NAMESPACES} {size} viewBox="{view_box}">"#)?;
    for (element, text) in [("title", metadata.title), ("desc", metadata.recipe)] {
        if let Some(text) = text {
            writeln!(out, "<{element}>{}</{element}>", escaped(text))?;
        }
    }

    write_parts(page, pane.rect, out, job)?;
    let mut rest = Vec::new();
    stamps::write(page, pane.rect, &mut rest)?;
    for (id, overlay) in page.overlays.iter().enumerate() {
        overlay::write(overlay, id, pane.rect, &mut rest)?;
    }
    let shows = |figure: &Figure| figure.frame.intersection(pane.rect).is_some();
    page.figures()
        .filter(|it| shows(it))
        .try_for_each(|figure| outlines(figure, page.table.pen, &mut rest))?;
    for line in page.lettering.iter().filter(|line| shows(&line.figure)) {
        let measures = [line.left, line.baseline, line.em, line.width];
        let text = unseen_text(&line.text, measures);
        if line.is_turned {
            let [x, y] = [line.left, line.baseline].map(|at| rounded(at, 2));
            writeln!(rest, r#"<g transform="rotate(-90 {x} {y})">{text}</g>"#)?;
        } else {
            rest.extend(text.bytes());
        }
    }
    out.write_all(&rest)?;
    Ok(writeln!(out, "</svg>")?)
}

fn write_parts(page: &Page, rect: Rect, out: &mut dyn Write, job: &Job) -> Result<()> {
    // libxml2 gives up once it holds 10 MB, and is only sure to let go of what it has read in a
    // long run of blanks.
    const LONGEST_PATH: usize = 9_000_000;
    const BLANKS_AFTER: usize = 900_000;
    const BLANKS: usize = 5000;
    let parts = page.parts(rect);
    let stage = job.stage("shapes", Some(parts.len() as u64));
    // For a path, how it starts and some of its data; for anything else, whole elements.
    let path = |placement, fill: &Fill| {
        Ok((
            Some(path_start(placement, fill.color)),
            path_data(&fill.rectangles)?,
        ))
    };
    let encode = |index: usize| match page.shapes(parts[index]) {
        Shapes::Fills(placement, fills) => fills.iter().map(|fill| path(placement, fill)).collect(),
        Shapes::Ink(placement, ink) => Ok(vec![path(placement, &ink)?]),
        Shapes::Image { rect, pixels } => Ok(vec![(None, image(rect, &pixels, &page.table)?)]),
        Shapes::Picture { rect, pixels } => Ok(vec![(
            None,
            image(rect, &pixels, &ColorTable::of_any_colors())?,
        )]),
        Shapes::Strokes(stroked) => Ok(strokes::elements(&stroked, index)
            .into_iter()
            .map(|it| (None, it.into()))
            .collect()),
    };
    let mut open = None::<String>;
    let mut held = 0;
    job.map_ordered(parts.len(), encode, |pieces| {
        for (start, bytes) in pieces.into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
            if start.is_none() || start != open || held + bytes.len() > LONGEST_PATH {
                write!(out, "{}", open.as_ref().map_or("", |_| PATH_END))?;
                if held > BLANKS_AFTER {
                    writeln!(out, "{:BLANKS$}", "")?;
                    held = 0;
                }
                write!(out, "{}", start.as_deref().unwrap_or(""))?;
                open = start;
            }
            held += bytes.len();
            out.write_all(&bytes)?;
        }
        stage.advance(1)
    })?;
    Ok(write!(out, "{}", open.map_or("", |_| PATH_END))?)
}

fn path_start(placement: Placement, color: Color) -> String {
    match &matrix(placement)[..] {
        "matrix(1 0 0 1 0 0)" => format!(r#"<path {} d=""#, paint(color)),
        matrix => format!(r#"<path {} transform="{matrix}" d=""#, paint(color)),
    }
}

fn path_data(rectangles: &[Rectangle]) -> Result<Vec<u8>> {
    let mut data = Vec::new();
    let mut pen = (0, 0);
    for &Rectangle {
        x,
        y,
        width,
        height,
    } in rectangles
    {
        let command = if data.is_empty() { 'M' } else { 'm' };
        write!(
            data,
            "{command}{} {}h{width}v{height}h{}z",
            x - pen.0,
            y - pen.1,
            -width
        )?;
        pen = (x, y);
    }
    Ok(data)
}

fn image(rect: Rect, pixels: &Band, table: &ColorTable) -> Result<Vec<u8>> {
    let Rect {
        x,
        y,
        width,
        height,
    } = rect;
    let data = pixel_data(pixels, table)?;
    let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    Ok(format!("<image {place} {data}/>\n").into())
}

fn outlines(figure: &Figure, pen: Color, out: &mut Vec<u8>) -> Result<()> {
    let data: String = figure
        .outlines
        .iter()
        .map(|outline| curves(&outline.steps))
        .collect();
    Ok(write!(
        out,
        r#"<path {} d="{data}{PATH_END}"#,
        paint(figure.color.unwrap_or(pen))
    )?)
}
