//! An animation that has been prepared for one output, and so can give the page for any frame.
//!
//! Whatever all pages must share is settled once, here: the frames to show, the layout, any flight
//! of the camera, the filters, the colours and the timing. The panel with the smallest cells
//! decides the filters and the colours, since it is the hardest to draw.

mod advice;
mod columns;
mod compose;
mod hexagon_colors;
mod listed_colors;
mod marks;
mod shading;

use std::borrow::Cow;
use std::sync::Arc;

use self::advice::{
    advise_on_colors, advise_on_dropped_cells, advise_on_figure, advise_on_lettering,
    advise_on_linework, advise_on_map, advise_on_thin_strokes,
};
use self::columns::wrapped_panels;
use self::compose::{Moment, SetLines};
use self::shading::Filters;
use super::art::Art;
use super::camera::{Flight, Screen};
use super::exposure::{Brightening, Exposure};
use super::hexagons::Honeycomb;
use super::layout::{Contents, Layout};
use super::panel::PlacedPanel;
use super::{Appearance, ColorTable, Page, Size, Timeline, Timing};
use crate::model::{
    Animation, Content, Filter, Frame, Job, Panel, Plan, Rect, Region, Result, grouped, words,
};
use crate::settings::DURATION;

/// The side of a flight for which no size is asked.
const FLIGHT_SIDE: usize = 512;
/// The most pixels that the density filter takes unless it is asked, since it is for far views.
const DENSITY_SIDE: usize = 1024;

/// What an output holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Every frame, on one canvas, in time.
    Motion,
    /// Every frame, each in a file of its own.
    Series,
    /// The last frame.
    Still,
}

/// Makes the `Page` for each frame of one output, and holds the layout, colours and timing that
/// they share.
pub struct Pages {
    animation: Animation,
    appearance: Appearance,
    /// The layout of the last page, which is the largest.
    pub layout: Arc<Layout>,
    pub table: Arc<ColorTable>,
    pub(super) art: Option<Arc<Art>>,
    pub(super) honeycomb: Option<Honeycomb>,
    brightening: Option<Brightening>,
    exposure: Option<Exposure>,
    set_lines: SetLines,
    /// Whether each page is laid out for its own frame, since the frames differ in size.
    sized_alone: bool,
    /// For any purpose but motion, this is a single beat.
    pub timeline: Timeline,
}

/// The frames that `purpose` calls for, before any flight is planned.
fn frames_for(
    animation: &Animation,
    appearance: &Appearance,
    purpose: Purpose,
) -> Result<Animation> {
    match (purpose, appearance.destination) {
        (Purpose::Still, Some(destination)) => animation.still()?.crop(destination),
        (Purpose::Still, None) => animation.still(),
        (_, Some(_)) if !appearance.is_live => {
            Ok(animation.frame(animation.frame_count() - 1)?.into())
        }
        _ => Ok(animation.clone()),
    }
}

/// The frames of a text output, which has no layout.
pub fn frames_for_text(
    animation: &Animation,
    appearance: &Appearance,
    timing: &Timing,
    purpose: Purpose,
) -> Result<Animation> {
    let frames = frames_for(animation, appearance, purpose)?;
    let Some(destination) = flight_destination(appearance, purpose) else {
        return Ok(frames);
    };
    let (views, _) = timing.for_flight()?;
    let flight = Flight::new(frames, destination, views, None, Filter::Nearest)?;
    Ok(Animation::new(flight))
}

/// Where the camera flies to. A still has no flight, since it shows only the destination.
fn flight_destination(appearance: &Appearance, purpose: Purpose) -> Option<Region> {
    appearance.destination.filter(|_| purpose != Purpose::Still)
}

