//! No setting is silently ignored: each must matter to at least one of the request's outputs.

use super::{Draft, Subject};
use crate::export::{Destination, Format};
use crate::model::setting::{
    ANSWERS, BACKGROUND, BLEED, BOUNCE, CANVAS, CAPTION, CAPTION_TEXT, CELLS, COLOR, DELAY, DPI,
    DURATION, EFFORT, FILTER, FOLLOW, FOLLOW_CELLS, FONT, FOREGROUND, FPS, GATE_COLOR, GLYPHS,
    GRID, GUTTER, HOLD, INVERT, LEGEND, LIVE, LOG, MAP_SCALE, MARGIN, OUTPUT, PALETTE, PANELS,
    PAPER, PASSAGE, PHOTO, PLAYS, RANGE, REGION, SCALE, SHADE, SHARD, SHEETS, SIZE, SLICE,
    SOLUTION_COLOR, SPRITE, STYLE, SUBTITLE, Setting, TEXT_COLOR, THEME, TITLE, TO_REGION, TRAILS,
    VIEW, WALL, ZOOM_LOOP,
};
use crate::model::{Error, Result};
use crate::render::Purpose;

/// What a setting needs in order to matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Any output, text included, but a pattern file.
    Cells,
    /// An output that is not text or JSON.
    Pixels,
    /// A picture or text.
    Pages,
    Motion,
    /// An animation that knows how to repeat, which video does not.
    Looping,
    /// An animation, or the numbered frames of a flight.
    Pace,
    /// A format whose encoder can try harder.
    Squeezing,
    Format(Format),
}

impl Need {
    fn example(self) -> String {
        match self {
            Self::Cells => format!("an output that draws, such as {OUTPUT} out.png"),
            Self::Pixels => format!("a picture, such as {OUTPUT} out.png"),
            Self::Pages => format!("pages, such as {OUTPUT} book.pdf"),
            Self::Motion | Self::Pace => format!("an animation, such as {OUTPUT} out.gif"),
            Self::Looping => "a .gif, .apng or .webp output".into(),
            Self::Squeezing => "a .png, .gif, .apng or .webp output".into(),
            Self::Format(format) => format!("a .{format} output"),
        }
    }
}

impl Draft<'_, '_> {
    fn need_of(&self, setting: Setting) -> Option<Need> {
        Some(match setting {
            // These count a whole step, whatever part of it is drawn.
            REGION if matches!(self.request.subject, Subject::Fractal(_) | Subject::Life(_)) => {
                Need::Cells
            }
            TO_REGION | VIEW | SLICE | FOLLOW | FOLLOW_CELLS | TRAILS | COLOR => Need::Cells,
            // Text is one character a cell at any scale, so scripts may pass these to every output
            // alike.
            SCALE | SIZE | PAPER | WALL | PASSAGE => Need::Cells,
            MARGIN | DPI if self.made.output.appearance.paper.is_some() => Need::Cells,
            MARGIN | DPI | BLEED | FILTER | TITLE | CAPTION | LEGEND => Need::Pixels,
            FOREGROUND | BACKGROUND | INVERT | PALETTE | RANGE | LOG | SHADE => Need::Pixels,
            ZOOM_LOOP | THEME | GRID | CELLS | GLYPHS | SPRITE | CANVAS => Need::Pixels,
            FONT if matches!(&self.request.subject, Subject::Maze(maze) if maze.artwork.text.is_some()) =>
            {
                return None;
            }
            SUBTITLE | CAPTION_TEXT | FONT | TEXT_COLOR => Need::Pixels,
            STYLE | MAP_SCALE | PHOTO | GATE_COLOR | SOLUTION_COLOR | PANELS | GUTTER => {
                Need::Pixels
            }
            ANSWERS => Need::Pages,
            DELAY | FPS | DURATION | LIVE => Need::Pace,
            HOLD | BOUNCE => Need::Motion,
            PLAYS => Need::Looping,
            EFFORT => Need::Squeezing,
            SHARD => Need::Format(Format::DeepZoom),
            SHEETS => Need::Format(Format::Pdf),
            _ => return None,
        })
    }

    /// Whether any output meets `need`.
    pub fn has(&self, need: Need) -> bool {
        let meets = |to: &Destination| match need {
            Need::Cells => to.format.notation().is_none(),
            Need::Pixels => to.format.is_drawn(),
            Need::Pages => to.format.is_drawn() || to.format == Format::Text,
            Need::Motion => to.purpose() == Purpose::Motion,
            Need::Looping => {
                to.purpose() == Purpose::Motion
                    && matches!(to.format, Format::Gif | Format::Apng | Format::Webp)
            }
            Need::Squeezing => matches!(
                to.format,
                Format::Png | Format::Gif | Format::Apng | Format::Webp
            ),
            Need::Pace => {
                to.purpose() == Purpose::Motion
                    || (to.purpose() == Purpose::Series && self.request.moves_its_camera())
            }
            Need::Format(format) => to.format == format,
        };
        (self.request.targets.show && !matches!(need, Need::Format(_) | Need::Squeezing))
            || self.made.destinations.iter().any(meets)
    }

    /// Refuses the first setting that was given, but that no output would use.
    pub(super) fn check_relevance(&self) -> Result<()> {
        let given = self.request.settings().0.into_iter();
        let mut needs = given.filter_map(|(setting, _)| Some((setting, self.need_of(setting)?)));
        needs
            .find(|&(_, need)| !self.has(need))
            .map_or(Ok(()), |(setting, need)| {
                let example = need.example();
                Err(Error::parameter(format!(
                    "{setting} would have no effect without {example}; add one, or leave \
                     {setting} out"
                )))
            })
    }
}
