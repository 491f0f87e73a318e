//! Turns the drawing of a cell into a tile of pixels, and caches it for the other cells that look
//! the same.
//!
//! A large cell is cut into several tiles, so that none takes much memory.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use super::drawing::{Drawing, Layer, Motif};
use crate::model::{Color, Rect, locked};
use crate::render::ColorTable;
use crate::render::figure::{Point, Step};

/// The most pixels across and down. A row takes one bit of a word.
pub const LARGEST_TILE: [usize; 2] = [256, 64];
/// A tile's bytes go on for this many after its last row, so that a short row can be copied at a
/// fixed length.
pub const SPARE: usize = 16;
const CACHE_BYTES: usize = 48 << 20;

/// The pixels of one styled cell, or of a part of a large one, in the output's own pixel format.
pub struct Tile {
    pub data: Vec<u8>,
    /// The bytes in a row.
    pub stride: usize,
    /// A bit for each row that differs from the one above.
    pub new_rows: u64,
}

/// Everything that decides a tile's pixels, so that equal keys can share one `Tile`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TileKey {
    pub motif: Motif,
    /// Whether a grid line runs along the left of the cell, and along its top.
    pub lines: [bool; 2],
    /// The cell's width and height, and the tile's left and top in it.
    pub size: [usize; 2],
    pub corner: [usize; 2],
    /// The bits of the metrics's lengths.
    pub metrics: [u64; 3],
}

/// The tiles that have been drawn, shared between threads, and their total bytes. It is emptied
/// when that passes a limit.
#[derive(Default)]
pub struct TileCache(Mutex<(FxHashMap<TileKey, Arc<Tile>>, usize)>);

impl TileCache {
    pub fn get(&self, key: TileKey, draw: impl FnOnce(&TileKey) -> Tile) -> Arc<Tile> {
        if let Some(tile) = locked(&self.0).0.get(&key) {
            return tile.clone();
        }
        let tile = Arc::new(draw(&key));
        let mut cache = locked(&self.0);
        if cache.1 > CACHE_BYTES {
            *cache = Default::default();
        }
        cache.1 += tile.data.len() + size_of::<(TileKey, Tile)>();
        cache.0.insert(key, tile.clone());
        tile
    }
}

impl Tile {
    /// Rasterises the part of `drawing` that `key` names. `grid` is the grid lines' colour and
    /// thickness.
    pub fn new(key: &TileKey, drawing: &Drawing, grid: (Color, usize), table: &ColorTable) -> Self {
        let [width, height] =
            [0, 1].map(|axis| (key.size[axis] - key.corner[axis]).min(LARGEST_TILE[axis]));
        let rect = Rect {
            x: key.corner[0],
            y: key.corner[1],
            width,
            height,
        };
        let mut pixels = vec![table.background(); rect.area()];
        let places =
            || (rect.y..rect.bottom()).flat_map(|y| (rect.x..rect.right()).map(move |x| (x, y)));
        let rule = |pixels: &mut [Color]| {
            let is_line =
                |(x, y): (usize, usize)| key.lines[0] && x < grid.1 || key.lines[1] && y < grid.1;
            for (it, _) in pixels
                .iter_mut()
                .zip(places())
                .filter(|(_, at)| is_line(*at))
            {
                *it = grid.0.over(*it);
            }
        };
        let (under, over) = drawing
            .layers
            .split_at(drawing.layers.len() - usize::from(drawing.is_over_grid));
        for layer in under.iter() {
            paint(layer, rect, &mut pixels);
        }
        rule(&mut pixels);
        for layer in over.iter() {
            paint(layer, rect, &mut pixels);
        }

        let mut data = Vec::with_capacity(rect.area() * table.depth() + SPARE);
        for run in pixels.chunk_by(Color::eq) {
            data.extend(table.pixel_of(run[0]).repeat(run.len()));
        }
        let stride = width * table.depth();
        let row = |y: usize| &data[y * stride..][..stride];
        let new_rows = (1..height)
            .filter(|&y| row(y) != row(y - 1))
            .fold(1, |rows, y| rows | 1 << y);
        data.resize(data.len() + SPARE, 0);
        Self {
            data,
            stride,
            new_rows,
        }
    }
}

/// Paints `layer` on `pixels`, which are `rect` of the cell.
fn paint(layer: &Layer, rect: Rect, pixels: &mut [Color]) {
    match layer {
        Layer::Shape(color, steps) | Layer::Glyph(color, steps) => {
            let Some(mask) = coverage(steps, rect) else {
                return;
            };
            for (pixel, &share) in pixels
                .iter_mut()
                .zip(mask.data())
                .filter(|(_, share)| **share > 0)
            {
                *pixel = if share == u8::MAX {
                    *color
                } else {
                    pixel.mix(*color, f64::from(share) / 255.0)
                };
            }
        }
        Layer::Sprite(_, sprite, (left, top), (width, height)) => {
            let nearest = |pixel: usize, start: f64, length: f64, count: usize| {
                let at = (pixel as f64 + 0.5 - start) * count as f64 / length;
                (0.0..count as f64).contains(&at).then_some(at as usize)
            };
            for (y, row) in (rect.y..).zip(pixels.chunks_exact_mut(rect.width)) {
                let Some(down) = nearest(y, *top, *height, sprite.height) else {
                    continue;
                };
                for (x, pixel) in (rect.x..).zip(row) {
                    let Some(across) = nearest(x, *left, *width, sprite.width) else {
                        continue;
                    };
                    *pixel = sprite.pixels[down * sprite.width + across].over(*pixel);
                }
            }
        }
    }
}

/// How much of each pixel of `rect` the outline covers, or `None` if `steps` enclose nothing.
fn coverage(steps: &[Step], rect: Rect) -> Option<Mask> {
    let mut path = PathBuilder::new();
    for step in steps
        .iter()
        .map(|step| step.map(|(x, y): Point| (x - rect.x as f64, y - rect.y as f64)))
    {
        match step {
            Step::Move((x, y)) => path.move_to(x as f32, y as f32),
            Step::Line((x, y)) => path.line_to(x as f32, y as f32),
            Step::Curve((x1, y1), (x, y)) => path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            Step::Cubic((x1, y1), (x2, y2), (x, y)) => {
                path.cubic_to(
                    x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32,
                );
            }
        }
    }
    let mut mask = Mask::new(rect.width as u32, rect.height as u32)?;
    mask.fill_path(
        &path.finish()?,
        FillRule::Winding,
        true,
        Transform::identity(),
    );
    Some(mask)
}
