//! What the user says of how frames are cut and coloured.

use super::line::Line;
use crate::model::{Color, Encoding, Palette, RegionSpec, names, rounded};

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

names!(
    Split,
    "a way to split rows",
    Characters = "characters",
    Pairs = "pairs",
    Fields = "fields"
);

/// How to read an input that could be meant in two ways.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadAs {
    /// An array with three axes is frames of numbers.
    Stack,
    /// An array with three axes is one picture, with an axis of three or four colours.
    Color,
    /// Text is a grid of cells, and whatever lies around that is left out.
    Grid,
    /// Text is drawn as a terminal shows it.
    Screen,
}

names!(
    ReadAs,
    "a way to read",
    Stack = "stack",
    Color = "color",
    Grid = "grid",
    Screen = "screen"
);

/// Whatever is left open is guessed.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// Of text, and of lists of files. If it is not said, it is UTF-8.
    pub encoding: Option<Encoding>,
    /// Nothing is guessed.
    pub is_literal: bool,
    /// The line between frames. An empty one means empty lines.
    pub separator: Option<String>,
    /// The rows in each frame.
    pub rows: Option<usize>,
    /// Each text that is read gives one frame.
    pub is_cut_by_caller: bool,
    pub split: Option<Split>,
    /// Whether what looks like row numbers and column rulers is cells.
    pub keeps_labels: bool,
    /// Whether terminal colours colour the cells. If it is not said, they do in a recording, or
    /// where cells differ only by them.
    pub keeps_ansi: Option<bool>,
    /// Characters and their colour. The last to name a character wins.
    pub colors: Vec<(String, Color)>,
    pub palette: Option<Palette>,
    /// What stands in for a palette that is not given.
    pub usual_palette: Palette,
    pub range: Option<(Option<f64>, Option<f64>)>,
    pub is_logarithmic: bool,
    /// Whether the page around a field of numbers stays plain, rather than taking the colour of
    /// zero.
    pub has_plain_ground: bool,
    /// Whether the lines that become captions are drawn, and so are not lost.
    pub shows_captions: bool,
    /// Whether the text lists places.
    pub are_points: bool,
    /// The columns of places, with commas between them. They imply that the input lists places.
    pub using: Option<String>,
    /// The only cells that will be drawn, if that is known.
    pub view: Option<RegionSpec>,
    /// Which of an archive's arrays to read.
    pub array: Option<String>,
    pub read_as: Option<ReadAs>,
    /// The most frames to read.
    pub most: Option<usize>,
}

impl ReadOptions {
    pub(super) fn lists_places(&self) -> bool {
        self.are_points || self.using.is_some()
    }

    /// The numbers at the palette's two ends, as far as they are given.
    pub(super) fn ends(&self) -> (Option<f64>, Option<f64>) {
        self.range.unwrap_or_default()
    }

    /// Whether even a few numbers keep their distances along the palette, with no end given.
    pub(super) fn is_linear(&self) -> bool {
        self.range == Some((None, None))
    }

    /// Whether anything is said of the colours of numbers.
    pub(super) fn has_scale(&self) -> bool {
        self.palette.is_some() || self.is_linear() || self.is_measured()
    }

    /// Whether anything is said that colours cannot obey.
    pub(super) fn colors_numbers(&self) -> bool {
        self.palette.is_some() || self.is_logarithmic || !self.colors.is_empty()
    }

    /// Whether a number's colour must follow from its size.
    pub(super) fn is_measured(&self) -> bool {
        self.ends() != (None, None) || self.is_logarithmic
    }

    /// The range as it is typed.
    pub(super) fn range_text(&self) -> Option<String> {
        let [low, high] = [self.ends().0, self.ends().1]
            .map(|end| end.map_or_else(String::new, |end| rounded(end, 17)));
        (self.ends() != (None, None)).then(|| format!("{low}:{high}"))
    }

    pub(super) fn is_separator(&self, line: &Line) -> bool {
        self.is_separator_text(&line.text)
    }

    /// A separator with a word in it may go on, as `Step` does in `Step 12`.
    pub(super) fn is_separator_text(&self, line: &str) -> bool {
        self.separator
            .as_deref()
            .map(str::trim)
            .is_some_and(|separator| {
                let text = line.trim();
                !separator.is_empty()
                    && (text == separator
                        || separator.contains(char::is_alphabetic) && text.starts_with(separator))
            })
    }
}
