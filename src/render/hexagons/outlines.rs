//! Hexagons as polygons, for SVG and PDF.
//!
//! Neighbours of one colour share one outline. A viewer would show a hairline of the background
//! where two outlines meet, so the one that is painted first reaches under the other: in place of
//! their common side, it goes by way of the middle of the hexagon beyond.

use std::collections::BTreeMap;

use super::{Hexagon, PlacedHexagons};
use crate::model::{Cap, Color, Rect, Stretch, Tile, Tiling};
use crate::render::{ColorTable, Pen, Placement, Stroked};

/// A hexagon's corners from its middle, in half columns and thirds of a row. Each is where the side
/// towards that [neighbour](Tiling::neighbours) starts.
const CORNERS: [[i64; 2]; 6] = [[1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1], [0, -2]];
/// Lines need steps of one size both ways. These many make a half column and a third of a row.
const EVEN_STEPS: [i64; 2] = [26, 15];

/// A rectangle of hexagons with the ring around it. Its cells are numbered as [`Tiling::Hexagons`]
/// does, from an even row at or before the ring's first.
struct Block {
    own: Rect,
    hexagons: Vec<Vec<Hexagon>>,
    /// The local column and row of cell 0, 0.
    corner: Tile,
}

impl PlacedHexagons {
    /// The hexagons that may show in `rect`. They are counted from the local column and row -1, so
    /// that none is negative.
    pub fn under(&self, rect: Rect) -> Rect {
        let [left, right] = [rect.x, rect.right()].map(|x| self.across(x as f64));
        let [one, other] = [rect.y, rect.bottom()].map(|y| self.down(y as f64));
        let x = left as usize;
        let y = one.min(other) as usize;
        Rect {
            x,
            y,
            width: right as usize + 2 - x,
            height: one.max(other) as usize + 3 - y,
        }
    }

    /// The hexagons of `part`, which is one of the pieces of a rectangle from [`Self::under`]. Those
    /// are painted row after row. The background's colour is left out, unless it `fills_ground`.
    pub fn fills(&self, part: Rect, fills_ground: bool, table: &ColorTable) -> Stroked {
        let mut block = self.block(part, table);
        let ground = table.background();
        for hexagon in block.hexagons.iter_mut().flatten() {
            let is_painted =
                |color: &Color| color.alpha() > 0 && (fills_ground || *color != ground);
            *hexagon = hexagon.or(Some(ground)).filter(is_painted);
        }
        Stroked {
            placement: self.placement(&block, [1, 1]),
            clip: Some(self.slot),
            pens: block.traced(),
        }
    }

    pub fn has_grid(&self) -> bool {
        self.grid().is_some()
    }

    /// The grid's lines around the hexagons of `part`.
    pub fn lines(&self, part: Rect, table: &ColorTable) -> Stroked {
        let block = self.block(part, table);
        let placement = self.placement(&block, EVEN_STEPS);
        let outline = |cell: Tile| {
            let corners = (0..CORNERS.len()).map(|side| corner(cell, side));
            let evenly = |[x, y]: [i64; 2]| [x * EVEN_STEPS[0], y * EVEN_STEPS[1]];
            polygon(corners.map(evenly))
        };
        let pen = |(color, width): (Color, f64)| Pen {
            color,
            width: (1000.0 * width / placement.step.0).round() / 1000.0,
            cap: Cap::Square,
            is_filled: false,
            paths: block.cells().map(|(cell, _)| outline(cell)).collect(),
        };
        Stroked {
            placement,
            clip: Some(self.slot),
            pens: self.grid().map(pen).into_iter().collect(),
        }
    }

    /// Every colour that is painted in the slot, some of them many times.
    pub fn colors(&self, table: &ColorTable) -> impl Iterator<Item = Color> + use<> {
        let block = self.block(self.under(self.slot), table);
        let cells = block.hexagons.into_iter().flatten().flatten();
        cells.chain(self.style.grid)
    }

    fn block(&self, part: Rect, table: &ColorTable) -> Block {
        let ring_top = part.y as i64 - 2;
        let corner = [
            part.x as i64 - 2,
            ring_top - i64::from(self.is_offset(ring_top)),
        ];
        let own = Rect {
            x: 1,
            y: (ring_top + 1 - corner[1]) as usize,
            ..part
        };
        let rows = corner[1]..=corner[1] + own.bottom() as i64;
        let read = |row| self.hexagons(row, corner[0], own.right() + 1, table);
        Block {
            own,
            hexagons: rows.map(read).collect(),
            corner,
        }
    }

