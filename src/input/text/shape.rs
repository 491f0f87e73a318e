//! A line with the measurements by which it is compared with its neighbours.

use super::characters::Characters;
use super::kind::{LineKind, is_tag, kind};
use crate::input::fields::{DELIMITERS, Fielded};
use crate::input::line::Line;
use crate::input::options::ReadOptions;
use crate::model::symbol::columns_of;
use crate::model::symbol::{glyph_count, glyphs, number};

#[derive(Debug)]
pub struct Shape {
    pub line: Line,
    pub kind: LineKind,
    pub characters: Characters,
    /// In glyphs, with the white space at the end, and without.
    pub padded_width: usize,
    pub width: usize,
    /// With all its white space and any gutter: in glyphs, and in a terminal's columns.
    pub printed_widths: [usize; 2],
    pub fielded: Option<Fielded>,
    /// The number that was taken off its front.
    pub row_number: Option<i64>,
}

impl Shape {
    /// [`Shape::of`], knowing the user's separator.
    pub fn under(line: Line, options: &ReadOptions) -> Self {
        if options.is_separator(&line) { Self { kind: LineKind::Separator, ..Self::of(line) } } else { Self::of(line) }
    }

    pub fn of(line: Line) -> Self {
        let trimmed = line.text.trim_end_matches([' ', '\t']);
        let (characters, width) = (Characters::of(trimmed), glyph_count(trimmed));
        let has_white_space = line.text.bytes().min() <= Some(b' ');
        let fielded = match line.is_listed {
            true => Some(Fielded::of_list(&line.text)),
            false if has_white_space || DELIMITERS.iter().any(|&it| characters.contains(it)) => Fielded::of(&line.text),
            false => None,
        };
        let kind = if line.is_listed { LineKind::Symbols } else { kind(trimmed.trim_start(), &characters, fielded) };
        let padded_width = width + line.text.len() - trimmed.len();
        let columns = if line.text.is_ascii() { padded_width } else { glyphs(&line.text).map(columns_of).sum() };
        Self {
            line,
            kind,
            characters,
            padded_width,
            width,
            printed_widths: [padded_width, columns],
            fielded,
            row_number: None,
        }
    }

    /// Whether both lines could hold the same number of cells.
    pub fn lines_up_with(&self, other: &Shape) -> bool {
        self.is_as_wide_as(other) || self.fielded.zip(other.fielded).is_some_and(|(one, two)| one.count == two.count)
    }

    pub fn is_as_wide_as(&self, other: &Shape) -> bool {
        self.padded_width == other.padded_width
            || self.printed_widths[1] == other.printed_widths[1]
            || self.width == other.width && !self.is_serial() && !other.is_serial()
    }

    /// Whether it is like `#12`, a caption that is often as wide as the lit part of a row.
    fn is_serial(&self) -> bool {
        self.kind == LineKind::Mixed
            && self.line.text.strip_prefix('#').is_some_and(|it| it.trim().parse::<u32>().is_ok())
    }

    /// Whether it is one number with a point, such as a time or the tip of a triangular table.
    pub fn is_fraction(&self) -> bool {
        self.kind == LineKind::Mixed && number(self.line.text.trim()).is_some() && self.characters.contains('.')
    }

    pub fn is_like_a_caption(&self) -> bool {
        match self.kind {
            LineKind::Word | LineKind::Mixed => is_tag(&self.line.text),
            kind => kind == LineKind::Prose,
        }
    }

    /// Whether it has the look of a row with something in it.
    pub fn may_be_row(&self) -> bool {
        !matches!(self.kind, LineKind::Blank | LineKind::Prose | LineKind::Separator)
    }

    /// Whether it is cells and nothing else, as far as can be told without the alphabet.
    pub fn is_plain(&self) -> bool {
        let text = self.line.text.trim();
        self.may_be_row() && (self.fielded.is_some() || !text.contains(' ') && !is_tag(text))
    }

    /// Whether it counts columns from 0 or 1, as `0123456789012`, `1 2 3` and `0    5    10` do, or letters them.
    pub fn is_ruler(&self) -> bool {
        if self.line.is_unlabelled || !matches!(self.kind, LineKind::Number | LineKind::Word | LineKind::Mixed) {
            return false;
        }
        let marks = || self.line.text.bytes().filter(|byte| !b" \t,;|".contains(byte));
        let follows = |(mark, next): (u8, u8)| next == if mark == b'9' { b'0' } else { mark.wrapping_add(1) };
        let starts = marks().next().is_some_and(|first| b"01aA".contains(&first));
        if starts && marks().nth(2).is_some() && marks().zip(marks().skip(1)).all(follows) {
            return true;
        }
        let numbers = || self.line.text.split([' ', '\t', ',']).filter_map(number);
        let mut first_three = numbers();
        let (Some(first), Some(second), Some(_)) = (first_three.next(), first_three.next(), first_three.next()) else {
            return false;
        };
        // Marks that stand far apart may end with the last column's.
        let (last, is_sparse) = (numbers().count() - 1, self.line.text.trim().contains("    "));
        let steps_evenly = numbers().enumerate().all(|(index, value)| {
            let shortfall = first + (second - first) * index as f64 - value;
            shortfall == 0.0 || is_sparse && index == last && (0.0..second - first).contains(&shortfall)
        });
        self.kind == LineKind::Number && first <= 1.0 && second > first && steps_evenly
    }
}
