//! A request for the fractal.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::relevance::Need;
use super::{Draft, seed};
use crate::input::files::{exists, is_file, is_folder, is_stdin, read_or_list, read_whole};
use crate::model::setting::{
    CELLS, COLOR, COUNT, ENCODING, EVERY, FROM, GLYPHS, GRID, HOLD, LAST_STEP, OPERAND, REGION,
    SAVE_RULES, SCALE, SEED, SPRITE, START, STATS, TO_REGION, ZOOM_LOOP,
};
use crate::model::{
    Animation, Color, Encoding, Error, ErrorKind, Given, Job, Result, excerpt, grouped,
};
use crate::render::Timing;
use crate::source::fractal::Fractal;

const MOST_BYTES: u64 = 16 << 20;
/// Far rows have thousands of digits each.
const MOST_STATS_ROWS: u128 = 10_001;

/// The name that asks for a book from a seed.
const RANDOM: &str = "random";

#[derive(Debug, Clone, Default)]
pub struct FractalRequest {
    /// A file, `-` or a built-in name. A file wins over a built-in book of the same name.
    rules: Option<PathBuf>,
    /// A grid or a file.
    start: Option<String>,
    seed: Option<String>,
    colors: Vec<(String, Color)>,
    /// Of the files of the rules and the start.
    pub encoding: Option<Encoding>,
    pub zoom_loop: bool,
    pub save_rules: Option<PathBuf>,
    loaded: OnceLock<(Fractal, String)>,
}

impl FractalRequest {
    pub fn new(
        rules: Option<PathBuf>,
        start: Option<String>,
        seed: Option<String>,
        colors: Vec<(String, Color)>,
    ) -> Self {
        Self {
            rules,
            start,
            seed,
            colors,
            ..Self::default()
        }
    }

    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        Fractal::builtin_names().chain([RANDOM])
    }

    pub(super) fn settings(&self) -> Given {
        Given::default()
            .with(OPERAND, self.rules.as_deref().map(Path::display))
            .with(START, &self.start)
            .with(ENCODING, self.encoding)
            .with(SEED, &self.seed)
            .with(
                COLOR,
                self.colors
                    .iter()
                    .map(|(characters, color)| format!("{characters}={color}")),
            )
            .switch(ZOOM_LOOP, self.zoom_loop)
            .with(SAVE_RULES, self.save_rules.as_deref().map(Path::display))
    }

    /// With a seed that gives the same book every time.
    pub fn with_seed_picked(&self, job: &Job) -> Self {
        Self {
            seed: self.seed.as_deref().map(|seed| seed::picked(seed, job)),
            ..self.clone()
        }
    }

    /// The fractal, and the rulebook's name for messages. Files are read once, for this request and
    /// its later clones.
    pub fn load(&self, job: &Job) -> Result<&(Fractal, String)> {
        match self.loaded.get() {
            Some(loaded) => Ok(loaded),
            None => self
                .read(job)
                .map(|loaded| self.loaded.get_or_init(|| loaded)),
        }
    }

    /// The built-in book that is meant, if one is.
    fn builtin_name(&self, job: &Job) -> Option<&'static str> {
        let is_meant = |name: &&str| {
            self.rules.as_ref().is_none_or(|path| {
                path.as_os_str().eq_ignore_ascii_case(name) && !is_file(path, job)
            })
        };
        Self::builtin_names().find(is_meant)
    }

    fn read(&self, job: &Job) -> Result<(Fractal, String)> {
        let encoding = self.encoding.unwrap_or_default();
        let builtin = self.builtin_name(job);
        if builtin.is_some() && self.start_file(job).is_none() && self.encoding.is_some() {
            return Err(Error::parameter(format!(
                "{ENCODING} would have no effect without a file; leave it out"
            )));
        }
        let (fractal, name) = match builtin {
            Some(RANDOM) => (
                Fractal::random(self.seed.as_deref().unwrap_or("0")),
                RANDOM.into(),
            ),
            _ if self.seed.is_some() => {
                return Err(Error::parameter(format!(
                    "{SEED} makes a book of its own; name the rulebook `{RANDOM}`, or leave \
                     {SEED} out"
                )));
            }
            Some(name) => (Fractal::builtin(name)?, name.into()),
            None => {
                let (name, bytes) = read_or_list(
                    &self.rules.clone().unwrap_or_default(),
                    MOST_BYTES,
                    Self::builtin_names(),
                    job,
                )?;
                (
                    encoding
                        .decode(&bytes)
                        .parse::<Fractal>()
                        .map_err(|error| error.at(&name))?,
                    name,
                )
            }
        };
        let fractal = self
            .colors
            .iter()
            .fold(fractal, |fractal, (characters, color)| {
                fractal.color(characters, *color)
            });
        let Some(start) = &self.start else {
            return Ok((fractal, name));
        };
        let started = match self
            .start_file(job)
            .map(|path| read_whole(path, MOST_BYTES, job))
            .transpose()?
        {
            Some((name, bytes)) => fractal
                .start(&encoding.decode(&bytes))
                .map_err(|error| error.at(name)),
            None => fractal.start(start).map_err(|error| match error.kind() {
                ErrorKind::Input => error
                    .into_kind(ErrorKind::Parameter)
                    .at(format!("{START} is neither a file nor a grid")),
                _ => error.at(START),
            }),
        };
        Ok((started?, name))
    }

    fn start_file(&self, job: &Job) -> Option<&Path> {
        self.start
            .as_deref()
            .map(Path::new)
            .filter(|path| (exists(path, job) && !is_folder(path, job)) || is_stdin(path))
    }

    pub(super) fn compose(&self, draft: &mut Draft) -> Result<()> {
        let rules_file = self
            .rules
            .as_deref()
            .filter(|_| self.builtin_name(draft.job).is_none());
        draft
            .made
            .protect(rules_file.into_iter().chain(self.start_file(draft.job)))?;
        let picked = self.with_seed_picked(draft.job);
        let (fractal, name) = picked.load(draft.job)?;
        for (characters, _) in self
            .colors
            .iter()
            .filter(|(characters, _)| !fractal.has_any(characters))
        {
            draft.job.note(format!(
                "{COLOR} {} changes nothing, since the book has no such cell",
                excerpt(characters)
            ));
        }
        if let Some(path) = &self.save_rules {
            draft.made.add_listing(path, fractal.rules())?;
        }
        if self.zoom_loop {
            draft.made.frames =
                Some(zoom_loop(fractal, draft).map_err(|error| error.blaming(name))?);
            return Ok(());
        }
        let steps = draft.steps(
            draft
                .request
                .last_step
                .unwrap_or_else(|| fractal.usual_last_step()),
        )?;
        if let Some(counted) = draft.counted(steps) {
            draft.made.tallies = Box::new(
                fractal
                    .tallies(counted)
                    .map_err(|error| error.blaming(name))?,
            );
            if counted.count() > MOST_STATS_ROWS {
                let limit = grouped(MOST_STATS_ROWS);
                return Err(Error::limit(format!(
                    "{STATS} is limited to {limit} rows; use {FROM} or {EVERY}"
                )));
            }
        }
        if draft.has(Need::Cells) {
            let animation =
                draft.cropped(fractal.reel(steps).map_err(|error| error.blaming(name))?)?;
            if draft.job.is_heard() {
                note_a_blank(&animation, draft)?;
            }
            draft.made.frames = Some(animation);
        }
        Ok(())
    }
}

