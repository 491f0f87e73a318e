//! An output's settings: which go together, and which were given.

use std::path::Path;

use super::Output;
use crate::model::setting::{
    BACKGROUND, BLEED, BOUNCE, CANVAS, CAPTION, CAPTION_TEXT, CELLS, DELAY, DENSITY_VIEW,
    DISTANCE_SHADE, DPI, DURATION, EFFORT, FILTER, FONT, FOREGROUND, GLYPHS, GRID, GUTTER, HOLD,
    INVERT, LEGEND, LIVE, MARGIN, NO_CLOBBER, PALETTE, PANELS, PAPER, PASSAGE, PLAYS, REGION,
    SCALE, SHARD, SHEETS, SIZE, SPRITE, STYLE, SUBTITLE, TEXT_COLOR, THEME, TITLE, TO_REGION, WALL,
};
use crate::model::{Error, Given, Plan, Result};
use crate::render::{Appearance, CellShape, Length, Size};

const MOST_PANES: u32 = 100;

impl Output {
    /// Refuses settings that are senseless, or that clash with each other.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_appearance().and_then(|()| self.timing.check())
    }

    pub(crate) fn check_appearance(&self) -> Result<()> {
        let size = self.appearance.size();
        let Appearance {
            line,
            space,
            paper,
            margin,
            bleed,
            dpi,
            canvas,
            panes,
            gutter,
            ..
        } = self.appearance;
        let is_under = |least: f64, length: Option<Length>| {
            length.is_some_and(|length| !(least..f64::INFINITY).contains(&length.millimeters()))
        };
        Err(Error::parameter(match size {
            Size::Scale(0) => format!("{SCALE} must be at least 1"),
            Size::Fit(width, height) | Size::Stretch(width, height)
                if width == 0 || height == 0 =>
            {
                format!("{SIZE} must be at least 1 pixel a side")
            }
            _ if dpi.is_some_and(|dpi| !(1..=100_000).contains(&dpi)) => {
                format!("{DPI} must be from 1 to 100,000")
            }
            _ if is_under(f64::MIN_POSITIVE, line) => format!("{WALL} must be more than 0"),
            _ if is_under(f64::MIN_POSITIVE, space) => format!("{PASSAGE} must be more than 0"),
            _ if is_under(0.0, margin) || is_under(0.0, bleed) => {
                format!("{MARGIN} and {BLEED} must be 0 or more")
            }
            Size::Fit(..) | Size::Stretch(..) if paper.is_some() => format!(
                "{SIZE} and {PAPER} both set the size; use one, with {DPI} for the pixels on \
                 paper and {REGION} for the cells"
            ),
            _ if canvas.is_some_and(|(width, height)| width == 0 || height == 0) => {
                format!("{CANVAS} must be at least 1 pixel a side")
            }
            _ if canvas.is_some() && paper.is_some() => {
                format!("{CANVAS} and {PAPER} both set the page; use one")
            }
            _ if bleed.is_some() && paper.is_none() => format!("{BLEED} needs {PAPER}"),
            _ if gutter.is_some() && paper.is_none() => format!("{GUTTER} needs {PAPER}"),
            _ if panes.is_some_and(|(across, down)| {
                !(1..=MOST_PANES).contains(&across.saturating_mul(down))
            }) =>
            {
                format!("{PANELS} must be from 1x1 to {MOST_PANES} in all")
            }
            _ if panes.is_some() && (self.sheets.is_some() || gutter.is_some()) => {
                format!(
                    "{PANELS} makes pages that hang side by side; leave out {SHEETS} and {GUTTER}"
                )
            }
            Size::Scale(_) if line.or(space).is_some() => {
                format!(
                    "{SCALE} sets both the wall and the passage; use either it, or {WALL} and \
                     {PASSAGE}"
                )
            }
            _ => return self.appearance.check_caption(),
        }))
    }

    pub(crate) fn check_for(&self, plan: &Plan) -> Result<()> {
        self.check()?;
        if plan.ruling.is_none() && self.appearance.line.or(self.appearance.space).is_some() {
            return Err(Error::parameter(format!(
                "{WALL} and {PASSAGE} apply to mazes alone; use {SCALE}"
            )));
        }
        let cells = &self.appearance.cells;
        let unsuited = [
            (
                format!("{GRID}"),
                cells
                    .grid
                    .is_some_and(|color| color.is_none_or(|color| color.alpha() > 0)),
            ),
            (
                format!("{CELLS} {}", CellShape::Dots),
                cells.shape == Some(CellShape::Dots),
            ),
            (format!("{GLYPHS}"), cells.glyphs.is_some()),
            (format!("{SPRITE}"), !cells.sprites.is_empty()),
        ];
        if let Some((setting, _)) = unsuited
            .into_iter()
            .find(|(_, is_given)| *is_given && plan.ruling.is_some())
        {
            return Err(Error::parameter(format!(
                "{setting} is for square cells, and a maze has walls; {STYLE} gives those other \
                 looks"
            )));
        }
        // Text may turn out to be screens, which is no fault of the user's.
        if plan.key.is_none() && self.appearance.legend && !plan.has_screens() {
            return Err(Error::parameter(format!(
                "{LEGEND} has nothing to explain here; it is for frames of text or numbers, grey \
                 pictures with {PALETTE}, Life with {DENSITY_VIEW} and mazes with {DISTANCE_SHADE}"
            )));
        }
        Ok(())
    }

    /// The command that draws `subject` again, as this output does.
    pub(super) fn recipe(&self, subject: &Given) -> String {
        subject.clone().and(self.page_settings()).command_line()
    }

    pub(crate) fn settings(&self) -> Given {
        let time =
            |time: Option<std::time::Duration>| time.map(|time| format!("{}s", time.as_secs_f64()));
        self.page_settings()
            .with(DELAY, time(self.timing.delay))
            .with(DURATION, time(self.timing.duration))
            .with(HOLD, time(self.timing.hold))
            .with(PLAYS, self.timing.plays)
            .switch(BOUNCE, self.timing.bounce)
            .with(EFFORT, self.effort)
            .with(SHARD, self.shard)
            .switch(NO_CLOBBER, self.no_clobber)
    }

    /// The settings that shape a page: its size, its view, its colours, its cells, its lettering
    /// and its paper.
    fn page_settings(&self) -> Given {
        let appearance = &self.appearance;
        let size = match appearance.size() {
            Size::Usual => Given::default(),
            Size::Scale(scale) => Given::default().with(SCALE, [scale]),
            Size::Fit(width, height) => Given::default().with(SIZE, [format!("{width}x{height}")]),
            Size::Stretch(width, height) => {
                Given::default().with(SIZE, [format!("{width}x{height}!")])
            }
        };
        size.with(
            CANVAS,
            appearance
                .canvas
                .map(|(width, height)| format!("{width}x{height}")),
        )
        .with(WALL, appearance.line)
        .with(PASSAGE, appearance.space)
        .with(FILTER, appearance.filter)
        .with(TO_REGION, appearance.destination)
        .switch(LIVE, appearance.is_live)
        .with(THEME, appearance.theme)
        .with(FOREGROUND, appearance.foreground)
        .with(BACKGROUND, appearance.background)
        .switch(INVERT, appearance.invert)
        .with(CELLS, appearance.cells.shape)
        .optional(GRID, &appearance.cells.grid)
        .optional(GLYPHS, &appearance.cells.glyphs)
        .with(TITLE, &appearance.title)
        .with(SUBTITLE, &appearance.subtitle)
        .switch(CAPTION, appearance.caption)
        .with(CAPTION_TEXT, &appearance.caption_text)
        .switch(LEGEND, appearance.legend)
        .with(FONT, self.font_path.as_deref().map(Path::display))
        .with(TEXT_COLOR, appearance.text_color)
        .with(PAPER, appearance.paper)
        .with(MARGIN, appearance.margin)
        .with(GUTTER, appearance.gutter)
        .with(BLEED, appearance.bleed)
        .with(DPI, appearance.dpi)
        .with(SHEETS, self.sheets)
        .with(
            PANELS,
            appearance
                .panes
                .map(|(across, down)| format!("{across}x{down}")),
        )
    }
}
