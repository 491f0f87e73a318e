//! An animation fitted to the window. Titles, captions and labels are the terminal's own text,
//! since drawn letters could not be read at this size.

use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use super::grid::{GAP, PanelGrid};
use super::{ColorMode, TerminalSize};
use crate::model::{
    Animation, Color, Fact, Filter, Frame, Job, Plan, Rect, Reel, Region, Result, Screen, View,
    words,
};
use crate::render::appearance::figure::FigureStyle;
use crate::render::{
    Appearance, CellShape, CellStyle, ColorTable, Length, Pages, Purpose, Size, Timeline, Timing,
};
use crate::settings::{CANVAS, DPI, LEGEND, MARGIN, PANELS, PAPER, REGION, SCALE, SHOW};

pub struct Staging {
    /// With no lettering, and the panels' slots touching.
    pages: Pages,
    /// Panels across.
    across: usize,
    /// Whether each row of panels has a line above it, for labels.
    is_labelled: bool,
    /// The columns from one panel to the next.
    pitch: usize,
    appearance: Appearance,
    window: TerminalSize,
}

impl Staging {
    pub(super) fn new(
        animation: &Animation,
        appearance: &Appearance,
        timing: &Timing,
        purpose: Purpose,
        window: TerminalSize,
        job: &Job,
    ) -> Result<Self> {
        let animation = if purpose == Purpose::Still {
            animation.still()?
        } else {
            animation.clone()
        };
        let count = animation.plan().panels.0 * animation.plan().panels.1;
        let PanelGrid {
            across,
            is_labelled,
            room,
        } = PanelGrid::best(
            animation.plan(),
            window.columns,
            picture_rows(window, appearance),
        )?;
        let is_paged = appearance.paper.is_some() || appearance.panes.is_some();
        if is_paged
            || appearance.margin.is_some()
            || appearance.dpi.is_some()
            || appearance.has_legend()
        {
            job.note(words!(
                "{} fills the window, and leaves {}, {}, {}, {} and {} to files",
                SHOW,
                PAPER,
                PANELS,
                MARGIN,
                DPI,
                LEGEND
            ));
        }
        let is_lettered = appearance.font.is_some() || appearance.text_color.is_some();
        if appearance.cells.has_drawings()
            || appearance.cells.grid.is_some()
            || appearance.canvas.is_some()
            || is_lettered
        {
            job.note(words!(
                "{} has flat cells and the terminal's letters, and leaves other styles \
                 and {} to files",
                SHOW,
                CANVAS
            ));
        }

        if appearance.figure.is_given() || animation.plan().plot.is_some() {
            job.note(words!("{} leaves axes, names and plots to files", SHOW));
        }

        if animation.plan().has_screens() {
            return Self::of_screens(&animation, appearance, timing, purpose, window, job);
        }
        let mut pages = fit(
            &Alone::wrap(&animation),
            appearance,
            timing,
            purpose,
            room,
            job,
        )?;
        let layout = Arc::make_mut(&mut pages.layout);
        let (width, height) = (layout.width, layout.height);
        layout.slots = (0..count)
            .map(|index| Rect {
                x: index * width,
                y: 0,
                width,
                height,
            })
            .collect();
        layout.width *= count;
        let labels = animation
            .reel()
            .frame(0)?
            .panels
            .into_iter()
            .filter_map(|panel| panel.label_in_one_line());
        let widest_label = labels
            .map(|label| label.chars().count())
            .max()
            .filter(|_| is_labelled)
            .unwrap_or(0);
        let pitch = width.max(widest_label.min(room.0)) + GAP;
        Ok(Self {
            pages,
            across,
            is_labelled,
            pitch,
            appearance: appearance.clone(),
            window,
        })
    }

    /// Screens are shown in the terminal's own characters, so their pages give only the colours and
    /// the times.
    fn of_screens(
        animation: &Animation,
        appearance: &Appearance,
        timing: &Timing,
        purpose: Purpose,
        window: TerminalSize,
        job: &Job,
    ) -> Result<Self> {
        let (width, height) = (animation.region().width(), animation.region().height());
        let rows = picture_rows(window, appearance);
        if width > window.columns as u128 || height > rows as u128 {
            job.note(
                words!(
                    "this window shows {}x{rows} of the {width}x{height} characters",
                    window.columns
                )
                .remedy(words!("{} chooses which", REGION)),
            );
        }
        // Notes on the size of the pages' letters would mislead.
        let pages = fit(
            animation,
            appearance,
            timing,
            purpose,
            (window.columns, 2 * rows),
            &Job::default(),
        )?;
        Ok(Self {
            pages,
            across: 1,
            is_labelled: false,
            pitch: 0,
            appearance: appearance.clone(),
            window,
        })
    }

