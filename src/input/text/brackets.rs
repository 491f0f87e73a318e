//! Takes the brackets off arrays as Python, NumPy, Go, Rust and JSON print them.
//!
//! An innermost pair of brackets is a row, however many lines it is wrapped over, and the pair
//! around rows is a frame. Brackets are cells in some simulations, so a line that does not read as
//! an array from end to end is left alone.

use super::items::{Listing, items};
use super::kind::is_places;
use super::respell::{after_row_number, respell};
use crate::input::fields::is_cell;
use crate::input::line::{Colors, Line};
use crate::model::{Error, Result, words};
use crate::settings::LITERAL;

/// A parser of printed arrays that is fed a line at a time. It gives out their rows without the
/// brackets, and passes other lines through.
#[derive(Default)]
pub struct Brackets {
    depth: usize,
    /// The inside of the innermost pair, while it is open.
    row: Option<Line>,
    /// Whether a frame has closed since the last line was handed on.
    closed: bool,
    /// Whether the latest row had several cells, which brackets that are themselves cells seldom
    /// hold.
    has_cells: bool,
    /// The cells in the latest row of words.
    words: usize,
    /// The number before the latest numbered row, and whether the numbers of its frame rise.
    row_number: Option<u64>,
    rises: Option<bool>,
    /// Whether strings of one length are always rows.
    has_no_words: bool,
    last_line: u64,
}

impl Brackets {
    pub fn new(has_no_words: bool) -> Self {
        Self {
            has_no_words,
            ..Self::default()
        }
    }

    pub fn feed(&mut self, mut line: Line, out: &mut Vec<Line>) -> Result<()> {
        self.last_line = line.place.1;
        let kept = out.len();
        let may_open = !is_places(&line.text);
        if may_open || self.depth > 0 {
            respell(&mut line)?;
        }
        let numbered = after_row_number(&line.text).filter(|_| self.depth == 0);
        let opening = || {
            numbered
                .map(|(_, start)| start)
                .or_else(|| array_start(&line.text))
                .filter(|_| may_open && !is_packed(&line.text))
        };
        if let Some(start) = if self.depth > 0 { Some(0) } else { opening() } {
            let mut ahead = Self {
                row: self.row.take(),
                closed: self.closed || line.after_break,
                ..*self
            };
            let label = line.text[..start]
                .trim_end_matches(|it: char| it.is_alphanumeric() || "_.(".contains(it));
            if let Some((number, _)) = numbered {
                let last = ahead
                    .row_number
                    .replace(number)
                    .filter(|last| last.abs_diff(number) == 1);
                ahead.rises = last
                    .map(|last| number > last)
                    .filter(|&rises| self.rises != Some(!rises));
                ahead.closed |= ahead.rises.is_none() && self.row_number.is_some();
            } else if label.contains(char::is_alphanumeric) {
                ahead.hand_on(
                    Line {
                        text: label.trim().to_owned(),
                        ..line.emptied()
                    },
                    out,
                );
            }
            if ahead.read(&line, start, out)? {
                *self = ahead;
                return Ok(());
            }
            out.truncate(kept);
            if self.depth > 0 {
                return Err(unclosed(&line));
            }
        }
        line.after_break |= std::mem::take(&mut self.closed);
        out.push(line);
        Ok(())
    }

    /// Whether the rows of a frame may have been handed on, and its end is still to come.
    pub fn is_inside_frame(&self) -> bool {
        self.depth > 0 && !self.closed
    }

    /// Ends a file.
    pub fn finish(&self) -> Result<()> {
        if self.depth > 0 {
            Err(unclosed(&Line {
                place: (0, self.last_line),
                ..Line::default()
            }))
        } else {
            Ok(())
        }
    }

    fn hand_on_row(&mut self, row: Line, out: &mut Vec<Line>) {
        self.hand_on(
            Line {
                is_unlabelled: true,
                ..row
            },
            out,
        );
    }

    fn hand_on(&mut self, mut line: Line, out: &mut Vec<Line>) {
        line.after_break = std::mem::take(&mut self.closed);
        out.push(line);
    }

