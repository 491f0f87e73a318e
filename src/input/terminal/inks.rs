//! Tracks the terminal's current colours quickly, for programs that print a colour code before
//! every cell. The state that those codes change is called the pen.
//!
//! A code sets some of the pen's fields and keeps the rest. With those fields packed into one word,
//! it is two masks, and the word then finds the pen's colours in a small table.

use avt::ansi::{SgrOp, SgrOps};

use super::pen::Pen;
use crate::input::line::Colors;

/// The pens that are kept, as a power of two.
const SLOT_BITS: u32 = 10;

/// The fields of the packed word. Each style has a bit of its own.
const FOREGROUND: u64 = (1 << COLOR_BITS) - 1;
const BACKGROUND: u64 = FOREGROUND << COLOR_BITS;
const COLOR_BITS: u32 = 26;
const BOLD: u64 = 1 << 52;
const FAINT: u64 = 1 << 53;
const ITALIC: u64 = 1 << 54;
const UNDERLINE: u64 = 1 << 55;
const BLINK: u64 = 1 << 56;
const INVERSE: u64 = 1 << 57;
const STRIKETHROUGH: u64 = 1 << 58;

/// What a colour code does.
#[derive(Clone)]
pub struct Recoloring {
    pub changes: SgrOps,
    keeps: u64,
    sets: u64,
}

impl Recoloring {
    pub fn new(changes: SgrOps) -> Self {
        let mut keeps = u64::MAX;
        let mut sets = 0;
        for &change in changes.as_slice() {
            let (field, value) = field_and_value(change);
            keeps &= !field;
            sets = sets & !field | value;
        }
        Self {
            changes,
            keeps,
            sets,
        }
    }
}

fn field_and_value(change: SgrOp) -> (u64, u64) {
    use SgrOp::*;
    let packed = |color: avt::Color| match color {
        avt::Color::Indexed(number) => u64::from(u32::from_be_bytes([1, 0, 0, number])),
        avt::Color::RGB(avt::Rgb { r, g, b }) => u64::from(u32::from_be_bytes([2, r, g, b])),
    };
    match change {
        Reset => (u64::MAX, 0),
        SetForegroundColor(color) => (FOREGROUND, packed(color)),
        ResetForegroundColor => (FOREGROUND, 0),
        SetBackgroundColor(color) => (BACKGROUND, packed(color) << COLOR_BITS),
        ResetBackgroundColor => (BACKGROUND, 0),
        SetBoldIntensity => (BOLD | FAINT, BOLD),
        SetFaintIntensity => (BOLD | FAINT, FAINT),
        ResetIntensity => (BOLD | FAINT, 0),
        SetItalic => (ITALIC, ITALIC),
        ResetItalic => (ITALIC, 0),
        SetUnderline => (UNDERLINE, UNDERLINE),
        ResetUnderline => (UNDERLINE, 0),
        SetBlink => (BLINK, BLINK),
        ResetBlink => (BLINK, 0),
        SetInverse => (INVERSE, INVERSE),
        ResetInverse => (INVERSE, 0),
        SetStrikethrough => (STRIKETHROUGH, STRIKETHROUGH),
        ResetStrikethrough => (STRIKETHROUGH, 0),
    }
}

#[derive(Clone, Default)]
struct Ink {
    packed: u64,
    colors: Colors,
    pen: Pen,
}

/// The terminal's current colours, with a cache of the colours of recent pens.
pub struct Inks {
    known: Box<[Ink; 1 << SLOT_BITS]>,
    /// The pen in use, and where it is in the table.
    packed: u64,
    slot: usize,
    pub colors: Colors,
}

impl Default for Inks {
    fn default() -> Self {
        Self {
            known: Box::new(std::array::from_fn(|_| Ink::default())),
            packed: 0,
            slot: 0,
            colors: Colors::NONE,
        }
    }
}

impl Inks {
    #[inline(always)]
    pub fn change(&mut self, recoloring: &Recoloring) {
        self.packed = self.packed & recoloring.keeps | recoloring.sets;
        let slot =
            (self.packed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize;
        if self.known[slot].packed != self.packed {
            self.learn(recoloring, slot);
        }
        self.slot = slot;
        self.colors = self.known[slot].colors;
    }

    #[cold]
    fn learn(&mut self, recoloring: &Recoloring, slot: usize) {
        let mut pen = self.known[self.slot].pen.clone();
        pen.change(recoloring.changes.as_slice());
        self.known[slot] = Ink {
            packed: self.packed,
            colors: pen.colors(),
            pen,
        };
    }
}

#[cfg(test)]
mod tests {
    use avt::ansi::Function;

    use super::*;

    #[test]
    fn the_table_gives_the_colours_of_a_plain_pen() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut parameter = || match random.u8(..6) {
            0 => format!("{};5;{}", 38 + 10 * random.u8(..2), random.u8(..)),
            1 => format!(
                "{};2;{};0;{}",
                38 + 10 * random.u8(..2),
                random.u8(..3),
                random.u8(..9)
            ),
            2 => random.u8(..10).to_string(),
            _ => random.u8(20..50).to_string(),
        };
        let codes: String = (0..20_000)
            .map(|_| format!("\x1b[{};{}m", parameter(), parameter()))
            .collect();
        let (mut inks, mut pen) = (Inks::default(), Pen::default());
        for function in avt::Parser::new().feed(&codes) {
            let Function::Sgr(changes) = function else {
                panic!("{function:?}")
            };
            pen.change(changes.as_slice());
            inks.change(&Recoloring::new(changes));
            assert_eq!(inks.colors, pen.colors());
        }
    }
}
