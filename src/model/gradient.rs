//! Gradients for shaded pictures, mixed in Oklab so that equal steps look equal.

use std::fmt::{self, Display};
use std::str::FromStr;

use palette::{FromColor, Mix, Oklab, Srgb};

use super::{Color, Error, Result, excerpt};

/// The first is the default. All but `viridis` and `grey` stay light enough to show black lines.
const NAMED: [(&str, &[u32]); 8] = [
    ("sunset", &[0xffe9a8, 0xffb25b, 0xf76d6a, 0xc454a0, 0x6c5bc4]),
    ("ocean", &[0xe6f9ec, 0x8fe0d0, 0x3cb4d4, 0x3878cc, 0x4a4ab0]),
    ("forest", &[0xf6f3bb, 0xbfdc7c, 0x68b96c, 0x2f8f78, 0x2b6777]),
    ("ember", &[0xfff3c4, 0xffc94d, 0xf98a2e, 0xdd4433, 0x962444]),
    ("candy", &[0xffd3e2, 0xffe7a8, 0xbdf0d2, 0xa9d8ff, 0xcdb4ff]),
    ("rainbow", &[0xf2555a, 0xfb9a3c, 0xf5d94a, 0x62c96b, 0x3fb3dd, 0x6f7bea, 0xbb68dc]),
    // Five evenly spaced stops of Stéfan van der Walt and Nathaniel Smith's colour map.
    ("viridis", &[0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725]),
    ("grey", &[0xf0f0f0, 0x505050]),
];

/// A gradient through evenly spaced colours.
///
/// The named ones are `sunset` (the default), `ocean`, `forest`, `ember`, `candy`, `rainbow`, `viridis` and `grey`.
///
/// ```
/// use gridreel::{Color, Palette};
///
/// let palette: Palette = "gold,crimson,navy".parse()?;
/// assert_eq!(palette.at(1.0), Color::rgb(0, 0, 128));
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Palette {
    stops: Vec<Color>,
}

impl Palette {
    /// A gradient through these colours.
    ///
    /// # Errors
    /// If there are fewer than two.
    pub fn new(colors: impl IntoIterator<Item = Color>) -> Result<Self> {
        let stops: Vec<Color> = colors.into_iter().collect();
        if stops.len() < 2 {
            return Err(Error::parameter("a palette needs at least two colours, as in gold,navy"));
        }
        Ok(Self { stops })
    }

    /// The colour at `position`, from 0 at the first colour to 1 at the last.
    pub fn at(&self, position: f64) -> Color {
        let along = position.clamp(0.0, 1.0) * (self.stops.len() - 1) as f64;
        let index = (along as usize).min(self.stops.len() - 2);
        let (from, to, share) = (self.stops[index], self.stops[index + 1], along - index as f64);
        let alpha = from.mix(to, share).alpha();
        // A transparent stop has no hue of its own to fade towards.
        let weight = if alpha == 0 { 0.0 } else { (share * f64::from(to.alpha()) / f64::from(alpha)).min(1.0) };
        let mixed: Srgb<u8> = Srgb::from_color(oklab(from).mix(oklab(to), weight)).into_format();
        Color::rgba(mixed.red, mixed.green, mixed.blue, alpha)
    }

    /// `count` evenly spaced colours, from the first to the last.
    pub(crate) fn shades(&self, count: usize) -> Vec<Color> {
        (0..count).map(|index| self.at(index as f64 / (count - 1).max(1) as f64)).collect()
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    fn from_hex(stops: &[u32]) -> Self {
        Self { stops: stops.iter().map(|&rgb| Color::hex(rgb)).collect() }
    }
}

fn oklab(color: Color) -> Oklab<f64> {
    let [red, green, blue, _] = color.to_rgba();
    Oklab::from_color(Srgb::new(red, green, blue).into_format::<f64>())
}

impl Default for Palette {
    fn default() -> Self {
        Self::from_hex(NAMED[0].1)
    }
}

impl Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.iter().find(|(_, stops)| Self::from_hex(stops) == *self) {
            Some((name, _)) => f.write_str(name),
            None => f.write_str(&self.stops.iter().map(Color::to_string).collect::<Vec<_>>().join(",")),
        }
    }
}

impl FromStr for Palette {
    type Err = Error;

    /// Reads a name, or colours with commas between them.
    fn from_str(text: &str) -> Result<Self> {
        if text.contains(',') {
            return Self::new(text.split(',').map(str::parse).collect::<Result<Vec<Color>>>()?);
        }
        let folded = text.trim().to_ascii_lowercase().replace("gray", "grey");
        NAMED.iter().find(|(name, _)| *name == folded).map(|(_, stops)| Self::from_hex(stops)).ok_or_else(|| {
            let names = Self::names().collect::<Vec<_>>().join(", ");
            Error::parameter(format!("{} is not a palette; use {names}, or colours such as gold,navy", excerpt(text)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_are_exact_and_the_middle_is_perceptual() {
        for name in Palette::names() {
            let palette: Palette = name.parse().unwrap();
            assert_eq!(palette.shades(palette.stops.len()), palette.stops);
            assert_eq!(palette.to_string(), name);
        }
        // Oklab lightness 0.5 is linear 0.125, which is sRGB 99.
        assert_eq!("black,white".parse::<Palette>().unwrap().at(0.5), Color::rgb(99, 99, 99));
        assert_eq!("transparent,red".parse::<Palette>().unwrap().at(0.2), Color::rgba(255, 0, 0, 51));
    }
}
