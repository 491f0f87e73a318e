//! Gradients for shaded pictures, mixed in Oklab so that equal steps look equal.

use std::fmt::{self, Display};
use std::str::FromStr;

use palette::{FromColor, Mix, Oklab, Srgb};

use super::{Color, Error, Result, excerpt};

/// The first is the default. Those before `viridis` stay light enough to show black lines.
const NAMED: [(&str, &[u32]); 12] = [
    ("sunset", &[0xffe9a8, 0xffb25b, 0xf76d6a, 0xc454a0, 0x6c5bc4]),
    ("ocean", &[0xe6f9ec, 0x8fe0d0, 0x3cb4d4, 0x3878cc, 0x4a4ab0]),
    ("forest", &[0xf6f3bb, 0xbfdc7c, 0x68b96c, 0x2f8f78, 0x2b6777]),
    ("ember", &[0xfff3c4, 0xffc94d, 0xf98a2e, 0xdd4433, 0x962444]),
    ("candy", &[0xffd3e2, 0xffe7a8, 0xbdf0d2, 0xa9d8ff, 0xcdb4ff]),
    ("rainbow", &[0xf2555a, 0xfb9a3c, 0xf5d94a, 0x62c96b, 0x3fb3dd, 0x6f7bea, 0xbb68dc]),
    ("viridis", VIRIDIS),
    ("grey", &[0xf0f0f0, 0x505050]),
    // Evenly spaced stops of matplotlib's maps that `colorous` lacks, or only roughly fits. They are by Jamie Nuñez,
    // Christopher Anderton and Ryan Renslow; Anton Mikhailov; Kenneth Moreland; and Bastian Bechtold.
    (
        "cividis",
        &[
            0x00224e, 0x013271, 0x2f426d, 0x48526c, 0x5e636f, 0x727374, 0x878478, 0x9d9576, 0xb6a96f, 0xcebc63,
            0xe7d150, 0xfee838,
        ],
    ),
    (
        "turbo",
        &[
            0x30123b, 0x4040a2, 0x466be3, 0x4294ff, 0x28bceb, 0x18ddc2, 0x32f298, 0x6dfe62, 0xa4fc3c, 0xcdec34,
            0xeecf3a, 0xfdac34, 0xfb7e21, 0xeb500e, 0xd02f05, 0xa91601, 0x7a0403,
        ],
    ),
    ("coolwarm", &[0x3b4cc0, 0x6282ea, 0x8db0fe, 0xb9d0f9, 0xdddcdc, 0xf5c4ac, 0xf4987a, 0xdd5f4b, 0xb40426]),
    (
        "twilight",
        &[
            0xe2d9e2, 0xc4ced4, 0x95b5c7, 0x7297c1, 0x6276ba, 0x5e51ad, 0x592a8f, 0x45135c, 0x2f1436, 0x4a1342,
            0x741e4f, 0x983550, 0xb25652, 0xc27c63, 0xcca389, 0xd8c7be, 0xe2d9e2,
        ],
    ),
];
/// Five stops of Stéfan van der Walt and Nathaniel Smith's colour map. Stored recipes rely on just these.
const VIRIDIS: &[u32] = &[0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725];
/// Maps that are tables of colours, by the same two.
const TABLES: [(&str, colorous::Gradient); 3] =
    [("magma", colorous::MAGMA), ("inferno", colorous::INFERNO), ("plasma", colorous::PLASMA)];
const REVERSED: &str = "_r";

/// A gradient through evenly spaced colours.
///
/// The named ones are `sunset` (the default), `ocean`, `forest`, `ember`, `candy`, `rainbow` and `grey`, and
/// matplotlib's `viridis`, `magma`, `inferno`, `plasma`, `cividis`, `turbo`, `coolwarm` and `twilight`. With `_r` after
/// it, any is reversed.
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
    /// Whether each stop takes an equal share, unmixed, as in matplotlib's tables.
    is_stepped: bool,
    is_reversed: bool,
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
        Ok(Self { stops, is_stepped: false, is_reversed: false })
    }

    /// The colour at `position`, from 0 at the first colour to 1 at the last.
    pub fn at(&self, position: f64) -> Color {
        let (position, last) = (position.clamp(0.0, 1.0), self.stops.len() - 1);
        if self.is_stepped {
            let step = ((position * self.stops.len() as f64) as usize).min(last);
            return self.stops[if self.is_reversed { last - step } else { step }];
        }
        let along = if self.is_reversed { 1.0 - position } else { position } * last as f64;
        let index = (along as usize).min(last - 1);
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

    /// This palette where a colour stands for a number, and so must be the one that other tools would give it.
    pub(crate) fn for_measuring(&self) -> Self {
        match self.stops == Self::from_hex(VIRIDIS).stops {
            true => Self { is_reversed: self.is_reversed, ..Self::from_table(colorous::VIRIDIS) },
            false => self.clone(),
        }
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name).chain(TABLES.map(|(name, _)| name))
    }

    fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let tables = TABLES.into_iter().map(|(name, table)| (name, Self::from_table(table)));
        NAMED.iter().map(|&(name, stops)| (name, Self::from_hex(stops))).chain(tables)
    }

    fn from_hex(stops: &[u32]) -> Self {
        Self { stops: stops.iter().map(|&rgb| Color::hex(rgb)).collect(), is_stepped: false, is_reversed: false }
    }

    fn from_table(table: colorous::Gradient) -> Self {
        let stops = (0..256).map(|step| table.eval_rational(step, 256)).map(|it| Color::rgb(it.r, it.g, it.b));
        Self { stops: stops.collect(), is_stepped: true, is_reversed: false }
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
        match Self::named().find(|(_, named)| named.stops == self.stops && named.is_stepped == self.is_stepped) {
            Some((name, _)) => f.write_str(name)?,
            None => f.write_str(&self.stops.iter().map(Color::to_string).collect::<Vec<_>>().join(","))?,
        }
        f.write_str(if self.is_reversed { REVERSED } else { "" })
    }
}

impl FromStr for Palette {
    type Err = Error;

    /// Reads a name, or colours with commas between them, and then perhaps `_r`.
    fn from_str(text: &str) -> Result<Self> {
        let folded = text.trim().to_ascii_lowercase();
        let is_reversed = folded.ends_with(REVERSED);
        let forward = &text.trim()[..folded.len() - if is_reversed { REVERSED.len() } else { 0 }];
        let name = forward.to_ascii_lowercase().replace("gray", "grey");
        let palette = match Self::named().find(|(known, _)| *known == name) {
            Some((_, named)) => named,
            None if text.contains(',') => Self::new(forward.split(',').map(str::parse).collect::<Result<Vec<_>>>()?)?,
            None => {
                let (text, names) = (excerpt(text), Self::names().collect::<Vec<_>>().join(", "));
                let fault = format!("{text} is not a palette; use {names}, or colours such as gold,navy");
                return Err(Error::parameter(fault));
            }
        };
        Ok(Self { is_reversed, ..palette })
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
            let reversed: Palette = format!("{name}_r").parse().unwrap();
            assert!(reversed.shades(palette.stops.len()).iter().eq(palette.stops.iter().rev()));
            assert_eq!(reversed.to_string(), format!("{name}_r"));
        }
        // Oklab lightness 0.5 is linear 0.125, which is sRGB 99.
        assert_eq!("black,white".parse::<Palette>().unwrap().at(0.5), Color::rgb(99, 99, 99));
        assert_eq!("transparent,red".parse::<Palette>().unwrap().at(0.2), Color::rgba(255, 0, 0, 51));
    }
}
