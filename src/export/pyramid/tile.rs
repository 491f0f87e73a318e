//! One tile as a PNG, with a palette of just the colours in it. Fewer bits a pixel make it smaller
//! and quicker.

use super::halve::Pixels;
use crate::encode::png;
use crate::model::{Rect, Result};
use crate::render::Band;

pub fn encode(pixels: &Pixels, rect: Rect) -> Result<Vec<u8>> {
    let mut band = crop(&pixels.band, rect);
    let table = pixels.table.for_only(&mut band);
    png::of_band(&band, &table)
}

/// Rows that are alike within `rect` become one.
fn crop(band: &Band, rect: Rect) -> Band {
    let mut part = Band {
        width: rect.width,
        depth: band.depth,
        data: Vec::new(),
        repeats: Vec::new(),
    };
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
