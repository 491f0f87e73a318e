//! Every engine against a plain set of cells.

use std::collections::BTreeMap;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::model::{Count, Job};
use crate::source::life::plane::{BitBlock, Plane};
use crate::source::life::rule::{BoundedGrid, Seams};

/// Coordinates that a world does not have are 0.
type Cell = [i32; 7];

fn naive_step(cells: &FxHashSet<Cell>, rule: &Rule, dims: usize) -> FxHashSet<Cell> {
    // The sum over a cube is the sum along each axis in turn.
    let mut totals: FxHashMap<Cell, u32> = cells.iter().map(|&cell| (cell, 1)).collect();
    for axis in 0..dims {
        for (cell, total) in std::mem::take(&mut totals) {
            for offset in -1..=1 {
                let mut other = cell;
                other[axis] += offset;
                if let Some((side, wraps)) = rule
                    .grid
                    .map(|grid| (grid.sides[axis] as i32, grid.seams != Seams::None))
                {
                    let wrapped = if side == 0 {
                        other[axis]
                    } else {
                        (other[axis] + side / 2).rem_euclid(side) - side / 2
                    };
                    if std::mem::replace(&mut other[axis], wrapped) != wrapped && !wraps {
                        continue;
                    }
                }
                *totals.entry(other).or_default() += total;
            }
        }
    }
    let lives = |(cell, total): &(Cell, u32)| {
        rule.lives(
            cells.contains(cell),
            total - u32::from(cells.contains(cell)),
        )
    };
    totals
        .into_iter()
        .filter(lives)
        .map(|(cell, _)| cell)
        .collect()
}

fn planes(cells: &FxHashSet<Cell>, dims: usize) -> BTreeMap<Vec<i32>, Plane> {
    let mut blocks: BTreeMap<Vec<i32>, Vec<BitBlock>> = BTreeMap::new();
    for cell in cells {
        blocks
            .entry(cell[2..dims].to_vec())
            .or_default()
            .push(BitBlock::of_cell(cell[0].into(), cell[1].into()));
    }
    blocks
        .into_iter()
        .map(|(key, blocks)| (key, Plane::from_iter(blocks)))
        .collect()
}

fn start(cells: &FxHashSet<Cell>) -> Start {
    let trimmed = |(mut key, plane): (Vec<i32>, Plane)| {
        while key.pop_if(|last| *last == 0).is_some() {}
        (key, plane)
    };
    Start {
        planes: planes(cells, 7).into_iter().map(trimmed).collect(),
        ..Start::default()
    }
}

/// A random box of cells around the origin.
fn soup(rng: &mut Rng, sides: &[i32]) -> FxHashSet<Cell> {
    let cell = |_| {
        std::array::from_fn(|axis| {
            sides
                .get(axis)
                .map_or(0, |side| rng.i32(0..*side) - side / 2)
        })
    };
    (0..(sides.iter().product::<i32>() * 2 / 3).max(1))
        .map(cell)
        .collect()
}

fn random_rule(rng: &mut Rng, most: u32) -> Rule {
    let mut counts = |least| {
        (least..=most)
            .filter(|_| rng.u8(..3) == 0)
            .map(|count| count..=count)
            .collect()
    };
    Rule::counting(counts(1), counts(0))
}

fn snapshot(world: World) -> Snapshot {
    world
        .planes()
        .cloned()
        .unwrap_or_else(|| Snapshot::flat(world.flat(u64::MAX).unwrap().into_owned()))
}

const FLAT_METHODS: [Method; 3] = [Method::Quickest, Method::Tiles, Method::HashLife];

fn assert_matches(
    mut cells: FxHashSet<Cell>,
    rule: &Rule,
    dims: usize,
    methods: &[Method],
    steps: u128,
) {
    let job = Job::default();
    let begin = |&method| {
        let meter = Meter::new(&job, steps, dims);
        (
            engine(&start(&cells), rule, dims, method, &meter).unwrap(),
            meter,
        )
    };
    let mut engines: Vec<_> = methods.iter().map(begin).collect();
    for step in 1..=steps {
        cells = naive_step(&cells, rule, dims);
        let expected = planes(&cells, dims);
        for ((engine, meter), method) in engines.iter_mut().zip(methods) {
            engine.advance(step, meter).unwrap();
            let (snapshot, case) = (
                snapshot(engine.world()),
                format!("{rule:?}, {dims} dimensions, {method:?}, step {step}"),
            );
            assert_eq!(snapshot.count(), Count::from(cells.len() as u64), "{case}");
            assert!(
                expected
                    .iter()
                    .all(|(key, plane)| snapshot.plane(key) == plane),
                "{case}"
            );
        }
    }
}

