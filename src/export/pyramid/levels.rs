//! The geometry of a pyramid. Level 0 is one pixel, and each level has twice the sides of the one
//! before.

use crate::model::Rect;

/// With the overlap a tile is 256 pixels a side. These are the format's customary figures.
pub const TILE_SIDE: usize = 254;
pub const OVERLAP: usize = 1;
/// The levels in a group, whose finest is then 2048 pixels a side.
pub const TIER_LEVELS: u32 = 4;

#[derive(Debug, Clone, Copy)]
pub struct Levels {
    width: usize,
    height: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile {
    pub level: u32,
    pub column: usize,
    pub row: usize,
}

/// A tile, and all the tiles under it down to the level `base`.
#[derive(Debug, Clone, Copy)]
pub struct TileGroup {
    pub crown: Tile,
    pub base: u32,
    /// Groups of the same levels form a tier. Tier 0 holds the full-size level.
    pub tier: usize,
}

impl Levels {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// The full-size level.
    pub fn finest(self) -> u32 {
        self.width.max(self.height).next_power_of_two().ilog2()
    }

    /// The whole picture at `level`.
    pub fn rect(self, level: u32) -> Rect {
        let factor = 1 << (self.finest() - level);
        Rect::sized(self.width.div_ceil(factor), self.height.div_ceil(factor))
    }

    /// The pixels of `level` that `tile` covers, with its overlap.
    pub fn rect_under(self, tile: Tile, level: u32) -> Rect {
        let (x, y) = (tile.column * TILE_SIDE, tile.row * TILE_SIDE);
        let left = x.saturating_sub(OVERLAP);
        let top = y.saturating_sub(OVERLAP);
        let own = Rect {
            x: left,
            y: top,
            width: x + TILE_SIDE + OVERLAP - left,
            height: y + TILE_SIDE + OVERLAP - top,
        };
        enlarged(own, level - tile.level, self.rect(level))
    }

    pub fn tile_count(self) -> usize {
        (0..=self.finest()).map(|level| self.tiles_at(level)).sum()
    }

    pub fn tier_count(self) -> usize {
        self.tiers().len()
    }

    pub fn group_count(self) -> usize {
        self.tiers()
            .iter()
            .map(|&(crown, _)| self.tiles_at(crown))
            .sum()
    }

    /// The coarsest groups come first, since they may take longest.
    pub fn group(self, mut index: usize) -> TileGroup {
        for (tier, (level, base)) in self.tiers().into_iter().enumerate().rev() {
            let (columns, rows) = self.grid(level);
            if index < columns * rows {
                return TileGroup {
                    crown: Tile {
                        level,
                        column: index % columns,
                        row: index / columns,
                    },
                    base,
                    tier,
                };
            }
            index -= columns * rows;
        }
        unreachable!("the index is less than the count of groups")
    }

    /// Finest level first.
    pub fn tiles_in(self, TileGroup { crown, base, .. }: TileGroup) -> impl Iterator<Item = Tile> {
        (crown.level..=base).rev().flat_map(move |level| {
            let (columns, rows) = self.grid(level);
            let one = Rect {
                x: crown.column,
                y: crown.row,
                width: 1,
                height: 1,
            };
            let places = enlarged(one, level - crown.level, Rect::sized(columns, rows));
            (places.y..places.bottom()).flat_map(move |row| {
                (places.x..places.right()).map(move |column| Tile { level, column, row })
            })
        })
    }

    /// The crown's level and the base of each tier. The first that is crowned by a single tile goes
    /// on to level 0.
    fn tiers(self) -> Vec<(u32, u32)> {
        let mut tiers = Vec::new();
        let mut base = self.finest();
        while let Some(crown) = base
            .checked_sub(TIER_LEVELS - 1)
            .filter(|&crown| self.tiles_at(crown) > 1)
        {
            tiers.push((crown, base));
            base = crown - 1;
        }
        tiers.push((0, base));
        tiers
    }

    /// Tiles across and down.
    fn grid(self, level: u32) -> (usize, usize) {
        let Rect { width, height, .. } = self.rect(level);
        (width.div_ceil(TILE_SIDE), height.div_ceil(TILE_SIDE))
    }

    fn tiles_at(self, level: u32) -> usize {
        let (columns, rows) = self.grid(level);
        columns * rows
    }
}

/// `rect` doubled so many times, and cut off where `whole` ends.
pub fn enlarged(rect: Rect, doublings: u32, whole: Rect) -> Rect {
    let (x, y) = (rect.x << doublings, rect.y << doublings);
    let right = (rect.right() << doublings).min(whole.width);
    let bottom = (rect.bottom() << doublings).min(whole.height);
    Rect {
        x,
        y,
        width: right - x,
        height: bottom - y,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn groups_hold_every_tile_once_with_all_of_its_pixels() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let [width, height] =
                [70_000, 9000].map(|most| (random.usize(..most) >> random.u32(..14)) + 1);
            let (levels, mut seen) = (Levels::new(width, height), HashSet::new());
            for group in (0..levels.group_count()).map(|index| levels.group(index)) {
                for tile in levels.tiles_in(group) {
                    let rect = levels.rect_under(tile, tile.level);
                    assert_eq!(
                        rect.intersection(levels.rect_under(group.crown, tile.level)),
                        Some(rect)
                    );
                    assert!(seen.insert(tile));
                }
            }
            assert_eq!(seen.len(), levels.tile_count(), "{width}x{height}");
        }
    }
}
