//! Finds the left and right edges of a printed grid, so that text beside its rows is left out.
//!
//! A line says where its row could end: anywhere from its last cell to the end of its spaces, or to
//! the start of the remark after them. The right edge is the place that nearly all lines agree on.
//!
//! ```text
//! ++++++++++ points: 0      could end at 10 or 11
//! +  o     +                could end at 10
//! ```
//!
//! Where they do not agree, because rows are ragged or frames grow, each remark begins at its own
//! first word.

use std::ops::RangeInclusive;

use super::extent::Extent;
use super::kind::{LineKind, is_banner, is_tag};
use super::shape::{Context, Remark, Shape};
use super::spacing::Spacing;
use super::words::{Parts, is_walled, words};
use crate::model::symbol::{Length, glyphs, is_box_drawing};

/// Narrower drawings before a word are bullets, as in `# Step 1`.
const NARROWEST_ROW: usize = 3;

/// Programs line their rows up by one of these. The two differ where emoji stand among narrow
/// characters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Measure {
    #[default]
    Glyphs,
    Columns,
}

impl Measure {
    fn of(self, length: Length) -> usize {
        if self == Self::Glyphs {
            length.glyphs
        } else {
            length.columns
        }
    }

    fn width(self, text: &str) -> usize {
        self.of(Length::of(text))
    }

    /// The byte at which `text` is `width` wide, or its end if it is narrower.
    fn offset(self, text: &str, width: usize) -> usize {
        let mut passed = 0;
        let before = glyphs(text).take_while(|glyph| {
            passed += self.width(glyph);
            passed <= width
        });
        before.map(str::len).sum()
    }
}

/// The columns between which a printed grid's rows lie. Text outside them is a margin or a remark.
#[derive(Debug, Clone, Copy, Default)]
pub struct Edges {
    measure: Measure,
    /// The width of the text to the left of the rows.
    left: usize,
    /// `None` if the rows differ in width.
    right: Option<usize>,
    /// The number of fields, if all the rows have as many. Numbers that are not padded fit by this.
    fields: Option<usize>,
    spacing: Spacing,
}

/// Where the row in a line could end, if the line is all cells and if it has a remark.
struct Ends {
    whole: Option<RangeInclusive<usize>>,
    before_remark: Option<RangeInclusive<usize>>,
}

impl Ends {
    fn of(shape: &Shape, measure: Measure) -> Self {
        let text = &shape.line.text;
        let width = measure.of(shape.length);
        let parts = Parts::of(shape);
        let may_be_whole = match shape.kind {
            LineKind::Prose => is_walled(shape) || parts.is_some_and(|it| it.remark.is_none()),
            LineKind::Blank => shape.trailing_spaces > 0,
            kind => !kind.is_surely_no_row(),
        };
        let least = if shape.kind == LineKind::Blank {
            shape.trailing_spaces
        } else {
            width
        };
        let before_remark = parts
            .and_then(|parts| parts.remark)
            .map(|start| measure.width(text[..start].trim_end())..=measure.width(&text[..start]))
            .filter(|ends| *ends.end() >= NARROWEST_ROW);
        Self {
            whole: may_be_whole.then_some(least..=width + shape.trailing_spaces),
            before_remark,
        }
    }

    fn ranges(&self) -> impl Iterator<Item = &RangeInclusive<usize>> {
        self.whole.iter().chain(&self.before_remark)
    }

    fn allow(&self, edge: usize) -> bool {
        self.ranges().any(|ends| ends.contains(&edge))
    }

    fn overlap(&self, other: &Self) -> bool {
        self.ranges().any(|ends| other.allow(*ends.start()))
            || other.ranges().any(|ends| self.allow(*ends.start()))
    }

    /// The likeliest edges: the end of a bare line with its spaces and without, and the last cell
    /// before a remark.
    fn candidates(&self) -> impl Iterator<Item = usize> {
        let whole = self
            .whole
            .iter()
            .flat_map(|ends| [*ends.end(), *ends.start()]);
        self.before_remark
            .iter()
            .map(|ends| *ends.start())
            .chain(whole)
    }
}

