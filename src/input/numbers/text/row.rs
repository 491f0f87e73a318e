//! Cuts one line of a table into fields, and gives each its kind and its number.

use super::number::{self, Decimal, Kind};
use crate::input::fields::{BARS, COMMAS, DELIMITERS, SEMICOLONS, SPACES, TABS, fields};
use crate::input::line::Line;
use crate::model::text::range_in;

/// A delimiter comes before those that may stand within its fields, as a decimal comma does between
/// semicolons.
pub const TRIED: [usize; 5] = [SEMICOLONS, TABS, COMMAS, BARS, SPACES];

/// How a table is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Style {
    /// An index into [`DELIMITERS`].
    pub delimiter: usize,
    pub decimal: Decimal,
    /// Whether every comma within a number could be a decimal mark, or could stand between
    /// thousands.
    pub is_doubtful: bool,
}

impl Style {
    /// Finds the decimal mark of `lines`.
    pub fn of(lines: &[Line], delimiter: usize) -> Self {
        let mut style = Self {
            delimiter,
            decimal: Decimal::Point,
            is_doubtful: false,
        };
        let numbers = || {
            let all = lines.iter().flat_map(|line| fields(&line.text, delimiter));
            all.filter(|field| number::value(field, Decimal::Point).is_some_and(f64::is_finite))
        };
        let sign = if delimiter == COMMAS { '"' } else { ',' };
        if !lines.iter().any(|line| line.text.contains(sign))
            || !numbers().any(|field| field.contains(','))
        {
            return style;
        }
        let showing = |decimal| {
            numbers()
                .filter(|field| Decimal::shown_by(field) == Some(decimal))
                .count()
        };
        let points = showing(Decimal::Point);
        let commas = showing(Decimal::Comma);
        style.is_doubtful = points + commas == 0;
        // Numbers that are printed to three places all have a comma, and those with thousands
        // seldom do.
        let has_comma_throughout =
            || numbers().all(|field| field.contains(',') || field.len() == 1);
        if commas > points
            || style.is_doubtful && (delimiter == SEMICOLONS || has_comma_throughout())
        {
            style.decimal = Decimal::Comma;
        }
        style
    }
}

/// The fields of one line of a table, which may be numbers, gaps or text.
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// An index into [`DELIMITERS`].
    pub delimiter: usize,
    /// The number in each field, which is NaN where the field is no number.
    pub numbers: Vec<f64>,
    pub kinds: Vec<Kind>,
    /// The fields that are text, in order.
    pub texts: Vec<String>,
}

impl Row {
    /// Cuts `line` at the first delimiter that leaves no text, or else at the one that gives the
    /// most numbers.
    pub fn of(line: &str, decimal: Decimal) -> Self {
        let mut best: Option<Self> = None;
        for delimiter in TRIED
            .into_iter()
            .filter(|&delimiter| may_part(line, delimiter))
        {
            let row = Self::cut(line, delimiter, decimal);
            if row.texts.is_empty() && (row.len() > 1 || delimiter == SPACES) {
                return row;
            }
            if best
                .as_ref()
                .is_none_or(|best| row.count(Kind::is_cell) > best.count(Kind::is_cell))
            {
                best = Some(row);
            }
        }
        best.unwrap_or_default()
    }

    /// Like `of`, but tries the table's own delimiter first.
    pub fn in_style(line: &str, style: Style) -> Self {
        let row = Self::cut(line, style.delimiter, style.decimal);
        if row.len() > 1 && row.count(Kind::is_cell) >= row.texts.len() {
            row
        } else {
            Self::of(line, style.decimal)
        }
    }

    fn cut(line: &str, delimiter: usize, decimal: Decimal) -> Self {
        let mut row = Self {
            delimiter,
            ..Self::default()
        };
        // MATLAB ends each row with a semicolon.
        let line = line
            .trim_end_matches(' ')
            .strip_suffix(';')
            .filter(|_| delimiter != SEMICOLONS)
            .unwrap_or(line);
        for field in fields(line, delimiter) {
            if delimiter == SPACES {
                field
                    .split('\t')
                    .filter(|it| !it.is_empty())
                    .for_each(|it| row.push_spaced(it, line, decimal));
            } else if let Some((label, first)) = row
                .numbers
                .is_empty()
                .then(|| numbered(field, delimiter))
                .flatten()
            {
                row.push((Kind::Word, f64::NAN), label);
                row.push(number::read(first, decimal), first);
            } else if delimiter == BARS && field.contains(' ') {
                // Bars may stand between groups of cells, which must not pass for thousands.
                row.push((Kind::Word, f64::NAN), field);
            } else {
                row.push(
                    number::debit(field, decimal).unwrap_or_else(|| number::read(field, decimal)),
                    field,
                );
            }
        }
        if delimiter == SPACES {
            row.join_label();
        }
        row
    }

    fn push(&mut self, (kind, number): (Kind, f64), field: &str) {
        self.kinds.push(kind);
        self.numbers.push(number);
        if kind.is_text() {
            self.texts.push(field.to_owned());
        }
    }

