//! Literals and copies, gathered into blocks and written in the codes that suit each block (RFC
//! 1951).

use super::code::Code;
use crate::encode::bits::Bits;

pub const LONGEST_COPY: usize = 258;
/// A block ends after this many tokens, so that the codes can follow the data.
const MOST_TOKENS: usize = 1 << 14;
const END_OF_BLOCK: usize = 256;
/// The order in which a header lists the code of its code lengths.
const HEADER_ORDER: [usize; 19] = [
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
];
/// The distance symbol of a literal, which has no bits.
const NO_DISTANCE: u8 = 30;

/// A literal below 256, or 256 more than a copy's length less 3; the distance's symbol; and the
/// distance less 1.
#[derive(Clone, Copy)]
struct Token(u16, u8, u16);

/// The output stage of deflate, which buffers tokens and writes each batch as a Huffman-coded
/// block.
pub struct Blocks {
    tokens: Vec<Token>,
    /// How often each first field of a token occurs, and each second.
    head_counts: [u32; 512],
    distance_counts: [u32; 32],
    out: Bits,
}

/// The symbol for `offset`, where each doubling has `2^shift` symbols, and how many extra bits it
/// takes.
#[inline]
fn symbol_of(offset: usize, shift: u32) -> (usize, u32) {
    let extra = (offset | 1 << shift).ilog2() - shift;
    (((extra as usize) << shift) + (offset >> extra), extra)
}

/// Like `symbol_of`, for a token's first field, which is a literal or a length.
fn head_symbol(head: usize) -> (usize, u32) {
    match head {
        ..256 => (head, 0),
        511 => (285, 0),
        _ => {
            let (symbol, extra) = symbol_of(head - 256, 2);
            (END_OF_BLOCK + 1 + symbol, extra)
        }
    }
}

impl Blocks {
    pub fn new() -> Self {
        Self {
            tokens: Vec::new(),
            head_counts: [0; 512],
            distance_counts: [0; 32],
            out: Bits::default(),
        }
    }

    #[inline]
    pub fn literals(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.head_counts[usize::from(byte)] += 1;
            self.tokens.push(Token(byte.into(), NO_DISTANCE, 0));
        }
    }

    /// Adds a copy of `length` bytes, at least 3, from `distance` bytes back.
    #[inline]
    pub fn copy(&mut self, length: usize, distance: usize) {
        let head = length + 253;
        let (symbol, _) = symbol_of(distance - 1, 1);
        self.head_counts[head & 511] += 1;
        self.distance_counts[symbol & 31] += 1;
        self.tokens
            .push(Token(head as u16, symbol as u8, (distance - 1) as u16));
    }

    #[inline]
    pub fn write_if_full(&mut self) {
        if self.tokens.len() >= MOST_TOKENS {
            self.write(false);
        }
    }

    /// Writes the remaining tokens and gives all the bytes. Unless `is_last`, they end with an
    /// empty stored block, which leaves them on a byte boundary.
    pub fn finish(mut self, is_last: bool) -> Vec<u8> {
        self.write(is_last);
        if !is_last {
            self.out.push(0, 3);
            self.out.align();
            self.out.push(0xffff_0000, 32);
        }
        self.out.finish()
    }

    fn write(&mut self, is_last: bool) {
        let mut counts = [0; 288];
        counts[END_OF_BLOCK] = 1;
        self.head_counts
            .iter()
            .enumerate()
            .for_each(|(head, count)| counts[head_symbol(head).0] += count);
        let (heads, distances) = self.open(&counts, is_last);

        let head_words: [(u32, u32); 512] = std::array::from_fn(|head| {
            let (symbol, extra) = head_symbol(head);
            let length = u32::from(heads.lengths[symbol]);
            (
                u32::from(heads.bits[symbol]) | (head as u32 & ((1 << extra) - 1)) << length,
                length + extra,
            )
        });
        let distance_words: [(u32, u32, u32); 32] =
            std::array::from_fn(|symbol| match symbol as u8 {
                NO_DISTANCE.. => (0, 0, 0),
                _ => (
                    distances.bits[symbol].into(),
                    distances.lengths[symbol].into(),
                    (symbol as u32 / 2).max(1) - 1,
                ),
            });
        let mut out = std::mem::take(&mut self.out);
        for Token(head, symbol, offset) in self.tokens.drain(..) {
            let (head, head_length) = head_words[usize::from(head & 511)];
            let (word, length, extra) = distance_words[usize::from(symbol & 31)];
            let distance = word | (u32::from(offset) & ((1 << extra) - 1)) << length;
            out.push(
                u64::from(head) | u64::from(distance) << head_length,
                head_length + length + extra,
            );
        }
        out.push(
            heads.bits[END_OF_BLOCK].into(),
            heads.lengths[END_OF_BLOCK].into(),
        );
        (self.out, self.head_counts, self.distance_counts) = (out, [0; 512], [0; 32]);
    }

    /// Writes a block's header, and gives its codes: its own, or the fixed ones where those come
    /// out shorter.
    fn open(&mut self, counts: &[u32; 288], is_last: bool) -> (Code<288>, Code<32>) {
        let own = (
            Code::for_counts(counts, 15),
            Code::for_counts(&self.distance_counts, 15),
        );
        let header = header(&own.0.lengths, &own.1.lengths);
        let fixed_length = |symbol: usize| match symbol {
            144..256 => 9,
            256..280 => 7,
            _ => 8,
        };
        let fixed = (
            Code::with_lengths(std::array::from_fn(fixed_length)),
            Code::with_lengths([5; 32]),
        );
        let cost = |codes: &(Code<288>, Code<32>)| {
            codes.0.cost(counts) + codes.1.cost(&self.distance_counts)
        };
        let is_fixed = cost(&fixed)
            <= cost(&own)
                + header
                    .iter()
                    .map(|&(_, length)| length as usize)
                    .sum::<usize>();
        self.out
            .push(u64::from(is_last) | if is_fixed { 2 } else { 4 }, 3);
        if is_fixed {
            return fixed;
        }
        header
            .into_iter()
            .for_each(|(bits, length)| self.out.push(bits, length));
        own
    }
}

