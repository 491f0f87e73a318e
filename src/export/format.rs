//! The formats, and their names.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use crate::model::{Error, Notation, Result, excerpt, words};
use crate::settings::FORMAT;

/// A kind of output file. It parses from its extension, in any letter case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Every frame, as an animated GIF.
    Gif,
    /// Every frame, as an animated PNG.
    Apng,
    /// Every frame, as H.264 video. It needs `ffmpeg` on the PATH.
    Mp4,
    /// Every frame, as VP9 video. It needs `ffmpeg` on the PATH.
    Webm,
    /// One frame, as pixels.
    Png,
    /// One frame, as vector shapes.
    Svg,
    /// One frame, as vector shapes on a page.
    Pdf,
    /// One frame, as rows of characters.
    Text,
    /// One frame, as a Deep Zoom pyramid of tiles in a folder beside the file.
    DeepZoom,
    /// A [`Puzzle`](crate::Puzzle)'s walls, gates, solution and measures, for games.
    Json,
    /// Every frame, as lossless WebP; a single one is a still. It needs the feature `webp`.
    Webp,
    /// The last step of [`Life`](crate::Life), whole, as a run-length encoded pattern.
    Rle,
    /// The same as one of Golly's macrocell files, which is small for a regular pattern of any
    /// size.
    Macrocell,
    /// Every frame, in a web page with a player. It needs no other file, and no network.
    Html,
}

const EXTENSIONS: [(&str, Format); 14] = [
    ("gif", Format::Gif),
    ("apng", Format::Apng),
    ("webp", Format::Webp),
    ("mp4", Format::Mp4),
    ("webm", Format::Webm),
    ("html", Format::Html),
    ("png", Format::Png),
    ("svg", Format::Svg),
    ("pdf", Format::Pdf),
    ("txt", Format::Text),
    ("dzi", Format::DeepZoom),
    ("json", Format::Json),
    ("rle", Format::Rle),
    ("mc", Format::Macrocell),
];

impl Format {
    pub(crate) fn of_path(path: &Path) -> Result<Self> {
        let format = match path.extension() {
            Some(extension) => extension.to_string_lossy().parse(),
            None => Err(
                Error::parameter("the name has no extension to tell the format")
                    .remedy(format!("end it with one of {}", Self::list())),
            ),
        };
        format.map_err(|error| error.remedy(words!("give {}", FORMAT)).at(path.display()))
    }

    pub(crate) fn moves(self) -> bool {
        matches!(
            self,
            Self::Gif | Self::Apng | Self::Webp | Self::Mp4 | Self::Webm | Self::Html
        )
    }

    pub(crate) fn is_drawn(self) -> bool {
        !matches!(self, Self::Text | Self::Json | Self::Rle | Self::Macrocell)
    }

    /// Whether a terminal can show its bytes as they are.
    pub(crate) fn is_readable(self) -> bool {
        !self.is_drawn() || self == Self::Svg
    }

    pub(crate) fn notation(self) -> Option<Notation> {
        match self {
            Self::Rle => Some(Notation::Rle),
            Self::Macrocell => Some(Notation::Macrocell),
            _ => None,
        }
    }

    fn list() -> String {
        EXTENSIONS.map(|(extension, _)| extension).join(", ")
    }
}

impl Display for Format {
    /// The extension, without a dot.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            EXTENSIONS
                .iter()
                .find(|(_, format)| format == self)
                .map_or("", |(extension, _)| extension),
        )
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let folded = text.trim().trim_start_matches('.').to_ascii_lowercase();
        let wanted = match &folded[..] {
            "text" => "txt",
            "htm" => "html",
            extension => extension,
        };
        let found = EXTENSIONS
            .iter()
            .find(|(extension, _)| *extension == wanted)
            .map(|&(_, format)| format);
        found.ok_or_else(|| {
            Error::parameter(format!("{} is not a format", excerpt(text)))
                .remedy(format!("use one of {}", Self::list()))
        })
    }
}
