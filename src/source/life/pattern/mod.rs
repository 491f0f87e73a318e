//! Pattern files, told apart by their content.

mod builtin;
mod placed;
mod remarks;
mod rle;
mod rows;
mod sketch;

use std::collections::BTreeMap;

pub use builtin::{BUILTIN, builtin};

use super::plane::Plane;
use super::rule::Rule;
use super::snapshot::PlaneKey;
use crate::model::{Error, ErrorKind, Job, Region, Result};
use remarks::{note_other_rule, remarked_rule};
use sketch::Sketch;

/// The cells at step 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Start {
    /// No plane is empty, and no key ends in 0.
    pub planes: BTreeMap<PlaneKey, Plane>,
    /// Where the middle of a bounded grid goes: the origin if the file places its cells, and otherwise their middle.
    pub center: [i64; 2],
}

impl Start {
    /// The only plane, if all cells lie where the other coordinates are 0.
    pub fn flat(&self) -> Option<&Plane> {
        (self.axes() == 0).then(|| self.planes.values().next().unwrap_or(Plane::empty()))
    }

    /// The number of coordinates after x and y that the cells need.
    pub fn axes(&self) -> usize {
        self.planes.keys().map(Vec::len).max().unwrap_or(0)
    }

    pub fn bounds(&self) -> Option<Region> {
        self.planes.values().filter_map(Plane::bounds).reduce(|all, one| all.union(one))
    }
}

/// What a file says.
#[derive(Debug, PartialEq, Eq)]
pub struct Pattern {
    pub start: Start,
    pub rule: Rule,
    /// The dimensions that its format implies.
    pub dims: usize,
}

/// The name of a coordinate after x and y, in headings.
pub fn axis_name(axis: usize) -> String {
    ["z", "w", "v", "u"].get(axis).map_or_else(|| format!("x{}", axis + 3), |name| name.to_string())
}

/// A line of a file, without the space around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a str,
}

impl Line<'_> {
    fn place(&self, error: Error) -> Error {
        error.at(format_args!("line {}", self.number))
    }

    fn fault(&self, message: impl Into<String>) -> Error {
        self.place(Error::input(message))
    }

    /// Whether it is blank or a comment. A row such as `#..#` is neither, so no format skips it in silence.
    fn is_remark(&self) -> bool {
        let is_row = || rows::is_grid_row(self.text) && self.text.contains('.');
        self.text.is_empty() || (self.text.starts_with(['#', '!']) && !is_row())
    }
}

/// A signed whole number. One that is too large becomes the largest, which the sketch refuses by its limit.
fn integer(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let magnitude = || digits.parse().unwrap_or(i64::MAX);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| if text.starts_with(['-', '−']) { -magnitude() } else { magnitude() })
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let indent = |text: &str| text.len() - text.trim_start().len();
    text.lines().zip(1..).map(move |(text, number)| Line { number, indent: indent(text), text: text.trim() })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Grid,
    Plaintext,
    Rle,
    Life105,
    Life106,
}

/// Reads tidy text. With a `rule`, the file's own is not looked at.
pub fn read(text: &str, rule: Option<Rule>, job: &Job) -> Result<Pattern> {
    let format = format_of(text)?;
    let stated = match format {
        Syntax::Rle => rle::stated_rule(text).or_else(|| remarked_rule(text)),
        _ => remarked_rule(text),
    };
    let rule = match (rule, stated) {
        (None, Some(line)) => {
            line.text.parse().map_err(|error: Error| line.place(error.into_kind(ErrorKind::Input)))?
        }
        (None, None) => {
            note_other_rule(text, job);
            Rule::default()
        }
        (Some(rule), _) => rule,
    };
    let mut sketch = Sketch::new(job);
    let dims = match format {
        Syntax::Grid => rows::read_grid(text, &mut sketch)?,
        Syntax::Plaintext => rows::read_plaintext(text, &mut sketch).map(|()| 2)?,
        Syntax::Rle => rle::read(text, &mut sketch).map(|()| 2)?,
        Syntax::Life105 => placed::read_blocks(text, &mut sketch).map(|()| 2)?,
        Syntax::Life106 => placed::read_pairs(text, &mut sketch).map(|()| 2)?,
    };
    Ok(Pattern { start: sketch.finish(), rule, dims })
}

const FORMATS: &str = "give a grid of # and ., or an RLE, plaintext, Life 1.05 or Life 1.06 file";

fn format_of(text: &str) -> Result<Syntax> {
    let Some(first) = lines(text).find(|line| !line.text.is_empty()) else {
        return Err(Error::input(format!("the pattern is empty; {FORMATS}")));
    };
    let opening = first.text.chars().take(16).filter(|c| !c.is_whitespace()).collect::<String>().to_lowercase();
    if let Some(name) = other_format(&opening).or(text.contains('\0').then_some("a binary file")) {
        return Err(first.fault(format!("this is {name}, which is not supported; {FORMATS}")));
    } else if opening.starts_with("#life1.05") && !lines(text).any(|line| placed::pair(line.text).is_some()) {
        return Ok(Syntax::Life105);
    } else if opening.starts_with("#life1.0") {
        return Ok(Syntax::Life106);
    }
    let (remarks, mut body) = (lines(text).take_while(Line::is_remark), lines(text).filter(|line| !line.is_remark()));
    let is_one_line = body.clone().nth(1).is_none();
    // The first line with more than dead cells in it tells the most.
    let Some(line) = body.find(|line| line.text.contains(|c| !". \t".contains(c))) else {
        let has_rows = lines(text).any(|line| line.text.starts_with('#') && rows::is_grid_row(line.text));
        return Ok(if first.text.starts_with('!') && !has_rows { Syntax::Plaintext } else { Syntax::Grid });
    };
    let made_of = |symbols: &str| line.text.chars().all(|c| c.is_whitespace() || symbols.contains(c));
    Ok(match line.text {
        header if rle::is_header(header) => Syntax::Rle,
        cell if placed::pair(cell).is_some() => Syntax::Life106,
        row if row.contains(['#', '=']) || row.ends_with(':') => Syntax::Grid,
        runs if runs.contains('$') => Syntax::Rle,
        _ if remarks.clone().any(|line| rows::is_grid_row(line.text)) => Syntax::Grid,
        _ if made_of(".*") && remarks.clone().any(|line| placed::opens_block(line.text)) => Syntax::Life105,
        _ if made_of("01") => return Err(line.fault(format!("these are 0s and 1s; {FORMATS}"))),
        _ if made_of(".Oo*X") => Syntax::Plaintext,
        // Several lines with no end of a row among them are more likely rows in letters of their own.
        _ if made_of("0123456789boA.!") && (is_one_line || text.contains(['$', '!'])) => Syntax::Rle,
        row if first.text.starts_with('!') || (row.contains(['O', '*']) && !row.contains(' ')) => Syntax::Plaintext,
        _ => Syntax::Grid,
    })
}

/// The name of a format that we lack, from the first line in lower case and without spaces.
fn other_format(opening: &str) -> Option<&'static str> {
    const MARKS: [(&str, &str); 6] = [
        ("[m", "a macrocell file"),
        ("#mcell", "an MCell file"),
        ("pk\x03\x04", "a zip archive"),
        ("@rule", "a rule table"),
        ("3dversion", "an RLE3 file"),
        ("--", "a Lua script"),
    ];
    let is_apgcode = opening.starts_with('x') && opening.contains('_') && !opening.contains('=');
    MARKS
        .iter()
        .find(|(mark, _)| opening.starts_with(mark))
        .map(|(_, name)| *name)
        .or(is_apgcode.then_some("an apgcode"))
}
