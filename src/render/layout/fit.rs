//! Chooses how many pixels a panel takes.
//!
//! That follows from a scale, or from the room that a size or a paper leaves. With none of those,
//! it is the largest whole scale that keeps the picture to a usual size.

use std::sync::Arc;

use super::ruling::{Ruled, Widths, notes_on_paper};
use super::surround::Surround;
use super::{Contents, Extent, dots, spine_room};
use crate::model::{
    Bar, Error, Message, Plan, Region, Result, Ruling, Spacing, any_of, grouped, words,
};
use crate::render::{Appearance, Size};
use crate::settings::{CANVAS, MARGIN, PAPER, REGION, SCALE, SIZE};

/// With no size asked for, a picture takes the largest whole scale that fits this.
const USUAL_SIDE: f64 = 1024.0;
/// The same for a figure, with all that surrounds its cells.
const FIGURE_ROOM: Extent = Extent {
    width: 1280.0,
    height: 960.0,
};
/// The pixels across a screen's cell, with no size asked for. Its letters must be legible, and need
/// not be huge.
const NARROWEST_COLUMN: f64 = 8.0;
const WIDEST_COLUMN: f64 = 16.0;
/// A larger picture must be asked for.
const LARGEST_UNASKED: u128 = 16_384;
/// The share of the room that the cells on a title page take, across and down.
const EMBLEM_SHARE: f64 = 0.45;

/// The space that an output offers.
#[derive(Default)]
pub struct Room<'a> {
    /// The size of the page, where it does not follow from the content.
    pub page: Option<Extent>,
    /// `None` if it is sized after the slots.
    pub surround: Option<Surround<'a>>,
    /// The most that a slot may take.
    pub slot: Option<Extent>,
}

/// The size that each panel is given.
pub struct Fitted {
    /// In whole pixels.
    pub slot: Extent,
    /// With a ruling, the line's share of a unit.
    pub line_share: Option<f64>,
    /// Whether a ruling's lines or spaces are thinner than a pixel.
    pub has_hairlines: bool,
    /// Whether they are too thin for a press.
    pub is_unprintable: bool,
    pub copies: Vec<FittedCopy>,
    pub notes: Vec<Message>,
}

/// What a small copy need not share with the other panels of its page.
#[derive(Debug, Clone, Copy)]
pub struct FittedCopy {
    pub size: Extent,
    pub line_share: Option<f64>,
    pub spacing: Spacing,
}

impl<'a> Room<'a> {
    pub fn new(contents: &Contents<'a>, appearance: &Appearance) -> Result<Self> {
        match (appearance.whole_paper(), appearance.size()) {
            (Some(paper), _) => {
                let trimmed = Extent::new(paper.width_mm, paper.height_mm);
                let trimmed = trimmed.map(|side| dots(side, appearance));
                let [across, down] = appearance.bleeds().map(|[one, other]| one + other);
                let page = Extent {
                    width: trimmed.width + dots(across, appearance),
                    height: trimmed.height + dots(down, appearance),
                };
                let surround = Surround::on_paper(contents, appearance, trimmed);
                Self::within(page, surround, contents, appearance)
            }
            (None, Size::Fit(width, height) | Size::Stretch(width, height)) => {
                let page = Extent::new(width, height);
                let surround = Surround::within(contents, appearance, page);
                Self::within(page, surround, contents, appearance)
            }
            _ => Ok(Self::default()),
        }
    }

    /// What `surround` leaves of `page`.
    fn within(
        page: Extent,
        surround: Surround<'a>,
        contents: &Contents,
        appearance: &Appearance,
    ) -> Result<Self> {
        let usable = Extent::new(page.width - spine_room(appearance), page.height);
        let mut slot = surround.slot_room(usable, contents.plan.panels);
        if appearance.is_title_page() {
            slot = slot.map(|side| side * EMBLEM_SHARE);
        }
        if slot.shorter_side() < 1.0 {
            return Err(no_room(appearance));
        }
        // Any other page shrinks to its content.
        let is_fixed = appearance.paper.is_some() || matches!(appearance.size(), Size::Stretch(..));
        Ok(Self {
            page: is_fixed.then(|| page.map(f64::round)),
            surround: Some(surround),
            slot: Some(slot),
        })
    }

