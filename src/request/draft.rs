//! A request on its way to a composition: the checks and the steps that every subject shares.

use std::path::Path;
use std::time::Duration;

use super::{Composition, Request, Subject, identity};
use crate::export::{Format, Output};
use crate::model::options::Need;
use crate::model::{Animation, Error, Job, Palette, Region, Result, Steps, any_of, words};
use crate::render::{Appearance, Purpose, Size, Theme};
use crate::settings::{
    COUNT, DELAY, EVERY, FORMAT, FPS, FROM, LANDSCAPE, LIVE, OUTPUT, PAPER, SAVE_RULES, SEED,
    SHARD, SHOW, STATS, TO_REGION,
};

pub struct Draft<'r, 'a> {
    pub request: &'r Request,
    pub job: &'a Job,
    /// What has been settled so far.
    pub made: Composition<'a>,
}

impl<'r, 'a> Draft<'r, 'a> {
    /// Checks the shared options and the outputs' names. Any solution is the last destination.
    pub fn new(request: &'r Request, job: &'a Job) -> Result<Self> {
        request.check_targets()?;
        let mut made = Composition::new(request.whole_output()?);
        made.is_shown = request.targets.show;
        for path in request.usual_paths() {
            made.add_our_own(Path::new(path))?;
        }
        for path in request.named_paths() {
            made.add(path, request.targets.format)?;
        }

        let mut draft = Self { request, job, made };
        if !matches!(request.subject, Subject::Life(_)) && draft.saves_a_pattern() {
            return Err(
                Error::parameter("RLE and macrocell files hold a step of Life")
                    .remedy("for other cells, write .txt"),
            );
        }
        draft.check_relevance()?;
        draft.made.output.check()?;
        draft.made.protect(request.asset_paths())?;
        draft.made.output = request.load_assets(draft.made.output, job)?;
        draft.check_steps_are_seen()?;
        draft.note_sizes_of_text();
        Ok(draft)
    }

    /// Adds what is only known once the subject has made its frames.
    pub fn finish(mut self) -> Result<Composition<'a>> {
        self.make_figure()?;
        if let Some(frames) = &self.made.frames {
            let has_one_step = self
                .made
                .outputs()
                .all(|(frames, _)| frames.frame_count() == 1);
            if self.appearance().is_live && has_one_step {
                self.job.note(words!(
                    "{} changes nothing, since there is only one step",
                    LIVE
                ));
            }
            self.made.output.appearance.destination = self.end_of_flight(frames)?;
        }
        if self
            .made
            .outputs()
            .any(|(_, to)| to.format == Format::DeepZoom)
        {
            let key = identity::of(self.request, &self.made, self.job);
            if key.is_none() && self.made.output.writing.is_sharded() {
                let cause = words!(
                    "piped input or a random {} may give each {} another picture",
                    SEED,
                    SHARD
                );
                return Err(Error::parameter(cause)
                    .remedy("name a file")
                    .remedy("name a seed"));
            }
            self.made.output.resume_key = key;
        }
        Ok(self.made)
    }

    pub fn appearance(&self) -> &Appearance {
        &self.made.output.appearance
    }

    /// Where the camera flies to over `frames`. A region that has no place is kept inside them.
    fn end_of_flight(&self, frames: &Animation) -> Result<Option<Region>> {
        let plan = frames.plan();
        let Some(end) = self.flight_destination(plan.focus.unwrap_or(frames.region()))? else {
            return Ok(None);
        };
        let has_place = self
            .request
            .scope
            .to_region
            .is_some_and(|to| to.corner.is_some());
        Ok(Some(match plan.bounds {
            Some(bounds) if !has_place => end.moved_into(bounds),
            _ => end,
        }))
    }

    /// Refuses or notes a choice of steps that no output would show.
    fn check_steps_are_seen(&self) -> Result<()> {
        let scope = &self.request.scope;
        if self.appearance().is_live && scope.to_region.is_none() {
            let fault = words!("{} lets the steps run during a flight", LIVE);
            return Err(Error::parameter(fault).remedy(words!("add {}", TO_REGION)));
        }
        // The search for a period begins at the first step, so that one matters in a still too.
        let is_searched = matches!(&self.request.subject, Subject::Life(life) if life.period);
        let chooses_steps = scope.every.is_some() || (scope.from.is_some() && !is_searched);
        if !chooses_steps || self.request.targets.stats || self.draws_every_step() {
            return Ok(());
        }
        if scope.to_region.is_some() {
            return Err(
                Error::parameter(words!("{} flies over the last step alone", TO_REGION))
                    .remedy(words!("add {}", LIVE))
                    .remedy(words!("leave out {} and {}", FROM, EVERY)),
            );
        }
        let cause = words!("{} and {} leave the last step as it is", FROM, EVERY);
        self.job.note(
            cause
                .remedy("write a .gif or a name with %d for the others")
                .remedy(words!("use {}", STATS)),
        );
        Ok(())
    }

    fn note_sizes_of_text(&self) {
        let appearance = self.appearance();
        let is_sized = appearance.size() != Size::Usual || appearance.paper.is_some();
        if is_sized && self.has(Need::Pages) && !self.has(Need::Pixels) {
            self.job
                .note("text has one character a cell, whatever the scale, size or paper");
        }
    }

    /// The chosen steps up to `last`.
    pub fn steps(&self, last: u128) -> Result<Steps> {
        let scope = &self.request.scope;
        Steps::new(scope.from.unwrap_or(0), scope.every.unwrap_or(1), last)
    }

    /// Those of `steps` that are counted, if any are.
    pub fn counted(&self, steps: Steps) -> Option<Steps> {
        let targets = &self.request.targets;
        if targets.stats {
            Some(steps)
        } else {
            targets.count.then(|| Steps::only(steps.last()))
        }
    }

    pub fn saves_a_pattern(&self) -> bool {
        self.made
            .destinations
            .iter()
            .any(|to| to.format.notation().is_some())
    }

    /// Whether any step but the last is drawn.
    pub fn draws_every_step(&self) -> bool {
        let has_many_frames = self
            .made
            .destinations
            .iter()
            .any(|to| to.purpose() != Purpose::Still);
        let steps_run = self.request.scope.to_region.is_none() || self.appearance().is_live;
        let is_played = (has_many_frames || self.request.targets.show) && steps_run;
        is_played || self.request.showing.needs_every_step()
    }

    /// The palette for a subject that was given none.
    pub fn usual_palette(&self) -> Option<Palette> {
        self.appearance().theme.map(Theme::palette)
    }

    pub fn cropped(&self, animation: Animation) -> Result<Animation> {
        match self.request.scope.region {
            Some(region) => animation.crop(region.placed(animation.region().center())?),
            None => Ok(animation),
        }
    }

    /// Where a flight from `region` ends, if there is one.
    pub fn flight_destination(&self, region: Region) -> Result<Option<Region>> {
        self.request
            .scope
            .to_region
            .map(|to| to.placed(region.center()))
            .transpose()
    }
}

