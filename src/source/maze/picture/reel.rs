//! Makes an animation of a maze. It is one frame, or else shows a route or a solution being drawn.

use std::sync::Arc;
use std::time::Duration;

use super::MazeScene;
use super::trail::Trail;
use crate::model::{Animation, Data, Fact, Frame, Given, Plan, Reel, Region, Result, Tiling};
use crate::settings::{COMMAND, PUZZLE, REGION, RINGS, SOLVE};
use crate::source::maze::Maze;
use crate::source::maze::json::Chunk;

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
                .and_then(|shades| shades.bar(self.colors()))
                .map(|bar| Arc::new(bar.into())),
            ruling: Some(self.style.ruling(self.is_woven)),
            marks: self.marks(),
            captions_region: !matches!(self.tiling, Tiling::Rings(_)),
            recipe: self.recipe(region).map(Arc::new),
            data: self.data(region),
            spacing: self.spacing,
            lacks_text: self.lacks_text.clone(),
            ..Plan::new(frames, region)
        };
        plan.usual_style.washes = Vec::from_iter(self.room_swatch().map(usize::from));
        plan.usual_style.touching = self.touching();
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

    /// What JSON describes: a puzzle, or `region` of the endless maze.
    fn data(&self, region: Region) -> Option<Arc<dyn Data>> {
        if self.sealed.is_some() {
            return self.puzzle.clone().map(|puzzle| puzzle as _);
        }
        Some(Arc::new(Chunk {
            seed: self.seed.to_string(),
            plane: Arc::clone(&self.plane),
            is_woven: self.is_woven,
            region,
        }))
    }

    fn recipe(&self, region: Region) -> Option<Given> {
        let mode = if self.trail.is_some() { SOLVE } else { PUZZLE };
        let maze = Given::default()
            .with(COMMAND, ["maze"])
            .and(self.settings.as_deref()?.clone());
        let placed = match self.tiling {
            Tiling::Rings(rings) => maze.only(|it| it != RINGS).with(RINGS, [rings.count]),
            _ => maze.with(REGION, [region]),
        };
        Some(placed.switch(mode, self.puzzle.is_some()))
    }
}

struct Drawing {
    scene: MazeScene,
    plan: Plan,
}

impl Drawing {
    /// As much of the trail as frame `index` shows.
    fn trail_at(&self, index: usize) -> Option<Trail> {
        let trail = self.scene.trail.as_ref()?;
        Some(trail.drawn(index, self.plan.frames - 1))
    }
}

impl Reel for Drawing {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        Ok(Frame::of(
            Arc::new(MazeScene {
                trail: self.trail_at(index),
                ..self.scene.clone()
            }),
            self.plan.canvas,
        ))
    }

    fn changed(&self, one: usize, other: usize) -> Option<Region> {
        let cells = self.trail_at(one)?.cells_unlike(&self.trail_at(other)?);
        self.scene.units_of_trail_in(&cells)
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        Ok(match fact {
            Fact::Caption => Some(format!("seed {}", self.scene.seed)),
            Fact::Seed => Some(self.scene.seed.to_string()),
            _ => fact.of_step(self.step(index)),
        })
    }
}
