//! Any table of 3x3 squares as logic on whole words.
//!
//! A gate looks at one of the nine cells and picks one of two earlier results. Equal parts of the
//! table share a gate, which makes this a reduced binary decision diagram: about 30 gates for a
//! rule of counts, and at most 141.

use rustc_hash::FxHashMap;

use super::sheet::Sheet;
use crate::source::life::rule::Table;

/// The cell, and the results if it is dead and alive. Results 0 and 1 are constants, and each gate
/// adds one.
type Gate = [usize; 3];

/// A rule's table compiled to a list of gates, which steps all the cells of a `Sheet` at once.
pub struct Circuit {
    gates: Vec<Gate>,
    output: usize,
    results: Vec<Sheet>,
}

impl Circuit {
    pub fn new(table: &Table) -> Self {
        let mut gates = Vec::new();
        let mut known = FxHashMap::default();
        let mut results: Vec<usize> = table.0.iter().map(|&lives| lives.into()).collect();
        for cell in 0..9 {
            let mut join = |gate @ [_, dead, alive]: Gate| match dead == alive {
                true => dead,
                false => *known.entry(gate).or_insert_with(|| {
                    gates.push(gate);
                    gates.len() + 1
                }),
            };
            results = results
                .chunks(2)
                .map(|pair| join([cell, pair[0], pair[1]]))
                .collect();
        }
        let mut sheets = vec![Sheet::default(); gates.len() + 2];
        sheets[1] = !sheets[0];
        Self {
            gates,
            output: results[0],
            results: sheets,
        }
    }

    /// The cells that the table leaves alive.
    #[inline(always)]
    pub fn apply(&mut self, alive: Sheet) -> Sheet {
        let cells = alive.around();
        for (at, &[cell, dead, alive]) in self.gates.iter().enumerate() {
            let dead = self.results[dead];
            let alive = self.results[alive];
            self.results[at + 2] = dead ^ (cells[cell] & (dead ^ alive));
        }
        self.results[self.output]
    }
}
