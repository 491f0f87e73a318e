//! The widths in pixels of a ruling's lines, and of the spaces between them.
//!
//! On a screen they are whole pixels. On paper they are exact, and are scaled so that the region
//! fills the page.

use super::{Extent, dots};
use crate::model::{Error, Filter, Message, Region, Result, Ruling, Spacing, any_of, words};
use crate::render::{Appearance, Length, Size};
use crate::settings::{AREA_FILTER, BLEED, DPI, MARGIN, REGION};

/// A press breaks up a finer line, and fills in a finer space.
pub const FINEST_PRINT_MM: f64 = 0.15;

/// In pixels.
#[derive(Clone, Copy)]
pub struct Widths {
    pub line: f64,
    pub space: f64,
}

impl Widths {
    /// From one line to the next.
    pub fn pitch(self) -> f64 {
        self.line + self.space
    }

    /// Whether either is less than a pixel, by more than rounding explains.
    pub fn has_hairline(self) -> bool {
        self.line.min(self.space) < 1.0 - 1e-9
    }
}

/// A ruling as one output asks for it.
#[derive(Clone, Copy)]
pub struct Ruled<'a> {
    pub ruling: &'a Ruling,
    pub spacing: Spacing,
    pub appearance: &'a Appearance,
}

impl Ruled<'_> {
    /// On paper, `room` is what is left for the cells. On a screen it is `None`.
    pub fn widths(self, region: Region, room: Option<Extent>) -> Result<Widths> {
        let Some(room) = room else {
            return self.on_screen();
        };
        let widths = self.on_paper(region, room)?;
        if widths.has_hairline() {
            self.check_hairline(widths, region, room)?;
        }
        Ok(widths)
    }

    fn on_screen(self) -> Result<Widths> {
        let (line, space) = self.appearance.widths(self.ruling);
        let exact = Widths {
            line: line.pixels(self.appearance.dpi()),
            space: space.pixels(self.appearance.dpi()),
        };
        if exact.has_hairline() {
            return Err(self.too_thin(exact, Thinning::AsAsked));
        }
        Ok(Widths {
            line: exact.line.round(),
            space: exact.space.round(),
        })
    }

    /// Widths that make `region` fill the page, unless it already does, or fits with a space that
    /// was asked for.
    fn on_paper(self, region: Region, room: Extent) -> Result<Widths> {
        let asked = self.asked_for();
        let (columns, rows) = self.units_in(room);
        // A region may have been rounded down to even sides, and so be one short of what fits.
        let suits =
            |side: u128, fit: u128| side <= fit && (side + 1 >= fit || self.sets_the_space());
        let fits_as_asked = suits(region.width(), columns) && suits(region.height(), rows);
        if fits_as_asked && !self.appearance.is_small_copy {
            return Ok(asked);
        }

        let units = Extent::of_region(region, self.spacing);
        let line = asked.line;
        if self.sets_only_the_line() {
            let space = units.scale_to_fit(room.map(|side| side - line)) - line;
            if space <= 0.0 {
                return Err(self.no_room_for_spaces());
            }
            return Ok(Widths { line, space });
        }
        let natural = units.map(|units| units * asked.pitch() + line);
        let scale = natural.scale_to_fit(room);
        Ok(Widths {
            line: line * scale,
            space: asked.space * scale,
        })
    }

    /// Refuses a hairline on paper, unless the picture will be shaded.
    fn check_hairline(self, widths: Widths, region: Region, room: Extent) -> Result<()> {
        let (columns, rows) = self.units_in(room);
        let thinning = if widths.space < widths.line && self.sets_only_the_line() {
            Thinning::ThickLines
        } else if region.width() > columns || region.height() > rows {
            Thinning::ManyUnits
        } else {
            Thinning::AsAsked
        };
        let is_shaded = match self.appearance.filter {
            Some(filter) => filter != Filter::Nearest,
            // A poster of many cells is shaded. A book would be of no use so, since its pages are
            // there to be solved.
            None if self.appearance.page_number().is_some() => false,
            None => thinning == Thinning::ManyUnits || self.appearance.is_title_page(),
        };
        if is_shaded {
            return Ok(());
        }
        Err(self.too_thin(widths, thinning))
    }

    fn too_thin(self, widths: Widths, thinning: Thinning) -> Error {
        let thinner = if widths.line <= widths.space {
            &self.ruling.line
        } else {
            &self.ruling.space
        };
        let error = Error::parameter(format!(
            "the {} would be thinner than a printer's dot at {} dpi",
            thinner.name,
            self.appearance.dpi()
        ));
        match thinning {
            Thinning::ThickLines => error
                .remedy(words!("lower {}", self.ruling.line.setting))
                .remedy(words!("choose a smaller {}", REGION))
                .remedy(words!("raise {}", DPI)),
            Thinning::ManyUnits => error
                .remedy(words!("choose a smaller {}", REGION))
                .remedy(words!("raise {}", DPI))
                .remedy(words!("shade it with {}", AREA_FILTER)),
            Thinning::AsAsked => error.remedy(words!("raise {}", any_of([thinner.setting, DPI]))),
        }
    }

    fn no_room_for_spaces(self) -> Error {
        let Ruling { line, space } = self.ruling;
        let cause = format!(
            "{} this thick leave no room for the region's {}",
            line.name, space.name
        );
        Error::parameter(cause)
            .remedy(words!("lower {}", line.setting))
            .remedy(words!("shrink {}", REGION))
    }

    fn sets_the_space(self) -> bool {
        self.appearance.space().is_some() || matches!(self.appearance.size(), Size::Scale(_))
    }

    fn sets_only_the_line(self) -> bool {
        let appearance = self.appearance;
        appearance.line.is_some() && appearance.spaces.is_none() && !appearance.is_small_copy
    }

    /// The widths on paper, before any scaling.
    fn asked_for(self) -> Widths {
        let (line, space) = self.appearance.widths(self.ruling);
        Widths {
            line: dots(line.millimeters(), self.appearance),
            space: dots(space.millimeters(), self.appearance),
        }
    }

    /// How many units fit across and down `room`, at the widths that were asked for.
    pub fn units_in(self, room: Extent) -> (u128, u128) {
        let asked = self.asked_for();
        let Spacing { unit, border } = self.spacing;
        let units = |axis: usize, side: f64| {
            let pitches = (side - asked.line) / asked.pitch() - 2.0 * border[axis];
            (pitches / unit[axis] + 1e-9) as u128
        };
        (units(0, room.width), units(1, room.height))
    }

    /// What is too thin to print at the widths that are `drawn` on paper, if anything is.
    pub fn unprintable(self, drawn: Widths) -> Option<Message> {
        let (thinner, pixels) = if drawn.line <= drawn.space {
            (&self.ruling.line, drawn.line)
        } else {
            (&self.ruling.space, drawn.space)
        };
        let millimeters = pixels / dots(1.0, self.appearance);
        // Units that are smaller than pixels are shown from afar, with no lines at all.
        if millimeters >= FINEST_PRINT_MM - 1e-9 || drawn.pitch() < 1.0 {
            return None;
        }
        let cause = format!(
            "the {} are {millimeters:.3}mm wide, and under {FINEST_PRINT_MM}mm may not print",
            thinner.name
        );
        let note = Message::from(cause).remedy(words!("raise {}", thinner.setting));
        Some(note.remedy(words!("choose a smaller {}", REGION)))
    }

    /// A note if the space that was asked for had to shrink to that of `drawn`.
    fn note_on_shrinking(self, drawn: Widths) -> Option<Message> {
        let has_shrunk = self.sets_the_space() && drawn.space < self.asked_for().space;
        if !has_shrunk {
            return None;
        }
        let millimeters = |pixels: f64| pixels / dots(1.0, self.appearance);
        Some(Message::from(format!(
            "so that the region fits the paper, its {} shrink to {:.2}mm and its {} to {:.2}mm",
            self.ruling.line.name,
            millimeters(drawn.line),
            self.ruling.space.name,
            millimeters(drawn.space),
        )))
    }
}

