//! The checks that an output's options make sense together, and the recipe that lists them.

use sha2::{Digest, Sha256};

use super::Output;
use crate::model::options::{Changes, Group, Setting};
use crate::model::{Color, Error, Given, Message, Plan, Result, words};
use crate::render::{Appearance, CellShape, Length, Size};
use crate::settings::{
    BLEED, CANVAS, COLUMNS, DENSITY_VIEW, DISTANCE_SHADE, DOT_CELLS, DPI, EXTENT, FONT, FONT_SIZE,
    GLYPHS, GRID, GUTTER, LEGEND, MARGIN, ORIGIN, PAGE_NUMBERS, PALETTE, PANELS, PAPER, PASSAGE,
    REGION, SCALE, SHEETS, SIZE, SPRITE, STYLE, TITLE, TITLE_PAGE, TO_REGION, WALL,
};

const MOST_PANES: u32 = 100;

impl Output {
    /// Refuses settings that are senseless, or that clash with each other.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_appearance().and_then(|()| self.timing.check())
    }

    pub(crate) fn check_appearance(&self) -> Result<()> {
        let appearance = &self.appearance;
        match out_of_range(appearance).or_else(|| clash(appearance)) {
            Some(fault) => Err(Error::parameter(fault)),
            None => appearance.check_caption(),
        }
    }

    /// Also refuses the options that do not suit frames of this `plan`.
    pub(crate) fn check_for(&self, plan: &Plan) -> Result<()> {
        self.check()?;
        let appearance = &self.appearance;
        if plan.ruling.is_some() {
            check_for_maze(appearance)?;
        } else if appearance.has_widths() {
            let fault = words!("{} and {} apply to mazes alone", WALL, PASSAGE);
            return Err(Error::parameter(fault).remedy(words!("use {}", SCALE)));
        }
        if let (Some(setting), None) = (self.setting_for_books(), appearance.book_page) {
            return Err(Error::parameter(words!("{} is for a book", setting)));
        }
        let figure = &appearance.figure;
        if figure.is_upward() && (plan.ruling.is_some() || plan.has_screens()) {
            let fault = words!("{} is for grids, and not for mazes or printed text", ORIGIN);
            return Err(Error::parameter(fault).remedy("leave it out"));
        }
        if plan.is_drawing && (figure.is_upward() || figure.has_axes(plan.plot.is_some())) {
            let fault = words!("a drawing of cubes has no rows for {} or for axes", ORIGIN);
            return Err(Error::parameter(fault).remedy("leave those options out"));
        }
        // Text may turn out to be screens, which is no fault of the user's.
        if appearance.legend.is_some() && plan.key.is_none() && !plan.has_screens() {
            let uses = words!(
                "it is for frames of text or numbers, grey pictures with {}, Life with {} and \
                 mazes with {}",
                PALETTE,
                DENSITY_VIEW,
                DISTANCE_SHADE
            );
            let fault = words!("{} has nothing to explain here", LEGEND);
            return Err(Error::parameter(fault).remedy(uses));
        }
        Ok(())
    }

    /// An option that is given, and has a meaning only in a book.
    pub(crate) fn setting_for_books(&self) -> Option<Setting> {
        let appearance = &self.appearance;
        if appearance.spaces.is_some_and(|spaces| spaces.varies()) {
            Some(PASSAGE)
        } else if appearance.has_title_page {
            Some(TITLE_PAGE)
        } else {
            appearance.numbers_pages.then_some(PAGE_NUMBERS)
        }
    }

    /// The command that draws `subject` again, as this output does.
    pub(super) fn recipe(&self, subject: &Given) -> String {
        subject.clone().and(self.page_options()).command_line()
    }

    /// It is the same for two runs only if they draw the same pixels. `None` if that is not known.
    pub(super) fn identity(&self) -> Option<String> {
        let key = self.resume_key.as_ref()?;
        // The key stands for the font, whose file may lie elsewhere on another machine.
        let page = self
            .page_options()
            .only(|setting| setting != FONT && setting.declared.changes != Changes::Nothing);
        let hash = Sha256::digest(format!("{key:?} {}", page.command_line()));
        Some(format!("{hash:x}"))
    }

    /// The options that shape a page: its size, colours, cells, lettering, paper and view.
    fn page_options(&self) -> Given {
        let appearance = &self.appearance;
        appearance
            .given()
            .and(appearance.cells.given())
            .and(appearance.figure.given())
            .with(TO_REGION, appearance.destination)
    }
}

