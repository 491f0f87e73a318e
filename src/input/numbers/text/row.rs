//! One line as a row of numbers. Its delimiter is the first of `;`, tab, `,` and spaces that makes every field one.

use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, ReaderBuilder};

use crate::input::fields::is_gap;
use crate::model::text::{UNDECODED, may_have_word};

const HARD_DELIMITERS: [u8; 3] = [b';', b'\t', b','];

#[derive(Debug, Clone, Default)]
pub struct Row {
    /// NaN where a field is empty, or is the label.
    pub numbers: Vec<f64>,
    /// Whether the first field is text.
    pub is_labelled: bool,
    pub starts_empty: bool,
    pub ends_empty: bool,
    /// Whether the first field, and how many of the others, are written with a point or an exponent.
    pub starts_with_fraction: bool,
    pub fractions: usize,
    pub has_decimal_commas: bool,
    /// Whether a number has a decimal comma, or one of Fortran's exponents.
    pub is_foreign: bool,
    /// `None` for spaces.
    pub delimiter: Option<u8>,
}

/// A line that is no row, cut at the delimiter that gave the most numbers, or else the most fields.
#[derive(Debug, Clone, Default)]
pub struct Text {
    pub numbers: usize,
    pub fields: usize,
    pub starts_empty: bool,
    /// The first field that is no number, other than a label.
    pub fault: String,
}

pub struct RowParser {
    /// One for each of [`HARD_DELIMITERS`], since they are costly to make.
    readers: [csv::Reader<Cursor<Vec<u8>>>; 3],
    record: ByteRecord,
}

impl Default for RowParser {
    fn default() -> Self {
        let reader = |delimiter| {
            ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(Cursor::default())
        };
        Self { readers: HARD_DELIMITERS.map(reader), record: ByteRecord::new() }
    }
}

impl RowParser {
    pub fn row(&mut self, line: &str) -> Result<Row, Text> {
        let mut best = Text::default();
        // A tab at an end of a line with other delimiters is only white space.
        let inside = if line.trim().is_empty() { line } else { line.trim() };
        let mut keep = |tried: Result<Row, Text>| match tried {
            Ok(row) => Some(row),
            Err(text) => {
                best = std::cmp::max_by_key(text, std::mem::take(&mut best), |it| (it.numbers, it.fields));
                None
            }
        };
        for (reader, delimiter) in self.readers.iter_mut().zip(HARD_DELIMITERS) {
            if !inside.contains(char::from(delimiter)) && (delimiter != b'\t' || !is_lone_number(line)) {
                continue;
            }
            line.as_bytes().clone_into(reader.get_mut().get_mut());
            let is_read = reader
                .seek_raw(SeekFrom::Start(0), Position::new())
                .and_then(|()| reader.read_byte_record(&mut self.record));
            let fields = self.record.iter().map(|field| str::from_utf8(field).unwrap_or("?").trim().trim_matches('"'));
            if let Some(row) = keep(of_fields(fields, Some(delimiter))).filter(|_| is_read.is_ok()) {
                return Ok(row);
            }
        }
        keep(of_fields(line.split_ascii_whitespace().map(|field| field.trim_matches('"')), None)).ok_or(best)
    }
}

/// Whether all of a row's fields but one are empty.
fn is_lone_number(line: &str) -> bool {
    line.matches('\t').nth(1).is_some() && line.trim().parse::<f64>().is_ok()
}

fn of_fields<'a>(fields: impl Iterator<Item = &'a str>, delimiter: Option<u8>) -> Result<Row, Text> {
    let (mut row, mut text) = (Row { delimiter, ..Row::default() }, Text::default());
    for field in fields {
        let is_first = row.numbers.is_empty();
        row.starts_empty |= is_first && field.is_empty();
        row.ends_empty = field.is_empty();
        let number = field.parse().ok().or_else(|| unusual(field, &mut row));
        row.numbers.push(number.unwrap_or(f64::NAN));
        match number {
            Some(number) => {
                let is_fraction = number.is_finite() && field.bytes().any(|it| matches!(it, b'.' | b',' | b'e' | b'E'));
                row.starts_with_fraction |= is_first && is_fraction;
                row.fractions += usize::from(!is_first && is_fraction);
                text.numbers += usize::from(!field.is_empty());
            }
            // Two numbers that ran together are no label.
            None if is_first && is_label(field) => row.is_labelled = true,
            None if text.fault.is_empty() => text.fault = field.into(),
            None => {}
        }
    }
    match text.fault.is_empty() && row.numbers.len() >= 2 + usize::from(row.is_labelled) {
        true => Ok(row),
        false => Err(Text { fields: row.numbers.len(), starts_empty: row.starts_empty, ..text }),
    }
}

/// A name, a date or a time, or a row's number with a colon.
fn is_label(field: &str) -> bool {
    field.starts_with(char::is_alphabetic)
        || field.starts_with(UNDECODED) && may_have_word(field)
        || field.contains(':') && !field.contains(['[', '(', '{'])
        || field.matches(['-', '/']).count() == 2 && !field.contains('.')
}

/// A number as other programs and countries write it.
#[cold]
fn unusual(field: &str, row: &mut Row) -> Option<f64> {
    if field.is_empty() || is_gap(field) {
        return Some(f64::NAN);
    }
    if field.starts_with(',') || field.ends_with(',') {
        return None;
    }
    let mut usual = field.replace(',', ".").replace('−', "-");
    let is_fortran = field.contains('.') && field.is_ascii() && !field.contains(['e', 'E']);
    if is_fortran {
        usual = usual.replace(['D', 'd'], "e");
        // An exponent of three digits takes the place of its letter.
        if let [.., b'0'..=b'9', b'+' | b'-', b'1'..=b'3', _, _] = usual.as_bytes() {
            usual.insert(usual.len() - 4, 'e');
        }
    }
    let number = usual.parse().ok()?;
    row.has_decimal_commas |= field.contains(',');
    row.is_foreign |= is_fortran || field.contains(',');
    Some(number)
}
