//! How many pixels a panel takes: by scale, by size or by paper.

use std::sync::Arc;

use super::ruling::{Ruled, is_hairline, notes_on_paper};
use super::surround::Surround;
use super::{Contents, dots, gutter};
use crate::model::setting::{CANVAS, MARGIN, PAPER, REGION, SCALE, SIZE};
use crate::model::{Bar, Error, Message, Plan, Region, Result, Ruling, any_of, grouped, words};
use crate::render::{Appearance, Length, Size};

/// With no size asked for, a picture takes the largest whole scale that fits this.
const USUAL_SIDE: f64 = 1024.0;
/// The pixels across a screen's cell, with no size asked for. Its letters must be legible, and need
/// not be huge.
const NARROWEST_COLUMN: f64 = 8.0;
const WIDEST_COLUMN: f64 = 16.0;
/// A larger picture must be asked for.
const LARGEST_UNASKED: u128 = 16_384;

/// The space that an output offers.
pub struct Room {
    /// The size of the page, where it does not follow from the content.
    pub page: Option<(f64, f64)>,
    /// `None` if it is sized after the slots.
    pub surround: Option<Surround>,
    /// The most that a slot may take.
    slot: Option<(f64, f64)>,
}

pub struct Fitted {
    /// Whole pixels.
    pub slot: (f64, f64),
    pub line_share: Option<f64>,
    pub has_hairlines: bool,
    pub notes: Vec<Message>,
}

impl Room {
    pub fn new(contents: &Contents, appearance: &Appearance) -> Result<Self> {
        let (size, surround) = match (appearance.whole_paper(), appearance.size()) {
            (Some(paper), _) => {
                let trimmed = (
                    dots(paper.width_mm, appearance),
                    dots(paper.height_mm, appearance),
                );
                let bleed = 2.0
                    * dots(
                        appearance.bleed.map_or(0.0, Length::millimeters),
                        appearance,
                    );
                (
                    (trimmed.0 + bleed, trimmed.1 + bleed),
                    Surround::on_paper(contents, appearance, trimmed),
                )
            }
            (None, Size::Fit(width, height) | Size::Stretch(width, height)) => {
                let size = (width.into(), height.into());
                (size, Surround::within(contents, appearance, size))
            }
            _ => {
                return Ok(Self {
                    page: None,
                    surround: None,
                    slot: None,
                });
            }
        };
        let slot = surround.slot_room((size.0 - gutter(appearance), size.1), contents.plan.panels);
        if slot.0.min(slot.1) < 1.0 {
            return Err(Error::parameter(match appearance.paper {
                Some(_) => words!("the margins and lettering leave no room on this paper")
                    .remedy(words!("lower {}", MARGIN))
                    .remedy(words!("choose a larger {}", PAPER)),
                None => {
                    let is_canvas = appearance
                        .canvas
                        .is_some_and(|it| appearance.size() == Size::Fit(it.0, it.1));
                    let size = if is_canvas { CANVAS } else { SIZE };
                    words!("the margins and lettering leave no room at this size")
                        .remedy(words!("raise {}", size))
                        .remedy(words!("lower {}", MARGIN))
                }
            }));
        }
        let fixed = appearance.paper.is_some() || matches!(appearance.size(), Size::Stretch(..));
        Ok(Self {
            page: fixed.then_some((size.0.round(), size.1.round())),
            surround: Some(surround),
            slot: Some(slot),
        })
    }

