//! [`Source`], the trait behind every picture. A source is a function from a window to the cells in
//! it, so a picture may be far larger than memory.
//!
//! [`Painter`] is the same for pictures in full colour. Also here are the plain ways to sample and
//! to average any source.

use std::sync::Arc;

use super::{Axis, CellArt, Color, Linework, Message, Screen, Tint, Window, names};

/// How a pixel gets its colour from the cells under it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The cell at the pixel's centre.
    #[default]
    Nearest,
    /// The mean of the cells, each weighted by the part of the pixel that it covers.
    Area,
    /// That mean, with an exposure that is set from the picture, so that a sparse pattern shows
    /// from afar.
    Density,
}

names!(
    Filter,
    "a filter",
    Nearest = "nearest",
    Area = "area",
    Density = "density"
);

/// Cells, as indices into a plan's swatches. Any window may be asked for, in any order, from any
/// thread.
///
/// Every method writes all of `out`, row after row. Cells outside a finite picture are the
/// background. No result may depend on how the picture is cut into requests, which are never empty.
pub trait Source: Send + Sync {
    fn fill(&self, window: Window, out: &mut [u8]);

    /// The cell at the centre of each pixel. Asked for only when cells are being dropped.
    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        sample_by_filling(self, x, y, out);
    }

    /// The mean of `tints[cell]` over each pixel.
    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        shade_by_filling(self, x, y, tints, out);
    }

    /// Whether `shade` is quick however many cells are in view. If not, huge views are refused.
    fn summarizes(&self) -> bool {
        false
    }

    /// What to draw in place of the cells at this scale, such as a map.
    fn far_view(&self, _units_per_pixel: f64) -> Option<&dyn Painter> {
        None
    }

    /// What to draw in cells that are large enough, in place of flat squares.
    fn art(&self) -> Option<Arc<dyn CellArt>> {
        None
    }

    /// What to draw in place of a ruled source's cells, wherever each of those would have a pixel.
    fn linework(&self) -> Option<Arc<dyn Linework>> {
        None
    }

    /// The characters in the cells, if they are a terminal's.
    fn screen(&self) -> Option<&Screen> {
        None
    }

    /// The cells for text, where that tells more apart than a picture does.
    fn in_text(&self) -> Option<Arc<dyn Source>> {
        None
    }

    /// These cells and those beyond the plan's bounds, if they should run on into a page's bleed.
    fn running_on(&self) -> Option<Arc<dyn Source>> {
        None
    }

    /// A source for a moving camera, that keeps showing detail where this one would be noise or
    /// flat grey. At the scales in `stills`, in units to a pixel, the camera shows this source
    /// itself, so the two should meet there.
    fn stand_in(&self, _stills: &[f64]) -> Option<Arc<dyn Source>> {
        None
    }
}

/// Pixels in full colour, for what no palette holds: photographs and maps. The rules of [`Source`]
/// apply.
pub trait Painter: Send + Sync {
    /// `colors` are the plan's swatches, as the output has recoloured them.
    fn paint(&self, x: &Axis, y: &Axis, filter: Filter, colors: &[Color], out: &mut [Color]);

    /// If each cell holds a value from a list that all frames share, the colour of each value. One
    /// that no cell has is `None`.
    fn listed_colors(&self, _colors: &[Color]) -> Option<Vec<Option<Color>>> {
        None
    }

    /// As [`Source::fill`], with the one of `entries` that is at each cell's value. It is asked
    /// only of a painter that [lists its colours](Self::listed_colors).
    fn fill_entries(&self, _window: Window, _entries: &[u8], _out: &mut [u8]) {
        unreachable!("this painter lists no colours")
    }

    /// What a far view mixes its pixels from, beside the swatches.
    fn own_colors(&self) -> &[Color] {
        &[]
    }

    /// What a cell was printed as, or the number in it.
    fn text(&self, _x: i128, _y: i128) -> Option<String> {
        None
    }

    /// Whether a place of a picture that has [texts](Self::text) holds a cell, and is no gap.
    fn has_cell(&self, x: i128, y: i128) -> bool {
        self.text(x, y).is_some_and(|text| !text.is_empty())
    }

    /// The same picture in the plan's swatches, if those are shades that come close to every colour
    /// in it.
    fn in_swatches(&self) -> Option<Arc<dyn Source>> {
        None
    }

