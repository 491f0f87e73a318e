//! Turns the steps of a run into frames. The canvas is the box that holds every chosen step, so the
//! pattern never jumps.

mod colors;
mod marks;
mod options;
mod pace;
mod shader;
mod squares;
mod states;
mod survey;
#[cfg(test)]
mod tests;
mod voxels;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use options::{LifeView, ViewSettings};
pub use survey::{Glide, Survey};

use self::squares::Squares;
use self::voxels::Voxels;
use super::film::Film;
use super::pattern::axis_name;
use super::plane::Plane;
use super::save::Saved;
use super::snapshot::Snapshot;
use super::world::World;
use crate::model::setting::{DENSITY_VIEW, LAST_STEP, REGION, SLICE, TRAILS};
use crate::model::{
    Animation, Content, Data, Error, Fact, Frame, INK, Job, Notation, Panel, Plan, Reel, Region,
    Result, Source, Span, Steps, View, any_of, grouped, words,
};

const MOST_PANELS: u128 = 10_000;

pub fn animation(mut survey: Survey, film: Arc<Film>, steps: Steps) -> Result<Animation> {
    let mut focus = None;
    if let Some(region) = opening_on_cells(&survey, &film, steps.nth(0))? {
        film.job.remark(words!(
            "the pattern's middle is empty, so the flight opens on {} {region}",
            REGION
        ));
        focus = Some(survey.cells());
        survey.life.options.region = Some(region.into());
    }
    let cubes = survey.most_cubes * Voxels::CUBE_BYTES as u128;
    film.job
        .afford(cubes, "a frame of voxels", [words!("lower {}", LAST_STEP)])?;
    let mut reel = Generations::new(survey, film, steps)?;
    reel.plan.focus = focus;
    let (across, down) = reel.plan.panels;
    if across as u128 * down as u128 > MOST_PANELS {
        return Err(Error::limit(format!(
            "the live cells span more planes than the limit of {} slices",
            grouped(MOST_PANELS)
        ))
        .remedy(words!("use {}", any_of([SLICE, DENSITY_VIEW]))));
    }
    Ok(Animation::new(reel))
}

/// The region nearest to a live flight's own that shows anything, if that has no place and is
/// empty.
fn opening_on_cells(survey: &Survey, film: &Film, step: u128) -> Result<Option<Region>> {
    let ViewSettings {
        region,
        is_live,
        follow,
        ..
    } = survey.life.options;
    let may_move = is_live && !follow && survey.life.dimensions() == 2;
    let Some(size) = region.filter(|region| may_move && region.corner.is_none()) else {
        return Ok(None);
    };
    let (centred, tree) = (survey.cells(), film.world(step)?.tree());
    let nearest = tree
        .cell_near(centred.center().into())
        .filter(|&[x, y]| !centred.contains(x, y));
    nearest.map(|cell| size.placed(cell.into())).transpose()
}

struct Generations {
    survey: Survey,
    film: Arc<Film>,
    steps: Steps,
    plan: Plan,
    /// The x and y that the frames show. It is the canvas, except for voxels.
    cells: Region,
    /// The values that the frames show, on each axis after x and y.
    reach: Vec<RangeInclusive<i32>>,
}

impl Generations {
    fn new(survey: Survey, film: Arc<Film>, steps: Steps) -> Result<Self> {
        let (cells, reach, life) = (survey.cells(), survey.reach(), survey.life.clone());
        let plan = Plan {
            bounds: None,
            notes: life.notes.clone(),
            ..Plan::new(steps.count() as usize, cells)
        };
        let mut reel = Self {
            survey,
            film,
            steps,
            plan,
            cells,
            reach,
        };
        reel.plan.sizing.even_cells = true;
        reel.plan.sizing.glides = life
            .options
            .glide
            .is_some_and(|glide| glide.shift != [0, 0]);
        let ViewSettings {
            background, trails, ..
        } = life.options;
        let palette = &life.options.palette.clone().unwrap_or_default();
        match life.chosen_view() {
            LifeView::Slices => {
                let mut sides = reel
                    .reach
                    .iter()
                    .map(|values| values.end().abs_diff(*values.start()) as usize + 1);
                reel.plan.panels = (
                    sides.next().unwrap_or(1),
                    sides.fold(1, usize::saturating_mul),
                );
                reel.plan.swatches =
                    states::swatches(life.rule.states, life.options.palette.as_ref(), background);
                reel.plan.key = states::key(life.rule.states, &reel.plan.swatches).map(Arc::new);
                reel.plan
                    .swatches
                    .extend(colors::trail_swatches(palette, background).filter(|_| trails));
            }
            LifeView::Density => {
                reel.plan.swatches.extend(colors::density_swatches(palette));
                reel.plan.key = Some(Arc::new(
                    colors::density_bar(palette, reel.survey.scale).into(),
                ));
            }
            LifeView::Voxels => {
                let mut outline = None;
                for step in steps.iter() {
                    let cubes = reel
                        .cubes(step, &reel.history(step)?)
                        .into_iter()
                        .map(|(cell, _)| voxels::outline(cell));
                    outline = cubes.chain(outline).reduce(|all, one| all.union(one));
                }
                reel.plan.canvas = outline.unwrap_or(voxels::outline([0; 3]));
                reel.plan.swatches.extend(voxels::swatches(palette));
            }
        }
        Ok(reel)
    }

