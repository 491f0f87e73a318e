//! How many columns of the terminal a cell takes.
//!
//! A terminal's columns are narrow, so programs print each cell several times over, or with spaces
//! after it. Then lone glyphs stand only at even steps, and so do the ends of runs. The pitch is
//! the greatest step that all of them keep.
//!
//! ```text
//! ||||  ||||     runs end at 0, 4, 6 and 10       X     Y  X      glyphs stand at 1, 7 and 10
//! ```

use super::characters::Characters;
use super::paint::PAINT;
use super::shape::Shape;
use crate::input::line::{Colors, Line};
use crate::model::symbol::{columns_of, glyphs, overhangs};

/// Wider steps than this are a sparse picture.
const WIDEST_CELL: usize = 8;
/// ASCII runs of even length may be chance, unless so many of their ends agree.
const ENOUGH_ENDS: u64 = 12;

const OPENERS: [&str; 3] = ["[", "(", "{"];
const CLOSERS: [&str; 3] = ["]", ")", "}"];

/// How a row divides into cells that are several columns wide: their width, and where the first
/// starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pitch {
    pub columns: usize,
    /// The column at which the first cell starts.
    pub start: usize,
    /// The column of a cell in which its glyph stands. A row that ends before it has no more cells.
    pub glyph_column: usize,
}

impl Pitch {
    pub const PAIRS: Self = Self {
        columns: 2,
        start: 0,
        glyph_column: 0,
    };
}

/// Columns that lie at even steps.
#[derive(Debug, Clone, Copy, Default)]
struct Lattice {
    first: Option<usize>,
    /// The greatest step that all the columns keep to, which is 0 until there are two.
    step: usize,
    /// A second column, and whether there has been a third.
    second: Option<usize>,
    has_three: bool,
    count: u64,
}

impl Lattice {
    fn see(&mut self, column: usize) {
        self.count += 1;
        let distance = self.first.get_or_insert(column).abs_diff(column);
        // The usual step needs no division.
        let is_known = self.has_three && self.step == 2 && distance.is_multiple_of(2);
        if distance > 0 && !is_known {
            self.step = gcd(self.step, distance);
            self.has_three |= *self.second.get_or_insert(column) != column;
        }
    }
}

fn gcd(one: usize, other: usize) -> usize {
    if other == 0 {
        one
    } else {
        gcd(other, one % other)
    }
}

/// What the rows have shown so far.
#[derive(Debug, Clone, Default)]
pub struct PitchSurvey {
    lone_glyphs: Lattice,
    run_ends: Lattice,
    has_wide_glyphs: bool,
    has_narrow_glyphs: bool,
    has_blocks: bool,
    /// The characters that stood alone, and those that came in runs. One that does both is two
    /// kinds of cell.
    lone: Characters,
    in_runs: Characters,
    /// Whether a glyph that overhangs has had a space of its own after it, and whether one has had
    /// none.
    has_padded_glyph: bool,
    has_bare_glyph: bool,
    /// Whether a row differs from the one before it, where a picture that is doubled both ways
    /// would repeat it.
    has_single_rows: bool,
}

/// Glyphs that are alike and follow each other.
#[derive(Clone, Copy)]
struct Run<'a> {
    glyph: &'a str,
    colors: Colors,
    start: usize,
    count: usize,
    is_wide: bool,
}

impl Run<'_> {
    fn is_space(&self) -> bool {
        self.glyph == " " || self.glyph.starts_with(PAINT)
    }
}

impl PitchSurvey {
    fn step(&self) -> usize {
        gcd(self.lone_glyphs.step, self.run_ends.step)
    }

    /// Adds the evidence of `row`. `repeats` is false for a row at an odd place in its frame that
    /// differs from the row before.
    pub fn see(&mut self, row: &Shape, repeats: bool) {
        if self.step() == 1 {
            return;
        }
        self.has_single_rows |= !repeats;
        let is_all_wide = row.length.columns == 2 * row.width() && row.trailing_spaces == 0;
        self.has_narrow_glyphs |= !is_all_wide;
        if !is_all_wide && (!row.line.colors.is_empty() || !is_spaced_out(row.line.text.trim())) {
            return self.see_glyphs(&row.line);
        }
        // A glyph stands in every second column, and the first few say all that the others would.
        let columns = (row.indent()..row.length.columns).step_by(2);
        columns
            .take(4)
            .for_each(|column| self.lone_glyphs.see(column));
        self.has_wide_glyphs |= is_all_wide;
        if !is_all_wide {
            self.lone.add(&row.characters);
        }
    }

    fn see_glyphs(&mut self, row: &Line) {
        let mut run: Option<Run> = None;
        for cell in columns(&row.text) {
            let colors = if cell.glyph == " " {
                Colors::NONE
            } else {
                row.colors_at(cell.offset).in_grid()
            };
            let next = Run {
                glyph: cell.glyph,
                colors,
                start: cell.column,
                count: 1,
                is_wide: cell.width > 1,
            };
            if cell.overhangs
                && !row.text[cell.offset + cell.glyph.len()..]
                    .trim_end()
                    .is_empty()
            {
                self.has_bare_glyph |= next.is_wide;
                self.has_padded_glyph |= !next.is_wide;
            }
            match &mut run {
                Some(run) if run.glyph == next.glyph && run.colors == colors && !next.is_wide => {
                    run.count += 1
                }
                _ => {
                    if let Some(ended) = run.replace(next) {
                        self.see_run(ended);
                        self.see_meeting(ended, next);
                    }
                }
            }
        }
        if let Some(last) = run {
            self.see_run(last);
        }
    }

