//! Runs a request for the program, and prints its results as they come.

use std::io::{BufWriter, IsTerminal, Stdout, Write, stdout};
use std::path::Path;

use super::console::Console;
use super::watch::{WATCH, Watch, pipe};
use crate::export::Destination;
use crate::model::words;
use crate::request::{Audience, Composition, Supply};
use crate::{Job, Report, Request, Result, Tally};

pub fn deliver(request: &Request) -> Result<()> {
    deliver_from(None, request, &Console::new(request.output.running.quiet))
}

/// As [`deliver`], with the latest frame in the terminal meanwhile.
pub fn deliver_watched(request: &Request) -> Result<()> {
    let console = Console::new(request.output.running.quiet);
    let job = request.output.clone().job(console.job()).limited_job();
    let Some(watch) = Watch::in_terminal() else {
        job.note(words!("there is no terminal, so {} shows nothing", WATCH));
        return deliver_from(None, request, &console);
    };
    // A progress bar would tear the lines that a simulation prints while it is being watched.
    let without_bar = job.part(job.threads);
    let made = match pipe::of(request) {
        Some(path) => pipe::compose(path, request, &watch, &without_bar)?,
        None => request.compose(None, &job)?,
    };
    if made.frames.is_none() {
        job.note(words!("nothing is drawn, so {} shows nothing", WATCH));
    }
    let printer = Printer::new(&console, request.targets.stats);
    watch.deliver(made, &job, |made, job| printer.take(made, job))
}

/// Any `supply` stands in for standard input.
pub fn deliver_from(supply: Option<Supply>, request: &Request, console: &Console) -> Result<()> {
    let job = request.output.clone().job(console.job()).limited_job();
    let targets = &request.targets;
    // Rows that scroll by in a terminal would tear a progress bar.
    let only_prints_rows = targets.stats && targets.paths.is_empty() && !targets.show;
    let composing = match only_prints_rows && stdout().is_terminal() {
        true => job.part(job.threads),
        false => job.clone(),
    };
    let made = request.compose(supply, &composing)?;
    Printer::new(console, targets.stats).take(made, &job)
}

/// Prints counts and streams on standard output, and a line for each file on standard error.
pub struct Printer<'a> {
    console: &'a Console,
    out: BufWriter<Stdout>,
    /// Whether counts are rows of CSV, and not bare numbers.
    prints_table: bool,
    has_printed_heading: bool,
}

impl<'a> Printer<'a> {
    pub fn new(console: &'a Console, prints_table: bool) -> Self {
        Self {
            console,
            out: BufWriter::new(stdout()),
            prints_table,
            has_printed_heading: false,
        }
    }

    pub fn take(mut self, made: Composition, job: &Job) -> Result<()> {
        made.deliver(&mut self, job)?;
        Ok(self.out.flush()?)
    }
}

impl Audience for Printer<'_> {
    fn stream(&mut self) -> &mut dyn Write {
        // Streams have buffers of their own, which they throw away if they fail.
        self.out.get_mut()
    }

    fn is_terminal(&self) -> bool {
        stdout().is_terminal()
    }

    fn saved_rules(&mut self, path: &Path) {
        self.console.say(&format!("{}: the rules", path.display()));
    }

    fn wrote(&mut self, destination: &Destination, report: Report) {
        let place = match destination.is_stream() {
            true => "standard output".into(),
            false => destination.path.to_string_lossy(),
        };
        self.console.say(&format!("{place}: {report}"));
    }

    fn counted(&mut self, tally: Tally) -> Result<()> {
        let Tally {
            step,
            width,
            height,
            lit,
        } = tally;
        if !self.prints_table {
            return Ok(writeln!(self.out, "{lit}")?);
        }
        if !self.has_printed_heading {
            writeln!(self.out, "step,width,height,count")?;
            self.has_printed_heading = true;
        }
        Ok(writeln!(self.out, "{step},{width},{height},{lit}")?)
    }
}
