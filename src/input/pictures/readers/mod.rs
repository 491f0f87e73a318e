//! A reader for each format. It gives its picture's frames to the sink, and leaves the stream at
//! the picture's end.

mod gif;
mod jpeg;
mod netpbm;
mod png;
mod tiff;
mod webp;

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use image::codecs::{bmp::BmpDecoder, qoi::QoiDecoder, tga::TgaDecoder};

use super::format::PictureFormat;
use super::part::Part;
use super::sink::{Sink, Stop};

pub fn read(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    match sink.format {
        PictureFormat::Bmp => bmp(part, sink),
        PictureFormat::Gif => gif::read(part, sink),
        PictureFormat::Jpeg => jpeg::read(part, sink),
        PictureFormat::Netpbm => netpbm::read(part, sink),
        PictureFormat::Png => png::read(part, sink),
        PictureFormat::Qoi => sink.still(Box::new(QoiDecoder::new(part)?), None),
        PictureFormat::Tga => tga(part, sink),
        PictureFormat::Tiff => tiff::read(part, sink),
        PictureFormat::WebP => webp::read(part, sink),
    }
}

fn bmp(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    let [_, _, length @ ..] = part.array::<6>()?;
    part.rewind()?;
    sink.still(Box::new(BmpDecoder::new(&mut *part)?), None)?;
    // A colour profile may follow the pixels. Home-made files often state a wrong length, so it is
    // the second choice.
    if part.format_ahead()?.is_none() {
        part.seek(SeekFrom::Start(
            part.place().max(u32::from_le_bytes(length).into()),
        ))?;
    }
    Ok(())
}

fn tga(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    sink.still(Box::new(TgaDecoder::new(&mut *part)?), None)?;
    let end = part.place();
    if part.format_ahead()?.is_none() && !skip_tga_footer(part)? {
        part.seek(SeekFrom::Start(end))?;
    }
    Ok(())
}

/// Whether there was one. Notes and a thumbnail may come before it.
fn skip_tga_footer(part: &mut Part) -> io::Result<bool> {
    let mut rest = part.take(1 << 20);
    let mut piece = Vec::new();
    while rest.read_until(0, &mut piece)? > 0 {
        if piece.ends_with(b"TRUEVISION-XFILE.\0") {
            return Ok(true);
        }
        piece.clear();
    }
    Ok(false)
}
