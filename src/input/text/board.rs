//! Finds boards that have lines drawn between their cells, and takes the lines away.
//!
//! Each row of a board has as many bars as the row before, and each rule is whole. A maze drawn
//! with the same characters has gaps in both, and in rooms things move about, so the walls of those
//! stay cells.

use super::extent::Extent;
use super::kind::LineKind;
use super::rulers::counts_columns;
use super::shape::Shape;
use super::sides::SIDES;
use crate::input::line::Line;
use crate::model::symbol::{glyph_count, glyphs, number};

const STROKES: [char; 5] = ['-', '=', '─', '━', '═'];

fn is_joint(character: char) -> bool {
    matches!(character, '+' | '|' | '┌'..='╋' | '╒'..='╰')
}

/// A line across a board, such as `---+---` or `├──┼──┤`.
#[derive(Clone, Copy)]
struct Rule {
    /// The joints between its ends.
    joints: usize,
    indent: usize,
}

impl Rule {
    fn of(line: &str) -> Option<Self> {
        // Every line is asked, and most are settled by their first character.
        let text = Some(line.trim())
            .filter(|text| text.starts_with(|it| STROKES.contains(&it) || is_joint(it)))?;
        // A remark may stand beside a board.
        let remark = text
            .find(char::is_alphanumeric)
            .and_then(|first| text[..first].rfind("  "));
        let text = text[..remark.unwrap_or(text.len())].trim_end();
        let is_drawn = |part: &str| {
            part.trim_matches(|it| STROKES.contains(&it) || it == ' ')
                .is_empty()
                && part.contains(STROKES)
        };
        let inside = text.trim_matches(is_joint);
        // `-|-|-` is a row of unlit cells.
        let is_rule =
            inside.split(is_joint).all(is_drawn) && (!text.contains('|') || text.contains("---"));
        (is_rule && text.len() >= 3).then(|| Self {
            joints: inside.matches(is_joint).count(),
            indent: line.len() - line.trim_start().len(),
        })
    }
}

/// Whether `text` is a whole line across a board, with joints in it, such as `├──┼──┤` or
/// `___|___`.
pub fn is_jointed_rule(text: &str) -> bool {
    let is_long_enough = || {
        text.trim()
            .split(is_joint)
            .any(|stroke| stroke.chars().count() > 2)
    };
    let is_underscores = text.contains("__|__")
        && text
            .trim()
            .chars()
            .all(|character| "_|".contains(character));
    is_underscores
        || Rule::of(text)
            .is_some_and(|rule| rule.joints > 0 && is_long_enough() && !text.trim().contains(' '))
}

fn is_barred(shape: &Shape) -> bool {
    shape.may_be_row() && SIDES.iter().any(|&bar| shape.characters.contains(bar))
}

/// The evidence, gathered from each line of a sample.
#[derive(Default)]
struct BoardTally {
    /// The bars in the latest row of this board and the column of its first, the rows since the
    /// latest rule, and that rule if it is the line before.
    latest_row: Option<(usize, usize)>,
    band: usize,
    rule_before: Option<(Rule, String)>,
    /// The first rule that came between two rows, and how many rows are over each like it.
    divider: Option<String>,
    bands: Extent,
    /// The first rule that shows where the board's left edge is, and whether there is a bar there.
    edge: Option<(Rule, bool)>,
    bars: Extent,
    boxes: Boxes,
    /// The rows of the latest board and of the tallest, and whether any two touch.
    height: usize,
    tallest: usize,
    has_touching_rows: bool,
    /// The latest row's number, and whether any board lacks an empty corner with counts beside it
    /// and under it.
    label: Option<i64>,
    lacks_heads: bool,
    /// Rows with bars, and lines without that could be rows of something else.
    rows: u64,
    strays: u64,
    has_cells: bool,
    is_broken: bool,
}

