//! Colours, their names, and the arithmetic that averages them.

use std::fmt::{self, Display};
use std::ops::{Add, AddAssign, Mul};
use std::str::FromStr;

use super::{Error, Result, excerpt};

/// An sRGB colour with opacity.
///
/// ```
/// use gridreel::Color;
///
/// assert_eq!("Teal".parse::<Color>()?, Color::rgb(0, 128, 128));
/// assert_eq!("#f80".parse::<Color>()?.to_string(), "#ff8800");
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    /// The colour of `#`.
    pub const BLACK: Color = Color::rgb(0, 0, 0);
    /// The colour of `.`.
    pub const WHITE: Color = Color::rgb(255, 255, 255);
    /// No colour at all.
    pub const TRANSPARENT: Color = Color([0; 4]);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// A colour with an opacity from 0, transparent, to 255, opaque.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self([red, green, blue, alpha])
    }

    /// Red, green, blue and opacity.
    pub const fn to_rgba(self) -> [u8; 4] {
        self.0
    }

    pub(crate) const fn from_rgba(channels: [u8; 4]) -> Self {
        Self(channels)
    }

    /// From `0xRRGGBB`.
    pub(crate) const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    pub(crate) const fn alpha(self) -> u8 {
        self.0[3]
    }

    pub(crate) const fn is_opaque(self) -> bool {
        self.alpha() == 255
    }

    /// How light the colour looks, from 0 to 1, without regard to opacity.
    pub(crate) fn lightness(self) -> f64 {
        (0.299 * f64::from(self.0[0]) + 0.587 * f64::from(self.0[1]) + 0.114 * f64::from(self.0[2]))
            / 255.0
    }

    /// The light that the colour gives, from 0 to 1, as WCAG measures it.
    pub(crate) fn luminance(self) -> f64 {
        let linear = palette::Srgb::new(self.0[0], self.0[1], self.0[2]).into_linear::<f64>();
        0.2126 * linear.red + 0.7152 * linear.green + 0.0722 * linear.blue
    }

    /// Black or white, whichever has the greater contrast with this colour, as WCAG measures it.
    pub(crate) fn contrasting(self) -> Color {
        if (self.luminance() + 0.05).powi(2) > 1.05 * 0.05 {
            Color::BLACK
        } else {
            Color::WHITE
        }
    }

    /// This colour, made just so much lighter or darker that a letter in it can be read on `fill`.
    pub(crate) fn legible_on(self, fill: Color) -> Color {
        /// The least difference in lightness.
        const LEGIBLE: f64 = 0.28;
        let own = self.lightness();
        let behind = fill.lightness();
        if !fill.is_opaque() || self.alpha() == 0 || (own - behind).abs() >= LEGIBLE {
            self
        } else if behind < 0.5 {
            self.mix(Color::WHITE, (behind + LEGIBLE - own) / (1.0 - own))
        } else {
            self.mix(Color::BLACK, (own - behind + LEGIBLE) / own)
        }
    }

    /// The square of the distance to `other`, with a weight for each channel.
    #[inline]
    pub(crate) fn gap(self, other: Color, weights: [u32; 4]) -> u32 {
        let channels = self.0.into_iter().zip(other.0).zip(weights);
        channels
            .map(|((one, other), weight)| weight * u32::from(one.abs_diff(other)).pow(2))
            .sum()
    }

    /// This colour with `share` of it, from 0 to 1, given over to `other`.
    pub(crate) fn mix(self, other: Color, share: f64) -> Color {
        (Tint::from(self) * (1.0 - share) + Tint::from(other) * share).into()
    }

    /// How this colour looks on top of `under`.
    pub(crate) fn over(self, under: Color) -> Color {
        (Tint::from(self) + Tint::from(under) * (1.0 - f64::from(self.alpha()) / 255.0)).into()
    }
}

impl Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")?;
        if self.is_opaque() {
            Ok(())
        } else {
            write!(f, "{alpha:02x}")
        }
    }
}

impl FromStr for Color {
    type Err = Error;

