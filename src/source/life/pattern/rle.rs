//! Run-length encoding: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`. States above 1 are
//! capital letters.

use super::pasted::{self, is_header};
use super::{Line, Placement, Sketch, check_state, integer, placed};
use crate::model::{Result, excerpt};
use crate::source::life::rule::Rule;

/// The lines before the first cell.
fn preamble(text: &str) -> impl Iterator<Item = Line<'_>> {
    pasted::restored(text)
        .0
        .take_while(|line| line.is_remark() || is_header(line.text))
}

/// What is before a header's rule, the rule, which may hold commas, and what is after it.
fn fields(header: &str) -> [&str; 3] {
    let Some(at) = header.to_ascii_lowercase().find("rule") else {
        return [header, "", ""];
    };
    let rest = header[at + 4..].trim_start_matches([' ', '\t', '=', ':']);
    let end = rest
        .match_indices('=')
        .find_map(|(at, _)| rest[..at].rfind(','))
        .unwrap_or(rest.len());
    [
        &header[..at],
        rest[..end].trim_end_matches([',', ';', ' ']),
        &rest[end..],
    ]
}

pub fn stated_rule(text: &str) -> Option<Line<'_>> {
    let headers = preamble(text).filter(|line| !line.is_remark());
    let mut rules = headers.map(|line| {
        let [_, rule, _] = fields(line.text);
        // The comma after a lone count above 9 is the rule's own.
        let with_comma = line
            .text
            .rfind(rule)
            .and_then(|at| line.text.get(at..=at + rule.len()));
        let is_own = |text: &&str| {
            text.ends_with(',') && text.parse::<Rule>().is_ok() && rule.parse::<Rule>().is_err()
        };
        Line {
            text: with_comma.filter(is_own).unwrap_or(rule),
            ..line
        }
    });
    rules.find(|line| !line.text.is_empty())
}

pub fn read(text: &str, rule: &Rule, sketch: &mut Sketch) -> Result<()> {
    let (lines, foreign) = pasted::restored(text);
    if let Some(Line { number, text, .. }) = foreign {
        sketch.note(format!(
            "line {number}: {} is passed over, with all else before the header",
            excerpt(text)
        ));
    }
    let mut size = [None; 2];
    let mut corner = None;
    let mut skipped = 0;
    for line in preamble(text) {
        skipped += 1;
        if !line.is_remark() {
            read_size(line, &mut size, sketch)?;
        } else if let Some((_, rest)) = line
            .text
            .strip_prefix("#CXRLE")
            .and_then(|rest| rest.split_once("Pos"))
        {
            let place = placed::pair(
                rest.split(['G', '#'])
                    .next()
                    .unwrap_or(rest)
                    .trim_start_matches([' ', '=']),
            );
            corner = Some(
                place.ok_or_else(|| line.fault("Pos needs two whole numbers, as in Pos=-1,5"))?,
            );
        }
    }
    let (reached, unended_rows) =
        read_cells(lines.skip(skipped), corner.unwrap_or([0; 2]), rule, sketch)?;
    if let Some((rows, stated)) = unended_rows
        .zip(size[1])
        .filter(|(rows, stated)| rows < stated)
    {
        sketch.note(format!(
            "the pattern has {rows} of its header's {stated} rows and no final !, so it may be \
             cut off"
        ));
    }
    match size {
        _ if corner.is_some() => {}
        [Some(width), Some(height)] => sketch.place(Placement::Stated([width, height])),
        _ => sketch.unplaced(reached[0], reached[1]),
    }
    Ok(())
}

/// The sizes only place the pattern on a bounded grid, so they may be wrong.
fn read_size(line: Line, size: &mut [Option<i128>; 2], sketch: &Sketch) -> Result<()> {
    let [before, _, after] = fields(line.text).map(str::to_ascii_lowercase);
    let mut words = [&before, &after]
        .into_iter()
        .flat_map(|it| it.split([' ', '\t', ',', ';', '=']))
        .filter(|word| !word.is_empty());
    while let Some(name) = words.next() {
        match (
            ["x", "y"].iter().position(|known| *known == name),
            words.next().and_then(integer),
        ) {
            (Some(axis), Some(value)) => size[axis] = Some(value),
            (None, Some(_)) if name.chars().all(char::is_alphabetic) => {
                sketch.note(format!(
                    "line {}: the header's {} is passed over",
                    line.number,
                    excerpt(name)
                ));
            }
            _ => {
                let header = excerpt(line.text);
                return Err(line
                    .fault(format!("the header {header} is malformed"))
                    .remedy("write x = 3, y = 3, rule = B3/S23"));
            }
        }
    }
    Ok(())
}

