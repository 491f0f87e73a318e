//! Decides whether a text is a table of numbers, or something else that has numbers in it: an array
//! in brackets, a board, a grid of digits, or prose.

use super::labels::is_counted;
use super::number::Kind;
use super::row::Row;
use super::sample::{Sample, Sampled};
use super::shape::Role;
use crate::input::fields::{BARS, DELIMITERS, SPACES};
use crate::model::text::may_have_word;

/// Whether most of the input is numbers in columns, and it is no array.
pub fn is_mostly_rows(sample: &Sample) -> bool {
    let is_row = |it: &&Sampled| matches!(it.role, Role::Row | Role::Damaged(_));
    let rows = sample.lines.iter().filter(is_row).count();
    let cells: usize = sample
        .lines
        .iter()
        .filter(is_row)
        .map(|it| it.row.len())
        .sum();
    let texts = sample
        .lines
        .iter()
        .filter(|it| it.role == Role::Text)
        .map(|it| &it.line.text[..]);
    let has_brackets = |it: &Sampled| it.row.texts.iter().any(|text| is_part_of_array(text));
    if sample
        .lines
        .iter()
        .any(|it| is_part_of_array(&it.line.text) || is_row(&it) && has_brackets(it))
    {
        return false;
    }
    let texts: Vec<&str> = texts
        .filter(|text| !(text.starts_with('#') && may_have_word(text)))
        .collect();
    // A small table may have more lines of titles than of rows, but then they are prose and no
    // drawing.
    let words: usize = texts
        .iter()
        .map(|text| text.split_whitespace().count())
        .sum();
    let drawn = texts.iter().filter(|text| !may_have_word(text)).count();
    let has_number = sample
        .lines
        .iter()
        .filter(is_row)
        .any(|it| it.row.count(Kind::is_number) > 0);
    has_number && (rows >= texts.len() || rows > 1 && drawn <= rows && 2 * cells >= words)
}

/// Whether a bracket opens or closes among numbers, and has no partner in `text`.
fn is_part_of_array(text: &str) -> bool {
    let count = |brackets: [u8; 3]| text.bytes().filter(|byte| brackets.contains(byte)).count();
    count(*b"[({") != count(*b"])}") && !text.contains(|it: char| it.is_alphabetic() && it != 'e')
}

/// Whether the numbers are cells of a printed grid, which has a reader of its own.
pub fn is_printed_grid(sample: &Sample) -> bool {
    if is_packed_picture(sample) {
        return true;
    }
    let shape = &sample.shape;
    let are_whole = !sample
        .rows()
        .any(|row| row.kinds[shape.cells(row)].contains(&Kind::Fraction));
    match shape.style.delimiter {
        SPACES if are_whole => {
            has_single_characters(sample)
                || has_pieces(sample, true)
                || is_packed(sample)
                || has_side_text(sample)
        }
        SPACES => has_pieces(sample, false),
        BARS if is_ruled(sample) => true,
        BARS => {
            are_whole
                && (has_single_characters(sample) || has_pieces(sample, true) || is_packed(sample))
        }
        _ => are_whole && has_pieces(sample, has_single_characters(sample)),
    }
}

/// Whether the lines are a rectangle with no spaces, in which delimiters stand anywhere and not
/// every line is a sound row. The delimiter is then a kind of cell, as `|` is among the pipes of
/// `L7|F`.
fn is_packed_picture(sample: &Sample) -> bool {
    let Some(first) = sample.lines.iter().find(|it| it.role == Role::Row) else {
        return false;
    };
    let is_packed = |it: &&Sampled| {
        it.line.text.len() == first.line.text.len() && !it.line.text.contains([' ', '\t'])
    };
    if !sample
        .lines
        .iter()
        .filter(|it| it.role == Role::Row)
        .all(|row| is_packed(&row))
    {
        return false;
    }
    // One column of numbers has no delimiter, but has its points in a line.
    let marks = if sample.shape.is_spaced() {
        '.'
    } else {
        DELIMITERS[sample.shape.style.delimiter]
    };
    let places = |it: &Sampled| {
        it.line
            .text
            .match_indices(marks)
            .map(|(at, _)| at)
            .collect::<Vec<_>>()
    };
    let is_sound = |it: &Sampled| {
        it.role == Role::Row && it.row.len() == first.row.len() && it.row.texts.is_empty()
    };
    let is_header = |it: &Sampled| {
        it.line.place == sample.lines[0].line.place
            && it.row.count(Kind::is_cell) == 0
            && may_have_word(&it.line.text)
    };
    let mut packed = sample.lines.iter().filter(is_packed);
    let is_astray = |it: &Sampled| !is_sound(it) && !is_header(it) && places(it) != places(first);
    packed.clone().count() > 2 && packed.any(is_astray)
}

