//! `gridreel fractal`.

use std::path::PathBuf;

use crate::cli::options::{Shared, values};
use crate::request::{FractalRequest, Request, Subject};
use crate::{Color, Encoding};

const EXAMPLES: &str = "\
Examples:
  gridreel fractal
  gridreel fractal carpet -n 5 --delay 500ms -o carpet.gif -o 'carpet-%d.png'
  gridreel fractal rug --zoom-loop -o zoom.gif
  gridreel fractal random --seed 7 --save-rules mine.txt
  gridreel fractal -n 1000 --count
  gridreel fractal lace -n 150 --region 800x600+1e20+1e20 -o far.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    book: Book,
    /// The last step [default: 18, or for a single-cell book the last of at most 2187 cells a side]
    #[arg(short = 'n', long, visible_alias = "iterations", value_name = "N", value_parser = values::step)]
    steps: Option<u128>,
    /// Zoom for ever into a block that holds a copy of itself
    #[arg(long)]
    zoom_loop: bool,
    /// Write the rulebook out to edit; - is standard output
    #[arg(long, value_name = "FILE")]
    save_rules: Option<PathBuf>,
    #[command(flatten)]
    pub shared: Shared,
}

// A rulebook and a start. As a doc comment, this would replace the help of the commands that take
// them.
#[derive(clap::Args)]
pub struct Book {
    #[arg(help = rules_help())]
    pub rules: Option<PathBuf>,
    /// The start, as .#./..#/### or a file
    #[arg(long, value_name = "GRID")]
    pub start: Option<String>,
    /// For the rulebook `random`: a number or any word; `random` picks one and prints it [default:
    /// 0]
    #[arg(long = "seed", value_name = "S", allow_negative_numbers = true, value_parser = values::seed)]
    book_seed: Option<String>,
    /// The colour of each of these characters [may repeat]
    #[arg(long = "color", value_name = "CHARS=COLOR", allow_hyphen_values = true, value_parser = values::colored)]
    book_colors: Vec<(String, Color)>,
    /// The encoding of the rulebook's and the start's files, such as windows-1252 or utf-16le
    /// [default: UTF-8, or UTF-16 by its BOM]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

fn rules_help() -> String {
    let names: Vec<&str> = FractalRequest::builtin_names().collect();
    format!(
        "A rulebook file, - for standard input, or one of {} [default: {}]",
        names.join(", "),
        names[0]
    )
}

impl Book {
    pub fn request(&self) -> FractalRequest {
        let mut request = FractalRequest::new(
            self.rules.clone(),
            self.start.clone(),
            self.book_seed.clone(),
            self.book_colors.clone(),
        );
        request.encoding = self.encoding;
        request
    }
}

impl Args {
    pub fn request(&self) -> Request {
        let mut fractal = self.book.request();
        (fractal.zoom_loop, fractal.save_rules) = (self.zoom_loop, self.save_rules.clone());
        self.shared.request(Subject::Fractal(fractal), self.steps)
    }
}
