//! The sizes, in pixels, of what surrounds the cells: margin, title, caption, labels, axes, legend,
//! plot and gaps.

use super::annotations::Annotator;
use super::axes::{CellAxes, Gutters};
use super::key::{KeySize, KeyUse};
use super::plot::PlotSize;
use super::type_scale::{Heading, TypeScale};
use super::{Contents, Extent, dots};
use crate::render::lettering::LINE;
use crate::render::{Appearance, Length};

/// From one line of the headings to the next, in the lower one's ems.
pub const HEADING_PITCH: f64 = LINE + 0.1;
/// The size of a subtitle beside that of a title.
const SUBTITLE: f64 = 0.55;
/// The size of a figure's title beside that of its other letters.
const FIGURE_TITLE: f64 = 1.3;
const USUAL_MARGIN_MM: f64 = 10.0;
/// A figure with a side shorter than an A5 page's will lie within a page, which has the margins.
const INSET_SIDE_MM: f64 = 148.0;
const TINY_SIDE_MM: f64 = 50.0;
const INSET_MARGIN_MM: f64 = 1.0;

/// A panel's label has one line or two.
pub fn label_lines(label: &str) -> impl Iterator<Item = &str> {
    label.splitn(2, '\n')
}

/// The room that a page needs for everything but its cells, and the sizes of the letters there.
#[derive(Default)]
pub struct Surround<'a> {
    /// The margin on every side, with any bleed.
    pub margin: f64,
    pub headings: Vec<Heading>,
    pub caption_em: Option<f64>,
    /// The space over the caption, in its ems.
    caption_gap: f64,
    /// The size of the labels' letters, which is 0 with no labels.
    pub label_em: f64,
    pub label_width: f64,
    pub label_lines: usize,
    pub key: KeySize,
    pub axes: Option<CellAxes>,
    pub plot: Option<PlotSize<'a>>,
    pub is_figure: bool,
    /// The size of a figure's letters.
    pub em: f64,
    /// The smallest letters on paper.
    pub least_em: f64,
    /// The space between panels.
    pub gap: f64,
    /// What the title and caption need, on a page that may grow for them.
    pub least_width: f64,
}

/// The size of each kind of lettering.
struct Ems {
    title: f64,
    subtitle: f64,
    caption: f64,
    key: f64,
    /// The most for the panels' labels.
    label: f64,
}

impl Ems {
    fn of_picture(scale: &TypeScale) -> Self {
        Self {
            title: scale.em(0.045, 16.0),
            subtitle: scale.em(0.045 * SUBTITLE, 12.0),
            caption: scale.em(0.015 + scale.on_screen(0.007), 12.0),
            key: scale.em(0.016 + scale.on_screen(0.012), 11.0),
            label: scale.em(0.018, 13.0),
        }
    }

    fn of_title_page(scale: &TypeScale) -> Self {
        Self {
            title: scale.em(0.075, 16.0),
            subtitle: scale.em(0.032, 12.0),
            ..Self::of_picture(scale)
        }
    }

    fn of_figure(em: f64) -> Self {
        Self {
            title: FIGURE_TITLE * em,
            subtitle: em,
            caption: em,
            key: em,
            label: em,
        }
    }
}

impl<'a> Surround<'a> {
    /// The surround on a sheet of paper. It is in proportion to the paper alone, so that the
    /// resolution never changes what fits.
    pub fn on_paper(contents: &Contents<'a>, appearance: &Appearance, trimmed: Extent) -> Self {
        let scale = TypeScale::new(contents, appearance, trimmed, true);
        let mut surround = Self::new(contents, appearance, &scale);
        let is_small = trimmed.shorter_side() < dots(INSET_SIDE_MM, appearance);
        // The usual margins would leave such a page no room for its letters.
        let is_lettered = surround.key.width > 0.0
            || surround.title_height() > 0.0
            || surround.caption_em.is_some();
        let is_tiny = is_lettered
            && contents.plan.ruling.is_none()
            && trimmed.shorter_side() < dots(TINY_SIDE_MM, appearance);
        let margin = match appearance.margin {
            Some(margin) => margin.millimeters(),
            None if is_tiny || (surround.is_figure && is_small) => INSET_MARGIN_MM,
            None => USUAL_MARGIN_MM,
        };
        let bleed = appearance.bleed.map_or(0.0, Length::millimeters);
        surround.margin = dots(margin + bleed, appearance);
        if !surround.is_figure {
            // There is always room for a mark, so that marks never change which cells fit.
            surround.caption_gap = 2.2;
        }
        surround
    }

