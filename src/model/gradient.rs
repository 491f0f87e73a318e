//! Gradients for shaded pictures, mixed in Oklab so that equal steps look equal.

use std::fmt::{self, Display};
use std::str::FromStr;

use palette::{FromColor, Mix, Oklab, Srgb};

use super::color_maps::{COLOR_MAPS, entries};
use super::{Color, Error, Result, excerpt};

/// The first is the default. All but `grey` stay light enough to show black lines.
const OWN: [(&str, &[u32]); 7] = [
    (
        "sunset",
        &[0xffe9a8, 0xffb25b, 0xf76d6a, 0xc454a0, 0x6c5bc4],
    ),
    ("ocean", &[0xe6f9ec, 0x8fe0d0, 0x3cb4d4, 0x3878cc, 0x4a4ab0]),
    (
        "forest",
        &[0xf6f3bb, 0xbfdc7c, 0x68b96c, 0x2f8f78, 0x2b6777],
    ),
    ("ember", &[0xfff3c4, 0xffc94d, 0xf98a2e, 0xdd4433, 0x962444]),
    ("candy", &[0xffd3e2, 0xffe7a8, 0xbdf0d2, 0xa9d8ff, 0xcdb4ff]),
    (
        "rainbow",
        &[
            0xf2555a, 0xfb9a3c, 0xf5d94a, 0x62c96b, 0x3fb3dd, 0x6f7bea, 0xbb68dc,
        ],
    ),
    ("grey", &[0xf0f0f0, 0x505050]),
];
const REVERSED: &str = "_r";
const STEPS: &str = "steps:";

/// A gradient through evenly spaced colours.
///
/// The named ones are `sunset` (the default), `ocean`, `forest`, `ember`, `candy`, `rainbow` and
/// `grey`, and matplotlib's `viridis`, `magma`, `inferno`, `plasma`, `cividis`, `turbo`, `coolwarm`
/// and `twilight`. With `_r` after it, any is reversed.
///
/// Colours after `steps:` are not mixed. They take equal shares, unless each after the first says
/// where it starts, as in `steps:white,gold@0.1,red@0.5`. Any palette may end with colours for
/// numbers that are off its scale, as in `viridis,under=black,over=red,bad=grey`.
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
    spacing: Spacing,
    is_reversed: bool,
    pub(crate) extremes: Extremes,
}

#[derive(Debug, Clone, PartialEq)]
enum Spacing {
    /// The stops are evenly spaced, and mixed in between.
    Blended,
    /// Each stop takes an equal share, unmixed, as in matplotlib's tables.
    EqualSteps,
    /// Each stop after the first takes over at one of these positions.
    StepsFrom(Vec<f64>),
}

/// The colours of numbers that have no place along a palette.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Extremes {
    pub under: Option<Color>,
    pub over: Option<Color>,
    /// For what is not finite.
    pub bad: Option<Color>,
}

impl Palette {
    /// A gradient through these colours.
    ///
    /// # Errors
    /// If there are fewer than two.
    pub fn new(colors: impl IntoIterator<Item = Color>) -> Result<Self> {
        let stops: Vec<Color> = colors.into_iter().collect();
        if stops.len() < 2 {
            return Err(Error::parameter(
                "a palette needs at least two colours, as in gold,navy",
            ));
        }
        Ok(Self::of(stops, Spacing::Blended))
    }

    fn of(stops: Vec<Color>, spacing: Spacing) -> Self {
        Self {
            stops,
            spacing,
            is_reversed: false,
            extremes: Extremes::default(),
        }
    }

    /// The colour at `position`, from 0 at the first colour to 1 at the last.
    pub fn at(&self, position: f64) -> Color {
        let position = position.clamp(0.0, 1.0);
        let last = self.stops.len() - 1;
        if self.spacing != Spacing::Blended {
            let step = self.step_at(position);
            return self.stops[if self.is_reversed { last - step } else { step }];
        }
        let along = if self.is_reversed {
            1.0 - position
        } else {
            position
        } * last as f64;
        let index = (along as usize).min(last - 1);
        let from = self.stops[index];
        let to = self.stops[index + 1];
        let share = along - index as f64;
        let alpha = from.mix(to, share).alpha();
        // A transparent stop has no hue of its own to fade towards.
        let weight = if alpha == 0 {
            0.0
        } else {
            (share * f64::from(to.alpha()) / f64::from(alpha)).min(1.0)
        };
        let mixed: Srgb<u8> = Srgb::from_color(oklab(from).mix(oklab(to), weight)).into_format();
        Color::rgba(mixed.red, mixed.green, mixed.blue, alpha)
    }

