//! Assigns each site of an organic maze to a parent, by a rule that makes the borders between
//! districts wander.
//!
//! Each site of a level has a parent in the next, at about half its coordinates. Between parents A,
//! B, C and D:
//!
//! ```text
//! A a B     a is A or B, by one bit of a hash
//! c m .     c is A or C, by another
//! C . D     m goes with one of its four neighbours, by two more
//! ```
//!
//! So the children of a parent are connected, and touch those of each neighbouring parent. The nine
//! sites around the origin all go to it, without which the sites beside it could stay apart for
//! ever.

use super::level_of;
use crate::model::Window;
use crate::source::maze::hash::{Decision, Hash};
use crate::source::maze::plane::{Cell, CellMap};

const ACROSS: u8 = 1;
const DOWN: u8 = 2;
const MIDDLE_FORWARD: u8 = 4;
const MIDDLE_UPRIGHT: u8 = 8;

/// The choices of eight parents in a row, one in each byte.
fn choices(row: Hash, group: i128) -> [u8; 8] {
    row.along(group).0.to_le_bytes()
}

fn parent(seed: Hash, level: u32, (x, y): Cell) -> Cell {
    if x.abs() <= 1 && y.abs() <= 1 {
        return (0, 0);
    }
    let (left, top) = (x >> 1, y >> 1);
    let choice = choices(seed.to(Decision::Zoom, level).along(top), left >> 3)[(left & 7) as usize];
    let chosen = |bit: u8| i128::from(choice & bit != 0);
    match (x & 1, y & 1) {
        (0, 0) => (left, top),
        (_, 0) => (left + chosen(ACROSS), top),
        (0, _) => (left, top + chosen(DOWN)),
        _ if choice & MIDDLE_UPRIGHT != 0 => {
            parent(seed, level, (x, y - 1 + 2 * chosen(MIDDLE_FORWARD)))
        }
        _ => parent(seed, level, (x - 1 + 2 * chosen(MIDDLE_FORWARD), y)),
    }
}

/// The site of the next tier that owns `site` of `tier`.
pub fn owner(seed: Hash, tier: u32, site: Cell) -> Cell {
    (level_of(tier)..level_of(tier + 1)).fold(site, |site, level| parent(seed, level, site))
}

/// The sites, `steps` levels up, that any site of `window` can descend from.
pub fn ancestors(window: Window, steps: u32) -> Window {
    let along = |first: i128, length: usize| {
        let (first, last) = (
            first >> steps.min(126),
            -(-(first + length as i128 - 1) >> steps.min(126)),
        );
        (first, (last - first) as usize + 1)
    };
    let (x, width) = along(window.x, window.width);
    let (y, height) = along(window.y, window.height);
    Window {
        x,
        y,
        width,
        height,
    }
}

/// Hands the values of `parents` down to all the sites of `level` that lie among them.
pub fn spread<T: Copy + Default>(seed: Hash, level: u32, parents: &CellMap<T>) -> CellMap<T> {
    let Window {
        x,
        y,
        width,
        height,
    } = parents.window;
    let window = Window {
        x: 2 * x,
        y: 2 * y,
        width: 2 * width - 1,
        height: 2 * height - 1,
    };
    let mut sites = CellMap::blank(window);
    let hash = seed.to(Decision::Zoom, level);
    let row_of_parents = |row: usize| &parents.values[row * width..][..width];
    let mut bits = Vec::new();
    let mut bits_above = Vec::new();
    // Each kind of site has a row of its own, so that every loop is a plain vector select.
    let mut scratch = vec![T::default(); 6 * width];
    let mut rows = scratch.chunks_exact_mut(width);
    let [
        mut across,
        mut across_above,
        down,
        sideways,
        upright,
        middle,
    ] = std::array::from_fn(|_| rows.next().unwrap_or_default());
    for row in 0..height {
        let here = row_of_parents(row);
        let row_hash = hash.along(y + row as i128);
        bits.clear();
        (x >> 3..(x + width as i128 + 7) >> 3)
            .for_each(|group| bits.extend(choices(row_hash, group)));
        bits.drain(..(x & 7) as usize);
        select(across, &bits, ACROSS, here, &here[1..]);
        interleave(
            &mut sites.values[2 * row * window.width..][..window.width],
            here,
            across,
        );
        if row > 0 {
            select(down, &bits_above, DOWN, row_of_parents(row - 1), here);
            select(sideways, &bits_above, MIDDLE_FORWARD, down, &down[1..]);
            select(upright, &bits_above, MIDDLE_FORWARD, across_above, across);
            select(middle, &bits_above, MIDDLE_UPRIGHT, sideways, upright);
            interleave(
                &mut sites.values[(2 * row - 1) * window.width..][..window.width],
                down,
                middle,
            );
        }
        std::mem::swap(&mut bits, &mut bits_above);
        std::mem::swap(&mut across, &mut across_above);
    }
    for core in (0..9).map(|place| (place % 3 - 1, place / 3 - 1)) {
        if let Some(index) = sites.index(core) {
            sites.values[index] = parents.get((0, 0));
        }
    }
    sites
}

fn select<T: Copy>(out: &mut [T], bits: &[u8], bit: u8, clear: &[T], set: &[T]) {
    for ((site, &bits), (&clear, &set)) in out.iter_mut().zip(bits).zip(clear.iter().zip(set)) {
        *site = std::hint::select_unpredictable(bits & bit != 0, set, clear);
    }
}

fn interleave<T: Copy>(out: &mut [T], even: &[T], odd: &[T]) {
    for (pair, (&even, &odd)) in out.as_chunks_mut().0.iter_mut().zip(even.iter().zip(odd)) {
        *pair = [even, odd];
    }
    out[out.len() - 1] = even[even.len() - 1];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreading_a_sheet_agrees_with_climbing_from_each_site() {
        for (level, corner) in [
            (0, -6),
            (1, 0),
            (7, -12),
            (3, 10i128.pow(30) - 3),
            (4, -(1 << 63) - 5),
        ] {
            let mut parents = CellMap::<Cell>::blank(Window {
                x: corner,
                y: corner,
                width: 13,
                height: 13,
            });
            parents.values = (0..169).map(|index| parents.cell(index)).collect();
            let sites = spread(Hash(5), level, &parents);
            for (index, &value) in sites.values.iter().enumerate() {
                assert_eq!(value, parent(Hash(5), level, sites.cell(index)));
            }
        }
    }
}
