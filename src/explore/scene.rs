//! The cells that a query chooses, kept ready because tiles come by the dozen.

use std::sync::{Arc, Mutex, PoisonError};

use super::query::Query;
use super::world::{World, maze};
use crate::model::{Animation, Content, Job, Plan, Region, Result, Source, Steps};

/// Each maze has a cache of its own, of up to 32 MiB.
const KEPT: usize = 3;
const FARTHEST_IN_MAZE: i128 = 10i128.pow(30);

pub struct Scene {
    pub plan: Plan,
    /// The cells that can be visited.
    pub bounds: Region,
    pub exact: Arc<dyn Source>,
    /// What to show once the cells are too small to make out.
    pub distant: Arc<dyn Source>,
    /// A region that holds all of any route.
    pub route: Option<Region>,
}

impl Scene {
    fn new(world: &World, query: &Query, job: &Job) -> Result<Self> {
        if let Some(request) = &world.fractal {
            let picture = request.load()?.0.reel(Steps::only(query.required("step")?))?;
            return Self::of(&picture, picture.region(), None);
        }
        let scene = maze(query)?.scene(job)?;
        let everywhere =
            Region::between(-FARTHEST_IN_MAZE, -FARTHEST_IN_MAZE, FARTHEST_IN_MAZE + 1, FARTHEST_IN_MAZE + 1);
        Self::of(&scene.animation(everywhere)?, everywhere, scene.route_bounds())
    }

    fn of(picture: &Animation, bounds: Region, route: Option<Region>) -> Result<Self> {
        let Content::Cells(exact) = picture.reel().frame(0)?.panels.swap_remove(0).content else {
            unreachable!("mazes and fractals are made of cells")
        };
        let distant = exact.stand_in(&[]).unwrap_or_else(|| Arc::clone(&exact));
        Ok(Self { plan: picture.plan().clone(), bounds, exact, distant, route })
    }
}

/// Empty until its scene is made. Requests for the same scene wait for it, and others do not.
type Slot = Arc<Mutex<Option<Arc<Scene>>>>;

/// The scenes that were used last, the newest first.
#[derive(Default)]
pub struct Scenes(Mutex<Vec<(Vec<String>, Slot)>>);

impl Scenes {
    pub fn get(&self, world: &World, query: &Query, job: &Job) -> Result<Arc<Scene>> {
        let slot = self.slot(world.choices().iter().map(|name| query.text(name).unwrap_or_default().into()).collect());
        let mut made = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let scene = made.take().map_or_else(|| Scene::new(world, query, job).map(Arc::new), Ok)?;
        Ok(Arc::clone(made.insert(scene)))
    }

    fn slot(&self, key: Vec<String>) -> Slot {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = slots.iter().position(|(known, _)| *known == key).map(|at| slots.remove(at).1).unwrap_or_default();
        slots.insert(0, (key, Arc::clone(&slot)));
        slots.truncate(KEPT);
        slot
    }
}