    /// The surround of a page that must stay within `room`.
    pub fn within(contents: &Contents<'a>, appearance: &Appearance, room: Extent) -> Self {
        let scale = TypeScale::new(contents, appearance, room, true);
        let mut surround = Self::new(contents, appearance, &scale);
        // Labels shrink with their panels, since the page cannot grow for them.
        surround.label_width = 0.0;
        let between_margins = (room.width - 2.0 * surround.margin).floor();
        surround.least_width = surround.least_width.min(between_margins);
        surround
    }

    /// The surround of a page that grows around slots of this size.
    pub fn around(contents: &Contents<'a>, appearance: &Appearance, slot: Extent) -> Self {
        let (columns, rows) = contents.plan.panels;
        let picture = Extent::new(slot.width * columns as f64, slot.height * rows as f64);
        let scale = TypeScale::new(contents, appearance, picture, false);
        Self::new(contents, appearance, &scale)
    }

    fn new(contents: &Contents<'a>, appearance: &Appearance, scale: &TypeScale) -> Self {
        let is_figure = contents.is_figure(appearance);
        let ems = match is_figure {
            true => Ems::of_figure(scale.figure_em),
            false if appearance.is_title_page() => Ems::of_title_page(scale),
            false => Ems::of_picture(scale),
        };
        let mut headings = scale.headings(appearance.title.as_deref(), ems.title);
        headings.extend(scale.headings(appearance.subtitle.as_deref(), ems.subtitle));
        let caption = contents.caption.map(|text| (text, ems.caption));
        // A page's number stands on the caption's line.
        let has_foot = caption.is_some() || appearance.numbers_pages;
        let mut surround = Self {
            least_width: scale.least_width(&headings, caption),
            headings,
            caption_em: has_foot.then_some(ems.caption),
            caption_gap: 0.9,
            is_figure,
            em: scale.figure_em,
            least_em: scale.least_em,
            ..Self::default()
        };
        surround.size_labels(contents, scale, ems.label);
        let legend = contents.legend(appearance);
        if let Some(legend) = &legend {
            let (key_use, height) = match (is_figure, scale.is_on_paper) {
                (true, _) => (KeyUse::Figure, scale.grid.height),
                (false, true) => (KeyUse::Poster, scale.picture.height),
                (false, false) => (KeyUse::Screen, scale.picture.height),
            };
            surround.key = KeySize::of(legend, ems.key, 0.8 * height, key_use, &scale.fonts);
        }
        if is_figure {
            surround.size_axes_and_plot(contents, appearance, scale, legend.is_some());
        }
        let is_annotated = legend.is_some() || surround.axes.is_some() || surround.plot.is_some();
        let key_em = is_annotated.then_some(ems.key);
        surround.margin = match appearance.margin {
            Some(margin) => margin.pixels(appearance.dpi()).round(),
            None => surround.usual_margin(contents, key_em, scale.picture),
        };
        surround
    }