/// Why a line or a space is thinner than a pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Thinning {
    /// The lines keep the width that was asked for, and squeeze the spaces.
    ThickLines,
    /// Both have shrunk so that the region fits the paper.
    ManyUnits,
    AsAsked,
}

/// What a user might not expect of the lengths on paper. `drawn` is any ruling, with the widths
/// that it got.
pub fn notes_on_paper(appearance: &Appearance, drawn: Option<(Ruled, Widths)>) -> Vec<Message> {
    let mut lengths = Vec::new();
    if let Some((ruled, _)) = drawn {
        lengths.push((ruled.ruling.line.setting, appearance.line));
        lengths.push((ruled.ruling.space.setting, appearance.space()));
    }
    lengths.push((MARGIN, appearance.margin));
    lengths.push((BLEED, appearance.bleed));

    let mut notes = Vec::new();
    for (setting, length) in lengths {
        // A number without a unit is in pixels, though on paper millimetres were likely meant.
        if let Some(length @ Length::Pixels(1..)) = length {
            let cause = words!(
                "on paper a pixel is 1/300 inch, so {} {length} is {:.2}mm",
                setting,
                length.millimeters()
            );
            notes.push(cause.remedy(format!("for millimetres, write {length}mm")));
        }
    }
    if let Some((ruled, widths)) = drawn {
        notes.extend(ruled.note_on_shrinking(widths));
    }
    notes
}
