//! Finds the delimiter and the columns of a table's usual row. Any line can then be classed as a
//! row, a short or damaged one, or text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::number::{Decimal, Kind};
use super::row::{Row, Style};
use crate::input::fields::{SPACES, TABS};
use crate::input::line::Line;

/// What a line is to a table, judged by comparing it with the table's usual row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Blank,
    /// Delimiters with nothing between them, but perhaps a label.
    Empty,
    Row,
    /// A few numbers, which may be a short row, or a frame's time or size.
    Short,
    /// A row but for the text in this column.
    Damaged(usize),
    Text,
}

/// How a table's usual row is written: its delimiter, its number of fields, and which of those are
/// cells.
#[derive(Debug, Clone)]
pub struct Shape {
    pub style: Style,
    /// The empty columns at the left, which no other count includes.
    pub margin: usize,
    /// The fields of a usual row.
    pub width: usize,
    /// The columns of labels at the left.
    pub labels: usize,
    /// The columns at the right that hold no numbers.
    pub spare: usize,
    /// Whether some gaps are empty fields, so that a row may have nothing in it.
    pub has_holes: bool,
    /// Whether some gaps are dashes or the like, so that a line of them is no rule.
    pub has_marks: bool,
}

impl Shape {
    /// The shape that most numbers are in, and each line as a row. `None` if no line has numbers in
    /// columns.
    pub fn of(lines: &[Line]) -> Option<(Self, Vec<Row>)> {
        let mut rows: Vec<Row> = lines
            .iter()
            .map(|line| Row::of(&line.text, Decimal::Point))
            .collect();
        let has_say = if is_one_column(&rows) {
            is_lone_fraction
        } else {
            is_mostly_numbers
        };
        let style = Style::of(
            lines,
            commonest(rows.iter().filter(|row| has_say(row)), |row| row.delimiter)?,
        );
        for (row, line) in rows.iter_mut().zip(lines) {
            if row.delimiter != style.delimiter || style.decimal != Decimal::Point {
                *row = Row::in_style(&line.text, style);
            }
        }
        let width = commonest(rows.iter().filter(|row| has_say(row)), Row::len)?;
        let usual: Vec<&Row> = rows
            .iter()
            .filter(|row| row.len() == width && has_say(row))
            .collect();
        let shape = Self::of_usual(&usual, style, width);
        rows.iter_mut()
            .for_each(|row| row.drop_margin(shape.margin));
        Some((shape, rows))
    }

    /// The shape to assume for a list of places in which no line has numbers in plain columns.
    pub fn of_pairs() -> Self {
        let style = Style::of(&[], SPACES);
        Self {
            style,
            margin: 0,
            width: 2,
            labels: 0,
            spare: 0,
            has_holes: false,
            has_marks: false,
        }
    }

    fn of_usual(rows: &[&Row], style: Style, width: usize) -> Self {
        let column = |at: usize| rows.iter().map(move |row| row.kinds[at]);
        let is_empty = |at: &usize| column(*at).all(|kind| kind == Kind::Empty);
        let is_wordy = |at: &usize| {
            let words = column(*at).filter(|kind| kind.is_text()).count();
            2 * words > rows.len() && !column(*at).any(|kind| kind == Kind::Fraction)
        };
        let has_no_cell = |at: &usize| !column(*at).any(Kind::is_cell);

        let margin = (0..width).take_while(is_empty).count();
        // Names may follow the rows' numbers.
        let is_numbered =
            width > margin + 3 && column(margin).all(Kind::is_whole) && is_wordy(&(margin + 1));
        let first_name = margin + usize::from(is_numbered);
        let start = first_name + (first_name..width).take_while(is_wordy).count();
        let end = width - (start..width).rev().take_while(has_no_cell).count();

        // A header's corner is empty in any table.
        let holes = |row: &&Row| {
            row.kinds[start..end]
                .iter()
                .filter(|&&kind| kind == Kind::Empty)
                .count()
        };
        let is_corner = |row: &Row| holes(&row) == 1 && row.kinds[start] == Kind::Empty;
        let has_holes = rows
            .iter()
            .skip(usize::from(is_corner(rows[0])))
            .any(|row| holes(row) > 0);

        let has_marks = rows
            .iter()
            .any(|row| row.has(Kind::Mark) && row.count(Kind::is_number) > 0);

        // Among other empty fields, those at the ends are gaps too.
        let keeps_margin = has_holes && start == margin && style.delimiter != TABS;
        let (margin, start) = if keeps_margin {
            (0, 0)
        } else {
            (margin, start)
        };
        let spare = if has_holes && (end..width).all(|at| is_empty(&at)) {
            0
        } else {
            width - end
        };
        Self {
            style,
            margin,
            width: width - margin,
            labels: start - margin,
            spare,
            has_holes,
            has_marks,
        }
    }

    pub fn is_spaced(&self) -> bool {
        self.style.delimiter == SPACES
    }

    /// The cells in a usual row.
    pub fn cell_count(&self) -> usize {
        self.width - self.labels - self.spare
    }

    pub fn row(&self, line: &str) -> Row {
        let mut row = Row::in_style(line, self.style);
        row.drop_margin(self.margin);
        row
    }

