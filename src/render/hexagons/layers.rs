//! Moves a panel's layers sideways with the rows that they lie in.

use super::PlacedHexagons;
use crate::model::{Arrow, CellRun, Layer, Place, is_placed};

impl PlacedHexagons {
    /// `layer` in the coordinates of the plane. Whatever lies on a cell that is not drawn is left
    /// out, since the slot's edges no longer cut it off.
    pub(super) fn layer_on_plane(&self, layer: &Layer) -> Layer {
        let mut layer = layer.clone();
        let shift = |place: &mut Place| self.shift(place);
        match &mut layer {
            Layer::Tint { runs, .. } => {
                *runs = runs.iter().flat_map(|run| self.shown_cells(run)).collect();
                runs.iter_mut().map(|run| &mut run.first).for_each(shift);
            }
            Layer::Dots { places, .. } => {
                places.retain(|place| self.shows(place));
                places.iter_mut().for_each(shift);
            }
            Layer::Trails { moves, .. } => moves.iter_mut().flatten().for_each(shift),
            Layer::Line { places, .. } => places.iter_mut().for_each(shift),
            Layer::Arrows { arrows, .. } => {
                arrows.retain(|arrow| self.shows(&arrow.at));
                for arrow in arrows {
                    self.turn(arrow);
                    shift(&mut arrow.at);
                }
            }
        }
        layer
    }

    /// A place between two rows moves as far as is between their shifts.
    fn shift(&self, place: &mut Place) {
        /// Past this, a float has no whole rows, and the place is far off any page.
        const FARTHEST: f64 = 1e36;
        if !is_placed(place) {
            return;
        }
        let y = place[1].clamp(-FARTHEST, FARTHEST);
        let row = y.floor();
        let [above, below] = [0, 1].map(|next| self.style.stagger.shift(row as i128 + next) as f64);
        place[0] += (above + (below - above) * (y - row)) / 2.0;
    }

    /// Points `arrow` at the hexagon that its vector leads to, and keeps its magnitude.
    fn turn(&self, arrow: &mut Arrow) {
        let magnitude = arrow.magnitude();
        arrow.vector[0] += self.style.stagger.slant() * arrow.vector[1];
        if magnitude > 0.0 {
            let scale = magnitude / arrow.magnitude();
            arrow.vector = arrow.vector.map(|part| part * scale);
        }
    }

    fn shows(&self, place: &Place) -> bool {
        let [x, y] = place.map(|at| (at + 0.5).floor() as i128);
        self.shown.is_none_or(|shown| shown.contains(x, y))
    }

    /// Each cell of `run` that is drawn, as a run of its own.
    fn shown_cells(&self, run: &CellRun) -> impl Iterator<Item = CellRun> {
        let [x, y] = run.first;
        let places = (0..run.cells).map(move |cell| [x + cell as f64, y]);
        let shown = places.filter(|place| self.shows(place));
        shown.map(|first| CellRun { first, cells: 1 })
    }
}