    /// What to tell a user who chose the colours or the widths of cells that this stands in for.
    fn caveat(&self) -> Option<Message> {
        None
    }
}

/// The most cells that the functions below fill at once.
const CHUNK: usize = 1 << 20;

/// [`Source::sample`] through `fill`: whole rows while pixels are close together, and single cells
/// beyond that.
pub fn sample_by_filling<S: Source + ?Sized>(source: &S, x: &Axis, y: &Axis, out: &mut [u8]) {
    const WIDEST_GAP: i128 = 64;
    let columns: Vec<i128> = x.cells().collect();
    let left = columns[0];
    let reach = columns[columns.len() - 1] - columns[0] + 1;
    let rows = y.cells().zip(out.chunks_exact_mut(columns.len()));
    if reach > WIDEST_GAP * columns.len() as i128 {
        for (y, row) in rows {
            for (&x, pixel) in columns.iter().zip(row.chunks_exact_mut(1)) {
                source.fill(
                    Window {
                        x,
                        y,
                        width: 1,
                        height: 1,
                    },
                    pixel,
                );
            }
        }
        return;
    }
    let offsets: Vec<usize> = columns
        .iter()
        .map(|column| (column - left) as usize)
        .collect();
    let mut cells = vec![0; reach as usize];
    for (y, row) in rows {
        source.fill(
            Window {
                x: left,
                y,
                width: cells.len(),
                height: 1,
            },
            &mut cells,
        );
        row.iter_mut()
            .zip(&offsets)
            .for_each(|(pixel, &offset)| *pixel = cells[offset]);
    }
}

/// [`Source::shade`] through `fill`. It visits every cell in view, a bounded block at a time.
pub fn shade_by_filling<S: Source + ?Sized>(
    source: &S,
    x: &Axis,
    y: &Axis,
    tints: &[Tint],
    out: &mut [Tint],
) {
    shade_blocks(
        &|window, cells| source.fill(window, cells),
        x,
        y,
        tints,
        out,
    );
}

/// Not generic, so that it is compiled once for all sources.
fn shade_blocks(
    fill: &dyn Fn(Window, &mut [u8]),
    x: &Axis,
    y: &Axis,
    tints: &[Tint],
    out: &mut [Tint],
) {
    let (columns, rows) = (x.covers(), y.covers());
    let (left, right) = (columns[0].first, columns[columns.len() - 1].last + 1);
    let (top, bottom) = (rows[0].first, rows[rows.len() - 1].last + 1);
    let block_width = (right - left).min(CHUNK as i128) as usize;
    let block_height = (bottom - top).min((CHUNK / block_width) as i128) as usize;
    let mut cells = vec![0; block_width * block_height];
    let mut line = vec![Tint::default(); columns.len()];
    out.fill(Tint::default());
    for block_x in (left..right).step_by(block_width) {
        let width = (right - block_x).min(block_width as i128) as usize;
        // Each cell's part in each pixel, in the order of the pixels.
        let mut parts: Vec<(u32, u32, f64)> = Vec::new();
        for (pixel, cover) in columns.iter().enumerate() {
            let inside = cover.first.max(block_x)..(cover.last + 1).min(block_x + width as i128);
            parts.extend(
                inside.map(|cell| (pixel as u32, (cell - block_x) as u32, cover.weight(cell))),
            );
        }
        for block_y in (top..bottom).step_by(block_height) {
            let height = (bottom - block_y).min(block_height as i128) as usize;
            let block = &mut cells[..width * height];
            fill(
                Window {
                    x: block_x,
                    y: block_y,
                    width,
                    height,
                },
                block,
            );
            for (cell_y, row) in (block_y..).zip(block.chunks_exact(width)) {
                line.fill(Tint::default());
                for &(pixel, offset, weight) in &parts {
                    line[pixel as usize] += tints[usize::from(row[offset as usize])] * weight;
                }
                let first = rows.partition_point(|cover| cover.last < cell_y);
                let touched = rows
                    .iter()
                    .zip(out.chunks_exact_mut(line.len()))
                    .skip(first);
                for (cover, pixels) in touched.take_while(|(cover, _)| cover.first <= cell_y) {
                    let weight = cover.weight(cell_y);
                    pixels
                        .iter_mut()
                        .zip(&line)
                        .for_each(|(pixel, &tint)| *pixel += tint * weight);
                }
            }
        }
    }
}
