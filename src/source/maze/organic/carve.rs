//! The spanning tree of one district.
//!
//! Nearly all the time that a maze takes is spent here. So the district is first copied to a small
//! board of fixed size, where strides are constants and no index needs a check, and a step is a few
//! loads and one table look-up.

use std::hint::select_unpredictable;

use crate::source::maze::hash::Random;
use crate::source::maze::plane::{CellMap, EAST, SOUTH};

/// A district is at most 63 sites wide, so one empty column serves both of its sides.
const WIDTH: usize = 64;
const SITES: usize = WIDTH * WIDTH;
const STRIDES: [i8; 4] = [1, WIDTH as i8, -1, -(WIDTH as i8)];

const OUTSIDE: u8 = 0;
const FREE: u8 = 1;
/// Only the uniform walk tells this from [`OUTSIDE`].
const IN_TREE: u8 = 2;

/// For a random byte and a set of sides, the stride to one of those sides.
static PICK: [[i8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut entry = 0;
    while entry < 256 * 15 {
        let roll = entry / 15;
        let set = entry % 15 + 1;
        let mut rest = set;
        let mut skips = roll % usize::count_ones(set) as usize;
        while skips > 0 {
            (rest, skips) = (rest & (rest - 1), skips - 1);
        }
        table[roll][set] = STRIDES[rest.trailing_zeros() as usize];
        entry += 1;
    }
    table
};

/// The sites, between two empty rows.
const SLOTS: usize = SITES + 2 * WIDTH;

/// The slot of `site`. The remainder changes nothing, but shows the compiler that it is in range.
fn slot(site: usize) -> usize {
    site % SITES + WIDTH
}

fn step(site: usize, stride: i8) -> usize {
    site.wrapping_add_signed(stride.into())
}

/// A scratch grid of 64x64 sites on which one district's passages are carved, and then copied out.
pub struct Board {
    states: [u8; SLOTS],
    /// The stride from each site of the tree toward its root.
    parents: [i8; SLOTS],
    /// The rows and columns in use, and the index in the sheet of the first.
    side: usize,
    corner: usize,
    centre: usize,
}

impl Board {
    /// The district around index `centre` of `labels`. Its sites lie less than `spacing` from
    /// there.
    pub fn new(labels: &CellMap<u8>, centre: usize, spacing: usize) -> Self {
        let label = labels.values[centre];
        let width = labels.window.width;
        let side = 2 * spacing;
        let corner = centre - spacing * (width + 1);
        let centre = spacing * (WIDTH + 1);
        let mut board = Self {
            states: [OUTSIDE; SLOTS],
            parents: [0; SLOTS],
            side,
            corner,
            centre,
        };
        for (states, labels) in board.states[WIDTH..]
            .chunks_mut(WIDTH)
            .zip(labels.values[corner..].chunks(width))
            .take(side)
        {
            states[..side]
                .iter_mut()
                .zip(labels)
                .for_each(|(state, &other)| *state = u8::from(other == label));
        }
        board
    }

    /// A depth-first walk that backs up at dead ends, which makes long corridors.
    pub fn carve_winding(&mut self, mut random: Random) {
        let mut forks = [0u16; SITES];
        let mut depth = 0;
        let mut at = self.centre;
        loop {
            self.states[slot(at)] = OUTSIDE;
            let is_free =
                |side: usize| usize::from(self.states[step(slot(at), STRIDES[side])]) << side;
            let open = is_free(0) + is_free(1) + is_free(2) + is_free(3);
            if open == 0 {
                let Some(shallower) = usize::checked_sub(depth, 1) else {
                    return;
                };
                (at, depth) = (forks[shallower % SITES].into(), shallower);
                continue;
            }
            // Only a site with another way to go is worth coming back to.
            forks[depth % SITES] = at as u16;
            depth += usize::from(open & (open - 1) != 0);
            let stride = PICK[usize::from(random.byte())][open];
            at = step(at, stride);
            self.parents[slot(at)] = stride.wrapping_neg();
        }
    }

    /// Wilson's algorithm, which picks evenly among all the trees and so makes many short dead
    /// ends.
    pub fn carve_uniform(&mut self, random: Random) {
        self.grow_from(self.centre, random);
    }

    /// Like `carve_uniform`, but the centre has one link. The eight sites around it must be in the
    /// district.
    pub fn carve_uniform_with_dead_end(&mut self, mut random: Random) {
        let stride = STRIDES[random.draw().below(4)];
        (
            self.states[slot(self.centre)],
            self.parents[slot(self.centre)],
        ) = (OUTSIDE, stride);
        self.grow_from(step(self.centre, stride), random);
    }

    /// From each site outside the tree, wanders until it meets the tree, and adds that path without
    /// its loops.
    fn grow_from(&mut self, root: usize, mut random: Random) {
        self.states[slot(root)] = IN_TREE;
        for row in (0..self.side).map(|row| row * WIDTH) {
            for start in row..row + self.side {
                let mut at = start;
                while self.states[slot(at)] == FREE {
                    let stride = STRIDES[usize::from(random.byte() >> 6)];
                    self.parents[slot(at)] = stride;
                    at = select_unpredictable(
                        self.states[slot(step(at, stride))] == OUTSIDE,
                        at,
                        step(at, stride),
                    );
                }
                at = start;
                while self.states[slot(at)] == FREE {
                    self.states[slot(at)] = IN_TREE;
                    at = step(at, self.parents[slot(at)]);
                }
            }
        }
    }

    /// Adds the tree to `links`, which has the window of the labels.
    pub fn copy_to(&self, links: &mut CellMap<u8>) {
        for (row, links) in links.values[self.corner..]
            .chunks_mut(links.window.width)
            .take(self.side)
            .enumerate()
        {
            let [own, east, south] = [0, 1, WIDTH]
                .map(|offset| &self.parents[slot(row * WIDTH) + offset..][..self.side]);
            for ((links, &own), (&east, &south)) in
                links.iter_mut().zip(own).zip(east.iter().zip(south))
            {
                let is_joined = |side: usize, other: i8| {
                    u8::from((own == STRIDES[side]) | (other == -STRIDES[side]))
                };
                *links |= (EAST * is_joined(0, east)) | (SOUTH * is_joined(1, south));
            }
        }
    }
}

/// Knocks out about one wall in fifty inside a district, but never the last one that holds up a
/// post.
pub fn add_loops(
    labels: &CellMap<u8>,
    links: &mut [u8],
    centre: usize,
    spacing: usize,
    mut random: Random,
) {
    const TRIES: usize = 200;
    let label = labels.values[centre];
    let width = labels.window.width;
    let reach = spacing - 2;
    for _ in 0..TRIES {
        let mut offset = || random.draw().below(2 * reach + 1);
        let at = centre - reach * (width + 1) + offset() * width + offset();
        let (link, ahead, aside) = [(EAST, 1, width), (SOUTH, width, 1)][random.draw().below(2)];
        let is_inside =
            |site: usize| labels.values[site] == label && labels.values[site + ahead] == label;
        // The walls at the post below and to the right of `site`.
        let walls = |site: usize| {
            let around = [
                (site, EAST),
                (site, SOUTH),
                (site + 1, SOUTH),
                (site + width, EAST),
            ];
            around
                .iter()
                .filter(|&&(site, link)| links[site] & link == 0)
                .count()
        };
        if [at, at - aside, at + aside].into_iter().all(is_inside)
            && walls(at) > 1
            && walls(at - aside) > 1
        {
            links[at] |= link;
        }
    }
}
