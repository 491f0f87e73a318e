//! Draws any rectangle of a panel of styled cells, by copying tiles that were each drawn once.
//!
//! A cell has the pixels whose centres lie in it, as under the nearest filter. So its size follows
//! from the whole axis, and no way of cutting the picture can change it. A small cell is one tile,
//! and a large cell is several.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Art;
use super::drawing::{Metrics, Motif};
use super::survey::{Corner, Survey};
use super::tile::{LARGEST_TILE, SPARE, Tile, TileKey};
use crate::model::{Axis, Color, Rect, Window};
use crate::render::panel::PlacedPanel;
use crate::render::{Band, ColorTable};

/// One column or row of tiles. Lengths are in pixels along the axis.
struct TileSpan {
    cell: i128,
    cell_size: usize,
    /// Where in the cell the tile starts.
    tile_start: usize,
    /// The part of the tile that shows.
    shown: Range<usize>,
}

/// Cuts `pixels` of `axis` at the edges of cells, and of tiles that are at most `longest`.
fn tile_spans(axis: &Axis, pixels: Range<usize>, longest: usize) -> Vec<TileSpan> {
    // The nudge settles an edge on a pixel's centre the same way for every cell.
    let edge = |cell: i128| (axis.pixel_of(cell) - 0.5 - 1e-6).ceil() as i64;
    let first_pixel = axis.slice(pixels.start..pixels.start + 1);
    // The nudge may give the first pixel to the cell before.
    let mut cell = first_pixel.cells().next().unwrap_or(0) - 1;
    let mut bounds = edge(cell)..edge(cell + 1);

    let mut spans = Vec::new();
    let mut at = pixels.start;
    while at < pixels.end {
        while bounds.end <= at as i64 {
            cell += 1;
            bounds = bounds.end..edge(cell + 1);
        }
        let cell_size = (bounds.end - bounds.start) as usize;
        let in_cell = (at as i64 - bounds.start) as usize;
        let tile_start = in_cell / longest * longest;
        let tile_end = cell_size.min(tile_start + longest);
        let in_tile = in_cell - tile_start;
        let length = (tile_end - in_cell).min(pixels.end - at);
        spans.push(TileSpan {
            cell,
            cell_size,
            tile_start,
            shown: in_tile..in_tile + length,
        });
        at += length;
    }
    spans
}

/// The cells that `columns` and `rows` lie in.
fn window_of(columns: &[TileSpan], rows: &[TileSpan]) -> Window {
    let cell_count = |spans: &[TileSpan]| spans[spans.len() - 1].cell - spans[0].cell + 1;
    Window {
        x: columns[0].cell,
        y: rows[0].cell,
        width: cell_count(columns) as usize,
        height: cell_count(rows) as usize,
    }
}

impl Art {
    /// The pixels of `rect`, which lies in the slot of `panel`; or `None` if its cells stay flat.
    pub fn pixels(&self, panel: &PlacedPanel, rect: Rect, table: &ColorTable) -> Option<Band> {
        let metrics = self.metrics(panel)?;
        let left = rect.x - panel.slot.x;
        let top = rect.y - panel.slot.y;
        let columns = tile_spans(&panel.x, left..left + rect.width, LARGEST_TILE[0]);
        let rows = tile_spans(&panel.y, top..top + rect.height, LARGEST_TILE[1]);
        let mut tiles = LocalTiles {
            art: self,
            survey: self.survey(panel, window_of(&columns, &rows), table),
            metrics,
            table,
            tiles: Vec::new(),
            index_of: FxHashMap::default(),
        };
        let mut band = Band::empty(rect.width, table.depth());
        for row in &rows {
            let picks = tiles.pick_row(&columns, row);
            append(&mut band, &tiles.tiles, &picks, &columns, row);
        }
        Some(band)
    }
}

/// The tiles of one rectangle. The cache that threads share has a lock and long keys, so it is
/// asked only once for each.
struct LocalTiles<'a> {
    art: &'a Art,
    survey: Survey<'a>,
    metrics: Metrics,
    table: &'a ColorTable,
    tiles: Vec<Arc<Tile>>,
    index_of: FxHashMap<LocalKey, usize>,
}

