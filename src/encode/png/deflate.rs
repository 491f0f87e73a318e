//! One zlib stream from pieces that are compressed apart, as in pigz.
//!
//! Each piece but the last ends with a sync flush, on a byte boundary, so pieces join by concatenation. Their Adler
//! sums combine into the sum of the whole.

use flate2::{Compress, Compression, FlushCompress, Status};

use crate::model::Result;

/// Level 3 is within a few percent of the best on cells, at several times the speed.
const LEVEL: u32 = 3;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];

/// A piece that is being compressed.
pub struct Deflater {
    state: Compress,
    piece: Piece,
}

pub struct Piece {
    bytes: Vec<u8>,
    adler: u32,
    /// Before compression.
    length: u64,
    is_last: bool,
}

impl Deflater {
    pub fn new() -> Self {
        let piece = Piece { bytes: Vec::new(), adler: 1, length: 0, is_last: false };
        Self { state: Compress::new(Compression::new(LEVEL), false), piece }
    }

    pub fn write(&mut self, data: &[u8]) -> Result<()> {
        self.piece.adler = zlib_rs::adler32::adler32(self.piece.adler, data);
        self.piece.length += data.len() as u64;
        self.feed(data, FlushCompress::None)
    }

    pub fn finish(mut self, is_last: bool) -> Result<Piece> {
        self.feed(&[], if is_last { FlushCompress::Finish } else { FlushCompress::Sync })?;
        Ok(Piece { is_last, ..self.piece })
    }

    fn feed(&mut self, mut data: &[u8], flush: FlushCompress) -> Result<()> {
        let bytes = &mut self.piece.bytes;
        loop {
            bytes.reserve(4096 + data.len() / 8);
            let before = self.state.total_in();
            let status = self.state.compress_vec(data, bytes, flush).map_err(std::io::Error::other)?;
            data = &data[(self.state.total_in() - before) as usize..];
            if status == Status::StreamEnd || (data.is_empty() && bytes.len() < bytes.capacity()) {
                return Ok(());
            }
        }
    }
}

/// Joins pieces, in order.
#[derive(Default)]
pub struct Stream {
    /// `None` before the first piece.
    adler: Option<u32>,
}

impl Stream {
    /// The stream's next bytes.
    pub fn join(&mut self, Piece { mut bytes, adler, length, is_last }: Piece) -> Vec<u8> {
        if self.adler.is_none() {
            bytes.splice(..0, ZLIB_HEADER);
        }
        let adler = *self.adler.insert(zlib_rs::adler32::adler32_combine(self.adler.unwrap_or(1), adler, length));
        if is_last {
            bytes.extend(adler.to_be_bytes());
        }
        bytes
    }
}
