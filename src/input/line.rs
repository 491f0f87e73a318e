//! A line of printed text, free of terminal codes, and its form in the spool.

use std::io::BufRead;
use std::ops::Range;

use super::spool::Spool;
pub use super::text_colors::Colors;
use crate::model::Result;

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
    /// For each byte of the text, up to the last that is coloured.
    pub colors: Vec<Colors>,
}

impl Line {
    /// An empty line at the same place.
    pub fn emptied(&self) -> Self {
        Self { place: self.place, time: self.time, ..Self::default() }
    }

    pub fn colors_at(&self, offset: usize) -> Colors {
        self.colors.get(offset).copied().unwrap_or_default()
    }

    pub fn push(&mut self, text: &str, colors: Colors) {
        if colors != Colors::NONE {
            self.colors.resize(self.text.len(), Colors::NONE);
            self.colors.resize(self.text.len() + text.len(), colors);
        }
        self.text.push_str(text);
    }

    pub fn pop(&mut self) {
        self.text.pop();
        self.colors.truncate(self.text.len());
    }

    /// Adds some bytes of `other`, with their colours.
    pub fn push_part(&mut self, other: &Line, part: Range<usize>) {
        if !other.colors.is_empty() {
            self.colors.resize(self.text.len(), Colors::NONE);
            self.colors.extend(part.clone().map(|offset| other.colors_at(offset)));
        }
        self.text.push_str(&other.text[part]);
    }

    /// The same line with only `part`, which is a slice of its text.
    pub fn part(&self, part: &str) -> Self {
        let mut line = Self { text: String::new(), colors: Vec::new(), ..*self };
        line.push_part(self, self.range_of(part));
        line
    }

    /// Where `part`, which is a slice of the text, lies.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// These parts of the line. Tabs keep a quoted space or comma apart from the gaps.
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
        Self { after_break: self.after_break, is_unlabelled: true, is_listed: true, ..self.tabbed(cells) }
    }

    /// Six words, then the text, and then three words for each run of like colours.
    pub fn write(&self, spool: &mut Spool) -> Result<()> {
        let flags = [self.is_listed, self.is_unlabelled, self.after_break];
        let file_and_flags = flags.into_iter().fold(self.place.0, |bits, flag| bits << 1 | u32::from(flag));
        let (number, runs) = (self.place.1, self.colors.chunk_by(Colors::eq));
        let lengths = [self.text.len(), runs.clone().count()].map(|length| length as u32);
        let header = [file_and_flags, number as u32, (number >> 32) as u32, self.time, lengths[0], lengths[1]];
        spool.append(header.map(u32::to_le_bytes).as_flattened())?;
        spool.append(self.text.as_bytes())?;
        let mut runs = runs.map(|run| [run.len() as u32, run[0].stroke, run[0].fill].map(u32::to_le_bytes));
        runs.try_for_each(|run| spool.append(run.as_flattened()))
    }

    /// The next of the lines that were written, if there is one.
    pub fn read(bytes: &mut impl BufRead) -> Result<Option<Self>> {
        fn words<const COUNT: usize>(bytes: &mut impl BufRead) -> Result<[u32; COUNT]> {
            let mut words = [[0; 4]; COUNT];
            bytes.read_exact(words.as_flattened_mut())?;
            Ok(words.map(u32::from_le_bytes))
        }
        if bytes.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let [file_and_flags, low, high, time, length, runs] = words(bytes)?;
        let (mut text, mut colors) = (vec![0; length as usize], Vec::new());
        bytes.read_exact(&mut text)?;
        for _ in 0..runs {
            let [length, stroke, fill] = words(bytes)?;
            colors.resize(colors.len() + length as usize, Colors { stroke, fill });
        }
        Ok(Some(Self {
            place: (file_and_flags >> 3, u64::from(high) << 32 | u64::from(low)),
            time,
            after_break: file_and_flags & 1 != 0,
            is_unlabelled: file_and_flags & 2 != 0,
            is_listed: file_and_flags & 4 != 0,
            text: String::from_utf8(text).map_err(std::io::Error::other)?,
            colors,
        }))
    }
}
