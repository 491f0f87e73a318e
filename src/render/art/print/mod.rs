//! The characters of a screen, drawn as a terminal draws them.
//!
//! Letters come from a monospaced font and stand on one baseline. Whatever must meet its neighbours
//! is fitted to the cell's own pixels instead: [lines](boxes) and [blocks]. [Emoji](emoji) fill
//! their two cells.

mod blocks;
mod boxes;
mod emoji;

use super::drawing::{Drawing, Layer};
use super::look::{Look, Manner, Print, Sign, Styler};
use crate::model::symbol::is_box_drawing;
use crate::model::{Character, Color, Portion, Tone};
use crate::render::figure::{Outline, Point, Step};
use crate::render::lettering::{EMOJI, Font, Fonts, LINE, Lettering, MONO, PLAIN_MONO, SANS};

/// In ems, in the built-in monospaced font.
const X_HEIGHT: f64 = 0.547;
const CAPITAL_HEIGHT: f64 = 0.729;

/// Whether `text` is drawn to meet its neighbours, and so is no letter.
pub fn joins(text: &str) -> bool {
    text.parse()
        .is_ok_and(|character| is_box_drawing(character) || blocks::is_block(character))
}

/// Whether the edges of `text` need shades between its ink and what lies under it.
pub fn is_smooth(text: &str) -> bool {
    !text
        .parse()
        .is_ok_and(|character| boxes::is_straight(character) || blocks::is_square(character))
}

/// The look of a screen's character. `swatches` are the plan's, as the output has recoloured them.
pub fn look(character: &Character, styler: &Styler, swatches: &[Color]) -> Look {
    let (color, sign) = dress(character, swatches);
    styler.printed(&character.text, color, sign)
}

/// The colour of `text`, if it is an emoji. In one column it is a sign like any other.
pub fn emoji_color(text: &str, portion: Portion) -> Option<Color> {
    emoji::color(text).filter(|_| portion != Portion::Whole)
}

/// The colour of a cell, and what is written on it.
fn dress(character: &Character, swatches: &[Color]) -> (Color, Option<Sign>) {
    let ground = Tone::Ground.color(swatches);
    let fill = match character.fill {
        Tone::Ground => ground,
        other => other.color(swatches).over(ground),
    };
    let mut ink = match character.ink {
        Tone::Ground if ground.alpha() == 0 && fill.alpha() > 0 => fill.contrasting(),
        other => other.color(swatches),
    };
    if character.is_faint {
        ink = ink.mix(fill, 0.4);
    }
    if let Some(share) = character
        .even_share()
        .filter(|&share| share > 0.0 || !character.is_underlined)
    {
        return (fill.mix(ink, share), None);
    }
    let text = &*character.text;
    let contrast = |color: Color| (color.lightness() - fill.lightness()).abs();
    ink = match (
        emoji_color(text, character.portion),
        character.ink,
        character.fill,
    ) {
        (Some(color), ..) if emoji::is_patch(text) => color,
        (Some(color), ..) => color.legible_on(fill),
        _ if text.parse().is_ok_and(blocks::is_block) => ink,
        // A program that names both colours means them. Otherwise it could not know what they would
        // meet.
        (None, Tone::Own(_), Tone::Own(_)) => ink,
        (None, Tone::Text | Tone::Ground, Tone::Own(_)) if ink.legible_on(fill) != ink => {
            let [ground, text] = [Tone::Ground, Tone::Text].map(|tone| tone.color(swatches));
            if contrast(ground) > contrast(text) && ground.is_opaque() {
                ground
            } else {
                text
            }
            .legible_on(fill)
        }
        _ => ink.legible_on(fill),
    };
    let print = Print {
        portion: character.portion,
        is_bold: character.is_bold,
        is_underlined: character.is_underlined,
    };
    (
        fill,
        Some(Sign {
            text: character.text.clone(),
            ink,
            manner: Manner::Printed(print),
        }),
    )
}

/// The plain and bold fonts of a terminal's screen, with which it adds a character to a cell's
/// drawing.
pub struct Typewriter {
    pub plain: Fonts,
    bold: Fonts,
    own: Option<Font>,
    /// The width of a column, in ems.
    advance: f64,
}

