//! The colour that a terminal would give the next character.

use crate::input::raster::value_of;
use crate::model::Color;

/// The 16 named colours, dark enough to show on white.
const NAMED: [u32; 16] = [
    0x000000, 0xcd3131, 0x0dbc79, 0xe5b510, 0x2472c8, 0xbc3fbc, 0x11a8cd, 0xc0c0c0, //
    0x666666, 0xf14c4c, 0x23d18b, 0xf5d543, 0x3b8eea, 0xd670d6, 0x29b8db, 0xe5e5e5,
];

/// Colours are raster values, and 0 is the terminal's own.
#[derive(Default)]
pub struct Pen {
    foreground: u32,
    background: u32,
    reversed: bool,
}

impl Pen {
    /// The colour that fills a cell, which is all that shows of a space.
    pub fn fill(&self) -> u32 {
        match (self.reversed, self.foreground) {
            (true, 0) => value_of(Color::BLACK),
            (true, color) => color,
            (false, _) => self.background,
        }
    }

    /// The colour that stands for a visible character.
    pub fn stroke(&self) -> u32 {
        if self.foreground == 0 { self.fill() } else { self.foreground }
    }

    /// Obeys the parameters of a "select graphic rendition" code.
    pub fn select(&mut self, parameters: &str) {
        // With colons, a direct colour has an empty field for its colour space.
        let parameters = parameters.replace("::", ":");
        let mut numbers = parameters.split([';', ':']).map(|number| number.parse::<u8>().unwrap_or(0));
        while let Some(code) = numbers.next() {
            let mut next = || numbers.next().unwrap_or(0);
            let color = match code {
                30..=37 | 40..=47 => value_of(numbered(code % 10)),
                90..=97 | 100..=107 => value_of(numbered(code % 10 + 8)),
                38 | 48 | 58 => {
                    value_of(if next() == 5 { numbered(next()) } else { Color::rgb(next(), next(), next()) })
                }
                _ => 0,
            };
            match code {
                0 => *self = Self::default(),
                7 | 27 => self.reversed = code == 7,
                30..=39 | 90..=97 => self.foreground = color,
                40..=49 | 100..=107 => self.background = color,
                _ => {}
            }
        }
    }
}

/// One of xterm's 256 colours: the named ones, a cube of 6 levels, then greys.
fn numbered(number: u8) -> Color {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match number {
        0..16 => Color::hex(NAMED[usize::from(number)]),
        16..232 => Color::rgb(level((number - 16) / 36), level((number - 16) / 6 % 6), level((number - 16) % 6)),
        _ => Color::hex(0x010101 * (8 + 10 * u32::from(number - 232))),
    }
}
