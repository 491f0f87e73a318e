//! The square of 32x32 cells that tiles and circuits work on.

pub const SIDE: usize = 32;

/// Bit x of word y is a cell.
pub type Rows = [u32; SIDE];
