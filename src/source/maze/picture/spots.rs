//! Draws a window of a maze as *spots*, which are its cells, the gaps between them and the posts at
//! their corners.
//!
//! The walls come first. Over them go any shading, the outline of a shape, the trail, and the
//! trail's ends.
//!
//! On other tilings the spots are not the true maze. They serve only as the walls that fade into a
//! map, when those are too small to tell apart.

use std::sync::Arc;

use super::line::TrailLine;
use super::map::Fade;
use super::strokes::Styled;
use super::tiles::Bitmap;
use super::{ENDS, ENDS_ON_TRAIL, MazeScene, TRAIL, spot_of};
use crate::model::{BACKGROUND, CellArt, Linework, Painter, Ruling, Source, Window};
use crate::source::maze::MazeStyle;
use crate::source::maze::gates::Gate;
use crate::source::maze::plane::{Cell, CellMap, Passages, spanning};

fn index(spots: Window, (x, y): Cell) -> Option<usize> {
    spots.region().contains(x, y).then(|| spots.offset(x, y))
}

impl MazeScene {
    /// The passages of the endless maze in `cells`.
    pub(super) fn endless_passages(&self, cells: Window) -> Passages {
        Passages {
            tiling: self.tiling,
            links: self.link_tiles.links(cells, |tile| self.plane.links(tile)),
        }
    }

    /// The place in `spots` of each gate's gap that lies there, and which end it is.
    fn gaps(&self, spots: Window) -> impl Iterator<Item = (usize, usize)> {
        let gap = move |(end, &Gate { cell, side })| {
            Some((index(spots, side?.step(spot_of(cell), 1))?, end))
        };
        self.sealed
            .iter()
            .flat_map(|sealed| &sealed.gates)
            .enumerate()
            .filter_map(gap)
    }

    /// The trail, which goes on through each gate that it has reached.
    fn fill_trail(&self, spots: Window, out: &mut [u8]) {
        let (Some(trail), ends) = (&self.trail, self.ends.unwrap_or_default()) else {
            return;
        };
        trail.fill(spots, out);
        for (gap, end) in self.gaps(spots) {
            let (x, y) = spot_of(ends[end]);
            let mut inner = [BACKGROUND];
            trail.fill(
                Window {
                    x,
                    y,
                    width: 1,
                    height: 1,
                },
                &mut inner,
            );
            out[gap] = if inner == [TRAIL] { TRAIL } else { out[gap] };
        }
    }

    /// Blanks the spots that touch no cell `inside`.
    fn fill_outside(&self, inside: &CellMap<bool>, spots: Window, out: &mut [u8]) {
        let last = (
            spots.x + spots.width as i128 - 1,
            spots.y + spots.height as i128 - 1,
        );
        let cells = inside.part(Window::of(spanning(
            ((spots.x - 1) >> 1, (spots.y - 1) >> 1),
            (last.0 >> 1, last.1 >> 1),
            0,
        )));
        // Counted from the first of those cells, cell n is at 2n, and the gap after it at 2n + 1.
        let left = usize::from(spots.x & 1 == 0);
        let top = usize::from(spots.y & 1 == 0);
        let width = cells.window.width;
        for (y, out) in (top..).zip(out.chunks_exact_mut(spots.width)) {
            let rows = [y / 2, y.div_ceil(2)].map(|row| &cells.values[row * width..]);
            let is_outside = |x: usize| rows.iter().all(|row| !row[x / 2] && !row[x.div_ceil(2)]);
            for (_, spot) in (left..).zip(out).filter(|(x, _)| is_outside(*x)) {
                *spot = self.blank;
            }
        }
    }
}

impl Source for MazeScene {
    fn fill(&self, spots: Window, out: &mut [u8]) {
        let carve = |cells: Window| {
            let links = self.sealed.as_ref().map_or_else(
                || self.plane.links(cells),
                |sealed| sealed.passages.links.part(cells),
            );
            Some(Bitmap::of_walls(&links))
        };
        self.tiles.read(spots, out, carve, <[u8]>::copy_from_slice);
        for (gap, _) in self.gaps(spots) {
            out[gap] = BACKGROUND;
        }
        if let Some(shades) = &self.shades {
            shades.fill(&*self.plane, spots, out);
        }
        if let Some(inside) = self
            .sealed
            .as_ref()
            .and_then(|sealed| sealed.site.inside.as_ref())
        {
            self.fill_outside(inside, spots, out);
        }
        self.fill_trail(spots, out);
        for (end, cell) in self.colored_ends().enumerate() {
            if let Some(spot) = index(spots, spot_of(cell)).map(|index| &mut out[index]) {
                // A route from a cell to itself has no step to show that it is there.
                let is_covered =
                    *spot == TRAIL || (self.sealed.is_none() && self.ends == Some([cell; 2]));
                *spot = if is_covered || *spot == ENDS_ON_TRAIL[0] {
                    ENDS_ON_TRAIL[end]
                } else {
                    ENDS[end]
                };
            }
        }
        if self.colored_ends().next().is_some() {
            for (gap, end) in self.gaps(spots) {
                out[gap] = ENDS[end];
            }
        }
        // A camera may look past the edge of a puzzle.
        if let Some(inside) = self
            .bounds
            .map(Ruling::cells)
            .filter(|it| !it.encloses(spots.region()))
        {
            for (y, row) in (spots.y..).zip(out.chunks_exact_mut(spots.width)) {
                for (_, spot) in (spots.x..)
                    .zip(row)
                    .filter(|&(x, _)| !inside.contains(x, y))
                {
                    *spot = self.blank;
                }
            }
        }
    }

    /// The map takes over before the cells in view are many.
    fn summarizes(&self) -> bool {
        true
    }

    fn far_view(&self, cells_per_pixel: f64) -> Option<&dyn Painter> {
        (self.share_of_map(cells_per_pixel) > 0.0).then_some(self)
    }

    fn art(&self) -> Option<Arc<dyn CellArt>> {
        let is_of_cells = self.map_scale.is_none() && self.has_cells();
        let trail = self.trail.as_ref().filter(|_| is_of_cells);
        trail.map(|_| Arc::new(TrailLine(Arc::new(self.without_trail()))) as _)
    }

    fn linework(&self) -> Option<Arc<dyn Linework>> {
        let is_styled =
            self.style != MazeStyle::Blocks || self.tones.is_some() || !self.has_cells();
        (is_styled && self.map_scale.is_none()).then(|| Arc::new(Styled(self.clone())) as _)
    }

    /// Text has spaces outside a shape, and is the same whatever colour the gates have.
    fn in_text(&self) -> Option<Arc<dyn Source>> {
        let blank = if self.has_shape() {
            self.swatches().len() as u8 - 1
        } else {
            BACKGROUND
        };
        Some(Arc::new(Self {
            blank,
            has_colored_ends: true,
            ..self.clone()
        }))
    }

    fn running_on(&self) -> Option<Arc<dyn Source>> {
        self.sealed.is_none().then(|| {
            Arc::new(Self {
                bounds: None,
                ..self.clone()
            }) as _
        })
    }

    fn stand_in(&self, stills: &[f64]) -> Option<Arc<dyn Source>> {
        Some(Arc::new(Self {
            fade: Some(Fade::between(stills)),
            ..self.clone()
        }))
    }
}
