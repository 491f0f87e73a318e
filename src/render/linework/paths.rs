//! Joins loose lines into as few paths as can be, for the vector formats.
//!
//! A path must end wherever an odd number of lines meet. One that starts at such a place and goes on
//! until it is stuck ends at another, so each path uses two of them up, as Euler showed. All that
//! is then left is rings.

use std::f64::consts::FRAC_PI_2;

use rustc_hash::FxHashMap;

use crate::model::stretch::{distance, dot};
use crate::model::{End, Junctions, Place, Stretch};

/// A path's next start is looked for in squares of this side, up to so many from its last end. So a
/// pen seldom travels far.
const SQUARE: f64 = 2.0;
const NEAR: i64 = 5;

/// Each stretch starts where the last one ends.
pub type Path = Vec<Stretch>;

/// Every line, once. With `is_ordered`, each path starts near the end of the one before.
pub fn joined(lines: &[Stretch], is_ordered: bool) -> Vec<Path> {
    let (dots, lines): (Vec<Stretch>, Vec<Stretch>) = lines.iter().partition(|it| it.from == it.to);
    let mut walker = Walker {
        junctions: Junctions::of(&lines),
        is_taken: vec![false; lines.len()],
    };
    let mut paths = Vec::new();
    for takes_rings in [false, true] {
        for end in walker.junctions.ends() {
            // With an even number of others, an odd number meet here.
            let is_odd = || walker.free_at(end).count().is_multiple_of(2);
            if !walker.is_taken[end.line()] && (takes_rings || is_odd()) {
                paths.push(walker.walk(end));
            }
        }
    }
    paths.extend(dots.into_iter().map(|dot| vec![dot]));
    if is_ordered { in_order(paths) } else { paths }
}

struct Walker<'a> {
    junctions: Junctions<'a>,
    is_taken: Vec<bool>,
}

impl Walker<'_> {
    /// The other ends at `end` whose lines no path has taken.
    fn free_at(&self, end: End) -> impl Iterator<Item = End> {
        let others = self.junctions.others_at(end);
        others.filter(|other| !self.is_taken[other.line()])
    }

    /// Takes lines from `start`, as straight on as it can, until there is none.
    fn walk(&mut self, start: End) -> Path {
        let mut path = Path::new();
        let mut next = Some(start);
        while let Some(end) = next {
            self.is_taken[end.line()] = true;
            let line = self.junctions.leaving(end);
            match path.last_mut() {
                Some(last) if continues(*last, line) => last.to = line.to,
                _ => path.push(line),
            }
            let straightness = |end: &End| {
                dot(
                    line.direction_at(1.0),
                    self.junctions.leaving(*end).direction_at(0.0),
                )
            };
            let choices = self.free_at(end.opposite());
            next = choices.max_by(|one, other| straightness(one).total_cmp(&straightness(other)));
        }
        path
    }
}

/// Whether two stretches make one straight line, or one arc of no more than a quarter circle.
fn continues(first: Stretch, second: Stretch) -> bool {
    first.radius == second.radius
        && distance(first.direction_at(1.0), second.direction_at(0.0)) < 1e-6
        && (first.sweep() + second.sweep()).abs() <= FRAC_PI_2
}

fn square_of(place: Place) -> [i64; 2] {
    place.map(|at| (at / SQUARE) as i64)
}

/// The same paths, each followed by the one that has an end nearest to its own.
fn in_order(paths: Vec<Path>) -> Vec<Path> {
    let mut ends_in: FxHashMap<[i64; 2], Vec<usize>> = FxHashMap::default();
    for (index, path) in paths.iter().enumerate() {
        for place in [path[0].from, path[path.len() - 1].to] {
            ends_in.entry(square_of(place)).or_default().push(index);
        }
    }
    let mut waiting: Vec<Option<Path>> = paths.into_iter().map(Some).collect();
    let mut ordered = Vec::new();
    let mut pen = [0.0; 2];
    for first in 0..waiting.len() {
        let mut next = Some(first);
        while let Some(mut path) = next.and_then(|index| waiting[index].take()) {
            if distance(pen, path[path.len() - 1].to) < distance(pen, path[0].from) {
                path = path.into_iter().rev().map(Stretch::reversed).collect();
            }
            pen = path[path.len() - 1].to;
            ordered.push(path);
            next = squares_around(square_of(pen)).find_map(|square| {
                let ends = ends_in.get_mut(&square)?;
                ends.retain(|&index| waiting[index].is_some());
                let found = ends.first().copied();
                // Most squares near the pen are spent, and are quicker to pass over once they are gone.
                if found.is_none() {
                    ends_in.remove(&square);
                }
                found
            });
        }
    }
    ordered
}

/// A square and those near it, the nearest first.
fn squares_around([x, y]: [i64; 2]) -> impl Iterator<Item = [i64; 2]> {
    let diamond = move |reach: i64| {
        (0..reach).flat_map(move |along| {
            let rest = reach - along;
            [
                [x + along, y + rest],
                [x + rest, y - along],
                [x - along, y - rest],
                [x - rest, y + along],
            ]
        })
    };
    [[x, y]].into_iter().chain((1..=NEAR).flat_map(diamond))
}
