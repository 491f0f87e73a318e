//! Reads a table by its columns, for a plot's series and for arrows at places.

use std::path::Path;

use crate::input::fields::{DELIMITERS, SEMICOLONS, SPACES, fields, is_gap};
use crate::input::files::read_whole;
use crate::model::{Encoding, Error, Job, Plot, Result, excerpt};

const MOST_BYTES: u64 = 1 << 30;
/// What a column of steps is called, the likeliest first.
const STEP_NAMES: [&str; 5] = ["step", "tick", "frame", "iter", "iteration"];
/// These also tell the rows of one frame from those of the next, but are no numbers of frames.
const TIME_NAMES: [&str; 2] = ["t", "time"];

/// Numbers in columns. A gap is NaN.
pub struct Table {
    /// It is empty if there is no header.
    pub names: Vec<String>,
    pub width: usize,
    /// Row after row.
    numbers: Vec<f64>,
    /// The rows that follow an empty line.
    pub breaks: Vec<usize>,
}

impl Table {
    pub fn parse(text: &str) -> Result<Self> {
        let is_remark = |line: &str| line.starts_with(['#', '%']);
        let lines = || text.lines().map(str::trim);
        let Some(first) = lines().find(|line| !line.is_empty() && !is_remark(line)) else {
            return Err(Error::input("this table has no rows of numbers"));
        };
        // A semicolon comes before a comma, which may then be a decimal point.
        let mut choices = [SEMICOLONS].into_iter().chain(0..SPACES);
        let delimiter = choices
            .find(|&it| first.contains(DELIMITERS[it]))
            .unwrap_or(SPACES);
        let width = fields(first, delimiter).count();
        let mut table = Self {
            names: Vec::new(),
            width,
            numbers: Vec::new(),
            breaks: Vec::new(),
        };
        for (number, line) in text.lines().enumerate() {
            let line = line.trim_matches(' ');
            if line.trim().is_empty() {
                table.breaks.push(table.rows().len());
            } else if is_remark(line) {
                // NumPy writes its header as the last remark over the numbers.
                table.offer_header(line.trim_start_matches(['#', '%']), delimiter);
            } else {
                let added = table.add_row(line, delimiter);
                added.map_err(|error| error.at(format_args!("line {}", number + 1)))?;
            }
        }
        if table.numbers.is_empty() {
            return Err(Error::input("this table has no rows of numbers"));
        }
        Ok(table)
    }

    fn offer_header(&mut self, line: &str, delimiter: usize) {
        let names: Vec<String> = fields(line, delimiter).map(String::from).collect();
        if self.numbers.is_empty() && names.len() == self.width {
            self.names = names;
        }
    }

    fn add_row(&mut self, line: &str, delimiter: usize) -> Result<()> {
        let row: Vec<&str> = fields(line, delimiter).collect();
        let is_word = |field: &&str| number_in(field).is_none();
        if self.numbers.is_empty() && row.iter().any(is_word) && row.len() == self.width {
            self.offer_header(line, delimiter);
            return Ok(());
        }
        if let Some(word) = row.iter().copied().find(is_word) {
            return Err(Error::input(format!("{} is not a number", excerpt(word))));
        }
        if row.len() != self.width {
            let fault = format!(
                "it has {} columns, and the first has {}",
                row.len(),
                self.width
            );
            return Err(Error::input(fault));
        }
        self.numbers.extend(row.into_iter().filter_map(number_in));
        Ok(())
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.numbers.chunks_exact(self.width)
    }

    /// The column that has the first of `names` that any has, in either case.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        let named = |name: &&str| {
            self.names
                .iter()
                .position(|it| it.eq_ignore_ascii_case(name))
        };
        names.iter().find_map(named)
    }

    /// The column that tells the rows of one frame from those of the next.
    pub fn step_column(&self) -> Option<usize> {
        self.column(&STEP_NAMES).or(self.column(&TIME_NAMES))
    }
}

fn number_in(field: &str) -> Option<f64> {
    if field.is_empty() || is_gap(field) {
        return Some(f64::NAN);
    }
    field
        .parse()
        .ok()
        .or_else(|| field.replace(',', ".").parse().ok())
}

/// The columns of a file as the series of a plot. Its rows are the `steps`, unless a column numbers
/// them.
pub fn read_plot(path: &Path, encoding: Encoding, steps: &[f64], job: &Job) -> Result<Plot> {
    let (name, bytes) = read_whole(path, MOST_BYTES, job)?;
    let table = Table::parse(&encoding.decode(&bytes));
    let plot = table.and_then(|table| plot_of(&table, steps));
    plot.map_err(|error| error.at(name))
}

fn plot_of(table: &Table, steps: &[f64]) -> Result<Plot> {
    let rows = table.rows().len();
    let step_column = table.column(&STEP_NAMES);
    let last_step = steps[steps.len() - 1];
    // The rows may also be for every step, where only some are drawn.
    let is_by_frame = rows == steps.len() && step_column.is_none();
    if step_column.is_none() && !is_by_frame && rows as f64 <= last_step {
        let fault = format!("its {rows} rows have no numbers for frame {rows}");
        return Err(Error::input(fault).remedy("give a row for each frame, or a column `step`"));
    }
    let step_of = |index: usize, row: &[f64]| match step_column {
        Some(column) => row[column],
        None if is_by_frame => steps[index],
        None => index as f64,
    };
    // An unnamed first column is the index that pandas writes.
    let is_series = |&column: &usize| {
        let is_index = column == 0 && table.names.first().is_some_and(String::is_empty);
        !is_index && ![step_column, table.column(&TIME_NAMES)].contains(&Some(column))
    };
    let columns: Vec<usize> = (0..table.width).filter(is_series).collect();
    if columns.is_empty() {
        return Err(Error::input(
            "this table has only steps, and nothing to plot",
        ));
    }
    Plot::check_count(columns.len())?;
    let mut plot = Plot::default();
    for column in columns {
        let numbered = || format!("column {}", column + 1);
        let name = table.names.get(column).cloned().unwrap_or_else(numbered);
        let point = |(index, row): (usize, &[f64])| [step_of(index, row), row[column]];
        let points = plot.points_of(None, &name);
        if !points.is_empty() {
            return Err(Error::input(format!(
                "two columns are called {}",
                excerpt(&name)
            )));
        }
        points.extend(table.rows().enumerate().map(point));
        points.sort_by(|one, other| one[0].total_cmp(&other[0]));
    }
    Ok(plot)
}