/// The bits that describe two codes, with how many there are of each. The lengths are themselves
/// run-length coded.
fn header(heads: &[u8], distances: &[u8]) -> Vec<(u64, u32)> {
    let used = |lengths: &[u8]| {
        lengths
            .iter()
            .rposition(|&length| length > 0)
            .map_or(1, |last| last + 1)
    };
    let heads = &heads[..used(heads)];
    let distances = &distances[..used(distances)];
    // Each a symbol, and the value and the number of its extra bits.
    let mut items: Vec<(usize, usize, u32)> = Vec::new();
    for run in [heads, distances].concat().chunk_by(|a, b| a == b) {
        let length = usize::from(run[0]);
        let mut left = run.len();
        while left > 0 {
            let (item, taken) = match (length, left) {
                (0, 11..) => ((18, left.min(138) - 11, 7), left.min(138)),
                (0, 3..) => ((17, left - 3, 3), left),
                (_, 3..) if left < run.len() => ((16, left.min(6) - 3, 2), left.min(6)),
                _ => ((length, 0, 0), 1),
            };
            items.push(item);
            left -= taken;
        }
    }
    let mut counts = [0; 19];
    items.iter().for_each(|&(symbol, ..)| counts[symbol] += 1);
    let code = Code::for_counts(&counts, 7);
    let listed = HEADER_ORDER.map(|symbol| code.lengths[symbol]);
    let listed = &listed[..used(&listed).max(4)];
    let sizes = [
        (heads.len() - 257, 5),
        (distances.len() - 1, 5),
        (listed.len() - 4, 4),
    ];
    let words = items.into_iter().map(|(symbol, value, extra)| {
        let length = u32::from(code.lengths[symbol]);
        (
            usize::from(code.bits[symbol]) | value << length,
            length + extra,
        )
    });
    let all = sizes
        .into_iter()
        .chain(listed.iter().map(|&length| (length.into(), 3)))
        .chain(words);
    all.map(|(bits, length)| (bits as u64, length)).collect()
}
