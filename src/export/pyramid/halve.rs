//! Halving pixels: each is the mean of a square of four. Repeated rows stay repeated, so scaled
//! cells cost little.

use std::sync::Arc;

use crate::model::{BACKGROUND, Color, INK, Tint};
use crate::render::{Band, ColorTable};

/// A band, and what its bytes mean.
pub struct Pixels {
    pub band: Band,
    pub table: Arc<ColorTable>,
}

/// Halves the pixels of one page, and their halves in turn.
pub struct Halver {
    /// The colours of halves. Its palette, if it has one, runs evenly from the background to the
    /// ink.
    blended: Arc<ColorTable>,
    /// Each entry of the page's palette as a pixel of the blended table.
    entries: Vec<[u8; 4]>,
}

impl Halver {
    pub fn new(table: &ColorTable) -> Self {
        let [background, ink] = [BACKGROUND, INK].map(|swatch| table.colors[usize::from(swatch)]);
        let ramp: Vec<Color> = (0..=255)
            .map(|shade| background.mix(ink, f64::from(shade) / 255.0))
            .collect();
        // A picture in two colours and their blends needs a byte a pixel, rather than four.
        let shade_of = |&color: &Color| {
            let distance = |shade: &u8| {
                let channels = ramp[usize::from(*shade)]
                    .to_rgba()
                    .into_iter()
                    .zip(color.to_rgba());
                channels.map(|(a, b)| a.abs_diff(b)).max()
            };
            let nearest = if color == ink {
                Some(255)
            } else {
                (0..=255).min_by_key(distance)
            };
            nearest
                .filter(|shade| distance(shade) <= Some(1))
                .map(|shade| [shade; 4])
        };
        let shades: Option<Vec<_>> = table
            .palette
            .as_ref()
            .and_then(|palette| palette.iter().map(shade_of).collect());
        let mut blended = table.clone();
        blended.palette = shades.is_some().then_some(ramp);
        let entries = shades.unwrap_or_else(|| {
            table
                .palette
                .iter()
                .flatten()
                .map(|color| color.to_rgba())
                .collect()
        });
        Self {
            blended: Arc::new(blended),
            entries,
        }
    }

    /// An odd side's last pixel counts twice.
    pub fn halve(&self, Pixels { band, table }: &Pixels) -> Pixels {
        let is_blended = Arc::ptr_eq(table, &self.blended) || table.palette.is_none();
        let width = band.width.div_ceil(2);
        let depth = self.blended.depth();
        let mut half = Band {
            width,
            depth,
            data: Vec::new(),
            repeats: Vec::new(),
        };
        let mut rows = band.rows();
        let mut previous = None;
        let mut lines = [Vec::new(), Vec::new()];
        while let Some(upper) = rows.next() {
            let pair = [upper, rows.next().unwrap_or(upper)];
            let places = Some(pair.map(<[u8]>::as_ptr));
            match half.repeats.last_mut() {
                Some(repeats) if places == previous => *repeats += 1,
                _ => {
                    for (line, row) in lines.iter_mut().zip(pair) {
                        self.load(row, is_blended, line);
                    }
                    self.average(&lines, &mut half.data);
                    half.repeats.push(1);
                }
            }
            previous = places;
        }
        Pixels {
            band: half,
            table: Arc::clone(&self.blended),
        }
    }

    /// Sets `line` to `row` in the blended table, and of even length.
    fn load(&self, row: &[u8], is_blended: bool, line: &mut Vec<u8>) {
        let depth = self.blended.depth();
        line.clear();
        match self.entries[..] {
            _ if is_blended => line.extend_from_slice(row),
            // Without a table, this compiles to vector instructions.
            [[0, ..], [255, ..]] if depth == 1 => {
                line.extend(row.iter().map(|index| index.wrapping_neg()))
            }
            _ if depth == 1 => {
                line.extend(row.iter().map(|&index| self.entries[usize::from(index)][0]))
            }
            _ => line.extend(
                row.iter()
                    .flat_map(|&index| self.entries[usize::from(index)]),
            ),
        }
        if line.len() / depth % 2 == 1 {
            line.extend_from_within(line.len() - depth..);
        }
    }

    fn average(&self, [upper, lower]: &[Vec<u8>; 2], out: &mut Vec<u8>) {
        if self.blended.depth() == 1 {
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            out.extend(squares.map(|(&[a, b], &[c, d])| mean([a, b, c, d])));
        } else {
            let squares = upper
                .as_chunks()
                .0
                .as_chunks()
                .0
                .iter()
                .zip(lower.as_chunks().0.as_chunks().0);
            out.extend(squares.flat_map(|(&[a, b], &[c, d])| mean_color([a, b, c, d])));
        }
    }
}

fn mean([a, b, c, d]: [u8; 4]) -> u8 {
    ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8
}

/// Colours count by their opacity, so that a transparent pixel tints nothing.
fn mean_color([a, b, c, d]: [[u8; 4]; 4]) -> [u8; 4] {
    if a[3] == b[3] && a[3] == c[3] && a[3] == d[3] {
        return std::array::from_fn(|channel| {
            mean([a[channel], b[channel], c[channel], d[channel]])
        });
    }
    let tint = |pixel| Tint::from(Color::from_rgba(pixel));
    Color::from((tint(a) + tint(b) + tint(c) + tint(d)) * 0.25).to_rgba()
}
