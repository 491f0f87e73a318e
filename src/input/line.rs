//! A line of printed text, free of terminal codes, and its form in the spool.

use std::io::{self, BufRead};
use std::ops::Range;

use super::spool::Spool;
pub use super::text_colors::Colors;
use crate::model::Result;
use crate::model::text::range_in;

/// The text of one line of input, with its colours, where it came from and when it was printed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    /// The index of its file, and its number there, from 1.
    pub place: (u32, u64),
    /// When it was printed, in milliseconds, or 0.
    pub time: u32,
    /// Whether a frame surely ends before it, as at a new file or a cleared screen.
    pub after_break: bool,
    /// Whether it is known to be no ruler and to have no row number, as in an array.
    pub is_unlabelled: bool,
    /// Whether it is already cut into cells with tabs between them.
    pub is_listed: bool,
    pub text: String,
    /// The colours of each byte of the text, up to the last that is coloured.
    pub colors: Vec<Colors>,
}

impl Line {
    /// An empty line at the same place.
    pub fn emptied(&self) -> Self {
        Self {
            place: self.place,
            time: self.time,
            ..Self::default()
        }
    }

    pub fn colors_at(&self, offset: usize) -> Colors {
        self.colors.get(offset).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str, colors: Colors) {
        let start = self.text.len();
        match text.as_bytes() {
            // Many programs print a code before every cell, and a single byte is not worth a call
            // to copy it.
            &[byte] => self.text.push(char::from(byte & 0x7f)),
            _ => self.text.push_str(text),
        }
        self.color_from(start, colors);
    }

    /// Gives `colors` to the text from byte `start` on, which has none yet.
    #[inline(always)]
    pub fn color_from(&mut self, start: usize, colors: Colors) {
        if colors == Colors::NONE {
            return;
        }
        if self.colors.len() != start {
            self.colors.resize(start, Colors::NONE);
        }
        if self.text.len() == start + 1 {
            self.colors.push(colors);
        } else {
            self.colors.resize(self.text.len(), colors);
        }
    }

    pub fn pop(&mut self) {
        self.text.pop();
        self.colors.truncate(self.text.len());
    }

    /// Adds some bytes of `other`, with their colours.
    pub fn push_part(&mut self, other: &Line, part: Range<usize>) {
        if !other.colors.is_empty() {
            self.colors.resize(self.text.len(), Colors::NONE);
            self.colors
                .extend(part.clone().map(|offset| other.colors_at(offset)));
        }
        self.text.push_str(&other.text[part]);
    }

    /// The same line with only `part`, which is a slice of its text.
    pub fn part(&self, part: &str) -> Self {
        let mut line = Self {
            text: String::new(),
            colors: Vec::new(),
            ..*self
        };
        line.push_part(self, self.range_of(part));
        line
    }

    /// Where `part`, which is a slice of the text, lies.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        range_in(&self.text, part)
    }

    /// A line of these parts of the text, joined by tabs, so that a quoted space or comma is not
    /// taken for a delimiter.
    pub fn tabbed(&self, parts: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut row = self.emptied();
        for (index, part) in parts.into_iter().enumerate() {
            row.push(if index > 0 { "\t" } else { "" }, Colors::NONE);
            row.push_part(self, part);
        }
        row
    }

    /// The same line as a row of these cells and nothing else.
    pub fn listed(&self, cells: impl IntoIterator<Item = Range<usize>>) -> Self {
        Self {
            after_break: self.after_break,
            is_unlabelled: true,
            is_listed: true,
            ..self.tabbed(cells)
        }
    }

    /// Appends the line to `spool` as seven 32-bit words, the text, and the colours. The colours
    /// are a list of two words each, and then an index into that list for each byte of the text.
    /// Where a byte could not index them all, the list has an entry for each byte instead.
    pub fn write(&self, spool: &mut Spool) -> Result<()> {
        let flags = [self.is_listed, self.is_unlabelled, self.after_break];
        let file_and_flags = flags
            .into_iter()
            .fold(self.place.0, |bits, flag| bits << 1 | u32::from(flag));
        let indexed = IndexedColors::of(&self.colors);
        let (listed, indices) = indexed
            .as_ref()
            .map_or((&self.colors[..], &[][..]), |it| (&it.listed, &it.indices));
        let number = self.place.1;
        let [text_length, listed_length, indices_length] =
            [self.text.len(), listed.len(), indices.len()].map(|length| length as u32);
        let header = [
            file_and_flags,
            number as u32,
            (number >> 32) as u32,
            self.time,
            text_length,
            listed_length,
            indices_length,
        ];
        spool.append(header.map(u32::to_le_bytes).as_flattened())?;
        spool.append(self.text.as_bytes())?;
        if !listed.is_empty() {
            let words: Vec<[u8; 8]> = listed
                .iter()
                .map(|&colors| packed(colors).to_le_bytes())
                .collect();
            spool.append(words.as_flattened())?;
            spool.append(indices)?;
        }
        Ok(())
    }

    /// The next of the lines that were written, if there is one.
    pub fn read(bytes: &mut impl BufRead) -> Result<Option<Self>> {
        if bytes.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut header = [[0; 4]; 7];
        bytes.read_exact(header.as_flattened_mut())?;
        let [
            file_and_flags,
            low,
            high,
            time,
            text_length,
            listed_length,
            indices_length,
        ] = header.map(u32::from_le_bytes);
        let [text_length, listed_length] = [text_length as usize, 8 * listed_length as usize];
        let decode = |body: &[u8]| {
            let (text, colors) = body.split_at(text_length);
            let (listed, indices) = colors.split_at(listed_length);
            let text = simdutf8::basic::from_utf8(text).map_err(io::Error::other)?;
            Ok(Self {
                place: (file_and_flags >> 3, u64::from(high) << 32 | u64::from(low)),
                time,
                after_break: file_and_flags & 1 != 0,
                is_unlabelled: file_and_flags & 2 != 0,
                is_listed: file_and_flags & 4 != 0,
                text: text.to_owned(),
                colors: decode_colors(listed.as_chunks().0, indices),
            })
        };
        Ok(Some(take(
            bytes,
            text_length + listed_length + indices_length as usize,
            decode,
        )?))
    }
}

