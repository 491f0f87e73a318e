//! Disjoint sets of cells.

/// Each cell points to an earlier one of its set, or to itself.
pub struct Pieces(Vec<u32>);

impl Pieces {
    pub fn new(cells: usize) -> Self {
        Self((0..cells as u32).collect())
    }

    pub fn find(&mut self, mut cell: usize) -> usize {
        while self.0[cell] as usize != cell {
            self.0[cell] = self.0[self.0[cell] as usize];
            cell = self.0[cell] as usize;
        }
        cell
    }

    /// Whether they were apart.
    pub fn merge(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