    fn size_axes_and_plot(
        &mut self,
        contents: &Contents<'a>,
        appearance: &Appearance,
        scale: &TypeScale,
        has_key: bool,
    ) {
        let plan = contents.plan;
        let style = &appearance.figure;
        let pen = Annotator::new(&scale.fonts, self.em);
        if style.has_axes(plan.plot.is_some()) {
            let mut regions = vec![contents.region];
            regions.extend(appearance.destination);
            // A view that moves over the picture may come to its longest numbers.
            regions.extend(plan.bounds.filter(|_| plan.sizing.glides));
            self.axes = Some(CellAxes::new(plan, &regions, style, &pen));
        }
        let size = |plot| PlotSize::new(plot, plan, scale, style, has_key, &pen);
        self.plot = plan.plot.as_deref().map(size);
        let under = self.plot.as_ref().filter(|plot| plot.is_under);
        if let (Some(axes), Some(plot)) = (&mut self.axes, under) {
            axes.gutters.left = axes.gutters.left.max(plot.gutters.left);
        }
        if let Some(plot) = self.plot.as_mut().filter(|plot| plot.is_under) {
            let of_axes = self.axes.as_ref().map_or(0.0, |axes| axes.gutters.left);
            plot.gutters.left = plot.gutters.left.max(of_axes);
        }
    }

    /// The room around the panels for their axes. A plot under them lines up with their sides.
    pub fn gutters(&self) -> Gutters {
        let mut gutters = self
            .axes
            .as_ref()
            .map(|axes| axes.gutters)
            .unwrap_or_default();
        if let Some(plot) = self.plot.as_ref().filter(|plot| plot.is_under) {
            gutters.left = plot.gutters.left;
            gutters.right = gutters.right.max(plot.gutters.right);
        }
        // The last number may reach into the gap before the key, and the first up beside a label.
        if self.key.width > 0.0 {
            gutters.right = (gutters.right - self.em).max(0.0).ceil();
        }
        if self.label_em > 0.0 {
            gutters.top = 0.0;
        }
        gutters
    }

    /// The width and the height that the plot adds to the page.
    pub fn plot_room(&self) -> Extent {
        match &self.plot {
            Some(plot) if plot.is_under => Extent::new(0.0, plot.length),
            Some(plot) => Extent::new(plot.length, 0.0),
            None => Extent::new(0.0, 0.0),
        }
    }

    /// The least height of the panels with all that stands beside them.
    pub fn least_height(&self) -> f64 {
        let beside = self.plot.as_ref().filter(|plot| !plot.is_under);
        self.key
            .least_height
            .max(beside.map_or(0.0, |plot| plot.least_height))
    }

    /// Sizes the labels and the gaps between panels, if there are several panels.
    fn size_labels(&mut self, contents: &Contents, scale: &TypeScale, largest: f64) {
        let (columns, rows) = contents.plan.panels;
        if columns * rows <= 1 && !contents.plan.compares {
            return;
        }
        let panel_width = scale.picture.width / columns as f64;
        let panel_height = scale.picture.height / rows as f64;
        let room = match self.is_figure {
            true => scale.grid.width / columns as f64,
            false => panel_width.min(panel_height * 2.0),
        };
        let lines = contents.labels.iter().map(|label| label_lines(label));
        self.label_lines = lines.clone().map(Iterator::count).max().unwrap_or(1);
        let widest = scale.widest(&lines.flatten().collect::<Vec<_>>());
        let fitting = room * 0.85 / widest.max(1.0);
        let least = scale.on_screen(9.0).max(scale.least_em);
        let em = fitting.min(largest).max(least);
        self.gap = (em * 0.7).round().max(3.0);
        if !contents.plan.copies.is_empty() {
            // Whole pages side by side must not seem to be one picture.
            self.gap = self.gap.max((0.07 * room).round());
        }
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
            let space = if self.is_figure { 0.2 } else { 0.0 };
            ((LINE * self.label_lines as f64 + space) * self.label_em).ceil() + 2.0 * self.outline()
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
        let plot = self.plot_room();
        let gutters = self.gutters();
        // Each panel is counted with a gap after it, and the last one's needs no room.
        let width = page.width - margins - self.key.width + self.gap;
        let height = page.height - margins - self.title_height() - self.caption_height() + self.gap;
        if height - self.gap - plot.height < self.least_height() {
            return Extent::new(0.0, 0.0);
        }
        let width = width - plot.width - gutters.left - gutters.right;
        let height = height - plot.height - gutters.top - gutters.bottom;
        Extent {
            width: width / columns as f64 - self.gap,
            height: height / rows as f64 - self.gap - self.label_height(),
        }
    }
}
