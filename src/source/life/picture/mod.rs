//! Turns the steps of a run into frames. The canvas is the box that holds every chosen step, so the
//! pattern never jumps.

mod colors;
mod marks;
pub(crate) mod options;
mod pace;
mod slant;
mod squares;
mod states;
mod survey;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use marks::stamp;
pub use options::{LifeView, ViewSettings};
pub use survey::{Glide, Survey};

use self::squares::Squares;
use super::Life;
use super::film::Film;
use super::plane::Plane;
use super::save::Saved;
use super::snapshot::Snapshot;
use super::world::World;
use crate::model::voxels::{self, Outline, PALETTE_HUES, Voxel, Voxels};
use crate::model::{
    Animation, Data, Error, Fact, Frame, INK, Job, Notation, Palette, Plan, Reel, Region, Result,
    Slices, Source, Steps, View, any_of, grouped, words,
};
use crate::settings::{DENSITY_VIEW, LAST_STEP, REGION, SLICE, TRAILS};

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
    if across.saturating_mul(down) > Slices::MOST {
        return Err(Error::limit(format!(
            "the live cells span more planes than the limit of {} slices",
            grouped(Slices::MOST)
        ))
        .remedy(words!("use {}", any_of([SLICE, DENSITY_VIEW]))));
    }
    Ok(Animation::new(reel))
}

/// Where a live flight should open instead, if its region has a size but no place, and the middle
/// of the pattern is empty. It is the region around the nearest live cell.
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
    let centred = survey.cells();
    let tree = film.world(step)?.tree();
    let nearest = tree
        .cell_near(centred.center().into())
        .filter(|&[x, y]| !centred.contains(x, y));
    nearest.map(|cell| size.placed(cell.into())).transpose()
}

/// A reel with a frame for each chosen step.
struct Generations {
    survey: Survey,
    film: Arc<Film>,
    steps: Steps,
    plan: Plan,
    /// The x and y that the frames show. It is the canvas, except for voxels.
    cells: Region,
}

