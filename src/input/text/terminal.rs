//! Does what a terminal would with control codes: colours stick to characters, and going back up starts a frame.

use rustc_hash::FxHashMap;

use super::line::Line;
use super::pen::Pen;
use crate::model::{Error, Result};

/// What a space with a coloured background becomes when colours are kept.
const PAINTED_SPACE: &str = "█";

#[derive(Default)]
pub struct Terminal {
    keeps_colors: bool,
    pen: Pen,
    line: Line,
    /// The cursor's row, counted from the start of the frame.
    row: u64,
    /// The colour that each character has had on lines with codes, or `None` once it has had two.
    colors_seen: FxHashMap<char, Option<u32>>,
}

impl Terminal {
    pub fn new(keeps_colors: bool) -> Self {
        Self { keeps_colors, ..Self::default() }
    }

    pub fn start_file(&mut self, file: u32) {
        self.line = Line { place: (file, 1), after_break: true, ..Line::default() };
        (self.pen, self.row) = (Pen::default(), 0);
    }

    /// Whether colour alone told apart two uses of `character`.
    pub fn has_several_colors(&self, character: char) -> bool {
        self.colors_seen.get(&character) == Some(&None)
    }

    pub fn has_painted_spaces(&self) -> bool {
        self.colors_seen.get(&' ').is_some_and(|&color| color != Some(0))
    }

    /// Takes one line of the file, without its line feed, and adds the lines that it shows to `out`.
    pub fn feed(&mut self, mut text: &str, out: &mut Vec<Line>) -> Result<()> {
        let is_code = |byte: u8| byte.is_ascii_control() && byte != b'\t';
        let mut has_codes = self.pen.stroke() != 0;
        while let Some(at) = text.bytes().position(is_code) {
            has_codes = true;
            self.print(&text[..at], has_codes);
            text = self.obey(&text[at..], out)?;
        }
        self.print(text, has_codes);
        self.end_line(out);
        self.line.place.1 += 1;
        Ok(())
    }

    fn print(&mut self, text: &str, has_codes: bool) {
        if !has_codes {
            return self.line.push(text, 0);
        }
        for character in text.chars() {
            let color = if character == ' ' { self.pen.fill() } else { self.pen.stroke() };
            let seen = self.colors_seen.entry(character).or_insert(Some(color));
            *seen = seen.filter(|&before| before == color);
            match (character, if self.keeps_colors { color } else { 0 }) {
                (' ', color @ 1..) => self.line.push(PAINTED_SPACE, color),
                (_, color) => self.line.push(character.encode_utf8(&mut [0; 4]), color),
            }
        }
    }

    fn end_line(&mut self, out: &mut Vec<Line>) {
        let next = self.line.emptied();
        out.push(std::mem::replace(&mut self.line, next));
        self.row += 1;
    }

    fn start_frame(&mut self, out: &mut Vec<Line>) {
        if !self.line.text.is_empty() {
            self.end_line(out);
        }
        (self.line.after_break, self.row) = (true, 0);
    }

    /// Obeys the code that `text` starts with, and gives back what follows it.
    fn obey<'a>(&mut self, text: &'a str, out: &mut Vec<Line>) -> Result<&'a str> {
        let after = |length: usize| text.get(length..).unwrap_or_default();
        Ok(match text.as_bytes() {
            [0x1b, b'[', rest @ ..] => {
                let Some(length) = rest.iter().position(|byte| (0x40..0x7f).contains(byte)) else { return Ok("") };
                self.obey_sequence(&text[2..2 + length], rest[length], out)?;
                after(3 + length)
            }
            // A window title or a link runs to a bell or to the next escape.
            [0x1b, b']', rest @ ..] => {
                rest.iter().position(|byte| matches!(byte, 0x07 | 0x1b)).map_or("", |length| after(2 + length))
            }
            [0x1b, b'(' | b')', ..] => after(3),
            [0x1b, b'c' | b'8', ..] => {
                self.start_frame(out);
                after(2)
            }
            [0x1b, b'E', ..] => {
                self.end_line(out);
                after(2)
            }
            [0x1b, ..] => after(2),
            [0x0c, ..] => {
                self.start_frame(out);
                after(1)
            }
            _ => after(1),
        })
    }

    fn obey_sequence(&mut self, parameters: &str, action: u8, out: &mut Vec<Line>) -> Result<()> {
        let mut numbers = parameters.split(';').map(|number| number.parse::<u16>().map_or(1, u64::from).max(1));
        let (first, second) = (numbers.next().unwrap_or(1), numbers.next().unwrap_or(1));
        match action {
            b'm' => self.pen.select(parameters),
            b'J' if first > 1 => self.start_frame(out),
            b'A' | b'F' | b'u' => self.start_frame(out),
            b'E' => self.end_line(out),
            b'C' => self.line.push(&" ".repeat(first as usize), 0),
            b'H' | b'f' if second > 1 => {
                return Err(Error::input(format!(
                    "line {}: the program moves the cursor to single cells; make it print whole rows",
                    self.line.place.1
                )));
            }
            b'H' | b'f' => {
                if !self.line.text.is_empty() {
                    self.end_line(out);
                }
                if first <= self.row || first == 1 {
                    self.start_frame(out);
                }
                self.row = first - 1;
            }
            _ => {}
        }
        Ok(())
    }
}
