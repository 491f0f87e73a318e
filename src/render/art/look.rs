//! How each kind of cell looks, apart from its neighbours.

use std::sync::Arc;

use super::strokes::{is_shade, is_stroke};
use super::style::{CellShape, CellStyle};
use crate::model::symbol::{Named, glyph_count, glyphs, number};
use crate::model::{BACKGROUND, Color, INK, Letter, Plan, Portion, Swatch, rounded};

/// A number that was printed in no more characters is shown as it was.
const SHORT: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Look {
    /// What is painted in the cell's own colour. With nothing, the background shows.
    pub body: Option<(CellShape, Color)>,
    /// Round cells melt into neighbours of the same group.
    pub group: Option<Color>,
    /// The floor's sprite and the cell's own, by their places in the style.
    pub sprites: [Option<usize>; 2],
    pub sign: Option<Sign>,
}

/// Characters in a cell.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sign {
    pub text: Arc<str>,
    pub ink: Color,
    pub manner: Manner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Manner {
    Centered,
    /// A line or a block that reaches the cell's edges.
    Stroke,
    /// As on a terminal.
    Printed(Print),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Print {
    pub portion: Portion,
    pub is_bold: bool,
    pub is_underlined: bool,
}

impl Look {
    pub const NOTHING: Self = Self {
        body: None,
        group: None,
        sprites: [None; 2],
        sign: None,
    };
}

/// Which cells a style's glyphs and sprites are for.
pub struct Casting {
    /// `Some(None)` is all of them.
    glyphs: Option<Option<Named>>,
    sprites: Vec<Named>,
}

impl Casting {
    pub fn new(style: &CellStyle, plan: &Plan) -> Self {
        let named = |characters: &String| plan.alphabet().named(characters);
        let sprites = style
            .sprites
            .iter()
            .map(|(characters, _)| named(characters))
            .collect();
        Self {
            glyphs: style
                .glyphs
                .as_ref()
                .map(|characters| characters.as_ref().map(named)),
            sprites,
        }
    }

    pub fn sprite(&self, text: &str) -> Option<usize> {
        self.sprites.iter().rposition(|named| named.holds(text))
    }

    /// Naming the digits names every whole number.
    pub fn has_glyph(&self, text: &str) -> bool {
        let is_named = |named: &Named| {
            named.holds(text)
                || matches!(named, Named::Texts(_)) && glyphs(text).all(|glyph| named.holds(glyph))
        };
        let is_shown = || !text.trim().is_empty() && !is_shade(text) && self.sprite(text).is_none();
        self.glyphs
            .as_ref()
            .is_some_and(|named| named.as_ref().is_none_or(is_named))
            && is_shown()
    }

    /// The colour that a free swatch's cells mostly have, for the legend and for cells that are too
    /// small. Lines all take `ink`, so that they join in one colour.
    pub fn color_of(&self, swatch: &Swatch, style: &CellStyle, ink: Color) -> Option<Color> {
        let of_sprite = self
            .sprite(&swatch.text)
            .and_then(|sprite| style.sprites[sprite].1.mean());
        let of_line = (self.has_glyph(&swatch.text) && is_stroke(&swatch.text)).then_some(ink);
        of_sprite.or(of_line).filter(|_| swatch.is_free)
    }
}

/// Gives cells their looks.
pub struct Dresser {
    casting: Casting,
    shape: CellShape,
    /// The sprite of the unlit cells, which lies under the others.
    pub floor: Option<usize>,
    /// For the dots of unlit cells.
    faint: Color,
    ground: Color,
    /// For long numbers. With none, each gets a few digits and any exponent.
    decimals: Option<usize>,
    /// The most characters in a cell, which size them all.
    pub longest: usize,
    /// By swatch. For screens, those of the repertoire.
    pub looks: Vec<Look>,
}

impl Dresser {
    pub fn new(style: &CellStyle, plan: &Plan, colors: &[Color], ink: Color) -> Self {
        let (casting, ground, alphabet) = (
            Casting::new(style, plan),
            colors[usize::from(BACKGROUND)],
            plan.alphabet(),
        );
        let largest = alphabet
            .texts
            .iter()
            .filter_map(|text| number(text))
            .fold(0.0, |most, it| it.abs().max(most));
        let is_logarithmic = plan
            .key
            .iter()
            .flat_map(|key| &key.bar)
            .any(|bar| bar.is_logarithmic);
        let mut dresser = Self {
            floor: casting.sprite(&plan.swatches[usize::from(BACKGROUND)].text),
            casting,
            shape: style.shape.unwrap_or_default(),
            faint: ground.mix(ink, 0.45),
            ground,
            decimals: ((0.01..1e6).contains(&largest) && !is_logarithmic)
                .then(|| (2.0 - largest.log10().floor()).max(0.0) as usize),
            longest: 1,
            looks: Vec::new(),
        };
        dresser.longest = dresser
            .shown_texts(plan)
            .iter()
            .map(|text| glyph_count(text))
            .fold(1, usize::max);
        for ((index, swatch), &color) in (0..=u8::MAX).zip(&plan.swatches).zip(colors) {
            let mut look = dresser.look(color, &swatch.text, swatch.is_free);
            // A ruling's lines melt into each other, and all that lies between them is one.
            if plan.ruling.is_some() {
                look.group = Some(if index == INK {
                    Color::BLACK
                } else {
                    Color::WHITE
                });
            }
            dresser.looks.push(look);
        }
        for &Letter { swatch, ink, fill } in &plan.usual_style.letters {
            let text = &plan.swatches[swatch].text;
            let is_drawn = style.has_usual_letters && dresser.casting.sprite(text).is_none();
            if is_drawn || dresser.casting.has_glyph(text) {
                dresser.longest = dresser.longest.max(glyph_count(&dresser.shortened(text)));
                dresser.looks[swatch] =
                    dresser.letter(text, ink.unwrap_or(fill.contrasting()), fill);
            }
        }
        dresser
    }

    /// What is written in the cells of `plan`, or examples of it.
    pub fn shown_texts(&self, plan: &Plan) -> Vec<String> {
        plan.alphabet()
            .texts
            .iter()
            .filter(|text| self.casting.has_glyph(text))
            .map(|it| self.shortened(it))
            .collect()
    }

    /// A colour that `is_free` means nothing, so a sprite has no need of it.
    pub fn look(&self, color: Color, text: &str, is_free: bool) -> Look {
        let (sprite, has_glyph) = (self.casting.sprite(text), self.casting.has_glyph(text));
        let (is_unlit, is_stroke) = (color == self.ground, has_glyph && is_stroke(text));
        let is_bare = is_unlit || is_stroke || sprite.is_some() && is_free;
        let ink = match () {
            () if is_stroke && !is_unlit => color,
            () if is_unlit && !text.contains(char::is_alphanumeric) => self.faint,
            () => color.over(self.ground).over(Color::WHITE).contrasting(),
        };
        let manner = if is_stroke {
            Manner::Stroke
        } else {
            Manner::Centered
        };
        let is_covered = !is_bare && self.shape == CellShape::Square;
        Look {
            body: (!is_bare).then_some((self.shape, color)),
            group: (!is_bare).then_some(color),
            sprites: [
                self.floor.filter(|_| !is_covered && self.floor != sprite),
                sprite,
            ],
            sign: has_glyph.then(|| Sign {
                text: self.shortened(text).into(),
                ink,
                manner,
            }),
        }
    }

    fn letter(&self, text: &str, ink: Color, fill: Color) -> Look {
        let (manner, ink) = if is_stroke(text) {
            (Manner::Stroke, ink)
        } else {
            (Manner::Centered, ink.legible_on(fill))
        };
        let sign = Sign {
            text: self.shortened(text).into(),
            ink,
            manner,
        };
        Look {
            body: Some((self.shape, fill)),
            group: Some(fill),
            sprites: [None; 2],
            sign: Some(sign),
        }
    }

    /// The look of a screen's cell of this colour. A sprite takes the place of the `sign`.
    pub fn printed(&self, text: &str, color: Color, sign: Option<Sign>) -> Look {
        let sprite = self.casting.sprite(text);
        let own_color = Some(color).filter(|&color| color != self.ground);
        Look {
            body: own_color.map(|color| (self.shape, color)),
            group: own_color,
            sprites: [None, sprite],
            sign: sign.filter(|_| sprite.is_none()),
        }
    }

    fn shortened(&self, text: &str) -> String {
        match (number(text).filter(|_| text.len() > SHORT), self.decimals) {
            (None, _) => text.into(),
            // Zeros in place of digits would pass for the number itself.
            (Some(number), None) if number.abs() >= 1e6 => format!("{number:.2e}"),
            (Some(number), None) if number.abs() >= 10.0 => format!("{number:.0}"),
            (Some(number), None) => rounded(number, 2),
            (Some(number), Some(decimals)) => {
                let scale = 10f64.powi(decimals as i32);
                format!("{:.decimals$}", (number * scale).round() / scale + 0.0)
            }
        }
    }
}
