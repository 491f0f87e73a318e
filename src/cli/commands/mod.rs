//! The commands. Each turns its flags into a request, which the library carries out.

mod completions;
pub(super) mod convert;
#[cfg(feature = "explore")]
mod explore;
mod fractal;
mod frames;
mod life;
mod maze;
mod record;

use std::io::{IsTerminal, stdin};

use super::deliver::deliver;
use crate::{Error, Result};

const EXAMPLES: &str = "\
Examples:
  gridreel fractal
  gridreel maze --paper A3 --shade distance -o poster.pdf
  gridreel life gosper-gun -o gun.gif

Each command has its own --help.";

/// Turns grids of cells into pictures and animations
#[derive(clap::Parser)]
#[command(name = "gridreel", version, max_term_width = 110, args_override_self = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Grow a substitution fractal
    Fractal(Box<fractal::Args>),
    /// Run Life in 2 or more dimensions
    Life(Box<life::Args>),
    /// Draw a region of an infinite maze
    Maze(Box<maze::Args>),
    /// Animate your own text grids, numbers or pictures
    Frames(Box<frames::Args>),
    /// Run a program that draws on the terminal, and animate its grid
    Record(Box<record::Args>),
    /// Take ImageMagick's arguments for the same job
    Convert(convert::Args),
    /// Browse a maze or fractal, and pick a region
    #[cfg(feature = "explore")]
    Explore(Box<explore::Args>),
    /// Print a shell's completion script, or the man page
    Completions(completions::Args),
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Fractal(args) => deliver(&args.request(), &args.shared.running),
            Command::Life(args) => deliver(&args.request(), &args.shared.running),
            Command::Maze(args) => deliver(&args.request(), &args.shared.running),
            Command::Frames(args) if args.inputs.is_empty() && stdin().is_terminal() => {
                Err(Error::parameter(
                    "no frames were given; name files or a folder, or pipe a program's output in",
                ))
            }
            Command::Frames(args) => deliver(&args.request(), &args.shared.running),
            Command::Record(args) => record::run(*args),
            Command::Convert(args) => convert::run(args),
            #[cfg(feature = "explore")]
            Command::Explore(args) => explore::run(*args),
            Command::Completions(args) => completions::run(args),
        }
    }
}
