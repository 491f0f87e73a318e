//! Finds signs that printed text is not surely a grid, such as words among its cells. Text with
//! such a doubt is drawn as it was printed.

use super::board::is_jointed_rule;
use super::kind::is_lid;
use super::paint::PAINT;
use super::rulers::counts_columns;
use super::shape::Shape;
use super::survey::{Cells, Dialect, Space, Survey};
use super::transcript::Place;
use crate::input::line::Line;
use crate::model::symbol::{glyphs, is_box_drawing};

/// Among spaces, more kinds of character than this are a drawing in characters, whose shapes
/// matter.
const MOST_KINDS: usize = 10;
/// The most kinds of character where they are scattered over a screen, with no rectangle to suggest
/// a grid.
const MOST_SCATTERED_KINDS: usize = 3;

/// A reason to think that printed text is not a grid, with the line that shows it if there is one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    NoGrid,
    /// Words or a board's lines lie inside the rectangle.
    TextInside(Place),
    TwoBoxes(Place),
    ManyKinds,
    /// The empty line before this row could end a frame or be a row.
    EmptyLine(Place),
}

/// The doubt that the `rows` of one frame raise.
pub fn about_frame(rows: &[Shape]) -> Option<Doubt> {
    let widest = rows.iter().map(|row| row.length.columns).max()?;
    let has_remark_inside = |row: &&Shape| {
        row.margins
            .remark
            .as_ref()
            .is_some_and(|remark| remark.column < widest)
    };
    if let Some(row) = rows.iter().find(has_remark_inside) {
        return Some(Doubt::TextInside(row.line.place));
    }
    let top = rows.iter().find(|row| row.width() > 0)?;
    let is_blank_at = |gap: usize| {
        rows.iter().all(|row| {
            glyphs(&row.line.text)
                .nth(gap)
                .is_none_or(|glyph| glyph == " ")
        })
    };
    if rows.len() > 2
        && (gap_between_lids(&top.line).is_some_and(is_blank_at) || has_two_rulers(&top.line))
    {
        return Some(Doubt::TwoBoxes(top.line.place));
    }
    // This is a board whose lines were not understood, and its letters are pieces that should be
    // read.
    let inner_rule = rows
        .get(1..rows.len() - 1)?
        .iter()
        .find(|row| is_jointed_rule(&row.line.text))?;
    let has_pieces = rows
        .iter()
        .any(|row| row.characters.iter().any(char::is_alphanumeric));
    has_pieces.then_some(Doubt::TextInside(inner_rule.line.place))
}

/// Whether a line counts the columns of several boards.
fn has_two_rulers(line: &Line) -> bool {
    let parts = line
        .text
        .split("   ")
        .filter(|part| !part.trim().is_empty());
    line.text.trim().contains("   ")
        && parts
            .filter(|part| counts_columns(&Shape::of(line.part(part))))
            .count()
            > 1
}

/// The place of the space after the first lid, in a line that is the tops of several boxes.
fn gap_between_lids(line: &Line) -> Option<usize> {
    let is_top = |part: &&str| is_lid(part) && part.starts_with(['+', '┌', '╔', '╭', '┏']);
    let mut parts = line.text.split_whitespace();
    let first = parts.next().filter(is_top)?;
    parts.next().filter(is_top)?;
    Some(glyphs(&line.text[..line.range_of(first).end]).count())
}

/// The doubt that the characters of all the rows raise.
pub fn about_kinds(survey: &Survey, dialect: &Dialect) -> Option<Doubt> {
    // Lines, digits and emoji each have colours that make sense of them, however many there are.
    let has_own_look =
        |it: char| is_box_drawing(it) || it.is_ascii_digit() || it == PAINT || it >= '\u{2580}';
    let kinds = survey
        .characters
        .iter()
        .filter(|&character| !has_own_look(character))
        .count();
    let is_loose = dialect.space != Space::Margin || dialect.is_ragged;
    let most = if dialect.is_scattered {
        MOST_SCATTERED_KINDS
    } else {
        MOST_KINDS
    };
    (kinds > most && is_loose && !matches!(dialect.cells, Cells::Fields(_)))
        .then_some(Doubt::ManyKinds)
}