/// Returns the width and height that the live cells reach, and the number of rows if no `!` ends
/// them.
fn read_cells<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    corner: [i128; 2],
    rule: &Rule,
    sketch: &mut Sketch,
) -> Result<([i128; 2], Option<i128>)> {
    let mut x = 0i128;
    let mut y = 0i128;
    let mut reached = [0; 2];
    // A count may be split across lines, and so may the two letters of a state above 24.
    let mut pending = None::<i128>;
    let mut prefix = None::<char>;
    let mut last = None;
    let mut lines = lines.filter(|line| !(line.text.starts_with('#') && line.is_remark()));
    let has_long_states = rule.states.highest() > 24;
    let mut is_ended = false;
    'cells: for line in &mut lines {
        if is_header(line.text) {
            return Err(line
                .fault("a second pattern starts here")
                .remedy("give one pattern a file"));
        }
        last = Some(line).filter(|line| !line.text.is_empty()).or(last);
        let mut symbols = line
            .text
            .chars()
            .filter(|symbol| !symbol.is_whitespace())
            .peekable();
        while let Some(symbol) = symbols.next() {
            let state = match (prefix.take(), symbol) {
                (None, 'b' | '.' | '$') => 0,
                (None, 'o') => 1,
                (None, '0'..='9') => {
                    let so_far = pending.unwrap_or(0).min(i128::MAX / 16);
                    pending = Some(10 * so_far + i128::from(symbol as u8 - b'0'));
                    continue;
                }
                (None, '!') => {
                    is_ended = true;
                    break 'cells;
                }
                // Golly takes these for live cells where they start no state. Glider syntheses mark
                // cells with x and y.
                (None, 'p'..='y')
                    if !has_long_states
                        && !symbols.peek().is_some_and(char::is_ascii_uppercase) =>
                {
                    1
                }
                (None, 'p'..='y') => {
                    prefix = Some(symbol);
                    continue;
                }
                (prefix, 'A'..='X') => {
                    let state = 24 * prefix.map_or(0, |it| it as usize - 'o' as usize)
                        + symbol as usize
                        - '@' as usize;
                    check_state(state, rule).map_err(|error| line.place(error))?
                }
                (prefix, _) => {
                    let shown = excerpt(&prefix.unwrap_or(symbol).to_string());
                    let remedy = "use b for dead, o for alive and $ to end a row";
                    return Err(line.fault(format!("{shown} is not part of RLE; {remedy}")));
                }
            };
            match pending.take().unwrap_or(1) {
                0 => return Err(line.fault("a run has a count of 0; counts start at 1")),
                count if symbol == '$' => (x, y) = (0, y.saturating_add(count)),
                count if state == 0 => x = x.saturating_add(count),
                count => {
                    let placed = sketch.run(
                        x.saturating_add(corner[0]),
                        y.saturating_add(corner[1]),
                        count,
                        state,
                    );
                    placed.map_err(|error| line.place(error))?;
                    x = x.saturating_add(count);
                    reached = [reached[0].max(x), y.saturating_add(1)];
                }
            }
        }
    }
    if let Some(line) = lines.find(|line| is_header(line.text)) {
        sketch.note(format!(
            "line {}: a second pattern starts here, and only the first is read",
            line.number
        ));
    }
    match last.filter(|_| pending.is_some() || prefix.is_some()) {
        Some(line) => {
            Err(line
                .fault("the pattern ends in a count with no b, o or $ after it; is it cut short?"))
        }
        None => Ok((
            reached,
            (!is_ended).then_some(y.saturating_add((x > 0).into())),
        )),
    }
}
