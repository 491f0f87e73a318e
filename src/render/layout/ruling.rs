//! A ruling's lines and spaces, in pixels: whole ones on a screen, and exact on paper.

use super::dots;
use crate::model::setting::{AREA_FILTER, BLEED, DPI, MARGIN, REGION};
use crate::model::{Error, Filter, Message, Region, Result, Ruling, any_of, words};
use crate::render::{Appearance, Length, Size};

/// A ruling as one output asks for it.
#[derive(Clone, Copy)]
pub struct Ruled<'a> {
    pub ruling: &'a Ruling,
    pub appearance: &'a Appearance,
}

impl Ruled<'_> {
    /// The line and the space. On paper, `room` is what is left for the cells.
    pub fn widths(self, region: Region, room: Option<(f64, f64)>) -> Result<(f64, f64)> {
        let Self { ruling, appearance } = self;
        let (line, space) = appearance.widths(ruling);
        let (line, space) = match room {
            Some(room) => self.on_paper(region, room)?,
            None => (
                line.pixels(appearance.dpi()),
                space.pixels(appearance.dpi()),
            ),
        };
        let is_crowded = room.is_some_and(|room| {
            let (columns, rows) = self.units_in(room);
            region.width() > columns || region.height() > rows
        });
        let is_squeezed_by_lines = room.is_some()
            && space < line
            && appearance.line.is_some()
            && appearance.space.is_none();
        let is_shaded = match appearance.filter {
            Some(filter) => room.is_some() && filter != Filter::Nearest,
            // A poster of many cells is shaded. A book would be of no use so, since its pages are
            // there to be solved.
            None => is_crowded && !is_squeezed_by_lines && appearance.page_numbers.is_none(),
        };
        if is_hairline(line.min(space)) && !is_shaded {
            let thinner = if line <= space {
                &ruling.line
            } else {
                &ruling.space
            };
            let error = Error::parameter(format!(
                "the {} would be thinner than a printer's dot at {} dpi",
                thinner.name,
                appearance.dpi()
            ));
            return Err(if is_squeezed_by_lines {
                error
                    .remedy(words!("lower {}", ruling.line.setting))
                    .remedy(words!("choose a smaller {}", REGION))
                    .remedy(words!("raise {}", DPI))
            } else if is_crowded {
                error
                    .remedy(words!("choose a smaller {}", REGION))
                    .remedy(words!("raise {}", DPI))
                    .remedy(words!("shade it with {}", AREA_FILTER))
            } else {
                error.remedy(words!("raise {}", any_of([thinner.setting, DPI])))
            });
        }
        Ok(if room.is_some() {
            (line, space)
        } else {
            (line.round(), space.round())
        })
    }

    /// Lengths that make `region` fill the page, unless it already does, or fits with a space that
    /// was asked for.
    fn on_paper(self, region: Region, room: (f64, f64)) -> Result<(f64, f64)> {
        let (line, space) = self.asked_for();
        let (columns, rows) = self.units_in(room);
        // A region may have been rounded down to even sides.
        let is_kept =
            |&(fit, side): &(u128, u128)| side <= fit && (side + 1 >= fit || self.sets_the_space());
        if [(columns, region.width()), (rows, region.height())]
            .iter()
            .all(is_kept)
        {
            return Ok((line, space));
        }
        let sides = [
            (room.0, region.width() as f64),
            (room.1, region.height() as f64),
        ];
        let least = |of: &dyn Fn(f64, f64) -> f64| {
            of(sides[0].0, sides[0].1).min(of(sides[1].0, sides[1].1))
        };
        if self.appearance.line.is_some() && self.appearance.space.is_none() {
            let space = least(&|room, units| (room - line) / units - line);
            if space <= 0.0 {
                let Ruling { line, space } = self.ruling;
                return Err(Error::parameter(format!(
                    "{} this thick leave no room for the region's {}",
                    line.name, space.name
                ))
                .remedy(words!("lower {}", line.setting))
                .remedy(words!("shrink {}", REGION)));
            }
            return Ok((line, space));
        }
        let scale = least(&|room, units| room / (units * (line + space) + line));
        Ok((line * scale, space * scale))
    }

    fn sets_the_space(self) -> bool {
        self.appearance.space.is_some() || matches!(self.appearance.size(), Size::Scale(_))
    }

    fn asked_for(self) -> (f64, f64) {
        let (line, space) = self.appearance.widths(self.ruling);
        (
            dots(line.millimeters(), self.appearance),
            dots(space.millimeters(), self.appearance),
        )
    }

    pub fn units_in(self, room: (f64, f64)) -> (u128, u128) {
        let (line, space) = self.asked_for();
        let units = |room: f64| ((room - line) / (line + space) + 1e-9) as u128;
        (units(room.0), units(room.1))
    }
}

/// Whether a width is less than a pixel, by more than rounding explains.
pub fn is_hairline(pixels: f64) -> bool {
    pixels < 1.0 - 1e-9
}

/// What a user might not expect of the lengths on paper. `drawn` is any ruling, with the widths
/// that it got.
pub fn notes_on_paper(appearance: &Appearance, drawn: Option<(Ruled, (f64, f64))>) -> Vec<Message> {
    let widths = drawn.iter().flat_map(|(Ruled { ruling, .. }, _)| {
        [
            (ruling.line.setting, appearance.line),
            (ruling.space.setting, appearance.space),
        ]
    });
    let lengths = widths.chain([(MARGIN, appearance.margin), (BLEED, appearance.bleed)]);
    let bare = lengths.filter_map(|(setting, length)| match length? {
        length @ Length::Pixels(1..) => Some(
            words!(
                "on paper a pixel is 1/300 inch, so {} {length} is {:.2}mm",
                setting,
                length.millimeters()
            )
            .remedy(format!("for millimetres, write {length}mm")),
        ),
        _ => None,
    });
    let shrunk =
        drawn.filter(|&(ruled, (_, space))| ruled.sets_the_space() && space < ruled.asked_for().1);
    let shrunk = shrunk.map(|(Ruled { ruling, .. }, (line, space))| {
        let [line, space] = [line, space].map(|pixels| pixels / dots(1.0, appearance));
        let (lines, spaces) = (ruling.line.name, ruling.space.name);
        format!(
            "so that the region fits the paper, its {lines} shrink to {line:.2}mm and its \
             {spaces} to {space:.2}mm"
        )
    });
    bare.chain(shrunk.map(Message::from)).collect()
}
