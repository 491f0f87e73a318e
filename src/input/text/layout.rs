//! Learns what surrounds the cells on each printed line, such as row numbers or the sides of a box,
//! and takes it off every line. It is learnt from a sample, from the outside in.

use super::board::Board;
use super::edges::Edges;
use super::kind::LineKind;
use super::lists::Lists;
use super::named_cells::NamedCells;
use super::paint::Ground;
use super::progress_bars::ProgressBars;
use super::prompts::Prompts;
use super::row_numbers::RowNumbers;
use super::shape::Shape;
use super::sides::Sides;
use crate::input::line::Line;
use crate::input::options::{ReadOptions, Split};

/// Everything around the cells that one input prints, such as prompts, row numbers and borders, and
/// the means to strip it from a line.
pub struct Layout<'a> {
    options: &'a ReadOptions,
    pub ground: Ground,
    progress_bars: ProgressBars,
    pub prompts: Prompts,
    /// Whether an empty line follows each row.
    pub is_double_spaced: bool,
    pub board: Option<Board>,
    lists: Lists,
    named_cells: Option<NamedCells>,
    pub row_numbers: Option<RowNumbers>,
    pub edges: Edges,
    pub sides: Sides,
}

impl<'a> Layout<'a> {
    /// The layout of `sample`, and its lines without their margins.
    pub fn of(
        sample: Vec<Line>,
        bars: ProgressBars,
        options: &'a ReadOptions,
    ) -> (Self, Vec<Shape>) {
        let mut layout = Self {
            options,
            ground: Ground::of(&sample),
            progress_bars: bars,
            prompts: Prompts::default(),
            is_double_spaced: false,
            board: None,
            lists: Lists::default(),
            named_cells: None,
            row_numbers: None,
            edges: Edges::default(),
            sides: Sides::None,
        };
        let printed: Vec<Shape> = sample
            .iter()
            .map(|line| layout.whole(line.clone()))
            .collect();
        if options.is_literal {
            return (layout, printed);
        }
        layout.prompts = Prompts::of(&printed);
        let sample: Vec<Line> = sample
            .into_iter()
            .flat_map(|line| layout.prompts.split(line))
            .collect();
        let printed: Vec<Shape> = sample
            .iter()
            .map(|line| layout.whole(line.clone()))
            .collect();
        layout.is_double_spaced = is_double_spaced(&printed, options);
        layout.board = Board::of(&printed).filter(|_| options.split != Some(Split::Characters));
        if layout.board.is_some() {
            let shapes = layout.measure_all(sample);
            return (layout, shapes);
        }
        layout.lists = Lists::of(&printed);
        // Each step sees the lines without the margins that the steps before it found.
        let mut shapes = layout.measure_all_before_edges(sample.clone());
        layout.row_numbers = RowNumbers::of(&shapes);
        if layout.row_numbers.is_some() {
            shapes = layout.measure_all_before_edges(sample);
        }
        if options.split != Some(Split::Characters) {
            layout.named_cells = NamedCells::of(&shapes);
        }
        layout.edges = Edges::of(&shapes);
        let shapes: Vec<Shape> = shapes
            .into_iter()
            .map(|shape| layout.within_edges(shape))
            .collect();
        layout.sides = Sides::of(&shapes);
        let shapes = shapes
            .into_iter()
            .map(|shape| layout.sides.strip(shape))
            .collect();
        (layout, shapes)
    }

    /// `line` without its margins, or `None` if it only sets the next row off from the line
    /// `before`.
    pub fn measure(&self, line: Line, before: &mut Before) -> Option<Shape> {
        let shape = self.measure_before_edges(line, before)?;
        Some(self.sides.strip(self.within_edges(shape)))
    }

    fn measure_all(&self, lines: Vec<Line>) -> Vec<Shape> {
        let mut before = Before::default();
        lines
            .into_iter()
            .filter_map(|line| self.measure(line, &mut before))
            .collect()
    }

