//! Splits a line into fields at its commas, tabs or other delimiters, and knows the words that
//! stand for a missing number. Tables and printed grids both use it.

use crate::model::symbol::{glyph_count, number};

/// What may stand between cells. All but the last are hard: two in a row have a blank cell between
/// them.
pub const DELIMITERS: [char; 5] = ['\t', ',', ';', '|', ' '];
// Their indices.
pub const TABS: usize = 0;
pub const COMMAS: usize = 1;
pub const SEMICOLONS: usize = 2;
pub const BARS: usize = 3;
pub const SPACES: usize = 4;

/// What programs and spreadsheets write where a number is missing or went wrong.
const GAP_WORDS: [&str; 28] = [
    "nan",
    "-nan",
    "+nan",
    "na",
    "n/a",
    "n.a.",
    "<na>",
    "none",
    "null",
    "nil",
    "missing",
    "undefined",
    "nan(ind)",
    "-nan(ind)",
    "nan(snan)",
    "1.#qnan",
    "-1.#ind",
    "#n/a",
    "#div/0!",
    "#value!",
    "#ref!",
    "#name?",
    "#num!",
    "#null!",
    "#spill!",
    "#calc!",
    "#error!",
    "err:502",
];

/// Whether `field` is a word for a missing number, in any case.
pub fn is_gap(field: &str) -> bool {
    field.len() > 1
        && GAP_WORDS
            .iter()
            .any(|word| word.eq_ignore_ascii_case(field))
}

/// Whether `field` is a number, or stands where one went wrong.
fn is_numeric(field: &str) -> bool {
    if let [byte] = field.as_bytes() {
        return byte.is_ascii_digit();
    }
    let is_infinite = || {
        field
            .strip_prefix('-')
            .unwrap_or(field)
            .eq_ignore_ascii_case("inf")
    };
    number(field).is_some() || is_gap(field) || is_infinite()
}

/// Whether `field` can be one cell: a single glyph, a number or a truth value.
pub fn is_cell(field: &str) -> bool {
    field.len() == 1 || !field.is_ascii() && glyph_count(field) == 1 || is_numeric(field)
}

/// The fields of `text`, without the spaces and quotes around them. Between hard delimiters a field
/// may be empty. `delimiter` is an index into [`DELIMITERS`].
pub fn fields(text: &str, delimiter: usize) -> Fields<'_> {
    Fields {
        rest: Some(text),
        delimiter: DELIMITERS[delimiter] as u8,
    }
}

/// The iterator that `fields` returns, which gives each field as a trimmed slice of the line.
#[derive(Clone)]
pub struct Fields<'a> {
    /// `None` after the last field.
    rest: Option<&'a str>,
    delimiter: u8,
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        loop {
            let rest = self.rest?;
            let mut end = find(rest.as_bytes(), self.delimiter);
            if rest.starts_with('"') {
                end = quoted_end(rest, end, self.delimiter);
            }
            self.rest = rest.get(end + 1..);
            let field = bare(&rest[..end]);
            if !field.is_empty() || self.delimiter != b' ' {
                return Some(field);
            }
        }
    }
}

impl DoubleEndedIterator for Fields<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.rest?;
            let cut = rest.bytes().rposition(|byte| byte == self.delimiter);
            self.rest = cut.map(|cut| &rest[..cut]);
            let field = bare(&rest[cut.map_or(0, |cut| cut + 1)..]);
            if !field.is_empty() || self.delimiter != b' ' {
                return Some(field);
            }
        }
    }
}

/// The lines of `text`, each of which ends in a line feed.
pub fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let end = find(rest.as_bytes(), b'\n');
        let line = &rest[..end];
        rest = rest.get(end + 1..)?;
        Some(line)
    })
}

/// The offset of the first `wanted` byte, or else the length. Fields are too short for a search
/// that must first be set up, so this looks at eight bytes at a time within a word.
#[inline]
fn find(bytes: &[u8], wanted: u8) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(wanted));
        // Subtracting 1 sets the top bit of a zero byte, and of no other before the first such.
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if zeros != 0 {
            return 8 * index + zeros.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len()
        + tail
            .iter()
            .position(|&byte| byte == wanted)
            .unwrap_or(tail.len())
}

