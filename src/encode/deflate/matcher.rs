//! Finds what repeats, with two hash tables and no chains.
//!
//! Packed cells use few byte values, so short strings recur everywhere, and zlib spends its time
//! walking chains of them. Eight bytes are rare enough that their last two places are the ones
//! worth trying. Five are the fallback.

use super::block::{Blocks, LONGEST_COPY};

/// The farthest back that a copy may reach.
pub const REACH: usize = 1 << 15;
/// Places are kept modulo this, so data may be dropped in multiples of it.
pub const CYCLE: usize = 1 << 16;
/// The bytes that must follow the last one that is searched from.
pub const LOOKAHEAD: usize = COMPARED + 8;

/// The bytes that are compared at once.
const STEP: usize = 16;
const COMPARED: usize = LONGEST_COPY.next_multiple_of(STEP);
const SHORTEST_COPY: usize = 5;
const SLOTS: usize = 1 << 14;
/// After a copy shorter than this is found, the next byte gets a chance to start a longer one.
const GOOD_COPY: usize = 16;
/// A run's distance costs next to nothing, so one of this length is taken without a search.
const GOOD_RUN: usize = 32;

/// A stale or clashing entry does no harm, since each is checked against the data.
pub struct Matcher {
    by_eight: Box<[[u16; 2]; SLOTS]>,
    by_five: Box<[u16; SLOTS]>,
}

#[derive(Clone, Copy)]
struct Repeat {
    length: usize,
    distance: usize,
}

impl Matcher {
    pub fn new() -> Self {
        fn zeroed<T: Clone + Default + std::fmt::Debug>() -> Box<[T; SLOTS]> {
            vec![T::default(); SLOTS]
                .try_into()
                .expect("the lengths agree")
        }
        Self {
            by_eight: zeroed(),
            by_five: zeroed(),
        }
    }

    /// Gives `out` the bytes from `start` to `end`. [`LOOKAHEAD`] more must follow.
    pub fn parse(&mut self, data: &[u8], start: usize, end: usize, out: &mut Blocks) {
        let mut written = start;
        let mut at = start.max(1);
        while at < end {
            let mut repeat = self.find(data, at);
            if repeat.length == 0 {
                // The longer nothing repeats, the less often it is worth looking.
                at += 1 + ((at - written) / 64).min(6);
                continue;
            }
            if repeat.length < GOOD_COPY {
                let later = self.find(data, at + 1);
                if later.length > repeat.length + 1 {
                    (at, repeat) = (at + 1, later);
                }
            }
            let Repeat {
                mut length,
                distance,
            } = repeat;
            while at > written.max(distance)
                && length < LONGEST_COPY
                && data[at - 1] == data[at - 1 - distance]
            {
                (at, length) = (at - 1, length + 1);
            }
            length = length.min(end - at);
            if length < 3 {
                break;
            }
            out.literals(&data[written..at]);
            out.copy(length, distance);
            out.write_if_full();
            written = at + length;
            // A fixed few of its places are listed, which takes no loop of unknown length.
            if (length, distance) != (LONGEST_COPY, 1) {
                for place in [
                    at + 2,
                    at + length / 2,
                    written - 3,
                    written - 2,
                    written - 1,
                ] {
                    self.list(word(data, place), place);
                }
            }
            at = written;
        }
        out.literals(&data[written..end]);
        out.write_if_full();
    }

    /// Lists `bytes` as being at `at`, and gives how far back they may also be: two places for
    /// eight, and one for five.
    #[inline(always)]
    fn list(&mut self, bytes: u64, at: usize) -> [usize; 3] {
        let slot =
            |key: u64| (key.wrapping_mul(0x9e37_79b1_85eb_ca87) >> (64 - SLOTS.ilog2())) as usize;
        let eight = &mut self.by_eight[slot(bytes)];
        let five = &mut self.by_five[slot(bytes << 24)];
        let places = [eight[0], eight[1], *five];
        (*eight, *five) = ([at as u16, eight[0]], at as u16);
        let distance = |index: usize| (at as u16).wrapping_sub(places[index]).into();
        [distance(0), distance(1), distance(2)]
    }

    /// The three places are weighed without a branch, since which one wins cannot be foreseen.
    #[inline(always)]
    fn find(&mut self, data: &[u8], at: usize) -> Repeat {
        let bytes = word(data, at);
        let [near, far, short] = self.list(bytes, at);
        if word(data, at - 1) == bytes {
            let run = repeat(data, at, 1);
            if run.length >= GOOD_RUN {
                return run;
            }
        }
        let near = rank(data, at, near);
        let far = rank(data, at, far);
        let short = rank(data, at, short);
        let best = near.max(far).max(short);
        let length = best / CYCLE;
        let distance = CYCLE - best % CYCLE;
        if length < STEP {
            return Repeat {
                length: if length < SHORTEST_COPY { 0 } else { length },
                distance,
            };
        }
        let best = repeat(data, at, distance);
        if far / CYCLE < STEP || best.length == LONGEST_COPY {
            return best;
        }
        Some(repeat(data, at, CYCLE - far % CYCLE))
            .filter(|far| far.length > best.length)
            .unwrap_or(best)
    }
}

#[inline(always)]
fn word(data: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(data[at..at + 8].try_into().expect("eight bytes"))
}

/// A number that is greatest for the longest start, and then for the nearest. It holds both.
#[inline(always)]
fn rank(data: &[u8], at: usize, distance: usize) -> usize {
    let distance = if distance.wrapping_sub(1) < at.min(REACH) {
        distance
    } else {
        1
    };
    common_start(&data[at..], &data[at - distance..]) * CYCLE + (CYCLE - distance)
}

/// How many of the first [`STEP`] bytes agree.
#[inline(always)]
fn common_start(one: &[u8], other: &[u8]) -> usize {
    let wide =
        |bytes: &[u8]| u128::from_le_bytes(bytes[..STEP].try_into().expect("a step of bytes"));
    (wide(one) ^ wide(other)).trailing_zeros() as usize / 8
}

#[inline(always)]
fn repeat(data: &[u8], at: usize, distance: usize) -> Repeat {
    let here = &data[at..][..COMPARED];
    let there = &data[at - distance..][..COMPARED];
    let steps = here
        .as_chunks::<STEP>()
        .0
        .iter()
        .zip(there.as_chunks::<STEP>().0);
    let unlike = steps.enumerate().find(|(_, (here, there))| here != there);
    let length = unlike.map_or(COMPARED, |(index, (here, there))| {
        index * STEP + common_start(here, there)
    });
    Repeat {
        length: length.min(LONGEST_COPY),
        distance,
    }
}
