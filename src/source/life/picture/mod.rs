//! Turns the steps that a run kept into frames.
//!
//! The canvas is the box that holds every chosen step, so the pattern never jumps. To follow a pattern, each step is
//! shown as though its middle had been moved back to the middle of the start.

mod colors;
mod marks;
mod options;
mod shader;
#[cfg(test)]
mod tests;
mod voxels;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use options::{LifeView, ViewSettings};

use self::voxels::Voxels;
use super::Life;
use super::pattern::axis_name;
use super::plane::Plane;
use super::snapshot::Snapshot;
use crate::model::setting::{DENSITY_VIEW, LAST_STEP, SLICE};
use crate::model::{Animation, Content, Error, Fact, Frame, Job, Panel, Plan, Reel, Region, Result, Steps, grouped};

const MOST_PANELS: u128 = 10_000;

/// Steps in order, with the world at each.
pub type History = Vec<(u64, Snapshot)>;

pub fn animation(life: &Life, kept: History, steps: Steps, job: &Job) -> Result<Animation> {
    let reel = Generations::new(life.clone(), Arc::new(kept), steps);
    let (across, down) = reel.plan.panels;
    if across as u128 * down as u128 > MOST_PANELS {
        return Err(Error::limit(format!(
            "the live cells span more planes than the limit of {} slices; use {SLICE} or {DENSITY_VIEW}",
            grouped(MOST_PANELS)
        )));
    }
    if life.chosen_view() == LifeView::Voxels {
        let cubes = reel.chosen().filter_map(|snapshot| snapshot.count().to_u128()).max().unwrap_or(0);
        job.afford(cubes * Voxels::CUBE_BYTES as u128, "a frame of voxels", format!("lower {LAST_STEP}"))?;
    }
    Ok(Animation::new(reel))
}

struct Generations {
    life: Life,
    kept: Arc<History>,
    steps: Steps,
    plan: Plan,
    /// The middle of the start.
    home: (i128, i128),
    /// The x and y that the frames show. It is the canvas, except for voxels.
    cells: Region,
    /// The values that the frames show, on each axis after x and y.
    reach: Vec<RangeInclusive<i32>>,
    /// The least and the greatest density of any frame.
    scale: (f64, f64),
}

impl Generations {
    fn new(life: Life, kept: Arc<History>, steps: Steps) -> Self {
        let notes = life.notes.clone();
        let plan = Plan { bounds: None, notes, ..Plan::new(steps.count() as usize, Region::between(0, 0, 1, 1)) };
        let home = life.start.bounds().map_or((0, 0), |bounds| bounds.center());
        let (cells, reach) = (plan.canvas, Vec::new());
        let mut reel = Self { life, kept, steps, plan, home, cells, reach, scale: (0.0, 0.0) };
        reel.reach = (0..reel.life.dimensions() - 2).map(|axis| reel.reach_along(axis)).collect();
        reel.cells = reel.cells_shown();
        reel.plan.canvas = reel.cells;
        reel.plan.sizing.even_cells = true;
        let ViewSettings { palette, background, trails, .. } = &reel.life.options;
        match reel.life.chosen_view() {
            LifeView::Slices => {
                let mut sides = reel.reach.iter().map(|values| values.end().abs_diff(*values.start()) as usize + 1);
                reel.plan.panels = (sides.next().unwrap_or(1), sides.fold(1, usize::saturating_mul));
                reel.plan.swatches.extend(colors::trail_swatches(palette, *background).filter(|_| *trails));
            }
            LifeView::Density => {
                let densities = reel.chosen().flat_map(colors::densities).map(|(_, density)| density);
                reel.scale = densities.fold((f64::MAX, 0.0), |(least, most), one| (one.min(least), one.max(most)));
                reel.plan.swatches.extend(colors::density_swatches(palette));
                reel.plan.key = Some(Arc::new(colors::density_bar(palette, reel.scale).into()));
            }
            LifeView::Voxels => {
                let cubes = (0..reel.plan.frames).flat_map(|index| reel.cubes(index));
                let outline = cubes.map(|(cell, _)| voxels::outline(cell)).reduce(|all, one| all.union(one));
                reel.plan.canvas = outline.unwrap_or(voxels::outline([0; 3]));
                reel.plan.swatches.extend(voxels::swatches(palette));
            }
        }
        reel
    }

    /// The world of frame `index`, and then the steps before it that trails need.
    fn history(&self, index: usize) -> impl Iterator<Item = &Snapshot> {
        let past = self.kept.partition_point(|(step, _)| *step <= self.step(index));
        self.kept[..past].iter().rev().take(1 + self.life.options.memory() as usize).map(|(_, snapshot)| snapshot)
    }

    fn world(&self, index: usize) -> &Snapshot {
        &self.kept[self.kept.partition_point(|(step, _)| *step < self.step(index))].1
    }

    fn chosen(&self) -> impl Iterator<Item = &Snapshot> {
        (0..self.plan.frames).map(|index| self.world(index))
    }

    /// How far the view has moved in x, y and z, to follow `world`. Only voxels follow z.
    fn drift(&self, world: &Snapshot) -> [i128; 3] {
        let Some((x, y)) = self.life.options.follow.then(|| world.bounds()).flatten().map(|bounds| bounds.center())
        else {
            return [0; 3];
        };
        let heights = (self.life.chosen_view() == LifeView::Voxels).then(|| world.reach(0)).flatten();
        let z = heights.map_or(0, |heights| (i128::from(*heights.start()) + i128::from(*heights.end())) >> 1);
        [x - self.home.0, y - self.home.1, z]
    }

