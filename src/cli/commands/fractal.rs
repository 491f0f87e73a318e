//! `gridreel fractal`.

use std::path::PathBuf;

use crate::Fractal;
use crate::cli::options::{Shared, values};
use crate::request::{FractalRequest, Request, Subject};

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
    pub shared: Shared,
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
    pub fn request(&self) -> FractalRequest {
        FractalRequest::new(self.rules.clone(), self.start.clone())
    }
}

impl Args {
    pub fn request(&self) -> Request {
        self.shared.request(Subject::Fractal(self.book.request()), self.steps)
    }
}
