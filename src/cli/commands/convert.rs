//! `gridreel convert`: ImageMagick's arguments for turning frames into a GIF, with ImageMagick's
//! result.

mod colors;
pub(in crate::cli) mod parser;
mod values;

use std::ffi::OsString;

use self::parser::Parser;
use crate::Result;
use crate::cli::console::Console;
use crate::cli::deliver::Printer;
use crate::request::convert::compose;

const HELP: &str = "\
The options, spelt and placed as for ImageMagick 6:
  -delay N[xTICKS]  -loop N  -dispose none|background|previous  -set delay|dispose VALUE
  -resize, -scale, -sample with WxH, Wx, xH or N%, and ! < > ^
  -filter NAME  -interpolate NAME  -coalesce  -layers Optimize|Coalesce
  -negate  -reverse  -background COLOR  -alpha remove  -scene N  +adjoin  -quiet
  -crop, -extent with WxH+X+Y, WxH or N%  -gravity SIDE  +repage
  -colors N  -colorspace Gray|sRGB
  -clone PLACES  +clone  -delete PLACES  +delete  +swap  and parentheses
  -fuzz N%  -quality N  -dither NAME  -verbose  -monitor  (these change no pixel)

Scaling is always by nearest neighbour. Any other option is refused by name.

Example:
  gridreel convert -delay 10 -interpolate Nearest -filter point -resize 324x324 \\
    output/fractal/frame-*.png fractal.gif";

#[derive(clap::Args)]
#[command(after_help = HELP, arg_required_else_help = true)]
pub struct Args {
    /// Options and input pictures, and last the output: a .gif, a .png, or a name with %d in it
    #[arg(
        value_name = "ARG",
        allow_hyphen_values = true,
        trailing_var_arg = true
    )]
    words: Vec<OsString>,
}

pub fn run(args: Args) -> Result<()> {
    let Parser {
        script,
        is_quiet,
        notes,
        ..
    } = Parser::parse(&args.words)?;
    let console = Console::new(is_quiet);
    let job = console.job();
    notes.iter().for_each(|note| job.note(note));
    Printer::new(&console, false).take(compose(&script, &job)?, &job)
}
