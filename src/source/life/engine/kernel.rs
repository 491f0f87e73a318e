//! One step of a tile of 32x32 cells, a whole row at a time.
//!
//! A number is held as one word for each of its binary digits, so a few logical operations add 32
//! numbers at once. The loops have fixed lengths and no branches, which lets the compiler do
//! several rows at once as well.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::circuit::Circuit;
use super::rows::{Rows, SIDE};
use crate::source::life::rule::Rule;

/// Many cells, a bit for each.
pub trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W> + Not<Output = W>> Word
    for W
{
}

/// The low and high digits of a + b + c, for every bit of the words.
#[inline(always)]
pub fn add<W: Word>(a: W, b: W, c: W) -> (W, W) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

/// B3/S23, from 3x3 totals as words worth 1, 2, 2 and 4: a total of 3, or of 4 with the cell
/// itself.
#[inline(always)]
pub fn conway<W: Word>(alive: W, [one, two, other_two, four]: [W; 4]) -> W {
    let odd_twos = two ^ other_two;
    (one & odd_twos & !four) | (!one & alive & !odd_twos & (two ^ four))
}

/// A tile and the eight around it, in reading order.
pub struct Neighbourhood<'a> {
    pub rows: [&'a Rows; 9],
    /// The tile's last column and row, which come early at the edge of a bounded grid.
    pub last: &'a [u8; 2],
    /// The last column of the tiles to the left, and the last row of those above.
    pub last_before: &'a [u8; 2],
}

impl Neighbourhood<'_> {
    /// Visits the tile's rows, and the one above and the one below. `visit` gets a number from 0,
    /// and the cells to the left of that row's, the row itself, and those to the right.
    #[inline(always)]
    fn each_row(&self, mut visit: impl FnMut(usize, [u32; 3])) {
        let [right, bottom] = self.last.map(|last| usize::from(last) % SIDE);
        let [left, top] = self.last_before.map(|last| usize::from(last) % SIDE);
        let across = |first: usize, y: usize| {
            let west = self.rows[first][y];
            let middle = self.rows[first + 1][y];
            let east = self.rows[first + 2][y];
            [
                middle << 1 | west >> left,
                middle,
                middle >> 1 | east << right,
            ]
        };
        visit(0, across(0, top));
        for y in 0..SIDE {
            visit(y + 1, across(3, y));
        }
        visit(bottom + 2, across(6, 0));
    }

    /// Overwrites `next` with each `new_row`, and returns the [`reach`] of what that changes.
    #[inline(always)]
    fn overwrite(&self, next: &mut Rows, new_row: impl Fn(usize) -> u32) -> u16 {
        let [right, bottom] = self.last.map(|last| usize::from(last) % SIDE);
        let inside = u32::MAX >> (SIDE - 1 - right);
        let old_top = next[0];
        let old_bottom = next[bottom];
        let mut changed = 0;
        for (y, old) in next.iter_mut().enumerate() {
            let inside = if y as i32 <= bottom as i32 { inside } else { 0 };
            let row = new_row(y) & inside;
            changed |= row ^ std::mem::replace(old, row);
        }
        reach(
            [old_top ^ next[0], changed, old_bottom ^ next[bottom]],
            right,
        )
    }
}

/// A rule, as the kernel applies it.
pub enum Logic {
    Conway,
    /// For each total of a 3x3 square, all ones if a dead cell in its middle lives, and the same
    /// for a live one.
    Table([[u32; 2]; 10]),
    /// For a rule under which it matters which neighbours are alive.
    Circuit(Box<Circuit>),
}

impl Logic {
    pub fn new(rule: &Rule) -> Self {
        if rule.is_conways() {
            return Self::Conway;
        }
        if let Some(table) = &rule.arrangements {
            return Self::Circuit(Box::new(Circuit::new(table)));
        }
        Self::Table(std::array::from_fn(|total| {
            let total = total as u32;
            [
                rule.lives(false, total),
                total > 0 && rule.lives(true, total - 1),
            ]
            .map(|lives| u32::MAX * u32::from(lives))
        }))
    }

    /// Overwrites `next`, and returns the [`reach`] of what this changes in it.
    pub fn step(&mut self, around: &Neighbourhood, next: &mut Rows) -> u16 {
        match self {
            Self::Conway => quickly(
                around,
                next,
                #[inline(always)]
                |around, next| step_by_totals(around, next, conway),
            ),
            Self::Table(table) => quickly(
                around,
                next,
                #[inline(always)]
                |around, next| {
                    step_by_totals(around, next, |alive, totals| look_up(table, alive, totals))
                },
            ),
            Self::Circuit(circuit) => quickly(
                around,
                next,
                #[inline(always)]
                |around, next| step_by_circuit(around, next, circuit),
            ),
        }
    }
}

