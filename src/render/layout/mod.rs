//! Where everything goes on a page, in whole pixels. Every format shares it.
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
mod ruling;
mod run_on;
mod surround;
mod ticks;

use self::fit::Room;
pub use self::fit::units_on_paper;
pub use self::key::Paint;
use self::key::PlacedKey;
use self::marks::PlacedMark;
use self::surround::{HEADING_PITCH, Surround};
use super::lettering::{Fonts, LINE};
use super::paper::MM_PER_INCH;
use super::{Appearance, Length, Paper, Size};
use crate::model::setting::{CANVAS, PANELS, REGION, SCALE, SIZE};
use crate::model::{Axis, Error, Key, Message, Plan, Rect, Region, Result, any_of, grouped, words};

/// Larger letters would take long to draw, and nobody needs them.
const LARGEST_EM: f64 = 4000.0;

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
    fn key(&self, appearance: &Appearance) -> Option<&Key> {
        self.plan.key.as_deref().filter(|_| appearance.legend)
    }
}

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

#[derive(Debug, Clone, Copy)]
pub struct TextBox {
    pub frame: Rect,
    pub em: f64,
}

impl Layout {
    pub fn new(contents: &Contents, appearance: &Appearance) -> Result<Self> {
        let appearance = &appearance.sized(appearance.size_on_canvas());
        let (room, fonts) = (Room::new(contents, appearance)?, appearance.fonts());
        let fitted = room.fit(contents, appearance)?;
        let surround = room
            .surround
            .clone()
            .unwrap_or_else(|| Surround::around(contents, appearance, fitted.slot));
        let (columns, rows) = contents.plan.panels;
        let (slot_width, slot_height) = fitted.slot;

        let pitch = (
            slot_width.max(surround.label_width) + surround.gap,
            slot_height + surround.label_height() + surround.gap,
        );
        let block = (
            pitch.0 * columns as f64 - surround.gap,
            pitch.1 * rows as f64 - surround.gap,
        );
        let (above, below) = (
            surround.title_height().floor(),
            surround.caption_height().floor(),
        );
        let beside = (
            block.0 + surround.key.width,
            block.1.max(surround.key.least_height),
        );
        let content = (beside.0.max(surround.least_width), above + beside.1 + below);
        let (width, height) = room.page.unwrap_or((
            content.0 + 2.0 * surround.margin.round(),
            content.1 + 2.0 * surround.margin.round(),
        ));
        let (width, height) = match appearance
            .canvas
            .map(|(across, down)| (across.into(), down.into()))
        {
            Some((across, down)) if width > across || height > down => {
                return Err(Error::parameter(words!(
                    "the picture takes {width:.0}x{height:.0} pixels, more than the {}",
                    CANVAS
                ))
                .remedy(words!("lower {}", any_of([SCALE, SIZE])))
                .remedy(words!("leave {} out", CANVAS)));
            }
            canvas => canvas.unwrap_or((width, height)),
        };
        if width.max(height) > Axis::LONGEST as f64 {
            return Err(Error::limit(format!(
                "the picture would be {} pixels a side, past the limit of any format",
                grouped(format!("{:.0}", width.max(height)))
            ))
            .remedy(words!("choose a {}", REGION))
            .remedy(words!("lower {}", any_of([SIZE, SCALE]))));
        }

        let (across, down) = appearance.panes.unwrap_or((1, 1));
        if width < across.into() || height < down.into() {
            return Err(
                Error::parameter(words!("the picture has fewer pixels than {}", PANELS))
                    .remedy(words!("raise {}", any_of([SIZE, SCALE]))),
            );
        }

        let inset = if appearance
            .page_numbers
            .is_some_and(|[page, _]| page % 2 == 0)
        {
            0.0
        } else {
            gutter(appearance)
        };
        let usable = width - gutter(appearance);
        let left = (inset + (usable - beside.0) / 2.0).floor();
        let top = ((height - content.1) / 2.0).floor().max(0.0) + above;
        let block_top = top + ((beside.1 - block.1) / 2.0).floor();
        let key = contents.key(appearance).map(|key| {
            surround
                .key
                .place(key, left + block.0, top, beside.1, &fonts)
        });
        let rect = |x: f64, y: f64, width: f64, height: f64| Rect {
            x: x as usize,
            y: y as usize,
            width: width as usize,
            height: height as usize,
        };
        let corner = |index: usize| {
            (
                left + (index % columns) as f64 * pitch.0,
                block_top + (index / columns) as f64 * pitch.1,
            )
        };
        let indent = ((pitch.0 - surround.gap - slot_width) / 2.0).floor();
        let slot = |(x, y): (f64, f64)| {
            rect(
                x + indent,
                y + surround.label_height(),
                slot_width,
                slot_height,
            )
        };
        let text = |x: f64, y: f64, width: f64, em: f64| TextBox {
            frame: rect(x, y, width, (LINE * em).ceil()),
            em: em.min(LARGEST_EM),
        };
        let line = |y: f64, em: f64| {
            text(
                inset + surround.margin,
                y,
                (usable - 2.0 * surround.margin).max(1.0),
                em,
            )
        };
        let label = |(x, y): (f64, f64)| text(x, y, pitch.0 - surround.gap, surround.label_em);
        let labelled = if surround.label_em > 0.0 {
            columns * rows
        } else {
            0
        };
        let heading = |foot: &mut Option<f64>, (text, em): &(String, f64)| {
            let y = foot.map_or(top - above, |foot| foot + (HEADING_PITCH - LINE) * em);
            *foot = Some(y + LINE * em);
            Some((line(y, *em), text.clone()))
        };
        let mut layout = Self {
            width: width as usize,
            height: height as usize,
            slots: (0..columns * rows).map(corner).map(slot).collect(),
            line_share: fitted.line_share,
            has_hairlines: fitted.has_hairlines,
            fonts,
            headings: surround.headings.iter().scan(None, heading).collect(),
            caption: surround
                .caption_em
                .map(|em| line(top + beside.1 + below - (LINE * em).ceil(), em)),
            labels: (0..labelled).map(corner).map(label).collect(),
            marks: Vec::new(),
            key: key.unwrap_or_default(),
            // A ruling frames its cells already.
            outline: if contents.plan.ruling.is_some() {
                0
            } else {
                surround.outline() as usize
            },
            dpi: has_physical_size(appearance).then(|| appearance.dpi()),
            paper: appearance
                .whole_paper()
                .map(|paper| (paper, appearance.bleed.map_or(0.0, Length::millimeters))),
            pane_counts: [across as usize, down as usize],
            reached: Default::default(),
            notes: fitted.notes,
        };
        // In a flight the cells move.
        if appearance.destination.is_none() {
            layout.marks = PlacedMark::all(&contents.plan.marks, contents.region, &layout);
            layout.reached = layout.edges_reached(contents.region, appearance);
        }
        Ok(layout)
    }

    /// Whether the pen draws anything.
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

fn has_physical_size(appearance: &Appearance) -> bool {
    appearance.paper.is_some()
        || appearance.dpi.is_some()
        || (appearance.has_measured_length()
            && !matches!(appearance.size(), Size::Fit(..) | Size::Stretch(..)))
}

fn gutter(appearance: &Appearance) -> f64 {
    dots(
        appearance.gutter.map_or(0.0, Length::millimeters),
        appearance,
    )
}

/// A length on paper, in pixels.
fn dots(millimeters: f64, appearance: &Appearance) -> f64 {
    millimeters / MM_PER_INCH * appearance.dpi()
}
