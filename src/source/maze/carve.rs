//! Carves a spanning tree over some cells of any tiling: a district of an endless maze, or a whole
//! maze of rings.
//!
//! Plain squares have a faster carver of their own, in [`organic`](super::organic).

use arrayvec::ArrayVec;

use super::hash::Random;
use super::plane::{Passages, opposite};
use super::union_find::UnionFind;
use crate::model::{Tile, Tiling};

/// A winding passage goes along a ring so many times as often as across it.
const FAVOURED: usize = 3;
/// One cell in this many is tried as a crossing in a bushy weave, and as the start of a loop.
const CROSSING_RARITY: usize = 4;
const LOOP_RARITY: usize = 25;

/// How passages are carved.
#[derive(Debug, Clone, Copy, Default)]
pub struct Texture {
    /// Many short dead ends, in place of long corridors.
    pub is_bushy: bool,
    /// More than one way between cells.
    pub has_loops: bool,
    /// Passages that cross, which only squares can have.
    pub is_woven: bool,
}

/// Cells that are in one piece, and that have no links yet.
struct Plot<'a> {
    passages: &'a mut Passages,
    tiles: &'a [Tile],
    /// The least column and row of those, and the rectangle of their places in `tiles` from there.
    corner: Tile,
    width: usize,
    numbers: Vec<Option<u32>>,
    random: Random,
}

/// Joins `tiles` to each other. They must be in one piece.
pub fn carve(passages: &mut Passages, tiles: &[Tile], texture: Texture, random: Random) {
    let along = |axis: usize| tiles.iter().map(move |tile| tile[axis]);
    let corner = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let [width, height] =
        [0, 1].map(|axis| (along(axis).max().unwrap_or(0) + 1 - corner[axis]) as usize);
    let mut numbers = vec![None; width * height];
    for ([x, y], number) in tiles.iter().zip(0..) {
        numbers[(y - corner[1]) as usize * width + (x - corner[0]) as usize] = Some(number);
    }
    let mut plot = Plot {
        passages,
        tiles,
        corner,
        width,
        numbers,
        random,
    };
    if texture.is_bushy {
        plot.carve_bushy(texture.is_woven);
    } else {
        plot.carve_winding(texture.is_woven);
    }
    if texture.has_loops {
        plot.add_loops();
    }
}

