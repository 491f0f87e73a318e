//! One run of a drawing command: its checked options, its inputs and its job.

mod writing;

use std::io::{IsTerminal, stdout};
use std::path::Path;
use std::sync::Arc;

pub use self::writing::Extra;
use super::console::Console;
use super::inputs::{self, Input};
use super::options::{Shared, Uses};
use crate::export::{Destination, Format, Guard, Output};
use crate::model::{Animation, Error, Job, Region, Result, Steps};
use crate::render::{Purpose, Size};

pub struct Run {
    pub options: Shared,
    /// What the options ask for. A command may add to it, as `maze` adds the wall and the passage.
    pub output: Output,
    pub job: Job,
    pub destinations: Vec<Destination>,
    guard: Guard,
    console: Arc<Console>,
}

impl Run {
    /// Checks the options and the output names. `defaults` are written when nothing at all is asked for.
    pub fn new(options: Shared, defaults: &[&str]) -> Result<Self> {
        let console = Arc::new(Console::new(options.running.quiet));
        let job = Job::new(options.running.threads.map(usize::from), options.running.max_memory, console.clone());
        let mut guard = Guard::default();
        guard.no_clobber = options.outputs.no_clobber;
        let mut run = Self { output: options.to_output(), options, job, destinations: Vec::new(), guard, console };

        let asked = &run.options.outputs;
        let silent = asked.paths.is_empty() && !(asked.count || asked.stats || asked.show);
        for path in if silent { defaults.iter().map(Into::into).collect() } else { asked.paths.clone() } {
            let destination = run.destination(&path)?;
            run.destinations.push(destination);
        }
        run.options.check_relevance(&run.destinations)?;
        run.output.appearance.check().and_then(|()| run.output.timing.check())?;
        if (run.output.appearance.size != Size::Usual || run.output.appearance.paper.is_some())
            && !run.has(Uses::Pixels)
        {
            run.job.note("text has one character a cell, whatever the scale, size or paper");
        }
        let outputs = &run.options.outputs;
        if outputs.from.or(outputs.every).is_some() && !outputs.stats && !run.draws_every_step() {
            run.job.note(
                "--from and --every leave the last step as it is; a .gif, a name with %d or --stats has the others",
            );
        }
        Ok(run)
    }

    /// A run that touches no file and prints nothing. Its one output is a stream of `format`, which the caller writes.
    #[cfg(feature = "explore")]
    pub fn streamed(options: Shared, format: Format, job: Job) -> Result<Self> {
        let (destinations, console) = (vec![Destination::stream(format)?], Arc::new(Console::new(true)));
        options.check_relevance(&destinations)?;
        Ok(Self { output: options.to_output(), options, job, destinations, guard: Guard::default(), console })
    }

    /// Checks one more output name against the files on disk and the run's other outputs.
    pub fn destination(&self, path: &Path) -> Result<Destination> {
        let asked = &self.options.outputs;
        let destination = if path == Path::new("-") {
            let format = asked.format.unwrap_or(Format::Text);
            if asked.count || asked.stats || asked.show {
                return Err(Error::parameter(
                    "-o - cannot share standard output with --count, --stats or --show; name a file",
                ));
            }
            if !matches!(format, Format::Text | Format::Svg) && stdout().is_terminal() {
                return Err(Error::parameter(format!(
                    "{format} data is not for a terminal; redirect it, name a file, or use --show"
                )));
            }
            Destination::stream(format)?
        } else {
            let destination = Destination::new(path, asked.format)?;
            self.guard.check(path)?;
            Guard::check_folder(&destination.path_for(0))?;
            destination
        };
        let place = |path: &Path| std::path::absolute(path).ok();
        if self.destinations.iter().any(|other| place(&other.path) == place(path)) {
            return Err(Error::parameter(format!("{} is named as an output twice", path.display())));
        }
        Ok(destination)
    }

    /// Whether any output is of the kind that `uses` names.
    pub fn has(&self, uses: Uses) -> bool {
        self.options.is_served(&self.destinations, uses)
    }

    /// Refuses `option`, if it was `given`, when no output would use it.
    pub fn require(&self, option: &str, given: bool, uses: Uses) -> Result<()> {
        self.options.require(&self.destinations, &[(option, given, uses)])
    }

    /// Makes sure that no output replaces `path`.
    pub fn protect(&mut self, path: &Path) {
        self.guard.protect(path);
    }

    /// Reads a file, `-` or a built-in name, and protects the file.
    pub fn read(&mut self, path: &Path, builtins: &[&'static str], most_bytes: u64) -> Result<Input> {
        self.protect(path);
        inputs::read(path, builtins, most_bytes)
    }

    /// The steps that `--from` and `--every` choose, up to `last`.
    pub fn steps(&self, last: u64) -> Result<Steps> {
        Steps::new(self.options.outputs.from.unwrap_or(0), self.options.outputs.every.unwrap_or(1), last)
    }

    /// Whether any frame is drawn, rather than only counted.
    pub fn draws(&self) -> bool {
        self.options.outputs.show || !self.destinations.is_empty()
    }

    /// Whether any step but the last is drawn.
    pub fn draws_every_step(&self) -> bool {
        let moving = self.options.outputs.show || self.destinations.iter().any(|to| to.purpose() != Purpose::Still);
        moving && self.options.view.to_region.is_none()
    }

    /// `animation` cut to `--region`, which is centred on the picture unless it has a place.
    pub fn cropped(&self, animation: Animation) -> Result<Animation> {
        match self.options.view.region {
            Some(region) => animation.crop(region.placed(animation.region().center())?),
            None => Ok(animation),
        }
    }

    /// Where `--to-region` leads from `region`, on which it is centred unless it has a place.
    pub fn flight_destination(&self, region: Region) -> Result<Option<Region>> {
        self.options.view.to_region.map(|to| to.placed(region.center())).transpose()
    }
}
