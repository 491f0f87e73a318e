//! No option is silently ignored: each must matter to at least one of the run's outputs.

use super::Shared;
use crate::export::{Destination, Format};
use crate::model::{Error, Result};
use crate::render::Purpose;

/// What an option needs in order to matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Uses {
    /// Any output, text included.
    Cells,
    /// An output that is not text.
    Pixels,
    Motion,
    /// An animation that knows how to repeat, which video does not.
    Looping,
    /// An animation, or the numbered frames of a flight.
    Pace,
    Format(Format),
}

impl Shared {
    /// Refuses the first of `options` that was given, but that none of `destinations` would use.
    pub fn require(&self, destinations: &[Destination], options: &[(&str, bool, Uses)]) -> Result<()> {
        let shown = self.outputs.show;
        let any = |test: &dyn Fn(&Destination) -> bool| destinations.iter().any(test);
        let moves = |to: &Destination| to.purpose() == Purpose::Motion;
        let flies = |to: &Destination| self.view.to_region.is_some() && to.purpose() == Purpose::Series;
        for &(option, _, uses) in options.iter().filter(|(_, given, _)| *given) {
            let (used, wanted) = match uses {
                Uses::Cells => (shown || any(&|_| true), "an output, such as -o out.png".into()),
                Uses::Pixels => (shown || any(&|to| to.format != Format::Text), "a picture, such as -o out.png".into()),
                Uses::Motion => (shown || any(&moves), "an animation, such as -o out.gif".into()),
                Uses::Pace => (shown || any(&moves) || any(&flies), "an animation, such as -o out.gif".into()),
                Uses::Looping => (
                    shown || any(&|to| moves(to) && matches!(to.format, Format::Gif | Format::Apng)),
                    "a .gif or .apng output".into(),
                ),
                Uses::Format(format) => (any(&|to| to.format == format), format!("a .{format} output")),
            };
            if !used {
                return Err(Error::parameter(format!(
                    "{option} would have no effect without {wanted}; add one, or leave {option} out"
                )));
            }
        }
        Ok(())
    }

    /// [`Shared::require`] for the shared options themselves.
    pub fn check_relevance(&self, destinations: &[Destination]) -> Result<()> {
        let Self { outputs, view, color, time, page, .. } = self;
        if outputs.format.is_some() && outputs.paths.is_empty() {
            return Err(Error::parameter("--format needs -o; use -o - for standard output"));
        }
        self.require(
            destinations,
            &[
                ("--shard", outputs.shard.is_some(), Uses::Format(Format::DeepZoom)),
                ("--to-region", view.to_region.is_some(), Uses::Cells),
                // Text is one character a cell at any scale, so scripts may pass these to every output alike.
                ("--scale", view.scale.is_some(), Uses::Cells),
                ("--size", view.size.is_some(), Uses::Cells),
                ("--paper", page.paper.is_some(), Uses::Cells),
                ("--margin", page.margin.is_some(), if page.paper.is_some() { Uses::Cells } else { Uses::Pixels }),
                ("--dpi", page.dpi.is_some(), if page.paper.is_some() { Uses::Cells } else { Uses::Pixels }),
                ("--filter", view.filter.is_some(), Uses::Pixels),
                ("--title", view.title.is_some(), Uses::Pixels),
                ("--caption", view.caption, Uses::Pixels),
                ("--fg", color.fg.is_some(), Uses::Pixels),
                ("--bg", color.bg.is_some(), Uses::Pixels),
                ("--invert", color.invert, Uses::Pixels),
                ("--delay", time.delay.is_some(), Uses::Pace),
                ("--fps", time.fps.is_some(), Uses::Pace),
                ("--duration", time.duration.is_some(), Uses::Pace),
                ("--hold", time.hold.is_some(), Uses::Motion),
                ("--loop", time.plays.is_some(), Uses::Looping),
                ("--bounce", time.bounce, Uses::Motion),
                ("--bleed", page.bleed.is_some(), Uses::Pixels),
                ("--sheets", page.sheets.is_some(), Uses::Format(Format::Pdf)),
            ],
        )?;
        if view.to_region.is_some() && outputs.from.or(outputs.every).is_some() && !outputs.stats {
            return Err(Error::parameter("--to-region flies over the last step alone; leave out --from and --every"));
        }
        Ok(())
    }
}
