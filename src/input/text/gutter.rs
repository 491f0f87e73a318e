//! Finds what runs down the sides of every row and is no cell: row numbers, quotes, and the sides of a box.

use super::evidence::Extent;
use super::kind::{LineKind, is_lid};
use super::plain::Plain;
use super::shape::Shape;
use crate::input::fields::{BARS, DELIMITERS, Fielded, fields};
use crate::input::line::Line;
use crate::model::symbol::number;

pub const SIDES: [char; 4] = ['|', '│', '║', '┃'];

/// A line that starts with a whole number, or with a letter that counts rows as on a game board.
struct Numbered<'a> {
    number: i64,
    /// Whether a colon or a bar follows the number, which no grid of numbers has.
    is_marked: bool,
    rest: &'a str,
}

impl<'a> Numbered<'a> {
    fn of(line: &'a Line) -> Option<Self> {
        let text = (!line.is_unlabelled).then(|| line.text.trim_start())?;
        let sign = usize::from(text.starts_with('-'));
        let (number, after) = match *text.as_bytes() {
            [letter, b' ', ..] if letter.is_ascii_alphabetic() && !text[1..].contains(char::is_alphabetic) => {
                (letter.into(), &text[1..])
            }
            _ => {
                let (digits, after) = text.split_at(sign + text[sign..].bytes().take_while(u8::is_ascii_digit).count());
                (digits.parse().ok()?, after)
            }
        };
        match after.trim_start_matches(' ').strip_prefix([':', '|', '│', ')']) {
            Some(rest) => Some(Self { number, is_marked: !rest.trim_end_matches(SIDES).contains('|'), rest }),
            None if after.is_empty() => Some(Self { number, is_marked: false, rest: after }),
            None => Some(Self { number, is_marked: false, rest: after.strip_prefix(DELIMITERS)? }),
        }
    }
}

/// What stands between the quotes or the brackets of a line that is one string, as source code lists it.
fn unquoted(text: &str) -> Option<&str> {
    let text = text.trim().trim_end_matches([',', ';']);
    let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote));
    inside('"')
        .or_else(|| inside('\''))
        .or_else(|| text.strip_prefix('[')?.strip_suffix(']').filter(|it| !it.contains(['[', ']'])))
}

/// The evidence, gathered from every line.
#[derive(Default)]
pub struct GutterTally {
    /// The number on the line before, the number on the first line of its frame, and whether they rise.
    counting: Option<(i64, i64, Option<bool>)>,
    /// The cells on the line before, counting any number as one, and whether it had a number.
    row_before: Option<(usize, bool)>,
    /// Whether a row without a number is the size of a numbered one next to it, so that the number is a cell.
    has_gap: bool,
    /// Numbered lines whose number is next to the one before, and those whose number is not.
    in_step: u64,
    out_of_step: u64,
    /// The numbers that frames start at.
    starts: Extent,
    /// Numbered lines whose number could be one more cell, whether any cell is a number, and the greatest.
    unmarked: u64,
    has_number_cells: bool,
    greatest_cell: f64,
    greatest_number: i64,
    /// Whether a ruler is narrower than the row under it, by the row's number.
    has_short_ruler: bool,
    ruler_before: Option<usize>,
    /// Possible rows that lack a number.
    unnumbered: u64,
    boxes: Boxes,
    /// Whether some row is in quotes, and whether some is not.
    has_quoted: bool,
    has_unquoted: bool,
    /// Whether a cell ever comes straight after a row number's colon or bar.
    is_tight: bool,
}

