//! The quick way through a large table. Nearly every line is a plain row: it has the usual fields,
//! and numbers where they are due. Such lines need nothing from those before them, so blocks of
//! text are parsed on all threads, and only the other lines are left for the
//! [reader](super::reader) to look at one by one.

use super::number::{self, Decimal};
use crate::input::fields::{DELIMITERS, fields, lines_of};
use crate::input::line::Line;

/// About the bytes in a block.
const BLOCK_BYTES: usize = 1 << 17;

/// Lines that follow each other in one file, with a line feed after each.
pub struct Block {
    /// The index of the file, and the number of the first line.
    pub place: (u32, u64),
    pub after_break: bool,
    pub text: String,
}

/// Text that waits to be parsed.
#[derive(Default)]
pub struct Batch {
    pub blocks: Vec<Block>,
    pub bytes: usize,
}

impl Batch {
    /// Appends `line`, whose text may be many lines.
    pub fn add(&mut self, line: &Line) {
        let has_room =
            |block: &Block| block.place.0 == line.place.0 && block.text.len() < BLOCK_BYTES;
        if line.after_break || !self.blocks.last().is_some_and(has_room) {
            self.blocks.push(Block {
                place: line.place,
                after_break: line.after_break,
                text: String::new(),
            });
        }
        let last = self.blocks.len() - 1;
        let text = &mut self.blocks[last].text;
        text.reserve(line.text.len() + 1);
        text.push_str(&line.text);
        text.push('\n');
        self.bytes += line.text.len() + 1;
    }
}

/// What a column of a plain row holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Number,
    Empty,
    /// Anything, which is not read.
    Skipped,
}

/// The form of an ordinary row of a table, by which lines are parsed without knowing those before
/// them.
#[derive(Debug, Clone, PartialEq)]
pub struct PlainRow {
    pub delimiter: usize,
    pub decimal: Decimal,
    pub columns: Vec<Column>,
    /// The numbers that a header starts with. A row that does so too is not plain.
    pub header: Option<Vec<f64>>,
}

/// Some lines of a block.
pub struct Stretch<'a> {
    /// The text of the lines, without the last line feed.
    pub text: &'a str,
    pub lines: usize,
    /// The numbers of all the lines, if they are plain rows. Otherwise there is one line, and this
    /// is empty.
    pub numbers: Vec<f64>,
}

impl PlainRow {
    /// Splits `text` into runs of parsed plain rows and single other lines. The first row after any
    /// other line is not taken for plain, since it may end or start a frame.
    pub fn stretches<'a>(
        &self,
        text: &'a str,
        is_separator: impl Fn(&str) -> bool,
    ) -> Vec<Stretch<'a>> {
        let is_all_numbers = self.is_all_numbers();
        let mut stretches = Vec::new();
        let mut numbers = Vec::new();
        let mut follows_row = false;
        // The plain rows that are not yet in a stretch.
        let mut start = 0;
        let mut end = 0;
        let mut lines = 0;
        for line in lines_of(text) {
            let kept = numbers.len();
            let is_row = self.parse(line, is_all_numbers, &mut numbers) && !is_separator(line);
            if is_row && follows_row {
                lines += 1;
            } else {
                numbers.truncate(kept);
                if lines > 0 {
                    stretches.push(Stretch {
                        text: &text[start..end - 1],
                        lines,
                        numbers: std::mem::take(&mut numbers),
                    });
                }
                stretches.push(Stretch {
                    text: line,
                    lines: 1,
                    numbers: Vec::new(),
                });
                (start, lines) = (end + line.len() + 1, 0);
            }
            end += line.len() + 1;
            follows_row = is_row;
        }
        if lines > 0 {
            stretches.push(Stretch {
                text: &text[start..end - 1],
                lines,
                numbers,
            });
        }
        stretches
    }

    /// Adds the numbers of `line`, and tells whether it is plain. If it is not, some may have been
    /// added.
    #[inline]
    fn parse(&self, line: &str, is_all_numbers: bool, numbers: &mut Vec<f64>) -> bool {
        let start = numbers.len();
        if !(is_all_numbers && self.parse_bare(line, numbers)) {
            numbers.truncate(start);
            if !self.parse_fields(line, numbers) {
                return false;
            }
        }
        let row = &numbers[start..];
        let is_like = |header: &Vec<f64>| header.iter().zip(row).all(|(one, other)| one == other);
        let is_aside = line.starts_with(['#', '%', '[', '(', '{']);
        let has_number = row.iter().any(|number| !number.is_nan());
        has_number && !is_aside && !self.header.as_ref().is_some_and(is_like)
    }

    fn is_all_numbers(&self) -> bool {
        self.decimal == Decimal::Point
            && self.columns.iter().all(|&column| column == Column::Number)
    }

    /// Parses a line of short numbers with nothing but one delimiter between each two. Reading a
    /// number also finds its end, which spares a search for that.
    #[inline]
    fn parse_bare(&self, line: &str, numbers: &mut Vec<f64>) -> bool {
        let delimiter = DELIMITERS[self.delimiter] as u8;
        let mut rest = line.as_bytes();
        for remaining in (0..self.columns.len()).rev() {
            let Some(number) = number::take_short_decimal(&mut rest) else {
                return false;
            };
            numbers.push(number);
            match rest {
                [] => return remaining == 0,
                [next, after @ ..] if *next == delimiter => rest = after,
                _ => return false,
            }
        }
        false
    }

    fn parse_fields(&self, line: &str, numbers: &mut Vec<f64>) -> bool {
        let mut fields = fields(line, self.delimiter);
        for column in &self.columns {
            let Some(field) = fields.next() else {
                return false;
            };
            match column {
                Column::Number => match number::value(field, self.decimal) {
                    Some(number) => numbers.push(number),
                    None => return false,
                },
                Column::Empty if !field.is_empty() => return false,
                Column::Empty | Column::Skipped => {}
            }
        }
        fields.next().is_none()
    }
}
