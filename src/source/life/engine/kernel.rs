//! One step of a tile of 32x32 cells, a whole row at a time.
//!
//! A number is held as one word for each of its binary digits, so a few logical operations add 32 numbers at once.
//! The loops have fixed lengths and no branches, which lets the compiler do several rows at once as well.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::source::life::rule::Rule;

pub const SIDE: usize = 32;

/// Bit x of word y is a cell.
pub type Rows = [u32; SIDE];

/// The low and high digits of a + b + c, for every bit of the words.
pub fn add<W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W>>(a: W, b: W, c: W) -> (W, W) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

/// A tile and the eight around it, in reading order.
pub struct Neighbourhood<'a> {
    pub rows: [&'a Rows; 9],
    /// The tile's last column and row, which come early at the edge of a bounded grid.
    pub last: [u8; 2],
    /// The last column of the tiles to the left, and the last row of those above.
    pub last_before: [u8; 2],
}

/// A rule, as the kernel applies it.
pub enum Logic {
    Conway,
    /// For each total of a 3x3 square, all ones if a dead cell in its middle lives, and the same for a live one.
    Table([[u32; 2]; 10]),
}

impl Logic {
    pub fn new(rule: &Rule) -> Self {
        if (Rule { grid: None, ..rule.clone() }) == Rule::default() {
            return Self::Conway;
        }
        Self::Table(std::array::from_fn(|total| {
            let total = total as u32;
            [rule.lives(false, total), total > 0 && rule.lives(true, total - 1)]
                .map(|lives| u32::MAX * u32::from(lives))
        }))
    }

    #[inline(always)]
    pub fn step(&self, around: &Neighbourhood) -> Rows {
        match self {
            // A total of 3, or of 4 with the cell itself.
            Self::Conway => step(around, |alive, [one, two, other_two, four]| {
                let odd_twos = two ^ other_two;
                (one & odd_twos & !four) | (!one & alive & !odd_twos & (two ^ four))
            }),
            Self::Table(table) => step(around, |alive, [one, two, other_two, four]| {
                let pick = |which: u32, unset: u32, set: u32| unset ^ (which & (unset ^ set));
                let lives = |total: usize| pick(alive, table[total][0], table[total][1]);
                let pair = |total: usize| pick(one, lives(total), lives(total + 1));
                let (twos, carry) = (two ^ other_two, two & other_two);
                let below_eight = pick(four ^ carry, pick(twos, pair(0), pair(2)), pick(twos, pair(4), pair(6)));
                pick(four & carry, below_eight, pair(8))
            }),
        }
    }
}

/// `decide` gets the cells, and their 3x3 totals as words worth 1, 2, 2 and 4.
#[inline(always)]
fn step(around: &Neighbourhood, decide: impl Fn(u32, [u32; 4]) -> u32) -> Rows {
    let [right, bottom] = around.last.map(|last| usize::from(last) % SIDE);
    let [left, top] = around.last_before.map(|last| usize::from(last) % SIDE);
    let across = |first: usize, y: usize| {
        let (west, middle, east) = (around.rows[first][y], around.rows[first + 1][y], around.rows[first + 2][y]);
        add(middle << 1 | west >> left, middle, middle >> 1 | east << right)
    };
    let (mut ones, mut twos) = ([0; SIDE + 2], [0; SIDE + 2]);
    (ones[0], twos[0]) = across(0, top);
    for y in 0..SIDE {
        (ones[y + 1], twos[y + 1]) = across(3, y);
    }
    (ones[bottom + 2], twos[bottom + 2]) = across(6, 0);
    let inside = u32::MAX >> (SIDE - 1 - right);
    let mut next = [0; SIDE];
    for y in 0..SIDE {
        let (one, two) = add(ones[y], ones[y + 1], ones[y + 2]);
        let (other_two, four) = add(twos[y], twos[y + 1], twos[y + 2]);
        next[y] = decide(around.rows[4][y], [one, two, other_two, four]) & inside;
    }
    if bottom + 1 < SIDE {
        next[bottom + 1..].fill(0);
    }
    next
}