    fn see_run(&mut self, run: Run) {
        match run.count {
            _ if run.is_space() => self.has_blocks |= run.glyph != " ",
            1 if OPENERS.contains(&run.glyph) => self.run_ends.see(run.start),
            1 if CLOSERS.contains(&run.glyph) => self.run_ends.see(run.start + 1),
            1 => {
                self.lone_glyphs.see(run.start);
                self.has_wide_glyphs |= run.is_wide;
                if !run.is_wide {
                    self.lone.insert_first_of(run.glyph);
                }
            }
            count => {
                self.run_ends.see(run.start);
                self.run_ends.see(run.start + count);
                self.has_blocks |= !run.glyph.is_ascii();
                self.in_runs.insert_first_of(run.glyph);
            }
        }
    }

    /// A cell must end where two glyphs touch, and where the colour behind them changes.
    fn see_meeting(&mut self, left: Run, right: Run) {
        let is_painted = |run: Run| run.glyph.starts_with(PAINT);
        let changes_fill =
            left.colors.fill != right.colors.fill && (is_painted(left) || is_painted(right));
        let is_bracketed = OPENERS.contains(&left.glyph) || CLOSERS.contains(&right.glyph);
        let touch = !left.is_space()
            && !right.is_space()
            && !is_bracketed
            && !left.is_wide
            && !right.is_wide;
        if changes_fill || touch {
            self.run_ends.see(right.start);
        }
    }

    /// The pitch that the rows show, or `None` if each glyph is a cell.
    pub fn verdict(&self) -> Option<Pitch> {
        if !self.has_narrow_glyphs {
            return None;
        }
        let columns = self.step();
        let is_consistent =
            self.lone.shared(&self.in_runs) == 0 && !(self.has_padded_glyph && self.has_bare_glyph);
        let has_runs = self.run_ends.first.is_some();
        let is_doubled = self.run_ends.has_three
            && (self.has_blocks && columns == 2
                || self.has_single_rows && self.run_ends.count >= ENOUGH_ENDS);
        let is_spaced = self.lone_glyphs.has_three
            && self.lone_glyphs.count > 3
            && (!has_runs || self.has_blocks);
        if self.has_wide_glyphs
            && is_consistent
            && columns.is_multiple_of(2)
            && !(is_spaced && columns > 4)
        {
            let start = self.lone_glyphs.first.unwrap_or(0) % 2;
            return Some(Pitch {
                start,
                ..Pitch::PAIRS
            });
        }
        if !(is_consistent && (2..=WIDEST_CELL).contains(&columns) && (is_doubled || is_spaced)) {
            return None;
        }
        let start = self.run_ends.first.unwrap_or(0) % columns;
        let glyph_column = self
            .lone_glyphs
            .first
            .map_or(0, |first| (first + columns - start) % columns);
        Some(Pitch {
            columns,
            start,
            glyph_column,
        })
    }
}

/// Whether `text` is ASCII characters with one space between each two.
pub fn is_spaced_out(text: &str) -> bool {
    let (pairs, last) = text.as_bytes().as_chunks::<2>();
    // Folding has no early exit, and so is vectorised.
    let are_spaced = pairs.iter().fold(true, |all, pair| {
        all & pair[0].is_ascii_graphic() & (pair[1] == b' ')
    });
    are_spaced && matches!(last, [byte] if byte.is_ascii_graphic())
}

/// A glyph, and where a terminal puts it.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub glyph: &'a str,
    /// In bytes.
    pub offset: usize,
    pub column: usize,
    pub width: usize,
    overhangs: bool,
}

/// A glyph that overhangs takes two columns, unless an odd number of spaces follows it.
pub fn columns(text: &str) -> impl Iterator<Item = Placed<'_>> {
    let mut offset = 0;
    let mut column = 0;
    glyphs(text).map(move |glyph| {
        let mut placed = Placed {
            glyph,
            offset,
            column,
            width: 1,
            overhangs: false,
        };
        offset += glyph.len();
        if glyph.len() > 1 {
            placed.width = columns_of(glyph);
            placed.overhangs = placed.width == 1 && overhangs(glyph);
        }
        if placed.overhangs
            && text[offset..]
                .bytes()
                .take_while(|&byte| byte == b' ')
                .count()
                .is_multiple_of(2)
        {
            placed.width = 2;
        }
        column += placed.width;
        placed
    })
}

/// Gives `add` the glyph of each cell of `text`. A cell with nothing in it gives a space.
pub fn each_cell(text: &str, pitch: Pitch, mut add: impl FnMut(&str)) {
    // A glyph counts for more than a colour. Brackets are a cell only where they have no room for
    // one between them.
    let rank = |glyph: &str| match glyph {
        " " => 0,
        _ if glyph.starts_with(PAINT) => 1,
        _ if OPENERS.contains(&glyph) || CLOSERS.contains(&glyph) => {
            usize::from(pitch.columns == 2) * 2
        }
        _ => 3,
    };
    let mut best: Option<Placed> = None;
    let mut cell_end = if pitch.start == 0 {
        pitch.columns
    } else {
        pitch.start
    };
    let mut row_end = 0;
    for placed in columns(text) {
        if placed.column >= cell_end {
            if let Some(best) = best.take() {
                add(best.glyph);
            }
            cell_end += pitch.columns;
        }
        if best.is_none_or(|best| {
            rank(placed.glyph) > rank(best.glyph) || rank(best.glyph) == 0 && placed.glyph == " "
        }) {
            best = Some(placed);
        }
        row_end = placed.column + placed.width;
    }
    let is_whole = row_end + pitch.columns > cell_end + pitch.glyph_column;
    if let Some(last) = best.filter(|last| is_whole || last.glyph != " ") {
        add(last.glyph);
    }
}
