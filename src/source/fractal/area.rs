//! The lit share of each pixel, at a cost that follows the pixels and not the cells. With colours,
//! each symbol is lit to some degree from -1 to 1, and one channel is summed at a time.
//!
//! Take blocks about as large as a pixel. For a point inside a block, the lit area above it and to
//! its left is:
//!
//! ```text
//!   W W | X        W  whole children, from their shares
//!   W W | X        X  children cut by x alone, worked out once for each column of pixels
//!   ----+--        Y  children cut by y alone, once for each row
//!   Y Y | c        c  the child that holds the point: the same question, one generation on
//! ```
//!
//! A pixel is the usual four-corner difference of that sum. Refining stops when the rest cannot
//! move half a shade.

use super::cells::TiledStep;
use crate::model::{Axis, Position};

/// Blocks cut by an edge are refined until a pixel is this many times as wide.
const EDGE_DETAIL: f64 = 1024.0;
/// The same for blocks that hold a corner, whose error is the square.
const CORNER_DETAIL: f64 = 64.0;
/// A sparse fractal's share falls towards 0 with each step. This much still shows as one shade.
const FAINTEST: f64 = 1e-6;

/// The blocks of one size, and how they divide.
struct Level {
    /// In cells.
    side: u128,
    factor: usize,
    /// The children of each kind, as kinds of the next level.
    children: Vec<u16>,
    /// The lit share of each kind.
    shares: Vec<f64>,
}

/// The levels of `step`, from its roots down to single cells.
fn levels(step: &TiledStep, degrees: &[f64]) -> Vec<Level> {
    let tiling = step.tiling();
    let faces = &tiling.faces[step.phase];
    let mut levels = vec![Level {
        side: 1,
        factor: 1,
        children: Vec::new(),
        shares: degrees.to_vec(),
    }];
    for generation in (0..=step.generation).rev() {
        let kinds = if generation == 0 {
            tiling.kinds()
        } else {
            tiling.recurring
        };
        let (factor, children): (usize, Vec<u16>) = match generation == step.generation {
            true => (
                faces[0].side,
                faces[..kinds]
                    .iter()
                    .flat_map(|face| &face.cells)
                    .map(|&cell| u16::from(cell))
                    .collect(),
            ),
            false => (
                tiling.factor,
                tiling.children[..kinds * tiling.factor * tiling.factor].to_vec(),
            ),
        };
        let below = &levels[levels.len() - 1];
        let mean = |family: &[u16]| {
            family
                .iter()
                .map(|&child| below.shares[usize::from(child)])
                .sum::<f64>()
                / family.len() as f64
        };
        let shares = children.chunks_exact(factor * factor).map(mean).collect();
        levels.push(Level {
            side: below.side * factor as u128,
            factor,
            children,
            shares,
        });
    }
    levels.reverse();
    levels
}

/// For each size of block, from the smallest: its side, and the most that its kinds differ in their
/// share of a symbol.
pub fn contrasts(step: &TiledStep) -> Vec<(f64, f64)> {
    let range = |shares: &[f64]| {
        shares.iter().fold(0.0, |a: f64, &b| a.max(b))
            - shares.iter().fold(1.0, |a: f64, &b| a.min(b))
    };
    let of_symbol = |symbol: usize| -> Vec<(f64, f64)> {
        let degrees: Vec<f64> = (0..step.growth.symbols)
            .map(|other| f64::from(other == symbol))
            .collect();
        levels(step, &degrees)
            .iter()
            .rev()
            .map(|level| (level.side as f64, range(&level.shares)))
            .collect()
    };
    (2..step.growth.symbols)
        .map(of_symbol)
        .fold(of_symbol(1), |most, more| {
            most.into_iter()
                .zip(more)
                .map(|((side, most), (_, more))| (side, most.max(more)))
                .collect()
        })
}

