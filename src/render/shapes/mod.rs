//! A page for the vector formats: filled rectangles where the cells allow it, and images where they do not.
//!
//! The page is cut into parts of bounded size. They may be made on any thread, and must be painted in order.

mod cover;
mod ruler;

use self::cover::Block;
use self::ruler::Ruler;
use super::panel::PlacedPanel;
use super::stamp::Point;
use super::{Band, Page, Pages, Scheme};
use crate::model::{Axis, BACKGROUND, Color, Content, Error, Filter, Job, Rect, Result, Window, grouped};

/// More cells than this would make a file that viewers choke on, so they become an image.
const MOST_CELLS: u128 = 25_000_000;
const MOST_IMAGE_PIXELS: u128 = 2_000_000_000;
/// These keep any part of an SVG under the 10 MB that XML parsers allow an attribute.
const BLOCK_CELLS: usize = 1 << 18;
const IMAGE_BYTES: usize = 5 << 20;
const LONGEST_SIDE: usize = 4096;
/// How many pixels an opaque image reaches under the next, so that no hairline shows between them.
const IMAGE_OVERLAP: usize = 24;

/// A rectangle in whole steps. One of negative width is a hole in the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl Tile {
    fn between([[left, right], [top, bottom]]: [[i64; 2]; 2]) -> Self {
        Self { x: left, y: top, width: right - left, height: bottom - top }
    }
}

impl From<Rect> for Tile {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x: x as i64, y: y as i64, width: width as i64, height: height as i64 }
    }
}

/// One path, whose tiles may overlap.
pub struct Fill {
    pub color: Color,
    pub tiles: Vec<Tile>,
}

pub enum Shapes {
    /// `origin` and `step` say where the tiles lie on the page, in pixels.
    Fills {
        origin: Point,
        step: Point,
        fills: Vec<Fill>,
    },
    Image {
        rect: Rect,
        pixels: Band,
    },
}

#[derive(Debug, Clone, Copy)]
pub enum Part {
    /// The background, and the lines around the panels.
    Backdrop,
    /// The cells `own`, out of `all` that are drawn of this panel.
    Cells { panel: usize, own: Window, all: Window },
    /// The pixels `own`, out of `all` that are drawn of their panel.
    Image { own: Rect, all: Rect },
}

impl Pages {
    /// Notes when cells must become an image in a vector format, and refuses an image that is too large.
    pub fn check_shapes(&self, job: &Job) -> Result<()> {
        // Pages are most crowded at one end or the other.
        let last = self.animation().frame_count() - 1;
        for index in if last == 0 { vec![0] } else { vec![last, 0] } {
            let page = self.page(index)?;
            let Some(reason) = page.why_images() else { continue };
            let pixels: u128 = page.panels.iter().map(|panel| panel.slot.area() as u128).sum();
            if pixels > MOST_IMAGE_PIXELS {
                return Err(Error::limit(format!(
                    "{reason}, and an image of {} pixels is past the limit of {} in an SVG or a PDF; choose a smaller --region, or lower --dpi, --size or --scale",
                    grouped(pixels),
                    grouped(MOST_IMAGE_PIXELS)
                )));
            }
            if page.panels.iter().all(|panel| matches!(panel.content, Content::Cells(_))) {
                job.note(format!("{reason}, so the SVG or PDF holds an image"));
            }
            break;
        }
        Ok(())
    }
}

impl Scheme {
    pub fn is_opaque_in(&self, pixels: &Band) -> bool {
        self.is_opaque() || self.colors_of(&pixels.data).all(Color::is_opaque)
    }
}

impl Page {
    fn why_images(&self) -> Option<String> {
        let cells = |panel: &PlacedPanel| cells_under(panel, panel.slot).area() as u128;
        if self.panels.iter().any(|panel| panel.painter().is_some()) {
            Some("a map or a photograph has no shapes".into())
        } else if self.scheme.filter == Filter::Area {
            Some("--filter area shades pixels".into())
        } else if self.panels.iter().any(PlacedPanel::drops_cells) {
            Some("the cells are smaller than a pixel".into())
        } else {
            (self.panels.iter().map(cells).sum::<u128>() > MOST_CELLS)
                .then(|| format!("over {} cells and walls are too many for shapes", grouped(MOST_CELLS)))
        }
    }

    /// What must be painted to fill `rect`, in order. The parts may reach outside it.
    pub fn parts(&self, rect: Rect) -> Vec<Part> {
        let as_images = self.why_images().is_some();
        let mut parts = vec![Part::Backdrop];
        for (index, panel) in self.panels.iter().enumerate() {
            let Some(shown) = panel.slot.intersection(rect) else { continue };
            if as_images {
                let pieces = pieces(shown, IMAGE_BYTES / self.scheme.depth());
                parts.extend(pieces.map(|own| Part::Image { own, all: shown }));
            } else {
                let all = cells_under(panel, shown);
                parts.extend(pieces(Rect::sized(all.width, all.height), BLOCK_CELLS).map(
                    |Rect { x, y, width, height }| Part::Cells {
                        panel: index,
                        own: Window { x: all.x + x as i128, y: all.y + y as i128, width, height },
                        all,
                    },
                ));
            }
        }
        parts
    }

