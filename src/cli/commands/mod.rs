//! The commands. Each turns its flags into a request, which the library carries out.

mod completions;
pub(super) mod convert;
pub(super) mod drawing;
#[cfg(feature = "explore")]
mod explore;
mod record;
pub(super) mod subjects;

use std::io::{IsTerminal, stdin};

use clap::{ArgMatches, Args, Command, FromArgMatches};

use self::subjects::{FRACTAL, FRAMES, LIFE, MAZE};
use super::deliver::{deliver, deliver_watched};
use super::flags;
use super::watch::Watching;
use crate::settings::INPUTS;
use crate::{Error, Request, Result};

const EXAMPLES: &str = "\
Examples:
  gridreel fractal
  gridreel maze --paper A3 --shade distance -o poster.pdf
  gridreel life gosper-gun -o gun.gif

Each command has a summary in -h, and all its options in --help.";

/// The parser of the whole command line.
pub fn program() -> Command {
    // Only the command that is named gets its flags, which keeps a short run short.
    let command = |name, about, describe: fn(Command) -> Command| {
        Command::new(name).about(about).defer(describe)
    };
    Command::new("gridreel")
        .about("Turns grids of cells into pictures and animations")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(110)
        .args_override_self(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help(EXAMPLES)
        .subcommands([
            command("fractal", "Grow a substitution fractal", |it| {
                FRACTAL.describe(it)
            }),
            command("life", "Run Life in 2 or more dimensions", |it| {
                LIFE.describe(it)
            }),
            command("maze", "Draw a region of an infinite maze", |it| {
                MAZE.describe(it)
            }),
            command(
                "frames",
                "Animate your own text grids, numbers or pictures",
                |it| FRAMES.describe(it),
            ),
            command(
                "record",
                "Run a program that draws on the terminal, and animate its grid",
                record::describe,
            ),
            command(
                "convert",
                "Take ImageMagick's arguments for the same job",
                convert::Args::augment_args,
            ),
            #[cfg(feature = "explore")]
            command(
                "explore",
                "Browse a maze or fractal, and pick a region",
                explore::describe,
            ),
            command(
                "completions",
                "Print a shell's completion script, or the man page",
                completions::Args::augment_args,
            ),
        ])
}

/// Runs the command that the parser found.
pub fn run(matches: &ArgMatches) -> Result<()> {
    let (name, matches) = matches.subcommand().expect("a command is required");
    match name {
        "fractal" => draw(&FRACTAL.request(matches)?, matches),
        "life" => draw(&LIFE.request(matches)?, matches),
        "maze" => draw(&MAZE.request(matches)?, matches),
        "frames" => run_frames(matches),
        "record" => record::run(matches),
        "convert" => convert::run(parsed(matches)),
        #[cfg(feature = "explore")]
        "explore" => explore::run(matches),
        _ => completions::run(parsed(matches)),
    }
}

fn run_frames(matches: &ArgMatches) -> Result<()> {
    let request = FRAMES.request(matches)?;
    if !matches.contains_id(INPUTS.name()) && stdin().is_terminal() {
        return Err(Error::parameter("no frames were given")
            .remedy("name files or a folder")
            .remedy("pipe a program's output in"));
    }
    draw(&request, matches)
}

fn draw(request: &Request, matches: &ArgMatches) -> Result<()> {
    let watching: Watching = flags::group(matches)?;
    match watching.is_on {
        true => deliver_watched(request),
        false => deliver(request),
    }
}

/// The arguments of a command that declares them in a struct of its own.
fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).unwrap_or_else(|error| error.exit())
}
