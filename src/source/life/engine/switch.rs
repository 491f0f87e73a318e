//! Two dimensions, by whichever of tiles and HashLife is the quicker for now.
//!
//! Tiles cost the same at every step, so their whole cost can be foreseen. HashLife's cannot: it
//! starts slowly, and may then pass any number of steps at once. So HashLife is given an eighth of
//! what tiles would take, to *lose*. It runs until it has fallen that far behind them, and gets
//! another turn whenever its allowance has doubled.
//!
//! Costs are counts of work, in rough nanoseconds. They choose the engine, and never change a cell.

use super::hashlife::{Border, HashLife, Room};
use super::tiles::{Landmark, TILE_BYTES, TILE_COST, TileEngine};
use super::{Engine, Meter, Method, Stepper};
use crate::model::{Error, Region, Result, words};
use crate::settings::RULE;
use crate::source::life::plane::NEAR;
use crate::source::life::rule::{BoundedGrid, Rule, States};
use crate::source::life::tree::Tree;
use crate::source::life::world::World;

const ALLOWANCE: f64 = 1.0 / 8.0;
/// The cost of changing engines, and what each tile adds to that.
const CHANGE_COST: f64 = 50_000.0;
const CHANGE_COST_A_TILE: f64 = 2_000.0;

enum Running {
    Tiles(Box<TileEngine>),
    Hash(Box<HashLife>),
}

/// The engine for two dimensions, which runs either `TileEngine` or `HashLife` and changes between
/// them as their costs show.
pub struct Switch {
    rule: Rule,
    /// The top-left cell of any bounded grid.
    corner: [i128; 2],
    running: Running,
    /// Whether the other engine may take over.
    is_free: bool,
    /// What a step costs on tiles.
    pace: f64,
    spent: f64,
    lost: f64,
    /// What HashLife has cost in all, and what it had when the pace was last measured.
    hashed: f64,
    measured: f64,
    /// The step at which the engine's cost was last taken.
    reviewed: u128,
    /// What finds cycles while tiles run a bounded grid.
    landmark: Landmark,
}

impl Switch {
    pub fn new(
        start: &World,
        rule: &Rule,
        corner: [i128; 2],
        method: Method,
        meter: &Meter,
    ) -> Result<Self> {
        rule.grid
            .zip(start.bounds())
            .map_or(Ok(()), |(grid, bounds)| check_inside(bounds, grid, corner))?;
        let may_tile = rule.states == States::Two && method != Method::HashLife;
        // HashLife can take only single steps on a bounded grid.
        let must_tile = may_tile && (rule.grid.is_some() || method == Method::Tiles);
        let wants_tiles = must_tile || may_tile && matches!(start, World::Planes(_));
        let (running, pace) = match wants_tiles
            .then(|| tiled(start, rule, corner, meter))
            .flatten()
        {
            Some(tiles) => (Running::Tiles(tiles), 0.0),
            None => {
                let tree = start.tree();
                let leaves = tree.bounds.map_or(0.0, |bounds| tree.leaves_within(bounds));
                (
                    Running::Hash(hashed(&tree, rule, corner)),
                    TILE_COST * leaves / 2.0,
                )
            }
        };
        let rule = rule.clone();
        let is_free = may_tile && !must_tile;
        Ok(Self {
            rule,
            corner,
            running,
            is_free,
            pace,
            spent: 0.0,
            lost: 0.0,
            hashed: 0.0,
            measured: 0.0,
            reviewed: meter.done(),
            landmark: Landmark::default(),
        })
    }

    fn allowance(&self, meter: &Meter) -> f64 {
        if self.is_free {
            ALLOWANCE * (self.spent + self.pace * meter.left() as f64)
        } else {
            f64::INFINITY
        }
    }

    /// Measures the cost of a step on tiles by trying a few, if that is cheap beside what HashLife
    /// has cost. That cost falls as a chaotic pattern settles.
    fn measure_pace(&mut self, steps_to_a_frame: u128, meter: &mut Meter) -> Result<()> {
        let world = self.world();
        let leaves = world
            .bounds()
            .map_or(0.0, |bounds| world.tree().leaves_within(bounds));
        let is_cheap = CHANGE_COST + CHANGE_COST_A_TILE * leaves < ALLOWANCE * self.hashed;
        let Some(mut tiles) = is_cheap
            .then(|| tiled(&world, &self.rule, self.corner, meter))
            .flatten()
        else {
            return Ok(());
        };
        // Tiles fall asleep after two steps.
        for _ in 0..4 {
            tiles.cost = 0.0;
            tiles.step(meter)?;
        }
        self.pace = tiles.cost + snapshot_cost(&tiles) / steps_to_a_frame as f64;
        Ok(())
    }
}