/// The lit share of each pixel, row after row.
pub fn lit_shares(step: &TiledStep, degrees: &[f64], x: &Axis, y: &Axis) -> Vec<f64> {
    let pixel_width = x.units_per_pixel();
    let pixel_height = y.units_per_pixel();
    let all = levels(step, degrees);
    let larger_than = |side: f64| {
        all.iter()
            .take_while(|level| level.side as f64 > side)
            .count()
    };
    let generation = larger_than(pixel_width.max(pixel_height))
        .saturating_sub(1)
        .min(step.generation as usize);
    let last_level = |detail: f64| {
        larger_than(pixel_width.min(pixel_height) / detail).clamp(generation, all.len() - 1)
    };
    let levels = &all[generation..=last_level(EDGE_DETAIL)];
    let corner_depth = last_level(CORNER_DETAIL) - generation;

    let across = Cuts::new(x, step.side, levels, corner_depth, Direction::Across);
    let down = Cuts::new(y, step.side, levels, corner_depth, Direction::Down);
    let kinds = step.kinds_at(generation as u32, &across.blocks, &down.blocks);
    let kind = |column: usize, row: usize| usize::from(kinds[row * across.blocks.len() + column]);
    let corners = Corners::new(levels, corner_depth);
    let corner_row = |top: &Cut| -> Vec<f64> {
        across
            .cuts
            .iter()
            .map(|left| corners.lit_before(kind(left.block, top.block), left, top))
            .collect()
    };

    let pixels_in_block =
        (levels[0].side as f64 / pixel_width) * (levels[0].side as f64 / pixel_height);
    let noise = levels[0]
        .shares
        .iter()
        .fold(0.0, |most: f64, &share| most.max(share.abs()))
        * 1e-10;
    let mut shares = Vec::with_capacity(x.len() * y.len());
    let mut above = corner_row(&down.cuts[0]);
    for [top, bottom] in down.cuts.windows(2).map(|pair| [&pair[0], &pair[1]]) {
        let below = corner_row(bottom);
        for (at, [left, right]) in across
            .cuts
            .windows(2)
            .map(|pair| [&pair[0], &pair[1]])
            .enumerate()
        {
            let mut lit = below[at + 1] - below[at] - above[at + 1] + above[at];
            for column in left.block..right.block {
                lit +=
                    bottom.before[kind(column, bottom.block)] - top.before[kind(column, top.block)];
            }
            for row in top.block..bottom.block {
                lit += right.before[kind(right.block, row)] - left.before[kind(left.block, row)];
                lit += (left.block..right.block)
                    .map(|column| levels[0].shares[kind(column, row)])
                    .sum::<f64>();
            }
            let share = lit * pixels_in_block;
            shares.push(if share.abs() > noise {
                share.abs().clamp(FAINTEST, 1.0).copysign(share)
            } else {
                0.0
            });
        }
        above = below;
    }
    shares
}

#[derive(Clone, Copy)]
enum Direction {
    Across,
    Down,
}

/// Where the pixels' edges along one axis cut the blocks.
struct Cuts {
    /// The consecutive blocks in view.
    blocks: Vec<u128>,
    cuts: Vec<Cut>,
}

struct Cut {
    /// An index into the blocks in view.
    block: usize,
    /// For each kind, the lit share of the block that lies before the cut.
    before: Vec<f64>,
    /// For each level that corners visit, the child that the cut passes through.
    digits: Vec<usize>,
    /// Where the cut lies in the block at which corners stop, from 0 to 1.
    rest: f64,
    /// By level, kind and `n`: the lit area before the cut in the first `n` children along it, in
    /// top-level blocks.
    strips: Vec<f64>,
}

impl Cuts {
    fn new(
        axis: &Axis,
        side: u128,
        levels: &[Level],
        corner_depth: usize,
        direction: Direction,
    ) -> Self {
        let block_side = levels[0].side;
        let place = |edge: Position| {
            let edge = edge.clamp(Position::whole(0), Position::whole(side as i128));
            let block = (edge.cell as u128).min(side - 1) / block_side;
            (
                block,
                (edge - Position::whole((block * block_side) as i128)).to_f64() / block_side as f64,
            )
        };
        let places: Vec<(u128, f64)> = axis.edges().map(place).collect();
        let (first, last) = (places[0].0, places[places.len() - 1].0);
        let cut = |&(block, along): &(u128, f64)| {
            Cut::new(
                (block - first) as usize,
                along,
                levels,
                corner_depth,
                direction,
            )
        };
        Self {
            blocks: (first..=last).collect(),
            cuts: places.iter().map(cut).collect(),
        }
    }
}

