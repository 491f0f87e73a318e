//! WebP. An animation's patches are decoded as stills and drawn on our canvas, since the decoder's
//! own clears too much under a patch that fills it.

use std::io::{Cursor, Seek};
use std::time::Duration;

use image::codecs::webp::WebPDecoder;

use crate::input::pictures::canvas::{Canvas, Disposal, Patch};
use crate::input::pictures::part::Part;
use crate::input::pictures::samples::Samples;
use crate::input::pictures::sink::{Sink, Stop};

/// Flags of the `VP8X` chunk.
const ANIMATED: u8 = 0x02;
const ALPHA: u8 = 0x10;
/// Flags of a patch.
const CLEARS: u8 = 0x01;
const REPLACES: u8 = 0x02;

pub fn read(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    let header = part.array::<21>()?;
    let end = 8 + number(&header[4..8]) as u64;
    part.rewind()?;
    if &header[12..16] == b"VP8X" && header[20] & ANIMATED != 0 {
        return animation(part, end, sink);
    }
    let mut bytes = Vec::new();
    part.append(end, &mut bytes)?;
    sink.still(Box::new(WebPDecoder::new(Cursor::new(bytes))?), None)
}

fn number(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .rev()
        .fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn animation(part: &mut Part, end: u64, sink: &mut Sink) -> Result<(), Stop> {
    part.array::<12>()?;
    let mut size = (0, 0);
    let mut canvas = None;
    while part.place() + 8 <= end {
        let name = part.array::<4>()?;
        let length = u32::from_le_bytes(part.array()?);
        let mut chunk = Vec::new();
        part.append(u64::from(length).next_multiple_of(2), &mut chunk)?;
        match (&name, chunk.len(), &mut canvas) {
            (b"VP8X", 10.., _) => size = (number(&chunk[4..7]) + 1, number(&chunk[7..10]) + 1),
            (b"ANIM", 6.., None) => {
                canvas = Some(Canvas::new(
                    size,
                    Samples::new(4, 8),
                    number(&chunk[4..6]) as u32,
                    sink,
                )?);
            }
            (b"ANMF", 24.., Some(canvas)) => show(&chunk, canvas, sink)?,
            (b"ANMF", ..) => return Err(Stop::damaged("a frame is empty or out of place")),
            _ => {}
        }
    }
    Ok(())
}

fn show(chunk: &[u8], canvas: &mut Canvas<u8>, sink: &mut Sink) -> Result<(), Stop> {
    let sides = &chunk[6..12];
    let flags = chunk[15];
    let data = &chunk[16..];
    let alpha = if data.starts_with(b"VP8 ") { 0 } else { ALPHA };
    let length = (data.len() as u32).saturating_add(22).to_le_bytes();
    let still = [
        b"RIFF",
        &length[..],
        b"WEBPVP8X",
        &[10, 0, 0, 0, alpha, 0, 0, 0],
        sides,
        data,
    ]
    .concat();
    let image = sink
        .decode(Box::new(WebPDecoder::new(Cursor::new(still))?))?
        .into_rgba8();
    let patch = Patch {
        left: 2 * number(&chunk[..3]),
        top: 2 * number(&chunk[3..6]),
        width: image.width() as usize,
        pixels: image.as_chunks().0,
        blends: flags & REPLACES == 0,
        disposal: if flags & CLEARS == 0 {
            Disposal::Keep
        } else {
            Disposal::Clear
        },
        delay: Duration::from_millis(number(&chunk[12..15]) as u64),
    };
    canvas.show(&patch, sink)
}
