//! The colours that an output gives a plan's swatches: a theme's, those that were asked for, and a
//! style's.

use super::art::Selectors;
use super::theme::is_grey;
use super::{Appearance, Theme};
use crate::model::{Color, INK, Plan, Swatch, emoji};

/// The ground and the text of a dark terminal.
const DARK_GROUND: Color = Color::hex(0x121419);
const DARK_INK: Color = Color::hex(0xdcdfe4);

impl Appearance {
    /// The swatches of `plan` as they are drawn, and an ink that can be read on their background.
    pub(super) fn colors(&self, plan: &Plan) -> (Vec<Color>, Color) {
        let mut swatches = plan.swatches.clone();
        if plan.usual_style.is_dark && self.theme.is_none() {
            darken(&mut swatches, self.background);
        }
        let themed = self
            .theme
            .filter(|_| swatches[0].is_free)
            .map(Theme::background);
        let background = self.background.or(themed);
        let styled = self.styled_colors(plan, background.unwrap_or(swatches[0].color));
        // The ink is still needed, since it may become the background.
        styled
            .iter()
            .for_each(|&(index, _)| swatches[index].is_free = index == usize::from(INK));
        plan.usual_style
            .one_color
            .iter()
            .skip(1)
            .for_each(|&index| swatches[index].is_free = false);
        self.theme
            .iter()
            .for_each(|theme| theme.recolor(&mut swatches[1..]));
        let mut colors: Vec<Color> = swatches.iter().map(|swatch| swatch.color).collect();
        if let Some(background) = background {
            if colors[0] == Color::TRANSPARENT {
                colors
                    .iter_mut()
                    .for_each(|color| *color = color.over(background));
            }
            colors[0] = background;
        }
        if let Some(background) = self.background {
            let blanks = colors
                .iter_mut()
                .zip(&swatches)
                .filter(|(_, swatch)| swatch.is_free && swatch.text == " ");
            blanks.for_each(|(color, _)| *color = background);
        }
        if plan.has_screens() {
            colors[1] = legible_on(colors[0], colors[1]);
        }
        colors[1] = self.foreground.unwrap_or(colors[1]);
        if self.invert {
            colors.swap(0, 1);
        }
        // Beside a legend, the ink is just one of the colours.
        let is_neutral = self.legend && self.foreground.is_none();
        let ink = self.theme.map_or(
            if is_neutral {
                Color::TRANSPARENT
            } else {
                colors[1]
            },
            Theme::text,
        );
        if let [first, others @ ..] = &plan.usual_style.one_color[..] {
            if self.foreground.is_none() {
                colors[*first] = legible_on(colors[0], colors[*first]);
            }
            others
                .iter()
                .for_each(|&other| colors[other] = colors[*first]);
        }
        styled
            .into_iter()
            .for_each(|(index, color)| colors[index] = color);
        let ink = legible_on(colors[0], ink);
        (colors, ink)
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
            Some((
                index,
                selectors.color_of(&plan.swatches[index], &self.cells, lines)?,
            ))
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
    let (behind, front) = (background.over(Color::WHITE).lightness(), ink.lightness());
    match () {
        () if ink.is_opaque() && (!background.is_opaque() || (behind - front).abs() > 0.25) => ink,
        () if behind > 0.5 => Color::BLACK,
        () => Color::WHITE,
    }
}