    pub fn shapes(&self, part: Part) -> Shapes {
        match part {
            Part::Backdrop => self.backdrop(),
            Part::Cells { panel, own, all } => self.block(&self.panels[panel], own, all),
            Part::Image { own, all } => {
                let wider = Rect { width: own.width + IMAGE_OVERLAP, height: own.height + IMAGE_OVERLAP, ..own };
                let rect = wider.intersection(all).unwrap_or(own);
                let pixels = self.pixels(rect);
                if rect == own || self.scheme.is_opaque_in(&pixels) {
                    return Shapes::Image { rect, pixels };
                }
                Shapes::Image { rect: own, pixels: self.pixels(own) }
            }
        }
    }

    /// Whether the background would show through some cells, if it lay under them.
    fn needs_holes(&self) -> bool {
        let is_see_through = |color: &Color| !color.is_opaque();
        let (background, others) = self.scheme.colors.split_at(1);
        others.iter().any(is_see_through) || (is_see_through(&background[0]) && self.why_images().is_some())
    }

    fn backdrop(&self) -> Shapes {
        // The paper may end part of the way through one more pixel.
        let spare = usize::from(self.layout.paper.is_some());
        let mut tiles = vec![Rect::sized(self.layout.width + spare, self.layout.height + spare).into()];
        if self.needs_holes() {
            let slots = self.panels.iter().map(|panel| Tile::from(panel.slot));
            tiles.extend(slots.map(|slot| Tile { x: slot.x + slot.width, width: -slot.width, ..slot }));
        }
        let outlines = Fill { color: self.outline_color(), tiles: self.outlines().map(Tile::from).collect() };
        let mut fills = vec![Fill { color: self.scheme.background(), tiles }, outlines];
        fills.retain(|fill| fill.color.alpha() > 0 && !fill.tiles.is_empty());
        Shapes::Fills { origin: (0.0, 0.0), step: (1.0, 1.0), fills }
    }

    fn block(&self, panel: &PlacedPanel, own: Window, all: Window) -> Shapes {
        let ringed = Window { x: own.x - 1, y: own.y - 1, width: own.width + 2, height: own.height + 2 };
        let window = ringed.clipped(all.region()).unwrap_or(own);
        let mut values = vec![BACKGROUND; window.area()];
        if let Content::Cells(source) = &panel.content {
            source.fill(window, &mut values);
        }
        let mut colors = self.scheme.colors.clone();
        if !self.needs_holes() {
            colors[usize::from(BACKGROUND)] = Color::TRANSPARENT;
        }
        let overlaps = colors.iter().filter(|color| color.alpha() > 0).count() > 1;
        let x = Ruler::new(&panel.x, window.x, window.width, overlaps);
        let y = Ruler::new(&panel.y, window.y, window.height, overlaps);
        let (left, top) = ((own.x - window.x) as usize, (own.y - window.y) as usize);
        let own = [left..left + own.width, top..top + own.height];
        let fills = Block { values: &values, edges: [&x.edges, &y.edges], own, colors: &colors }.fills();
        let origin = (panel.slot.x as f64 + x.origin, panel.slot.y as f64 + y.origin);
        Shapes::Fills { origin, step: (x.step, y.step), fills }
    }
}

/// The source's cells that show in `rect`, which lies in the slot of a panel that drops none.
fn cells_under(panel: &PlacedPanel, rect: Rect) -> Window {
    let along = |axis: &Axis, start: usize, length: usize| {
        let [first, last] = [start, start + length - 1].map(|pixel| axis.slice(pixel..pixel + 1).covers()[0]);
        (first.first, (last.last - first.first + 1) as usize)
    };
    let (x, width) = along(&panel.x, rect.x - panel.slot.x, rect.width);
    let (y, height) = along(&panel.y, rect.y - panel.slot.y, rect.height);
    Window { x, y, width, height }
}

/// `rect` in nearly equal pieces of at most `area`, row after row.
fn pieces(rect: Rect, area: usize) -> impl Iterator<Item = Rect> {
    let evenly = |length: usize, most: usize| length.div_ceil(length.div_ceil(most.min(LONGEST_SIDE)));
    let width = evenly(rect.width, LONGEST_SIDE);
    rect.strips(evenly(rect.height, area / width)).flat_map(move |strip| {
        (strip.x..strip.right()).step_by(width).map(move |x| Rect { x, width: width.min(strip.right() - x), ..strip })
    })
}
