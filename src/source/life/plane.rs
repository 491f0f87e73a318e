//! The live cells of one endless x,y plane, kept as blocks of 8x8 bits wherever there are any.

use crate::model::Region;

/// How far from the origin a plane's cells may start. A tree holds those beyond.
pub const NEAR: i128 = 2 * 10i128.pow(18);

/// The left column of a block.
pub const LEFT: u64 = 0x0101_0101_0101_0101;
/// The right column of a block.
pub const RIGHT: u64 = LEFT << 7;

/// 8x8 cells, whose top-left one is (8x, 8y). Bit `8 * row + column` is a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BitBlock {
    pub y: i64,
    pub x: i64,
    pub bits: u64,
}

impl BitBlock {
    /// The block that holds only the cell (`x`, `y`).
    #[cfg(test)]
    pub fn of_cell(x: i64, y: i64) -> Self {
        Self {
            y: y >> 3,
            x: x >> 3,
            bits: 1 << (8 * (y & 7) + (x & 7)),
        }
    }

    /// The key that sorts blocks in reading order.
    pub fn place(&self) -> (i64, i64) {
        (self.y, self.x)
    }

    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        ones(self.bits).map(move |bit| {
            (
                8 * self.x + (bit & 7) as i64,
                8 * self.y + (bit >> 3) as i64,
            )
        })
    }

    /// The four blocks that it covers, once it is moved right by `dx` and down by `dy`.
    pub fn moved(self, dx: i64, dy: i64) -> impl Iterator<Item = Self> {
        let right = dx & 7;
        let down = dy & 7;
        let x = self.x + (dx >> 3);
        let y = self.y + (dy >> 3);
        let staying = LEFT * (0xff >> right);
        let halves = [
            (x, (self.bits & staying) << right),
            (x + 1, (self.bits & !staying) >> (8 - right)),
        ];
        halves.into_iter().flat_map(move |(x, bits)| {
            let tall = u128::from(bits) << (8 * down);
            [
                Self {
                    y,
                    x,
                    bits: tall as u64,
                },
                Self {
                    y: y + 1,
                    x,
                    bits: (tall >> 64) as u64,
                },
            ]
        })
    }
}

/// The places of the set bits, from the lowest.
pub fn ones(bits: u64) -> impl Iterator<Item = usize> {
    let nonzero = |bits: u64| (bits != 0).then_some(bits);
    std::iter::successors(nonzero(bits), move |bits| nonzero(bits & (bits - 1)))
        .map(|bits| bits.trailing_zeros() as usize)
}

/// Blocks in reading order, none of them empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Plane {
    blocks: Vec<BitBlock>,
}

impl FromIterator<BitBlock> for Plane {
    /// The blocks may come in any order, and overlap.
    fn from_iter<I: IntoIterator<Item = BitBlock>>(blocks: I) -> Self {
        let mut blocks: Vec<BitBlock> =
            blocks.into_iter().filter(|block| block.bits != 0).collect();
        blocks.sort_by_key(BitBlock::place);
        blocks.dedup_by(|later, kept| {
            let same = later.place() == kept.place();
            kept.bits |= if same { later.bits } else { 0 };
            same
        });
        blocks.shrink_to_fit();
        Self { blocks }
    }
}

impl Plane {
    pub fn empty() -> &'static Plane {
        static EMPTY: Plane = Plane { blocks: Vec::new() };
        &EMPTY
    }

    pub fn blocks(&self) -> &[BitBlock] {
        &self.blocks
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn count(&self) -> u64 {
        self.blocks
            .iter()
            .map(|block| u64::from(block.bits.count_ones()))
            .sum()
    }

    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.blocks.iter().flat_map(|block| block.cells())
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.blocks[..])
    }

    /// The smallest region that holds every live cell.
    pub fn bounds(&self) -> Option<Region> {
        let mut left = i64::MAX;
        let mut top = i64::MAX;
        let mut right = i64::MIN;
        let mut bottom = i64::MIN;
        for &BitBlock { x, y, bits } in &self.blocks {
            let columns = [32, 16, 8]
                .iter()
                .fold(bits, |folded, shift| folded | folded >> shift)
                as u8;
            left = left.min(8 * x + i64::from(columns.trailing_zeros()));
            right = right.max(8 * x + 8 - i64::from(columns.leading_zeros()));
            top = top.min(8 * y + i64::from(bits.trailing_zeros() / 8));
            bottom = bottom.max(8 * y + 8 - i64::from(bits.leading_zeros() / 8));
        }
        (!self.is_empty())
            .then(|| Region::between(left.into(), top.into(), right.into(), bottom.into()))
    }

    /// The cells that are also in `other`, and those that are not.
    pub fn split_by(&self, other: &Plane) -> (Plane, Plane) {
        let mut others = other.blocks.iter().peekable();
        let mut shared = Vec::new();
        let mut own = Vec::new();
        for block in &self.blocks {
            while others
                .next_if(|other| other.place() < block.place())
                .is_some()
            {}
            let mask = others
                .peek()
                .filter(|other| other.place() == block.place())
                .map_or(0, |other| other.bits);
            shared.push(BitBlock {
                bits: block.bits & mask,
                ..*block
            });
            own.push(BitBlock {
                bits: block.bits & !mask,
                ..*block
            });
        }
        (Plane::from_iter(shared), Plane::from_iter(own))
    }

    pub fn union(&self, other: &Plane) -> Plane {
        self.blocks.iter().chain(&other.blocks).copied().collect()
    }

    /// The same cells, moved right by `dx` and down by `dy`.
    pub fn moved(&self, dx: i64, dy: i64) -> Plane {
        self.blocks
            .iter()
            .flat_map(|block| block.moved(dx, dy))
            .collect()
    }
}
