//! A page split over sheets that a home printer can print. Lengths are in millimetres.
//!
//! Neighbouring sheets both show a strip of the page. The crop marks lie in the middle of that
//! strip, so a cut that wanders still falls on picture.

use super::Paper;
use super::layout::Layout;
use super::lettering::{Fonts, Lettering};
use crate::model::{Error, Rect, Result, grouped, words};
use crate::settings::{BLEED, PAPER, SHEETS};

/// Around the picture. The marks and the label take its inner half, since printers leave the outer
/// one blank.
const MARGIN: f64 = 10.0;
const OVERLAP: f64 = 10.0;
/// From the picture to the start of a crop mark, and to its end.
const MARK: [f64; 2] = [1.0, 5.5];
const SMALLEST_SIDE: f64 = 70.0;
const MOST_SHEETS: usize = 1000;
/// A label is laid out in pixels of this size.
pub const LABEL_PIXEL: f64 = 0.1;

/// Left and right, then top and bottom.
pub type Bounds = [[f64; 2]; 2];

/// How a large page is tiled over sheets of paper: their size, and how many there are across and
/// down.
pub struct Sheets {
    /// The sheets' paper, turned whichever way takes fewer of them.
    pub paper: Paper,
    /// Columns and rows.
    pub counts: [usize; 2],
    page: [f64; 2],
    bleeds: Bounds,
}

/// One sheet's part of the page. Everything is measured from the sheet's top left.
pub struct Sheet {
    /// Where the page's own top left would be.
    pub origin: [f64; 2],
    pub picture: Bounds,
    /// What is left once it is cut along the marks.
    pub trimmed: Bounds,
    pub label: Lettering,
}

impl Sheets {
    /// `None` if the page fits one sheet as it is, but not with room for crop marks.
    pub fn new(layout: &Layout, paper: Paper) -> Result<Option<Self>> {
        if paper.width_mm.min(paper.height_mm) < SMALLEST_SIDE {
            return Err(Error::parameter(words!(
                "{} {paper} leaves no room beside the margins and the overlap",
                SHEETS
            ))
            .remedy(format!("use sheets of at least {SMALLEST_SIDE}mm a side")));
        }
        let page = layout.size_mm();
        let bleed = layout.bleed_mm();
        let on = |paper: Paper| {
            let count = |page: f64, sheet: f64| {
                ((page - OVERLAP) / (sheet - 2.0 * MARGIN - OVERLAP) - 1e-9).ceil()
            };
            let counts = [
                count(page[0], paper.width_mm),
                count(page[1], paper.height_mm),
            ];
            Self {
                paper,
                counts: counts.map(|count| count.max(1.0) as usize),
                page,
                bleeds: layout.bleeds,
            }
        };
        let turned = Paper {
            width_mm: paper.height_mm,
            height_mm: paper.width_mm,
        };
        let sheets = std::cmp::min_by_key(on(paper), on(turned), Self::count);
        if sheets.count() > MOST_SHEETS {
            return Err(Error::limit(format!(
                "the page would take {} sheets, past the limit of {}",
                grouped(sheets.count()),
                grouped(MOST_SHEETS)
            ))
            .remedy(words!("choose larger {}", SHEETS))
            .remedy(words!("choose a smaller {}", PAPER)));
        }
        if (0..2).any(|axis| {
            sheets.counts[axis] > 1 && bleed >= (page[axis] - OVERLAP) / sheets.counts[axis] as f64
        }) {
            return Err(Error::parameter(words!(
                "{} is wider than a sheet's part of the page",
                BLEED
            ))
            .remedy("lower it")
            .remedy(words!("choose larger {}", SHEETS)));
        }
        let fits = |paper: Paper| page[0] <= paper.width_mm && page[1] <= paper.height_mm;
        Ok((sheets.count() == 1 || !(fits(paper) || fits(turned))).then_some(sheets))
    }

    pub fn count(&self) -> usize {
        self.counts[0].saturating_mul(self.counts[1])
    }

    /// Sheet number `index`. Sheets are numbered row after row, and all show equal shares of the
    /// page.
    pub fn sheet(&self, index: usize) -> Sheet {
        let place = [index % self.counts[0], index / self.counts[0]];
        let size = [self.paper.width_mm, self.paper.height_mm];
        let stride = [0, 1].map(|axis| (self.page[axis] - OVERLAP) / self.counts[axis] as f64);
        let picture = [0, 1]
            .map(|axis| [-0.5, 0.5].map(|half| size[axis] / 2.0 + half * (stride[axis] + OVERLAP)));
        let inset = |bleed: f64, is_outermost: bool| {
            if is_outermost { bleed } else { OVERLAP / 2.0 }
        };
        let trimmed = [0, 1].map(|axis| {
            [
                picture[axis][0] + inset(self.bleeds[axis][0], place[axis] == 0),
                picture[axis][1]
                    - inset(self.bleeds[axis][1], place[axis] + 1 == self.counts[axis]),
            ]
        });
        let text = format!(
            "sheet {} of {} · row {}, column {} · print at 100% and cut at the marks",
            index + 1,
            self.count(),
            place[1] + 1,
            place[0] + 1
        );
        // Between the crop marks, unless the picture is too narrow for that.
        let between = (trimmed[0][1] - trimmed[0][0] - 4.0).max(SMALLEST_SIDE / 2.0);
        let pixels = |millimeters: f64| (millimeters / LABEL_PIXEL) as usize;
        let x = pixels(f64::midpoint(trimmed[0][0], trimmed[0][1]) - between / 2.0);
        let y = pixels(picture[1][1] + 1.5);
        let label = Lettering::centered(
            &text,
            Rect {
                x,
                y,
                width: pixels(between),
                height: 35,
            },
            27.0,
            &Fonts::default(),
        );
        let origin = [0, 1].map(|axis| picture[axis][0] - place[axis] as f64 * stride[axis]);
        Sheet {
            origin,
            picture,
            trimmed,
            label,
        }
    }
}

impl Sheet {
    /// The pixels of the page that show, even in part.
    pub fn rect(&self, layout: &Layout) -> Rect {
        let along = |axis: usize| {
            let [start, end] =
                self.picture[axis].map(|edge| (edge - self.origin[axis]) / layout.pixel_mm());
            (start as usize, end.ceil() as usize - start as usize)
        };
        let (x, width) = along(0);
        let (y, height) = along(1);
        Rect {
            x,
            y,
            width,
            height,
        }
    }

    /// The ends of the eight crop marks.
    pub fn marks(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .into_iter()
            .flat_map(move |(axis, side)| {
                let ends =
                    MARK.map(|distance| self.picture[axis][side] + [-distance, distance][side]);
                self.trimmed[1 - axis]
                    .map(|cut| ends.map(|end| if axis == 0 { [end, cut] } else { [cut, end] }))
            })
    }
}
