//! The options that decide how frames look on a page, and what follows from several together.

mod book;
pub mod figure;
mod length_range;
pub mod options;
mod size;

pub use self::book::BookPage;
pub use self::options::Appearance;
use self::options::USUAL_DPI;
pub use self::size::Size;
use super::lettering::Fonts;
use super::{Bounds, Length, Paper, Theme};
use crate::model::{Filter, Plan, Ruling, Width};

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
        self.dpi.unwrap_or(USUAL_DPI).into()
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
        let paper = self.paper?;
        Some(Paper {
            width_mm: paper.width_mm * f64::from(across),
            height_mm: paper.height_mm * f64::from(down),
        })
    }

    /// The bleed at the left and the right, and at the top and the bottom, in millimetres. A bound
    /// page has none at its spine, where nothing is trimmed.
    pub fn bleeds(&self) -> Bounds {
        let bleed = self.bleed.map_or(0.0, Length::millimeters);
        let at_sides = match (self.gutter, self.is_left_page()) {
            (None, _) => [bleed, bleed],
            (Some(_), true) => [bleed, 0.0],
            (Some(_), false) => [0.0, bleed],
        };
        [at_sides, [bleed, bleed]]
    }

    /// The width of a ruling's spaces on this page, if it is given.
    pub fn space(&self) -> Option<Length> {
        self.spaces.map(|spaces| spaces.at(self.progress))
    }

    /// A canvas is filled, unless the picture has a size of its own.
    pub fn size_on_canvas(&self) -> Size {
        match (self.size(), self.canvas) {
            (Size::Usual, Some((width, height))) if !self.has_widths() => Size::Fit(width, height),
            (size, _) => size,
        }
    }

    /// Whether the width of a ruling's line or space is given.
    pub fn has_widths(&self) -> bool {
        self.line.is_some() || self.space().is_some()
    }

    pub fn has_caption(&self) -> bool {
        self.caption || self.caption_text.is_some()
    }

    pub fn has_lettering(&self) -> bool {
        self.title.is_some()
            || self.subtitle.is_some()
            || self.has_caption()
            || self.has_legend()
            || self.figure.has_axes(false)
    }

    /// Names are of no use without a key, so they ask for one.
    pub fn has_legend(&self) -> bool {
        self.legend.is_some() || !self.figure.names.is_empty()
    }

    pub fn legend_label(&self) -> Option<&str> {
        self.legend.as_ref()?.as_deref()
    }

    /// Whether frames of this `plan` are laid out as a [figure](super::layout).
    pub fn is_figure(&self, plan: &Plan) -> bool {
        let has_more_than_cells = plan.compares || plan.has_layers || plan.plot.is_some();
        has_more_than_cells || self.figure.is_given() || self.legend_label().is_some()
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
            self.paper.is_some() || is_measured(self.line) || is_measured(self.space());
        let usual = |width: &Width| match self.size() {
            Size::Scale(scale) => Length::Pixels(scale),
            _ if is_for_print => Length::Millimeters(width.millimeters_on_paper),
            _ => Length::Pixels(width.pixels),
        };
        (
            self.line.unwrap_or(usual(&ruling.line)),
            self.space().unwrap_or(usual(&ruling.space)),
        )
    }

    /// Whether any length is in units of print, rather than in pixels.
    pub fn has_measured_length(&self) -> bool {
        [self.line, self.space(), self.margin]
            .iter()
            .any(|length| matches!(length, Some(Length::Millimeters(_))))
    }
}
