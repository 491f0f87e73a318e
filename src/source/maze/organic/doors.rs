//! The door between two districts: of all the pairs of sites where they touch, the one with the
//! smallest hash.

use super::patch::DistrictPatch;
use crate::source::maze::hash::{Decision, Hash};
use crate::source::maze::plane::{Cell, Side};

pub struct Door {
    pub owner: Cell,
    /// East or south: where the other owner lies.
    pub toward: Side,
    /// The site of `owner`'s district that has the door, and the side that it is on. Borders
    /// wander, so it may be any.
    pub site: Cell,
    pub side: Side,
}

/// The best pair of sites so far for one door.
#[derive(Clone, Copy)]
struct Search {
    salt: Hash,
    /// The column and row of the owner in the sheet.
    centre: (usize, usize),
    lowest: u64,
    /// The index of the upper or left site, times 2, plus 1 if the other is below it.
    edge: usize,
}

/// The doors that `is_wanted` picks, by owner and direction. One of the two districts must be whole
/// in the patch.
pub fn find(
    seed: Hash,
    patch: &DistrictPatch,
    mut is_wanted: impl FnMut(Cell, Side) -> bool,
) -> Vec<Door> {
    let (ring, spacing, hash) = (
        patch.ring,
        patch.spacing(),
        seed.to(Decision::Door, patch.tier),
    );
    let place = |door: usize| (door / 2 % ring.width, door / 2 / ring.width);
    let owner = |door: usize| {
        (
            ring.x + place(door).0 as i128,
            ring.y + place(door).1 as i128,
        )
    };
    let mut searches: Vec<Option<Search>> = (0..2 * ring.area())
        .map(|door| {
            is_wanted(owner(door), Side::ALL[door % 2]).then(|| Search {
                salt: hash.at(owner(door)).and(door as u64 % 2),
                centre: (place(door).0 * spacing, place(door).1 * spacing),
                lowest: u64::MAX,
                edge: 0,
            })
        })
        .collect();
    let (labels, width) = (&patch.labels.values, patch.labels.window.width);
    for row in 0..patch.labels.window.height - 1 {
        for (down, stride) in [1, width].into_iter().enumerate() {
            let (here, beyond) = (
                &labels[row * width..][..width - 1],
                &labels[row * width + stride..][..width - 1],
            );
            for_each_difference(here, beyond, |column| {
                let (first, gap) = (
                    here[column].min(beyond[column]),
                    usize::from(here[column].abs_diff(beyond[column])),
                );
                let door = 2 * usize::from(first) + usize::from(gap != 1);
                if let Some(search) = searches[door]
                    .as_mut()
                    .filter(|_| gap == 1 || gap == ring.width)
                {
                    let (x, y) = (
                        column + spacing - search.centre.0,
                        row + spacing - search.centre.1,
                    );
                    let rank = search.salt.and((y << 16 | x << 1 | down) as u64).0;
                    if rank <= search.lowest {
                        (search.lowest, search.edge) = (rank, 2 * (row * width + column) + down);
                    }
                }
            });
        }
    }
    let door = |(door, search): (usize, Option<Search>)| {
        let (index, side) = (search?.edge / 2, Side::ALL[search?.edge % 2]);
        let site = patch.labels.cell(index);
        let is_own = usize::from(labels[index]) == door / 2;
        let (site, side) = if is_own {
            (site, side)
        } else {
            (side.step(site, 1), side.opposite())
        };
        Some(Door {
            owner: owner(door),
            toward: Side::ALL[door % 2],
            site,
            side,
        })
    };
    searches.into_iter().enumerate().filter_map(door).collect()
}

/// Visits each place where two rows differ. Their length is a multiple of 8, and most of them is
/// alike.
fn for_each_difference(a: &[u8], b: &[u8], mut visit: impl FnMut(usize)) {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    for (block, (a, b)) in a.chunks(64).zip(b.chunks(64)).enumerate() {
        let mut places = 0;
        for (word, (&a, &b)) in a.as_chunks().0.iter().zip(b.as_chunks().0).enumerate() {
            let changed = u64::from_le_bytes(a) ^ u64::from_le_bytes(b);
            let top_bits = (((changed & LOW_BITS) + LOW_BITS) | changed) & !LOW_BITS;
            // The product gathers the top bit of each byte into the top byte.
            places |= (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * word);
        }
        while places != 0 {
            visit(64 * block + places.trailing_zeros() as usize);
            places &= places - 1;
        }
    }
}
