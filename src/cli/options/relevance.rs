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

impl Uses {
    fn example(self) -> String {
        match self {
            Self::Cells => "an output, such as -o out.png".into(),
            Self::Pixels => "a picture, such as -o out.png".into(),
            Self::Motion | Self::Pace => "an animation, such as -o out.gif".into(),
            Self::Looping => "a .gif or .apng output".into(),
            Self::Format(format) => format!("a .{format} output"),
        }
    }
}

impl Shared {
    /// Whether `--show` or any of `destinations` is what `uses` asks for.
    pub fn is_served(&self, destinations: &[Destination], uses: Uses) -> bool {
        let serves = |to: &Destination| match uses {
            Uses::Cells => true,
            Uses::Pixels => to.format != Format::Text,
            Uses::Motion => to.purpose() == Purpose::Motion,
            Uses::Looping => to.purpose() == Purpose::Motion && matches!(to.format, Format::Gif | Format::Apng),
            Uses::Pace => {
                to.purpose() == Purpose::Motion || (to.purpose() == Purpose::Series && self.view.to_region.is_some())
            }
            Uses::Format(format) => to.format == format,
        };
        (self.outputs.show && !matches!(uses, Uses::Format(_))) || destinations.iter().any(serves)
    }

    /// Refuses the first of `options` that was given, but that none of `destinations` would use.
    pub fn require(&self, destinations: &[Destination], options: &[(&str, bool, Uses)]) -> Result<()> {
        match options.iter().find(|&&(_, given, uses)| given && !self.is_served(destinations, uses)) {
            Some((option, _, uses)) => Err(Error::parameter(format!(
                "{option} would have no effect without {}; add one, or leave {option} out",
                uses.example()
            ))),
            None => Ok(()),
        }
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
