//! The frames and counts of the fractal, from its options.

use std::path::Path;

use super::options::{NamedFractal, RANDOM_BOOK};
use super::{Draft, FractalRequest, seed};
use crate::input::files::{exists, is_file, is_folder, is_stdin, read_or_list, read_whole};
use crate::model::options::Need;
use crate::model::{
    Animation, Error, ErrorKind, Job, Montage, Result, any_of, excerpt, grouped, words,
};
use crate::settings::{
    BOOK_COLOR, CELLS, COUNT, ENCODING, EVERY, FROM, GLYPHS, GRID, HOLD, LAST_STEP, REGION, SCALE,
    SEED, SPRITE, START, STATS, TO_REGION, ZOOM_LOOP,
};

use crate::source::fractal::Fractal;

/// The most cells along a montage's panel that can still be told apart.
const LEGIBLE_SIDE: u128 = 400;
const MOST_BYTES: u64 = 16 << 20;
/// Far rows have thousands of digits each.
const MOST_STATS_ROWS: u128 = 10_001;

impl FractalRequest {
    /// With a seed that gives the same book every time.
    pub fn with_seed_picked(&self, job: &Job) -> Self {
        Self {
            seed: self.seed.as_deref().map(|seed| seed::picked(seed, job)),
            ..self.clone()
        }
    }

    /// Reads the files, unless that has been done.
    pub fn load(&self, job: &Job) -> Result<&NamedFractal> {
        if let Some(loaded) = self.loaded.get() {
            return Ok(loaded);
        }
        let mut book = self.read_rules(job)?;
        for (characters, color) in &self.colors {
            book.fractal = book.fractal.color(characters, *color);
        }
        book.fractal = self.with_start(book.fractal, job)?;
        Ok(self.loaded.get_or_init(|| book))
    }

    /// The built-in book that is meant, if one is. A file wins over a book of the same name.
    fn builtin_name(&self, job: &Job) -> Option<&'static str> {
        let is_meant = |name: &&str| {
            self.rules.as_ref().is_none_or(|path| {
                path.as_os_str().eq_ignore_ascii_case(name) && !is_file(path, job)
            })
        };
        Self::builtin_names().find(is_meant)
    }

    fn read_rules(&self, job: &Job) -> Result<NamedFractal> {
        let builtin = self.builtin_name(job);
        if builtin.is_some() && self.start_file(job).is_none() && self.encoding.is_some() {
            return Err(Error::parameter(words!(
                "{} would have no effect without a file",
                ENCODING
            ))
            .remedy("leave it out"));
        }
        if self.seed.is_some() && builtin != Some(RANDOM_BOOK) {
            return Err(Error::parameter(words!("{} makes a book of its own", SEED))
                .remedy(format!("name the rulebook `{RANDOM_BOOK}`"))
                .remedy(words!("leave {} out", SEED)));
        }
        let Some(name) = builtin else {
            let path = self.rules.clone().unwrap_or_default();
            let (name, bytes) = read_or_list(&path, MOST_BYTES, Self::builtin_names(), job)?;
            let text = self.encoding.unwrap_or_default().decode(&bytes);
            let fractal = text.parse().map_err(|error: Error| error.at(&name))?;
            return Ok(NamedFractal { fractal, name });
        };
        let fractal = match name {
            RANDOM_BOOK => Fractal::random(self.seed.as_deref().unwrap_or("0")),
            _ => Fractal::builtin(name)?,
        };
        Ok(NamedFractal {
            fractal,
            name: name.into(),
        })
    }

    /// `fractal` with any start that is given, as a file or as the grid itself.
    fn with_start(&self, fractal: Fractal, job: &Job) -> Result<Fractal> {
        if let Some(path) = self.start_file(job) {
            let (name, bytes) = read_whole(path, MOST_BYTES, job)?;
            let text = self.encoding.unwrap_or_default().decode(&bytes);
            return fractal.start(&text).map_err(|error| error.at(name));
        }
        let Some(grid) = &self.start else {
            return Ok(fractal);
        };
        fractal.start(grid).map_err(|error| match error.kind() {
            ErrorKind::Input => error
                .into_kind(ErrorKind::Parameter)
                .at(words!("{} is neither a file nor a grid", START)),
            _ => error.at(START),
        })
    }

    fn start_file(&self, job: &Job) -> Option<&Path> {
        self.start
            .as_deref()
            .map(Path::new)
            .filter(|path| (exists(path, job) && !is_folder(path, job)) || is_stdin(path))
    }

    pub(super) fn compose(&self, draft: &mut Draft) -> Result<()> {
        let job = draft.job;
        let rules_file = self
            .rules
            .as_deref()
            .filter(|_| self.builtin_name(job).is_none());
        draft
            .made
            .protect(rules_file.into_iter().chain(self.start_file(job)))?;
        let picked = self.with_seed_picked(job);
        let NamedFractal { fractal, name } = picked.load(job)?;
        self.note_idle_colors(fractal, job);
        if let Some(path) = &self.save_rules {
            draft.made.add_listing(path, fractal.rules())?;
        }
        let composed = match self.zoom_loop {
            true => compose_zoom_loop(fractal, draft),
            false => self.compose_steps(fractal, draft),
        };
        composed.map_err(|error| error.blaming(name))
    }

    fn note_idle_colors(&self, fractal: &Fractal, job: &Job) {
        for (characters, _) in &self.colors {
            if !fractal.has_any(characters) {
                job.note(words!(
                    "{} {} changes nothing, since the book has no such cell",
                    BOOK_COLOR,
                    excerpt(characters)
                ));
            }
        }
    }

    fn compose_steps(&self, fractal: &Fractal, draft: &mut Draft) -> Result<()> {
        let last_step = draft.last_step_of_world(usual_last_step(fractal, draft));
        let steps = draft.steps(last_step)?;
        if let Some(counted) = draft.counted(steps) {
            draft.made.tallies = Box::new(fractal.tallies(counted)?);
            if counted.count() > MOST_STATS_ROWS {
                let fault = words!("{} is limited to {} rows", STATS, grouped(MOST_STATS_ROWS));
                return Err(Error::limit(fault).remedy(words!("use {}", any_of([FROM, EVERY]))));
            }
        }
        if draft.has(Need::Cells) {
            let animation = draft.cropped(fractal.reel(draft.steps_to_draw(steps))?)?;
            if draft.job.is_heard() {
                note_a_blank(&animation, draft)?;
            }
            draft.made.frames = Some(animation);
        }
        Ok(())
    }
}

