//! A montage: several steps of a run as the panels of one picture.

use std::sync::Arc;

use super::{Animation, Error, Fact, Frame, Pace, Plan, Plot, Reel, Result, Steps, grouped};

/// More panels than this would be too small to read.
const MOST_PANELS: usize = 400;
/// Frames that grow past this many cells a side are fitted to a usual page, and not drawn with a
/// pixel for each cell of the largest.
const GROWN_SIDE: u128 = 600;
const USUAL_SIDE: usize = 800;

/// The steps that a montage shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Montage {
    /// So many, spread evenly from the first to the last.
    Spread(usize),
    /// These, in this order.
    Listed(Vec<u128>),
}

impl Montage {
    /// Fewer `steps` that still hold all that it shows, so that the others need not be made.
    pub fn among(&self, steps: Steps) -> Steps {
        match self {
            Self::Spread(count) => {
                let gaps = (*count as u128 - 1).max(1);
                let thinned = steps.thinned((steps.count() - 1).div_ceil(gaps).max(1));
                if thinned.count() == *count as u128 {
                    thinned
                } else {
                    steps
                }
            }
            Self::Listed(listed) => {
                let first = steps.nth(0);
                let stride = steps.nth(1) - first;
                let offsets = listed.iter().map(|step| step.saturating_sub(first));
                let common = offsets.fold(0, num_integer::gcd);
                steps.thinned((common / stride.max(1)).max(1))
            }
        }
    }

    /// The index in `frames` of each panel.
    fn indices(&self, frames: &Animation) -> Result<Vec<usize>> {
        let last = frames.frame_count() - 1;
        let listed = match self {
            Self::Spread(1) => return Ok(vec![last]),
            Self::Spread(count) => {
                let gaps = (count - 1).min(last);
                let nearest = |panel: usize| (panel * last + gaps / 2) / gaps.max(1);
                return Ok((0..=gaps).map(nearest).collect());
            }
            Self::Listed(listed) => listed,
        };
        let own_steps = frames.plan().steps.as_deref();
        let step_of = |index: usize| match own_steps {
            Some(steps) => steps.numbers[index].to_string(),
            None => frames.reel().step(index).to_string(),
        };
        let index_of = |step: &u128| {
            let step = step.to_string();
            let found = (0..=last).find(|&index| step_of(index) == step);
            found.ok_or_else(|| {
                let [from, to] = [0, last].map(step_of);
                let cause = format!("there is no step {step} among those from {from} to {to}");
                Error::parameter(cause)
            })
        };
        listed.iter().map(index_of).collect()
    }
}

impl Animation {
    /// One picture of `count` frames, spread evenly from the first to the last, each under its
    /// caption or its step. For other frames, [select](Animation::select_frames) them first.
    ///
    /// ```
    /// let steps = gridreel::Fractal::builtin("carpet")?.animation(3)?;
    /// assert_eq!(steps.montage(4)?.frame_count(), 1);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `count` is 0, or there would be over 400 panels.
    pub fn montage(&self, count: usize) -> Result<Animation> {
        if count == 0 {
            return Err(Error::parameter("a montage needs at least one frame"));
        }
        self.montage_of(&Montage::Spread(count), |_| Ok(None))
    }

    /// `caption` gives any label that the user asks for, by the frame's index.
    pub(crate) fn montage_of(
        &self,
        montage: &Montage,
        caption: impl Fn(usize) -> Result<Option<String>>,
    ) -> Result<Animation> {
        let indices = montage.indices(self)?;
        let runs = self.reel().frame(0)?.panels.len();
        check_panels(runs * indices.len())?;
        let mut rows = vec![Vec::new(); runs];
        for &index in &indices {
            let label = match caption(index)?.filter(|text| !text.is_empty()) {
                Some(label) => label,
                None => self.usual_label(index)?,
            };
            for (row, mut panel) in rows.iter_mut().zip(self.reel().frame(index)?.panels) {
                panel.label = Some(match &panel.label {
                    Some(run) => format!("{run}\n{label}"),
                    None => label.clone(),
                });
                row.push(panel);
            }
        }

        let own_steps = self.plan().steps.as_deref();
        let mut plan = Plan {
            frames: 1,
            panels: (indices.len(), runs),
            compares: true,
            is_captioned: false,
            pace: Pace::default(),
            marks: Vec::new(),
            recipe: None,
            data: None,
            steps: own_steps.map(|steps| steps.picked(&indices[..1]).into()),
            ..self.plan().clone()
        };
        if plan.sizing.grows && plan.canvas.width().max(plan.canvas.height()) > GROWN_SIDE {
            plan.sizing.usual_side.get_or_insert(USUAL_SIDE);
        }
        if let Some(plot) = &mut plan.plot {
            let steps = indices.iter().map(|&index| self.plotted_step(index));
            Arc::<Plot>::make_mut(plot).cursors = steps.collect::<Result<_>>()?;
        }
        let panels = rows.concat();
        Ok(Animation::new(Sheet {
            frame: Frame { panels },
            plan,
        }))
    }

    /// The caption that the caller gave frame `index`, or else its step.
    fn usual_label(&self, index: usize) -> Result<String> {
        let own = match self.plan().is_captioned {
            true => self.caption(index)?,
            false => String::new(),
        };
        if !own.is_empty() {
            return Ok(own);
        }
        Ok(match &self.plan().steps {
            Some(steps) => format!("{} {}", steps.name, steps.numbers[index]),
            None => format!("step {}", grouped(self.reel().step(index))),
        })
    }
}

/// Refuses more panels than a page can show.
pub fn check_panels(count: usize) -> Result<()> {
    if count > MOST_PANELS {
        let cause = format!(
            "{} panels are past the limit of {MOST_PANELS}",
            grouped(count)
        );
        return Err(Error::limit(cause));
    }
    Ok(())
}

/// The one frame of a montage.
struct Sheet {
    frame: Frame,
    plan: Plan,
}

impl Reel for Sheet {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, _index: usize) -> Result<Frame> {
        Ok(self.frame.clone())
    }

    /// The labels say it all, so the page has no caption of its own.
    fn fact(&self, _index: usize, _fact: Fact) -> Result<Option<String>> {
        Ok(None)
    }
}
