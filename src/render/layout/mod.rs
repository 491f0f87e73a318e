//! Where everything goes on a page, in whole pixels. Every output format uses the same layout.
//!
//! A *slot* is the rectangle that one panel of cells is drawn in. The slots are sized first, in
//! [`fit`], and the margin and lettering around them in [`surround`]. Then [`place`] adds those up
//! to a page, and centres them on it.
//!
//! ```text
//! ┌─ bleed and margin ────────────┐
//! │             title             │
//! │   label        label          │
//! │  ┌───────┐    ┌───────┐       │
//! │  │ slot  │    │ slot  │  key  │
//! │  └───────┘    └───────┘       │
//! │  axes, and a plot here or at  │
//! │  the right of the key         │
//! │            caption            │
//! └───────────────────────────────┘
//! ```
//!
//! A *figure* is a page with axes, a plot, layers or panels to compare. All its lettering has one
//! size, as a paper's does. On other pages each kind of lettering has its own.

mod annotations;
mod axes;
mod copies;
mod fit;
mod key;
mod marks;
mod place;
mod plot;
mod plot_side;
mod ruling;
mod run_on;
mod surround;
mod ticks;
mod type_scale;

pub use self::annotations::{Annotations, Paint};
use self::axes::CellAxes;
pub use self::fit::units_on_paper;
use self::fit::{FittedCopy, Room};
use self::key::Legend;
pub use self::marks::PlacedMark;
use self::place::{Content, Places};
use self::plot::PlacedPlot;
pub use self::ruling::FINEST_PRINT_MM;
use self::surround::Surround;
pub use self::surround::label_lines;
use super::lettering::Fonts;
use super::paper::MM_PER_INCH;
use super::{Appearance, Bounds, Length, Paper, Size};
use crate::model::{
    Axis, Error, Message, Plan, Rect, Region, Result, Spacing, any_of, grouped, words,
};
use crate::settings::{CANVAS, PANELS, REGION, SCALE, SIZE};

/// A width and a height in pixels, which need not be whole.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    width: f64,
    height: f64,
}

impl Extent {
    fn new(width: impl Into<f64>, height: impl Into<f64>) -> Self {
        Self {
            width: width.into(),
            height: height.into(),
        }
    }

    fn of_region(region: Region, spacing: Spacing) -> Self {
        let width = spacing.length(0, region.width() as f64);
        Self::new(width, spacing.length(1, region.height() as f64))
    }

    /// With `change` applied to both sides.
    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(change(self.width), change(self.height))
    }

    /// The smallest that holds both.
    fn max(self, other: Self) -> Self {
        Self::new(self.width.max(other.width), self.height.max(other.height))
    }

    fn shorter_side(self) -> f64 {
        self.width.min(self.height)
    }

    /// The largest factor by which this may be scaled, and still fit in `room`.
    fn scale_to_fit(self, room: Self) -> f64 {
        (room.width / self.width).min(room.height / self.height)
    }
}

/// What is to be laid out.
pub struct Contents<'a> {
    pub plan: &'a Plan,
    /// What each slot is sized for.
    pub region: Region,
    /// The side to fit when no size is asked for, in place of a whole scale.
    pub usual_side: Option<usize>,
    /// A typical caption, if one is drawn.
    pub caption: Option<&'a str>,
    pub labels: &'a [String],
    /// Whether the page is laid out only to count the cells that fit. That count is part of a
    /// recipe, so the lettering then has the sizes of a plain poster, however small.
    pub is_counted: bool,
}

