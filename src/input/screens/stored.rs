//! Reads screens of text back from the spool, and turns their cells into the coloured characters
//! that are drawn.

use std::sync::Arc;

use super::cells::{Cell, SPACE, Sheet};
use crate::input::options::ReadOptions;
use crate::input::reel::Stored;
use crate::input::spool::Records;
use crate::input::text_colors::Emphasis;
use crate::model::symbol::Alphabet;
use crate::model::{Character, Color, Frame, Region, Result, Screen, Tone};

/// The spooled frames of text behind a finished reel, as `Screens::finish` leaves them.
pub struct StoredScreens {
    pub(super) records: Records,
    /// For each screen, the cells in which it differs from the one before.
    pub(super) changes: Vec<Option<Region>>,
    pub(super) typesetter: Typesetter,
}

impl StoredScreens {
    fn screen(&self, index: usize) -> Result<Screen> {
        let Sheet { cells, rows } = Sheet::from_bytes(&self.records.get(index)?);
        let characters = cells
            .into_iter()
            .map(|cell| self.typesetter.character(cell))
            .collect();
        Ok(Screen { characters, rows })
    }
}

impl Stored for StoredScreens {
    fn frame(&self, index: usize, canvas: Region) -> Result<Frame> {
        Ok(Frame::of(Arc::new(self.screen(index)?), canvas))
    }

    fn lit_count(&self, index: usize) -> Result<usize> {
        let screen = self.screen(index)?;
        Ok(screen
            .rows
            .iter()
            .flatten()
            .filter(|&&place| screen.characters[place as usize].is_lit())
            .count())
    }

    fn changed(&self, one: usize, other: usize) -> Option<Region> {
        let between = &self.changes[one.min(other) + 1..=one.max(other)];
        let changed = between
            .iter()
            .flatten()
            .copied()
            .reduce(|all, more| all.union(more));
        changed.or(Some(Region::between(0, 0, 1, 1)))
    }
}

/// Gives cells their texts and their tones.
pub struct Typesetter {
    /// The text of each glyph, by its number.
    texts: Vec<Arc<str>>,
    /// The colour that the user gave each glyph.
    chosen: Vec<Option<Color>>,
    /// A fill that stands for the terminal's ground.
    ground: Option<Color>,
}

impl Typesetter {
    pub(super) fn new(
        alphabet: &Alphabet,
        listed: &[Cell],
        ground: Option<Color>,
        options: &ReadOptions,
    ) -> Self {
        let mut chosen = vec![None; alphabet.texts.len()];
        for (characters, color) in &options.colors {
            let named = alphabet.named(characters);
            for (text, chosen) in alphabet.texts.iter().zip(&mut chosen) {
                if named.holds(text) {
                    *chosen = Some(*color);
                }
            }
        }
        let texts = alphabet
            .texts
            .iter()
            .map(|text| text.as_str().into())
            .collect();
        Self {
            texts,
            chosen,
            ground: ground.or(is_written_on_black(listed).then_some(Color::BLACK)),
        }
    }

    pub(super) fn character(
        &self,
        Cell {
            glyph,
            portion,
            colors,
        }: Cell,
    ) -> Character {
        let tone = |color: Color| {
            if Some(color) == self.ground {
                Tone::Ground
            } else {
                Tone::Own(color)
            }
        };
        let mut ink = match colors.stroke_color() {
            Some(color) if colors.has(Emphasis::Reversed) => tone(color),
            Some(color) => Tone::Own(color),
            None if colors.has(Emphasis::Reversed) => Tone::Ground,
            None => Tone::Text,
        };
        let mut fill = match colors.fill_color() {
            _ if colors.has(Emphasis::OnTextColor) => Tone::Text,
            Some(color) => tone(color),
            None => Tone::Ground,
        };
        match self.chosen[glyph as usize] {
            Some(color) if glyph == SPACE => fill = Tone::Own(color),
            Some(color) => ink = Tone::Own(color),
            None => {}
        }
        Character {
            text: self.texts[glyph as usize].clone(),
            portion,
            ink,
            fill,
            is_bold: colors.has(Emphasis::Bold),
            is_faint: colors.has(Emphasis::Faint),
            is_underlined: colors.has(Emphasis::Underlined),
        }
    }
}

/// Whether black lies behind most of the characters that have a fill. Curses has no colour without
/// a fill, so its programs name black where they mean the ground.
fn is_written_on_black(listed: &[Cell]) -> bool {
    let written = listed
        .iter()
        .filter(|cell| cell.glyph != SPACE && !cell.colors.has(Emphasis::Reversed));
    let fills: Vec<Color> = written
        .filter_map(|cell| cell.colors.fill_color())
        .collect();
    2 * fills.iter().filter(|&&fill| fill == Color::BLACK).count() > fills.len()
}
