//! The plain reading: whether the input already falls into blocks of one size. If so, its width tells its rows.

use rustc_hash::FxHashMap;

use super::characters::Characters;
use super::evidence::Extent;
use super::kind::LineKind;
use super::shape::Shape;
use crate::input::caption::names_a_step;
use crate::input::options::ReadOptions;

/// The most sizes that are counted, so that memory stays level.
const SIZES: usize = 1024;

/// The blocks of an input that is read plainly.
#[derive(Debug, Clone, Copy)]
pub struct Plain {
    /// An index into [`Shape::printed_widths`], and the rows' width by that measure.
    measure: usize,
    width: usize,
    pub height: usize,
    pub blocks: u64,
    /// Whether lines that look like captions are rows too, as in a grid of letters.
    has_wordy_rows: bool,
}

impl Plain {
    pub fn fits(&self, line: &Shape) -> bool {
        line.printed_widths[self.measure] == self.width && (self.has_wordy_rows || !line.is_like_a_caption())
    }
}

/// The evidence, gathered from every line. Widths are measured in glyphs and in columns, and for each, lines that look
/// like captions are once taken for rows and once not.
#[derive(Default)]
pub struct PlainTally {
    runs: [[Runs; 2]; 2],
    /// The empty lines just before the latest, and before each line with something on it but the first.
    empty: usize,
    pub gaps: Extent,
    has_begun: bool,
}

impl PlainTally {
    pub fn see(&mut self, line: &Shape) {
        let is_caption = line.is_like_a_caption();
        for (measure, [wordy, plain]) in self.runs.iter_mut().enumerate() {
            let is_cut = line.kind == LineKind::Separator || line.line.text.is_empty();
            let width = (!is_cut).then_some(line.printed_widths[measure]);
            wordy.see(line, width, is_caption);
            plain.see(line, width.filter(|_| !is_caption), false);
        }
        self.empty += usize::from(line.line.text.is_empty());
        if self.empty > 0 && !line.line.text.is_empty() {
            let empty = std::mem::take(&mut self.empty);
            if self.has_begun && !is_caption {
                self.gaps.see(empty);
            }
        }
        self.has_begun |= !line.line.text.is_empty();
    }

    pub fn verdict(&self, options: &ReadOptions) -> Option<Plain> {
        let tries = [(0, true), (1, true), (0, false), (1, false)];
        tries.into_iter().find_map(|(measure, has_wordy_rows)| {
            let ((width, height), blocks) = self.runs[measure][usize::from(!has_wordy_rows)].usual()?;
            let is_sound = blocks.captions_are_rows(height) && !blocks.is_ruled(options) && !blocks.is_counted();
            is_sound.then_some(Plain { measure, width, height, blocks: blocks.count, has_wordy_rows })
        })
    }
}

/// Runs of lines of one width.
#[derive(Clone, Default)]
struct Runs {
    /// The width and the height so far of the latest, and what it holds.
    size: (usize, usize),
    open: Blocks,
    /// Its lines since the last that could be a rule, and whether its first looks like a row even alone.
    since_rule: usize,
    is_like_a_row: bool,
    /// By width and height.
    closed: FxHashMap<(usize, usize), Blocks>,
    lines: u64,
}

/// What some runs hold.
#[derive(Clone, Default)]
struct Blocks {
    count: u64,
    /// The characters of the lines that could be captions, rules or counters, and of the rest.
    in_captions: Characters,
    in_rules: Characters,
    in_numbers: Characters,
    in_rows: Characters,
    captions: usize,
    names_a_step: bool,
    /// The pieces that the rules would cut them into, and their heights.
    pieces: u64,
    piece_heights: Extent,
}

