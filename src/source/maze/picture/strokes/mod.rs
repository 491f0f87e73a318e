//! Draws a maze as strokes: on any tiling, and in the styles that are not made of square blocks.
//!
//! The floors come first. Over them go the walls or the tubes, then any route, and then its ends.

mod corners;
mod outlines;
mod route;
mod scope;
mod sketch;
mod tubes;
mod walls;
mod widths;

use std::sync::Arc;

use self::scope::Scope;
use self::sketch::Sketch;
use super::{FIRST_SHADE, MazeScene};
use crate::model::stretch::moved;
use crate::model::{
    BACKGROUND, Drawing, Linework, Region, Source, Spacing, StrokeHints, Tiling, Window,
};
use crate::source::maze::MazeStyle;

/// The `Linework` of a maze, which gives its floors, its walls, its route and its ends.
pub struct Styled(pub MazeScene);

impl MazeScene {
    /// Whether each cell's floor is just its unit.
    fn has_square_floors(&self) -> bool {
        let has_border = self
            .sealed
            .as_ref()
            .is_some_and(|it| !it.site.border.cells.is_empty());
        self.tiling == Tiling::Squares && !self.is_woven && !has_border
    }
}

impl Linework for Styled {
    fn spacing(&self) -> Spacing {
        self.0.spacing
    }

    fn ground(&self) -> Arc<dyn Source> {
        Arc::new(Floor(self.0.clone()))
    }

    fn drawing(&self, units: Window, hints: StrokeHints) -> Drawing {
        let Self(scene) = self;
        let scope = Scope::new(scene, units);
        // A pen knows no clipping, so lines that leave the picture end at its edge.
        let view = hints.in_view;
        let is_all_in_view = scope.site.is_some_and(|site| view.encloses(site.region));
        let cut = [
            moved(scope.place_of(view.x(), view.y()), [1.0; 2], -1e-9),
            moved(scope.place_of(view.right(), view.bottom()), [1.0; 2], 1e-9),
        ];
        let origin = scope.place_of(units.x, units.y);
        let sketch = Sketch {
            scene,
            scope,
            hints,
            cut: (self.is_traced() && !is_all_in_view).then_some(cut),
        };
        let maze = match scene.style {
            MazeStyle::Pipes => sketch.pipes(),
            _ => sketch.walls(),
        };
        let mut drawing = Drawing {
            patches: sketch.patches(),
            layers: [maze, sketch.trail()]
                .into_iter()
                .chain(sketch.ends())
                .collect(),
        };
        drawing.count_from(origin);
        drawing
    }

    fn overhang(&self, units: Region, line: f64) -> f64 {
        let Self(scene) = self;
        if scene
            .sealed
            .as_ref()
            .is_none_or(|it| it.site.region != units)
        {
            return 0.0;
        }
        scene.overhang(line)
    }

    fn thinnest(&self, line: f64) -> f64 {
        self.0.stroke_width(0, line)
    }

    fn is_traced(&self) -> bool {
        self.0.style.is_traced()
    }

    fn has_cells(&self) -> bool {
        self.0.has_cells()
    }
}

/// The colour of each square cell, unless tubes or patches carry it.
struct Floor(MazeScene);

impl Source for Floor {
    fn fill(&self, cells: Window, out: &mut [u8]) {
        let Self(scene) = self;
        let is_shown = scene.style != MazeStyle::Pipes && scene.has_square_floors();
        let Some(shades) = scene.shades.as_ref().filter(|_| is_shown) else {
            return out.fill(BACKGROUND);
        };
        let sheet = shades.sheet(scene, cells);
        for (y, row) in (cells.y..).zip(out.chunks_exact_mut(cells.width)) {
            for (x, value) in (cells.x..).zip(row) {
                *value = match scene.holds((x, y)) {
                    true => FIRST_SHADE + sheet.nearest((x, y)),
                    false => BACKGROUND,
                };
            }
        }
    }
}
