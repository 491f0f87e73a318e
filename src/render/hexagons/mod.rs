//! Draws a panel's cells as hexagons.
//!
//! Each row of cells is [moved sideways](crate::model::Stagger), so a panel's view becomes a wider
//! rectangle of the *plane* in which those rows lie. That rectangle is scaled to its slot as any
//! view is. Hexagons of a pixel or more are drawn as [`pixels`] or [`outlines`]. Smaller ones are
//! sampled or shaded as squares are, from [shifted](shifted) rows.

mod layers;
mod outlines;
mod pixels;
mod shifted;

use std::sync::Arc;

use super::color_table::Shades;
use super::{Appearance, ColorTable, Size, Theme};
use crate::model::options::Setting;
use crate::model::{
    Axis, BACKGROUND, Color, Content, Error, Filter, Hexagons, Job, Panel, Plan, Position, Rect,
    Region, Result, Spacing, Span, Stagger, Tiling, View, Window, words,
};
use crate::settings::{CELLS, EXTENT, GLYPHS, GRID_TILING, SPRITE, X_LABEL, Y_LABEL};

/// A grid's lines as a share of a hexagon's width.
const LINE: f64 = 1.0 / 20.0;
/// In pixels. Narrower hexagons have no grid.
const NARROWEST_LINED: f64 = 4.0;
/// The room for the outer half of those lines, which are at least a pixel wide.
const ROOM_FOR_LINES: f64 = 1.0 / 8.0;

/// How one output draws its hexagons.
#[derive(Clone)]
pub struct Honeycomb {
    stagger: Stagger,
    has_gaps: bool,
    /// The empty corners that are left out at the left and at the right, as shares of the width
    /// that the rows' shifts add.
    trims: [f64; 2],
    /// The room around the cells, in their widths.
    padding: f64,
    /// Whether the view is a window on more cells, which its edges cut through. Otherwise just the
    /// cells of the view are drawn, and each of them whole.
    is_window: bool,
    /// The cells that exist, beyond which a window shows nothing.
    bounds: Option<Region>,
    /// Whether views of any shape must keep the hexagons regular.
    keeps_proportions: bool,
    is_upward: bool,
    /// Whether each pixel has the colour of the hexagon under its centre, with no smooth edges.
    is_sharp: bool,
    pub grid: Option<Color>,
}

impl Honeycomb {
    /// `None` if the cells are drawn as squares. `flies` is whether a camera flies over them.
    pub fn new(plan: &Plan, appearance: &Appearance, flies: bool) -> Option<Self> {
        let hexagons = plan.hexagons.as_ref()?;
        if needing_squares(hexagons, plan, appearance).is_some() {
            return None;
        }
        let has_grid = match appearance.cells.grid {
            Some(color) => color.is_none_or(|color| color.alpha() > 0),
            None => appearance.theme.is_some_and(Theme::has_grid),
        };
        Some(Self {
            stagger: hexagons.stagger.clone(),
            has_gaps: hexagons.has_gaps,
            trims: trims(hexagons, plan).unwrap_or_default(),
            padding: if has_grid { ROOM_FOR_LINES } else { 0.0 },
            is_window: flies || plan.sizing.glides || plan.bounds.is_none(),
            bounds: plan.bounds.filter(|_| !plan.sizing.grows),
            keeps_proportions: flies && !matches!(appearance.size(), Size::Stretch(..)),
            is_upward: appearance.figure.is_upward(),
            is_sharp: appearance.filter == Some(Filter::Nearest),
            grid: None,
        })
    }

    /// Refuses an option that needs squares, or notes that it has brought them back.
    pub fn check(plan: &Plan, appearance: &Appearance, job: &Job) -> Result<()> {
        let Some(hexagons) = &plan.hexagons else {
            return Ok(());
        };
        let Some(setting) = needing_squares(hexagons, plan, appearance) else {
            return Ok(());
        };
        let needs = match [EXTENT, X_LABEL, Y_LABEL].contains(&setting) {
            true => words!("{} needs columns that do not slant", setting),
            false => words!("{} is for square cells", setting),
        };
        if hexagons.is_asked_for {
            let fault = words!("{}, so it does not go with this {}", needs, GRID_TILING);
            return Err(Error::parameter(fault).remedy("give one"));
        }
        job.note(words!("{}, so the hexagons are drawn as squares", needs));
        Ok(())
    }

    /// The room that the hexagons of `region` take.
    pub fn spacing(&self, region: Region) -> Spacing {
        let unit = Tiling::Hexagons.unit();
        let view = View::from(region);
        let plane = self.plane_of(view);
        let border = |wider: Span, own: Span| (wider.length - own.length).to_f64() / 2.0;
        Spacing {
            unit,
            border: [border(plane.x, view.x), border(plane.y, view.y) * unit[1]],
        }
    }

