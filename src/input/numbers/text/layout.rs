//! Learns from the first lines of a text whether it is a table, which of its fields are cells, and
//! what ends its frames.

use super::labels::{Certainty, Labels};
use super::long::LongTable;
use super::preamble::Preamble;
use super::row::Row;
use super::sample::{Run, Sample, Sampled};
use super::shape::{Role, Shape};
use super::verdict::{is_mostly_rows, is_printed_grid};
use crate::input::line::Line;
use crate::input::numbers::Field;
use crate::input::numbers::mesh::fills_mesh;
use crate::input::options::ReadOptions;
use crate::model::Result;

/// What an empty line between two rows means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    EndsFrame,
    /// It takes two to end a frame, since one stands between all rows, or between the lines of a
    /// mesh as in gnuplot.
    Double,
    /// It is a stray line within one table, and ends nothing.
    Stray,
}

/// All that the reader needs to know of a table beforehand: its columns, its labels, and what the
/// lines between its rows mean.
#[derive(Debug)]
pub struct Layout {
    pub shape: Shape,
    pub labels: Labels,
    /// The picked columns, if the table has a row for each cell.
    pub long: Option<LongTable>,
    pub spacing: Spacing,
    /// Whether the rows start as `x y value` over a mesh do.
    pub is_mesh: bool,
    /// Whether short lines of numbers are the frames' times or sizes, and no rows.
    pub has_stamps: bool,
    /// Whether lines of text stand within frames, as a log's do.
    pub has_text_within: bool,
    /// Whether a frame's caption comes after it.
    pub has_captions_under: bool,
}

impl Layout {
    /// Works out the layout, or gives `None` if `lines` are no table. `goes_on` is whether more
    /// input follows them.
    pub fn of(lines: &[Line], goes_on: bool, options: &ReadOptions) -> Result<Option<Self>> {
        let long = LongTable::find(lines, options)?;
        let are_places = options.lists_places() || long.is_some();
        let Some(sample) = Sample::of(lines, goes_on, options) else {
            return Ok(are_places.then(|| Self {
                long,
                ..Self::plain(Shape::of_pairs())
            }));
        };
        let texts = sample.lines.iter().filter(|it| it.role == Role::Text);
        if !are_places
            && texts
                .filter_map(|it| Preamble::of(&it.line.text))
                .any(Preamble::is_proof)
        {
            return Ok(Some(Self::plain(Shape {
                labels: 0,
                ..Self::shape_under_preamble(&sample)
            })));
        }
        if !are_places && !is_mostly_rows(&sample) {
            return Ok(None);
        }

        let has_stamps = are_places || has_stamps(&sample);
        let mut runs = sample.runs(has_stamps);
        let may_be_mesh = (are_places || options.split.is_none()) && !options.has_volumes();
        let is_gnuplot = may_be_mesh && are_lines_of_mesh(&runs, goes_on);
        let is_mesh =
            is_gnuplot || may_be_mesh && runs.first().is_some_and(|run| starts_mesh(run, goes_on));
        if !are_places && !is_mesh && is_printed_grid(&sample) {
            return Ok(None);
        }

        let spacing = match (is_gnuplot, are_places) {
            (true, _) => Spacing::Double,
            (false, true) => Spacing::EndsFrame,
            (false, false) => spacing(&runs, &sample),
        };
        let has_text_within = !are_places && has_text_within(&runs, goes_on);
        let has_captions_under = has_captions_under(&sample, &runs);
        if spacing != Spacing::EndsFrame || has_text_within {
            runs = joined(runs, |run| match spacing {
                _ if has_text_within => run.blank_lines == 0,
                Spacing::Double => run.over.is_empty() && run.blank_lines < 2,
                _ => run.over.is_empty(),
            });
        }
        let mut shape = sample.shape.clone();
        let is_unlabelled = options.keeps_labels || is_mesh || long.is_some();
        let labels = if is_unlabelled {
            Labels::default()
        } else {
            Labels::of(&runs, &shape, are_places)
        };
        if labels.index_certainty != Certainty::Cells {
            shape.labels = 1;
        }
        Ok(Some(Self {
            shape,
            labels,
            long,
            spacing,
            is_mesh,
            has_stamps,
            has_text_within,
            has_captions_under,
        }))
    }

    fn plain(shape: Shape) -> Self {
        Self {
            shape,
            labels: Labels::default(),
            long: None,
            spacing: Spacing::EndsFrame,
            is_mesh: false,
            has_stamps: false,
            has_text_within: false,
            has_captions_under: false,
        }
    }

    /// The shape of the widest row, since a preamble's own lines and the last part of a matrix are
    /// narrow.
    fn shape_under_preamble(sample: &Sample) -> Shape {
        let rows = sample.lines.iter().filter(|it| it.row.texts.is_empty());
        Shape {
            width: rows.map(|it| it.row.len()).max().unwrap_or(0).max(2),
            spare: 0,
            ..sample.shape.clone()
        }
    }
}

/// Joins each run that `goes_on` from the one before to that one, within a file.
fn joined<'a>(runs: Vec<Run<'a>>, goes_on: impl Fn(&Run) -> bool) -> Vec<Run<'a>> {
    let mut joined: Vec<Run> = Vec::new();
    for run in runs {
        match joined.last_mut() {
            Some(last) if !run.starts_file && goes_on(&run) => last.rows.extend(run.rows),
            _ => joined.push(run),
        }
    }
    joined
}

/// Whether there are several runs, all of one height. The last of a sample may be cut short.
fn are_level(runs: &[Run], goes_on: bool) -> bool {
    let whole = &runs[..runs.len().saturating_sub(usize::from(goes_on))];
    runs.len() > 1 && whole.iter().all(|run| run.rows.len() == runs[0].rows.len())
}

