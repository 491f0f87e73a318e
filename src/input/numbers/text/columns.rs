//! Reads a whole table as named columns of numbers, for a plot's series and for arrows at places.
//!
//! The middle row shows how the table is written. The body starts at the first row of that width
//! with a number, and the fullest line over it is the header. Columns with no number are left out.

use super::long::STEP_NAMES;
use super::number::{self, Decimal, Kind};
use super::row::{Row, Style};
use crate::input::fields::fields;
use crate::input::line::Line;
use crate::model::{Error, Result, excerpt};

/// The rows from the middle on that show the decimal mark.
const SAMPLE_ROWS: usize = 64;

/// The columns of a table that hold numbers. A gap is NaN.
pub struct NamedColumns {
    /// It is empty if there is no header.
    pub names: Vec<String>,
    pub width: usize,
    /// Row after row.
    numbers: Vec<f64>,
    /// The rows that follow an empty line.
    pub breaks: Vec<usize>,
}

impl NamedColumns {
    pub fn parse(text: &str) -> Result<Self> {
        let lines: Vec<&str> = text.lines().map(|it| it.trim_matches(' ')).collect();
        let no_rows = || Error::input("this table has no rows of numbers");
        let shape = TableShape::of(&lines).ok_or_else(no_rows)?;
        let first_row = lines.iter().position(|line| shape.starts_body(line));
        let (head, body) = lines.split_at(first_row.ok_or_else(no_rows)?);
        let header = shape.header_among(head);

        let mut table = Self {
            names: header.map_or(Vec::new(), |line| shape.names_in(line)),
            width: shape.numeric.len(),
            numbers: Vec::new(),
            breaks: Vec::new(),
        };
        for (number, &line) in (head.len() + 1..).zip(body) {
            if shape.fields_of(line).iter().all(|field| field.is_empty()) {
                table.breaks.push(table.rows().len());
            } else if Some(line) != header && !is_aside(line) {
                let row = shape.numbers_in(line);
                let row = row.map_err(|error| error.at(format_args!("line {number}")))?;
                table.numbers.extend(row);
            }
        }
        Ok(table)
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.numbers.chunks_exact(self.width)
    }

    /// The column of this name, in either case.
    pub fn column(&self, name: &str) -> Option<usize> {
        let mut names = self.names.iter();
        names.position(|it| it.eq_ignore_ascii_case(name))
    }

    /// The column that tells the rows of one frame from those of the next.
    pub fn step_column(&self) -> Option<usize> {
        // A `T` is likelier a temperature.
        let mut named = STEP_NAMES.into_iter().filter_map(|name| self.column(name));
        named.find(|&column| self.names[column] != "T")
    }
}

/// Whether this is a remark, or the fence around text that was pasted.
fn is_aside(line: &str) -> bool {
    let is_gap = line.starts_with("#N/A");
    (line.starts_with(['#', '%']) && !is_gap) || line.starts_with("```")
}

/// How the rows of a table are written.
struct TableShape {
    style: Style,
    /// The fields in a row.
    width: usize,
    /// Those that hold numbers.
    numeric: Vec<usize>,
}

impl TableShape {
    fn of(lines: &[&str]) -> Option<Self> {
        let has_digits = |line: &&&str| line.contains(|it: char| it.is_ascii_digit());
        let rows = lines.iter().filter(has_digits);
        let rows: Vec<&str> = rows.copied().filter(|line| !is_aside(line)).collect();
        let middle = rows.len() / 2;
        let delimiter = Row::of(rows.get(middle)?, Decimal::Point).delimiter;
        let line_of = |text: &&str| Line {
            text: (*text).into(),
            ..Line::default()
        };
        let sample = rows[middle..].iter().take(SAMPLE_ROWS);
        let sample: Vec<Line> = sample.map(line_of).collect();
        let style = Style::of(&sample, delimiter);

        let width = fields(rows[middle], delimiter).count();
        let kind_in = |line: &str, column: usize| {
            let field = fields(line, delimiter).nth(column).unwrap_or("");
            number::read(field, style.decimal).0
        };
        let is_numeric = |&column: &usize| {
            let has_number = |line: &&str| kind_in(line, column).is_number();
            rows.iter().any(has_number)
        };
        let numeric: Vec<usize> = (0..width).filter(is_numeric).collect();
        (!numeric.is_empty()).then_some(Self {
            style,
            width,
            numeric,
        })
    }

    fn fields_of<'a>(&self, line: &'a str) -> Vec<&'a str> {
        fields(line, self.style.delimiter).collect()
    }

    fn read(&self, field: &str) -> (Kind, f64) {
        let decimal = self.style.decimal;
        number::debit(field, decimal).unwrap_or_else(|| number::read(field, decimal))
    }

    /// A header may name its series with numbers, if it has a column of steps.
    fn starts_body(&self, line: &str) -> bool {
        let fields = self.fields_of(line);
        let is_step_name = |field: &&str| STEP_NAMES.contains(&&*field.to_lowercase());
        let is_cell = |&column: &usize| {
            let kind = self.read(fields[column]).0;
            kind.is_number() || kind == Kind::Gap
        };
        fields.len() == self.width
            && !is_aside(line)
            && !fields.iter().any(is_step_name)
            && self.numeric.iter().any(is_cell)
    }

    /// The first of the lines with the most names, and a remark only if there is no other. NumPy
    /// writes its header as the last remark.
    fn header_among<'a>(&self, lines: &[&'a str]) -> Option<&'a str> {
        let lines = lines.iter().copied();
        let lines =
            lines.filter(|line| !line.starts_with("```") && !self.names_in(line).is_empty());
        let (remarks, others): (Vec<&str>, Vec<&str>) = lines.partition(|line| is_aside(line));
        let count = |line: &&str| {
            let names = self.names_in(line);
            names.iter().filter(|name| !name.is_empty()).count()
        };
        let fullest = others.into_iter().rev().max_by_key(count);
        let header = fullest.or(remarks.last().copied());
        header.filter(|line| count(line) > 0)
    }

    /// The names of the numeric columns. There are none unless `line` is as wide as a row.
    fn names_in(&self, line: &str) -> Vec<String> {
        let fields = self.fields_of(line.trim_start_matches(['#', '%']));
        let last = self.numeric[self.numeric.len() - 1];
        if !(last + 1..=self.width).contains(&fields.len()) {
            return Vec::new();
        }
        let name = |&column: &usize| fields[column].to_owned();
        self.numeric.iter().map(name).collect()
    }

    fn numbers_in(&self, line: &str) -> Result<Vec<f64>> {
        let fields = self.fields_of(line);
        if fields.len() != self.width {
            return Err(Error::input(format!(
                "it has {} columns, and the others have {}",
                fields.len(),
                self.width
            )));
        }
        let number_in = |&column: &usize| match self.read(fields[column]) {
            (kind, _) if kind.is_text() => {
                let word = excerpt(fields[column]);
                Err(Error::input(format!("{word} is not a number")))
            }
            (_, number) => Ok(number),
        };
        self.numeric.iter().map(number_in).collect()
    }
}
