//! Finds a table's header and index. Labels that are numbers must give themselves away: by an empty corner, by being
//! whole among fractions, or by a jump between them and the cells.

use super::row::{Row, Text};
use crate::input::numbers::{counts_from, is_even};

/// Rows that follow each other, and what is just over them.
#[derive(Default)]
pub struct Run {
    pub over: Option<Text>,
    pub empty_lines: usize,
    pub rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub struct Labels {
    /// The numbers that head the columns.
    pub header: Option<Vec<f64>>,
    /// Whether each row's first field names it.
    pub has_index: bool,
    /// Whether a first row that is drawn might be a header.
    pub is_doubtful: bool,
}

impl Labels {
    /// For `runs` of rows that are usually `width` wide.
    pub fn of(runs: &[Run], width: usize, are_points: bool) -> Self {
        let Some(Run { over, rows, .. }) = runs.first() else { return Self::default() };
        let (top, under) = (&rows[0], &rows[1..]);
        // Tables that were appended to one file follow each other with only their headers between them.
        let body = &under[..under.iter().position(|row| are_same(&row.numbers, &top.numbers)).unwrap_or(under.len())];
        let heads = &top.numbers[usize::from(top.starts_empty || top.is_labelled)..];
        let starts_alike = |run: &Run| start_alike(&run.rows[0].numbers, &top.numbers);
        let are_heads = !body.is_empty() && is_even(heads) && runs.iter().all(starts_alike);
        let are_numbered =
            are_heads && top.delimiter.is_some() && is_whole(top) && counts_from(0.0, heads.iter().copied());
        let header = || Some(top.numbers.clone());
        if are_heads && heads.len() + 1 == width && (are_numbered && heads.len() > 2 || is_indexed(top, body)) {
            return Self { header: header(), has_index: true, is_doubtful: false };
        }
        let may_head = are_numbered && heads.len() == width;
        if may_head && (body.iter().all(is_fractional) || width > 4 && stands_apart(top, body)) {
            return Self { header: header(), ..Self::default() };
        }
        let is_numbered = rows.len() > 2 && is_counted(rows);
        let has_corner = |over: &Text| {
            over.fields == width && over.starts_empty
                || over.fields + 1 == width && over.numbers == 0 && width > 4 && is_numbered
        };
        let stands_out = !are_points && width > 2 && is_numbered && rows.iter().all(is_fractional_after_first);
        Self { header: None, has_index: stands_out || over.as_ref().is_some_and(has_corner), is_doubtful: may_head }
    }

    /// Whether `row` is the header, of this table or of one of another width than `width`.
    pub fn is_header(&self, row: &Row, width: usize) -> bool {
        let is_like = |header: &Vec<f64>| match header.len() + 1 == width {
            true => are_same(header, &row.numbers),
            // A header that has no corner is told from a row of the same numbers by its spelling.
            false => start_alike(header, &row.numbers) && (header[0].is_nan() || row.fractions == 0),
        };
        self.header.as_ref().is_some_and(is_like)
    }
}

fn start_alike(one: &[f64], other: &[f64]) -> bool {
    one.iter().zip(other).all(|(one, other)| one.to_bits() == other.to_bits())
}

fn are_same(one: &[f64], other: &[f64]) -> bool {
    one.len() == other.len() && start_alike(one, other)
}

fn firsts(rows: &[Row]) -> Vec<f64> {
    rows.iter().map(|row| row.numbers[0]).collect()
}

/// Whether the rows under a header with a corner start with words, counts or coordinates.
fn is_indexed(header: &Row, body: &[Row]) -> bool {
    let may_be_ruler = header.numbers.len() < body[0].numbers.len() && header.numbers[0] != body[0].numbers[0];
    body.iter().all(|row| row.is_labelled) || is_counted(body) || is_even(&firsts(body)) && !may_be_ruler
}

/// Whether the first fields count from 0 or 1, perhaps again and again.
fn is_counted(rows: &[Row]) -> bool {
    let firsts = firsts(rows);
    let start = firsts.first().copied().filter(|&start| start == 0.0 || start == 1.0);
    let is_next = |pair: &[f64]| pair[1] == pair[0] + 1.0 || Some(pair[1]) == start && pair[0] > 1.0;
    start.is_some() && rows.iter().all(|row| !row.starts_with_fraction) && firsts.windows(2).all(is_next)
}

fn is_whole(row: &Row) -> bool {
    row.fractions == 0 && !row.starts_with_fraction
}

fn is_fractional_after_first(row: &Row) -> bool {
    row.fractions == row.numbers[1..].iter().filter(|number| number.is_finite()).count()
}

fn is_fractional(row: &Row) -> bool {
    is_fractional_after_first(row) && (row.starts_with_fraction || !row.numbers[0].is_finite())
}

/// Whether `top` is much further from the row under it than those under it are from each other. The first row of a
/// field of distances counts up too, but the field goes on from it smoothly.
fn stands_apart(top: &Row, body: &[Row]) -> bool {
    let apart = |one: &Row, other: &Row| -> f64 {
        one.numbers.iter().zip(&other.numbers).map(|(one, other)| (one - other).abs()).filter(|it| it.is_finite()).sum()
    };
    let usual = body.windows(2).map(|pair| apart(&pair[0], &pair[1])).sum::<f64>() / (body.len() - 1) as f64;
    !is_even(&body[0].numbers) && apart(top, &body[0]) > 2.0 * usual
}
