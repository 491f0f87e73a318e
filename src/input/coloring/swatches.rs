//! Gives each symbol its colour, and the text that stands for it in an output of text.
//!
//! A colour is *meant* if the user, the terminal or the scale of numbers gives it. Any other is
//! chosen here, and a theme is free to replace it.

use super::Coloring;
use crate::input::line::Colors;
use crate::input::raster::color_of;
use crate::input::symbol::Symbol;
use crate::model::symbol::{glyph_count, number};
use crate::model::{Color, Swatch, hues};

/// The indices of the first two swatches.
const BACKGROUND: usize = 0;
const INK: usize = 1;

/// The colour of walls where other cells are black.
const WALL_BESIDE_INK: Color = Color::hex(0x6b7686);

impl Coloring<'_> {
    /// `order` has the value of each swatch's symbol. The background and the ink may have none.
    pub(super) fn swatches(&self, order: &[Option<usize>]) -> Vec<Swatch> {
        let stand_ins = [uncolored(self.blank_text()), uncolored("#")];
        let mut symbols = Vec::with_capacity(order.len());
        for (index, &value) in order.iter().enumerate() {
            symbols.push(match value {
                Some(value) => self.symbol(value),
                None => &stand_ins[index],
            });
        }
        let texts: Vec<&str> = symbols.iter().map(|symbol| &symbol.text[..]).collect();
        let meant = self.meant_colors(&symbols);
        let colors = self.all_colors(&texts, &meant);
        let widest = self.all_texts().map(glyph_count).max().unwrap_or(1);

        let swatch = |(index, color): (usize, Color)| Swatch {
            color,
            symbol: self.output_text(&texts, index, widest),
            text: match order[index] {
                Some(_) => texts[index].to_owned(),
                None => String::new(),
            },
            is_free: meant[index].is_none(),
        };
        colors.into_iter().enumerate().map(swatch).collect()
    }

    fn meant_colors(&self, symbols: &[&Symbol]) -> Vec<Option<Color>> {
        let indexed = symbols.iter().enumerate();
        let mut meant: Vec<Option<Color>> = indexed
            .map(|(index, symbol)| self.meant_color(symbol, index))
            .collect();

        // In a grid that is printed in one colour, only the lit cells take it.
        let unlit = symbols[BACKGROUND];
        let lit = symbols[INK];
        let unlit_color = self.terminal_color(unlit);
        let is_one_color = unlit_color != 0 && unlit_color == self.terminal_color(lit);
        if is_one_color && unlit.text != lit.text {
            meant[BACKGROUND] = self.meant_color(&uncolored(&unlit.text), BACKGROUND);
        }
        meant
    }

    /// The colour that the user, the terminal or the scale gives the symbol of swatch `index`.
    fn meant_color(&self, symbol: &Symbol, index: usize) -> Option<Color> {
        self.color_from_user(&symbol.text)
            .or_else(|| self.color_from_terminal(symbol, index))
            .or_else(|| self.color_from_scale(&symbol.text))
    }

    fn color_from_terminal(&self, symbol: &Symbol, index: usize) -> Option<Color> {
        let own = self.terminal_color(symbol);
        if own != 0 {
            return Some(color_of(own));
        }
        let ground = self.ground?;
        match index {
            BACKGROUND => Some(ground),
            INK if ground.lightness() < 0.5 => Some(Color::WHITE),
            _ => None,
        }
    }

    /// NaN and the infinities lie on no scale, but a palette may have colours for them.
    fn color_from_scale(&self, text: &str) -> Option<Color> {
        if let Some(value) = number(text) {
            return self.scale.as_ref().map(|scale| scale.color(value));
        }
        let extremes = self.options.palette.as_ref()?.extremes;
        match text.parse::<f64>().ok()? {
            f64::INFINITY => extremes.bad.or(extremes.over),
            f64::NEG_INFINITY => extremes.bad.or(extremes.under),
            value => extremes.bad.filter(|_| value.is_nan()),
        }
    }

    /// Fills in the colours that are not `meant`: by a symbol's role, or else by its characters.
    fn all_colors(&self, texts: &[&str], meant: &[Option<Color>]) -> Vec<Color> {
        let known: Vec<Option<Color>> = (0..texts.len())
            .map(|index| meant[index].or_else(|| self.color_by_role(texts, index)))
            .collect();
        hues::of_swatches(texts, &known, self.is_binary)
    }

    /// The colour of walls and of the blank cell, which does not follow from their characters.
    fn color_by_role(&self, texts: &[&str], index: usize) -> Option<Color> {
        let text = texts[index];
        if self.walls.include(text) {
            let are_walls_ink = self.walls.include(texts[INK]);
            return Some(if are_walls_ink {
                Color::BLACK
            } else {
                WALL_BESIDE_INK
            });
        }
        let is_blank = index == BACKGROUND && text == self.blank_text();
        (is_blank && hues::fixed(text) != Some(Color::BLACK)).then_some(Color::WHITE)
    }

    /// How swatch `index` is written in an output of text. The `widest` of all has so many glyphs.
    fn output_text(&self, texts: &[&str], index: usize, widest: usize) -> String {
        let text = texts[index];
        if self.is_binary {
            // Where all cells have one text, only their colours tell the lit from the unlit.
            let has_unlit_text = self.texts.len() > 1 && text == texts[BACKGROUND];
            let is_unlit = index == BACKGROUND || has_unlit_text;
            return if is_unlit { "." } else { "#" }.to_owned();
        }
        if widest > 1 {
            // Long cells line up in columns, with a space between them.
            format!("{text:>width$}", width = widest + 1)
        } else {
            text.to_owned()
        }
    }
}

fn uncolored(text: &str) -> Symbol {
    Symbol {
        text: text.into(),
        colors: Colors::NONE,
    }
}
