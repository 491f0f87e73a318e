//! An animation prepared for one output: its pages, their colours and their timing.

mod advice;
mod shading;

use std::borrow::Cow;
use std::sync::Arc;

use self::advice::{
    advise_on_colors, advise_on_dropped_cells, advise_on_lettering, advise_on_linework,
    advise_on_map,
};
use self::shading::Filters;
use super::art::Art;
use super::camera::{Flight, Screen};
use super::exposure::{Brightening, Exposure};
use super::layout::{Contents, Layout};
use super::panel::PlacedPanel;
use super::{Appearance, ColorTable, Page, Size, Timeline, Timing};
use crate::model::setting::DURATION;
use crate::model::{
    Animation, Content, Filter, Frame, Job, Plan, Rect, Region, Result, grouped, words,
};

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

pub struct Pages {
    animation: Animation,
    appearance: Appearance,
    /// The layout of the last page, which is the largest.
    pub layout: Arc<Layout>,
    pub table: Arc<ColorTable>,
    pub(super) art: Option<Arc<Art>>,
    brightening: Option<Brightening>,
    exposure: Option<Exposure>,
    /// Each page is laid out for its own frame.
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
    match appearance.destination.filter(|_| purpose != Purpose::Still) {
        Some(to) => Ok(Animation::new(Flight::new(
            frames,
            to,
            timing.for_flight()?.0,
            None,
            Filter::Nearest,
        )?)),
        None => Ok(frames),
    }
}

impl Pages {
    /// For settings that have been checked. Refuses what cannot be drawn, and makes its notes.
    pub fn new(
        animation: &Animation,
        appearance: &Appearance,
        timing: &Timing,
        purpose: Purpose,
        job: &Job,
    ) -> Result<Self> {
        let mut animation = frames_for(animation, appearance, purpose)?;
        let destination = appearance.destination.filter(|_| purpose != Purpose::Still);
        let (sizing, last) = (animation.plan().sizing, animation.frame_count() - 1);
        let is_filter_asked_for = appearance.filter.is_some();
        let mut appearance = Appearance {
            filter: appearance.filter.or(sizing.filter),
            ..appearance.clone()
        };
        let usual_side = match (purpose, destination) {
            (_, Some(_)) => sizing.animation_side.or(Some(FLIGHT_SIDE)),
            (Purpose::Motion, None) => sizing.animation_side.or(sizing.usual_side),
            _ => sizing.usual_side,
        };
        let longer_side = animation.region().width().max(animation.region().height());
        let is_far =
            appearance.filter == Some(Filter::Density) && longer_side > DENSITY_SIDE as u128;
        let usual_side = usual_side.or(is_far.then_some(DENSITY_SIDE));
        let frame = animation.reel().frame(last)?;
        let caption = appearance.caption_of(&animation, last)?;
        let layout = lay_out(
            &animation,
            &frame,
            animation.region(),
            usual_side,
            caption.as_deref(),
            &appearance,
        )?;
        if layout.has_hairlines {
            appearance.filter.get_or_insert(Filter::Area);
        }
        let appearance = &appearance;

        let (mut widest, mut timing) = (frame.panels[0].clone(), timing.clone());
        if let Some(destination) = destination {
            let (views, flight_timing) = timing.for_flight()?;
            let filter = Filters::for_flight(animation.plan(), appearance);
            let screen = screen_of(animation.plan(), &layout, appearance);
            let flight = Flight::new(animation, destination, views, screen, filter)?;
            if views <= last && flight.is_even {
                job.note(
                    words!(
                        "the flight has room for {} of the {} steps",
                        grouped(views),
                        grouped(last + 1)
                    )
                    .remedy(words!("a longer {} shows more", DURATION)),
                );
            }
            (widest, timing, animation) =
                (flight.widest_panel(), flight_timing, Animation::new(flight));
        }
        if animation.plan().sizing.grows {
            // The largest frame need not be the last.
            widest.view = animation.region().into();
        }
        let has_linework =
            matches!(&widest.content, Content::Cells(cells) if cells.linework().is_some());
        let farthest = PlacedPanel::new(widest, layout.slots[0], &layout, appearance.filter());
        let fixed_scale = destination.is_none() && !(sizing.grows && last > 0);
        let filters = Filters::choose(&farthest, fixed_scale, animation.plan(), appearance)?;
        let painted = farthest.painter().map(|painter| painter.own_colors());
        let mut table = ColorTable::new(
            animation.plan(),
            appearance,
            filters.shrinking,
            painted,
            layout.is_lettered(),
        );
        table.enlarging_filter = filters.enlarging;
        // Colours that nobody listed can have no place in a palette.
        if animation
            .plan()
            .repertoire
            .as_ref()
            .is_some_and(|repertoire| !repertoire.is_complete)
        {
            table.palette = None;
        }
        let art = Art::new(animation.plan(), appearance, &table, &farthest);
        art.iter()
            .for_each(|art| art.advise(&appearance.cells, animation.plan(), &farthest, job));
        let art = art.filter(|art| !fixed_scale || art.shows_in(&farthest));
        if let Some(art) = &art {
            table.add(&art.shades(&table));
        }
        if has_linework {
            advise_on_linework(&farthest, appearance, fixed_scale, job)?;
            if !fixed_scale || farthest.linework.is_some() {
                table.add_strokes();
            }
        }
        advise_on_lettering(
            animation.plan(),
            &layout,
            caption.as_deref(),
            appearance,
            job,
        );
        advise_on_colors(animation.plan(), &table, appearance, job);
        advise_on_map(&farthest, appearance, job);
        if filters.shrinking == Filter::Nearest && !is_filter_asked_for {
            advise_on_dropped_cells(&farthest, appearance, job);
        }

        let mut pages = Self {
            timeline: if purpose == Purpose::Motion {
                Timeline::new(animation.plan(), &timing, job)
            } else {
                Timeline::single()
            },
            sized_alone: purpose == Purpose::Series && animation.plan().sizing.grows,
            animation,
            appearance: appearance.clone(),
            layout: Arc::new(layout),
            table: Arc::new(table),
            art: art.map(Arc::new),
            brightening: filters.brightening,
            exposure: None,
        };
        pages.expose(job)?;
        Ok(pages)
    }