impl GutterTally {
    pub fn see(&mut self, shape: &Shape) {
        let (text, ruler_before) = (shape.line.text.trim(), self.ruler_before.take());
        let before = self.counting.take().filter(|_| !shape.line.after_break);
        let row_before = self.row_before.take().filter(|_| !shape.line.after_break);
        let has_bars = shape.fielded.is_some_and(|it| it.delimiter == BARS);
        self.boxes.see(shape, has_bars);
        if !shape.may_be_row() || shape.kind == LineKind::Rule {
            return;
        }
        if before.is_none() && ruler_before.is_none() && shape.is_ruler() {
            self.ruler_before = Some(shape.fielded.map_or(shape.width, |fielded| fielded.count));
            return;
        }
        let numbered = Numbered::of(&shape.line).filter(|it| !it.rest.trim().is_empty() || before.is_some());
        let is_doubtful = u64::from(shape.kind == LineKind::Symbols || shape.fielded.is_some());
        let is_quoted = unquoted(text).is_some();
        self.has_quoted |= is_quoted;
        self.has_unquoted |= !is_quoted && (is_doubtful > 0 || text.contains(['"', '\'']));
        if numbered.as_ref().map_or(is_doubtful > 0 && !shape.is_ruler(), |it| !it.is_marked) {
            self.see_size(shape, numbered.is_some(), row_before);
        }
        let Some(numbered) = numbered else { return self.unnumbered += is_doubtful };
        let this = numbered.number;
        self.counting = Some(match before {
            Some((last, first, rises)) if last.abs_diff(this) == 1 => {
                self.in_step += 1;
                self.starts.see(first.unsigned_abs() as usize);
                self.out_of_step += u64::from(rises == Some(this < last));
                (this, first, Some(this > last))
            }
            Some((last, first, _)) if first != this || first == last => {
                self.out_of_step += u64::from(!numbered.rest.is_empty());
                (this, this, None)
            }
            _ => (this, this, None),
        });
        self.is_tight |= !(numbered.rest.is_empty() || numbered.is_marked && numbered.rest.starts_with(' '));
        self.greatest_number = self.greatest_number.max(numbered.number);
        if let Some(Fielded { delimiter, count, .. }) = shape.fielded.filter(|_| !numbered.is_marked) {
            // A wider gap than those between the cells sets a number off.
            self.unmarked += u64::from(
                !numbered.rest.starts_with(' ')
                    || numbered.rest.trim().contains("  ")
                    || numbered.rest.split_whitespace().any(|cell| cell.len() > 1),
            );
            self.has_short_ruler |= ruler_before == Some(count - 1);
            // A long run of digits is a whole row.
            let cells =
                fields(numbered.rest, delimiter).filter(|field| count > 2 || field.len() < 3).filter_map(number);
            for cell in cells {
                (self.has_number_cells, self.greatest_cell) = (true, cell.max(self.greatest_cell));
            }
        }
    }

    /// A line with digits or letters over the first numbered row may be a header, so it shows no gap.
    fn see_size(&mut self, shape: &Shape, is_numbered: bool, row_before: Option<(usize, bool)>) {
        let size = shape.fielded.map_or_else(|| shape.line.text.trim().chars().count(), |fielded| fielded.count);
        self.has_gap |= row_before == Some((size, !is_numbered));
        self.row_before = (is_numbered || shape.kind == LineKind::Symbols).then_some((size, is_numbered));
    }