/// A [`TileKey`] that is quick to compare, since it has the number of a look in place of the look.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LocalKey {
    kind: u32,
    corners: [Corner; 4],
    lines: [bool; 2],
    cell_size: [usize; 2],
    tile_start: [usize; 2],
}

impl LocalTiles<'_> {
    /// The index of the tile for each of `columns` in `row`.
    fn pick_row(&mut self, columns: &[TileSpan], row: &TileSpan) -> Vec<usize> {
        let mut picks = Vec::with_capacity(columns.len());
        // Neighbours are often alike, and then need no look-up.
        let mut previous_key = None;
        let mut index = 0;
        for column in columns {
            let offset = self.survey.window.offset(column.cell, row.cell);
            let key = LocalKey {
                kind: self.survey.kinds[offset],
                corners: self.art.corners(&self.survey, offset),
                lines: self.art.lines(column.cell, row.cell),
                cell_size: [column.cell_size, row.cell_size],
                tile_start: [column.tile_start, row.tile_start],
            };
            if previous_key != Some(key) {
                index = match self.index_of.get(&key) {
                    Some(&known) => known,
                    None => self.add(key),
                };
                previous_key = Some(key);
            }
            picks.push(index);
        }
        picks
    }

    /// Gets a tile from the shared cache, and returns its index here.
    fn add(&mut self, key: LocalKey) -> usize {
        let Metrics {
            radius, em, line, ..
        } = self.metrics;
        let motif = Motif {
            look: self.survey.looks[key.kind as usize].clone(),
            corners: key.corners,
            tucks: [false; 3],
        };
        let shared_key = TileKey {
            motif,
            lines: key.lines,
            size: key.cell_size,
            corner: key.tile_start,
            metrics: [radius, em, line].map(f64::to_bits),
        };
        let tile = self.art.tiles.get(shared_key, |key| self.draw(key));
        let index = self.tiles.len();
        self.tiles.push(tile);
        self.index_of.insert(key, index);
        index
    }

    fn draw(&self, key: &TileKey) -> Tile {
        let size = (key.size[0] as f64, key.size[1] as f64);
        let drawing = self.art.drawing(&key.motif, size, self.metrics);
        let grid_color = self.art.grid.unwrap_or(Color::TRANSPARENT);
        let grid = (grid_color, self.metrics.line as usize);
        Tile::new(key, &drawing, grid, self.table)
    }
}

/// The columns of a tile that show.
struct Crop<'a> {
    /// From the first byte that shows.
    data: &'a [u8],
    /// The bytes from one row to the next, and those that show in each.
    stride: usize,
    length: usize,
}

/// Adds one row of tiles under `band`. Each of `picks` is the index in `tiles` of the one for a
/// column.
fn append(
    band: &mut Band,
    tiles: &[Arc<Tile>],
    picks: &[usize],
    columns: &[TileSpan],
    row: &TileSpan,
) {
    // A row of pixels is stored only if it differs from the one above in some tile.
    let mut new_rows = 1 << row.shown.start;
    for &pick in picks {
        new_rows |= tiles[pick].new_rows;
    }
    let is_new = |y: &usize| new_rows >> y & 1 == 1;
    let distinct: Vec<usize> = row.shown.clone().filter(is_new).collect();
    let ends = distinct[1..].iter().chain([&row.shown.end]);
    for (start, end) in distinct.iter().zip(ends) {
        band.repeats.push((end - start) as u32);
    }

    let depth = band.depth;
    let crop = |(&pick, column): (&usize, &TileSpan)| Crop {
        data: &tiles[pick].data[column.shown.start * depth..],
        stride: tiles[pick].stride,
        length: column.shown.len() * depth,
    };
    let crops: Vec<Crop> = picks.iter().zip(columns).map(crop).collect();
    let mut at = band.data.len();
    band.data
        .resize(at + distinct.len() * band.width * depth + SPARE, 0);
    for y in distinct {
        for crop in &crops {
            let source = &crop.data[y * crop.stride..];
            // One store of a fixed size is far quicker, and the next tile overwrites what is too
            // much.
            if crop.length <= SPARE {
                band.data[at..at + SPARE].copy_from_slice(&source[..SPARE]);
            } else {
                band.data[at..at + crop.length].copy_from_slice(&source[..crop.length]);
            }
            at += crop.length;
        }
    }
    band.data.truncate(at);
}
