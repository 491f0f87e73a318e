//! Learns how the whole input is written, from the lines that are surely rows.
//!
//! Rows come in company: a row resembles the line next to it, and a caption does not. Those lines give the alphabet
//! and the layout, by which the doubtful ones are judged later.

use super::characters::Characters;
use super::evidence::{Evidence, Extent, sign};
use super::fields::{BARS, DELIMITERS, SPACES};
use super::hues::{DOTS, FAINT};
use super::kind::LineKind;
use super::shape::Shape;
use super::transcript::{Context, Walk};
use super::{Split, TextOptions};
use crate::model::Result;

/// What a space in a row is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// No cell, or an unlit one outside a ragged row. The row's own start is after this many.
    Margin(usize),
    /// The unlit cell.
    Background,
    /// A kind of cell, besides the dots that are unlit.
    Symbol,
}

#[derive(Debug)]
pub struct Dialect {
    pub alphabet: Characters,
    pub split: Split,
    /// For [`Split::Fields`], an index into [`DELIMITERS`].
    pub delimiter: usize,
    pub space: Space,
    /// Whether an empty field is a cell.
    pub has_holes: bool,
    /// Whether each line is two rows, drawn with `▀` and `▄`.
    pub has_half_blocks: bool,
    /// Whether the rows of a frame differ in length.
    pub is_ragged: bool,
    /// Whether unlit cells are spaces that were cut from the ends of rows, so that an empty line may be a row.
    pub is_stripped: bool,
    /// Whether lines that count columns are rulers, and whether lone numbers count frames.
    pub has_rulers: bool,
    pub has_counters: bool,
    /// Whether any frame has two rows.
    pub is_tall: bool,
    pub padded_widths: Extent,
}

#[derive(Default)]
struct Survey {
    /// Rows that are in company, by their look.
    symbols: Evidence,
    numbers: Evidence,
    words: Evidence,
    /// Lines that are rows only if nothing better is found.
    loners: Evidence,
    rulers: Evidence,
    lone_words: u64,
    /// Runs of rows that start without a ruler.
    unruled: u64,
    counters: Counters,
}

impl Dialect {
    pub fn of(walk: Walk, options: &TextOptions) -> Result<Self> {
        let mut survey = Survey::default();
        walk.each("reading the alphabet", |context| {
            if !walk.gutter.numbers || context.this.row_number.is_some() {
                survey.see(context);
            }
            Ok(())
        })?;
        let (rows, has_rulers, is_tall) = survey.rows(options, walk.gutter.numbers);
        let (split, delimiter) = split(&rows, options.split);
        let space = if split == Split::Fields { Space::Margin(0) } else { space(&rows) };
        let is_halves =
            rows.characters.iter().all(|it| "▀▄█".contains(it)) && rows.characters.iter().any(|it| it != '█');
        let is_left_open = options.split.is_none() && options.rows.is_none() && options.colors.is_empty();
        let is_stripped = space == Space::Background && rows.shows(sign::RAGGED) && !rows.shows(sign::TRAILING_SPACE);
        let is_ragged = rows.shows(if split == Split::Fields { sign::RAGGED_FIELDS } else { sign::RAGGED });
        let mut alphabet = rows.characters.clone();
        options.colors.iter().for_each(|(characters, _)| alphabet.add(&Characters::of(characters)));
        Ok(Self {
            alphabet,
            split,
            delimiter,
            space,
            has_holes: rows.shows(sign::HOLE),
            is_ragged,
            is_stripped,
            has_half_blocks: is_halves
                && is_left_open
                && space == Space::Background
                && !is_stripped
                && options.keeps_ansi != Some(true),
            has_rulers,
            has_counters: survey.counters.count >= 2 && !survey.counters.is_broken,
            is_tall,
            padded_widths: rows.padded_widths,
        })
    }
}

impl Survey {
    fn see(&mut self, context: Context) {
        let this = context.this;
        let is_akin = |other: &Shape| {
            let shares = this.characters.shared(&other.characters) > 0;
            match (this.kind, other.kind) {
                (LineKind::Symbols, LineKind::Symbols) => shares || this.lines_up_with(other),
                (LineKind::Symbols, _) => this.lines_up_with(other) || shares && !other.characters.has_digits(),
                _ if this.lines_up_with(other)
                    && this.is_plain()
                    && other.is_plain()
                    && other.kind != LineKind::Number =>
                {
                    true
                }
                _ => {
                    shares
                        && (this.lines_up_with(other) || !this.characters.has_digits() && other.kind != LineKind::Word)
                }
            }
        };
        let is_like = |before: &&Shape| match this.kind {
            LineKind::Symbols | LineKind::Mixed => {
                matches!(before.kind, LineKind::Symbols | LineKind::Mixed) && is_akin(before)
            }
            kind => before.kind == kind && before.lines_up_with(this),
        };
        let evidence = match this.kind {
            LineKind::Rule if this.characters.contains('#') || this.characters.contains('*') => &mut self.loners,
            LineKind::Blank | LineKind::Rule | LineKind::Prose | LineKind::Separator => return,
            _ if this.row_number.is_some() || this.line.is_listed => &mut self.symbols,
            _ if context.is_long_stroke() => return,
            _ if context.may_be_ruler() => return self.rulers.see(this, None),
            LineKind::Symbols | LineKind::Mixed if context.neighbors().any(is_akin) => &mut self.symbols,
            LineKind::Number if context.has_twin() => &mut self.numbers,
            LineKind::Word if context.has_twin() => &mut self.words,
            LineKind::Word => return self.lone_words += 1,
            LineKind::Number => {
                self.counters.see(this);
                &mut self.loners
            }
            _ => &mut self.loners,
        };
        evidence.see(this, context.before.filter(is_like));
        self.unruled += u64::from(context.before.is_none_or(|before| !before.may_be_row()) && context.lines_up());
    }