/// The fault of the first number that makes no sense.
fn out_of_range(appearance: &Appearance) -> Option<Message> {
    let is_under = |least: f64, length: Option<Length>| {
        length.is_some_and(|length| !(least..f64::INFINITY).contains(&length.millimeters()))
    };
    let pane_count = appearance
        .panes
        .map(|(across, down)| across.saturating_mul(down));
    let fault = if appearance.scale == Some(0) {
        words!("{} must be at least 1", SCALE)
    } else if matches!(
        appearance.fit,
        Some(Size::Fit(0, _) | Size::Fit(_, 0) | Size::Stretch(0, _) | Size::Stretch(_, 0))
    ) {
        words!("{} must be at least 1 pixel a side", SIZE)
    } else if matches!(appearance.canvas, Some((0, _) | (_, 0))) {
        words!("{} must be at least 1 pixel a side", CANVAS)
    } else if appearance
        .dpi
        .is_some_and(|dpi| !(1..=100_000).contains(&dpi))
    {
        words!("{} must be from 1 to 100,000", DPI)
    } else if is_under(f64::MIN_POSITIVE, appearance.line) {
        words!("{} must be more than 0", WALL)
    } else if is_under(f64::MIN_POSITIVE, appearance.space())
        || is_under(f64::MIN_POSITIVE, appearance.spaces.map(|it| it.last))
    {
        words!("{} must be more than 0", PASSAGE)
    } else if is_under(0.0, appearance.margin) || is_under(0.0, appearance.bleed) {
        words!("{} and {} must be 0 or more", MARGIN, BLEED)
    } else if is_under(f64::MIN_POSITIVE, appearance.figure.font_size) {
        words!("{} must be more than 0", FONT_SIZE)
    } else if appearance.figure.columns == Some(0) {
        words!("{} must be at least 1", COLUMNS)
    } else if let Some(edges) = appearance.figure.extent
        && !is_sound_extent(edges)
    {
        let fault = words!("{} needs finite edges, with a width and a height", EXTENT);
        return Some(fault.remedy("give them in the order left, right, bottom, top"));
    } else if is_under(0.0, appearance.gutter) {
        words!("{} must be 0 or more", GUTTER)
    } else if pane_count.is_some_and(|count| !(1..=MOST_PANES).contains(&count)) {
        words!("{} must be from 1x1 to {MOST_PANES} in all", PANELS)
    } else {
        return None;
    };
    Some(fault.into())
}

fn is_sound_extent(edges: [f64; 4]) -> bool {
    let [left, right, bottom, top] = edges;
    left != right && bottom != top && edges.iter().all(|edge| edge.abs() < 1e300)
}

/// The fault of the first options that do not go together.
fn clash(appearance: &Appearance) -> Option<Message> {
    let has_paper = appearance.paper.is_some();
    let is_bound_or_split = appearance.sheets.is_some() || appearance.gutter.is_some();
    Some(if appearance.scale.is_some() && appearance.fit.is_some() {
        words!("{} cannot be used with {}", SCALE, SIZE).remedy("give one")
    } else if appearance.fit.is_some() && has_paper {
        let remedy = words!(
            "use one, with {} for the pixels on paper and {} for the cells",
            DPI,
            REGION
        );
        words!("{} and {} both set the size", SIZE, PAPER).remedy(remedy)
    } else if appearance.canvas.is_some() && has_paper {
        words!("{} and {} both set the page", CANVAS, PAPER).remedy("use one")
    } else if appearance.bleed.is_some() && !has_paper {
        words!("{} needs {}", BLEED, PAPER).into()
    } else if appearance.gutter.is_some() && !has_paper {
        words!("{} needs {}", GUTTER, PAPER).into()
    } else if appearance.numbers_pages && !has_paper {
        words!("{} needs {}", PAGE_NUMBERS, PAPER).into()
    } else if appearance.has_title_page && !has_paper {
        words!("{} needs {}", TITLE_PAGE, PAPER).into()
    } else if appearance.has_title_page && appearance.title.is_none() {
        words!("{} needs {}", TITLE_PAGE, TITLE).into()
    } else if appearance.panes.is_some() && is_bound_or_split {
        words!("{} makes pages that hang side by side", PANELS).remedy(words!(
            "leave out {} and {}",
            SHEETS,
            GUTTER
        ))
    } else if appearance.scale.is_some() && appearance.has_widths() {
        words!("{} sets both the wall and the passage", SCALE).remedy(words!(
            "use either it, or {} and {}",
            WALL,
            PASSAGE
        ))
    } else {
        return None;
    })
}

/// Refuses the looks that only square cells can have.
fn check_for_maze(appearance: &Appearance) -> Result<()> {
    let cells = &appearance.cells;
    let is_visible = |color: Option<Color>| color.is_none_or(|color| color.alpha() > 0);
    let unsuited = if cells.grid.is_some_and(is_visible) {
        GRID
    } else if cells.shape == Some(CellShape::Dots) {
        DOT_CELLS
    } else if cells.glyphs.is_some() {
        GLYPHS
    } else if !cells.sprites.is_empty() {
        SPRITE
    } else {
        return Ok(());
    };
    let fault = words!("{} is for square cells, and a maze has walls", unsuited);
    Err(Error::parameter(fault).remedy(words!("{} gives those other looks", STYLE)))
}
