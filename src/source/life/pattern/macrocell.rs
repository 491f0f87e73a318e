//! Golly's macrocell files: a line for each distinct square, after those of its quarters.

use super::{Line, lines};
use crate::model::{Error, Job, Result, excerpt, words};
use crate::source::life::rule::Rule;
use crate::source::life::tree::leaf::{Bits, LEAF_LEVEL, planes_for};
use crate::source::life::tree::{EMPTY, Id, Root, Store, Tree};

/// Room for a pattern that starts 10^30 out and then runs for as long.
const DEEPEST: u32 = 110;

/// One that is smaller than a leaf is held in a leaf's top left.
#[derive(Clone, Copy)]
struct Square {
    id: Id,
    level: u32,
    line: usize,
    is_used: bool,
}

struct Reader<'a> {
    store: Store,
    squares: Vec<Square>,
    rule: &'a Rule,
}

pub fn read(text: &str, rule: &Rule, job: &Job) -> Result<Tree> {
    let mut reader = Reader {
        store: Store::new(planes_for(rule.states.highest())),
        squares: Vec::new(),
        rule,
    };
    for line in lines(text)
        .filter(|line| !line.text.is_empty())
        .skip(1)
        .filter(|line| !line.text.starts_with('#'))
    {
        let square = if line.text.starts_with(['.', '*', '$']) {
            reader.rows(line)
        } else {
            reader.quarters(line)
        };
        let (id, level) = square.map_err(|error| line.place(error))?;
        reader.squares.push(Square {
            id,
            level,
            line: line.number,
            is_used: false,
        });
        let bytes = 2 * reader.store.bytes() + size_of_val(&reader.squares[..]);
        job.afford_growth(bytes as u128, |limit| {
            words!("the pattern would pass {limit}").remedy("use a smaller one")
        })?;
    }
    let Some(Square {
        id, level, line, ..
    }) = reader.squares.pop()
    else {
        job.note("the macrocell file holds no squares, so it is empty or cut short");
        return Ok(Tree::of_patches([], 1));
    };
    if let Some(stray) = reader.squares.iter().find(|square| !square.is_used) {
        let cause = format!(
            "the file ends before the square of line {} is used; is it cut short?",
            stray.line
        );
        return Err(Error::input(cause).at(format_args!("line {line}")));
    }
    let root = Root { id, level };
    if level > LEAF_LEVEL {
        return Ok(Tree::copied(
            &reader.store.arena,
            root,
            reader.squares.len(),
        ));
    }
    // Too small for a tree's root, so its cells are placed afresh.
    let mut patches = Vec::new();
    let holder = Root {
        id: reader.store.node([EMPTY, EMPTY, EMPTY, id]),
        level: LEAF_LEVEL + 1,
    };
    reader
        .store
        .arena
        .patches(holder, holder.region(), |patch| patches.push(patch));
    for patch in patches.iter_mut() {
        patch.corner = patch.corner.map(|at| at - (1 << (level - 1)));
    }
    Ok(Tree::of_patches(patches, rule.states.highest()))
}

impl Reader<'_> {
    /// 8x8 cells of two states, as `.*$..*$***$`.
    fn rows(&mut self, line: Line) -> Result<(Id, u32)> {
        let mut rows = [0u16; 16];
        let (mut x, mut y) = (0, 0);
        for symbol in line.text.chars() {
            match symbol {
                '$' => (x, y) = (0, y + 1),
                '.' => x += 1,
                '*' if x < 8 && y < 8 => (rows[y], x) = (rows[y] | 1 << x, x + 1),
                _ => {
                    return Err(Error::input(format!(
                        "{} is not 8x8 cells of . and *",
                        excerpt(line.text)
                    )));
                }
            }
        }
        let cells = Bits::from_rows(|y| rows[y]);
        Ok((
            self.store
                .leaf_of(|_, digit| if digit == 0 { cells } else { Bits::default() }),
            3,
        ))
    }

    /// A level and four numbers: states at level 1, and earlier squares above that.
    fn quarters(&mut self, line: Line) -> Result<(Id, u32)> {
        let numbers: Option<Vec<usize>> = line
            .text
            .split_whitespace()
            .take(6)
            .map(|word| word.parse().ok())
            .collect();
        let Some(&[level @ (1..), a, b, c, d]) = numbers.as_deref() else {
            let text = excerpt(line.text);
            return Err(Error::input(format!(
                "{text} is not a level and four quarters; is the file cut short?"
            )));
        };
        if level > DEEPEST as usize {
            return Err(Error::limit(format!(
                "a square of side 2^{level} is past the limit of 2^{DEEPEST}"
            )));
        }
        let level = level as u32;
        let ids = [
            self.part(a, level)?,
            self.part(b, level)?,
            self.part(c, level)?,
            self.part(d, level)?,
        ];
        if level > LEAF_LEVEL {
            return Ok((self.store.node(ids), level));
        }
        let half = 1 << (level - 1);
        let joined = self.store.leaf_of(|arena, digit| {
            let pair = |first: usize, y| {
                arena.leaf(ids[first])[digit].row(y)
                    | arena.leaf(ids[first + 1])[digit].row(y) << half
            };
            Bits::from_rows(|y| {
                if y < half {
                    pair(0, y)
                } else {
                    pair(2, y - half)
                }
            })
        });
        Ok((joined, level))
    }

    /// A quarter of a square of this `level`.
    fn part(&mut self, number: usize, level: u32) -> Result<Id> {
        if level == 1 {
            super::check_state(number, self.rule)?;
            return Ok(self.store.leaf_of(|_, digit| {
                Bits::from_rows(|y| u16::from(y == 0 && number >> digit & 1 == 1))
            }));
        }
        let Some(index) = number.checked_sub(1) else {
            return Ok(EMPTY);
        };
        match self.squares.get_mut(index) {
            None => Err(Error::input(format!(
                "this refers forward to square {number}; each must follow its quarters"
            ))),
            Some(square) if square.level + 1 != level => Err(Error::input(format!(
                "square {number} is of level {}, so it is no quarter of level {level}; is the \
                 file cut short?",
                square.level
            ))),
            Some(square) => {
                square.is_used = true;
                Ok(square.id)
            }
        }
    }
}