    /// The evidence of the kinds of line that are rows; whether there are rulers; and whether rows come in company.
    fn rows(&self, options: &TextOptions, is_numbered: bool) -> (Evidence, bool, bool) {
        let mut rows = self.symbols.clone();
        let is_common = |kind: &Evidence| kind.rows > 0 && 4 * kind.rows >= self.symbols.rows;
        let (has_numbers, has_words) = (is_common(&self.numbers), is_common(&self.words));
        if has_numbers {
            rows.add(&self.numbers);
        }
        if has_words && self.words.rows > self.lone_words {
            rows.add(&self.words);
        }
        let is_tall = rows.rows > 0;
        if !is_tall {
            rows.add(&self.loners);
        }
        // Among digits or letters, a line that counts is a row unless it tops every frame and has marks of its own.
        let is_foreign = self.rulers.characters.shared(&rows.characters) < self.rulers.characters.len();
        let kinds = rows.characters.iter().filter(|character| !DELIMITERS.contains(character)).count();
        let last_mark = self.rulers.characters.iter().filter(char::is_ascii_alphanumeric).max().unwrap_or('0');
        let is_beyond =
            |it: char| it > last_mark && it.is_ascii_alphanumeric() && it.is_numeric() == last_mark.is_numeric();
        let counts_further = self.rulers.rows > 1 && !rows.characters.iter().any(is_beyond);
        let stands_out = counts_further || kinds <= 2 || has_numbers && !self.rulers.characters.has_digits();
        let is_regular = self.unruled == 0 && rows.rows > self.rulers.rows && stands_out && is_foreign;
        let is_named = has_numbers && options.palette.is_some() && self.rulers.characters.has_digits()
            || options.colors.iter().any(|(named, _)| Characters::of(named).shared(&self.rulers.characters) > 2);
        let is_native = 2 * self.rulers.characters.shared(&rows.characters) > self.rulers.characters.len();
        let is_among_symbols = !has_numbers && !has_words && (!is_native || self.unruled == 0);
        let has_rulers = is_numbered || is_tall && !is_named && (is_among_symbols || is_regular);
        if !has_rulers {
            rows.add(&self.rulers);
        }
        (rows, has_rulers, is_tall)
    }
}

/// Whether the numbers that stand alone rise in equal steps.
#[derive(Default)]
struct Counters {
    count: u64,
    last: u64,
    step: u64,
    is_broken: bool,
}

impl Counters {
    fn see(&mut self, shape: &Shape) {
        let Ok(number) = shape.line.text.trim().parse::<u64>() else { return };
        let step = number.saturating_sub(self.last);
        self.is_broken |= self.count > 0 && step == 0 || self.count > 1 && step != self.step;
        (self.count, self.last, self.step) = (self.count + 1, number, step);
    }
}

fn split(rows: &Evidence, chosen: Option<Split>) -> (Split, usize) {
    let hard = (0..SPACES).find(|&delimiter| 2 * rows.fielded[delimiter] > rows.rows);
    if let Some(split) = chosen.or(hard.map(|_| Split::Fields)) {
        let is_there = |&delimiter: &usize| rows.characters.contains(DELIMITERS[delimiter]) && delimiter < BARS;
        return (split, hard.or((0..SPACES).find(is_there)).unwrap_or(SPACES));
    }
    let has = |characters: &str| characters.chars().any(|character| rows.characters.contains(character));
    let has_two_states = rows.characters.len() > 1 || has(DOTS) || has("0");
    let is_even = !rows.gaps.varies() && (rows.gaps.most() == 1 || !rows.shows(sign::RAGGED_FIELDS));
    let is_table = !rows.shows(sign::SYMBOL_FIELD | sign::RAGGED_FIELDS);
    if rows.fielded[SPACES] > 0 && !rows.shows(sign::PACKED) && has_two_states && (is_even || is_table) {
        return (Split::Fields, SPACES);
    }
    // A terminal's cells are tall, so programs print each of theirs twice, or with a space after it.
    let is_spaced = rows.gaps.most() > 0 && !(rows.shows(sign::FIRST_OF_PAIR) && rows.shows(sign::SECOND_OF_PAIR));
    let is_doubled = !rows.shows(sign::UNLIKE_PAIR) && rows.characters.iter().any(|it| it >= '\u{2580}');
    let is_enough = rows.rows >= 3 && rows.padded_widths.most() >= 5;
    (if is_enough && (is_spaced || is_doubled) { Split::Pairs } else { Split::Characters }, SPACES)
}

fn space(rows: &Evidence) -> Space {
    let has = |characters: &str| characters.chars().any(|character| rows.characters.contains(character));
    let (is_inside, is_alone) = (rows.gaps.most() > 0, rows.characters.len() == 1);
    match has(DOTS) {
        true if is_inside && !is_alone => Space::Symbol,
        _ if is_inside || is_alone && rows.indents.varies() => Space::Background,
        false if !has(FAINT) && (is_alone || rows.indents.varies()) => Space::Background,
        _ => Space::Margin(rows.indents.least()),
    }
}