    /// The part of a slot for `region` that its columns and rows would take without their shifts,
    /// in which a camera frames its views.
    pub fn framed_size(&self, region: Region, slot: Rect) -> [f64; 2] {
        let view = View::from(region);
        let plane = self.plane_of(view);
        let share = |own: Span, wider: Span| own.length.to_f64() / wider.length.to_f64();
        let [_, row_height] = Tiling::Hexagons.unit();
        [
            slot.width as f64 * share(view.x, plane.x),
            slot.height as f64 * share(view.y, plane.y) / row_height,
        ]
    }

    /// The rectangle of the plane that holds the hexagons of `view`.
    fn plane_of(&self, view: View) -> View {
        let shifted = self.shifted(view);
        let added = (shifted.length - view.x.length).to_f64();
        let [_, row_height] = Tiling::Hexagons.unit();
        let [_, tips] = Tiling::Hexagons.overhang();
        View {
            x: widened(
                shifted,
                self.trims.map(|share| self.padding - share * added),
            ),
            y: widened(view.y, [(tips + self.padding) / row_height; 2]),
        }
    }

    /// The whole units of the plane that the hexagons of `cells` lie in, but for their tips.
    pub fn units_of(&self, cells: Region) -> Region {
        let shifted = self.shifted(cells.into());
        View {
            x: shifted,
            ..cells.into()
        }
        .cells()
    }

    /// The stretch of the plane that the rows of `view` take, once they are moved sideways.
    fn shifted(&self, view: View) -> Span {
        let offsets = self.stagger.offsets(view.y);
        Span {
            start: view.x.start + offsets.start,
            length: view.x.length + offsets.length,
        }
    }

    /// The rectangle of the plane that fills `slot`.
    fn plane_in(&self, view: View, slot: Rect) -> View {
        let mut plane = self.plane_of(view);
        let [_, row_height] = Tiling::Hexagons.unit();
        let across = plane.x.length.to_f64();
        let down = plane.y.length.to_f64();
        let mut pitch = slot.width as f64 / across;
        if self.keeps_proportions {
            pitch = pitch.min(slot.height as f64 / (down * row_height));
            let spare_rows = slot.height as f64 / (pitch * row_height) - down;
            plane.y = widened(plane.y, [spare_rows / 2.0; 2]);
        } else if (pitch.round() * across - slot.width as f64).abs() <= 0.5 {
            // The slot is a whole scale that was rounded, and all hexagons should look alike.
            pitch = pitch.round();
        } else {
            return plane;
        }
        plane.x = widened(plane.x, [(slot.width as f64 / pitch - across) / 2.0; 2]);
        plane
    }

    /// Makes `panel` a view of the plane, and gives its hexagons as they lie in `slot`.
    pub fn place(&self, panel: &mut Panel, slot: Rect) -> PlacedHexagons {
        let placed = PlacedHexagons {
            style: self.clone(),
            cells: panel.content.clone(),
            shown: match self.is_window {
                true => self.bounds,
                false => Some(panel.view.cells()),
            },
            plane: self.plane_in(panel.view, slot),
            slot,
        };
        panel.view = placed.plane;
        panel.content = shifted::content(&placed);
        for layer in &mut panel.layers {
            *layer = Arc::new(placed.layer_on_plane(layer));
        }
        placed
    }

    /// The colours that a grid and smooth edges add to those of the cells.
    pub fn shades(&self, colors: &[Color]) -> Shades {
        let mut shades = Shades::default();
        if let Some(grid) = self.grid {
            shades.exact = colors.iter().map(|&color| grid.over(color)).collect();
        }
        if self.is_sharp {
            return shades;
        }
        for (index, &color) in colors.iter().enumerate() {
            let earlier = colors[..index].iter();
            shades.blends.extend(earlier.map(|&other| (other, color)));
            let lined = self.grid.map(|grid| (color, grid.over(color)));
            shades.blends.extend(lined);
        }
        shades
    }
}

/// An option that is given, and cannot be drawn on these hexagons.
fn needing_squares(hexagons: &Hexagons, plan: &Plan, appearance: &Appearance) -> Option<Setting> {
    let cells = &appearance.cells;
    let figure = &appearance.figure;
    let lacks_columns =
        figure.has_axes(plan.plot.is_some()) && !hexagons.stagger.has_upright_columns();
    let given = [
        (CELLS, cells.shape.is_some()),
        (GLYPHS, cells.glyphs.is_some()),
        (SPRITE, !cells.sprites.is_empty()),
        (EXTENT, lacks_columns && figure.extent.is_some()),
        (X_LABEL, lacks_columns && figure.x_label.is_some()),
        (Y_LABEL, lacks_columns),
    ];
    let (setting, _) = given.into_iter().find(|&(_, is_given)| is_given)?;
    Some(setting)
}