/// The side that the picture fits when no size is asked for. `None` is a whole scale.
fn usual_side(plan: &Plan, appearance: &Appearance, purpose: Purpose) -> Option<usize> {
    let sizing = plan.sizing;
    let side = if flight_destination(appearance, purpose).is_some() {
        sizing.animation_side.or(Some(FLIGHT_SIDE))
    } else if purpose == Purpose::Motion {
        sizing.animation_side.or(sizing.usual_side)
    } else {
        sizing.usual_side
    };
    let cells = plan.canvas.width().max(plan.canvas.height());
    let is_far = appearance.filter == Some(Filter::Density) && cells > DENSITY_SIDE as u128;
    side.or(is_far.then_some(DENSITY_SIDE))
}

/// The frames that an output shows, and their timing.
struct Sequence {
    animation: Animation,
    timing: Timing,
    /// The panel that has the most cells in view, in any frame.
    widest: Panel,
    /// Whether the cells have the same size in every frame.
    has_fixed_scale: bool,
    honeycomb: Option<Honeycomb>,
}

impl Sequence {
    /// `animation` as seen by a camera that flies to `destination`.
    fn flight(
        animation: Animation,
        destination: Region,
        layout: &Layout,
        appearance: &Appearance,
        timing: &Timing,
        job: &Job,
    ) -> Result<Self> {
        let steps = animation.frame_count();
        let (views, timing) = timing.for_flight()?;
        let filter = Filters::for_flight(animation.plan(), appearance);
        let mut screen = screen_of(animation.plan(), layout, appearance);
        let honeycomb = Honeycomb::new(animation.plan(), appearance, true);
        if let (Some(screen), Some(honeycomb)) = (&mut screen, &honeycomb) {
            [screen.width, screen.height] =
                honeycomb.framed_size(animation.region(), layout.slots[0]);
        }
        let flight = Flight::new(animation, destination, views, screen, filter)?;
        if views < steps && flight.is_even {
            let cause = words!(
                "the flight has room for {} of the {} steps",
                grouped(views),
                grouped(steps)
            );
            job.note(cause.remedy(words!("a longer {} shows more", DURATION)));
        }
        Ok(Self {
            widest: flight.widest_panel(),
            animation: Animation::new(flight),
            timing,
            has_fixed_scale: false,
            honeycomb,
        })
    }

    /// The widest panel in its slot. No frame has smaller cells.
    fn farthest_panel(&self, layout: &Layout, filter: Filter) -> PlacedPanel {
        let mut widest = self.widest.clone();
        if self.animation.plan().sizing.grows {
            // The largest frame need not be the last.
            widest.view = self.animation.region().into();
        }
        if let Some(honeycomb) = &self.honeycomb {
            honeycomb.place(&mut widest, layout.slots[0]);
        }
        PlacedPanel::new(widest, layout.slots[0], layout, filter)
    }

    /// The drawings in cells, if any frame shows them. Their colours are added to `table`.
    fn art(
        &mut self,
        farthest: &PlacedPanel,
        appearance: &Appearance,
        table: &mut ColorTable,
        job: &Job,
    ) -> Option<Art> {
        let plan = self.animation.plan();
        if let Some(honeycomb) = &mut self.honeycomb {
            honeycomb.choose_colors(farthest, self.has_fixed_scale, plan, appearance, table, job);
            return None;
        }
        let art = Art::new(plan, appearance, table, farthest)?;
        art.advise(&appearance.cells, plan, farthest, job);
        if self.has_fixed_scale && !art.shows_in(farthest) {
            return None;
        }
        table.add(&art.shades(table));
        Some(art)
    }
}

fn has_linework(panel: &Panel) -> bool {
    matches!(&panel.content, Content::Cells(cells) if cells.linework().is_some())
}

