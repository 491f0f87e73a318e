//! The characters that a rulebook uses for its cells, and their colours. A cell's value is the
//! index of its character.

use std::sync::Arc;

use crate::model::hues::{self, DOTS, FAINT, SOLID};
use crate::model::symbol::{Named, glyphs};
use crate::model::{Color, Key, Kind, Swatch, emoji};

/// Counting squares a matrix with a row and a column for each.
pub const MOST_SYMBOLS: usize = 64;

/// The first is the background. It is empty if no character stands for that.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Symbols(Vec<String>);

impl Symbols {
    pub fn plain() -> Self {
        Self(vec![".".into(), "#".into()])
    }

    /// For the different `texts` that have rules, of which `start` is one.
    pub fn of(mut texts: Vec<&str>, start: &str) -> Self {
        let first_of = |texts: &[&str], listed: &str| {
            glyphs(listed).find_map(|it| texts.iter().position(|&text| text == it))
        };
        let other_of_two = || {
            texts
                .iter()
                .rposition(|&text| text != start)
                .filter(|_| texts.len() == 2)
        };
        let background = first_of(&texts, DOTS)
            .or(first_of(&texts, FAINT))
            .filter(|_| texts.len() > 1);
        let background = background
            .or_else(other_of_two)
            .map_or("", |at| texts.remove(at));
        let ink = texts.remove(first_of(&texts, SOLID).unwrap_or(0));
        Self(
            [background, ink]
                .into_iter()
                .chain(texts)
                .map(String::from)
                .collect(),
        )
    }

    pub fn is_plain(&self) -> bool {
        self.0 == [".", "#"]
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn value_of(&self, text: &str) -> Option<u8> {
        self.0
            .iter()
            .position(|known| known == text)
            .map(|value| value as u8)
    }

    pub fn text_of(&self, value: u8) -> &str {
        &self.0[usize::from(value)]
    }

    /// Whether any of `characters` is among these.
    pub fn has_any(&self, characters: &str) -> bool {
        self.0
            .iter()
            .any(|text| Named::new(characters, false, false).holds(text))
    }

    /// Of the `asked` colours, the last to name a character wins.
    pub fn swatches(&self, asked: &[(String, Color)]) -> Vec<Swatch> {
        let meant = |text: &str| {
            asked
                .iter()
                .rfind(|(named, _)| Named::new(named, false, false).holds(text))
                .map(|it| it.1)
        };
        let texts: Vec<&str> = self.0.iter().map(String::as_str).collect();
        let given: Vec<Option<Color>> = texts.iter().map(|text| meant(text)).collect();
        // A book may use a square, a disc and a heart for parts of one tile, so emoji of one colour
        // keep it.
        let shown = |text: &str| {
            emoji::color(text).filter(|color| ![Color::WHITE, Color::BLACK].contains(color))
        };
        let kept: Vec<Option<Color>> = texts
            .iter()
            .zip(&given)
            .map(|(text, given)| given.or(shown(text)))
            .collect();
        let colors = hues::of_swatches(&texts, &kept, self.count() == 2);
        let swatch = |index: usize| Swatch {
            is_free: given[index].is_none(),
            ..Swatch::new(colors[index], texts[index])
        };
        (0..texts.len()).map(swatch).collect()
    }

    /// `None` for plain black and white.
    pub fn key(&self, swatches: &[Swatch]) -> Option<Arc<Key>> {
        let kind = |(swatch, Swatch { color, text, .. }): (usize, &Swatch)| Kind {
            name: text.clone(),
            swatch,
            color: *color,
        };
        let kinds: Vec<Kind> = swatches
            .iter()
            .enumerate()
            .map(kind)
            .filter(|kind| !kind.name.is_empty())
            .collect();
        (!self.is_plain()).then(|| Key::of_kinds(kinds).into())
    }
}
