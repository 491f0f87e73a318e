//! The colours that an output gives a plan's swatches: a style's, then a theme's, and then those that were asked for.

use super::art::Casting;
use super::{Appearance, Theme};
use crate::model::{Color, Plan};

impl Appearance {
    /// The swatches of `plan` as they are drawn, and the pen.
    pub(super) fn colors(&self, plan: &Plan) -> (Vec<Color>, Color) {
        let mut swatches = plan.swatches.clone();
        let themed = self.theme.filter(|_| swatches[0].is_free).map(Theme::background);
        let background = self.background.or(themed);
        if self.cells.reads_texts() {
            let ink = self.foreground.or(self.theme.map(Theme::ink)).unwrap_or(Color::BLACK);
            let ground = background.unwrap_or(swatches[0].color);
            let lines = if self.invert { ground } else { legible_on(ground, ink) };
            Casting::new(&self.cells, plan).settle(&self.cells, lines, &mut swatches);
        }
        self.theme.iter().for_each(|theme| theme.recolor(&mut swatches[1..]));
        let mut colors: Vec<Color> = swatches.iter().map(|swatch| swatch.color).collect();
        if let Some(background) = background {
            if colors[0] == Color::TRANSPARENT {
                colors.iter_mut().for_each(|color| *color = color.over(background));
            }
            colors[0] = background;
        }
        colors[1] = self.foreground.unwrap_or(colors[1]);
        if self.invert {
            colors.swap(0, 1);
        }
        // Beside a legend, or with a sprite, the ink is just one of the colours.
        let is_neutral = (self.legend || !self.cells.sprites.is_empty()) && self.foreground.is_none();
        let ink = self.theme.map_or(if is_neutral { Color::TRANSPARENT } else { colors[1] }, Theme::text);
        let pen = self.text_color.map_or(legible_on(colors[0], ink), |color| color.over(colors[0]));
        (colors, pen)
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
