//! Exact counts at any step.
//!
//! Only the number of blocks of each kind matters, and a generation multiplies that vector by a
//! small fixed matrix. Squaring the matrix reaches generation `g` in `log g` products.

use num_bigint::BigUint;
use num_traits::{Pow, Zero};

use super::growth::{Moment, Tiling};

/// Counts the steps of one fractal. It remembers where it got to, so steps must come in rising
/// order.
#[derive(Default)]
pub struct Counter {
    generation: u64,
    /// Blocks of each kind; empty before the first count.
    population: Vec<BigUint>,
}

impl Counter {
    /// The picture's side, and its lit cells.
    pub fn measure(&mut self, moment: Moment) -> (BigUint, BigUint) {
        let (tiling, generation, faces) = match moment {
            Moment::Prelude(picture) => return (picture.side.into(), picture.lit().into()),
            Moment::Tiled {
                tiling,
                generation,
                phase,
            } => (tiling, generation, &tiling.faces[phase]),
        };
        self.advance(tiling, generation);
        let side =
            Pow::pow(BigUint::from(tiling.factor), generation) * (tiling.root_side * faces[0].side);
        (
            side,
            self.population
                .iter()
                .zip(faces)
                .map(|(blocks, face)| blocks * face.lit())
                .sum(),
        )
    }

    fn advance(&mut self, tiling: &Tiling, generation: u64) {
        if self.population.is_empty() {
            self.population = tally(&tiling.roots, tiling.kinds());
        }
        let mut remaining = generation - std::mem::replace(&mut self.generation, generation);
        if remaining == 0 {
            return;
        }
        let mut matrix: Vec<Vec<BigUint>> = (0..self.population.len())
            .map(|kind| tally(tiling.children_of(kind), tiling.recurring))
            .collect();
        // One plain generation leaves only the few recurring kinds, whose matrix is cheap to
        // square.
        self.population = times(&self.population, &matrix);
        matrix.truncate(tiling.recurring);
        remaining -= 1;
        while remaining > 0 {
            if remaining % 2 == 1 {
                self.population = times(&self.population, &matrix);
            }
            remaining /= 2;
            if remaining > 0 {
                matrix = matrix.iter().map(|row| times(row, &matrix)).collect();
            }
        }
    }
}

fn tally(blocks: &[u16], kinds: usize) -> Vec<BigUint> {
    let mut counts = vec![0u64; kinds];
    for &kind in blocks.iter() {
        counts[usize::from(kind)] += 1;
    }
    counts.into_iter().map(BigUint::from).collect()
}

fn times(vector: &[BigUint], matrix: &[Vec<BigUint>]) -> Vec<BigUint> {
    let column = |to: usize| {
        vector
            .iter()
            .zip(matrix)
            .filter(|(_, row)| !row[to].is_zero())
            .map(|(n, row)| n * &row[to])
            .sum()
    };
    (0..matrix[0].len()).map(column).collect()
}
