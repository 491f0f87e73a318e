//! Blocks, Braille and the arrowheads of prompts. Each divides its cell evenly, so that neighbours
//! make one picture.

use super::rectangle;
use crate::render::figure::{Outline, Point, Step};

/// The left, top, right and bottom of a part of a cell, as shares of it.
type Part = [f64; 4];

/// Whether it is made of rectangles.
pub fn is_square(character: char) -> bool {
    matches!(character, '▀'..='▟' | '\u{2800}'..='\u{28ff}' | '\u{1fb00}'..='\u{1fb3b}')
}

pub fn is_block(character: char) -> bool {
    is_square(character) || matches!(character, '\u{e0b0}' | '\u{e0b2}')
}

/// `None` unless `character` [`is_block`].
pub fn outline(character: char, (width, height): Point) -> Option<Vec<Step>> {
    let code = u32::from(character);
    let arrowhead = |base: f64, tip: f64| {
        Outline::polygon(&[(base, 0.0), (tip, height / 2.0), (base, height)]).steps
    };
    let parts = match character {
        '\u{e0b0}' => return Some(arrowhead(0.0, width)),
        '\u{e0b2}' => return Some(arrowhead(width, 0.0)),
        '\u{2800}'..='\u{28ff}' => return Some(braille(code as u8, (width, height))),
        '▀' => vec![[0.0, 0.0, 1.0, 0.5]],
        '▁'..='█' => vec![[0.0, f64::from(u32::from('█') - code) / 8.0, 1.0, 1.0]],
        '▉'..='▏' => vec![[0.0, 0.0, f64::from(u32::from('▐') - code) / 8.0, 1.0]],
        '▐' => vec![[0.5, 0.0, 1.0, 1.0]],
        '▔' => vec![[0.0, 0.0, 1.0, 0.125]],
        '▕' => vec![[0.875, 0.0, 1.0, 1.0]],
        '▖'..='▟' => {
            const QUADRANTS: [u32; 10] = [
                0b0100, 0b1000, 0b0001, 0b1101, 0b1001, 0b0111, 0b1011, 0b0010, 0b0110, 0b1110,
            ];
            mosaic(QUADRANTS[(code - u32::from('▖')) as usize], 2)
        }
        '\u{1fb00}'..='\u{1fb3b}' => {
            // The sextants count upward, and skip the patterns that are half blocks.
            let pattern = (1..63)
                .filter(|&bits| bits != 0b010101 && bits != 0b101010)
                .nth((code - 0x1fb00) as usize)?;
            mosaic(pattern, 3)
        }
        _ => return None,
    };
    let edge = |share: f64, side: f64| {
        if share == 1.0 {
            side
        } else {
            (share * side).round()
        }
    };
    let in_pixels = |[left, top, right, bottom]: Part| {
        rectangle(
            (edge(left, width), edge(top, height)),
            (edge(right, width), edge(bottom, height)),
        )
    };
    Some(parts.into_iter().flat_map(in_pixels).collect())
}

/// The parts of a cell of two columns whose bits are set, counting row after row.
fn mosaic(bits: u32, rows: u32) -> Vec<Part> {
    let part = |bit: u32| {
        let column = f64::from(bit % 2);
        let row = f64::from(bit / 2);
        let rows = f64::from(rows);
        [
            column / 2.0,
            row / rows,
            (column + 1.0) / 2.0,
            (row + 1.0) / rows,
        ]
    };
    (0..2 * rows)
        .filter(|bit| bits >> bit & 1 == 1)
        .map(part)
        .collect()
}

/// Dots at one pitch within a cell and between cells.
fn braille(bits: u8, (width, height): Point) -> Vec<Step> {
    /// The column and the row of each bit.
    const PLACES: [Point; 8] = [
        (0.0, 0.0),
        (0.0, 1.0),
        (0.0, 2.0),
        (1.0, 0.0),
        (1.0, 1.0),
        (1.0, 2.0),
        (0.0, 3.0),
        (1.0, 3.0),
    ];
    let pitch = (width / 2.0, height / 4.0);
    let side = (0.7 * pitch.0.min(pitch.1)).round().max(1.0);
    let dot = |(column, row): Point| {
        let left = ((column + 0.5) * pitch.0 - side / 2.0).floor().max(0.0);
        let top = ((row + 0.5) * pitch.1 - side / 2.0).floor().max(0.0);
        rectangle((left, top), (left + side, top + side))
    };
    (0..8)
        .filter(|bit| bits >> bit & 1 == 1)
        .flat_map(|bit| dot(PLACES[bit]))
        .collect()
}
