//! A bounded cache of carved tiles, which threads fill together.
//!
//! Carving needs a margin of whole districts, so it pays only in large blocks, while encoders ask
//! for thin strips. Threads on neighbouring strips want the same row of tiles at once. Each first
//! makes the tiles that no other has claimed, and only then waits for the rest.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use crate::model::{Rect, Window, locked};
use crate::source::maze::plane::{CellMap, EAST, SOUTH, TILE};

/// A tile's side in spots: its cells, and the walls to their right and below.
const SIDE: usize = 2 * TILE;
/// The tiles that are kept, which take 16 MiB, unless three rows of a wider picture need more.
const KEPT: usize = 512;

/// A bit for each spot of a tile.
pub struct Bitmap(Box<[[u8; SIDE / 8]]>);

/// Eight bits as eight bytes.
const SPREAD: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut bit = 0;
    while bit < 8 * 256 {
        table[bit / 8][bit % 8] = ((bit / 8) >> (bit % 8)) as u8 & 1;
        bit += 1;
    }
    table
};

impl Bitmap {
    pub fn blank() -> Self {
        Self(vec![[0; SIDE / 8]; SIDE].into())
    }

    /// The walls and posts of a tile's links.
    pub fn of_walls(links: &CellMap<u8>) -> Self {
        // The product gathers the low bits of four bytes at the even places of the top byte.
        let shut = |four: u32, link: u8| {
            ((!(four / u32::from(link)) & 0x0101_0101).wrapping_mul(0x0104_1040) >> 24) as u8
        };
        let mut bitmap = Self::blank();
        for ([beside, below], links) in bitmap
            .0
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(links.values.chunks_exact(TILE))
        {
            for ((beside, below), &four) in beside.iter_mut().zip(below).zip(links.as_chunks().0) {
                *beside = shut(u32::from_le_bytes(four), EAST) << 1;
                *below = shut(u32::from_le_bytes(four), SOUTH) | 0b1010_1010;
            }
        }
        bitmap
    }

    /// Each of a tile's links and tunnels, at the four spots of its cell in the order of their bits.
    pub fn of_links(links: &CellMap<u8>) -> Self {
        let mut bitmap = Self::blank();
        let rows = bitmap.0.as_chunks_mut().0.iter_mut();
        for ([upper, lower], links) in rows.zip(links.values.chunks_exact(TILE)) {
            for (column, &links) in links.iter().enumerate() {
                let shift = 2 * (column % 4);
                upper[column / 4] |= (links & 3) << shift;
                lower[column / 4] |= (links >> 2) << shift;
            }
        }
        bitmap
    }

    /// Sets the bit of one spot, or does nothing if that is outside the tile.
    pub fn set(&mut self, column: i128, row: i128) {
        if [column, row]
            .iter()
            .all(|place| (0..SIDE as i128).contains(place))
        {
            self.0[row as usize][column as usize / 8] |= 1 << (column & 7);
        }
    }
}

#[derive(Default)]
struct Slot {
    is_claimed: AtomicBool,
    /// `None` inside for a tile with nothing in it.
    bitmap: OnceLock<Option<Bitmap>>,
}

#[derive(Default)]
struct Shelf {
    /// Each slot, with the time when it was last asked for.
    slots: FxHashMap<(i128, i128), (Arc<Slot>, u64)>,
    clock: u64,
    widest: usize,
}

/// Keeps bitmaps of square parts of a maze's walls or of a route, and drops those that were least
/// recently used.
#[derive(Default)]
pub struct TileCache {
    shelf: Mutex<Shelf>,
}

impl TileCache {
    /// Hands `put` each stretch of `out` with its bits, as 0 and 1. `make` gets the cells of a tile
    /// that is missing.
    pub fn read(
        &self,
        spots: Window,
        out: &mut [u8],
        make: impl Fn(Window) -> Option<Bitmap>,
        put: impl Fn(&mut [u8], &[u8]),
    ) {
        let columns: Vec<_> = cut(spots.x, spots.width).collect();
        let mut bits = [[0; 8]; SIDE / 8];
        for (tile_y, y, height, top) in cut(spots.y, spots.height) {
            let slots = self.slots(columns.iter().map(|&(tile_x, ..)| (tile_x, tile_y)));
            let cells = |tile_x| Window {
                x: tile_x * TILE as i128,
                y: tile_y * TILE as i128,
                width: TILE,
                height: TILE,
            };
            for (slot, &(tile_x, ..)) in slots.iter().zip(&columns) {
                if !slot.is_claimed.swap(true, Ordering::Relaxed) {
                    slot.bitmap.get_or_init(|| make(cells(tile_x)));
                }
            }
            for (slot, &(tile_x, x, width, left)) in slots.iter().zip(&columns) {
                let Some(bitmap) = slot.bitmap.get_or_init(|| make(cells(tile_x))) else {
                    continue;
                };
                let part = Rect {
                    x,
                    y,
                    width,
                    height,
                };
                let bytes = part.x / 8..part.right().div_ceil(8);
                for (row, out) in bitmap.0[part.y..part.bottom()]
                    .iter()
                    .zip(out[top * spots.width..].chunks_mut(spots.width))
                {
                    for (bits, &byte) in bits[bytes.clone()].iter_mut().zip(&row[bytes.clone()]) {
                        *bits = SPREAD[usize::from(byte)];
                    }
                    put(
                        &mut out[left..][..width],
                        &bits.as_flattened()[part.x..part.right()],
                    );
                }
            }
        }
    }

