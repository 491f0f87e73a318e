//! Finds a table's header row and index column where those are numbers too, and so could pass for
//! cells. They are told by their corner, or by being unlike the rest, as an even series or whole
//! numbers over fractions are.

use super::number::Kind;
use super::row::Row;
use super::sample::Run;
use super::shape::Shape;
use crate::input::fields::fields;
use crate::input::numbers::{counts_from, is_even};

/// What a column of labels is often called.
const INDEX_NAMES: [&str; 16] = [
    "",
    "#",
    "id",
    "index",
    "idx",
    "row",
    "no",
    "no.",
    "nr",
    "name",
    "label",
    "year",
    "step",
    "t",
    "time",
    "unnamed: 0",
];

/// Whether the first row or column is labels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    #[default]
    Cells,
    /// They are left out, with a note.
    Likely,
    Sure,
}

/// Whether a table's first row and first column are labels rather than cells, and how sure that is.
#[derive(Debug, Default)]
pub struct Labels {
    /// The row of numbers that heads the columns.
    pub header: Option<Row>,
    pub header_certainty: Certainty,
    /// Whether a first column that holds numbers is labels.
    pub index_certainty: Certainty,
    /// Whether words head the columns.
    pub has_names: bool,
}

impl Labels {
    pub fn of(runs: &[Run], shape: &Shape, are_places: bool) -> Self {
        let Some(Run { over, rows, .. }) = runs.first() else {
            return Self::default();
        };
        let top = rows[0];
        let under = &rows[1..];
        // Tables that were appended to one file follow each other with only their headers between
        // them.
        let body = &under[..under
            .iter()
            .position(|row| are_same(row, top))
            .unwrap_or(under.len())];
        let names = over.iter().rev().find_map(|line| Names::of(line, shape));
        let mut labels = Self {
            has_names: names.is_some(),
            ..Self::default()
        };

        let may_be_header =
            !body.is_empty() && runs.iter().all(|run| start_alike(run.rows[0], top));
        if may_be_header && has_corner(top, body, shape) {
            labels.header = Some(top.clone());
            labels.header_certainty = Certainty::Sure;
            labels.index_certainty = if shape.labels == 0 {
                Certainty::Sure
            } else {
                Certainty::Cells
            };
            return labels;
        }
        if may_be_header && top.len() == shape.width {
            labels.header_certainty = match judge_header(top, body, shape, are_places) {
                // Words with spaces between them may be a title after all.
                Certainty::Sure if shape.is_spaced() => Certainty::Sure,
                _ if names.is_some() => Certainty::Cells,
                certainty => certainty,
            };
            labels.header = (labels.header_certainty != Certainty::Cells).then(|| top.clone());
        }
        // A column that is labels in one frame and fractions in another is cells.
        let starts_whole = |run: &Run| run.rows.iter().skip(1).all(|row| row.kinds[0].is_whole());
        if shape.labels == 0 && (names.is_some() || runs.iter().all(starts_whole)) {
            let rows = if labels.header.is_some() { body } else { rows };
            labels.index_certainty = judge_index(rows, names.as_ref(), shape, are_places);
        }
        labels
    }

    /// Whether `row` is the header, of this table or of a narrower or wider one.
    pub fn is_header(&self, row: &Row, shape: &Shape) -> bool {
        let Some(header) = &self.header else {
            return false;
        };
        if header.len() < shape.width {
            return are_same(header, row);
        }
        // A header that has no corner is told from a row of the same numbers by its spelling.
        let is_spelt_alike = if header.kinds[0].is_number() {
            !row.has(Kind::Fraction)
        } else {
            header.texts == row.texts
        };
        row.len() > 1 && start_alike(header, row) && is_spelt_alike
    }
}

/// A header of words.
struct Names<'a> {
    /// The name over the first column, if there is a field for one.
    corner: Option<&'a str>,
    /// Whether the words may be a title, which has as many as there are columns only by chance.
    may_be_title: bool,
}

impl<'a> Names<'a> {
    /// `None` unless there is a name for each column, or for each but the first.
    fn of(line: &'a str, shape: &Shape) -> Option<Self> {
        let all = fields(
            line.strip_prefix("# ").unwrap_or(line),
            shape.style.delimiter,
        );
        let names: Vec<&str> = all
            .skip(shape.margin)
            .map(|name| name.trim_matches('"'))
            .collect();
        let named = names.iter().filter(|name| !name.is_empty()).count();
        let has_number = names
            .iter()
            .any(|name| name.trim_end_matches(':').parse::<f64>().is_ok());
        let fits = names.len() == shape.width || names.len() + 1 == shape.width;
        (fits && named > 1 && !(shape.is_spaced() && has_number)).then(|| Self {
            corner: (names.len() == shape.width).then_some(names[0]),
            may_be_title: shape.is_spaced() && !line.starts_with([' ', '"']),
        })
    }
}

