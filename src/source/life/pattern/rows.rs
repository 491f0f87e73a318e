//! Patterns that are drawn a character a cell: the puzzle's grids of `#` and `.`, and plaintext.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use super::{Line, Sketch, integer, lines};
use crate::model::text::may_have_word;
use crate::model::{Error, Result, axis_name, excerpt, grouped};
use crate::source::life::MOST_DIMS;
use crate::source::life::snapshot::PlaneKey;

/// The characters of live cells, with the usual one first. A dead cell is always `.`.
const HASHES: &str = "#";
const LETTERS: &str = "Oo*X";
pub const STARS: &str = "*Oo";

/// How far from the origin a plane may start.
const FARTHEST: i128 = 1_000_000_000;

pub fn is_grid_row(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| "#.…/ \t".contains(c))
}

/// Whether a line that starts with `#` is words, and not a row with a slip in it.
fn is_comment(text: &str) -> bool {
    let has_letters =
        || text.chars().filter(|c| c.is_alphanumeric()).count() > 1 || may_have_word(text);
    let is_words = text.contains([' ', '\t']) && has_letters();
    text.starts_with('!')
        || text.starts_with("//")
        || (text
            .strip_prefix('#')
            .is_some_and(|rest| !rest.starts_with(['#', '.']))
            && is_words)
}

/// Draws one row from `corner`, and returns its length.
pub fn draw(line: Line, live: &str, [left, y]: [i128; 2], sketch: &mut Sketch) -> Result<i128> {
    // A space between every two cells is layout. Any other might be a dead cell, or might not.
    let is_spaced = line
        .text
        .split([' ', '\t'])
        .all(|word| word.chars().count() == 1);
    let mut length = 0;
    // The cells since `start`, which are handed over together.
    let mut start = 0;
    let mut bits = 0;
    let mut hand_over = |start: i128, bits: u64| {
        let added = sketch.cells(left.saturating_add(start), y, bits);
        added.map_err(|error| line.place(error))
    };
    for symbol in line.text.chars() {
        if length - start >= u64::BITS.into() {
            hand_over(start, bits)?;
            (start, bits) = (length, 0);
        }
        // Which cells are alive is a coin toss, so nothing here branches on that.
        let is_alive = live.chars().fold(false, |found, it| found | (it == symbol));
        bits |= u64::from(is_alive) << (length - start);
        length += match symbol {
            _ if select_unpredictable(is_alive, '.', symbol) == '.' => 1,
            // Word processors turn three dots into one character.
            '…' => 3,
            ' ' | '\t' if is_spaced => 0,
            _ => {
                let symbol = excerpt(&symbol.to_string());
                let row = excerpt(line.text);
                return Err(line.fault(format!(
                    "{symbol} in {row} is not a cell; use {} for alive and . for dead",
                    &live[..1]
                )));
            }
        };
    }
    hand_over(start, bits)?;
    Ok(length)
}

/// The rows of one plane, drawn from the origin down.
#[derive(Default)]
struct Rows {
    width: i128,
    height: i128,
    /// The indent of the first row.
    indent: Option<usize>,
}

impl Rows {
    /// Where the file has no dots, a space inside a row probably stands for a dead cell, and is
    /// refused.
    fn add(&mut self, line: Line, live: &str, has_dots: bool, sketch: &mut Sketch) -> Result<()> {
        let length = draw(line, live, [0, self.height], sketch)?;
        let is_moved = length > 0 && *self.indent.get_or_insert(line.indent) != line.indent;
        if (is_moved && (length != self.width || !has_dots))
            || (!has_dots && line.text.contains([' ', '\t']))
        {
            return Err(line
                .fault("it is unclear whether the spaces in this row are cells")
                .remedy("write dead cells as ."));
        }
        (self.width, self.height) = (self.width.max(length), self.height + 1);
        Ok(())
    }
}

fn has_dots(text: &str) -> bool {
    lines(text).any(|line| !is_comment(line.text) && line.text.contains(['.', '…']))
}