impl Typewriter {
    pub fn new(font: Option<&Font>) -> Self {
        let before = |built_in: &Font| {
            Fonts::preferring(font.into_iter().chain([built_in, &SANS, &EMOJI]).cloned())
        };
        let plain = before(&PLAIN_MONO);
        Self {
            advance: plain.width_of("0"),
            plain,
            bold: before(&MONO),
            own: font.cloned(),
        }
    }

    /// The size of the letters in cells of this size.
    pub fn em(&self, (width, height): Point) -> f64 {
        (width / self.advance).min(height / LINE)
    }

    /// Adds `sign` to the drawing of its cell.
    pub fn print(&self, sign: &Sign, print: Print, em: f64, drawing: &mut Drawing) {
        let (width, height) = drawing.size;
        let (left, room) = match print.portion {
            Portion::Whole => (0.0, width),
            Portion::Left => (0.0, 2.0 * width),
            Portion::Right => (-width, 2.0 * width),
        };
        let baseline = (height / 2.0 + 0.345 * em).round();
        let fonts = if print.is_bold {
            &self.bold
        } else {
            &self.plain
        };
        let text = Lettering::on_baseline(&sign.text, (left, baseline), (room, height), em, fonts);
        let joined = sign.text.parse().ok().and_then(|character| {
            boxes::outline(character, drawing.size)
                .or_else(|| blocks::outline(character, drawing.size))
        });
        let thickness = (em / 14.0).round().max(1.0);
        let steps = match joined {
            Some(steps) => steps,
            // The font's own underscore is too faint to draw a floor with.
            None if &*sign.text == "_" => {
                rectangle((0.0, height - 2.0 * thickness), (width, height - thickness))
            }
            None if emoji_color(&sign.text, print.portion).is_some() => {
                let steps = emoji::outline(&sign.text, (room, height), self.own.as_ref());
                steps
                    .into_iter()
                    .map(|step| step.map(|(x, y)| (left + x, y)))
                    .collect()
            }
            None => letters(&text, print.is_bold),
        };
        drawing.layers.push(Layer::Glyph(sign.ink, steps));
        if print.is_underlined {
            let top = (baseline + thickness).min(height - thickness);
            drawing.layers.push(Layer::Glyph(
                sign.ink,
                rectangle((left, top), (left + room, top + thickness)),
            ));
        }
        drawing.overhang = -left;
        drawing.text = Some(text);
    }
}

fn letters(text: &Lettering, is_bold: bool) -> Vec<Step> {
    let mut steps: Vec<Step> = text
        .figure
        .outlines
        .iter()
        .flat_map(|outline| outline.steps.clone())
        .collect();
    let is_set_in = |font: &Font| text.glyphs.iter().all(|glyph| glyph.font == *font);
    if is_set_in(&PLAIN_MONO) || is_set_in(&MONO) {
        // Small letters are far sharper where their flat tops lie between two rows of pixels.
        let heights = [0.0, X_HEIGHT, CAPITAL_HEIGHT, 2.0].map(|ems| ems * text.em);
        let stops = heights.map(|height| (height, height.round()));
        let sharpened = |(x, y): Point| (x, text.baseline - through(&stops, text.baseline - y));
        steps = steps.into_iter().map(|step| step.map(sharpened)).collect();
    } else if is_bold {
        // A font with no bold face is struck twice.
        let again: Vec<Step> = steps
            .iter()
            .map(|step| step.map(|(x, y)| (x + text.em / 24.0, y)))
            .collect();
        steps.extend(again);
    }
    steps
}

/// The function that goes straight from each of the rising `stops` to the next. Outside them, it
/// only shifts.
fn through(stops: &[(f64, f64)], value: f64) -> f64 {
    let next = stops.partition_point(|&(from, _)| from < value);
    match (
        next.checked_sub(1).map(|index| stops[index]),
        stops.get(next),
    ) {
        (Some(low), Some(high)) => low.1 + (high.1 - low.1) * (value - low.0) / (high.0 - low.0),
        (Some((from, to)), None) | (None, Some(&(from, to))) => value - from + to,
        (None, None) => value,
    }
}

fn rectangle((left, top): Point, (right, bottom): Point) -> Vec<Step> {
    Outline::polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)]).steps
}
