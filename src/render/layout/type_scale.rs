//! Chooses the sizes of letters. They are in proportion to the picture, with a least size at which
//! they can be read.

use super::plot_side::{lies_under, room_for_cells};
use super::{Contents, Extent, dots};
use crate::render::lettering::Fonts;
use crate::render::{Appearance, Length, MM_PER_INCH};

/// In points: the smallest text on paper, and the usual text of a small figure there.
const LEAST_POINTS: f64 = 6.0;
const FIGURE_POINTS: f64 = 7.0;
/// The same for a figure on a screen, in pixels.
const FIGURE_PIXELS: f64 = 13.0;
/// Larger letters would take long to draw, and nobody needs them.
pub const LARGEST_EM: f64 = 4000.0;

/// One line of the title or the subtitle.
#[derive(Debug, Clone)]
pub struct Heading {
    pub text: String,
    /// The size of its letters.
    pub em: f64,
}

pub struct TypeScale {
    /// The page if that has a size, and otherwise the panels.
    pub picture: Extent,
    /// About the size of all the panels together.
    pub grid: Extent,
    /// Whether `picture` is the page.
    pub is_page: bool,
    /// Whether any plot suits the room under the panels better than that beside them.
    pub is_plot_under: bool,
    pub is_on_paper: bool,
    pub fonts: Fonts,
    /// The smallest letters on paper. It is 0 on a screen, where each kind has its own least size.
    pub least_em: f64,
    /// The size of a figure's letters.
    pub figure_em: f64,
}

impl TypeScale {
    /// `is_page` is whether `picture` must also hold any plot.
    pub fn new(
        contents: &Contents,
        appearance: &Appearance,
        picture: Extent,
        is_page: bool,
    ) -> Self {
        let shape = contents.grid();
        let page = is_page.then_some(picture);
        let is_plot_under = lies_under(shape, page);
        let mut room = picture;
        if is_page && contents.plan.plot.is_some() {
            room = room_for_cells(picture, is_plot_under);
        }
        let grid = shape.map(|side| side * shape.scale_to_fit(room));
        let is_on_paper = appearance.paper.is_some();
        let points = |count: f64| dots(count * MM_PER_INCH / 72.0, appearance);
        let figure_em = match appearance.figure.font_size {
            Some(Length::Pixels(count)) if is_on_paper => points(count.into()),
            Some(size) => size.pixels(appearance.dpi()),
            None if is_on_paper => (0.016 * picture.shorter_side()).max(points(FIGURE_POINTS)),
            None => (0.026 * (grid.width * grid.height).sqrt()).max(FIGURE_PIXELS),
        };
        let least_em = match is_on_paper && !contents.is_counted {
            true => points(LEAST_POINTS).min(figure_em),
            false => 0.0,
        };
        Self {
            picture,
            grid,
            is_page,
            is_plot_under,
            is_on_paper,
            fonts: appearance.fonts(),
            least_em,
            figure_em: figure_em.min(LARGEST_EM),
        }
    }

    /// A length that only a screen needs. On paper it is 0.
    pub fn on_screen(&self, length: f64) -> f64 {
        if self.is_on_paper { 0.0 } else { length }
    }

    /// A `share` of the picture's side, and on a screen at least `least` pixels.
    pub fn em(&self, share: f64, least: f64) -> f64 {
        let side = self.picture.shorter_side().max(self.picture.width / 3.0);
        (side * share).max(self.on_screen(least)).max(self.least_em)
    }

    /// The width in ems of the widest of `texts`.
    pub fn widest(&self, texts: &[impl AsRef<str>]) -> f64 {
        let widths = texts.iter().map(|text| self.fonts.width_of(text.as_ref()));
        widths.fold(0.0, f64::max)
    }

    /// The lines of a title or a subtitle. If there are several, they shrink together to fit.
    pub fn headings(&self, text: Option<&str>, mut em: f64) -> Vec<Heading> {
        let Some(text) = text else {
            return Vec::new();
        };
        let lines: Vec<&str> = text.trim().split('\n').collect();
        if lines.len() > 1 {
            let fitting = 0.9 * self.picture.width / self.widest(&lines);
            let least = (em / 4.0).max(self.on_screen(12.0)).max(self.least_em);
            em = fitting.max(least).min(em);
        }
        let heading = |line: &str| Heading {
            text: line.to_owned(),
            em,
        };
        lines.into_iter().map(heading).collect()
    }

    /// The width that `headings` and `caption` need, once they have shrunk as far as they can.
    pub fn least_width(&self, headings: &[Heading], caption: Option<(&str, f64)>) -> f64 {
        let width = |text: &str, em: f64| (self.fonts.width_of(text) * em).min(1024.0).ceil();
        let mut least = caption.map_or(0.0, |(text, em)| width(text, em.min(11.0)));
        for heading in headings {
            least = least.max(width(&heading.text, heading.em.min(14.0)));
        }
        self.on_screen(least)
    }
}
