//! Life as a plain set of cells, to compare against.

use std::collections::{BTreeMap, BTreeSet};

use gridreel::Region;

/// x, y, z and w.
pub type Cells = BTreeSet<[i32; 4]>;

/// The cells of `rows` of `#` and `.`, with the top-left one at the origin.
pub fn from_rows(rows: &str) -> Cells {
    let row = |(y, row): (i32, &str)| {
        (0..)
            .zip(row.bytes())
            .filter(|(_, c)| *c == b'#')
            .map(|(x, _)| [x, y, 0, 0])
            .collect::<Vec<_>>()
    };
    (0..).zip(rows.lines()).flat_map(row).collect()
}

/// Every step of B3/S23, from the start to `last`.
pub fn run(start: Cells, dims: u32, last: usize) -> Vec<Cells> {
    let step = |cells: &Cells| {
        let mut totals = BTreeMap::new();
        for cell in cells {
            for number in 0..3i32.pow(dims) {
                let offset = |axis: u32| {
                    if axis < dims {
                        number / 3i32.pow(axis) % 3 - 1
                    } else {
                        0
                    }
                };
                *totals
                    .entry([0, 1, 2, 3].map(|axis| cell[axis as usize] + offset(axis)))
                    .or_insert(0) += 1;
            }
        }
        let lives =
            |(cell, total): &([i32; 4], u32)| *total == 3 || (*total == 4 && cells.contains(cell));
        Some(
            totals
                .into_iter()
                .filter(lives)
                .map(|(cell, _)| cell)
                .collect(),
        )
    };
    std::iter::successors(Some(start), step)
        .take(last + 1)
        .collect()
}

pub fn reach<'a>(
    cells: impl IntoIterator<Item = &'a [i32; 4]>,
    axis: usize,
) -> std::ops::RangeInclusive<i32> {
    let values: BTreeSet<i32> = cells.into_iter().map(|cell| cell[axis]).collect();
    *values.first().unwrap()..=*values.last().unwrap()
}

pub fn bounds<'a>(cells: impl IntoIterator<Item = &'a [i32; 4]> + Clone) -> Region {
    let (x, y) = (reach(cells.clone(), 0), reach(cells, 1));
    Region::new(
        (*x.start()).into(),
        (*y.start()).into(),
        x.count() as u128,
        y.count() as u128,
    )
    .unwrap()
}

/// The plane at `z` and `w`, as text.
pub fn plane(cells: &Cells, region: Region, [z, w]: [i32; 2]) -> String {
    let span = |start: i128, length: u128| start as i32..start as i32 + length as i32;
    let row = |y| {
        span(region.x(), region.width()).map(move |x| {
            if cells.contains(&[x, y, z, w]) {
                '#'
            } else {
                '.'
            }
        })
    };
    span(region.y(), region.height())
        .flat_map(|y| row(y).chain(['\n']))
        .collect()
}

/// A seeded square of `#` and `.`.
pub fn soup(seed: u64, side: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let cell = |at: usize| {
        if at % (side + 1) == side {
            '\n'
        } else if rng.bool() {
            '#'
        } else {
            '.'
        }
    };
    (0..side * (side + 1)).map(cell).collect()
}
