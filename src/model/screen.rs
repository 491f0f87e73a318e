//! A frame as a terminal shows it: a character in each cell, in one colour on another.
//!
//! There may be any number of different characters, far more than there are swatches. So as a
//! [`Source`] a screen only says which cells show anything, and whatever draws or writes it asks
//! for the [characters](Source::screen).

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::{Axis, BACKGROUND, Color, Filter, INK, Painter, Source, Tint, Window};

/// How many times taller than wide a terminal's cell is.
pub const CELL_HEIGHT: f64 = 2.0;

/// A colour on a screen. An output chooses the two that the program left to the terminal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tone {
    Ground,
    Text,
    Own(Color),
}

impl Tone {
    /// `swatches` are the plan's, as the output has recoloured them.
    pub fn color(self, swatches: &[Color]) -> Color {
        match self {
            Self::Ground => swatches[usize::from(BACKGROUND)],
            Self::Text => swatches[usize::from(INK)],
            Self::Own(color) => color,
        }
    }
}

/// The part of a character that lies in a cell. A wide one takes two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Portion {
    Whole,
    Left,
    Right,
}

/// What one cell of a screen holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Character {
    pub text: Arc<str>,
    pub portion: Portion,
    pub ink: Tone,
    pub fill: Tone,
    pub is_bold: bool,
    pub is_faint: bool,
    pub is_underlined: bool,
}

impl Character {
    /// The share of its cell that it inks evenly, if it is a space, a shade or a whole block.
    pub fn even_share(&self) -> Option<f64> {
        match &*self.text {
            " " | "\u{2800}" => Some(0.0),
            "░" => Some(0.25),
            "▒" => Some(0.5),
            "▓" => Some(0.75),
            "█" => Some(1.0),
            _ => None,
        }
    }

    pub fn is_lit(&self) -> bool {
        self.fill != Tone::Ground || self.even_share() != Some(0.0)
    }

    /// What it looks like from far off.
    fn mean(&self, swatches: &[Color]) -> Color {
        const LETTER_SHARE: f64 = 0.4;
        self.fill.color(swatches).mix(
            self.ink.color(swatches),
            self.even_share().unwrap_or(LETTER_SHARE),
        )
    }
}

/// The different characters on all the screens of a reel.
#[derive(Debug)]
pub struct Repertoire {
    pub characters: Vec<Character>,
    /// Whether those are all of them, and not just the first of very many.
    pub is_complete: bool,
}

pub struct Screen {
    /// The first is blank.
    pub characters: Vec<Character>,
    /// Each cell's place in `characters`. Rows may be of any lengths, and all beyond them is blank.
    pub rows: Vec<Vec<u32>>,
}

impl Screen {
    /// The most cells across a pixel at which characters are still drawn. Smaller ones are only
    /// their mean colours.
    const FARTHEST_DRAWN: f64 = 0.5;

    /// The place in `characters` of what a cell holds.
    #[inline]
    pub fn place(&self, x: i128, y: i128) -> u32 {
        let row = usize::try_from(y).ok().and_then(|y| self.rows.get(y));
        let place = row
            .zip(usize::try_from(x).ok())
            .and_then(|(row, x)| row.get(x));
        place.copied().unwrap_or(0)
    }

    pub fn at(&self, x: i128, y: i128) -> &Character {
        &self.characters[self.place(x, y) as usize]
    }

    /// The characters of `columns` cells from `x` in row `y`, each once. Half of a wide one shows
    /// as a space.
    pub fn row(
        &self,
        x: i128,
        y: i128,
        columns: usize,
    ) -> impl Iterator<Item = (&str, &Character)> {
        let last = x + columns as i128 - 1;
        (x..=last).filter_map(move |column| {
            let character = self.at(column, y);
            match character.portion {
                // A narrow sign needs its mark again, to take both columns.
                Portion::Right if column > x => {
                    (character.text.width() == 1).then_some(("\u{fe0f}", character))
                }
                Portion::Right => Some((" ", character)),
                Portion::Left if column == last => Some((" ", character)),
                Portion::Left | Portion::Whole => Some((&*character.text, character)),
            }
        })
    }
}

impl Source for Screen {
    fn fill(&self, window: Window, out: &mut [u8]) {
        for (y, row) in (window.y..).zip(out.chunks_exact_mut(window.width)) {
            for (x, cell) in (window.x..).zip(row) {
                *cell = if self.at(x, y).is_lit() {
                    INK
                } else {
                    BACKGROUND
                };
            }
        }
    }

    fn far_view(&self, units_per_pixel: f64) -> Option<&dyn Painter> {
        (units_per_pixel > Self::FARTHEST_DRAWN).then_some(self)
    }

    fn screen(&self) -> Option<&Screen> {
        Some(self)
    }
}

impl Painter for Screen {
    fn paint(&self, x: &Axis, y: &Axis, _filter: Filter, colors: &[Color], out: &mut [Color]) {
        let means: Vec<Tint> = self
            .characters
            .iter()
            .map(|character| character.mean(colors).into())
            .collect();
        let columns = x.covers();
        for (down, row) in y.covers().iter().zip(out.chunks_exact_mut(x.len())) {
            for (across, pixel) in columns.iter().zip(row) {
                *pixel = across
                    .mean_with(down, |x, y| means[self.place(x, y) as usize])
                    .into();
            }
        }
    }
}
