//! Learns from the first lines of printed text what ends a frame.
//!
//! A screen is one frame. In text that only flows on, whatever is not a row ends the frame, with
//! two exceptions. Where unlit cells are spaces that were cut from the ends of rows, an empty line
//! may be a row. And a line of a log may fall in the middle of a frame, which shows when the frame
//! is not yet as tall as all the others.

use super::extent::Extent;
use super::period::frame_height;
use super::roles::Role;
use super::shape::Shape;
use super::survey::Dialect;
use super::transcript::Place;
use crate::input::options::ReadOptions;

/// What an empty line is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EmptyLine {
    End,
    Row,
    /// It is neither the end of a frame nor a row.
    Nothing,
    /// One of the rows that are counted, but for so many after a caption, and so many after a
    /// frame.
    Counted {
        after_text: usize,
        after_frame: usize,
    },
}

/// The rules by which one input is cut into frames: what empty lines and text mean, and any known
/// height.
#[derive(Debug, Clone, Copy)]
pub struct Endings {
    pub empty_line: EmptyLine,
    /// Whether captions and rules end frames.
    pub at_text: bool,
    pub after_rows: Option<usize>,
    /// The height of all frames, short of which a line of text ends none.
    pub usual_height: Option<usize>,
    /// Like `usual_height`, but for a rule, where rules cut every frame into blocks.
    pub height_over_rules: Option<usize>,
    /// Whether captions come after their frames.
    pub captions_trail: bool,
    /// A row after an empty line that could as well be a row as the end of a frame.
    pub unclear: Option<Place>,
}

/// Rows that follow each other, and what came between them and the rows before.
#[derive(Debug, Clone, Copy, Default)]
struct RowBlock {
    place: Place,
    height: usize,
    blanks: usize,
    has_text: bool,
    has_rule: bool,
    /// Whether there was a ruler, a cleared screen or a new file.
    has_end: bool,
}

impl RowBlock {
    fn follows_only_blanks(&self) -> bool {
        !self.has_text && !self.has_rule && !self.has_end
    }

    fn follows_only_text(&self) -> bool {
        self.has_text && !self.has_rule && !self.has_end && self.blanks == 0
    }

    fn follows_only_a_rule(&self) -> bool {
        self.has_rule && !self.has_text && !self.has_end && self.blanks == 0
    }
}

fn blocks_in(sample: &[Shape], roles: &[Role]) -> Vec<RowBlock> {
    let mut blocks = Vec::new();
    let mut open = RowBlock::default();
    for (shape, &role) in sample.iter().zip(roles) {
        if open.height > 0 && (!role.is_row() || shape.line.after_break) {
            blocks.push(std::mem::take(&mut open));
        }
        open.has_end |= shape.line.after_break;
        match role {
            Role::Row | Role::RowWithWords if open.height > 0 => open.height += 1,
            Role::Row | Role::RowWithWords => {
                open.place = shape.line.place;
                open.height = 1;
            }
            Role::Blank => open.blanks += 1,
            Role::Text => open.has_text = true,
            Role::End => open.has_rule = true,
            Role::Ruler => open.has_end = true,
        }
    }
    blocks.extend((open.height > 0).then_some(open));
    blocks
}

impl Endings {
    pub fn of(
        sample: &[Shape],
        roles: &[Role],
        dialect: &Dialect,
        is_screens: bool,
        options: &ReadOptions,
    ) -> Self {
        let blocks = blocks_in(sample, roles);
        let separator = options.separator.as_deref().map(str::trim);
        let is_cut_already = options.is_cut_by_caller || is_screens && separator.is_none();
        let mut endings = Self {
            empty_line: EmptyLine::End,
            at_text: !is_cut_already && separator.is_none(),
            after_rows: options.rows,
            usual_height: None,
            height_over_rules: None,
            captions_trail: captions_trail(roles),
            unclear: None,
        };
        if let Some(rows) = options.rows {
            let counted = dialect
                .may_have_empty_rows
                .then(|| counted(sample, roles, rows))
                .flatten();
            let otherwise = if separator == Some("") {
                EmptyLine::End
            } else {
                EmptyLine::Nothing
            };
            endings.empty_line = counted.unwrap_or(otherwise);
        } else if is_cut_already || separator.is_some_and(|separator| !separator.is_empty()) {
            endings.empty_line = EmptyLine::Row;
        } else if separator.is_none() && !options.is_literal {
            endings.guess(&blocks, roles, dialect);
        }
        if blocks.len() == 1
            && endings.at_text
            && options.rows.is_none()
            && !options.is_literal
            && !dialect.is_ragged
        {
            let rows = sample.iter().zip(roles).filter(|(_, role)| role.is_row());
            let rows: Vec<&Shape> = rows
                .map(|(shape, _)| shape)
                .filter(|row| row.margins.row_number.is_none())
                .collect();
            endings.after_rows = frame_height(&rows);
        }
        endings
    }