/// The colours of the cells and the lettering, without those that drawings and strokes add.
fn color_table(
    plan: &Plan,
    farthest: &PlacedPanel,
    filters: Filters,
    layout: &Layout,
    appearance: &Appearance,
) -> ColorTable {
    let painted = farthest.painter().map(|painter| painter.own_colors());
    let is_lettered = layout.is_lettered();
    let mut table = ColorTable::new(plan, appearance, filters.shrinking, painted, is_lettered);
    table.enlarging_filter = filters.enlarging;
    // A palette cannot be used if some of a screen's colours are not known in advance.
    if plan.repertoire.as_ref().is_some_and(|it| !it.is_complete) {
        table.palette = None;
    }
    table
}

impl Pages {
    /// Prepares `animation` for settings that have been checked. It refuses what cannot be drawn,
    /// and makes its notes.
    pub fn new(
        animation: &Animation,
        appearance: &Appearance,
        timing: &Timing,
        purpose: Purpose,
        job: &Job,
    ) -> Result<Self> {
        let animation = frames_for(animation, appearance, purpose)?;
        Honeycomb::check(animation.plan(), appearance, job)?;
        let is_filter_asked_for = appearance.filter.is_some();
        let mut appearance = appearance.clone();
        appearance.filter = appearance.filter.or(animation.plan().sizing.filter);

        let last = animation.frame_count() - 1;
        let frame = animation.reel().frame(last)?;
        let caption = appearance.caption_of(&animation, last)?;
        let caption = caption.as_deref();
        let region = animation.region();
        let side = usual_side(animation.plan(), &appearance, purpose);
        let layout = lay_out(&animation, &frame, region, side, caption, &appearance)?;
        if layout.has_hairlines {
            appearance.filter.get_or_insert(Filter::Area);
        }

        let mut sequence = match flight_destination(&appearance, purpose) {
            Some(to) => Sequence::flight(animation, to, &layout, &appearance, timing, job)?,
            None => Sequence {
                has_fixed_scale: !animation.plan().sizing.grows || last == 0,
                widest: frame.panels[0].clone(),
                timing: timing.clone(),
                honeycomb: Honeycomb::new(animation.plan(), &appearance, false),
                animation,
            },
        };
        let plan = sequence.animation.plan();
        let farthest = sequence.farthest_panel(&layout, appearance.filter());
        let filters = Filters::choose(&farthest, sequence.has_fixed_scale, plan, &appearance)?;

        let mut table = color_table(plan, &farthest, filters, &layout, &appearance);
        let art = sequence.art(&farthest, &appearance, &mut table, job);
        let plan = sequence.animation.plan();
        if has_linework(&sequence.widest) {
            advise_on_linework(&farthest, &appearance, sequence.has_fixed_scale, job)?;
            if !sequence.has_fixed_scale || farthest.linework.is_some() {
                table.add_strokes();
            }
        } else if frame.panels[1..].iter().any(has_linework) {
            table.add_strokes();
        }

        advise_on_lettering(plan, &layout, caption, &appearance, job);
        advise_on_colors(plan, &table, &appearance, job);
        advise_on_thin_strokes(&farthest, plan, &layout, job);
        advise_on_map(&farthest, &appearance, job);
        advise_on_figure(plan, &appearance, job);
        if filters.shrinking == Filter::Nearest && !is_filter_asked_for {
            advise_on_dropped_cells(&farthest, &appearance, job);
        }

        let timeline = match purpose {
            Purpose::Motion => Timeline::new(plan, &sequence.timing, job),
            Purpose::Series | Purpose::Still => Timeline::single(),
        };
        let mut pages = Self {
            sized_alone: purpose == Purpose::Series && plan.sizing.grows,
            animation: sequence.animation,
            appearance,
            layout: Arc::new(layout),
            table: Arc::new(table),
            art: art.map(Arc::new),
            honeycomb: sequence.honeycomb,
            brightening: filters.brightening,
            exposure: None,
            set_lines: SetLines::default(),
            timeline,
        };
        pages.expose(job)?;
        Ok(pages)
    }

