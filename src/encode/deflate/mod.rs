//! One zlib stream from chunks that are compressed apart, as in pigz.
//!
//! Each chunk but the last ends on a byte boundary, so chunks join by concatenation. Their Adler
//! sums combine into the sum of the whole. libdeflate makes smaller streams, but ends each one, and
//! so cannot serve for pictures too large to hold. zlib-rs can, but takes several times as long on
//! packed cells as this compressor. It does better on the differences of a smooth field, and so
//! makes [those chunks](Chunk::by_zlib).

mod block;
mod code;
mod matcher;

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;

use self::block::Blocks;
use self::matcher::{CYCLE, LOOKAHEAD, Matcher, REACH};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];

/// A chunk that is being compressed.
pub struct Deflater {
    /// The latest data, of which the first `parsed` bytes have gone to `blocks`.
    window: Vec<u8>,
    parsed: usize,
    matcher: Matcher,
    blocks: Blocks,
    adler: u32,
    length: u64,
}

/// A compressed chunk, ready to be joined to the stream.
pub struct Chunk {
    bytes: Vec<u8>,
    adler: u32,
    /// Before compression.
    length: u64,
    is_last: bool,
}

impl Deflater {
    pub fn new() -> Self {
        Self {
            window: Vec::with_capacity(3 * CYCLE),
            parsed: 0,
            matcher: Matcher::new(),
            blocks: Blocks::new(),
            adler: 1,
            length: 0,
        }
    }

    /// All of `data` as a zlib stream.
    pub fn stream_of(data: &[u8]) -> Vec<u8> {
        let mut deflater = Self::new();
        deflater.write(data);
        Stream::default().join(deflater.finish(true))
    }

    pub fn write(&mut self, data: &[u8]) {
        data.chunks(CYCLE)
            .for_each(|chunk| self.write_with(|window| window.extend_from_slice(chunk)));
    }

    /// Takes in what `append` adds to the vector, which saves a copy.
    pub fn write_with(&mut self, append: impl FnOnce(&mut Vec<u8>)) {
        let before = self.window.len();
        append(&mut self.window);
        self.adler = zlib_rs::adler32::adler32(self.adler, &self.window[before..]);
        self.length += (self.window.len() - before) as u64;
        let spent = self.window.len().saturating_sub(REACH + LOOKAHEAD) / CYCLE * CYCLE;
        if spent > 0 {
            let end = self.window.len() - LOOKAHEAD;
            self.matcher
                .parse(&self.window, self.parsed, end, &mut self.blocks);
            self.window.drain(..spent);
            self.parsed = end - spent;
        }
    }

    pub fn finish(mut self, is_last: bool) -> Chunk {
        let end = self.window.len();
        self.window.resize(end + LOOKAHEAD, 0);
        self.matcher
            .parse(&self.window, self.parsed, end, &mut self.blocks);
        Chunk {
            bytes: self.blocks.finish(is_last),
            adler: self.adler,
            length: self.length,
            is_last,
        }
    }
}

impl Chunk {
    pub fn by_zlib(data: &[u8], is_last: bool) -> io::Result<Self> {
        /// Lower levels make files a fifth larger, and higher ones take up to twice as long.
        const LEVEL: u32 = 4;
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(LEVEL));
        encoder.write_all(data)?;
        let bytes = if is_last {
            encoder.finish()?
        } else {
            encoder.flush_finish()?
        };
        Ok(Self {
            bytes,
            adler: zlib_rs::adler32::adler32(1, data),
            length: data.len() as u64,
            is_last,
        })
    }
}

/// Joins chunks, in order.
#[derive(Default)]
pub struct Stream {
    /// `None` before the first chunk.
    adler: Option<u32>,
}

impl Stream {
    /// The stream's next bytes.
    pub fn join(
        &mut self,
        Chunk {
            mut bytes,
            adler,
            length,
            is_last,
        }: Chunk,
    ) -> Vec<u8> {
        if self.adler.is_none() {
            bytes.splice(..0, ZLIB_HEADER);
        }
        let adler = *self.adler.insert(zlib_rs::adler32::adler32_combine(
            self.adler.unwrap_or(1),
            adler,
            length,
        ));
        if is_last {
            bytes.extend(adler.to_be_bytes());
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    /// Noise, runs, copies from near and far, and bytes so unevenly common that their codes must be
    /// shortened.
    fn sample(random: &mut fastrand::Rng, length: usize) -> Vec<u8> {
        let (mut data, usual) = (Vec::new(), random.u8(..5));
        while data.len() < length {
            let count = 1 + (random.usize(..3000) >> random.u32(..12));
            let distance = 1 + (random.usize(..70_000) >> random.u32(..16));
            let (kind, byte) = (
                if random.u8(..8) == 0 {
                    random.u8(..5)
                } else {
                    usual
                },
                random.u8(..),
            );
            for _ in 0..count {
                data.push(match kind {
                    0 => random.u8(..),
                    1 => byte,
                    2 => random.u8(..2),
                    3 => random.u64(..).trailing_zeros() as u8 * 4 + random.u8(..4),
                    _ => data.len().checked_sub(distance).map_or(byte, |at| data[at]),
                });
            }
        }
        data.truncate(length);
        data
    }

    #[test]
    fn another_decoder_gets_the_data_back_however_it_is_cut() {
        let mut random = fastrand::Rng::with_seed(1);
        let edges = [
            REACH,
            CYCLE,
            CYCLE + REACH,
            CYCLE + REACH + LOOKAHEAD,
            2 * CYCLE,
        ]
        .map(|edge| edge - 2..edge + 3);
        for length in (0..300)
            .chain(edges.into_iter().flatten())
            .chain([400_000; 20])
        {
            let data = sample(&mut random, length);
            let (first, last) = data.split_at(if random.bool() {
                0
            } else {
                random.usize(..=length)
            });
            let (mut stream, mut bytes) = (Stream::default(), Vec::new());
            for (chunk, is_last) in [(first, false), (last, true)] {
                let mut deflater = Deflater::new();
                chunk
                    .chunks(random.usize(1..150_000))
                    .for_each(|chunk| deflater.write(chunk));
                bytes.extend(stream.join(deflater.finish(is_last)));
            }
            let mut decoded = Vec::new();
            flate2::read::ZlibDecoder::new(&bytes[..])
                .read_to_end(&mut decoded)
                .unwrap();
            assert!(decoded == data, "{length}");
            assert!(
                bytes.len() < length + length / 50 + 40,
                "{length} bytes became {}",
                bytes.len()
            );
        }
    }
}
