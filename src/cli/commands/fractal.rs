//! `gridreel fractal`.

use std::path::{Path, PathBuf};

use crate::cli::inputs::{self, Input};
use crate::cli::options::{Shared, Uses, values};
use crate::cli::run::Run;
use crate::cli::tally::Tally;
use crate::model::{Animation, Error, ErrorKind, Result, grouped, text};
use crate::source::fractal::Fractal;

const MOST_BYTES: u64 = 16 << 20;
/// Far rows have thousands of digits each.
const MOST_STATS_ROWS: u64 = 10_001;

const EXAMPLES: &str = "\
Examples:
  gridreel fractal
  gridreel fractal carpet -n 5 --delay 500ms -o carpet.gif -o 'carpet-%d.png'
  gridreel fractal -n 1000 --count
  gridreel fractal lace -n 150 --region 800x600+1e20+1e20 -o far.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    book: Book,
    /// The last step [default: 18, or for a single-cell book the last of at most 2187 cells a side]
    #[arg(short = 'n', long, visible_alias = "iterations", value_name = "N", value_parser = values::step)]
    steps: Option<u64>,
    #[command(flatten)]
    shared: Shared,
}

// A rulebook and a start. As a doc comment, this would replace the help of the commands that take them.
#[derive(clap::Args)]
pub struct Book {
    #[arg(help = rules_help())]
    pub rules: Option<PathBuf>,
    /// The start, as .#./..#/### or a file
    #[arg(long, value_name = "GRID")]
    pub start: Option<String>,
}

fn rules_help() -> String {
    let names: Vec<&str> = Fractal::builtin_names().collect();
    format!("A rulebook file, - for standard input, or one of {} [default: {}]", names.join(", "), names[0])
}

impl Book {
    /// The fractal, and the rulebook's name for messages.
    pub fn load(&self) -> Result<(Fractal, String)> {
        let builtins: Vec<&str> = Fractal::builtin_names().collect();
        let read = |path: &PathBuf| inputs::read(path, &builtins, MOST_BYTES);
        let (fractal, name) = match self.rules.as_ref().map_or(Ok(Input::Builtin(builtins[0])), read)? {
            Input::Builtin(name) => (Fractal::builtin(name)?, name.into()),
            Input::Bytes { name, bytes } => (Fractal::from_bytes(&bytes).map_err(|error| error.at(&name))?, name),
        };
        let Some(start) = &self.start else { return Ok((fractal, name)) };
        let started = match self.start_file().map(|path| inputs::read(path, &[], MOST_BYTES)).transpose()? {
            Some(Input::Bytes { name, bytes }) => fractal.start(&text::decode(&bytes)).map_err(|error| error.at(name)),
            _ => fractal.start(start).map_err(|error| match error.kind() {
                ErrorKind::Input => Error::parameter(format!("--start is neither a file nor a grid: {error}")),
                _ => error.at("--start"),
            }),
        };
        Ok((started?, name))
    }

    fn start_file(&self) -> Option<&Path> {
        self.start.as_deref().map(Path::new).filter(|path| (path.exists() && !path.is_dir()) || *path == Path::new("-"))
    }
}

pub fn run(args: Args) -> Result<()> {
    let mut run = Run::new(args.shared, &["output/fractal.gif", "output/fractal/frame-%02d.png"])?;
    run.require("--region", run.options.view.region.is_some(), Uses::Cells)?;
    args.book.rules.as_deref().into_iter().chain(args.book.start_file()).for_each(|path| run.protect(path));
    let (fractal, name) = args.book.load()?;
    let blame_book = |error: Error| if error.kind() == ErrorKind::Input { error.at(&name) } else { error };

    let steps = run.steps(args.steps.unwrap_or_else(|| fractal.usual_last_step()))?;
    let counted = run.counted(steps);
    let census = counted.map(|steps| fractal.census(steps)).transpose().map_err(blame_book)?;
    if counted.is_some_and(|steps| steps.count() > MOST_STATS_ROWS) {
        return Err(Error::limit(format!(
            "--stats is limited to {} rows; use --from or --every",
            grouped(MOST_STATS_ROWS)
        )));
    }
    if run.draws() {
        let animation = run.cropped(fractal.reel(steps).map_err(blame_book)?)?;
        run.draw(&animation)?;
        if !run.options.running.quiet {
            note_a_blank(&animation, &run)?;
        }
    }
    let tally = |(step, side, lit)| Tally { step, width: Clone::clone(&side), height: side, lit };
    census.map_or(Ok(()), |rows| run.print_tallies(rows.map(|row| row.map(tally))))
}

/// Some books have solid parts, and a region that lands in one looks like a fault.
fn note_a_blank(animation: &Animation, run: &Run) -> Result<()> {
    const MOST_CELLS: u128 = 1 << 22;
    let asked = run.options.view.region.map(|_| animation.region());
    let end = run.flight_destination(animation.region())?.or(asked);
    let Some(region) = end.filter(|region| (100..=MOST_CELLS).contains(&region.area())) else { return Ok(()) };
    let picture = animation.frame(animation.frame_count() - 1)?.crop(region)?;
    if picture.to_grid(MOST_CELLS)?.is_some_and(|(grid, _)| grid.cells.iter().all(|&cell| cell == grid.cells[0])) {
        run.job
            .note(format!("all the cells of {region} are alike; another +X+Y, or another rulebook, has more to see"));
    }
    Ok(())
}

/// What `args` would write as `format`, given the fractal that they name.
#[cfg(feature = "explore")]
pub fn still(
    args: Args,
    fractal: &Fractal,
    format: crate::Format,
    job: crate::model::Job,
) -> Result<(crate::Output, Animation)> {
    let run = Run::streamed(args.shared, format, job)?;
    let steps = run.steps(args.steps.unwrap_or_else(|| fractal.usual_last_step()))?;
    let animation = run.cropped(fractal.reel(steps)?)?;
    Ok((run.output, animation))
}