impl Request {
    /// The output, with the orientation and the rate worked in.
    fn whole_output(&self) -> Result<Output> {
        let mut output = self.output.clone();
        if self.shorthands.landscape {
            let Some(paper) = output.appearance.paper else {
                return Err(Error::parameter(words!("{} needs {}", LANDSCAPE, PAPER)));
            };
            output = output.paper(paper.landscape());
        }
        let Some(fps) = self.shorthands.fps else {
            return Ok(output);
        };
        if output.timing.delay.is_some() {
            return Err(
                Error::parameter(words!("{} and {} both set the pace", FPS, DELAY))
                    .remedy("give one"),
            );
        }
        if !(1e-4..=1e6).contains(&fps) {
            return Err(Error::parameter(words!(
                "{} must be from 0.0001 to 1,000,000",
                FPS
            )));
        }
        Ok(output.delay(Duration::from_secs_f64(1.0 / fps)))
    }

    /// Refuses results that cannot all be delivered.
    fn check_targets(&self) -> Result<()> {
        let paths = self.named_paths();
        if self.targets.count && self.targets.stats {
            return Err(
                Error::parameter(words!("{} cannot be used with {}", COUNT, STATS))
                    .remedy("give one"),
            );
        }
        if paths.is_empty() && self.targets.format.is_some() {
            return Err(Error::parameter(words!("{} needs {}", FORMAT, OUTPUT))
                .remedy(words!("use {} - for standard output", OUTPUT)));
        }
        let streamed = if self.listing() == Some(Path::new("-")) {
            Some(SAVE_RULES)
        } else {
            paths.contains(&Path::new("-")).then_some(OUTPUT)
        };
        match streamed {
            Some(setting) if self.prints() => {
                let printers = any_of([COUNT, STATS, SHOW]);
                let fault = words!(
                    "{} - cannot share standard output with {}",
                    setting,
                    printers
                );
                Err(Error::parameter(fault).remedy("name a file"))
            }
            _ => Ok(()),
        }
    }

    /// The subject's own files, which are written if nothing else is asked for.
    fn usual_paths(&self) -> &'static [&'static str] {
        let names_a_file = !self.targets.paths.is_empty() || self.listing().is_some();
        if names_a_file || self.targets.format.is_some() || self.prints() {
            return &[];
        }
        let is_montage = self.showing.montage.is_some();
        match &self.subject {
            Subject::Fractal(_) if is_montage => &["output/fractal.png"],
            Subject::Life(_) if is_montage => &["output/life.png"],
            Subject::Frames(_) if is_montage => &["output/frames.png"],
            Subject::Fractal(fractal) if fractal.zoom_loop => &["output/fractal-zoom.gif"],
            Subject::Fractal(_) => &["output/fractal.gif", "output/fractal/frame-%02d.png"],
            Subject::Life(_) => &["output/life.gif"],
            Subject::Maze(_) => &["output/maze.png"],
            Subject::Frames(_) => &["output/frames.gif"],
        }
    }

    fn prints(&self) -> bool {
        self.targets.count || self.targets.stats || self.targets.show
    }

    /// Where the rulebook is saved.
    fn listing(&self) -> Option<&Path> {
        self.fractal_request()?.save_rules.as_deref()
    }

    /// The outputs that the user named, with any solution last.
    fn named_paths(&self) -> Vec<&Path> {
        let solution = self.maze_request().and_then(|maze| maze.solution.as_ref());
        self.targets
            .paths
            .iter()
            .chain(solution)
            .map(AsRef::as_ref)
            .collect()
    }
}
