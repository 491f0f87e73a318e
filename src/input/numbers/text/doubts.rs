//! Collects what the reader of a table left out or had to guess, and words it as notes for the
//! user.

use super::labels::Certainty;
use super::layout::{Layout, Spacing};
use super::number::Decimal;
use crate::input::options::ReadOptions;
use crate::model::{Message, excerpt, grouped, words};
use crate::settings::{EMPTY_LINES, KEEP_LABELS, ROWS, SEPARATOR};

/// Lines of one sort: how many, and the first.
#[derive(Default)]
pub struct Sightings {
    count: u64,
    first: String,
}

impl Sightings {
    pub fn see(&mut self, number: u64, text: &str) {
        if self.count == 0 {
            self.first = format!("line {number}, {}", excerpt(text.trim()));
        }
        self.count += 1;
    }

    /// Such as `2 rows (the first is line 1, …)`.
    fn told(&self, noun: &str) -> Option<String> {
        match self.count {
            0 => None,
            1 => Some(format!("1 {noun} ({})", self.first)),
            count => Some(format!(
                "{} {noun}s (the first is {})",
                grouped(count),
                self.first
            )),
        }
    }
}

/// The lines that were skipped and the oddities that were met while a table was read.
#[derive(Default)]
pub struct Doubts {
    /// Lines that are mostly numbers, and were not drawn.
    pub left_out: Sightings,
    pub headers: Sightings,
    pub uneven: Sightings,
    /// Words in a column at the right.
    pub spare_words: Sightings,
    /// Whether a header that is nothing but numbers came again straight after some rows.
    pub has_repeated_numeric_header: bool,
    pub has_separators: bool,
    pub has_short_frames: bool,
    pub has_open_set: bool,
}

impl Doubts {
    /// `sizes_differ` says that the frames are not all of one size.
    pub fn notes(
        &self,
        layout: &Layout,
        options: &ReadOptions,
        sizes_differ: bool,
    ) -> Vec<Message> {
        let mut notes = Vec::new();
        if let Some(lines) = self.left_out.told("line") {
            notes.push(
                words!("left out the numbers on {lines}, as they do not fit the table's columns")
                    .into(),
            );
        }
        // Tables that were appended to one file have one size. If these differ, a line that
        // repeated the header may have been a row.
        let may_be_cells = layout.labels.header_certainty == Certainty::Likely
            || self.has_repeated_numeric_header && sizes_differ;
        if let Some(headers) = self.headers.told("row").filter(|_| may_be_cells) {
            notes.push(
                words!("left out {headers} as a header").remedy(words!("{} draws it", KEEP_LABELS)),
            );
        }
        if layout.labels.index_certainty == Certainty::Likely {
            notes.push(
                words!("left out the first column, which counts the rows")
                    .remedy(words!("{} draws it", KEEP_LABELS)),
            );
        }
        if let Some(lines) = self.spare_words.told("line") {
            notes.push(format!("left out the text after the numbers on {lines}").into());
        }
        notes.extend(layout.long.as_ref().and_then(|long| long.note.clone()));
        let style = layout
            .long
            .as_ref()
            .map_or(layout.shape.style, |long| long.style);
        if style.is_doubtful {
            let meant = if style.decimal == Decimal::Comma {
                "1.234"
            } else {
                "1234"
            };
            notes.push(
                words!("a number such as 1,234 is read as {meant}")
                    .remedy("if that is wrong, save it with no comma"),
            );
        }
        if let Some(rows) = self.uneven.told("row") {
            let cause = words!("found {rows} of another length than the first of its frame");
            notes.push(words!("{}; gaps fill short rows", cause).into());
        }
        if layout.spacing == Spacing::Stray && options.separator.is_none() && options.rows.is_none()
        {
            notes.push(
                words!("the empty lines seem to lie within one table")
                    .remedy(words!("with {}, each ends a frame", EMPTY_LINES)),
            );
        }
        if let Some(rows) = options.rows.filter(|_| self.has_short_frames) {
            notes.push(words!("not every frame has the {rows} rows that {} gives", ROWS).into());
        }
        if self.has_open_set {
            notes.push("the last set of places breaks off, so it was left out".into());
        }
        let separator = options
            .separator
            .as_deref()
            .map(str::trim)
            .filter(|it| !it.is_empty());
        if let Some(separator) = separator.filter(|_| !self.has_separators) {
            notes.push(words!("no line is the {} {}", SEPARATOR, excerpt(separator)).into());
        }
        notes
    }
}
