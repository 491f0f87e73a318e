//! Users' dots, lines and arrows, which wait in a spool beside their frames.
//!
//! [`Layers`] collects them, from a recorder or from [`files`]. What must hold for the whole run,
//! such as the size of a dot and the scale of the arrows, is settled when all are in. They then
//! wrap the finished frames.

pub mod files;
mod matching;
mod record;
mod series;
mod trails;

use std::sync::Arc;

use self::record::{FrameLayers, place_arrows};
pub use self::record::{GivenLayer, Vectors};
pub use self::series::PlotFile;
use self::trails::Trails;
use super::reel::{Placement, Recorded, Stored};
use super::spool::Records;
use crate::model::{
    Arrow, Color, Error, Frame, Job, Key, Layer, Place, Region, Result, Sample, grouped, is_placed,
    rounded, words,
};
use crate::settings::DOT_TRAILS;

/// Arrows reach full length at this many times their mean, so that a few huge ones do not shrink
/// all the others.
const FULL_AT: f64 = 3.0;

/// The layers of all the frames so far.
pub struct Layers {
    /// A record of [`FrameLayers`] for each frame, up to the last that has any.
    frames: Records,
    /// The colours of dots and of lines, in the order of their first use.
    samples: Vec<Sample>,
    /// The most dots in one frame.
    crowd: usize,
    magnitudes: Magnitudes,
    /// The first place that lies well outside its grid, and its frame.
    stray: Option<(Place, usize)>,
}

/// What has been seen of the arrows that have a length.
#[derive(Default)]
struct Magnitudes {
    count: u64,
    sum: f64,
    greatest: f64,
}

impl Magnitudes {
    fn add(&mut self, arrows: impl Iterator<Item = Arrow>) {
        for magnitude in arrows.map(|arrow| arrow.magnitude()).filter(|&it| it > 0.0) {
            self.count += 1;
            self.sum += magnitude;
            self.greatest = self.greatest.max(magnitude);
        }
    }

    fn full(&self) -> f64 {
        self.greatest.min(FULL_AT * self.sum / self.count as f64)
    }

    /// What the longest arrow stands for.
    fn sample(&self) -> Option<Sample> {
        let full = rounded(self.full(), 3);
        match self.count {
            0 => None,
            _ if self.full() < self.greatest => Some(Sample::Arrows(format!("{full} or more"))),
            _ => Some(Sample::Arrows(format!("up to {full}"))),
        }
    }
}

/// Refuses a field of arrows that does not have a vector for each cell of a frame of this `size`.
/// A list of places has no size.
pub fn check_layers(layers: &[GivenLayer], size: Option<(usize, usize)>) -> Result<()> {
    for layer in layers {
        let GivenLayer::Arrows(Vectors::Field { width, vectors }) = layer else {
            continue;
        };
        let height = vectors.len() / width.max(&1);
        let Some((columns, rows)) = size else {
            let fault = "the arrows are a grid, and the frame is a list of places";
            return Err(Error::input(fault).remedy("give each arrow its place"));
        };
        if (*width, height) != (columns, rows) {
            return Err(Error::input(format!(
                "the arrows have {height} rows of {width}, and the frame has {rows} rows of {columns}"
            )));
        }
    }
    Ok(())
}

impl Layers {
    pub fn new(job: &Job) -> Self {
        Self {
            frames: Records::new(job),
            samples: Vec::new(),
            crowd: 0,
            magnitudes: Magnitudes::default(),
            stray: None,
        }
    }

    /// Adds the layers of frame `index`, whose run showed frame `previous` before it. A grid has a
    /// `size`.
    pub fn push(
        &mut self,
        index: usize,
        previous: Option<usize>,
        layers: Vec<GivenLayer>,
        size: Option<(usize, usize)>,
    ) -> Result<()> {
        if layers.is_empty() {
            return Ok(());
        }
        let mut dots = 0;
        for layer in &layers {
            match layer {
                GivenLayer::Dots(color, places) => {
                    dots += places.iter().filter(|place| is_placed(place)).count();
                    self.see(Sample::Dots(*color), places, index, size);
                }
                GivenLayer::Line(color, places) => {
                    self.see(Sample::Line(*color), places, index, size);
                }
                GivenLayer::Arrows(vectors) => self.magnitudes.add(vectors.arrows()),
            }
        }
        self.crowd = self.crowd.max(dots);
        while self.frames.len() < index {
            self.frames.push(&[])?;
        }
        self.frames
            .push(&FrameLayers { previous, layers }.to_bytes())
    }

    fn see(
        &mut self,
        sample: Sample,
        places: &[Place],
        index: usize,
        size: Option<(usize, usize)>,
    ) {
        if !self.samples.contains(&sample) {
            self.samples.push(sample);
        }
        if let (None, Some((width, height))) = (self.stray, size) {
            let is_outside = |at: f64, cells: usize| !(-1.5..=cells as f64 + 0.5).contains(&at);
            let is_stray = |&&[x, y]: &&Place| is_outside(x, width) || is_outside(y, height);
            let stray = places
                .iter()
                .filter(|place| is_placed(place))
                .find(is_stray);
            self.stray = stray.map(|&place| (place, index));
        }
    }

