//! For SVG and PDF, decides whether cells are written as shapes or as images, and cuts a page into
//! parts of bounded size.

use super::Layer;
use crate::model::{
    Axis, Content, Error, Filter, Job, Rect, Result, Window, any_of, grouped, words,
};
use crate::render::panel::PlacedPanel;
use crate::render::{Page, Pages, Stamped, Stamps};
use crate::settings::{DPI, PAPER, REGION, SCALE, SIZE};

/// More cells than this would make a file that viewers choke on, so they become an image.
const MOST_CELLS: u128 = 25_000_000;
/// librsvg follows at most 500,000 references, and a stamp may take three.
const MOST_STAMPS: u128 = 160_000;
/// Strokes are joined across a whole panel, which must be held in memory.
const MOST_STROKED: u128 = 1_000_000;
const MOST_HEXAGONS: usize = 2_000_000;
const MOST_IMAGE_PIXELS: u128 = 2_000_000_000;
/// These keep any part of an SVG under the 10 MB that XML parsers allow an attribute.
const BLOCK_CELLS: usize = 1 << 18;
const BLOCK_HEXAGONS: usize = 1 << 16;
const IMAGE_BYTES: usize = 5 << 20;
const LONGEST_SIDE: usize = 4096;

/// Names one piece of a page for a vector format, which `Page::shapes` turns into something to
/// paint.
#[derive(Debug, Clone, Copy)]
pub enum Part {
    /// The background, the lines around the panels, and the legend's colours.
    Backdrop,
    /// The cells `own`, out of `all` that are drawn of this panel.
    Cells {
        panel: usize,
        layer: Layer,
        own: Window,
        all: Window,
    },
    /// The linework of a panel that shows in `rect`.
    Strokes { panel: usize, rect: Rect },
    /// Some hexagons of a panel. Their ink is the grid.
    Hexagons {
        panel: usize,
        layer: Layer,
        own: Rect,
    },
    /// The pixels `own`, out of `all` that are drawn of their panel.
    Image { own: Rect, all: Rect },
    /// One of the page's pictures.
    Picture(usize),
}

impl Pages {
    /// Notes when cells must become an image in a vector format, and refuses an image that is too
    /// large.
    pub fn check_shapes(&self, job: &Job) -> Result<()> {
        // Pages are most crowded at one end or the other.
        let last = self.animation().frame_count() - 1;
        for index in if last == 0 { vec![0] } else { vec![last, 0] } {
            let page = self.page(index)?;
            let Some(reason) = page.why_images() else {
                continue;
            };
            let pixels: u128 = page
                .panels
                .iter()
                .map(|panel| panel.slot.area() as u128)
                .sum();
            if pixels > MOST_IMAGE_PIXELS {
                return Err(Error::limit(format!(
                    "{reason}, and an image of {} pixels is past the limit of {} in an SVG or a \
                     PDF",
                    grouped(pixels),
                    grouped(MOST_IMAGE_PIXELS)
                ))
                .remedy(words!("choose a smaller {}", any_of([REGION, PAPER])))
                .remedy(words!("lower {}", any_of([DPI, SIZE, SCALE]))));
            }
            if page.is_stamped()
                || page.hexagon_count().is_some()
                || page
                    .panels
                    .iter()
                    .all(|panel| matches!(panel.content, Content::Cells(_)))
            {
                job.note(format!("{reason}, so the SVG or PDF holds an image"));
            }
            break;
        }
        Ok(())
    }
}

impl Page {
    pub(super) fn why_images(&self) -> Option<String> {
        // The strips of cell art are counted as one cell.
        let strips = |panel: &PlacedPanel| panel.x.cells_per_unit().div_ceil(2).pow(2);
        let cells =
            |panel: &PlacedPanel| (cells_under(panel, panel.slot).area() / strips(panel)) as u128;
        let stroked: u128 = self
            .panels
            .iter()
            .flat_map(|panel| &panel.linework)
            .map(|it| it.unit_count())
            .sum();
        if stroked > 0 && self.table.has_see_through_cells() && !self.is_traced() {
            Some("translucent strokes would darken where they meet".into())
        } else if stroked > 0 {
            (stroked > MOST_STROKED).then(|| {
                format!(
                    "over {} cells are too many for strokes",
                    grouped(MOST_STROKED)
                )
            })
        } else if let Some(hexagons) = self.hexagon_count() {
            let most = grouped(MOST_HEXAGONS);
            (hexagons > MOST_HEXAGONS)
                .then(|| format!("over {most} hexagons are too many for shapes"))
        } else if self.is_stamped() {
            let stamps: usize = self
                .panels
                .iter()
                .map(|panel| cells_under(panel, panel.slot).area())
                .sum();
            if self.table.has_see_through_cells() && self.table.background().alpha() > 0 {
                Some("translucent cells with drawings have no shapes".into())
            } else {
                (stamps as u128 > MOST_STAMPS).then(|| {
                    format!(
                        "over {} cells are too many for drawings",
                        grouped(MOST_STAMPS)
                    )
                })
            }
        } else if self.panels.iter().any(|panel| panel.painter().is_some()) {
            Some("a map or a photograph has no shapes".into())
        } else if self.panels.iter().any(PlacedPanel::drops_cells) {
            Some("the cells are smaller than a pixel".into())
        } else if self.table.enlarging_filter == Filter::Area {
            Some("the pixels are shaded".into())
        } else {
            (self.panels.iter().map(cells).sum::<u128>() > MOST_CELLS)
                .then(|| format!("over {} cells are too many for shapes", grouped(MOST_CELLS)))
        }
    }

