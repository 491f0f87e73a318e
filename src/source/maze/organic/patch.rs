//! Carves a rectangle of whole [districts](super) of an organic maze. Each site is labelled with
//! its district, and the doors between districts are still shut.

use super::carve::{Board, add_loops};
use super::{Organic, level_of, zoom};
use crate::model::{Tile, Tiling, Window};
use crate::source::maze::carve::carve;
use crate::source::maze::hash::Decision;
use crate::source::maze::plane::{Cell, CellMap, Passages};

/// The passages of a block of neighbouring districts in one tier, with a map of which district each
/// site belongs to.
pub struct DistrictPatch {
    pub tier: u32,
    /// The owners of the districts that are carved.
    pub owners: Window,
    /// Those owners and one more all round, whose districts show in part. A label is an index into
    /// this window.
    pub ring: Window,
    /// The label of each site's owner.
    pub labels: CellMap<u8>,
    /// Those of tier 0 join cells, of which a site may have two.
    pub passages: Passages,
}

impl DistrictPatch {
    pub fn carve(maze: &Organic, tier: u32, owners: Window) -> Self {
        let ring = Window {
            x: owners.x - 1,
            y: owners.y - 1,
            width: owners.width + 2,
            height: owners.height + 2,
        };
        debug_assert!(ring.area() < usize::from(u8::MAX));
        let levels = level_of(tier)..level_of(tier + 1);
        let spacing = 1 << levels.len();
        let labels = CellMap {
            window: ring,
            values: (0..ring.area() as u8).collect(),
        };
        let labels = levels.rev().fold(labels, |labels, level| {
            zoom::spread(maze.seed, level, &labels)
        });
        let cells_in_site = maze.cells_in_site(tier);
        let cells = Window {
            x: labels.window.x * cells_in_site as i128,
            width: labels.window.width * cells_in_site,
            ..labels.window
        };
        let mut passages = Passages {
            tiling: if tier == 0 {
                maze.tiling
            } else {
                Tiling::Squares
            },
            links: CellMap::blank(cells),
        };
        let texture = maze.texture;
        let is_plain = tier > 0 || (maze.tiling == Tiling::Squares && !texture.is_woven);
        let hash = maze.seed.to(Decision::Carve, tier);
        for (column, row) in
            (1..=owners.height).flat_map(|row| (1..=owners.width).map(move |column| (column, row)))
        {
            let owner: Cell = (ring.x + column as i128, ring.y + row as i128);
            let centre = (row * labels.window.width + column) * spacing;
            let random = hash.at(owner).stream();
            if !is_plain {
                let tiles = tiles_of(&labels, centre, spacing, cells_in_site);
                carve(&mut passages, &tiles, texture, random);
                continue;
            }
            let mut board = Board::new(&labels, centre, spacing);
            match tier {
                0 if texture.is_bushy => board.carve_uniform(random),
                0 => board.carve_winding(random),
                // With the origin a dead end in every tier, the tree has one way out to infinity,
                // not two, and so the labyrinth that runs round it is one line.
                _ if owner == (0, 0) => board.carve_uniform_with_dead_end(random),
                _ => board.carve_uniform(random),
            }
            board.copy_to(&mut passages.links);
            if texture.has_loops && tier == 0 {
                add_loops(
                    &labels,
                    &mut passages.links.values,
                    centre,
                    spacing,
                    maze.seed.to(Decision::Loop, tier).at(owner).stream(),
                );
            }
        }
        Self {
            tier,
            owners,
            ring,
            labels,
            passages,
        }
    }

    /// How many sites apart the owners are.
    pub fn spacing(&self) -> usize {
        1 << (level_of(self.tier + 1) - level_of(self.tier))
    }
}

/// The cells of the district around index `centre` of `labels`, row after row.
fn tiles_of(
    labels: &CellMap<u8>,
    centre: usize,
    spacing: usize,
    cells_in_site: usize,
) -> Vec<Tile> {
    let width = labels.window.width;
    let near = |middle: usize| middle + 1 - spacing..middle + spacing;
    let mut tiles = Vec::new();
    for row in near(centre / width) {
        for column in near(centre % width) {
            if labels.values[row * width + column] == labels.values[centre] {
                let cells = column * cells_in_site..(column + 1) * cells_in_site;
                tiles.extend(cells.map(|x| [x as i64, row as i64]));
            }
        }
    }
    tiles
}
