//! Rules that go by which neighbours are alive, each as a table of all 512 squares of 3x3 cells.
//!
//! The neighbours are a byte, whose bits from the lowest are NW, N, NE, W, E, SW, S and SE.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Reading, malformed};

pub const MOORE: u8 = 0xff;
pub const VON_NEUMANN: u8 = 0x5a;
pub const HEXAGONAL: u8 = 0xdb;
pub const LETTERS: &str = "cekainyqjrtwz";

/// Alan Hensel's letters: for counts 1 to 4, one arrangement of each, in the order of [`LETTERS`].
const SHAPES: [&[u8]; 4] = [
    &[0x01, 0x02],
    &[0x05, 0x0a, 0x0c, 0x03, 0x18, 0x24],
    &[0x25, 0x1a, 0x32, 0x0b, 0x07, 0x0d, 0x31, 0x26, 0x0e, 0x19],
    &[
        0xa5, 0x5a, 0x33, 0x0f, 0x1d, 0x27, 0x35, 0x36, 0x3a, 0x1b, 0x39, 0x2e, 0x3c,
    ],
];

/// Whether the middle cell lives, for each square. Bit k of the index is the square's kth cell in
/// reading order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table(pub Vec<bool>);

impl Table {
    /// From the middle cell and its neighbours.
    pub fn of(lives: impl Fn(bool, u8) -> bool) -> Self {
        Self(
            (0..512u16)
                .map(|square| lives(square & 16 != 0, (square & 15 | square >> 5 << 4) as u8))
                .collect(),
        )
    }

    /// From two halves such as `2-a3` and `12`.
    pub fn of_letters(birth: &str, survival: &str) -> Reading<Self> {
        let halves = [chosen(birth)?, chosen(survival)?];
        Ok(Self::of(|alive, around| {
            halves[usize::from(alive)][usize::from(around)]
        }))
    }

    /// From the base64 after `MAP`, with the neighbours, which its length tells.
    pub fn of_map(code: &str) -> Reading<(Self, u8)> {
        let fault =
            || "is malformed; MAP is followed by 86, 22 or 6 characters of base64".to_owned();
        let neighbours = match code.len() {
            86 => MOORE,
            22 => HEXAGONAL,
            6 => VON_NEUMANN,
            _ => return Err(fault()),
        };
        let outputs = STANDARD.decode(format!("{code}AA")).map_err(|_| fault())?;
        let table = Self::of(|alive, around| {
            let part = |bits: std::ops::Range<u8>| {
                bits.filter(|bit| neighbours >> bit & 1 == 1)
                    .map(|bit| around >> bit & 1)
                    .collect::<Vec<_>>()
            };
            let cells = [part(0..4), vec![alive.into()], part(4..8)].concat();
            let index = cells
                .iter()
                .fold(0, |index, &cell| 2 * index + usize::from(cell));
            outputs[index / 8] << (index % 8) >= 128
        });
        Ok((table, neighbours))
    }

    /// One of Wolfram's rules of one dimension, which writes each step under the one before.
    pub fn of_wolfram(number: u8) -> Self {
        Self::of(|alive, around| alive || number >> (around.reverse_bits() >> 5) & 1 == 1)
    }
}

/// The arrangements that one half of a rule names.
fn chosen(half: &str) -> Reading<[bool; 256]> {
    let mut chosen = [false; 256];
    let mut rest = half;
    while let Some(first) = rest.chars().next() {
        let count = first.to_digit(9).ok_or_else(malformed)?;
        let (letters, after) = rest[1..].split_at(
            rest[1..]
                .find(|it: char| it.is_ascii_digit())
                .unwrap_or(rest.len() - 1),
        );
        let (named, is_excluded) = letters
            .strip_prefix('-')
            .map_or((letters, letters.is_empty()), |named| (named, true));
        let mut marked = [false; 256];
        for letter in named.chars() {
            let shape = shape(count, letter)
                .ok_or_else(|| format!("is malformed: there is no {count}{letter}"))?;
            for around in turns_and_mirrors(shape) {
                marked[usize::from(around)] = true;
            }
        }
        for around in (0..256).filter(|around: &usize| around.count_ones() == count) {
            chosen[around] |= marked[around] != is_excluded;
        }
        rest = after;
    }
    Ok(chosen)
}

/// Above 4, a letter is the opposite of its shape below.
fn shape(count: u32, letter: char) -> Option<u8> {
    let shape = *SHAPES
        .get((count.min(8 - count) as usize).checked_sub(1)?)?
        .get(LETTERS.find(letter)?)?;
    Some(if count > 4 { !shape } else { shape })
}

fn turns_and_mirrors(shape: u8) -> impl Iterator<Item = u8> {
    const MIRRORED: [u8; 8] = [2, 1, 0, 4, 3, 7, 6, 5];
    const TRANSPOSED: [u8; 8] = [0, 3, 5, 1, 6, 2, 4, 7];
    [MIRRORED, TRANSPOSED]
        .into_iter()
        .cycle()
        .take(8)
        .scan(shape, |shape, places| {
            *shape = (0..8).map(|bit| (*shape >> bit & 1) << places[bit]).sum();
            Some(*shape)
        })
}