impl BoardTally {
    fn see(&mut self, shape: &Shape) {
        if self.is_broken {
            return;
        }
        let text = &shape.line.text;
        let mut rule_before = self.rule_before.take();
        let rule = Rule::of(text);
        if shape.line.after_break {
            (self.latest_row, rule_before) = (None, None);
        }
        match rule {
            Some(rule) => {
                let ends_frame =
                    rule.joints == 0 && self.divider.as_ref().is_some_and(|it| it != text.trim());
                self.latest_row = self
                    .latest_row
                    .filter(|_| rule_before.is_none() && !ends_frame);
                self.see_meeting(rule);
                self.rule_before = Some((rule, text.trim().to_owned()));
            }
            None if is_barred(shape) => self.see_row(shape, rule_before),
            None => {
                self.latest_row = None;
                self.strays += u64::from(
                    shape.may_be_row() && shape.kind != LineKind::Rule && !counts_columns(shape),
                );
                self.is_broken |=
                    shape.kind == LineKind::Symbols && shape.characters.iter().any(is_joint);
            }
        }
    }

    fn see_row(&mut self, shape: &Shape, rule_before: Option<(Rule, String)>) {
        let text = &shape.line.text;
        let parts: Vec<&str> = text.split(SIDES).collect();
        let bars = parts.len() - 1;
        let first = parts[usize::from(parts[0].is_empty())].trim();
        let latest_row = self.latest_row.replace((bars, parts[0].chars().count()));
        if latest_row.is_some() {
            let label = first.parse().ok().or(first
                .bytes()
                .next()
                .filter(|_| first.len() == 1)
                .map(i64::from));
            let before = std::mem::replace(&mut self.label, label);
            self.lacks_heads |=
                label.is_none_or(|label| before.is_some_and(|before| before.abs_diff(label) != 1));
        }
        match (latest_row, &rule_before) {
            (None, _) => {
                let counts = || {
                    counts_columns(&Shape::of(Line {
                        text: text.replace(SIDES, " "),
                        ..Line::default()
                    }))
                };
                self.lacks_heads |= shape.line.is_unlabelled || !first.is_empty() || !counts();
                (self.band, self.height, self.label) = (0, 0, None);
            }
            (Some((bars_before, _)), _) if bars_before != bars => self.is_broken = true,
            (_, Some((_, drawn))) => {
                if self.divider.get_or_insert_with(|| drawn.clone()) == drawn {
                    self.bands.see(self.band);
                }
                self.band = 0;
            }
            _ => self.has_touching_rows = true,
        }
        if let Some((rule, _)) = rule_before {
            self.see_meeting(rule);
        }
        self.band += 1;
        self.rows += 1;
        self.bars.see(bars);
        self.height += 1;
        self.tallest = self.tallest.max(self.height);
        self.boxes.see(&parts[1..bars.max(2)]);
        self.has_cells |= shape.characters.len() > 1;
    }

    /// Checks `rule`, which is next to the latest row, against that row's bars.
    fn see_meeting(&mut self, rule: Rule) {
        let Some((bars, first_bar)) = self.latest_row else {
            return;
        };
        self.is_broken |= rule.joints > 0 && bars != rule.joints && bars != rule.joints + 2;
        if self
            .edge
            .is_none_or(|(known, _)| known.joints == 0 && rule.joints > 0)
        {
            let has_sides = if rule.joints > 0 {
                bars > rule.joints
            } else {
                rule.indent >= first_bar
            };
            self.edge = Some((rule, has_sides));
        }
    }

    fn verdict(&self) -> Option<Board> {
        let Boxes {
            runs,
            packed_widths,
            is_drawing,
            ..
        } = self.boxes;
        let is_sound =
            !self.is_broken && !is_drawing && self.has_cells && 3 * self.strays <= self.rows;
        let (rule, has_sides) = self.edge.filter(|_| is_sound)?;
        let is_packed =
            self.bands.least() > 1 && packed_widths.least() > 1 && !packed_widths.varies();
        let (packing, side) = match runs.most() {
            _ if is_packed => (Packing::Packed, packed_widths.most()),
            0 | 1 => (Packing::Single, 1),
            most if !runs.varies() => (Packing::Spaced, most),
            _ => return None,
        };
        let across = (self.bars.least() + 1).saturating_sub(2 * usize::from(has_sides));
        // A rule with no joints usually ends a frame. It does not in a sudoku, or if it follows
        // every row.
        let is_square = self.bands.least() == side
            && !self.bands.varies()
            && (across > 2 || has_sides && across > 1)
            && (side == 1 || self.tallest == side * across);
        // One bar may only set off the row numbers, and two may enclose whole rows.
        let is_jointed = match packing {
            Packing::Single if !self.has_touching_rows => {
                self.bands.most() > 0 || packed_widths.most() <= 1
            }
            Packing::Single => {
                across > 2
                    && !self.boxes.has_rows
                    && (self.bands.most() > 0 || packed_widths.most() <= 1)
            }
            Packing::Spaced | Packing::Packed => self.bands.least() > 1 && !self.bands.varies(),
        };
        (is_square || rule.joints > 0 && is_jointed).then(|| Board {
            packing,
            has_sides,
            indent: if rule.indent > 1 && !has_sides {
                rule.indent
            } else {
                0
            },
            is_headed: !self.lacks_heads && packing == Packing::Single,
            divider: self.divider.clone().filter(|_| is_square),
        })
    }
}

