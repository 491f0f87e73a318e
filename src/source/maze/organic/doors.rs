//! Finds the one door between two neighbouring districts of an organic maze.
//!
//! Of all the pairs of sites where the two touch, the door is the pair with the smallest hash. So
//! any patch that holds their border finds the same door.
//!
//! Doors are numbered by their owner's index in the patch, times 2, plus 0 for east or 1 for south.

use super::patch::DistrictPatch;
use crate::source::maze::hash::{Decision, Hash};
use crate::source::maze::plane::{Cell, Side};

/// The one place where a passage may cross the border between two districts.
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
    let ring = patch.ring;
    let spacing = patch.spacing();
    let hash = seed.to(Decision::Door, patch.tier);
    let start_search = |door: usize| {
        let column = door / 2 % ring.width;
        let row = door / 2 / ring.width;
        let owner = (ring.x + column as i128, ring.y + row as i128);
        is_wanted(owner, Side::ALL[door % 2]).then(|| Search {
            salt: hash.at(owner).and(door as u64 % 2),
            centre: (column * spacing, row * spacing),
            lowest: u64::MAX,
            edge: 0,
        })
    };
    let mut searches: Vec<Option<Search>> = (0..2 * ring.area()).map(start_search).collect();
    search_borders(patch, &mut searches);
    let found = |(door, search): (usize, Option<Search>)| Some(door_at(patch, door, search?.edge));
    searches.into_iter().enumerate().filter_map(found).collect()
}

/// Offers each pair of touching sites with different owners to the search for their door.
fn search_borders(patch: &DistrictPatch, searches: &mut [Option<Search>]) {
    let spacing = patch.spacing();
    let owners_across = patch.ring.width;
    let labels = &patch.labels.values;
    let width = patch.labels.window.width;
    for row in 0..patch.labels.window.height - 1 {
        for (down, stride) in [1, width].into_iter().enumerate() {
            let here = &labels[row * width..][..width - 1];
            let beyond = &labels[row * width + stride..][..width - 1];
            for_each_difference(here, beyond, |column| {
                // A label is its owner's index, so only these two gaps are between neighbours.
                let first = here[column].min(beyond[column]);
                let gap = usize::from(here[column].abs_diff(beyond[column]));
                let door = 2 * usize::from(first) + usize::from(gap != 1);
                if let Some(search) = &mut searches[door]
                    && (gap == 1 || gap == owners_across)
                {
                    // The place is measured from the owner, so that every patch hashes the same.
                    let x = column + spacing - search.centre.0;
                    let y = row + spacing - search.centre.1;
                    let rank = search.salt.and((y << 16 | x << 1 | down) as u64).0;
                    if rank <= search.lowest {
                        search.lowest = rank;
                        search.edge = 2 * (row * width + column) + down;
                    }
                }
            });
        }
    }
}

/// Door number `door`, at the [`Search::edge`] that was found for it.
fn door_at(patch: &DistrictPatch, door: usize, edge: usize) -> Door {
    let ring = patch.ring;
    let owner = door / 2;
    let mut site = patch.labels.cell(edge / 2);
    let mut side = Side::ALL[edge % 2];
    if usize::from(patch.labels.values[edge / 2]) != owner {
        site = side.step(site, 1);
        side = side.opposite();
    }
    let x = ring.x + (owner % ring.width) as i128;
    let y = ring.y + (owner / ring.width) as i128;
    Door {
        owner: (x, y),
        toward: Side::ALL[door % 2],
        site,
        side,
    }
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
