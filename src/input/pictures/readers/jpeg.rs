//! JPEG. Its markers are followed first, since the decoder would read on into the next picture, and
//! would paint whatever is missing grey.

use std::io::{BufRead, Cursor};

use image::ImageDecoder;
use image::codecs::jpeg::JpegDecoder;

use crate::input::pictures::format::PictureFormat;
use crate::input::pictures::part::Part;
use crate::input::pictures::sink::{Sink, Stop};

pub fn read(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    let Jpeg {
        bytes,
        lacking,
        companions,
    } = Jpeg::next(part)?;
    if let Some(what) = lacking {
        return Err(Stop::Lacking(what.into()));
    }
    let decoder = JpegDecoder::new(Cursor::new(&bytes))?;
    let (width, height) = decoder.dimensions();
    // Even a flat picture spends a bit on each block of 8x8.
    if (bytes.len() as u64) < u64::from(width) * u64::from(height) / (64 * 8) {
        return Err(Stop::Damaged(format!(
            "its data does not fill {width}x{height} pixels"
        )));
    }
    sink.still(Box::new(decoder), None)?;
    for _ in 0..companions {
        if part.skip_padding()? != Some(PictureFormat::Jpeg) || Jpeg::next(part).is_err() {
            break;
        }
        sink.note(
            "the previews, maps or other views that a camera put after the photograph are left out",
        );
    }
    Ok(())
}

#[derive(Default)]
struct Jpeg {
    bytes: Vec<u8>,
    /// What it uses that the decoder lacks.
    lacking: Option<&'static str>,
    /// How many of the JPEGs that follow are parts of this one.
    companions: u32,
}

impl Jpeg {
    /// Reads to the end-of-image marker.
    fn next(part: &mut Part) -> Result<Self, Stop> {
        let mut jpeg = Self::default();
        loop {
            part.read_until(0xff, &mut jpeg.bytes)?;
            let mut marker = 0xff;
            while marker == 0xff {
                [marker] = part.array()?;
                jpeg.bytes.push(marker);
            }
            match marker {
                0xd9 => return Ok(jpeg),
                // A stuffed byte, a restart marker, or the start of the image.
                0x00 | 0xd0..=0xd7 => {}
                0xd8 if jpeg.bytes.len() == 2 => {}
                0xd8 => return Err(Stop::damaged("another starts before its end")),
                0xc0..=0xfe => jpeg.add_segment(marker, part)?,
                _ => return Err(Stop::damaged("a marker is unknown")),
            }
        }
    }

    fn add_segment(&mut self, marker: u8, part: &mut Part) -> Result<(), Stop> {
        let length = part.array()?;
        self.bytes.extend(length);
        let start = self.bytes.len();
        part.append(
            u16::from_be_bytes(length).saturating_sub(2).into(),
            &mut self.bytes,
        )?;
        match (marker, &self.bytes[start..]) {
            (0xc9..=0xcb | 0xcd..=0xcf, _) => self.lacking = Some("arithmetic coding"),
            (0xc5..=0xc7, _) => self.lacking = Some("hierarchical coding"),
            (0xc3, _) => self.lacking = Some("lossless coding"),
            (0xf7, _) => self.lacking = Some("JPEG-LS"),
            (0xc0..=0xc2, [12, ..]) => self.lacking = Some("12 bits a sample"),
            (0xe2, [b'M', b'P', b'F', 0, index @ ..]) => {
                self.companions = pictures_listed(index).saturating_sub(1)
            }
            _ => {}
        }
        Ok(())
    }
}

/// The `NumberOfImages` in the index of a multi-picture file, in either byte order.
fn pictures_listed(index: &[u8]) -> u32 {
    let count = |entry: &[u8]| match *entry {
        [0xb0, 1, 0, 4, 0, 0, 0, 1, a, b, c, d] | [1, 0xb0, 4, 0, 1, 0, 0, 0, d, c, b, a] => {
            Some(u32::from_be_bytes([a, b, c, d]))
        }
        _ => None,
    };
    index.windows(12).find_map(count).unwrap_or(1)
}
