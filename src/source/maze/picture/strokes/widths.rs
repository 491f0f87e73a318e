//! How wide a maze's walls, tubes, rim and route are drawn, in pitches.

use super::sketch::{Sketch, Weight};
use crate::model::{Place, Tiling};
use crate::source::maze::MazeStyle;
use crate::source::maze::picture::MazeScene;

/// A photograph makes strokes from the first of these shares of a cell to the second, in so many
/// steps.
const THICKNESS: [f64; 2] = [0.08, 0.8];
const TONES: u8 = 32;
/// How many times heavier than a wall a rim is, and its most width. Beside tubes it has its own.
const RIM_WEIGHT: f64 = 1.9;
const WIDEST_RIM: f64 = 0.42;
const RIM_BESIDE_TUBES: f64 = 0.15;
/// In a weave: the widest tube, the gap between it and one that passes under, and the widest wall.
const WIDEST_WOVEN_TUBE: f64 = 0.7;
const GAP_AT_TUNNEL: f64 = 0.13;
const WIDEST_WOVEN_WALL: f64 = 0.26;

impl MazeScene {
    /// How far the widest stroke reaches beyond a `line` of the ruling that it runs along.
    pub(super) fn overhang(&self, line: f64) -> f64 {
        let widest = self
            .stroke_width(TONES - 1, line)
            .max(usual_trail_width(line));
        (widest - line).max(0.0) / 2.0
    }

    /// The width of a wall or a tube at this `tone`, where the ruling's `line` is so wide.
    pub(super) fn stroke_width(&self, tone: u8, line: f64) -> f64 {
        let share = f64::from(tone) / f64::from(TONES - 1);
        let by_photo = THICKNESS[0] + share * (THICKNESS[1] - THICKNESS[0]);
        match (self.style, &self.tones) {
            (MazeStyle::Pipes, Some(_)) => self.tube_width(by_photo),
            (MazeStyle::Pipes, None) => self.tube_width(1.0 - line),
            (_, Some(_)) => by_photo / THICKNESS[1] * self.widest_wall(),
            (_, None) => self.wall_width(line),
        }
    }

    /// `width` is that among plain squares.
    fn tube_width(&self, width: f64) -> f64 {
        if self.is_woven {
            return width.min(WIDEST_WOVEN_TUBE);
        }
        width * self.tube_room()
    }

    fn wall_width(&self, line: f64) -> f64 {
        if self.tiling == Tiling::Squares && !self.is_woven {
            return line;
        }
        // In a weave two walls stand where there was one, but a pen's line is as wide as it is.
        let is_halved = self.is_woven && self.style != MazeStyle::Lines;
        let width = if is_halved { line / 2.0 } else { line };
        width.min(self.widest_wall())
    }

    /// Thicker walls would all but shut the passages.
    fn widest_wall(&self) -> f64 {
        if self.is_woven {
            return WIDEST_WOVEN_WALL;
        }
        THICKNESS[1] * self.tiling.narrowest()
    }

    /// Tubes of this width do not touch, however they bend, unless they are joined.
    pub(super) fn tube_room(&self) -> f64 {
        match self.tiling {
            Tiling::Squares => 1.0,
            Tiling::Hexagons => 0.7,
            Tiling::Triangles | Tiling::Rings(_) => 0.62,
        }
    }
}

impl Sketch<'_> {
    /// The step of thickness at a place.
    pub fn tone(&self, place: Place) -> Weight {
        let Some(tones) = &self.scene.tones else {
            return Weight::Tone(0);
        };
        let unit = self.scope.lattice.tiling.unit();
        let [x, y] = [0, 1].map(|axis| (2.0 * place[axis] / unit[axis]).round() as i128);
        let window = self.scope.lattice.window;
        let darkness = tones.at((2 * window.x + x, 2 * window.y + y));
        let ink = if self.hints.is_light {
            !darkness
        } else {
            darkness
        };
        Weight::Tone(ink / (u8::MAX / TONES + 1))
    }

    pub fn width(&self, weight: Weight) -> f64 {
        let line = self.hints.line;
        match weight {
            Weight::Tone(tone) => self.scene.stroke_width(tone, line),
            Weight::Rim if self.scene.style == MazeStyle::Pipes => RIM_BESIDE_TUBES,
            Weight::Rim => (RIM_WEIGHT * self.scene.stroke_width(0, line))
                .clamp(line.min(0.2), WIDEST_RIM.max(line)),
        }
    }

    /// How far from the middle of its cell a passage stops, where it leads into a tunnel.
    pub fn tunnel_arm(&self) -> f64 {
        let above = match self.scene.style {
            MazeStyle::Pipes => self.width(Weight::Tone(TONES - 1)),
            _ => WIDEST_WOVEN_TUBE,
        };
        1.0 - above / 2.0 - GAP_AT_TUNNEL
    }

    pub fn trail_width(&self) -> f64 {
        let line = self.hints.line;
        let among_squares = match self.scene.style {
            _ if self.scene.tones.is_some() => 1.0 - THICKNESS[1],
            MazeStyle::Lines => 2.0 * line.min(0.2),
            _ => usual_trail_width(line),
        };
        // Between walls it narrows by half as much as the passages do.
        match self.scene.style {
            MazeStyle::Pipes => among_squares * self.scene.tube_room(),
            _ => among_squares * self.scene.tiling.narrowest().sqrt(),
        }
    }
}

fn usual_trail_width(line: f64) -> f64 {
    0.4 * (1.0 - line)
}