    /// As much of a screen's `region` as fits the window.
    fn lines_of_screen(
        &self,
        screen: &Screen,
        region: Region,
        color_mode: ColorMode,
    ) -> Vec<String> {
        let columns = region.width().min(self.window.columns as u128) as usize;
        let rows = (region.y()..region.bottom()).take(picture_rows(self.window, &self.appearance));
        rows.map(|y| {
            color_mode.styled_line(screen.row(region.x(), y, columns), &self.pages.table.colors)
        })
        .collect()
    }

    pub fn table(&self) -> &ColorTable {
        &self.pages.table
    }

    pub fn is_inverted(&self) -> bool {
        self.appearance.invert
    }

    pub fn timeline(&self) -> &Timeline {
        &self.pages.timeline
    }

    /// Frame `index`, with no line wider than the window.
    pub fn lines(&self, index: usize, color_mode: ColorMode) -> Result<Vec<String>> {
        let (page, reel) = (self.pages.page(index)?, self.pages.animation().reel());
        let panels = if self.is_labelled {
            reel.frame(index)?.panels
        } else {
            Vec::new()
        };
        let mut labels = panels.chunks(self.across);
        let mut lines: Vec<String> = headings(&self.appearance)
            .map(|title| clipped(title, self.window.columns))
            .collect();
        for slots in page.layout.slots.chunks(self.across) {
            if let Some(screen) = page.panels[0].content.screen() {
                lines.extend(self.lines_of_screen(
                    screen,
                    self.pages.animation().region_at(index)?,
                    color_mode,
                ));
                continue;
            }
            if let Some(panels) = labels.next() {
                let label = |label: Option<&str>| {
                    format!(
                        "{:1$}",
                        clipped(label.unwrap_or(""), self.pitch - 1),
                        self.pitch
                    )
                };
                let line: String = panels
                    .iter()
                    .map(|panel| label(panel.label_in_one_line().as_deref()))
                    .collect();
                lines.push(line.trim_end().into());
            }
            let Rect {
                x, width, height, ..
            } = slots[0];
            let band = page.pixels(Rect {
                x,
                y: 0,
                width: width * slots.len(),
                height,
            });
            for pair in band.rows().collect::<Vec<_>>().chunks(2) {
                let pixel = |column: usize, row: usize| {
                    let (panel, x) = (column / self.pitch, column % self.pitch);
                    let row = pair.get(row).filter(|_| x < width)?;
                    Some(
                        page.table
                            .color_of(&row[(panel * width + x) * band.depth..]),
                    )
                };
                let columns = 0..(slots.len() - 1) * self.pitch + width;
                let mut line = String::new();
                color_mode.append(
                    columns.map(|column| [pixel(column, 0), pixel(column, 1)]),
                    &mut line,
                );
                lines.push(line);
            }
        }
        if let Some(caption) = self.appearance.caption_of(self.pages.animation(), index)? {
            let caption = clipped(&caption, self.window.columns);
            // Spaces cover a longer caption from the frame before.
            let columns = if self.timeline().beats.len() > 1 {
                self.window.columns
            } else {
                0
            };
            lines.push(format!("{caption:columns$}"));
        }
        Ok(lines)
    }
}

/// The most cells of a maze whose walls all show in the window.
pub fn maze_cells(appearance: &Appearance) -> (u128, u128) {
    let window = TerminalSize::now();
    let (wall, passage) = match appearance.size() {
        Size::Scale(scale) => (Length::Pixels(scale), Length::Pixels(scale)),
        _ => walls(appearance),
    };
    let (wall, passage) = (
        wall.pixels(appearance.dpi()).round(),
        passage.pixels(appearance.dpi()).round(),
    );
    let cells =
        |pixels: usize| (((pixels as f64 - wall) / (wall + passage).max(2.0)) as u128).max(2);
    (
        cells(window.columns),
        cells(2 * picture_rows(window, appearance)),
    )
}

fn picture_rows(window: TerminalSize, appearance: &Appearance) -> usize {
    window
        .rows
        .saturating_sub(headings(appearance).count() + usize::from(appearance.has_caption()))
        .max(1)
}

fn headings(appearance: &Appearance) -> impl Iterator<Item = &str> {
    appearance
        .title
        .iter()
        .chain(&appearance.subtitle)
        .flat_map(|text| text.lines())
}

