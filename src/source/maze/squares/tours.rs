//! Lists every path that visits all places of a 5x5 block once, and ends at its corners or the
//! middles of its sides. A labyrinth of squares is built from these. Places are numbered row after
//! row.

use std::sync::LazyLock;

use crate::source::maze::plane::Side;

pub type Tour = [u8; 25];

/// The tours for each first and last place, in a fixed order.
static TOURS: LazyLock<Vec<Vec<Tour>>> = LazyLock::new(|| {
    let mut tours = vec![Vec::new(); 25 * 25];
    for first in (0..25).filter(|&place| is_end(place)) {
        extend(&mut [first; 25], 1, WHOLE ^ 1 << first, &mut tours);
    }
    tours
});

const WHOLE: u32 = (1 << 25) - 1;
const LEFT_COLUMN: u32 = 0b00001_00001_00001_00001_00001;

pub fn between(first: u8, last: u8) -> &'static [Tour] {
    &TOURS[usize::from(first) * 25 + usize::from(last)]
}

/// The place that lies `along` a side, from its top or left end.
pub fn place_on(side: Side, along: u8) -> u8 {
    match side {
        Side::East => 5 * along + 4,
        Side::South => 20 + along,
        Side::West => 5 * along,
        Side::North => along,
    }
}

/// The side of place `from` that faces its neighbour `to`.
pub fn facing(from: u8, to: u8) -> Side {
    match to.wrapping_sub(from) as i8 {
        1 => Side::East,
        5 => Side::South,
        -1 => Side::West,
        _ => Side::North,
    }
}

fn is_end(place: u8) -> bool {
    matches!(place, 0 | 2 | 4 | 10 | 14 | 20 | 22 | 24)
}

fn neighbours(places: u32) -> u32 {
    ((places & !(LEFT_COLUMN << 4)) << 1 | (places & !LEFT_COLUMN) >> 1 | places << 5 | places >> 5)
        & WHOLE
}

fn extend(tour: &mut Tour, length: usize, unvisited: u32, tours: &mut [Vec<Tour>]) {
    let last = tour[length - 1];
    if unvisited == 0 && is_end(last) {
        tours[usize::from(tour[0]) * 25 + usize::from(last)].push(*tour);
    }
    // A place that has lost all its neighbours can only be the very next step, and the last.
    if unvisited & !neighbours(unvisited) != 0 && unvisited.count_ones() > 1 {
        return;
    }
    let mut choices = neighbours(1 << last) & unvisited;
    while choices != 0 {
        tour[length] = choices.trailing_zeros() as u8;
        choices &= choices - 1;
        extend(tour, length + 1, unvisited ^ 1 << tour[length], tours);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_ends_has_a_tour() {
        assert_eq!(TOURS.iter().map(Vec::len).sum::<usize>(), 2952);
        assert_eq!(
            TOURS.iter().filter(|tours| !tours.is_empty()).count(),
            8 * 7
        );
    }
}
