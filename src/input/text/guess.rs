//! Cuts the input at every sign of a frame's end, then looks at the result. Where that shows a wrong guess, it cuts
//! again more carefully, and where nothing can settle the matter, it says which option does.

use super::cutter::{Cut, Cuts, cut};
use super::findings::Ending;
use super::survey::{Dialect, Space};
use super::transcript::Walk;
use crate::input::options::ReadOptions;
use crate::model::setting::{EMPTY_LINES, ROWS, SEPARATOR};
use crate::model::{Error, Result};

pub fn frames(walk: Walk, dialect: &Dialect, most: usize) -> Result<Cut> {
    let options = walk.options;
    let is_free = options.separator.is_none() && !options.is_cut_by_caller;
    let at_blanks = options.separator.as_ref().map_or(is_free, |separator| separator.trim().is_empty());
    let is_counted = options.rows.is_some();
    let cuts = Cuts {
        at_blanks: at_blanks && !(is_counted && (is_free || dialect.is_stripped || options.is_literal)),
        at_text: is_free,
        after_rows: options.rows,
        gap: dialect.is_stripped.then_some(1).filter(|_| is_counted),
        mend_to: None,
        spacing: (dialect.is_stripped && (is_counted || options.is_cut_by_caller)).then_some(0),
        most,
    };
    let first = cut(walk, dialect, cuts)?;
    let findings = &first.findings;
    let keeping_blanks = Cuts { at_blanks: false, spacing: Some(findings.top_blanks.least()), ..cuts };
    let may_misfit = findings.short_frames > 0 || !dialect.is_stripped && findings.spare_blanks > 0;
    if is_counted
        && (findings.short_frames > 0 && findings.has_inner_blanks || dialect.may_have_empty_rows && may_misfit)
    {
        // The empty lines that are only spacing: between a caption and its rows, and under the rows.
        let layouts = [(0, 1), (1, 1), (1, 0), (0, 2), (0, 0)].into_iter();
        for (spacing, gap) in layouts.filter(|&(spacing, _)| spacing == 0 || findings.skipped > 0) {
            let other = cut(walk, dialect, Cuts { spacing: Some(spacing), gap: Some(gap), ..cuts })?;
            if other.findings.short_frames == 0 {
                return Ok(other);
            }
        }
    }
    if is_counted
        || options.is_literal && is_free
        || options.is_cut_by_caller
        || options.separator.is_some() && at_blanks
    {
        return Ok(first);
    }
    if !is_free {
        return if dialect.is_stripped { cut(walk, dialect, keeping_blanks) } else { Ok(first) };
    }
    if dialect.is_stripped {
        let (weak, all) = (findings.endings[Ending::Blank as usize], findings.endings.iter().sum::<u64>());
        if walk.transcript.traits.screens > 1 || all > weak && (all - weak >= 3 || 4 * (all - weak) >= weak) {
            return cut(walk, dialect, keeping_blanks);
        }
        if let Some(place) = findings
            .first_blank_gap
            .filter(|_| findings.heights.varies() && dialect.is_ragged || findings.blank_gaps.varies())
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
pub fn is_double_spaced(cut: &Cut, dialect: &Dialect, options: &ReadOptions) -> bool {
    let has_other_endings = match options.separator.as_deref().map(str::trim) {
        Some(separator) => !separator.is_empty(),
        None => options.rows.map_or(cut.findings.spacings[2] > 0, |rows| rows > 1),
    };
    let may_be_rows = options.is_cut_by_caller
        || dialect.is_stripped
        || dialect.space == Space::Background && dialect.padded_widths.varies();
    cut.findings.has_spaced_rows() && has_other_endings && !may_be_rows && !options.is_literal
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