impl Generations {
    fn new(survey: Survey, film: Arc<Film>, steps: Steps) -> Result<Self> {
        let cells = survey.cells();
        let life = survey.life.clone();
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
        };
        reel.plan.sizing.even_cells = true;
        if let Some(hexagons) = reel.survey.hexagons() {
            reel.plan.set_hexagons(hexagons);
        }
        reel.plan.sizing.glides = life
            .options
            .glide
            .is_some_and(|glide| glide.shift != [0, 0]);
        match life.chosen_view() {
            LifeView::Slices => reel.plan_slices(&life),
            LifeView::Density => reel.plan_density(),
            LifeView::Voxels => reel.plan_voxels()?,
        }
        Ok(reel)
    }

    fn plan_slices(&mut self, life: &Life) {
        self.plan.panels = Slices::new(self.survey.reach()).by_axes();

        let options = &life.options;
        let mut swatches = states::swatches(
            life.rule.states,
            options.palette.as_ref(),
            options.background(),
        );
        self.plan.key = states::key(life.rule.states, &swatches).map(Arc::new);
        if options.trails {
            swatches.extend(colors::trail_swatches(
                &self.palette(),
                options.background(),
            ));
        }
        self.plan.swatches = swatches;
    }

    fn plan_density(&mut self) {
        let palette = self.palette();
        self.plan
            .swatches
            .extend(colors::density_swatches(&palette));
        let bar = colors::density_bar(&palette, self.survey.scale);
        self.plan.key = Some(Arc::new(bar.into()));
    }

    /// The canvas is in the pixels of the drawing, and holds every cube of every step.
    fn plan_voxels(&mut self) -> Result<()> {
        let mut outline = Outline::default();
        for step in self.steps.iter() {
            for voxel in self.cubes(step, &self.history(step)?) {
                outline.include(voxel.cell);
            }
        }
        self.plan.canvas = outline.canvas();
        let hues = self.palette().shades(PALETTE_HUES);
        self.plan.swatches.extend(voxels::swatches(hues));
        Ok(())
    }

    fn palette(&self) -> Palette {
        self.options().palette.clone().unwrap_or_default()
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

    /// Each cell as it is shown, with its hue: by height, or with trails by age.
    fn cubes(&self, step: u128, history: &[Arc<World>]) -> Vec<Voxel> {
        let [dx, dy] = self.survey.drift(step, &history[0]).map(|by| by.cell);
        let dz = self.survey.rise(&history[0]);
        let heights = &self.survey.reach()[0];
        let mut cubes = Vec::new();
        for z in history[0].planes().into_iter().flat_map(Snapshot::levels) {
            for (age, plane) in colors::by_age(&planes_at(history, &[z])).iter().enumerate() {
                let hue = match self.options().trails {
                    true => voxels::hue_along(colors::aged(age)),
                    false => voxels::hue_by_height(z - dz, heights),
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
                        .map(|cell| Voxel { cell, hue }),
                );
            }
        }
        cubes
    }

    fn slices(&self, history: &[Arc<World>], view: View) -> Result<Frame> {
        Slices::new(self.survey.reach()).frame(|coordinates| {
            let planes = planes_at(history, coordinates);
            let marks = colors::plane_marks(&planes, self.options().trails);
            Ok(frame_of(Arc::new(marks), view))
        })
    }

    /// Trails in two dimensions, which are worked out cell by cell, and so only where they may be
    /// seen.
    fn trails(&self, history: &[Arc<World>], view: View) -> Result<Arc<dyn Source>> {
        // A cell's art depends on its neighbours.
        let seen = view.cells();
        // Hexagons fill the corners beside a slanted view too.
        let beside = match self.plan.hexagons {
            Some(_) => seen.height() as i128 / 2 + 2,
            None => 1,
        };
        let seen = Region::between(
            seen.x() - beside,
            seen.y() - 1,
            seen.right() + beside,
            seen.bottom() + 1,
        );
        let within = match bounds_of(history) {
            Some(all) if !self.options().shows_only_its_region() => all,
            _ => seen,
        };
        let origin = [within.center().0 & !7, within.center().1 & !7];
        let room = self.film.job.max_memory / history.len() as u64;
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

/// A frame of one panel, whose view may lie between cells.
fn frame_of(source: Arc<dyn Source>, view: View) -> Frame {
    let mut frame = Frame::of(source, view.cells());
    frame.panels[0].view = view;
    frame
}

/// The box that holds the live cells of all `worlds`.
fn bounds_of(worlds: &[Arc<World>]) -> Option<Region> {
    let each = worlds.iter().filter_map(|world| world.bounds());
    each.reduce(|all, one| all.union(one))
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
        let step = self.step(index);
        let history = self.history(step)?;
        let [dx, dy] = self.survey.drift(step, &history[0]);
        let mut view = View::from(self.cells);
        view.x.start = view.x.start + dx;
        view.y.start = view.y.start + dy;
        let source: Arc<dyn Source> = match (self.survey.life.chosen_view(), &*history[0]) {
            (LifeView::Voxels, _) => {
                let voxels = Voxels::new(self.cubes(step, &history));
                return Ok(Frame::of(Arc::new(voxels), self.plan.canvas));
            }
            (LifeView::Density, World::Planes(planes)) => {
                Arc::new(colors::density_marks(planes, self.survey.scale))
            }
            (LifeView::Density, World::Tree(tree)) => {
                Arc::new(Squares::new(tree.clone(), colors::DENSEST))
            }
            _ if history.iter().all(|world| world.planes().is_some()) => {
                return self.slices(&history, view);
            }
            (_, World::Tree(tree)) if !self.options().trails => {
                Arc::new(Squares::new(tree.clone(), INK))
            }
            _ => self.trails(&history, view)?,
        };
        Ok(frame_of(source, view))
    }

    fn changed(&self, one: usize, other: usize) -> Option<Region> {
        let is_still = !self.options().follow && !self.plan.sizing.glides;
        if self.plan.panels != (1, 1)
            || self.survey.life.chosen_view() == LifeView::Voxels
            || !is_still
        {
            return None;
        }
        let mut worlds = self.history(self.step(one)).ok()?;
        worlds.extend(self.history(self.step(other)).ok()?);
        bounds_of(&worlds)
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
        let mut survey = Survey::new(&self.survey.life);
        let last = self.steps.last();
        if let Some(glide) = &mut survey.life.options.glide {
            glide.step = last;
        }
        survey.add(last, &*self.film.world(last)?);
        let reel = Self::new(survey, self.film.clone(), Steps::only(last))?;
        Ok(Some(Animation::new(reel)))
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
        let world = self.film.world(step)?;
        let saved = Saved::new(&self.survey.life, &world, step, notation, job)?;
        Ok(Some(Arc::new(saved)))
    }
}