impl Engine for Switch {
    /// Advances by up to `most` steps, and then changes engines if it is time.
    fn go_on(&mut self, most: u128, meter: &mut Meter) -> Result<()> {
        let pace = self.pace;
        let spare = self.allowance(meter) - self.lost;
        let steps_since = |meter: &Meter| (meter.done() - self.reviewed) as f64;
        match &mut self.running {
            Running::Tiles(tiles) => {
                let end = meter.done() + most;
                tiles.go_on(most, meter)?;
                if self.rule.grid.is_some() {
                    self.landmark
                        .skip_repeats(tiles, end - meter.done(), meter)?;
                }
                let change = CHANGE_COST + CHANGE_COST_A_TILE * tiles.len() as f64;
                if tiles.cost < change / 4.0 {
                    return Ok(());
                }
                let cost = std::mem::take(&mut tiles.cost);
                let is_crowded = tiles.len() * TILE_BYTES * 4 > meter.room() as usize;
                (self.pace, self.spent) = (cost / steps_since(meter), self.spent + cost);
                if self.is_free
                    && !is_crowded
                    && self.allowance(meter) > 2.0 * self.lost + 8.0 * change
                {
                    let world = self.world();
                    self.running = Running::Hash(hashed(&world.tree(), &self.rule, self.corner));
                    self.lost += change;
                }
            }
            Running::Hash(hash) => {
                let fits =
                    hash.leap(most, |steps| spare + pace * steps as f64, meter)? == Room::Enough;
                let cost = std::mem::take(&mut hash.cost);
                let on_tiles = pace * steps_since(meter);
                (self.spent, self.lost) = (
                    self.spent + on_tiles,
                    (self.lost + cost - on_tiles).max(0.0),
                );
                self.hashed += cost;
                if fits
                    && self.is_free
                    && self.hashed > 2.0 * self.measured + CHANGE_COST / ALLOWANCE
                {
                    self.measured = self.hashed;
                    self.measure_pace(most, meter)?;
                }
                if !fits || self.lost > self.allowance(meter) {
                    let tiles = self
                        .is_free
                        .then(|| tiled(&self.world(), &self.rule, self.corner, meter))
                        .flatten();
                    self.is_free = fits && tiles.is_some();
                    match tiles {
                        Some(tiles) => self.running = Running::Tiles(tiles),
                        None if fits => {}
                        None => return meter.run_out(),
                    }
                }
            }
        }
        self.reviewed = meter.done();
        Ok(())
    }

    fn forget_futures(&mut self) {
        if let Running::Hash(hash) = &mut self.running {
            hash.collect_if_large();
        }
    }

    fn world(&mut self) -> World {
        match &mut self.running {
            Running::Tiles(tiles) => {
                tiles.cost += snapshot_cost(tiles);
                World::Planes(tiles.snapshot())
            }
            Running::Hash(hash) => World::Tree(hash.tree().into()),
        }
    }
}

fn snapshot_cost(tiles: &TileEngine) -> f64 {
    3.0 * TILE_COST * tiles.len() as f64
}

/// A tile engine for `world`, or `None` if that is too large or too far out.
fn tiled(world: &World, rule: &Rule, corner: [i128; 2], meter: &Meter) -> Option<Box<TileEngine>> {
    let is_near = |cell: [i128; 2]| cell.iter().all(|at| at.abs() <= NEAR);
    let plane = world.flat(meter.room() / 2).filter(|_| is_near(corner))?;
    TileEngine::new(&plane, rule, corner.map(|at| at as i64), meter)
        .ok()
        .map(Box::new)
}

fn hashed(tree: &Tree, rule: &Rule, corner: [i128; 2]) -> Box<HashLife> {
    Box::new(HashLife::new(
        tree,
        rule,
        rule.grid.map(|grid| Border::new(grid, corner)),
    ))
}

fn check_inside(bounds: Region, grid: BoundedGrid, [left, top]: [i128; 2]) -> Result<()> {
    if grid.holds([bounds.x() - left, bounds.y() - top])
        && grid.holds([bounds.right() - 1 - left, bounds.bottom() - 1 - top])
    {
        return Ok(());
    }
    let [width, height] = grid.sides;
    Err(Error::input(format!(
        "the pattern, of {}x{} cells, reaches outside its rule's {width}x{height} grid",
        bounds.width(),
        bounds.height()
    ))
    .remedy(words!("give a larger one with {}", RULE)))
}
