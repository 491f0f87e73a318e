//! Tells a list of `x y value` from a grid that is three numbers wide.

use rustc_hash::FxHashSet;

use super::{Field, LONGEST, is_even};

/// Fewer rows may fill a mesh by chance, or be a table of truth.
const FEWEST_PLACES: usize = 6;

/// Whether the first two of three columns hold each crossing of some evenly spaced lines just once.
pub fn fills_mesh(field: &Field) -> bool {
    if field.width != 3 || field.height < FEWEST_PLACES {
        return false;
    }
    let Some((xs, ys)) = lines(field, 0).zip(lines(field, 1)) else {
        return false;
    };
    let has_fractions = xs.iter().chain(&ys).any(|at| at.fract() != 0.0);
    let is_dense = |lines: &[f64]| lines.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
    let has_cell_each = is_dense(&xs) && is_dense(&ys) || is_spread(&xs, &ys, has_fractions);
    if xs.len().min(ys.len()) < 2 || xs.len() * ys.len() != field.height || !has_cell_each {
        return false;
    }
    let mut is_taken = vec![false; field.height];
    field.rows().all(|row| {
        let column = xs.partition_point(|&x| x < row[0]);
        let line = ys.partition_point(|&y| y < row[1]);
        !std::mem::replace(&mut is_taken[line * xs.len() + column], true)
    })
}

/// Whether a full mesh on these lines gets a cell for each place, where whole numbers would get one
/// each.
pub fn is_spread(xs: &[f64], ys: &[f64], has_fractions: bool) -> bool {
    has_fractions || is_even(xs) && is_even(ys) && xs.len().min(ys.len()) > 2
}

/// The different numbers of a column in order, unless one is missing or they are too many.
fn lines(field: &Field, column: usize) -> Option<Vec<f64>> {
    let mut seen = FxHashSet::default();
    for row in field.rows() {
        seen.insert((row[column] + 0.0).to_bits());
        if !row[column].is_finite() || seen.len() > LONGEST {
            return None;
        }
    }
    let mut lines: Vec<f64> = seen.into_iter().map(f64::from_bits).collect();
    lines.sort_by(f64::total_cmp);
    Some(lines)
}
