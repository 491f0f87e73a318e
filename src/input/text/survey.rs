//! Learns how the whole input is written, from the lines that are surely rows.
//!
//! Rows come in company: a row resembles the line next to it, and a caption does not. Those lines give the alphabet
//! and the layout, by which the doubtful ones are judged later.

use super::characters::Characters;
use super::evidence::{Evidence, Extent, sign};
use super::kind::LineKind;
use super::mosaic::Mosaic;
use super::shape::Shape;
use super::transcript::{Context, Walk};
use crate::input::fields::{BARS, DELIMITERS, SPACES};
use crate::input::options::Split;
use crate::model::Result;
use crate::model::hues::{DOTS, FAINT};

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
    pub mosaic: Option<Mosaic>,
    /// The columns at the left that are no part of the picture.
    pub indent: usize,
    /// Whether rows of fields are indented by turns, as hexagons are, and whether any field is other than a number.
    pub is_staggered: bool,
    pub has_symbol_fields: bool,
    /// Whether the rows of a frame differ in length.
    pub is_ragged: bool,
    /// Whether unlit cells may be spaces that were cut from the ends of rows, and whether the rows show that they are.
    pub may_have_empty_rows: bool,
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
    /// The different rulers, up to a few.
    ruler_texts: Vec<String>,
    /// Rows that look like rules, which say nothing of how the others are cut.
    rules: Evidence,
    has_blank_rows: bool,
    has_lists: bool,
    lone_words: u64,
    /// Runs of rows that start without a ruler.
    unruled: u64,
    counters: Counters,
}

impl Dialect {
    pub fn of(walk: Walk) -> Result<Self> {
        let (mut survey, options, traits) = (Survey::default(), walk.options, walk.transcript.traits);
        walk.each("reading the alphabet", |context| {
            if !walk.gutter.numbers || context.this.row_number.is_some() {
                survey.see(context, walk.is_surely_row(context));
            }
            Ok(())
        })?;
        let (mut rows, has_rulers, is_tall) = survey.rows(&walk);
        let is_left_open = options.split.is_none() && options.rows.is_none() && options.colors.is_empty();
        let mosaic = Mosaic::of(&rows.characters).filter(|_| is_left_open && !options.is_literal);
        let chosen = options.split.or((options.is_literal || mosaic.is_some()).then_some(Split::Characters));
        let (split, delimiter) = split(&rows, chosen);
        if split == Split::Characters {
            rows.add(&survey.rules);
        }
        let (is_plain, has_indent) = (walk.plain.is_some(), rows.indents.most() > 0);
        let are_spaces_cells = options.is_literal
            || is_plain
                && (survey.has_blank_rows
                    || rows.indents.varies()
                    || rows.trailing_spaces.varies() && rows.trailing_spaces.most() > 1);
        let space = if split == Split::Fields { Space::Margin(0) } else { space(&rows, are_spaces_cells) };
        let is_uneven = rows.shows(sign::RAGGED) || has_indent && (rows.padded_widths.varies() || walk.gaps.varies());
        let may_have_empty_rows =
            space == Space::Background && rows.trailing_spaces.most() == 0 && !survey.has_blank_rows;
        let is_stripped =
            may_have_empty_rows && is_uneven || space == Space::Background && traits.is_addressed && !walk.gutter.sides;
        let mut alphabet = rows.characters.clone();
        options.colors.iter().for_each(|(characters, _)| alphabet.add(&Characters::of(characters)));
        let is_spaced = split == Split::Fields && delimiter == SPACES && rows.gaps.most() == 1;
        Ok(Self {
            alphabet,
            split,
            delimiter,
            space,
            indent: match space {
                Space::Margin(indent) => indent,
                _ if traits.is_addressed => rows.indents.least() & !usize::from(split == Split::Pairs),
                _ => 0,
            },
            has_holes: rows.shows(sign::HOLE),
            mosaic,
            is_ragged: rows.shows(if split == Split::Fields { sign::RAGGED_FIELDS } else { sign::RAGGED }),
            may_have_empty_rows,
            is_stripped,
            is_staggered: is_spaced && rows.indents.varies(),
            has_symbol_fields: rows.shows(sign::SYMBOL_FIELD) && !survey.has_lists,
            has_rulers,
            has_counters: survey.counters.count >= 2 && !survey.counters.is_broken,
            is_tall,
            padded_widths: rows.padded_widths,
        })
    }
}

