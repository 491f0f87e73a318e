//! Carries a request out: writes its files, shows its frames and prints its counts.

use std::io::{BufWriter, IsTerminal, Write, stdout};

use super::console::Console;
use super::options::RunningOptions;
use super::show;
use crate::input::files::Opened;
use crate::request::{Composition, Counting, Request, Supply};
use crate::{Error, Format, Job, Result};

pub fn deliver(request: &Request, running: &RunningOptions) -> Result<()> {
    deliver_from(None, request, running, &Console::new(running.quiet))
}

/// Any `stream` stands in for standard input.
pub fn deliver_from(
    stream: Option<Opened>,
    request: &Request,
    running: &RunningOptions,
    console: &Console,
) -> Result<()> {
    let (targets, job) = (&request.targets, running.limit(console.job()));
    let has_rows =
        targets.counts == Some(Counting::EachStep) && targets.paths.is_empty() && !targets.show;
    let composing = if has_rows {
        beside_rows(&job)
    } else {
        job.clone()
    };
    let made = request.compose_from(stream.map(Supply::Stream), &composing)?;
    let show = show::prepare(&made, targets.show, &job)?;
    write_all(&made, console, &job)?;
    show()?;
    print_tallies(made, request, BufWriter::new(stdout().lock()), &job)
}

pub fn print_tallies(
    made: Composition,
    request: &Request,
    mut out: impl Write,
    job: &Job,
) -> Result<()> {
    for (index, tally) in made.tallies.enumerate() {
        let tally = job.check().and(tally)?;
        if request.targets.counts == Some(Counting::EachStep) {
            let heading = if index == 0 {
                "step,width,height,count\n"
            } else {
                ""
            };
            write!(
                out,
                "{heading}{},{},{},",
                tally.step, tally.width, tally.height
            )?;
        }
        writeln!(out, "{}", tally.lit)?;
    }
    Ok(out.flush()?)
}

pub fn write_all(made: &Composition, console: &Console, job: &Job) -> Result<()> {
    let mut streamed = made
        .outputs()
        .filter(|(_, to)| to.is_stream() && stdout().is_terminal())
        .map(|(_, to)| to.format);
    if let Some(format) = streamed.find(|format| {
        !matches!(
            format,
            Format::Text | Format::Svg | Format::Json | Format::Rle | Format::Macrocell
        )
    }) {
        return Err(Error::parameter(format!(
            "{format} data is not for a terminal; redirect it, name a file, or use --show"
        )));
    }
    let exports = made.exports(job)?;
    if let Some(path) = made.write_listing(&mut stdout().lock(), job)? {
        console.say(&format!("{}: the rules", path.display()));
    }
    for export in exports {
        let destination = export.destination();
        console.say(&if destination.is_stream() {
            format!(
                "standard output: {}",
                export.stream(&mut stdout().lock(), &beside_rows(job))?
            )
        } else {
            format!("{}: {}", destination.path.display(), export.save(job)?)
        });
    }
    Ok(())
}

/// Rows that scroll by in a terminal would tear a progress bar.
fn beside_rows(job: &Job) -> Job {
    if stdout().is_terminal() {
        job.part(job.threads)
    } else {
        job.clone()
    }
}
