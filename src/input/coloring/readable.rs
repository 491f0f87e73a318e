//! Chooses the style that keeps a printed grid readable: a dark or a light background, lines for
//! its walls, and letters on cells that colour alone would not tell apart.

use super::{Coloring, MOST_SWATCHES};
use crate::input::raster::color_of;
use crate::input::symbol::Symbol;
use crate::input::text_colors::Emphasis;
use crate::model::hues::DOTS;
use crate::model::symbol::is_box_drawing;
use crate::model::{Color, Letter, Swatch, UsualStyle};

/// Lighter colours than this are weak on white, and darker ones than that are lost on a dark
/// ground.
const PALE: f64 = 0.55;
const DEEP: f64 = 0.15;

/// The square of the distance under which two colours pass for one.
const ALIKE: u32 = 400;

struct Kind<'a> {
    swatch: usize,
    symbol: &'a Symbol,
    color: Color,
    rank: Rank,
}

/// Of kinds that look alike, the highest stays a flat cell: one that has no letter, or else the
/// commonest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_plain: bool,
    cells: u64,
    swatch: usize,
}

impl Coloring<'_> {
    /// `order` has the value of each swatch's symbol. The swatches of letters take the colours that
    /// they have as flat cells.
    pub(super) fn usual_style(
        &self,
        order: &[Option<usize>],
        swatches: &mut [Swatch],
    ) -> UsualStyle {
        let is_line = |text: &&str| text.parse().is_ok_and(is_box_drawing);
        let is_wall =
            |&index: &usize| swatches[index].is_free && self.walls.include(&swatches[index].text);
        let mut style = UsualStyle {
            washes: Vec::new(),
            touching: None,
            is_dark: self.is_made_for_the_dark(),
            is_ruled: self.is_ruled,
            lines: self.texts.iter().copied().filter(is_line).collect(),
            one_color: (1..swatches.len()).filter(is_wall).collect(),
            letters: Vec::new(),
        };
        if swatches.len() <= MOST_SWATCHES {
            style.letters = self.letters(order, swatches, style.is_dark);
        }
        style
    }

    /// The characters that a flat cell would lose: those on a colour, and those in the colour of a
    /// plainer kind.
    fn letters(
        &self,
        order: &[Option<usize>],
        swatches: &mut [Swatch],
        is_dark: bool,
    ) -> Vec<Letter> {
        let kind = |(swatch, value): (usize, &Option<usize>)| {
            let (symbol, count) = &self.symbols[(*value)?];
            let Swatch { color, is_free, .. } = swatches[swatch];
            let is_ink_in_the_dark = is_dark && is_free && color == Color::BLACK;
            let color = if is_ink_in_the_dark {
                Color::hex(0xe0e0e0)
            } else {
                color
            };
            let is_plain = !self.may_be_letter(symbol) || self.walls.include(&symbol.text);
            Some(Kind {
                swatch,
                symbol,
                color,
                rank: Rank {
                    is_plain,
                    cells: *count,
                    swatch,
                },
            })
        };
        let kinds: Vec<Kind> = order.iter().enumerate().filter_map(kind).collect();
        let mut letters = Vec::new();
        for kind in kinds.iter().filter(|kind| kind.swatch > 0) {
            let hides_it = |other: &Kind| {
                other.symbol.text != kind.symbol.text
                    && other.rank > kind.rank
                    && other.color.gap(kind.color, [1; 4]) < ALIKE
                    && !other.symbol.text.parse().is_ok_and(is_box_drawing)
            };
            let is_hidden = !kind.rank.is_plain && kinds.iter().any(hides_it);
            let is_on_a_color = self.is_letter_on_a_color(kind.symbol);
            let ink = kind.symbol.colors.stroke_color().filter(|_| is_on_a_color);
            if is_hidden || is_on_a_color {
                letters.push(Letter {
                    swatch: kind.swatch,
                    ink,
                    fill: kind.color,
                });
            }
            // Where cells are too small for letters, only a colour of its own can tell it apart.
            if is_hidden {
                swatches[kind.swatch].color =
                    ink.unwrap_or(kind.color.mix(kind.color.contrasting(), 0.4));
            }
        }
        letters
    }

    /// Whether the terminal coloured `symbol`, and its character is more than a patch of that
    /// colour.
    fn may_be_letter(&self, symbol: &Symbol) -> bool {
        let Symbol { text, colors } = symbol;
        let is_patch = text.trim().is_empty() || "█░▒▓".contains(text) || DOTS.contains(text);
        self.terminal_color(symbol) != 0
            && !is_patch
            && colors.stroke_color() != colors.fill_color()
            && !self.is_given_a_color(text)
    }

    /// Whether the cell takes the colour behind its character.
    pub(super) fn is_letter_on_a_color(&self, symbol: &Symbol) -> bool {
        symbol.colors.fill != 0
            && symbol.colors.fill != self.usual_fill
            && self.may_be_letter(symbol)
    }

    /// Whether the program wrote on a dark colour, or more of its cells would be weak on white than
    /// lost in the dark.
    fn is_made_for_the_dark(&self) -> bool {
        let is_reversed = self
            .symbols
            .iter()
            .any(|(symbol, _)| symbol.colors.has(Emphasis::OnTextColor));
        let usual_fill = (self.usual_fill != 0 && !is_reversed).then(|| color_of(self.usual_fill));
        if let Some(ground) = self.ground.or(usual_fill) {
            return ground.lightness() < 0.5;
        }
        let mut pale = 0;
        let mut deep = 0;
        for (symbol, count) in self.symbols {
            let value = self.terminal_color(symbol);
            if value == 0 || self.is_given_a_color(&symbol.text) {
                continue;
            }
            let lightness = color_of(value).lightness();
            if lightness > PALE {
                pale += count;
            } else if lightness < DEEP {
                deep += count;
            }
        }
        pale > deep
    }
}
