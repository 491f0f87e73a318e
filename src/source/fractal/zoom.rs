//! A zoom into the fractal that loops, and so seems never to end.
//!
//! Some kind of block holds a copy of itself, a few generations on. Shrinking the block onto that
//! copy leaves one point where it is, and a zoom on that point ends where it began. The detail must
//! repeat too, so each generation fades in as its cells grow past a pixel: what is drawn then
//! depends on the scale alone.

use std::sync::Arc;
use std::time::Duration;

use super::growth::{Growth, Tiling};
use super::rulebook::Rulebook;
use super::step;
use crate::model::{
    Axis, Content, Error, Fact, Filter, Frame, Pace, Panel, Plan, Position, Reel, Result, Sizing,
    Source, Span, Tint, View, Window,
};

/// The most that one lap may magnify.
const LONGEST_LAP: u128 = 10u128.pow(18);
/// The view is at least so many cells wide, so that it has more of them than any output has pixels.
const LEAST_CELLS: u128 = 1 << 24;
/// A generation starts to fade in when its cells are so many pixels wide.
const FINEST: f64 = 1.25;
const USUAL_SIDE: usize = 324;
const SECONDS_TO_TRIPLE: f64 = 2.0;
pub const DELAY: Duration = Duration::from_millis(40);

/// Where a block lies within one of an earlier generation.
#[derive(Debug, Clone, Copy)]
struct Place {
    generations: u32,
    /// In blocks of its own size.
    x: u128,
    y: u128,
    side: u128,
}

impl Place {
    fn child(self, at: usize, factor: usize) -> Self {
        let x = (at % factor) as u128;
        let y = (at / factor) as u128;
        let factor = factor as u128;
        Self {
            generations: self.generations + 1,
            x: self.x * factor + x,
            y: self.y * factor + y,
            side: self.side * factor,
        }
    }

    /// The point that stays put, from 0 to 1 each way.
    fn fixed_point(self) -> [f64; 2] {
        [self.x, self.y].map(|at| at as f64 / (self.side - 1) as f64)
    }

    /// How poor a zoom into this place is. A short lap into the middle costs least.
    fn cost(self) -> f64 {
        let [x, y] = self.fixed_point();
        (x - 0.5).hypot(y - 0.5) + 0.2 * (self.side as f64).ln()
    }
}

/// The best copy of `kind` within itself. Each generation keeps only the best place of each kind.
fn best_copy(tiling: &Tiling, kind: usize) -> Option<Place> {
    let mut best = None;
    let mut places = vec![None; tiling.recurring];
    places[kind] = Some(Place {
        generations: 0,
        x: 0,
        y: 0,
        side: 1,
    });
    for _ in 0..LONGEST_LAP.ilog(tiling.factor as u128) {
        let mut next = vec![None; tiling.recurring];
        for (parent, place) in places.iter().enumerate() {
            let Some(place) = place else { continue };
            for (at, &child) in tiling.children_of(parent).iter().enumerate() {
                keep_cheaper(
                    &mut next[usize::from(child)],
                    place.child(at, tiling.factor),
                );
            }
        }
        places = next;
        if let Some(copy) = places[kind] {
            keep_cheaper(&mut best, copy);
        }
        // A lap that is so much longer cannot cost less, wherever it leads.
        if let Some(best) = best
            && places.iter().flatten().all(|it| it.side > 64 * best.side)
        {
            break;
        }
    }
    best
}

fn keep_cheaper(best: &mut Option<Place>, place: Place) {
    if !best.is_some_and(|best| best.cost() <= place.cost()) {
        *best = Some(place);
    }
}

/// One lap, before it is cut into frames.
pub struct Lap {
    place: Place,
    layers: Arc<Layers>,
    steps: u64,
}

impl Lap {
    pub fn find(book: &Rulebook, growth: &Growth) -> Result<Self> {
        let tiling = growth.endless()?;
        let lap = |kind: usize| {
            let place = best_copy(tiling, kind)?;
            let layers = Layers::new(book, tiling, kind, place.side * LEAST_CELLS).ok()?;
            let evenness = layers.evenness();
            if evenness >= 1.0 {
                return None;
            }
            let lap = Self {
                place,
                layers: Arc::new(layers),
                steps: u64::from(place.generations) * tiling.faces.len() as u64,
            };
            Some((place.cost() + 0.3 * evenness, lap))
        };
        let laps = (0..tiling.recurring).filter_map(lap);
        let Some((_, cheapest)) = laps.min_by(|(one, _), (other, _)| one.total_cmp(other)) else {
            let cause = "no block of this fractal has detail and holds a copy of itself, so no \
                         zoom can loop";
            return Err(Error::input(cause).remedy("try another book or start"));
        };
        Ok(cheapest)
    }

    pub fn usual_duration(&self) -> Duration {
        Duration::from_secs_f64(SECONDS_TO_TRIPLE * (self.place.side as f64).log(3.0))
    }

    /// The side of the canvas, in cells.
    pub fn side(&self) -> u128 {
        self.layers.deepest().side
    }