/// The right edge that most lines agree on by one measure.
struct Vote {
    measure: Measure,
    edge: usize,
    agreeing: usize,
    voters: usize,
}

impl Vote {
    fn of(sample: &[Shape], measure: Measure) -> Option<Self> {
        /// An edge that nearly all lines allow is among the candidates of a few that are spread
        /// over the sample.
        const PROPOSERS: usize = 16;
        let ends: Vec<Ends> = sample
            .iter()
            .map(|shape| Ends::of(shape, measure))
            .collect();
        let has_company = |at: usize| {
            let mut others = [at.checked_sub(1), Some(at + 1)]
                .into_iter()
                .flatten()
                .filter_map(|other| ends.get(other));
            others.any(|other| other.overlap(&ends[at]))
        };
        // Rules and captions have no say, and a line of symbols is a row even when it is alone.
        let votes = |at: &usize| match sample[*at].kind {
            LineKind::Symbols => {
                sample[*at].characters.len() > 1 || sample[*at].indent() > 0 || has_company(*at)
            }
            LineKind::Mixed if !sample[*at].characters.iter().all(char::is_alphanumeric) => {
                !sample[*at].characters.has_digits() || has_company(*at)
            }
            _ => has_company(*at),
        };
        let voters: Vec<&Ends> = (0..sample.len())
            .filter(votes)
            .map(|at| &ends[at])
            .collect();
        let mut best: Option<Self> = None;
        for edge in voters
            .iter()
            .step_by(voters.len() / PROPOSERS + 1)
            .flat_map(|ends| ends.candidates())
        {
            let agreeing = voters.iter().filter(|ends| ends.allow(edge)).count();
            if best.as_ref().is_none_or(|best| agreeing > best.agreeing) {
                best = Some(Self {
                    measure,
                    edge,
                    agreeing,
                    voters: voters.len(),
                });
            }
        }
        best
    }
}

impl Edges {
    pub fn of(sample: &[Shape]) -> Self {
        let votes = [Measure::Columns, Measure::Glyphs]
            .into_iter()
            .filter_map(|measure| Vote::of(sample, measure));
        let best = votes
            .max_by_key(|vote| vote.agreeing)
            .filter(|vote| vote.agreeing > 1 && 5 * vote.agreeing > 4 * vote.voters);
        let Some(Vote { measure, edge, .. }) = best else {
            return Self::default();
        };
        let edges = Self {
            measure,
            right: Some(edge),
            ..Self::default()
        };
        let fitting: Vec<&Shape> = sample
            .iter()
            .filter(|shape| Ends::of(shape, measure).allow(edge))
            .collect();
        let counts: Extent = fitting
            .iter()
            .filter(|shape| shape.may_be_row())
            .filter_map(|shape| shape.fielded)
            .map(|fielded| fielded.count)
            .collect();
        let fields = (!counts.varies()).then_some(counts.least());
        Self {
            left: edges.width_of_left_text(sample),
            fields,
            spacing: Spacing::of(&fitting),
            ..edges
        }
    }

    pub fn are_even(&self) -> bool {
        self.right.is_some()
    }

    /// Text is a left margin if every row starts after all of it.
    fn width_of_left_text(&self, sample: &[Shape]) -> usize {
        let fits = |shape: &Shape| {
            self.right
                .is_some_and(|edge| Ends::of(shape, self.measure).allow(edge))
        };
        let mut text_ends = 0;
        let mut first_cell = usize::MAX;
        for context in Context::all(sample)
            .filter(|context| fits(context.this) && context.adjacent().any(fits))
        {
            let text = &context.this.line.text;
            let start = Parts::of(context.this).map_or(0, |parts| parts.start);
            let Some(spaces) = text[start..].find(|character: char| !character.is_whitespace())
            else {
                continue;
            };
            text_ends = text_ends.max(self.measure.width(&text[..start]));
            first_cell = first_cell.min(self.measure.width(&text[..start + spaces]));
        }
        if text_ends > 0 && first_cell > text_ends {
            text_ends + 1
        } else {
            0
        }
    }

