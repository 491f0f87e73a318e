//! Tells pictures from text by their first bytes, whatever the file is called.

use crate::model::{Encoding, Error, Result};

/// How many bytes [`PictureFormat::of`] looks at.
pub const SIGNATURE_BYTES: usize = 18;

/// The formats that are read, for messages.
pub const READABLE: &str = "PNG, GIF, JPEG, BMP, TIFF, WebP, TGA, QOI, PBM, PGM or PPM";

/// The signatures and names of formats that are recognised, but not read.
const UNREAD: [(&[u8], &str); 10] = [
    (b"%PDF-", "PDF"),
    (b"\x1a\x45\xdf\xa3", "video"),
    (b"\xff\x0a", "JPEG XL"),
    (b"\0\0\0\x0cJXL ", "JPEG XL"),
    (b"\0\0\0\x0cjP  ", "JPEG 2000"),
    (b"\xff\x4f\xff\x51", "JPEG 2000"),
    (b"\x76\x2f\x31\x01", "OpenEXR"),
    (b"#?RADIANCE", "Radiance HDR"),
    (b"8BPS\0", "Photoshop's files"),
    (b"\x8aMNG", "MNG"),
];

/// The file formats from which pictures can be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Gif,
    Jpeg,
    Bmp,
    Netpbm,
    Tiff,
    WebP,
    Qoi,
    Tga,
}

impl PictureFormat {
    /// The format that starts like this, or `None` for what may be text. A picture of another
    /// format is an error.
    pub fn of(start: &[u8]) -> Result<Option<Self>> {
        let unread = |name: &str| {
            Err(Error::input(format!("gridreel does not read {name}"))
                .remedy("save the frames as PNG"))
        };
        Ok(Some(match start {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Gif,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, 0, ..] => Self::Bmp,
            [
                b'R',
                b'I',
                b'F',
                b'F',
                _,
                _,
                _,
                _,
                b'W',
                b'E',
                b'B',
                b'P',
                ..,
            ] => Self::WebP,
            [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..] => Self::Tiff,
            [b'q', b'o', b'i', b'f', _, _, _, _, _, _, _, _, 3 | 4, ..] => Self::Qoi,
            _ if is_netpbm(&Encoding::default().decode(start)) => Self::Netpbm,
            _ if is_tga(start) => Self::Tga,
            [0, 0, _, _, b'f', b't', b'y', b'p', ..] => return unread("video, AVIF or HEIC"),
            [
                b'R',
                b'I',
                b'F',
                b'F',
                _,
                _,
                _,
                _,
                b'A',
                b'V',
                b'I',
                b' ',
                ..,
            ] => return unread("video"),
            [b'P', b'F' | b'f', b'\n', b'1'..=b'9', ..] => return unread("PFM"),
            _ => {
                return UNREAD
                    .iter()
                    .find(|it| start.starts_with(it.0))
                    .map_or(Ok(None), |it| unread(it.1));
            }
        }))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Gif => "GIF",
            Self::Jpeg => "JPEG",
            Self::Bmp => "BMP",
            Self::Netpbm => "PBM, PGM or PPM",
            Self::Tiff => "TIFF",
            Self::WebP => "WebP",
            Self::Qoi => "QOI",
            Self::Tga => "TGA",
        }
    }

    pub(super) fn damaged(self, cause: &str) -> Error {
        let format = self.name();
        let cause = cause.trim_end_matches(['.', '\n']);
        Error::input(format!("this {format} is cut off or corrupt ({cause})"))
            .remedy("make it again")
            .remedy("leave it out")
    }

    pub(super) fn lacking(self, what: &str) -> Error {
        Error::input(format!(
            "gridreel does not read this kind of {} ({what})",
            self.name()
        ))
        .remedy("save it as PNG")
    }
}

/// Whether this starts a plain PBM, PGM or PPM that a byte order mark hides from its reader.
pub fn is_marked_netpbm(start: &[u8]) -> bool {
    let text = Encoding::default().decode(start);
    !start.starts_with(b"P") && matches!(text.as_bytes(), [b'P', b'1'..=b'3', ..])
}

fn is_netpbm(start: &str) -> bool {
    match start.as_bytes() {
        [b'P', b'1'..=b'7', gap, rest @ ..] if gap.is_ascii_whitespace() => {
            matches!(
                rest.trim_ascii_start(),
                [b'0'..=b'9' | b'#' | b'A'..=b'Z', ..]
            )
        }
        // A row of a game's map may start `P1##`.
        [b'P', b'1'..=b'6', b'#', rest @ ..] => {
            let start = rest.trim_ascii_start().get(..2);
            start.is_some_and(|pair| pair.iter().all(u8::is_ascii_alphabetic))
        }
        _ => false,
    }
}

/// A TGA has no signature, but its header makes sense, and no text's first bytes do.
fn is_tga(start: &[u8]) -> bool {
    let [
        _,
        has_palette,
        1..=3 | 9..=11,
        ref palette @ ..,
        _,
        _,
        _,
        _,
        _,
        _,
        _,
        _,
        8 | 15 | 16 | 24 | 32,
        0..64,
    ] = *start
    else {
        return false;
    };
    matches!(
        (has_palette, palette),
        (0, [0, 0, 0, 0, _]) | (1, [_, _, _, _, 15 | 16 | 24 | 32])
    )
}
