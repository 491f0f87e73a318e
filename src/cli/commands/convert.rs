//! `gridreel convert`: ImageMagick's arguments for turning frames into a GIF, with ImageMagick's result.

pub(in crate::cli) mod geometry;
pub(in crate::cli) mod script;
mod sequence;
mod values;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::script::Script;
use self::sequence::Sequence;
use super::frames::{files, numbering};
use crate::cli::options::Shared;
use crate::cli::run::Run;
use crate::export::Format;
use crate::model::{Animation, Error, Pace, Result};
use crate::render::{Purpose, Size};

const HELP: &str = "\
The options, spelt and placed as for ImageMagick 6:
  -delay N[xTICKS]  -loop N  -dispose none|background|previous  -set delay|dispose VALUE
  -resize, -scale, -sample with WxH, Wx, xH or N%, and ! < > ^
  -filter NAME  -interpolate NAME  -coalesce  -layers Optimize|Coalesce
  -negate  -reverse  -background COLOR  -alpha remove  -scene N  +adjoin  -quiet

Scaling is always by nearest neighbour. Any other option is refused by name.

Example:
  gridreel convert -delay 10 -interpolate Nearest -filter point -resize 324x324 \\
    output/fractal/frame-*.png fractal.gif";

#[derive(clap::Args)]
#[command(after_help = HELP, arg_required_else_help = true)]
pub struct Args {
    /// Options and input pictures, and last the output: a .gif, a .png, or a name with %d in it
    #[arg(value_name = "ARG", allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<OsString>,
}

pub fn run(args: Args) -> Result<()> {
    let script = Script::parse(&args.words)?;
    let mut shared = Shared::default();
    shared.running.quiet = script.is_quiet;
    (shared.outputs.paths, shared.outputs.format) = (vec![script.output.clone()], Some(script.format));
    let mut run = Run::new(shared, &[])?;
    script.notes.iter().for_each(|note| run.job.note(note));

    // ImageMagick expands a quoted glob by the letter, as a shell does.
    let expand = |group: &script::Group| files::expand(&group.inputs, <[PathBuf]>::sort, &run.job);
    let groups = script.groups.iter().map(expand).collect::<Result<Vec<Vec<PathBuf>>>>()?;
    let inputs: Vec<PathBuf> = script.groups.iter().flat_map(|group| group.inputs.clone()).collect();
    files::protect(&mut run, &inputs, &groups.concat())?;
    if let Some([one, next]) = groups.iter().find_map(|paths| numbering::first_out_of_order(paths)) {
        run.job.note(format!(
            "{} comes before {}, as it would in ImageMagick; `gridreel frames` sorts files by number",
            one.display(),
            next.display()
        ));
    }

    let mut sequence = Sequence::read(&script, &groups, &run.job)?;
    let purpose = run.destinations[0].purpose();
    if sequence.len() > 1 && (purpose == Purpose::Still || purpose == Purpose::Motion && !script.adjoins) {
        run.destinations = vec![run.destination(&numbered(&script.output)?)?];
    }
    let moves = run.destinations[0].purpose() == Purpose::Motion;
    if moves {
        sequence.play(&script, &run.job)?;
    }
    let plays = if sequence.len() == 1 { 1 } else { script.plays.unwrap_or(sequence.plays) };
    // Only a GIF's players know to slow a delay of 0.
    let least = |ticks: u32| if ticks == 0 && script.format != Format::Gif { 10 } else { ticks };
    let delays = sequence.delays().map(|ticks| Duration::from_millis(10 * u64::from(least(ticks)))).collect();
    let (mut reel, size) = sequence.finish(&run.job)?;
    reel.plan.pace = Pace { delays: Some(delays), hold: None, verbatim: true, plays: Some(plays) };
    reel.first_step = script.scene;
    run.output.appearance.size =
        size.map_or(Size::Scale(1), |(width, height)| Size::Stretch(width as u32, height as u32));
    run.draw(&Animation::new(reel))
}

/// Where one file cannot hold the frames, ImageMagick writes `out-0.png`, `out-1.png` and so on.
fn numbered(output: &Path) -> Result<PathBuf> {
    let Some(name) = output.to_str().filter(|&name| name != "-") else {
        return Err(Error::parameter("the output cannot hold several frames; write a GIF, or a name with %d in it"));
    };
    let extension = output.extension().map_or(0, |extension| extension.len() + 1);
    let (stem, extension) = name.split_at(name.len() - extension);
    Ok(format!("{}-%d{}", stem.replace('%', "%%"), extension.replace('%', "%%")).into())
}