impl Plot<'_> {
    fn number(&self, tile: Tile) -> Option<usize> {
        let column = usize::try_from(tile[0] - self.corner[0])
            .ok()
            .filter(|&it| it < self.width)?;
        let row = usize::try_from(tile[1] - self.corner[1]).ok()?;
        Some((*self.numbers.get(row * self.width + column)?)? as usize)
    }

    fn any_tile(&mut self) -> Tile {
        self.tiles[self.random.draw().below(self.tiles.len())]
    }

    /// A depth-first walk that backs up at dead ends, which makes long corridors.
    fn carve_winding(&mut self, is_woven: bool) {
        let lattice = self.passages.lattice();
        let is_ring = matches!(lattice.tiling, Tiling::Rings(_));
        let mut is_visited = vec![false; self.tiles.len()];
        let mut trail = vec![self.any_tile()];
        while let Some(&tile) = trail.last() {
            let roll = self.random.draw();
            is_visited[self.number(tile).expect("the walk stays in the plot")] = true;
            let is_free = |tile: Tile| self.number(tile).is_some_and(|number| !is_visited[number]);
            // A way is listed as often as it is favoured.
            let mut ways = ArrayVec::<Tile, { 6 * FAVOURED }>::new();
            for next in lattice.neighbours(tile) {
                let favour = if is_free(next) {
                    if is_ring && next[1] == tile[1] {
                        FAVOURED
                    } else {
                        1
                    }
                } else if is_woven && is_free(opposite(tile, next)) && self.runs_across(tile, next)
                {
                    1
                } else {
                    0
                };
                ways.extend(std::iter::repeat_n(next, favour));
            }
            if ways.is_empty() {
                trail.pop();
                continue;
            }
            let next = ways[roll.below(ways.len())];
            if is_free(next) {
                self.passages.open(tile, next);
                trail.push(next);
            } else {
                trail.push(self.passages.tunnel(tile, next));
            }
        }
    }

    /// Whether the square `crossing` is a straight passage that runs across the way from `mouth`.
    fn runs_across(&self, mouth: Tile, crossing: Tile) -> bool {
        let sides = self.passages.lattice().neighbours(crossing);
        let is_as_needed = |&side: &Tile| {
            let is_across = side[0] != mouth[0] && side[1] != mouth[1];
            self.passages.is_open(crossing, side) == is_across
        };
        self.number(crossing).is_some() && sides.iter().all(is_as_needed)
    }

    /// Kruskal's algorithm, which opens walls in any order unless that would close a loop. It makes
    /// many short dead ends.
    fn carve_bushy(&mut self, is_woven: bool) {
        let lattice = self.passages.lattice();
        let mut pieces = UnionFind::new(self.tiles.len());
        if is_woven {
            for _ in 0..self.tiles.len() / CROSSING_RARITY {
                self.try_crossing(&mut pieces);
            }
        }
        let mut walls = Vec::new();
        for (number, &tile) in self.tiles.iter().enumerate() {
            for next in lattice.ahead(tile).into_iter().flatten() {
                if let Some(other) = self.number(lattice.tile(next)) {
                    walls.push((self.random.draw().0, number, other));
                }
            }
        }
        walls.sort_unstable();
        for (_, one, other) in walls {
            let [tile, next] = [self.tiles[one], self.tiles[other]];
            if !self.passages.is_open(tile, next) && pieces.merge(one, other) {
                self.passages.open(tile, next);
            }
        }
    }

    /// Makes a crossing of a random square, if it is untouched and that closes no loop.
    fn try_crossing(&mut self, pieces: &mut UnionFind) {
        let tile = self.any_tile();
        let mut sides = self.passages.lattice().neighbours(tile);
        sides.rotate_left(self.random.draw().below(2));
        let mut ends = ArrayVec::<usize, 4>::new();
        for &side in &sides {
            match self.number(side).map(|number| pieces.find(number)) {
                Some(piece) if !self.passages.is_open(tile, side) && !ends.contains(&piece) => {
                    ends.push(piece)
                }
                _ => return,
            }
        }
        let own = self.number(tile).expect("it is one of the plot's");
        self.passages.tunnel(sides[0], tile);
        pieces.merge(ends[0], ends[2]);
        for upper in [1, 3] {
            self.passages.open(tile, sides[upper]);
            pieces.merge(own, ends[upper]);
        }
    }

    /// Opens a few more walls, but none that would make a loop round just one corner.
    fn add_loops(&mut self) {
        let lattice = self.passages.lattice();
        for _ in 0..self.tiles.len() / LOOP_RARITY {
            let tile = self.any_tile();
            let mut walls = lattice.neighbours(tile);
            walls.retain(|&mut it| self.number(it).is_some() && !self.passages.is_open(tile, it));
            let next = walls.get(self.random.draw().below(walls.len()));
            if let Some(&next) = next.filter(|&&next| !self.is_near(tile, next)) {
                self.passages.open(tile, next);
            }
        }
    }

    /// Whether the way between two cells is no longer than one round a corner of any tiling.
    fn is_near(&self, start: Tile, goal: Tile) -> bool {
        const STEPS_ROUND_A_CORNER: usize = 5;
        let mut reached = vec![start];
        for _ in 0..STEPS_ROUND_A_CORNER {
            for index in 0..reached.len() {
                for next in self.passages.steps_from(reached[index]) {
                    if !reached.contains(&next) {
                        reached.push(next);
                    }
                }
            }
        }
        reached.contains(&goal)
    }
}
