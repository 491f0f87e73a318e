//! Any table of 3x3 squares as logic on whole words.
//!
//! A gate looks at one of the nine cells and picks one of two earlier results. Equal parts of the
//! table share a gate, which makes this a reduced binary decision diagram: about 30 gates for a
//! rule of counts, and at most 141.

use rustc_hash::FxHashMap;

use super::rows::{Rows, SIDE};
use crate::source::life::rule::Table;

/// Every circuit starts with two results: 0 is all dead, and this one is all alive.
const ALL_ALIVE: u8 = 1;

/// The order in which the gates look at the 3x3 cells: the middle, the corners, and then the sides.
/// Most rules treat the four of a kind alike, and need fewer gates so than in reading order.
const ORDER: [usize; 9] = [4, 0, 2, 6, 8, 1, 3, 5, 7];

/// Picks one result where its cell is dead, and another where it is alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Gate {
    if_dead: u8,
    if_alive: u8,
}

/// It is aligned so that no load straddles two lines of the processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Wires(Rows);

/// A rule's table compiled to gates, which step 32x32 cells at once.
pub struct Circuit {
    /// The gates that look at each cell of [`ORDER`]. Each gate adds one result.
    gates: [Vec<Gate>; 9],
    output: u8,
    /// There is one for every byte, so that no index needs a check.
    results: Box<[Wires; 256]>,
}

impl Circuit {
    pub fn new(table: &Table) -> Self {
        let mut gates: [Vec<Gate>; 9] = Default::default();
        let mut last_result = ALL_ALIVE;
        let in_reading_order =
            |square: usize| -> usize { (0..9).map(|bit| (square >> bit & 1) << ORDER[bit]).sum() };
        let entry = |square| u8::from(table.0[in_reading_order(square)]);
        let mut entries: Vec<u8> = (0..table.0.len()).map(entry).collect();
        // Each round decides one more cell, and so halves the entries.
        for gates_of_cell in &mut gates {
            let mut known = FxHashMap::default();
            let mut join = |&[if_dead, if_alive]: &[u8; 2]| {
                if if_dead == if_alive {
                    return if_dead;
                }
                let gate = Gate { if_dead, if_alive };
                *known.entry(gate).or_insert_with(|| {
                    gates_of_cell.push(gate);
                    last_result += 1;
                    last_result
                })
            };
            entries = entries.as_chunks().0.iter().map(&mut join).collect();
        }
        let mut results = Box::new([Wires([0; SIDE]); 256]);
        results[usize::from(ALL_ALIVE)] = Wires([u32::MAX; SIDE]);
        Self {
            gates,
            output: entries[0],
            results,
        }
    }

    /// The cells that the table leaves alive, given the 3x3 `cells` around each in reading order.
    #[inline(always)]
    pub fn apply(&mut self, cells: [&Rows; 9]) -> &Rows {
        let results = &mut *self.results;
        let mut last_result = ALL_ALIVE;
        for (place, gates) in ORDER.into_iter().zip(&self.gates) {
            let cell = *cells[place];
            for gate in gates {
                let Wires(dead) = &results[usize::from(gate.if_dead)];
                let Wires(alive) = &results[usize::from(gate.if_alive)];
                let mut picked = [0; SIDE];
                for y in 0..SIDE {
                    picked[y] = dead[y] ^ (cell[y] & (dead[y] ^ alive[y]));
                }
                last_result += 1;
                results[usize::from(last_result)] = Wires(picked);
            }
        }
        &results[usize::from(self.output)].0
    }
}