/// One way to step a tile, which overwrites its older copy.
trait Step: FnMut(&Neighbourhood, &mut Rows) -> u16 {}

impl<F: FnMut(&Neighbourhood, &mut Rows) -> u16> Step for F {}

/// Runs `step` as it is compiled for the widest registers that the processor has.
#[inline(always)]
fn quickly(around: &Neighbourhood, next: &mut Rows, step: impl Step) -> u16 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, which is all that the function asks.
        #[allow(unsafe_code)]
        return unsafe { with_avx2(around, next, step) };
    }
    anywhere(around, next, step)
}

/// The same code, compiled to do eight rows at once in place of four.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2(around: &Neighbourhood, next: &mut Rows, step: impl Step) -> u16 {
    anywhere(around, next, step)
}

#[inline(always)]
fn anywhere(around: &Neighbourhood, next: &mut Rows, mut step: impl Step) -> u16 {
    // With constant edges, the sums can stay in registers.
    const WHOLE: &[u8; 2] = &[SIDE as u8 - 1; 2];
    if around.last != WHOLE || around.last_before != WHOLE {
        return step(around, next);
    }
    let whole = Neighbourhood {
        rows: around.rows,
        last: WHOLE,
        last_before: WHOLE,
    };
    step(&whole, next)
}

/// Whether cells live, by a [`Logic::Table`] and their totals as words worth 1, 2, 2 and 4.
#[inline(always)]
fn look_up(table: &[[u32; 2]; 10], alive: u32, [one, two, other_two, four]: [u32; 4]) -> u32 {
    let pick = |which: u32, unset: u32, set: u32| unset ^ (which & (unset ^ set));
    let lives = |total: usize| pick(alive, table[total][0], table[total][1]);
    let pair = |total: usize| pick(one, lives(total), lives(total + 1));
    let twos = two ^ other_two;
    let carry = two & other_two;
    let below_eight = pick(
        four ^ carry,
        pick(twos, pair(0), pair(2)),
        pick(twos, pair(4), pair(6)),
    );
    pick(four & carry, below_eight, pair(8))
}

/// `decide` gets the cells, and their 3x3 totals as words worth 1, 2, 2 and 4.
#[inline(always)]
fn step_by_totals(
    around: &Neighbourhood,
    next: &mut Rows,
    decide: impl Fn(u32, [u32; 4]) -> u32,
) -> u16 {
    let mut ones = [0; SIDE + 2];
    let mut twos = [0; SIDE + 2];
    around.each_row(|y, [left, middle, right]| (ones[y], twos[y]) = add(left, middle, right));
    around.overwrite(
        next,
        #[inline(always)]
        |y| {
            let (one, two) = add(ones[y], ones[y + 1], ones[y + 2]);
            let (other_two, four) = add(twos[y], twos[y + 1], twos[y + 2]);
            decide(around.rows[4][y], [one, two, other_two, four])
        },
    )
}

#[inline(always)]
fn step_by_circuit(around: &Neighbourhood, next: &mut Rows, circuit: &mut Circuit) -> u16 {
    let mut lefts = [0; SIDE + 2];
    let mut middles = [0; SIDE + 2];
    let mut rights = [0; SIDE + 2];
    around.each_row(|y, row| [lefts[y], middles[y], rights[y]] = row);
    let columns = [&lefts, &middles, &rights];
    let cells = std::array::from_fn(|cell| {
        let rows = &columns[cell % 3][cell / 3..];
        rows.first_chunk().expect("there are two rows to spare")
    });
    let lives = circuit.apply(cells);
    around.overwrite(next, |y| lives[y])
}

/// A bit for each of the 3x3 tiles, in reading order, that a change in the middle one reaches. The
/// change is in these columns of its top row, of any row, and of its bottom row.
#[inline(always)]
pub fn reach([top, any, bottom]: [u32; 3], right: usize) -> u16 {
    let across = |row: u32| {
        u16::from(row & 1 != 0) | u16::from(row != 0) << 1 | u16::from(row >> right != 0) << 2
    };
    across(top) | across(any) << 3 | across(bottom) << 6
}