/// Whether the short lines each head a tidy block of rows, or cut the rows into frames of one
/// height.
fn has_stamps(sample: &Sample) -> bool {
    let runs = sample.runs(true);
    let is_tidy = |run: &Run| {
        run.rows
            .iter()
            .all(|row| row.len().abs_diff(run.rows[0].len()) <= 1)
    };
    let is_triangle = |run: &Run| {
        run.rows.len() > 1 && run.rows.windows(2).all(|two| two[0].len() != two[1].len())
    };
    let is_after_row = |pair: &[_]| matches!(pair, [Role::Row, Role::Short]);
    let roles: Vec<Role> = sample.lines.iter().map(|it| it.role).collect();
    let starts_file = |at: usize| sample.lines[at + 1].line.after_break;
    let are_heads = !roles
        .windows(2)
        .enumerate()
        .any(|(at, pair)| is_after_row(pair) && !starts_file(at));
    // The first frames of a grid that grows are short lines too.
    let grows = runs
        .iter()
        .any(|run| run.rows[0].len() != runs[0].rows[0].len());
    let is_small_frame = |pair: &[Sampled]| match (pair[0].role, pair[1].role) {
        (Role::Short, Role::Short) => {
            pair[0].row.len() > 1 && pair[0].row.len() == pair[1].row.len()
        }
        (Role::Short, Role::Blank) => grows,
        _ => false,
    };
    roles.contains(&Role::Short)
        && !sample.lines.windows(2).any(is_small_frame)
        && runs.iter().all(|run| is_tidy(run) && !is_triangle(run))
        && (are_heads || are_level(&runs, sample.goes_on))
}

fn spacing(runs: &[Run], sample: &Sample) -> Spacing {
    let Some((first, later)) = runs.split_first() else {
        return Spacing::EndsFrame;
    };
    let follows_one_blank =
        |run: &Run| run.blank_lines == 1 && run.over.is_empty() && !run.starts_file;
    if !later.iter().any(follows_one_blank) {
        return Spacing::EndsFrame;
    }
    let is_one_table = later.iter().all(follows_one_blank);
    let has_names = Labels::of(&runs[..1], &sample.shape, false).has_names;
    if runs.iter().all(|run| run.rows.len() == 1) {
        return if is_one_table && !has_names {
            Spacing::EndsFrame
        } else {
            Spacing::Double
        };
    }
    let is_as_wide = later
        .iter()
        .all(|run| run.rows[0].len() == first.rows[0].len());
    let has_lone_row = first.rows.len() == 1 && later.len() == 1;
    let is_stray = is_one_table
        && is_as_wide
        && (has_lone_row || has_names && !are_level(runs, sample.goes_on));
    if is_stray {
        Spacing::Stray
    } else {
        Spacing::EndsFrame
    }
}

/// Whether empty lines alone give frames of one height, where text would cut some of them short.
fn has_text_within(runs: &[Run], goes_on: bool) -> bool {
    !are_level(runs, goes_on)
        && are_level(&joined(runs.to_vec(), |run| run.blank_lines == 0), goes_on)
}

fn has_captions_under(sample: &Sample, runs: &[Run]) -> bool {
    let mut after_rows = sample
        .lines
        .windows(2)
        .filter(|pair| pair[0].role == Role::Row && pair[1].role != Role::Row);
    let last = sample.lines.iter().rfind(|it| it.role != Role::Blank);
    runs.first().is_some_and(|run| run.over.is_empty())
        && after_rows.all(|pair| pair[1].role == Role::Text)
        && last.is_some_and(|last| last.role == Role::Text || sample.goes_on)
}

/// Whether `rows` are three numbers each, and keep to one place on `axis`.
fn is_line_of_mesh(rows: &[&Row], axis: usize) -> bool {
    rows.iter()
        .all(|row| row.len() == 3 && row.numbers[axis] == rows[0].numbers[axis])
}

/// Whether each run is one line of a mesh of `x y value`, along the same places as the others.
fn are_lines_of_mesh(runs: &[Run], goes_on: bool) -> bool {
    let is_scanned = |axis: usize| {
        let along = |run: &Run| {
            run.rows
                .iter()
                .map(|row| row.numbers[1 - axis])
                .collect::<Vec<f64>>()
        };
        runs.iter().all(|run| is_line_of_mesh(&run.rows, axis))
            && runs[0].rows.len() > 1
            && runs[1].rows[0].numbers[axis] != runs[0].rows[0].numbers[axis]
            && along(&runs[0]).windows(2).all(|pair| pair[0] != pair[1])
            && runs
                .iter()
                .all(|run| along(&runs[0]).starts_with(&along(run)))
    };
    are_level(runs, goes_on) && !runs[1].starts_file && (is_scanned(0) || is_scanned(1))
}

/// Whether `run` fills a mesh, or does but for its last line where the input `goes_on`.
fn starts_mesh(run: &Run, goes_on: bool) -> bool {
    let fills = |rows: &[&Row]| {
        let numbers = rows.iter().flat_map(|row| &row.numbers).copied().collect();
        fills_mesh(&Field {
            width: 3,
            height: rows.len(),
            numbers,
        })
    };
    let whole_lines = |axis: usize| {
        let last = run.rows[run.rows.len() - 1].numbers[axis];
        &run.rows[..run
            .rows
            .iter()
            .position(|row| row.numbers[axis] == last)
            .unwrap_or(0)]
    };
    run.rows.iter().all(|row| row.len() == 3)
        && (fills(&run.rows) || goes_on && (fills(whole_lines(0)) || fills(whole_lines(1))))
}
