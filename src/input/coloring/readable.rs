//! What keeps a printed grid readable: its ground, its lines, and the letters on its coloured cells.

use rustc_hash::FxHashMap;

use super::Coloring;
use crate::input::raster::color_of;
use crate::input::symbol::Symbol;
use crate::input::text_colors::Emphasis;
use crate::model::hues::DOTS;
use crate::model::symbol::is_box_drawing;
use crate::model::{Color, Letter, Swatch, UsualStyle};

/// Lighter colours than this are weak on white, and darker ones than that are lost on a dark ground.
const PALE: f64 = 0.55;
const DEEP: f64 = 0.15;

impl Coloring<'_> {
    /// `order` has the value of each swatch's symbol. The swatches of letters take the colours that they have as flat cells.
    pub(super) fn usual_style(&self, order: &[Option<usize>], swatches: &mut [Swatch]) -> UsualStyle {
        let is_line = |text: &&str| text.parse().is_ok_and(is_box_drawing);
        let is_wall = |&index: &usize| swatches[index].is_free && self.walls.include(&swatches[index].text);
        let mut style = UsualStyle {
            is_dark: self.is_made_for_the_dark(),
            is_ruled: self.is_ruled,
            lines: self.texts.iter().copied().filter(is_line).collect(),
            one_color: (1..swatches.len()).filter(is_wall).collect(),
            letters: Vec::new(),
        };
        let mut kinds_of_color: FxHashMap<Color, usize> = FxHashMap::default();
        for swatch in swatches.iter() {
            *kinds_of_color.entry(swatch.color).or_default() += 1;
        }
        for (index, value) in order.iter().enumerate().skip(1) {
            let Some(letter) = value.and_then(|value| self.letter(index, &self.symbols[value].0)) else { continue };
            // Where cells are too small for letters, only its own colour can tell it from its ground.
            if kinds_of_color[&letter.fill] > 1 {
                swatches[index].color = letter.ink.unwrap_or(letter.fill.mix(letter.fill.contrasting(), 0.5));
            }
            style.letters.push(letter);
        }
        style
    }

    /// `None` unless the cell takes the colour behind its character, which would hide that.
    fn letter(&self, swatch: usize, Symbol { text, colors }: &Symbol) -> Option<Letter> {
        let fill = colors.fill_color().filter(|_| colors.fill != self.usual_fill && !self.is_given_a_color(text))?;
        let is_blank = text.trim().is_empty() || "█░▒▓".contains(text) || DOTS.contains(text);
        let ink = colors.stroke_color();
        (!is_blank && ink != Some(fill)).then_some(Letter { swatch, ink, fill })
    }

    /// Whether the program wrote on a dark colour, or more of its cells would be weak on white than lost in the dark.
    fn is_made_for_the_dark(&self) -> bool {
        let is_reversed = self.symbols.iter().any(|(symbol, _)| symbol.colors.has(Emphasis::OnTextColor));
        let usual_fill = (self.usual_fill != 0 && !is_reversed).then(|| color_of(self.usual_fill));
        if let Some(ground) = self.ground.or(usual_fill) {
            return ground.lightness() < 0.5;
        }
        let (mut pale, mut deep) = (0, 0);
        for (symbol, count) in self.symbols.iter().filter(|(symbol, _)| !self.is_given_a_color(&symbol.text)) {
            let Some(color) = Some(self.terminal_color(symbol)).filter(|&value| value != 0).map(color_of) else {
                continue;
            };
            pale += if color.lightness() > PALE { *count } else { 0 };
            deep += if color.lightness() < DEEP { *count } else { 0 };
        }
        pale > deep
    }
}
