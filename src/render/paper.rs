//! Parses and converts lengths, such as `3mm`, and paper sizes, such as `A4`.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::model::{Error, Result, excerpt};

pub const MM_PER_INCH: f64 = 25.4;

/// A length in pixels, or on paper.
///
/// ```
/// use gridreel::Length;
///
/// assert_eq!("2in".parse::<Length>()?, Length::Millimeters(50.8));
/// assert_eq!("8".parse::<Length>()?, Length::Pixels(8));
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// Pixels. On paper they are 1/300 inch each, whatever the resolution.
    Pixels(u32),
    /// Millimetres.
    Millimeters(f64),
}

impl Length {
    /// The length on paper, which never depends on the resolution.
    pub(crate) fn millimeters(self) -> f64 {
        match self {
            Self::Pixels(pixels) => f64::from(pixels) * MM_PER_INCH / 300.0,
            Self::Millimeters(millimeters) => millimeters,
        }
    }

    /// The length in a picture that has no paper.
    pub(crate) fn pixels(self, dpi: f64) -> f64 {
        match self {
            Self::Pixels(pixels) => pixels.into(),
            Self::Millimeters(millimeters) => millimeters / MM_PER_INCH * dpi,
        }
    }
}

impl Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pixels(pixels) => write!(f, "{pixels}"),
            Self::Millimeters(millimeters) => write!(f, "{millimeters}mm"),
        }
    }
}

impl FromStr for Length {
    type Err = Error;

    /// Reads whole pixels (`8`, `8px`), or a number with `mm`, `cm`, `in` or `pt`.
    fn from_str(text: &str) -> Result<Self> {
        let folded = text.trim().to_ascii_lowercase();
        let length = match split_unit(&folded) {
            Some((number, unit)) => number
                .trim()
                .parse()
                .ok()
                .map(|number: f64| Self::Millimeters(converted(number, unit))),
            None => folded
                .trim_end_matches("px")
                .trim()
                .parse()
                .ok()
                .map(Self::Pixels),
        };
        length
            .filter(|length| (0.0..1e9).contains(&length.millimeters()))
            .ok_or_else(|| {
                Error::parameter(format!("{} is not a length", excerpt(text)))
                    .remedy("use whole pixels such as 8, or 1.5mm or 0.25in")
            })
    }
}

/// The text before a unit, and the unit in millimetres.
fn split_unit(text: &str) -> Option<(&str, f64)> {
    let units = [
        ("mm", 1.0),
        ("cm", 10.0),
        ("in", MM_PER_INCH),
        ("pt", MM_PER_INCH / 72.0),
    ];
    units
        .into_iter()
        .find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)))
}

/// Rounded, so that 8.5in is the 215.9mm of letter paper, and prints as that.
fn converted(number: f64, unit: f64) -> f64 {
    (number * unit * 1e9).round() / 1e9
}

const NAMED: [(&str, f64, f64); 16] = [
    ("A0", 841.0, 1189.0),
    ("A1", 594.0, 841.0),
    ("A2", 420.0, 594.0),
    ("A3", 297.0, 420.0),
    ("A4", 210.0, 297.0),
    ("A5", 148.0, 210.0),
    ("A6", 105.0, 148.0),
    ("B0", 1000.0, 1414.0),
    ("B1", 707.0, 1000.0),
    ("B2", 500.0, 707.0),
    ("B3", 353.0, 500.0),
    ("B4", 250.0, 353.0),
    ("B5", 176.0, 250.0),
    ("letter", 215.9, 279.4),
    ("legal", 215.9, 355.6),
    ("tabloid", 279.4, 431.8),
];

/// The size of a trimmed page.
///
/// ```
/// use gridreel::Paper;
///
/// assert_eq!("a4".parse::<Paper>()?.landscape(), "297x210mm".parse()?);
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paper {
    pub(crate) width_mm: f64,
    pub(crate) height_mm: f64,
}

impl Paper {
    /// The same paper with its long side across.
    #[must_use]
    pub fn landscape(self) -> Self {
        Self {
            width_mm: self.width_mm.max(self.height_mm),
            height_mm: self.width_mm.min(self.height_mm),
        }
    }
}

impl Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED
            .iter()
            .find(|&&(_, width, height)| (width, height) == (self.width_mm, self.height_mm))
        {
            Some((name, ..)) => f.write_str(name),
            None => write!(f, "{}x{}mm", self.width_mm, self.height_mm),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    /// Reads `A0` to `A6`, `B0` to `B5`, `letter`, `legal`, `tabloid`, or a size such as
    /// `600x900mm` or `24x36in`.
    fn from_str(text: &str) -> Result<Self> {
        let folded = text.trim().to_ascii_lowercase().replace(['"', '”'], "in");
        let named = ["us", "din"]
            .iter()
            .find_map(|body| folded.strip_prefix(body))
            .unwrap_or(&folded)
            .trim_matches([' ', '-']);
        if let Some(&(_, width_mm, height_mm)) = NAMED
            .iter()
            .find(|(name, ..)| name.eq_ignore_ascii_case(named))
        {
            return Ok(Self {
                width_mm,
                height_mm,
            });
        }
        let measured = || {
            let (sides, unit) = split_unit(&folded)?;
            let (width, height) = sides.split_once(['x', '×'])?;
            let (width, width_unit) = split_unit(width.trim()).unwrap_or((width, unit));
            let side = |number: &str, unit: f64| {
                Some(converted(number.trim().parse().ok()?, unit))
                    .filter(|mm| (1.0..1e9).contains(mm))
            };
            Some(Self {
                width_mm: side(width, width_unit)?,
                height_mm: side(height, unit)?,
            })
        };
        measured().ok_or_else(|| {
            Error::parameter(format!("{} is not a paper", excerpt(text))).remedy(
                "use A0 to A6, B0 to B5, letter, legal, tabloid, or a size such as \
                 600x900mm or 24x36in",
            )
        })
    }
}
