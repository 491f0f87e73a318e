//! The sizes of what surrounds the cells: margin, title, caption, labels, legend and gaps. All are
//! in pixels.

use super::key::KeySize;
use super::{Contents, dots};
use crate::render::Appearance;
use crate::render::lettering::LINE;

/// From one line of the headings to the next, in the lower one's ems.
pub const HEADING_PITCH: f64 = LINE + 0.1;
/// The size of a subtitle beside that of a title.
const SUBTITLE: f64 = 0.55;

#[derive(Debug, Clone, Default)]
pub struct Surround {
    /// On every side, with any bleed.
    pub margin: f64,
    /// Each line of the title and the subtitle, with the size of its letters.
    pub headings: Vec<(String, f64)>,
    pub caption_em: Option<f64>,
    /// Over the caption, in its ems.
    caption_gap: f64,
    /// 0 with no labels.
    pub label_em: f64,
    pub label_width: f64,
    pub key: KeySize,
    /// Between panels.
    pub gap: f64,
    /// What the title and caption need, on a page that may grow for them.
    pub least_width: f64,
}

impl Surround {
    /// For a sheet of paper. It is in proportion to the paper alone, so that the resolution never
    /// changes what fits.
    pub fn on_paper(contents: &Contents, appearance: &Appearance, trimmed: (f64, f64)) -> Self {
        let margin = appearance
            .margin
            .map_or(10.0, |margin| margin.millimeters())
            + appearance.bleed.map_or(0.0, |bleed| bleed.millimeters());
        let mut surround = Self::new(contents, appearance, trimmed, 0.0);
        surround.margin = dots(margin, appearance);
        // Room for a mark, with or without one, so that marks never change which cells fit.
        surround.caption_gap = 2.2;
        surround
    }

    /// For a page that must stay within `room`.
    pub fn within(contents: &Contents, appearance: &Appearance, room: (f64, f64)) -> Self {
        let mut surround = Self::new(contents, appearance, room, 1.0);
        // Labels shrink with their panels, since the page cannot grow for them.
        surround.label_width = 0.0;
        surround.least_width = surround
            .least_width
            .min((room.0 - 2.0 * surround.margin).floor());
        surround
    }

    /// For a page that grows around slots of this size.
    pub fn around(contents: &Contents, appearance: &Appearance, slot: (f64, f64)) -> Self {
        let (columns, rows) = contents.plan.panels;
        Self::new(
            contents,
            appearance,
            (slot.0 * columns as f64, slot.1 * rows as f64),
            1.0,
        )
    }

    /// `pixel` is 1 where letters must be large enough to read on a screen, and 0 on paper.
    fn new(contents: &Contents, appearance: &Appearance, size: (f64, f64), pixel: f64) -> Self {
        let side = size.0.min(size.1).max(size.0 / 3.0);
        let em = |share: f64, least: f64| (side * share).max(least * pixel);
        let fonts = appearance.fonts();
        let mut headings = Vec::new();
        for (text, em) in [
            (&appearance.title, em(0.045, 16.0)),
            (&appearance.subtitle, em(0.045 * SUBTITLE, 12.0)),
        ] {
            let lines: Vec<&str> = text
                .iter()
                .flat_map(|text| text.trim().split('\n'))
                .collect();
            // Lines that belong together shrink together.
            let widest = lines
                .iter()
                .map(|line| fonts.width_of(line))
                .fold(0.0, f64::max);
            let em = if lines.len() > 1 {
                (0.9 * size.0 / widest).clamp((em / 4.0).max(12.0 * pixel), em)
            } else {
                em
            };
            headings.extend(lines.into_iter().map(|line| (line.to_owned(), em)));
        }
        let caption_em = contents.caption.map(|_| em(0.015 + 0.007 * pixel, 12.0));
        let mut surround = Self {
            headings,
            caption_em,
            caption_gap: 0.9,
            ..Self::default()
        };
        let (columns, rows) = contents.plan.panels;
        if columns * rows > 1 {
            let pitch = (size.0 / columns as f64).min(size.1 / rows as f64 * 2.0);
            let widest = contents
                .labels
                .iter()
                .map(|label| fonts.width_of(label))
                .fold(0.0, f64::max);
            let label_em = (pitch * 0.85 / widest.max(1.0))
                .min(em(0.018, 13.0))
                .max(9.0 * pixel);
            surround.gap = (label_em * 0.7).round().max(3.0);
            if widest > 0.0 {
                surround.label_em = label_em;
                surround.label_width = (widest * label_em * pixel).ceil();
            }
        }
        let key = contents
            .key(appearance)
            .map(|key| (key, em(0.016 + 0.012 * pixel, 11.0)));
        surround.key = key
            .map(|(key, em)| KeySize::of(key, em, 0.8 * size.1, pixel == 0.0, &fonts))
            .unwrap_or_default();
        let headings = surround
            .headings
            .iter()
            .map(|(text, em)| (&text[..], em.min(14.0)));
        let lines = headings.chain(contents.caption.zip(caption_em.map(|em| em.min(11.0))));
        let width = |(text, em): (&str, f64)| (fonts.width_of(text) * em).min(1024.0).ceil();
        surround.least_width = lines.map(width).fold(0.0, f64::max) * pixel;
        let title_em = surround.headings.first().map(|(_, em)| *em);
        let breathing_room = title_em
            .or(key.map(|(_, em)| em))
            .or(caption_em)
            .map_or(0.0, |em| em * 0.8)
            .max(surround.gap)
            .round();
        // A screen's letters keep a column away from the edge, as in a terminal's window.
        let breathing_room = if contents.plan.has_screens() {
            let columns = contents.region.width() as f64;
            let rows = contents.region.height() as f64 * contents.plan.cell_height();
            breathing_room.max(
                (size.0 / columns)
                    .min(size.1 / rows)
                    .min(0.2 * size.0.min(size.1))
                    .floor(),
            )
        } else {
            breathing_room
        };
        surround.margin = appearance.margin.map_or(breathing_room, |margin| {
            margin.pixels(appearance.dpi()).round()
        });
        surround
    }

    /// The headings and the space under them.
    pub fn title_height(&self) -> f64 {
        let height =
            |(index, (_, em)): (usize, &(String, f64))| if index == 0 { LINE + 0.75 } else { HEADING_PITCH } * em;
        self.headings.iter().enumerate().map(height).sum()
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

    pub fn outline(&self) -> f64 {
        (self.gap / 12.0).ceil()
    }

    /// What is left of `page` for each of `panels`.
    pub fn slot_room(&self, page: (f64, f64), (columns, rows): (usize, usize)) -> (f64, f64) {
        let width = page.0 - 2.0 * self.margin - self.key.width + self.gap;
        let height =
            page.1 - 2.0 * self.margin - self.title_height() - self.caption_height() + self.gap;
        if height - self.gap < self.key.least_height {
            return (0.0, 0.0);
        }
        (
            width / columns as f64 - self.gap,
            height / rows as f64 - self.gap - self.label_height(),
        )
    }
}
