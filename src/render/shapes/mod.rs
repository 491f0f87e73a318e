//! A page for the vector formats: filled rectangles where the cells allow it, and images where they
//! do not.
//!
//! The page is cut into parts of bounded size. They may be made on any thread, and must be painted
//! in order.

mod cover;
mod parts;
mod ruler;

use self::cover::CellBlock;
pub use self::parts::Part;
use self::ruler::Ruler;
use super::figure::Point;
use super::panel::PlacedPanel;
use super::{Band, ColorTable, Page, Stroked};
use crate::model::{BACKGROUND, Color, Content, INK, Rect, Window};

/// How many pixels an opaque image reaches under the next, so that no hairline shows between them.
const IMAGE_OVERLAP: usize = 24;

/// A rectangle in whole steps. One of negative width is a hole in the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rectangle {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl Rectangle {
    fn between([[left, right], [top, bottom]]: [[i64; 2]; 2]) -> Self {
        Self {
            x: left,
            y: top,
            width: right - left,
            height: bottom - top,
        }
    }
}

impl From<Rect> for Rectangle {
    fn from(
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
    ) -> Self {
        Self {
            x: x as i64,
            y: y as i64,
            width: width as i64,
            height: height as i64,
        }
    }
}

/// One path, whose rectangles may overlap.
pub struct Fill {
    pub color: Color,
    pub rectangles: Vec<Rectangle>,
}

/// Where step 0 lies on the page, and how large a step is, in pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement {
    pub origin: Point,
    pub step: Point,
}

/// What a vector format paints for one `Part` of a page: filled rectangles, strokes or an image.
pub enum Shapes {
    Fills(Placement, Vec<Fill>),
    /// Joins the path of the ink before it, if that has the same placement. A viewer shows no seam
    /// within one path.
    Ink(Placement, Fill),
    Image {
        rect: Rect,
        pixels: Band,
    },
    /// An image in RGBA, whatever the page's colours are.
    Picture {
        rect: Rect,
        pixels: Band,
    },
    Strokes(Stroked),
}

/// All of a panel's colours are painted before any of its ink.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Colors,
    Ink,
}

impl ColorTable {
    pub(super) fn has_see_through_cells(&self) -> bool {
        self.colors[1..].iter().any(|color| !color.is_opaque())
    }

    pub fn is_opaque_in(&self, pixels: &Band) -> bool {
        self.is_opaque() || self.colors_of(&pixels.data).all(Color::is_opaque)
    }
}

impl Page {
    pub fn shapes(&self, part: Part) -> Shapes {
        match part {
            Part::Backdrop => self.backdrop(),
            Part::Picture(index) => {
                let (rect, pixels) = self.pictures[index].clone();
                Shapes::Picture { rect, pixels }
            }
            Part::Cells {
                panel,
                layer,
                own,
                all,
            } => self.block(&self.panels[panel], layer, own, all),
            Part::Strokes { panel, rect } => {
                let linework = self.panels[panel]
                    .linework
                    .as_ref()
                    .expect("only linework has strokes");
                Shapes::Strokes(linework.stroked(rect, &self.table))
            }
            Part::Hexagons { panel, layer, own } => {
                let hexagons = self.panels[panel].hexagons.as_ref();
                let hexagons = hexagons.expect("only hexagons are cut into such parts");
                Shapes::Strokes(match layer {
                    Layer::Colors => hexagons.fills(own, self.needs_holes(), &self.table),
                    Layer::Ink => hexagons.lines(own, &self.table),
                })
            }
            Part::Image { own, all } => {
                let wider = Rect {
                    width: own.width + IMAGE_OVERLAP,
                    height: own.height + IMAGE_OVERLAP,
                    ..own
                };
                let rect = wider.intersection(all).unwrap_or(own);
                let pixels = self.bare_pixels(rect);
                if rect == own || self.table.is_opaque_in(&pixels) {
                    return Shapes::Image { rect, pixels };
                }
                Shapes::Image {
                    rect: own,
                    pixels: self.bare_pixels(own),
                }
            }
        }
    }

