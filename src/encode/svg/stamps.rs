//! Writes styled cells to an SVG. Each drawing, glyph and sprite is defined once, and a cell is a
//! `<use>` of one.

use std::io::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::syntax::{curves, paint, pixel_data, rounded, unseen_text};
use crate::model::symbol::glyph_count;
use crate::model::{Rect, Result};
use crate::render::{ColorTable, Layer, Page, Row, Stamps};

pub fn write(page: &Page, rect: Rect, out: &mut Vec<u8>) -> Result<()> {
    let mut stamps = Stamps::default();
    let panels = page.stamp(rect, &mut stamps);
    define(&stamps, out)?;
    for (index, panel) in panels.iter().enumerate() {
        let Rect {
            x,
            y,
            width,
            height,
        } = panel.clip;
        let rect = format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
        writeln!(out, r#"<clipPath id="p{index}">{rect}</clipPath>"#)?;
        writeln!(out, r#"<g clip-path="url(#p{index})">"#)?;
        panel
            .rows
            .iter()
            .try_for_each(|row| place(row, stamps.layer(row, false), out))?;
        if let Some((color, lines)) = &panel.grid {
            let line = |line: &[f64; 4]| {
                let [x, y, width, height] = line.map(|number| rounded(number, 2));
                format!("M{x} {y}h{width}v{height}h-{width}z")
            };
            writeln!(
                out,
                r#"<path {} d="{}"/>"#,
                paint(*color),
                lines.iter().map(line).collect::<String>()
            )?;
        }
        panel
            .rows
            .iter()
            .try_for_each(|row| place(row, stamps.layer(row, true), out))?;
        writeln!(out, "</g>")?;
        for text in panel.rows.iter().filter_map(|row| text_of(row, &stamps)) {
            out.extend(text.bytes());
        }
    }
    Ok(())
}

fn define(stamps: &Stamps, out: &mut Vec<u8>) -> Result<()> {
    if stamps.drawings.is_empty() {
        return Ok(());
    }
    let mut glyphs = FxHashMap::default();
    let mut sprites = FxHashSet::default();
    writeln!(out, "<defs>")?;
    for (index, drawing) in stamps.drawings.iter().enumerate() {
        let mut group = Vec::new();
        for layer in &drawing.layers {
            match layer {
                Layer::Shape(color, steps) => {
                    write!(group, r#"<path {} d="{}"/>"#, paint(*color), curves(steps))?
                }
                Layer::Glyph(color, steps) => {
                    let data = curves(steps);
                    let next = glyphs.len();
                    if !glyphs.contains_key(&data) {
                        writeln!(out, r#"<path id="g{next}" d="{data}"/>"#)?;
                    }
                    write!(
                        group,
                        r##"<use xlink:href="#g{}" {}/>"##,
                        glyphs.entry(data).or_insert(next),
                        paint(*color)
                    )?;
                }
                Layer::Sprite(id, sprite, (left, top), (width, height)) => {
                    let (across, down) = (sprite.width, sprite.height);
                    if sprites.insert(id) {
                        let data = pixel_data(&sprite.enlarged(), &ColorTable::of_any_colors())?;
                        writeln!(
                            out,
                            r#"<image id="s{id}" width="{across}" height="{down}" {data}/>"#
                        )?;
                    }
                    let [a, d, e, f] = [width / across as f64, height / down as f64, *left, *top]
                        .map(|it| rounded(it, 6));
                    write!(
                        group,
                        r##"<use xlink:href="#s{id}" transform="matrix({a} 0 0 {d} {e} {f})"/>"##
                    )?;
                }
            }
        }
        writeln!(
            out,
            r#"<g id="c{index}">{}</g>"#,
            String::from_utf8_lossy(&group)
        )?;
    }
    Ok(writeln!(out, "</defs>")?)
}

fn place(row: &Row, cells: impl Iterator<Item = (f64, usize)>, out: &mut Vec<u8>) -> Result<()> {
    let uses: String = cells
        .map(|(left, id)| format!(r##"<use xlink:href="#c{id}" x="{}"/>"##, rounded(left, 2)))
        .collect();
    if !uses.is_empty() {
        writeln!(
            out,
            r#"<g transform="translate(0 {})">{uses}</g>"#,
            rounded(row.top, 2)
        )?;
    }
    Ok(())
}

/// The characters of a row as one line, with spaces where there are none and between cells that
/// hold several.
fn text_of(row: &Row, stamps: &Stamps) -> Option<String> {
    let lettered = |&(left, id): &(f64, usize)| {
        let drawing = &stamps.drawings[id];
        Some((left - drawing.overhang, drawing, drawing.text.as_ref()?))
    };
    let cells: Vec<_> = row.cells.iter().filter_map(lettered).collect();
    let &(start, _, first) = cells.first()?;
    let longest = cells
        .iter()
        .map(|(.., line)| glyph_count(&line.text))
        .max()?;
    let mut text = String::new();
    let mut end = start;
    let columns = longest + usize::from(longest > 1);
    for (left, drawing, line) in cells {
        let width = drawing.size.0;
        let spaces =
            ((left - end) / width).round() as usize * columns + columns - glyph_count(&line.text);
        text.extend([&" ".repeat(spaces)[..], &line.text]);
        end = left + drawing.overhang + width;
    }
    Some(unseen_text(
        &text,
        [start, row.top + first.baseline, first.em, end - start],
    ))
}
