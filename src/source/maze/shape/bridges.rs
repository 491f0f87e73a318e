//! Joins a shape's islands by the shortest bridges.
//!
//! All islands grow into the water at once, so each cell learns its nearest shore. Wherever two
//! islands' waters meet, the ways back to both shores make a bridge, and Kruskal's algorithm keeps
//! the shortest that join something new.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::model::{Job, Result};
use crate::source::maze::plane::{CellMap, Lattice};
use crate::source::maze::union_find::UnionFind;

pub fn bridge(lattice: Lattice, inside: &mut CellMap<bool>, job: &Job) -> Result<()> {
    let land = &mut inside.values;
    let count = land.len();
    let pairs_from = |(at, tile)| {
        let ahead = lattice.ahead(tile).into_iter().flatten();
        ahead.map(move |next| (at, next))
    };
    let pairs = || lattice.tiles().enumerate().flat_map(pairs_from);
    let mut islands = UnionFind::new(count);
    let merged = pairs()
        .filter(|&(at, next)| land[at] && land[next] && islands.merge(at, next))
        .count();
    if land.iter().filter(|&&is_land| is_land).count() <= merged + 1 {
        return Ok(());
    }

    // Each cell's distance from land, and the cell that is a step nearer.
    let mut ways: Vec<(u32, u32)> = (0..count)
        .map(|at| (if land[at] { 0 } else { u32::MAX }, at as u32))
        .collect();
    let mut queue: VecDeque<usize> = (0..count).filter(|&at| land[at]).collect();
    while let Some(at) = queue.pop_front() {
        let neighbours = lattice.neighbours(lattice.tile(at));
        for next in neighbours.into_iter().flat_map(|tile| lattice.index(tile)) {
            if ways[next].0 == u32::MAX {
                ways[next] = (ways[at].0 + 1, at as u32);
                islands.merge(at, next);
                queue.push_back(next);
            }
        }
        job.check()?;
    }

    let meetings = pairs().filter(|&(at, next)| islands.find(at) != islands.find(next));
    let mut bridges: Vec<_> = meetings
        .map(|(at, next)| (ways[at].0 + ways[next].0, at, next))
        .collect();
    // Of equals the lowest wins, so letters join along their feet.
    bridges.sort_unstable_by_key(|&(length, at, next)| (length, Reverse((at, next))));
    for (_, one, other) in bridges
        .into_iter()
        .filter(|&(_, one, other)| islands.merge(one, other))
    {
        for mut at in [one, other] {
            while !std::mem::replace(&mut land[at], true) {
                at = ways[at].1 as usize;
            }
        }
    }
    Ok(())
}
