//! A tree's leaves: 16x16 cells, as one plane of bits for each binary digit of their states.

pub const LEAF_LEVEL: u32 = 4;
pub const MOST_PLANES: usize = 8;

/// Row y is entry `4 * (y % 4) + y / 4`, the order in which rows are stepped. Bit x of a row is a
/// cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bits(pub [u16; 16]);

impl Bits {
    pub fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        // The order is its own inverse.
        Self(std::array::from_fn(
            |entry| row(4 * (entry % 4) + entry / 4),
        ))
    }

    pub fn row(&self, y: usize) -> u16 {
        self.0[4 * (y % 4) + y / 4]
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub fn with(self, other: &Bits, both: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|entry| {
            both(self.0[entry], other.0[entry])
        }))
    }

    /// The 8x8 cells from (`left`, `top`), as a [`BitBlock`](crate::source::life::plane::BitBlock)
    /// has them.
    pub fn block(&self, left: usize, top: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|y| (self.row(top + y) >> left) as u8))
    }
}

pub fn planes_for(highest_state: u8) -> usize {
    (highest_state | 1).ilog2() as usize + 1
}

pub fn state_at(leaf: &[Bits], x: usize, y: usize) -> u8 {
    leaf.iter()
        .enumerate()
        .map(|(digit, bits)| (bits.row(y) >> x & 1) as u8 * (1 << digit))
        .sum()
}

/// The cells in any state but 0.
pub fn occupied(leaf: &[Bits]) -> Bits {
    leaf.iter().fold(Bits::default(), |all, bits| {
        all.with(bits, |one, other| one | other)
    })
}

/// Each state above 0 that is in `leaf`, with its cells.
pub fn by_state(leaf: &[Bits]) -> impl Iterator<Item = (u8, Bits)> {
    let mut left = occupied(leaf);
    std::iter::from_fn(move || {
        let y = (0..16).find(|&y| left.row(y) != 0)?;
        let state = state_at(leaf, left.row(y).trailing_zeros() as usize, y);
        let alike = |cells: Bits, (digit, bits): (usize, &Bits)| {
            cells.with(bits, |cells, bits| {
                cells & if state >> digit & 1 == 1 { bits } else { !bits }
            })
        };
        let cells = leaf.iter().enumerate().fold(left, alike);
        left = left.with(&cells, |left, cells| left ^ cells);
        Some((state, cells))
    })
}
