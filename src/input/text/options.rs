//! What the user says of printed frames.

use super::kind::LineKind;
use super::shape::Shape;
use crate::input::line::Line;
use crate::model::{Color, Palette, names};

/// How a printed row is cut into cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// A cell for each character.
    Characters,
    /// A cell for each two columns of a terminal.
    Pairs,
    /// Cells with spaces, commas or tabs between them.
    Fields,
}

names!(Split, "a way to split rows", Characters = "characters", Pairs = "pairs", Fields = "fields");

/// Whatever is left open is guessed.
#[derive(Debug, Clone, Default)]
pub struct TextOptions {
    /// Nothing is guessed.
    pub is_literal: bool,
    /// The line between frames. An empty one means empty lines.
    pub separator: Option<String>,
    /// The rows in each frame.
    pub rows: Option<usize>,
    /// Each call of [`TextReader::read`](super::TextReader::read) gives one frame.
    pub is_cut_by_caller: bool,
    pub split: Option<Split>,
    /// Whether what looks like row numbers and column rulers is cells.
    pub keeps_labels: bool,
    /// Whether terminal colours colour the cells. If it is not said, they do not, and a note says what that hides.
    pub keeps_ansi: Option<bool>,
    /// Characters and their colour. The last to name a character wins.
    pub colors: Vec<(String, Color)>,
    pub palette: Option<Palette>,
    /// The most frames to read.
    pub most: Option<usize>,
}

impl TextOptions {
    /// A separator with a word in it may go on, as `Step` does in `Step 12`.
    pub(super) fn is_separator(&self, line: &Line) -> bool {
        self.separator.as_deref().map(str::trim).is_some_and(|separator| {
            let text = line.text.trim();
            !separator.is_empty()
                && (text == separator || separator.contains(char::is_alphabetic) && text.starts_with(separator))
        })
    }

    pub(super) fn shape(&self, line: Line) -> Shape {
        if self.is_separator(&line) { Shape { kind: LineKind::Separator, ..Shape::of(line) } } else { Shape::of(line) }
    }
}
