//! A sealed maze with its solution, which a puzzle, its pictures and its JSON share.

use std::fmt;
use std::sync::Arc;

use super::MazeKind;
use super::grade::Measures;
use super::seal::Sealed;

/// A finite maze and the way through it, with the seed and the kind that it was made from.
pub struct Solved {
    pub seed: String,
    pub kind: MazeKind,
    pub is_woven: bool,
    pub sealed: Arc<Sealed>,
    /// The cells of the solution, numbered row after row.
    pub way: Vec<u32>,
}

impl Solved {
    pub fn measures(&self) -> Measures {
        Measures::of(&self.sealed.passages, &self.way)
    }
}

impl fmt::Debug for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solved").finish_non_exhaustive()
    }
}
