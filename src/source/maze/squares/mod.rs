//! Mazes that show the nested squares of their coordinates. Both follow the ideas of Peter
//! Mawhorter's demos.

mod labyrinth;
mod quarters;
mod tours;

pub use self::labyrinth::Labyrinth;
pub use self::quarters::Quarters;
use super::hash::{Decision, Hash};
use super::plane::{Cell, Lens};
use crate::coords::{Square, System};

/// A square, with its place in cells.
#[derive(Clone, Copy)]
struct PlacedSquare {
    square: Square,
    corner: Cell,
    side: i128,
}

impl PlacedSquare {
    fn of(system: System, square: Square) -> Self {
        let side = i128::from(system.scale()).pow(square.level as u32);
        let offset = system.offset(square.level);
        Self {
            square,
            corner: (square.x * side - offset, square.y * side - offset),
            side,
        }
    }

    /// A function from a column and a row to that child.
    fn children(self, system: System) -> impl Fn(i128, i128) -> PlacedSquare {
        let first = system.first_child(self.square);
        let side = self.side / i128::from(system.scale());
        move |column, row| PlacedSquare {
            square: Square::new(first.level, first.x + column, first.y + row),
            corner: (self.corner.0 + column * side, self.corner.1 + row * side),
            side,
        }
    }

    fn holds(&self, (x, y): Cell) -> bool {
        (0..self.side).contains(&(x - self.corner.0))
            && (0..self.side).contains(&(y - self.corner.1))
    }

    fn hash(&self, seed: Hash, purpose: Decision) -> Hash {
        seed.to(purpose, self.square.level as u32)
            .at((self.square.x, self.square.y))
    }
}

/// [`Carver::relief`](super::plane::Carver::relief) for the squares of `system`.
fn relief(
    seed: Hash,
    system: System,
    columns: &[i128],
    rows: &[i128],
    lens: Lens,
    out: &mut [f32],
) {
    let weights = lens.weights((1..).map(|level| f64::from(system.scale()).powi(level)));
    let (mut columns, mut rows) = (columns.to_vec(), rows.to_vec());
    let mut line = vec![0.0; columns.len()];
    out.fill(0.0);
    for (below, weight) in (0..).zip(weights) {
        for axis in [&mut columns, &mut rows] {
            for run in axis.chunk_by_mut(|a, b| a == b) {
                run.fill(system.parent_along(below, run[0]));
            }
        }
        if weight == 0.0 {
            continue;
        }
        for (row, out) in out.chunks_exact_mut(line.len()).enumerate() {
            if row == 0 || rows[row] != rows[row - 1] {
                let hash = seed.to(Decision::Colour, below as u32).along(rows[row]);
                line.clear();
                for run in columns.chunk_by(|a, b| a == b) {
                    line.extend(std::iter::repeat_n(
                        weight * hash.along(run[0]).signed_unit(),
                        run.len(),
                    ));
                }
            }
            for (height, rise) in out.iter_mut().zip(&line) {
                *height += rise;
            }
        }
    }
}
