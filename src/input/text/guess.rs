//! Cuts the input at every sign of a frame's end, then looks at the result. Where that shows a wrong guess, it cuts
//! again more carefully, and where nothing can settle the matter, it says which option does.

use super::TextOptions;
use super::cutter::{Cut, Cuts, cut};
use super::fields::number;
use super::findings::Ending;
use super::survey::{Dialect, Space};
use super::transcript::Walk;
use crate::model::setting::{EMPTY_LINES, ROWS, SEPARATOR};
use crate::model::{Error, Result};

pub fn frames(walk: Walk, dialect: &Dialect, options: &TextOptions) -> Result<Cut> {
    let most = options.most.unwrap_or(usize::MAX);
    let is_free = options.separator.is_none() && !options.is_cut_by_caller;
    let at_blanks = options.separator.as_ref().map_or(is_free, |separator| separator.trim().is_empty());
    let is_counted = options.rows.is_some();
    let cuts = Cuts {
        at_blanks: at_blanks && !(is_counted && (is_free || dialect.is_stripped)),
        at_text: is_free,
        after_rows: options.rows,
        mend_to: None,
        spacing: (dialect.is_stripped && (is_counted || options.is_cut_by_caller)).then_some(0),
        most,
    };
    let first = cut(walk, dialect, cuts)?;
    let findings = &first.findings;
    let keeping_blanks = Cuts { at_blanks: false, spacing: Some(findings.top_blanks.least()), ..cuts };
    if is_counted || options.is_cut_by_caller || options.separator.is_some() && at_blanks {
        return Ok(first);
    }
    if !is_free {
        return if dialect.is_stripped { cut(walk, dialect, keeping_blanks) } else { Ok(first) };
    }
    if dialect.is_stripped {
        let (weak, all) = (findings.endings[Ending::Blank as usize], findings.endings.iter().sum::<u64>());
        if all > weak && (all - weak >= 3 || 4 * (all - weak) >= weak) {
            return cut(walk, dialect, keeping_blanks);
        }
        if let Some(place) =
            findings.first_blank_gap.filter(|_| findings.heights.varies() || findings.blank_gaps.varies())
        {
            return Err(Error::input(format!(
                "the empty line before this could end a frame or be a row, since unlit cells are spaces and rows are \
                 cut short; give {ROWS} N for frames of N rows, or {EMPTY_LINES} if every empty line ends a frame"
            ))
            .at(walk.transcript.name(place)));
        }
    }
    if first.recording.len() == 1 && is_ruled_evenly(&findings.rule_rows, findings.heights.most()) {
        return Err(Error::input(format!(
            "this line could be a rule between frames or a row of cells, and so could others at even steps; give \
             {SEPARATOR} with the line's text if they are rules, or {EMPTY_LINES} if they are rows"
        ))
        .at(walk.transcript.name(findings.first_rule_row)));
    }
    match findings.size_to_mend() {
        None => Ok(first),
        mend_to => cut(walk, dialect, Cuts { mend_to, ..cuts }),
    }
}

/// Whether the empty line after each row of `cut` is only spacing, since something else ends the frames.
pub fn is_double_spaced(cut: &Cut, dialect: &Dialect, options: &TextOptions) -> bool {
    let has_other_endings = match options.separator.as_deref().map(str::trim) {
        Some(separator) => !separator.is_empty(),
        None => options.rows.map_or(cut.findings.spacings[2] > 0, |rows| rows > 1),
    };
    let may_be_rows = options.is_cut_by_caller || dialect.space == Space::Background && dialect.padded_widths.varies();
    cut.findings.has_spaced_rows() && has_other_endings && !may_be_rows
}

/// Whether some of `rules`, which are rows counted from 1, cut `height` rows into three or more equal frames.
fn is_ruled_evenly(rules: &[usize], height: usize) -> bool {
    let known = rules.last().copied().unwrap_or(0);
    let cuts_evenly = |period: usize| {
        let fits = height.is_multiple_of(period) || (height + 1).is_multiple_of(period);
        let is_rule = |row: usize| rules.binary_search(&row).is_ok() || row > known && rules.len() > 1000;
        fits && (height + 1) / period >= 3 && (period..=height).step_by(period).all(is_rule)
    };
    rules.iter().any(|&period| period > 3 && cuts_evenly(period))
}

/// Lists of colours and of places are laid out just as narrow grids of numbers are. Says which `cut` seems to be.
pub fn other_meaning(cut: &Cut) -> Option<&'static str> {
    const COLORS: &str = "each number is drawn as a cell; if the rows are red, green and blue, print one number a cell, \
                          or give PNG or PPM pictures";
    const PLACES: &str =
        "each row is two numbers, which are drawn as two cells; if they are places, print the grid that they lie on";
    let mut numbers = cut.symbols.listed[1..].iter().map(|(symbol, _)| number(&symbol.text));
    let greatest = numbers.try_fold(0.0, |greatest, number| Some(number?.max(greatest)))?;
    let (width, height) = cut.recording.largest();
    let is_varied = height >= 8 && cut.symbols.listed.len() > 10;
    let are_colors = match width {
        3 => greatest <= 255.0 && (greatest >= 100.0 || is_varied),
        4 => greatest == 255.0,
        _ => false,
    };
    let are_places = width == 2 && greatest > 1.0 && height > 2;
    are_colors.then_some(COLORS).or(are_places.then_some(PLACES))
}