    /// Whether `line`, from `start` on, carries an array on in good order.
    fn read(&mut self, line: &Line, start: usize, out: &mut Vec<Line>) -> Result<bool> {
        let text = &line.text;
        let opens_here = self.depth == 0;
        let mut from = start;
        for (at, bracket) in unquoted_brackets(text, start) {
            let is_gap = text[from..at].trim_matches([' ', '\t', ',']).is_empty();
            let ends_row = self.row.is_some();
            match self.row.take() {
                Some(mut row) if bracket == b']' => {
                    row.push_part(line, from..at);
                    if row.text.trim().is_empty() && self.depth == 1 {
                        return Ok(false);
                    }
                    self.end_row(row, out)?;
                }
                // NumPy leaves out the middle rows of a large array, and the middle of each row,
                // which is refused first.
                _ if !is_gap => return Ok(false),
                _ if bracket == b']' => self.closed = true,
                _ => self.row = Some(line.emptied()),
            }
            self.depth = if bracket == b'[' {
                self.depth + 1
            } else {
                self.depth - 1
            };
            from = at + 1;
            if self.depth == 0 {
                let rest = text[from..].trim_matches([' ', '\t', ',', ';', ')']);
                let is_bare =
                    rest.is_empty() || rest.starts_with("dtype") || rest.starts_with("shape");
                return Ok(is_bare || !ends_row && self.has_cells);
            }
        }
        let mut items = text[from..]
            .split([' ', '\t', ','])
            .filter(|item| !item.is_empty());
        let Some(row) = &mut self.row else {
            return Ok(items.next().is_none());
        };
        row.push_part(line, from..text.len());
        row.push(" ", Colors::NONE);
        Ok(!opens_here || items.all(|item| is_cell(item) || item.contains(['\'', '"'])))
    }

    fn end_row(&mut self, inside: Line, out: &mut Vec<Line>) -> Result<()> {
        let Some(items) = items(&inside.text) else {
            self.hand_on(inside, out);
            return Ok(());
        };
        let texts: Vec<&str> = items
            .iter()
            .map(|range| &inside.text[range.clone()])
            .collect();
        if texts.len() > 2 && texts.iter().filter(|item| !is_cell(item)).eq([&"..."]) {
            return Err(Error::input(format!(
                "line {}: NumPy left cells out at `...`",
                inside.place.1
            ))
            .remedy("call np.set_printoptions(threshold=sys.maxsize) first"));
        }
        let listing = Listing::of(
            &inside.text,
            &texts,
            self.depth > 1,
            (!self.has_no_words).then_some(self.words),
        );
        self.has_cells = items.len() > 1 && listing != Listing::Text;
        match listing {
            Listing::Rows => {
                for row in items {
                    self.hand_on_row(inside.tabbed([row]), out);
                }
                self.closed = true;
            }
            Listing::Words | Listing::Symbols => {
                self.words = if listing == Listing::Words {
                    items.len()
                } else {
                    self.words
                };
                self.hand_on_row(
                    Line {
                        is_listed: true,
                        ..inside.tabbed(items)
                    },
                    out,
                );
            }
            Listing::Cells if inside.text.contains([',', '(', '\'', '"']) => {
                self.hand_on_row(inside.tabbed(items), out)
            }
            Listing::Cells | Listing::Text => self.hand_on_row(inside, out),
        }
        Ok(())
    }
}

/// Fails if an array in `lines` is not whole.
pub fn check_arrays(lines: &[Line]) -> Result<()> {
    let mut brackets = Brackets::default();
    lines
        .iter()
        .try_for_each(|line| brackets.feed(line.clone(), &mut Vec::new()))?;
    brackets.finish()
}

fn unclosed(line: &Line) -> Error {
    Error::input(format!(
        "line {}: an array breaks off before its closing `]`",
        line.place.1
    ))
    .remedy("print it whole")
    .remedy(words!("give {} if the brackets are cells", LITERAL))
}

/// Whether `text` has nothing between its cells, and no number, as a row in which brackets are
/// cells has not.
fn is_packed(text: &str) -> bool {
    let is_bare = |it: char| it == '[' || it == ']';
    let text = text.trim();
    let is_edge = text.len() < 4 && text.chars().all(|it| it == '[');
    !is_edge
        && !text.contains([' ', '\t', ',', '\'', '"'])
        && !text.contains(|it: char| it.is_ascii_digit())
        || text.len() > 3 && text.chars().all(is_bare)
}

/// Where an array opens: at the start of the line, after `array(`, or with two brackets after a
/// label.
fn array_start(text: &str) -> Option<usize> {
    let is_labelled = |&start: &usize| {
        let before = &text[..start];
        let is_label = before.ends_with([' ', ':', '=']) && before.contains(char::is_alphanumeric);
        let is_outside = before.matches('[').count() == before.matches(']').count();
        (is_label || before.ends_with(['{', '(']))
            && is_outside
            && text[start + 1..].trim_start().starts_with('[')
    };
    let first = text.find('[')?;
    let before = &text[..first];
    let is_plain =
        before.trim().is_empty() || before.ends_with("array(") || before.ends_with("tensor(");
    [Some(first), text.find("[[")]
        .into_iter()
        .flatten()
        .find(is_labelled)
        .or(is_plain.then_some(first))
}

fn unquoted_brackets(text: &str, start: usize) -> impl Iterator<Item = (usize, u8)> {
    let bytes = text.as_bytes();
    let is_quoted = move |at: usize| {
        at > 0 && b"'\"".contains(&bytes[at - 1]) && bytes.get(at + 1) == Some(&bytes[at - 1])
    };
    (start..bytes.len())
        .filter(move |&at| b"[]".contains(&bytes[at]) && !is_quoted(at))
        .map(|at| (at, bytes[at]))
}
