//! `gridreel frames`.

pub(super) mod files;
mod notation;
pub(super) mod numbering;

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::files::Opened;
use crate::cli::options::{Shared, Uses, values};
use crate::cli::run::Run;
use crate::input::align::Align;
use crate::input::pictures;
use crate::input::reel::Recorded;
use crate::input::text::{Split, TextOptions, TextReader};
use crate::model::{Animation, Color, Error, Job, Palette, Result, excerpt};

const EXAMPLES: &str = "\
Examples:
  gridreel frames examples/frames/sand.txt --caption -o sand.gif
  gridreel frames examples/frames/sand.txt --color 'O=goldenrod' --scale 4 -o 'sand/%d.png'
  gridreel frames sand --fps 20 --scale 2 -o again.gif

Or from a pipe: python sim.py | gridreel frames -o sim.gif";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Text files or pictures, a folder, a quoted glob, @FILE for a list of names, or - [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The last frame to read, counting from 0
    #[arg(short = 'n', long, visible_alias = "iterations", value_name = "N", value_parser = values::step)]
    steps: Option<u64>,
    /// Where frames of different sizes lie: auto, center, top-left and the other sides and corners, or fill
    #[arg(long, value_name = "PLACE", default_value = "auto")]
    align: Align,
    /// Keep files in the order given, rather than by their numbers
    #[arg(long)]
    no_sort: bool,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Text frames")]
struct TextArgs {
    /// The line between frames, or the word that starts it; '' is an empty line [default: guessed]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    separator: Option<String>,
    /// The rows in each frame, where nothing shows its end
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rows: Option<u32>,
    /// A cell is one character, a pair of them, or a field between spaces or commas [default: guessed]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["characters", "pairs", "fields"]).map(split))]
    split: Option<Split>,
    /// Read what looks like row numbers and column rulers as cells
    #[arg(long)]
    keep_labels: bool,
    /// The colour of each of these characters [may repeat]
    #[arg(long = "color", value_name = "CHARS=COLOR", allow_hyphen_values = true, value_parser = colored)]
    colors: Vec<(String, Color)>,
    /// The gradient for cells that are numbers: a name such as viridis, or colours such as white,gold,navy
    #[arg(long, value_name = "NAME|C,C,...")]
    palette: Option<Palette>,
    /// Whether terminal colours colour the cells [default: ignore]
    #[arg(long, ignore_case = true, value_parser = ["keep", "ignore"])]
    ansi: Option<String>,
}

fn split(name: String) -> Split {
    match &name.to_ascii_lowercase()[..] {
        "pairs" => Split::Pairs,
        "fields" => Split::Fields,
        _ => Split::Characters,
    }
}

fn colored(text: &str) -> Result<(String, Color)> {
    match text.rsplit_once('=') {
        Some((characters, color)) if !characters.is_empty() => Ok((characters.into(), color.parse()?)),
        _ => Err(Error::parameter(format!("{} is not characters and a colour, as in 'O@=red'", excerpt(text)))),
    }
}

impl TextArgs {
    fn first_given(&self) -> Option<&'static str> {
        let options = [
            ("--separator", self.separator.is_some()),
            ("--rows", self.rows.is_some()),
            ("--split", self.split.is_some()),
            ("--keep-labels", self.keep_labels),
            ("--color", !self.colors.is_empty()),
            ("--palette", self.palette.is_some()),
            ("--ansi", self.ansi.is_some()),
        ];
        options.into_iter().find_map(|(name, given)| given.then_some(name))
    }

    fn into_options(self, most: Option<usize>) -> TextOptions {
        let Self { separator, rows, split, keep_labels: keeps_labels, colors, palette, ansi } = self;
        let (rows, keeps_ansi) = (rows.map(|rows| rows as usize), ansi.map(|it| it.eq_ignore_ascii_case("keep")));
        TextOptions { separator, rows, is_cut_by_caller: false, split, keeps_labels, keeps_ansi, colors, palette, most }
    }
}

pub fn run(args: Args) -> Result<()> {
    let mut run = Run::new(args.shared, &["output/frames.gif"])?;
    run.require("--color", !args.text.colors.is_empty(), Uses::Cells)?;
    run.require("--palette", args.text.palette.is_some(), Uses::Pixels)?;
    if args.inputs.is_empty() && stdin().is_terminal() {
        return Err(Error::parameter("no frames were given; name files or a folder, or pipe a program's output in"));
    }
    let inputs = if args.inputs.is_empty() { vec!["-".into()] } else { args.inputs };
    let mut paths = files::expand(&inputs, numbering::sort, &run.job)?;
    if !args.no_sort {
        let is_listed = inputs.iter().any(|input| files::list_named_by(input).is_some());
        if is_listed && numbering::first_out_of_order(&paths).is_some() {
            run.job.note("the listed files were sorted by number; --no-sort keeps the list's order");
        }
        numbering::sort(&mut paths);
        numbering::doubt(&paths).into_iter().chain(numbering::gaps(&paths)).for_each(|note| run.job.note(note));
    }
    files::protect(&mut run, &inputs, &paths)?;

    let most = args.steps.map(|last| last.min(u32::MAX.into()) as usize + 1);
    let animation = Animation::new(read(&paths, args.text, most, args.align, &run.job)?);
    let last = animation.frame_count() - 1;
    if most.is_some_and(|most| last + 1 < most) {
        run.job.note(format!("the input ends at frame {last}, before the one that -n names"));
    }
    let chosen = run.cropped(animation.stride(run.steps(last as u64)?)?)?;
    if run.draws() {
        run.draw(&chosen)?;
    }
    run.count_cells(&chosen)
}

/// The first file says whether the frames are text or pictures.
fn read(paths: &[PathBuf], text: TextArgs, most: Option<usize>, align: Align, job: &Job) -> Result<Recorded> {
    let first = Opened::new(&paths[0])?;
    if first.is_picture {
        if let Some(option) = text.first_given() {
            return Err(Error::parameter(format!("{option} is for text, and {} is a picture", first.name)));
        }
        let rest = paths[1..].iter().map(|path| files::picture(path));
        let files = std::iter::once(first.into_picture(paths.len() == 1)).chain(rest).collect::<Result<Vec<_>>>()?;
        return pictures::read(&files, most.unwrap_or(usize::MAX), align, job);
    }
    let (mut reader, first_name) = (TextReader::new(text.into_options(most)), first.name.clone());
    for opened in std::iter::once(Ok(first)).chain(paths[1..].iter().map(|path| Opened::new(path))) {
        let Opened { name, bytes, is_picture, .. } = opened?;
        if is_picture {
            return Err(Error::input(format!("{name} is a picture, and {first_name} is not; give frames of one kind")));
        }
        reader.read(&name, bytes, job)?;
    }
    reader.finish(align, job)
}
