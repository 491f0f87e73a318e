//! Spanning trees of single districts, carved in place on a sheet of labels.
//!
//! A district is given by its centre. Its sites lie less than one spacing from there, and the sheet reaches a whole
//! spacing, so no walk needs to watch for the sheet's edge. Nothing depends on where in the sheet the district lies.

use super::super::hash::Stream;
use super::super::plane::{EAST, SOUTH, Sheet, Side};

/// Stands in for the label of a site that is already in its tree.
const TAKEN: u8 = u8::MAX;

/// For a roll of a 12-sided die and a set of sides, one of those sides. 12 is fair to sets of 1 to 4.
const PICK: [[u8; 16]; 12] = {
    let mut table = [[0; 16]; 12];
    let mut entry = 0;
    while entry < 12 * 15 {
        let (roll, set) = (entry / 15, entry % 15 + 1);
        let (mut rest, mut skips) = (set as u8, roll % usize::count_ones(set) as usize);
        while skips > 0 {
            (rest, skips) = (rest & (rest - 1), skips - 1);
        }
        table[roll][set] = rest.trailing_zeros() as u8;
        entry += 1;
    }
    table
};

pub struct Carver<'a> {
    labels: &'a [u8],
    width: usize,
    spacing: usize,
    /// The labels, but [`TAKEN`] where a tree has reached.
    free: Vec<u8>,
    /// The stack of the winding walk.
    forks: Vec<u32>,
    /// The side by which the uniform walk last left each site.
    exits: Vec<u8>,
    pub links: Vec<u8>,
}

impl<'a> Carver<'a> {
    pub fn new(labels: &'a Sheet<u8>, spacing: usize) -> Self {
        let (width, labels) = (labels.window.width, &labels.values[..]);
        let (forks, links) = (vec![0; 4 * spacing * spacing], vec![0; labels.len()]);
        Self { labels, width, spacing, free: labels.to_vec(), forks, exits: Vec::new(), links }
    }

    /// A depth-first walk that backs up at dead ends, which makes long corridors.
    pub fn winding(&mut self, centre: usize, random: &mut Stream) {
        let (label, width) = (self.labels[centre], self.width);
        let (free, forks) = (&mut self.free[..], &mut self.forks[..]);
        let links = &mut self.links[..free.len()];
        let strides = Side::strides(width);
        let (mut at, mut depth) = (centre, 0);
        free[at] = TAKEN;
        loop {
            let is_free = |side: usize| usize::from(free[at.wrapping_add(strides[side])] == label) << side;
            let open = is_free(0) | is_free(1) | is_free(2) | is_free(3);
            if open == 0 {
                let Some(shallower) = usize::checked_sub(depth, 1) else { return };
                (at, depth) = (forks[shallower] as usize, shallower);
                continue;
            }
            // Only a site with another way to go is worth coming back to.
            forks[depth] = at as u32;
            depth += usize::from(open & (open - 1) != 0);
            let side = usize::from(PICK[random.draw().below(12)][open] & 3);
            let next = at.wrapping_add(strides[side]);
            links[at.min(next)] |= 1 << (side & 1);
            free[next] = TAKEN;
            at = next;
        }
    }

    /// Wilson's algorithm, which picks evenly among all the trees and so makes many short dead ends.
    pub fn uniform(&mut self, centre: usize, random: &mut Stream) {
        self.grow_uniformly(centre, centre, None, random);
    }

    /// The same, but the centre has one link. The eight sites around it must be in the district.
    pub fn uniform_with_dead_end(&mut self, centre: usize, random: &mut Stream) {
        let side = random.draw().below(4);
        let root = centre.wrapping_add(Side::strides(self.width)[side]);
        self.links[centre.min(root)] |= 1 << (side & 1);
        self.grow_uniformly(centre, root, Some(centre), random);
    }

    /// From each site outside the tree, wanders until it meets the tree, and adds that path without its loops.
    fn grow_uniformly(&mut self, centre: usize, root: usize, shunned: Option<usize>, random: &mut Stream) {
        let (label, strides, shunned) = (self.labels[centre], Side::strides(self.width), shunned.unwrap_or(usize::MAX));
        self.exits.resize(self.labels.len(), 0);
        let (labels, free, exits) = (self.labels, &mut self.free[..], &mut self.exits[..]);
        (free[centre], free[root]) = (TAKEN, TAKEN);
        let (corner, side) = (centre - (self.spacing - 1) * (self.width + 1), 2 * self.spacing - 1);
        for row in (0..side).map(|row| corner + row * self.width) {
            for start in row..row + side {
                let mut at = start;
                while free[at] == label {
                    let side = (random.draw().0 >> 62) as usize;
                    let next = at.wrapping_add(strides[side]);
                    exits[at] = side as u8;
                    at = std::hint::select_unpredictable((labels[next] == label) & (next != shunned), next, at);
                }
                at = start;
                while free[at] == label {
                    let next = at.wrapping_add(strides[usize::from(exits[at] & 3)]);
                    self.links[at.min(next)] |= 1 << (exits[at] & 1);
                    (free[at], at) = (TAKEN, next);
                }
            }
        }
    }

    /// Knocks out about one wall in fifty, but never the last one that holds up a post.
    pub fn add_loops(&mut self, centre: usize, random: &mut Stream) {
        const TRIES: usize = 200;
        let (label, width, reach) = (self.labels[centre], self.width, self.spacing - 2);
        for _ in 0..TRIES {
            let mut offset = || random.draw().below(2 * reach + 1);
            let at = centre - reach * (width + 1) + offset() * width + offset();
            let (link, ahead, aside) = [(EAST, 1, width), (SOUTH, width, 1)][random.draw().below(2)];
            let is_inside = [at - aside, at, at + aside]
                .iter()
                .all(|&site| self.labels[site] == label && self.labels[site + ahead] == label);
            // The walls at the post below and to the right of `site`.
            let walls = |site: usize| {
                let around = [(site, EAST), (site, SOUTH), (site + 1, SOUTH), (site + width, EAST)];
                around.iter().filter(|&&(site, link)| self.links[site] & link == 0).count()
            };
            if is_inside && walls(at) > 1 && walls(at - aside) > 1 {
                self.links[at] |= link;
            }
        }
    }
}
