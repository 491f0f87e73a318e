//! Tells pictures from text by their first bytes, whatever the file is called.

use crate::model::{Error, Result};

/// How many bytes [`PictureFormat::of`] looks at.
pub const SIGNATURE_BYTES: usize = 18;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Gif,
    Jpeg,
    Bmp,
    Netpbm,
}

impl PictureFormat {
    /// The format that starts like this, or `None` for what may be text. A picture of another format is an error.
    pub fn of(start: &[u8]) -> Result<Option<Self>> {
        let unread = |name: &str| Err(Error::input(format!("gridreel does not read {name}; save the frames as PNG")));
        Ok(Some(match start {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Gif,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, 0, ..] => Self::Bmp,
            [b'P', b'1'..=b'7', gap, rest @ ..] if gap.is_ascii_whitespace() => match rest.trim_ascii_start() {
                [b'0'..=b'9' | b'#' | b'A'..=b'Z', ..] => Self::Netpbm,
                _ => return Ok(None),
            },
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => return unread("WebP"),
            [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => return unread("TIFF"),
            [0, 0, _, _, b'f', b't', b'y', b'p', ..] => return unread("video, AVIF or HEIC"),
            [b'%', b'P', b'D', b'F', b'-', ..] => return unread("PDF"),
            _ => return Ok(None),
        }))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Gif => "GIF",
            Self::Jpeg => "JPEG",
            Self::Bmp => "BMP",
            Self::Netpbm => "PBM, PGM or PPM",
        }
    }
}