    /// Labels leave the corner empty, or look unlike the cells.
    pub fn verdict(&self, plain: Option<Plain>) -> Gutter {
        let stands_out = self.greatest_number >= 3 && self.greatest_cell <= 1.0 && self.in_step >= 3;
        let is_like_cells = self.has_number_cells && !stands_out || plain.is_some() && self.starts.varies();
        let could_be_cells = self.unmarked > 0 && is_like_cells && !self.has_short_ruler;
        Gutter {
            numbers: self.in_step > self.unnumbered && self.out_of_step == 0 && !self.has_gap && !could_be_cells,
            quotes: self.has_quoted && !self.has_unquoted,
            spaced: !self.is_tight,
            sides: self.boxes.are_whole(),
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Gutter {
    pub numbers: bool,
    /// Whether a space belongs to each row number's mark.
    spaced: bool,
    pub sides: bool,
    pub quotes: bool,
}

impl Gutter {
    /// Measures `line` without its gutter. `before` is the row number of the line before.
    pub fn strip(self, printed: Shape, before: Option<i64>, plain: Option<Plain>) -> Shape {
        let line = &printed.line;
        let is_row = |numbered: &Numbered| {
            let follows = before.is_some_and(|last| last.abs_diff(numbered.number) == 1);
            follows || !numbered.rest.is_empty() && !printed.is_ruler()
        };
        let numbered = self.numbers.then(|| Numbered::of(line)).flatten().filter(is_row);
        let mut rest = numbered.as_ref().map_or(&line.text[..], |numbered| numbered.rest);
        if self.spaced && numbered.is_some() {
            rest = rest.strip_prefix(' ').unwrap_or(rest);
        }
        // The number may stand on both sides.
        if let Some(numbered) = &numbered {
            let cells = rest.trim_end().strip_suffix(&numbered.number.to_string()).and_then(|it| it.strip_suffix(' '));
            rest = cells.filter(|cells| !cells.contains(|it: char| it.is_ascii_digit())).unwrap_or(rest);
        }
        if let Some(inside) = rest.trim_end().strip_suffix(SIDES).filter(|_| self.sides) {
            rest = inside.trim_start().strip_prefix(SIDES).unwrap_or(inside);
        }
        if self.quotes {
            rest = unquoted(rest).unwrap_or(rest);
        }
        if rest.len() < line.text.len() {
            let shape = Shape {
                row_number: numbered.map(|numbered| numbered.number),
                printed_widths: printed.printed_widths,
                ..Shape::of(line.part(rest))
            };
            if shape.kind != LineKind::Prose || plain.is_some_and(|plain| plain.fits(&shape)) {
                return shape;
            }
        }
        printed
    }
}

/// Whether every row lies in a box that has both lids and both sides.
#[derive(Default)]
struct Boxes {
    /// Whether the line before was a lid, or a row under one.
    after_lid: bool,
    /// Whether the line before had sides, and its width, if it looked like a row.
    before: Option<(bool, usize)>,
    is_open: bool,
    closed: u64,
    is_broken: bool,
    /// Whether some row lacks sides, and whether any has a bar between every two cells, which needs no lids.
    lacks_sides: bool,
    has_bars: bool,
}

impl Boxes {
    fn see(&mut self, shape: &Shape, has_bars: bool) {
        let (line, text) = (&shape.line.text, shape.line.text.trim());
        let is_sided =
            text.len() > 1 && text.ends_with(SIDES) && (text.starts_with(SIDES) || Numbered::of(&shape.line).is_some());
        let is_lid =
            !is_sided && (shape.kind == LineKind::Rule || !text.is_ascii() || text.starts_with('+')) && is_lid(text);
        if is_sided && !(has_bars && line.starts_with(' ') && line.ends_with(' ')) {
            self.is_broken |= !self.is_open && !self.after_lid;
            (self.is_open, self.has_bars) = (true, self.has_bars || has_bars);
        } else {
            self.closed += u64::from(self.is_open && is_lid);
            self.is_broken |= std::mem::take(&mut self.is_open) && !is_lid;
            let may_be_row = shape.kind == LineKind::Symbols || shape.fielded.is_some() && shape.kind != LineKind::Rule;
            self.lacks_sides |= may_be_row
                && !is_lid
                && shape.kind != LineKind::Number
                && shape.kind != LineKind::Prose
                && !shape.is_ruler();
        }
        let is_packed = !is_lid && shape.kind == LineKind::Mixed && !text.contains(' ') && !shape.is_ruler();
        let before = std::mem::replace(&mut self.before, (is_sided || is_packed).then_some((is_sided, shape.width)));
        self.lacks_sides |= self.before.is_some() && before == Some((!is_sided, shape.width));
        self.after_lid = is_lid;
    }

    fn are_whole(&self) -> bool {
        !self.lacks_sides && (self.has_bars || self.closed > 0 && !self.is_broken)
    }
}