fn is_index_name(name: &str) -> bool {
    // `T` is a temperature and `NO` is a gas.
    !matches!(name, "T" | "NO")
        && INDEX_NAMES
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
}

fn start_alike(one: &Row, other: &Row) -> bool {
    one.numbers
        .iter()
        .zip(&other.numbers)
        .all(|(one, other)| one.to_bits() == other.to_bits())
}

fn are_same(one: &Row, other: &Row) -> bool {
    one.len() == other.len() && start_alike(one, other)
}

fn column(rows: &[&Row], at: usize) -> Vec<f64> {
    rows.iter()
        .map(|row| row.numbers.get(at).copied().unwrap_or(f64::NAN))
        .collect()
}

fn is_monotonic(numbers: &[f64]) -> bool {
    numbers.is_sorted_by(|one, next| one < next) || numbers.is_sorted_by(|one, next| one > next)
}

fn are_years(numbers: &[f64]) -> bool {
    is_even(numbers) && numbers.iter().all(|year| (1800.0..=2200.0).contains(year))
}

/// Whether a column counts from 0 or 1, perhaps again and again.
pub fn is_counted(rows: &[&Row], at: usize) -> bool {
    let numbers = column(rows, at);
    let start = numbers
        .first()
        .copied()
        .filter(|&start| start == 0.0 || start == 1.0);
    let is_next =
        |pair: &[f64]| pair[1] == pair[0] + 1.0 || Some(pair[1]) == start && pair[0] > 1.0;
    start.is_some()
        && numbers.windows(2).all(is_next)
        && rows.iter().all(|row| row.kinds[at].is_whole())
}

/// Whether `top` is numbers beside a corner that is empty, missing or a word, over a column of
/// labels.
fn has_corner(top: &Row, body: &[&Row], shape: &Shape) -> bool {
    let is_missing = top.len() + 1 == shape.width && top.texts.is_empty();
    if !is_missing && (top.len() != shape.width || top.kinds[0].is_cell()) {
        return false;
    }
    let start = shape.labels.max(1) - usize::from(is_missing);
    let heads = start..(top.len() - shape.spare).max(start);
    let are_whole = top.kinds[heads.clone()].iter().all(|kind| kind.is_whole());
    let heads = &top.numbers[heads];
    if heads.len() < 2 || !is_monotonic(heads) {
        return false;
    }
    let is_series = are_whole || heads.len() > 2 && is_even(heads);
    match (top.kinds[0].is_text(), shape.labels > 0) {
        (true, true) => is_series && is_index_name(&top.texts[0]),
        (true, false) => is_series,
        (false, true) => true,
        (false, false) => {
            let is_numbered = !shape.is_spaced()
                && are_whole
                && heads.len() > 2
                && counts_from(0.0, heads.to_vec());
            let is_ruler = is_missing && heads[0] == body[0].numbers[0];
            let has_axis = is_even(&column(body, 0)) && !is_ruler && (body.len() > 2 || is_series);
            is_numbered
                || is_counted(body, 0) && (is_even(heads) || body.len() > 2)
                || is_even(heads) && has_axis
        }
    }
}

/// The share of the numbers in `columns` of `rows` that are written as fractions.
fn share_of_fractions(rows: &[&Row], first_column: usize) -> f64 {
    let kinds = || {
        rows.iter()
            .flat_map(|row| row.kinds.iter().skip(first_column))
    };
    let fractions = kinds().filter(|&&kind| kind == Kind::Fraction).count();
    fractions as f64 / kinds().filter(|kind| kind.is_number()).count() as f64
}

