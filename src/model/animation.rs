//! [`Animation`], the public type that wraps any [`Reel`] of frames.
//!
//! Cropping it, choosing some of its frames or limiting its colours gives a new reel that wraps the
//! old one. Those reels are here too.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{
    Content, Data, Error, Fact, Frame, Job, Notation, Picture, Plan, Reel, Region, Result, Steps,
    View,
};

/// A sequence of frames, ready to be written. It is cheap to clone, and draws nothing until an
/// output asks.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("fractal.gif");
/// let animation = gridreel::Fractal::builtin("carpet")?.animation(4)?;
/// assert_eq!(animation.frame_count(), 5);
/// animation.save(path)?;
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Clone)]
pub struct Animation {
    reel: Arc<dyn Reel>,
}

impl Animation {
    pub(crate) fn new(reel: impl Reel + 'static) -> Self {
        Self {
            reel: Arc::new(reel),
        }
    }

    pub(crate) fn reel(&self) -> &dyn Reel {
        &*self.reel
    }

    pub(crate) fn plan(&self) -> &Plan {
        self.reel.plan()
    }

    /// The number of frames, which is at least 1.
    pub fn frame_count(&self) -> usize {
        self.plan().frames
    }

    /// The cells that the frames show. Where frames differ in size, it is the largest.
    pub fn region(&self) -> Region {
        self.plan().canvas
    }

    /// Frame `index` as a picture.
    ///
    /// # Errors
    /// If there is no such frame.
    pub fn frame(&self, index: usize) -> Result<Picture> {
        if index >= self.frame_count() {
            return Err(Error::parameter(format!(
                "there is no frame {index}; the last is {}",
                self.frame_count() - 1
            )));
        }
        let mut plan = self.plan_for(&[index]);
        if plan.sizing.grows {
            plan.canvas = self.reel.frame(index)?.panels[0].view.cells();
            plan.bounds = plan.bounds.map(|bounds| {
                if bounds == self.region() {
                    plan.canvas
                } else {
                    bounds
                }
            });
        }
        Ok(Picture::new(Self::new(Chosen {
            whole: self.clone(),
            indices: vec![index],
            plan,
        })))
    }

    /// The same frames, showing only `region`. Where frames grow, as a fractal's do, `region` is in
    /// the cells of the largest, and the others show the same part of the picture.
    ///
    /// # Errors
    /// If `region` leaves the picture.
    pub fn crop(&self, region: Region) -> Result<Animation> {
        self.check_inside(region)?;
        Ok(Self::new(Cropped {
            whole: self.clone(),
            plan: Plan {
                canvas: region,
                marks: Vec::new(),
                recipe: None,
                data: None,
                ..self.plan().clone()
            },
        }))
    }

    /// Frames `range.start()`, `range.start() + every` and so on, and always frame `range.end()`.
    /// They keep their numbers in captions and in files' names.
    ///
    /// # Errors
    /// If the range is empty or goes past the last frame, or `every` is 0.
    pub fn select_frames(&self, range: RangeInclusive<usize>, every: usize) -> Result<Animation> {
        self.stride(Steps::new(
            *range.start() as u128,
            every as u128,
            *range.end() as u128,
        )?)
    }

    /// The line under frame `index`.
    pub(crate) fn caption(&self, index: usize) -> Result<String> {
        let own = self.reel.fact(index, Fact::Caption)?.unwrap_or_default();
        Ok(match self.plan().captions_region {
            true => format!("{own} · {}", self.region_at(index)?.in_caption()),
            false => own,
        })
    }

    /// The cells that frame `index` shows.
    pub(crate) fn region_at(&self, index: usize) -> Result<Region> {
        Ok(self.plan().units(self.reel.frame(index)?.panels[0].view))
    }

    pub(crate) fn check_inside(&self, region: Region) -> Result<()> {
        match self.plan().bounds {
            Some(bounds) if !bounds.encloses(region) => Err(Error::parameter(format!(
                "the region {region} reaches outside the picture, which is {bounds}"
            ))
            .remedy("move it or make it smaller")),
            _ => Ok(()),
        }
    }

