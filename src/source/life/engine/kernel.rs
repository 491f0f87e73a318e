//! One step of a tile of 32x32 cells, a whole row at a time.
//!
//! A number is held as one word for each of its binary digits, so a few logical operations add 32
//! numbers at once. The loops have fixed lengths and no branches, which lets the compiler do
//! several rows at once as well.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::source::life::rule::Rule;

pub const SIDE: usize = 32;

/// Bit x of word y is a cell.
pub type Rows = [u32; SIDE];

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

/// A rule, as the kernel applies it.
pub enum Logic {
    Conway,
    /// For each total of a 3x3 square, all ones if a dead cell in its middle lives, and the same
    /// for a live one.
    Table([[u32; 2]; 10]),
}

impl Logic {
    pub fn new(rule: &Rule) -> Self {
        if rule.is_conways() {
            return Self::Conway;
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
    pub fn step(&self, around: &Neighbourhood, next: &mut Rows) -> u16 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2, which is all that the function asks.
            #[allow(unsafe_code)]
            return unsafe { self.step_with_avx2(around, next) };
        }
        self.step_anywhere(around, next)
    }

    /// The same code, compiled to do eight rows at once in place of four.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn step_with_avx2(&self, around: &Neighbourhood, next: &mut Rows) -> u16 {
        self.step_anywhere(around, next)
    }

    #[inline(always)]
    fn step_anywhere(&self, around: &Neighbourhood, next: &mut Rows) -> u16 {
        // With constant edges, the sums can stay in registers.
        const WHOLE: &[u8; 2] = &[SIDE as u8 - 1; 2];
        if around.last == WHOLE && around.last_before == WHOLE {
            self.apply(
                &Neighbourhood {
                    rows: around.rows,
                    last: WHOLE,
                    last_before: WHOLE,
                },
                next,
            )
        } else {
            self.apply(around, next)
        }
    }

    #[inline(always)]
    fn apply(&self, around: &Neighbourhood, next: &mut Rows) -> u16 {
        match self {
            Self::Conway => step(around, next, conway),
            Self::Table(table) => step(around, next, |alive, [one, two, other_two, four]| {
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
            }),
        }
    }
}

/// `decide` gets the cells, and their 3x3 totals as words worth 1, 2, 2 and 4.
#[inline(always)]
fn step(around: &Neighbourhood, next: &mut Rows, decide: impl Fn(u32, [u32; 4]) -> u32) -> u16 {
    let [right, bottom] = around.last.map(|last| usize::from(last) % SIDE);
    let [left, top] = around.last_before.map(|last| usize::from(last) % SIDE);
    let across = |first: usize, y: usize| {
        let west = around.rows[first][y];
        let middle = around.rows[first + 1][y];
        let east = around.rows[first + 2][y];
        add(
            middle << 1 | west >> left,
            middle,
            middle >> 1 | east << right,
        )
    };
    let mut ones = [0; SIDE + 2];
    let mut twos = [0; SIDE + 2];
    (ones[0], twos[0]) = across(0, top);
    for y in 0..SIDE {
        (ones[y + 1], twos[y + 1]) = across(3, y);
    }
    (ones[bottom + 2], twos[bottom + 2]) = across(6, 0);
    let inside = u32::MAX >> (SIDE - 1 - right);
    let old_top = next[0];
    let old_bottom = next[bottom];
    let mut changed = 0;
    for y in 0..SIDE {
        let (one, two) = add(ones[y], ones[y + 1], ones[y + 2]);
        let (other_two, four) = add(twos[y], twos[y + 1], twos[y + 2]);
        let inside = if y as i32 <= bottom as i32 { inside } else { 0 };
        let row = decide(around.rows[4][y], [one, two, other_two, four]) & inside;
        changed |= row ^ std::mem::replace(&mut next[y], row);
    }
    reach(
        [old_top ^ next[0], changed, old_bottom ^ next[bottom]],
        right,
    )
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
