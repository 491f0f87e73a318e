//! The sizes, in pixels, of what surrounds the cells: margin, title, caption, labels, legend and
//! gaps.
//!
//! Letters are sized in proportion to the picture. On a screen they also have a least size, so that
//! they can be read.

use super::key::KeySize;
use super::{Contents, Extent, dots};
use crate::render::lettering::{Fonts, LINE};
use crate::render::{Appearance, Length};

/// From one line of the headings to the next, in the lower one's ems.
pub const HEADING_PITCH: f64 = LINE + 0.1;
/// The size of a subtitle beside that of a title.
const SUBTITLE: f64 = 0.55;
const USUAL_MARGIN_MM: f64 = 10.0;

/// One line of the title or the subtitle.
#[derive(Debug, Clone)]
pub struct Heading {
    pub text: String,
    /// The size of its letters.
    pub em: f64,
}

/// The room that a page needs for everything but its cells, and the sizes of the letters there.
#[derive(Debug, Clone, Default)]
pub struct Surround {
    /// The margin on every side, with any bleed.
    pub margin: f64,
    pub headings: Vec<Heading>,
    pub caption_em: Option<f64>,
    /// The space over the caption, in its ems.
    caption_gap: f64,
    /// The size of the labels' letters, which is 0 with no labels.
    pub label_em: f64,
    pub label_width: f64,
    pub key: KeySize,
    /// The space between panels.
    pub gap: f64,
    /// What the title and caption need, on a page that may grow for them.
    pub least_width: f64,
}

/// Chooses the sizes of letters for a picture.
struct TypeScale {
    picture: Extent,
    is_on_paper: bool,
    fonts: Fonts,
}

impl TypeScale {
    /// A length that only a screen needs. On paper it is 0.
    fn on_screen(&self, length: f64) -> f64 {
        if self.is_on_paper { 0.0 } else { length }
    }

    /// A `share` of the picture's side, and on a screen at least `least` pixels.
    fn em(&self, share: f64, least: f64) -> f64 {
        let side = self.picture.shorter_side().max(self.picture.width / 3.0);
        (side * share).max(self.on_screen(least))
    }

    /// The width in ems of the widest of `texts`.
    fn widest(&self, texts: &[impl AsRef<str>]) -> f64 {
        let widths = texts.iter().map(|text| self.fonts.width_of(text.as_ref()));
        widths.fold(0.0, f64::max)
    }

    /// The lines of a title or a subtitle. If there are several, they shrink together to fit.
    fn headings(&self, text: Option<&str>, mut em: f64) -> Vec<Heading> {
        let Some(text) = text else {
            return Vec::new();
        };
        let lines: Vec<&str> = text.trim().split('\n').collect();
        if lines.len() > 1 {
            let fitting = 0.9 * self.picture.width / self.widest(&lines);
            let least = (em / 4.0).max(self.on_screen(12.0));
            em = fitting.clamp(least, em);
        }
        let heading = |line: &str| Heading {
            text: line.to_owned(),
            em,
        };
        lines.into_iter().map(heading).collect()
    }

    /// The width that `headings` and `caption` need, once they have shrunk as far as they can.
    fn least_width(&self, headings: &[Heading], caption: Option<(&str, f64)>) -> f64 {
        let width = |text: &str, em: f64| (self.fonts.width_of(text) * em).min(1024.0).ceil();
        let mut least = caption.map_or(0.0, |(text, em)| width(text, em.min(11.0)));
        for heading in headings {
            least = least.max(width(&heading.text, heading.em.min(14.0)));
        }
        self.on_screen(least)
    }
}

impl Surround {
    /// The surround on a sheet of paper. It is in proportion to the paper alone, so that the
    /// resolution never changes what fits.
    pub fn on_paper(contents: &Contents, appearance: &Appearance, trimmed: Extent) -> Self {
        let scale = TypeScale {
            picture: trimmed,
            is_on_paper: true,
            fonts: appearance.fonts(),
        };
        let margin = appearance
            .margin
            .map_or(USUAL_MARGIN_MM, Length::millimeters);
        let bleed = appearance.bleed.map_or(0.0, Length::millimeters);
        let mut surround = Self::new(contents, appearance, &scale);
        surround.margin = dots(margin + bleed, appearance);
        // There is always room for a mark, so that marks never change which cells fit.
        surround.caption_gap = 2.2;
        surround
    }

    /// The surround of a page that must stay within `room`.
    pub fn within(contents: &Contents, appearance: &Appearance, room: Extent) -> Self {
        let mut surround = Self::on_screen(contents, appearance, room);
        // Labels shrink with their panels, since the page cannot grow for them.
        surround.label_width = 0.0;
        let between_margins = (room.width - 2.0 * surround.margin).floor();
        surround.least_width = surround.least_width.min(between_margins);
        surround
    }