    /// `count` evenly spaced colours, from the first to the last.
    pub(crate) fn shades(&self, count: usize) -> Vec<Color> {
        (0..count)
            .map(|index| self.at(index as f64 / (count - 1).max(1) as f64))
            .collect()
    }

    /// The colours from the first to the last, if they are never mixed.
    pub(crate) fn steps(&self) -> Option<Vec<Color>> {
        (self.spacing != Spacing::Blended).then(|| self.in_equal_steps().shades(self.stops.len()))
    }

    /// Which of those lies at `position`.
    #[inline]
    pub(crate) fn step_at(&self, position: f64) -> usize {
        match &self.spacing {
            Spacing::StepsFrom(starts) if self.is_reversed => {
                starts.len() - starts.partition_point(|&start| start <= 1.0 - position)
            }
            Spacing::StepsFrom(starts) => starts.partition_point(|&start| start <= position),
            _ => ((position * self.stops.len() as f64) as usize).min(self.stops.len() - 1),
        }
    }

    /// The same colours, unmixed and each with an equal share.
    pub(crate) fn in_equal_steps(&self) -> Self {
        Self {
            spacing: Spacing::EqualSteps,
            ..self.clone()
        }
    }

    /// So many evenly spaced colours of this palette, as equal steps.
    pub(crate) fn cut_into(&self, steps: usize) -> Self {
        Self {
            extremes: self.extremes,
            ..Self::of(self.shades(steps), Spacing::EqualSteps)
        }
    }

    /// The number of its steps, if each takes an equal share.
    pub(crate) fn equal_step_count(&self) -> Option<usize> {
        (self.spacing == Spacing::EqualSteps).then_some(self.stops.len())
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        OWN.into_iter()
            .map(|(name, _)| name)
            .chain(COLOR_MAPS.map(|(name, _)| name))
    }

    fn named(name: &str) -> Option<Self> {
        if let Some((_, stops)) = OWN.into_iter().find(|&(known, _)| known == name) {
            return Some(Self::from_hex(stops));
        }
        let (_, table) = COLOR_MAPS.into_iter().find(|&(known, _)| known == name)?;
        Some(Self::of(entries(table), Spacing::EqualSteps))
    }

    fn from_hex(stops: &[u32]) -> Self {
        Self::of(
            stops.iter().copied().map(Color::hex).collect(),
            Spacing::Blended,
        )
    }

    /// Reads a name, a list of colours or a list of steps, in lower case.
    fn parse_colors(text: &str) -> Result<Self> {
        if let Some(named) = Self::named(&text.replace("gray", "grey")) {
            return Ok(named);
        }
        if let Some(steps) = text.strip_prefix(STEPS) {
            return Self::parse_steps(steps);
        }
        if !text.contains(',') {
            let names = Self::names().collect::<Vec<_>>().join(", ");
            let fault = format!(
                "{} is not a palette; use {names}, or colours such as gold,navy",
                excerpt(text)
            );
            return Err(Error::parameter(fault));
        }
        Self::new(
            text.split(',')
                .map(str::parse)
                .collect::<Result<Vec<_>>>()?,
        )
    }

    fn parse_steps(text: &str) -> Result<Self> {
        let misplaced = || {
            Error::parameter(
                "each step after the first needs a start, rising from 0 to 1, as in \
                 steps:white,gold@0.1,red@0.5",
            )
        };
        let mut stops = Vec::new();
        let mut starts: Vec<f64> = Vec::new();
        for step in text.split(',') {
            match step.split_once('@') {
                None => stops.push(step.parse()?),
                Some(_) if stops.is_empty() => return Err(misplaced()),
                Some((color, start)) => {
                    stops.push(color.parse()?);
                    starts.push(start.trim().parse().map_err(|_| misplaced())?);
                }
            }
        }
        if starts.is_empty() {
            return Ok(Self::of(stops, Spacing::EqualSteps));
        }
        let are_in_order =
            starts.is_sorted() && starts.iter().all(|start| (0.0..=1.0).contains(start));
        if starts.len() + 1 != stops.len() || !are_in_order {
            return Err(misplaced());
        }
        Ok(Self::of(stops, Spacing::StepsFrom(starts)))
    }

