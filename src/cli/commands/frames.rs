//! `gridreel frames`.

use std::path::PathBuf;

use crate::cli::options::{Shared, values};
use crate::model::excerpt;
use crate::request::{FramesRequest, Request, Subject};
use crate::{Align, Color, Encoding, Error, Input, Palette, ReadAs, Result, Split};

const EXAMPLES: &str = "\
Examples:
  gridreel frames examples/frames/sand.txt --caption -o sand.gif
  gridreel frames examples/frames/sand.txt --color 'O=goldenrod' --scale 4 -o 'sand/%d.png'
  gridreel frames sand --fps 20 --scale 2 -o again.gif
  gridreel frames examples/frames/sandpile.txt --palette magma --range 0:3 --legend -o pile.gif
  gridreel frames examples/frames/sand.txt --theme dark --cells round --grid -o styled.gif

Or from a pipe: python sim.py | gridreel frames -o sim.gif";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Text, tables, arrays, casts or pictures, a folder, a quoted glob, @FILE for a list of names,
    /// or - [default: standard input]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    reach: Reach,
    /// Keep files in the order given, rather than by their numbers
    #[arg(long)]
    no_sort: bool,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    arrays: ArrayArgs,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(clap::Args)]
pub struct Reach {
    /// The last frame to read, counting from 0
    #[arg(short = 'n', long, visible_alias = "iterations", value_name = "N", value_parser = values::step)]
    pub steps: Option<u128>,
    /// Where frames of different sizes lie: auto, center, top-left and the other sides and corners,
    /// or fill
    #[arg(long, value_name = "PLACE", default_value = "auto")]
    pub align: Align,
    /// Keep the cells of these characters in view, gliding a --region WxH over the frames
    #[arg(
        id = "follow_cells",
        long = "follow",
        value_name = "CHARS",
        allow_hyphen_values = true
    )]
    pub follow: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Text frames")]
pub struct TextArgs {
    /// Text is a grid of cells or a screen as printed; an array with three axes is a stack or a
    /// color picture [default: guessed]
    #[arg(long, ignore_case = true, value_parser = values::one_of::<ReadAs>(ReadAs::NAMES))]
    read_as: Option<ReadAs>,
    /// Guess nothing: a character is a cell, and only empty lines, --separator or --rows end a
    /// frame
    #[arg(long)]
    literal: bool,
    /// The line between frames, or the word that starts it; '' is an empty line [default: guessed]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    separator: Option<String>,
    /// The rows in each frame, where nothing shows its end
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
    /// A cell is one character, a pair of them, or a field between spaces or commas [default:
    /// guessed]
    #[arg(long, ignore_case = true, value_parser = values::one_of::<Split>(Split::NAMES))]
    split: Option<Split>,
    /// Read what looks like row numbers and column rulers as cells
    #[arg(long)]
    keep_labels: bool,
    /// The colour of each of these characters [may repeat]
    #[arg(long = "color", value_name = "CHARS=COLOR", allow_hyphen_values = true, value_parser = values::colored)]
    colors: Vec<(String, Color)>,
    #[command(flatten)]
    scale: ScaleArgs,
    /// Whether terminal colours colour the cells [default: keep in a cast, or where cells differ
    /// only by them]
    #[arg(long, help_heading = "Text frames", ignore_case = true, value_parser = ["keep", "ignore"])]
    ansi: Option<String>,
    /// The encoding of the text, such as windows-1252 or utf-16le [default: UTF-8, or UTF-16 by its
    /// BOM]
    #[arg(long, help_heading = "Text frames", value_name = "NAME")]
    encoding: Option<Encoding>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Numbers")]
struct ScaleArgs {
    /// The gradient for numbers and greys: a name such as viridis or magma_r, or colours such as
    /// white,gold,navy
    #[arg(long, value_name = "NAME|C,C,...")]
    palette: Option<Palette>,
    /// The numbers at the palette's ends; either may be left out [default: the least and the
    /// greatest]
    #[arg(long, value_name = "LO:HI", allow_hyphen_values = true, value_parser = range)]
    range: Option<(Option<f64>, Option<f64>)>,
    /// Place numbers along the palette by their logarithms
    #[arg(long)]
    log: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Numbers")]
struct ArrayArgs {
    /// Read places, as x,y or x y value on each line, or a set of pairs on each line
    #[arg(long)]
    points: bool,
    /// The columns of a long table that hold the places, by name or by number from 1 [default:
    /// x,y,value,step]
    #[arg(long, value_name = "X,Y[,VALUE[,STEP]]", allow_hyphen_values = true)]
    using: Option<String>,
    /// The array to read from an .npz archive
    #[arg(long, value_name = "NAME")]
    array: Option<String>,
}

fn range(text: &str) -> Result<(Option<f64>, Option<f64>)> {
    let end = |end: &str| {
        if end.trim().is_empty() {
            Some(None)
        } else {
            end.trim().parse().ok().map(Some)
        }
    };
    let ends = text
        .split_once(':')
        .and_then(|(low, high)| end(low).zip(end(high)));
    ends.ok_or_else(|| {
        Error::parameter(format!(
            "{} is not two numbers, as in -1:2.5, 0: or :1e6",
            excerpt(text)
        ))
    })
}

impl Args {
    pub fn request(&self) -> Request {
        let mut input = self
            .text
            .input()
            .align(self.reach.align)
            .sort(!self.no_sort)
            .points(self.arrays.points);
        input.options.using.clone_from(&self.arrays.using);
        input.options.array.clone_from(&self.arrays.array);
        let frames = FramesRequest {
            inputs: self.inputs.clone(),
            input,
            follow: self.reach.follow.clone(),
        };
        self.shared
            .request(Subject::Frames(frames), self.reach.steps)
    }
}

impl TextArgs {
    pub fn input(&self) -> Input {
        let mut input = Input::new()
            .literal(self.literal)
            .keep_labels(self.keep_labels);
        let text = &mut input.options;
        (text.separator, text.rows, text.split) = (self.separator.clone(), self.rows, self.split);
        (text.colors, text.palette) = (self.colors.clone(), self.scale.palette.clone());
        (text.range, text.is_logarithmic) = (self.scale.range, self.scale.log);
        text.encoding = self.encoding;
        text.read_as = self.read_as;

        text.keeps_ansi = self
            .ansi
            .as_ref()
            .map(|choice| choice.eq_ignore_ascii_case("keep"));
        input
    }
}