    pub fn fit(&self, contents: &Contents, appearance: &Appearance) -> Result<Fitted> {
        let mut ruling = None;
        if let Some(own) = contents.plan.ruling {
            let ruled = Ruled {
                ruling: own,
                spacing: contents.plan.spacing,
                appearance,
            };
            let room_on_paper = appearance.paper.and(self.slot);
            ruling = Some((ruled, ruled.widths(contents.region, room_on_paper)?));
        }
        let widths = ruling.map(|(_, widths)| widths);
        let panel = PanelShape::new(contents, widths);
        let slot = match self.slot {
            Some(room) => panel.slot_in(room, contents, appearance)?,
            None => panel.unconfined_slot(contents, appearance)?,
        };
        let mut notes = Vec::new();
        let mut unprintable = None;
        if appearance.paper.is_some() {
            notes = notes_on_paper(appearance, ruling);
            // A ruled plan that has a side of its own is a map, with no lines.
            let lined = ruling.filter(|_| contents.plan.sizing.usual_side.is_none());
            unprintable = lined.and_then(|(ruled, widths)| ruled.unprintable(widths));
        }
        let is_unprintable = unprintable.is_some();
        notes.extend(unprintable);
        Ok(Fitted {
            slot,
            line_share: widths.map(|widths| widths.line / widths.pitch()),
            has_hairlines: widths.is_some_and(Widths::has_hairline),
            is_unprintable,
            copies: Vec::new(),
            notes,
        })
    }
}

fn no_room(appearance: &Appearance) -> Error {
    if appearance.paper.is_some() {
        return Error::parameter("the margins and lettering leave no room on this paper")
            .remedy(words!("lower {}", MARGIN))
            .remedy(words!("choose a larger {}", PAPER));
    }
    let size = match appearance.canvas {
        Some((width, height)) if appearance.size() == Size::Fit(width, height) => CANVAS,
        _ => SIZE,
    };
    Error::parameter("the margins and lettering leave no room at this size")
        .remedy(words!("raise {}", size))
        .remedy(words!("lower {}", MARGIN))
}

/// A panel before it is scaled.
struct PanelShape {
    /// The region, measured in the width of a cell.
    cells: Extent,
    /// Its pixels at a scale of 1. With a ruling, that includes the line that closes the last unit.
    natural: Extent,
    is_ruled: bool,
}

impl PanelShape {
    fn new(contents: &Contents, ruling: Option<Widths>) -> Self {
        let cells = contents.proportions();
        let natural = match ruling {
            Some(widths) => cells.map(|units| units * widths.pitch() + widths.line),
            None => cells,
        };
        Self {
            cells,
            natural,
            is_ruled: ruling.is_some(),
        }
    }

    /// The slot where a size or a paper leaves `room` for it.
    fn slot_in(
        &self,
        room: Extent,
        contents: &Contents,
        appearance: &Appearance,
    ) -> Result<Extent> {
        let largest = self.largest_scale_in(room);
        Ok(match appearance.size() {
            Size::Stretch(..) => room.map(f64::floor),
            Size::Fit(..) if contents.plan.sizing.even_cells && largest >= 1.0 => {
                self.at_scale(largest.floor())
            }
            Size::Scale(scale) if !self.is_ruled => {
                if largest < scale.into() {
                    let cause = words!("at {} {scale} the picture does not fit the paper", SCALE);
                    return Err(Error::parameter(cause).remedy(words!("leave {} out", SCALE)));
                }
                self.at_scale(scale.into())
            }
            // The ruling's widths have been fitted to the paper already.
            _ if self.is_ruled && appearance.paper.is_some() => self.at_scale(1.0),
            _ => self.fitted_in(room),
        })
    }

    /// The slot where the page grows to hold it.
    fn unconfined_slot(&self, contents: &Contents, appearance: &Appearance) -> Result<Extent> {
        Ok(match (appearance.size(), contents.usual_side) {
            (Size::Scale(scale), _) if !self.is_ruled => self.at_scale(scale.into()),
            (Size::Usual, Some(side)) if !appearance.has_widths() => {
                // Several panels share a picture of twice the side.
                let (columns, rows) = contents.plan.panels;
                let side = side as f64 * columns.max(rows).min(2) as f64;
                self.fitted_in(Extent::new(side / columns as f64, side / rows as f64))
            }
            _ if self.is_ruled => self.at_scale(1.0),
            _ => self.at_scale(usual_scale(contents, appearance)?),
        })
    }

