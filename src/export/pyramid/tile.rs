//! One tile as a PNG, with a palette of just the colours in it. Fewer bits a pixel make it smaller and quicker.

use rustc_hash::FxHashMap;

use super::halve::Pixels;
use crate::encode::png;
use crate::model::{Color, Rect, Result};
use crate::render::{Band, ColorTable};

pub fn encode(pixels: &Pixels, rect: Rect) -> Result<Vec<u8>> {
    let (mut band, mut table) = (crop(&pixels.band, rect), ColorTable::clone(&pixels.table));
    table.palette = match table.palette.take() {
        Some(palette) if palette.len() <= 2 => Some(palette),
        Some(palette) => Some(drop_unused(&palette, &mut band)),
        None => index(&mut band),
    };
    png::of_band(&band, &table)
}

/// Rows that are alike within `rect` become one.
fn crop(band: &Band, rect: Rect) -> Band {
    let mut part = Band { width: rect.width, depth: band.depth, data: Vec::new(), repeats: Vec::new() };
    for row in band.rows().skip(rect.y).take(rect.height) {
        let row = &row[rect.x * band.depth..rect.right() * band.depth];
        match part.repeats.last_mut() {
            Some(repeats) if part.data.ends_with(row) => *repeats += 1,
            _ => {
                part.data.extend_from_slice(row);
                part.repeats.push(1);
            }
        }
    }
    part
}

/// Gives the entries of `palette` that `band` uses, and renumbers its pixels.
fn drop_unused(palette: &[Color], band: &mut Band) -> Vec<Color> {
    let mut is_used = [false; 256];
    band.data.iter().for_each(|&entry| is_used[usize::from(entry)] = true);
    let (mut used, mut numbers) = (Vec::new(), [0; 256]);
    for entry in (0..palette.len()).filter(|&entry| is_used[entry]) {
        numbers[entry] = used.len() as u8;
        used.push(palette[entry]);
    }
    band.data.iter_mut().for_each(|entry| *entry = numbers[usize::from(*entry)]);
    used
}

/// Turns RGBA into indices and gives their palette, unless there are over 256 colours.
fn index(band: &mut Band) -> Option<Vec<Color>> {
    let (mut palette, mut numbers) = (Vec::new(), FxHashMap::default());
    let mut indices = Vec::with_capacity(band.data.len() / 4);
    for run in band.data.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
        let number = *numbers.entry(u32::from_ne_bytes(run[0])).or_insert_with(|| {
            palette.push(Color::from_rgba(run[0]));
            palette.len() - 1
        });
        indices.resize(indices.len() + run.len(), u8::try_from(number).ok()?);
    }
    (band.depth, band.data) = (1, indices);
    Some(palette)
}
