//! What a kind of line shows about how cells are laid out along a row.

use super::characters::Characters;
use super::shape::Shape;
use crate::input::fields::{DELIMITERS, SPACES};
use crate::input::line::{Colors, Line};
use crate::model::symbol::glyphs;
use crate::model::symbol::{columns_of, overhangs};

/// The least and the greatest of some numbers.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extent(Option<(usize, usize)>);

impl Extent {
    pub fn see(&mut self, number: usize) {
        self.0 = Some(self.0.map_or((number, number), |(least, most)| (least.min(number), most.max(number))));
    }

    pub fn add(&mut self, other: Extent) {
        other.0.into_iter().flat_map(<[usize; 2]>::from).for_each(|number| self.see(number));
    }

    pub fn least(self) -> usize {
        self.0.map_or(0, |(least, _)| least)
    }

    pub fn most(self) -> usize {
        self.0.map_or(0, |(_, most)| most)
    }

    pub fn varies(self) -> bool {
        self.least() < self.most()
    }
}

/// What some row has shown, as bits of [`Evidence::signs`].
pub mod sign {
    /// Its width differs from that of the row before.
    pub const RAGGED: u16 = 1;
    /// Its number of fields differs from that of the row before.
    pub const RAGGED_FIELDS: u16 = 1 << 1;
    /// A field is not a number.
    pub const SYMBOL_FIELD: u16 = 1 << 2;
    /// A field is empty.
    pub const HOLE: u16 = 1 << 3;
    /// Something shows in the first of a pair of terminal columns, in the second, or the two differ.
    pub const FIRST_OF_PAIR: u16 = 1 << 5;
    pub const SECOND_OF_PAIR: u16 = 1 << 6;
    pub const UNLIKE_PAIR: u16 = 1 << 7;
    /// It has several glyphs and no delimiters between them.
    pub const PACKED: u16 = 1 << 8;
    /// A glyph that overhangs has a space of its own after it, or has none.
    pub const PADDED_GLYPH: u16 = 1 << 9;
    pub const BARE_GLYPH: u16 = 1 << 10;
    /// It has a field of several digits.
    pub const LONG_NUMBER: u16 = 1 << 11;
}

#[derive(Debug, Clone, Default)]
pub struct Evidence {
    pub rows: u64,
    pub characters: Characters,
    /// The rows that read as fields, by their delimiter.
    pub fielded: [u64; DELIMITERS.len()],
    signs: u16,
    pub indents: Extent,
    /// The runs of spaces between cells.
    pub gaps: Extent,
    pub padded_widths: Extent,
    pub trailing_spaces: Extent,
}

impl Evidence {
    pub fn shows(&self, sign: u16) -> bool {
        self.signs & sign != 0
    }

    fn note(&mut self, sign: u16, is_shown: bool) {
        self.signs |= if is_shown { sign } else { 0 };
    }

    /// Takes in a row, and the row of the same kind before it.
    pub fn see(&mut self, row: &Shape, before: Option<&Shape>) {
        let text = &row.line.text;
        self.rows += 1;
        self.characters.add(&row.characters);
        self.indents.see(text.len() - text.trim_start_matches([' ', '\t']).len());
        self.padded_widths.see(row.padded_width);
        self.trailing_spaces.see(row.padded_width - row.width);
        self.note(sign::RAGGED, before.is_some_and(|before| !before.is_as_wide_as(row)));
        match row.fielded {
            Some(fielded) => {
                self.fielded[fielded.delimiter] += 1;
                self.note(sign::SYMBOL_FIELD, !fielded.numeric);
                if !self.shows(sign::LONG_NUMBER) {
                    let has_two_digits = text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
                    self.note(sign::LONG_NUMBER, has_two_digits);
                }
                self.note(sign::HOLE, fielded.has_holes);
                let count_before = before.and_then(|before| before.fielded).map(|before| before.count);
                self.note(sign::RAGGED_FIELDS, count_before.is_some_and(|count| count != fielded.count));
            }
            None => self.note(sign::PACKED, glyphs(text.trim()).nth(1).is_some() && !row.is_fraction()),
        }
        if text.contains(DELIMITERS[SPACES]) {
            let runs = text.trim().as_bytes().chunk_by(|one, other| one == other);
            runs.filter(|run| run[0] == b' ').for_each(|run| self.gaps.see(run.len()));
        }
        if [sign::FIRST_OF_PAIR, sign::SECOND_OF_PAIR, sign::UNLIKE_PAIR].iter().any(|&sign| !self.shows(sign)) {
            pairs(text).for_each(|(first, second)| self.see_pair(&row.line, first, second));
        }
    }

    fn see_pair(&mut self, line: &Line, first: &str, second: &str) {
        let colors = |glyph: &str| if glyph == " " { Colors::NONE } else { line.colors_at(line.range_of(glyph).start) };
        if first.len() > 1 && overhangs(first) && !line.text[line.range_of(first).end..].trim_end().is_empty() {
            self.note(if second == " " { sign::PADDED_GLYPH } else { sign::BARE_GLYPH }, true);
        }
        let is_astride = second != first && columns_of(second) > 1;
        if is_astride || self.shows(sign::PADDED_GLYPH) && self.shows(sign::BARE_GLYPH) {
            self.note(sign::FIRST_OF_PAIR | sign::SECOND_OF_PAIR | sign::UNLIKE_PAIR, true);
        } else if first.len() == 1 || columns_of(first) == 1 && !overhangs(first) {
            self.note(sign::FIRST_OF_PAIR, first != " ");
            self.note(sign::SECOND_OF_PAIR, second != " ");
            self.note(sign::UNLIKE_PAIR, first != second || colors(first) != colors(second));
        }
    }

    pub fn add(&mut self, other: &Evidence) {
        self.rows += other.rows;
        self.characters.add(&other.characters);
        self.fielded.iter_mut().zip(other.fielded).for_each(|(count, more)| *count += more);
        self.signs |= other.signs;
        self.indents.add(other.indents);
        self.gaps.add(other.gaps);
        self.trailing_spaces.add(other.trailing_spaces);
        self.padded_widths.add(other.padded_widths);
    }
}

/// What each pair of a terminal's columns shows. A wide glyph fills both, and so does one that overhangs, unless an
/// odd number of spaces follows it.
pub fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut glyphs, mut rest) = (glyphs(text), text);
    std::iter::from_fn(move || {
        let first = glyphs.next()?;
        rest = &rest[first.len()..];
        let is_bare = || overhangs(first) && rest.bytes().take_while(|&byte| byte == b' ').count().is_multiple_of(2);
        if first.len() > 1 && (columns_of(first) > 1 || is_bare()) {
            return Some((first, first));
        }
        Some((first, glyphs.next().inspect(|second| rest = &rest[second.len()..]).unwrap_or(" ")))
    })
}
