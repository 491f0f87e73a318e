//! Finds numbers that count the rows down their left side, and takes them off.
//!
//! A first column of cells may happen to count too. So numbers are labels only if they count every
//! row of every frame, and something sets them apart from the cells: a mark, a wider gap, an empty
//! corner, or cells that are no numbers.

use super::extent::Extent;
use super::items::is_spelt;
use super::kind::{LineKind, is_lid};
use super::rulers::counts_columns;
use super::shape::{Context, Shape};
use crate::input::fields::{DELIMITERS, fields};
use crate::input::line::Line;
use crate::model::symbol::number;

const MARKS: [char; 4] = [':', '|', '│', ')'];

/// What comes between a label and the cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Joint {
    /// A colon or a bar, which no grid of numbers has.
    Mark,
    Delimiter,
    /// Nothing, as in `7#..#`.
    Touch,
}

/// The whole number that starts a line, or a letter that counts rows as on a game board.
struct Label<'a> {
    number: i64,
    joint: Joint,
    /// The rest of the line, after any mark.
    rest: &'a str,
}

impl<'a> Label<'a> {
    fn of(line: &'a Line) -> Option<Self> {
        if line.is_unlabelled {
            return None;
        }
        let text = line.text.trim_start();
        if let [letter, b' ' | b'|', ..] = *text.as_bytes()
            && letter.is_ascii_alphabetic()
        {
            return Self::after(letter.into(), &text[1..]);
        }
        // A word may name the number, as in `Gen 5: ..#.#`.
        let unnamed = text
            .trim_start_matches(char::is_alphabetic)
            .trim_start_matches([' ', '=']);
        let sign = usize::from(unnamed.starts_with('-'));
        let digits = unnamed[sign..]
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count();
        let (number, after) = unnamed.split_at(sign + digits);
        let label = Self::after(number.parse().ok()?, after)?;
        (unnamed.len() == text.len() || label.joint == Joint::Mark).then_some(label)
    }

    fn after(number: i64, after: &'a str) -> Option<Self> {
        if let Some(rest) = after.trim_start_matches(' ').strip_prefix(MARKS) {
            // Bars between all the cells make the first one a delimiter like the others.
            let has_more_bars = rest.trim_end().trim_end_matches(MARKS).contains('|');
            return Some(Self {
                number,
                joint: if has_more_bars {
                    Joint::Delimiter
                } else {
                    Joint::Mark
                },
                rest,
            });
        }
        if after.is_empty() || after.starts_with(DELIMITERS) {
            return Some(Self {
                number,
                joint: Joint::Delimiter,
                rest: after.strip_prefix([',', ';']).unwrap_or(after),
            });
        }
        let cells = after.split(' ').next().unwrap_or(after);
        let is_touching = after.chars().count() > 2
            && !cells.contains(|character: char| character.is_ascii_digit());
        is_touching.then_some(Self {
            number,
            joint: Joint::Touch,
            rest: after,
        })
    }

    /// The rest of `line`, but for the same number at its end.
    fn cells(&self, line: &Line) -> &'a str {
        let label = line.text[..line.text.len() - self.rest.len()]
            .trim()
            .trim_end_matches(MARKS)
            .trim();
        let is_like_label =
            |character: char| character.is_ascii_digit() == label.starts_with(char::is_numeric);
        let inside = self
            .rest
            .trim_end()
            .strip_suffix(label)
            .filter(|inside| inside.ends_with([' ', '|', '│']));
        let inside = inside.filter(|inside| {
            !inside
                .chars()
                .filter(|it| it.is_alphanumeric())
                .any(is_like_label)
        });
        inside.map_or(self.rest, |inside| {
            inside.strip_suffix(' ').unwrap_or(inside)
        })
    }

    /// The characters of the line before the rest.
    fn width(&self, line: &Line) -> usize {
        line.text[..line.text.len() - self.rest.len()]
            .chars()
            .count()
    }
}

/// 1 if `this` is the number after `last`, and -1 if it is the one before. A single digit may wrap
/// at 10.
pub fn step_between(last: i64, this: i64) -> Option<i64> {
    match (last, this) {
        (9, 0) => Some(1),
        (0, 9) => Some(-1),
        _ => this
            .checked_sub(last)
            .filter(|step| step.unsigned_abs() == 1),
    }
}

/// Lines that follow each other, and whose labels count in one direction.
struct Run<'a> {
    /// The index of its first line in the sample.
    start: usize,
    labels: Vec<Label<'a>>,
}

