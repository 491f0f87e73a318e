//! Decides how each kind of cell looks, whatever its neighbours are.
//!
//! A [`Look`] is a shape in the cell's colour, any sprites, and any text. The [`Styler`] makes one
//! for each swatch, from the style that the user asked for.

use std::sync::Arc;

use super::strokes::{is_shade, is_stroke};
use super::style::{CellShape, CellStyle};
use crate::model::symbol::{Named, glyph_count, glyphs, number};
use crate::model::{BACKGROUND, Color, INK, Letter, Plan, Portion, Swatch, rounded};

/// A number that was printed in no more characters is shown as it was.
const SHORT: usize = 6;

/// What is drawn in one kind of cell: a coloured shape, sprites and text, any of which may be
/// absent.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Look {
    /// What is painted in the cell's own colour. With nothing, the background shows.
    pub body: Option<(CellShape, Color)>,
    /// A round cell joins up with the neighbours that have the same group.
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

/// How the characters in a cell are drawn: centred, stretched to its edges, or as a terminal prints
/// them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Manner {
    Centered,
    /// A line or a block that reaches the cell's edges.
    Stroke,
    /// As on a terminal.
    Printed(Print),
}

/// How a terminal's character is set in its cell: which half of it shows if it is wide, and its
/// style.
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

/// Selects the cells that get a style's glyphs and sprites, by the text that each was printed as.
pub struct Selectors {
    /// `None` gives no cell a glyph, and `Some(None)` gives every cell one.
    glyphs: Option<Option<Named>>,
    sprites: Vec<Named>,
}

impl Selectors {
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

    /// The place in the style of the sprite for a cell of this `text`. The last that is given wins.
    pub fn sprite(&self, text: &str) -> Option<usize> {
        self.sprites.iter().rposition(|named| named.holds(text))
    }

    /// Whether a cell of this `text` has it written in it.
    pub fn has_glyph(&self, text: &str) -> bool {
        let is_selected = match &self.glyphs {
            None => false,
            Some(None) => true,
            // Naming the digits names every whole number.
            Some(Some(named @ Named::Texts(_))) => {
                named.holds(text) || glyphs(text).all(|glyph| named.holds(glyph))
            }
            Some(Some(named)) => named.holds(text),
        };
        is_selected && !text.trim().is_empty() && !is_shade(text) && self.sprite(text).is_none()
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
pub struct Styler {
    selectors: Selectors,
    shape: CellShape,
    /// The sprite of the unlit cells, which lies under the others.
    pub floor: Option<usize>,
    /// The colour for the dots of unlit cells.
    faint: Color,
    ground: Color,
    /// The decimals that long numbers are rounded to. With none, each gets a few digits and any
    /// exponent.
    decimals: Option<usize>,
    /// The most characters in a cell, which size them all.
    pub longest: usize,
    /// The look of each swatch, or for screens, of each character in the repertoire.
    pub looks: Vec<Look>,
}

impl Styler {
    pub fn new(style: &CellStyle, plan: &Plan, colors: &[Color], ink: Color) -> Self {
        let selectors = Selectors::new(style, plan);
        let ground = colors[usize::from(BACKGROUND)];
        let mut styler = Self {
            floor: selectors.sprite(&plan.swatches[usize::from(BACKGROUND)].text),
            selectors,
            shape: style.shape.unwrap_or_default(),
            faint: ground.mix(ink, 0.45),
            ground,
            decimals: shared_decimals(plan),
            longest: 1,
            looks: Vec::new(),
        };
        for text in styler.shown_texts(plan) {
            styler.longest = styler.longest.max(glyph_count(&text));
        }
        styler.add_swatches(plan, colors);
        styler.restyle_letters(style, plan);
        styler
    }

    fn add_swatches(&mut self, plan: &Plan, colors: &[Color]) {
        for (index, (swatch, &color)) in plan.swatches.iter().zip(colors).enumerate() {
            let mut look = self.look(color, &swatch.text, swatch.is_free);
            // A ruling has just two groups, whatever its colours: its lines, and all between them.
            if plan.ruling.is_some() {
                let is_line = index == usize::from(INK);
                look.group = Some(if is_line { Color::BLACK } else { Color::WHITE });
            }
            self.looks.push(look);
        }
    }

    /// Cells that were printed as a letter on a colour of its own are drawn that way too.
    fn restyle_letters(&mut self, style: &CellStyle, plan: &Plan) {
        for &Letter { swatch, ink, fill } in &plan.usual_style.letters {
            let text = &plan.swatches[swatch].text;
            let is_drawn = style.has_usual_letters && self.selectors.sprite(text).is_none();
            if is_drawn || self.selectors.has_glyph(text) {
                self.longest = self.longest.max(glyph_count(&self.shortened(text)));
                self.looks[swatch] = self.letter(text, ink.unwrap_or(fill.contrasting()), fill);
            }
        }
    }

    /// What is written in the cells of `plan`, or examples of it.
    pub fn shown_texts(&self, plan: &Plan) -> Vec<String> {
        plan.alphabet()
            .texts
            .iter()
            .filter(|text| self.selectors.has_glyph(text))
            .map(|it| self.shortened(it))
            .collect()
    }

    /// The look of a cell of this colour and text. A colour that `is_free` carries no meaning, so
    /// it is not painted under a sprite.
    pub fn look(&self, color: Color, text: &str, is_free: bool) -> Look {
        let sprite = self.selectors.sprite(text);
        let has_glyph = self.selectors.has_glyph(text);
        let is_unlit = color == self.ground;
        let is_stroke = has_glyph && is_stroke(text);
        let is_bare = is_unlit || is_stroke || (sprite.is_some() && is_free);
        let ink = if is_stroke && !is_unlit {
            color
        } else if is_unlit && !text.contains(char::is_alphanumeric) {
            self.faint
        } else {
            color.over(self.ground).over(Color::WHITE).contrasting()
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
        let sprite = self.selectors.sprite(text);
        let own_color = Some(color).filter(|&color| color != self.ground);
        Look {
            body: own_color.map(|color| (self.shape, color)),
            group: own_color,
            sprites: [None, sprite],
            sign: sign.filter(|_| sprite.is_none()),
        }
    }

    /// `text`, rounded if it is a long number.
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

/// The decimals that give the largest number in `plan` three digits. `None` if its numbers are too
/// large, too small or too far apart to share any.
fn shared_decimals(plan: &Plan) -> Option<usize> {
    let alphabet = plan.alphabet();
    let numbers = alphabet.texts.iter().filter_map(|text| number(text));
    let largest = numbers.map(f64::abs).fold(0.0, f64::max);
    let bar = plan.key.as_ref().and_then(|key| key.bar.as_ref());
    if bar.is_some_and(|bar| bar.is_logarithmic) || !(0.01..1e6).contains(&largest) {
        return None;
    }
    Some((2.0 - largest.log10().floor()).max(0.0) as usize)
}
