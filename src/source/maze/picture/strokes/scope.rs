//! The cells of a maze that may show in some units, with their passages and their shades.

use std::borrow::Cow;
use std::f64::consts::TAU;
use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::model::{Edge, Place, Rings, Tile, Tiling, Window};
use crate::source::maze::border::BorderCell;
use crate::source::maze::doorway::Doorway;
use crate::source::maze::picture::{FIRST_SHADE, MazeScene};
use crate::source::maze::plane::{CellMap, Lattice, Passages, spanning};
use crate::source::maze::site::Site;

/// How many columns and rows around the units are drawn too, since their strokes may reach in.
const MARGIN: [i128; 2] = [2, 1];

/// Tiles and places are those of `lattice`.
pub struct Scope<'a> {
    pub lattice: Lattice,
    pub passages: Cow<'a, Passages>,
    /// `None` in the endless maze.
    pub site: Option<&'a Site>,
    pub doorways: Vec<Doorway>,
    pub tiles: Vec<Tile>,
    /// A window that holds those tiles and their neighbours.
    pub cells: Window,
    shades: Option<Arc<CellMap<u8>>>,
}

impl<'a> Scope<'a> {
    pub fn new(scene: &'a MazeScene, units: Window) -> Self {
        let near = widened(units, MARGIN);
        let sealed = scene.sealed.as_deref();
        let passages = match sealed {
            Some(sealed) => Cow::Borrowed(&sealed.passages),
            None => Cow::Owned(scene.endless_passages(widened(near, [1, 1]))),
        };
        let lattice = passages.lattice();
        let site = sealed.map(|sealed| &sealed.site);
        let tiles = match site {
            Some(site) => tiles_of_site(site, near),
            None => tiles_of(lattice, near).collect(),
        };
        let cells = window_around(lattice, &tiles);
        let gates = sealed.into_iter().flat_map(|sealed| sealed.gates);
        Self {
            lattice,
            passages,
            site,
            doorways: gates.filter_map(|gate| site?.doorway(gate)).collect(),
            tiles,
            cells,
            shades: scene.shades.as_ref().map(|it| it.sheet(scene, cells)),
        }
    }

    /// Where the top left of the unit at `x`, `y` lies.
    pub fn place_of(&self, x: i128, y: i128) -> Place {
        let [column, row] = self.lattice.tile_of((x, y));
        let [width, height] = self.lattice.tiling.unit();
        [column as f64 * width, row as f64 * height]
    }

    pub fn holds(&self, tile: Tile) -> bool {
        self.site.is_none_or(|site| site.holds(tile))
    }

    pub fn border_cell(&self, tile: Tile) -> Option<&'a BorderCell> {
        self.site?.border.cells.get(&tile)
    }

    /// The sides of `tile`, without those that a rim has replaced.
    pub fn edges(&self, tile: Tile) -> ArrayVec<Edge, 6> {
        match self.border_cell(tile) {
            Some(cell) => cell.edges.clone(),
            None => self.lattice.edges(tile),
        }
    }

    /// The gate on the side of `tile` toward `beyond`, if there is one.
    pub fn doorway(&self, tile: Tile, beyond: Tile) -> Option<&Doorway> {
        let mut doorways = self.doorways.iter();
        doorways.find(|it| it.tile == tile && it.beyond == beyond)
    }

    /// Whether a side is open, to a passage or as a gate.
    pub fn is_open(&self, tile: Tile, beyond: Tile) -> bool {
        self.passages.is_open(tile, beyond) || self.doorway(tile, beyond).is_some()
    }

    /// The swatch of a tile's shade, if the maze is shaded.
    pub fn shade(&self, tile: Tile) -> Option<u8> {
        let sheet = self.shades.as_ref()?;
        // A photograph is laid over units, which the cells of rings are not.
        let is_of_units = sheet.window != self.lattice.window;
        let tile = match self.lattice.tiling {
            Tiling::Rings(_) if is_of_units => self.lattice.center(tile).map(|at| at as i64),
            _ => tile,
        };
        Some(FIRST_SHADE + sheet.nearest(self.lattice.cell(tile)))
    }
}

fn widened(window: Window, [columns, rows]: [i128; 2]) -> Window {
    Window {
        x: window.x - columns,
        y: window.y - rows,
        width: window.width + 2 * columns as usize,
        height: window.height + 2 * rows as usize,
    }
}

/// The tiles of `window`, row after row.
fn tiles_of(lattice: Lattice, window: Window) -> impl Iterator<Item = Tile> {
    let [left, top] = lattice.tile_of((window.x, window.y));
    let own = Lattice { window, ..lattice };
    own.tiles().map(move |[x, y]| [left + x, top + y])
}

/// The tiles of a sealed maze that reach into `units`.
fn tiles_of_site(site: &Site, units: Window) -> Vec<Tile> {
    let lattice = site.lattice;
    let [left, top] = lattice.tile_of((units.x, units.y));
    let [width, height] = lattice.tiling.unit();
    let least = [left as f64 * width, top as f64 * height];
    let size = [units.width as f64 * width, units.height as f64 * height];
    let most = [least[0] + size[0], least[1] + size[1]];
    if let Tiling::Rings(rings) = lattice.tiling {
        return tiles_of_rings(rings, least, most);
    }
    let shown = units.clipped(site.region).into_iter();
    let is_plain = |tile: &Tile| site.holds(*tile) && !site.border.cells.contains_key(tile);
    let mut tiles: Vec<Tile> = shown
        .flat_map(|it| tiles_of(lattice, it))
        .filter(is_plain)
        .collect();
    // A cell at the border may reach far from its own unit, as into the point of a star.
    for (&tile, BorderCell { bounds, .. }) in &site.border.cells {
        if (0..2).all(|axis| bounds[0][axis] <= most[axis] && least[axis] <= bounds[1][axis]) {
            tiles.push(tile);
        }
    }
    tiles
}

/// The tiles of `rings` that reach into the box between two corners.
fn tiles_of_rings(rings: Rings, least: Place, most: Place) -> Vec<Tile> {
    let middle = f64::from(rings.radius());
    let mut tiles = Vec::new();
    for row in 0..i64::from(rings.count) {
        let radius = rings.outer_radius(row) - 0.5;
        if least[1] > middle + radius || most[1] < middle - radius {
            continue;
        }
        // The box's rows cross a ring once on its right, and once on its left.
        let turn_at = |y: f64| ((middle - y) / radius).clamp(-1.0, 1.0).acos() / TAU;
        let [first, last] = [turn_at(least[1]), turn_at(most[1])];
        let column_at = |turn: f64| rings.column_at(row, turn) as i64;
        let right = column_at(first)..=column_at(last);
        let left = column_at(1.0 - last)..=column_at(1.0 - first);
        let count = rings.cells_in(row);
        let mut columns: Vec<i64> = right.chain(left).map(|column| column % count).collect();
        columns.sort_unstable();
        columns.dedup();
        let is_across = |&tile: &Tile| {
            let [x, _] = Tiling::Rings(rings).center(tile);
            (least[0]..most[0]).contains(&x)
        };
        tiles.extend(
            columns
                .into_iter()
                .map(|column| [column, row])
                .filter(is_across),
        );
    }
    tiles
}

fn window_around(lattice: Lattice, tiles: &[Tile]) -> Window {
    if let Tiling::Rings(_) = lattice.tiling {
        return lattice.window;
    }
    let along = |axis: usize| tiles.iter().map(move |tile| tile[axis]);
    let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let most = [0, 1].map(|axis| along(axis).max().unwrap_or(0));
    Window::of(spanning(lattice.cell(least), lattice.cell(most), 1))
}
