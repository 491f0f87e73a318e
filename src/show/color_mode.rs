//! Writes lines for the terminal, in whatever colours it has. Two rows of pixels become one line of
//! half blocks, and a row of recorded text keeps its own characters.

use std::env;

use crate::model::{BACKGROUND, Character, Color, INK};
use crate::render::ColorTable;

/// The levels of each channel in the 6x6x6 cube of a 256-colour terminal.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The first digit of the escape codes that set the colour of text, and of its background.
const FOREGROUND_CODE: u8 = 3;
const BACKGROUND_CODE: u8 = 4;

/// The colours that the terminal is sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColorMode {
    /// No escape codes: blocks wherever the picture is not `blank`.
    Plain {
        blank: Color,
        full: Color,
    },
    Colors256,
    TrueColor,
}

impl ColorMode {
    /// Text is plain if the user wants no colours, or if a black and white picture goes to a pipe.
    pub fn choose(is_screen: bool, table: &ColorTable, invert: bool) -> Self {
        let variable = |name: &str| env::var(name).unwrap_or_default();
        let is_colorless = table.palette.is_some() && table.colors == [Color::WHITE, Color::BLACK];
        if !variable("NO_COLOR").is_empty()
            || variable("TERM") == "dumb"
            || (!is_screen && is_colorless)
        {
            let mut blank = table.colors[usize::from(BACKGROUND)];
            let mut full = table.colors[usize::from(INK)];
            if invert {
                std::mem::swap(&mut blank, &mut full);
            }
            Self::Plain { blank, full }
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit") {
            Self::TrueColor
        } else {
            Self::Colors256
        }
    }

    /// Appends a character for each upper and lower pixel. `None` lies outside the picture.
    pub fn append(self, pixels: impl Iterator<Item = [Option<Color>; 2]>, line: &mut String) {
        if let Self::Plain { blank, full } = self {
            let share =
                |color| f64::from(distance(color, blank)) / f64::from(distance(full, blank).max(1));
            for pair in pixels {
                let shares = pair.map(|color| color.map_or(0.0, share));
                line.push(block(shares));
            }
            return;
        }
        let mut foreground = None;
        let mut background = None;
        for pair in pixels {
            let (symbol, front, back) = match pair.map(|color| self.paint(color?)) {
                [upper, lower] if upper == lower => (' ', foreground, upper),
                [upper, None] => ('▀', upper, None),
                [upper, lower] => ('▄', lower, upper),
            };
            if front != foreground {
                *line += &code(FOREGROUND_CODE, front);
                foreground = front;
            }
            if back != background {
                *line += &code(BACKGROUND_CODE, back);
                background = back;
            }
            line.push(symbol);
        }
        *line += "\x1b[0m";
    }

    /// A row of recorded text, with the codes of its styles. `swatches` is the output's palette.
    pub fn styled_line<'a>(
        self,
        characters: impl Iterator<Item = (&'a str, &'a Character)>,
        swatches: &[Color],
    ) -> String {
        if let Self::Plain { .. } = self {
            return characters.map(|(text, _)| text).collect();
        }
        let mut line = String::new();
        let mut current = String::new();
        for (text, character) in characters {
            let mut wanted = String::from("\x1b[0m");
            for (is_on, number) in [
                (character.is_bold, 1),
                (character.is_faint, 2),
                (character.is_underlined, 4),
            ] {
                wanted.extend(is_on.then(|| format!("\x1b[{number}m")));
            }
            wanted += &code(FOREGROUND_CODE, self.paint(character.ink.color(swatches)));
            wanted += &code(BACKGROUND_CODE, self.paint(character.fill.color(swatches)));
            if wanted != current {
                line += &wanted;
                current = wanted;
            }
            line += text;
        }
        line + "\x1b[0m"
    }

    /// `None` lets the terminal's own background show through.
    fn paint(self, color: Color) -> Option<Paint> {
        let [red, green, blue, alpha] = color.to_rgba();
        let channels = [red, green, blue];
        (alpha >= 128).then(|| {
            if self == Self::TrueColor {
                Paint::Rgb(channels)
            } else {
                Paint::Numbered(nearest_of_256(channels))
            }
        })
    }
}

/// A colour as the terminal is told it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Paint {
    Numbered(u8),
    Rgb([u8; 3]),
}

/// The escape code that gives `layer` a colour, or the terminal's own colour for `None`.
fn code(layer: u8, paint: Option<Paint>) -> String {
    match paint {
        None => format!("\x1b[{layer}9m"),
        Some(Paint::Numbered(number)) => format!("\x1b[{layer}8;5;{number}m"),
        Some(Paint::Rgb([red, green, blue])) => format!("\x1b[{layer}8;2;{red};{green};{blue}m"),
    }
}

/// The character for two pixels, given how much of each is lit.
fn block([upper, lower]: [f64; 2]) -> char {
    let (upper, lower) = (upper.min(1.0), lower.min(1.0));
    match upper - lower {
        0.6.. => '▀',
        ..=-0.6 => '▄',
        _ if upper + lower == 0.0 => ' ',
        _ => ['░', '░', '▒', '▓', '█'][((upper + lower) * 2.0).round() as usize],
    }
}

fn distance(a: Color, b: Color) -> u32 {
    a.to_rgba()
        .into_iter()
        .zip(b.to_rgba())
        .map(|(a, b)| u32::from(a.abs_diff(b)))
        .sum()
}

/// The nearest colour of the cube or the 24 greys. It is never one of the first 16, since themes
/// change those.
fn nearest_of_256(channels: [u8; 3]) -> u8 {
    let step = |channel: u8| {
        (0..6)
            .min_by_key(|&step| CUBE[usize::from(step)].abs_diff(channel))
            .unwrap_or(0u8)
    };
    let steps = channels.map(step);
    let mean = channels.into_iter().map(u16::from).sum::<u16>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    let error = |shown: [u8; 3]| {
        shown
            .into_iter()
            .zip(channels)
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum::<u32>()
    };
    if error([8 + 10 * grey; 3]) < error(steps.map(|step| CUBE[usize::from(step)])) {
        232 + grey
    } else {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_find_their_place_among_256() {
        let found = [
            [0; 3],
            [255; 3],
            [255, 0, 0],
            [0, 128, 128],
            [128; 3],
            [10; 3],
        ]
        .map(nearest_of_256);
        assert_eq!(found, [16, 231, 196, 30, 244, 232]);
    }

    #[test]
    fn codes_are_sent_only_when_a_colour_changes() {
        let (black, white, mut line) = (Some(Color::BLACK), Some(Color::WHITE), String::new());
        let pixels = [
            [white, black],
            [white, white],
            [white, black],
            [black, Some(Color::TRANSPARENT)],
        ];
        ColorMode::Colors256.append(pixels.into_iter(), &mut line);
        assert_eq!(line, "\x1b[38;5;16m\x1b[48;5;231m▄ ▄\x1b[49m▀\x1b[0m");
    }
}
