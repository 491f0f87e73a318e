//! Writing macrocell files, whose smallest squares are 8x8 cells of two states, or 2x2 of more.

use std::io::{Result, Write};

use rustc_hash::FxHashMap;

use super::Saved;
use crate::source::life::tree::leaf::{Bits, LEAF_LEVEL, state_at};
use crate::source::life::tree::{Arena, EMPTY, Id};

struct Writer<'a> {
    out: &'a mut dyn Write,
    arena: &'a Arena,
    has_two_states: bool,
    written: usize,
    /// The numbers of the tree's squares, and by their lines of the parts of its leaves.
    squares: FxHashMap<Id, usize>,
    parts: FxHashMap<String, usize>,
}

pub fn write(
    Saved {
        tree, rule, step, ..
    }: &Saved,
    out: &mut dyn Write,
) -> Result<()> {
    writeln!(out, "[M2] (gridreel)\n#R {rule}\n#G {step}")?;
    let has_two_states = rule.states.count() == 2;
    let squares = FxHashMap::default();
    let parts = FxHashMap::default();
    let mut writer = Writer {
        out,
        arena: &tree.arena,
        has_two_states,
        written: 0,
        squares,
        parts,
    };
    writer.square(tree.root.id, tree.root.level).map(drop)
}

fn line_of(level: u32, [a, b, c, d]: [usize; 4]) -> String {
    format!("{level} {a} {b} {c} {d}")
}

impl Writer<'_> {
    fn add(&mut self, line: &str) -> Result<usize> {
        self.written += 1;
        writeln!(self.out, "{line}").map(|()| self.written)
    }

    fn square(&mut self, id: Id, level: u32) -> Result<usize> {
        if let Some(&number) = if id == EMPTY {
            Some(&0)
        } else {
            self.squares.get(&id)
        } {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.part(self.arena.leaf(id), [0, 0], level)?
        } else {
            let [a, b, c, d] = self.arena.quarters(id).map(|id| self.square(id, level - 1));
            self.add(&line_of(level, [a?, b?, c?, d?]))?
        };
        self.squares.insert(id, number);
        Ok(number)
    }

    /// A single cell's number is its state.
    fn part(&mut self, leaf: &[Bits], [left, top]: [usize; 2], level: u32) -> Result<usize> {
        let line = if level == 0 {
            return Ok(state_at(leaf, left, top).into());
        } else if level == 3 && self.has_two_states {
            let rows = leaf[0].block(left, top).to_le_bytes();
            let cells = |row: &u8| {
                (0..u8::BITS - row.leading_zeros())
                    .map(|x| ['.', '*'][usize::from(row >> x & 1)])
                    .chain(['$'])
                    .collect::<String>()
            };
            let Some(last) = rows.iter().rposition(|&row| row != 0) else {
                return Ok(0);
            };
            rows[..=last].iter().map(cells).collect()
        } else {
            let half = 1 << (level - 1);
            let [a, b, c, d] = [0, 1, 2, 3]
                .map(|at| self.part(leaf, [left + at % 2 * half, top + at / 2 * half], level - 1));
            match [a?, b?, c?, d?] {
                [0, 0, 0, 0] => return Ok(0),
                quarters => line_of(level, quarters),
            }
        };
        if let Some(&number) = self.parts.get(&line) {
            return Ok(number);
        }
        let number = self.add(&line)?;
        self.parts.insert(line, number);
        Ok(number)
    }
}
