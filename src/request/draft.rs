//! A request on its way to a composition: what every subject shares.

use std::path::Path;
use std::time::Duration;

use super::relevance::Need;
use super::{Composition, Counting, Request, Subject, Targets, identity};
use crate::export::{Format, Output};
use crate::model::setting::{
    COUNT, DELAY, EVERY, FORMAT, FPS, FROM, LANDSCAPE, LIVE, OUTPUT, PAPER, SAVE_RULES, SHOW,
    STATS, TO_REGION,
};
use crate::model::{Animation, Error, Job, Palette, Region, Result, Steps};
use crate::render::{Purpose, Size, Theme};

pub struct Draft<'r, 'a> {
    pub request: &'r Request,
    pub job: &'a Job,
    pub made: Composition<'a>,
}

impl<'r, 'a> Draft<'r, 'a> {
    /// Checks the shared settings and the output names. Any solution is the last destination.
    pub fn new(request: &'r Request, job: &'a Job) -> Result<Self> {
        let mut draft = Self {
            request,
            job,
            made: Composition::new(request.whole_output()?),
        };
        for path in request.usual_paths() {
            draft.made.add_our_own(Path::new(path))?;
        }
        for path in request.named_paths()? {
            draft.made.add(path, request.targets.format)?;
        }
        if !matches!(request.subject, Subject::Life(_)) && draft.saves_a_pattern() {
            return Err(Error::parameter(
                "RLE and macrocell files hold a step of Life; for other cells, write .txt",
            ));
        }
        draft.check_relevance()?;
        draft.made.output.check()?;
        draft.made.protect(request.asset_paths())?;
        draft.made.output = request.load_assets(draft.made.output, job)?;
        let appearance = &draft.made.output.appearance;
        if appearance.is_live && request.to_region.is_none() {
            return Err(Error::parameter(format!(
                "{LIVE} lets the steps run during a flight; add {TO_REGION}"
            )));
        }
        if (appearance.size() != Size::Usual || appearance.paper.is_some())
            && !draft.has(Need::Pixels)
            && draft.has(Need::Pages)
        {
            job.note("text has one character a cell, whatever the scale, size or paper");
        }
        if draft.chooses_unseen_steps() && request.to_region.is_some() {
            return Err(Error::parameter(format!(
                "{TO_REGION} flies over the last step alone; add {LIVE}, or leave out {FROM} and \
                 {EVERY}"
            )));
        }
        if draft.chooses_unseen_steps() {
            job.note(format!(
                "{FROM} and {EVERY} leave the last step as it is; a .gif, a name with %d or \
                 {STATS} has the others"
            ));
        }
        Ok(draft)
    }

    pub fn finish(mut self) -> Result<Composition<'a>> {
        if let Some(frames) = &self.made.frames {
            if self.made.output.appearance.is_live
                && self
                    .made
                    .outputs()
                    .all(|(frames, _)| frames.frame_count() == 1)
            {
                self.job.note(format!(
                    "{LIVE} changes nothing, since there is only one step"
                ));
            }
            let bounds = frames
                .plan()
                .bounds
                .filter(|_| self.request.to_region.is_some_and(|to| to.corner.is_none()));
            let destination =
                self.flight_destination(frames.plan().focus.unwrap_or(frames.region()))?;
            self.made.output.appearance.destination =
                destination.map(|to| bounds.map_or(to, |it| to.moved_into(it)));
        }
        if self
            .made
            .outputs()
            .any(|(_, to)| to.format == Format::DeepZoom)
        {
            self.made.output.identity = identity::of(self.request, &self.made);
        }
        Ok(self.made)
    }

    fn chooses_unseen_steps(&self) -> bool {
        let Request {
            from,
            every,
            targets,
            ..
        } = self.request;
        let is_searched = matches!(&self.request.subject, Subject::Life(life) if life.period);
        from.filter(|_| !is_searched).or(*every).is_some()
            && targets.counts != Some(Counting::EachStep)
            && !self.draws_every_step()
    }

    /// The chosen steps up to `last`.
    pub fn steps(&self, last: u128) -> Result<Steps> {
        Steps::new(
            self.request.from.unwrap_or(0),
            self.request.every.unwrap_or(1),
            last,
        )
    }

    /// Those of `steps` that are counted.
    pub fn counted(&self, steps: Steps) -> Option<Steps> {
        self.request.targets.counts.map(|counts| match counts {
            Counting::LastStep => Steps::only(steps.last()),
            Counting::EachStep => steps,
        })
    }

    pub fn saves_a_pattern(&self) -> bool {
        self.made
            .destinations
            .iter()
            .any(|to| to.format.notation().is_some())
    }

    /// Whether any step but the last is drawn.
    pub fn draws_every_step(&self) -> bool {
        let moves = self.request.targets.show
            || self
                .made
                .destinations
                .iter()
                .any(|to| to.purpose() != Purpose::Still);
        moves && (self.request.to_region.is_none() || self.made.output.appearance.is_live)
    }

    /// The palette for a subject that was given none.
    pub fn usual_palette(&self) -> Option<Palette> {
        self.made.output.appearance.theme.map(Theme::palette)
    }

    pub fn cropped(&self, animation: Animation) -> Result<Animation> {
        match self.request.region {
            Some(region) => animation.crop(region.placed(animation.region().center())?),
            None => Ok(animation),
        }
    }

    /// Where a flight from `region` ends, if there is one.
    pub fn flight_destination(&self, region: Region) -> Result<Option<Region>> {
        self.request
            .to_region
            .map(|to| to.placed(region.center()))
            .transpose()
    }
}

