//! A line of printed text, free of terminal codes, and its form in the spool.

use std::io::BufRead;
use std::ops::Range;

use crate::input::packed::words;
use crate::input::spool::Spool;
use crate::model::Result;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    /// The index of its file, and its number there, from 1.
    pub place: (u32, u64),
    /// Whether a frame surely ends before it, as at a new file or a cleared screen.
    pub after_break: bool,
    /// Whether it is known to be no ruler and to have no row number, as in an array.
    pub is_unlabelled: bool,
    /// Whether it is already cut into cells with tabs between them.
    pub is_listed: bool,
    pub text: String,
    /// The terminal's colour at each byte of the text, where 0 is none. It stops after the last that is coloured.
    pub colors: Vec<u32>,
}

impl Line {
    /// An empty line at the same place.
    pub fn emptied(&self) -> Self {
        Self { place: self.place, ..Self::default() }
    }

    pub fn color_at(&self, offset: usize) -> u32 {
        self.colors.get(offset).copied().unwrap_or(0)
    }

    pub fn push(&mut self, text: &str, color: u32) {
        if color != 0 {
            self.colors.resize(self.text.len(), 0);
            self.colors.resize(self.text.len() + text.len(), color);
        }
        self.text.push_str(text);
    }

    /// Adds some bytes of `other`, with their colours.
    pub fn push_part(&mut self, other: &Line, part: Range<usize>) {
        if !other.colors.is_empty() {
            self.colors.resize(self.text.len(), 0);
            self.colors.extend(part.clone().map(|offset| other.color_at(offset)));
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
            row.push(if index > 0 { "\t" } else { "" }, 0);
            row.push_part(self, part);
        }
        row
    }

    /// The same line as a row of these cells and nothing else.
    pub fn listed(&self, cells: impl IntoIterator<Item = Range<usize>>) -> Self {
        Self { after_break: self.after_break, is_unlabelled: true, is_listed: true, ..self.tabbed(cells) }
    }

    pub fn write(&self, spool: &mut Spool) -> Result<()> {
        let flags = [self.is_listed, self.is_unlabelled, self.after_break];
        let file_and_flags = flags.into_iter().fold(u64::from(self.place.0), |bits, flag| bits << 1 | u64::from(flag));
        let lengths = (self.colors.len() as u64) << 32 | self.text.len() as u64;
        spool.append([file_and_flags, self.place.1, lengths].map(u64::to_le_bytes).as_flattened())?;
        spool.append(self.text.as_bytes())?;
        self.colors.iter().try_for_each(|color| spool.append(&color.to_le_bytes()))
    }

    /// The next of the lines that were written, if there is one.
    pub fn read(bytes: &mut impl BufRead) -> Result<Option<Self>> {
        if bytes.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut header = [[0; 8]; 3];
        bytes.read_exact(header.as_flattened_mut())?;
        let [file_and_flags, number, lengths] = header.map(u64::from_le_bytes);
        let (mut text, mut colors) = (vec![0; lengths as u32 as usize], vec![0; 4 * (lengths >> 32) as usize]);
        bytes.read_exact(&mut text)?;
        bytes.read_exact(&mut colors)?;
        Ok(Some(Self {
            place: ((file_and_flags >> 3) as u32, number),
            after_break: file_and_flags & 1 != 0,
            is_unlabelled: file_and_flags & 2 != 0,
            is_listed: file_and_flags & 4 != 0,
            text: String::from_utf8(text).map_err(std::io::Error::other)?,
            colors: words(&colors),
        }))
    }
}
