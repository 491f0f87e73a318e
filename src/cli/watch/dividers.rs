//! Finds the places at which a stream can be cut without cutting a frame.
//!
//! This is far rougher than the readers, which get what it cuts and decide what that means. A wrong
//! guess spoils only a glimpse.

use std::collections::BTreeMap;

use memchr::memmem;

/// Every picture or array in a stream starts with the same few bytes as the first.
const SIGNATURE_BYTES: usize = 6;
/// A form feed, and the codes that reset the screen, clear it, or go to its top left.
const NEW_SCREEN: [&[u8]; 5] = [b"\x0c", b"\x1bc", b"\x1b[2J", b"\x1b[H", b"\x1b[1;1H"];

/// Where files begin in `bytes`, which are part of a stream that began with `start`.
pub fn of_files(bytes: &[u8], start: &[u8]) -> Vec<usize> {
    let signature = &start[..SIGNATURE_BYTES.min(start.len())];
    memmem::find_iter(bytes, signature).collect()
}

/// Where the things that divide frames begin in `text`. The surest kind that it has is taken.
pub fn of_text(text: &[u8]) -> Vec<usize> {
    let lines = lines_of(text);
    [new_screens, empty_lines, regular_lines]
        .into_iter()
        .map(|find| find(&lines))
        .find(|places| !places.is_empty())
        .unwrap_or_default()
}

pub struct Line<'a> {
    pub place: usize,
    /// With its line feed, if that has come.
    pub text: &'a [u8],
}

pub fn lines_of(text: &[u8]) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut place = 0;
    for text in text.split_inclusive(|&byte| byte == b'\n') {
        lines.push(Line { place, text });
        place += text.len();
    }
    lines
}

fn new_screens(lines: &[Line]) -> Vec<usize> {
    let first_code = |line: &Line| {
        // Most lines have no codes, and this rules them out quickly.
        memchr::memchr2(0x0c, 0x1b, line.text)?;
        let places = NEW_SCREEN
            .into_iter()
            .filter_map(|code| memmem::find(line.text, code));
        Some(line.place + places.min()?)
    };
    lines.iter().filter_map(first_code).collect()
}

/// The first of each run of empty lines.
fn empty_lines(lines: &[Line]) -> Vec<usize> {
    // A line of spaces may be a row of cells.
    let is_empty = |line: &Line| matches!(line.text, b"\n" | b"\r\n");
    lines
        .windows(2)
        .filter(|pair| !is_empty(&pair[0]) && is_empty(&pair[1]))
        .map(|pair| pair[1].place)
        .collect()
}

/// Lines such as `Step 12` or `-----`. They come at even gaps, are the same but for their digits,
/// and are not as long as the lines beside them, as a row that never changes would be.
fn regular_lines(lines: &[Line]) -> Vec<usize> {
    let without_digits = |line: &Line| -> Vec<u8> {
        let bytes = line.text.iter().copied();
        bytes.filter(|byte| !byte.is_ascii_digit()).collect()
    };
    let outlines: Vec<Vec<u8>> = lines.iter().map(without_digits).collect();
    let mut numbers_by_outline: BTreeMap<&[u8], Vec<usize>> = BTreeMap::new();
    for (number, outline) in outlines.iter().enumerate() {
        let is_as_long = |other: usize| {
            let other = outlines.get(other);
            other.is_some_and(|other| other.len() == outline.len())
        };
        if !is_as_long(number.wrapping_sub(1)) && !is_as_long(number + 1) {
            numbers_by_outline.entry(outline).or_default().push(number);
        }
    }
    let is_regular = |numbers: &Vec<usize>| {
        let [first, second, ..] = numbers[..] else {
            return false;
        };
        let gap = second - first;
        let is_even = numbers.windows(2).all(|pair| pair[1] - pair[0] == gap);
        let reaches_both_ends = first <= gap && lines.len() - numbers[numbers.len() - 1] <= gap + 1;
        is_even && reaches_both_ends
    };
    let regular = numbers_by_outline.into_values().filter(is_regular);
    let earliest = regular.min().unwrap_or_default();
    earliest.iter().map(|&number| lines[number].place).collect()
}
