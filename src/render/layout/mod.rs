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
//! │            caption            │
//! └───────────────────────────────┘
//! ```

mod fit;
mod key;
mod marks;
mod place;
mod ruling;
mod run_on;
mod surround;
mod ticks;

use self::fit::Room;
pub use self::fit::units_on_paper;
pub use self::key::Paint;
use self::key::PlacedKey;
use self::marks::PlacedMark;
use self::place::{Content, Places};
use self::surround::Surround;
use super::lettering::Fonts;
use super::paper::MM_PER_INCH;
use super::{Appearance, Length, Paper, Size};
use crate::model::{Axis, Error, Key, Message, Plan, Rect, Region, Result, any_of, grouped, words};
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

    /// With `change` applied to both sides.
    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(change(self.width), change(self.height))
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
}

impl Contents<'_> {
    /// The legend, if there is one and it is to be drawn.
    fn key(&self, appearance: &Appearance) -> Option<&Key> {
        self.plan.key.as_deref().filter(|_| appearance.legend)
    }

    /// The size of the region, measured in the width of a cell.
    fn proportions(&self) -> Extent {
        let height = self.region.height() as f64 * self.plan.cell_height();
        Extent::new(self.region.width() as f64, height)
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
    /// Whether a ruling on paper is too fine for the printer's dots, so that only shading can draw
    /// it.
    pub has_hairlines: bool,
    pub fonts: Fonts,
    /// The lines of the title and the subtitle.
    pub headings: Vec<(TextBox, String)>,
    pub caption: Option<TextBox>,
    /// One for each slot, or none.
    pub labels: Vec<TextBox>,
    pub marks: Vec<PlacedMark>,
    pub key: PlacedKey,
    /// The thickness of the faint line around each slot, or 0.
    pub outline: usize,
    /// The resolution, if the page has a physical size.
    pub dpi: Option<f64>,
    /// The trimmed page, and the bleed around it in millimetres.
    pub paper: Option<(Paper, f64)>,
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
}

impl Layout {
    pub fn new(contents: &Contents, appearance: &Appearance) -> Result<Self> {
        let appearance = &appearance.sized(appearance.size_on_canvas());
        let room = Room::new(contents, appearance)?;
        let fitted = room.fit(contents, appearance)?;
        let surround = room
            .surround
            .unwrap_or_else(|| Surround::around(contents, appearance, fitted.slot));
        let content = Content::new(&surround, fitted.slot, contents.plan.panels);

        let page = room.page.unwrap_or_else(|| content.with_margins());
        let page = on_canvas(page, appearance)?;
        check_size(page)?;
        let pane_counts = pane_counts(page, appearance)?;

        let places = Places::new(content, page, appearance);
        let fonts = appearance.fonts();
        let key = contents.key(appearance).map(|key| places.key(key, &fonts));
        let outline = match contents.plan.ruling {
            // A ruling frames its cells already.
            Some(_) => 0,
            None => surround.outline() as usize,
        };
        let bleed = appearance.bleed.map_or(0.0, Length::millimeters);
        let mut layout = Self {
            width: page.width as usize,
            height: page.height as usize,
            slots: places.slots(),
            line_share: fitted.line_share,
            has_hairlines: fitted.has_hairlines,
            fonts,
            headings: places.headings(),
            caption: places.caption(),
            labels: places.labels(),
            marks: Vec::new(),
            key: key.unwrap_or_default(),
            outline,
            dpi: has_physical_size(appearance).then(|| appearance.dpi()),
            paper: appearance.whole_paper().map(|paper| (paper, bleed)),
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
            || !self.marks.is_empty()
            || !self.key.texts.is_empty()
    }

    /// The side of a pixel in print.
    pub fn pixel_mm(&self) -> f64 {
        MM_PER_INCH / self.dpi.unwrap_or(Appearance::default().dpi())
    }

    pub fn bleed_mm(&self) -> f64 {
        self.paper.map_or(0.0, |(_, bleed)| bleed)
    }

    /// The page in print, with its bleed. Paper has its exact size, which need not be whole pixels.
    pub fn size_mm(&self) -> [f64; 2] {
        match self.paper {
            Some((paper, bleed)) => {
                [paper.width_mm, paper.height_mm].map(|side| side + 2.0 * bleed)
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

/// The extra margin at a book's spine, in pixels.
fn gutter(appearance: &Appearance) -> f64 {
    let millimeters = appearance.gutter.map_or(0.0, Length::millimeters);
    dots(millimeters, appearance)
}

/// A length on paper, in pixels.
fn dots(millimeters: f64, appearance: &Appearance) -> f64 {
    millimeters / MM_PER_INCH * appearance.dpi()
}