fn runs(sample: &[Shape]) -> Vec<Run<'_>> {
    let mut runs: Vec<Run> = Vec::new();
    for (index, context) in Context::all(sample).enumerate() {
        let Some(label) = Label::of(&context.this.line) else {
            continue;
        };
        let goes_on = |run: &&mut Run| {
            let step = step_between(run.labels[run.labels.len() - 1].number, label.number);
            let first_step = run.labels.get(1).map_or(step, |second| {
                step_between(run.labels[0].number, second.number)
            });
            run.start + run.labels.len() == index
                && context.before.is_some()
                && step.is_some()
                && step == first_step
        };
        match runs.last_mut().filter(goes_on) {
            Some(run) => run.labels.push(label),
            None if may_open_a_frame(context.this, &label) => runs.push(Run {
                start: index,
                labels: vec![label],
            }),
            None => {}
        }
    }
    runs.retain(|run| run.labels.len() > 1);
    runs
}

/// Whether a labelled line may be a frame's first row. A lone number counts frames instead, and a
/// line that counts columns is a ruler.
fn may_open_a_frame(shape: &Shape, label: &Label) -> bool {
    !label.rest.trim().is_empty() && !counts_columns(shape)
}

/// How the labels that count an input's rows are spaced, so that they can be cut off each line.
#[derive(Debug, Clone, Copy)]
pub struct RowNumbers {
    /// The spaces after each label that belong to it.
    gap: usize,
    /// Where the cells begin if the labels are padded to one width, and otherwise 0.
    column: usize,
    /// Whether the labels could have been a column of cells.
    pub are_doubtful: bool,
}

impl RowNumbers {
    pub fn of(sample: &[Shape]) -> Option<Self> {
        let mut runs = runs(sample);
        // Numbered lines of prose are a menu or a log.
        let is_prose = |label: &Label| label.rest.split_whitespace().next().is_some_and(is_spelt);
        runs.retain(|run| !run.labels.iter().all(is_prose));
        let counted: usize = runs.iter().map(|run| run.labels.len()).sum();
        let is_like_a_row = |context: &Context| {
            let this = context.this;
            let is_drawn =
                this.may_be_row() && this.kind != LineKind::Rule && !is_lid(&this.line.text);
            is_drawn
                && !counts_columns(this)
                && (context.lines_up() || this.kind == LineKind::Symbols)
        };
        let rows = Context::all(sample).filter(is_like_a_row).count();
        if counted == 0
            || 2 * counted <= rows
            || runs
                .iter()
                .any(|run| has_unlabelled_row_beside(run, sample, &runs))
        {
            return None;
        }
        let labelled = || {
            runs.iter()
                .flat_map(|run| sample[run.start..].iter().zip(&run.labels))
        };
        let has_corner = runs.iter().any(|run| is_under_a_short_ruler(run, sample));
        let touches = labelled().any(|(_, label)| label.joint == Joint::Touch);
        let could_be_cells = !has_corner
            && !touches
            && labelled().any(|(shape, label)| is_like_a_cell(shape, label));
        let starts: Extent = runs
            .iter()
            .map(|run| run.labels[0].number.unsigned_abs() as usize)
            .collect();
        if could_be_cells && (starts.varies() || !stand_out(labelled()))
            || touches && (starts.varies() || counted < 3)
        {
            return None;
        }
        let is_spaced =
            |label: &Label| label.rest.is_empty() || label.rest.starts_with([' ', '\t']);
        let gap = usize::from(labelled().all(|(_, label)| is_spaced(label)));
        let label_widths: Extent = labelled()
            .map(|(shape, label)| label.width(&shape.line))
            .collect();
        let bare_rows = labelled().filter(|(shape, _)| shape.kind != LineKind::Prose);
        let row_widths: Extent = bare_rows.map(|(shape, _)| shape.padded_width()).collect();
        let is_aligned = !label_widths.varies() || !row_widths.varies() && row_widths.most() > 0;
        Some(Self {
            gap,
            column: if is_aligned {
                label_widths.most() + gap
            } else {
                0
            },
            are_doubtful: could_be_cells,
        })
    }