    fn measure_all_before_edges(&self, lines: Vec<Line>) -> Vec<Shape> {
        let mut before = Before::default();
        lines
            .into_iter()
            .filter_map(|line| self.measure_before_edges(line, &mut before))
            .collect()
    }

    fn measure_before_edges(&self, line: Line, before: &mut Before) -> Option<Shape> {
        let last = std::mem::take(before);
        let is_divider = self
            .board
            .as_ref()
            .is_some_and(|board| last.is_listed && board.is_divider(&line));
        let is_spacing = self.is_double_spaced && last.has_text && line.text.is_empty();
        if (is_divider || is_spacing) && !line.after_break && !self.options.is_separator(&line) {
            before.row_number = last.row_number;
            return None;
        }
        let has_text = !line.text.is_empty();
        let shape = self.whole(line);
        let shape = match (&self.board, self.row_numbers) {
            _ if self.options.is_literal || shape.kind.is_surely_no_row() => shape,
            (Some(board), _) => board.measure(shape),
            (None, Some(numbers)) => numbers.strip(self.lists.settle(shape), last.row_number),
            (None, None) => self.lists.settle(shape),
        };
        *before = Before {
            has_text,
            is_listed: shape.line.is_listed,
            row_number: shape.margins.row_number,
        };
        Some(shape)
    }

    fn within_edges(&self, shape: Shape) -> Shape {
        let is_settled = self.options.is_literal || self.board.is_some() || shape.line.is_listed;
        if is_settled || shape.kind.is_surely_no_row() {
            return shape;
        }
        match &self.named_cells {
            Some(named_cells) if named_cells.is_row(&shape) => named_cells.as_row(shape),
            _ => self.edges.trim(shape),
        }
    }

    /// Measures the whole of `line`, with no margins taken off.
    fn whole(&self, mut line: Line) -> Shape {
        let options = self.options;
        line.is_unlabelled |=
            options.keeps_labels || options.is_cut_by_caller || options.is_literal;
        if options.keeps_ansi == Some(false) {
            line.colors.clear();
        }
        self.ground.mark_paint(&mut line);
        let mut shape = Shape::of(line);
        if options.is_separator(&shape.line) {
            shape.kind = LineKind::Separator;
        } else if self.progress_bars.is_bar(&shape.line) {
            shape.kind = LineKind::ProgressBar;
        }
        shape
    }
}

/// What measuring a line needs to know of the one before.
#[derive(Default)]
pub struct Before {
    has_text: bool,
    is_listed: bool,
    row_number: Option<i64>,
}

/// Whether no two rows touch, most have one empty line between them, and something else ends the
/// frames.
fn is_double_spaced(sample: &[Shape], options: &ReadOptions) -> bool {
    let is_row = |shape: &Shape| {
        shape.may_be_row() && shape.kind != LineKind::Rule && !shape.is_like_a_caption()
    };
    let rows: Vec<usize> = (0..sample.len())
        .filter(|&at| is_row(&sample[at]))
        .collect();
    let mut single_gaps = 0;
    let mut other_gaps = 0;
    for pair in rows.windows(2) {
        let upper = &sample[pair[0]];
        let lower = &sample[pair[1]];
        match &sample[pair[0] + 1..pair[1]] {
            [] if !lower.line.after_break && lower.lines_up_with(upper) => return false,
            [gap] if gap.line.text.is_empty() && !lower.line.after_break => {
                // Rows that were cut short may have an empty row between them.
                if !lower.lines_up_with(upper) {
                    return false;
                }
                single_gaps += 1;
            }
            _ => other_gaps += 1,
        }
    }
    let has_other_endings = match options.separator.as_deref().map(str::trim) {
        Some(separator) => !separator.is_empty(),
        None => options.rows.map_or(other_gaps > 0, |rows| rows > 1),
    };
    // A lone sprite that falls straight down is no double-spaced picture.
    let has_background = rows
        .iter()
        .any(|&at| sample[at].characters.len() > 1 || sample[at].trailing_spaces > 0);
    single_gaps >= other_gaps.max(1)
        && has_other_endings
        && has_background
        && !options.is_cut_by_caller
}
