//! What the user is told. A sure reading needs no words, so these are only for text that may be
//! lost and guesses that may be wrong, each with the option that undoes it.

use super::doubt::Doubt;
use super::grid::Grid;
use super::reading::Reading;
use super::survey::Cells;
use super::transcript::Transcript;
use crate::input::numbers::{Field, hints};
use crate::input::options::ReadOptions;
use crate::model::setting::{
    AS_GRID, AS_SCREEN, BY_CHARACTERS, EMPTY_LINES, KEEP_LABELS, POINTS, ROWS, SEPARATOR,
};
use crate::model::symbol::number;
use crate::model::text::{UNDECODED, encoding_advice};
use crate::model::{Error, Job, Result, excerpt, grouped};

/// Says why text was drawn as printed, although the user did not ask for that.
pub fn explain_doubt(doubt: Doubt, reading: &Reading, transcript: &Transcript, job: &Job) {
    let or_as_grid = format!("{AS_GRID} draws a cell for each character");
    let (cause, remedy) = match doubt {
        Doubt::NoGrid => ("no grid was found".to_owned(), advice_for_no_grid(reading)),
        Doubt::TextInside(place) => (
            format!(
                "{} has words or lines among the cells",
                transcript.name(place)
            ),
            or_as_grid,
        ),
        Doubt::TwoBoxes(place) => (
            format!("{} has boxes side by side", transcript.name(place)),
            or_as_grid,
        ),
        Doubt::ManyKinds => (
            "there are too many kinds of character to tell by colour".to_owned(),
            or_as_grid,
        ),
        Doubt::EmptyLine(place) => (
            format!(
                "{}: the empty line before this could end a frame or be a row",
                transcript.name(place)
            ),
            format!(
                "give {ROWS} N for frames of N rows, or {EMPTY_LINES} if every empty line ends a \
                 frame"
            ),
        ),
    };
    job.note(format!(
        "{cause}, so the text is drawn as printed; {remedy}"
    ));
}

fn advice_for_no_grid(reading: &Reading) -> String {
    match &reading.found.first_text {
        Some(line) if line.text.contains(UNDECODED) => {
            format!("some bytes could not be decoded, so {}", encoding_advice())
        }
        Some(line) if line.text.contains("[(") || line.text.contains("{(") => {
            format!("if those are places, give {POINTS}")
        }
        _ => "a grid's rows look like .#..#".to_owned(),
    }
}

/// For text that must be a grid and holds none.
pub fn no_grid(reading: &Reading, transcript: &Transcript) -> Error {
    let found = match &reading.found.first_text {
        Some(line) => format!("line {} is {}", line.place.1, excerpt(line.text.trim())),
        None => "it has only empty lines and rules".to_owned(),
    };
    transcript.error(format!(
        "there is no grid here: {found}; {}",
        advice_for_no_grid(reading)
    ))
}

pub fn explain_grid(
    reading: &Reading,
    grid: &Grid,
    transcript: &Transcript,
    options: &ReadOptions,
    job: &Job,
) -> Result<()> {
    let Reading {
        layout,
        endings,
        dialect,
        found,
        ..
    } = reading;
    for &place in &reading.broken_arrays {
        job.note(format!(
            "{}: the last array breaks off, so it was left out",
            transcript.name(place)
        ));
    }
    if let Some(line) = &found.interruption {
        let (place, text) = (transcript.name(line.place), excerpt(line.text.trim()));
        let frames = grouped(found.interrupted_frames);
        job.note(format!(
            "{place}: left out {text} between two rows (frames with such text: {frames}); \
             {AS_SCREEN} shows it"
        ));
    }
    if layout
        .row_numbers
        .is_some_and(|numbers| numbers.are_doubtful)
    {
        job.note(format!(
            "the first column counts the rows, so it was left out; {KEEP_LABELS} draws it"
        ));
    }
    match (options.rows, endings.after_rows) {
        (Some(rows), _) if found.has_short_frame && !dialect.is_stripped => {
            job.note(format!(
                "not every frame has the {rows} rows that {ROWS} gives"
            ));
        }
        (None, Some(rows)) => job.note(format!(
            "the rows seem to be frames of {rows}; {ROWS} N gives another height"
        )),
        _ => {}
    }
    if let Some(separator) = options
        .separator
        .as_deref()
        .map(str::trim)
        .filter(|separator| !separator.is_empty())
        && found.separators == 0
    {
        job.note(format!("no line is the {SEPARATOR} {}", excerpt(separator)));
    }
    if options.separator.is_none() && options.rows.is_none() && !options.is_cut_by_caller {
        hints::uncut(&grid.recording)
            .into_iter()
            .for_each(|note| job.note(note));
    }
    if options.split.is_some() || !matches!(dialect.cells, Cells::Fields(_)) {
        return Ok(());
    }
    if dialect.is_staggered {
        job.note(format!(
            "the rows are staggered as hexagons are, and are drawn straight; {BY_CHARACTERS} \
             keeps them as printed"
        ));
    }
    first_numbers(grid)?
        .iter()
        .flat_map(hints::other_meanings)
        .for_each(|note| job.note(note));
    Ok(())
}

/// The first frame, if all its cells are numbers.
fn first_numbers(grid: &Grid) -> Result<Option<Field>> {
    let raster = grid.recording.raster(0)?;
    let numbers = raster
        .values()
        .map(|value| number(&grid.symbols.listed[value as usize].0.text));
    Ok(numbers.collect::<Option<_>>().map(|numbers| Field {
        width: raster.width,
        height: raster.height,
        numbers,
    }))
}
