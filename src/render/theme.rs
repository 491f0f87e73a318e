//! Themes: colours, a grid and a font that were chosen to go together.

use palette::{FromColor, Oklch, Srgb};

use super::lettering::{Font, MONO, SANS, SERIF};
use crate::model::{Color, Palette, Swatch, names};

/// The look of a whole picture: background, ink, the colours of kinds of cell, the grid and the
/// lettering. Any of those that is set by itself wins.
///
/// ```
/// use gridreel::{Output, Picture, Theme};
///
/// let theme: Theme = "dark".parse()?;
/// let image = Output::new().theme(theme).to_image(&Picture::from_rows([[false, true]])?)?;
/// assert_eq!(image[(0, 0)].0, [0x11, 0x16, 0x2a, 255]);
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Warm and light, with serifs.
    Paper,
    /// Black on white with a grid, in colours that stay apart when they are printed in grey.
    Print,
    /// Light, in Okabe and Ito's colours, which stay apart under each common kind of colour
    /// blindness.
    Colorblind,
    /// Bright colours on deep blue.
    Dark,
    /// White on blue, with a grid.
    Blueprint,
    /// Phosphor on black.
    Terminal,
}

names!(
    Theme,
    "a theme",
    Paper = "paper",
    Print = "print",
    Colorblind = "colorblind",
    Dark = "dark",
    Blueprint = "blueprint",
    Terminal = "terminal"
);

struct Colors {
    background: u32,
    ink: u32,
    text: u32,
    /// For kinds of cell.
    accents: &'static [u32],
    palette: &'static str,
}

impl Theme {
    fn colors(self) -> Colors {
        match self {
            Self::Paper => Colors {
                background: 0xf7f1e3,
                ink: 0x3d3833,
                text: 0x3d3833,
                accents: &[
                    0xc8452f, 0xe08a2e, 0xd9b53a, 0x6f9a4b, 0x2f8f83, 0x3b76a8, 0x7d5ba6, 0xd1749a,
                    0x8c5a3c, 0x8fb8cf,
                ],
                palette: "#f1e2b8,#e8b15a,#cf6a3c,#8f3b4a,#54406b",
            },
            Self::Print => Colors {
                background: 0xffffff,
                ink: 0x000000,
                text: 0x000000,
                accents: &[0x123a7d, 0xc2182f, 0x2f9150, 0xf08a1d, 0x9fcdf0, 0xffe680],
                palette: "#fff5c2,#a5d9b5,#3fa5c0,#2560a8",
            },
            Self::Colorblind => Colors {
                background: 0xffffff,
                ink: 0x000000,
                text: 0x000000,
                accents: &[
                    0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7,
                ],
                palette: "cividis_r",
            },
            Self::Dark => Colors {
                background: 0x11162a,
                ink: 0xdfe5f5,
                text: 0xdfe5f5,
                accents: &[
                    0xff5d73, 0xffa24c, 0xffd95e, 0x7ddc7a, 0x3fd6c2, 0x4f9dff, 0xa98bff, 0xff8ad4,
                    0xb98558, 0x9adcff,
                ],
                palette: "#1d2554,#5a2f8f,#b93f8c,#f7765c,#ffd98a",
            },
            Self::Blueprint => Colors {
                background: 0x14407d,
                ink: 0xf2f7ff,
                text: 0xf2f7ff,
                accents: &[
                    0xff8a80, 0xffb866, 0xffe97a, 0x9be89b, 0x6fe3d9, 0x74b8ff, 0xc7b0ff, 0xffa8dc,
                ],
                palette: "#1d559e,#3d92d6,#8fd8ee,#fff3b8",
            },
            Self::Terminal => Colors {
                background: 0x070b08,
                ink: 0x39e06b,
                text: 0x8cf5a9,
                accents: &[
                    0xff5544, 0xffa928, 0xf5ec54, 0xc2ffd1, 0x2fe0d8, 0x4d8dff, 0xb879ff, 0xff6fc8,
                ],
                palette: "#0c2414,#14693a,#2cb55c,#c8f56a,#ffffff",
            },
        }
    }

    /// The gradient that goes with it, to give to whatever takes a [`Palette`].
    pub fn palette(self) -> Palette {
        self.colors()
            .palette
            .parse()
            .expect("the themes' palettes are sound")
    }

    pub(crate) fn background(self) -> Color {
        Color::hex(self.colors().background)
    }

    pub(crate) fn ink(self) -> Color {
        Color::hex(self.colors().ink)
    }

    pub(crate) fn text(self) -> Color {
        Color::hex(self.colors().text)
    }

    pub(crate) fn has_grid(self) -> bool {
        matches!(self, Self::Print | Self::Blueprint)
    }

    pub(crate) fn font(self) -> Font {
        match self {
            Self::Paper | Self::Print => SERIF.clone(),
            Self::Colorblind | Self::Dark => SANS.clone(),
            Self::Blueprint | Self::Terminal => MONO.clone(),
        }
    }

    /// Of the swatches that are free, a grey goes between the background and the ink, and any other
    /// takes the accent that is most like it, so water stays blue. Once all are taken they come
    /// again, lighter and darker by turns.
    pub(crate) fn recolor(self, swatches: &mut [Swatch]) {
        let free = swatches
            .iter_mut()
            .filter(|swatch| swatch.is_free)
            .map(|swatch| &mut swatch.color);
        let (greys, mut hued): (Vec<_>, Vec<_>) = free.partition(|color| is_grey(**color));
        for color in greys {
            *color = self.ink().mix(self.background(), color.lightness());
        }
        for round in 0.. {
            let toward = if round % 2 == 1 {
                Color::WHITE
            } else {
                Color::BLACK
            };
            let shifted = |&accent: &u32| {
                Color::hex(accent).mix(toward, 0.6 - 0.6 * 0.35f64.powi((round + 1) / 2))
            };
            let mut accents: Vec<Color> = self.colors().accents.iter().map(shifted).collect();
            while !accents.is_empty() {
                let pairs = (0..hued.len())
                    .flat_map(|kind| (0..accents.len()).map(move |accent| (kind, accent)));
                let gaps = pairs
                    .map(|(kind, accent)| (unlikeness(*hued[kind], accents[accent]), kind, accent));
                let Some((_, kind, accent)) = gaps.min_by(|one, other| one.0.total_cmp(&other.0))
                else {
                    return;
                };
                let usual = *hued[kind];
                let accent = accents.remove(accent);
                for color in hued.extract_if(.., |color| **color == usual) {
                    *color = accent;
                }
            }
        }
    }
}

pub(super) fn is_grey(color: Color) -> bool {
    oklch(color).chroma < 0.04
}

fn oklch(color: Color) -> Oklch<f64> {
    let [red, green, blue, _] = color.to_rgba();
    Oklch::from_color(Srgb::new(red, green, blue).into_format::<f64>())
}

/// Mostly a matter of hue.
fn unlikeness(one: Color, other: Color) -> f64 {
    let one = oklch(one);
    let other = oklch(other);
    (one.hue - other.hue).into_degrees().abs()
        + 80.0 * (one.l - other.l).abs()
        + 100.0 * (one.chroma - other.chroma).abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn print_colours_stay_apart_in_grey() {
        let mut greys: Vec<f64> = Theme::Print
            .colors()
            .accents
            .iter()
            .map(|&it| Color::hex(it).lightness())
            .collect();
        greys.extend([0.0, 1.0]);
        greys.sort_by(f64::total_cmp);
        assert!(
            greys.windows(2).all(|pair| pair[1] - pair[0] > 0.08),
            "{greys:?}"
        );
    }
}
