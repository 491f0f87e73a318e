//! Long tables, which have a row for each cell. Their columns are picked by name or by number, so
//! others may hold anything.

use rustc_hash::FxHashMap;

use super::number::{self, Decimal, Kind};
use super::row::{Row, Style, TRIED};
use crate::input::fields::{SPACES, fields};
use crate::input::line::Line;
use crate::input::numbers::counts_from;
use crate::input::numbers::using::{Columns, Using, listed, position};
use crate::input::options::ReadOptions;
use crate::model::{Error, Message, Result, excerpt, words};
use crate::settings::{USING, VOLUME_VIEW};

/// The lines at the top of a file among which a header is looked for.
const HEADER_LINES: usize = 200;

/// What a column of steps is called, the likeliest first.
pub const STEP_NAMES: [&str; 7] = ["step", "t", "tick", "frame", "iter", "iteration", "time"];

/// Reads the rows of a table with a row for each cell, knowing which columns hold x, y, the value
/// and the step.
#[derive(Debug)]
pub struct LongTable {
    pub style: Style,
    pub columns: Columns,
    /// The fields in a row.
    pub width: usize,
    /// The names by which the columns are found again under a later header. `None` if the columns
    /// were picked by number.
    using: Option<Using>,
    /// The fields before the first that the header names, as R writes them.
    unnamed: usize,
    header_place: (u32, u64),
    pub step_name: String,
    /// Steps that are no numbers, such as dates, with the order in which each first came.
    worded_steps: FxHashMap<String, usize>,
    has_numbered_step: bool,
    /// A note for the user about columns of numbers that were left out without being asked.
    pub note: Option<Message>,
}