    /// The fields of `row` that should be cells.
    pub fn cells(&self, row: &Row) -> Range<usize> {
        let start = self.labels.min(row.len());
        let past_cells = row.kinds.get(self.width - self.spare..).unwrap_or_default();
        let end = if self.is_spaced() {
            // A remark may stand after a whole row.
            let remark = past_cells.iter().position(|kind| kind.is_text());
            remark.map_or(row.len(), |at| self.width + at)
        } else if self.spare > 0
            && row.len() == self.width
            && !past_cells.iter().any(|kind| kind.is_number())
        {
            self.width - self.spare
        } else if self.has_holes {
            row.len()
        } else {
            row.len()
                - row
                    .kinds
                    .iter()
                    .rev()
                    .take_while(|&&kind| kind == Kind::Empty)
                    .count()
                    .min(self.excess(row))
        };
        start..end.max(start)
    }

    /// How many fields `row` has past its cells, or 1 if it is of another table and so has only its
    /// last delimiter.
    fn excess(&self, row: &Row) -> usize {
        row.len()
            .saturating_sub(self.width - self.spare)
            .max(self.spare.min(1))
    }

    /// Whether `row` has the table's delimiter and as many fields as its rows.
    pub fn is_cut_alike(&self, row: &Row) -> bool {
        row.delimiter == self.style.delimiter && row.len() == self.width
    }

    pub fn role(&self, row: &Row) -> Role {
        if row.len() == 0 {
            return Role::Blank;
        }
        let cells = self.cells(row);
        let kinds = &row.kinds[cells.clone()];
        let filled = kinds.iter().filter(|kind| kind.is_cell()).count();
        let is_own = row.delimiter == self.style.delimiter;
        if let Some(fault) = kinds.iter().position(|kind| kind.is_text()) {
            let is_damaged = is_own && self.resembles_row(row, filled);
            return if is_damaged {
                Role::Damaged(cells.start + fault)
            } else {
                Role::Text
            };
        }
        if filled == 0 {
            let is_empty = is_own && !self.is_spaced() && row.len() > 1;
            return if is_empty {
                Role::Empty
            } else if row.texts.is_empty() {
                Role::Blank
            } else {
                Role::Text
            };
        }
        if !self.has_marks && row.count(|kind| kind == Kind::Mark) == filled {
            return Role::Text;
        }
        let is_whole_width = cells.len() >= self.cell_count();
        let is_rule = kinds.iter().all(|kind| !kind.is_number()) && !is_whole_width;
        let is_caption =
            row.leading_texts() > 0 && !is_whole_width && (self.is_spaced() || !is_own);
        let is_few = row.len() == 1 || row.len() <= 4 && 2 * row.len() < self.width;
        if is_rule && (self.is_spaced() || !is_own)
            || is_caption && 2 * filled <= self.width
            || row.is_aside()
        {
            Role::Text
        } else if !is_whole_width && (!is_own || self.is_spaced() && is_few) {
            Role::Short
        } else {
            Role::Row
        }
    }

    /// Whether `row`, which has text among its `filled` cells, is more like a row than like a title
    /// or a header.
    fn resembles_row(&self, row: &Row, filled: usize) -> bool {
        if row.is_aside() || row.count(Kind::is_number) == 0 {
            return false;
        }
        let width = self.cell_count();
        let starts_with_cell = row.kinds[self.labels].is_cell();
        if row.len().abs_diff(self.width) > self.width / 4 {
            // It may be a row of a frame of another size.
            return starts_with_cell && filled > 3 * row.texts.len();
        }
        let has_typo = row
            .texts
            .iter()
            .any(|text| text.starts_with(|it: char| it.is_ascii_digit()));
        match (self.is_spaced(), starts_with_cell) {
            (false, true) => true,
            (false, false) => 2 * filled > width || has_typo && 2 * filled == width,
            (true, true) => {
                2 * filled > width || has_typo || row.len() == self.width && row.has(Kind::Fraction)
            }
            (true, false) => 3 * filled > 2 * width || has_typo && 2 * filled > width,
        }
    }
}

/// Whether `row` counts in choosing the table's shape. Where spaces are the delimiter, only labels
/// may be text, since prose has numbers too.
fn is_mostly_numbers(row: &Row) -> bool {
    let cells = row.count(Kind::is_cell);
    let labels = row.leading_texts();
    if row.is_aside() || row.len() < labels + 2 || cells == 0 {
        return false;
    }
    if row.delimiter == SPACES {
        let has_number = row.count(Kind::is_number) > 0;
        return row.texts.len() == labels && has_number;
    }
    row.texts.len() == labels || cells > row.texts.len()
}

/// Whether `row` is one fraction, after any label.
fn is_lone_fraction(row: &Row) -> bool {
    row.kinds[row.leading_texts()..] == [Kind::Fraction]
        && (row.len() == 1 || row.delimiter != SPACES)
}

/// Whether nearly every line is one fraction. Whole numbers by themselves are rows of packed
/// digits.
fn is_one_column(rows: &[Row]) -> bool {
    let lone = rows.iter().filter(|row| is_lone_fraction(row)).count();
    let others = rows
        .iter()
        .filter(|row| row.len() > 0 && !row.has(Kind::Gap))
        .count()
        - lone;
    lone > 2 && others <= 1 + lone / 10 && !rows.iter().any(is_mostly_numbers)
}

/// The `key` that has the most fields.
fn commonest<'a>(
    rows: impl Iterator<Item = &'a Row>,
    key: impl Fn(&Row) -> usize,
) -> Option<usize> {
    let mut fields: FxHashMap<usize, usize> = FxHashMap::default();
    for row in rows {
        *fields.entry(key(row)).or_default() += row.len();
    }
    fields
        .into_iter()
        .max_by_key(|&(key, fields)| (fields, key))
        .map(|(key, _)| key)
}
