//! What the user is told: all that did not become cells, and each guess, with the option that undoes it.

use super::cutter::Cut;
use super::survey::Dialect;
use super::transcript::Walk;
use crate::input::numbers::{Field, hints};
use crate::input::options::Split;
use crate::model::setting::{BY_CHARACTERS, COLOR_EXAMPLE, KEEP_ANSI, KEEP_LABELS, LITERAL, POINTS, ROWS, SEPARATOR};
use crate::model::symbol::number;
use crate::model::text::{UNDECODED, encoding_advice};
use crate::model::{Result, excerpt};

/// Refuses what holds no grid, and otherwise makes the notes.
pub fn explain(walk: Walk, dialect: &Dialect, cut: &Cut, has_array_remarks: bool) -> Result<()> {
    check_is_grid(walk, cut)?;
    let (Cut { recording, symbols, findings, .. }, Walk { options, job, .. }) = (cut, walk);
    let (is_split_guessed, is_cut_guessed) =
        (options.split.is_none(), options.separator.is_none() && options.rows.is_none());
    let (frames, (_, height)) = (recording.len(), recording.largest());
    let mut notes: Vec<String> = left_out(walk, cut, has_array_remarks).into_iter().collect();
    let mut note = |is_due: bool, text: &dyn Fn() -> String| notes.extend(is_due.then(text));
    note(walk.table.is_some(), &|| {
        format!("skipped the lines and labels of a table; if they are cells, give {LITERAL} or {BY_CHARACTERS}")
    });
    note(walk.is_double_spaced && is_cut_guessed, &|| {
        format!("the rows seem to be double-spaced; if each is a frame, give {ROWS} 1")
    });
    let is_narrow = dialect.alphabet.iter().any(|it| it < '\u{2b00}');
    note(dialect.split == Split::Pairs && is_split_guessed && is_narrow, &|| {
        format!("each cell seems to be two characters wide; if it is not, give {BY_CHARACTERS}")
    });
    note(dialect.is_staggered && is_split_guessed, &|| {
        format!("the rows are staggered as hexagons are, and are drawn straight; {BY_CHARACTERS} keeps them as printed")
    });
    note(
        dialect.split == Split::Fields && dialect.has_symbol_fields && !dialect.is_staggered && is_split_guessed,
        &|| {
            let between = ["tabs", "commas", "semicolons", "bars", "spaces"][dialect.delimiter];
            format!("the {between} are taken to stand between the cells; if they are cells, give {BY_CHARACTERS}")
        },
    );
    if let Some((across, down)) = dialect.mosaic.map(|mosaic| mosaic.size()) {
        note(true, &|| format!("each character is drawn as {across}x{down} cells; {BY_CHARACTERS} makes it one"));
    }
    let hides = symbols.hides_colors || walk.transcript.has_painted_spaces;
    note(hides && options.keeps_ansi.is_none(), &|| {
        format!("some cells differ only in their terminal colours, which {KEEP_ANSI} would show")
    });
    note(findings.short_frames > 0 && !dialect.is_stripped, &|| {
        format!("not every frame has the {} rows that {ROWS} gives", options.rows.unwrap_or(0))
    });
    let has_gaps = findings.heights.varies() || findings.spare_blanks > frames || height == 1;
    note(
        dialect.may_have_empty_rows
            && options.rows.is_none()
            && !options.is_cut_by_caller
            && findings.spare_blanks > 0
            && has_gaps,
        &|| format!("unlit cells are spaces, so an empty line may be a row; {ROWS} N keeps them in frames of N rows"),
    );
    let is_underlined =
        findings.skipped > 0 && findings.rule_rows.iter().filter(|&&row| row == 1).count() >= frames.clamp(2, 99);
    note(is_cut_guessed && is_underlined, &|| {
        format!("a rule as wide as the rows tops each frame, and is drawn; {ROWS} {} leaves it out", height - 1)
    });
    note(is_cut_guessed && frames > 1 && height == 1 && findings.has_spaced_rows(), &|| {
        format!("each frame has one row; if the rows are double-spaced, give {ROWS} N for frames of N")
    });
    if let Some(separator) = options.separator.as_deref().map(str::trim).filter(|it| !it.is_empty()) {
        note(findings.separators == 0, &|| format!("no line is the {SEPARATOR} {}", excerpt(separator)));
    }
    notes.extend(hints::uncut(recording).filter(|_| is_cut_guessed));
    if is_split_guessed && !options.is_literal && dialect.split == Split::Fields {
        notes.extend(first_numbers(cut)?.iter().flat_map(hints::other_meanings));
    }
    notes.into_iter().for_each(|note| job.note(note));
    Ok(())
}

fn left_out(walk: Walk, Cut { findings, .. }: &Cut, has_array_remarks: bool) -> Option<String> {
    let text = findings.unshown.told();
    let others = [
        (findings.rules > 0, "rules between frames"),
        (walk.gutter.numbers, "row numbers"),
        (findings.rulers > 0, "column rulers"),
        (walk.gutter.sides, "a box"),
        (walk.gutter.quotes, "quotes or brackets"),
        (findings.has_spaces_around, "spaces around rows"),
        (findings.remarks > 0, "remarks after rows"),
        (has_array_remarks, "text beside arrays"),
    ];
    let others = others.into_iter().filter(|(is_there, _)| *is_there).map(|(_, name)| name.to_owned());
    let parts: Vec<String> = text.into_iter().chain(others).collect();
    let labels = if walk.gutter.numbers || findings.rulers > 0 {
        format!("{KEEP_LABELS} keeps labels as cells, and ")
    } else {
        String::new()
    };
    let captions = if findings.skipped > 0 { format!(" but a {SEPARATOR}") } else { String::new() };
    (!parts.is_empty()).then(|| format!("skipped {}; {labels}{LITERAL} keeps everything{captions}", parts.join(", ")))
}

fn check_is_grid(walk: Walk, cut: &Cut) -> Result<()> {
    if cut.recording.len() > 0
        && cut.symbols.listed.len() > 1
        && (walk.options.is_literal
            || walk.plain.is_some_and(|plain| plain.height > 1)
            || !cut.findings.is_mostly_text())
    {
        return Ok(());
    }
    let cause = match &cut.findings.first_skipped {
        _ if walk.transcript.has_painted_spaces && walk.options.keeps_ansi != Some(true) => {
            format!("its cells are spaces in terminal colours, which need {KEEP_ANSI}")
        }
        Some(((_, number), text)) if text.contains(UNDECODED) => {
            format!("line {number} is {text}, with bytes that could not be decoded; {}", encoding_advice())
        }
        Some(((_, number), text)) if text.contains("[(") || text.contains("{(") => {
            format!("line {number} is {text}; if those are places, give {POINTS}")
        }
        Some(((_, number), text)) => format!(
            "line {number} is {text}; rows should look like .#..# (if letters are cells, name them with \
             {COLOR_EXAMPLE}; {LITERAL} keeps everything but a {SEPARATOR})"
        ),
        None => format!(
            "it has only empty lines and rules; rows should look like .#..# (if these are cells, give {LITERAL})"
        ),
    };
    Err(walk.transcript.error(format!("there is no grid here: {cause}")))
}

/// The first frame, if all its cells are numbers.
fn first_numbers(cut: &Cut) -> Result<Option<Field>> {
    let raster = cut.recording.raster(0)?;
    let numbers = raster.values().map(|value| number(&cut.symbols.listed[value as usize].0.text));
    Ok(numbers.collect::<Option<_>>().map(|numbers| Field { width: raster.width, height: raster.height, numbers }))
}
