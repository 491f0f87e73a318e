//! Reads a pattern of Life from text. The format is recognised from the content, and each has a
//! reader in this folder.

mod apgcode;
mod builtin;
mod macrocell;
mod pasted;
mod placed;
mod remarks;
mod rle;
mod rows;
mod sketch;
mod start;

pub use builtin::{BUILTIN, builtin};
pub use start::{Placement, Start};

use super::rule::Rule;
use crate::model::text::{check_decoded, encoding_remedies};
use crate::model::{Error, ErrorKind, Job, Message, Result, words};
use crate::settings::RULE;
use remarks::{note_other_rule, remarked_rule};
use sketch::Sketch;

/// What a file says.
#[derive(Debug)]
pub struct Pattern {
    pub start: Start,
    pub rule: Rule,
    /// The dimensions that its format implies.
    pub dims: usize,
}

/// A line of a file, without the space around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// Other text, whose faults are reported at this line.
    fn with_text(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// Puts this line's number in front of `error`.
    ///
    /// Whatever is wrong with a line that was read in the wrong encoding, that is the likely cause.
    fn place(&self, error: Error) -> Error {
        let cause = check_decoded(self.text).err().unwrap_or(error);
        cause.at(format_args!("line {}", self.number))
    }

    fn fault(&self, message: impl Into<crate::model::Message>) -> Error {
        self.place(Error::input(message))
    }

    /// Whether it is blank or a comment. A row such as `#..#` is neither, so no format skips it in
    /// silence.
    fn is_remark(&self) -> bool {
        let is_row = || rows::is_grid_row(self.text) && self.text.contains('.');
        self.text.is_empty() || (self.text.starts_with(['#', '!']) && !is_row())
    }
}

/// A signed whole number. One that is too large becomes the largest, which the sketch refuses by
/// its limit.
fn integer(text: &str) -> Option<i128> {
    let digits = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let magnitude = || digits.parse().unwrap_or(i128::MAX);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| {
        if text.starts_with(['-', '−']) {
            -magnitude()
        } else {
            magnitude()
        }
    })
}

fn check_state(state: usize, rule: &Rule) -> Result<u8> {
    match rule.states.count() {
        count if state < count => Ok(state as u8),
        count => Err(Error::input(format!(
            "a multi-state pattern has state {state}, but the rule {rule} has {count} states"
        ))
        .remedy(words!("{} gives another", RULE))),
    }
}

/// Whether `text`, which is no file's name, is a pattern: a grid with `/` between its rows, RLE or
/// an apgcode.
pub fn is_typed(text: &str) -> bool {
    let is_grid = text.contains('#') && text.chars().all(|symbol| "#./".contains(symbol));
    let is_runs = !text.starts_with('$')
        && text.contains('$')
        && text
            .chars()
            .all(|symbol| "0123456789boxy.$".contains(symbol) || symbol.is_ascii_uppercase());
    is_grid
        || is_runs
        || text.trim_end().ends_with('!')
        || apgcode::parts(text).is_some_and(|(_, cells, _)| !cells.contains('.'))
        || pasted::header(text).is_some()
}

/// Without the marks that Markdown puts around code and before quotations.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.lines().zip(1..).filter_map(|(whole, number)| {
        let unquoted = whole.trim().trim_start_matches(['>', ' ']);
        let text = unquoted.trim_matches('`').trim();
        let is_fence = unquoted.starts_with("```") && text.chars().all(char::is_alphabetic);
        (!is_fence).then(|| Line {
            number,
            indent: whole.len() - whole.trim_start().len(),
            text,
        })
    })
}

#[derive(Clone, Copy)]
enum Syntax<'a> {
    Grid,
    Plaintext,
    Rle,
    Life105,
    Life106,
    Macrocell,
    Apgcode(Line<'a>),
}

/// Reads tidy text. With a `rule`, the file's own is not looked at.
pub fn read(text: &str, rule: Option<Rule>, job: &Job) -> Result<Pattern> {
    let format = format_of(text)?;
    let rule = match rule {
        Some(rule) => rule,
        None => own_rule(text, format, job)?,
    };
    let mut sketch = Sketch::new(job);
    let dims = match format {
        Syntax::Grid => rows::read_grid(text, &mut sketch)?,
        Syntax::Plaintext => rows::read_plaintext(text, &mut sketch).map(|()| 2)?,
        Syntax::Rle => rle::read(text, &rule, &mut sketch).map(|()| 2)?,
        Syntax::Life105 => placed::read_blocks(text, &mut sketch).map(|()| 2)?,
        Syntax::Life106 => placed::read_pairs(text, &mut sketch).map(|()| 2)?,
        Syntax::Apgcode(line) => apgcode::read(line, &mut sketch).map(|()| 2)?,
        Syntax::Macrocell => {
            let tree = Some(macrocell::read(text, &rule, job)?.into());
            return Ok(Pattern {
                start: Start {
                    tree,
                    ..Start::default()
                },
                rule,
                dims: 2,
            });
        }
    };
    Ok(Pattern {
        start: sketch.finish(),
        rule,
        dims,
    })
}

