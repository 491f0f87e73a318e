//! The links of a window of a maze, read as the ways that one can walk.
//!
//! In a weave, a *crossing* is a square with all four sides open and a tunnel between two of them.
//! The cell itself belongs to the upper passage. Whoever enters the tunnel comes out in the cell
//! beyond.

use arrayvec::ArrayVec;

use super::lattice::{LINKS, Lattice};
use super::{CellMap, EAST, SOUTH, TUNNEL_ACROSS, TUNNEL_DOWN};
use crate::model::{Tile, Tiling, Window};

/// Each cell's links, and the tiling that says where those lead.
#[derive(Clone)]
pub struct Passages {
    pub tiling: Tiling,
    pub links: CellMap<u8>,
}

impl Passages {
    pub fn lattice(&self) -> Lattice {
        Lattice {
            tiling: self.tiling,
            window: self.links.window,
        }
    }

    /// Outside the window, a cell keeps no links.
    #[inline]
    fn kept_by(&self, tile: Tile) -> u8 {
        let index = self.lattice().index(tile);
        index.map_or(0, |index| self.links.values[index])
    }

    /// Whether the side between two neighbours is open, to a passage or to a tunnel.
    #[inline]
    pub fn is_open(&self, one: Tile, other: Tile) -> bool {
        let joint = self.lattice().joint(one, other);
        self.kept_by(joint.keeper) & joint.link != 0
    }

    /// Opens the side between two neighbours in the window.
    pub fn open(&mut self, one: Tile, other: Tile) {
        let joint = self.lattice().joint(one, other);
        if let Some(index) = self.lattice().index(joint.keeper) {
            self.links.values[index] |= joint.link;
        }
    }

    /// Whether the side of `tile` toward its `neighbour` is the mouth of a tunnel under `tile`.
    #[inline]
    pub fn is_tunnel(&self, tile: Tile, neighbour: Tile) -> bool {
        self.tiling == Tiling::Squares && self.kept_by(tile) & tunnel_toward(tile, neighbour) != 0
    }

    /// Opens a tunnel from `mouth`, under its neighbour `crossing`, and gives the cell beyond.
    pub fn tunnel(&mut self, mouth: Tile, crossing: Tile) -> Tile {
        let far_mouth = opposite(mouth, crossing);
        self.open(mouth, crossing);
        self.open(crossing, far_mouth);
        if let Some(index) = self.lattice().index(crossing) {
            self.links.values[index] |= tunnel_toward(crossing, mouth);
        }
        far_mouth
    }

    /// The cells that are one step from `tile`, clockwise.
    pub fn steps_from(&self, tile: Tile) -> ArrayVec<Tile, 6> {
        let mut steps = self.lattice().neighbours(tile);
        steps.retain(|&mut next| self.is_open(tile, next) && !self.is_tunnel(tile, next));
        for next in &mut steps {
            if self.is_tunnel(*next, tile) {
                *next = opposite(tile, *next);
            }
        }
        steps
    }

    /// The same by index, for passages that do not lead out of the window.
    #[inline]
    pub fn for_each_step(&self, at: usize, mut visit: impl FnMut(usize)) {
        let lattice = self.lattice();
        if self.tiling != Tiling::Squares {
            let steps = self.steps_from(lattice.tile(at));
            return steps
                .iter()
                .flat_map(|&it| lattice.index(it))
                .for_each(visit);
        }
        // Most mazes are of squares, whose neighbours can be found without a division.
        let links = &self.links.values;
        let width = lattice.window.width;
        let own = links[at];
        let is_open = |back: usize, link: u8| at >= back && links[at - back] & link != 0;
        let ahead = |is_open: bool, stride: isize, tunnel: u8| {
            let next = at.wrapping_add_signed(stride);
            if !is_open || (own | links[next]) & tunnel == 0 {
                return is_open.then_some(next);
            }
            (own & tunnel == 0).then(|| next.wrapping_add_signed(stride))
        };
        let steps = [
            ahead(own & EAST != 0, 1, TUNNEL_ACROSS),
            ahead(own & SOUTH != 0, width as isize, TUNNEL_DOWN),
            ahead(is_open(1, EAST), -1, TUNNEL_ACROSS),
            ahead(is_open(width, SOUTH), -(width as isize), TUNNEL_DOWN),
        ];
        steps.into_iter().flatten().for_each(&mut visit);
    }

