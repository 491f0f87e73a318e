//! Decides whether a line of one repeated character, such as `#####`, is a row of cells or a rule
//! between frames.
//!
//! Such a line is called a stroke. One that is as wide as the rows is a row, unless no row has its
//! character and it is needed to end the frames.

use super::characters::Characters;
use super::kind::LineKind;
use super::rectangle::Rectangle;
use super::shape::{Context, Shape};
use crate::input::options::ReadOptions;
use crate::model::hues::{DOTS, FAINT};

/// What a sample shows about lines of one repeated character, by which each is later judged a row
/// or a rule.
pub struct Strokes {
    /// How many runs of lines line up. Each is a frame, unless strokes divide it.
    pub blocks: usize,
    /// Whether a line that is as wide as the rows, but shares no character with them, ends a frame.
    divide_frames: bool,
    /// Whether such a stroke among ragged rows is one of them, since no row ever comes straight
    /// after it.
    are_floors: bool,
    /// The characters of strokes that stand apart from all rows, as around a caption. They are
    /// rules everywhere.
    rule_marks: Characters,
}

impl Strokes {
    /// `has_pauses` says that the breaks in the sample are only a program's pauses, which leave a
    /// rule a rule.
    pub fn of(
        sample: &[Shape],
        rectangle: &Rectangle,
        has_pauses: bool,
        options: &ReadOptions,
    ) -> Self {
        let blocks = blocks(sample, rectangle, has_pauses);
        let mut strokes = Self {
            blocks: blocks.len(),
            divide_frames: !rectangle.is_ragged && are_divided(&blocks, options),
            are_floors: true,
            rule_marks: Characters::default(),
        };
        let is_rule = |context: &Context| {
            context.this.kind == LineKind::Rule && rectangle.is_foreign(context.this)
        };
        for rule in Context::all(sample).filter(is_rule) {
            if rule
                .after
                .is_some_and(|after| after.may_be_row() && !rectangle.is_foreign(after))
            {
                strokes.are_floors = false;
            }
            let touches_a_row = rule
                .adjacent()
                .any(|other| other.margins.fits && !other.is_like_a_caption());
            if rule.this.margins.fits && rectangle.is_tall && !touches_a_row {
                strokes.rule_marks.add(&rule.this.characters);
            }
        }
        strokes
    }

    /// Whether a line that is a stroke is a row of cells.
    pub fn is_row(&self, context: Context, rectangle: &Rectangle) -> bool {
        let this = context.this;
        let widest = rectangle.padded_widths.most();
        let sticks_out = this.width() > widest + widest / 4 + 1;
        if rectangle.is_foreign(this) {
            let is_among_rows = match this.kind {
                _ if !rectangle.is_ragged => rectangle.holds(context),
                LineKind::Rule => self.are_floors && !sticks_out,
                _ => true,
            };
            return is_among_rows && self.allow_foreign_row(this, rectangle);
        }
        if rectangle.lines_up(context) {
            return true;
        }
        // Among spaces, a row's width says little.
        let is_lit_among_spaces =
            rectangle.has_spaces && (this.indent() > 0 || this.characters.contains('#'));
        if sticks_out && !is_lit_among_spaces {
            return false;
        }
        if context.neighbors().count() > 0 {
            return rectangle.is_ragged;
        }
        // Dots by themselves show progress.
        let is_unlit =
            |mark: char| DOTS.contains(mark) || FAINT.contains(mark) && !rectangle.is_ragged;
        !rectangle.is_tall || !rectangle.is_even && !this.characters.iter().any(is_unlit)
    }

    /// Whether a line among the rows may be one of them, although it shares no character with them.
    pub fn allow_foreign_row(&self, shape: &Shape, rectangle: &Rectangle) -> bool {
        let can_hold_cells =
            rectangle.delimiter.is_none() || rectangle.is_ragged || shape.fielded.is_some();
        let is_rule = shape.characters.shared(&self.rule_marks) > 0
            || self.divide_frames && shape.may_divide();
        can_hold_cells && !is_rule && !rectangle.is_boxed && shape.margins.remark.is_none()
    }
}

/// The runs of lines that line up. For each, the heights of the pieces between its foreign strokes.
fn blocks(sample: &[Shape], rectangle: &Rectangle, has_pauses: bool) -> Vec<Vec<usize>> {
    let mut blocks: Vec<Vec<usize>> = Vec::new();
    let mut is_open = false;
    for context in Context::all(sample) {
        let this = context.this;
        let is_blank_row = this.kind == LineKind::Blank && this.margins.fits;
        let is_member =
            is_blank_row || this.may_be_row() && !this.is_like_a_caption() && context.lines_up();
        let goes_on = is_open && (has_pauses || !this.line.after_break);
        is_open = is_member;
        if is_member && !goes_on {
            blocks.push(vec![0]);
        }
        let Some(pieces) = blocks.last_mut().filter(|_| is_member) else {
            continue;
        };
        if rectangle.is_foreign(this) && this.may_divide() {
            pieces.push(0);
        } else if let Some(height) = pieces.last_mut() {
            *height += 1;
        }
    }
    blocks
}

/// Whether foreign strokes end the frames: nothing else does, and they come at even steps.
fn are_divided(blocks: &[Vec<usize>], options: &ReadOptions) -> bool {
    let heights: Vec<usize> = blocks
        .iter()
        .flatten()
        .copied()
        .filter(|&height| height > 0)
        .collect();
    let Some((&last, whole)) = heights.split_last() else {
        return false;
    };
    let are_all = |height: usize| whole.iter().all(|&other| other == height) && last <= height;
    if options.separator.is_some() || options.is_cut_by_caller {
        return false;
    }
    match (options.rows, whole) {
        (Some(rows), _) => are_all(rows),
        _ if blocks.len() > 1 => false,
        // With no stroke in the sample, the first frame may only be too tall for it.
        (None, []) => blocks[0].len() == 1,
        // One stroke across a single frame is likelier to be a river.
        (None, &[first]) => first == last && first > 1,
        (None, &[first, ..]) => are_all(first),
    }
}