    /// `None` unless its colours are those of a palette that is built in.
    pub(crate) fn name(&self) -> Option<&'static str> {
        let is_this = |named: Self| named.stops == self.stops && named.spacing == self.spacing;
        Self::names().find(|name| Self::named(name).is_some_and(is_this))
    }

    fn write_colors(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name() {
            return f.write_str(name);
        }
        if self.spacing != Spacing::Blended {
            f.write_str(STEPS)?;
        }
        write!(f, "{}", self.stops[0])?;
        for (index, stop) in self.stops[1..].iter().enumerate() {
            write!(f, ",{stop}")?;
            if let Spacing::StepsFrom(starts) = &self.spacing {
                write!(f, "@{}", starts[index])?;
            }
        }
        Ok(())
    }
}

fn oklab(color: Color) -> Oklab<f64> {
    let [red, green, blue, _] = color.to_rgba();
    Oklab::from_color(Srgb::new(red, green, blue).into_format::<f64>())
}

impl Default for Palette {
    fn default() -> Self {
        Self::from_hex(OWN[0].1)
    }
}

impl Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_colors(f)?;
        if self.is_reversed {
            f.write_str(REVERSED)?;
        }
        let Extremes { under, over, bad } = self.extremes;
        for (name, color) in [("under", under), ("over", over), ("bad", bad)] {
            if let Some(color) = color {
                write!(f, ",{name}={color}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Palette {
    type Err = Error;

    /// Reads a name, or colours with commas between them; then perhaps `_r`; and then any extremes.
    fn from_str(text: &str) -> Result<Self> {
        let folded = text.to_ascii_lowercase();
        let mut colors = folded.trim();
        let mut extremes = Extremes::default();
        while let Some((before, last)) = colors.rsplit_once(',')
            && let Some((name, color)) = last.split_once('=')
        {
            let extreme = match name.trim() {
                "under" => &mut extremes.under,
                "over" => &mut extremes.over,
                "bad" => &mut extremes.bad,
                _ => {
                    return Err(Error::parameter(format!(
                        "{} is not under, over or bad",
                        excerpt(name)
                    )));
                }
            };
            *extreme = Some(color.parse()?);
            colors = before.trim();
        }
        let forward = colors.strip_suffix(REVERSED);
        let palette = Self::parse_colors(forward.unwrap_or(colors))?;
        Ok(Self {
            is_reversed: forward.is_some(),
            extremes,
            ..palette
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
            let reversed: Palette = format!("{name}_r").parse().unwrap();
            assert!(
                reversed
                    .shades(palette.stops.len())
                    .iter()
                    .eq(palette.stops.iter().rev())
            );
            assert_eq!(reversed.to_string(), format!("{name}_r"));
        }
        // Oklab lightness 0.5 is linear 0.125, which is sRGB 99.
        assert_eq!(
            "black,white".parse::<Palette>().unwrap().at(0.5),
            Color::rgb(99, 99, 99)
        );
        assert_eq!(
            "transparent,red".parse::<Palette>().unwrap().at(0.2),
            Color::rgba(255, 0, 0, 51)
        );
    }

    #[test]
    fn steps_change_colour_where_they_start() {
        let drawn = |text: &str| {
            let palette: Palette = text.parse().unwrap();
            [0.0, 0.2, 0.25, 0.5, 0.8, 1.0].map(|position| palette.at(position).to_rgba()[0])
        };
        assert_eq!(drawn("steps:#010000,#020000"), [1, 1, 1, 2, 2, 2]);
        assert_eq!(
            drawn("steps:#010000,#020000@0.25,#030000@1"),
            [1, 1, 2, 2, 2, 3]
        );
        assert_eq!(drawn("steps:#010000,#020000@0.25_r"), [2, 2, 2, 2, 1, 1]);
        assert_eq!(drawn("steps:#010000"), [1; 6]);
    }

    #[test]
    fn a_palette_is_displayed_in_full() {
        for text in [
            "#ff0000,#0000ff",
            "steps:#ff0000,#0000ff_r",
            "steps:#ff0000,#0000ff@0.1,#00ff0080@0.30000000000000004,bad=#808080",
            "turbo_r,under=#000000,over=#ffffff,bad=#808080",
        ] {
            assert_eq!(text.parse::<Palette>().unwrap().to_string(), text);
        }
        for text in [
            "steps:",
            "steps:r@0,b",
            "steps:r,g@0.5,b",
            "steps:r,g@0.5,b@0.2",
            "steps:r,g@nan",
            "r,g,up=b",
        ] {
            assert!(text.parse::<Palette>().is_err(), "{text}");
        }
    }
}