/// A maze's wall and passage, which are a pixel each unless asked for.
fn walls(appearance: &Appearance) -> (Length, Length) {
    let in_pixels =
        |length: Option<Length>| length.filter(|length| matches!(length, Length::Pixels(_)));
    (
        in_pixels(appearance.line).unwrap_or(Length::Pixels(1)),
        in_pixels(appearance.space()).unwrap_or(Length::Pixels(1)),
    )
}

/// Pages of at most `room` pixels. A scale or a size that was asked for is kept where it fits.
fn fit(
    animation: &Animation,
    appearance: &Appearance,
    timing: &Timing,
    purpose: Purpose,
    room: (usize, usize),
    job: &Job,
) -> Result<Pages> {
    let (width, height) = (room.0 as u32, room.1 as u32);
    let is_maze = animation.plan().ruling.is_some();
    let (wall, passage) = is_maze.then(|| walls(appearance)).unzip();
    let cells = animation.plan().cells(animation.region());
    let hexagons = animation.plan().hexagons.as_ref();
    let shifts = hexagons.map(|it| it.stagger.offsets(View::from(cells).y).length.ceil());
    let across = cells.width() + shifts.unwrap_or(0) as u128;
    let largest_scale = (u128::from(width) / across).min(u128::from(height) / cells.height());
    if is_maze && largest_scale == 0 && appearance.destination.is_none() {
        let (across, down) = ((room.0.max(3) - 1) / 2, (room.1.max(3) - 1) / 2);
        job.note(words!(
            "this window has room for the walls of {} {across}x{down} at most",
            REGION
        ));
    }
    let size = match appearance.size() {
        Size::Fit(across, down) => Size::Fit(across.min(width), down.min(height)),
        Size::Stretch(across, down) => Size::Stretch(across.min(width), down.min(height)),
        Size::Scale(scale)
            if u128::from(scale) <= largest_scale && appearance.destination.is_none() =>
        {
            Size::Scale(scale)
        }
        _ => Size::Fit(width, height),
    };
    let has_room_for_hexagons =
        hexagons.is_some() && largest_scale >= 2 && appearance.destination.is_none();
    let is_scaled = matches!(size, Size::Scale(_));
    if matches!(appearance.size(), Size::Scale(_)) && !is_scaled {
        job.note(words!(
            "{} fits the picture to the window, in place of {}",
            SHOW,
            SCALE
        ));
    }
    let appearance = Appearance {
        line: wall.filter(|_| !is_scaled),
        spaces: passage.filter(|_| !is_scaled).map(Into::into),
        cells: CellStyle {
            grid: Some(Some(Color::TRANSPARENT)),
            shape: hexagons.is_none().then_some(CellShape::Square),
            ..CellStyle::default()
        },
        // A terminal's pixels are too large for smooth edges.
        filter: appearance
            .filter
            .or(has_room_for_hexagons.then_some(Filter::Nearest)),
        canvas: None,
        title: None,
        subtitle: None,
        caption: false,
        caption_text: None,
        legend: None,
        figure: FigureStyle {
            origin: appearance.figure.origin,
            ..FigureStyle::default()
        },
        paper: None,
        margin: None,
        bleed: None,
        dpi: None,
        panes: None,
        gutter: None,
        ..appearance.sized(size)
    };
    Pages::new(animation, &appearance, timing, purpose, job)
}

/// Users' text with no control codes, in at most so many columns.
fn clipped(text: &str, columns: usize) -> String {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= columns
    };
    text.chars()
        .map(|character| {
            if character.is_control() {
                ' '
            } else {
                character
            }
        })
        .take_while(fits)
        .collect()
}

/// A reel that is laid out as if it had one panel, with even cells.
struct Alone {
    animation: Animation,
    plan: Plan,
}

impl Alone {
    fn wrap(animation: &Animation) -> Animation {
        let mut plan = Plan {
            panels: (1, 1),
            compares: false,
            plot: None,
            marks: Vec::new(),
            ..animation.plan().clone()
        };
        plan.sizing.even_cells = true;
        Animation::new(Self {
            animation: animation.clone(),
            plan,
        })
    }
}

impl Reel for Alone {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        self.animation.reel().frame(index)
    }

    fn step(&self, index: usize) -> u128 {
        self.animation.reel().step(index)
    }

    fn framed(&self, index: usize, part: View) -> Result<Frame> {
        self.animation.reel().framed(index, part)
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        self.animation.reel().fact(index, fact)
    }
}