    fn reach_along(&self, axis: usize) -> RangeInclusive<i32> {
        if let Some(slice) = &self.life.options.slice {
            let only = slice.get(axis).copied().unwrap_or(0);
            return only..=only;
        }
        let shown = |world: &Snapshot| {
            let (values, drift) = (world.reach(axis)?, self.drift(world)[2] as i32);
            Some(values.start() - drift..=values.end() - drift)
        };
        let union = |all: RangeInclusive<i32>, one: RangeInclusive<i32>| {
            *all.start().min(one.start())..=*all.end().max(one.end())
        };
        self.chosen().filter_map(shown).reduce(union).unwrap_or(0..=0)
    }

    fn cells_shown(&self) -> Region {
        let (x, y) = self.home;
        let shown = |world: &Snapshot| Some(moved(world.bounds()?, self.drift(world).map(|by| -by)));
        let all = self.chosen().filter_map(shown).reduce(|all, one| all.union(one));
        let all = all.unwrap_or(Region::between(x, y, x + 1, y + 1));
        let aim = self.life.options.aims_at_first.then(|| shown(self.world(0))).flatten().unwrap_or(all);
        self.life.options.region.and_then(|region| region.placed(aim.center()).ok()).unwrap_or(all)
    }

    /// One plane through the history of frame `index`.
    fn plane_history(&self, index: usize, coordinates: &[i32]) -> Vec<&Plane> {
        self.history(index).map(|world| world.plane(coordinates)).collect()
    }

    /// Each cell of frame `index` as it is shown, with its place on the palette: by height, or with trails by age.
    fn cubes(&self, index: usize) -> impl Iterator<Item = ([i128; 3], f64)> {
        let (world, options) = (self.world(index), &self.life.options);
        let (drift, lowest, highest) = (self.drift(world), *self.reach[0].start(), *self.reach[0].end());
        let level = move |z: i32| {
            let height = (f64::from(z) - drift[2] as f64 - f64::from(lowest)) / f64::from(highest.abs_diff(lowest));
            let mut cubes = Vec::new();
            for (age, plane) in colors::by_age(&self.plane_history(index, &[z])).iter().enumerate() {
                let along = if options.trails {
                    colors::aged(age)
                } else if highest > lowest {
                    1.0 - height
                } else {
                    0.5
                };
                let shown = |(x, y)| [i128::from(x) - drift[0], i128::from(y) - drift[1], i128::from(z) - drift[2]];
                cubes.extend(plane.cells().map(|cell| (shown(cell), along)));
            }
            cubes
        };
        world.levels().flat_map(level).filter(move |&([x, y, _], _)| self.cells.contains(x, y))
    }

    fn slices(&self, index: usize, region: Region) -> Frame {
        let count = self.plan.panels.0 * self.plan.panels.1;
        let panel = |mut number: usize| {
            let mut coordinates = Vec::new();
            for values in &self.reach {
                let side = values.end().abs_diff(*values.start()) as usize + 1;
                coordinates.push(values.start() + (number % side) as i32);
                number /= side;
            }
            let marks = colors::plane_marks(&self.plane_history(index, &coordinates), self.life.options.trails);
            let named = coordinates.iter().enumerate().map(|(axis, value)| format!("{}={value}", axis_name(axis)));
            let label = (count > 1).then(|| named.collect::<Vec<_>>().join(", "));
            Panel { content: Content::Cells(Arc::new(marks)), view: region.into(), label }
        };
        Frame { panels: (0..count).map(panel).collect() }
    }
}

fn moved(region: Region, [dx, dy, _]: [i128; 3]) -> Region {
    Region::between(region.x() + dx, region.y() + dy, region.right() + dx, region.bottom() + dy)
}

impl Reel for Generations {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        let world = self.world(index);
        let region = moved(self.cells, self.drift(world));
        Ok(match self.life.chosen_view() {
            LifeView::Slices => self.slices(index, region),
            LifeView::Density => Frame::of(Arc::new(colors::density_marks(world, self.scale)), region),
            LifeView::Voxels => Frame::of(Arc::new(Voxels::new(self.cubes(index))), self.plan.canvas),
        })
    }

    fn changed(&self, one: usize, other: usize) -> Option<Region> {
        let is_flat_and_still =
            self.plan.panels == (1, 1) && self.life.chosen_view() != LifeView::Voxels && !self.life.options.follow;
        let worlds = [one, other].into_iter().filter(|_| is_flat_and_still).flat_map(|index| self.history(index));
        worlds.filter_map(Snapshot::bounds).reduce(|all, one| all.union(one))
    }

    fn step(&self, index: usize) -> u64 {
        self.steps.nth(index as u64)
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        let (step, count) = (self.step(index), || grouped(self.world(index).count()));
        Ok(match fact {
            Fact::Caption => Some(format!("step {step} · {} alive", count())),
            Fact::Count => Some(count()),
            _ => fact.of_step(step),
        })
    }

    fn still(&self) -> Option<Animation> {
        let last = || Self::new(self.life.clone(), self.kept.clone(), Steps::only(self.steps.last()));
        (self.plan.frames > 1).then(|| Animation::new(last()))
    }
}
