//! The data for the plot beside the cells: series of numbers over the steps of a run.

use std::borrow::Cow;
use std::sync::Arc;

use super::{
    Animation, BACKGROUND, Color, Content, Error, Fact, Grid, Job, Kind, Panel, Plan, Result,
    Window, grouped, words,
};
use crate::settings::{EVERY, PLOT_COUNTS, REGION};

/// More lines than this cannot be told apart.
const MOST_SERIES: usize = 24;
/// The most cells that are counted one by one, in all the frames together.
const MOST_CELLS: u128 = 10u128.pow(11);

/// The colours of series that have none, in turn. They are Tableau's ten, as in matplotlib.
const SERIES_COLORS: [u32; 10] = [
    0x1f77b4, 0xff7f0e, 0x2ca02c, 0xd62728, 0x9467bd, 0x8c564b, 0xe377c2, 0x7f7f7f, 0xbcbd22,
    0x17becf,
];

#[derive(Debug, Clone, Default)]
pub struct Plot {
    pub series: Vec<Series>,
    /// What the numbers count, if that is known.
    pub unit: Option<&'static str>,
    /// The steps that are marked. If there are none, the mark follows the frame.
    pub cursors: Vec<f64>,
}

/// One line of a plot.
#[derive(Debug, Clone)]
pub struct Series {
    /// The label of the panel that it belongs to, if there are several.
    pub run: Option<String>,
    pub name: String,
    /// The kind of cell whose colour it has, in place of `color`.
    pub swatch: Option<usize>,
    pub color: Color,
    /// Each is a step and a number. One that is not finite breaks the line.
    pub points: Vec<[f64; 2]>,
}

impl Plot {
    /// The points of the series of this name, which is added if it is new.
    pub fn points_of(&mut self, run: Option<&str>, name: &str) -> &mut Vec<[f64; 2]> {
        let is_it = |series: &Series| series.name == name && series.run.as_deref() == run;
        let index = self.series.iter().position(is_it);
        let index = index.unwrap_or_else(|| self.add(run, name));
        &mut self.series[index].points
    }

    fn add(&mut self, run: Option<&str>, name: &str) -> usize {
        let index = self.series.len();
        self.series.push(Series {
            run: run.map(String::from),
            name: name.into(),
            swatch: None,
            color: Color::hex(SERIES_COLORS[index % SERIES_COLORS.len()]),
            points: Vec::new(),
        });
        index
    }

    /// Refuses these names and their numbers, if they would make too many series.
    pub fn check_room_for(&self, numbers: &[(Cow<str>, f64)]) -> Result<()> {
        let is_new = |name: &str| self.series.iter().all(|series| series.name != name);
        let new = numbers.iter().filter(|(name, _)| is_new(name));
        Self::check_count(self.series.len() + new.count())
    }

    /// Gives each of these names its number at `step`.
    pub fn push(&mut self, step: usize, numbers: &[(Cow<str>, f64)]) {
        for (name, number) in numbers {
            self.points_of(None, name).push([step as f64, *number]);
        }
    }

    /// `None` if there is nothing to plot.
    pub fn finished(self) -> Option<Arc<Self>> {
        (!self.series.is_empty()).then(|| self.into())
    }

    /// Refuses a plot of this many series, if it could not be read.
    pub fn check_count(series: usize) -> Result<()> {
        if series > MOST_SERIES {
            let cause = format!(
                "the plot would have {} lines, past the limit of {MOST_SERIES}",
                grouped(series)
            );
            return Err(Error::limit(cause));
        }
        Ok(())
    }
}

impl Animation {
    /// The same frames beside a plot of how many cells of each kind they have, with a cursor at
    /// the frame.
    ///
    /// # Errors
    /// If the cells are numbers on a scale or are in full colour, or there are too many to count.
    pub fn plot_counts(&self) -> Result<Animation> {
        self.with_counts(|_| false, &Job::default())
    }

    /// A kind of cell that `is_named` is counted even if it is the background.
    pub(crate) fn with_counts(
        &self,
        is_named: impl Fn(&str) -> bool,
        job: &Job,
    ) -> Result<Animation> {
        let plan = self.plan();
        if plan.plot.is_some() {
            let cause = words!("these frames have a plot, and {} is another", PLOT_COUNTS);
            return Err(Error::parameter(cause).remedy("give one"));
        }
        let key = plan.key.as_deref();
        let has_scale = key.is_some_and(|key| key.bar.is_some());
        let is_users = plan.alphabet.is_some();
        if plan.is_drawing || ((plan.true_color || has_scale) && is_users) {
            return Err(nothing_to_count());
        }
        let kinds = counted_kinds(plan, is_named);
        let mut plot = if kinds.is_empty() || has_scale {
            self.count_lit_cells(job)?
        } else {
            self.count_kinds(&kinds, job)?
        };
        plot.unit = Some("cells");
        Ok(self.with_plan(Plan {
            plot: Some(plot.into()),
            recipe: None,
            ..plan.clone()
        }))
    }