    fn options(&self) -> &ViewSettings {
        &self.survey.life.options
    }

    /// The world at `step`, and then those before it that trails need.
    fn history(&self, step: u128) -> Result<Vec<Arc<World>>> {
        let mut worlds = self
            .options()
            .history(step)
            .map(|step| self.film.world(step))
            .collect::<Result<Vec<_>>>()?;
        worlds.reverse();
        Ok(worlds)
    }

    /// Each cell as it is shown, with its place on the palette: by height, or with trails by age.
    fn cubes(&self, step: u128, history: &[Arc<World>]) -> Vec<([i128; 3], f64)> {
        let ([dx, dy], dz) = (
            self.survey.drift(step, &history[0]).map(|by| by.cell),
            self.survey.rise(&history[0]),
        );
        let (lowest, highest, mut cubes) =
            (*self.reach[0].start(), *self.reach[0].end(), Vec::new());
        for z in history[0].planes().into_iter().flat_map(Snapshot::levels) {
            let height = (f64::from(z) - f64::from(dz) - f64::from(lowest))
                / f64::from(highest.abs_diff(lowest));
            for (age, plane) in colors::by_age(&planes_at(history, &[z])).iter().enumerate() {
                let along = match self.options().trails {
                    true => colors::aged(age),
                    false if highest > lowest => 1.0 - height,
                    false => 0.5,
                };
                let shown = plane.cells().map(|(x, y)| {
                    [
                        i128::from(x) - dx,
                        i128::from(y) - dy,
                        i128::from(z) - i128::from(dz),
                    ]
                });
                cubes.extend(
                    shown
                        .filter(|&[x, y, _]| self.cells.contains(x, y))
                        .map(|cell| (cell, along)),
                );
            }
        }
        cubes
    }

    fn slices(&self, history: &[Arc<World>], view: View) -> Frame {
        let count = self.plan.panels.0 * self.plan.panels.1;
        let panel = |mut number: usize| {
            let mut coordinates = Vec::new();
            for values in &self.reach {
                let side = values.end().abs_diff(*values.start()) as usize + 1;
                coordinates.push(values.start() + (number % side) as i32);
                number /= side;
            }
            let marks =
                colors::plane_marks(&planes_at(history, &coordinates), self.options().trails);
            let named = coordinates
                .iter()
                .enumerate()
                .map(|(axis, value)| format!("{}={value}", axis_name(axis)));
            let label = (count > 1).then(|| named.collect::<Vec<_>>().join(", "));
            Panel {
                content: Content::Cells(Arc::new(marks)),
                view,
                label,
            }
        };
        Frame {
            panels: (0..count).map(panel).collect(),
        }
    }

    /// Trails in two dimensions, which are worked out cell by cell, and so only where they may be
    /// seen.
    fn trails(&self, history: &[Arc<World>], view: View) -> Result<Arc<dyn Source>> {
        let all = history
            .iter()
            .filter_map(|world| world.bounds())
            .reduce(|all, one| all.union(one));
        // A cell's art depends on its neighbours.
        let seen = view.cells();
        let seen = Region::between(
            seen.x() - 1,
            seen.y() - 1,
            seen.right() + 1,
            seen.bottom() + 1,
        );
        let within = all
            .filter(|_| !self.options().shows_only_its_region())
            .unwrap_or(seen);
        let (origin, room) = (
            [within.center().0 & !7, within.center().1 & !7],
            self.film.job.max_memory / history.len() as u64,
        );
        let planes = history
            .iter()
            .map(|world| Some(world.layers(within, origin, room)?.swap_remove(0)));
        let planes: Vec<Plane> = planes.collect::<Option<_>>().ok_or_else(|| {
            Error::limit(words!("too many cells are in view for {}", TRAILS))
                .remedy(words!("give a smaller {}, and no flight", REGION))
        })?;
        Ok(Arc::new(
            colors::plane_marks(&planes.iter().collect::<Vec<_>>(), true).counted_from(origin),
        ))
    }
}