    /// `reel` under these layers. Dots leave trails of `trail_length` frames.
    pub fn over(self, reel: Recorded, trail_length: usize, job: &Job) -> Result<Recorded> {
        if self.frames.len() == 0 {
            return Ok(reel);
        }
        if let Some(([x, y], index)) = self.stray {
            let [x, y] = [x, y].map(|at| rounded(at, 6));
            let cause = words!(
                "dots and lines outside their frames are cut off, from ({x}, {y}) in frame {}",
                grouped(index)
            );
            job.note(cause.remedy("a place is (x, y) in cells, with the column first"));
        }
        let mut plan = reel.plan.clone();
        plan.has_layers = true;
        let key: &mut Key = Arc::make_mut(plan.key.get_or_insert_default());
        key.layers.extend(self.samples.iter().cloned());
        key.layers.extend(self.magnitudes.sample());

        let trails = match trail_length {
            0 => None,
            length => Some(Trails::new(&self, &reel, length, job)?),
        };
        let first_step = reel.first_step;
        let layered = Layered {
            frames: reel.stored,
            layers: self,
            trails,
        };
        let mut layered = Recorded::of(plan, layered);
        layered.first_step = first_step;
        Ok(layered)
    }

    /// The layers of frame `index`, in the canvas's coordinates.
    fn placed(&self, index: usize, placement: &Placement) -> Result<PlacedLayers> {
        let record = match index < self.frames.len() {
            true => self.frames.get(index)?,
            false => Vec::new(),
        };
        let given = FrameLayers::from_bytes(&record);
        let on_canvas = |places: Vec<Place>| {
            let moved = places.into_iter().map(|place| placement.of_place(place));
            moved.collect()
        };
        let place_layer = |layer| match layer {
            GivenLayer::Dots(color, places) => Layer::Dots {
                color,
                places: on_canvas(places),
                crowd: self.crowd,
            },
            GivenLayer::Line(color, places) => Layer::Line {
                color,
                places: on_canvas(places),
            },
            GivenLayer::Arrows(vectors) => Layer::Arrows {
                arrows: place_arrows(&vectors, placement),
                full: self.magnitudes.full(),
            },
        };
        Ok(PlacedLayers {
            previous: given.previous,
            layers: given.layers.into_iter().map(place_layer).collect(),
        })
    }
}

/// The layers of one frame, as they are drawn.
struct PlacedLayers {
    /// The frame before this one in its run.
    previous: Option<usize>,
    layers: Vec<Layer>,
}

impl PlacedLayers {
    /// Each colour of dots, with its places.
    fn dots(&self) -> impl Iterator<Item = (Color, &[Place])> {
        self.layers.iter().filter_map(|layer| match layer {
            Layer::Dots { color, places, .. } => Some((*color, &places[..])),
            _ => None,
        })
    }
}

/// Says so if trails were asked for, and `reel` has no dots to leave any.
pub fn note_idle_trails(reel: &Recorded, trail_length: usize, job: &Job) {
    let mut samples = reel.plan.key.iter().flat_map(|key| &key.layers);
    if trail_length > 0 && !samples.any(|sample| matches!(sample, Sample::Dots(_))) {
        job.note(words!("{} changes nothing without dots", DOT_TRAILS));
    }
}

/// Frames with layers over all of their panels.
struct Layered {
    frames: Box<dyn Stored>,
    layers: Layers,
    trails: Option<Trails>,
}

impl Stored for Layered {
    fn frame(&self, index: usize, canvas: Region) -> Result<Frame> {
        let mut frame = self.frames.frame(index, canvas)?;
        let placement = self.placement(index, canvas)?;
        let mut layers = self.layers.placed(index, &placement)?.layers;
        if let Some(trails) = &self.trails {
            // All trails lie under all dots.
            let is_dots = |layer: &Layer| matches!(layer, Layer::Dots { .. });
            let first = layers.iter().position(is_dots).unwrap_or(layers.len());
            layers.splice(first..first, trails.of_frame(index, self.layers.crowd)?);
        }
        let layers: Vec<Arc<Layer>> = layers.into_iter().map(Arc::new).collect();
        for panel in &mut frame.panels {
            panel.layers.extend(layers.iter().cloned());
        }
        Ok(frame)
    }

    fn lit_count(&self, index: usize) -> Result<usize> {
        self.frames.lit_count(index)
    }

    fn caption(&self, index: usize) -> Result<String> {
        self.frames.caption(index)
    }

    fn placement(&self, index: usize, canvas: Region) -> Result<Placement> {
        self.frames.placement(index, canvas)
    }
}