#[test]
fn both_flat_engines_match_on_an_endless_plane() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..4 {
        assert_matches(
            soup(&mut rng, &[70, 20]),
            &Rule::default(),
            2,
            &FLAT_METHODS,
            400,
        );
    }
    for _ in 0..40 {
        let rule = random_rule(&mut rng, 8);
        assert_matches(soup(&mut rng, &[9, 7]), &rule, 2, &FLAT_METHODS, 20);
    }
    // Gliders cross enough tiles for those behind them to be swept away and reused.
    let glider = |at: i32| {
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| [x + at, y + at / 2, 0, 0, 0, 0, 0])
    };
    assert_matches(
        (0..5).flat_map(|at| glider(-70 * at)).collect(),
        &Rule::default(),
        2,
        &FLAT_METHODS,
        3000,
    );
}

#[test]
fn both_flat_engines_match_on_bounded_grids() {
    let mut rng = Rng::with_seed(2);
    for round in 0..120 {
        let sides = [0; 2].map(|_| rng.choice([0, 1, 2, 3, 20, 31, 32, 33, 64, 65]).unwrap());
        let mut rule = if round % 2 == 0 {
            Rule::default()
        } else {
            random_rule(&mut rng, 8)
        };
        rule.grid = Some(BoundedGrid {
            sides,
            seams: if rng.bool() {
                Seams::Torus([0, 0])
            } else {
                Seams::None
            },
        });
        let cells = soup(
            &mut rng,
            &sides.map(|side| if side == 0 { 9 } else { side as i32 }),
        );
        assert_matches(cells, &rule, 2, &FLAT_METHODS, 12);
    }
}

#[test]
fn starts_that_are_not_flat_match() {
    let mut rng = Rng::with_seed(3);
    for (sides, steps) in [
        (&[9, 4, 3][..], 6),
        (&[3, 3, 2, 3], 4),
        (&[2, 2, 2, 1, 2], 2),
        (&[2, 2, 1, 2, 1, 2], 2),
    ] {
        for most in [3, 4, 7, 12, 26] {
            let rule = random_rule(&mut rng, most);
            assert_matches(
                soup(&mut rng, sides),
                &rule,
                sides.len(),
                &[Method::Quickest],
                steps,
            );
        }
    }
}

#[test]
fn flat_starts_match_by_every_method() {
    let mut rng = Rng::with_seed(4);
    for (dims, steps) in [(3, 7), (4, 5), (5, 3), (6, 2), (7, 2)] {
        for most in [0, 2, 5, 9, 20] {
            let rule = if most == 0 {
                Rule::default()
            } else {
                random_rule(&mut rng, most)
            };
            let cells = soup(&mut rng, if dims < 6 { &[5, 4] } else { &[2, 3] });
            assert_matches(
                cells,
                &rule,
                dims,
                &[Method::Quickest, Method::Push, Method::Prune],
                steps,
            );
        }
    }
}

#[test]
fn pruning_changes_nothing_in_many_dimensions() {
    let (mut rng, job) = (Rng::with_seed(5), Job::default());
    for round in 0..150 {
        let (dims, most) = (
            rng.usize(8..16),
            rng.choice([1, 2, 3, 4, 6, 12, 40]).unwrap(),
        );
        let rule = if round % 3 == 0 {
            Rule::default()
        } else {
            random_rule(&mut rng, most)
        };
        let side = rng.i32(1..9);
        let start = start(&soup(&mut rng, &[side, 5]));
        let [pushed, pruned] = [Method::Push, Method::Prune].map(|method| {
            let mut meter = Meter::new(&job, 5, dims);
            let mut engine = engine(&start, &rule, dims, method, &meter).unwrap();
            engine.advance(5, &mut meter).unwrap();
            snapshot(engine.world())
        });
        assert_eq!(
            pushed.count(),
            pruned.count(),
            "{rule:?} in {dims} dimensions"
        );
        for _ in 0..200 {
            let (least, most) = (rng.i32(0..3), rng.i32(3..6));
            let place: Vec<i32> = (2..dims).map(|_| rng.i32(least..=most)).collect();
            assert_eq!(
                pushed.plane(&place),
                pruned.plane(&place),
                "{rule:?} at {place:?}"
            );
        }
    }
}
