//! Words the notes about printed text. A sure reading needs none, so these are only for text that
//! may be lost and guesses that may be wrong, each with the option that undoes it.

use super::doubt::Doubt;
use super::grid::Grid;
use super::reading::Reading;
use super::survey::Cells;
use super::transcript::Transcript;
use crate::input::numbers::{Field, hints};
use crate::input::options::ReadOptions;
use crate::model::symbol::number;
use crate::model::text::{UNDECODED, encoding_remedies};
use crate::model::{Error, Job, Message, Result, Words, excerpt, grouped, words};
use crate::settings::{
    AS_GRID, AS_SCREEN, BY_CHARACTERS, EMPTY_LINES, KEEP_LABELS, POINTS, ROWS, SEPARATOR,
};

/// Says why text was drawn as printed, although the user did not ask for that.
pub fn explain_doubt(doubt: Doubt, reading: &Reading, transcript: &Transcript, job: &Job) {
    let as_grid = || vec![words!("{} draws a cell for each character", AS_GRID)];
    let (cause, remedies) = match doubt {
        Doubt::NoGrid => (
            "no grid was found".to_owned(),
            remedies_for_no_grid(reading),
        ),
        Doubt::TextInside(place) => {
            let place = transcript.name(place);
            (
                format!("{place} has words or lines among the cells"),
                as_grid(),
            )
        }
        Doubt::TwoBoxes(place) => {
            let place = transcript.name(place);
            (format!("{place} has boxes side by side"), as_grid())
        }
        Doubt::ManyKinds => {
            let cause = "there are too many kinds of character to tell by colour";
            (cause.to_owned(), as_grid())
        }
        Doubt::EmptyLine(place) => {
            let place = transcript.name(place);
            let cause =
                format!("{place}: the empty line before this could end a frame or be a row");
            let remedies = vec![
                words!("give {} N for frames of N rows", ROWS),
                words!("give {} if every empty line ends a frame", EMPTY_LINES),
            ];
            (cause, remedies)
        }
    };
    let cause = format!("{cause}, so the text is drawn as printed");
    job.note(Message::from(cause).remedies(remedies));
}

fn remedies_for_no_grid(reading: &Reading) -> Vec<Words> {
    match &reading.found.first_text {
        Some(line) if line.text.contains(UNDECODED) => {
            let [save_as_utf8, give_encoding] = encoding_remedies();
            let save_as_utf8 = words!("some bytes could not be decoded, so {}", save_as_utf8);
            vec![save_as_utf8, give_encoding]
        }
        Some(line) if line.text.contains("[(") || line.text.contains("{(") => {
            vec![words!("if those are places, give {}", POINTS)]
        }
        _ => vec![words!("a grid's rows look like .#..#")],
    }
}

/// For text that must be a grid and holds none.
pub fn no_grid(reading: &Reading, transcript: &Transcript) -> Error {
    let found = match &reading.found.first_text {
        Some(line) => format!("line {} is {}", line.place.1, excerpt(line.text.trim())),
        None => "it has only empty lines and rules".to_owned(),
    };
    let cause = format!("there is no grid here: {found}");
    transcript.error(Message::from(cause).remedies(remedies_for_no_grid(reading)))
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
    if let Some(place) = found.named_cell {
        let place = transcript.name(place);
        job.note(
            words!("{place} has a word among its cells, which is drawn as one of them")
                .remedy(words!("{} shows the text as it is", AS_SCREEN)),
        );
    }
    if let Some(line) = &found.interruption {
        let place = transcript.name(line.place);
        let text = excerpt(line.text.trim());
        let frames = grouped(found.interrupted_frames);
        job.note(
            words!("{place}: left out {text} between two rows (frames with such text: {frames})")
                .remedy(words!("{} shows it", AS_SCREEN)),
        );
    }
    if layout
        .row_numbers
        .is_some_and(|numbers| numbers.are_doubtful)
    {
        job.note(
            words!("the first column counts the rows, so it was left out")
                .remedy(words!("{} draws it", KEEP_LABELS)),
        );
    }
    match (options.rows, endings.after_rows) {
        (Some(rows), _) if found.has_short_frame && !dialect.is_stripped => {
            job.note(words!(
                "not every frame has the {rows} rows that {} gives",
                ROWS
            ));
        }
        (None, Some(rows)) => job.note(
            words!("the rows seem to be frames of {rows}")
                .remedy(words!("{} N gives another height", ROWS)),
        ),
        _ => {}
    }
    if let Some(separator) = options
        .separator
        .as_deref()
        .map(str::trim)
        .filter(|separator| !separator.is_empty())
        && found.separators == 0
    {
        job.note(words!(
            "no line is the {} {}",
            SEPARATOR,
            excerpt(separator)
        ));
    }
    let is_cut_guessed =
        options.separator.is_none() && options.rows.is_none() && !options.is_cut_by_caller;
    if is_cut_guessed && let Some(note) = hints::uncut(&grid.recording) {
        job.note(note);
    }
    if options.split.is_some() || !matches!(dialect.cells, Cells::Fields(_)) {
        return Ok(());
    }
    if dialect.has_uneven_indents && reading.stagger(options).is_none() {
        job.note(
            words!("the rows are indented unevenly, and are drawn from one left edge")
                .remedy(words!("{} keeps them as printed", BY_CHARACTERS)),
        );
    }
    if let Some(numbers) = first_numbers(grid)? {
        for note in hints::other_meanings(&numbers) {
            job.note(note);
        }
    }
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
