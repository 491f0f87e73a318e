//! Styled cells for SVG and PDF. Each different drawing is listed once, and then *stamped* on every
//! cell that has it.

use rustc_hash::FxHashMap;

use super::Art;
use super::drawing::{Drawing, Metrics, Motif};
use super::look::Manner;
use super::survey::{Corner, Survey};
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

/// One row of styled cells in a vector file: its top on the page, and which drawing goes where
/// along it.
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
        let metrics = art.metrics(panel)?;
        let columns = cell_edges(&panel.x, panel.slot.x, window.x, window.width);
        let rows = cell_edges(&panel.y, panel.slot.y, window.y, window.height);
        let grid_lines = || art.grid_lines(window, [&columns, &rows], metrics);
        let mut stamped = Stamped {
            clip: panel.slot,
            rows: Vec::new(),
            grid: art.grid.map(|color| (color, grid_lines())),
        };
        if !art.redraws(panel) {
            return Some(stamped);
        }
        // A tuck depends on the corners of the next cell, and so on the cell after that.
        let wider = Window {
            width: window.width + 1,
            height: window.height + 1,
            ..window
        };
        let survey = art.survey(panel, wider, table);
        let in_grains = |edges: &[f64]| ((edges[1] - edges[0]) * GRAIN).round() as u64;
        for (y, down) in (window.y..).zip(rows.windows(2)) {
            let mut cells = Vec::new();
            for (x, across) in (window.x..).zip(columns.windows(2)) {
                let motif = art.motif_to_stamp(&survey, survey.window.offset(x, y));
                let size = [in_grains(across), in_grains(down)];
                if let Some(place) = self.place_of(motif, size, art, metrics) {
                    cells.push((across[0], place));
                }
            }
            if !cells.is_empty() {
                let top = down[0];
                stamped.rows.push(Row { top, cells });
            }
        }
        Some(stamped)
    }

    /// The place in `drawings` of `motif` at this `size` in grains. It is drawn if it is new.
    fn place_of(
        &mut self,
        motif: Motif,
        size: [u64; 2],
        art: &Art,
        metrics: Metrics,
    ) -> Option<usize> {
        let draw = |(motif, _): &(Motif, _)| {
            let [width, height] = size.map(|grains| grains as f64 / GRAIN);
            let drawing = art.drawing(motif, (width, height), metrics);
            if drawing.layers.is_empty() {
                return None;
            }
            self.drawings.push(drawing);
            Some(self.drawings.len() - 1)
        };
        *self.known.entry((motif, size)).or_insert_with_key(draw)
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

/// The edges on the page of `count` cells from `first`, if `axis` starts at pixel `start`.
fn cell_edges(axis: &Axis, start: usize, first: i128, count: usize) -> Vec<f64> {
    let cells = (first..).take(count + 1);
    cells
        .map(|cell| start as f64 + axis.pixel_of(cell))
        .collect()
}

impl Art {
    /// The motif of the cell at `offset` in `survey`.
    fn motif_to_stamp(&self, survey: &Survey, offset: usize) -> Motif {
        let mut look = survey.look(offset).clone();
        // Nothing clips a stamp, so the right half of a wide character draws all of it.
        if let Some(sign) = &look.sign
            && let Manner::Printed(print) = sign.manner
            && print.portion == Portion::Left
        {
            look.sign = None;
        }

        // A side tucks under the next cell if both its corners are sharp, and that cell hides it.
        let corners = self.corners(survey, offset);
        let is_straight = |side: [usize; 2]| {
            look.body.is_some() && side.map(|at| corners[at]) == [Corner::Kept; 2]
        };
        let next_row = offset + survey.window.width;
        let right = is_straight([1, 2]) && survey.hides(offset + 1, &[0, 3]);
        let below = is_straight([2, 3]) && survey.hides(next_row, &[0, 1]);
        let below_right = right && below && survey.hides(next_row + 1, &[0]);
        Motif {
            look,
            corners,
            tucks: [right, below, below_right],
        }
    }

    /// The left, top, width and height of each line. `columns` and `rows` are the edges of the
    /// cells of `window`.
    fn grid_lines(
        &self,
        window: Window,
        [columns, rows]: [&[f64]; 2],
        metrics: Metrics,
    ) -> Vec<[f64; 4]> {
        let Some(inside) = window.clipped(self.bounds.unwrap_or(window.region())) else {
            return Vec::new();
        };
        let columns = &columns[(inside.x - window.x) as usize..][..=inside.width];
        let rows = &rows[(inside.y - window.y) as usize..][..=inside.height];
        let width = columns[inside.width] - columns[0];
        let height = rows[inside.height] - rows[0];

        let mut lines = Vec::new();
        for (x, &left) in (inside.x..).zip(&columns[..inside.width]) {
            if let [true, _] = self.lines(x, inside.y) {
                lines.push([left, rows[0], metrics.line, height]);
            }
        }
        for (y, &top) in (inside.y..).zip(&rows[..inside.height]) {
            if let [_, true] = self.lines(inside.x, y) {
                lines.push([columns[0], top, width, metrics.line]);
            }
        }
        lines
    }
}
