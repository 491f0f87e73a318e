//! How many pixels a panel takes: by scale, by size or by paper.

use super::surround::Surround;
use super::walls::{cells_in, notes_on_paper, walls_on_paper};
use super::{Subject, dots};
use crate::model::{Error, Filter, Lattice, Plan, Region, Result, grouped};
use crate::render::{Appearance, Length, Size};

/// With no size asked for, a picture takes the largest whole scale that fits this.
const USUAL_SIDE: f64 = 1024.0;
/// A larger picture must be asked for.
const LARGEST_UNASKED: u128 = 16_384;

/// The space that the look offers.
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
    pub wall_share: Option<f64>,
    pub notes: Vec<String>,
}

impl Room {
    pub fn new(subject: &Subject, appearance: &Appearance) -> Result<Self> {
        let (size, surround) = match (appearance.paper, appearance.size) {
            (Some(paper), _) => {
                let trimmed = (dots(paper.width_mm, appearance), dots(paper.height_mm, appearance));
                let bleed = 2.0 * dots(appearance.bleed.map_or(0.0, Length::millimeters), appearance);
                ((trimmed.0 + bleed, trimmed.1 + bleed), Surround::on_paper(subject, appearance, trimmed))
            }
            (None, Size::Fit(width, height) | Size::Stretch(width, height)) => {
                let size = (width.into(), height.into());
                (size, Surround::within(subject, appearance, size))
            }
            _ => return Ok(Self { page: None, surround: None, slot: None }),
        };
        let slot = surround.slot_room(size, subject.plan.panels);
        if slot.0.min(slot.1) < 1.0 {
            return Err(Error::parameter(match appearance.paper {
                Some(_) => {
                    "the margins and lettering leave no room on this paper; lower --margin, or choose a larger --paper"
                }
                None => "the margins and lettering leave no room at this size; raise --size, or lower --margin",
            }));
        }
        let fixed = appearance.paper.is_some() || matches!(appearance.size, Size::Stretch(..));
        Ok(Self { page: fixed.then_some((size.0.round(), size.1.round())), surround: Some(surround), slot: Some(slot) })
    }

    pub fn fit(&self, subject: &Subject, appearance: &Appearance) -> Result<Fitted> {
        let walls = match subject.plan.lattice {
            Lattice::Walled => Some(self.walls(subject.region, appearance)?),
            Lattice::Plain if appearance.wall.or(appearance.passage).is_some() => {
                return Err(Error::parameter("--wall and --passage apply to mazes alone; use --scale"));
            }
            Lattice::Plain => None,
        };
        let (wall, pitch) = walls.map_or((0.0, 1.0), |(wall, passage)| (wall, wall + passage));
        let natural = (subject.region.width() as f64 * pitch + wall, subject.region.height() as f64 * pitch + wall);
        let times = |scale: f64| ((natural.0 * scale).round().max(1.0), (natural.1 * scale).round().max(1.0));
        let largest_in = |room: (f64, f64)| (room.0.floor() / natural.0).min(room.1.floor() / natural.1);
        // Regions of one shape get one size, so that a flight between them ends on their stills. That leaves out a
        // maze's closing wall, unless it is so large a part that the cells would look stretched.
        let fitted_in = |room: (f64, f64)| {
            let (columns, rows) = (subject.region.width() as f64, subject.region.height() as f64);
            let stretch = (natural.0 / natural.1) / (columns / rows);
            let scale = (room.0.floor() / columns).min(room.1.floor() / rows);
            match (stretch - 1.0).abs() < 0.05 && largest_in(room).fract() != 0.0 {
                true => ((columns * scale).round().max(1.0), (rows * scale).round().max(1.0)),
                false => times(largest_in(room)),
            }
        };
        let slot = match (self.slot, appearance.size) {
            (Some(room), Size::Stretch(..)) => (room.0.floor(), room.1.floor()),
            (Some(room), Size::Fit(..)) if subject.plan.sizing.even_cells && largest_in(room) >= 1.0 => {
                times(largest_in(room).floor())
            }
            (Some(room), Size::Scale(scale)) if walls.is_none() && largest_in(room) < scale.into() => {
                return Err(Error::parameter(format!(
                    "at --scale {scale} the picture does not fit the paper; leave --scale out"
                )));
            }
            (_, Size::Scale(scale)) if walls.is_none() => times(scale.into()),
            (Some(_), _) if walls.is_some() && appearance.paper.is_some() => times(1.0),
            (Some(room), _) => fitted_in(room),
            (None, Size::Usual) if subject.usual_side.is_some() && appearance.wall.or(appearance.passage).is_none() => {
                let side = subject.usual_side.unwrap_or_default() as f64;
                let (columns, rows) = subject.plan.panels;
                let side = side * columns.max(rows).min(2) as f64;
                fitted_in((side / columns as f64, side / rows as f64))
            }
            (None, _) if walls.is_some() => times(1.0),
            (None, _) => times(usual_scale(subject, appearance)?),
        };
        let notes = if appearance.paper.is_some() { notes_on_paper(appearance, walls) } else { Vec::new() };
        Ok(Fitted { slot, wall_share: walls.map(|_| wall / pitch), notes })
    }

