//! Finds the shift that lays a frame best over the one before, so that the scenery stays still.
//!
//! Trying every shift costs the square of the area. Instead each axis is first judged alone, by how
//! well the counts of lit cells in its columns (or rows) line up. Only the pairs of those few
//! shifts are then scored on the cells.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::coloring::number_key;
use super::legend::Legend;
use super::raster::{Cells, Raster};

/// How far a bounding box is expected to move in one step, besides growing or shrinking.
const DRIFT: isize = 2;
/// How far from either edge's alignment, or from the centres', a shift is looked for.
const REACH: isize = 128;
/// The shifts along one axis that are scored on the cells: those that need no more than [`DRIFT`],
/// and the others.
const SHORTLIST: [usize; 2] = [20, 4];
/// The most lit cells that a score looks at.
const SAMPLES: usize = 4096;

/// Gives each lit cell of a raster of shades a value that stands for its very number. Many numbers
/// share a shade, so shades would match by chance at any shift.
pub fn told_apart(shades: Raster, numbers: &[f64], legend: &Legend) -> Raster {
    /// No swatch has this bit, so no such value is taken for the background.
    const LIT: u32 = 1 << 31;
    let value_of = |(shade, &number): (u32, &f64)| {
        if legend.is_background(shade) {
            return shade;
        }
        LIT | FxBuildHasher.hash_one(number_key(number)) as u32
    };
    let values = shades.values().zip(numbers).map(value_of).collect();
    Raster {
        cells: Cells::Direct(values),
        ..shades
    }
}

/// A frame's lit cells.
pub struct Scenery {
    raster: Raster,
    lit: usize,
    /// An even sample of the lit cells: x, y and value.
    sample: Vec<(isize, isize, u32)>,
    /// How the number of lit cells changes from each column to the next, and from each row to the
    /// next.
    profiles: [Vec<i64>; 2],
}

impl Scenery {
    pub fn of(raster: Raster, legend: &Legend) -> Self {
        let listed = raster.listed_values();
        let values = || listed.iter().take(256).copied();
        let mut background: Vec<u32> = values()
            .filter(|&value| legend.is_background(value))
            .collect();
        // Zero is drawn apart from the padding, but in a frame with no gaps it is still the empty
        // cell.
        if background.is_empty() {
            background.extend(values().filter(|&value| legend.is_zero(value)));
        }
        let lit_cells = || {
            let places = (0..raster.height).flat_map(|y| (0..raster.width).map(move |x| (x, y)));
            places
                .zip(raster.values())
                .filter(|(_, value)| !background.contains(value))
        };
        let mut profiles = [vec![0; raster.width + 1], vec![0; raster.height + 1]];
        let mut lit = 0;
        for ((x, y), _) in lit_cells() {
            for (profile, at) in profiles.iter_mut().zip([x, y]) {
                profile[at] += 1;
                profile[at + 1] -= 1;
            }
            lit += 1;
        }
        let sample = lit_cells()
            .step_by(lit / SAMPLES + 1)
            .map(|((x, y), value)| (x as isize, y as isize, value));
        Self {
            sample: sample.collect(),
            raster,
            lit,
            profiles,
        }
    }

    /// The unlit columns at the left, and rows at the top.
    fn margins(&self) -> [Option<usize>; 2] {
        self.profiles
            .each_ref()
            .map(|profile| profile.iter().position(|&change| change != 0))
    }

    /// How many of the sampled cells are the same in `other`, when this frame's corner is at
    /// `shift` in it.
    fn matches(&self, other: &Scenery, shift: (isize, isize)) -> usize {
        let (width, height) = other.raster.size();
        let is_same = |&&(x, y, value): &&(isize, isize, u32)| {
            let x = (x + shift.0) as usize;
            let y = (y + shift.1) as usize;
            x < width && y < height && other.raster.at(y * width + x) == value
        };
        self.sample.iter().filter(is_same).count()
    }
}

/// Where the top-left cell of `after` lies, measured from that of `before`.
pub fn best_shift(before: &Scenery, after: &Scenery) -> (isize, isize) {
    let spare = [0, 1]
        .map(|axis| before.profiles[axis].len() as isize - after.profiles[axis].len() as isize);
    let [across, down] =
        [0, 1].map(|axis| shortlist(&before.profiles[axis], &after.profiles[axis], spare[axis]));
    let merit = |&(x, y): &(isize, isize)| {
        let matches = if after.lit <= before.lit {
            after.matches(before, (x, y))
        } else {
            before.matches(after, (-x, -y))
        };
        let overhang = overhang(x, spare[0]).max(overhang(y, spare[1]));
        // Chance matches are easy to find far away, so a leap must be clearly better.
        let score = if overhang > DRIFT {
            (matches * 3 / 4).saturating_sub(1)
        } else {
            matches
        };
        (
            score,
            Reverse(overhang),
            Reverse((2 * x - spare[0]).abs() + (2 * y - spare[1]).abs()),
            x,
            y,
        )
    };
    across
        .iter()
        .flat_map(|&x| down.iter().map(move |&y| (x, y)))
        .max_by_key(merit)
        .unwrap_or_default()
}

/// Whether `after` was printed where it belongs, so that `shift` would only hold a moving thing
/// still. Its margins then change, as a bounding box's do not. A grid that grows all round, or has
/// much scenery, is another matter.
pub fn is_in_place(before: &Scenery, after: &Scenery, shift: (isize, isize)) -> bool {
    const SCENERY: usize = 16;
    let spare = [0, 1]
        .map(|axis| before.profiles[axis].len() as isize - after.profiles[axis].len() as isize);
    let matches = after.matches(before, shift);
    let is_frozen = matches == after.sample.len() && after.lit == before.lit;
    before.margins() != after.margins()
        && [2 * shift.0, 2 * shift.1] != spare
        && (matches < SCENERY || is_frozen)
}

/// How far the smaller frame sticks out of the larger at this shift.
fn overhang(shift: isize, spare: isize) -> isize {
    (spare.min(0) - shift).max(shift - spare.max(0)).max(0)
}

fn shortlist(before: &[i64], after: &[i64], spare: isize) -> Vec<isize> {
    let natural = [0, spare / 2, spare];
    let mut shifts: Vec<isize> = natural
        .iter()
        .flat_map(|&shift| shift - REACH..=shift + REACH)
        .collect();
    shifts.retain(|&shift| -(after.len() as isize) < shift && shift < before.len() as isize);
    shifts.sort_unstable();
    shifts.dedup();
    shifts.sort_by_cached_key(|&shift| {
        let pairs = before[shift.max(0) as usize..]
            .iter()
            .zip(&after[(-shift).max(0) as usize..]);
        Reverse(pairs.map(|(one, other)| one * other).sum::<i64>())
    });
    let (near, far): (Vec<isize>, Vec<isize>) = shifts
        .iter()
        .partition(|&&shift| overhang(shift, spare) <= DRIFT);
    let mut chosen: Vec<isize> = near
        .into_iter()
        .take(SHORTLIST[0])
        .chain(far.into_iter().take(SHORTLIST[1]))
        .collect();
    chosen.extend(natural);
    chosen.sort_unstable();
    chosen.dedup();
    chosen
}
