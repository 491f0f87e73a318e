//! What cutting the input into frames came across: the signs of a wrong guess, and what the user should be told.

use rustc_hash::FxHashMap;

use super::evidence::Extent;
use super::kind::LineKind;
use super::shape::Shape;
use crate::input::caption::{SkippedLines, names_a_step};
use crate::model::excerpt;
use crate::model::hues::{DOTS, FAINT, SOLID};

/// What came between two runs of rows, from the weakest sign to the surest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// Only a caption, or a log line.
    Text,
    Blank,
    Sure,
}

/// The most sizes that are counted, so that memory stays level.
const SIZES: usize = 1024;

#[derive(Default)]
pub struct Findings {
    pub separators: u64,
    pub rules: u64,
    pub rulers: u64,
    pub has_spaces_around: bool,
    /// The empty lines that did not become rows.
    pub spare_blanks: usize,
    /// With a fixed number of rows: the frames that fall short or lack their gap, and whether any has an empty line inside.
    pub short_frames: u64,
    pub has_inner_blanks: bool,
    /// The lines that were skipped, their glyphs, and the first of them with its place.
    pub skipped: u64,
    skipped_glyphs: usize,
    pub first_skipped: Option<((u32, u64), String)>,
    /// Those of them that no caption shows.
    pub unshown: SkippedLines,
    pub remarks: u64,
    /// All rows, their glyphs, and those that are as wide as the row before or hold only the usual cells.
    rows: u64,
    row_glyphs: usize,
    sure_rows: u64,
    last_width: usize,
    /// The rows that look like rules: how far down its frame each of the first few is, and the place of the first.
    pub rule_rows: Vec<usize>,
    pub first_rule_row: (u32, u64),
    /// How many frames had each ending.
    pub endings: [u64; 3],
    /// The empty lines between frames that have nothing else between them, and the place after the first such gap.
    pub blank_gaps: Extent,
    pub first_blank_gap: Option<(u32, u64)>,
    /// The empty lines at the top of frames that are surely new.
    pub top_blanks: Extent,
    pub heights: Extent,
    /// How many rows come straight after another, after one empty line, and after anything more.
    pub spacings: [u64; 3],
    /// The columns at the left of frames, and the rows at their top, that have nothing printed in them.
    pub margins: [Extent; 2],
    /// The rows in frames of each size, and whether text alone ended such a frame.
    sizes: FxHashMap<(usize, usize), (u64, bool)>,
}

impl Findings {
    pub fn skip(&mut self, shape: &Shape) {
        self.skipped += 1;
        self.unshown.see(shape.line.place.1, &shape.line.text);
        self.skipped_glyphs += if names_a_step(&shape.line.text) && shape.width < 40 { 0 } else { shape.width };
        self.first_skipped.get_or_insert_with(|| (shape.line.place, excerpt(shape.line.text.trim())));
    }

    /// A row, of which `cells` was read, that makes its frame `height` rows tall.
    pub fn see_row(&mut self, shape: &Shape, cells: &str, height: usize) {
        self.remarks += u64::from(cells.len() < shape.line.text.len());
        self.rows += 1;
        self.row_glyphs += shape.line.text.trim().len();
        let is_even =
            shape.padded_width == self.last_width && (shape.characters.len() > 1 || shape.padded_width > shape.width);
        let is_usual = || {
            shape
                .characters
                .iter()
                .all(|it| !it.is_ascii() || [DOTS, FAINT, SOLID, "*O"].iter().any(|set| set.contains(it)))
        };
        self.sure_rows += u64::from(is_even || shape.kind == LineKind::Number || is_usual());
        self.last_width = shape.padded_width;
        if shape.kind == LineKind::Rule && !shape.characters.contains('#') && self.rule_rows.len() < SIZES {
            if self.rule_rows.is_empty() {
                self.first_rule_row = shape.line.place;
            }
            self.rule_rows.push(height);
        }
    }

    /// What comes before a row: nothing but these empty lines, or else `None`.
    pub fn see_spacing(&mut self, blanks: Option<usize>) {
        self.spacings[blanks.map_or(2, |blanks| blanks.min(2))] += u64::from(self.rows > 0);
    }

    /// Whether no two rows touch, and most have one empty line between them.
    pub fn has_spaced_rows(&self) -> bool {
        let [touching, single, wider] = self.spacings;
        touching == 0 && single >= wider.max(1)
    }

    pub fn see_gap(&mut self, ending: Option<Ending>, blanks: usize, next: Option<&Shape>) {
        match (ending, next) {
            (Some(Ending::Blank), Some(next)) => {
                self.blank_gaps.see(blanks);
                self.first_blank_gap.get_or_insert(next.line.place);
            }
            (Some(_), _) => self.top_blanks.see(blanks),
            (None, _) => {}
        }
    }

    pub fn see_frame(&mut self, size: (usize, usize), margins: Option<[usize; 2]>, ending: Option<Ending>) {
        self.heights.see(size.1);
        self.margins.iter_mut().zip(margins.into_iter().flatten()).for_each(|(all, margin)| all.see(margin));
        ending.into_iter().for_each(|ending| self.endings[ending as usize] += 1);
        if self.sizes.len() < SIZES || self.sizes.contains_key(&size) {
            let (rows, ends_at_text) = self.sizes.entry(size).or_default();
            *rows += size.1 as u64;
            *ends_at_text |= ending == Some(Ending::Text);
        }
    }

    /// The size of most frames, if a log line seems to have cut some of that size in two.
    pub fn size_to_mend(&self) -> Option<(usize, usize)> {
        let (&(width, height), _) =
            self.sizes.iter().filter(|(_, (rows, _))| 2 * rows >= self.rows).max_by_key(|it| it.0.1)?;
        let pieces = || self.sizes.iter().filter(|(size, _)| **size != (width, height));
        let fit = pieces().all(|(size, _)| size.0 == width && size.1 < height);
        let add_up = pieces().map(|(_, (rows, _))| rows).sum::<u64>().is_multiple_of(height as u64);
        (fit && add_up && pieces().any(|(_, (_, ends_at_text))| *ends_at_text)).then_some((width, height))
    }

    /// Whether the few rows that were found are likely just the punctuation of some other kind of file.
    pub fn is_mostly_text(&self) -> bool {
        self.skipped_glyphs > self.row_glyphs && 2 * self.sure_rows < self.rows
    }
}
