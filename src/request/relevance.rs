//! No option is silently ignored: each must matter to at least one of the request's outputs.

use super::{Draft, Subject};
use crate::export::{Destination, Format};
use crate::model::options::{Need, Setting};
use crate::model::{Error, Result, Words, words};
use crate::render::Purpose;
use crate::settings::{DPI, FONT, MARGIN, OUTPUT, REGION};

impl Draft<'_, '_> {
    /// Refuses the first option that was given, but that no output would use.
    pub(super) fn check_relevance(&self) -> Result<()> {
        let is_idle = |setting| !self.has(self.need_of(setting));
        let Some(setting) = self.request.given().find(is_idle) else {
            return Ok(());
        };
        let example = example_of(self.need_of(setting));
        Err(Error::parameter(words!(
            "{} would have no effect without {}",
            setting,
            example
        ))
        .remedy("add one")
        .remedy(words!("leave {} out", setting)))
    }

    /// What `setting` declares that it needs, unless other options change that.
    fn need_of(&self, setting: Setting) -> Need {
        let counts_whole_steps =
            matches!(self.request.subject, Subject::Fractal(_) | Subject::Life(_));
        let fills_letters = self
            .request
            .maze_request()
            .is_some_and(|maze| maze.artwork.text.is_some());
        if setting == REGION && counts_whole_steps {
            Need::Cells
        } else if [MARGIN, DPI].contains(&setting) && self.appearance().paper.is_some() {
            // They change how many cells fit on the paper, and so change text too.
            Need::Cells
        } else if setting == FONT && fills_letters {
            Need::Nothing
        } else {
            setting.declared.need
        }
    }

    /// Whether any output meets `need`. The terminal counts as an animation.
    pub fn has(&self, need: Need) -> bool {
        let is_met_without_files = match need {
            Need::Nothing => true,
            Need::Squeezing | Need::Pyramid | Need::Pdf => false,
            _ => self.request.targets.show,
        };
        is_met_without_files || self.made.destinations.iter().any(|to| self.meets(to, need))
    }

    pub fn writes(&self, format: Format) -> bool {
        self.made.destinations.iter().any(|to| to.format == format)
    }

    fn meets(&self, destination: &Destination, need: Need) -> bool {
        let format = destination.format;
        let moves = destination.purpose() == Purpose::Motion;
        let is_numbered = destination.purpose() == Purpose::Series;
        match need {
            Need::Nothing => true,
            Need::Cells => format.notation().is_none(),
            Need::Pixels => format.is_drawn(),
            Need::Pages => format.is_drawn() || format == Format::Text,
            Need::Motion => moves,
            Need::Looping => moves && !matches!(format, Format::Mp4 | Format::Webm),
            Need::Pace => moves || (is_numbered && self.request.moves_its_camera()),
            Need::Squeezing => matches!(
                format,
                Format::Png | Format::Gif | Format::Apng | Format::Webp | Format::Html
            ),
            Need::Pyramid => format == Format::DeepZoom,
            Need::Pdf => format == Format::Pdf,
        }
    }
}

/// An output that meets `need`.
fn example_of(need: Need) -> Words {
    match need {
        Need::Nothing | Need::Cells => words!("an output that draws, such as {} out.png", OUTPUT),
        Need::Pixels => words!("a picture, such as {} out.png", OUTPUT),
        Need::Pages => words!("pages, such as {} book.pdf", OUTPUT),
        Need::Motion | Need::Pace => words!("an animation, such as {} out.gif", OUTPUT),
        Need::Looping => "a .gif, .apng, .webp or .html output".into(),
        Need::Squeezing => "a .png, .gif, .apng, .webp or .html output".into(),
        Need::Pyramid => "a .dzi output".into(),
        Need::Pdf => "a .pdf output".into(),
    }
}
