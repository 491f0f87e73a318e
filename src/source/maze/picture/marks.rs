//! What stands at a puzzle's gates and in its room: arrows or icons, a star, and the room's text.

use super::{ENDS, MazeScene};
use crate::model::{Emblem, Mark, Place, Placing, Spacing, Tiling};
use crate::source::maze::doorway::Doorway;
use crate::source::maze::gates::Gate;
use crate::source::maze::room::Room;
use crate::source::maze::solved::Solved;
use crate::source::maze::{Maze, MazeKind};

/// Lengths in pitches: an icon's height, and the space between it and its gate.
const ICON: f64 = 2.3;
const ICON_GAP: f64 = 0.45;
/// A word over or under the maze may be this many times as wide as it is high.
const WIDEST_WORD: f64 = 2.4;
/// The room for an arrow, where no coloured dot shows the entrance.
const ARROW_ROOM: f64 = 1.5;
/// What a rim, or the point of a slanted side, takes outside its gate.
const RIM_ROOM: f64 = 0.2;
/// The side of the icon in a room: as a share of half the room's height, and at least in pitches.
const ICON_IN_ROOM: f64 = 0.2;
const LEAST_ICON_IN_ROOM: f64 = 1.0;

#[derive(Clone, Copy)]
enum End {
    Entrance,
    Exit,
}

impl Maze {
    /// The size of its units, and the room round them for what reaches out of a sealed maze.
    pub(crate) fn spacing(&self, is_sealed: bool) -> Spacing {
        let tiling = self.endless_tiling();
        let more = if self.icons.is_some() {
            ICON_GAP + ICON + RIM_ROOM
        } else if self.room.is_some() {
            ARROW_ROOM
        } else if self.has_rim() {
            RIM_ROOM
        } else {
            0.0
        };
        let border = tiling.overhang().map(|overhang| overhang + more);
        Spacing {
            unit: tiling.unit(),
            border: if is_sealed { border } else { [0.0; 2] },
        }
    }
}

impl MazeScene {
    pub(super) fn marks(&self) -> Vec<Mark> {
        let Some(puzzle) = &self.puzzle else {
            return Vec::new();
        };
        let [entrance, exit] = puzzle.sealed.gates;
        let mut marks = Vec::from_iter(self.gate_mark(puzzle, entrance, End::Entrance));
        match puzzle.sealed.site.room {
            Some(room) => marks.extend(self.room_marks(room)),
            None => marks.extend(self.gate_mark(puzzle, exit, End::Exit)),
        }
        marks
    }

    /// The icon for one `end`, in a box of this `size` around `at`.
    fn icon(&self, end: End, at: Place, size: [f64; 2]) -> Option<Mark> {
        let emblem = self.icons.as_ref()?.0[end as usize].emblem.clone();
        // Words and numbers are lettering, and a pen has one colour.
        let is_word =
            matches!(&emblem, Emblem::Symbol(text) if text.contains(char::is_alphanumeric));
        let is_colored = !is_word && !self.style.is_traced();
        Some(Mark {
            at,
            placing: Placing::InBox(size),
            emblem,
            swatch: is_colored.then_some(ENDS[1]),
        })
    }

    /// An icon or an arrow outside a gate, or an icon or a star on a goal in the middle.
    fn gate_mark(&self, puzzle: &Solved, gate: Gate, end: End) -> Option<Mark> {
        let site = &puzzle.sealed.site;
        let Some(doorway) = site.doorway(gate) else {
            let at = site.lattice.center(site.lattice.tile_of(gate.cell));
            let size = [0.76 * site.lattice.tiling.stride(); 2];
            let star = || {
                Some(polygon(at, Placing::InSpace, &STAR)).filter(|_| self.starred_goal().is_some())
            };
            return self.icon(end, at, size).or_else(star);
        };
        let [across, down] = doorway.outward;
        let is_upright = across.abs() < 0.3;
        let width = if is_upright { WIDEST_WORD * ICON } else { ICON };
        // A box's corner reaches further than its side.
        let reach = ICON_GAP + ICON / 2.0 * (across.abs() + down.abs()).sqrt();
        let icon = self.icon(end, doorway.outside(reach), [width, ICON]);
        icon.or_else(|| self.arrow(puzzle, &doorway, end))
    }

    fn arrow(&self, puzzle: &Solved, doorway: &Doorway, end: End) -> Option<Mark> {
        let site = &puzzle.sealed.site;
        // A labyrinth of squares has arrows only if both ends are in its top or bottom wall.
        let is_sideways = |&gate: &Gate| site.doorway(gate).is_some_and(|it| it.outward[1] == 0.0);
        if puzzle.kind == MazeKind::Labyrinth && puzzle.sealed.gates.iter().any(is_sideways) {
            return None;
        }
        let is_flush = site.lattice.tiling == Tiling::Squares && !self.has_rim;
        let at = doorway.outside(if is_flush { 0.0 } else { RIM_ROOM });
        Some(polygon(
            at,
            Placing::Beside(doorway.side()),
            [&WAY_IN, &WAY_OUT][end as usize],
        ))
    }

    /// The room's text over any icon of the goal. A room with no text has that icon in its middle, or
    /// a star.
    fn room_marks(&self, Room { middle, radii }: Room) -> Vec<Mark> {
        let Some(text) = self.room_text.clone() else {
            let size = [1.2 * radii[1]; 2];
            let star = polygon(middle, Placing::InBox(size), &STAR);
            let star = Some(star).filter(|_| self.colored_ends().next().is_none());
            return Vec::from_iter(self.icon(End::Exit, middle, size).or(star));
        };
        // The icon stands just inside the door, and the text moves up a little to make way for it.
        let side = (ICON_IN_ROOM * radii[1]).max(LEAST_ICON_IN_ROOM.min(radii[1] / 2.0));
        let at = [middle[0], middle[1] + radii[1] - side];
        let icon = self.icon(End::Exit, at, [WIDEST_WORD * side, side]);
        let raised = if icon.is_some() { 0.3 * side } else { 0.0 };
        let inscription = Mark {
            at: [middle[0], middle[1] - raised],
            placing: Placing::InBox([2.0 * radii[0], 2.0 * (radii[1] - raised)]),
            emblem: Emblem::Inscription(text),
            swatch: None,
        };
        [inscription].into_iter().chain(icon).collect()
    }
}

fn polygon(at: Place, placing: Placing, corners: &'static [(f64, f64)]) -> Mark {
    Mark {
        at,
        placing,
        emblem: Emblem::Polygon(corners),
        swatch: None,
    }
}

const STAR: [(f64, f64); 10] = [
    (0.0, 0.0),
    (0.12, 0.34),
    (0.48, 0.35),
    (0.19, 0.56),
    (0.29, 0.9),
    (0.0, 0.7),
    (-0.29, 0.9),
    (-0.19, 0.56),
    (-0.48, 0.35),
    (-0.12, 0.34),
];
const WAY_IN: [(f64, f64); 7] = arrow(1.0, 0.0);
const WAY_OUT: [(f64, f64); 7] = arrow(0.0, 1.0);

const fn arrow(tail: f64, tip: f64) -> [(f64, f64); 7] {
    let shaft = 0.13;
    let head = 0.4;
    let neck = tip + 0.56 * (tail - tip);
    [
        (-shaft, tail),
        (-shaft, neck),
        (-head, neck),
        (0.0, tip),
        (head, neck),
        (shaft, neck),
        (shaft, tail),
    ]
}