    /// The wall and the passage in pixels: whole ones on a screen, and exact on paper.
    fn walls(&self, region: Region, appearance: &Appearance) -> Result<(f64, f64)> {
        let (wall, passage) = appearance.wall_and_passage();
        let (wall, passage) = match (appearance.paper, self.slot) {
            (Some(_), Some(room)) => walls_on_paper(region, appearance, room)?,
            _ => (wall.pixels(appearance.dpi()), passage.pixels(appearance.dpi())),
        };
        let shaded_to_fit = appearance.paper.is_some() && appearance.filter == Filter::Area;
        if wall.min(passage) < 1.0 - 1e-9 && !shaded_to_fit {
            let (what, option) = if wall <= passage { ("walls", "--wall") } else { ("passages", "--passage") };
            let remedy = match self.slot.filter(|_| appearance.paper.is_some()).map(|room| cells_in(room, appearance)) {
                Some(_) if passage < wall && appearance.wall.is_some() && appearance.passage.is_none() => {
                    "lower --wall, choose a smaller --region, or raise --dpi".into()
                }
                Some((columns, rows)) if region.width() > columns || region.height() > rows => {
                    let drawing = if wall + passage < 1.0 { "draw it as a map" } else { "shade it" };
                    format!("choose a smaller --region, raise --dpi, or {drawing} with --filter area")
                }
                _ => format!("raise {option} or --dpi"),
            };
            return Err(Error::parameter(format!(
                "the {what} would be thinner than a printer's dot at {} dpi; {remedy}",
                appearance.dpi()
            )));
        }
        Ok(if appearance.paper.is_some() { (wall, passage) } else { (wall.round(), passage.round()) })
    }
}

/// How many maze cells fit across and down the look's paper, if it has one.
pub fn cells_on_paper(appearance: &Appearance) -> Result<Option<(u128, u128)>> {
    let region = Region::new(0, 0, 1, 1)?;
    let plan = Plan::new(1, region);
    let subject =
        Subject { plan: &plan, region, usual_side: None, caption: appearance.caption.then_some(""), labels: &[] };
    let Some((_, room)) = appearance.paper.zip(Room::new(&subject, appearance)?.slot) else { return Ok(None) };
    match cells_in(room, appearance) {
        (0, _) | (_, 0) => Err(Error::parameter(
            "not one cell fits this paper; lower --passage, --wall or --margin, or choose a larger --paper",
        )),
        cells => Ok(Some(cells)),
    }
}

fn usual_scale(subject: &Subject, appearance: &Appearance) -> Result<f64> {
    let (columns, rows) = subject.plan.panels;
    let (width, height) = (subject.region.width(), subject.region.height());
    let side = width.saturating_mul(columns as u128).max(height.saturating_mul(rows as u128));
    if side > LARGEST_UNASKED {
        return Err(Error::limit(format!(
            "the picture would be {} pixels a side, past the {} that is drawn unasked; shrink it with --size, choose a part with --region, or insist with --scale 1",
            grouped(side),
            grouped(LARGEST_UNASKED)
        )));
    }
    let page = (USUAL_SIDE, USUAL_SIDE);
    let room = if columns * rows > 1 {
        Surround::within(subject, appearance, page).slot_room(page, (columns, rows))
    } else {
        page
    };
    Ok((room.0 / width as f64).min(room.1 / height as f64).floor().max(1.0))
}
