//! The settings that decide how frames look on a page.

use std::str::FromStr;

use super::art::CellStyle;
use super::lettering::{Font, Fonts};
use super::{Length, Paper, Theme};
use crate::model::{Color, Error, Filter, Plan, Region, Result, Ruling, Width, excerpt};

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
            (Some(width), Some(height)) if text.trim().ends_with('!') => {
                Ok(Self::Stretch(width, height))
            }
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
    pub scale: Option<u32>,
    pub fit: Option<Size>,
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
    /// How many sheets of the paper, across and down, make up the page.
    pub panes: Option<(u32, u32)>,
    /// More margin on the side of a book's spine, which is the left unless the page's number is
    /// even.
    pub gutter: Option<Length>,
    /// In a book, the number of this page and of the last.
    pub page_numbers: Option<[usize; 2]>,
    /// Where the camera flies to.
    pub destination: Option<Region>,
    /// Whether the steps run while it flies.
    pub is_live: bool,
}

impl Appearance {
    /// The scale or the size, whichever was given.
    pub fn size(&self) -> Size {
        self.scale.map(Size::Scale).or(self.fit).unwrap_or_default()
    }

    /// Replaces any scale or size.
    pub fn set_size(&mut self, size: Size) {
        (self.scale, self.fit) = match size {
            Size::Usual => (None, None),
            Size::Scale(scale) => (Some(scale), None),
            Size::Fit(..) | Size::Stretch(..) => (None, Some(size)),
        };
    }

    /// A copy with `size` in place of any scale or size.
    pub fn sized(&self, size: Size) -> Self {
        let mut sized = self.clone();
        sized.set_size(size);
        sized
    }

    pub fn dpi(&self) -> f64 {
        self.dpi.unwrap_or(300).into()
    }

    /// How cells become pixels, before any exposure.
    pub fn filter(&self) -> Filter {
        if self.filter.unwrap_or_default() == Filter::Nearest {
            Filter::Nearest
        } else {
            Filter::Area
        }
    }

    /// All the panes together.
    pub fn whole_paper(&self) -> Option<Paper> {
        let (across, down) = self.panes.unwrap_or((1, 1));
        let times = |Paper {
                         width_mm,
                         height_mm,
                     }| Paper {
            width_mm: width_mm * f64::from(across),
            height_mm: height_mm * f64::from(down),
        };
        self.paper.map(times)
    }

    /// With `heading` as the title, or else as the last line under it.
    pub fn headed(&self, heading: &str) -> Self {
        let mut headed = self.clone();
        let text = if self.title.is_some() {
            &mut headed.subtitle
        } else {
            &mut headed.title
        };
        *text = Some(text.take().map_or(heading.into(), |lines| {
            format!("{}\n{heading}", lines.trim())
        }));
        headed
    }

    /// For a page of a book. One of several panels has small copies, which fill it and have no
    /// legend.
    pub fn on_leaf(&self, heading: &str, numbers: [usize; 2], plan: &Plan) -> Self {
        let page = Self {
            page_numbers: Some(numbers),
            ..self.headed(heading)
        };
        let Some(ruling) = plan.ruling.filter(|_| plan.panels != (1, 1)) else {
            return page;
        };
        // Lengths that are both given shrink together.
        let (line, space) = (self.paper.is_some() && self.line.is_some())
            .then(|| self.widths(ruling))
            .unzip();
        let (line, space) = (line.or(self.line), space.or(self.space));
        Self {
            line,
            space,
            legend: false,
            ..page
        }
    }

    /// A canvas is filled, unless the picture has a size of its own.
    pub fn size_on_canvas(&self) -> Size {
        match (self.size(), self.canvas) {
            (Size::Usual, Some((width, height))) if self.line.or(self.space).is_none() => {
                Size::Fit(width, height)
            }
            (size, _) => size,
        }
    }

    pub fn has_caption(&self) -> bool {
        self.caption || self.caption_text.is_some()
    }

    pub fn has_lettering(&self) -> bool {
        self.title.is_some() || self.subtitle.is_some() || self.has_caption() || self.legend
    }

    /// For all text but that in cells.
    pub fn fonts(&self) -> Fonts {
        Fonts::preferring(self.font.clone().or_else(|| self.theme.map(Theme::font)))
    }

    /// The line and the space of `ruling`, as asked for or by default.
    pub fn widths(&self, ruling: &Ruling) -> (Length, Length) {
        // A few pixels beside a length in millimetres would be out of all proportion.
        let is_measured = |length: Option<Length>| matches!(length, Some(Length::Millimeters(_)));
        let is_for_print =
            self.paper.is_some() || is_measured(self.line) || is_measured(self.space);
        let usual = |width: &Width| match self.size() {
            Size::Scale(scale) => Length::Pixels(scale),
            _ if is_for_print => Length::Millimeters(width.millimeters_on_paper),
            _ => Length::Pixels(width.pixels),
        };
        (
            self.line.unwrap_or(usual(&ruling.line)),
            self.space.unwrap_or(usual(&ruling.space)),
        )
    }

    /// Whether any length is in units of print, rather than in pixels.
    pub fn has_measured_length(&self) -> bool {
        [self.line, self.space, self.margin]
            .iter()
            .any(|length| matches!(length, Some(Length::Millimeters(_))))
    }
}
