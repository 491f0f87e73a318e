//! The hash table that finds a square of a quadtree by its content.
//!
//! A slot holds the hash beside the id, so a miss reads no square, and growing reads the slots
//! alone and in order.

use super::Id;

/// At the worst moment, when the slots double.
pub const ENTRY_BYTES: usize = 36;

/// An open-addressing table from hashes to the ids of squares. The caller compares the contents.
pub struct Index {
    /// The slots, whose number is a power of two. A free one is 0.
    slots: Vec<u64>,
    used: usize,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            slots: vec![0; 64],
            used: 0,
        }
    }
}

pub fn mix(hash: u64, [one, other]: [u64; 2]) -> u64 {
    let product =
        u128::from(one ^ hash ^ 0x9e37_79b9_7f4a_7c15) * u128::from(other ^ 0xd1b5_4a32_d192_ed03);
    (product as u64 ^ (product >> 64) as u64)
        .wrapping_add(hash.rotate_left(23))
        .wrapping_mul(0x2545_f491_4f6c_dd1d)
}

impl Index {
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// The id that is likeliest to have `hash`, or 0. Asking for several at once lets the waits for
    /// memory overlap.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> Id {
        let slot = self.slots[self.home(hash)];
        if slot >> 32 == hash >> 32 {
            slot as Id
        } else {
            0
        }
    }

    /// The id with this hash that `is_wanted`. If there is none, it is `new` from now on.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u64, new: Id, is_wanted: impl Fn(Id) -> bool) -> Id {
        let mut at = self.home(hash);
        while self.slots[at] != 0 {
            let slot = self.slots[at];
            if slot >> 32 == hash >> 32 && is_wanted(slot as Id) {
                return slot as Id;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = hash >> 32 << 32 | u64::from(new);
        self.used += 1;
        if 3 * self.used > 2 * self.slots.len() {
            self.grow();
        }
        new
    }

    #[cold]
    fn grow(&mut self) {
        let doubled = vec![0; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, doubled)
            .into_iter()
            .filter(|&slot| slot != 0)
        {
            let mut at = self.home(slot);
            while self.slots[at] != 0 {
                at = (at + 1) & (self.slots.len() - 1);
            }
            self.slots[at] = slot;
        }
    }
}