/// A line's few colours, and which of them each byte has.
struct IndexedColors {
    listed: Vec<Colors>,
    indices: Vec<u8>,
}

impl IndexedColors {
    /// `None` if there are no colours, or too many.
    fn of(colors: &[Colors]) -> Option<Self> {
        let mut listed = Vec::with_capacity(colors.len().min(256));
        listed.push(*colors.first()?);
        let mut indices = vec![0; colors.len()];
        // The latest index for each hash. Two colours with one hash only make the list longer.
        let mut latest = [0u8; 256];
        for (&colors, index) in colors.iter().zip(&mut indices) {
            let slot =
                &mut latest[(packed(colors).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
            if packed(listed[usize::from(*slot)]) != packed(colors) {
                *slot = u8::try_from(listed.len()).ok()?;
                listed.push(colors);
            }
            *index = *slot;
        }
        Some(Self { listed, indices })
    }
}

fn packed(colors: Colors) -> u64 {
    u64::from(colors.fill) << 32 | u64::from(colors.stroke)
}

fn decode_colors(listed: &[[u8; 8]], indices: &[u8]) -> Vec<Colors> {
    let unpacked = |bytes: &[u8; 8]| {
        let word = u64::from_le_bytes(*bytes);
        Colors {
            stroke: word as u32,
            fill: (word >> 32) as u32,
        }
    };
    if indices.is_empty() {
        return listed.iter().map(unpacked).collect();
    }
    indices
        .iter()
        .map(|&index| unpacked(&listed[usize::from(index)]))
        .collect()
}

/// Decodes the next `length` bytes, where they lie if they are all in the reader's buffer.
fn take(
    bytes: &mut impl BufRead,
    length: usize,
    decode: impl Fn(&[u8]) -> io::Result<Line>,
) -> io::Result<Line> {
    if let Some(body) = bytes.fill_buf()?.get(..length) {
        let line = decode(body);
        bytes.consume(length);
        return line;
    }
    let mut body = vec![0; length];
    bytes.read_exact(&mut body)?;
    decode(&body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_come_back_from_the_spool_with_few_colours_or_many() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut lines = Vec::new();
        for (length, kinds) in [
            (0, 1),
            (5, 1),
            (100, 3),
            (255, 9999),
            (300, 200),
            (40_000, 2),
            (40_000, 9999),
            (1, 9),
        ] {
            let mut line = Line {
                place: (7, 1 << 40),
                time: length,
                after_break: kinds > 2,
                ..Line::default()
            };
            for _ in 0..length {
                let kind = random.u32(..kinds);
                line.push(
                    ["#", "█", "ab"][random.usize(..3)],
                    Colors {
                        stroke: kind,
                        fill: kind % 2,
                    },
                );
            }
            lines.push(line);
        }
        let mut spool = Spool::new(&crate::model::Job::new());
        lines
            .iter()
            .for_each(|line| line.write(&mut spool).unwrap());
        let mut bytes = spool.reader();
        assert!(std::iter::from_fn(|| Line::read(&mut bytes).unwrap()).eq(lines));
    }
}
