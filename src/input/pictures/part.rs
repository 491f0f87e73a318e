//! A reader over one picture in a stream that may hold several. To a decoder, that picture seems to
//! start the file.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use super::format::{PictureFormat, SIGNATURE_BYTES};
use crate::model::ReadSeek;

const MOST_PADDING: u64 = 1 << 16;

/// Places count from the picture's start, so its offsets are right, and none leads back into an
/// earlier picture.
pub struct Part<'a> {
    bytes: &'a mut BufReader<Box<dyn ReadSeek>>,
    place: u64,
    /// The end of the furthest byte that has been read.
    reached: &'a Cell<u64>,
}

impl<'a> Part<'a> {
    pub fn new(bytes: &'a mut BufReader<Box<dyn ReadSeek>>, reached: &'a Cell<u64>) -> Self {
        Self {
            bytes,
            place: 0,
            reached,
        }
    }

    pub fn place(&self) -> u64 {
        self.place
    }

    pub fn reached(&self) -> u64 {
        self.reached.get()
    }

    /// Goes back to the start, as if nothing had been read.
    pub fn restart(&mut self) -> io::Result<()> {
        self.reached.set(0);
        self.rewind()
    }

    /// The next bytes, which stay unread.
    pub fn peek(&mut self) -> io::Result<Vec<u8>> {
        let mut start = Vec::with_capacity(SIGNATURE_BYTES);
        self.bytes
            .take(SIGNATURE_BYTES as u64)
            .read_to_end(&mut start)?;
        self.bytes.seek_relative(-(start.len() as i64))?;
        Ok(start)
    }

    /// The format of the picture that starts here, if one does.
    pub fn format_ahead(&mut self) -> io::Result<Option<PictureFormat>> {
        Ok(PictureFormat::of(&self.peek()?).ok().flatten())
    }

    /// The same after any blanks, zeros and comments.
    pub fn skip_padding(&mut self) -> io::Result<Option<PictureFormat>> {
        let limit = self.place + MOST_PADDING;
        loop {
            let start = self.peek()?;
            match (
                PictureFormat::of(&start),
                start.first().filter(|_| self.place < limit),
            ) {
                (Ok(None), Some(b'#')) => _ = self.take(MOST_PADDING).skip_until(b'\n')?,
                (Ok(None), Some(0 | b'\t'..=b'\r' | b' ')) => _ = self.array::<1>()?,
                (format, _) => return Ok(format.ok().flatten()),
            }
        }
    }

    pub fn array<const LENGTH: usize>(&mut self) -> io::Result<[u8; LENGTH]> {
        let mut bytes = [0; LENGTH];
        self.read_exact(&mut bytes).map(|()| bytes)
    }

    /// Adds the next `count` bytes to `to`, which grows only as they come.
    pub fn append(&mut self, count: u64, to: &mut Vec<u8>) -> io::Result<()> {
        let is_whole = self.take(count).read_to_end(to)? as u64 == count;
        if is_whole {
            Ok(())
        } else {
            Err(io::ErrorKind::UnexpectedEof.into())
        }
    }

    fn advance(&mut self, count: usize) {
        self.place += count as u64;
        if count > 0 {
            self.reached.set(self.reached.get().max(self.place));
        }
    }
}

impl Read for Part<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes
            .read(buffer)
            .inspect(|&count| self.advance(count))
    }
}

impl BufRead for Part<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.bytes.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.bytes.consume(count);
        self.advance(count);
    }
}

impl Seek for Part<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let place = match to {
            SeekFrom::Start(place) => Some(place),
            SeekFrom::Current(offset) => self.place.checked_add_signed(offset),
            // The stream's end is not the picture's, and may never come.
            SeekFrom::End(_) => None,
        };
        let place = place
            .filter(|&place| i64::try_from(place).is_ok())
            .ok_or(io::ErrorKind::InvalidData)?;
        self.bytes.seek_relative(place as i64 - self.place as i64)?;
        self.place = place;
        Ok(place)
    }
}