/// In a montage, steps whose cells are too small to see would all look alike. So it stops sooner,
/// at a step that spreads its panels evenly.
fn usual_last_step(fractal: &Fractal, draft: &Draft) -> u128 {
    let usual = fractal.usual_last_step();
    let Some(Montage::Spread(count @ 2..)) = draft.request.showing.montage else {
        return usual;
    };
    let gaps = count as u128 - 1;
    let is_legible = |step: &u128| fractal.side(*step).is_some_and(|side| side <= LEGIBLE_SIDE);
    let multiples = (gaps..=usual).step_by(gaps as usize);
    let last = multiples.take_while(is_legible).last();
    last.unwrap_or(gaps.min(usual))
}

/// A zoom takes its number of frames from the time, as a flight does.
fn compose_zoom_loop(fractal: &Fractal, draft: &mut Draft) -> Result<()> {
    let clashing = [
        LAST_STEP, FROM, EVERY, HOLD, COUNT, STATS, REGION, TO_REGION, SCALE, GRID, CELLS, GLYPHS,
        SPRITE,
    ];
    if let Some(setting) = draft.request.given().find(|it| clashing.contains(&it)) {
        let fault = words!(
            "{} moves steadily through every step and size of cell",
            ZOOM_LOOP
        );
        return Err(Error::parameter(fault).remedy(words!("leave {} out", setting)));
    }
    let frames = fractal.zoom_loop_of(|usual_duration| {
        let mut timing = draft.made.output.timing.clone();
        timing.duration.get_or_insert(usual_duration);
        let (frame_count, _) = timing.for_flight()?;
        Ok(frame_count)
    })?;
    draft.made.frames = Some(frames);
    Ok(())
}

/// Some books have solid parts, and a region that lands in one looks like a fault.
fn note_a_blank(animation: &Animation, draft: &Draft) -> Result<()> {
    const MOST_CELLS: u128 = 1 << 22;
    let asked = draft.request.scope.region.map(|_| animation.region());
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
