//! The strokes of a route or a solution, and the discs at its two ends.

use super::sketch::Sketch;
use crate::model::{BACKGROUND, Cap, INK, Place, Stretch, Strokes, Tile};
use crate::source::maze::MazeStyle;
use crate::source::maze::picture::trail::spot_of_link;
use crate::source::maze::picture::{ENDS, TRAIL, spot_of};
use crate::source::maze::plane::Cell;

impl Sketch<'_> {
    pub fn trail(&self) -> Vec<Strokes> {
        let (scene, scope) = (self.scene, &self.scope);
        let Some(trail) = &scene.trail else {
            return Vec::new();
        };
        let width = self.trail_width();
        let spots = trail.spots_in(scope.cells);
        let is_on_trail = |&&tile: &&Tile| spots.contains(&spot_of(scope.lattice.cell(tile)));
        let mut lines = Vec::new();
        for &tile in scope.tiles.iter().filter(is_on_trail) {
            let is_joined = |beyond: Tile| match scope.holds(beyond) {
                true => spots.contains(&spot_of_link(scope.lattice, tile, beyond)),
                false => scope.doorway(tile, beyond).is_some(),
            };
            let tube = scope.tube(tile, is_joined, self.tunnel_arm() - width / 2.0);
            lines.extend(tube.lines);
        }
        // It goes on to the middle of a room that has no text.
        if let (Some(middle), [_, door]) = (scene.middle_of_bare_room(), &scope.doorways[..])
            && is_on_trail(&&door.tile)
        {
            lines.push(Stretch::straight(door.middle, middle));
        }
        vec![Strokes {
            swatch: TRAIL,
            width,
            cap: Cap::Round,
            do_arcs_go_on: false,
            lines: lines.into_iter().filter_map(|it| self.kept(it)).collect(),
        }]
    }

    /// Two layers of discs: the coloured ends, or else a ring that sets the star on a goal off from
    /// its cell.
    pub fn ends(&self) -> [Vec<Strokes>; 2] {
        let (scene, scope) = (self.scene, &self.scope);
        let line = self.hints.line;
        let is_pipes = scene.style == MazeStyle::Pipes;
        let tile_of = |cell: Cell| {
            let is_near = scope.cells.region().contains(cell.0, cell.1);
            is_near.then(|| scope.lattice.tile_of(cell))
        };
        let room = if is_pipes {
            scene.tube_room()
        } else {
            scene.tiling.stride()
        };
        let disc = |center: Place, swatch: u8, width: f64| Strokes {
            swatch,
            width: width * room,
            cap: Cap::Round,
            do_arcs_go_on: false,
            lines: Vec::from_iter(self.kept(Stretch::straight(center, center))),
        };
        let width = match (is_pipes, scene.is_woven) {
            (true, _) => 1.0 - line / 4.0,
            (false, true) => 0.6 * (1.0 - line),
            (false, false) => 0.85 * (1.0 - line),
        };
        let starred = scene.starred_goal().filter(|_| !scene.style.is_traced());
        if let Some(goal) = starred.and_then(tile_of) {
            let center = scope.lattice.center(goal);
            let ring = is_pipes.then(|| disc(center, scope.shade(goal).unwrap_or(INK), 1.0));
            let hole = disc(center, BACKGROUND, (1.0 - line).max(0.8 * width));
            return [Vec::from_iter(ring), vec![hole]];
        }
        let mut discs = Vec::new();
        if let [start, finish] = Vec::from_iter(scene.colored_ends())[..] {
            let in_cell =
                |cell, swatch| Some(disc(scope.lattice.center(tile_of(cell)?), swatch, width));
            let in_room = scene
                .middle_of_bare_room()
                .map(|it| disc(it, ENDS[1], 2.0 * width));
            discs.extend(in_cell(start, ENDS[0]));
            discs.extend(in_room.or_else(|| in_cell(finish, ENDS[1])));
        }
        [discs, Vec::new()]
    }
}