/// [`Honeycomb::trims`], if the plan knows that its corners are empty.
fn trims(hexagons: &Hexagons, plan: &Plan) -> Option<[f64; 2]> {
    let occupied = hexagons.occupied.as_ref()?;
    let canvas = plan.canvas;
    if occupied.canvas != canvas || plan.has_layers || plan.sizing.grows {
        return None;
    }
    let offsets = hexagons.stagger.offsets(View::from(canvas).y);
    let left = Position::whole(canvas.x()) + offsets.start;
    let right = Position::whole(canvas.right() - 1) + offsets.end();
    let spare = [
        Position::whole(*occupied.starts.start()).halved() - left,
        right - Position::whole(*occupied.starts.end()).halved(),
    ];
    let spare = spare.map(|cells| cells.to_f64().max(0.0));
    // No picture is cut narrower than its rows, which a thin streak along the slant would be.
    let whole = offsets.length.to_f64().max(spare[0] + spare[1]);
    (whole > 0.0).then(|| spare.map(|cells| cells / whole))
}

/// `span` with so much more before it and after it.
fn widened(span: Span, more: [f64; 2]) -> Span {
    let [before, after] = more.map(Position::from_f64);
    Span {
        start: span.start - before,
        length: span.length + before + after,
    }
}

/// The width of a grid's lines between hexagons that are `pitch` pixels wide, or 0 for no room.
pub fn line_width(pitch: f64) -> f64 {
    if pitch < NARROWEST_LINED - 1e-9 {
        0.0
    } else {
        (LINE * pitch).max(1.0)
    }
}

/// A panel's hexagons in their slot.
///
/// Its own columns and rows are *local*: they count from the cell of the plane in which the slot's
/// corner lies, so they are small however far out that is.
pub struct PlacedHexagons {
    style: Honeycomb,
    cells: Content,
    /// The only cells that are drawn, unless all are.
    shown: Option<Region>,
    plane: View,
    slot: Rect,
}

/// The colour of a hexagon, or `None` where there is no cell.
type Hexagon = Option<Color>;

impl PlacedHexagons {
    /// The pixels from one column to the next, and from one row to the next.
    fn pitch(&self) -> [f64; 2] {
        [
            self.slot.width as f64 / self.plane.x.length.to_f64(),
            self.slot.height as f64 / self.plane.y.length.to_f64(),
        ]
    }

    /// The local x of a place on the page.
    fn across(&self, x: f64) -> f64 {
        self.plane.x.start.part() + (x - self.slot.x as f64) / self.pitch()[0]
    }

    /// The local y of a place on the page.
    fn down(&self, y: f64) -> f64 {
        let pixels = match self.style.is_upward {
            true => self.slot.bottom() as f64 - y,
            false => y - self.slot.y as f64,
        };
        self.plane.y.start.part() + pixels / self.pitch()[1]
    }

    /// Whether a local row's hexagons lie half a cell to the right of the whole numbers.
    fn is_offset(&self, row: i64) -> bool {
        let y = self.plane.y.start.cell + i128::from(row);
        self.style.stagger.shift(y) & 1 == 1
    }

    /// The colour and the width of the grid's lines, if it has any.
    fn grid(&self) -> Option<(Color, f64)> {
        let width = line_width(self.pitch()[0]);
        Some((self.style.grid.filter(|_| width > 0.0)?, width))
    }

    /// So many hexagons of a local row, from local column `first` on.
    fn hexagons(&self, row: i64, first: i64, count: usize, table: &ColorTable) -> Vec<Hexagon> {
        let y = self.plane.y.start.cell + i128::from(row);
        let x = self.plane.x.start.cell + i128::from(first) - self.style.stagger.offset(y).cell;
        let whole = Window {
            x,
            y,
            width: count,
            height: 1,
        };
        let mut hexagons = vec![None; count];
        let window = self.shown.map_or(Some(whole), |only| whole.clipped(only));
        if let Some(window) = window {
            let own = &mut hexagons[(window.x - x) as usize..][..window.width];
            self.read(window, table, own);
        }
        if let Some(end) = self.style.stagger.end_of(y) {
            hexagons[(end - x).clamp(0, count as i128) as usize..].fill(None);
        }
        hexagons
    }

    /// Fills `out` with the hexagons of `window`, which is one row.
    fn read(&self, window: Window, table: &ColorTable, out: &mut [Hexagon]) {
        let has_gaps = self.style.has_gaps;
        match &self.cells {
            Content::Cells(source) => {
                let mut swatches = vec![BACKGROUND; window.width];
                source.fill(window, &mut swatches);
                for (hexagon, swatch) in out.iter_mut().zip(swatches) {
                    let is_gap = has_gaps && swatch == BACKGROUND;
                    *hexagon = (!is_gap).then(|| table.colors[usize::from(swatch)]);
                }
            }
            Content::Colors(painter) => {
                let view = View::from(window.region());
                let [x, y] = [Axis::new(view.x, window.width), Axis::new(view.y, 1)];
                let mut colors = vec![Color::TRANSPARENT; window.width];
                painter.paint(&x, &y, Filter::Nearest, &table.colors, &mut colors);
                for ((hexagon, color), x) in out.iter_mut().zip(colors).zip(window.x..) {
                    let is_gap =
                        has_gaps && color == table.background() && !painter.has_cell(x, window.y);
                    *hexagon = (!is_gap).then_some(color);
                }
            }
        }
    }
}