    /// The step of frame `index`, as a plot has it.
    pub(crate) fn plotted_step(&self, index: usize) -> Result<f64> {
        if let Some(steps) = &self.plan().steps {
            return Ok(steps.numbers[index]);
        }
        Ok(self.number(index, Fact::Step)?.unwrap_or(index as f64))
    }

    /// A fact of frame `index` as a number, if the reel knows it.
    fn number(&self, index: usize, fact: Fact) -> Result<Option<f64>> {
        let text = self.reel().fact(index, fact)?;
        Ok(text.and_then(|text| text.replace(',', "").parse().ok()))
    }

    /// A world knows how many cells are lit, even where they are out of view.
    fn count_lit_cells(&self, job: &Job) -> Result<Plot> {
        let count = |index| {
            let lit = self.number(index, Fact::Count)?;
            Ok([self.plotted_step(index)?, lit.ok_or_else(nothing_to_count)?])
        };
        let mut plot = Plot::default();
        *plot.points_of(None, "lit cells") = job.collect_ordered(self.frame_count(), count)?;
        Ok(plot)
    }

    fn count_kinds(&self, kinds: &[&Kind], job: &Job) -> Result<Plot> {
        let plan = self.plan();
        let runs = match plan.compares {
            true => plan.panels.0 * plan.panels.1,
            false => 1,
        };
        Plot::check_count(runs * kinds.len())?;
        if plan.canvas.area().saturating_mul(plan.frames as u128) > MOST_CELLS {
            let cause = words!(
                "{} is limited to {} cells in all",
                PLOT_COUNTS,
                grouped(MOST_CELLS)
            );
            return Err(Error::limit(cause)
                .remedy(words!("choose a smaller {}", REGION))
                .remedy(words!("use {}", EVERY)));
        }
        let count_frame = |index| {
            let panels = self.reel().frame(index)?.panels;
            let counts = panels.iter().map(|panel| PanelCounts::of(panel, plan, job));
            let counts = counts.collect::<Result<Vec<_>>>()?;
            Ok((self.plotted_step(index)?, counts))
        };
        let mut plot = Plot::default();
        let stage = job.stage("counting cells", Some(plan.frames as u64));
        job.map_ordered(plan.frames, count_frame, |(step, panels)| {
            // Panels that are no runs of their own are the slices of one.
            for run in panels.chunks(panels.len() / runs) {
                let label = run[0].label.as_deref().filter(|_| runs > 1);
                for kind in kinds {
                    let count: u64 = run.iter().map(|panel| panel.counts[kind.swatch]).sum();
                    plot.points_of(label, &kind.name).push([step, count as f64]);
                }
            }
            stage.advance(1)
        })?;
        // Several runs have the same kinds of cell, so their lines need other colours.
        if runs == 1 {
            for (series, kind) in plot.series.iter_mut().zip(kinds) {
                series.swatch = Some(kind.swatch);
            }
        }
        Ok(plot)
    }
}

/// The kinds of cell in the key, without any that is only the room around the others.
fn counted_kinds(plan: &Plan, is_named: impl Fn(&str) -> bool) -> Vec<&Kind> {
    let kinds = plan.key.as_ref().map_or(&[][..], |key| &key.kinds);
    let is_room = |kind: &Kind| {
        let is_blank = matches!(&kind.name[..], "." | "space") || plan.bounds.is_none();
        kind.swatch == usize::from(BACKGROUND) && (is_blank || kinds.len() == 2)
    };
    let is_counted = |kind: &&Kind| is_named(&kind.name) || !is_room(kind);
    kinds.iter().filter(is_counted).collect()
}

/// How many cells of one panel have each swatch.
struct PanelCounts {
    label: Option<String>,
    counts: [u64; 256],
}

impl PanelCounts {
    fn of(panel: &Panel, plan: &Plan, job: &Job) -> Result<Self> {
        let Content::Cells(source) = &panel.content else {
            return Err(nothing_to_count());
        };
        let mut counts = [0; 256];
        let (blocks, block_at) = Window::blocks_of(plan.cells(plan.units(panel.view)));
        for block in 0..blocks {
            job.check()?;
            for swatch in Grid::capture(&**source, block_at(block)).cells {
                counts[usize::from(swatch)] += 1;
            }
        }
        let label = panel.label.clone();
        Ok(Self { label, counts })
    }
}

fn nothing_to_count() -> Error {
    let cause = words!("{} needs a few kinds of cell to count", PLOT_COUNTS);
    Error::parameter(cause).remedy("for numbers on a scale or for cubes, plot a series of your own")
}