impl Runs {
    fn see(&mut self, line: &Shape, width: Option<usize>, is_caption: bool) {
        if line.line.after_break || width != Some(self.size.0) {
            self.close();
        }
        let Some(width) = width else { return };
        self.size = (width, self.size.1 + 1);
        self.is_like_a_row = !is_caption
            && !line.is_fraction()
            && matches!(line.kind, LineKind::Symbols | LineKind::Mixed | LineKind::Word);
        if line.kind == LineKind::Rule && !line.characters.contains('#') {
            self.open.in_rules.add(&line.characters);
            return self.end_piece();
        }
        self.since_rule += 1;
        match line.kind {
            _ if is_caption => &mut self.open.in_captions,
            LineKind::Number => &mut self.open.in_numbers,
            _ => &mut self.open.in_rows,
        }
        .add(&line.characters);
        self.open.captions += usize::from(is_caption);
        let is_numbered =
            || line.kind == LineKind::Prose && line.characters.has_digits() && line.line.text.contains([' ', '=']);
        self.open.names_a_step |= is_caption && (names_a_step(&line.line.text) || is_numbered());
    }

    fn end_piece(&mut self) {
        if self.since_rule > 0 {
            self.open.pieces += 1;
            self.open.piece_heights.see(std::mem::take(&mut self.since_rule));
        }
    }

    fn close(&mut self) {
        if self.size.1 == 0 {
            return;
        }
        self.end_piece();
        let (size, run) = (std::mem::take(&mut self.size), std::mem::take(&mut self.open));
        if size.1 == 1 && !self.is_like_a_row {
            return;
        }
        self.lines += size.1 as u64;
        if self.closed.len() < SIZES || self.closed.contains_key(&size) {
            self.closed.entry(size).or_default().add(&run);
        }
    }

    /// The size that nearly all lines lie in, and those blocks. The last may have been cut short.
    fn usual(&self) -> Option<((usize, usize), Blocks)> {
        let (last, mut all) = (self.size, self.clone());
        all.close();
        let lines_in = |size: (usize, usize), blocks: &Blocks| blocks.count * size.1 as u64;
        let (size, blocks) = all.closed.into_iter().max_by_key(|(size, blocks)| (lines_in(*size, blocks), *size))?;
        let cut_short = if last.0 == size.0 && last.1 < size.1 && blocks.count > 1 { last.1 as u64 } else { 0 };
        (5 * (lines_in(size, &blocks) + cut_short) > 4 * all.lines).then_some((size, blocks))
    }
}

impl Blocks {
    fn add(&mut self, run: &Self) {
        self.count += 1;
        self.in_captions.add(&run.in_captions);
        self.in_rules.add(&run.in_rules);
        self.in_numbers.add(&run.in_numbers);
        self.in_rows.add(&run.in_rows);
        (self.captions, self.pieces) = (self.captions + run.captions, self.pieces + run.pieces);
        self.names_a_step |= run.names_a_step;
        self.piece_heights.add(run.piece_heights);
    }

    /// Whether the lines that look like captions are made of the same stuff as the rest.
    fn captions_are_rows(&self, height: usize) -> bool {
        let is_native = 2 * self.in_captions.shared(&self.in_rows) > self.in_captions.len();
        let is_among_letters = self.in_rows.iter().filter(|it| it.is_alphabetic()).count() > 3;
        let is_most = height >= 4 && 2 * self.captions as u64 > self.count * height as u64;
        let has_letters = self.in_captions.iter().any(char::is_alphabetic);
        let are_letters = has_letters && !self.in_captions.has_digits() && !self.in_captions.contains(',');
        self.captions == 0 || !self.names_a_step && (is_native || are_letters && (is_among_letters || is_most))
    }

    /// Whether lines of digits among other rows may be what ends the frames, since nothing else does.
    fn is_counted(&self) -> bool {
        self.count == 1 && self.in_numbers.len() > 0 && self.in_rows.len() > 0 && !self.in_rows.has_digits()
    }

    /// Whether it is rules that end the frames, though they are as wide as the rows.
    fn is_ruled(&self, options: &ReadOptions) -> bool {
        let (height, is_even) = (self.piece_heights.most(), !self.piece_heights.varies());
        match options.rows {
            _ if self.in_rules.len() == 0 || options.separator.is_some() => false,
            Some(rows) => is_even && height == rows,
            None if self.count > 1 || self.in_rules.shared(&self.in_rows) == self.in_rules.len() => false,
            None => self.pieces > 1,
        }
    }
}
