//! Cell art for the vector formats: each drawing once, and the places where it is stamped.

use rustc_hash::FxHashMap;

use super::Art;
use super::drawing::{Drawing, Gauge, Motif};
use super::look::{Manner, Print};
use super::survey::Corner;
use crate::model::{Axis, Color, Portion, Rect, Window};
use crate::render::ColorTable;
use crate::render::panel::PlacedPanel;

/// Sizes that differ by less than a part in this of a pixel share a drawing.
const GRAIN: f64 = 256.0;

/// The drawings of one file.
#[derive(Default)]
pub struct Stamps {
    pub drawings: Vec<Drawing>,
    /// `None` for a cell in which nothing is drawn.
    known: FxHashMap<(Motif, [u64; 2]), Option<usize>>,
}

/// The art of one panel, in the page's pixels. Its rows are painted in order, then its grid, and
/// then the stamps that lie over the grid.
pub struct Stamped {
    /// Nothing may show outside this.
    pub clip: Rect,
    pub rows: Vec<Row>,
    /// The colour of the grid, and the left, top, width and height of each line.
    pub grid: Option<(Color, Vec<[f64; 4]>)>,
}

pub struct Row {
    pub top: f64,
    /// The left of each cell in which something is drawn, and its drawing's place.
    pub cells: Vec<(f64, usize)>,
}

impl Stamps {
    /// The art of the cells in `window`, or `None` if they stay flat.
    pub fn stamp(
        &mut self,
        art: &Art,
        panel: &PlacedPanel,
        window: Window,
        table: &ColorTable,
    ) -> Option<Stamped> {
        let gauge = art.gauge(panel)?;
        let edges = |axis: &Axis, start: usize, first: i128, count: usize| -> Vec<f64> {
            (first..)
                .take(count + 1)
                .map(|cell| start as f64 + axis.pixel_of(cell))
                .collect()
        };
        let columns = edges(&panel.x, panel.slot.x, window.x, window.width);
        let rows = edges(&panel.y, panel.slot.y, window.y, window.height);
        let grid = art
            .grid
            .map(|color| (color, art.grid_lines(window, [&columns, &rows], gauge)));
        let mut stamped = Stamped {
            clip: panel.slot,
            rows: Vec::new(),
            grid,
        };
        if !art.redraws(panel) {
            return Some(stamped);
        }
        // A tuck depends on the corners of the next cell, and so on the cell after that.
        let survey = art.survey(
            panel,
            Window {
                width: window.width + 1,
                height: window.height + 1,
                ..window
            },
            table,
        );
        for (y, down) in (window.y..).zip(rows.windows(2)) {
            let stamp = |(x, across): (i128, &[f64])| {
                let (offset, stride) = (survey.window.offset(x, y), survey.window.width);
                let (mut look, corners) =
                    (survey.look(offset).clone(), art.corners(&survey, offset));
                // Nothing clips a stamp, so the right half of a wide character draws all of it.
                look.sign.take_if(|sign| {
                    matches!(
                        sign.manner,
                        Manner::Printed(Print {
                            portion: Portion::Left,
                            ..
                        })
                    )
                });
                let tucks = |own: [usize; 2], next: usize, theirs: &[usize]| {
                    look.body.is_some()
                        && own.iter().all(|&it| corners[it] == Corner::Kept)
                        && survey.hides(next, theirs)
                };
                let (right, below) = (
                    tucks([1, 2], offset + 1, &[0, 3]),
                    tucks([2, 3], offset + stride, &[0, 1]),
                );
                let tucks = [
                    right,
                    below,
                    right && below && survey.hides(offset + stride + 1, &[0]),
                ];
                let size =
                    [across, down].map(|edges| ((edges[1] - edges[0]) * GRAIN).round() as u64);
                Some((
                    across[0],
                    self.place_of(
                        Motif {
                            look,
                            corners,
                            tucks,
                        },
                        size,
                        art,
                        gauge,
                    )?,
                ))
            };
            let cells: Vec<_> = (window.x..)
                .zip(columns.windows(2))
                .filter_map(stamp)
                .collect();
            stamped.rows.extend((!cells.is_empty()).then_some(Row {
                top: down[0],
                cells,
            }));
        }
        Some(stamped)
    }

    fn place_of(&mut self, motif: Motif, size: [u64; 2], art: &Art, gauge: Gauge) -> Option<usize> {
        *self
            .known
            .entry((motif, size))
            .or_insert_with_key(|(motif, _)| {
                let drawing = art.drawing(
                    motif,
                    (size[0] as f64 / GRAIN, size[1] as f64 / GRAIN),
                    gauge,
                );
                (!drawing.layers.is_empty()).then(|| {
                    self.drawings.push(drawing);
                    self.drawings.len() - 1
                })
            })
    }

    /// The cells of `row` that lie over the grid, or the others.
    pub fn layer<'a>(
        &'a self,
        row: &'a Row,
        is_over_grid: bool,
    ) -> impl Iterator<Item = (f64, usize)> + 'a {
        row.cells
            .iter()
            .copied()
            .filter(move |&(_, place)| self.drawings[place].is_over_grid == is_over_grid)
    }
}

impl Art {
    /// `edges` are those of the columns and the rows of `window`.
    fn grid_lines(
        &self,
        window: Window,
        [columns, rows]: [&[f64]; 2],
        gauge: Gauge,
    ) -> Vec<[f64; 4]> {
        let Some(inside) = self
            .bounds
            .map_or(Some(window), |bounds| window.clipped(bounds))
        else {
            return Vec::new();
        };
        let columns = &columns[(inside.x - window.x) as usize..][..=inside.width];
        let rows = &rows[(inside.y - window.y) as usize..][..=inside.height];
        let (width, height) = (
            columns[inside.width] - columns[0],
            rows[inside.height] - rows[0],
        );
        let down = (inside.x..)
            .zip(&columns[..inside.width])
            .filter(|(x, _)| self.lines(*x, inside.y)[0]);
        let across = (inside.y..)
            .zip(&rows[..inside.height])
            .filter(|(y, _)| self.lines(inside.x, *y)[1]);
        let down = down.map(|(_, &left)| [left, rows[0], gauge.line, height]);
        down.chain(across.map(|(_, &top)| [columns[0], top, width, gauge.line]))
            .collect()
    }
}