    /// The cell that `link` of cell `at` leads to, where `next` is its neighbour that way. `None` if
    /// the link is shut, or is the far end of a tunnel.
    #[inline]
    pub fn through(&self, at: usize, link: u8, next: usize) -> Option<usize> {
        let links = &self.links.values;
        let tunnel = match (self.tiling, link) {
            (Tiling::Squares, EAST) => TUNNEL_ACROSS,
            (Tiling::Squares, _) => TUNNEL_DOWN,
            _ => 0,
        };
        if links[at] & (link | tunnel) != link {
            return None;
        }
        let is_tunnel = links[next] & tunnel != 0;
        Some(if is_tunnel { 2 * next - at } else { next })
    }

    /// `way` with the crossings that it passes under, so that each cell is a neighbour of the last.
    pub fn with_tunnels(&self, way: Vec<u32>) -> Vec<u32> {
        if self.tiling != Tiling::Squares {
            return way;
        }
        let width = self.links.window.width as u32;
        let mut whole: Vec<u32> = Vec::with_capacity(way.len());
        for cell in way {
            if let Some(&last) = whole.last()
                && ![1, width].contains(&last.abs_diff(cell))
            {
                whole.push(last.midpoint(cell));
            }
            whole.push(cell);
        }
        whole
    }

    /// `way` without the crossings that it passes under.
    pub fn without_tunnels(&self, way: &[u32]) -> Vec<u32> {
        let is_under = |step: usize| {
            let [before, cell] = [way[step - 1], way[step]].map(|index| index as usize);
            let is_across = before.abs_diff(cell) == 1;
            let tunnel = if is_across {
                TUNNEL_ACROSS
            } else {
                TUNNEL_DOWN
            };
            self.tiling == Tiling::Squares && self.links.values[cell] & tunnel != 0
        };
        let steps = (0..way.len()).filter(|&step| step == 0 || !is_under(step));
        steps.map(|step| way[step]).collect()
    }

    /// Shuts every link that leads out of the window, or that has an end which is not `inside`.
    pub fn wall_in(&mut self, inside: Option<&CellMap<bool>>) {
        let lattice = self.lattice();
        let is_inside = |index: usize| inside.is_none_or(|inside| inside.values[index]);
        let Window { width, height, .. } = lattice.window;
        let is_square = lattice.tiling == Tiling::Squares;
        let tunnels = if is_square {
            TUNNEL_ACROSS | TUNNEL_DOWN
        } else {
            0
        };
        for y in 0..height {
            // With no shape, only the last row and the ends of the others have links to shut.
            let is_whole = inside.is_some() || y == height - 1;
            for x in (0..width).step_by(if is_whole { 1 } else { width.max(2) - 1 }) {
                let at = y * width + x;
                let mut kept = tunnels;
                for (link, next) in LINKS.into_iter().zip(lattice.ahead([x as i64, y as i64])) {
                    if is_inside(at) && next.is_some_and(is_inside) {
                        kept |= link;
                    }
                }
                self.links.values[at] &= kept;
            }
        }
        if self.links.values.iter().fold(0, |all, links| all | links) & tunnels == 0 {
            return;
        }
        let values = self.links.values.iter().enumerate();
        let crossings = values.filter(|&(_, links)| links & tunnels != 0);
        let mut crossings: Vec<Tile> = crossings.map(|(at, _)| lattice.tile(at)).collect();
        // Filling in one tunnel may shut a side of the next crossing.
        while let Some(tile) = crossings.pop() {
            crossings.extend(self.fill_in_broken_tunnel(tile));
        }
    }

    /// Removes any tunnel under `tile`, if one of its four sides is shut. Gives the cells at the
    /// mouths of that tunnel.
    fn fill_in_broken_tunnel(&mut self, tile: Tile) -> ArrayVec<Tile, 6> {
        let lattice = self.lattice();
        let mut mouths = lattice.neighbours(tile);
        let is_whole = mouths.iter().all(|&next| self.is_open(tile, next));
        mouths.retain(|&mut next| !is_whole && self.is_tunnel(tile, next));
        for &mouth in &mouths {
            let joint = lattice.joint(tile, mouth);
            for (keeper, bit) in [
                (joint.keeper, joint.link),
                (tile, tunnel_toward(tile, mouth)),
            ] {
                if let Some(index) = lattice.index(keeper) {
                    self.links.values[index] &= !bit;
                }
            }
        }
        mouths
    }
}

fn tunnel_toward(tile: Tile, neighbour: Tile) -> u8 {
    if tile[1] == neighbour[1] {
        TUNNEL_ACROSS
    } else {
        TUNNEL_DOWN
    }
}

/// The square on the other side of `middle` from `tile`.
pub fn opposite(tile: Tile, middle: Tile) -> Tile {
    [0, 1].map(|axis| 2 * middle[axis] - tile[axis])
}