/// Whether nine cells in ten are one character, leaving aside gaps, and the numbers of rows and
/// columns.
fn has_single_characters(sample: &Sample) -> bool {
    let mut short = 0;
    let mut long = 0;
    for run in sample.runs(true) {
        let under_ruler = &run.rows[usize::from(run.rows.len() > 3)..];
        for row in under_ruler {
            let cells = &row.kinds[usize::from(row.len() > 3)..];
            short += cells
                .iter()
                .filter(|kind| matches!(kind, Kind::Digit | Kind::Mark | Kind::Glyph))
                .count();
            long += cells
                .iter()
                .filter(|kind| matches!(kind, Kind::Whole | Kind::Padded))
                .count();
        }
    }
    short >= 9 * long
}

/// Whether single characters stand among the numbers too often to be slips, as walls and players do
/// on a board.
fn has_pieces(sample: &Sample, counts_marks: bool) -> bool {
    let is_piece = |kind: Kind| kind == Kind::Glyph || counts_marks && kind == Kind::Mark;
    let mut pieces = 0;
    let mut cells = 0;
    for Sampled { row, line, .. } in &sample.lines {
        let is_header = row.count(Kind::is_number) == 0 && line.text.contains(char::is_alphabetic);
        if row.len() >= sample.shape.width && !row.has(Kind::Word) && !is_header {
            pieces += row.kinds[sample.shape.labels..]
                .iter()
                .filter(|&&kind| is_piece(kind))
                .count();
            cells += row.len();
        }
    }
    50 * pieces > cells
}

/// Whether the long numbers are rows of digits, beside the rows' numbers or in groups.
fn is_packed(sample: &Sample) -> bool {
    let rows: Vec<&Row> = sample.rows().collect();
    let length = |row: &Row| row.numbers[row.len().min(2) - 1].abs().max(1.0).log10() as usize + 1;
    let are_alike = rows
        .iter()
        .all(|row| length(row) > 3 && length(row) == length(rows[0]));
    rows.iter().any(|row| row.has(Kind::Padded))
        || sample.shape.width <= 3 && are_alike && is_counted(&rows, 0)
}

/// Whether text stands beside a whole row or brackets stand in one, as in a game and never in a
/// file of numbers.
fn has_side_text(sample: &Sample) -> bool {
    let is_beside = |Sampled { row, role, .. }: &Sampled| {
        let mut stretches = row.kinds.split(|kind| kind.is_text());
        let has_row = row.len() > sample.shape.width
            && stretches.any(|cells| cells.len() >= sample.shape.width.max(3));
        let has_brackets = row
            .texts
            .iter()
            .any(|text| text.starts_with(['[', '(', '<']));
        let is_most_of_row =
            row.len() == sample.shape.width && row.texts.len() == 1 && row.len() > 2;
        !row.texts.is_empty() && has_row
            || has_brackets && (is_most_of_row || matches!(role, Role::Damaged(_)))
    };
    sample.lines.iter().any(is_beside)
}

/// Whether bars stand around the rows, or lines between them.
fn is_ruled(sample: &Sample) -> bool {
    let is_rule =
        |text: &str| text.contains(['-', '─', '=']) && !text.contains(char::is_alphanumeric);
    let has_groups = |row: &Row| {
        row.texts
            .iter()
            .any(|text| text.contains(' ') && !may_have_word(text))
    };
    sample.shape.margin > 0
        || sample.rows().all(|row| row.kinds[0] == Kind::Empty)
        || sample
            .lines
            .iter()
            .any(|it| is_rule(&it.line.text) || it.row.delimiter == BARS && has_groups(&it.row))
}
