//! A request in ImageMagick's terms, with ImageMagick's result.

mod area;
mod early;
mod edit;
mod flags;
mod geometry;
mod recolor;
mod script;
mod sequence;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::area::{Anchor, Area, Gravity};
use self::flags::LEAST_DELAY;
pub use self::geometry::{Geometry, Resizer};
pub use self::recolor::Recolor;
pub use self::script::{Dispose, Edit, Group, Places, Script, Step};
use self::sequence::Sequence;
use super::Composition;
use crate::export::{Format, Output};
use crate::input::files::{self, numbering};
use crate::model::{Animation, Encoding, Error, Filter, Job, Pace, Result, words};
use crate::render::{Purpose, Size};

pub fn compose(script: &Script, job: &Job) -> Result<Composition<'static>> {
    let mut made = Composition::new(Output::new());
    made.add(&script.output, Some(script.format))?;
    // ImageMagick expands a quoted glob by the letter, as a shell does.
    let expand =
        |group: &Group| files::expand(&group.inputs, Encoding::default(), <[PathBuf]>::sort, job);
    let groups = script
        .groups()
        .map(expand)
        .collect::<Result<Vec<Vec<PathBuf>>>>()?;
    made.protect(
        script
            .groups()
            .zip(&groups)
            .flat_map(|(group, paths)| files::all_read(&group.inputs, paths, job)),
    )?;
    if let Some([one, next]) = groups
        .iter()
        .find_map(|paths| numbering::first_out_of_order(paths))
    {
        let (one, next) = (one.display(), next.display());
        job.note(format!(
            "{one} comes before {next}, as it would in ImageMagick; `gridreel frames` sorts files \
             by number"
        ));
    }

    let mut sequence = Sequence::read(script, &groups, job)?;
    let purpose = made.destinations[0].purpose();
    if sequence.len() > 1
        && (purpose == Purpose::Still || purpose == Purpose::Motion && !script.adjoins)
    {
        made.destinations.clear();
        made.add(&numbered(&script.output)?, Some(script.format))?;
    }
    let moves = made.destinations[0].purpose() == Purpose::Motion;
    if moves {
        sequence.coalesce(job)?;
    }
    if moves
        && script.format == Format::Gif
        && sequence.len() > 1
        && sequence.delays().any(|ticks| ticks == 1)
    {
        job.note(
            words!("browsers play a delay of 1 as slowly as one of 10")
                .remedy(words!("{} is the fastest that they keep", LEAST_DELAY)),
        );
    }
    let plays = if sequence.len() == 1 {
        1
    } else {
        script.plays.unwrap_or(sequence.plays)
    };
    // Only a GIF's players know to slow a delay of 0.
    let least = |ticks: u32| {
        if ticks == 0 && script.format != Format::Gif {
            10
        } else {
            ticks
        }
    };
    let delays = sequence
        .delays()
        .map(|ticks| Duration::from_millis(10 * u64::from(least(ticks))))
        .collect();
    let (mut reel, size) = sequence.finish(job)?;
    reel.plan.pace = Pace {
        delays: Some(delays),
        verbatim: true,
        plays: Some(plays),
        ..Pace::default()
    };
    reel.first_step = script.scene;
    made.output
        .appearance
        .set_size(size.map_or(Size::Scale(1), |(width, height)| {
            Size::Stretch(width as u32, height as u32)
        }));
    made.output.appearance.filter = Some(Filter::Nearest);
    made.frames = Some(Animation::new(reel));
    Ok(made)
}

/// Where one file cannot hold the frames, ImageMagick writes `out-0.png`, `out-1.png` and so on.
fn numbered(output: &Path) -> Result<PathBuf> {
    let Some(name) = output.to_str().filter(|&name| name != "-") else {
        return Err(Error::parameter("the output cannot hold several frames")
            .remedy("write a GIF, or a name with %d in it"));
    };
    let extension = output
        .extension()
        .map_or(0, |extension| extension.len() + 1);
    let (stem, extension) = name.split_at(name.len() - extension);
    Ok(format!(
        "{}-%d{}",
        stem.replace('%', "%%"),
        extension.replace('%', "%%")
    )
    .into())
}