    /// Sets the exposure of shaded cells, for the layout and the table as they are now.
    pub fn expose(&mut self, job: &Job) -> Result<()> {
        if let Some(brightening) = self.brightening
            && self.table.filter == Filter::Area
        {
            let frames = self.animation.frame_count();
            let page = |index| self.page(index);
            let exposure = Exposure::measure(frames, self.flies(), brightening, page, job)?;
            self.exposure = Some(exposure);
        }
        Ok(())
    }

    /// Turns on the dithering of opacity, if any swatch is transparent, for a format whose pixels
    /// are either opaque or transparent.
    pub fn dither_transparency(&mut self) {
        let table = Arc::make_mut(&mut self.table);
        table.is_dithered = table.colors.iter().any(|color| color.alpha() == 0);
    }

    pub fn animation(&self) -> &Animation {
        &self.animation
    }

    /// Whether only the pixels of cells that change can differ from one page to the next.
    pub(super) fn changes_with_cells(&self) -> bool {
        !self.layout.is_figure && !self.appearance.figure.is_upward()
    }

    pub(super) fn flies(&self) -> bool {
        self.appearance.destination.is_some()
    }

    pub fn has_canvas(&self) -> bool {
        self.appearance.canvas.is_some()
    }

    /// The page for frame `index` of [`Pages::animation`].
    pub fn page(&self, index: usize) -> Result<Page> {
        let mut frame = self.animation.reel().frame(index)?;
        let caption = self.appearance.caption_of(&self.animation, index)?;
        let caption = caption.as_deref();
        let layout = if self.sized_alone {
            Arc::new(self.lay_out_alone(&mut frame, caption)?)
        } else {
            Arc::clone(&self.layout)
        };
        let step = match layout.plot {
            Some(_) => self.animation.plotted_step(index)?,
            None => 0.0,
        };
        let moment = Moment {
            frame,
            caption,
            step,
        };
        let mut page = self.compose(moment, layout);
        let gain = self.exposure.as_ref().map(|exposure| exposure.gain(index));
        for panel in &mut page.panels {
            panel.gain = gain;
        }
        Ok(page)
    }

    /// Widens the views of `frame` to whole cells, and lays out a page for just those.
    fn lay_out_alone(&self, frame: &mut Frame, caption: Option<&str>) -> Result<Layout> {
        for panel in &mut frame.panels {
            panel.view = panel.view.cells().into();
        }
        let region = frame.panels[0].view.cells();
        lay_out(
            &self.animation,
            frame,
            region,
            None,
            caption,
            &self.appearance,
        )
    }
}

/// What a camera frames its views for. `None` if views are stretched to fit, and need no framing.
fn screen_of(plan: &Plan, layout: &Layout, appearance: &Appearance) -> Option<Screen> {
    if matches!(appearance.size(), Size::Stretch(..)) {
        return None;
    }
    let Rect { width, height, .. } = layout.slots[0];
    Some(Screen {
        width: width as f64,
        height: height as f64 / plan.cell_height(),
        rim: (layout.line_share.unwrap_or(0.0) + 2.0 * plan.spacing.border[0])
            / plan.spacing.unit[0],
    })
}

fn lay_out(
    animation: &Animation,
    frame: &Frame,
    region: Region,
    usual_side: Option<usize>,
    caption: Option<&str>,
    appearance: &Appearance,
) -> Result<Layout> {
    let labels: Vec<String> = frame
        .panels
        .iter()
        .filter_map(|panel| panel.label.clone())
        .collect();
    let mut plan = Cow::Borrowed(animation.plan());
    if let Some(panels) = wrapped_panels(&plan, region, appearance) {
        plan.to_mut().panels = panels;
    }
    if let Some(honeycomb) = Honeycomb::new(&plan, appearance, false) {
        plan.to_mut().spacing = honeycomb.spacing(region);
    }
    let contents = Contents {
        plan: &plan,
        region,
        usual_side,
        caption,
        labels: &labels,
        is_counted: false,
    };
    Layout::new(&contents, appearance)
}