/// The rule that the file gives, in the way of its `format` or in a comment. Otherwise Conway's.
fn own_rule(text: &str, format: Syntax, job: &Job) -> Result<Rule> {
    let stated = match format {
        Syntax::Rle => rle::stated_rule(text),
        // `#N` is the normal rule, whatever a comment says.
        Syntax::Life105 => lines(text)
            .filter(|line| line.text == "#N" || line.text.starts_with("#R"))
            .last()
            .filter(|line| line.text == "#N")
            .map(|line| line.with_text("B3/S23")),
        Syntax::Apgcode(line) => match apgcode::parts(line.text) {
            Some((.., Some(rule))) => Some(line.with_text(rule)),
            _ => None,
        },
        _ => None,
    };
    let Some(line) = stated.or_else(|| remarked_rule(text)) else {
        note_other_rule(text, job);
        return Ok(Rule::default());
    };
    let blame_the_file = |error: Error| line.place(error.into_kind(ErrorKind::Input));
    line.text.parse().map_err(blame_the_file)
}

const FORMATS: &str =
    "give a grid of # and ., an apgcode, or an RLE, macrocell, plaintext or Life 1.0x file";

/// Recognises the format by how the file opens, or else by its cells.
fn format_of(text: &str) -> Result<Syntax<'_>> {
    let Some(first) = lines(text).find(|line| !line.text.is_empty()) else {
        return Err(Error::input("the pattern is empty").remedy(FORMATS));
    };
    let opening = first
        .text
        .chars()
        .take(16)
        .filter(|c| !c.is_whitespace())
        .collect::<String>()
        .to_lowercase();
    if let Some(name) = other_format(&opening) {
        return Err(Error::input(format!(
            "line {}: this is {name}, which is not supported",
            first.number
        ))
        .remedy(FORMATS));
    } else if let Some((before, _)) = text.split_once('\0') {
        let number = 1 + before.matches('\n').count();
        let cause =
            format!("line {number}: this has zero bytes, so it is binary or in another encoding");
        return Err(Error::input(
            Message::from(cause).remedies(encoding_remedies()),
        ));
    } else if opening.starts_with("[m2]") {
        return Ok(Syntax::Macrocell);
    } else if opening.starts_with("#life1.05")
        && !lines(text).any(|line| placed::pair(line.text).is_some())
    {
        return Ok(Syntax::Life105);
    } else if opening.starts_with("#life1.0") {
        return Ok(Syntax::Life106);
    } else if pasted::header(text).is_some() {
        return Ok(Syntax::Rle);
    }
    format_by_cells(text, first)
}

/// For a file that has no header. `first` is its first line that is not blank.
fn format_by_cells<'a>(text: &'a str, first: Line) -> Result<Syntax<'a>> {
    let remarks = lines(text).take_while(Line::is_remark);
    let mut body = lines(text).filter(|line| !line.is_remark());
    let is_one_line = body.clone().nth(1).is_none();
    // The first line with more than dead cells in it tells the most.
    let Some(line) = body.find(|line| line.text.contains(|c| !". \t".contains(c))) else {
        let has_rows =
            lines(text).any(|line| line.text.starts_with('#') && rows::is_grid_row(line.text));
        return Ok(if first.text.starts_with('!') && !has_rows {
            Syntax::Plaintext
        } else {
            Syntax::Grid
        });
    };
    let made_of = |symbols: &str| {
        line.text
            .chars()
            .all(|c| c.is_whitespace() || symbols.contains(c))
    };
    Ok(match line.text {
        header if pasted::is_header(header) => Syntax::Rle,
        code if is_one_line && apgcode::parts(code).is_some() => Syntax::Apgcode(line),
        cell if placed::pair(cell).is_some() => Syntax::Life106,
        row if row.contains(['#', '=']) || row.ends_with(':') => Syntax::Grid,
        runs if runs.contains('$') => Syntax::Rle,
        _ if remarks.clone().any(|line| rows::is_grid_row(line.text)) => Syntax::Grid,
        _ if made_of(".*") && remarks.clone().any(|line| placed::opens_block(line.text)) => {
            Syntax::Life105
        }
        _ if made_of("01") => return Err(line.fault("these are 0s and 1s").remedy(FORMATS)),
        _ if made_of(".Oo*X") => Syntax::Plaintext,
        // Several lines with no end of a row among them are more likely rows in letters of their
        // own.
        _ if made_of("0123456789boxyA.!") && (is_one_line || text.contains(['$', '!'])) => {
            Syntax::Rle
        }
        row if first.text.starts_with('!') || (row.contains(['O', '*']) && !row.contains(' ')) => {
            Syntax::Plaintext
        }
        _ => Syntax::Grid,
    })
}

/// The name of a format that we lack, from the first line in lower case and without spaces.
fn other_format(opening: &str) -> Option<&'static str> {
    const MARKS: [(&str, &str); 5] = [
        ("#mcell", "an MCell file"),
        ("pk\x03\x04", "a zip archive"),
        ("@rule", "a rule table"),
        ("3dversion", "an RLE3 file"),
        ("--", "a Lua script"),
    ];
    MARKS
        .iter()
        .find(|(mark, _)| opening.starts_with(mark))
        .map(|(_, name)| *name)
}
