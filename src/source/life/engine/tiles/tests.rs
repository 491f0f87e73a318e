//! Tiles against a plain set of cells, under any table of 3x3 squares and on every shape of grid.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::model::Job;
use crate::source::life::engine::{Engine, Meter, Method, Switch};
use crate::source::life::plane::BitBlock;
use crate::source::life::rule::{Rule, Table};
use crate::source::life::snapshot::Snapshot;
use crate::source::life::world::World;

type Cells = BTreeSet<(i64, i64)>;

/// The side of the square in which cells start on the endless plane.
const SOUP: i64 = 20;

/// Any bounded grid starts at the origin. On the plane, no cell may pass 20 beyond the soup.
fn naive_step(cells: &Cells, rule: &Rule) -> Cells {
    let is_alive = |x: i64, y: i64| {
        let place = [x.into(), y.into()];
        let seen = match rule.grid {
            Some(grid) if !grid.holds(place) => grid.behind(place),
            _ => Some(place),
        };
        seen.is_some_and(|[x, y]| cells.contains(&(x as i64, y as i64)))
    };
    let table = rule.table();
    let lives = |&(x, y): &(i64, i64)| {
        let bit = |at: i64| usize::from(is_alive(x + at % 3 - 1, y + at / 3 - 1)) << at;
        table.0[(0..9).map(bit).sum::<usize>()]
    };
    let [columns, rows] = match rule.grid {
        Some(grid) => grid.sides.map(|side| 0..side),
        None => [-20..SOUP + 20, -20..SOUP + 20],
    };
    let places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    places.filter(lives).collect()
}

/// The cells at each of `steps`, which rise.
fn run(start: &Cells, rule: &Rule, method: Method, steps: &[u128]) -> Vec<Cells> {
    let blocks = start.iter().map(|&(x, y)| BitBlock::of_cell(x, y));
    let world = World::Planes(Snapshot::flat(blocks.collect()));
    let job = Job::default();
    let mut meter = Meter::new(&job, steps[steps.len() - 1], 2);
    let mut engine = Switch::new(&world, rule, [0, 0], method, &meter).unwrap();
    let cells_at = |&step: &u128| {
        engine.advance(step, &mut meter).unwrap();
        engine.world().flat(u64::MAX).unwrap().cells().collect()
    };
    steps.iter().map(cells_at).collect()
}

fn assert_matches(start: Cells, rule: &Rule, last_step: u128) {
    let steps = Vec::from_iter(1..=last_step);
    let [tiled, hashed] = [Method::Tiles, Method::HashLife].map(|it| run(&start, rule, it, &steps));
    let mut cells = start;
    for (step, (tiled, hashed)) in steps.iter().zip(tiled.iter().zip(&hashed)) {
        cells = naive_step(&cells, rule);
        assert!(*tiled == cells, "tiles, {rule}, step {step}");
        assert!(*hashed == cells, "HashLife, {rule}, step {step}");
    }
}

fn soup(rng: &mut Rng, [width, height]: [i64; 2]) -> Cells {
    let count = width * height / 2 + 1;
    (0..count)
        .map(|_| (rng.i64(0..width), rng.i64(0..height)))
        .collect()
}

fn random_table(rng: &mut Rng) -> Table {
    let rarity = rng.u8(2..8);
    Table(
        (0..512)
            .map(|square| square > 0 && rng.u8(..rarity) == 0)
            .collect(),
    )
}

/// Conway's rule on each shape of grid with these sides.
fn every_grid([width, height]: [i64; 2], slip: i64) -> [Rule; 8] {
    [
        format!("P{width},{height}"),
        format!("T{width},{height}"),
        format!("T{width}{slip:+},{height}"),
        format!("T{width},{height}{slip:+}"),
        format!("K{width}*,{height}"),
        format!("K{width},{height}*"),
        format!("C{width},{height}"),
        format!("S{width}"),
    ]
    .map(|grid| format!("B3/S23:{grid}").parse().unwrap())
}

fn glider([left, top]: [i64; 2]) -> Cells {
    let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    cells.map(|(x, y)| (left + x, top + y)).into()
}

#[test]
fn any_table_matches_on_the_plane() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..12 {
        let mut rule = Rule::default();
        rule.arrangements = Some(random_table(&mut rng));
        assert_matches(soup(&mut rng, [SOUP; 2]), &rule, 16);
    }
}

#[test]
fn soups_match_on_every_shape_of_grid() {
    let mut rng = Rng::with_seed(2);
    for sides in [
        [1, 1],
        [2, 3],
        [3, 1],
        [31, 33],
        [32, 32],
        [33, 64],
        [65, 20],
    ] {
        for mut rule in every_grid(sides, rng.i64(-150..150)) {
            if rng.bool() {
                rule.arrangements = Some(random_table(&mut rng));
            }
            let start = soup(&mut rng, rule.grid.unwrap().sides);
            assert_matches(start, &rule, 8);
        }
    }
}

/// The tiles beyond the seam are asleep or missing until it comes.
#[test]
fn a_lone_glider_crosses_every_kind_of_seam() {
    for rule in every_grid([400, 301], 77) {
        let start = glider([380, 200]);
        let steps = Vec::from_iter((0..40).map(|round| 101 * round));
        let tiled = run(&start, &rule, Method::Tiles, &steps);
        assert!(
            tiled == run(&start, &rule, Method::HashLife, &steps),
            "{rule}"
        );
    }
}

#[test]
fn skipping_cycles_lands_on_the_right_step() {
    for rule in every_grid([21, 13], 5) {
        let start = glider([3, 4]);
        let far = [999_999_937, 1_000_000_000];
        let tiled = run(&start, &rule, Method::Tiles, &far);
        assert!(
            tiled == run(&start, &rule, Method::HashLife, &far),
            "{rule}"
        );
    }
}
