//! The fractal as the puzzle describes it, with no cleverness, and random books to try it on.

use std::collections::HashMap;

use fastrand::Rng;

pub type Grid = Vec<Vec<u8>>;

pub fn parse(text: &str) -> Grid {
    text.trim()
        .split(['/', '\n'])
        .map(|row| row.bytes().collect())
        .collect()
}

pub fn spell(grid: &Grid, end: &str) -> String {
    grid.iter()
        .map(|row| String::from_utf8_lossy(row) + end)
        .collect()
}

fn orientations(grid: &Grid) -> Vec<Grid> {
    let turn = |grid: &Grid| {
        (0..grid.len())
            .map(|x| grid.iter().rev().map(|row| row[x]).collect())
            .collect::<Grid>()
    };
    let flipped = grid.iter().rev().cloned().collect();
    [grid.clone(), flipped]
        .into_iter()
        .flat_map(|grid| std::iter::successors(Some(grid), |grid| Some(turn(grid))).take(4))
        .collect()
}

pub struct Book(HashMap<Grid, Grid>);

impl Book {
    pub fn new(text: &str) -> Self {
        let rules = text.lines().filter_map(|line| line.split_once(" => "));
        Self(
            rules
                .flat_map(|(from, to)| {
                    orientations(&parse(from))
                        .into_iter()
                        .map(move |from| (from, parse(to)))
                })
                .collect(),
        )
    }

    /// The side of the blocks that a picture is cut into, and of what each becomes.
    pub fn cut(&self, side: u128) -> (usize, usize) {
        match self.0.iter().next().filter(|(from, _)| from.len() == 1) {
            Some((_, to)) => (1, to.len()),
            None if side.is_multiple_of(2) => (2, 3),
            None => (3, 4),
        }
    }

    /// Replaces each block of side `size`. `None` if one has no rule.
    pub fn replace(&self, grid: &Grid, size: usize) -> Option<Grid> {
        let mut next = Vec::new();
        for rows in grid.chunks(size) {
            let block = |x: usize| {
                self.0.get(
                    &rows
                        .iter()
                        .map(|row| row[x..x + size].to_vec())
                        .collect::<Grid>(),
                )
            };
            let blocks: Vec<&Grid> = (0..rows[0].len())
                .step_by(size)
                .map(block)
                .collect::<Option<_>>()?;
            next.extend((0..blocks[0].len()).map(|y| {
                blocks
                    .iter()
                    .flat_map(|block| block[y].clone())
                    .collect::<Vec<u8>>()
            }));
        }
        Some(next)
    }

    /// Each step from `start`, for as long as there are rules and the side is at most `longest`.
    pub fn steps(&self, start: &str, longest: usize) -> Vec<Grid> {
        let grow = |grid: &Grid| {
            let (size, grown) = self.cut(grid.len() as u128);
            (grid.len() / size * grown <= longest).then(|| self.replace(grid, size))?
        };
        std::iter::successors(Some(parse(start)), grow).collect()
    }

    /// A window of a far step, from a smaller window of the step before. `sides` has each step's
    /// side.
    pub fn window(
        &self,
        start: &str,
        sides: &[u128],
        x: u128,
        y: u128,
        width: usize,
        height: usize,
    ) -> Grid {
        let crop = |grid: Grid, x: usize, y: usize| {
            grid[y..y + height]
                .iter()
                .map(|row| row[x..x + width].to_vec())
                .collect()
        };
        let [earlier @ .., before, _] = sides else {
            return crop(parse(start), x as usize, y as usize);
        };
        let (size, grown) = self.cut(*before);
        let (skip_x, skip_y) = ((x % grown as u128) as usize, (y % grown as u128) as usize);
        let (corner, length) = (
            |at: u128| at / grown as u128 * size as u128,
            |cells: usize| cells.div_ceil(grown) * size,
        );
        let parents = self.window(
            start,
            &sides[..=earlier.len()],
            corner(x),
            corner(y),
            length(skip_x + width),
            length(skip_y + height),
        );
        crop(self.replace(&parents, size).unwrap(), skip_x, skip_y)
    }

    pub fn sides(&self, start: u128, last_step: usize) -> Vec<u128> {
        let grow = |&side: &u128| Some(side / self.cut(side).0 as u128 * self.cut(side).1 as u128);
        std::iter::successors(Some(start), grow)
            .take(last_step + 1)
            .collect()
    }
}

pub fn random_grid(side: usize, random: &mut Rng) -> String {
    random_grid_of(".#", side, random)
}

pub fn random_grid_of(symbols: &str, side: usize, random: &mut Rng) -> String {
    let mut row = || {
        (0..side)
            .map(|_| char::from(symbols.as_bytes()[random.usize(..symbols.len())]))
            .collect::<String>()
    };
    (0..side).map(|_| row()).collect::<Vec<_>>().join("/")
}

/// A full book in the puzzle's style.
pub fn random_book(random: &mut Rng) -> String {
    let mut seen = Vec::new();
    let mut book = String::new();
    for (side, code) in [2, 3]
        .into_iter()
        .flat_map(|side| (0..1 << (side * side)).map(move |code| (side, code)))
    {
        let from: Grid = (0..side)
            .map(|y| {
                (0..side)
                    .map(|x| b".#"[code >> (y * side + x) & 1])
                    .collect()
            })
            .collect();
        if !seen.contains(&from) {
            book += &format!(
                "{} => {}\n",
                spell(&from, "/").trim_end_matches('/'),
                random_grid(side + 1, random)
            );
            seen.extend(orientations(&from));
        }
    }
    book
}

pub fn random_single_cell_book(symbols: &str, factor: usize, random: &mut Rng) -> String {
    symbols
        .chars()
        .map(|symbol| format!("{symbol} => {}\n", random_grid_of(symbols, factor, random)))
        .collect()
}

/// Books of both kinds, each with a start.
pub fn samples(seed: u64) -> Vec<(String, String)> {
    let random = &mut Rng::with_seed(seed);
    let puzzles = [3, 2, 4, 6, 9, 10, 15, 16, 63]
        .map(|side| (random_book(random), random_grid(side, random)));
    let singles = [(2, 1), (3, 1), (5, 2), (4, 7), (20, 1)].map(|(factor, side)| {
        (
            random_single_cell_book("#.", factor, random),
            random_grid(side, random),
        )
    });
    puzzles.into_iter().chain(singles).collect()
}