    pub fn fit(&self, contents: &Contents, appearance: &Appearance) -> Result<Fitted> {
        let ruled = contents
            .plan
            .ruling
            .map(|ruling| Ruled { ruling, appearance });
        let widths = ruled
            .map(|ruled| ruled.widths(contents.region, appearance.paper.and(self.slot)))
            .transpose()?;
        let (line, pitch) = widths.map_or((0.0, 1.0), |(line, space)| (line, line + space));
        let (columns, rows) = (
            contents.region.width() as f64,
            contents.region.height() as f64 * contents.plan.cell_height(),
        );
        let natural = (columns * pitch + line, rows * pitch + line);
        let times = |scale: f64| {
            (
                (natural.0 * scale).round().max(1.0),
                (natural.1 * scale).round().max(1.0),
            )
        };
        let largest_in =
            |room: (f64, f64)| (room.0.floor() / natural.0).min(room.1.floor() / natural.1);
        // Regions of one shape get one size, so that a flight between them ends on their stills.
        // That leaves out a ruling's closing line, unless it is so large a part that the cells
        // would look stretched.
        let fitted_in = |room: (f64, f64)| {
            let stretch = (natural.0 / natural.1) / (columns / rows);
            let scale = (room.0.floor() / columns).min(room.1.floor() / rows);
            match (stretch - 1.0).abs() < 0.05 && largest_in(room).fract() != 0.0 {
                true => (
                    (columns * scale).round().max(1.0),
                    (rows * scale).round().max(1.0),
                ),
                false => times(largest_in(room)),
            }
        };
        let slot = match (self.slot, appearance.size()) {
            (Some(room), Size::Stretch(..)) => (room.0.floor(), room.1.floor()),
            (Some(room), Size::Fit(..))
                if contents.plan.sizing.even_cells && largest_in(room) >= 1.0 =>
            {
                times(largest_in(room).floor())
            }
            (Some(room), Size::Scale(scale))
                if ruled.is_none() && largest_in(room) < scale.into() =>
            {
                return Err(Error::parameter(words!(
                    "at {} {scale} the picture does not fit the paper",
                    SCALE
                ))
                .remedy(words!("leave {} out", SCALE)));
            }
            (_, Size::Scale(scale)) if ruled.is_none() => times(scale.into()),
            (Some(_), _) if ruled.is_some() && appearance.paper.is_some() => times(1.0),
            (Some(room), _) => fitted_in(room),
            (None, Size::Usual)
                if contents.usual_side.is_some()
                    && appearance.line.or(appearance.space).is_none() =>
            {
                let side = contents.usual_side.unwrap_or_default() as f64;
                let (columns, rows) = contents.plan.panels;
                let side = side * columns.max(rows).min(2) as f64;
                fitted_in((side / columns as f64, side / rows as f64))
            }
            (None, _) if ruled.is_some() => times(1.0),
            (None, _) => times(usual_scale(contents, appearance)?),
        };
        let notes = if appearance.paper.is_some() {
            notes_on_paper(appearance, ruled.zip(widths))
        } else {
            Vec::new()
        };
        let has_hairlines = widths.is_some_and(|(line, space)| is_hairline(line.min(space)));
        Ok(Fitted {
            slot,
            line_share: ruled.map(|_| line / pitch),
            has_hairlines,
            notes,
        })
    }
}

/// How many units of `ruling` fit across and down the paper, if there is one.
pub fn units_on_paper(ruling: &Ruling, appearance: &Appearance) -> Result<Option<(u128, u128)>> {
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
    };
    let Some((_, room)) = appearance.paper.zip(Room::new(&contents, appearance)?.slot) else {
        return Ok(None);
    };
    match (Ruled { ruling, appearance }).units_in(room) {
        (0, _) | (_, 0) => Err(Error::parameter("not one cell fits this paper")
            .remedy(words!(
                "lower {}",
                any_of([ruling.space.setting, ruling.line.setting, MARGIN])
            ))
            .remedy(words!("choose a larger {}", PAPER))),
        units => Ok(Some(units)),
    }
}

fn usual_scale(contents: &Contents, appearance: &Appearance) -> Result<f64> {
    let (columns, rows) = contents.plan.panels;
    let width = contents.region.width();
    let height = contents
        .region
        .height()
        .saturating_mul(contents.plan.cell_height() as u128);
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
    let page = (USUAL_SIDE, USUAL_SIDE);
    let room = if columns * rows > 1 {
        Surround::within(contents, appearance, page).slot_room(page, (columns, rows))
    } else {
        page
    };
    let fitting = (room.0 / width as f64)
        .min(room.1 / height as f64)
        .floor()
        .max(1.0);
    if contents.plan.has_screens() {
        // An even width gives a block's halves and Braille's dots equal shares.
        let legible = (fitting - fitting % 2.0).clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
        return Ok(legible.min((LARGEST_UNASKED / side) as f64));
    }
    Ok(fitting)
}
