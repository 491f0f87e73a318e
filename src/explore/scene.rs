//! The cells that a query chooses, kept ready because tiles come by the dozen.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::query::Query;
use crate::model::options::Group;
use crate::model::{Animation, Content, Frame, Job, Plan, Region, Result, Source, Steps, locked};
use crate::render::Theme;
use crate::request::{FractalRequest, Request};
use crate::settings::THEME;
use crate::source::fractal::Fractal;
use crate::source::maze::{Maze, MazeStyle};

/// Each maze has a cache of its own, of up to 32 MiB.
const KEPT: usize = 3;
const FARTHEST_IN_MAZE: i128 = 10i128.pow(30);

pub struct Scene {
    pub plan: Plan,
    /// The cells that can be visited.
    pub bounds: Region,
    exact: Arc<dyn Source>,
    distant: Distant,
    /// A region that holds all of any route.
    pub route: Option<Region>,
    pub style: MazeStyle,
}

/// What to show once the cells are too small to make out.
enum Distant {
    Map(Arc<dyn Source>),
    /// One step at each level, and no blend of them, so that a poster can be the same.
    Steps {
        fractal: Fractal,
        step: u64,
        levels: Mutex<BTreeMap<i32, Frame>>,
    },
}

impl Scene {
    fn of_fractal(request: &FractalRequest, step: u128, job: &Job) -> Result<Self> {
        let fractal = request.load(job)?.fractal.clone();
        let picture = fractal.reel(Steps::only(step))?;
        Ok(Self {
            plan: picture.plan().clone(),
            bounds: picture.region(),
            exact: cells_of(&picture)?,
            distant: Distant::Steps {
                fractal,
                step: step as u64,
                levels: Mutex::default(),
            },
            route: None,
            style: MazeStyle::default(),
        })
    }

    fn of_maze(maze: &Maze, job: &Job) -> Result<Self> {
        let scene = maze.scene(job)?;
        let bounds = Region::between(
            -FARTHEST_IN_MAZE,
            -FARTHEST_IN_MAZE,
            FARTHEST_IN_MAZE + 1,
            FARTHEST_IN_MAZE + 1,
        );
        let picture = scene.animation(bounds)?;
        let (plan, exact) = (picture.plan().clone(), cells_of(&picture)?);
        let distant = Distant::Map(exact.stand_in(&[]).unwrap_or_else(|| Arc::clone(&exact)));
        Ok(Self {
            plan,
            bounds,
            exact,
            distant,
            route: scene.route_bounds(),
            style: maze.style.unwrap_or_default(),
        })
    }

    /// `region` as it looks where a cell takes 2^`level` pixels.
    pub fn frame(&self, region: Region, level: i32) -> Result<Frame> {
        match &self.distant {
            _ if level > 0 => Ok(Frame::of(Arc::clone(&self.exact), region)),
            Distant::Map(map) => Ok(Frame::of(Arc::clone(map), region)),
            Distant::Steps {
                fractal,
                step,
                levels,
            } => {
                let mut levels = locked(levels);
                let legible = || {
                    let step = fractal.legible_step(*step, f64::from(-level).exp2())?;
                    fractal.reel(Steps::only(step.into()))?.reel().frame(0)
                };
                let whole = levels.remove(&level).map_or_else(legible, Ok)?;
                Ok(levels
                    .entry(level)
                    .or_insert(whole)
                    .clone()
                    .showing(region.into(), self.bounds))
            }
        }
    }
}

fn cells_of(picture: &Animation) -> Result<Arc<dyn Source>> {
    match picture.reel().frame(0)?.panels.swap_remove(0).content {
        Content::Cells(cells) => Ok(cells),
        Content::Colors(_) => unreachable!("mazes and fractals are made of cells"),
    }
}

/// Empty until its scene is made. Requests for the same scene wait for it, and others do not.
type Slot = Arc<Mutex<Option<Arc<Scene>>>>;

/// The scenes that were used last, the newest first.
#[derive(Default)]
pub struct Scenes(Mutex<Vec<(Vec<String>, Slot)>>);

impl Scenes {
    pub fn get(&self, request: &Request, query: &Query, job: &Job) -> Result<Arc<Scene>> {
        if let Some(fractal) = request.fractal_request() {
            let step: u128 = query.required("step")?;
            return self.kept_or(vec![step.to_string()], || {
                Scene::of_fractal(fractal, step, job)
            });
        }
        let mut maze = request
            .maze_request()
            .expect("it is no fractal")
            .maze
            .clone();
        let theme = request.output.appearance.theme;
        maze.theme_palette = theme.map(Theme::palette);
        let key = maze.given().with(THEME, theme).arguments();
        self.kept_or(key, || Scene::of_maze(&maze, job))
    }

    fn kept_or(
        &self,
        key: Vec<String>,
        make: impl FnOnce() -> Result<Scene>,
    ) -> Result<Arc<Scene>> {
        let slot = self.slot(key);
        let mut kept = locked(&slot);
        let scene = match kept.take() {
            Some(scene) => scene,
            None => Arc::new(make()?),
        };
        Ok(Arc::clone(kept.insert(scene)))
    }

    fn slot(&self, key: Vec<String>) -> Slot {
        let mut slots = locked(&self.0);
        let slot = slots
            .iter()
            .position(|(known, _)| *known == key)
            .map(|at| slots.remove(at).1)
            .unwrap_or_default();
        slots.insert(0, (key, Arc::clone(&slot)));
        slots.truncate(KEPT);
        slot
    }
}
