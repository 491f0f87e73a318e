//! Covering each colour's cells with few rectangles, so that no hairline shows between them.
//!
//! A run of two or more cells across is one rectangle, which grows downward while the rows repeat
//! it. A cell that is alone in its row is covered by the whole run down through it. So a ruling's
//! lines become long rectangles both ways.
//!
//! A viewer that smooths edges lets the page show through where two paths only meet. So each colour
//! also reaches half way under any neighbour that is painted after it, and hides it: a higher
//! swatch, a later block, or the ink.

use std::ops::Range;

use super::{Fill, Layer, Rectangle};
use crate::model::{Color, INK, for_each_run};

/// Columns and rows of a block.
type Cells = [Range<usize>; 2];

/// Some cells to be covered, and the ring of neighbours around them where the panel goes on.
pub struct CellBlock<'a> {
    /// With the ring, row after row.
    pub values: &'a [u8],
    /// Where each column and each row begins, and where the last ends.
    pub edges: [&'a [i64]; 2],
    /// Without the ring.
    pub own: Cells,
    /// The colour of each value, which is transparent for those that are not to be painted.
    pub colors: &'a [Color],
}

impl CellBlock<'_> {
    /// In the order of painting.
    pub fn fills(&self, layer: Layer) -> Vec<Fill> {
        let fill = |(value, cover): (u8, Vec<Cells>)| {
            let mut rectangles = Vec::with_capacity(cover.len());
            for cells in cover {
                self.tuck_in(value, cells, &mut rectangles);
            }
            rectangles.retain(|rectangle| rectangle.width > 0 && rectangle.height > 0);
            Fill {
                color: self.colors[usize::from(value)],
                rectangles,
            }
        };
        (0..=u8::MAX)
            .zip(self.covers(layer))
            .map(fill)
            .filter(|fill| !fill.rectangles.is_empty())
            .collect()
    }

    fn count(&self, axis: usize) -> usize {
        self.edges[axis].len() - 1
    }

    fn at(&self, [x, y]: [usize; 2]) -> u8 {
        self.values[y * self.count(0) + x]
    }

    /// The rectangles of each value.
    fn covers(&self, layer: Layer) -> Vec<Vec<Cells>> {
        let [columns, rows] = &self.own;
        let mut covers: Vec<Vec<Cells>> = vec![Vec::new(); self.colors.len()];
        // For each column: the last run across that began there, and the end of the last run down.
        let mut across = vec![usize::MAX; columns.end];
        let mut down = vec![0; columns.end];
        for y in rows.clone() {
            for_each_run(
                &self.values[y * self.count(0)..][columns.clone()],
                |value, run| {
                    let x = columns.start + run.start;
                    let end = columns.start + run.end;
                    if (value == INK) != (layer == Layer::Ink)
                        || self.colors[usize::from(value)].alpha() == 0
                    {
                        return;
                    }
                    let cover = &mut covers[usize::from(value)];
                    if run.len() > 1 {
                        match cover
                            .get_mut(across[x])
                            .filter(|above| above[0] == (x..end) && above[1].end == y)
                        {
                            Some(above) => above[1].end += 1,
                            None => {
                                across[x] = cover.len();
                                cover.push([x..end, y..y + 1]);
                            }
                        }
                    } else if down[x] <= y {
                        let is_same = |y: &usize| self.at([x, *y]) == value;
                        down[x] = y + (y..rows.end).take_while(is_same).count();
                        cover.push([
                            x..end,
                            y - (rows.start..y).rev().take_while(is_same).count()..down[x],
                        ]);
                    }
                },
            );
        }
        covers
    }

    /// Whether `cell` will hide anything of `value` that is painted there now.
    fn hides(&self, cell: [usize; 2], value: u8) -> bool {
        let [x, y] = cell;
        let [columns, rows] = &self.own;
        let other = self.at(cell);
        let is_later = match columns.contains(&x) && rows.contains(&y) {
            _ if (value == INK) != (other == INK) => other == INK,
            true => other > value,
            false => y >= rows.end || (y >= rows.start && x >= columns.end),
        };
        is_later && self.colors[usize::from(other)].is_opaque()
    }

    /// Adds the rectangle of `cells`. A side moves out whole where it can, and elsewhere gets
    /// flaps.
    fn tuck_in(&self, value: u8, mut cells: Cells, rectangles: &mut Vec<Rectangle>) {
        let mut bounds = [0, 1].map(|axis| {
            [
                self.edges[axis][cells[axis].start],
                self.edges[axis][cells[axis].end],
            ]
        });
        if value == INK && (0..2).all(|axis| cells[axis].end < self.own[axis].end) {
            return rectangles.push(Rectangle::between(bounds));
        }
        let core = cells.clone();
        for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let beyond = if side == 0 {
                core[axis].start.wrapping_sub(1)
            } else {
                core[axis].end
            };
            if beyond >= self.count(axis) {
                continue;
            }
            let cell = |along: usize| {
                if axis == 0 {
                    [beyond, along]
                } else {
                    [along, beyond]
                }
            };
            let hides = |along: usize| self.hides(cell(along), value);
            if !core[1 - axis].clone().any(hides) {
                continue;
            }
            let start = self.edges[axis][beyond];
            let end = self.edges[axis][beyond + 1];
            let reach = if side == 0 {
                end - (end - start + 1) / 2
            } else {
                start + (end - start + 1) / 2
            };
            let is_own = |along: usize| {
                self.at(cell(along)) == value
                    && self.own[axis].contains(&beyond)
                    && self.own[1 - axis].contains(&along)
            };
            if cells[1 - axis]
                .clone()
                .all(|along| hides(along) || is_own(along))
            {
                bounds[axis][side] = reach;
                cells[axis] = cells[axis].start.min(beyond)..cells[axis].end.max(beyond + 1);
                continue;
            }
            let mut along = core[1 - axis].start;
            while along < core[1 - axis].end {
                let length = (along..core[1 - axis].end)
                    .take_while(|&along| hides(along))
                    .count();
                if length > 0 {
                    let mut flap = bounds;
                    flap[axis][side] = reach;
                    flap[axis][1 - side] =
                        self.edges[axis][[core[axis].end, core[axis].start][side]];
                    flap[1 - axis] = [
                        self.edges[1 - axis][along],
                        self.edges[1 - axis][along + length],
                    ];
                    rectangles.push(Rectangle::between(flap));
                }
                along += length + 1;
            }
        }
        rectangles.push(Rectangle::between(bounds));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLORS: [Color; 5] = [
        Color::TRANSPARENT,
        Color::BLACK,
        Color::rgb(9, 0, 0),
        Color::rgba(0, 9, 0, 128),
        Color::rgb(0, 0, 9),
    ];

    /// The colours painted at each half cell, in order, when the grid is cut into blocks of `side`.
    fn painted(values: &[u8], width: usize, side: usize) -> Vec<Vec<Color>> {
        let height = values.len() / width;
        let edges =
            [width, height].map(|cells| (0..=2 * cells as i64).step_by(2).collect::<Vec<_>>());
        let mut layers = vec![Vec::new(); 4 * values.len()];
        let corners = (0..height)
            .step_by(side)
            .flat_map(|y| (0..width).step_by(side).map(move |x| (x, y)));
        for (layer, (x, y)) in [Layer::Colors, Layer::Ink]
            .into_iter()
            .flat_map(|layer| corners.clone().map(move |at| (layer, at)))
        {
            let own = [x..(x + side).min(width), y..(y + side).min(height)];
            for fill in (CellBlock {
                values,
                edges: [&edges[0], &edges[1]],
                own,
                colors: &COLORS,
            })
            .fills(layer)
            {
                for (index, layers) in layers.iter_mut().enumerate() {
                    let (x, y) = ((index % (2 * width)) as i64, (index / (2 * width)) as i64);
                    let holds = |rectangle: &Rectangle| {
                        (rectangle.x..rectangle.x + rectangle.width).contains(&x)
                            && (rectangle.y..rectangle.y + rectangle.height).contains(&y)
                    };
                    layers.extend(fill.rectangles.iter().any(holds).then_some(fill.color));
                }
            }
        }
        layers
    }

    #[test]
    fn each_cell_shows_its_colour_and_opaque_neighbours_overlap() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..300 {
            let (width, height, side) = (
                random.usize(1..12),
                random.usize(1..12),
                random.usize(1..14),
            );
            let (usual, kinds) = (random.u8(..5), random.u8(2..6));
            let value = |_| {
                if random.bool() {
                    usual
                } else {
                    random.u8(..kinds)
                }
            };
            let values: Vec<u8> = (0..width * height).map(value).collect();
            let layers = painted(&values, width, side);
            let color = |index: usize| {
                COLORS[usize::from(values[index / (4 * width) * width + index % (2 * width) / 2])]
            };
            for (index, own) in layers.iter().enumerate() {
                match color(index).alpha() {
                    0 => assert_eq!(own[..], []),
                    255 => assert_eq!(own.last(), Some(&color(index))),
                    _ => assert_eq!(own[..], [color(index)]),
                }
                let right = Some(index + 1).filter(|right| right % (2 * width) > 0);
                for next in right
                    .into_iter()
                    .chain([index + 2 * width])
                    .filter(|&next| next < layers.len())
                {
                    if color(index).is_opaque() && color(next).is_opaque() {
                        assert!(
                            own.iter().any(|under| layers[next].contains(under)),
                            "{values:?} at {index}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn lines_that_cross_are_two_rectangles() {
        let values = [0, 1, 0, 1, 1, 1, 0, 1, 0];
        let edges = &[0, 1, 2, 3][..];
        let fills = CellBlock {
            values: &values,
            edges: [edges; 2],
            own: [0..3, 0..3],
            colors: &COLORS,
        }
        .fills(Layer::Ink);
        assert_eq!(
            fills[0].rectangles,
            [
                Rectangle::between([[1, 2], [0, 3]]),
                Rectangle::between([[0, 3], [1, 2]])
            ]
        );
    }
}
