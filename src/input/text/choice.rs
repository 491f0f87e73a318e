//! Chooses whether printed text is drawn as a grid of cells or just as it was printed, and makes
//! the reel.

use super::grid::Grid;
use super::notes;
use super::pages::Pages;
use super::reading::Reading;
use super::survey::Space;
use super::transcript::{Arrays, Transcript};
use crate::input::align::Align;
use crate::input::coloring::{self, Blanks};
use crate::input::options::{ReadAs, ReadOptions, Split};
use crate::input::reel::Recorded;
use crate::input::symbol::{BLANK, NAN};
use crate::input::terminal::delays;
use crate::model::text::check_decoded;
use crate::model::{ErrorKind, Job, Result};

pub fn reel(
    transcript: &Transcript,
    options: &ReadOptions,
    align: Align,
    job: &Job,
) -> Result<Recorded> {
    let is_recording = transcript.is_screens() || transcript.traits.is_timed;
    if options.read_as == Some(ReadAs::Screen) && is_recording && options.rows.is_none() {
        return as_printed(transcript, None, options, job);
    }
    let most = options.most.unwrap_or(usize::MAX);
    let reading = find(transcript, options, most, job)?;
    let doubt = reading.doubt();
    let is_grid = match options.read_as {
        Some(ReadAs::Screen) => false,
        _ => doubt.is_none() || asks_for_cells(options),
    };
    if !is_grid {
        let flowing = (!transcript.is_screens()).then_some(&reading);
        let reel = as_printed(transcript, flowing, options, job)?;
        if let Some(doubt) = doubt.filter(|_| options.read_as.is_none() && flowing.is_some()) {
            notes::explain_doubt(doubt, &reading, transcript, job);
        }
        return Ok(reel);
    }
    if reading.has_cells() {
        return as_grid(transcript, &reading, options, align, job);
    }
    // A recording cannot be made again just so, and is never refused: with no rows in it, every
    // character is a cell.
    if is_recording && !options.is_literal {
        return reel(
            transcript,
            &ReadOptions {
                is_literal: true,
                ..options.clone()
            },
            align,
            job,
        );
    }
    Err(notes::no_grid(&reading, transcript))
}

/// Whether the user has said something that only a grid can obey.
fn asks_for_cells(options: &ReadOptions) -> bool {
    options.read_as == Some(ReadAs::Grid)
        || options.is_literal
        || options.is_cut_by_caller
        || options.split.is_some()
        || options.keeps_labels
        || options.asks_for_hexagons()
        || options.has_scale()
        || !options.colors.is_empty()
}

fn find<'a>(
    transcript: &Transcript,
    options: &'a ReadOptions,
    most: usize,
    job: &Job,
) -> Result<Reading<'a>> {
    let bars = transcript.progress_bars(options)?;
    let arrays = match options.split {
        _ if options.is_literal
            || transcript.is_screens()
            || options.read_as == Some(ReadAs::Screen) =>
        {
            Arrays::Ignored
        }
        Some(Split::Characters) => Arrays::ReadByCharacters,
        _ => Arrays::Read(bars),
    };
    match Reading::of(transcript, arrays, bars, options, most, job) {
        // In a recording, brackets that make no whole array are only characters.
        Err(error) if error.kind() == ErrorKind::Input && transcript.traits.is_timed => {
            Reading::of(transcript, Arrays::Ignored, bars, options, most, job)
        }
        reading => reading,
    }
}

/// Whether the last frame that is wanted has ended. A fault that lasts this long will not go away
/// either.
pub fn has_enough(transcript: &Transcript, options: &ReadOptions, job: &Job) -> bool {
    const PATIENCE: u64 = 100_000;
    /// The lines in which rows that are spaced out should show whether they are frames or parts of
    /// one.
    const TALLEST_SPACED: u64 = 400;
    let more = options.most.map_or(usize::MAX, |most| most + 1);
    if transcript.is_screens() && options.rows.is_none() && options.separator.is_none() {
        // The first screen and the last may hold no frame.
        return transcript.traits.screens > more as u64;
    }
    match find(transcript, options, more, &job.part(1)) {
        Ok(reading) if !reading.has_cells() => transcript.lines > PATIENCE,
        Ok(reading) if reading.found.heights.most() == 1 && transcript.lines < TALLEST_SPACED => {
            false
        }
        Ok(reading) => reading.found.frames == more,
        Err(_) => transcript.lines > PATIENCE,
    }
}

fn as_printed(
    transcript: &Transcript,
    reading: Option<&Reading>,
    options: &ReadOptions,
    job: &Job,
) -> Result<Recorded> {
    let Pages { screens, times } = Pages::of(transcript, reading, options, job)?;
    if screens.len() == 0 {
        return Err(transcript.error("there is nothing to draw here but empty lines"));
    }
    let ground = transcript
        .traits
        .ground
        .filter(|_| options.keeps_ansi != Some(false));
    let mut reel = screens.finish(ground, job)?;
    reel.plan.pace.delays = delays(&times, &transcript.traits, job).map(Into::into);
    Ok(reel)
}

fn as_grid(
    transcript: &Transcript,
    reading: &Reading,
    options: &ReadOptions,
    align: Align,
    job: &Job,
) -> Result<Recorded> {
    let traits = &transcript.traits;
    if let Some(row) = &reading.found.undecoded {
        check_decoded(&row.text).map_err(|error| error.at(transcript.name(row.place)))?;
    }
    let mut grid = Grid::of(reading, traits.is_timed, job)?;
    notes::explain_grid(reading, &grid, transcript, options, job)?;
    let is_pinned = traits.is_addressed || grid.is_pinned(reading, options);
    let align = if is_pinned {
        align.or(Align::TopLeft)
    } else {
        align
    };

    let keeps_colors = options
        .keeps_ansi
        .unwrap_or(traits.is_timed || grid.symbols.need_colors());
    if !keeps_colors {
        grid.symbols.drop_colors();
    }
    let ground = traits
        .ground
        .or(reading.layout.ground.color())
        .filter(|_| keeps_colors);
    let stagger = reading.stagger(options);
    let options = &options.for_rows(stagger.as_ref());
    let Grid {
        recording,
        symbols,
        times,
        ..
    } = grid;
    let blanks = match reading.dialect.space {
        Space::Margin
            if reading.dialect.has_holes || symbols.listed[BLANK as usize].0.text == NAN =>
        {
            Blanks::Gaps
        }
        Space::Margin => Blanks::Margins,
        Space::Background | Space::Symbol => Blanks::Cells,
    };
    let printed = coloring::Printed {
        blanks,
        ground,
        is_ruled: reading.layout.board.is_some(),
    };
    let legend = coloring::of_printed(&symbols.listed, &recording, printed, options, job)?;
    let mut reel = Recorded::new(recording, legend, align, job)?;
    reel.see_stagger(stagger);
    reel.plan.sizing.even_cells = align != Align::Fill;
    reel.plan.pace.delays = delays(&times, traits, job).map(Into::into);
    Ok(reel)
}