    /// `shape` without its label. `before` is the label of the line before.
    pub fn strip(self, shape: Shape, before: Option<i64>) -> Shape {
        let text = &shape.line.text;
        let follows = |label: &Label| {
            before
                .and_then(|last| step_between(last, label.number))
                .is_some()
        };
        let Some(label) = Label::of(&shape.line)
            .filter(|label| follows(label) || may_open_a_frame(&shape, label))
        else {
            // A wall may have no number, and still be a row.
            let bytes = self.column..text.len();
            return if shape.indent() >= self.column && self.column > 0 {
                shape.cut_to(bytes)
            } else {
                shape
            };
        };
        let spaces = label.rest.len() - label.rest.trim_start_matches([' ', '\t']).len();
        let padding = self
            .column
            .saturating_sub(label.width(&shape.line))
            .max(self.gap);
        let cells = label.cells(&shape.line);
        let cells = &cells[padding.min(spaces).min(cells.len())..];
        let number = label.number;
        let bytes = shape.line.range_of(cells);
        let mut shape = shape.cut_to(bytes);
        shape.margins.row_number = Some(number);
        shape
    }
}

/// Whether a row of the same size as the run's, but outside its count, stands next to it.
fn has_unlabelled_row_beside(run: &Run, sample: &[Shape], runs: &[Run]) -> bool {
    let end = run.start + run.labels.len();
    let size = |shape: &Shape| {
        shape
            .fielded
            .map_or_else(|| shape.line.text.trim().chars().count(), |it| it.count)
    };
    let is_row_like = |other: usize, own: usize| {
        let is_next_frame = runs
            .binary_search_by_key(&other, |run| run.start)
            .is_ok_and(|next| runs[next].labels[0].number == run.labels[0].number);
        let is_last_frame = other < own
            && runs
                .iter()
                .rev()
                .any(|last| last.start + last.labels.len() == own);
        let shape = &sample[other];
        let is_header =
            other < own && shape.kind != LineKind::Symbols && Label::of(&shape.line).is_none();
        let is_apart =
            sample[other.max(own)].line.after_break || other + 1 == sample.len() && own > other;
        let has_cells =
            shape.may_be_row() && shape.kind != LineKind::Rule && !counts_columns(shape);
        has_cells
            && !(is_next_frame || is_last_frame || is_header || is_apart)
            && size(shape) == size(&sample[own])
    };
    run.labels[0].joint != Joint::Mark
        && (run.start > 0 && is_row_like(run.start - 1, run.start)
            || end < sample.len() && is_row_like(end, end - 1))
}

/// Whether a ruler over the run leaves the corner empty.
fn is_under_a_short_ruler(run: &Run, sample: &[Shape]) -> bool {
    let fields = |shape: &Shape| shape.fielded.map_or(shape.width(), |fielded| fielded.count);
    let ruler = sample[..run.start]
        .iter()
        .rev()
        .take(2)
        .find(|shape| counts_columns(shape));
    ruler.is_some_and(|ruler| {
        matches!(
            fields(&sample[run.start]).checked_sub(fields(ruler)),
            Some(1 | 2)
        )
    })
}

/// Whether a label is one of the line's fields, with the same gap after it as the others have.
fn is_like_a_cell(shape: &Shape, label: &Label) -> bool {
    let cells = label.rest.trim();
    let is_set_off = label.rest.starts_with("  ")
        && !cells.contains("  ")
        && cells.split(' ').all(|it| it.len() == 1);
    shape
        .fielded
        .is_some_and(|fielded| fielded.count > 2 || cells.len() < 3)
        && label.joint == Joint::Delimiter
        && !is_set_off
}

/// Whether labels differ from the cells beside them: those are no numbers, or only 0 and 1 while
/// the labels go higher.
fn stand_out<'a>(labelled: impl Iterator<Item = (&'a Shape, &'a Label<'a>)>) -> bool {
    let mut greatest_cell: Option<f64> = None;
    let mut greatest_label = 0;
    let mut has_letters_twice = false;
    for (shape, label) in labelled {
        let Some(fielded) = shape.fielded else {
            continue;
        };
        for cell in fields(label.cells(&shape.line), fielded.delimiter).filter_map(number) {
            greatest_cell = Some(greatest_cell.map_or(cell, |greatest| greatest.max(cell)));
        }
        greatest_label = greatest_label.max(label.number);
        let is_letter = shape
            .line
            .text
            .trim_start()
            .starts_with(char::is_alphabetic);
        has_letters_twice |= is_letter && label.rest.contains(char::is_alphabetic);
    }
    !has_letters_twice && greatest_cell.is_none_or(|cell| cell <= 1.0 && greatest_label >= 3)
}