    fn guess(&mut self, blocks: &[RowBlock], roles: &[Role], dialect: &Dialect) {
        let later = blocks.get(1..).unwrap_or_default();
        let by_blanks = || later.iter().filter(|block| block.follows_only_blanks());
        let weak = by_blanks().count();
        let strong = later.len() - weak;
        let gaps: Extent = by_blanks().map(|block| block.blanks).collect();
        let heights: Extent = blocks.iter().map(|block| block.height).collect();
        let grows = blocks.len() > 2 && blocks.is_sorted_by(|one, next| one.height < next.height);
        let is_stripped = dialect.is_stripped || dialect.may_have_empty_rows && gaps.varies();
        if is_stripped && (strong >= 3 || strong > 0 && 4 * strong >= weak) {
            self.empty_line = EmptyLine::Row;
        } else if is_stripped && (gaps.varies() || heights.varies() && dialect.is_ragged && !grows)
        {
            self.after_rows = even_height(roles);
            match self.after_rows {
                Some(_) => {
                    self.empty_line = EmptyLine::Counted {
                        after_text: 0,
                        after_frame: 1,
                    }
                }
                None => self.unclear = by_blanks().next().map(|block| block.place),
            }
        } else {
            self.usual_height = usual_height(blocks, RowBlock::follows_only_text);
            self.height_over_rules = usual_height(blocks, RowBlock::follows_only_a_rule)
                .filter(|&height| height > heights.most());
        }
    }
}

/// Whether the first frame has no text above it, and has text straight under it that is not the
/// next one's.
fn captions_trail(roles: &[Role]) -> bool {
    let mut parts = roles
        .chunk_by(|one, other| one.is_row() == other.is_row())
        .peekable();
    let above = parts.next_if(|part| !part[0].is_row()).unwrap_or_default();
    let under = parts.nth(1).unwrap_or_default();
    let is_last = parts.next().is_none();
    !above.contains(&Role::Text)
        && under.first() == Some(&Role::Text)
        && (is_last || under.last() != Some(&Role::Text))
}

/// The height that all frames have, if blocks that `may_join` the one before are joined to reach
/// it.
fn usual_height(blocks: &[RowBlock], may_join: fn(&RowBlock) -> bool) -> Option<usize> {
    let fits = |height: &usize| {
        let mut rows = 0;
        let mut frames = 0;
        for block in blocks {
            if rows > 0 && !may_join(block) || rows + block.height > *height {
                return false;
            }
            rows = (rows + block.height) % height;
            frames += usize::from(rows == 0);
        }
        frames > 1
    };
    // The first frame ends at the first stronger sign, or else some frame is whole by itself.
    let first = blocks
        .chunk_by(|_, next| may_join(next))
        .next()?
        .iter()
        .map(|block| block.height)
        .sum();
    let tallest = blocks.iter().map(|block| block.height).max()?;
    [first, tallest].into_iter().find(fits)
}

/// Whether frames of `rows` lines, each with `gap` empty lines after it, account for all the lines.
fn has_period(roles: &[Role], rows: usize, gap: usize) -> bool {
    roles
        .chunks(rows + gap)
        .all(|frame| frame.iter().skip(rows).all(|&role| role == Role::Blank))
}

/// The one height that gives three or more frames, each with something lit and an empty line after
/// it.
fn even_height(roles: &[Role]) -> Option<usize> {
    let start = roles
        .iter()
        .take_while(|&&role| role != Role::Blank && !role.is_row())
        .count();
    let length = roles[start..]
        .iter()
        .take_while(|&&role| role == Role::Blank || role.is_row())
        .count();
    let roles = &roles[start..start + length];
    let fits = |rows: &usize| {
        let is_lit = |frame: &[Role]| frame.iter().any(|role| role.is_row());
        has_period(roles, *rows, 1) && roles.chunks_exact(rows + 1).all(is_lit)
    };
    (2..=(roles.len() + 1) / 3).find(fits)
}

/// The empty lines that are only spacing, where frames have so many `rows`. `None` if no spacing
/// makes them fit.
fn counted(sample: &[Shape], roles: &[Role], rows: usize) -> Option<EmptyLine> {
    // The stretches of rows and empty lines between captions, rules and breaks.
    let mut stretches: Vec<Vec<Role>> = vec![Vec::new()];
    for (shape, &role) in sample.iter().zip(roles) {
        let is_inside = role.is_row() || role == Role::Blank;
        if shape.line.after_break || !is_inside {
            stretches.push(Vec::new());
        }
        if is_inside {
            stretches.last_mut()?.push(role);
        }
    }
    stretches.retain(|stretch| stretch.iter().any(|role| role.is_row()));
    let has_captions = roles.contains(&Role::Text);
    let layouts = [(0, 1), (1, 1), (1, 0), (0, 2), (0, 0)]
        .into_iter()
        .filter(|layout| layout.0 == 0 || has_captions);
    let fits = |(after_text, after_frame): (usize, usize), is_exact: bool| {
        stretches.iter().enumerate().all(|(index, stretch)| {
            let (spacing, frames) = stretch.split_at(after_text.min(stretch.len()));
            let is_whole = frames.len().is_multiple_of(rows + after_frame)
                || index + 1 == stretches.len() && index > 0;
            !spacing.iter().any(|role| role.is_row())
                && has_period(frames, rows, after_frame)
                && (is_whole || !is_exact)
        })
    };
    let exact = layouts.clone().find(|&layout| fits(layout, true));
    let (after_text, after_frame) =
        exact.or_else(|| layouts.clone().find(|&layout| fits(layout, false)))?;
    Some(EmptyLine::Counted {
        after_text,
        after_frame,
    })
}
