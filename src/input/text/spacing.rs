//! Learns where spaces stand in a grid's rows, so that the first words of a caption are not taken
//! for a row with a remark. In `X to move`, the `X to ` is as wide as a row of `X . O`.

use super::shape::Shape;
use crate::input::fields::Fielded;

/// Where spaces stand in all the rows that have no remark.
#[derive(Debug, Clone, Copy, Default)]
pub enum Spacing {
    /// Anywhere, or too few rows show where.
    #[default]
    Free,
    /// Never between two cells.
    Packed,
    /// Only around so many fields.
    Fields(usize),
}

impl Spacing {
    /// `lines` are those that could end at the grid's right edge, with a remark or without.
    pub fn of(lines: &[&Shape]) -> Self {
        let bare: Vec<&&Shape> = lines.iter().filter(|line| line.may_be_row()).collect();
        if 2 * bare.len() <= lines.len() {
            return Self::Free;
        }
        let count_of = |row: &Shape| row.fielded.map(|fielded| fielded.count);
        let first_count = count_of(bare[0]);
        let has_inner_space = |row: &Shape| row.line.text.trim().contains(' ');
        match first_count {
            Some(count) if bare.iter().all(|row| count_of(row) == first_count) => {
                Self::Fields(count)
            }
            _ if bare.iter().any(|row| has_inner_space(row)) => Self::Free,
            _ => Self::Packed,
        }
    }

    /// Whether `text`, which lies between the grid's edges, is spaced as words are and as no row is.
    pub fn shows_a_phrase(self, text: &str) -> bool {
        let text = text.trim();
        let is_like_words =
            text.starts_with(char::is_alphanumeric) && text.contains(' ') && !text.contains("  ");
        let is_like_rows = match self {
            Self::Free => true,
            Self::Packed => false,
            Self::Fields(count) => Fielded::of(text).is_some_and(|own| own.count == count),
        };
        is_like_words && !is_like_rows
    }
}
