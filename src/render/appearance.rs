//! The settings that decide how frames look on a page.

use std::str::FromStr;

use super::{Length, Paper};
use crate::model::{Color, Error, Filter, Region, Result, excerpt};

/// How large the picture is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Size {
    #[default]
    Usual,
    /// Pixels a cell.
    Scale(u32),
    /// Inside this many pixels, keeping the shape.
    Fit(u32, u32),
    /// Exactly this many pixels.
    Stretch(u32, u32),
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `N`, `WxH` or `WxH!`.
    fn from_str(text: &str) -> Result<Self> {
        let sides = &text.trim().trim_end_matches('!').replace("px", "")[..];
        let (width, height) = sides.split_once(['x', 'X', '×']).unwrap_or((sides, sides));
        let side = |text: &str| match text.trim().parse::<u32>() {
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Some(u32::MAX),
            parsed => parsed.ok().filter(|&side| side > 0),
        };
        match (side(width), side(height)) {
            (Some(width), Some(height)) if text.trim().ends_with('!') => Ok(Self::Stretch(width, height)),
            (Some(width), Some(height)) => Ok(Self::Fit(width, height)),
            _ => Err(Error::parameter(format!(
                "{} is not a size; use pixels, as in 800, 800x600 or 800x600!",
                excerpt(text)
            ))),
        }
    }
}

/// `None` leaves a setting at its default, which may depend on the others.
#[derive(Debug, Clone, Default)]
pub struct Appearance {
    pub size: Size,
    pub filter: Filter,
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    pub invert: bool,
    pub wall: Option<Length>,
    pub passage: Option<Length>,
    pub title: Option<String>,
    pub caption: bool,
    pub paper: Option<Paper>,
    pub margin: Option<Length>,
    pub bleed: Option<Length>,
    pub dpi: Option<u32>,
    /// Where the camera flies to.
    pub destination: Option<Region>,
}

impl Appearance {
    pub fn dpi(&self) -> f64 {
        self.dpi.unwrap_or(300).into()
    }

    /// A maze's wall and passage, as asked for or by default.
    pub fn wall_and_passage(&self) -> (Length, Length) {
        let (wall, passage) = match (self.size, self.paper) {
            (Size::Scale(scale), _) => (Length::Pixels(scale), Length::Pixels(scale)),
            (_, Some(_)) => (Length::Millimeters(1.0), Length::Millimeters(4.0)),
            (_, None) => (Length::Pixels(2), Length::Pixels(8)),
        };
        (self.wall.unwrap_or(wall), self.passage.unwrap_or(passage))
    }

    /// Whether any length is in units of print, rather than in pixels.
    pub fn has_measured_length(&self) -> bool {
        [self.wall, self.passage, self.margin].iter().any(|length| matches!(length, Some(Length::Millimeters(_))))
    }

    /// Refuses settings that are senseless, or that clash with each other.
    pub fn check(&self) -> Result<()> {
        let boxed = matches!(self.size, Size::Fit(..) | Size::Stretch(..));
        let not_positive = |length: Option<Length>| {
            length.is_some_and(|length| !(length.millimeters() > 0.0 && length.millimeters().is_finite()))
        };
        let negative =
            |length: Option<Length>| length.is_some_and(|length| !(0.0..f64::INFINITY).contains(&length.millimeters()));
        let faults = [
            (self.size == Size::Scale(0), "--scale must be at least 1"),
            (
                matches!(self.size, Size::Fit(w, h) | Size::Stretch(w, h) if w == 0 || h == 0),
                "--size must be at least 1 pixel a side",
            ),
            (self.dpi.is_some_and(|dpi| !(1..=100_000).contains(&dpi)), "--dpi must be from 1 to 100,000"),
            (not_positive(self.wall), "--wall must be more than 0"),
            (not_positive(self.passage), "--passage must be more than 0"),
            (negative(self.margin) || negative(self.bleed), "--margin and --bleed must be 0 or more"),
            (
                boxed && self.paper.is_some(),
                "--size and --paper both set the size; use one, with --dpi for the pixels on paper and --region for the cells",
            ),
            (self.bleed.is_some() && self.paper.is_none(), "--bleed needs --paper"),
            (
                matches!(self.size, Size::Scale(_)) && (self.wall.is_some() || self.passage.is_some()),
                "--scale sets both the wall and the passage; use either it, or --wall and --passage",
            ),
        ];
        faults.iter().find(|(found, _)| *found).map_or(Ok(()), |(_, message)| Err(Error::parameter(*message)))
    }
}