    fn at_scale(&self, scale: f64) -> Extent {
        in_whole_pixels(self.natural, scale)
    }

    fn largest_scale_in(&self, room: Extent) -> f64 {
        self.natural.scale_to_fit(room.map(f64::floor))
    }

    /// As large as fits in `room`.
    ///
    /// Regions of one shape get one size, so that a flight between them ends on their stills. That
    /// leaves out a ruling's closing line, unless it is so large a part that the cells would look
    /// stretched.
    fn fitted_in(&self, room: Extent) -> Extent {
        let aspect = |size: Extent| size.width / size.height;
        let stretch = aspect(self.natural) / aspect(self.cells);
        let largest = self.largest_scale_in(room);
        if (stretch - 1.0).abs() < 0.05 && largest.fract() != 0.0 {
            in_whole_pixels(self.cells, self.cells.scale_to_fit(room.map(f64::floor)))
        } else {
            self.at_scale(largest)
        }
    }
}

fn in_whole_pixels(size: Extent, scale: f64) -> Extent {
    size.map(|side| (side * scale).round().max(1.0))
}

/// How many units of `ruling` fit across and down the paper, if there is one.
pub fn units_on_paper(
    ruling: &Ruling,
    spacing: Spacing,
    appearance: &Appearance,
) -> Result<Option<(u128, u128)>> {
    let region = Region::new(0, 0, 1, 1)?;
    // On paper, all colour bars are of one width.
    let bar = Bar {
        colors: Vec::new(),
        low: 0.0,
        high: 0.0,
        is_logarithmic: false,
        unit: None,
    };
    let plan = Plan {
        key: Some(Arc::new(bar.into())),
        ..Plan::new(1, region)
    };
    let caption = appearance.has_caption().then_some("");
    let contents = Contents {
        plan: &plan,
        region,
        usual_side: None,
        caption,
        labels: &[],
        is_counted: true,
    };
    let Some((_, room)) = appearance.paper.zip(Room::new(&contents, appearance)?.slot) else {
        return Ok(None);
    };
    let ruled = Ruled {
        ruling,
        spacing,
        appearance,
    };
    match ruled.units_in(room) {
        (0, _) | (_, 0) => Err(Error::parameter("not one cell fits this paper")
            .remedy(words!(
                "lower {}",
                any_of([ruling.space.setting, ruling.line.setting, MARGIN])
            ))
            .remedy(words!("choose a larger {}", PAPER))),
        units => Ok(Some(units)),
    }
}

/// The whole scale of a picture for which no size is asked.
fn usual_scale(contents: &Contents, appearance: &Appearance) -> Result<f64> {
    let (columns, rows) = contents.plan.panels;
    let width = contents.region.width();
    let height = contents
        .region
        .height()
        .saturating_mul(contents.plan.cell_height().ceil() as u128);
    let side = width
        .saturating_mul(columns as u128)
        .max(height.saturating_mul(rows as u128));
    if side > LARGEST_UNASKED {
        return Err(Error::limit(format!(
            "the picture would be {} pixels a side, past the {} that is drawn unasked",
            grouped(side),
            grouped(LARGEST_UNASKED)
        ))
        .remedy(words!("shrink it with {}", SIZE))
        .remedy(words!("choose a smaller {}", REGION))
        .remedy(words!("insist with {} 1", SCALE)));
    }
    let mut room = Extent::new(USUAL_SIDE, USUAL_SIDE);
    let is_figure = contents.is_figure(appearance);
    if is_figure {
        room = FIGURE_ROOM;
    }
    if columns * rows > 1 || is_figure {
        room = Surround::within(contents, appearance, room).slot_room(room, (columns, rows));
    }
    let cells = Extent::new(width as f64, height as f64);
    let fitting = cells.scale_to_fit(room).floor().max(1.0);
    if contents.plan.has_screens() {
        // An even width gives a block's halves and Braille's dots equal shares.
        let legible = (fitting - fitting % 2.0).clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
        return Ok(legible.min((LARGEST_UNASKED / side) as f64));
    }
    Ok(fitting)
}
