//! An animation prepared for one output: its pages, their colours and their timing.

use std::sync::Arc;

use super::camera::{Flight, Screen};
use super::layout::{Layout, Subject};
use super::lettering::missing_from_font;
use super::panel::PlacedPanel;
use super::{Look, Page, Scheme, Size, Timeline, Timing};
use crate::model::{Animation, Content, Error, Filter, Frame, Job, Rect, Region, Result, excerpt, grouped};

/// The side of a flight for which no size is asked.
const FLIGHT_SIDE: usize = 512;
/// The most cells that the area filter visits one by one in a frame.
const MOST_SHADED_CELLS: u128 = 10u128.pow(10);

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
    look: Look,
    /// The layout of the last page, which is the largest.
    pub layout: Arc<Layout>,
    pub scheme: Arc<Scheme>,
    /// Each page is laid out for its own frame.
    sized_alone: bool,
    /// For any purpose but motion, this is a single beat.
    pub timeline: Timeline,
}

/// The frames that `purpose` calls for, before any flight is planned.
fn frames_for(animation: &Animation, look: &Look, purpose: Purpose) -> Result<Animation> {
    match (purpose, look.destination) {
        (Purpose::Still, Some(destination)) => animation.still()?.crop(destination),
        (Purpose::Still, None) => animation.still(),
        (_, Some(_)) => Ok(animation.frame(animation.frame_count() - 1)?.into()),
        (_, None) => Ok(animation.clone()),
    }
}

/// The frames of a text output, which has no layout.
pub fn frames_for_text(animation: &Animation, look: &Look, timing: &Timing, purpose: Purpose) -> Result<Animation> {
    let frames = frames_for(animation, look, purpose)?;
    match look.destination.filter(|_| purpose != Purpose::Still) {
        Some(to) => Ok(Animation::new(Flight::new(frames, to, timing.for_flight()?.0, None, Filter::Nearest)?)),
        None => Ok(frames),
    }
}

impl Pages {
    /// Checks all that can be checked before drawing, and makes its notes.
    pub fn new(animation: &Animation, look: &Look, timing: &Timing, purpose: Purpose, job: &Job) -> Result<Self> {
        look.check()?;
        timing.check()?;
        let mut animation = frames_for(animation, look, purpose)?;
        let destination = look.destination.filter(|_| purpose != Purpose::Still);
        let (sizing, last) = (animation.plan().sizing, animation.frame_count() - 1);
        let usual_side = match (purpose, destination) {
            (_, Some(_)) => sizing.animation_side.or(Some(FLIGHT_SIDE)),
            (Purpose::Motion, None) => sizing.animation_side,
            _ => None,
        };
        let mut frame = animation.reel().frame(last)?;
        let caption = caption(&animation, look, last)?;
        let layout = lay_out(&animation, &frame, animation.region(), usual_side, caption.as_deref(), look)?;

        let mut timing = timing.clone();
        if let Some(destination) = destination {
            let Rect { width, height, .. } = layout.slots[0];
            let screen = Screen { width: width as f64, height: height as f64, rim: layout.wall_share.unwrap_or(0.0) };
            let screen = Some(screen).filter(|_| !matches!(look.size, Size::Stretch(..)));
            let views;
            (views, timing) = timing.for_flight()?;
            let flight = Flight::new(animation, destination, views, screen, look.filter)?;
            frame.panels.iter_mut().for_each(|panel| panel.view = flight.widest);
            animation = Animation::new(flight);
        }
        let farthest = PlacedPanel::new(frame.panels.swap_remove(0), layout.slots[0], layout.wall_share, look.filter);
        let fixed_scale = destination.is_none() && !(sizing.grows && last > 0);
        let filter = if fixed_scale && farthest.cuts_no_cells() { Filter::Nearest } else { look.filter };
        let true_color = animation.plan().true_color || farthest.painter().is_some();
        let scheme = Scheme::new(animation.plan(), look, filter, true_color, layout.is_lettered());
        layout.notes.iter().for_each(|note| job.note(note));
        advise(&farthest, look, destination.is_some(), caption.as_deref(), job)?;

        Ok(Self {
            timeline: if purpose == Purpose::Motion {
                Timeline::new(animation.plan(), &timing, job)
            } else {
                Timeline::single()
            },
            sized_alone: purpose == Purpose::Series && animation.plan().sizing.grows,
            animation,
            look: look.clone(),
            layout: Arc::new(layout),
            scheme: Arc::new(scheme),
        })
    }

    pub fn animation(&self) -> &Animation {
        &self.animation
    }

    pub fn title(&self) -> Option<&str> {
        self.look.title.as_deref()
    }

    /// The page for frame `index` of [`Pages::animation`].
    pub fn page(&self, index: usize) -> Result<Page> {
        let mut frame = self.animation.reel().frame(index)?;
        let caption = caption(&self.animation, &self.look, index)?;
        let mut layout = Arc::clone(&self.layout);
        if self.sized_alone {
            frame.panels.iter_mut().for_each(|panel| panel.view = panel.view.cells().into());
            let region = frame.panels[0].view.cells();
            layout = Arc::new(lay_out(&self.animation, &frame, region, None, caption.as_deref(), &self.look)?);
        }
        Ok(Page::new(frame, self.title(), caption.as_deref(), layout, Arc::clone(&self.scheme)))
    }
}

fn caption(animation: &Animation, look: &Look, index: usize) -> Result<Option<String>> {
    look.caption.then(|| animation.reel().caption(index)).transpose()
}

fn lay_out(
    animation: &Animation,
    frame: &Frame,
    region: Region,
    usual_side: Option<usize>,
    caption: Option<&str>,
    look: &Look,
) -> Result<Layout> {
    let labels: Vec<String> = frame.panels.iter().filter_map(|panel| panel.label.clone()).collect();
    Layout::new(&Subject { plan: animation.plan(), region, usual_side, caption, labels: &labels }, look)
}

/// Notes what will be lost from the page, and refuses shading that would take too long.
fn advise(panel: &PlacedPanel, look: &Look, flies: bool, caption: Option<&str>, job: &Job) -> Result<()> {
    let missing = missing_from_font(&[look.title.as_deref(), caption].map(Option::unwrap_or_default).concat());
    if !missing.is_empty() {
        job.note(format!("the font lacks {}; a box stands in for each", excerpt(&String::from_iter(missing))));
    }
    let Content::Cells(source) = &panel.content else { return Ok(()) };
    if panel.painter().is_some() || !panel.drops_cells() {
        return Ok(());
    }
    let cells = panel.x.units_per_pixel() * panel.y.units_per_pixel() * panel.slot.area() as f64;
    match look.filter {
        Filter::Area if !source.summarizes() && cells > MOST_SHADED_CELLS as f64 => Err(Error::limit(format!(
            "--filter area would visit more than the limit of {} cells a frame; choose a smaller --region",
            grouped(MOST_SHADED_CELLS)
        ))),
        Filter::Nearest if !flies && (look.size != Size::Usual || look.paper.is_some()) => {
            job.note("at this size some cells get no pixel; --filter area shades each pixel by all of its cells");
            Ok(())
        }
        _ => Ok(()),
    }
}
