//! Where the pixels at the base of each tier come from.
//!
//! Halving the full-size picture is exact, but costs all of its pixels again, and one shard would
//! have to do it. So the coarser tiers of a large picture are drawn afresh with the area filter,
//! wherever that is cheaper.

use std::sync::Arc;

use super::halve::{Halver, Pixels};
use super::levels::{Levels, TIER_LEVELS, enlarged};
use crate::model::{Content, Filter, Job, Rect, Result};
use crate::render::{Appearance, ColorTable, Page, Pages, Purpose, Timing};

/// A picture of no more pixels is always halved.
const SMALL: usize = 1 << 26;
/// The pixels that are halved at a time.
const STRIP_PIXELS: usize = 1 << 20;

pub struct Tier {
    page: Page,
    /// How many times the page is halved to give the tier's base.
    halvings: u32,
    halver: Halver,
}

impl Tier {
    /// From the finest.
    pub fn all(pages: &Pages, appearance: &Appearance, levels: Levels) -> Result<Vec<Self>> {
        let redraws = is_cheaper_to_redraw(&pages.page(0)?);
        let tier = |index: usize| {
            let halvings = index as u32 * TIER_LEVELS;
            let (page, halvings) = match redraws && halvings > 0 {
                true => (shrunk(pages, appearance, halvings)?, 0),
                false => (pages.page(0)?, halvings),
            };
            Ok(Self {
                halver: Halver::new(&page.table),
                page,
                halvings,
            })
        };
        (0..levels.tier_count()).map(tier).collect()
    }

    /// `rect` of the tier's base.
    pub fn draw(&self, rect: Rect, job: &Job) -> Result<Pixels> {
        self.halved(rect, self.halvings, job)
    }

    pub fn halve(&self, pixels: &Pixels) -> Pixels {
        self.halver.halve(pixels)
    }

    fn halved(&self, rect: Rect, halvings: u32, job: &Job) -> Result<Pixels> {
        let Some(fewer) = halvings.checked_sub(1) else {
            job.check()?;
            return Ok(Pixels {
                band: self.page.pixels(rect),
                table: Arc::clone(&self.page.table),
            });
        };
        let finer = shrink(self.page.rect(), fewer);
        let mut whole: Option<Pixels> = None;
        for strip in rect.strips((STRIP_PIXELS / 4 / rect.width).max(1)) {
            let part = self.halve(&self.halved(enlarged(strip, 1, finer), fewer, job)?);
            match &mut whole {
                Some(whole) => whole.band.append(&part.band),
                None => whole = Some(part),
            }
        }
        Ok(whole.expect("a rectangle has rows"))
    }
}

fn is_cheaper_to_redraw(page: &Page) -> bool {
    const FEW_CELLS_A_PIXEL: f64 = 0.25;
    // A figure's axes, plot and layers are sized for one page, so it is always halved.
    page.rect().area() > SMALL
        && !page.layout.is_figure
        && page.panels.iter().all(|panel| {
            matches!(&panel.content, Content::Cells(source) if source.summarizes())
                || panel.units_per_pixel() <= FEW_CELLS_A_PIXEL
        })
}

/// The same page with everything on it halved so many times, and shaded by area.
fn shrunk(pages: &Pages, appearance: &Appearance, halvings: u32) -> Result<Page> {
    let appearance = Appearance {
        destination: None,
        ..appearance.clone()
    };
    let mut small = Pages::new(
        pages.animation(),
        &appearance,
        &Timing::default(),
        Purpose::Still,
        &Job::default(),
    )?;
    // In full colour, since a far view may take the place of the cells.
    let page = pages.page(0)?;
    let painted = match &page.panels[0].content {
        Content::Cells(cells) => cells
            .far_view(f64::INFINITY)
            .map_or(&[][..], |map| map.own_colors()),
        Content::Colors(painter) => painter.own_colors(),
    };
    small.table = Arc::new(ColorTable::new(
        pages.animation().plan(),
        &appearance,
        Filter::Area,
        Some(painted),
        false,
    ));
    let layout = Arc::make_mut(&mut small.layout);
    Rect {
        width: layout.width,
        height: layout.height,
        ..
    } = shrink(Rect::sized(layout.width, layout.height), halvings);
    layout
        .slots
        .iter_mut()
        .for_each(|slot| *slot = shrink(*slot, halvings));
    layout
        .key
        .tiles
        .iter_mut()
        .for_each(|(tile, _)| *tile = shrink(*tile, halvings));
    let lines = layout
        .headings
        .iter_mut()
        .chain(&mut layout.key.texts)
        .map(|(text, _)| text);
    for text in lines.chain(&mut layout.caption).chain(&mut layout.labels) {
        (text.frame, text.em) = (
            shrink(text.frame, halvings),
            text.em / f64::from(1 << halvings),
        );
    }
    layout.outline >>= halvings;
    layout.least_em = 0.0;
    layout
        .marks
        .iter_mut()
        .for_each(|mark| mark.scale(1.0 / f64::from(1 << halvings)));
    small.expose(&Job::default())?;
    small.page(0)
}

/// The pixels that `rect` touches, once the page is halved so many times.
fn shrink(rect: Rect, halvings: u32) -> Rect {
    let (x, y, factor) = (rect.x >> halvings, rect.y >> halvings, 1 << halvings);
    Rect {
        x,
        y,
        width: rect.right().div_ceil(factor) - x,
        height: rect.bottom().div_ceil(factor) - y,
    }
}
