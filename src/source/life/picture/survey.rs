//! Measures what the frames of a run must show, such as the box that holds every step. It takes one
//! step at a time, so that none need be kept.
//!
//! To follow a pattern, each step is shown as though its middle had been moved back to the middle
//! of the start. To glide with a spaceship, the view moves at its mean speed, by fractions of a
//! cell.

use std::ops::RangeInclusive;

use super::slant;
use super::{LifeView, colors};
use crate::model::{Hexagons, Occupied, Position, Region, Stagger, Starts, spanning};
use crate::source::life::Life;
use crate::source::life::world::World;

/// The empty cells around a loop.
const LOOP_MARGIN: i128 = 2;

/// From `step`, a view moves by `shift` in each `period`.
#[derive(Debug, Clone, Copy)]
pub struct Glide {
    pub step: u128,
    pub period: u128,
    pub shift: [i128; 2],
}

/// The bounds, range of densities and greatest number of cubes over the steps of a run that have
/// been added so far.
#[derive(Clone)]
pub struct Survey {
    pub life: Life,
    /// The middle of the start.
    home: (i128, i128),
    /// The x and y of the live cells as they are shown, in the first frame and in all.
    first: Option<Option<Region>>,
    all: Option<Region>,
    /// How far they reach on sheared hexagons, where that sets the picture's width.
    starts: Option<Starts>,
    /// The range of the live cells' coordinates on each axis after x and y.
    reach: Vec<Option<RangeInclusive<i32>>>,
    /// The least and the greatest density.
    pub scale: (f64, f64),
    pub most_cubes: u128,
}

impl Survey {
    pub fn new(life: &Life) -> Self {
        let home = life.start.bounds().map_or((0, 0), |it| it.center());
        let reach = vec![None; life.dimensions() - 2];
        Self {
            life: life.clone(),
            home,
            first: None,
            all: None,
            starts: None,
            reach,
            scale: (f64::MAX, 0.0),
            most_cubes: 0,
        }
    }

    pub fn add(&mut self, step: u128, world: &World) {
        let [dx, dy] = self.drift(step, world).map(|by| by.cell);
        let dz = self.rise(world);
        let shown = world
            .bounds()
            .map(|it| Region::between(it.x() - dx, it.y() - dy, it.right() - dx, it.bottom() - dy));
        self.first.get_or_insert(shown);
        self.all = self
            .all
            .into_iter()
            .chain(shown)
            .reduce(|all, one| all.union(one));
        if self.is_cut_to_its_cells()
            && let Some(starts) = slant::starts(world)
        {
            let shown = slant::moved(starts, [-dx, -dy]);
            self.starts = self
                .starts
                .take()
                .into_iter()
                .chain([shown])
                .reduce(spanning);
        }
        if self.life.chosen_view() == LifeView::Density {
            // In two dimensions, one cell lies over each place.
            let flat = world
                .bounds()
                .filter(|_| self.reach.is_empty())
                .map(|_| 0.0);
            let deep = world
                .planes()
                .filter(|_| !self.reach.is_empty())
                .into_iter()
                .flat_map(colors::densities);
            let densities = deep.map(|(_, density)| density).chain(flat);
            self.scale = densities.fold(self.scale, |(least, most), one| {
                (one.min(least), one.max(most))
            });
        } else if self.life.chosen_view() == LifeView::Voxels {
            self.most_cubes = self.most_cubes.max(world.count().to_u128().unwrap_or(0));
        }
        for (axis, all) in self.reach.iter_mut().enumerate() {
            let Some(values) = world.planes().and_then(|planes| planes.reach(axis)) else {
                continue;
            };
            let least = values.start() - dz;
            let most = values.end() - dz;
            *all = Some(all.as_ref().map_or(least..=most, |all| {
                least.min(*all.start())..=most.max(*all.end())
            }));
        }
    }

    /// Whether the picture leaves out the empty corners of sheared hexagons.
    fn is_cut_to_its_cells(&self) -> bool {
        let options = &self.life.options;
        let has_own_box = options.region.is_some() || options.glide.is_some();
        !has_own_box && self.life.stagger() == Some(Stagger::Leftward)
    }

    /// How the cells lie, if they are drawn as hexagons.
    pub fn hexagons(&self) -> Option<Hexagons> {
        let canvas = self.cells();
        let starts = self.starts.clone().filter(|_| self.is_cut_to_its_cells());
        Some(Hexagons {
            occupied: starts.map(|starts| Occupied { canvas, starts }),
            ..Hexagons::new(self.life.stagger()?, self.life.options.tiling.is_some())
        })
    }

    /// How far the view has moved in x and y.
    pub fn drift(&self, step: u128, world: &World) -> [Position; 2] {
        if let Some(Glide {
            step: first,
            period,
            shift,
        }) = self.life.options.glide
        {
            let [gone, period] = [step - first, period].map(|steps| Position::whole(steps as i128));
            return shift.map(|cells| Position::whole(cells).scaled(gone, period));
        }
        let (x, y) = self
            .life
            .options
            .follow
            .then(|| world.bounds())
            .flatten()
            .map_or(self.home, |it| it.center());
        [x - self.home.0, y - self.home.1].map(Position::whole)
    }

    /// How far it has moved in z, which only voxels follow.
    pub fn rise(&self, world: &World) -> i32 {
        let follows = self.life.options.follow && self.life.chosen_view() == LifeView::Voxels;
        let heights = world
            .planes()
            .filter(|_| follows)
            .and_then(|planes| planes.reach(0));
        heights.map_or(0, |heights| {
            ((i64::from(*heights.start()) + i64::from(*heights.end())) >> 1) as i32
        })
    }

    /// The values that the frames show, on each axis after x and y.
    pub fn reach(&self) -> Vec<RangeInclusive<i32>> {
        let along =
            |(axis, reach): (usize, &Option<RangeInclusive<i32>>)| match &self.life.options.slice {
                Some(slice) => slice.get(axis).map_or(0..=0, |&only| only..=only),
                None => reach.clone().unwrap_or(0..=0),
            };
        self.reach.iter().enumerate().map(along).collect()
    }

    /// The x and y that the frames show.
    pub fn cells(&self) -> Region {
        let options = &self.life.options;
        let (x, y) = self.home;
        let mut all = self.all.unwrap_or(Region::between(x, y, x + 1, y + 1));
        if let Some(Glide { period, shift, .. }) = options.glide {
            // A part of a cell may have been rounded off, and trails stream behind.
            let [[left, right], [top, bottom]] = shift.map(|cells| {
                let trail = cells * options.memory() as i128 / period as i128;
                [i128::from(cells != 0) + trail.max(0), (-trail).max(0)]
                    .map(|more| LOOP_MARGIN + more)
            });
            all = Region::between(
                all.x() - left,
                all.y() - top,
                all.right() + right,
                all.bottom() + bottom,
            );
        }
        let aim = self
            .first
            .flatten()
            .filter(|_| options.is_live)
            .unwrap_or(all);
        options
            .region
            .and_then(|region| region.placed(aim.center()).ok())
            .unwrap_or(all)
    }
}
