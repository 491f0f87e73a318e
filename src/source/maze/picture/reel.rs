//! Makes an animation of a maze. It is one frame, or else shows a route or a solution being drawn.

use std::sync::Arc;
use std::time::Duration;

use super::MazeScene;
use crate::model::{Animation, Fact, Frame, Given, Mark, Plan, Reel, Region, Result};
use crate::settings::{COMMAND, PUZZLE, REGION, SOLVE};
use crate::source::maze::gates::Gate;
use crate::source::maze::plane::Side;
use crate::source::maze::{Maze, MazeKind};

/// However long a trail is, it is drawn in four seconds, and then stays for two.
const MOST_FRAMES: usize = 101;
const DRAWING_TIME: Duration = Duration::from_secs(4);
const LONGEST_STEP: Duration = Duration::from_millis(100);
const PAUSE: Duration = Duration::from_secs(2);
/// The largest region in which a route's steps are listed, to be drawn in turn.
const MOST_CELLS: u128 = 1 << 22;

impl MazeScene {
    /// One frame of `region`. It costs nothing until it is drawn, and shares this scene's tiles.
    pub(crate) fn animation(&self, region: Region) -> Result<Animation> {
        Maze::check_region(region)?;
        let animation = self.reel(region, 1);
        animation.check_inside(region)?;
        Ok(animation)
    }

    /// `region`, with the part of the route in all that is `seen` drawing itself; or one frame if
    /// there is no route, or that is vast.
    pub(crate) fn drawing(&self, region: Region, seen: Region) -> Result<Animation> {
        let trail = self.trail.as_ref().filter(|_| seen.area() <= MOST_CELLS);
        let Some(trail) = trail.map(|trail| trail.listed_in(seen)) else {
            return self.animation(region);
        };
        let frames = trail.len().div_ceil(2) + 1;
        Ok(Self {
            trail: Some(trail),
            bounds: Some(seen),
            ..self.clone()
        }
        .reel(region, frames))
    }

    pub(in crate::source::maze) fn reel(&self, region: Region, frames: usize) -> Animation {
        let frames = frames.min(MOST_FRAMES);
        let mut plan = Plan {
            bounds: self.bounds,
            swatches: self.swatches(),
            key: self
                .shades
                .as_ref()
                .and_then(|shades| shades.bar(&self.colors))
                .map(|bar| Arc::new(bar.into())),
            ruling: Some(self.style.ruling()),
            marks: self.marks(),
            captions_region: true,
            recipe: self.recipe(region).map(Arc::new),
            data: self.puzzle.clone().map(|puzzle| puzzle as _),
            ..Plan::new(frames, region)
        };
        if let Some(cells_per_pixel) = self.map_scale {
            let cells = region.width().max(region.height());
            let pixels = cells.div_ceil(cells_per_pixel as u128);
            plan.sizing.usual_side = Some(u32::try_from(pixels).unwrap_or(u32::MAX) as usize);
        }
        if frames > 1 {
            let step = Duration::from_millis(
                DRAWING_TIME.as_millis() as u64 / 10 / (frames as u64 - 1) * 10,
            );
            plan.pace.delays = Some(vec![step.min(LONGEST_STEP); frames].into());
            plan.pace.hold = Some(PAUSE);
        }
        Animation::new(Drawing {
            scene: self.clone(),
            plan,
        })
    }

    fn recipe(&self, region: Region) -> Option<Given> {
        let mode = if self.trail.is_some() { SOLVE } else { PUZZLE };
        let maze = Given::default()
            .with(COMMAND, ["maze"])
            .and(self.settings.as_deref()?.clone());
        Some(
            maze.with(REGION, [region])
                .switch(mode, self.puzzle.is_some()),
        )
    }

    /// An arrow at each of a puzzle's gates, and a star on a goal that has no colour.
    fn marks(&self) -> Vec<Mark> {
        let Some(puzzle) = &self.puzzle else {
            return Vec::new();
        };
        let mark = |(&Gate { cell, side }, arrow): (&Gate, _)| {
            let (x, y) = side.map_or((0, 0), |side| side.step((0, 0), 1));
            Mark {
                unit: cell,
                outward: (x as i8, y as i8),
                corners: side.map_or(&STAR[..], |_| arrow),
            }
        };
        // A labyrinth of squares has arrows only if both ends are in its top or bottom wall.
        let is_sideways = puzzle
            .sealed
            .gates
            .iter()
            .any(|gate| matches!(gate.side, Some(Side::East | Side::West)));
        let gates = puzzle
            .sealed
            .gates
            .iter()
            .filter(|_| !(is_sideways && puzzle.kind == MazeKind::Labyrinth));
        let is_needed =
            |(gate, _): &(&Gate, _)| gate.side.is_some() || self.starred_goal().is_some();
        gates
            .zip([&WAY_IN[..], &WAY_OUT[..]])
            .filter(is_needed)
            .map(mark)
            .collect()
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

struct Drawing {
    scene: MazeScene,
    plan: Plan,
}

impl Reel for Drawing {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        let trail = self
            .scene
            .trail
            .as_ref()
            .map(|trail| trail.drawn(index, self.plan.frames - 1));
        Ok(Frame::of(
            Arc::new(MazeScene {
                trail,
                ..self.scene.clone()
            }),
            self.plan.canvas,
        ))
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        Ok(match fact {
            Fact::Caption => Some(format!("seed {}", self.scene.seed)),
            Fact::Seed => Some(self.scene.seed.to_string()),
            _ => fact.of_step(self.step(index)),
        })
    }
}