/// What one line of a `LongTable` turned out to be.
pub enum LongLine<'a> {
    Header,
    Place {
        numbers: Vec<f64>,
        step: Option<(f64, &'a str)>,
    },
    /// A row with this field where a number should be.
    Damaged(&'a str),
    Text,
}

fn names_in(line: &str, delimiter: usize) -> Vec<&str> {
    let line = line.trim_start_matches(['#', '%']);
    fields(line, delimiter)
        .map(|name| name.trim_matches('"'))
        .collect()
}

impl LongTable {
    /// Recognises a long table. It gives `None` unless the options pick columns, or a header names
    /// them.
    pub fn find(lines: &[Line], options: &ReadOptions) -> Result<Option<Self>> {
        let parse = |text| Using::parse(text, options.has_volumes());
        match options.using.as_deref().map(parse).transpose()? {
            Some(using) if using.names().next().is_some() => Self::named(lines, using).map(Some),
            Some(using) => Self::numbered(lines, &using).map(Some),
            None if options.split.is_some() || options.keeps_labels => Ok(None),
            None => Self::by_usual_names(lines, options).transpose(),
        }
    }

    fn new(lines: &[Line], delimiter: usize, columns: Columns, width: usize) -> Self {
        Self {
            style: Style::of(lines, delimiter),
            columns,
            width,
            using: None,
            unnamed: 0,
            header_place: (0, 0),
            step_name: "step".into(),
            worded_steps: FxHashMap::default(),
            has_numbered_step: false,
            note: None,
        }
    }

    fn numbered(lines: &[Line], using: &Using) -> Result<Self> {
        let rows = lines
            .iter()
            .take(HEADER_LINES)
            .map(|line| Row::of(&line.text, Decimal::Point));
        let fullest = rows
            .max_by_key(|row| row.count(Kind::is_cell))
            .unwrap_or_default();
        let widths = lines
            .iter()
            .map(|line| fields(&line.text, fullest.delimiter).count());
        let width = if fullest.delimiter == SPACES {
            widths.max().unwrap_or(0)
        } else {
            fullest.len()
        };
        Ok(Self::new(
            lines,
            fullest.delimiter,
            using.columns(&[], width)?,
            width,
        ))
    }

    fn named(lines: &[Line], using: Using) -> Result<Self> {
        let known = |header: &Header| {
            using
                .names()
                .filter(|name| position(&header.names, name).is_some())
                .count()
        };
        // Where no line has the names, the error lists the one that is most like a header.
        let likeness =
            |header: &Header| (known(header), header.is_over_numbers(), header.names.len());
        let header = headers(lines).reduce(|best, next| {
            if likeness(&next) > likeness(&best) {
                next
            } else {
                best
            }
        });
        let header = header.unwrap_or_default();
        Self::under(&header, using, lines)
    }

    fn under(header: &Header, using: Using, lines: &[Line]) -> Result<Self> {
        let unnamed = header.unnamed();
        let columns = using.columns(&header.names, header.names.len())?;
        let mut table = Self::new(
            lines,
            header.delimiter,
            columns.shifted(unnamed),
            header.names.len() + unnamed,
        );
        if let Some(step) = columns.step {
            header.names[step].clone_into(&mut table.step_name);
        }
        Ok(Self {
            using: Some(using),
            unnamed,
            header_place: header.place,
            ..table
        })
    }

    /// It is an error if the header names the places of a volume, and has no `z`.
    fn by_usual_names(lines: &[Line], options: &ReadOptions) -> Option<Result<Self>> {
        let has_z = options.has_volumes();
        let are_places = options.are_points || has_z;
        let has_axes = |header: &Header| {
            ["x", "y"]
                .iter()
                .all(|axis| position(&header.names, axis).is_some())
        };
        let header = headers(lines).find(has_axes)?;
        let name_of = |name: &str| position(&header.names, name).map(|at| header.names[at]);
        // A matrix of correlations has the same names down its side.
        if header
            .rows()
            .next()
            .is_some_and(|row| position(&header.names, row[0]).is_some() && !row[0].is_empty())
        {
            return None;
        }
        if has_z && name_of("z").is_none() {
            let cause = words!(
                "{} needs a z, and the header has {}",
                VOLUME_VIEW,
                listed(&header.names)
            );
            return Some(Err(
                Error::input(cause).remedy(words!("{} picks the columns", USING))
            ));
        }
        let axes = &["x", "y", "z"][..2 + usize::from(has_z)];
        // A `T` with no other column for the value is a temperature.
        let is_temperature = |name: &&str| *name == "T" && header.names.len() == axes.len() + 1;
        let step = STEP_NAMES
            .into_iter()
            .find_map(name_of)
            .filter(|name| !is_temperature(name));
        let is_used = |name: &str| {
            axes.iter()
                .chain(&["value", step.unwrap_or("")])
                .any(|it| it.eq_ignore_ascii_case(name))
        };
        let is_spare = |&(at, name): &(usize, &str)| {
            !name.is_empty() && !is_used(name) && header.has_numbers(at)
        };
        let mut spare: Vec<&str> = header
            .names
            .iter()
            .copied()
            .enumerate()
            .filter(is_spare)
            .map(|it| it.1)
            .collect();
        let value = match name_of("value") {
            Some(value) => Some(value),
            None if spare.len() == 1 => spare.pop(),
            // Many columns of which two happen to be x and y are a grid, unless another counts the
            // steps.
            None if spare.len() > 1 && !are_places && step.is_none() => return None,
            None => None,
        };
        let using = Using::of(has_z, value, step);
        let mut table = Self::under(&header, using, lines).ok()?;
        if !spare.is_empty() {
            table.note = Some(
                words!("left out the numbers under {}", listed(&spare))
                    .remedy(words!("{} picks the columns", USING)),
            );
        }
        let filled = header
            .under
            .iter()
            .filter(|line| !line.text.trim().is_empty());
        let is_row = |line: &&Line| {
            let cells: Vec<&str> = fields(&line.text, table.style.delimiter).collect();
            let is_number = |at: usize| {
                cells
                    .get(at)
                    .is_some_and(|it| number::read(it, table.style.decimal).0.is_number())
            };
            is_number(table.columns.x) && is_number(table.columns.y)
        };
        let looked_at = || filled.clone().take(HEADER_LINES);
        (2 * looked_at().filter(is_row).count() > looked_at().count()).then_some(Ok(table))
    }

    /// The name of the column of steps, if they are numbers.
    pub fn numbered_steps(&self) -> Option<&str> {
        self.worded_steps.is_empty().then_some(&self.step_name)
    }

    /// Whether the line at `place` comes before where the header was found, among a file's settings
    /// and titles.
    pub fn is_over_header(&self, (_, line): (u32, u64)) -> bool {
        line < self.header_place.1
    }

    /// Classes `line` and reads its numbers. `place` is the index of its file, and its number
    /// there.
    pub fn read<'a>(&mut self, line: &'a str, place: (u32, u64)) -> Result<LongLine<'a>> {
        let cells: Vec<&str> = fields(line, self.style.delimiter).collect();
        let Style {
            delimiter, decimal, ..
        } = self.style;
        let field = |at: usize| cells.get(at).copied().unwrap_or("");
        let read = |at: usize| {
            let debit = number::debit(field(at), decimal).filter(|_| delimiter != SPACES);
            debit.unwrap_or_else(|| number::read(field(at), decimal))
        };
        let kind = |at: usize| read(at).0;

        let is_whole_width = cells.len() == self.width;
        let is_row = match is_whole_width {
            true => self.columns.all().any(|at| kind(at).is_number()),
            false if delimiter != SPACES && kind(self.columns.y).is_text() => {
                kind(self.columns.x).is_number()
            }
            false => kind(self.columns.x).is_number() && kind(self.columns.y).is_number(),
        };
        let is_comment = line.starts_with(['#', '%']) && kind(0).is_text();
        // Another file need not have as many lines over its header, or any header.
        let is_setting =
            self.is_over_header(place) && (place.0 == self.header_place.0 || !is_whole_width);
        if !is_row || is_comment || is_setting {
            return self.read_text(line);
        }
        // pandas heads columns that have no names with their numbers.
        let all_numbers = cells
            .iter()
            .filter(|cell| !cell.is_empty())
            .map(|cell| cell.parse().unwrap_or(f64::NAN));
        if place.1 == 1 && self.using.is_none() && cells.len() > 3 && counts_from(0.0, all_numbers)
        {
            return Ok(LongLine::Header);
        }
        if let Some(fault) = self.columns.of_place().find(|&at| kind(at).is_text()) {
            return Ok(LongLine::Damaged(field(fault)));
        }
        let numbers = self.columns.of_place().map(|at| read(at).1).collect();
        let step = self
            .columns
            .step
            .map(|at| self.step_of(field(at)).map(|step| (step, field(at))))
            .transpose()?;
        Ok(LongLine::Place { numbers, step })
    }

    /// Reads a line that is no row. If it is a header, the columns are found anew, since another
    /// file may have them in another order.
    fn read_text<'a>(&mut self, line: &str) -> Result<LongLine<'a>> {
        let names = names_in(line, self.style.delimiter);
        let Some(using) = self.using.as_ref() else {
            return Ok(LongLine::Text);
        };
        if using
            .names()
            .filter(|name| position(&names, name).is_some())
            .count()
            < using.names().count().min(2)
        {
            return Ok(LongLine::Text);
        }
        self.columns = using.columns(&names, names.len())?.shifted(self.unnamed);
        self.width = names.len() + self.unnamed;
        Ok(LongLine::Header)
    }

    fn step_of(&mut self, field: &str) -> Result<f64> {
        match number::value(field, self.style.decimal) {
            Some(step) if step.is_nan() => {
                Err(Error::input(format!("this row has no {}", self.step_name)))
            }
            Some(step) if self.worded_steps.is_empty() => {
                self.has_numbered_step = true;
                Ok(step)
            }
            None if self.has_numbered_step => Err(Error::input(format!(
                "{} is no number, though the steps before it are",
                excerpt(field)
            ))),
            _ => {
                let next = self.worded_steps.len();
                Ok(*self.worded_steps.entry(field.to_owned()).or_insert(next) as f64)
            }
        }
    }
}

