//! Arrays as other languages print them, respelt as Python would.

use super::items::items;
use crate::input::fields::is_cell;
use crate::input::line::Line;
use crate::model::{Error, Result};

pub fn respell(line: &mut Line) -> Result<()> {
    if line.text.trim_start().starts_with("[,") {
        return column_heads(line);
    }
    let text = &line.text;
    if let Some(respelt) = tuples(text).or_else(|| julia(text)).or_else(|| r_row(text)) {
        if respelt.len() != text.len() {
            line.colors.clear();
        }
        line.text = respelt;
    }
    Ok(())
}

/// The number in `3 [0, 1]` or `Row 3: [0, 1]`, and where the list opens.
pub fn after_row_number(text: &str) -> Option<(u64, usize)> {
    let (label, list) = text.split_once('[')?;
    let named = label
        .trim()
        .trim_end_matches([':', '.', ')'])
        .to_ascii_lowercase();
    let number = named.trim_start_matches("row").trim().parse().ok()?;
    let inside = list.trim_end().strip_suffix(']')?;
    let cells = items(inside)?;
    let is_list = cells.len() > 1
        && (inside.contains(',') || cells.into_iter().all(|cell| is_cell(&inside[cell])));
    (is_list && label.ends_with([' ', ':'])).then_some((number, label.len()))
}

/// Tuples, lists of them and C's arrays, such as `(0, 1),`, `[(0, 1, 0), (1, 0, 0)]` and
/// `{{0, 1}, {1, 0}}`.
fn tuples(text: &str) -> Option<String> {
    const BRACKETS: [char; 6] = ['(', ')', '{', '}', '[', ']'];
    let inside = text
        .trim_start_matches([' ', '\t', '['])
        .trim_end_matches([' ', '\t', ',', ';', ']']);
    let is_enclosed =
        inside.starts_with(['(', '{']) && inside.ends_with([')', '}']) && inside.contains(", ");
    let mut items = inside
        .split(", ")
        .map(|item| item.trim_matches(BRACKETS).trim_matches(['\'', '"', ' ']));
    (is_enclosed && items.all(is_cell))
        .then(|| text.replace(['(', '{'], "[").replace([')', '}'], "]"))
}

/// `[0 1; 1 0]`, with or without a label or a type such as `Bool` before it.
fn julia(text: &str) -> Option<String> {
    let (label, inside) = text.trim_end().strip_suffix(']')?.split_once('[')?;
    let is_row = |row: &str| row.contains(' ') && row.split(' ').all(is_cell);
    let label = label.trim_end_matches(char::is_alphanumeric);
    (inside.contains("; ") && inside.split("; ").all(is_row))
        .then(|| format!("{label}[[{}]]", inside.replace("; ", "] [")))
}

/// `[2,] 0 1`, a row of an R matrix.
fn r_row(text: &str) -> Option<String> {
    let (number, cells) = text.trim_start().strip_prefix('[')?.split_once(",] ")?;
    number
        .parse::<u64>()
        .ok()
        .map(|_| format!("[{}]", cells.trim()))
}

/// `[,1] [,2]` opens an R matrix. One that is too wide goes on below, under later numbers.
fn column_heads(line: &mut Line) -> Result<()> {
    let number = |head: &str| {
        head.strip_prefix("[,")?
            .strip_suffix(']')?
            .parse::<u64>()
            .ok()
    };
    match line
        .text
        .split_whitespace()
        .map(number)
        .collect::<Option<Vec<u64>>>()
        .as_deref()
    {
        Some([1, ..]) => {
            *line = Line {
                after_break: true,
                ..line.emptied()
            }
        }
        Some(_) => {
            return Err(Error::input(format!(
                "line {}: R has wrapped a wide matrix",
                line.place.1
            ))
            .remedy("call options(width = 10000) first"));
        }
        None => {}
    }
    Ok(())
}