/// One plane through a `history` in which none is a tree.
fn planes_at<'a>(history: &'a [Arc<World>], coordinates: &[i32]) -> Vec<&'a Plane> {
    history
        .iter()
        .filter_map(|world| world.planes())
        .map(|planes| planes.plane(coordinates))
        .collect()
}

impl Reel for Generations {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        let (step, still) = (self.step(index), View::from(self.cells));
        let history = self.history(step)?;
        let [dx, dy] = self.survey.drift(step, &history[0]);
        let view = View {
            x: Span {
                start: still.x.start + dx,
                ..still.x
            },
            y: Span {
                start: still.y.start + dy,
                ..still.y
            },
        };
        let source: Arc<dyn Source> = match (self.survey.life.chosen_view(), &*history[0]) {
            (LifeView::Voxels, _) => {
                return Ok(Frame::of(
                    Arc::new(Voxels::new(self.cubes(step, &history).into_iter())),
                    self.plan.canvas,
                ));
            }
            (LifeView::Density, World::Planes(planes)) => {
                Arc::new(colors::density_marks(planes, self.survey.scale))
            }
            (LifeView::Density, World::Tree(tree)) => {
                Arc::new(Squares::new(tree.clone(), colors::DENSEST))
            }
            _ if history.iter().all(|world| world.planes().is_some()) => {
                return Ok(self.slices(&history, view));
            }
            (_, World::Tree(tree)) if !self.options().trails => {
                Arc::new(Squares::new(tree.clone(), INK))
            }
            _ => self.trails(&history, view)?,
        };
        Ok(Frame {
            panels: vec![Panel {
                content: Content::Cells(source),
                view,
                label: None,
            }],
        })
    }

    fn changed(&self, one: usize, other: usize) -> Option<Region> {
        let is_still = !self.options().follow && !self.plan.sizing.glides;
        if self.plan.panels != (1, 1)
            || self.survey.life.chosen_view() == LifeView::Voxels
            || !is_still
        {
            return None;
        }
        let worlds = [
            self.history(self.step(one)).ok()?,
            self.history(self.step(other)).ok()?,
        ]
        .concat();
        worlds
            .iter()
            .filter_map(|world| world.bounds())
            .reduce(|all, one| all.union(one))
    }

    fn step(&self, index: usize) -> u128 {
        self.steps.nth(index as u128)
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        let step = self.step(index);
        let count = || self.film.world(step).map(|world| grouped(world.count()));
        Ok(match fact {
            Fact::Caption if self.survey.life.has_two_states() => {
                Some(format!("step {step} · {} alive", count()?))
            }
            Fact::Caption => Some(format!("step {step} · {} cells", count()?)),
            Fact::Count => Some(count()?),
            _ => fact.of_step(step),
        })
    }

    fn still(&self) -> Result<Option<Animation>> {
        if self.plan.frames == 1 {
            return Ok(None);
        }
        let (mut survey, last) = (Survey::new(&self.survey.life), self.steps.last());
        survey.life.options.glide = survey.life.options.glide.map(|glide| Glide {
            step: last,
            ..glide
        });
        survey.add(last, &*self.film.world(last)?);
        Ok(Some(Animation::new(Self::new(
            survey,
            self.film.clone(),
            Steps::only(last),
        )?)))
    }

    fn flown(&self, widths: &[f64]) -> Option<Vec<usize>> {
        let frames = pace::quickening(widths, self.plan.frames - 1);
        let even = || crate::model::evenly(self.plan.frames, widths.len());
        let steps = frames
            .clone()
            .unwrap_or_else(even)
            .into_iter()
            .map(|index| self.step(index));
        self.film
            .expect(steps.flat_map(|step| self.options().history(step)));
        frames
    }

    fn pattern(
        &self,
        index: usize,
        notation: Notation,
        job: &Job,
    ) -> Result<Option<Arc<dyn Data>>> {
        let step = self.step(index);
        Ok(Some(Arc::new(Saved::new(
            &self.survey.life,
            &*self.film.world(step)?,
            step,
            notation,
            job,
        )?)))
    }
}