impl<'a> Contents<'a> {
    /// The legend, if there is one and it is to be drawn.
    fn legend(&self, appearance: &'a Appearance) -> Option<Legend<'a>> {
        let key = self
            .plan
            .key
            .as_deref()
            .filter(|_| appearance.has_legend())?;
        let label = appearance.legend_label().filter(|_| !self.is_counted);
        Some(Legend::new(key, label, &appearance.figure))
    }

    fn is_figure(&self, appearance: &Appearance) -> bool {
        !self.is_counted && appearance.is_figure(self.plan)
    }

    /// The shape of all the panels together, measured in the width of a cell.
    fn grid(&self) -> Extent {
        let (columns, rows) = self.plan.panels;
        let panel = self.proportions();
        Extent::new(panel.width * columns as f64, panel.height * rows as f64)
    }

    /// The size of the region with any border, measured in the width of a cell.
    fn proportions(&self) -> Extent {
        let size = Extent::of_region(self.region, self.plan.spacing);
        match self.plan.has_screens() {
            true => Extent::new(size.width, size.height * self.plan.cell_height()),
            false => size,
        }
    }
}

/// A page's size, and the places of its panels, text, marks and legend.
#[derive(Debug, Clone)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    /// The panels' places, row after row.
    pub slots: Vec<Rect>,
    /// With a ruling, the line's share of a unit.
    pub line_share: Option<f64>,
    pub spacing: Spacing,
    /// Whether a ruling on paper is too fine for the printer's dots, so that only shading can draw
    /// it.
    pub has_hairlines: bool,
    /// Whether a ruling on paper is too fine for a press.
    pub is_unprintable: bool,
    /// One for each panel if they are small copies, and otherwise none.
    copies: Vec<FittedCopy>,
    pub fonts: Fonts,
    /// The lines of the title and the subtitle.
    pub headings: Vec<(TextBox, String)>,
    pub caption: Option<TextBox>,
    pub page_number: Option<(TextBox, String)>,
    /// One for each slot, or none.
    pub labels: Vec<TextBox>,
    pub marks: Vec<PlacedMark>,
    pub key: Annotations,
    axes: Option<CellAxes>,
    pub plot: Option<PlacedPlot>,
    pub is_figure: bool,
    /// The size of a figure's letters, which its axes and arrows follow.
    pub em: f64,
    /// Text that would have to be smaller than this is cut short.
    pub least_em: f64,
    /// The thickness of the faint line around each slot, or 0.
    pub outline: usize,
    /// The resolution, if the page has a physical size.
    pub dpi: Option<f64>,
    /// The trimmed page.
    pub paper: Option<Paper>,
    /// The bleed at each of its sides, in millimetres.
    pub bleeds: Bounds,
    /// The [panes](Self::panes) across and down.
    pub pane_counts: [usize; 2],
    /// The edges to which cells [run on](Self::run_on).
    reached: [[bool; 2]; 2],
    /// What the user should know of how their lengths were taken.
    pub notes: Vec<Message>,
}

/// The place of one line of text.
#[derive(Debug, Clone, Copy)]
pub struct TextBox {
    pub frame: Rect,
    /// The size of the letters.
    pub em: f64,
    /// Whether it is read upward.
    pub is_turned: bool,
}

impl TextBox {
    pub fn new(frame: Rect, em: f64) -> Self {
        Self {
            frame,
            em,
            is_turned: false,
        }
    }
}

impl Layout {
    pub fn new(contents: &Contents, appearance: &Appearance) -> Result<Self> {
        let appearance = &appearance.sized(appearance.size_on_canvas());
        let mut room = Room::new(contents, appearance)?;
        let fitted = match contents.plan.copies.is_empty() {
            true => room.fit(contents, appearance)?,
            false => room.fit_copies(contents, appearance)?,
        };
        let surround = room
            .surround
            .take()
            .unwrap_or_else(|| Surround::around(contents, appearance, fitted.slot));
        let content = Content::new(&surround, fitted.slot, contents.plan.panels);

        let page = room.page.unwrap_or_else(|| content.with_margins());
        let page = on_canvas(page, appearance)?;
        check_size(page)?;
        let pane_counts = pane_counts(page, appearance)?;

        let places = Places::new(content, page, appearance);
        let fonts = appearance.fonts();
        let legend = contents.legend(appearance);
        let key = legend.map(|legend| places.key(&legend, &fonts));
        let outline = match contents.plan.ruling {
            // A ruling frames its cells already.
            Some(_) => 0,
            None if surround.axes.is_some() => 0,
            None => surround.outline() as usize,
        };
        let mut layout = Self {
            width: page.width as usize,
            height: page.height as usize,
            slots: places.slots(&fitted.copies),
            line_share: fitted.line_share,
            spacing: contents.plan.spacing,
            has_hairlines: fitted.has_hairlines,
            is_unprintable: fitted.is_unprintable,
            copies: fitted.copies,
            plot: places.plot(&fonts),
            axes: surround.axes.clone(),
            is_figure: contents.is_figure(appearance),
            em: surround.em,
            least_em: surround.least_em,
            page_number: places.page_number(&fonts),
            fonts,
            headings: places.headings(),
            caption: places.caption(),
            labels: places.labels(),
            marks: Vec::new(),
            key: key.unwrap_or_default(),
            outline,
            dpi: has_physical_size(appearance).then(|| appearance.dpi()),
            paper: appearance.whole_paper(),
            bleeds: appearance.bleeds(),
            pane_counts,
            reached: Default::default(),
            notes: fitted.notes,
        };
        // These belong to cells at fixed places, and in a flight the cells move.
        if appearance.destination.is_none() {
            layout.marks = PlacedMark::all(&contents.plan.marks, contents.region, &layout);
            layout.reached = layout.edges_reached(contents.region, appearance);
        }
        Ok(layout)
    }

