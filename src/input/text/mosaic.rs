//! Characters that each show several cells: half blocks, and Braille's dots.

use super::characters::Characters;
use super::paint::PAINT;
use crate::input::line::{Colors, Line};

/// The family of characters in which a picture is printed with several cells to a character: 1x2
/// for half blocks, and 2x4 for Braille.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mosaic {
    HalfBlocks,
    Braille,
}

impl Mosaic {
    pub fn of(alphabet: &Characters) -> Option<Self> {
        let is_braille = |it: char| ('\u{2800}'..='\u{28ff}').contains(&it);
        match alphabet.iter().find(|&it| it != '█' && it != PAINT)? {
            '▀' | '▄' if alphabet.iter().all(|it| "▀▄█".contains(it) || it == PAINT) => {
                Some(Self::HalfBlocks)
            }
            _ => alphabet.iter().all(is_braille).then_some(Self::Braille),
        }
    }

    /// The cells that a character shows across and down.
    pub fn size(self) -> (usize, usize) {
        if self == Self::Braille {
            (2, 4)
        } else {
            (1, 2)
        }
    }

    /// Row `y` of those that `cells` show, as blocks and spaces. `cells` is a slice of `line`.
    pub fn row(self, line: &Line, cells: &str, y: usize) -> Line {
        /// The bit of each of Braille's dots, row after row.
        const DOTS: [[u32; 2]; 4] = [[0, 3], [1, 4], [2, 5], [6, 7]];
        let mut row = line.emptied();
        let start = line.range_of(cells).start;
        for (at, character) in cells.char_indices() {
            let colors = line.colors_at(start + at);
            for dot in &DOTS[y][..self.size().0] {
                let is_lit = match self {
                    _ if character == PAINT => false,
                    Self::HalfBlocks => character == '█' || character == ['▀', '▄'][y],
                    Self::Braille => character != ' ' && u32::from(character) >> dot & 1 == 1,
                };
                match is_lit {
                    true => row.push("█", Colors { fill: 0, ..colors }),
                    false if colors.fill != 0 => row.push("█", colors.filled()),
                    false => row.push(" ", Colors::NONE),
                }
            }
        }
        row
    }
}