/// It takes its frames from the time, as a flight does.
fn zoom_loop(fractal: &Fractal, draft: &Draft) -> Result<Animation> {
    let fixed = [
        LAST_STEP, FROM, EVERY, HOLD, COUNT, STATS, REGION, TO_REGION, SCALE, GRID, CELLS, GLYPHS,
        SPRITE,
    ];
    if let Some((setting, _)) = draft
        .request
        .settings()
        .0
        .into_iter()
        .find(|(setting, _)| fixed.contains(setting))
    {
        return Err(Error::parameter(format!(
            "{ZOOM_LOOP} moves steadily through every step and size of cell; leave {setting} out"
        )));
    }
    let timing = &draft.made.output.timing;
    fractal.zoom_loop_of(|usual| {
        Ok(Timing {
            duration: timing.duration.or(Some(usual)),
            ..timing.clone()
        }
        .for_flight()?
        .0)
    })
}

/// Some books have solid parts, and a region that lands in one looks like a fault.
fn note_a_blank(animation: &Animation, draft: &Draft) -> Result<()> {
    const MOST_CELLS: u128 = 1 << 22;
    let asked = draft.request.region.map(|_| animation.region());
    let end = draft.flight_destination(animation.region())?.or(asked);
    let Some(region) = end.filter(|region| (100..=MOST_CELLS).contains(&region.area())) else {
        return Ok(());
    };
    let picture = animation.frame(animation.frame_count() - 1)?.crop(region)?;
    if picture
        .to_grid(MOST_CELLS)?
        .is_some_and(|(grid, _)| grid.cells.iter().all(|&cell| cell == grid.cells[0]))
    {
        draft.job.note(format!(
            "all the cells of {region} are alike; another +X+Y, or another rulebook, has more to \
             see"
        ));
    }
    Ok(())
}