    /// Whether anything is drawn in the colour of text: lettering, marks or the slots' outlines.
    pub fn is_lettered(&self) -> bool {
        !self.headings.is_empty()
            || self.caption.is_some()
            || self.slots.len() > 1
            || !self.labels.is_empty()
            || !self.marks.is_empty()
            || !self.key.texts.is_empty()
            || self.axes.is_some()
            || self.plot.is_some()
    }

    /// The side of a pixel in print.
    pub fn pixel_mm(&self) -> f64 {
        MM_PER_INCH / self.dpi.unwrap_or(Appearance::default().dpi())
    }

    /// The bleed of every side but a spine.
    pub fn bleed_mm(&self) -> f64 {
        let [_, [top, _]] = self.bleeds;
        top
    }

    /// The page in print, with its bleed. Paper has its exact size, which need not be whole pixels.
    pub fn size_mm(&self) -> [f64; 2] {
        match self.paper {
            Some(paper) => {
                let [across, down] = self.bleeds.map(|[one, other]| one + other);
                [paper.width_mm + across, paper.height_mm + down]
            }
            None => [self.width, self.height].map(|pixels| pixels as f64 * self.pixel_mm()),
        }
    }
}

/// The canvas that was asked for, which must hold `page`, or else `page` itself.
fn on_canvas(page: Extent, appearance: &Appearance) -> Result<Extent> {
    let Some((width, height)) = appearance.canvas else {
        return Ok(page);
    };
    let canvas = Extent::new(width, height);
    if page.width > canvas.width || page.height > canvas.height {
        let size = format!("{:.0}x{:.0}", page.width, page.height);
        let cause = words!("the picture takes {size} pixels, more than the {}", CANVAS);
        return Err(Error::parameter(cause)
            .remedy(words!("lower {}", any_of([SCALE, SIZE])))
            .remedy(words!("leave {} out", CANVAS)));
    }
    Ok(canvas)
}

fn check_size(page: Extent) -> Result<()> {
    let side = page.width.max(page.height);
    if side > Axis::LONGEST as f64 {
        let side = grouped(format!("{side:.0}"));
        let cause =
            format!("the picture would be {side} pixels a side, past the limit of any format");
        return Err(Error::limit(cause)
            .remedy(words!("choose a {}", REGION))
            .remedy(words!("lower {}", any_of([SIZE, SCALE]))));
    }
    Ok(())
}

/// How many panes `page` is cut into, across and down. Each needs at least a pixel.
fn pane_counts(page: Extent, appearance: &Appearance) -> Result<[usize; 2]> {
    let (across, down) = appearance.panes.unwrap_or((1, 1));
    if page.width < across.into() || page.height < down.into() {
        let cause = words!("the picture has fewer pixels than {}", PANELS);
        return Err(Error::parameter(cause).remedy(words!("raise {}", any_of([SIZE, SCALE]))));
    }
    Ok([across as usize, down as usize])
}

/// Whether the settings give the page a size in print, and not just in pixels.
fn has_physical_size(appearance: &Appearance) -> bool {
    appearance.paper.is_some()
        || appearance.dpi.is_some()
        || (appearance.has_measured_length()
            && !matches!(appearance.size(), Size::Fit(..) | Size::Stretch(..)))
}

/// How many more pixels are blank at a book's spine than at the other sides. The spine has the
/// gutter in place of a bleed, so this may be negative.
fn spine_room(appearance: &Appearance) -> f64 {
    let Some(gutter) = appearance.gutter else {
        return 0.0;
    };
    let bleed = appearance.bleed.map_or(0.0, Length::millimeters);
    dots(gutter.millimeters() - bleed, appearance)
}

/// A length on paper, in pixels.
fn dots(millimeters: f64, appearance: &Appearance) -> f64 {
    millimeters / MM_PER_INCH * appearance.dpi()
}