/// What has been seen between two bars.
#[derive(Default)]
struct Boxes {
    /// The runs of characters, and all the glyphs if there is no space.
    runs: Extent,
    packed_widths: Extent,
    /// For each column, where a lone glyph stands, and whether one has stood elsewhere.
    places: Vec<Option<usize>>,
    is_drawing: bool,
    /// Whether any holds several symbols, rather than a word or a number.
    has_rows: bool,
}

impl Boxes {
    fn see(&mut self, boxes: &[&str]) {
        self.places.resize(boxes.len(), None);
        for (text, place) in boxes.iter().zip(&mut self.places) {
            let held = text.trim();
            self.runs.see(held.split_whitespace().count());
            self.packed_widths.see(if text.contains(' ') {
                0
            } else {
                glyph_count(text)
            });
            let indent = text.len() - text.trim_start().len();
            match glyph_count(held) {
                0 => {}
                1 => self.is_drawing |= *place.get_or_insert(indent) != indent,
                _ => {
                    self.has_rows |=
                        number(held).is_none() && !held.chars().all(char::is_alphanumeric)
                }
            }
        }
    }
}

/// What stands between two bars: one cell, or several as in a sudoku.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Packing {
    Single,
    Spaced,
    Packed,
}

/// How a board with lines between its cells is drawn, which is enough to take the cells out of each
/// row.
#[derive(Debug)]
pub struct Board {
    packing: Packing,
    has_sides: bool,
    /// The columns left of the rules, where labels stand.
    indent: usize,
    /// Whether its first row and column count the others.
    is_headed: bool,
    /// A rule that is part of the board even if it has no joints.
    divider: Option<String>,
}

impl Board {
    pub fn of(sample: &[Shape]) -> Option<Self> {
        let mut tally = BoardTally::default();
        sample.iter().for_each(|shape| tally.see(shape));
        tally.verdict()
    }

    /// Whether `line`, which comes after a row, lets the frame go on.
    pub fn is_divider(&self, line: &Line) -> bool {
        Rule::of(&line.text).is_some_and(|rule| {
            rule.joints > 0 || self.divider.as_deref() == Some(line.text.trim())
        })
    }

    /// A row as a list of its cells. Other lines are text, but for the board's top and head, which
    /// are left empty.
    pub fn measure(&self, shape: Shape) -> Shape {
        let emptied = Line {
            after_break: shape.line.after_break,
            ..shape.line.emptied()
        };
        if shape.kind == LineKind::Blank
            || Rule::of(&shape.line.text).is_some()
            || !is_barred(&shape) && counts_columns(&shape)
        {
            return Shape::of(emptied);
        }
        if !is_barred(&shape) {
            return Shape {
                kind: LineKind::Prose,
                ..shape
            };
        }
        let line = &shape.line;
        let mut cells = self.cells(&shape.line.text);
        if self.is_headed && cells.remove(0).is_empty() {
            return Shape::of(emptied);
        }
        Shape::of(line.listed(cells.iter().map(|cell| line.range_of(cell))))
    }

    fn cells<'a>(&self, row: &'a str) -> Vec<&'a str> {
        let start = row
            .char_indices()
            .take(self.indent + 1)
            .take_while(|(_, it)| !SIDES.contains(it))
            .last();
        let mut parts: Vec<&str> = row[start.map_or(0, |(at, _)| at)..]
            .split(SIDES)
            .map(str::trim)
            .collect();
        if self.has_sides && parts.len() > 2 {
            parts.pop();
            parts.remove(0);
        }
        match self.packing {
            Packing::Single => parts,
            Packing::Spaced => parts.into_iter().flat_map(str::split_whitespace).collect(),
            Packing::Packed => parts.into_iter().flat_map(glyphs).collect(),
        }
    }
}