    pub fn reel(self, plan: Plan) -> impl Reel {
        let sizing = Sizing {
            usual_side: Some(USUAL_SIDE),
            filter: Some(Filter::Area),
            ..Sizing::default()
        };
        let pace = Pace {
            delays: Some(vec![DELAY; plan.frames].into()),
            ..Pace::default()
        };
        Zoom {
            lap: self,
            plan: Plan {
                sizing,
                pace,
                ..plan
            },
        }
    }
}

struct Zoom {
    lap: Lap,
    plan: Plan,
}

impl Reel for Zoom {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        let Place { x, y, side, .. } = self.lap.place;
        let whole = self.plan.canvas.width();
        let length = whole as f64 * (side as f64).powf(-(index as f64) / self.plan.frames as f64);
        // Measured from the copy, so that rounding is a tiny share of the view however deep that
        // is.
        let copy = whole / side;
        let beyond = length - (whole / side) as f64;
        let span = |at: u128, fixed: f64| Span {
            start: Position::whole((at * copy) as i128) - Position::from_f64(beyond * fixed),
            length: Position::from_f64(length),
        };
        let [across, down] = self.lap.place.fixed_point();
        let view = View {
            x: span(x, across),
            y: span(y, down),
        };
        let content = Content::Cells(self.lap.layers.clone());
        Ok(Frame {
            panels: vec![Panel::new(content, view)],
        })
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        let caption = format!("period {} · zoom {}×", self.lap.steps, self.lap.place.side);
        Ok(if fact == Fact::Caption {
            Some(caption)
        } else {
            fact.of_step(index as u128)
        })
    }
}

/// Each generation of one block, from the first. Views are in the cells of the last.
struct Layers(Vec<Layer>);

struct Layer {
    source: Arc<dyn Source>,
    /// In its own cells.
    side: u128,
}

impl Layers {
    fn new(book: &Rulebook, tiling: &Tiling, kind: usize, least_side: u128) -> Result<Self> {
        let growth = Arc::new(Growth::new(book, tiling.faces[0][kind].clone()));
        let mut layers: Vec<Layer> = Vec::new();
        while layers.last().is_none_or(|layer| layer.side < least_side) {
            let step = layers.len() * tiling.faces.len();
            let (source, side) = step::source(&growth, step as u64)?;
            layers.push(Layer { source, side });
        }
        Ok(Self(layers))
    }

    fn deepest(&self) -> &Layer {
        &self.0[self.0.len() - 1]
    }

    /// The share of the commonest symbol, at a size that a screen shows.
    fn evenness(&self) -> f64 {
        let large_enough = self.0.iter().find(|layer| layer.side >= 64);
        let Layer { source, side } = large_enough.unwrap_or(self.deepest());
        let window = Window {
            x: 0,
            y: 0,
            width: *side as usize,
            height: *side as usize,
        };
        let mut cells = vec![0; window.area()];
        let mut counts = [0usize; 256];
        source.fill(window, &mut cells);
        for &cell in cells.iter() {
            counts[usize::from(cell)] += 1;
        }
        counts.into_iter().max().unwrap_or(0) as f64 / cells.len() as f64
    }

    /// The generation that is fading out at this scale, and the share of the way to the next.
    fn blend(&self, x: &Axis, y: &Axis) -> (usize, f64) {
        let finest_side =
            self.deepest().side as f64 / x.units_per_pixel().max(y.units_per_pixel()) / FINEST;
        let first = self.0[0].side as f64;
        let second = self.0[1].side as f64;
        let generation =
            ((finest_side / second).log(second / first)).clamp(0.0, (self.0.len() - 2) as f64);
        // Eased, so that brightness does not turn sharply where one fade hands over to the next.
        let share = generation.fract();
        (generation as usize, share * share * (3.0 - 2.0 * share))
    }

    /// The source of layer `index`, and the axes in its own cells.
    fn on_layer(&self, index: usize, x: &Axis, y: &Axis) -> (&dyn Source, Axis, Axis) {
        let Layer { source, side } = &self.0[index];
        let whole = self.deepest().side;
        (&**source, x.scaled(*side, whole), y.scaled(*side, whole))
    }
}

impl Source for Layers {
    fn fill(&self, window: Window, out: &mut [u8]) {
        self.deepest().source.fill(window, out);
    }

    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        let (source, x, y) = self.on_layer(self.blend(x, y).0 + 1, x, y);
        source.sample(&x, &y, out);
    }

    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        let (coarse, share) = self.blend(x, y);
        let mut finer = out.to_vec();
        for (index, pixels) in [(coarse, &mut *out), (coarse + 1, &mut finer[..])] {
            let (source, x, y) = self.on_layer(index, x, y);
            source.shade(&x, &y, tints, pixels);
        }
        for (pixel, finer) in out.iter_mut().zip(finer) {
            *pixel = *pixel * (1.0 - share) + finer * share;
        }
    }

    fn summarizes(&self) -> bool {
        true
    }
}
