//! Leaps of any length against a plain map of cells, under rules of every family.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

use crate::model::{Job, Region};
use crate::source::life::engine::{Engine, Meter, Method, Switch};
use crate::source::life::plane::ones;
use crate::source::life::rule::{Rule, States, Table};
use crate::source::life::tree::{Patch, Tree};
use crate::source::life::world::World;

type Cells = BTreeMap<[i128; 2], u8>;

fn around([x, y]: [i128; 2]) -> [[i128; 2]; 9] {
    std::array::from_fn(|at| [x + at as i128 % 3 - 1, y + at as i128 / 3 - 1])
}

fn naive_step(cells: &Cells, table: &Table, states: States) -> Cells {
    let mut squares: BTreeMap<[i128; 2], [u8; 9]> = BTreeMap::new();
    for (&cell, &state) in cells {
        around(cell)
            .into_iter()
            .enumerate()
            .for_each(|(at, other)| squares.entry(other).or_default()[8 - at] = state);
    }
    let next = |square: [u8; 9]| {
        let is_alive = |state: u8| state == 1 || states == States::History && state % 2 == 1;
        let lives = table.0[(0..9)
            .map(|at| usize::from(is_alive(square[at])) << at)
            .sum::<usize>()];
        match (states, square[4]) {
            (States::WireWorld, state) => [0, 2, 3, if lives { 1 } else { 3 }][usize::from(state)],
            (States::History, state) if lives && !(is_alive(state) && square.contains(&6)) => {
                [1, 1, 1, 3, 3, 5, 6][usize::from(state)]
            }
            (States::History, state) => [0, 2, 2, 4, 4, 4, 6][usize::from(state)],
            (_, 0 | 1) if lives => 1,
            (_, 0) => 0,
            (_, state) => ((usize::from(state) + 1) % states.count()) as u8,
        }
    };
    squares
        .into_iter()
        .map(|(cell, square)| (cell, next(square)))
        .filter(|&(_, state)| state > 0)
        .collect()
}

fn cells_of(world: &World) -> Cells {
    let mut cells = Cells::new();
    world.bounds().into_iter().for_each(|bounds| {
        world.patches(
            bounds,
            |Patch {
                 corner: [x, y],
                 state,
                 bits,
             }| {
                cells.extend(
                    ones(bits).map(|bit| ([x + bit as i128 % 8, y + bit as i128 / 8], state)),
                );
            },
        );
    });
    cells
}

fn world_of(cells: &Cells) -> World {
    World::Tree(Arc::new(Tree::of_patches(
        cells.iter().map(|(&corner, &state)| Patch {
            corner,
            state,
            bits: 1,
        }),
        255,
    )))
}

fn random_rule(rng: &mut Rng) -> Rule {
    let mut rule: Rule = match rng.u8(..8) {
        0 => return Rule::default(),
        1 => return "WireWorld".parse().unwrap(),
        2 => return "LifeHistory".parse().unwrap(),
        3 | 4 => format!("345/2/{}", rng.choice([3, 4, 5, 8, 25, 256]).unwrap())
            .parse()
            .unwrap(),
        _ => "B2a/S".parse().unwrap(),
    };
    rule.arrangements = Some(Table(
        (0..512)
            .map(|square| square > 0 && rng.u8(..4) == 0)
            .collect(),
    ));
    rule
}

#[test]
fn leaps_match_single_steps_under_every_family_of_rule() {
    let mut rng = Rng::with_seed(1);
    for round in 0..64 {
        let (rule, [left, top]) = (
            random_rule(&mut rng),
            [0; 2].map(|_| rng.i128(-99..99) << rng.choice([0, 90]).unwrap()),
        );
        let state = |rng: &mut Rng| {
            if rng.bool() {
                1
            } else {
                rng.usize(1..rule.states.count()) as u8
            }
        };
        let mut cells: Cells = (0..120)
            .map(|_| {
                (
                    [left + rng.i128(0..18), top + rng.i128(0..12)],
                    state(&mut rng),
                )
            })
            .collect();
        let job = Job::default();
        let (mut meter, table) = (Meter::new(&job, 99, 2), rule.table());
        let mut engine =
            Switch::new(&world_of(&cells), &rule, [0, 0], Method::HashLife, &meter).unwrap();
        while meter.done() < 24 {
            let steps = rng.u128(1..24);
            (0..steps).for_each(|_| cells = naive_step(&cells, &table, rule.states));
            engine.advance(meter.done() + steps, &mut meter).unwrap();
            let world = engine.world();
            assert!(
                cells_of(&world) == cells,
                "round {round}, {rule}, step {}",
                meter.done()
            );
            let bounds = cells
                .keys()
                .map(|&[x, y]| Region::between(x, y, x + 1, y + 1))
                .reduce(|all, one| all.union(one));
            assert_eq!(
                (world.bounds(), world.count()),
                (bounds, (cells.len() as u64).into())
            );
        }
    }
}

#[test]
fn collecting_all_the_time_changes_no_cell() {
    let mut rng = Rng::with_seed(2);
    for (rule, steps) in [
        ("B3/S23", 3000),
        ("B36/S23", 1500),
        ("B3/S23-a4ei6", 200),
        ("23/36/3", 300),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let start: Cells = (0..900)
            .map(|_| ([rng.i128(-20..20), rng.i128(-20..20)], 1))
            .collect();
        let run = |method, bytes| {
            let job = Job::default().max_memory(bytes);
            let mut meter = Meter::new(&job, steps, 2);
            let mut engine = Switch::new(&world_of(&start), &rule, [0, 0], method, &meter).unwrap();
            engine
                .advance(steps, &mut meter)
                .map(|()| cells_of(&engine.world()))
        };
        let table = rule.table();
        let expected = (0..steps).fold(start.clone(), |cells, _| {
            naive_step(&cells, &table, rule.states)
        });
        // From just enough for a single step.
        let least = (12..20)
            .map(|power| 1 << power)
            .find(|&bytes| run(Method::HashLife, bytes).is_ok())
            .unwrap();
        assert!((1 << 13..=1 << 18).contains(&least), "{least}");
        for (method, bytes) in [Method::HashLife, Method::Quickest, Method::Tiles]
            .into_iter()
            .flat_map(|it| [(it, least), (it, 1 << 30)])
        {
            assert!(
                run(method, bytes).unwrap() == expected,
                "{rule}, {method:?} in {bytes} bytes"
            );
        }
    }
}