    /// Sets the exposure of shaded cells, for the layout and the table as they are now.
    pub fn expose(&mut self, job: &Job) -> Result<()> {
        if let Some(brightening) = self
            .brightening
            .filter(|_| self.table.filter == Filter::Area)
        {
            let frames = self.animation.frame_count();
            self.exposure = Some(Exposure::measure(
                frames,
                self.flies(),
                brightening,
                |index| self.page(index),
                job,
            )?);
        }
        Ok(())
    }

    /// For a format whose pixels are either opaque or transparent.
    pub fn dither_transparency(&mut self) {
        let table = Arc::make_mut(&mut self.table);
        table.is_dithered = table.colors.iter().any(|color| color.alpha() == 0);
    }

    pub fn animation(&self) -> &Animation {
        &self.animation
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
        let mut layout = Arc::clone(&self.layout);
        if self.sized_alone {
            frame
                .panels
                .iter_mut()
                .for_each(|panel| panel.view = panel.view.cells().into());
            let region = frame.panels[0].view.cells();
            layout = Arc::new(lay_out(
                &self.animation,
                &frame,
                region,
                None,
                caption.as_deref(),
                &self.appearance,
            )?);
        }
        let mut page = Page::new(
            frame,
            caption.as_deref(),
            layout,
            Arc::clone(&self.table),
            self.art.clone(),
        );
        let gain = self.exposure.as_ref().map(|exposure| exposure.gain(index));
        page.panels.iter_mut().for_each(|panel| panel.gain = gain);
        Ok(page)
    }
}

/// `None` if views are stretched to fit, and so need no framing.
fn screen_of(plan: &Plan, layout: &Layout, appearance: &Appearance) -> Option<Screen> {
    let Rect { width, height, .. } = layout.slots[0];
    let height = height as f64 / plan.cell_height();
    let screen = Screen {
        width: width as f64,
        height,
        rim: layout.line_share.unwrap_or(0.0),
    };
    (!matches!(appearance.size(), Size::Stretch(..))).then_some(screen)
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
    // One long row of panels would leave most of a page empty.
    if let (Some(paper), (count @ 2.., 1)) = (appearance.paper, plan.panels) {
        let cell = |across: &usize| {
            let (width, height) = (
                *across as f64 * region.width() as f64,
                count.div_ceil(*across) as f64 * region.height() as f64,
            );
            (paper.width_mm / width).min(paper.height_mm / height)
        };
        let across = (1..=count)
            .max_by(|a, b| cell(a).total_cmp(&cell(b)))
            .unwrap_or(count);
        plan.to_mut().panels = (across, count.div_ceil(across));
    }
    Layout::new(
        &Contents {
            plan: &plan,
            region,
            usual_side,
            caption,
            labels: &labels,
        },
        appearance,
    )
}
