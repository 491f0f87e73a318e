//! One run of a drawing command: its checked options, its job, and the writing of its outputs.

use std::io::{BufWriter, IsTerminal, Write, stdout};
use std::path::Path;
use std::sync::Arc;

use super::console::Console;
use super::inputs::{self, Input};
use super::options::{Shared, Uses};
use super::tally::Tally;
use super::{identity, recipe, show};
use crate::export::{Destination, Format, Guard, Order, Output};
use crate::model::{Animation, Error, Job, Result, Steps};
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
        run.output.look.check().and_then(|()| run.output.timing.check())?;
        if run.output.look.size != Size::Usual && run.require("", true, Uses::Pixels).is_err() {
            run.job.note("text has one character a cell, whatever the scale or size");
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
        let destination = if is_stdout(path) {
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

    /// Stores in each picture the command that makes it: `arguments`, and the shared options for its look.
    pub fn set_recipe(&mut self, arguments: &[String]) {
        self.output.recipe = Some(recipe::command_line(arguments, &self.output));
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

    /// The steps that `--count` or `--stats` wants, out of `steps`.
    pub fn counted(&self, steps: Steps) -> Option<Steps> {
        let asked = &self.options.outputs;
        (asked.count || asked.stats).then(|| if asked.stats { steps } else { Steps::only(steps.last()) })
    }

    /// Prints the tallies of the [`Run::counted`] steps, as `--count` or as `--stats`.
    pub fn print_tallies(&self, tallies: impl IntoIterator<Item = Result<Tally>>) -> Result<()> {
        let mut out = BufWriter::new(stdout().lock());
        for (index, tally) in tallies.into_iter().enumerate() {
            let Tally { step, width, height, lit } = tally?;
            match (self.options.outputs.stats, index) {
                (true, 0) => writeln!(out, "step,width,height,count\n{step},{width},{height},{lit}")?,
                (true, _) => writeln!(out, "{step},{width},{height},{lit}")?,
                (false, _) => writeln!(out, "{lit}")?,
            }
        }
        Ok(out.flush()?)
    }

    /// Answers `--count` or `--stats`, if either was given, by visiting the cells of `animation`.
    pub fn count_cells(&self, animation: &Animation) -> Result<()> {
        let Some(frames) = self.counted(Steps::new(0, 1, animation.frame_count() as u64 - 1)?) else { return Ok(()) };
        self.print_tallies(frames.iter().map(|index| Tally::of_frame(animation, index as usize, &self.job)))
    }

    /// `animation` cut to `--region`, which is centred on the picture unless it has a place.
    pub fn cropped(&self, animation: Animation) -> Result<Animation> {
        match self.options.view.region {
            Some(region) => animation.crop(region.placed(animation.region().center())?),
            None => Ok(animation),
        }
    }

    /// Writes every output, and then shows it if asked. Nothing is written until all of them have been checked.
    pub fn draw(&self, animation: &Animation) -> Result<()> {
        self.draw_with(animation, &[])
    }

    /// The same, with further outputs that each have frames and a recipe of their own.
    pub fn draw_with(&self, animation: &Animation, others: &[(Animation, Destination, Option<String>)]) -> Result<()> {
        let mut output = self.output.clone();
        output.look.destination =
            self.options.view.to_region.map(|to| to.placed(animation.region().center())).transpose()?;
        if self.destinations.iter().chain(others.iter().map(|(_, to, _)| to)).any(|to| to.format == Format::DeepZoom) {
            output.identity = identity::of_run(output.recipe.as_deref(), self.guard.inputs());
        }
        let with_recipe = |recipe: &Option<String>| {
            let mut output = output.clone();
            output.recipe.clone_from(recipe);
            output
        };
        let other_outputs: Vec<Output> = others.iter().map(|(.., recipe)| with_recipe(recipe)).collect();
        let own = self.destinations.iter().map(|to| (&output, animation, to));
        let all: Vec<_> =
            own.chain(other_outputs.iter().zip(others).map(|(output, (frames, to, _))| (output, frames, to))).collect();

        let order = |&(output, frames, to): &(_, _, _)| Order::new(output, frames, to, &self.guard, &self.job);
        let orders = all.iter().map(order).collect::<Result<Vec<_>>>()?;
        all.iter().filter(|(.., to)| !is_stdout(&to.path)).try_for_each(|(.., to)| self.guard.check(&to.path))?;
        // Standard output comes last, since a reader that leaves early ends the run.
        let (streams, files): (Vec<_>, Vec<_>) = orders.iter().zip(&all).partition(|(_, (.., to))| is_stdout(&to.path));
        for (order, (.., to)) in files {
            self.console.say(&format!("{}: {}", to.path.display(), order.save(&self.job)?));
        }
        for (order, _) in streams {
            let job = if stdout().is_terminal() { self.job.part(self.job.threads) } else { self.job.clone() };
            self.console.say(&format!("standard output: {}", order.stream(&mut stdout().lock(), &job)?));
        }
        if self.options.outputs.show { show::show(animation, &output, &self.job) } else { Ok(()) }
    }
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}
