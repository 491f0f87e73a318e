//! Union-find: keeps track of which cells of a maze are connected, as walls are opened.

/// Each cell points to an earlier one of its set, or to itself.
pub struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(cells: usize) -> Self {
        Self((0..cells as u32).collect())
    }

    /// The first cell of the set that holds `cell`. The way there is halved for the next search.
    pub fn find(&mut self, mut cell: usize) -> usize {
        while self.0[cell] as usize != cell {
            self.0[cell] = self.0[self.0[cell] as usize];
            cell = self.0[cell] as usize;
        }
        cell
    }

    /// Joins the sets of `a` and `b`. Returns whether they were apart.
    #[inline]
    pub fn merge(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