/// The end of a field that opens `text` with a quote, and has its first delimiter at `end`. A quote
/// that is never closed, or that stands alone, is only a character.
#[cold]
fn quoted_end(text: &str, end: usize, delimiter: u8) -> usize {
    if end == 1 || text[..end].trim_end().ends_with('"') {
        return end;
    }
    let closing = text[end..].find('"').map(|at| end + at + 1);
    closing
        .filter(|&after| {
            text.as_bytes()
                .get(after)
                .is_none_or(|&next| next == delimiter)
        })
        .unwrap_or(end)
}

/// `field` without the spaces and quotes around it.
#[inline(always)]
fn bare(field: &str) -> &str {
    // White space and both quotes come before every digit and letter in ASCII.
    let is_plain = |byte: &u8| *byte > b'\'';
    if field.as_bytes().first().is_none_or(is_plain) && field.as_bytes().last().is_none_or(is_plain)
    {
        return field;
    }
    trimmed(field)
}

fn trimmed(field: &str) -> &str {
    let field = field.trim_matches([' ', '\t']);
    match field.as_bytes() {
        [open @ (b'"' | b'\''), _, .., close] if open == close => &field[1..field.len() - 1],
        _ => field,
    }
}

/// A line that reads as two or more cells with delimiters between them.
#[derive(Debug, Clone, Copy)]
pub struct Fielded {
    /// An index into [`DELIMITERS`].
    pub delimiter: usize,
    pub count: usize,
    pub numeric: bool,
    /// Whether an empty field comes before the last cell.
    pub has_holes: bool,
}

impl Fielded {
    pub fn of(text: &str) -> Option<Self> {
        if let Some(board) = Self::of_board(text) {
            return Some(board);
        }
        (0..DELIMITERS.len())
            .filter(|&delimiter| text.contains(DELIMITERS[delimiter]))
            .find_map(|delimiter| Self::with_delimiter(text, delimiter))
    }

    fn with_delimiter(text: &str, delimiter: usize) -> Option<Self> {
        // The fields up to the last that is not empty, and how many of those are not.
        let mut count = 0;
        let mut filled = 0;
        let mut numeric = true;
        for (index, field) in fields(text, delimiter).enumerate() {
            if field.is_empty() {
                continue;
            }
            if !is_cell(field) {
                return None;
            }
            numeric = numeric && is_numeric(field);
            count = index + 1;
            filled += 1;
        }
        // A tab before a lone field is indentation, and bars around one are walls.
        let cells = if matches!(delimiter, TABS | BARS) {
            filled
        } else {
            count
        };
        (cells > 1).then_some(Self {
            delimiter,
            count,
            numeric,
            has_holes: filled < count,
        })
    }

    /// Cells with tabs between them.
    pub fn of_list(text: &str) -> Self {
        let has_holes = fields(text, TABS).any(str::is_empty);
        Self {
            delimiter: TABS,
            count: fields(text, TABS).count(),
            numeric: false,
            has_holes,
        }
    }

    /// Bars at even steps with spaces for unlit cells, as in `| |X| |`. There may be no lit cell at
    /// all.
    fn of_board(text: &str) -> Option<Self> {
        let inside = text
            .trim_start()
            .strip_prefix('|')
            .and_then(|it| it.strip_suffix('|'))
            .unwrap_or(text);
        let (first, rest) = inside.split_once('|')?;
        let (middle, last) = rest.rsplit_once('|')?;
        let step = glyph_count(middle.split('|').next()?);
        let is_even = middle.split('|').all(|field| glyph_count(field) == step)
            && [first, last]
                .into_iter()
                .all(|field| glyph_count(field) <= step);
        let has_spaces = inside
            .split('|')
            .any(|field| !field.is_empty() && field.trim().is_empty());
        let filled = || fields(inside, BARS).filter(|field| !field.is_empty());
        (is_even && has_spaces && filled().all(is_cell)).then(|| Self {
            delimiter: BARS,
            count: inside.split('|').count(),
            numeric: filled().next().is_some() && filled().all(is_numeric),
            has_holes: true,
        })
    }
}
