//! Gives each swatch of a plan the colour that it has in one output.
//!
//! A theme or a style may change only a *free* swatch, whose colour nobody chose. The background
//! and the foreground that the user asks for come last, and change the first two swatches whether
//! they are free or not.

use super::art::Selectors;
use super::theme::is_grey;
use super::{Appearance, Theme};
use crate::model::{Color, INK, Plan, Swatch, emoji};

/// The ground and the text of a dark terminal.
const DARK_GROUND: Color = Color::hex(0x121419);
const DARK_INK: Color = Color::hex(0xdcdfe4);
/// The share of its own colour that a wash has.
const WASH: f64 = 0.11;

impl Appearance {
    /// The swatches of `plan` as they are drawn, and an ink that can be read on their background.
    pub(super) fn colors(&self, plan: &Plan) -> (Vec<Color>, Color) {
        let mut swatches = plan.swatches.clone();
        if plan.usual_style.is_dark && self.theme.is_none() {
            darken(&mut swatches, self.background);
        }
        let background = match (self.background, self.theme) {
            (None, Some(theme)) if swatches[0].is_free => Some(theme.background()),
            (asked, _) => asked,
        };
        let styled = self.styled_colors(plan, background.unwrap_or(swatches[0].color));
        // The theme need not find colours for these, which get theirs below. The ink still needs
        // one, since it may become the background.
        for &(index, _) in &styled {
            swatches[index].is_free = index == usize::from(INK);
        }
        for &index in plan.usual_style.one_color.iter().skip(1) {
            swatches[index].is_free = false;
        }
        if let Some(theme) = self.theme {
            theme.recolor(&mut swatches[1..]);
        }

        let mut colors = self.on_background(&swatches, background);
        if plan.has_screens() {
            colors[1] = legible_on(colors[0], colors[1]);
        }
        colors[1] = self.foreground.unwrap_or(colors[1]);
        if self.invert {
            colors.swap(0, 1);
        }
        let ink = self.ink(colors[0], colors[1], plan);
        if let [first, others @ ..] = &plan.usual_style.one_color[..] {
            if self.foreground.is_none() {
                colors[*first] = legible_on(colors[0], colors[*first]);
            }
            for &other in others {
                colors[other] = colors[*first];
            }
        }
        for (index, color) in styled {
            colors[index] = color;
        }
        for &index in &plan.usual_style.washes {
            colors[index] = colors[0].mix(colors[index], WASH);
        }
        (colors, ink)
    }

    /// The colours of `swatches`, with any new `background` in place of the old.
    fn on_background(&self, swatches: &[Swatch], background: Option<Color>) -> Vec<Color> {
        let mut colors: Vec<Color> = swatches.iter().map(|swatch| swatch.color).collect();
        let Some(background) = background else {
            return colors;
        };
        let was_transparent = colors[0] == Color::TRANSPARENT;
        for (color, swatch) in colors.iter_mut().zip(swatches) {
            let is_blank = swatch.is_free && swatch.text == " ";
            if is_blank && self.background.is_some() {
                *color = background;
            } else if was_transparent {
                *color = color.over(background);
            }
        }
        colors[0] = background;
        colors
    }

    /// The usual colour of text, given those of the `unlit` and the `lit` cells.
    fn ink(&self, unlit: Color, lit: Color, plan: &Plan) -> Color {
        let is_one_of_many = self.has_legend() || self.is_figure(plan);
        let preferred = match self.theme {
            Some(theme) => theme.text(),
            // Beside a legend or in a figure, text is black or white.
            None if is_one_of_many && self.foreground.is_none() => Color::TRANSPARENT,
            None => lit,
        };
        legible_on(unlit, preferred)
    }

    /// The lit swatches that take their colours from sprites or lines.
    fn styled_colors(&self, plan: &Plan, ground: Color) -> Vec<(usize, Color)> {
        if !self.cells.reads_texts() {
            return Vec::new();
        }
        let ink = self
            .foreground
            .or(self.theme.map(Theme::ink))
            .unwrap_or(Color::BLACK);
        let lines = if self.invert {
            ground
        } else {
            legible_on(ground, ink)
        };
        let selectors = Selectors::new(&self.cells, plan);
        let color = |index: usize| {
            let color = selectors.color_of(&plan.swatches[index], &self.cells, lines)?;
            Some((index, color))
        };
        (1..plan.swatches.len()).filter_map(color).collect()
    }
}

/// Suits the free swatches to a dark terminal: greys turn over, so that white is its ground, and
/// deep colours lighten. A light `background` leaves them as they are.
fn darken(swatches: &mut [Swatch], background: Option<Color>) {
    let given = background.or((!swatches[0].is_free).then_some(swatches[0].color));
    if given.is_some_and(|color| color.is_opaque() && color.lightness() > 0.5) {
        return;
    }
    for swatch in swatches
        .iter_mut()
        .filter(|swatch| swatch.is_free && emoji::color(&swatch.text).is_none())
    {
        swatch.color = match is_grey(swatch.color) {
            true => DARK_INK.mix(DARK_GROUND, swatch.color.lightness()),
            false => swatch.color.legible_on(DARK_GROUND),
        };
    }
}

/// `ink` if it can be read on `background`, and otherwise black or white.
fn legible_on(background: Color, ink: Color) -> Color {
    let behind = background.over(Color::WHITE).lightness();
    let stands_out = !background.is_opaque() || (behind - ink.lightness()).abs() > 0.25;
    if ink.is_opaque() && stands_out {
        ink
    } else if behind > 0.5 {
        Color::BLACK
    } else {
        Color::WHITE
    }
}