    /// The links of `cells`, from bitmaps [of those](Bitmap::of_links) that `carve` gives.
    pub fn links(&self, cells: Window, carve: impl Fn(Window) -> CellMap<u8>) -> CellMap<u8> {
        let spots = Window {
            x: 2 * cells.x + 1,
            y: 2 * cells.y + 1,
            width: 2 * cells.width,
            height: 2 * cells.height,
        };
        let mut bits = vec![0; spots.area()];
        let make = |tile: Window| Some(Bitmap::of_links(&carve(tile)));
        self.read(spots, &mut bits, make, <[u8]>::copy_from_slice);
        let mut values = Vec::with_capacity(cells.area());
        for rows in bits.chunks_exact(2 * spots.width) {
            let (upper, lower) = rows.as_chunks().0.split_at(cells.width);
            let links = |([one, two], [four, eight]): (&[u8; 2], &[u8; 2])| {
                one | two << 1 | four << 2 | eight << 3
            };
            values.extend(upper.iter().zip(lower).map(links));
        }
        CellMap {
            window: cells,
            values,
        }
    }

    fn slots(&self, places: impl ExactSizeIterator<Item = (i128, i128)>) -> Vec<Arc<Slot>> {
        let shelf = &mut *locked(&self.shelf);
        shelf.widest = shelf.widest.max(places.len());
        let take = |place| {
            let (slot, last_used) = shelf.slots.entry(place).or_default();
            shelf.clock += 1;
            *last_used = shelf.clock;
            Arc::clone(slot)
        };
        let slots = places.map(take).collect();
        let room = KEPT.max(3 * shelf.widest);
        if shelf.slots.len() > room {
            let mut times: Vec<u64> = shelf.slots.values().map(|&(_, time)| time).collect();
            let oldest_kept = *times
                .select_nth_unstable(shelf.slots.len() - room * 3 / 4)
                .1;
            shelf.slots.retain(|_, &mut (_, time)| time >= oldest_kept);
        }
        slots
    }
}

/// Cuts a run of spots at the tiles. Each piece is its tile, its start in that, its length, and its
/// start in the run.
fn cut(first: i128, length: usize) -> impl Iterator<Item = (i128, usize, usize, usize)> {
    // A tile starts at the spot of its first cell, which is odd.
    let tile = (first - 1).div_euclid(SIDE as i128);
    let skipped = (first - 1).rem_euclid(SIDE as i128) as usize;
    (0..(skipped + length).div_ceil(SIDE)).map(move |index| {
        let start = (index * SIDE).max(skipped);
        let end = ((index + 1) * SIDE).min(skipped + length);
        (
            tile + index as i128,
            start % SIDE,
            end - start,
            start - skipped,
        )
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn threads_make_each_tile_of_a_picture_once_and_old_ones_go() {
        let (tiles, made) = (TileCache::default(), AtomicUsize::new(0));
        let make = |_| (made.fetch_add(1, Ordering::SeqCst) == usize::MAX).then(Bitmap::blank);
        let width = 300 * SIDE;
        for y in (0..10).map(|row| 1 + row * SIDE as i128) {
            std::thread::scope(|scope| {
                for strip in 0..4 {
                    let (tiles, window) = (
                        &tiles,
                        Window {
                            x: 1,
                            y: y + strip,
                            width,
                            height: 1,
                        },
                    );
                    scope.spawn(move || {
                        tiles.read(window, &mut vec![0; width], make, <[u8]>::copy_from_slice)
                    });
                }
            });
        }
        assert_eq!(made.into_inner(), 3000);
        assert!(tiles.shelf.into_inner().unwrap().slots.len() <= 900);
    }
}