impl Survey {
    fn see(&mut self, context: Context, is_sure: bool) {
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
        self.has_lists |= this.line.is_unlabelled && this.fielded.is_some();
        let evidence = match this.kind {
            LineKind::Blank if is_sure => return self.has_blank_rows = true,
            LineKind::Rule if is_sure && !this.characters.contains('#') => &mut self.rules,
            LineKind::Rule | LineKind::Prose if is_sure => &mut self.symbols,
            LineKind::Rule if this.characters.contains('#') || this.characters.contains('*') => &mut self.loners,
            LineKind::Blank | LineKind::Rule | LineKind::Prose | LineKind::Separator => return,
            _ if this.row_number.is_some() || this.line.is_listed => &mut self.symbols,
            _ if context.is_long_stroke() => return,
            _ if context.may_be_ruler() => {
                if self.ruler_texts.len() < 4 && !self.ruler_texts.contains(&this.line.text) {
                    self.ruler_texts.push(this.line.text.clone());
                }
                return self.rulers.see(this, None);
            }
            LineKind::Number if is_sure => &mut self.numbers,
            LineKind::Word if is_sure => &mut self.words,
            _ if is_sure => &mut self.symbols,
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
    fn rows(&self, walk: &Walk) -> (Evidence, bool, bool) {
        let (mut rows, options, is_sure) =
            (self.symbols.clone(), walk.options, walk.plain.is_some() || walk.options.is_literal);
        let is_common = |kind: &Evidence| kind.rows > 0 && 4 * kind.rows >= self.symbols.rows;
        let (has_numbers, has_words) = (is_common(&self.numbers), is_common(&self.words));
        if has_numbers || is_sure {
            rows.add(&self.numbers);
        }
        if has_words && self.words.rows > self.lone_words || is_sure {
            rows.add(&self.words);
        }
        let is_tall = walk.plain.map_or(rows.rows > 0, |plain| plain.height > 1);
        if rows.rows == 0 && self.rules.rows == 0 {
            rows.add(&self.loners);
        }
        // Among digits or letters, a line that counts is a row unless it tops every frame and has marks of its own.
        let is_foreign = self.rulers.characters.shared(&rows.characters) + 1 < self.rulers.characters.len();
        let kinds = rows.characters.iter().filter(|character| !DELIMITERS.contains(character)).count();
        let last_mark = self.rulers.characters.iter().filter(char::is_ascii_alphanumeric).max().unwrap_or('0');
        let is_beyond =
            |it: char| it > last_mark && it.is_ascii_alphanumeric() && it.is_numeric() == last_mark.is_numeric();
        let counts_further = self.rulers.rows > 1 && !rows.characters.iter().any(is_beyond);
        let stands_out = counts_further || kinds <= 2 || has_numbers && !self.rulers.characters.has_digits();
        let is_regular = self.unruled == 0 && rows.rows > self.rulers.rows && stands_out && is_foreign;
        let is_named = has_numbers && options.has_scale() && self.rulers.characters.has_digits()
            || options.colors.iter().any(|(named, _)| Characters::of(named).shared(&self.rulers.characters) > 2);
        let is_native = 2 * self.rulers.characters.shared(&rows.characters) > self.rulers.characters.len();
        let is_among_symbols = !has_numbers && !has_words && (!is_native || self.unruled == 0 && is_foreign);
        let is_in_every_frame = walk.plain.is_none_or(|plain| {
            self.rulers.padded_widths.most() != rows.padded_widths.most()
                || self.rulers.rows >= plain.blocks * self.ruler_texts.len() as u64
        });
        let has_rulers =
            walk.gutter.numbers || is_tall && !is_named && is_in_every_frame && (is_among_symbols || is_regular);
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
    // Symbols are padded to the width of any numbers among them.
    let is_table =
        !rows.shows(sign::RAGGED_FIELDS) && (rows.shows(sign::LONG_NUMBER) || !rows.shows(sign::SYMBOL_FIELD));
    if rows.fielded[SPACES] > 0 && !rows.shows(sign::PACKED) && has_two_states && (is_even || is_table) {
        return (Split::Fields, SPACES);
    }
    // A terminal's cells are tall, so programs print each of theirs twice, or with a space after it.
    let is_spaced = rows.gaps.most() > 0 && !(rows.shows(sign::FIRST_OF_PAIR) && rows.shows(sign::SECOND_OF_PAIR));
    let is_doubled = !rows.shows(sign::UNLIKE_PAIR) && rows.characters.iter().any(|it| it >= '\u{2580}');
    let is_enough = rows.rows >= 3 && rows.padded_widths.most() >= 5;
    (if is_enough && (is_spaced || is_doubled) { Split::Pairs } else { Split::Characters }, SPACES)
}

fn space(rows: &Evidence, are_cells: bool) -> Space {
    let has = |characters: &str| characters.chars().any(|character| rows.characters.contains(character));
    let (is_inside, is_alone) = (rows.gaps.most() > 0 || are_cells, rows.characters.len() == 1);
    match has(DOTS) {
        true if is_inside && !is_alone => Space::Symbol,
        _ if is_inside || is_alone && rows.indents.varies() => Space::Background,
        false if !has(FAINT) && (is_alone || rows.indents.varies()) => Space::Background,
        _ => Space::Margin(rows.indents.least()),
    }
}