    /// The surround of a page that grows around slots of this size.
    pub fn around(contents: &Contents, appearance: &Appearance, slot: Extent) -> Self {
        let (columns, rows) = contents.plan.panels;
        let picture = Extent::new(slot.width * columns as f64, slot.height * rows as f64);
        Self::on_screen(contents, appearance, picture)
    }

    fn on_screen(contents: &Contents, appearance: &Appearance, picture: Extent) -> Self {
        let scale = TypeScale {
            picture,
            is_on_paper: false,
            fonts: appearance.fonts(),
        };
        Self::new(contents, appearance, &scale)
    }

    fn new(contents: &Contents, appearance: &Appearance, scale: &TypeScale) -> Self {
        let title_em = scale.em(0.045, 16.0);
        let subtitle_em = scale.em(0.045 * SUBTITLE, 12.0);
        let caption_em = scale.em(0.015 + scale.on_screen(0.007), 12.0);
        let key_em = scale.em(0.016 + scale.on_screen(0.012), 11.0);

        let mut headings = scale.headings(appearance.title.as_deref(), title_em);
        headings.extend(scale.headings(appearance.subtitle.as_deref(), subtitle_em));
        let caption = contents.caption.map(|text| (text, caption_em));
        let mut surround = Self {
            least_width: scale.least_width(&headings, caption),
            headings,
            caption_em: contents.caption.map(|_| caption_em),
            caption_gap: 0.9,
            ..Self::default()
        };
        surround.size_labels(contents, scale);
        let key = contents.key(appearance);
        if let Some(key) = key {
            let height = 0.8 * scale.picture.height;
            surround.key = KeySize::of(key, key_em, height, scale.is_on_paper, &scale.fonts);
        }
        surround.margin = match appearance.margin {
            Some(margin) => margin.pixels(appearance.dpi()).round(),
            None => surround.usual_margin(contents, key.map(|_| key_em), scale.picture),
        };
        surround
    }

    /// Sizes the labels and the gaps between panels, if there are several panels.
    fn size_labels(&mut self, contents: &Contents, scale: &TypeScale) {
        let (columns, rows) = contents.plan.panels;
        if columns * rows <= 1 {
            return;
        }
        let panel_width = scale.picture.width / columns as f64;
        let panel_height = scale.picture.height / rows as f64;
        let room = panel_width.min(panel_height * 2.0);
        let widest = scale.widest(contents.labels);
        let fitting = room * 0.85 / widest.max(1.0);
        let em = fitting.min(scale.em(0.018, 13.0)).max(scale.on_screen(9.0));
        self.gap = (em * 0.7).round().max(3.0);
        if widest > 0.0 {
            self.label_em = em;
            self.label_width = scale.on_screen(widest * em).ceil();
        }
    }

    /// A margin that suits the largest lettering. Bare cells have none.
    fn usual_margin(&self, contents: &Contents, key_em: Option<f64>, picture: Extent) -> f64 {
        let title_em = self.headings.first().map(|heading| heading.em);
        let em = title_em.or(key_em).or(self.caption_em).unwrap_or(0.0);
        let margin = (em * 0.8).max(self.gap).round();
        if !contents.plan.has_screens() {
            return margin;
        }
        // A screen's letters keep a column away from the edge, as in a terminal's window.
        let column = contents.proportions().scale_to_fit(picture);
        margin.max(column.min(0.2 * picture.shorter_side()).floor())
    }

    /// The headings and the space under them.
    pub fn title_height(&self) -> f64 {
        let mut height = 0.0;
        for (index, heading) in self.headings.iter().enumerate() {
            let ems = if index == 0 {
                LINE + 0.75
            } else {
                HEADING_PITCH
            };
            height += ems * heading.em;
        }
        height
    }

    /// The caption and the space over it.
    pub fn caption_height(&self) -> f64 {
        self.caption_em
            .map_or(0.0, |em| (LINE + self.caption_gap) * em)
    }

    pub fn label_height(&self) -> f64 {
        if self.label_em > 0.0 {
            (LINE * self.label_em).ceil() + 2.0 * self.outline()
        } else {
            0.0
        }
    }

    /// The thickness of the faint line around each slot.
    pub fn outline(&self) -> f64 {
        (self.gap / 12.0).ceil()
    }

    /// What is left of `page` for each of the panels, which stand in `columns` and `rows`.
    pub fn slot_room(&self, page: Extent, (columns, rows): (usize, usize)) -> Extent {
        let margins = 2.0 * self.margin;
        // Each panel is counted with a gap after it, and the last one's needs no room.
        let width = page.width - margins - self.key.width + self.gap;
        let height = page.height - margins - self.title_height() - self.caption_height() + self.gap;
        if height - self.gap < self.key.least_height {
            return Extent::new(0.0, 0.0);
        }
        Extent {
            width: width / columns as f64 - self.gap,
            height: height / rows as f64 - self.gap - self.label_height(),
        }
    }
}
