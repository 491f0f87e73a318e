//! Packs codes into bytes from the least significant bit, as both deflate and GIF's LZW do.

/// A growing buffer to which codes of any number of bits, up to 56, are appended.
#[derive(Default)]
pub struct Bits {
    bytes: Vec<u8>,
    /// The bits that do not yet fill a byte.
    held: u64,
    count: u32,
}

impl Bits {
    /// Appends `bits`, which are `count` long, at most 56. It stores eight bytes and keeps the
    /// whole ones, with no branch on how many those are.
    #[inline]
    pub fn push(&mut self, bits: u64, count: u32) {
        let held = self.held | bits << self.count;
        let count = self.count + count;
        let whole = self.bytes.len() + count as usize / 8;
        self.bytes.extend_from_slice(&held.to_le_bytes());
        self.bytes.truncate(whole);
        (self.held, self.count) = (held >> (count & !7), count & 7);
    }

    /// Appends all the bits of `other`.
    pub fn append(&mut self, other: &Self) {
        let (sixes, rest) = other.bytes.as_chunks::<6>();
        for &[a, b, c, d, e, f] in sixes {
            self.push(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]), 48);
        }
        for &byte in rest {
            self.push(byte.into(), 8);
        }
        self.push(other.held, other.count);
    }

    /// Fills the last byte with zeros.
    pub fn align(&mut self) {
        self.push(0, self.count.wrapping_neg() % 8);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.align();
        self.bytes
    }
}
