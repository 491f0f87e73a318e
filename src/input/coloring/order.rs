//! Puts the symbols in the order of their swatches: the background, the ink, and then the others.
//!
//! Programs do not say which of their characters is the unlit cell, so it is guessed from what they
//! usually print: a dot, a word such as `dead`, or a faint character such as `0`.

use std::cmp::Reverse;

use super::Coloring;
use crate::input::fields::is_gap;
use crate::model::hues::{DOTS, FAINT, SOLID};
use crate::model::symbol::{glyphs, number};

const UNLIT_WORDS: [&str; 4] = ["dead", "empty", "off", "white"];

impl Coloring<'_> {
    /// The value of each swatch's symbol. The first two, the background and the ink, may have none.
    pub(super) fn order(&self) -> Vec<Option<usize>> {
        // Walls and letters on a colour are never the background.
        let mut walls = Vec::new();
        let mut letters = Vec::new();
        let mut plain = Vec::new();
        for value in self.commonest_first() {
            if self.walls.include(self.text(value)) {
                walls.push(value);
            } else if self.is_letter_on_a_color(self.symbol(value)) {
                letters.push(value);
            } else {
                plain.push(value);
            }
        }
        let are_all_plain = walls.is_empty() && letters.is_empty();
        let background = self.find_background(&plain, are_all_plain);
        let background = background.map(|index| plain.remove(index));

        // The walls come first, so that a wall is the ink unless something is solid.
        let mut others = [walls, plain, letters].concat();
        let ink = self.find_ink(&others).map(|index| others.remove(index));
        others.sort_by_key(|&value| (self.text(value), self.symbol(value).colors));

        let mut order = vec![background, ink];
        order.extend(others.into_iter().map(Some));
        order
    }

    /// The values of all printed symbols. Those that the terminal coloured come after the others.
    fn commonest_first(&self) -> Vec<usize> {
        let mut values: Vec<usize> = (1..self.symbols.len()).collect();
        values.sort_by_key(|&value| {
            let (symbol, count) = &self.symbols[value];
            let is_colored = self.terminal_color(symbol) != 0;
            (is_colored, Reverse(count), &symbol.text, symbol.colors)
        });
        values
    }

    /// The index in `values` of the unlit symbol, or `None` if only blank cells are unlit.
    fn find_background(&self, values: &[usize], are_all_plain: bool) -> Option<usize> {
        if self.has_blanks && self.is_binary {
            return None;
        }
        let dot = self.find_glyph(values, DOTS);
        if dot.is_some() || self.has_blanks {
            return dot;
        }
        let is_unlit_word = |text: &str| {
            UNLIT_WORDS
                .iter()
                .any(|word| word.eq_ignore_ascii_case(text))
        };
        if let Some(word) = self.find_text(values, is_unlit_word) {
            return Some(word);
        }
        if let Some(faint) = self.find_faint(values) {
            return Some(faint);
        }
        if self.texts.len() == 2
            && are_all_plain
            && let Some(weaker) = self.find_weaker_of_two(values)
        {
            return Some(weaker);
        }
        // Among numbers, a word such as `null` stands for a missing one, and not for an unlit cell.
        self.find_text(values, is_gap)
            .filter(|_| self.scale.is_none())
    }

    fn find_faint(&self, values: &[usize]) -> Option<usize> {
        let index = self.find_glyph(values, FAINT)?;
        // A character that may be either faint or solid is lit when there is no other.
        let is_lit_alone = self.texts.len() == 1 && SOLID.contains(self.text(values[index]));
        (!is_lit_alone).then_some(index)
    }

    /// Of two numbers it is the lower, and otherwise the commonest symbol that is not solid.
    fn find_weaker_of_two(&self, values: &[usize]) -> Option<usize> {
        match &self.scale {
            Some(scale) if scale.count == 2 => {
                self.find_text(values, |text| number(text) == Some(scale.low))
            }
            _ => self.find_text(values, |text| !SOLID.contains(text)),
        }
    }

    /// The index in `values` of a solid symbol, or else of the first.
    fn find_ink(&self, values: &[usize]) -> Option<usize> {
        if values.is_empty() {
            return None;
        }
        Some(self.find_glyph(values, SOLID).unwrap_or(0))
    }

    /// The index in `values` of the first of the `wanted` glyphs that is there at all.
    fn find_glyph(&self, values: &[usize], wanted: &str) -> Option<usize> {
        glyphs(wanted).find_map(|glyph| self.find_text(values, |text| text == glyph))
    }

    fn find_text(&self, values: &[usize], is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        values.iter().position(|&value| is_wanted(self.text(value)))
    }
}