impl Request {
    /// The output, with the settings that it has no field for worked in.
    fn whole_output(&self) -> Result<Output> {
        let mut output = self.output.clone();
        if self.landscape {
            let paper = output
                .appearance
                .paper
                .ok_or_else(|| Error::parameter(format!("{LANDSCAPE} needs {PAPER}")))?;
            output = output.paper(paper.landscape());
        }
        match self.fps {
            Some(_) if output.timing.delay.is_some() => Err(Error::parameter(format!(
                "{FPS} and {DELAY} both set the pace; give one"
            ))),
            Some(fps) if !(1e-4..=1e6).contains(&fps) => Err(Error::parameter(format!(
                "{FPS} must be from 0.0001 to 1,000,000"
            ))),
            Some(fps) => Ok(output.delay(Duration::from_secs_f64(1.0 / fps))),
            None => Ok(output),
        }
    }

    /// The subject's own files, which are written if nothing else is asked for.
    fn usual_paths(&self) -> &'static [&'static str] {
        let Targets { paths, format, .. } = &self.targets;
        if !paths.is_empty() || format.is_some() || self.prints() || self.listing().is_some() {
            return &[];
        }
        match &self.subject {
            Subject::Fractal(fractal) if fractal.zoom_loop => &["output/fractal-zoom.gif"],
            Subject::Fractal(_) => &["output/fractal.gif", "output/fractal/frame-%02d.png"],
            Subject::Life(_) => &["output/life.gif"],
            Subject::Maze(_) => &["output/maze.png"],
            Subject::Frames(_) => &["output/frames.gif"],
        }
    }

    fn prints(&self) -> bool {
        self.targets.counts.is_some() || self.targets.show
    }

    /// Where the rulebook is saved.
    fn listing(&self) -> Option<&Path> {
        if let Subject::Fractal(fractal) = &self.subject {
            fractal.save_rules.as_deref()
        } else {
            None
        }
    }

    /// The outputs that the user named, with any solution last.
    fn named_paths(&self) -> Result<Vec<&Path>> {
        let Targets { paths, format, .. } = &self.targets;
        let prints = self.prints();
        if prints && self.listing() == Some(Path::new("-")) {
            return Err(Error::parameter(format!(
                "{SAVE_RULES} - cannot share standard output with {COUNT}, {STATS} or {SHOW}; \
                 name a file"
            )));
        }
        let solution = if let Subject::Maze(maze) = &self.subject {
            maze.solution.as_deref()
        } else {
            None
        };
        let all: Vec<&Path> = paths.iter().map(AsRef::as_ref).chain(solution).collect();
        if all.is_empty() && format.is_some() {
            return Err(Error::parameter(format!(
                "{FORMAT} needs {OUTPUT}; use {OUTPUT} - for standard output"
            )));
        }
        if prints && all.contains(&Path::new("-")) {
            return Err(Error::parameter(format!(
                "{OUTPUT} - cannot share standard output with {COUNT}, {STATS} or {SHOW}; name a \
                 file"
            )));
        }
        Ok(all)
    }
}
