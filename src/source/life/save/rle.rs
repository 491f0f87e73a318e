//! Writing RLE, with its place in a `#CXRLE` line.

use std::io::{Result, Write};

use super::Saved;
use crate::source::life::plane::ones;
use crate::source::life::tree::leaf::{LEAF_LEVEL, occupied, state_at};

/// A leaf and its place, in a list with slack.
pub const LEAF_BYTES: usize = 96;
const LONGEST_LINE: usize = 70;

/// Joins equal symbols into runs, and runs into lines.
struct Runs<'a> {
    out: &'a mut dyn Write,
    open: (&'a str, i128),
    column: usize,
}

impl<'a> Runs<'a> {
    fn add(&mut self, symbol: &'a str, count: i128) -> Result<()> {
        if count == 0 || symbol == self.open.0 {
            self.open.1 += count;
            return Ok(());
        }
        let run = match std::mem::replace(&mut self.open, (symbol, count)) {
            (symbol, ..=1) => symbol.to_owned(),
            (symbol, count) => format!("{count}{symbol}"),
        };
        // One place is kept for the final mark.
        if self.column + run.len() >= LONGEST_LINE {
            self.column = 0;
            writeln!(self.out)?;
        }
        self.column += run.len();
        self.out.write_all(run.as_bytes())
    }
}

fn symbol(state: usize, states: usize) -> String {
    let letter = |first: u8, offset: usize| char::from(first + offset as u8);
    match state {
        _ if states == 2 => ["b", "o"][state].into(),
        0 => ".".into(),
        1..=24 => letter(b'A', state - 1).into(),
        _ => [
            letter(b'o', (state - 1) / 24),
            letter(b'A', (state - 1) % 24),
        ]
        .iter()
        .collect(),
    }
}

pub fn write(
    Saved {
        tree, rule, step, ..
    }: &Saved,
    out: &mut dyn Write,
) -> Result<()> {
    let (left, top, width, height) = tree
        .bounds
        .map_or((0, 0, 0, 0), |it| (it.x(), it.y(), it.width(), it.height()));
    writeln!(
        out,
        "#CXRLE Pos={left},{top} Gen={step}\nx = {width}, y = {height}, rule = {rule}"
    )?;
    let mut leaves = Vec::new();
    tree.arena.squares(
        tree.root,
        LEAF_LEVEL,
        tree.root.region(),
        &mut |[x, y], id| leaves.push((y, x, id)),
    );
    leaves.sort_unstable();
    let symbols: Vec<String> = (0..rule.states.count())
        .map(|state| symbol(state, rule.states.count()))
        .collect();
    let mut runs = Runs {
        out,
        open: ("", 0),
        column: 0,
    };
    let mut pen = [left, top];
    for (band, row) in leaves
        .chunk_by(|one, other| one.0 == other.0)
        .flat_map(|band| (0..16).map(move |row| (band, row)))
    {
        for &(y, x, id) in band {
            let leaf = tree.arena.leaf(id);
            for column in ones(occupied(leaf).row(row).into()) {
                let (x, y) = (x + column as i128, y + row as i128);
                runs.add("$", y - pen[1])?;
                runs.add(&symbols[0], x - if y > pen[1] { left } else { pen[0] })?;
                runs.add(&symbols[usize::from(state_at(leaf, column, row))], 1)?;
                pen = [x + 1, y];
            }
        }
    }
    runs.add("!", 1)?;
    writeln!(runs.out, "!")
}