    /// `None` unless all panels have hexagons of a pixel or more.
    fn hexagon_count(&self) -> Option<usize> {
        let count = |panel: &PlacedPanel| Some(panel.hexagons.as_ref()?.under(panel.slot).area());
        self.panels.iter().map(count).sum()
    }

    pub(super) fn is_traced(&self) -> bool {
        self.panels
            .iter()
            .flat_map(|panel| &panel.linework)
            .any(|linework| linework.is_traced())
    }

    fn is_stamped(&self) -> bool {
        self.art
            .as_ref()
            .is_some_and(|art| self.panels.iter().all(|panel| art.redraws(panel)))
    }

    /// The cell art that fills `rect`, to be painted over the parts. Its drawings are added to
    /// `stamps`.
    pub fn stamp(&self, rect: Rect, stamps: &mut Stamps) -> Vec<Stamped> {
        let Some(art) = self.art.as_ref().filter(|_| self.why_images().is_none()) else {
            return Vec::new();
        };
        let stamp = |panel: &PlacedPanel| {
            stamps.stamp(
                art,
                panel,
                cells_under(panel, panel.slot.intersection(rect)?),
                &self.table,
            )
        };
        self.panels.iter().filter_map(stamp).collect()
    }

    /// What must be painted to fill `rect`, in order. The parts may reach outside it.
    pub fn parts(&self, rect: Rect) -> Vec<Part> {
        let as_images = self.why_images().is_some();
        let layers = if self.has_colors() {
            &[Layer::Colors, Layer::Ink][..]
        } else {
            &[Layer::Ink]
        };
        let mut parts = vec![Part::Backdrop];
        if self.is_stamped() && !as_images {
            return parts;
        }
        for (index, panel) in self.panels.iter().enumerate() {
            let Some(shown) = panel.slot.intersection(rect) else {
                continue;
            };
            if as_images {
                let pieces = pieces(shown, IMAGE_BYTES / self.table.depth());
                parts.extend(pieces.map(|own| Part::Image { own, all: shown }));
                continue;
            }
            if let Some(hexagons) = &panel.hexagons {
                let grid = hexagons.has_grid().then_some(Layer::Ink);
                for layer in [Layer::Colors].into_iter().chain(grid) {
                    let part = |own| Part::Hexagons {
                        panel: index,
                        layer,
                        own,
                    };
                    parts.extend(pieces(hexagons.under(shown), BLOCK_HEXAGONS).map(part));
                }
                continue;
            }
            let all = cells_under(panel, shown);
            for &layer in layers {
                for Rect {
                    x,
                    y,
                    width,
                    height,
                } in pieces(Rect::sized(all.width, all.height), BLOCK_CELLS)
                {
                    let own = Window {
                        x: all.x + x as i128,
                        y: all.y + y as i128,
                        width,
                        height,
                    };
                    parts.push(Part::Cells {
                        panel: index,
                        layer,
                        own,
                        all,
                    });
                }
            }
            parts.extend(panel.linework.as_ref().map(|_| Part::Strokes {
                panel: index,
                rect: shown,
            }));
        }
        // An image of a panel has the pictures in it already.
        if !as_images {
            parts.extend((0..self.pictures.len()).map(Part::Picture));
        }
        parts
    }
}

/// The source's cells that show in `rect`, which lies in the slot of a panel that drops none.
fn cells_under(panel: &PlacedPanel, rect: Rect) -> Window {
    let along = |axis: &Axis, start: usize, length: usize| {
        let [first, last] =
            [start, start + length - 1].map(|pixel| axis.slice(pixel..pixel + 1).covers()[0]);
        (first.first, (last.last - first.first + 1) as usize)
    };
    let (x, width) = along(&panel.x, rect.x - panel.slot.x, rect.width);
    let (y, height) = along(&panel.y, rect.y - panel.slot.y, rect.height);
    Window {
        x,
        y,
        width,
        height,
    }
}

/// `rect` in nearly equal pieces of at most `area`, row after row.
fn pieces(rect: Rect, area: usize) -> impl Iterator<Item = Rect> {
    let evenly =
        |length: usize, most: usize| length.div_ceil(length.div_ceil(most.min(LONGEST_SIDE)));
    let width = evenly(rect.width, LONGEST_SIDE);
    rect.strips(evenly(rect.height, area / width))
        .flat_map(move |strip| {
            (strip.x..strip.right()).step_by(width).map(move |x| Rect {
                x,
                width: width.min(strip.right() - x),
                ..strip
            })
        })
}