impl Cut {
    fn new(
        block: usize,
        along: f64,
        levels: &[Level],
        corner_depth: usize,
        direction: Direction,
    ) -> Self {
        let last = levels.len() - 1;
        let mut digits = Vec::with_capacity(last);
        let mut rests = vec![along];
        for level in &levels[..last] {
            let scaled = rests[digits.len()] * level.factor as f64;
            let digit = (scaled as usize).min(level.factor - 1);
            digits.push(digit);
            rests.push(scaled - digit as f64);
        }
        let mut before: Vec<f64> = levels[last]
            .shares
            .iter()
            .map(|share| share * rests[last])
            .collect();
        let mut strips = vec![0.0; levels[..corner_depth].iter().map(Level::strip_count).sum()];
        let mut strips_end = strips.len();
        for depth in (0..last).rev() {
            let level = &levels[depth];
            let below = &levels[depth + 1];
            let digit = digits[depth];
            let factor = level.factor;
            let child = |kind: usize, along: usize, beside: usize| {
                let (x, y) = match direction {
                    Direction::Across => (along, beside),
                    Direction::Down => (beside, along),
                };
                usize::from(level.children[(kind * factor + y) * factor + x])
            };
            if depth < corner_depth {
                strips_end -= level.strip_count();
                let area = (below.side as f64 / levels[0].side as f64).powi(2);
                for (kind, strip) in strips[strips_end..][..level.strip_count()]
                    .chunks_exact_mut(factor)
                    .enumerate()
                {
                    (1..factor).for_each(|n| {
                        strip[n] = strip[n - 1] + before[child(kind, digit, n - 1)] * area
                    });
                }
            }
            let line = |kind: usize, beside: usize| {
                before[child(kind, digit, beside)]
                    + (0..digit)
                        .map(|along| below.shares[child(kind, along, beside)])
                        .sum::<f64>()
            };
            let mean = |kind: usize| {
                (0..factor).map(|beside| line(kind, beside)).sum::<f64>() / (factor * factor) as f64
            };
            before = (0..level.shares.len()).map(mean).collect();
        }
        digits.truncate(corner_depth);
        Self {
            block,
            before,
            digits,
            rest: rests[corner_depth],
            strips,
        }
    }
}

impl Level {
    fn strip_count(&self) -> usize {
        self.shares.len() * self.factor
    }
}

/// What every corner shares.
struct Corners<'a> {
    levels: &'a [Level],
    /// By level, kind and child: the lit area of the whole children above it and to its left, in
    /// top-level blocks.
    wholes: Vec<Vec<f64>>,
    /// The area of a block at which corners stop.
    last_area: f64,
}

impl<'a> Corners<'a> {
    fn new(levels: &'a [Level], depth: usize) -> Self {
        let area = |level: &Level| (level.side as f64 / levels[0].side as f64).powi(2);
        let summed = |pair: &[Level]| {
            let factor = pair[0].factor;
            let below = &pair[1];
            let mut sums = vec![0.0; pair[0].children.len()];
            for at in (0..sums.len())
                .filter(|at| at % factor > 0 && !(at / factor).is_multiple_of(factor))
            {
                let diagonal = at - factor - 1;
                let lit = below.shares[usize::from(pair[0].children[diagonal])] * area(below);
                sums[at] = sums[at - 1] + sums[at - factor] - sums[diagonal] + lit;
            }
            sums
        };
        Self {
            levels,
            wholes: levels[..=depth].windows(2).map(summed).collect(),
            last_area: area(&levels[depth]),
        }
    }

    /// The lit share of a block of `kind` that lies before both cuts.
    fn lit_before(&self, mut kind: usize, left: &Cut, top: &Cut) -> f64 {
        let mut lit = 0.0;
        let mut strips = 0;
        for ((level, wholes), (&x, &y)) in self
            .levels
            .iter()
            .zip(&self.wholes)
            .zip(left.digits.iter().zip(&top.digits))
        {
            let strip = strips + kind * level.factor;
            let child = (kind * level.factor + y) * level.factor + x;
            lit += wholes[child] + left.strips[strip + y] + top.strips[strip + x];
            (kind, strips) = (level.children[child].into(), strips + level.strip_count());
        }
        lit + self.levels[self.wholes.len()].shares[kind] * left.rest * top.rest * self.last_area
    }
}
