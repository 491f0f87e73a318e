//! Reads a Life pattern in RLE, which is a header such as `x = 3, y = 3, rule = B3/S23` and then
//! runs of cells such as `bo$2bo$3o!`.
//!
//! `b` is dead, `o` is alive, `$` ends a row, and `!` ends the pattern. A number repeats what
//! follows it. States above 1 are capital letters, and those above 24 have a prefix from `p` to
//! `y`.

use std::hint::select_unpredictable;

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
        } else if let Some(position) = stated_position(line)? {
            corner = Some(position);
        }
    }
    let mut cursor = Cursor {
        corner: corner.unwrap_or([0; 2]),
        ..Cursor::default()
    };
    let is_ended = read_cells(lines.skip(skipped), &mut cursor, rule, sketch)?;
    let rows = cursor.rows();
    if !is_ended
        && let Some(stated) = size[1]
        && rows < stated
    {
        sketch.note(format!(
            "the pattern has {rows} of its header's {stated} rows and no final !, so it may be \
             cut off"
        ));
    }
    match size {
        _ if corner.is_some() => {}
        [Some(width), Some(height)] => sketch.place(Placement::Stated([width, height])),
        _ => sketch.place_by_size(cursor.width, cursor.height),
    }
    Ok(())
}

/// The top left cell, if `line` gives it as Golly does: `#CXRLE Pos=-1,5 Gen=3`.
fn stated_position(line: Line) -> Result<Option<[i128; 2]>> {
    let fields = line.text.strip_prefix("#CXRLE").unwrap_or_default();
    let Some((_, rest)) = fields.split_once("Pos") else {
        return Ok(None);
    };
    let end = rest.find(['G', '#']).unwrap_or(rest.len());
    match placed::pair(rest[..end].trim_start_matches([' ', '='])) {
        Some(position) => Ok(Some(position)),
        None => Err(line.fault("Pos needs two whole numbers, as in Pos=-1,5")),
    }
}

/// Reads `x` and `y` from a header. They only place the pattern on a bounded grid, so they may be
/// wrong.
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

/// Where the next run starts, counted from the pattern's `corner`.
#[derive(Default)]
struct Cursor {
    corner: [i128; 2],
    x: i128,
    y: i128,
    /// How far the live cells reach so far.
    width: i128,
    height: i128,
}

impl Cursor {
    fn end_rows(&mut self, count: i128) {
        self.x = 0;
        self.y = self.y.saturating_add(count);
    }

    fn add_run(&mut self, count: i128, state: u8, sketch: &mut Sketch) -> Result<()> {
        let end = self.x.saturating_add(count);
        if state != 0 {
            let x = self.x.saturating_add(self.corner[0]);
            let y = self.y.saturating_add(self.corner[1]);
            sketch.run(x, y, count, state)?;
            self.width = self.width.max(end);
            self.height = self.y.saturating_add(1);
        }
        self.x = end;
        Ok(())
    }

    fn add_short_runs(&mut self, runs: &ShortRuns, sketch: &mut Sketch) -> Result<()> {
        if let Some(last) = runs.bits.checked_ilog2() {
            let x = self.x.saturating_add(self.corner[0]);
            let y = self.y.saturating_add(self.corner[1]);
            sketch.cells(x, y, runs.bits)?;
            self.width = self.width.max(self.x.saturating_add(i128::from(last) + 1));
            self.height = self.y.saturating_add(1);
        }
        self.x = self.x.saturating_add(runs.cells.into());
        Ok(())
    }

    /// The rows that have been started.
    fn rows(&self) -> i128 {
        self.y.saturating_add((self.x > 0).into())
    }
}

/// Up to 64 cells, from runs of `b` and `o` whose counts have at most one digit.
///
/// A soup is nearly all such runs, in an order that the processor cannot predict. So they are read
/// with no branch on which comes next.
#[derive(Default)]
struct ShortRuns {
    /// The live cells, from the lowest bit.
    bits: u64,
    cells: u32,
    /// How much of the text they took.
    letters: usize,
}

impl ShortRuns {
    /// Those at the start of `text`, which may be none.
    fn starting(text: &str) -> Self {
        const LONGEST: u32 = 9;
        let mut runs = Self::default();
        let mut count = 1;
        let mut has_count = false;
        for (at, letter) in text.bytes().enumerate() {
            let digit = u32::from(letter.wrapping_sub(b'0'));
            let is_count = (digit.wrapping_sub(1) < LONGEST) & !has_count;
            let is_alive = letter == b'o';
            let is_run = is_alive | (letter == b'b');
            if u8::from(is_count) + u8::from(is_run) == 0 || runs.cells + LONGEST > u64::BITS {
                break;
            }
            runs.bits |= ((u64::from(is_alive) << count) - u64::from(is_alive)) << runs.cells;
            runs.cells += select_unpredictable(is_run, count, 0);
            runs.letters = select_unpredictable(is_run, at + 1, runs.letters);
            count = select_unpredictable(is_run, 1, digit);
            has_count = is_count;
        }
        runs
    }
}

/// The state that a capital letter stands for. `A` is 1, and `pA` is 25.
fn lettered_state(prefix: Option<char>, capital: char) -> usize {
    let alphabets = prefix.map_or(0, |prefix| prefix as usize - 'p' as usize + 1);
    24 * alphabets + (capital as usize - 'A' as usize + 1)
}

/// Reads the runs into `sketch`. Returns whether a `!` ended them.
fn read_cells<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    cursor: &mut Cursor,
    rule: &Rule,
    sketch: &mut Sketch,
) -> Result<bool> {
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
        if !line.text.is_empty() {
            last = Some(line);
        }
        let mut symbols = line.text.chars();
        loop {
            if pending.is_none() && prefix.is_none() {
                let runs = ShortRuns::starting(symbols.as_str());
                let added = cursor.add_short_runs(&runs, sketch);
                added.map_err(|error| line.place(error))?;
                symbols = symbols.as_str()[runs.letters..].chars();
            }
            let Some(symbol) = symbols.find(|symbol| !symbol.is_whitespace()) else {
                break;
            };
            let next = || symbols.as_str().trim_start().chars().next();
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
                        && !next().is_some_and(|next| next.is_ascii_uppercase()) =>
                {
                    1
                }
                (None, 'p'..='y') => {
                    prefix = Some(symbol);
                    continue;
                }
                (prefix, 'A'..='X') => {
                    let state = lettered_state(prefix, symbol);
                    check_state(state, rule).map_err(|error| line.place(error))?
                }
                (prefix, _) => {
                    let shown = excerpt(&prefix.unwrap_or(symbol).to_string());
                    let remedy = "use b for dead, o for alive and $ to end a row";
                    return Err(line
                        .fault(format!("{shown} is not part of RLE"))
                        .remedy(remedy));
                }
            };
            match pending.take().unwrap_or(1) {
                0 => return Err(line.fault("a run has a count of 0; counts start at 1")),
                count if symbol == '$' => cursor.end_rows(count),
                count => {
                    let added = cursor.add_run(count, state, sketch);
                    added.map_err(|error| line.place(error))?;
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
    if let Some(line) = last
        && (pending.is_some() || prefix.is_some())
    {
        let cause = "the pattern ends in a count with no b, o or $ after it; is it cut short?";
        return Err(line.fault(cause));
    }
    Ok(is_ended)
}
