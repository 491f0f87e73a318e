//! The settings that decide how frames look on a page.

use std::str::FromStr;

use super::art::CellStyle;
use super::lettering::{Font, Fonts};
use super::{Length, Paper, Theme};
use crate::model::{Color, Error, Filter, Region, Result, Ruling, Width, excerpt};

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
    pub filter: Option<Filter>,
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    pub invert: bool,
    /// The widths of a ruling's parts.
    pub line: Option<Length>,
    pub space: Option<Length>,
    pub theme: Option<Theme>,
    pub cells: CellStyle,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub caption: bool,
    /// In place of the usual caption, with fields in braces.
    pub caption_text: Option<String>,
    pub font: Option<Font>,
    pub text_color: Option<Color>,
    /// The exact width and height of the page.
    pub canvas: Option<(u32, u32)>,
    pub legend: bool,
    pub paper: Option<Paper>,
    pub margin: Option<Length>,
    pub bleed: Option<Length>,
    pub dpi: Option<u32>,
    /// Where the camera flies to.
    pub destination: Option<Region>,
    /// Whether the steps run while it flies.
    pub is_live: bool,
}

impl Appearance {
    pub fn dpi(&self) -> f64 {
        self.dpi.unwrap_or(300).into()
    }

    pub fn filter(&self) -> Filter {
        self.filter.unwrap_or_default()
    }

    /// A canvas is filled, unless the picture has a size of its own.
    pub fn size_on_canvas(&self) -> Size {
        match (self.size, self.canvas) {
            (Size::Usual, Some((width, height))) if self.line.or(self.space).is_none() => Size::Fit(width, height),
            (size, _) => size,
        }
    }

    pub fn has_caption(&self) -> bool {
        self.caption || self.caption_text.is_some()
    }

    /// For all text but that in cells.
    pub fn fonts(&self) -> Fonts {
        Fonts::preferring(self.font.clone().or_else(|| self.theme.map(Theme::font)))
    }

    /// The line and the space of `ruling`, as asked for or by default.
    pub fn widths(&self, ruling: &Ruling) -> (Length, Length) {
        let usual = |width: &Width| match (self.size, self.paper) {
            (Size::Scale(scale), _) => Length::Pixels(scale),
            (_, Some(_)) => Length::Millimeters(width.millimeters_on_paper),
            (_, None) => Length::Pixels(width.pixels),
        };
        (self.line.unwrap_or(usual(&ruling.line)), self.space.unwrap_or(usual(&ruling.space)))
    }

    /// Whether any length is in units of print, rather than in pixels.
    pub fn has_measured_length(&self) -> bool {
        [self.line, self.space, self.margin].iter().any(|length| matches!(length, Some(Length::Millimeters(_))))
    }
}
