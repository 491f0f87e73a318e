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

    /// A bit for each column that has a live cell.
    fn columns(&self) -> u8 {
        self.bits
            .to_le_bytes()
            .into_iter()
            .fold(0, |all, row| all | row)
    }

    /// Adds the cells of `other` if it has the same x, and otherwise becomes it.
    fn absorb(&mut self, other: &Self) {
        if self.x == other.x {
            self.bits |= other.bits;
        } else {
            *self = *other;
        }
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
    pub fn moved(self, dx: i64, dy: i64) -> [Self; 4] {
        let right = dx & 7;
        let down = dy & 7;
        let x = self.x + (dx >> 3);
        let y = self.y + (dy >> 3);
        let staying = LEFT * (0xff >> right);
        let left_half = u128::from((self.bits & staying) << right) << (8 * down);
        let right_half = u128::from((self.bits & !staying) >> (8 - right)) << (8 * down);
        let piece = |y: i64, x: i64, bits: u128| Self {
            y,
            x,
            bits: bits as u64,
        };
        [
            piece(y, x, left_half),
            piece(y + 1, x, left_half >> 64),
            piece(y, x + 1, right_half),
            piece(y + 1, x + 1, right_half >> 64),
        ]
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
        Self::of_sorted(blocks)
    }
}

impl Plane {
    pub fn empty() -> &'static Plane {
        static EMPTY: Plane = Plane { blocks: Vec::new() };
        &EMPTY
    }

    /// From blocks that are in reading order already, and of which none is empty.
    pub fn of_sorted(mut blocks: Vec<BitBlock>) -> Self {
        debug_assert!(blocks.is_sorted_by(|one, next| one.place() < next.place()));
        blocks.shrink_to_fit();
        Self { blocks }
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
        let first = self.blocks.first()?;
        let last = self.blocks.last()?;
        let mut leftmost = BitBlock { bits: 0, ..*first };
        let mut rightmost = leftmost;
        // Few blocks lie at an edge, so only those are looked into.
        for block in &self.blocks {
            if block.x <= leftmost.x {
                leftmost.absorb(block);
            }
            if block.x >= rightmost.x {
                rightmost.absorb(block);
            }
        }
        let top_line = self.blocks.iter().take_while(|block| block.y == first.y);
        let bottom_line = self
            .blocks
            .iter()
            .rev()
            .take_while(|block| block.y == last.y);
        let top_bits = top_line.fold(0, |all, block| all | block.bits);
        let bottom_bits = bottom_line.fold(0, |all, block| all | block.bits);

        let left = 8 * leftmost.x + i64::from(leftmost.columns().trailing_zeros());
        let right = 8 * rightmost.x + 8 - i64::from(rightmost.columns().leading_zeros());
        let top = 8 * first.y + i64::from(top_bits.trailing_zeros() / 8);
        let bottom = 8 * last.y + 8 - i64::from(bottom_bits.leading_zeros() / 8);
        Some(Region::between(
            left.into(),
            top.into(),
            right.into(),
            bottom.into(),
        ))
    }

    /// The blocks that hold any of `region`.
    pub fn blocks_in(&self, region: Region) -> impl Iterator<Item = &BitBlock> {
        let block_at = |cell: i128| (cell >> 3).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let columns = block_at(region.x())..=block_at(region.right() - 1);
        let first = self
            .blocks
            .partition_point(|block| block.y < block_at(region.y()));
        let end = self
            .blocks
            .partition_point(|block| block.y <= block_at(region.bottom() - 1));
        self.blocks[first..end]
            .iter()
            .filter(move |block| columns.contains(&block.x))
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

    /// The same cells, moved right by `dx` and down by `dy`.
    pub fn moved(&self, dx: i64, dy: i64) -> Plane {
        // Each of the four pieces of the blocks is in order by itself, so sorting only merges them.
        let mut pieces: [Vec<BitBlock>; 4] = Default::default();
        for block in &self.blocks {
            for (piece, alike) in block.moved(dx, dy).into_iter().zip(&mut pieces) {
                if piece.bits != 0 {
                    alike.push(piece);
                }
            }
        }
        Self::from_iter(pieces.concat())
    }
}