    /// The colours of all hexagons that are painted as polygons, some of them many times.
    pub fn hexagon_colors(&self) -> impl Iterator<Item = Color> {
        let are_polygons = self.why_images().is_none();
        let hexagons = self.panels.iter().flat_map(|panel| &panel.hexagons);
        let painted = hexagons.filter(move |_| are_polygons);
        painted.flat_map(|hexagons| hexagons.colors(&self.table))
    }

    /// Whether the background would show through some cells, if it lay under them.
    fn needs_holes(&self) -> bool {
        self.table.has_see_through_cells()
            || (!self.table.background().is_opaque() && self.why_images().is_some())
    }

    fn backdrop(&self) -> Shapes {
        // The paper may end part of the way through one more pixel.
        let spare = usize::from(self.layout.paper.is_some());
        let mut rectangles =
            vec![Rect::sized(self.layout.width + spare, self.layout.height + spare).into()];
        if self.needs_holes() {
            let slots = self.panels.iter().map(|panel| Rectangle::from(panel.slot));
            rectangles.extend(slots.map(|slot| Rectangle {
                x: slot.x + slot.width,
                width: -slot.width,
                ..slot
            }));
        }
        let outlines = Fill {
            color: self.outline_color(),
            rectangles: self.outlines().map(Rectangle::from).collect(),
        };
        // A pen would go round a white background, which the paper has already.
        let is_paper = self.is_traced() && self.table.background() == Color::WHITE;
        let color = if is_paper {
            Color::TRANSPARENT
        } else {
            self.table.background()
        };
        let mut fills = vec![Fill { color, rectangles }, outlines];
        fills.extend(self.tiles().map(|(tile, color)| Fill {
            color,
            rectangles: vec![tile.into()],
        }));
        fills.retain(|fill| fill.color.alpha() > 0 && !fill.rectangles.is_empty());
        Shapes::Fills(
            Placement {
                origin: (0.0, 0.0),
                step: (1.0, 1.0),
            },
            fills,
        )
    }

    /// The colour of each cell value, which is transparent for those that need no painting.
    fn paints(&self) -> Vec<Color> {
        let mut colors = self.table.colors.clone();
        if !self.needs_holes() {
            colors[usize::from(BACKGROUND)] = Color::TRANSPARENT;
        }
        colors
    }

    fn has_colors(&self) -> bool {
        (0..=u8::MAX)
            .zip(self.paints())
            .any(|(value, color)| value != INK && color.alpha() > 0)
    }

    fn block(&self, panel: &PlacedPanel, layer: Layer, own: Window, all: Window) -> Shapes {
        let ringed = Window {
            x: own.x - 1,
            y: own.y - 1,
            width: own.width + 2,
            height: own.height + 2,
        };
        let window = ringed.clipped(all.region()).unwrap_or(own);
        let mut values = vec![BACKGROUND; window.area()];
        if let Content::Cells(source) = &panel.content {
            source.fill(window, &mut values);
        }
        let x = Ruler::new(&panel.x, all.x, all.width, self.has_colors());
        let y = Ruler::new(&panel.y, all.y, all.height, self.has_colors());
        let edges = [
            x.edges(window.x..=window.region().right()),
            y.edges(window.y..=window.region().bottom()),
        ];
        let left = (own.x - window.x) as usize;
        let top = (own.y - window.y) as usize;
        let own = [left..left + own.width, top..top + own.height];
        let mut fills = CellBlock {
            values: &values,
            edges: [&edges[0], &edges[1]],
            own,
            colors: &self.paints(),
        }
        .fills(layer);
        let origin = (
            panel.slot.x as f64 + x.origin,
            panel.slot.y as f64 + y.origin,
        );
        let placement = Placement {
            origin,
            step: (x.step, y.step),
        };
        match layer {
            Layer::Colors => Shapes::Fills(placement, fills),
            Layer::Ink => Shapes::Ink(
                placement,
                fills.pop().unwrap_or(Fill {
                    color: Color::TRANSPARENT,
                    rectangles: Vec::new(),
                }),
            ),
        }
    }
}
