//! Joins a shape's islands by the shortest bridges.
//!
//! All islands grow into the water at once, so each cell learns its nearest shore. Wherever two
//! islands' waters meet, the ways back to both shores make a bridge, and Kruskal's algorithm keeps
//! the shortest that join something new.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::model::{Job, Result};
use crate::source::maze::plane::CellMap;
use crate::source::maze::union_find::UnionFind;

pub fn bridge(inside: &mut CellMap<bool>, job: &Job) -> Result<()> {
    let width = inside.window.width;
    let land = &mut inside.values;
    let count = land.len();
    let after = |at: usize| {
        [
            Some(at + 1).filter(|next| next % width > 0),
            Some(at + width).filter(|&next| next < count),
        ]
    };
    let pairs =
        || (0..count).flat_map(|at| after(at).into_iter().flatten().map(move |next| (at, next)));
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
        let before = [(at % width > 0).then(|| at - 1), at.checked_sub(width)];
        for next in after(at).into_iter().chain(before).flatten() {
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
