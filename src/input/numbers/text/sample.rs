//! The first lines of a text that may be a table, each cut into fields and classed by how it
//! compares with the usual row.

use super::number::Kind;
use super::preamble::Preamble;
use super::row::Row;
use super::shape::{Role, Shape};
use crate::input::line::Line;
use crate::input::options::ReadOptions;

/// The lines from which a table's layout is worked out, and the shape of their usual row.
pub struct Sample<'a> {
    pub shape: Shape,
    pub lines: Vec<Sampled<'a>>,
    /// Whether more input follows.
    pub goes_on: bool,
}

/// One line of a `Sample`, with its fields and what it was classed as.
pub struct Sampled<'a> {
    pub line: &'a Line,
    pub row: Row,
    pub role: Role,
}

/// Rows that follow each other, and what stands between them and the rows before.
#[derive(Default, Clone)]
pub struct Run<'a> {
    pub rows: Vec<&'a Row>,
    /// The lines of text, from the top down.
    pub over: Vec<&'a str>,
    pub blank_lines: usize,
    pub starts_file: bool,
}

impl<'a> Sample<'a> {
    /// Cuts and classes `lines`, or gives `None` if no line has numbers in columns.
    pub fn of(lines: &'a [Line], goes_on: bool, options: &ReadOptions) -> Option<Self> {
        let (shape, rows) = Shape::of(lines)?;
        let sampled = |(line, row): (&'a Line, Row)| {
            let is_preamble = row.has(Kind::Mark) && Preamble::of(&line.text).is_some();
            let role = if is_preamble || options.is_separator(line) {
                Role::Text
            } else {
                shape.role(&row)
            };
            Sampled { line, row, role }
        };
        let lines = lines.iter().zip(rows).map(sampled).collect();
        Some(Self {
            shape,
            lines,
            goes_on,
        })
    }

    /// The rows that are sound and not short.
    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.lines
            .iter()
            .filter(|it| it.role == Role::Row)
            .map(|it| &it.row)
    }

    /// Groups the lines into runs of rows. Short lines count as text if they are the frames' times
    /// or sizes (`are_stamps`), and otherwise as rows.
    pub fn runs(&self, are_stamps: bool) -> Vec<Run<'_>> {
        let mut runs = Vec::new();
        let mut run = Run::default();
        for Sampled { line, row, role } in &self.lines {
            let is_row =
                matches!(role, Role::Row | Role::Damaged(_)) || *role == Role::Short && !are_stamps;
            let ends_run = line.after_break || !is_row && *role != Role::Empty;
            if ends_run && !run.rows.is_empty() {
                runs.push(std::mem::take(&mut run));
            }
            run.starts_file |= line.after_break;
            match role {
                _ if is_row => run.rows.push(row),
                Role::Blank => run.blank_lines += 1,
                Role::Empty => {}
                _ => run.over.push(&line.text),
            }
        }
        if !run.rows.is_empty() {
            runs.push(run);
        }
        runs
    }
}
