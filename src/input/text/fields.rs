//! The pieces of a line: its columns, and fields between delimiters.

use unicode_width::UnicodeWidthChar;

use crate::model::symbol::{glyph_count, number};

/// What may stand between cells. All but the last are hard: two in a row have a blank cell between them.
pub const DELIMITERS: [char; 5] = ['\t', ',', ';', '|', ' '];
/// The index of the bar in [`DELIMITERS`].
pub const BARS: usize = 3;
/// The index of the space in [`DELIMITERS`].
pub const SPACES: usize = 4;

/// The columns that a terminal gives `glyph`, which go by its first character.
pub fn columns_of(glyph: &str) -> usize {
    glyph.chars().next().and_then(UnicodeWidthChar::width).map_or(1, |width| width.max(1))
}

/// Whether `glyph` takes one column but is drawn over two, so that some programs put a space after it.
pub fn overhangs(glyph: &str) -> bool {
    columns_of(glyph) == 1 && glyph.contains(|it| matches!(it, '\u{fe0f}' | '◻' | '◼' | '\u{1f000}'..))
}

/// Whether `field` is a number, or stands where one went wrong.
fn is_numeric(field: &str) -> bool {
    number(field).is_some()
        || ["nan", "-nan", "inf", "-inf", "none", "null"].iter().any(|it| it.eq_ignore_ascii_case(field))
}

/// Whether `field` can be one cell: a single glyph, a number or a truth value.
pub fn is_cell(field: &str) -> bool {
    field.len() == 1 || is_numeric(field) || !field.is_ascii() && glyph_count(field) == 1
}

/// The fields of `text`, without the spaces and quotes around them. Between hard delimiters a field may be empty.
pub fn fields(text: &str, delimiter: usize) -> impl DoubleEndedIterator<Item = &str> {
    fn bare(field: &str) -> &str {
        let field = field.trim_matches([' ', '\t']);
        match field.as_bytes() {
            [open @ (b'"' | b'\''), _, .., close] if open == close => &field[1..field.len() - 1],
            _ => field,
        }
    }
    text.split(DELIMITERS[delimiter]).map(bare).filter(move |field| delimiter != SPACES || !field.is_empty())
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
        let with = |delimiter: usize| {
            let (mut count, mut filled, mut numeric) = (0, 0, true);
            for (index, field) in fields(text, delimiter).enumerate().filter(|(_, field)| !field.is_empty()) {
                is_cell(field).then_some(())?;
                numeric = numeric && is_numeric(field);
                (count, filled) = (index + 1, filled + 1);
            }
            // A tab before a lone field is indentation, and bars around one are walls.
            let fewest = if delimiter == 0 || delimiter == BARS { filled } else { count };
            (fewest > 1).then_some(Self { delimiter, count, numeric, has_holes: filled < count })
        };
        let mut present = (0..DELIMITERS.len()).filter(|&delimiter| text.contains(DELIMITERS[delimiter]));
        Self::of_board(text).or_else(|| present.find_map(with))
    }

    /// Cells with tabs between them.
    pub fn of_list(text: &str) -> Self {
        let has_holes = fields(text, 0).any(str::is_empty);
        Self { delimiter: 0, count: fields(text, 0).count(), numeric: false, has_holes }
    }

    /// Bars at even steps with spaces for unlit cells, as in `| |X| |`. There may be no lit cell at all.
    fn of_board(text: &str) -> Option<Self> {
        let inside = text.trim_start().strip_prefix('|').and_then(|it| it.strip_suffix('|')).unwrap_or(text);
        let (first, rest) = inside.split_once('|')?;
        let (middle, last) = rest.rsplit_once('|')?;
        let step = glyph_count(middle.split('|').next()?);
        let is_even = middle.split('|').all(|field| glyph_count(field) == step)
            && [first, last].into_iter().all(|field| glyph_count(field) <= step);
        let has_spaces = inside.split('|').any(|field| !field.is_empty() && field.trim().is_empty());
        let filled = || fields(inside, BARS).filter(|field| !field.is_empty());
        (is_even && has_spaces && filled().all(is_cell)).then(|| Self {
            delimiter: BARS,
            count: inside.split('|').count(),
            numeric: filled().next().is_some() && filled().all(is_numeric),
            has_holes: true,
        })
    }
}
