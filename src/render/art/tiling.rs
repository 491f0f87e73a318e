//! Any rectangle of a panel's pixels, copied together from tiles.
//!
//! A cell has the pixels whose centres lie in it, as under the nearest filter. So its size follows
//! from the whole axis, and no way of cutting the picture can change it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Art;
use super::drawing::Motif;
use super::tile::{LARGEST_TILE, SPARE, Tile, TileKey};
use crate::model::{Axis, Color, Rect, Window};
use crate::render::panel::PlacedPanel;
use crate::render::{Band, ColorTable};

/// The part of one tile that shows along one axis.
struct Piece {
    cell: i128,
    /// The cell's pixels, and the first of them that the tile holds.
    size: usize,
    corner: usize,
    /// Of the tile's pixels.
    shown: Range<usize>,
}

fn pieces(axis: &Axis, pixels: Range<usize>, longest: usize) -> Vec<Piece> {
    // The nudge settles an edge on a pixel's centre the same way for every cell.
    let edge = |cell: i128| (axis.pixel_of(cell) - 0.5 - 1e-6).ceil() as i64;
    let mut cell = axis
        .slice(pixels.start..pixels.start + 1)
        .cells()
        .next()
        .unwrap_or(0)
        - 1;
    let (mut pieces, mut at, mut bounds) =
        (Vec::new(), pixels.start as i64, edge(cell)..edge(cell + 1));
    while at < pixels.end as i64 {
        while bounds.end <= at {
            cell += 1;
            bounds = bounds.end..edge(cell + 1);
        }
        let (size, within) = (
            (bounds.end - bounds.start) as usize,
            (at - bounds.start) as usize,
        );
        let corner = within / longest * longest;
        let length = (size.min(corner + longest) - within).min(pixels.end - at as usize);
        pieces.push(Piece {
            cell,
            size,
            corner,
            shown: within - corner..within - corner + length,
        });
        at += length as i64;
    }
    pieces
}

impl Art {
    /// The pixels of `rect`, which lies in the slot of `panel`; or `None` if its cells stay flat.
    pub fn pixels(&self, panel: &PlacedPanel, rect: Rect, table: &ColorTable) -> Option<Band> {
        let gauge = self.gauge(panel)?;
        let columns = pieces(
            &panel.x,
            rect.x - panel.slot.x..rect.right() - panel.slot.x,
            LARGEST_TILE[0],
        );
        let rows = pieces(
            &panel.y,
            rect.y - panel.slot.y..rect.bottom() - panel.slot.y,
            LARGEST_TILE[1],
        );
        let reach = |pieces: &[Piece]| {
            (
                pieces[0].cell,
                (pieces[pieces.len() - 1].cell - pieces[0].cell + 1) as usize,
            )
        };
        let ((x, width), (y, height)) = (reach(&columns), reach(&rows));
        let survey = self.survey(
            panel,
            Window {
                x,
                y,
                width,
                height,
            },
            table,
        );
        let draw = |key: &TileKey| {
            let drawing = self.drawing(&key.motif, (key.size[0] as f64, key.size[1] as f64), gauge);
            Tile::new(
                key,
                &drawing,
                (self.grid.unwrap_or(Color::TRANSPARENT), gauge.line as usize),
                table,
            )
        };

        let mut band = Band {
            width: rect.width,
            depth: table.depth(),
            data: Vec::new(),
            repeats: Vec::new(),
        };
        // The shared cache has a lock and long keys, so it is asked once for each tile.
        let (mut tiles, mut known) = (Vec::new(), FxHashMap::default());
        for row in &rows {
            let mut latest = None;
            let pick = |column: &Piece| {
                let offset = survey.window.offset(column.cell, row.cell);
                let (corners, lines) = (
                    self.corners(&survey, offset),
                    self.lines(column.cell, row.cell),
                );
                let (size, corner) = ([column.size, row.size], [column.corner, row.corner]);
                let key = (survey.kinds[offset], corners, lines, size, corner);
                if let Some((_, index)) = latest.filter(|(latest, _)| *latest == key) {
                    return index;
                }
                let index = *known.entry(key).or_insert_with(|| {
                    let motif = Motif {
                        look: survey.look(offset).clone(),
                        corners,
                        tucks: [false; 3],
                    };
                    let gauge = [gauge.radius, gauge.em, gauge.line].map(f64::to_bits);
                    tiles.push(self.tiles.get(
                        TileKey {
                            motif,
                            lines,
                            size,
                            corner,
                            gauge,
                        },
                        draw,
                    ));
                    tiles.len() - 1
                });
                latest.insert((key, index)).1
            };
            let picks: Vec<usize> = columns.iter().map(pick).collect();
            append(&mut band, &tiles, &picks, &columns, row);
        }
        Some(band)
    }
}

/// Adds one row of tiles under `band`. Each of `picks` is the place in `tiles` of the one for a
/// column.
fn append(band: &mut Band, tiles: &[Arc<Tile>], picks: &[usize], columns: &[Piece], row: &Piece) {
    let (depth, stride) = (band.depth, band.width * band.depth);
    let new_rows = picks.iter().fold(1 << row.shown.start, |rows, &pick| {
        rows | tiles[pick].new_rows
    });
    let distinct: Vec<usize> = row
        .shown
        .clone()
        .filter(|y| new_rows >> y & 1 == 1)
        .collect();
    let ends = distinct[1..].iter().chain([&row.shown.end]);
    band.repeats.extend(
        distinct
            .iter()
            .zip(ends)
            .map(|(start, end)| (end - start) as u32),
    );
    let cut = |(&pick, column): (&usize, &Piece)| {
        (
            &tiles[pick].data[column.shown.start * depth..],
            tiles[pick].stride,
            column.shown.len() * depth,
        )
    };
    let cuts: Vec<(&[u8], usize, usize)> = picks.iter().zip(columns).map(cut).collect();
    let mut at = band.data.len();
    band.data.resize(at + distinct.len() * stride + SPARE, 0);
    for y in distinct {
        for &(data, stride, length) in &cuts {
            // One store of a fixed size is far quicker, and the next tile overwrites what is too
            // much.
            if length <= SPARE {
                band.data[at..at + SPARE].copy_from_slice(&data[y * stride..][..SPARE]);
            } else {
                band.data[at..at + length].copy_from_slice(&data[y * stride..][..length]);
            }
            at += length;
        }
    }
    band.data.truncate(at);
}