/// Plaintext: `!` comments, `.` and `O`. A blank line is an empty row.
pub fn read_plaintext(text: &str, sketch: &mut Sketch) -> Result<()> {
    let mut rows = Rows::default();
    let has_dots = has_dots(text);
    let mut first = None;
    for line in lines(text)
        .skip_while(|line| line.text.is_empty())
        .filter(|line| !is_comment(line.text))
    {
        rows.add(line, LETTERS, has_dots, sketch)?;
        let mut letters = line
            .text
            .chars()
            .filter(|&symbol| !has_dots && LETTERS.contains(symbol));
        if let Some((one, other)) =
            letters.find_map(|it| Some((*first.get_or_insert(it), it)).filter(|(a, b)| a != b))
        {
            return Err(line
                .fault(format!(
                    "it is unclear which of `{one}` and `{other}` is alive, since no cell is \
                     a dot"
                ))
                .remedy("write dead cells as ."));
        }
    }
    let blanks = text.trim_end().len()..text.len();
    sketch.place_by_size(
        rows.width,
        rows.height - (text[blanks].matches('\n').count() as i128 - 1).max(0),
    );
    Ok(())
}

/// Rows of `#` and `.`, alone or under headings such as `z=-1, w=0`. Returns the dimensions that
/// they imply.
pub fn read_grid(text: &str, sketch: &mut Sketch) -> Result<usize> {
    let mut rows = Rows::default();
    let has_dots = has_dots(text);
    let mut headings: BTreeMap<PlaneKey, usize> = BTreeMap::new();
    let mut axes = 1;
    let mut gap = None;
    for line in lines(text).filter(|line| !is_comment(line.text)) {
        let is_first = headings.is_empty() && rows.height == 0;
        if line.text.is_empty() {
            gap = gap.or((rows.height > 0).then_some(line));
        } else if line.text.ends_with(':') && line.text.contains(' ') && !line.text.contains('=') {
            // The puzzle prints a title such as "After 1 cycle:".
            if !is_first {
                return Err(line
                    .fault("a second step starts here")
                    .remedy("give one step as the start"));
            }
        } else if line.text.contains('=') {
            let mut key = heading(line)?;
            axes = axes.max(key.len());
            while key.pop_if(|last| *last == 0).is_some() {}
            if !is_first && headings.is_empty() {
                return Err(line
                    .fault("the rows above this heading have none")
                    .remedy("give every plane one, such as z=0"));
            } else if let Some(earlier) = headings.insert(key.clone(), line.number) {
                return Err(line
                    .fault(format!("the plane {} is also at line {earlier}", line.text))
                    .remedy("give each once"));
            }
            sketch.start_plane(key);
            (rows, gap) = (Rows::default(), None);
        } else if let Some(gap) = gap {
            return Err(
                gap.fault("a blank line splits the grid; remove it, or head each plane as in z=0")
            );
        } else {
            for text in line.text.split('/') {
                rows.add(
                    Line {
                        text: text.trim(),
                        ..line
                    },
                    HASHES,
                    has_dots,
                    sketch,
                )?;
            }
        }
    }
    if headings.is_empty() && rows.height == 0 {
        return Err(
            Error::input("the pattern has comments but no cells").remedy("give rows of # and .")
        );
    }
    sketch.place_by_size(rows.width, rows.height);
    Ok(axes + 2)
}

fn heading(line: Line) -> Result<PlaneKey> {
    let malformed = || {
        line.fault(format!("{} is not a heading", excerpt(line.text)))
            .remedy("write z=-1, or z=0, w=1")
    };
    let folded = line.text.trim_end_matches(':').to_lowercase();
    let mut words = folded
        .split([' ', '\t', ',', ';', '='])
        .filter(|word| !word.is_empty());
    let mut coordinates: Vec<Option<i32>> = Vec::new();
    while let Some(name) = words.next() {
        let axis = (0..MOST_DIMS - 2)
            .find(|&axis| axis_name(axis) == name)
            .ok_or_else(malformed)?;
        let value = words.next().and_then(integer).ok_or_else(malformed)?;
        if value.abs() > FARTHEST {
            return Err(line.place(Error::limit(format!(
                "{name} is past the limit of {}",
                grouped(FARTHEST)
            ))));
        }
        coordinates.resize(coordinates.len().max(axis + 1), None);
        if coordinates[axis].replace(value as i32).is_some() {
            return Err(malformed());
        }
    }
    coordinates
        .into_iter()
        .collect::<Option<PlaneKey>>()
        .filter(|key| !key.is_empty())
        .ok_or_else(malformed)
}