    /// The frames whose indices are `steps`.
    pub(crate) fn stride(&self, steps: Steps) -> Result<Animation> {
        let last = self.frame_count() as u128 - 1;
        if steps.last() > last {
            return Err(Error::parameter(format!(
                "there is no step {}; the last is {last}",
                steps.last()
            )));
        }
        let indices: Vec<usize> = steps.iter().map(|index| index as usize).collect();
        Ok(Self::new(Chosen {
            whole: self.clone(),
            plan: self.plan_for(&indices),
            indices,
        }))
    }

    /// What an output that holds one picture shows.
    pub(crate) fn still(&self) -> Result<Animation> {
        match self.reel.still()? {
            Some(still) => Ok(still),
            None if self.frame_count() == 1 => Ok(self.clone()),
            None => Ok(self.frame(self.frame_count() - 1)?.into()),
        }
    }

    /// These frames with one palette for them all, if they have shades that stand in for their full
    /// colours.
    pub(crate) fn in_swatches(&self) -> Animation {
        if !self.plan().is_shaded {
            return self.clone();
        }
        let plan = Plan {
            true_color: false,
            is_shaded: false,
            ..self.plan().clone()
        };
        Self::new(Shaded {
            whole: self.clone(),
            plan,
        })
    }

    /// The same frames under another `plan`, which has as many.
    pub(crate) fn with_plan(&self, plan: Plan) -> Animation {
        Self::new(Chosen {
            whole: self.clone(),
            indices: (0..plan.frames).collect(),
            plan,
        })
    }

    fn plan_for(&self, indices: &[usize]) -> Plan {
        let mut plan = Plan {
            frames: indices.len(),
            ..self.plan().clone()
        };
        plan.pace.delays = plan
            .pace
            .delays
            .map(|delays| indices.iter().map(|&index| delays[index]).collect());
        plan.steps = plan.steps.map(|steps| steps.picked(indices).into());
        let pause = |(place, index)| Some((place, *self.plan().pace.pauses.get(index)?));
        plan.pace.pauses = indices.iter().enumerate().filter_map(pause).collect();
        plan
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation")
            .field("frames", &self.frame_count())
            .field("region", &self.region())
            .finish()
    }
}

struct Chosen {
    whole: Animation,
    indices: Vec<usize>,
    plan: Plan,
}

impl Reel for Chosen {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        self.whole.reel.frame(self.indices[index])
    }

    fn framed(&self, index: usize, part: View) -> Result<Frame> {
        match self.plan.canvas == self.whole.region() {
            true => self.whole.reel.framed(self.indices[index], part),
            false => Ok(self.frame(index)?.showing(part, self.plan.canvas)),
        }
    }

    fn changed(&self, one: usize, other: usize) -> Option<Region> {
        self.whole
            .reel
            .changed(self.indices[one], self.indices[other])
    }

    fn step(&self, index: usize) -> u128 {
        self.whole.reel.step(self.indices[index])
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        self.whole.reel.fact(self.indices[index], fact)
    }

    fn pattern(
        &self,
        index: usize,
        notation: Notation,
        job: &Job,
    ) -> Result<Option<Arc<dyn Data>>> {
        self.whole.reel.pattern(self.indices[index], notation, job)
    }
}

struct Shaded {
    whole: Animation,
    plan: Plan,
}

impl Reel for Shaded {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        let mut frame = self.whole.reel.frame(index)?;
        for panel in &mut frame.panels {
            if let Content::Colors(painter) = &panel.content
                && let Some(cells) = painter.in_swatches()
            {
                panel.content = Content::Cells(cells);
            }
        }
        Ok(frame)
    }

    fn step(&self, index: usize) -> u128 {
        self.whole.reel.step(index)
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        self.whole.reel.fact(index, fact)
    }
}

struct Cropped {
    whole: Animation,
    plan: Plan,
}

impl Reel for Cropped {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        self.framed(index, self.plan.canvas.into())
    }

    /// A crop of a frame that has shrunk may be too small to measure from.
    fn framed(&self, index: usize, part: View) -> Result<Frame> {
        self.whole.reel.framed(index, part)
    }

    fn changed(&self, one: usize, other: usize) -> Option<Region> {
        self.whole.reel.changed(one, other)
    }

    fn flown(&self, widths: &[f64]) -> Option<Vec<usize>> {
        self.whole.reel.flown(widths)
    }

    fn step(&self, index: usize) -> u128 {
        self.whole.reel.step(index)
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        self.whole.reel.fact(index, fact)
    }
}