/// A line that may name the columns.
#[derive(Default)]
struct Header<'a> {
    names: Vec<&'a str>,
    delimiter: usize,
    place: (u32, u64),
    under: &'a [Line],
}

/// Each line of words near the top, cut at each delimiter in turn.
fn headers(lines: &[Line]) -> impl Iterator<Item = Header<'_>> {
    let has_letters = |(_, line): &(usize, &Line)| {
        line.text
            .contains(|it: char| it.is_alphabetic() && it != 'e')
    };
    lines
        .iter()
        .enumerate()
        .take(HEADER_LINES)
        .filter(has_letters)
        .flat_map(move |(at, line)| {
            let cut = move |delimiter| Header {
                names: names_in(&line.text, delimiter),
                delimiter,
                place: line.place,
                under: &lines[at + 1..],
            };
            TRIED
                .into_iter()
                .map(cut)
                .filter(|header| header.names.len() > 1)
        })
}

impl Header<'_> {
    /// The fields of the first few rows.
    fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        let rows = self
            .under
            .iter()
            .take(HEADER_LINES)
            .map(|line| fields(&line.text, self.delimiter).collect());
        rows.filter(|row: &Vec<&str>| {
            row.iter()
                .any(|field| number::read(field, Decimal::Point).0.is_number())
        })
    }

    fn is_over_numbers(&self) -> bool {
        let next = self
            .under
            .first()
            .map(|line| fields(&line.text, self.delimiter).count());
        next == Some(self.names.len()) && self.rows().next().is_some()
    }

    /// 1 if every row starts with a name that the header has no field for.
    fn unnamed(&self) -> usize {
        let is_longer =
            |row: Vec<&str>| row.len() == self.names.len() + 1 && !row[row.len() - 1].is_empty();
        let is_numbered = |row: Vec<&str>| row[0].parse::<u64>().is_ok();
        usize::from(
            self.rows().next().is_some()
                && self.rows().all(is_longer)
                && self.rows().all(is_numbered),
        )
    }

    fn has_numbers(&self, column: usize) -> bool {
        let column = column + self.unnamed();
        let kinds = || {
            self.rows()
                .filter_map(|row| Some(number::read(row.get(column)?, Decimal::Point).0))
        };
        kinds().filter(|kind| kind.is_number()).count()
            > kinds().filter(|kind| kind.is_text()).count()
    }
}