    /// For so many `steps` in a half column and in a third of a row, from the middle of the block's
    /// cell 0, 0.
    fn placement(&self, block: &Block, steps: [i64; 2]) -> Placement {
        let [width, mut height] = self.pitch();
        if self.style.is_upward {
            height = -height;
        }
        let [x, y] = [self.slot.x, self.slot.y].map(|pixels| pixels as f64);
        let [column, row] = block.corner.map(|local| local as f64 + 0.5);
        Placement {
            origin: (
                x + (column - self.across(x)) * width,
                y + (row - self.down(y)) * height,
            ),
            step: (
                width / (2 * steps[0]) as f64,
                height / (3 * steps[1]) as f64,
            ),
        }
    }
}

impl Block {
    fn at(&self, [x, y]: Tile) -> Hexagon {
        self.hexagons[y as usize][x as usize]
    }

    fn owns(&self, [x, y]: Tile) -> bool {
        let own = self.own;
        (own.x..own.right()).contains(&(x as usize))
            && (own.y..own.bottom()).contains(&(y as usize))
    }

    /// Its own cells that have a colour.
    fn cells(&self) -> impl Iterator<Item = (Tile, Color)> {
        let own = self.own;
        let row = move |y: usize| (own.x..own.right()).map(move |x| [x as i64, y as i64]);
        let cells = (own.y..own.bottom()).flat_map(row);
        cells.filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    /// A path for each colour, in the order of their channels.
    fn traced(&self) -> Vec<Pen> {
        // For each cell, a bit for each side that is in an outline already.
        let mut done = vec![vec![0u8; self.own.right()]; self.own.bottom()];
        let mut by_color: BTreeMap<[u8; 4], Vec<Vec<Stretch>>> = BTreeMap::new();
        for (cell, color) in self.cells() {
            for (side, beyond) in Tiling::Hexagons.neighbours(cell).into_iter().enumerate() {
                let is_done = done[cell[1] as usize][cell[0] as usize] >> side & 1 == 1;
                if !is_done && !self.joins(color, beyond) {
                    let outline = self.outline(cell, side, color, &mut done);
                    by_color
                        .entry(color.to_rgba())
                        .or_default()
                        .push(polygon(outline));
                }
            }
        }
        let pen = |(channels, paths)| Pen {
            color: Color::from_rgba(channels),
            width: 0.0,
            cap: Cap::Square,
            is_filled: true,
            paths,
        };
        by_color.into_iter().map(pen).collect()
    }

    /// Follows the edge of a patch of `color` from this side of this cell, until it comes back.
    fn outline(
        &self,
        mut cell: Tile,
        mut side: usize,
        color: Color,
        done: &mut [Vec<u8>],
    ) -> Vec<[i64; 2]> {
        let mut corners = Vec::new();
        loop {
            let sides_done = &mut done[cell[1] as usize][cell[0] as usize];
            if *sides_done >> side & 1 == 1 {
                return corners;
            }
            *sides_done |= 1 << side;
            let neighbours = Tiling::Hexagons.neighbours(cell);
            corners.push(corner(cell, side));
            if self.hides(color, neighbours[side]) {
                corners.push(middle(neighbours[side]));
            }
            let next_side = (side + 1) % 6;
            if self.joins(color, neighbours[next_side]) {
                cell = neighbours[next_side];
                side = (side + 5) % 6;
            } else {
                side = next_side;
            }
        }
    }

    /// Whether `cell` lies in the same outline as a neighbour of this `color`.
    fn joins(&self, color: Color, cell: Tile) -> bool {
        self.owns(cell) && self.at(cell) == Some(color)
    }

    /// Whether `cell` is painted after a neighbour of this `color`, and covers what lies under it.
    fn hides(&self, color: Color, cell: Tile) -> bool {
        let Some(other) = self.at(cell).filter(|other| other.is_opaque()) else {
            return false;
        };
        if self.owns(cell) {
            return other.to_rgba() > color.to_rgba();
        }
        let [x, y] = cell.map(|at| at as usize);
        y >= self.own.bottom() || (y >= self.own.y && x >= self.own.right())
    }
}

fn polygon(corners: impl IntoIterator<Item = [i64; 2]>) -> Vec<Stretch> {
    let places = corners.into_iter().map(|it| it.map(|at| at as f64));
    Stretch::polygon(&Vec::from_iter(places))
}

fn middle([x, y]: Tile) -> [i64; 2] {
    [2 * x + (y & 1), 3 * y]
}

fn corner(cell: Tile, side: usize) -> [i64; 2] {
    let [x, y] = middle(cell);
    [x + CORNERS[side][0], y + CORNERS[side][1]]
}
