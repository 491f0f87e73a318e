//! Colours the passages of a maze by distance, by its hierarchy or by a photograph. A *shade* is a
//! step along the palette.

use std::sync::Arc;

use super::{FIRST_SHADE, MazeScene};
use crate::model::{BACKGROUND, Bar, Color, Window};
use crate::source::maze::flood::UNREACHED;
use crate::source::maze::plane::{Carver, CellMap, Lens};
use crate::source::maze::seal::Sealed;

/// With the marks, this leaves some of a GIF's or a PNG's 256 colours for the edges of letters.
pub const SHADES: usize = 225;
/// Flat areas need fewer, which keeps a map small.
const RELIEF_STRIDE: usize = 8;
/// Shading by level colours cells as a map of this scale would.
const LEVEL_LENS: Lens = Lens {
    cells_per_pixel: 0.25,
    grain: 1.0,
};

/// What decides the colour of each passage: its place in the maze's hierarchy, its distance, or a
/// photograph.
#[derive(Clone)]
pub enum Shades {
    Level,
    Distance {
        sheet: Arc<CellMap<u8>>,
        farthest: u64,
    },
    /// A photograph's colours, which are in no order.
    Tints(Arc<CellMap<u8>>),
}

impl Shades {
    pub fn of_distances(sealed: &Sealed, distances: &[u32]) -> Self {
        let reached = |&distance: &u32| {
            if distance == UNREACHED {
                0
            } else {
                u64::from(distance)
            }
        };
        let farthest = distances.iter().map(reached).fold(1, u64::max);
        let shade = |distance: &u32| (reached(distance) * (SHADES as u64 - 1) / farthest) as u8;
        let mut sheet = CellMap {
            window: sealed.passages.links.window,
            values: distances.iter().map(shade).collect(),
        };
        // A gate's gap takes half of its shade from the cell outside.
        for gate in sealed.gates {
            let outside = sealed.site.opening(gate);
            let outside = outside.and_then(|edge| sealed.site.lattice.index(edge.beyond));
            if let Some(outside) = outside {
                sheet.values[outside] = sheet.get(gate.cell);
            }
        }
        Self::Distance {
            sheet: Arc::new(sheet),
            farthest,
        }
    }

    /// What `colors`, which are one for each shade, stand for.
    pub fn bar(&self, colors: &[Color]) -> Option<Bar> {
        let Self::Distance { farthest, .. } = *self else {
            return None;
        };
        Some(Bar {
            colors: colors.into(),
            low: 0.0,
            high: farthest as f64,
            is_logarithmic: false,
            unit: Some("steps"),
        })
    }

    /// The shade of the cell at each crossing of `columns` and `rows`. Beyond a measured region,
    /// its rim goes on.
    pub fn at(&self, plane: &dyn Carver, columns: &[i128], rows: &[i128]) -> Vec<u8> {
        let (Self::Distance { sheet, .. } | Self::Tints(sheet)) = self else {
            return of_relief(plane, columns, rows, LEVEL_LENS);
        };
        let Window {
            x,
            y,
            width,
            height,
        } = sheet.window;
        let columns: Vec<usize> = columns
            .iter()
            .map(|cell| (cell - x).clamp(0, width as i128 - 1) as usize)
            .collect();
        let rows = rows
            .iter()
            .map(|cell| &sheet.values[(cell - y).clamp(0, height as i128 - 1) as usize * width..]);
        rows.flat_map(|row| columns.iter().map(|&column| row[column]))
            .collect()
    }

    /// Shades that reach over `cells`, or else whose nearest ones go on into those.
    pub fn sheet(&self, scene: &MazeScene, cells: Window) -> Arc<CellMap<u8>> {
        if let Self::Distance { sheet, .. } | Self::Tints(sheet) = self {
            return Arc::clone(sheet);
        }
        let columns: Vec<i128> = (cells.x..).take(cells.width).collect();
        let rows: Vec<i128> = (cells.y..).take(cells.height).collect();
        Arc::new(CellMap {
            window: cells,
            values: self.at(&*scene.plane, &columns, &rows),
        })
    }

    /// Colours the open spots of `out`. A gap is half way between its two cells.
    pub fn fill(&self, plane: &dyn Carver, spots: Window, out: &mut [u8]) {
        let cells = |first: i128, length: usize| {
            ((first - 1) >> 1..=(first + length as i128 - 1) >> 1).collect::<Vec<_>>()
        };
        let columns = cells(spots.x, spots.width);
        let rows = cells(spots.y, spots.height);
        let shades = self.at(plane, &columns, &rows);
        let is_ordered = !matches!(self, Self::Tints(_));
        // Counted from the first of those cells, cell n is at 2n, and the gap after it at 2n + 1.
        let left = usize::from(spots.x & 1 == 0);
        let top = usize::from(spots.y & 1 == 0);
        for (y, out) in (top..).zip(out.chunks_exact_mut(spots.width)) {
            let above = &shades[y / 2 * columns.len()..];
            let below = &shades[y.div_ceil(2) * columns.len()..];
            for (x, spot) in (left..).zip(out) {
                let shade = FIRST_SHADE
                    + above[x / 2].midpoint(if is_ordered {
                        below[x.div_ceil(2)]
                    } else {
                        above[x / 2]
                    });
                *spot = if *spot == BACKGROUND { shade } else { *spot };
            }
        }
    }
}

/// [`Carver::relief`] as shades.
pub fn of_relief(plane: &dyn Carver, columns: &[i128], rows: &[i128], lens: Lens) -> Vec<u8> {
    const STEPS: f32 = ((SHADES - 1) / RELIEF_STRIDE) as f32;
    let mut heights = vec![0.0; columns.len() * rows.len()];
    plane.relief(columns, rows, lens, &mut heights);
    let shade = |height: f32| {
        ((0.5 + 0.42 * height).clamp(0.0, 1.0) * STEPS + 0.5) as u8 * RELIEF_STRIDE as u8
    };
    heights.into_iter().map(shade).collect()
}
