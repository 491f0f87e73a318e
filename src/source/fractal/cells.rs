//! Finds the cells of any window of any step of the fractal, without building the whole step.
//!
//! A block's kind follows from its parent's kind and its place in the parent. So the kinds at
//! chosen columns and rows need only the kinds at their parents' columns and rows, and so on up to
//! the roots. Nothing between the chosen ones is visited. The last few generations are drawn once
//! for each kind, as tiles to copy from.

use std::sync::{Arc, OnceLock};

use super::growth::{BlockKind, Growth, Tiling};
use super::motif::Motif;
use crate::model::{Axis, BACKGROUND, Region, Window};

/// Tiles are at least this wide where the step allows, so that copying a row is worth its overhead.
const TILE_SIDE: usize = 48;

/// One step of the fractal, late enough to be a grid of blocks that grow independently. It caches a
/// tile of cells for each kind of block.
pub struct TiledStep {
    pub growth: Arc<Growth>,
    pub step: u64,
    pub generation: u32,
    pub phase: usize,
    pub side: u128,
    /// The generations that a tile holds.
    tile_depth: u32,
    tile_side: usize,
    tiles: Vec<OnceLock<Motif>>,
}

impl TiledStep {
    pub fn new(
        growth: &Arc<Growth>,
        step: u64,
        tiling: &Tiling,
        generation: u32,
        phase: usize,
        side: u128,
    ) -> Self {
        let mut tile_depth = 0;
        let mut tile_side = tiling.faces[phase][0].side;
        while tile_depth < generation
            && tile_side < TILE_SIDE
            && tile_side * tiling.factor <= 8 * TILE_SIDE
        {
            (tile_depth, tile_side) = (tile_depth + 1, tile_side * tiling.factor);
        }
        let growth = Arc::clone(growth);
        let tiles = vec![OnceLock::new(); tiling.kinds()];
        Self {
            growth,
            step,
            generation,
            phase,
            side,
            tile_depth,
            tile_side,
            tiles,
        }
    }

    pub fn tiling(&self) -> &Tiling {
        self.growth
            .tiling
            .as_ref()
            .expect("a tiled step has a tiling")
    }

    /// The kinds of the blocks of `generation` where `columns` cross `rows`. Both must rise.
    pub fn kinds_at(&self, generation: u32, columns: &[u128], rows: &[u128]) -> Vec<BlockKind> {
        let tiling = self.tiling();
        if generation == 0 {
            let root = |row: u128, column: u128| {
                tiling.roots[row as usize * tiling.root_side + column as usize]
            };
            return rows
                .iter()
                .flat_map(|&row| columns.iter().map(move |&column| root(row, column)))
                .collect();
        }
        let factor = tiling.factor;
        let across = Grouping::new(columns.iter().copied(), factor);
        let down = Grouping::new(rows.iter().copied(), factor);
        let parents = self.kinds_at(generation - 1, &across.groups, &down.groups);
        let mut kinds = Vec::with_capacity(columns.len() * rows.len());
        for &(parent_row, y) in &down.members {
            let parents =
                &parents[parent_row as usize * across.groups.len()..][..across.groups.len()];
            let children = &tiling.children[y as usize * factor..];
            let child = |&(parent, x): &(u32, u32)| {
                children[usize::from(parents[parent as usize]) * factor * factor + x as usize]
            };
            kinds.extend(across.members.iter().map(child));
        }
        kinds
    }

    fn tile(&self, kind: BlockKind) -> &Motif {
        self.tiles[usize::from(kind)].get_or_init(|| {
            let tiling = self.tiling();
            let mut blocks = tiling.faces[self.phase][..tiling.recurring].to_vec();
            let grown = |kind: usize, blocks: &[Motif]| {
                let parts: Vec<&Motif> = tiling
                    .children_of(kind)
                    .iter()
                    .map(|&child| &blocks[usize::from(child)])
                    .collect();
                Motif::join(tiling.factor, &parts)
            };
            for _ in 1..self.tile_depth {
                blocks = (0..tiling.recurring)
                    .map(|kind| grown(kind, &blocks))
                    .collect();
            }
            match self.tile_depth {
                0 => tiling.faces[self.phase][usize::from(kind)].clone(),
                _ => grown(kind.into(), &blocks),
            }
        })
    }

    fn tiles_at(&self, columns: &[u128], rows: &[u128]) -> Vec<&[u8]> {
        let kinds = self.kinds_at(self.generation - self.tile_depth, columns, rows);
        kinds
            .into_iter()
            .map(|kind| &self.tile(kind).cells[..])
            .collect()
    }

    pub fn copy_tiles(&self, window: Window, out: &mut [u8]) {
        let inside = window.clipped(Region::between(0, 0, self.side as i128, self.side as i128));
        if inside != Some(window) {
            out.fill(BACKGROUND);
        }
        let Some(Window {
            x,
            y,
            width,
            height,
        }) = inside
        else {
            return;
        };
        let side = self.tile_side;
        let tile_range = |start: i128, length: usize| {
            start as u128 / side as u128..=(start as u128 + length as u128 - 1) / side as u128
        };
        let (columns, rows): (Vec<u128>, Vec<u128>) = (
            tile_range(x, width).collect(),
            tile_range(y, height).collect(),
        );
        let tiles = self.tiles_at(&columns, &rows);
        let skip_x = (x % side as i128) as usize;
        let skip_y = (y % side as i128) as usize;
        for line in 0..height {
            let row = (skip_y + line) / side;
            let tile_y = (skip_y + line) % side;
            let mut rest = &mut out[window.offset(x, y + line as i128)..][..width];
            let mut skip = skip_x;
            for tile in &tiles[row * columns.len()..][..columns.len()] {
                let (part, after) = rest.split_at_mut(rest.len().min(side - skip));
                part.copy_from_slice(&tile[tile_y * side + skip..][..part.len()]);
                (rest, skip) = (after, 0);
            }
        }
    }

    pub fn pick_from_tiles(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        out.fill(BACKGROUND);
        let group_inside = |axis: &Axis| {
            let before = axis.cells().take_while(|&cell| cell < 0).count();
            let inside = axis
                .cells()
                .skip(before)
                .map(|cell| cell as u128)
                .take_while(|&cell| cell < self.side);
            (before, Grouping::new(inside, self.tile_side))
        };
        let (left, across) = group_inside(x);
        let (top, down) = group_inside(y);
        let tiles = self.tiles_at(&across.groups, &down.groups);
        for (&(row, tile_y), pixels) in down
            .members
            .iter()
            .zip(out.chunks_exact_mut(x.len()).skip(top))
        {
            let tiles = &tiles[row as usize * across.groups.len()..];
            let start = tile_y as usize * self.tile_side;
            for (&(column, tile_x), pixel) in across.members.iter().zip(&mut pixels[left..]) {
                *pixel = tiles[column as usize][start + tile_x as usize];
            }
        }
    }
}

/// Rising coordinates, sorted into groups of `size` consecutive ones.
pub struct Grouping {
    /// The groups that have members.
    pub groups: Vec<u128>,
    /// For each coordinate, the index of its group and its place in it.
    pub members: Vec<(u32, u32)>,
}

impl Grouping {
    pub fn new(coordinates: impl Iterator<Item = u128>, size: usize) -> Self {
        let mut groups = Vec::new();
        let member = |coordinate: u128| {
            let group = coordinate / size as u128;
            if groups.last() != Some(&group) {
                groups.push(group);
            }
            (
                groups.len() as u32 - 1,
                (coordinate - group * size as u128) as u32,
            )
        };
        let members = coordinates.map(member).collect();
        Self { groups, members }
    }
}
