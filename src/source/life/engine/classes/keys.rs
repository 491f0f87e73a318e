//! A hash table that numbers the keys of classes in the order that they are added. All of its keys
//! have one length.
//!
//! Looking keys up is most of a step. A map of boxed slices spends that time on allocation,
//! pointers and `memcmp`, so the keys lie end to end here and are hashed and compared a word at a
//! time.

const VACANT: u32 = u32::MAX;

/// An insertion-ordered set of byte strings of one length, in which each is known by its index.
pub struct Keys {
    /// The bytes in a key, which is a multiple of 8.
    width: usize,
    entries: Vec<u8>,
    count: usize,
    /// Open addressing, at most a quarter full, because most searches are for keys that are not
    /// there.
    slots: Vec<u32>,
}

fn words(key: &[u8]) -> impl Iterator<Item = u64> {
    key.as_chunks()
        .0
        .iter()
        .map(|&word| u64::from_le_bytes(word))
}

/// Whether no entry of `low` is above that of `high`. Entries are below 128, so each byte's top bit
/// takes the borrow.
pub fn all_at_most(low: &[u8], high: &[u8]) -> bool {
    const TOPS: u64 = u64::from_le_bytes([0x80; 8]);
    words(low)
        .zip(words(high))
        .all(|(low, high)| ((high | TOPS) - low) & TOPS == TOPS)
}

impl Keys {
    /// Makes an empty table for keys of at least `width` entries.
    pub fn new(width: usize) -> Self {
        Self {
            width: width.next_multiple_of(8),
            entries: Vec::new(),
            count: 0,
            slots: vec![VACANT; 16],
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        self.entries.capacity() + size_of_val(&self.slots[..])
    }

    pub fn get(&self, number: usize) -> &[u8] {
        &self.entries[number * self.width..][..self.width]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.entries.chunks_exact(self.width)
    }

    #[inline]
    pub fn find(&self, key: &[u8]) -> Option<usize> {
        Some(self.slots[self.slot(key)])
            .filter(|&number| number != VACANT)
            .map(|number| number as usize)
    }

    /// The key's number, which is the next one if the key is new.
    #[inline]
    pub fn insert(&mut self, key: &[u8]) -> usize {
        let slot = self.slot(key);
        if self.slots[slot] != VACANT {
            return self.slots[slot] as usize;
        }
        self.slots[slot] = self.count as u32;
        self.entries.extend_from_slice(key);
        self.count += 1;
        if 4 * self.count > self.slots.len() {
            self.slots = vec![VACANT; 2 * self.slots.len()];
            for number in 0..self.count {
                let slot = self.slot(self.get(number));
                self.slots[slot] = number as u32;
            }
        }
        self.count - 1
    }

    /// The slot that holds `key`, or else the one that would.
    #[inline(always)]
    fn slot(&self, key: &[u8]) -> usize {
        let hash = words(key).fold(0u64, |hash, word| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let mut slot = (hash >> (64 - self.slots.len().ilog2())) as usize;
        while self.slots[slot] != VACANT
            && words(self.get(self.slots[slot] as usize)).ne(words(key))
        {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }
}