    /// `shape` without the text that lies outside the edges.
    pub fn trim(&self, shape: Shape) -> Shape {
        let mut shape = match self.remark_offset(&shape) {
            Some(offset) => without_remark(shape, offset),
            None => shape,
        };
        let width = self.measure.of(shape.length);
        let widths = width..=width + shape.trailing_spaces;
        let is_short_of_a_remark = |edge: usize| shape.margins.remark.is_some() && width <= edge;
        shape.margins.fits = self
            .right
            .is_some_and(|edge| widths.contains(&edge) || is_short_of_a_remark(edge));
        shape.margins.fits |= shape
            .fielded
            .is_some_and(|fielded| Some(fielded.count) == self.fields);
        if self.left == 0 {
            return shape;
        }
        let start = self.measure.offset(&shape.line.text, self.left);
        let margin = &shape.line.text[..start];
        if margin.trim().is_empty() || shape.margins.fits && margin.ends_with([' ', '\t']) {
            let end = shape.line.text.len();
            return shape.cut_to(start..end);
        }
        shape
    }

    /// The byte at which the row ends, if a remark follows it.
    fn remark_offset(&self, shape: &Shape) -> Option<usize> {
        let text = &shape.line.text;
        let Some(edge) = self.right else {
            let is_prose = shape.kind == LineKind::Prose && !is_walled(shape);
            let start = Parts::of(shape)
                .filter(|parts| is_prose && parts.start == 0)?
                .remark?;
            return Some(text[..start].trim_end().len());
        };
        if self.measure.of(shape.length) <= edge
            || !shape.characters.iter().any(char::is_alphanumeric)
        {
            return None;
        }
        let offset = self.measure.offset(text, edge);
        let (row, excess) = text.split_at(offset);
        let is_set_off = excess.starts_with([' ', '\t']) || row.ends_with([' ', '\t']);
        let left_offset = self.measure.offset(text, self.left);
        let first_word = words(text).find(|word| word.end > left_offset);
        let is_remark = match first_word {
            Some(word) if word.end <= offset => {
                is_set_off && is_packed_row(row) && words(excess).next().is_some()
            }
            Some(word) => word.start == offset || word.start > offset && is_set_off,
            None => {
                is_set_off
                    && Parts::of(shape)
                        .and_then(|parts| parts.remark)
                        .is_some_and(|start| start >= offset)
            }
        };
        // Lines beside the rows are a second drawing, and strokes on both sides of a word are a
        // caption's.
        let is_drawing =
            excess.contains(is_box_drawing) && is_walled(shape) || is_banner(text.trim());
        let is_caption = self.spacing.shows_a_phrase(&row[left_offset..]);
        (is_remark && !is_drawing && !is_caption).then_some(offset)
    }
}

/// Whether `text` is cells of which some are letters, as `..SIR..` is, rather than a word with its
/// punctuation.
fn is_packed_row(text: &str) -> bool {
    let text = text.trim();
    let is_symbol = |character: char| !character.is_alphanumeric();
    !text.contains(' ')
        && text.matches(is_symbol).count() > 1
        && !is_tag(text)
        && !text.ends_with([':', ']', ')'])
}

fn without_remark(shape: Shape, offset: usize) -> Shape {
    let text = &shape.line.text;
    let remark = text[offset..].trim_start();
    let column = Length::of(&text[..text.len() - remark.len()]).columns;
    let remark = Remark {
        text: remark.to_owned(),
        column,
    };
    let mut shape = shape.cut_to(0..offset);
    shape.margins.remark = Some(remark);
    shape
}
