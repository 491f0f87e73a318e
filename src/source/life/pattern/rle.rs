//! Run-length encoding: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

use super::{Line, Sketch, integer, lines, placed};
use crate::model::{Result, excerpt};

pub fn is_header(text: &str) -> bool {
    let name = text.split_once('=').map_or("", |(name, _)| name.trim());
    ["x", "y", "rule"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// The lines before the first cell.
fn preamble(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).take_while(|line| line.is_remark() || is_header(line.text))
}

/// A header's sizes, and its rule, which comes last because it may hold commas.
fn fields(header: &str) -> (&str, Option<&str>) {
    match header.to_ascii_lowercase().find("rule") {
        Some(at) => (&header[..at], Some(header[at + 4..].trim_start_matches([' ', '\t', '=', ':']))),
        None => (header, None),
    }
}

pub fn stated_rule(text: &str) -> Option<Line<'_>> {
    let mut headers = preamble(text).filter(|line| !line.is_remark());
    headers.find_map(|line| Some(Line { text: fields(line.text).1.filter(|rule| !rule.is_empty())?, ..line }))
}

pub fn read(text: &str, sketch: &mut Sketch) -> Result<()> {
    let (mut size, mut corner, mut skipped) = ([0; 2], None, 0);
    for line in preamble(text) {
        skipped += 1;
        if !line.is_remark() {
            read_size(line, &mut size)?;
        } else if let Some((_, rest)) = line.text.strip_prefix("#CXRLE").and_then(|rest| rest.split_once("Pos")) {
            let place = placed::pair(rest.split("Gen").next().unwrap_or(rest).trim_start_matches([' ', '=']));
            corner = Some(place.ok_or_else(|| line.fault("Pos needs two whole numbers, as in Pos=-1,5"))?);
        }
    }
    let (reached, unended_rows) = read_cells(lines(text).skip(skipped), corner.unwrap_or([0; 2]), sketch)?;
    if let Some(rows) = unended_rows.filter(|&rows| rows < size[1]) {
        sketch.note(format!(
            "the pattern has {rows} of its header's {} rows and no final !, so it may be cut off",
            size[1]
        ));
    }
    if corner.is_none() {
        sketch.unplaced(size[0].max(reached[0]), size[1].max(reached[1]));
    }
    Ok(())
}

/// The sizes only centre the pattern on a bounded grid, so they may be wrong.
fn read_size(line: Line, size: &mut [i64; 2]) -> Result<()> {
    let sizes = fields(line.text).0.to_ascii_lowercase();
    let mut words = sizes.split([' ', '\t', ',', ';', '=']).filter(|word| !word.is_empty());
    while let Some(name) = words.next() {
        match (["x", "y"].iter().position(|known| *known == name), words.next().and_then(integer)) {
            (Some(axis), Some(value)) => size[axis] = value,
            _ => {
                let header = excerpt(line.text);
                return Err(line.fault(format!("the header {header} is malformed; write x = 3, y = 3, rule = B3/S23")));
            }
        }
    }
    Ok(())
}

/// Returns the width and height that the live cells reach, and the number of rows if no `!` ends them.
fn read_cells<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    corner: [i64; 2],
    sketch: &mut Sketch,
) -> Result<([i64; 2], Option<i64>)> {
    let (mut x, mut y, mut reached) = (0i64, 0i64, [0; 2]);
    // A count may be split across lines.
    let mut pending: Option<(i64, Line)> = None;
    let mut is_ended = false;
    'cells: for line in lines.filter(|line| !(line.text.starts_with('#') && line.is_remark())) {
        if is_header(line.text) {
            return Err(line.fault("a second pattern starts here; give one pattern a file"));
        }
        for symbol in line.text.chars().filter(|symbol| !symbol.is_whitespace()) {
            if let Some(digit) = symbol.to_digit(10) {
                let so_far = pending.map_or(0, |(count, _)| count);
                pending = Some((so_far.saturating_mul(10).saturating_add(digit.into()), line));
                continue;
            } else if symbol == '!' {
                is_ended = true;
                break 'cells;
            }
            let count = pending.take().map_or(1, |(count, _)| count);
            match symbol {
                _ if count == 0 => return Err(line.fault("a run has a count of 0; counts start at 1")),
                '$' => (x, y) = (0, y.saturating_add(count)),
                'b' | '.' => x = x.saturating_add(count),
                'o' | 'A' => {
                    let placed = sketch.run(x.saturating_add(corner[0]), y.saturating_add(corner[1]), count);
                    placed.map_err(|error| line.place(error))?;
                    x = x.saturating_add(count);
                    reached = [reached[0].max(x), y.saturating_add(1)];
                }
                _ => {
                    let shown = excerpt(&symbol.to_string());
                    let kind = match symbol {
                        'B'..='X' | 'p'..='y' => "a state of a multi-state pattern, which is not supported",
                        _ => "not part of RLE",
                    };
                    return Err(
                        line.fault(format!("{shown} is {kind}; use b for dead, o for alive and $ to end a row"))
                    );
                }
            }
        }
    }
    match pending {
        Some((_, line)) => Err(line.fault("the pattern ends in a count with no b, o or $ after it; is it cut short?")),
        None => Ok((reached, (!is_ended).then_some(y.saturating_add((x > 0).into())))),
    }
}