    /// Reads a CSS name, `transparent`, `rgb(255, 136, 0)`, 3, 4, 6 or 8 hex digits with or without
    /// `#`, or one of matplotlib's short names, such as `k`, `C0`, `tab:blue` and `0.5`. Letter
    /// case does not matter.
    fn from_str(text: &str) -> Result<Self> {
        let folded = text.trim().to_ascii_lowercase();
        if folded == "transparent" || folded == "none" {
            return Ok(Self::TRANSPARENT);
        }
        if let Some(named) = palette::named::from_str(&folded.replace(' ', "")) {
            return Ok(Self::rgb(named.red, named.green, named.blue));
        }
        if let Some(color) = as_in_matplotlib(&folded) {
            return Ok(color);
        }
        if let Some(inside) = folded
            .strip_prefix("rgb(")
            .and_then(|rest| rest.strip_suffix(')'))
            && let [Ok(red), Ok(green), Ok(blue)] = inside
                .split([',', ' '])
                .filter(|it| !it.is_empty())
                .map(str::parse)
                .collect::<Vec<_>>()[..]
        {
            return Ok(Self::rgb(red, green, blue));
        }
        let digits: Option<Vec<u8>> = folded
            .strip_prefix('#')
            .unwrap_or(&folded)
            .chars()
            .map(|digit| Some(digit.to_digit(16)? as u8))
            .collect();
        let channels: Vec<u8> = match digits {
            Some(digits) if matches!(digits.len(), 3 | 4) => {
                digits.iter().map(|digit| digit * 17).collect()
            }
            Some(digits) if matches!(digits.len(), 6 | 8) => digits
                .chunks(2)
                .map(|pair| pair[0] * 16 + pair[1])
                .collect(),
            _ => {
                return Err(
                    Error::parameter(format!("{} is not a colour", excerpt(text))).remedy(
                        "use a CSS name such as teal, hex such as '#ff8800', or transparent",
                    ),
                );
            }
        };
        Ok(Self::rgba(
            channels[0],
            channels[1],
            channels[2],
            channels.get(3).copied().unwrap_or(255),
        ))
    }
}

/// The colours that matplotlib has beside those of CSS. `name` is in lower case.
fn as_in_matplotlib(name: &str) -> Option<Color> {
    let rgb = match name {
        "b" => 0x0000ff,
        "g" => 0x008000,
        "r" => 0xff0000,
        "c" => 0x00bfbf,
        "m" => 0xbf00bf,
        "y" => 0xbfbf00,
        "k" => 0x000000,
        "w" => 0xffffff,
        "c0" | "tab:blue" => 0x1f77b4,
        "c1" | "tab:orange" => 0xff7f0e,
        "c2" | "tab:green" => 0x2ca02c,
        "c3" | "tab:red" => 0xd62728,
        "c4" | "tab:purple" => 0x9467bd,
        "c5" | "tab:brown" => 0x8c564b,
        "c6" | "tab:pink" => 0xe377c2,
        "c7" | "tab:gray" | "tab:grey" => 0x7f7f7f,
        "c8" | "tab:olive" => 0xbcbd22,
        "c9" | "tab:cyan" => 0x17becf,
        // A grey needs its point, since digits alone are hex.
        _ if name.contains('.') => {
            let lightness = name
                .parse()
                .ok()
                .filter(|lightness: &f64| (0.0..=1.0).contains(lightness))?;
            0x010101 * (255.0 * lightness).round_ties_even() as u32
        }
        _ => return None,
    };
    Some(Color::hex(rgb))
}

/// Four channels that can be weighted and summed. A colour is premultiplied by its opacity, on a
/// scale of 0 to 255.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tint(pub [f64; 4]);

impl From<Color> for Tint {
    fn from(color: Color) -> Self {
        let [red, green, blue, alpha] = color.0.map(f64::from);
        let opacity = alpha / 255.0;
        Self([red * opacity, green * opacity, blue * opacity, alpha])
    }
}

impl From<Tint> for Color {
    fn from(Tint([red, green, blue, alpha]): Tint) -> Self {
        if alpha < 0.5 {
            return Color::TRANSPARENT;
        }
        let undo = 255.0 / alpha;
        Self([red * undo, green * undo, blue * undo, alpha].map(|channel| (channel + 0.5) as u8))
    }
}

impl Add for Tint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| {
            self.0[channel] + other.0[channel]
        }))
    }
}

impl AddAssign for Tint {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f64> for Tint {
    type Output = Self;

    fn mul(self, weight: f64) -> Self {
        Self(self.0.map(|channel| channel * weight))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_read_in_any_spelling() {
        for text in [
            "red",
            "Red",
            " RED ",
            "#f00",
            "#FF0000",
            "ff0000",
            "#ff0000ff",
            "#f00f",
            "r",
        ] {
            assert_eq!(
                text.parse::<Color>().unwrap(),
                Color::rgb(255, 0, 0),
                "{text}"
            );
        }
        for text in ["", "#", "é1", "#+f+f+f", "#ff000", "reddish", "1.5", "tab:"] {
            assert!(text.parse::<Color>().is_err(), "{text}");
        }
    }

    #[test]
    fn mixing_with_transparent_keeps_the_hue() {
        assert_eq!(
            Color::TRANSPARENT.mix(Color::rgb(200, 100, 0), 0.5),
            Color::rgba(200, 100, 0, 128)
        );
        assert_eq!(
            Color::rgba(0, 0, 0, 51).over(Color::WHITE),
            Color::rgb(204, 204, 204)
        );
    }
}
