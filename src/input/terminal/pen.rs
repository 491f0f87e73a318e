//! Works out the colours that a terminal would give the next character, from the colour codes so
//! far.

use avt::ansi::SgrOp;

use crate::input::line::Colors;
use crate::input::raster::value_of;
use crate::input::text_colors::Emphasis;
use crate::model::Color;

/// The 16 named colours, dark enough to show on white.
const NAMED: [u32; 16] = [
    0x000000, 0xcd3131, 0x0dbc79, 0xe5b510, 0x2472c8, 0xbc3fbc, 0x11a8cd, 0xc0c0c0, //
    0x666666, 0xf14c4c, 0x23d18b, 0xf5d543, 0x3b8eea, 0xd670d6, 0x29b8db, 0xe5e5e5,
];

/// The colours and styles that a terminal's codes have set, which apply to the next text.
#[derive(Clone, Default)]
pub struct Pen {
    foreground: Option<avt::Color>,
    background: Option<avt::Color>,
    is_reversed: bool,
    is_bold: bool,
    is_faint: bool,
    is_underlined: bool,
}

impl From<&avt::Pen> for Pen {
    fn from(pen: &avt::Pen) -> Self {
        Self {
            foreground: pen.foreground(),
            background: pen.background(),
            is_reversed: pen.is_inverse(),
            is_bold: pen.is_bold(),
            is_faint: pen.is_faint(),
            is_underlined: pen.is_underline(),
        }
    }
}

impl Pen {
    pub fn change(&mut self, changes: &[SgrOp]) {
        for change in changes {
            match *change {
                SgrOp::Reset => *self = Self::default(),
                SgrOp::SetInverse | SgrOp::ResetInverse => {
                    self.is_reversed = *change == SgrOp::SetInverse
                }
                SgrOp::SetBoldIntensity => (self.is_bold, self.is_faint) = (true, false),
                SgrOp::SetFaintIntensity => (self.is_bold, self.is_faint) = (false, true),
                SgrOp::ResetIntensity => (self.is_bold, self.is_faint) = (false, false),
                SgrOp::SetUnderline => self.is_underlined = true,
                SgrOp::ResetUnderline => self.is_underlined = false,
                SgrOp::SetForegroundColor(color) => self.foreground = Some(color),
                SgrOp::SetBackgroundColor(color) => self.background = Some(color),
                SgrOp::ResetForegroundColor => self.foreground = None,
                SgrOp::ResetBackgroundColor => self.background = None,
                _ => {}
            }
        }
    }

    pub fn colors(&self) -> Colors {
        // Curses spells the terminal's own colours as white on black.
        let named = [self.foreground, self.background];
        let is_usual = named == [7, 0].map(|number| Some(avt::Color::Indexed(number)));
        let [front, back] = named.map(|color| color.filter(|_| !is_usual).map(rgb).map(value_of));
        let colors = match self.is_reversed {
            true => Colors {
                stroke: back.unwrap_or(0),
                fill: front.unwrap_or(value_of(Color::BLACK)),
            },
            false => Colors {
                stroke: front.unwrap_or(0),
                fill: back.unwrap_or(0),
            },
        };
        colors
            .with(Emphasis::Bold, self.is_bold)
            .with(Emphasis::Faint, self.is_faint)
            .with(Emphasis::Underlined, self.is_underlined)
            .with(Emphasis::Reversed, self.is_reversed)
            .with(Emphasis::OnTextColor, self.is_reversed && front.is_none())
    }
}

/// xterm's 256 colours are the named ones, a cube of 6 levels, and then greys.
fn rgb(color: avt::Color) -> Color {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match color {
        avt::Color::RGB(avt::Rgb { r, g, b }) => Color::rgb(r, g, b),
        avt::Color::Indexed(number @ 0..16) => Color::hex(NAMED[usize::from(number)]),
        avt::Color::Indexed(number @ 16..232) => Color::rgb(
            level((number - 16) / 36),
            level((number - 16) / 6 % 6),
            level((number - 16) % 6),
        ),
        avt::Color::Indexed(number) => Color::hex(0x010101 * (8 + 10 * u32::from(number - 232))),
    }
}