    /// Adds `field`, a slice of `line`. In fixed columns, it may be several fields that touch.
    fn push_spaced(&mut self, field: &str, line: &str, decimal: Decimal) {
        let read = number::read(field, decimal);
        let start = range_in(line, field).start;
        let may_touch = read.0 == Kind::Word || read.0 == Kind::Gap && start == 0;
        let pieces = if may_touch {
            touching(field)
        } else {
            Vec::new()
        };
        if pieces.is_empty()
            || pieces
                .iter()
                .any(|piece| number::value(piece, decimal).is_none())
        {
            return self.push(read, field);
        }
        for piece in pieces {
            // Stars fill their columns, so neighbours run together.
            let width = column_width(line)
                .filter(|&width| piece.starts_with('*') && piece.len() % width == 0);
            for _ in 0..width.map_or(1, |width| piece.len() / width) {
                self.push(number::read(piece, decimal), piece);
            }
        }
    }

    /// Makes one field of the words before the numbers, such as `New York`.
    fn join_label(&mut self) {
        let words = self.leading_texts();
        if words > 1 && words < self.len() && self.kinds[0] == Kind::Word {
            self.kinds.drain(1..words);
            self.numbers.drain(1..words);
            let label = self.texts[..words].join(" ");
            self.texts.splice(..words, [label]);
        }
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn count(&self, is_counted: impl Fn(Kind) -> bool) -> usize {
        self.kinds.iter().filter(|&&kind| is_counted(kind)).count()
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub fn leading_texts(&self) -> usize {
        self.kinds.iter().take_while(|kind| kind.is_text()).count()
    }

    /// The field at `column`, which must be text.
    pub fn text_at(&self, column: usize) -> &str {
        &self.texts[self.kinds[..column]
            .iter()
            .filter(|kind| kind.is_text())
            .count()]
    }

    /// Whether it opens a bracket or a comment, as no row of a table does.
    pub fn is_aside(&self) -> bool {
        self.leading_texts() > 0 && self.texts[0].starts_with(['[', '(', '{', '#', '%'])
    }

    /// Leaves out up to `count` empty fields at the start.
    pub fn drop_margin(&mut self, count: usize) {
        let empty = self
            .kinds
            .iter()
            .take(count)
            .take_while(|&&kind| kind == Kind::Empty)
            .count();
        self.kinds.drain(..empty);
        self.numbers.drain(..empty);
    }
}

/// Whether `delimiter` may stand between the fields of `line`.
fn may_part(line: &str, delimiter: usize) -> bool {
    match delimiter {
        SPACES => true,
        // A tab at an end is only white space, unless several leave one field or none.
        TABS if !line.trim().contains('\t') => {
            line.matches('\t').nth(1).is_some() && !line.contains([' ', ','])
        }
        _ => line.contains(DELIMITERS[delimiter]),
    }
}

/// The label and the first cell in a first field such as `3: 0.5`, `3 | 0.5` or `3 0.5`.
fn numbered(field: &str, delimiter: usize) -> Option<(&str, &str)> {
    let (label, first) = field.rsplit_once(' ')?;
    let label = label.trim_end();
    let is_label =
        label.ends_with([':', '|']) || delimiter == COMMAS && label.parse::<u32>().is_ok();
    (is_label && first.parse::<f64>().is_ok()).then_some((label, first))
}

/// Cuts `field` between two fractions, around its stars, and before each minus sign that starts a
/// number with a point.
fn touching(field: &str) -> Vec<&str> {
    if let Some(at) = second_fraction_start(field) {
        return vec![&field[..at], &field[at..]];
    }
    let bytes = field.as_bytes();
    let starts_number = |at: usize| {
        let after_digits = bytes[at + 1..].iter().find(|byte| !byte.is_ascii_digit());
        bytes[at] == b'-' && bytes[at - 1].is_ascii_digit() && after_digits == Some(&b'.')
    };
    let mut pieces = Vec::new();
    let mut start = 0;
    for at in 1..bytes.len() {
        if (bytes[at] == b'*') != (bytes[at - 1] == b'*') || starts_number(at) {
            pieces.push(&field[start..at]);
            start = at;
        }
    }
    pieces.push(&field[start..]);
    // One star or two beside a number are a footnote or a power.
    let is_footnote = |piece: &&str| piece.starts_with('*') && piece.len() < 3;
    if pieces.iter().any(is_footnote) {
        Vec::new()
    } else {
        pieces
    }
}

/// Where `0.0100.000` is cut, so that both fractions have as many decimals. No date has so many
/// digits in its middle.
fn second_fraction_start(field: &str) -> Option<usize> {
    let [whole, middle, decimals] = field.split('.').collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_pair = is_digits(middle) && is_digits(decimals) && middle.len() > decimals.len().max(2);
    is_pair.then(|| whole.len() + 1 + decimals.len())
}

/// The width of the first column of `line` that has a number, with the spaces before it.
fn column_width(line: &str) -> Option<usize> {
    let rest = line.trim_start_matches('*');
    let first = rest.split_whitespace().next()?;
    let number = touching(first)
        .first()
        .map_or(first.len(), |piece| piece.len());
    Some(rest.len() - rest.trim_start().len() + number).filter(|&width| width > 2)
}
