//! Marks spaces that have a colour behind them as cells, since many programs print their cells so.
//! The terminal's own background is told apart from those.

use super::kind::has_word;
use crate::input::line::Line;
use crate::model::Color;

/// What stands for such a space in a row. A terminal never shows this character, and it is one byte
/// as a space is.
pub const PAINT: char = '\x7f';

/// The colour behind all the characters of the rows, if there is one. It is the screen's, and tells
/// nothing of a cell.
#[derive(Debug, Clone, Copy, Default)]
pub struct Ground(u32);

impl Ground {
    pub fn of(sample: &[Line]) -> Self {
        let mut fill = None;
        let mut has_characters = false;
        for line in sample
            .iter()
            .filter(|line| !line.colors.is_empty() && !has_prose(line))
        {
            for (at, character) in line.text.char_indices() {
                let own = line.colors_at(at).fill;
                if *fill.get_or_insert(own) != own {
                    return Self::default();
                }
                has_characters |= character != ' ';
            }
        }
        Self(fill.filter(|_| has_characters).unwrap_or(0))
    }

    pub fn color(self) -> Option<Color> {
        (self.0 != 0).then(|| crate::input::raster::color_of(self.0))
    }

    /// Puts [`PAINT`] in place of each space that has another colour behind it, unless that only
    /// highlights words.
    pub fn mark_paint(self, line: &mut Line) {
        if line.colors.is_empty() {
            return;
        }
        let is_painted = |at: usize| line.colors_at(at).without_fill(self.0).fill != 0;
        if !line.text.match_indices(' ').any(|(at, _)| is_painted(at)) {
            return;
        }
        let words = if has_prose(line) {
            highlighted_words(line)
        } else {
            0..0
        };
        let mark = |(at, character): (usize, char)| {
            if character == ' ' && is_painted(at) && !words.contains(&at) {
                PAINT
            } else {
                character
            }
        };
        line.text = line.text.char_indices().map(mark).collect();
    }

    /// The fill that cells should be read without.
    pub fn fill(self) -> u32 {
        self.0
    }
}

fn has_prose(line: &Line) -> bool {
    line.text.split(' ').any(has_word)
}

/// The bytes from the first letter to the last character, with the spaces around them that have the
/// same colour behind.
fn highlighted_words(line: &Line) -> std::ops::Range<usize> {
    let fill = |at: usize| line.colors_at(at).fill;
    let first = line.text.find(char::is_alphabetic).unwrap_or(0);
    let last = line.text.trim_end().len().saturating_sub(1);
    let start = (0..first)
        .rev()
        .find(|&at| fill(at) != fill(first))
        .map_or(0, |at| at + 1);
    let end = (last..line.text.len())
        .find(|&at| fill(at) != fill(last))
        .unwrap_or(line.text.len());
    start..end
}