fn judge_header(top: &Row, body: &[&Row], shape: &Shape, are_places: bool) -> Certainty {
    let cells = shape.cells(top);
    let heads = &top.numbers[cells.clone()];
    if heads.len() < 2 || !top.kinds[cells.clone()].iter().all(|kind| kind.is_whole()) {
        return Certainty::Cells;
    }
    let fractions = share_of_fractions(body, cells.start);
    if are_places {
        return if fractions == 1.0 && counts_from(0.0, heads.to_vec()) {
            Certainty::Sure
        } else {
            Certainty::Cells
        };
    }
    let lines: Vec<&[f64]> = body
        .iter()
        .map(|row| &row.numbers[shape.cells(row)])
        .collect();
    // A first row and a first column that both count are the edges of a field, such as one of
    // distances.
    let edge: Vec<f64> = std::iter::once(heads[0])
        .chain(column(body, cells.start))
        .collect();
    let is_edge = edge.len() > 2 && is_even(&edge) && edge[1] - edge[0] == heads[1] - heads[0];
    let is_apart =
        !is_edge && (jumps(heads, &lines) || !shape.is_spaced() && is_unrelated(heads, &lines));
    let is_unlike =
        fractions == 1.0 || is_apart && (heads.len() > 4 || fractions >= 0.75 || are_years(heads));
    let is_counting = counts_from(0.0, heads.to_vec()) || counts_from(1.0, heads.to_vec());
    if is_unlike && (is_counting || are_years(heads)) {
        // Two numbers over two others prove little.
        if heads.len() * body.len() > 2 {
            Certainty::Sure
        } else {
            Certainty::Likely
        }
    } else if heads.len() > 2
        && (is_unlike && is_even(heads) || fractions == 1.0 && are_distinct(heads))
    {
        Certainty::Likely
    } else {
        Certainty::Cells
    }
}

fn judge_index(rows: &[&Row], names: Option<&Names>, shape: &Shape, are_places: bool) -> Certainty {
    let firsts = column(rows, 0);
    let is_numbered = rows.len() > 2 && is_counted(rows, 0);
    let is_named_so = names.is_some_and(|names| match names.corner {
        Some("") => true,
        Some(name) => {
            is_index_name(name) && shape.width > 2 && is_monotonic(&firsts) && !are_places
        }
        None if names.may_be_title => is_numbered && shape.width > 4,
        None => {
            rows.len() > 1
                && rows.iter().all(|row| row.kinds[0].is_whole())
                && is_monotonic(&firsts)
        }
    });
    let are_whole = rows.iter().all(|row| row.kinds[0].is_whole());
    if is_named_so {
        let has_empty_corner = names.is_some_and(|names| names.corner == Some(""));
        return if are_whole || has_empty_corner {
            Certainty::Sure
        } else {
            Certainty::Likely
        };
    }
    if are_places
        || shape.width < 3
        || !(is_numbered || rows.len() > 2 && are_whole && are_years(&firsts))
    {
        return Certainty::Cells;
    }
    if share_of_fractions(rows, 1) == 1.0 {
        return Certainty::Sure;
    }
    let others: Vec<Vec<f64>> = (1..shape.width.min(9)).map(|at| column(rows, at)).collect();
    let others: Vec<&[f64]> = others.iter().map(Vec::as_slice).collect();
    let is_edge = is_even(&rows[0].numbers);
    let is_apart =
        rows.len() > 4 && !is_edge && (jumps(&firsts, &others) || is_unrelated(&firsts, &others));
    if is_apart {
        Certainty::Likely
    } else {
        Certainty::Cells
    }
}

fn are_distinct(numbers: &[f64]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_by(f64::total_cmp);
    is_monotonic(&sorted)
}

/// The mean difference between two rows, or two columns.
fn distance(one: &[f64], other: &[f64]) -> f64 {
    let differences = || {
        one.iter()
            .zip(other)
            .map(|(one, other)| (one - other).abs())
            .filter(|it| it.is_finite())
    };
    differences().sum::<f64>() / differences().count().max(1) as f64
}

/// Whether `labels` are much further from the first of `lines` than those are from each other. The
/// first row of a field of distances counts up too, but the field goes on from it smoothly.
fn jumps(labels: &[f64], lines: &[&[f64]]) -> bool {
    let usual = lines
        .windows(2)
        .map(|pair| distance(pair[0], pair[1]))
        .sum::<f64>()
        / (lines.len() - 1) as f64;
    let is_series_too = lines[0].len() > 2 && is_even(lines[0]);
    !is_series_too && distance(labels, lines[0]) > 2.0 * usual
}

/// Whether `lines` are in no order and on another scale than `labels`, which then cannot be even by
/// chance.
fn is_unrelated(labels: &[f64], lines: &[&[f64]]) -> bool {
    let step = (labels[1] - labels[0]).abs();
    let greatest = |numbers: &[f64]| {
        numbers
            .iter()
            .fold(0.0, |most: f64, number| most.max(number.abs()))
    };
    let ratio = lines.iter().map(|line| greatest(line)).fold(0.0, f64::max) / greatest(labels);
    !is_monotonic(lines[0])
        && distance(labels, lines[0]) > 2.0 * step
        && !(0.5..=1.0).contains(&ratio)
}
